//! A monster's page.

use schemars::JsonSchema;
use serde::Serialize;

use super::Habitat;
use super::builder::PageBuilder;
use crate::Result;
use crate::games::lufia2::effects::{AttackChance, MonsterAttacks, MonsterWeaknesses, Move, Protection};
use crate::games::lufia2::records::Monster;
use crate::io::yaml;
use crate::table::Ref;

/// What is known of a monster. Its stats are those that the game uses, not the halves that it stores.
/// The last four are `None` if the image has changed the code that doubles them.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MonsterFacts {
    /// Its level.
    pub level: u8,
    /// HP.
    pub hp: u16,
    /// MP.
    pub mp: u16,
    /// ATP.
    pub attack: u16,
    /// DFP.
    pub defense: u16,
    /// AGL.
    pub agility: Option<u16>,
    /// INT.
    pub intelligence: Option<u16>,
    /// GUT.
    pub guts: Option<u16>,
    /// MGR.
    pub magic_resistance: Option<u16>,
    /// The EXP that it gives.
    pub experience: u16,
    /// The gold that it gives.
    pub gold: u16,
    /// What it may leave behind.
    #[serde(serialize_with = "yaml::inline_map")]
    pub drop: Option<Loot>,
    /// What hurts it more, less or not at all.
    #[serde(flatten)]
    pub protection: Protection,
    /// As [`MonsterAttacks::attacks`].
    #[serde(serialize_with = "yaml::inline_list")]
    pub attacks: Option<Vec<AttackChance>>,
    /// As [`MonsterAttacks::depends_on`].
    #[serde(serialize_with = "yaml::inline_list")]
    pub depends_on: Vec<String>,
    /// As [`MonsterAttacks::most_actions`].
    pub most_actions: Option<u8>,
    /// As [`MonsterAttacks::moves`].
    pub moves: Vec<Move>,
    /// Where it is met.
    pub found: Habitat,
}

/// An item that a monster may leave behind.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Loot {
    /// The item.
    pub item: Ref,
    /// The real chance, from 0 to 1; `None` if the image has changed the roll.
    pub chance: Option<f64>,
}

impl PageBuilder<'_> {
    pub(super) fn monster(&self, id: u16) -> Result<MonsterFacts> {
        let monster = self.own_row(id, |row: &Monster| row.id == id)?;
        let (attacks, depends_on, most_actions, moves) = match self.row(|row: &MonsterAttacks| row.id == id) {
            Some(row) => (row.attacks, row.depends_on, row.most_actions, row.moves),
            None => Default::default(),
        };
        Ok(MonsterFacts {
            level: monster.level,
            hp: monster.hp,
            mp: monster.mp,
            attack: monster.attack,
            defense: monster.defense,
            agility: monster.effective.agility,
            intelligence: monster.effective.intelligence,
            guts: monster.effective.guts,
            magic_resistance: monster.effective.magic_resistance,
            experience: monster.experience,
            gold: monster.gold,
            drop: monster.drop.map(|drop| Loot { item: drop.item, chance: monster.effective.drop_chance }),
            protection: self.row(|row: &MonsterWeaknesses| row.id == id).map(|row| row.protection).unwrap_or_default(),
            attacks,
            depends_on,
            most_actions,
            moves,
            found: self.habitat(id),
        })
    }
}
