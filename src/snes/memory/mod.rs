//! The console's memory as emulators hand it out: in a dump, in a save state, or over a live link.
//!
//! Nothing here names a game. A game gives the signature by which its work RAM is known.

mod fields;
mod file;
mod link;
mod packing;
mod state;

pub(crate) use file::{save_ram, work_ram};
pub use link::{Channel, Link, Protocol};

use crate::Error;

/// Bytes of work RAM, $7E:0000 to $7F:FFFF.
pub(crate) const WORK_RAM_SIZE: usize = 0x2_0000;

/// How to tell that work RAM is a game's.
pub(crate) struct Signature {
    /// What messages call the game.
    pub game: &'static str,
    /// Places in work RAM, each with the byte that it holds for as long as the game runs.
    pub bytes: &'static [(usize, u8)],
}

impl Signature {
    pub fn is_in(&self, work_ram: &[u8]) -> bool {
        self.bytes.iter().all(|&(at, byte)| work_ram.get(at) == Some(&byte))
    }
}

/// Such as "Snes9x state", if `file` starts like one.
pub(crate) fn state_name(file: &[u8]) -> Option<&'static str> {
    state::format_of(file).map(|format| format.name)
}

pub(crate) fn unusable(problem: impl Into<String>) -> Error {
    Error::Memory { problem: problem.into() }
}
