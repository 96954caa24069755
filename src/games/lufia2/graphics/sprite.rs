//! The monsters' battle pictures: a palette count, the palettes, then tiles in blocks of 2 x 2.

use super::RESOURCES;
use crate::games::lufia2::Lufia2;
use crate::picture::TRANSPARENT;
use crate::picture::tiles::{self, PALETTE_COLOURS, TILE_EDGE, Tile};
use crate::{Error, Picture, Result};

const PALETTE_SIZE: usize = 2 * PALETTE_COLOURS;

impl Lufia2 {
    /// The resource of the battle sprite with this id, from 1.
    pub(crate) fn sprite_resource(&self, id: u16) -> usize {
        self.layout.first_sprite_resource + usize::from(id - 1)
    }

    /// Bytes that begin with all of that sprite as it is packed. Where it ends shows only by unpacking it.
    pub(crate) fn packed_sprite(&self, id: u16) -> Option<&[u8]> {
        let stream = self.cartridge.rest(self.resource_address(self.sprite_resource(id)).ok()?).ok()?;
        let size = usize::from(u16::from_le_bytes(*stream.first_chunk()?));
        // The size itself, no more bytes than they give, and a control byte to every eight of those.
        let most = 2 + size + size.div_ceil(8) + 1;
        Some(&stream[..most.min(stream.len())])
    }

    /// That sprite, which has so many tiles across and down.
    pub(crate) fn sprite_picture(&self, id: u16, size: [u8; 2], palette: u8) -> Result<Picture> {
        let number = self.sprite_resource(id);
        let address = self.resource_address(number)?;
        draw(&self.resource(number)?, size, palette.into())
            .map_err(|problem| Error::damaged(RESOURCES, number, address, problem))
    }
}

/// The bytes of a sprite's palettes, and those of its tiles.
pub(crate) fn palettes_and_tiles(resource: &[u8]) -> Option<(&[u8], &[u8])> {
    let (&count, rest) = resource.split_first()?;
    rest.split_at_checked(usize::from(count) * PALETTE_SIZE)
}

fn draw(resource: &[u8], size: [u8; 2], palette: usize) -> Result<Picture, String> {
    let (palettes, tiles) = palettes_and_tiles(resource).ok_or("the picture ends within its palettes")?;
    let colours = tiles::colours(palettes);
    let palettes = colours.as_chunks().0;
    let palette = palettes
        .get(palette)
        .ok_or_else(|| format!("palette {palette} is not among the picture's {}", palettes.len()))?;
    let [across, down] = size.map(usize::from);
    let tiles = Tile::decode_all(tiles);
    let needed = across.next_multiple_of(2) * down.next_multiple_of(2);
    if needed == 0 || tiles.len() < needed {
        return Err(format!("the picture's {} tiles do not make its size of {across} x {down}", tiles.len()));
    }
    let mut picture = Picture::filled(across * TILE_EDGE, down * TILE_EDGE, TRANSPARENT);
    let blocks_across = across.div_ceil(2);
    for (index, tile) in tiles[..needed].iter().enumerate() {
        let (block, corner) = (index / 4, index % 4);
        let (column, row) = (block % blocks_across * 2 + corner % 2, block / blocks_across * 2 + corner / 2);
        tile.draw(&mut picture, column * TILE_EDGE, row * TILE_EDGE, palette);
    }
    Ok(picture)
}
