//! The supported games, and recognising which one a file holds.

pub mod golden_sun;
pub mod lufia2;
pub mod project;
pub mod rogue;
pub mod slashem;

mod built_in;
mod dump;
mod editing;
mod file_kind;
mod patching;
mod program;

pub use crate::snes::PatchBase;
pub use built_in::BuiltIn;
pub use dump::{Dump, Trust};
#[doc(hidden)]
pub use editing::Bases;
#[doc(hidden)]
pub use file_kind::FileKind;
pub use patching::Patched;
#[doc(hidden)]
pub use patching::{Layer, PatchStack};

use crate::snes::Mapping;
use crate::spec::SpecGame;
use crate::table::{Catalog, Ref, Table, View};
use crate::{Error, Reason, Result, Verification};
use golden_sun::GoldenSun;
use lufia2::Lufia2;
use rogue::Rogue;
use slashem::Slashem;

/// A game that has been verified and opened.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Game {
    /// *Lufia II*, one of its hacks, or the demo cartridge.
    Lufia2(Lufia2),
    /// SLASH'EM or NetHack.
    Slashem(Slashem),
    /// Rogue.
    Rogue(Rogue),
    /// *Golden Sun*.
    GoldenSun(GoldenSun),
    /// Any other SNES cartridge, with the tables of a user's spec or with none.
    Spec(SpecGame),
}

impl Game {
    /// What the game's file was found to be.
    pub fn verification(&self) -> &Verification {
        match self {
            Self::Lufia2(game) => game.verification(),
            Self::Slashem(game) => game.verification(),
            Self::Rogue(game) => game.verification(),
            Self::GoldenSun(game) => game.verification(),
            Self::Spec(game) => game.verification(),
        }
    }

    /// The game's bytes, without copier header or overdump.
    pub fn image(&self) -> &[u8] {
        match self {
            Self::Lufia2(game) => game.image(),
            Self::Slashem(game) => game.image(),
            Self::Rogue(game) => game.image(),
            Self::GoldenSun(game) => game.image(),
            Self::Spec(game) => game.image(),
        }
    }

    /// This game with `image` in place of its own, identified afresh.
    fn with_image(&self, image: Vec<u8>) -> Result<Self> {
        match self {
            Self::Lufia2(game) => Ok(Self::Lufia2(game.with_image(image))),
            Self::Spec(game) => Ok(Self::Spec(game.with_image(image))),
            _ => Dump::recognise(image).open(Trust::AllowModified),
        }
    }

    /// All of the game's tables, unread.
    pub fn tables(&self) -> Vec<Table<'_>> {
        match self {
            Self::Lufia2(game) => game.tables(),
            Self::Slashem(game) => game.tables(),
            Self::Rogue(game) => game.tables(),
            Self::GoldenSun(game) => game.tables(),
            Self::Spec(game) => game.tables(),
        }
    }

    /// The table called `name`, in any letter case and with `-` for `_`.
    pub fn table(&self, name: &str) -> Result<Table<'_>> {
        let mut tables = self.tables();
        match tables.iter().position(|table| table.is_called(name)) {
            Some(index) => Ok(tables.swap_remove(index)),
            None => Err(Error::Name {
                kind: "table".into(),
                name: name.into(),
                shared: false,
                candidates: tables.iter().map(|table| table.name().into()).collect(),
            }),
        }
    }

    /// The tables called `names`, each once and in the order given; all of them if there are no names.
    pub fn choose_tables(&self, names: &[impl AsRef<str>]) -> Result<Vec<Table<'_>>> {
        let mut chosen: Vec<Table> = Vec::new();
        for name in names {
            let table = self.table(name.as_ref())?;
            if chosen.iter().all(|other| other.name() != table.name()) {
                chosen.push(table);
            }
        }
        Ok(if chosen.is_empty() { self.tables() } else { chosen })
    }

    /// The game as *Lufia II*, or an error that says what it is instead.
    pub fn into_lufia2(self) -> Result<Lufia2> {
        match self {
            Self::Lufia2(game) => Ok(game),
            other => Err(other.is_not("Lufia II")),
        }
    }

    /// The game as SLASH'EM or NetHack, or an error that says what it is instead.
    pub fn into_slashem(self) -> Result<Slashem> {
        match self {
            Self::Slashem(game) => Ok(game),
            other => Err(other.is_not("SLASH'EM or NetHack")),
        }
    }

    /// The game as Rogue, or an error that says what it is instead.
    pub fn into_rogue(self) -> Result<Rogue> {
        match self {
            Self::Rogue(game) => Ok(game),
            other => Err(other.is_not("Rogue")),
        }
    }

    /// The game as *Golden Sun*, or an error that says what it is instead.
    pub fn into_golden_sun(self) -> Result<GoldenSun> {
        match self {
            Self::GoldenSun(game) => Ok(game),
            other => Err(other.is_not("Golden Sun")),
        }
    }

    /// The memory map, if it is an SNES cartridge.
    #[doc(hidden)]
    pub fn mapping(&self) -> Option<Mapping> {
        if let Self::Spec(game) = self { Some(game.mapping()) } else { self.verification().mapping }
    }

    /// How the name of a file that holds its image should end.
    #[doc(hidden)]
    pub fn file_ending(&self) -> &'static str {
        match self {
            Self::Lufia2(_) | Self::Spec(_) => "sfc",
            Self::GoldenSun(_) => "gba",
            Self::Slashem(_) | Self::Rogue(_) => "bin",
        }
    }

    /// How many values `tables` may have, if they are a spec's. No other game's are too large for memory.
    #[doc(hidden)]
    pub fn most_values<'a>(&self, tables: impl IntoIterator<Item = &'a str>) -> u64 {
        let Self::Spec(game) = self else { return 0 };
        tables.into_iter().map(|table| game.most_values(table)).sum()
    }

    /// Fails unless `other` is a whole image of the same game, as a hack of this one is.
    #[doc(hidden)]
    pub fn check_is_version(&self, other: &Self) -> Result<()> {
        let (own, found) = (self.verification(), other.verification());
        if found.reason == Some(Reason::Cut) {
            return Err(Error::Unverified(Box::new(found.clone())));
        }
        if !self.is_same_game(other) {
            return Err(other.is_not(&format!("a hack of {}", own.game_name())));
        }
        Ok(())
    }

    fn is_not(&self, wanted: &str) -> Error {
        Error::WrongGame { found: self.verification().game_name(), wanted: wanted.into() }
    }
}

impl Catalog for Game {
    fn verification(&self) -> &Verification {
        self.verification()
    }

    fn image(&self) -> &[u8] {
        self.image()
    }

    fn choose_tables(&self, names: &[&str]) -> Result<Vec<Table<'_>>> {
        self.choose_tables(names)
    }

    fn is_same_game(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Spec(game), Self::Spec(other)) => game.verification().game == other.verification().game,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    fn is_editable(&self) -> bool {
        matches!(self, Self::Lufia2(_) | Self::Spec(_))
    }

    /// Ids differ between SLASH'EM and NetHack, or two versions of Rogue.
    fn shares_ids_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Slashem(game), Self::Slashem(other)) => game.shares_ids_with(other),
            (Self::Rogue(game), Self::Rogue(other)) => game.verification().release == other.verification().release,
            _ => true,
        }
    }

    fn views(&self) -> &'static [View] {
        if matches!(self, Self::Lufia2(_)) { lufia2::tables::VIEWS } else { &[] }
    }

    fn changed_pictures(&self, old: &Self, table: &str) -> Vec<Ref> {
        match (self, old) {
            (Self::Lufia2(game), Self::Lufia2(old)) => game.changed_pictures(old, table),
            _ => Vec::new(),
        }
    }
}
