//! Comparing what scripts do by the words that the guide has for it, since a script's lines mean nothing to a player.

use super::lines::{self, Line};
use super::owners::About;
use crate::games::lufia2::effects::ItemUse;
use crate::games::lufia2::guide::entries::{Entries, ItemEntry, MonsterEntry};
use crate::games::lufia2::guide::wording::Defence;

/// The phrases for each monster, item and spell that both images have, if there are any.
pub(super) fn changes(old: &Entries, new: &Entries) -> Vec<(About, Vec<String>)> {
    lines::changes(lines_of_each(old), lines_of_each(new))
}

/// What has a part left out is not compared, since that part would seem to have gone.
fn lines_of_each(entries: &Entries) -> Vec<(About, Vec<Line>)> {
    let monsters = entries.monsters.iter().map(|it| (&it.heading, About::Monster as fn(u16) -> About, monster(it)));
    let items = entries.items.iter().map(|it| (&it.heading, About::Item as _, item(it)));
    let spells = entries
        .spells
        .iter()
        .map(|it| (&it.heading, About::Spell as _, vec![Line::new("effect", &it.effect_in_words)]));
    let all = monsters.chain(items).chain(spells).filter(|(heading, ..)| !heading.lacks_scripts());
    all.map(|(heading, about, lines)| (about(heading.subject.id), lines)).collect()
}

fn defence(defence: &Defence) -> Option<Line> {
    Line::list(&defence.label.to_lowercase(), defence.parts())
}

fn monster(entry: &MonsterEntry) -> Vec<Line> {
    let mut lines: Vec<Line> = entry.defences.iter().flatten().filter_map(defence).collect();
    for (one, effect) in entry.facts.moves.iter().zip(&entry.effects) {
        lines.push(Line::new(&one.name, effect));
    }
    for attack in entry.facts.attacks.iter().flatten() {
        let (label, chance) = (format!("chance of {}", attack.name), format!("{:.0}%", attack.chance * 100.0));
        lines.push(Line::chance(&label, &chance));
    }
    lines
}

fn item(entry: &ItemEntry) -> Vec<Line> {
    let mut lines: Vec<Line> = entry.defences.iter().filter_map(defence).collect();
    for (one, effect) in entry.facts.uses.iter().zip(&entry.effects) {
        lines.push(Line::new(if one.used == ItemUse::Weapon { "as a weapon" } else { "when used" }, effect));
    }
    lines.extend(entry.facts.ip_attack.iter().map(|_| Line::new("IP attack's effect", &entry.ip_effect)));
    lines
}
