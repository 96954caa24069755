//! The supported games, and recognising which one a file holds.

pub mod lufia2;

mod dump;
mod patching;

pub use dump::{Dump, Trust};
pub use patching::{PatchBase, Patched};

use crate::table::Table;
use crate::{Error, Result, Verification};
use lufia2::Lufia2;

/// A game that has been verified and opened.
#[derive(Clone)]
#[non_exhaustive]
pub enum Game {
    /// *Lufia II*, one of its hacks, or the demo cartridge.
    Lufia2(Lufia2),
}

impl Game {
    /// What the game's file was found to be.
    pub fn verification(&self) -> &Verification {
        match self {
            Self::Lufia2(game) => game.verification(),
        }
    }

    /// The game's bytes, without copier header or overdump.
    pub fn image(&self) -> &[u8] {
        match self {
            Self::Lufia2(game) => game.image(),
        }
    }

    /// This game with `image` in place of its own, identified afresh.
    fn with_image(&self, image: Vec<u8>) -> Result<Self> {
        match self {
            Self::Lufia2(game) => Ok(Self::Lufia2(game.with_image(image))),
        }
    }

    /// All of the game's tables, unread.
    pub fn tables(&self) -> Vec<Table<'_>> {
        match self {
            Self::Lufia2(game) => game.tables(),
        }
    }

    /// The table called `name`, in any letter case and with `-` for `_`.
    pub fn table(&self, name: &str) -> Result<Table<'_>> {
        let mut tables = self.tables();
        let wanted = name.trim().to_lowercase().replace('-', "_");
        match tables.iter().position(|table| table.name() == wanted) {
            Some(index) => Ok(tables.swap_remove(index)),
            None => Err(Error::Name {
                kind: "table".into(),
                name: name.into(),
                shared: false,
                candidates: tables.iter().map(|table| table.name().into()).collect(),
            }),
        }
    }

    /// The game as *Lufia II*, or an error that says what it is instead.
    pub fn into_lufia2(self) -> Result<Lufia2> {
        match self {
            Self::Lufia2(game) => Ok(game),
        }
    }
}
