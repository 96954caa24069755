//! The chests outside the Ancient Cave.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Item, write_chests};
use crate::Result;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::maps::Header;
use crate::games::lufia2::maps::MAPS;
use crate::games::lufia2::{Lufia2, Site};
use crate::table::{Assign, Record, Ref, Rule, Slot, WriteBack, slots};

pub(super) const SIZE: usize = 3;
pub(super) const END: u8 = 0xFF;
/// A chest's slot has five bits.
pub(super) const MOST_ON_A_MAP: usize = 32;

/// A chest on a fixed map. Byte 0 holds the slot and the ninth bits of the item and the flag.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[bw(assert(self.bytes()[0] != END, "together these values spell the mark that ends the map's chests"))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct Chest {
    /// Its place among all chests, in the order of the maps, with any added ones last. The game does not number them.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    #[br(temp)]
    #[bw(calc = self.bytes())]
    stored: [u8; SIZE],
    /// Derived: the map in whose list it stands. A new chest is given one.
    #[br(calc = site.detail)]
    #[bw(ignore)]
    #[schemars(transform = Rule::Derived, transform = Rule::IdIn(MAPS))]
    pub map: u16,
    /// Which of the map's chests it is, from 0 to 31.
    #[br(calc = stored[0] & 0x1F)]
    #[bw(ignore)]
    #[schemars(transform = Rule::AtMost(31))]
    pub slot: u8,
    /// What it holds.
    #[br(try_calc = site.refer(Item::NAME, u16::from_le_bytes([stored[2], stored[0] >> 6 & 1])))]
    #[bw(ignore)]
    #[schemars(transform = Rule::RefTo(Item::NAME))]
    pub item: Ref,
    /// The flag that records that it was opened, from 0 to 511.
    #[br(calc = u16::from_le_bytes([stored[1], stored[0] >> 7]))]
    #[bw(ignore)]
    #[schemars(transform = Rule::AtMost(511))]
    pub opened_flag: u16,
    /// Bit 5 of byte 0. A chest that has it is left out of the list from which `hide_dragon_eggs` chooses.
    #[br(calc = stored[0] >> 5 & 1)]
    #[bw(ignore)]
    #[schemars(transform = Rule::AtMost(1))]
    pub unknown_0: u8,
    /// Where it stands, in tiles from the left; null if its map has no place for its slot, or cannot be read.
    #[br(calc = spot(site, slot).map(|(x, _)| x))]
    #[bw(ignore)]
    pub x: Option<u8>,
    /// Tiles from the top, or null.
    #[br(calc = spot(site, slot).map(|(_, y)| y))]
    #[bw(ignore)]
    pub y: Option<u8>,
}

fn spot(site: Site, slot: u8) -> Option<(u8, u8)> {
    site.game.prove(Derivation::ChestSpots).ok()?;
    Header::of(site.game, site.detail).and_then(|header| header.chest(slot)).ok()?
}

impl Chest {
    pub(super) fn bytes(&self) -> [u8; SIZE] {
        let ([item, item_high], [flag, flag_high]) = (self.item.id.to_le_bytes(), self.opened_flag.to_le_bytes());
        [self.slot | self.unknown_0 << 5 | item_high << 6 | flag_high << 7, flag, item]
    }
}

impl Record for Chest {
    type Game = Lufia2;
    const NAME: &'static str = "chests";
    const WRITE_BACK: WriteBack<Lufia2> = write_chests::WRITE_BACK;

    fn warnings(game: &Lufia2) -> Vec<String> {
        if let Some(warning) = game.warning_unless_proved(Derivation::ChestSpots, "`x` and `y` are null") {
            return vec![warning];
        }
        let chests = Self::slots(game).unwrap_or_default();
        let error = chests.iter().find_map(|chest| Header::of(game, chest.detail).and_then(|it| it.chest(0)).err());
        Vec::from_iter(error.map(|error| format!("`x` and `y` are null where a map cannot be read: {error}")))
    }

    /// Each map has a list. Entry 0 is not a map's, and points at other data.
    ///
    /// In a table that edits have moved, each list is followed by a word for each chest's id, so that no id shifts.
    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        let (mut chests, has_ids) = (Vec::new(), game.has_moved(Self::NAME));
        let lists = slots::relative(game, Self::NAME)?;
        // The distances end where map 1's list begins, which in an image of an earlier demo is before its last map.
        let distances = usize::from(slots::words(game, Self::NAME, 2)?[1]) / 2;
        for list in lists.into_iter().take(distances.max(2)).skip(1) {
            let first = chests.len() as u16;
            let bytes = game.cartridge.rest(list.address).unwrap_or_default();
            let count = bytes.iter().step_by(SIZE).take(MOST_ON_A_MAP + 1).position(|&byte| byte == END);
            let endless =
                || Slot { id: first, ..list }.damaged(Self::NAME, format!("map {}'s list has no end", list.id));
            let count = count.ok_or_else(endless)?;
            let ids = bytes[count * SIZE + 1..].as_chunks().0;
            for index in 0..count {
                let id = ids.get(index).filter(|_| has_ids).map_or(first + index as u16, |&id| u16::from_le_bytes(id));
                chests.push(Slot { detail: list.id, ..slots::slot(Self::NAME, id, list.address, index * SIZE)? });
            }
        }
        chests.sort_by_key(|chest| chest.id);
        Ok(chests)
    }
}
