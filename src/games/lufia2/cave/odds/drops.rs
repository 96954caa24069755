//! The cave's monsters that may leave an item behind.

use serde::Serialize;

use super::{Descent, FloorChance, Target};
use crate::Result;
use crate::games::lufia2::cave::Cave;
use crate::games::lufia2::derivation::Derivation;
use crate::table::Ref;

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
