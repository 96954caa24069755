//! The characters' stats and EXP at each level, by the rules of the routines at $81:F87F and $81:F9E9.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Character, CharacterGrowth, GrowthBand};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::io::yaml;
use crate::table::{Record, Row, Rule};

const TOP_LEVEL: u8 = 99;
const TOP_LEVEL_EXPERIENCE: u32 = 9_999_999;
/// The game takes this off the sum of a curve's steps.
const EXPERIENCE_DISCOUNT: u32 = 10;
const LEVELS_IN_A_BAND: u8 = 8;

/// Derived: a character's stats at every level, without equipment or stat-raising items.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CharacterLevels {
    /// The character's number.
    pub id: u16,
    /// The character's name.
    #[schemars(transform = Rule::NameOf(Character::NAME))]
    pub name: String,
    /// Levels 1 to 99.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub levels: Vec<Level>,
}

/// A character at one level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Level {
    /// The level.
    pub level: u8,
    /// The total EXP at which it is reached.
    pub experience: u32,
    /// HP.
    pub hp: u16,
    /// MP.
    pub mp: u16,
    /// STR.
    pub strength: u16,
    /// AGL.
    pub agility: u16,
    /// INT.
    pub intelligence: u16,
    /// GUT.
    pub guts: u16,
    /// MGR.
    pub magic_resistance: u16,
}

impl Row for CharacterLevels {
    type Game = Lufia2;
    const TABLE: &'static str = "character_levels";

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::Levels)?;
        let (characters, growths, seeds) = (game.characters()?, game.character_growth()?, game.experience_seeds()?);
        let mut rows = Vec::new();
        for ((base, growth), seed) in characters.into_iter().zip(growths).zip(seeds) {
            rows.push(Self { id: base.id, levels: levels(&base, &growth, seed.seed), name: base.name });
        }
        Ok(rows)
    }
}

fn levels(base: &Character, growth: &CharacterGrowth, seed: u16) -> Vec<Level> {
    let base = [base.hp, base.mp, base.strength, base.agility, base.intelligence, base.guts, base.magic_resistance];
    let mut gained_sixteenths = [0; 7];
    // The EXP from one level to the next, and the sum so far. Both are in 256ths of a point.
    let (mut step, mut total) = (u32::from(seed.swap_bytes()), 0_u32);
    let mut levels = Vec::new();
    for level in 1..=TOP_LEVEL {
        let [hp, mp, strength, agility, intelligence, guts, magic_resistance] =
            std::array::from_fn(|stat| (base[stat] & 0xFF) + gained_sixteenths[stat] / 16);
        let experience = match level {
            1 => 0,
            TOP_LEVEL => TOP_LEVEL_EXPERIENCE,
            _ => (total >> 8).wrapping_sub(EXPERIENCE_DISCOUNT) & 0xFF_FFFF,
        };
        levels.push(Level { level, experience, hp, mp, strength, agility, intelligence, guts, magic_resistance });

        let band = &growth.bands[usize::from(level / LEVELS_IN_A_BAND)];
        for (sum, gain) in gained_sixteenths.iter_mut().zip(gains(band)) {
            *sum += u16::from(gain);
        }
        if level > 1 {
            let factor = u64::from(band.experience_factor.wrapping_add(1));
            step = step.wrapping_add(((u64::from(step) * factor) >> 8) as u32);
        }
        total = total.wrapping_add(step);
    }
    levels
}

fn gains(band: &GrowthBand) -> [u8; 7] {
    [band.hp, band.mp, band.strength, band.agility, band.intelligence, band.guts, band.magic_resistance]
}
