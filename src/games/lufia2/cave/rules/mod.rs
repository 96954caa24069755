//! The native engine: the cave's rules in Rust, on tables read from the image.
//!
//! Each set of rules can be had only if the code that it describes is recognised.

mod chests;
mod lineup;
mod neighbours;
mod pick;
mod placement;
mod rooms;
mod special_chest;
mod theme;
mod tiles;

#[cfg(test)]
mod tests;

use std::sync::OnceLock;

pub(crate) use chests::{ChestRoll, ChestRules};
pub(crate) use lineup::{LineupRules, Roster};
pub(crate) use neighbours::Neighbours;
pub(crate) use pick::PickRules;
pub(crate) use special_chest::{SpecialRoll, SpecialRules};

use super::code::{Routine, Variant};
use super::generator::Dice;
use super::grid::Cell;
use super::layout::{Content, Generated, Layout, MAX_CHESTS};
use super::{Cave, Feature, Spot, Visit, visit};
use crate::{Error, Result};
use placement::Luck;
use theme::{THEMES, Theme};

/// A floor first discards one draw more than the frame counter modulo this.
pub(super) const TIMINGS: u8 = 32;
const FIXED_FLOOR_START: Spot = Spot { x: 11, y: 46 };

/// The rules that have been read so far.
#[derive(Default)]
pub(super) struct Rules {
    pick: OnceLock<PickRules>,
    lineup: OnceLock<LineupRules>,
    special: OnceLock<SpecialRules>,
    chests: OnceLock<ChestRules>,
    themes: [OnceLock<Theme>; THEMES],
}

impl Cave<'_> {
    pub(super) fn pick_rules(&self, floor: u8) -> Result<&PickRules> {
        let rules = self.read_once(&self.rules.pick, &[Routine::Pick], || PickRules::read(self.game, &self.code))?;
        rules.check(floor).map(|()| rules)
    }

    pub(super) fn lineup_rules(&self) -> Result<&LineupRules> {
        self.read_once(&self.rules.lineup, &[Routine::Lineup], || LineupRules::read(self.game, &self.code))
    }

    pub(super) fn special_rules(&self) -> Result<&SpecialRules> {
        self.read_once(&self.rules.special, &[Routine::SpecialChest], || SpecialRules::read(&self.code))
    }

    pub(super) fn chest_rules(&self) -> Result<&ChestRules> {
        self.read_once(&self.rules.chests, &[Routine::Chests], || ChestRules::read(&self.code))
    }

    pub(super) fn floor_rules(&self, visit: &Visit) -> Result<FloorRules<'_>> {
        use Routine::*;
        self.code.require(&[Pick, Lineup, SpecialChest, Chests, Layout, Tiles, Loader, Unpacking, Floor])?;
        if self.code.variants().any(|variant| variant != Variant::LongEquipmentList) {
            return Err(beyond_the_rules("the floor's layout, which is Archipelago's"));
        }
        let theme = self.theme(visit.floor)?;
        let layout = LayoutRules {
            floor: visit.floor,
            is_fixed: visit.floor == self.final_floor(),
            iris_seen: visit::mask(&visit.iris_seen),
            special: self.special_rules()?.roll(visit),
            chests: self.chest_rules()?.roll(visit),
            pick: self.pick_rules(visit.floor)?,
            luck: Luck { healing_tile: self.code.byte("healing_chance"), crowd: self.code.byte("crowd_chance") },
        };
        Ok(FloorRules { layout, theme, lineup: self.lineup_rules()?, party_size: visit.party.len() })
    }

    /// Fails unless no step of a floor can undo another's result, by its code or by the data that it unpacks.
    /// The odds of each roll rest on this, and so does stopping an emulated floor before its tiles.
    pub(super) fn require_orderly(&self, floor: u8) -> Result<()> {
        self.code.require_all_recognised()?;
        if self.code.should_have(Routine::Tiles) {
            self.theme(floor)?;
        }
        Ok(())
    }

    fn theme(&self, floor: u8) -> Result<&Theme> {
        let number = Theme::number(&self.code, floor)?;
        self.read_once(&self.rules.themes[number], &[], || Theme::read(&self.code, number))
    }

    fn read_once<'r, T>(
        &self,
        cell: &'r OnceLock<T>,
        code: &[Routine],
        read: impl FnOnce() -> Result<T>,
    ) -> Result<&'r T> {
        if let Some(rules) = cell.get() {
            return Ok(rules);
        }
        self.code.require(code)?;
        read().map(|rules| cell.get_or_init(|| rules))
    }
}

/// Data with which the known code would go outside the memory that these rules model.
fn beyond_the_rules(data: &str) -> Error {
    Error::UnknownCode { routines: data.to_owned() }
}

/// The rules for the layout and chests of one visit, whatever its frame.
pub(super) struct LayoutRules<'a> {
    floor: u8,
    is_fixed: bool,
    iris_seen: u16,
    special: SpecialRoll<'a>,
    chests: ChestRoll<'a>,
    pick: &'a PickRules,
    luck: Luck,
}

impl LayoutRules<'_> {
    pub fn layout(&self, dice: &mut Dice, frame: u8) -> Layout {
        for _ in 0..discarded_draws(frame) {
            dice.draw();
        }
        let mut iris_seen = self.iris_seen;
        if self.is_fixed {
            return Layout::fixed(FIXED_FLOOR_START, iris_seen);
        }
        let contents = roll_contents(dice, &self.special, &self.chests, &mut iris_seen);
        Layout { iris_seen, ..self.dig_and_furnish(dice, &contents) }
    }

    pub fn is_fixed(&self) -> bool {
        self.is_fixed
    }

    /// False for a feature that the placing of things never gives on a random floor.
    pub fn allows(&self, feature: Feature) -> bool {
        match feature {
            Feature::HealingTile => self.luck.healing_tile > 0,
            Feature::Start(spot) | Feature::Stairs(spot) => spot == placement::landing(Cell::holding(spot)),
            _ => true,
        }
    }

    /// No draw here depends on `contents`, which are only put into the chests.
    fn dig_and_furnish(&self, dice: &mut Dice, contents: &[Content; MAX_CHESTS]) -> Layout {
        let (grid, doors) = rooms::dig(dice);
        let pick = |dice: &mut Dice| self.pick.pick(dice, self.floor).formation;
        placement::furnish(dice, grid, doors, self.luck, contents, pick)
    }
}

/// How many draws a floor throws away first.
fn discarded_draws(frame: u8) -> usize {
    usize::from(frame % TIMINGS) + 1
}

/// All eight are rolled before the game knows how many chests will fit.
fn roll_contents(
    dice: &mut Dice,
    special: &SpecialRoll,
    chests: &ChestRoll,
    iris_seen: &mut u16,
) -> [Content; MAX_CHESTS] {
    let mut first = special.roll(dice, iris_seen);
    std::array::from_fn(|_| first.take().unwrap_or_else(|| chests.roll(dice)))
}

/// The rules for the whole floor of one visit.
pub(super) struct FloorRules<'a> {
    pub layout: LayoutRules<'a>,
    theme: &'a Theme,
    lineup: &'a LineupRules,
    party_size: usize,
}

impl FloorRules<'_> {
    pub fn floor(&self, dice: &mut Dice, frame: u8) -> Generated {
        let layout = self.layout.layout(dice, frame);
        // Decoration uses draws, so the line-ups depend on the tiles.
        let tiles = layout.stairs.map(|_| tiles::draw(dice, &layout, self.theme, self.layout.floor));
        let draws = dice.draws;
        let lineup = |&(_, formation): &(Spot, u8)| self.lineup.lineup(dice, formation, self.party_size);
        let lineups = layout.enemies.iter().map(lineup).collect();
        Generated { layout, tiles, lineups, draws, lineup_draws: dice.draws - draws }
    }
}
