//! The candidates summed up: how likely each chest's content, monster and rarity is.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Candidate;
use crate::games::lufia2::cave::{ChestKind, Floor};

/// A kind of thing that a floor may have, the rarest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Find {
    /// Stairs that no way leads to.
    UnreachableStairs,
    /// An Iris treasure.
    Iris,
    /// An item in a blue chest.
    Blue,
    /// Providence.
    Providence,
    /// A healing tile.
    HealingTile,
    /// A spell.
    Spell,
    /// An item in a red chest.
    Item,
    /// A monster in some enemy's line-up.
    Monster,
}

/// Something that the next floor may have.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Prospect {
    /// What kind of thing it is.
    pub kind: Find,
    /// The id of the item, spell or monster.
    pub id: Option<u16>,
    /// Its name, or else words for the kind.
    pub name: String,
    /// The chance that the floor has at least one.
    pub chance: f64,
}

type Thing<'a> = (Find, Option<u16>, &'a str);

pub(super) fn sum_up(candidates: &[Candidate]) -> Vec<Prospect> {
    let mut chances = BTreeMap::<Thing, f64>::new();
    for candidate in candidates {
        for thing in things_on(&candidate.contents) {
            *chances.entry(thing).or_default() += candidate.chance;
        }
    }
    // Rounding may take a sum a hair past 1.
    let prospect =
        |((kind, id, name), chance): (Thing, f64)| Prospect { kind, id, name: name.into(), chance: chance.min(1.0) };
    let mut prospects: Vec<Prospect> = chances.into_iter().map(prospect).collect();
    prospects.sort_by(|a, b| a.kind.cmp(&b.kind).then(b.chance.total_cmp(&a.chance)));
    prospects
}

fn things_on(floor: &Floor) -> BTreeSet<Thing<'_>> {
    let mut things = BTreeSet::new();
    for chest in &floor.chests {
        let kind = match chest.kind {
            ChestKind::Item => Find::Item,
            ChestKind::Spell => Find::Spell,
            ChestKind::Blue => Find::Blue,
            ChestKind::Iris => Find::Iris,
            ChestKind::Providence => Find::Providence,
        };
        things.insert((kind, Some(chest.id), chest.name.as_str()));
    }
    for monster in floor.enemies.iter().flat_map(|enemy| &enemy.lineup) {
        things.insert((Find::Monster, Some(monster.id), monster.name.as_str()));
    }
    if floor.healing_tile.is_some() {
        things.insert((Find::HealingTile, None, "a healing tile"));
    }
    if floor.stairs_reachable == Some(false) {
        things.insert((Find::UnreachableStairs, None, "stairs that cannot be reached"));
    }
    things
}
