//! A row as the owner of scripts: where its record is, and where they start.

use std::ops::Range;

use super::Script;
use crate::Result;
use crate::games::lufia2::{Lufia2, Site};
use crate::table::{Piece, Record, Slot};

/// Where each script that a row may have starts, in bytes from the start of its record.
pub(crate) type Entries = Vec<Option<u16>>;

pub(crate) struct Owner {
    pub slot: Slot,
    entries: Entries,
    /// Where in the image its record is.
    pub record: Range<usize>,
}

impl Owner {
    pub fn read<R: Record<Game = Lufia2>>(site: Site, entries: fn(&R) -> Entries) -> Result<Self> {
        let row: R = site.read()?;
        let slot = Slot { id: site.id, address: site.address, detail: site.detail };
        Ok(Self { slot, entries: entries(&row), record: Piece::of(&row, site.address)?.offsets() })
    }

    /// Every row of a table.
    pub fn all<R: Record<Game = Lufia2>>(game: &Lufia2, entries: fn(&R) -> Entries) -> Result<Vec<Self>> {
        let names = game.names();
        R::slots(game)?.into_iter().map(|slot| Self::read(Site::new(game, &names, slot), entries)).collect()
    }

    /// A row that is nothing but a script.
    pub fn of_bare_script(slot: Slot) -> Self {
        Self { slot, entries: vec![Some(0)], record: 0..0 }
    }

    /// One of its scripts, if it has that one and it can be read.
    pub fn script(&self, game: &Lufia2, index: usize) -> Option<Script> {
        Script::read(&game.cartridge, self.slot.address, self.entries[index]?).ok()
    }

    /// Each script that it has, or why that cannot be read.
    pub fn scripts(&self, game: &Lufia2) -> impl Iterator<Item = Result<Script, String>> {
        self.entries.iter().flatten().map(|&entry| Script::read(&game.cartridge, self.slot.address, entry))
    }
}
