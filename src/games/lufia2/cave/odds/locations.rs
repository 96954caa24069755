//! On which floors something turns up, and how likely it is to have been met by then.

use serde::Serialize;

use super::{Target, UNIFORM_DRAWS, party_assumption, total};
use crate::games::lufia2::cave::layout::{Content, MAX_CHESTS, MAX_ENEMIES};
use crate::games::lufia2::cave::{Cave, Feature, Visit, check_range};
use crate::games::lufia2::derivation::Derivation;
use crate::table::Ref;
use crate::{Diagnostic, Error, Result};

/// How a party goes down the cave.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Descent {
    /// The party's state, and the floor on which it starts.
    pub visit: Visit,
    /// How many enemies it fights on each floor.
    pub enemies: u8,
    /// How many ordinary chests it opens on each floor.
    pub chests: u8,
}

impl Descent {
    /// A descent from `visit` that meets the retail game's mean of 6 enemies and 4 chests to a floor.
    pub fn new(visit: Visit) -> Self {
        Self { visit, enemies: 6, chests: 4 }
    }
}

/// Where something can turn up.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Locations {
    /// `monster`, `item` or `spell`.
    pub kind: &'static str,
    /// Its id.
    pub id: u16,
    /// Its name.
    pub name: String,
    /// The floors on which it has a chance, going down: the last floor's boss is certain there. Drops are not counted here.
    pub floors: Vec<FloorChance>,
    /// The cave's monsters that drop it; `None`, and named in `left_out`, if that cannot be told for this image.
    pub drops: Option<Vec<MonsterDrop>>,
    /// What the numbers take for granted.
    pub assumes: Vec<String>,
    /// Which parts were left out, and why.
    pub left_out: Vec<Diagnostic>,
}

/// The chances on one floor.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FloorChance {
    /// The floor.
    pub floor: u8,
    /// The exact chance for one enemy or one chest. For an Iris treasure or Providence, for the first chest.
    pub chance: f64,
    /// The chance of meeting it at least once on this floor.
    pub floor_chance: f64,
    /// The chance of having met it on this floor or an earlier one.
    pub cumulative: f64,
}

impl Cave<'_> {
    /// The floors on which `target` can be met or found in a chest, and the monsters that drop it.
    ///
    /// Gives [`Error::UnknownCode`] if the image has changed the code that decides this.
    pub fn locations(&self, target: &Target, descent: &Descent) -> Result<Locations> {
        self.check_visit(&descent.visit)?;
        check_range("the number of enemies", descent.enemies.into(), 1, MAX_ENEMIES)?;
        check_range("the number of chests", descent.chests.into(), 1, MAX_CHESTS)?;
        let floors = self.floor_chances(target, descent)?;
        let (drops, mut left_out) = match self.drops(target, descent) {
            Ok(drops) => (Some(drops), Vec::new()),
            Err(error) => (None, vec![Diagnostic::about("drops", error)]),
        };
        if let (Target::Monster(_), Err(error)) = (target, self.game.cave_boss()) {
            left_out.push(Diagnostic::about("the last floor", error));
        }
        let Descent { enemies, chests, visit } = descent;
        let pace = match target {
            Target::Monster(_) => format!("fights {enemies} enemies on each floor; real floors vary"),
            _ => format!("opens {chests} ordinary chests, and any special one, on each floor; real floors vary"),
        };
        let pace = format!("From floor {} down, the party {pace}.", visit.floor);
        let (kind, Ref { id, name }) = target.parts();
        let mut assumes = vec![UNIFORM_DRAWS.to_owned(), party_assumption(visit), pace];
        assumes.extend(self.multiworld_assumption().filter(|_| matches!(target, Target::Item(_))));
        if drops.as_ref().is_some_and(|drops| !drops.is_empty()) {
            assumes.push(format!("For the monsters that drop it, the party fights {enemies} enemies on each floor."));
        }
        Ok(Locations { kind, id: *id, name: name.clone(), floors, drops, assumes, left_out })
    }

    pub(super) fn floor_chances(&self, target: &Target, descent: &Descent) -> Result<Vec<FloorChance>> {
        let (mut floors, mut missed) = (Vec::new(), 1.0);
        for floor in descent.visit.floor..=*self.random_floors().end() {
            let (chance, floor_chance) = self.chances(target, descent, &Visit { floor, ..descent.visit.clone() })?;
            missed *= 1.0 - floor_chance;
            if chance > 0.0 {
                floors.push(FloorChance { floor, chance, floor_chance, cumulative: 1.0 - missed });
            }
        }
        if self.is_boss(target) {
            floors.push(FloorChance { floor: self.final_floor(), chance: 1.0, floor_chance: 1.0, cumulative: 1.0 });
        }
        Ok(floors)
    }

    /// Whether the last floor's script starts a battle with `target`.
    fn is_boss(&self, target: &Target) -> bool {
        let Target::Monster(monster) = target else { return false };
        self.game.cave_boss().is_ok_and(|boss| boss.monsters.iter().any(|other| other.id == monster.id))
    }

    /// The chance for one enemy or chest, and for the whole floor.
    fn chances(&self, target: &Target, descent: &Descent, visit: &Visit) -> Result<(f64, f64)> {
        let at_least_once = |chance: f64, tries: u8| 1.0 - (1.0 - chance).powi(tries.into());
        if let Target::Monster(monster) = target {
            let chance =
                total(self.monster_odds(visit)?.iter().filter(|row| row.id == monster.id).map(|row| row.chance));
            return Ok((chance, at_least_once(chance, descent.enemies)));
        }
        let feature = Feature::from(target.clone());
        let share = |ways: &[(Content, f64)]| {
            total(ways.iter().filter(|&&(content, _)| feature.is_in(content)).map(|&(_, chance)| chance))
        };
        let special = self.special_contents(visit)?;
        let is_special = special.iter().any(|&(content, _)| feature.is_in(content));
        let first_chest = share(&special);
        let ordinary = match self.chest_roll(visit) {
            // A hack's own prices for the other chests do not change the first chest's odds.
            Err(Error::UnknownCode { .. }) if is_special => 0.0,
            roll => share(&roll?.odds()),
        };
        let on_floor = at_least_once(ordinary, descent.chests);
        Ok((if ordinary > 0.0 { ordinary } else { first_chest }, on_floor + (1.0 - on_floor) * first_chest))
    }
}

/// A monster of the cave that may leave an item behind.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MonsterDrop {
    /// The monster.
    pub monster: Ref,
    /// The chance that it drops the item when it is fought alone. A battle gives one drop at most.
    pub drop_chance: f64,
    /// The floors on which the monster can be met, with the chances of meeting it.
    pub floors: Vec<FloorChance>,
}

impl Cave<'_> {
    /// Who drops `target` on this descent, from the top down. Only items are dropped.
    pub(super) fn drops(&self, target: &Target, descent: &Descent) -> Result<Vec<MonsterDrop>> {
        let Target::Item(item) = target else { return Ok(Vec::new()) };
        self.game.prove(Derivation::DropChance)?;
        let mut drops = Vec::new();
        for row in self.game.monsters()? {
            let Some(drop_chance) = row.effective.drop_chance else { continue };
            if row.drop.is_some_and(|drop| drop.item.id == item.id) && drop_chance > 0.0 {
                let monster = Ref::new(row.id, &*row.name);
                let floors = self.floor_chances(&Target::Monster(monster.clone()), descent)?;
                drops.push(MonsterDrop { monster, drop_chance, floors });
            }
        }
        drops.retain(|drop| !drop.floors.is_empty());
        drops.sort_by_key(|drop| drop.floors[0].floor);
        Ok(drops)
    }
}
