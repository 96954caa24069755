//! Reads a game's data out of your own dump and re-runs the game's rules on it.
//!
//! Start at [`Dump`], which recognises and verifies a file, or at [`games::lufia2::Lufia2`].

pub mod diff;
pub mod edit;
pub mod export;
pub mod games;
pub mod number;
pub mod report;
pub mod snes;
pub mod spec;
pub mod table;

mod asm;
mod debug;
mod diagnostic;
mod elf;
mod emulation;
mod error;
mod identity;
mod indexed_picture;
mod input;
mod pen;
mod picture;
mod space;
mod spelling;
mod yaml;

pub use diagnostic::{Diagnostic, Remedy};
pub use error::{Error, Result};
pub use games::{Dump, Game, Trust};
pub use identity::{Checksum, Reason, Source, Status, Verification};
pub use indexed_picture::IndexedPicture;
pub use picture::Picture;

/// Runs the manual's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/hacking.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;
