//! Pointing the directory at a map's moved scripts, or at a new name.
//!
//! The USA release's broken names copy bytes of the directory, so they are written out before those bytes change.

use std::ops::Range;

use super::{Directory, ENTRY_SIZE, LEAD, StoredName};
use crate::games::lufia2::Lufia2;
use crate::snes::BANK_SIZE;
use crate::snes::free_space::{Space, merge};

/// Where in an entry the word is that leads to the name.
const NAME_WORD: usize = 6;
/// A shorter run of zeros may well be data.
const SHORTEST_SPARE_RUN: usize = 64;

/// A part of an entry that leads to scripts, as its distance from the entry's start.
#[derive(Clone, Copy)]
pub(crate) enum Link {
    Events = 0,
    Setup = 3,
}

impl Lufia2 {
    /// Makes each of the `maps` find its scripts at a file offset. Every map keeps its name.
    pub(crate) fn relink(&self, space: &mut Space, link: Link, maps: &[(u16, usize)]) -> Result<(), String> {
        let directory = Directory::of(self).map_err(|error| error.to_string())?;
        let old = directory.names_in(space);
        for &(map, offset) in maps {
            let distance = offset.checked_sub(directory.base).ok_or("no room is within the game's reach")?;
            let [low, high] = ((distance % BANK_SIZE) as u16).to_le_bytes();
            space.write(directory.entry_offset(map.into()) + link as usize, &[low, high, (distance / BANK_SIZE) as u8]);
        }
        directory.keep(&old, &[], space)
    }

    /// Writes new names into the zeros that the directory's bank has to spare. `in_use` are the offsets of its scripts.
    /// Gives `false`, and writes nothing, if there are too few.
    pub(crate) fn rename_maps(
        &self,
        space: &mut Space,
        names: &[(u16, &str)],
        in_use: &[Range<usize>],
    ) -> Result<bool, String> {
        let directory = Directory::of(self).map_err(|error| error.to_string())?;
        let old = directory.names_in(space);
        // Other names may copy from an old one, so none is written over.
        let mut bank = space.image()[directory.base..].iter().take(BANK_SIZE).copied().collect::<Vec<u8>>();
        let scripts = in_use
            .iter()
            .map(|offsets| offsets.start.saturating_sub(directory.base)..offsets.end.saturating_sub(directory.base));
        for used in scripts.chain(old.iter().map(|name| name.place.clone())).chain(std::iter::once(0..directory.size()))
        {
            bank.iter_mut().take(used.end).skip(used.start).for_each(|byte| *byte = u8::MAX);
        }
        let first_block = directory.entries().map(|(_, entry)| entry.events).min().unwrap_or(0);
        let needed = names.iter().map(|(_, name)| name.len() + 1).sum::<usize>().max(SHORTEST_SPARE_RUN);
        let Some(mut at) = memchr::memmem::find(&bank[..first_block.min(bank.len())], &vec![0; needed]) else {
            return Ok(false);
        };
        for &(map, name) in names {
            space.write(directory.base + at, name.as_bytes());
            space.write(directory.entry_offset(map.into()) + NAME_WORD, &(at as u16).to_le_bytes());
            at += name.len() + 1;
        }
        directory.keep(&old, &Vec::from_iter(names.iter().map(|&(map, _)| map.into())), space).map(|()| true)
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

    /// Sees to it that all maps but the `renamed` ones show their `old` names, after a change to the directory.
    fn keep(self, old: &[StoredName], renamed: &[usize], space: &mut Space) -> Result<(), String> {
        let kept = || old.iter().enumerate().filter(|(map, _)| !renamed.contains(map));
        let new = self.names_in(space);
        self.write_out(&Vec::from_iter(kept().filter(|&(map, name)| *name != new[map])), space);
        let new = self.names_in(space);
        kept().find(|&(map, name)| name.shown() != new[map].shown()).map_or(Ok(()), |(map, _)| {
            Err(format!("that would change the name of map {map}, which copies bytes of the maps' directory; give that map a name of its own"))
        })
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
