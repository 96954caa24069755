//! Pointing the directory at a map's moved events.
//!
//! The USA release's broken names copy bytes of the directory, so they are written out before those bytes change.

use std::ops::Range;

use super::{Directory, ENTRY_SIZE, LEAD, StoredName};
use crate::games::lufia2::Lufia2;
use crate::snes::BANK_SIZE;
use crate::snes::free_space::{Space, merge};

/// Where in an entry the word is that leads to the name.
const NAME_WORD: usize = 6;

impl Lufia2 {
    /// Makes `map` find its events at the file offset `block`. Every map keeps its name.
    pub(crate) fn move_events(&self, space: &mut Space, map: u16, block: usize) -> Result<(), String> {
        let directory = Directory::of(self).map_err(|error| error.to_string())?;
        let distance = block.checked_sub(directory.base).ok_or("no room is within the game's reach")?;
        let [low, high] = ((distance % BANK_SIZE) as u16).to_le_bytes();
        let old = directory.names_in(space);
        space.write(directory.entry_offset(map.into()), &[low, high, (distance / BANK_SIZE) as u8]);

        let new = directory.names_in(space);
        let spoilt: Vec<(usize, &StoredName)> = old.iter().enumerate().filter(|&(id, name)| *name != new[id]).collect();
        directory.write_out(&spoilt, space);
        let mut names = old.iter().zip(directory.names_in(space));
        names.position(|(old, new)| old.shown() != new.shown()).map_or(Ok(()), |other| {
            Err(format!(
                "the events of map {map} need more room, but moving them would change the name of map {other}, which \
                 copies bytes of the maps' directory; shorten them"
            ))
        })
    }
}

impl Directory<'_> {
    fn entry_offset(self, map: usize) -> usize {
        self.base + LEAD + map * ENTRY_SIZE
    }

    /// The names as they now are in `space`. One that cannot be read is empty.
    fn names_in(self, space: &Space) -> Vec<StoredName> {
        Directory { bytes: &space.image()[self.base..], ..self }.names().map(Result::unwrap_or_default).collect()
    }

    /// Stores these maps' `names` with no copy from the directory, in the room that they have together.
    fn write_out(self, names: &[(usize, &StoredName)], space: &mut Space) {
        let mut rooms: Vec<Range<usize>> = names.iter().map(|(_, name)| name.place.clone()).collect();
        merge(&mut rooms);
        let mut written: Vec<(&[u8], usize)> = Vec::new();
        for &(map, name) in names {
            let bytes = &name.written_out[..];
            let twin = written.iter().find(|(other, _)| *other == bytes).map(|&(_, at)| at);
            let Some(at) = twin.or_else(|| {
                let room = rooms.iter_mut().find(|room| room.len() >= bytes.len())?;
                room.start += bytes.len();
                Some(room.start - bytes.len())
            }) else {
                continue;
            };
            written.push((bytes, at));
            space.write(self.base + at, bytes);
            space.write(self.entry_offset(map) + NAME_WORD, &(at as u16).to_le_bytes());
        }
    }
}
