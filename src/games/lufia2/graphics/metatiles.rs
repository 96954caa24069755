//! Painting a map's layers. A layer is a grid of metatiles, each made of four of the console's tiles.

use crate::IndexedPicture;
use crate::games::lufia2::Lufia2;
use crate::picture::tiles::{self, PALETTE_COLOURS, TILE_EDGE, Tile};
use crate::snes::{Address, ReadError};

/// Pixels along a metatile's edge. Positions on a map count these.
pub const EDGE: usize = 2 * TILE_EDGE;
/// A map's own palette fills the console's colours from here, unless it also takes the 8 before.
pub const FIRST_COLOUR: usize = 24;

const COLOURS: usize = 128;
const HEADER: usize = 16;
/// The rest of a layer's word holds collision and room data.
pub const METATILE_MASK: u16 = 0x03FF;
/// The parts of a tilemap word.
const TILE_MASK: u16 = 0x03FF;
const PALETTE_MASK: u16 = 0x1C00;
const PRIORITY: u16 = 0x2000;
const FLIP_ACROSS: u16 = 0x4000;
const FLIP_DOWN: u16 = 0x8000;

pub struct Metatiles {
    /// Four tilemap words to each: top left, bottom left, top right, bottom right.
    quarters: Vec<[u16; 4]>,
    tiles: Vec<Tile>,
}

impl Metatiles {
    /// From the contents of their two resources.
    pub fn new(metatiles: &[u8], tiles: &[u8]) -> Self {
        let words = words(metatiles.get(HEADER..).unwrap_or_default());
        Self { quarters: words.as_chunks().0.to_vec(), tiles: Tile::decode_all(tiles) }
    }

    /// Fills `picture` with `layers`, each of which holds its words row by row. As on the console, the low-priority
    /// tiles of every layer lie under all high-priority ones.
    pub fn paint(&self, picture: &mut IndexedPicture, layers: &[Vec<u16>]) {
        let across = picture.width() / EDGE;
        for priority in [0, PRIORITY] {
            for (index, word) in layers.iter().flat_map(|layer| layer.iter().enumerate()) {
                let quarters = self.quarters.get(usize::from(word & METATILE_MASK)).into_iter().flatten().enumerate();
                for (quarter, &word) in quarters.filter(|(_, word)| *word & PRIORITY == priority) {
                    let left = index % across * EDGE + quarter / 2 * TILE_EDGE;
                    self.paint_tile(picture, word, left, index / across * EDGE + quarter % 2 * TILE_EDGE);
                }
            }
        }
    }

    fn paint_tile(&self, picture: &mut IndexedPicture, word: u16, left: usize, top: usize) {
        let Some(tile) = self.tiles.get(usize::from(word & TILE_MASK)) else { return };
        let first_colour = ((word & PALETTE_MASK) >> PALETTE_MASK.trailing_zeros()) as u8 * PALETTE_COLOURS as u8;
        for (y, row) in (top..).zip(tile.flipped(word & FLIP_ACROSS != 0, word & FLIP_DOWN != 0).rows()) {
            for (pixel, &number) in picture.run(left, y, TILE_EDGE).iter_mut().zip(row) {
                *pixel = if number == 0 { *pixel } else { first_colour + number };
            }
        }
    }
}

/// A black picture of so many metatiles, whose colours from number `first` to 127 are stored at `palette`.
pub fn blank(
    game: &Lufia2,
    [across, down]: [usize; 2],
    palette: Address,
    first: usize,
) -> Result<IndexedPicture, ReadError> {
    let colours = tiles::colours(game.cartridge.bytes(palette, 2 * (COLOURS - first))?);
    Ok(IndexedPicture::new(across * EDGE, down * EDGE, first, &colours))
}

/// `bytes` as little-endian words.
pub fn words(bytes: &[u8]) -> Vec<u16> {
    bytes.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word)).collect()
}
