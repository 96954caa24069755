//! Random battles outside towns and dungeons, and those at sea.

use schemars::JsonSchema;
use serde::Serialize;

use super::monsters_of;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::tables::{Formation, Monster};
use crate::table::{Record, Ref, Row, Rule};
use crate::{Error, Result, yaml};

/// At sea the game rolls one of this many neighbouring entries.
const SEA_DIE: usize = 6;
const LEVELS_TO_AN_ENTRY: u8 = 2;

/// A formation that a random battle can have.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Encounter {
    /// The formation's id.
    #[schemars(transform = Rule::IdIn(Formation::NAME))]
    pub formation: u8,
    /// The chance that a battle here has it.
    #[schemars(transform = Rule::Chance)]
    pub chance: f64,
    /// The monsters in its slots.
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::RefTo(Monster::NAME))]
    pub monsters: Vec<Ref>,
}

impl Encounter {
    /// Each formation that has a weight, once, in the order in which they first occur.
    pub(super) fn weighted(entries: &[(u8, u32)], formations: &[Formation]) -> Result<Vec<Self>, String> {
        let total: u32 = entries.iter().map(|&(_, weight)| weight).sum();
        let mut encounters: Vec<Self> = Vec::new();
        for &(formation, _) in entries.iter().filter(|&&(_, weight)| weight > 0) {
            if encounters.iter().all(|other| other.formation != formation) {
                let weight: u32 = entries.iter().filter(|&&(id, _)| id == formation).map(|&(_, weight)| weight).sum();
                let chance = f64::from(weight) / f64::from(total);
                encounters.push(Self { formation, chance, monsters: monsters_of(formations, formation)? });
            }
        }
        Ok(encounters)
    }
}

/// Derived: what a ship meets while the hero's level is in one range. It is the same all over the sea.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SeaEncounters {
    /// The first of the six entries of the sea's list that the game rolls among.
    pub id: u16,
    /// The hero's lowest level.
    pub from_level: u8,
    /// His highest; null in the last row.
    pub to_level: Option<u8>,
    /// What can be met.
    pub formations: Vec<Encounter>,
}

impl Row for SeaEncounters {
    type Game = Lufia2;
    const TABLE: &'static str = "sea_encounters";
    const OPTIONAL: bool = true;

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::Sea)?;
        let (start, formations) = (game.locate(Self::TABLE)?, game.formations()?);
        let list = game.cartridge.bytes(start, game.layout.anchor(Self::TABLE).rows);
        let list = list.map_err(|problem| Error::damaged(Self::TABLE, 0, start, problem))?;
        let first_level: u8 = game.world_value("sea_first_level")?;
        let level = |row: usize| first_level.saturating_add(row as u8 * LEVELS_TO_AN_ENTRY);
        let row = |(id, entries): (usize, &[u8])| {
            let weighted: Vec<(u8, u32)> = (0..).zip(entries).map(|(roll, &entry)| (entry, draws_for(roll))).collect();
            let encounters = Encounter::weighted(&weighted, &formations);
            Ok(Self {
                id: id as u16,
                from_level: if id == 0 { 1 } else { level(id) },
                to_level: (id + SEA_DIE < list.len()).then(|| level(id + 1) - 1),
                formations: encounters.map_err(|problem| Error::damaged(Self::TABLE, id, start, problem))?,
            })
        };
        list.windows(SEA_DIE).enumerate().map(row).collect()
    }
}

/// How many of a draw's 256 values give this roll. The game takes the high byte of the draw times the die.
fn draws_for(roll: usize) -> u32 {
    (0..256).filter(|draw| draw * SEA_DIE / 256 == roll).count() as u32
}
