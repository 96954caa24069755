//! The console's tiles and 15-bit colours.

use super::{Colour, IndexedPicture, Picture};

/// Pixels along a tile's edge.
pub const TILE_EDGE: usize = 8;
/// Bytes in a tile of 4 bits to a pixel, which is what a tile is unless its depth is given.
pub const TILE_SIZE: usize = 32;
/// Colours that one tile can choose from.
pub const PALETTE_COLOURS: usize = 16;

/// 8 x 8 colour numbers, row by row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tile([[u8; TILE_EDGE]; TILE_EDGE]);

impl Tile {
    /// Every whole tile in `bytes`.
    pub fn decode_all(bytes: &[u8]) -> Vec<Self> {
        bytes.as_chunks::<TILE_SIZE>().0.iter().map(|tile| Self::decode(tile, 4)).collect()
    }

    /// The same for tiles of `depth` bits to a pixel.
    pub fn decode_at_depth(bytes: &[u8], depth: usize) -> impl Iterator<Item = Self> {
        bytes.chunks_exact(TILE_EDGE * depth).map(move |tile| Self::decode(tile, depth))
    }

    /// The planes come in pairs that alternate row by row. An odd one comes last, by itself.
    #[inline(always)]
    fn decode(bytes: &[u8], depth: usize) -> Self {
        let row_of = |plane: usize, y: usize| {
            let planes_here = (depth - plane / 2 * 2).min(2);
            bytes[plane / 2 * 16 + y * planes_here + plane % 2]
        };
        Self(std::array::from_fn(|y| {
            std::array::from_fn(|x| {
                (0..depth).rev().fold(0, |number, plane| number << 1 | row_of(plane, y) >> (7 - x) & 1)
            })
        }))
    }

    /// The bytes of a tile with these colour numbers, row by row.
    pub fn encode(numbers: &[u8; TILE_EDGE * TILE_EDGE]) -> [u8; TILE_SIZE] {
        std::array::from_fn(|at| {
            let (plane, y) = (at / 16 * 2 + at % 2, at % 16 / 2);
            numbers[y * TILE_EDGE..][..TILE_EDGE].iter().fold(0, |bits, number| bits << 1 | number >> plane & 1)
        })
    }

    /// The tile as a tilemap's two flip bits show it.
    pub fn flipped(mut self, horizontally: bool, vertically: bool) -> Self {
        if horizontally {
            self.0.iter_mut().for_each(|row| row.reverse());
        }
        if vertically {
            self.0.reverse();
        }
        self
    }

    pub fn rows(&self) -> &[[u8; TILE_EDGE]; TILE_EDGE] {
        &self.0
    }

    /// Paints the tile with its top left corner at the given pixel. Colour 0 is clear.
    pub fn draw(&self, picture: &mut Picture, left: usize, top: usize, palette: &[Colour; PALETTE_COLOURS]) {
        for (y, row) in self.0.iter().enumerate() {
            for (x, &number) in row.iter().enumerate().filter(|(_, number)| **number != 0) {
                picture.set(left + x, top + y, palette[usize::from(number)]);
            }
        }
    }
}

/// `tiles` in lines of sixteen, as the console's memory holds them.
pub fn sheet(tiles: &[Tile], colours: &[Colour]) -> IndexedPicture {
    const ACROSS: usize = 16;
    let (across, down) = (tiles.len().min(ACROSS), tiles.len().div_ceil(ACROSS));
    let mut picture = IndexedPicture::new(across * TILE_EDGE, down * TILE_EDGE, 0, colours);
    for (index, tile) in tiles.iter().enumerate() {
        for (y, row) in tile.0.iter().enumerate() {
            picture.run(index % ACROSS * TILE_EDGE, index / ACROSS * TILE_EDGE + y, TILE_EDGE).copy_from_slice(row);
        }
    }
    picture
}

/// The opaque colours of little-endian BGR555 words.
pub fn colours(bytes: &[u8]) -> Vec<Colour> {
    let colour = |word: u16| {
        // The top bits are repeated below, so that 31 becomes 255.
        let [red, green, blue] = [0, 5, 10].map(|shift| (word >> shift & 31) as u8).map(|five| five << 3 | five >> 2);
        [red, green, blue, u8::MAX]
    };
    bytes.as_chunks().0.iter().map(|&word| colour(u16::from_le_bytes(word))).collect()
}

/// The BGR555 word that has the top five bits of a colour's red, green and blue.
pub fn word([red, green, blue, _]: Colour) -> u16 {
    u16::from(blue >> 3) << 10 | u16::from(green >> 3) << 5 | u16::from(red >> 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_plane_gives_one_bit_and_the_leftmost_pixel_is_the_top_bit() {
        let mut bytes = [0; TILE_SIZE];
        [bytes[2], bytes[3], bytes[18], bytes[19]] = [0b1000_0001, 0b0100_0001, 0b0010_0001, 0b0001_0001];
        let tile = Tile::decode_all(&bytes)[0];
        assert_eq!(tile.0[1], [1, 2, 4, 8, 0, 0, 0, 15]);
        assert_eq!(tile.flipped(true, true).0[6], [15, 0, 0, 0, 8, 4, 2, 1]);
    }

    #[test]
    fn red_is_in_the_low_bits_and_white_is_full() {
        assert_eq!(colours(&[0x1F, 0, 0, 0x40, 0xFF, 0xFF]), [[255, 0, 0, 255], [0, 0, 132, 255], [255; 4]]);
    }
}
