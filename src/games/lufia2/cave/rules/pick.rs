//! The pick: entry `(floor - 1) * 2 + random(6)` of the cave's table.

use super::beyond_the_rules;
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::cave::code::Code;
use crate::games::lufia2::cave::generator::{Dice, rolls};
use crate::games::lufia2::cave::layout::Picked;

const ENTRIES_PER_FLOOR: u8 = 6;

pub(crate) struct PickRules {
    /// All that the index, a byte, can reach. A cave with more floors than the retail one reads past the table's end.
    pub(super) formations: Vec<u8>,
    pub(super) formation_count: usize,
}

impl PickRules {
    pub(super) fn read(game: &Lufia2, code: &Code) -> Result<Self> {
        let table = code.table("cave_formations")?;
        let formations = (0..256).map_while(|index| table.byte(index)).collect();
        Ok(Self { formations, formation_count: game.row_count("formations")? })
    }

    /// Fails unless each of the floor's entries is a formation.
    pub(super) fn check(&self, floor: u8) -> Result<()> {
        let entry = |roll| self.formations.get(usize::from(index(floor, roll)));
        if (0..ENTRIES_PER_FLOOR).all(|roll| entry(roll).is_some_and(|&id| usize::from(id) < self.formation_count)) {
            return Ok(());
        }
        Err(beyond_the_rules(&format!("floor {floor}, one of whose entries in the cave's table is not a formation")))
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
    (floor - 1).wrapping_mul(2).wrapping_add(roll)
}
