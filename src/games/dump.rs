//! Recognising a file by its content. No game is handed out before its verdict is known.

use std::path::Path;

use super::{Game, golden_sun, lufia2, program, slashem};
use crate::{Error, Reason, Result, Status, Verification, input, snes};

/// A file that has been read and judged, but not yet opened as a game.
///
/// ```
/// use romdelve::{Dump, Status, Trust};
/// let dump = Dump::demo();
/// assert_eq!(dump.verification().status, Status::Verified);
/// let game = dump.open(Trust::KnownOnly)?;
/// assert_eq!(game.table("cave_formations")?.rows()?.count(), 200);
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Debug)]
pub struct Dump {
    verification: Verification,
    game: Option<Game>,
}

/// Which images may be opened.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trust {
    /// Only those with a known hash.
    #[default]
    KnownOnly,
    /// Also a supported game with an unknown hash, such as an unlisted hack.
    AllowModified,
}

impl Dump {
    /// Reads and judges a dump, an executable, or a zip that holds one.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(input::read(path.as_ref(), input::BINARY_LIMIT)?)
    }

    /// Judges the content of such a file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        if bytes.len() as u64 > input::BINARY_LIMIT {
            return Err(Error::TooLarge { what: "the file".into(), limit: input::BINARY_LIMIT });
        }
        let is_game = |entry: &[u8]| {
            if program::is_program(entry) {
                program::may_be_game(entry)
            } else {
                golden_sun::is_cartridge(entry) || snes::dump::is_cartridge(entry)
            }
        };
        let unpacked = input::unpack(bytes, "ROM", is_game)?;
        let mut dump = Self::recognise(unpacked.bytes);
        dump.verification.zip_entry = unpacked.zip_entry;
        Ok(dump)
    }

    /// The built-in demo cartridge: invented data, in *Lufia II*'s formats.
    pub fn demo() -> Self {
        Self::recognise(lufia2::DEMO_IMAGE.to_vec())
    }

    pub(super) fn recognise(bytes: Vec<u8>) -> Self {
        if program::is_program(&bytes) {
            Self::of(program::recognise(bytes), |game| game)
        } else if golden_sun::is_cartridge(&bytes) {
            Self::of(golden_sun::recognise(bytes), Game::GoldenSun)
        } else if let Some(verdict) = slashem::recognise_yaml(&bytes) {
            Self::of(verdict, Game::Slashem)
        } else {
            Self::of(lufia2::recognise(bytes), Game::Lufia2)
        }
    }

    fn of<G>((verification, game): (Verification, Option<G>), wrap: fn(G) -> Game) -> Self {
        Self { verification, game: game.map(wrap) }
    }

    /// What the file was found to be.
    pub fn verification(&self) -> &Verification {
        &self.verification
    }

    /// The game, for a caller that wants the executable of `wanted`. No hash is asked for.
    pub(super) fn open_executable(self, wanted: &str) -> Result<Game> {
        if self.verification.reason == Some(Reason::NotARom) {
            let found = if self.verification.size == 0 { "an empty file" } else { "not an executable" };
            return Err(Error::WrongGame { found: found.into(), wanted: format!("a Linux executable of {wanted}") });
        }
        self.open(Trust::AllowModified)
    }

    /// The game, if `trust` allows its status; otherwise [`Error::Unverified`].
    pub fn open(self, trust: Trust) -> Result<Game> {
        match (self.game, self.verification.status, trust) {
            (Some(game), Status::Verified, _) | (Some(game), Status::Modified, Trust::AllowModified) => Ok(game),
            _ => Err(Error::Unverified(Box::new(self.verification))),
        }
    }
}
