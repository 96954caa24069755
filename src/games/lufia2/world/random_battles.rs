//! The random battles on the overworld and at sea.

use schemars::JsonSchema;
use serde::Serialize;

use super::{monsters_of, write_battles};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::graphics::overworld::{self, Overworld};
use crate::games::lufia2::maps::MAPS;
use crate::games::lufia2::records::{Formation, Monster};
use crate::io::yaml;
use crate::table::{Record, Ref, Row, Rule, WriteBack};
use crate::{Error, Result};

/// At sea the game rolls one of this many neighbouring entries.
pub(super) const SEA_DIE: usize = 6;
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
    /// Derived: the monsters in its slots.
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::Derived, transform = Rule::RefTo(Monster::NAME))]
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

/// What a ship meets while the hero's level is in one range. It is the same all over the sea.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SeaEncounters {
    /// The first of the six entries of the sea's list that the game rolls among.
    pub id: u16,
    /// The hero's lowest level.
    pub from_level: u8,
    /// His highest; null in the last row.
    pub to_level: Option<u8>,
    /// What can be met. Neighbouring rows share all but one of their entries, so an edit changes them too.
    pub formations: Vec<Encounter>,
}

impl Row for SeaEncounters {
    type Game = Lufia2;
    const TABLE: &'static str = "sea_encounters";
    const OPTIONAL: bool = true;
    const WRITE_BACK: WriteBack<Lufia2> = write_battles::SEA;

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::Sea)?;
        let (start, formations) = (game.locate(Self::TABLE)?, game.formations()?);
        let list = game.cartridge.bytes(start, game.layout.anchor(Self::TABLE).rows);
        let list = list.map_err(|problem| Error::damaged(Self::TABLE, 0, start, problem))?;
        let first_level: u8 = game.world_value("sea_first_level")?;
        let level = |row: usize| first_level.saturating_add(row as u8 * LEVELS_TO_AN_ENTRY);
        let row = |(id, entries): (usize, &[u8])| {
            let encounters = Encounter::weighted(&sea_weights(entries), &formations);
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

pub(super) fn sea_weights(entries: &[u8]) -> Vec<(u8, u32)> {
    (0..).zip(entries).map(|(roll, &entry)| (entry, draws_for(roll))).collect()
}

/// How many of a draw's 256 values give this roll. The game takes the high byte of the draw times the die.
fn draws_for(roll: usize) -> u32 {
    (0..256).filter(|draw| draw * SEA_DIE / 256 == roll).count() as u32
}

/// A zone has five pairs of a formation and its weight.
pub(super) const SIZE: usize = 10;

/// A part of the overworld, and what is met on foot there.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WorldZone {
    /// The zone's number.
    pub id: u16,
    /// What can be met: up to five formations. A zone without any has no battles.
    pub formations: Vec<Encounter>,
    /// How many of the overworld's tiles it covers, water and mountains included.
    pub tiles: u32,
    /// The maps that are entered from it.
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::RefTo(MAPS))]
    pub entrances: Vec<Ref>,
    /// Whether it lies past the end of the game's table, so that the game reads the bytes of another for it.
    pub past_table: bool,
}

impl Row for WorldZone {
    type Game = Lufia2;
    const TABLE: &'static str = "world_zones";
    const OPTIONAL: bool = true;
    const WRITE_BACK: WriteBack<Lufia2> = write_battles::ZONES;

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::Zones)?;
        let (start, stored) = (game.locate(Self::TABLE)?, game.layout.anchor(Self::TABLE).rows);
        let (grid, formations) = (ZoneGrid::of(game)?, game.formations()?);
        let exits = game.exits_of(grid.map, &game.names())?;
        let row = |zone: u8| {
            let address = start.advanced(usize::from(zone) * SIZE)?;
            let damaged = |problem: String| Error::damaged(Self::TABLE, zone.into(), address, problem);
            let pairs = game.cartridge.bytes(address, SIZE).map_err(|problem| damaged(problem.to_string()))?;
            let weighted: Vec<_> = pairs.as_chunks().0.iter().map(|&[id, weight]| (id, weight.into())).collect();
            let within =
                exits.iter().filter(|exit| exit.x.zip(exit.y).is_some_and(|(x, y)| grid.zone_at(x, y) == zone));
            let mut entrances: Vec<Ref> = within.map(|exit| exit.map.clone()).collect();
            entrances.sort();
            entrances.dedup();
            Ok(Self {
                id: zone.into(),
                formations: Encounter::weighted(&weighted, &formations).map_err(damaged)?,
                tiles: (grid.cells.iter().filter(|&&cell| cell == zone).count() * ZoneGrid::CELL.pow(2)) as u32,
                entrances,
                past_table: usize::from(zone) >= stored && !game.has_moved(Self::TABLE),
            })
        };
        (0..=u8::MAX).filter(|&zone| usize::from(zone) < stored || grid.cells.contains(&zone)).map(row).collect()
    }
}

/// Which zone each part of the overworld is in.
pub(crate) struct ZoneGrid {
    /// The overworld's id.
    pub map: u16,
    /// Row by row.
    pub cells: Vec<u8>,
}

impl ZoneGrid {
    /// Tiles along a cell's edge.
    pub const CELL: usize = 4;
    /// Cells along the grid's edge.
    pub const EDGE: usize = overworld::EDGE / Self::CELL;

    pub fn of(game: &Lufia2) -> Result<Self> {
        let map = Overworld::all(game)?[0].map();
        let resource = game.world_value::<u16>("zone_grid_resource")?.into();
        let cells = game.resource(resource)?;
        let cells = cells.get(..Self::EDGE.pow(2)).map(<[u8]>::to_vec);
        Ok(Self {
            map,
            cells: cells.ok_or_else(|| game.damaged_resource(map, resource, "its grid of zones is cut short"))?,
        })
    }

    fn zone_at(&self, x: u8, y: u8) -> u8 {
        self.cells[usize::from(y) / Self::CELL * Self::EDGE + usize::from(x) / Self::CELL]
    }
}
