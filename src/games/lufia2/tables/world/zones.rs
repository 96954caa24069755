//! The overworld's zones, each of which has its own random battles.

use schemars::JsonSchema;
use serde::Serialize;

use super::Encounter;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::graphics::overworld::{self, Overworld};
use crate::games::lufia2::maps::MAPS;
use crate::table::{Ref, Row, Rule};
use crate::{Error, Result, yaml};

/// A zone has five pairs of a formation and its weight.
const SIZE: usize = 10;

/// Derived: a part of the overworld, and what is met on foot there.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WorldZone {
    /// The zone's number.
    pub id: u16,
    /// What can be met. A zone without any has no battles.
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

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::Zones)?;
        let (start, stored) = (game.locate(Self::TABLE)?, game.layout.anchor(Self::TABLE).rows);
        let (grid, formations) = (ZoneGrid::of(game)?, game.formations()?);
        let exits = game.exits(grid.map, &game.names())?;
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
                past_table: usize::from(zone) >= stored,
            })
        };
        (0..=u8::MAX).filter(|&zone| usize::from(zone) < stored || grid.cells.contains(&zone)).map(row).collect()
    }
}

/// Which zone each part of the overworld is in.
pub(in crate::games::lufia2) struct ZoneGrid {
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
