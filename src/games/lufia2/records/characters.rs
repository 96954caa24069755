//! The characters' base stats, and how they grow.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::{StartingCharacter, name};
use crate::Result;
use crate::games::lufia2::{Lufia2, Site};
use crate::io::yaml;
use crate::table::{Assign, Record, Ref, Rule, Slot, slots};

/// A character's stats at level 1. The game reads only the low byte of each.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct Character {
    /// The character's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Derived: the name in `starting_characters`.
    #[br(calc = site.name(Character::NAME))]
    #[bw(ignore)]
    #[schemars(transform = Rule::NameOf(StartingCharacter::NAME))]
    pub name: String,
    /// Base HP.
    #[schemars(transform = Rule::AtMost(255))]
    pub hp: u16,
    /// Base MP.
    #[schemars(transform = Rule::AtMost(255))]
    pub mp: u16,
    /// Base STR.
    #[schemars(transform = Rule::AtMost(255))]
    pub strength: u16,
    /// Base AGL.
    #[schemars(transform = Rule::AtMost(255))]
    pub agility: u16,
    /// Base INT.
    #[schemars(transform = Rule::AtMost(255))]
    pub intelligence: u16,
    /// Base GUT.
    #[schemars(transform = Rule::AtMost(255))]
    pub guts: u16,
    /// Base MGR.
    #[schemars(transform = Rule::AtMost(255))]
    pub magic_resistance: u16,
}

impl Record for Character {
    type Game = Lufia2;
    const NAME: &'static str = "characters";

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 14)
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        name::in_slots::<Self>(game, StartingCharacter::slots(game), 0, StartingCharacter::NAME_WIDTH)
    }
}

/// What a character gains with each level.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct CharacterGrowth {
    /// The character's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Derived: the name in `starting_characters`.
    #[br(calc = site.name(Character::NAME))]
    #[bw(ignore)]
    #[schemars(transform = Rule::NameOf(Character::NAME))]
    pub name: String,
    /// The step up from level N uses band N / 8, rounded down. The last band is never reached.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub bands: [GrowthBand; 14],
}

impl Record for CharacterGrowth {
    type Game = Lufia2;
    const NAME: &'static str = "character_growth";

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 112)
    }
}

/// The gains with each of eight levels.
#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct GrowthBand {
    /// HP gained, in sixteenths.
    pub hp: u8,
    /// MP gained, in sixteenths.
    pub mp: u8,
    /// STR gained, in sixteenths.
    pub strength: u8,
    /// AGL gained, in sixteenths.
    pub agility: u8,
    /// INT gained, in sixteenths.
    pub intelligence: u8,
    /// GUT gained, in sixteenths.
    pub guts: u8,
    /// MGR gained, in sixteenths.
    pub magic_resistance: u8,
    /// Each level takes (this + 1) / 256 more EXP than the one before.
    pub experience_factor: u8,
}

/// Where a character's EXP curve starts.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct ExperienceSeed {
    /// The character's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Derived: the name in `starting_characters`.
    #[br(calc = site.name(Character::NAME))]
    #[bw(ignore)]
    #[schemars(transform = Rule::NameOf(Character::NAME))]
    pub name: String,
    /// The low byte is the first step of the curve, and the high byte adds 256ths to it.
    pub seed: u16,
}

impl Record for ExperienceSeed {
    type Game = Lufia2;
    const NAME: &'static str = "experience_seeds";

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 2)
    }
}
