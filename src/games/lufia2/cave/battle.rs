//! What is fought: the pick of a formation, and the line-up drawn from it.

use serde::Serialize;

use super::generator::Dice;
use super::layout::Picked;
use super::visit::check_party_size;
use super::{Cave, Engine, Generator, check_range, not_in_image};
use crate::Result;
use crate::games::lufia2::records::Formation;
use crate::io::yaml;
use crate::table::Ref;

/// The most picks that are listed at once.
const PICK_LIMIT: usize = 100_000;

/// Picks made back to back. A real floor draws other numbers between its picks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Picks {
    /// What made them.
    pub engine: Engine,
    /// The floor they were made for.
    pub floor: u8,
    /// The picks, in order.
    pub picks: Vec<Pick>,
}

/// One run of `(floor - 1) * 2 + random(6)`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pick {
    /// What `random(6)` gave; `None` only if a hack's code goes round the place where it is seen.
    pub roll: Option<u8>,
    /// The entry of the cave's table that was read; `None` likewise.
    pub index: Option<u16>,
    /// The formation that the entry names.
    pub formation: u8,
    /// The monsters in the formation's slots.
    #[serde(serialize_with = "yaml::inline_list")]
    pub monsters: Vec<Ref>,
}

/// The monsters that one battle starts with.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Lineup {
    /// What drew it.
    pub engine: Engine,
    /// The formation it was drawn from.
    pub formation: u8,
    /// The monsters, from left to right.
    pub enemies: Vec<Ref>,
    /// How many draws it used.
    pub draws: u32,
}

impl Cave<'_> {
    /// Picks `count` formations, up to 100,000, for one of the [random floors](Self::random_floors).
    pub fn pick(&self, generator: &mut Generator, floor: u8, count: usize) -> Result<Picks> {
        self.check_random_floor(floor)?;
        check_range("count", count, 0, PICK_LIMIT)?;
        let formations = self.game.formations()?;
        let native = self.native(|| self.pick_rules(floor))?;
        let mut emulator = self.emulator();
        let mut pick = || {
            let Picked { roll, index, formation } = match native {
                Some(rules) => Dice::roll_with(generator, |dice| rules.pick(dice, floor)),
                None => emulator.pick(generator, floor)?,
            };
            Ok(Pick { roll, index, formation, monsters: monsters_of(&formations, formation)? })
        };
        Ok(Picks { engine: Engine::of(&native), floor, picks: (0..count).map(|_| pick()).collect::<Result<_>>()? })
    }

    /// Draws a line-up from a formation, for a party of one to four.
    pub fn lineup(&self, generator: &mut Generator, formation: u8, party_size: usize) -> Result<Lineup> {
        check_party_size(party_size)?;
        self.check_formation(formation)?;
        let native = self.native(|| self.lineup_rules())?;
        let (monsters, draws) = match native {
            Some(rules) => Dice::roll_with(generator, |dice| (rules.lineup(dice, formation, party_size), dice.draws)),
            None => self.emulator().lineup(generator, formation, &[0, 1, 2, 3][..party_size])?,
        };
        Ok(Lineup { engine: Engine::of(&native), formation, enemies: self.name_monsters(&monsters)?, draws })
    }

    pub(super) fn check_formation(&self, formation: u8) -> Result<()> {
        check_range("formation", formation.into(), 0, self.game.row_count("formations")? - 1)
    }
}

/// The filled slots of a formation that the cave chose.
pub(super) fn monsters_of(formations: &[Formation], id: u8) -> Result<Vec<Ref>> {
    formations.get(usize::from(id)).map(Formation::monsters).ok_or_else(|| not_in_image("formation", id.into()))
}
