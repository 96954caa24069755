//! The resource of one battle picture, taken apart so that it can be changed.

use super::drawing::Pixel;
use crate::games::lufia2::graphics::metatiles::words;
use crate::games::lufia2::graphics::palettes_and_tiles;
use crate::picture::tiles::{PALETTE_COLOURS, Tile};
use crate::words::counted;

/// The game unpacks a picture at $7E:DF00, and the bank ends after this many bytes.
const BUFFER_SIZE: usize = 0x2100;
/// The console ignores a colour's top bit.
const COLOUR_BITS: u16 = 0x7FFF;

/// BGR555 colours.
pub(super) type Palette = [u16; PALETTE_COLOURS];

#[derive(Clone)]
pub(super) struct Artwork {
    /// At least one.
    pub palettes: Vec<Palette>,
    /// Each pixel's colour number, tile by tile. Number 0 is clear.
    pub numbers: Vec<u8>,
}

impl Artwork {
    pub fn parse(resource: &[u8]) -> Option<Self> {
        let (palettes, tiles) = palettes_and_tiles(resource).filter(|(palettes, _)| !palettes.is_empty())?;
        let words: Vec<u16> = words(palettes).iter().map(|word| word & COLOUR_BITS).collect();
        let numbers = Tile::decode_all(tiles).iter().flat_map(|tile| *tile.rows()).flatten().collect();
        Some(Self { palettes: words.as_chunks().0.to_vec(), numbers })
    }

    /// The resource's bytes, unless the game has no room for them.
    pub fn to_bytes(&self) -> Result<Vec<u8>, String> {
        let count = self.palettes.len();
        let mut bytes = vec![u8::try_from(count).map_err(|_| "a picture has at most 255 palettes; use one again")?];
        bytes.extend(self.palettes.as_flattened().iter().flat_map(|word| word.to_le_bytes()));
        bytes.extend(self.numbers.as_chunks().0.iter().flat_map(Tile::encode));
        if bytes.len() > BUFFER_SIZE {
            return Err(format!(
                "with its {} the picture takes {} bytes, and the game has room for {BUFFER_SIZE}; \
                 make it smaller, or give some of its monsters the same colours",
                counted(count, "palette"),
                bytes.len()
            ));
        }
        Ok(bytes)
    }

    /// The palette with this number. A monster that names one which is yet to be made starts from the first.
    pub fn palette(&self, number: u8) -> Palette {
        *self.palettes.get(usize::from(number)).unwrap_or(&self.palettes[0])
    }

    /// What `palette` must become for the picture to look like `pixels`, if new colours are enough for that.
    pub fn recoloured(&self, mut palette: Palette, pixels: &[Pixel]) -> Option<Palette> {
        let mut is_settled = [false; PALETTE_COLOURS];
        for (number, &pixel) in self.numbers.iter().map(|&number| usize::from(number)).zip(pixels) {
            match (number, pixel) {
                (0, None) => {}
                (1.., Some(colour)) if !is_settled[number] || palette[number] == colour => {
                    (palette[number], is_settled[number]) = (colour, true);
                }
                _ => return None,
            }
        }
        (self.numbers.len() == pixels.len()).then_some(palette)
    }

    /// Finds `palette` a place without changing those that are `in_use`: at `own` if it can, or else at the end.
    pub fn place(&mut self, palette: Palette, own: usize, in_use: &[usize]) -> usize {
        if own < self.palettes.len() && (!in_use.contains(&own) || self.palettes[own] == palette) {
            self.palettes[own] = palette;
            return own;
        }
        let same = in_use.iter().copied().find(|&number| self.palettes.get(number) == Some(&palette));
        same.unwrap_or_else(|| {
            self.palettes.push(palette);
            self.palettes.len() - 1
        })
    }
}
