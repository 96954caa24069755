//! *Lufia II: Rise of the Sinistrals* (SNES), its hacks, and the demo cartridge.

pub mod battle;
pub mod cave;
#[doc(hidden)]
pub mod guide;
pub mod lookup;
pub mod tables;
pub mod tiled;
#[doc(hidden)]
pub mod world;

mod battle_script;
mod derivation;
mod edits;
mod effects;
mod event_script;
mod fingerprint;
mod graphics;
mod limits;
mod maps;
mod recognition;
mod records;
mod release;
mod relocate;
mod sprite_import;
mod text;
mod work_ram;

#[cfg(test)]
mod test_images;

use std::path::Path;

pub use crate::edit::Edits;
pub use edits::Edited;
pub(super) use recognition::recognise;
pub use sprite_import::Sprites;

use crate::snes::{Address, Cartridge};
use crate::table::{Anchor, Anchored, Names};
use crate::{Dump, Result, Trust, Verification};
use release::Layout;

pub(crate) const DEMO_IMAGE: &[u8] = include_bytes!("../../../fixtures/demo/demo.sfc");

/// What a record knows while it is read, besides its own bytes.
type Site<'a> = crate::table::Site<'a, Lufia2>;

/// A verified *Lufia II* image.
#[derive(Clone)]
pub struct Lufia2 {
    cartridge: Cartridge,
    layout: &'static Layout,
    verification: Verification,
    walked: event_script::Walked,
    recognised: derivation::Recognised,
}

crate::debug::briefly!(Lufia2 { verification });

impl Lufia2 {
    /// Opens a dump with a known hash. For any other, see [`Dump::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Dump::read(path)?.open(Trust::KnownOnly)?.into_lufia2()
    }

    /// Opens the built-in demo cartridge.
    pub fn demo() -> Result<Self> {
        Dump::demo().open(Trust::KnownOnly)?.into_lufia2()
    }

    /// What the image was found to be.
    pub fn verification(&self) -> &Verification {
        &self.verification
    }

    /// The image, without copier header or overdump.
    pub fn image(&self) -> &[u8] {
        self.cartridge.image()
    }

    /// The names of every table's rows, each list read when it is first needed.
    fn names(&self) -> Names<'_> {
        Names::new(self.tables())
    }

    /// The address of the table whose anchor in `specs/` is called `name`.
    fn locate(&self, name: &str) -> Result<Address> {
        self.anchor(name).resolve(name, &self.cartridge)
    }

    /// The same for an anchor that the demo lacks.
    fn locate_if_listed(&self, name: &str) -> Option<Address> {
        self.layout.has_anchor(name).then(|| self.locate(name).ok())?
    }

    /// How many rows the table whose anchor is called `name` has.
    fn row_count(&self, name: &str) -> Result<usize> {
        let rows = self.anchor(name).row_count(name, &self.cartridge)?;
        Ok(if self.anchor(name).grows { rows + self.added_rows(name, rows) } else { rows })
    }
}

impl Anchored for Lufia2 {
    fn cartridge(&self) -> &Cartridge {
        &self.cartridge
    }

    fn anchor(&self, name: &str) -> &Anchor {
        self.layout.anchor(name)
    }

    fn names(&self) -> Names<'_> {
        self.names()
    }

    fn row_count(&self, name: &str) -> Result<usize> {
        self.row_count(name)
    }
}
