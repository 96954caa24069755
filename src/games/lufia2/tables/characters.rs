//! The characters' base stats, and how they grow.

use binrw::binrw;
use schemars::JsonSchema;
use serde::Serialize;

use super::Kind;
use super::record::{Record, Site};
use super::slots::{self, Slot};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::edits::editable;
use crate::{Result, yaml};

/// A character's stats at level 1. The game reads only the low byte of each.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Character {
    /// The character's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Derived: the name in `starting_characters`.
    #[br(calc = site.name(Kind::Character))]
    #[bw(ignore)]
    pub name: String,
    /// Base HP.
    pub hp: u16,
    /// Base MP.
    pub mp: u16,
    /// Base STR.
    pub strength: u16,
    /// Base AGL.
    pub agility: u16,
    /// Base INT.
    pub intelligence: u16,
    /// Base GUT.
    pub guts: u16,
    /// Base MGR.
    pub magic_resistance: u16,
}

editable!(Character {
    hp: AtMost(255),
    mp: AtMost(255),
    strength: AtMost(255),
    agility: AtMost(255),
    intelligence: AtMost(255),
    guts: AtMost(255),
    magic_resistance: AtMost(255),
});

impl Record for Character {
    const NAME: &'static str = "characters";
    const HAS_BORROWED_NAME: bool = true;

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 14)
    }
}

/// What a character gains with each level.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CharacterGrowth {
    /// The character's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Derived: the name in `starting_characters`.
    #[br(calc = site.name(Kind::Character))]
    #[bw(ignore)]
    pub name: String,
    /// The step up from level N uses band N / 8, rounded down. The last band is never reached.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub bands: [GrowthBand; 14],
}

editable!(CharacterGrowth { bands });

impl Record for CharacterGrowth {
    const NAME: &'static str = "character_growth";
    const HAS_BORROWED_NAME: bool = true;

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 112)
    }
}

/// The gains with each of eight levels.
#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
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

editable!(GrowthBand { hp, mp, strength, agility, intelligence, guts, magic_resistance, experience_factor });

/// Where a character's EXP curve starts.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ExperienceSeed {
    /// The character's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Derived: the name in `starting_characters`.
    #[br(calc = site.name(Kind::Character))]
    #[bw(ignore)]
    pub name: String,
    /// The low byte is the first step of the curve, and the high byte adds 256ths to it.
    pub seed: u16,
}

editable!(ExperienceSeed { seed });

impl Record for ExperienceSeed {
    const NAME: &'static str = "experience_seeds";
    const HAS_BORROWED_NAME: bool = true;

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 2)
    }
}
