//! Reads a game's data out of your own dump and re-runs the game's rules on it.
//!
//! Start at [`Dump`], which recognises and verifies a file, or at [`games::lufia2::Lufia2`].
//!
//! Items that are hidden from this reference serve only the command line and the site, and may change in any release.

pub mod diff;
pub mod edit;
pub mod export;
pub mod find;
pub mod games;
#[doc(hidden)]
pub mod number;
pub mod snes;
pub mod spec;
pub mod table;
#[doc(hidden)]
pub mod words;

mod asm;
mod debug;
mod diagnostic;
mod error;
mod io;
mod picture;
mod spelling;
mod threads;
mod verification;

pub use diagnostic::{Diagnostic, Remedy};
pub use error::{Error, Result};
pub use games::{Dump, Game, Trust};
#[doc(hidden)]
pub use io::input::text as text_of;
pub use picture::{IndexedPicture, Picture};
#[doc(hidden)]
pub use verification::md5_of;
pub use verification::{Checksum, Reason, Source, Status, Verification};

/// Runs the manual's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/hacking.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;
