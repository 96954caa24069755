//! Reading what the cave's routines have left in work RAM, be it the emulated machine's or a real game's.

use super::grid::{Cell, Grid};
use super::layout::{Art, Content, Layout, MAP_HEIGHT, MAP_WIDTH, MAX_CHESTS, MAX_ENEMIES, Tiles};
use super::ram::Ram;
use super::{Generator, Spot, ram};
use crate::games::lufia2::graphics::metatiles;
use crate::snes::Address;

impl Ram<'_> {
    fn array<const N: usize>(self, address: Address) -> [u8; N] {
        self.at(address).as_chunks().0[0]
    }

    /// The ids in those of `count` slots that are not empty.
    pub(super) fn filled(self, slots: Address, count: usize) -> Vec<u8> {
        without_empty(&self.at(slots)[..count])
    }

    /// Entry `index` of a pair of arrays.
    pub(super) fn spot_in(self, xs: Address, ys: Address, index: usize) -> Spot {
        Spot { x: self.at(xs)[index], y: self.at(ys)[index] }
    }

    pub(super) fn unchecked_generator(self) -> Generator {
        Generator { table: self.array(ram::GENERATOR_TABLE), index: self.byte(ram::GENERATOR_INDEX) }
    }

    pub(super) fn is_generated_map(self) -> bool {
        self.byte(ram::MAP_FLAGS) & ram::MAP_IS_GENERATED != 0
    }

    pub(super) fn layout(self) -> Layout {
        let spot = |address| Spot { x: self.at(address)[0], y: self.at(address)[1] };
        let iris_seen = self.word(ram::IRIS_SEEN, 0);
        if !self.is_generated_map() {
            return Layout::fixed(spot(ram::FIXED_MAP_START), iris_seen);
        }
        let indexes = |count, limit: usize| 0..limit.min(self.byte(count).into());
        let enemy = |i| (self.spot_in(ram::ENEMY_X, ram::ENEMY_Y, i), self.at(ram::ENEMY_FORMATIONS)[i]);
        let chest = |i| (self.spot_in(ram::CHEST_X, ram::CHEST_Y, i), Content(self.word(ram::CHEST_CONTENTS, i)));
        let doors = self.at(ram::DOORS)[..ram::DOOR_SLOTS].iter().take_while(|&&cell| cell != ram::EMPTY);
        Layout {
            start: spot(ram::START),
            stairs: Some(spot(ram::STAIRS)),
            healing_tile: Some(spot(ram::HEALING_TILE)).filter(|spot| spot.x != ram::EMPTY),
            enemies: indexes(ram::ENEMY_COUNT, MAX_ENEMIES).map(enemy).collect(),
            chests: indexes(ram::CHEST_COUNT, MAX_CHESTS).map(chest).collect(),
            grid: Grid(self.array(ram::GRID)),
            doors: doors.filter(|&&cell| cell != 0).map(|&cell| Cell(cell)).collect(),
            iris_seen,
        }
    }

    pub(super) fn tiles(self) -> Tiles {
        let art = Art {
            metatile_resource: self.word(ram::METATILE_RESOURCE, 0),
            graphics_resource: self.word(ram::GRAPHICS_RESOURCE, 0),
            palette: Address::new(self.at(ram::PALETTE)[2], self.word(ram::PALETTE, 0)),
        };
        Tiles { layers: ram::LAYERS.map(|layer| metatiles::words(&self.at(layer)[..2 * MAP_WIDTH * MAP_HEIGHT])), art }
    }

    /// The monsters of the enemy with this index.
    pub(super) fn monsters_of(self, enemy: usize) -> Vec<u8> {
        without_empty(&self.lineup(enemy).0)
    }
}

pub(super) fn without_empty(slots: &[u8]) -> Vec<u8> {
    slots.iter().copied().filter(|&id| id != ram::EMPTY).collect()
}
