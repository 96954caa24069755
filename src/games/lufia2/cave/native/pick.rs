//! The pick: entry `(floor - 1) * 2 + random(6)` of the cave's table.

use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::cave::dice::{Dice, rolls};
use crate::games::lufia2::cave::emulated::Picked;

const ENTRIES_PER_FLOOR: u8 = 6;

pub(in super::super) struct PickRules {
    pub(super) formations: Vec<u8>,
}

impl PickRules {
    pub(super) fn read(game: &Lufia2) -> Result<Self> {
        Ok(Self { formations: game.cave_formations()?.iter().map(|entry| entry.formation).collect() })
    }

    pub fn pick(&self, dice: &mut Dice, floor: u8) -> Picked {
        let roll = dice.below(ENTRIES_PER_FLOOR);
        let index = index(floor, roll);
        Picked { roll: Some(roll), index: Some(index.into()), formation: self.formations[usize::from(index)] }
    }

    /// The formation and the chance of each roll.
    pub fn odds(&self, floor: u8) -> impl Iterator<Item = (u8, f64)> {
        rolls(ENTRIES_PER_FLOOR).map(move |(roll, chance)| (self.formations[usize::from(index(floor, roll))], chance))
    }
}

fn index(floor: u8, roll: u8) -> u8 {
    (floor - 1) * 2 + roll
}
