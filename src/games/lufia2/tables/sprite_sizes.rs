//! The sizes of the monsters' pictures.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Monster, Site};
use crate::games::lufia2::Lufia2;
use crate::table::{Assign, Record, Rule, Slot, slots};
use crate::{Error, Picture, Result};

const SIZE_BITS: u8 = 5;
const SIZE_MASK: u8 = (1 << SIZE_BITS) - 1;

/// The size of a battle picture, in tiles of 8 x 8 pixels.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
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
    #[schemars(transform = Rule::AtMost(31))]
    pub width: u8,
    /// Tiles down, up to 31.
    #[br(calc = stored[1] & SIZE_MASK)]
    #[bw(ignore)]
    #[schemars(transform = Rule::AtMost(31))]
    pub height: u8,
    /// The top three bits of byte 0; not explained.
    #[br(calc = stored[0] >> SIZE_BITS)]
    #[bw(ignore)]
    #[schemars(transform = Rule::AtMost(7))]
    pub unknown_0: u8,
    /// The top three bits of byte 1; not explained.
    #[br(calc = stored[1] >> SIZE_BITS)]
    #[bw(ignore)]
    #[schemars(transform = Rule::AtMost(7))]
    pub unknown_1: u8,
}

impl Record for SpriteSize {
    type Game = Lufia2;
    const NAME: &'static str = "sprite_sizes";
    const FIRST_ID: u16 = 1;

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 2).map(Self::numbered)
    }
}

impl Lufia2 {
    /// A monster's picture in its own palette, on a transparent background.
    pub fn sprite(&self, monster: &Monster) -> Result<Picture> {
        let sizes = self.sprite_sizes()?;
        let Some(size) = sizes.iter().find(|size| size.id == u16::from(monster.sprite)) else {
            return Err(Error::invalid("sprite", monster.sprite, format!("they run from 1 to {}", sizes.len())));
        };
        self.sprite_picture(size.id, [size.width, size.height], monster.palette)
    }
}
