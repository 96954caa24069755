//! The first chest, which may hold an Iris treasure or Providence.

use super::beyond_the_rules;
use super::chests::{SIGNED_LIMIT, item_list};
use crate::Result;
use crate::games::lufia2::cave::code::{Code, Routine, Variant};
use crate::games::lufia2::cave::generator::{Dice, rolls, scale};
use crate::games::lufia2::cave::layout::Content;
use crate::games::lufia2::cave::{Visit, visit};

/// The first chest's chance of an Iris treasure or Providence.
pub(crate) struct SpecialRules {
    /// Of 256.
    pub(super) iris_chance: u8,
    pub(super) treasures: Vec<u16>,
    /// `None` in Archipelago, whose player starts with Providence.
    pub(super) providence_first_floor: Option<u8>,
    /// Providence appears if a roll under this is less than the floor.
    pub(super) providence_die: u8,
}

impl SpecialRules {
    pub(super) fn read(code: &Code) -> Result<Self> {
        let has_providence = code.variant(Routine::SpecialChest) != Some(Variant::Archipelago);
        let rules = Self {
            iris_chance: code.byte("iris_chance"),
            treasures: item_list(code, "cave_iris_treasures", "iris_count")?,
            providence_first_floor: has_providence.then(|| code.byte("providence_first_floor")),
            providence_die: code.byte("providence_die"),
        };
        // The game has a word of flags for the treasures.
        if rules.treasures.len() > 16 || rules.treasures.contains(&Content::PROVIDENCE.id()) {
            return Err(beyond_the_rules("the Iris treasures, which are more than 16 or include Providence"));
        }
        if has_providence && usize::from(rules.providence_die) >= SIGNED_LIMIT {
            return Err(beyond_the_rules("the roll for Providence, whose bound is over 127"));
        }
        Ok(rules)
    }

    pub fn roll(&self, visit: &Visit) -> SpecialRoll<'_> {
        SpecialRoll {
            rules: self,
            floor: visit.floor,
            iris_owned: visit::mask(&visit.iris_owned),
            offers_providence: !visit.providence_taken
                && self.providence_first_floor.is_some_and(|first| visit.floor >= first),
        }
    }
}

/// [`SpecialRules`] for one visit.
pub(crate) struct SpecialRoll<'a> {
    rules: &'a SpecialRules,
    floor: u8,
    iris_owned: u16,
    offers_providence: bool,
}

impl SpecialRoll<'_> {
    pub(super) fn roll(&self, dice: &mut Dice, iris_seen: &mut u16) -> Option<Content> {
        if dice.draw() < self.rules.iris_chance {
            let treasure = dice.below(self.rules.treasures.len() as u8);
            let found = self.treasure(treasure, *iris_seen);
            *iris_seen |= 1 << treasure;
            if found.is_some() {
                return found;
            }
        }
        (self.offers_providence && dice.below(self.rules.providence_die) < self.floor).then_some(Content::PROVIDENCE)
    }

    /// A treasure that was rolled before, or is owned, is not rolled again: the chance is lost.
    fn treasure(&self, number: u8, iris_seen: u16) -> Option<Content> {
        let is_blocked = (iris_seen | self.iris_owned) >> number & 1 == 1;
        (!is_blocked).then(|| Content(Content::SPECIAL | self.rules.treasures[usize::from(number)]))
    }

    pub fn iris_roll(&self) -> f64 {
        f64::from(self.rules.iris_chance) / 256.0
    }

    /// Each treasure that can still be found, with its chance.
    pub fn iris_odds(&self, iris_seen: u16) -> impl Iterator<Item = (Content, f64)> {
        rolls(self.rules.treasures.len() as u8)
            .filter_map(move |(number, chance)| Some((self.treasure(number, iris_seen)?, chance * self.iris_roll())))
    }

    /// The chance of Providence, given that there is no Iris treasure.
    pub fn providence_roll(&self) -> f64 {
        let succeeds = |&draw: &u8| self.offers_providence && scale(draw, self.rules.providence_die) < self.floor;
        (0..=u8::MAX).filter(succeeds).count() as f64 / 256.0
    }
}
