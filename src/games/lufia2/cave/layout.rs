//! A floor as either engine produces it, in the game's own numbers.

use std::fmt;

use serde::{Serialize, Serializer};

use super::grid::{Cell, Grid};
use crate::io::yaml;
use crate::snes::Address;

pub(super) const MAX_ENEMIES: usize = 20;
pub(super) const MAX_CHESTS: usize = 8;
/// The map's size in tiles.
pub(super) const MAP_WIDTH: usize = 96;
pub(super) const MAP_HEIGHT: usize = 84;

/// A place on the map, in tiles of 16 x 16 pixels from its top left corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    /// Tiles to the right.
    pub x: u8,
    /// Tiles down.
    pub y: u8,
}

impl Serialize for Spot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            x: u8,
            y: u8,
        }
        yaml::inline_map(&Fields { x: self.x, y: self.y }, serializer)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// What sort of thing a chest holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChestKind {
    /// An item in a red chest.
    Item,
    /// A spell.
    Spell,
    /// An item in a blue chest, which may be taken out of the cave.
    Blue,
    /// An Iris treasure.
    Iris,
    /// Providence, the way out.
    Providence,
}

impl fmt::Display for ChestKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A chest's content word: an item or spell id under flag bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Content(pub u16);

impl Content {
    pub const SPELL: u16 = 0x8000;
    pub const BLUE: u16 = 0x4000;
    pub const SPECIAL: u16 = 0x0200;
    pub const PROVIDENCE: Self = Self(Self::SPECIAL | 45);
    /// One more than the highest id.
    pub const IDS: usize = 0x200;

    pub fn kind(self) -> ChestKind {
        match self {
            Self(word) if word & Self::SPELL != 0 => ChestKind::Spell,
            Self(word) if word & Self::BLUE != 0 => ChestKind::Blue,
            Self::PROVIDENCE => ChestKind::Providence,
            Self(word) if word & Self::SPECIAL != 0 => ChestKind::Iris,
            _ => ChestKind::Item,
        }
    }

    pub fn id(self) -> u16 {
        self.0 % Self::IDS as u16
    }
}

/// A pick, with the roll and the index if the code passed the places where they can be seen.
pub(super) struct Picked {
    pub roll: Option<u8>,
    pub index: Option<u16>,
    pub formation: u8,
}

/// All that a search looks at. It is final before the tiles are drawn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Layout {
    pub start: Spot,
    /// `None` on the fixed floor, which has nothing but a start.
    pub stairs: Option<Spot>,
    pub healing_tile: Option<Spot>,
    /// Each with its formation.
    pub enemies: Vec<(Spot, u8)>,
    pub chests: Vec<(Spot, Content)>,
    pub grid: Grid,
    pub doors: Vec<Cell>,
    pub iris_seen: u16,
}

impl Layout {
    pub fn fixed(start: Spot, iris_seen: u16) -> Self {
        let (enemies, chests, doors) = Default::default();
        Self { start, stairs: None, healing_tile: None, enemies, chests, grid: Grid::SOLID, doors, iris_seen }
    }

    /// Judged by rooms and doors; `None` if there are no stairs.
    pub fn stairs_reachable(&self) -> Option<bool> {
        let stairs = Cell::holding(self.stairs?);
        let mut ways = self.grid.ways_within_rooms();
        ways.down = ways.down | self.doors.iter().copied().collect();
        Some(ways.reach(Cell::holding(self.start)).contains(stairs))
    }
}

/// The two layers of a drawn floor, and what to paint them with.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Tiles {
    /// Row by row. A word's low ten bits are its metatile.
    pub layers: [Vec<u16>; 2],
    pub art: Art,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Art {
    pub metatile_resource: u16,
    pub graphics_resource: u16,
    pub palette: Address,
}

impl fmt::Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tiles").field("art", &self.art).finish_non_exhaustive()
    }
}

/// A whole floor.
pub(super) struct Generated {
    pub layout: Layout,
    pub tiles: Option<Tiles>,
    /// Monster ids for each enemy.
    pub lineups: Vec<Vec<u8>>,
    /// The draws used before the line-ups.
    pub draws: u32,
    pub lineup_draws: u32,
}
