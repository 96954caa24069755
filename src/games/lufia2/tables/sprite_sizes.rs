//! The sizes of the monsters' pictures.

use binrw::binrw;
use schemars::JsonSchema;
use serde::Serialize;

use super::record::{Record, Site};
use super::slots::{self, Slot};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::edits::editable;

const SIZE_BITS: u8 = 5;
const SIZE_MASK: u8 = (1 << SIZE_BITS) - 1;

/// The size of a battle picture, in tiles of 8 x 8 pixels.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpriteSize {
    /// The picture's number, from 1, as in a monster's `sprite`.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    #[br(temp)]
    #[bw(calc = [width | unknown_0 << SIZE_BITS, height | unknown_1 << SIZE_BITS])]
    stored: [u8; 2],
    /// Tiles across, up to 31. It limits how many fit in a line-up.
    #[br(calc = stored[0] & SIZE_MASK)]
    #[bw(ignore)]
    pub width: u8,
    /// Tiles down, up to 31.
    #[br(calc = stored[1] & SIZE_MASK)]
    #[bw(ignore)]
    pub height: u8,
    /// The top three bits of byte 0; not explained.
    #[br(calc = stored[0] >> SIZE_BITS)]
    #[bw(ignore)]
    pub unknown_0: u8,
    /// The top three bits of byte 1; not explained.
    #[br(calc = stored[1] >> SIZE_BITS)]
    #[bw(ignore)]
    pub unknown_1: u8,
}

editable!(SpriteSize { width: AtMost(31), height: AtMost(31), unknown_0: AtMost(7), unknown_1: AtMost(7) });

impl Record for SpriteSize {
    const NAME: &'static str = "sprite_sizes";

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 2).map(slots::from_one)
    }
}
