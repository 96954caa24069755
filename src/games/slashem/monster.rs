//! The `monsters` table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Name, Slashem};
use crate::Result;
use crate::io::yaml;
use crate::table::{Place, Row};

pub(super) const ATTACK_SLOTS: usize = 6;
pub(super) const FREQUENCY_MASK: u8 = 7;

/// A species. Kinds, damage types and flags go by name; one that has none is `code_N` or `bit_N`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Monster {
    /// Its index in the game's table.
    pub id: u16,
    /// Its name. Were-creatures have two rows under one name.
    pub name: String,
    /// Its class, which gives its letter on the map.
    #[serde(default = "unnamed")]
    pub class: Name,
    /// Its base level. One above 49 stands for fixed hit points.
    pub level: i8,
    /// Its speed, where the player's is 12.
    pub speed: i8,
    /// Its armour class; lower is better.
    pub armor_class: i8,
    /// Its magic resistance, in percent.
    #[serde(default)]
    pub magic_resistance: i8,
    /// Above 0 for lawful, below 0 for chaotic.
    #[serde(default)]
    pub alignment: i8,
    /// Its weight in the random choice, 0-7.
    #[serde(default)]
    pub frequency: u8,
    /// Where and how it is generated, such as `small_group` or `unique`.
    #[serde(default, serialize_with = "yaml::inline_list")]
    pub generation: Vec<Name>,
    /// Its attack slots, up to the last one in use.
    #[serde(default, serialize_with = "yaml::inline_rows")]
    pub attacks: Vec<Attack>,
    /// The weight of its corpse.
    #[serde(default)]
    pub weight: u16,
    /// The nutrition of its corpse.
    #[serde(default)]
    pub nutrition: u16,
    /// The bytes of extra state that SLASH'EM allots to one, such as a shopkeeper's. 0 in NetHack.
    #[serde(default)]
    pub extension_size: i16,
    /// The noise it makes.
    #[serde(default = "unnamed")]
    pub sound: Name,
    /// Its size, from `tiny` to `gigantic`.
    #[serde(default = "unnamed")]
    pub size: Name,
    /// What it resists.
    #[serde(default, serialize_with = "yaml::inline_list")]
    pub resistances: Vec<Name>,
    /// The resistances that eating it can give.
    #[serde(default, serialize_with = "yaml::inline_list")]
    pub conveys: Vec<Name>,
    /// The flags of all three of the game's flag words.
    #[serde(default, serialize_with = "yaml::inline_list")]
    pub flags: Vec<Name>,
    /// Its colour on the map.
    #[serde(default = "unnamed")]
    pub color: Name,
    /// The difficulty that the executable holds for it. Null for a monster added in YAML.
    #[serde(default)]
    pub stored_difficulty: Option<i32>,
}

/// One of a monster's six attack slots.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Attack {
    /// How it attacks, such as `bite`. A `passive` one answers the player's own attack.
    pub kind: Name,
    /// What it does, such as `physical` or `stoning`.
    pub damage: Name,
    /// How many dice it rolls.
    pub dice: u8,
    /// The sides on each die.
    pub sides: u8,
}

/// A field that an added monster leaves out is 0, as it would be in C.
fn unnamed() -> Name {
    "code_0".into()
}

impl Monster {
    pub(super) fn is_generated(&self, how: &str) -> bool {
        self.generation.iter().any(|flag| flag == how)
    }

    pub(super) fn has_flag(&self, wanted: &str) -> bool {
        self.flags.iter().any(|flag| flag == wanted)
    }

    /// The level that the difficulty rule starts from.
    pub(super) fn base_level(&self) -> i32 {
        match i32::from(self.level) {
            fixed_hit_points @ 50.. => (fixed_hit_points - 6) / 2,
            level => level,
        }
    }
}

impl Row for Monster {
    type Game = Slashem;
    const TABLE: &'static str = "monsters";

    fn read_all(game: &Slashem) -> Result<Vec<Self>> {
        Ok(game.monsters.clone())
    }

    fn place(game: &Slashem) -> Result<Option<Place>> {
        Ok(game.place.clone())
    }
}
