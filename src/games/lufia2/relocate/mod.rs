//! Making room in this game: which banks can be cleared, and the code that must follow a table that moves.

pub(crate) mod table;

mod readers;
mod resources;
mod vacated;

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Lufia2;
use super::release::{PerLayout, per_layout};
use crate::snes::Address;
use crate::snes::free_space::{Space, is_taken};
use readers::Reader;

/// No table's ids have more than 9 bits.
const MOST_ROWS: usize = 512;

static SPECS: PerLayout<Spec> = per_layout!("room");

/// A file `specs/lufia2/*-room.yaml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Spec {
    /// The CRC-32 of each bank that holds only resources.
    resource_banks: BTreeMap<u8, u32>,
    readers: BTreeMap<String, Vec<Reader>>,
}

impl Lufia2 {
    /// A copy of the image in which room can be taken.
    pub(crate) fn space(&self) -> Space<'_> {
        Space::new(self.image(), self.layout.release.size, Some(self))
    }

    /// Whether edits have moved the table, so that it is laid out as romdelve does that.
    pub(crate) fn has_moved(&self, table: &str) -> bool {
        self.locate(table).and_then(Address::offset).is_ok_and(|offset| is_taken(self.image(), offset.0))
    }

    /// How many rows follow the first `rows` of a table of distances. In a moved one, the unused entries are 0.
    pub(crate) fn added_rows(&self, table: &str, rows: usize) -> usize {
        let start = self.locate(table).ok().filter(|_| self.has_moved(table));
        let words = start.and_then(|start| self.cartridge.rest(start).ok()).unwrap_or_default().as_chunks().0;
        let distances = || words.iter().map(|&word| usize::from(u16::from_le_bytes(word)));
        let entries = distances().take(rows).min().unwrap_or(0) / 2;
        distances().take(entries.min(MOST_ROWS)).skip(rows).take_while(|&distance| distance != 0).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::lufia2::test_images;

    fn assert_all_readers_are_known(game: &Lufia2) {
        for table in SPECS.of(game.layout).readers.keys() {
            assert_eq!(game.readers(table).err(), None, "{:?}", game.verification().name);
        }
    }

    #[test]
    fn the_demos_readers_are_known_and_the_real_game_has_readers_for_the_same_tables() {
        assert_all_readers_are_known(&Lufia2::demo().unwrap());
        assert!(SPECS.usa.readers.keys().eq(SPECS.demo.readers.keys()));
    }

    #[test]
    #[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
    fn the_readers_of_each_real_image_are_known() {
        test_images::retail_and_hacks().for_each(|game| assert_all_readers_are_known(&game));
    }
}
