//! The picture of the overworld or the sea floor, which the console shows in mode 7.

use binrw::BinRead;

use super::metatiles::{self, words};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::maps::damaged_at;
use crate::picture::tiles::{self, TILE_EDGE};
use crate::snes::Address;
use crate::{IndexedPicture, Result};

/// Tiles of 16 pixels along each edge.
pub const EDGE: usize = 256;

const DESCRIPTORS: &str = "world_maps";
const DESCRIPTOR_SIZE: usize = 18;
/// The map's resource has a header, and then a word for each big block of 2 x 2 tiles.
const GRID_START: usize = 0x40;
const GRID_EDGE: usize = EDGE / 2;
const PALETTE_HALF: usize = 2 * 128;

#[derive(BinRead)]
#[br(little)]
pub struct Overworld {
    tile_resource: u16,
    grid_resource: u16,
    map: u16,
    #[br(map = address)]
    low_colours: Address,
    /// Four words to each, row by row, that name blocks.
    #[br(map = address)]
    big_blocks: Address,
    /// Five bytes to each: four of the console's tiles, column by column, and the terrain.
    #[br(map = address)]
    blocks: Address,
    #[br(map = address)]
    high_colours: Address,
}

fn address((within, bank): (u16, u8)) -> Address {
    Address::new(bank, within)
}

impl Overworld {
    /// The descriptors. The first is the overworld's, on which the zones lie.
    pub fn all(game: &Lufia2) -> Result<Vec<Self>> {
        let start = game.locate(DESCRIPTORS)?;
        let read = |index: usize| {
            let address = start.advanced(index * DESCRIPTOR_SIZE)?;
            game.cartridge.read(address).map_err(|problem| damaged_at(index as u16, address, problem))
        };
        (0..game.layout.anchor(DESCRIPTORS).rows).map(read).collect()
    }

    /// The descriptor of `map`; `None` for a town or a dungeon.
    pub fn of(game: &Lufia2, map: u16) -> Result<Option<Self>> {
        Ok(Self::all(game)?.into_iter().find(|overworld| overworld.map == map))
    }

    pub fn map(&self) -> u16 {
        self.map
    }

    pub(crate) fn picture(&self, game: &Lufia2) -> Result<IndexedPicture> {
        let tiles = game.resource(self.tile_resource.into())?;
        let grid = game.resource(self.grid_resource.into())?;
        let grid = grid.get(GRID_START..GRID_START + 2 * GRID_EDGE * GRID_EDGE).ok_or_else(|| {
            game.damaged_resource(self.map, self.grid_resource.into(), "its grid of blocks is cut short")
        })?;
        let stored = |start: Address, index: usize, size: usize| {
            let entry = game.cartridge.rest(start).ok().and_then(|rest| rest.chunks_exact(size).nth(index));
            entry.ok_or_else(|| damaged_at(self.map, start, "its colours or blocks lie outside the image"))
        };
        let colours =
            [stored(self.low_colours, 0, PALETTE_HALF)?, stored(self.high_colours, 0, PALETTE_HALF)?].concat();
        let pixels = EDGE * metatiles::EDGE;
        let mut picture = IndexedPicture::new(pixels, pixels, 0, &tiles::colours(&colours));
        for (index, big_block) in words(grid).into_iter().enumerate() {
            for (corner, block) in words(stored(self.big_blocks, big_block.into(), 8)?).into_iter().enumerate() {
                let (x, y) = (index % GRID_EDGE * 2 + corner % 2, index / GRID_EDGE * 2 + corner / 2);
                paint_block(&mut picture, &tiles, stored(self.blocks, block.into(), 5)?, x, y);
            }
        }
        Ok(picture)
    }
}

/// A tile here has a byte to each pixel.
fn paint_block(picture: &mut IndexedPicture, tiles: &[u8], block: &[u8], x: usize, y: usize) {
    let rows = tiles.as_chunks::<TILE_EDGE>().0;
    for (quarter, &tile) in block[..4].iter().enumerate() {
        let (left, top) = ((2 * x + quarter / 2) * TILE_EDGE, (2 * y + quarter % 2) * TILE_EDGE);
        for (y, row) in (top..).zip(rows.iter().skip(usize::from(tile) * TILE_EDGE).take(TILE_EDGE)) {
            picture.run(left, y, TILE_EDGE).copy_from_slice(row);
        }
    }
}
