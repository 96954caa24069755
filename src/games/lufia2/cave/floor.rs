//! A whole floor, with its contents named.

use serde::Serialize;

use super::generator::Dice;
use super::layout::{Content, Generated, Layout, Tiles};
use super::{Cave, ChestKind, Engine, Generator, Spot, Visit, named, visit};
use crate::Result;
use crate::io::yaml;
use crate::snes::Offset;
use crate::table::Ref;

/// A floor as it is when the party arrives.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Floor {
    /// Where the party starts.
    pub start: Spot,
    /// The stairs down; `None` on the final floor, which is a fixed map.
    pub stairs: Option<Spot>,
    /// The hidden tile that heals, if there is one.
    pub healing_tile: Option<Spot>,
    /// Whether rooms and doors lead from the start to the stairs; `None` if there are no stairs.
    pub stairs_reachable: Option<bool>,
    /// The enemies, in the order of their picks.
    pub enemies: Vec<Enemy>,
    /// The chests.
    pub chests: Vec<Chest>,
    #[serde(skip)]
    pub(super) layout: Layout,
    #[serde(skip)]
    pub(super) tiles: Option<Tiles>,
    #[serde(skip)]
    draws: u32,
    #[serde(skip)]
    lineup_draws: u32,
    #[serde(skip)]
    engine: Engine,
}

/// An enemy on the map.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Enemy {
    /// Tiles from the map's left edge.
    pub x: u8,
    /// Tiles from its top.
    pub y: u8,
    /// The formation's id.
    pub formation: u8,
    /// The monsters that the battle starts with. They are settled when the floor loads.
    #[serde(serialize_with = "yaml::inline_list")]
    pub lineup: Vec<Ref>,
}

/// A chest on the map.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Chest {
    /// Tiles from the map's left edge.
    pub x: u8,
    /// Tiles from its top.
    pub y: u8,
    /// What sort of thing it holds.
    pub kind: ChestKind,
    /// The spell's id if it holds a spell, or else the item's.
    pub id: u16,
    /// The spell's or item's name.
    pub name: String,
}

/// What a floor is made of and what it used up, for comparing with another tool or an emulator.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FloorDetail {
    /// The room id of each of 16 x 16 cells, in hex; 0 is rock. `None` on the final floor, as are the hashes.
    pub grid: Option<String>,
    /// The cells that have a door to the cell below.
    #[serde(serialize_with = "yaml::inline_list")]
    pub doors: Vec<u8>,
    /// MD5 of the first tile layer as it stands in work RAM.
    pub layer1_md5: Option<String>,
    /// MD5 of the second.
    pub layer2_md5: Option<String>,
    /// The Iris treasures that have been rolled on this descent, this floor included.
    #[serde(serialize_with = "yaml::inline_list")]
    pub iris_seen: Vec<u8>,
    /// The draws used before the line-ups.
    pub draws: u32,
    /// The draws used by the line-ups.
    pub lineup_draws: u32,
}

impl Floor {
    /// What generated the floor.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// What the floor is made of and what it used up.
    pub fn detail(&self) -> FloorDetail {
        let hash = |layer: &Vec<u16>| crate::md5_of(&Vec::from_iter(layer.iter().flat_map(|word| word.to_le_bytes())));
        let [layer1_md5, layer2_md5] = [0, 1].map(|layer| self.tiles.as_ref().map(|tiles| hash(&tiles.layers[layer])));
        FloorDetail {
            grid: self.stairs.map(|_| hex::encode(self.layout.grid.0)),
            doors: self.layout.doors.iter().map(|cell| cell.0).collect(),
            layer1_md5,
            layer2_md5,
            iris_seen: visit::members(self.layout.iris_seen),
            draws: self.draws,
            lineup_draws: self.lineup_draws,
        }
    }
}

impl Cave<'_> {
    /// Generates a floor and its line-ups, as the game does when the party arrives.
    pub fn floor(&self, generator: &mut Generator, visit: &Visit) -> Result<Floor> {
        self.check_visit(visit)?;
        let native = self.native(|| self.floor_rules(visit))?;
        let Generated { layout, tiles, lineups, draws, lineup_draws } = match &native {
            Some(rules) => Dice::roll_with(generator, |dice| rules.floor(dice, visit.frame)),
            None => self.emulator().floor(generator, visit)?,
        };
        let (mut enemies, mut chests) = (Vec::with_capacity(lineups.len()), Vec::with_capacity(layout.chests.len()));
        for (&(Spot { x, y }, formation), lineup) in layout.enemies.iter().zip(&lineups) {
            enemies.push(Enemy { x, y, formation, lineup: self.name_monsters(lineup)? });
        }
        for &(Spot { x, y }, content) in &layout.chests {
            let Ref { id, name } = self.name_content(content)?;
            chests.push(Chest { x, y, kind: content.kind(), id, name });
        }
        Ok(Floor {
            start: layout.start,
            stairs: layout.stairs,
            healing_tile: layout.healing_tile,
            stairs_reachable: layout.stairs_reachable(),
            enemies,
            chests,
            layout,
            tiles,
            draws,
            lineup_draws,
            engine: Engine::of(&native),
        })
    }

    /// Every byte of the image that the cartridge's code runs or reads for a floor and its line-ups, in rising order.
    pub fn footprint(&self, generator: &Generator, visit: &Visit) -> Result<Vec<Offset>> {
        self.check_visit(visit)?;
        self.emulator().footprint(generator, visit)
    }

    pub(super) fn name_content(&self, content: Content) -> Result<Ref> {
        match content.kind() {
            ChestKind::Spell => named("spell", self.spells(), content.id()),
            _ => named("item", self.items(), content.id()),
        }
    }
}
