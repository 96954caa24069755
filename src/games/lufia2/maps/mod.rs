//! The fixed maps as they are stored: a directory that leads to each one's name and scripts, and a header of lists.

mod header;
mod name;
mod relinking;
mod spec;

use binrw::BinRead;

pub(super) use header::{
    ACTORS, Area, CHESTS, EXITS, FIRST_MAP_ACTOR, Header, LOOKS, List, NONE, SPOTS, StoredExit, TRIGGERS, free_number,
    place,
};
pub(super) use name::StoredName;
pub(super) use relinking::Link;

use super::Lufia2;
use crate::snes::{Address, BANK_SIZE, Offset};
use crate::{Error, Result};

/// The name of the table of maps.
pub(crate) const MAPS: &str = "maps";

const DIRECTORY: &str = "map_directory";
const ENTRY_SIZE: usize = 8;
/// The directory's distances count from this many bytes before it.
const LEAD: usize = 16;

/// Leads to each map's name, event block and set-up script.
#[derive(Clone, Copy)]
pub(crate) struct Directory<'game> {
    /// The image from the directory's base on.
    bytes: &'game [u8],
    /// The file offset from which its distances count.
    pub base: usize,
    count: usize,
}

/// One map's entry, as distances from the directory's base.
#[derive(BinRead)]
#[br(little)]
pub(crate) struct Entry {
    #[br(map = far)]
    pub events: usize,
    #[br(map = far)]
    pub setup: usize,
    name: u16,
}

fn far((within, banks): (u16, u8)) -> usize {
    usize::from(within) + usize::from(banks) * BANK_SIZE
}

impl<'game> Directory<'game> {
    pub fn of(game: &'game Lufia2) -> Result<Self> {
        let start = game.locate(DIRECTORY)?;
        let base = start.offset()?.0.saturating_sub(LEAD);
        let directory = Self { bytes: &game.image()[base..], base, count: game.map_count() };
        if directory.bytes.len() < directory.size() {
            return Err(Error::damaged(MAPS, 0, start, "the directory of maps runs off the end of the image"));
        }
        Ok(directory)
    }

    /// How far from the base the entries end.
    pub fn size(self) -> usize {
        LEAD + self.count * ENTRY_SIZE
    }

    /// Every map's id and entry.
    pub fn entries(self) -> impl Iterator<Item = (u16, Entry)> {
        let entries = self.bytes[LEAD..self.size()].chunks(ENTRY_SIZE);
        (0..).zip(entries.flat_map(|bytes| Entry::read(&mut std::io::Cursor::new(bytes))))
    }

    /// Every map's name, or why it cannot be read.
    pub fn names(self) -> impl Iterator<Item = Result<StoredName>> {
        self.entries().map(move |(map, entry)| {
            let at = usize::from(entry.name);
            StoredName::read(self.bytes, at, self.size())
                .map_err(|problem| damaged_at(map, address_of(self.base + at), problem))
        })
    }
}

/// A file offset as messages give it.
pub(crate) fn address_of(offset: usize) -> String {
    Offset(offset).address().as_ref().map_or_else(|_| Offset(offset).to_string(), Address::to_string)
}

/// An error that names the map and the address.
pub(crate) fn damaged_at(map: u16, address: impl std::fmt::Display, problem: impl std::fmt::Display) -> Error {
    Error::damaged(MAPS, map.into(), address, format_args!("map {map} is damaged: {problem}"))
}
