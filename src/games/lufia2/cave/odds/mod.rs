//! Exact odds, computed from the rules and never sampled.

mod lineup;
mod locations;
mod obstacles;
mod target;

use std::collections::BTreeMap;

use serde::Serialize;

pub use locations::{Descent, FloorChance, Locations, MonsterDrop};
pub use target::{Meaning, Target};

use super::layout::Content;
use super::rules::{ChestRoll, SpecialRoll};
use super::{Cave, ChestKind, Visit, named, visit};
use crate::table::Ref;
use crate::words::{counted, listed};
use crate::{Diagnostic, Error, Result};

const UNIFORM_DRAWS: &str = "Every draw is uniform and independent, as from a generator state that nobody has steered.";

/// The odds on one floor. A part is `None`, and named in `left_out`, if the image has changed
/// its code, or other code of the floor that could undo it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The floor.
    pub floor: u8,
    /// The party's size, which decides how many monsters a battle has.
    pub party_size: usize,
    /// For each enemy on the map, the chance that it is each formation. These sum to 1.
    pub formations: Option<Vec<FormationOdds>>,
    /// For each enemy on the map, the chance that it holds at least one of each monster. Likeliest first.
    pub monsters: Option<Vec<MonsterOdds>>,
    /// For each chest but an Iris treasure or Providence, the chance of each content. These sum to 1.
    pub chests: Option<Vec<ChestOdds>>,
    /// The odds of an Iris treasure in the floor's first chest.
    pub iris: Option<SpecialOdds>,
    /// The odds of Providence in the floor's first chest.
    pub providence: Option<SpecialOdds>,
    /// What the numbers take for granted.
    pub assumes: Vec<String>,
    /// Which parts were left out, and why.
    pub left_out: Vec<Diagnostic>,
}

/// The chance of one formation.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FormationOdds {
    /// The formation's id.
    pub formation: u8,
    /// From 0 to 1.
    pub chance: f64,
}

/// The chance of meeting one monster.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MonsterOdds {
    /// The monster's id.
    pub id: u16,
    /// Its name.
    pub name: String,
    /// From 0 to 1.
    pub chance: f64,
}

/// The chance of one content of a chest.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ChestOdds {
    /// `Item`, `Spell` or `Blue`.
    pub kind: ChestKind,
    /// The spell's id for a spell, or else the item's.
    pub id: u16,
    /// Its name.
    pub name: String,
    /// From 0 to 1.
    pub chance: f64,
}

/// The odds of a special first chest. A floor with no room for a chest loses it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SpecialOdds {
    /// The chance that its own roll succeeds.
    pub roll: f64,
    /// The chance that the first chest holds it: less than `roll` for an Iris treasure when some are
    /// blocked, and for Providence because an Iris treasure comes first.
    pub chance: f64,
}

impl Cave<'_> {
    /// The odds on one of the [random floors](Self::random_floors). The visit's frame plays no part.
    pub fn odds(&self, visit: &Visit) -> Result<Odds> {
        self.check_random_floor(visit.floor)?;
        self.check_visit(visit)?;
        let mut left_out = Vec::new();
        let formations = if_known("formations", self.formation_odds(visit.floor), &mut left_out)?;
        let monsters = if_known("monsters", self.monster_odds(visit), &mut left_out)?;
        let chests = if_known("chests", self.chest_odds(visit), &mut left_out)?;
        let (iris, providence) = if_known("iris and providence", self.special_odds(visit), &mut left_out)?.unzip();
        let mut assumes = vec![UNIFORM_DRAWS.to_owned(), party_assumption(visit), special_assumption(visit)];
        assumes.extend(self.multiworld_assumption());
        let (floor, party_size) = (visit.floor, visit.party.len());
        Ok(Odds { floor, party_size, formations, monsters, chests, iris, providence, assumes, left_out })
    }

    /// How many weapons, and how many other pieces of equipment, `floor` allows but loses when their list overflows.
    pub(crate) fn lost_to_overflow(&self, floor: u8) -> Result<[usize; 2]> {
        self.chest_rules().map(|rules| rules.lost_to_overflow(floor))
    }

    /// The formation and the chance of each of a floor's six entries.
    pub(super) fn pick_odds(&self, floor: u8) -> Result<impl Iterator<Item = (u8, f64)>> {
        self.unless_undone(self.pick_rules(floor), floor).map(|rules| rules.odds(floor))
    }

    pub(super) fn chest_roll(&self, visit: &Visit) -> Result<ChestRoll<'_>> {
        self.unless_undone(self.chest_rules(), visit.floor).map(|rules| rules.roll(visit))
    }

    pub(super) fn special_roll(&self, visit: &Visit) -> Result<SpecialRoll<'_>> {
        self.unless_undone(self.special_rules(), visit.floor).map(|rules| rules.roll(visit))
    }

    /// The rules for one roll give a floor's odds only if the rest of the floor leaves its result alone.
    fn unless_undone<T>(&self, rules: Result<T>, floor: u8) -> Result<T> {
        let rules = rules?;
        self.require_orderly(floor).map(|()| rules)
    }

    /// What an Archipelago seed does with the chests, which its player has to know to read their odds.
    pub(crate) fn multiworld_assumption(&self) -> Option<String> {
        let checks = self.game.archipelago()?.blue_chest_checks;
        Some(format!(
            "In this Archipelago seed, the Iris treasures and the first {checks} blue chests that are opened are checks: \
             they give the multiworld's item in place of their own."
        ))
    }

    fn formation_odds(&self, floor: u8) -> Result<Vec<FormationOdds>> {
        let mut odds: Vec<FormationOdds> = Vec::new();
        for (formation, chance) in self.pick_odds(floor)? {
            match odds.iter_mut().find(|earlier| earlier.formation == formation) {
                Some(earlier) => earlier.chance += chance,
                None => odds.push(FormationOdds { formation, chance }),
            }
        }
        Ok(odds)
    }

    pub(super) fn monster_odds(&self, visit: &Visit) -> Result<Vec<MonsterOdds>> {
        let (picks, rules) = (self.pick_odds(visit.floor)?, self.lineup_rules()?);
        let ways = picks.flat_map(|(formation, picked)| {
            let present = rules.presence(formation, visit.party.len());
            present.iter().map(move |&(monster, chance)| (monster, picked * chance))
        });
        let row = |(id, chance): (u8, f64)| {
            named("monster", self.monsters(), id.into()).map(|Ref { id, name }| MonsterOdds { id, name, chance })
        };
        likeliest_first(ways).into_iter().map(row).collect()
    }

    fn chest_odds(&self, visit: &Visit) -> Result<Vec<ChestOdds>> {
        let ways = self.chest_roll(visit)?.odds().into_iter().map(|(content, chance)| (content.0, chance));
        let row = |(word, chance)| {
            let Ref { id, name } = self.name_content(Content(word))?;
            Ok(ChestOdds { kind: Content(word).kind(), id, name, chance })
        };
        likeliest_first(ways).into_iter().map(row).collect()
    }

    /// Each thing that only the first chest can hold, with its chance, which may be 0.
    pub(super) fn special_contents(&self, visit: &Visit) -> Result<Vec<(Content, f64)>> {
        let providence = (Content::PROVIDENCE, self.special_odds(visit)?.1.chance);
        Ok(self.special_roll(visit)?.iris_odds(visit::mask(&visit.iris_seen)).chain([providence]).collect())
    }

    fn special_odds(&self, visit: &Visit) -> Result<(SpecialOdds, SpecialOdds)> {
        let special = self.special_roll(visit)?;
        let iris = total(special.iris_odds(visit::mask(&visit.iris_seen)).map(|(_, chance)| chance));
        let roll = special.providence_roll();
        Ok((SpecialOdds { roll: special.iris_roll(), chance: iris }, SpecialOdds { roll, chance: (1.0 - iris) * roll }))
    }
}

/// A part of the odds, or `None` and a note if the rules for it do not describe this image.
fn if_known<T>(part: &str, odds: Result<T>, left_out: &mut Vec<Diagnostic>) -> Result<Option<T>> {
    match odds {
        Err(error @ Error::UnknownCode { .. }) => {
            left_out.push(Diagnostic::about(part, error));
            Ok(None)
        }
        odds => odds.map(Some),
    }
}

/// Adds up the ways to each outcome, and drops what cannot happen.
fn likeliest_first<K: Ord>(ways: impl Iterator<Item = (K, f64)>) -> Vec<(K, f64)> {
    let mut sums = BTreeMap::new();
    for (outcome, chance) in ways.filter(|(_, chance)| *chance > 0.0) {
        *sums.entry(outcome).or_insert(0.0) += chance;
    }
    // Rounding in the last place must not take a certainty past 1.
    let mut sums: Vec<(K, f64)> = sums.into_iter().map(|(outcome, sum): (K, f64)| (outcome, sum.min(1.0))).collect();
    sums.sort_by(|a, b| b.1.total_cmp(&a.1));
    sums
}

/// `Iterator::sum` gives -0.0 for nothing, which would be printed so.
fn total(chances: impl Iterator<Item = f64>) -> f64 {
    chances.fold(0.0, |sum, chance| sum + chance)
}

fn party_assumption(visit: &Visit) -> String {
    let spells = if visit.known_spells.is_empty() {
        "no spell".into()
    } else {
        format!("the spells {}", listed(&visit.known_spells))
    };
    format!("The party has {} and knows {spells}.", counted(visit.party.len(), "member"))
}

fn special_assumption(visit: &Visit) -> String {
    let blocked = visit::members(visit::mask(&visit.iris_seen) | visit::mask(&visit.iris_owned)).len();
    let blocked = counted(blocked, "Iris treasure");
    let taken = if visit.providence_taken { "has" } else { "has not" };
    format!("The party has seen or owns {blocked}, and {taken} taken Providence. The floor has a chest.")
}
