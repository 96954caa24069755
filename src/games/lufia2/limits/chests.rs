//! A chest's slot says which of its map's places it stands on. What the game does otherwise was not tried.

use std::collections::BTreeSet;

use super::{Edit, Flaw, worsened};
use crate::games::lufia2::records::Chest;
use crate::table::{Breach, Record};

pub(super) fn breaches(edit: &Edit) -> Vec<Breach> {
    let edited = edit.ids(Chest::NAME);
    if edited.is_empty() {
        return Vec::new();
    }
    let [before, after] = [edit.before, edit.after].map(|game| game.chests().unwrap_or_default());
    let (mut breaches, mut maps) = (Vec::new(), BTreeSet::new());
    for chest in before.iter().filter(|chest| edited.contains(&chest.id.into()) && maps.insert(chest.map)) {
        let flaws = worsened(flaws(&before, chest.map), flaws(&after, chest.map));
        breaches.extend(flaws.into_iter().map(|flaw| flaw.at((Chest::NAME, chest.id.into()), "slot")));
    }
    breaches
}

fn flaws(chests: &[Chest], map: u16) -> Vec<Flaw> {
    let (on_map, mut slots) = (|| chests.iter().filter(move |chest| chest.map == map), BTreeSet::new());
    let counts = [
        (on_map().filter(|chest| !slots.insert(chest.slot)).count(), "two chests have one slot"),
        (on_map().filter(|chest| chest.x.is_none()).count(), "a chest has a slot for which there is no place"),
    ];
    let cure = "to move a chest, change its `x` and `y`";
    let flaw = |(count, rule)| Flaw::measured(rule, count, format!("on map {map}, {rule}; {cure}")).into_warning();
    counts.into_iter().filter(|&(count, _)| count > 0).map(flaw).collect()
}
