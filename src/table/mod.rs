//! What the tables of every game have in common.

pub(crate) mod cell;
pub(crate) mod compare;
pub(crate) mod finder;
pub(crate) mod slots;

mod anchor;
mod assign;
mod catalog;
mod names;
mod record;
mod reference;
mod row;
mod rows;
mod schema;
mod shape;
mod store;
mod write_back;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use schemars::{Schema, SchemaGenerator};
use serde::Serialize;

pub(crate) use anchor::{Anchor, Anchored};
pub(crate) use assign::{Assign, bits_named};
#[doc(hidden)]
pub use catalog::{Catalog, View};
pub use finder::find;
pub(crate) use finder::nearest;
pub(crate) use names::Names;
pub(crate) use record::{Grown, Growth, Record, Site, derive_rows};
pub use reference::Ref;
pub(crate) use reference::with_id;
pub(crate) use row::Row;
pub use rows::Rows;
pub(crate) use shape::{Description, Field, Rule, Shape};
pub(crate) use slots::Slot;
pub(crate) use store::{Breach, Draft, Misfit, Piece, RelocatedRow, RowId, Store};
pub(crate) use write_back::{Change, Fault, KEY, LIKE, NewRows, REMOVE, Respelt, RowEdit, WriteBack, Writer};

use crate::Result;
use crate::io::elf::Executable;
use crate::snes::Address;

/// The `format` of the documents of tables that this release writes.
pub const FORMAT_VERSION: u32 = 1;

/// Fails unless a file's `key`, such as `format`, gives a version from 1 to the `newest`.
pub(crate) fn check_version(key: &str, found: Option<i64>, newest: u32) -> Result<(), String> {
    match found {
        Some(found) if found > i64::from(newest) => {
            Err(format!("{key} {found} is newer than this romdelve reads ({newest}); update romdelve"))
        }
        Some(1..) => Ok(()),
        _ => Err(format!("it gives no known version; begin the file with `{key}: {newest}`")),
    }
}

/// A table's name that was given at run time, made to last as a built-in one does. Each name is kept only once.
pub(crate) fn intern(name: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let name = kept.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
    kept.insert(name);
    name
}

/// A name of a table or a field as it is compared: in any letter case, and with a space or `-` for `_`.
pub(crate) fn plain_name(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

/// Such as `023-garden-wyrm`. Only the name's letters and digits are kept, so that it cannot steer the path.
#[doc(hidden)]
pub fn file_stem(id: u32, name: &str) -> String {
    const LONGEST: usize = 100;
    let name = name[..name.floor_char_boundary(LONGEST)].to_ascii_lowercase();
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(format!("{id:03}"), |stem, word| stem + "-" + word)
}

/// What reads one table of one image: a [`Row`] type, or a user's spec.
pub(crate) trait Reader: Sync {
    fn description(&self) -> Description;

    fn rows(&self) -> Result<Rows>;

    /// Where the table is stored; `None` if it is derived from others.
    fn place(&self) -> Result<Option<Place>>;

    /// Each row's id and name, in the order of the ids. The names are empty if the rows have none.
    fn names(&self) -> Vec<Ref>;

    /// The rows as edits change them; `None` if the table is derived.
    fn store<'a>(&'a self, names: &'a Names<'a>) -> Result<Option<Box<dyn Store + 'a>>>;

    /// As [`Table::warnings`].
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// How edits reach the fields that no record holds.
    fn writer(&self) -> &dyn Writer {
        &(&(), WriteBack::NONE)
    }

    /// As [`Row::OPTIONAL`].
    fn is_optional(&self) -> bool {
        false
    }
}

/// One table of an opened game. Nothing is parsed until it is asked for.
pub struct Table<'game> {
    name: &'static str,
    pub(crate) reader: Box<dyn Reader + 'game>,
    shape: OnceLock<Arc<Shape>>,
}

crate::debug::briefly!(Table<'_> { name });

impl<'game> Table<'game> {
    pub(crate) fn new(name: &'static str, reader: impl Reader + 'game) -> Self {
        Self { name, reader: Box::new(reader), shape: OnceLock::new() }
    }

    /// The table's name in output and on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether `wanted` is the table's name, as [`plain_name`] has it.
    pub(crate) fn is_called(&self, wanted: &str) -> bool {
        plain_name(wanted) == plain_name(self.name)
    }

    /// Reads the rows.
    pub fn rows(&self) -> Result<Rows> {
        self.reader.rows()
    }

    /// Where the table is stored; `None` if it is derived from others.
    pub fn place(&self) -> Result<Option<Place>> {
        self.reader.place()
    }

    /// Which keys of the rows are null because this image cannot give them, and why.
    pub fn warnings(&self) -> Vec<String> {
        self.reader.warnings()
    }

    /// What each field of a row is.
    pub(crate) fn shape(&self) -> &Arc<Shape> {
        self.shape.get_or_init(|| self.reader.description().shape())
    }

    pub(crate) fn row_schema(&self, generator: &mut SchemaGenerator) -> Schema {
        self.reader.description().schema(generator)
    }
}

/// Where a table is stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The address, written as is usual on the game's machine.
    pub address: String,
    /// The position in the file, without any copier header.
    pub offset: usize,
}

impl Place {
    /// The place of an address in a LoROM cartridge.
    pub(crate) fn at(address: Address) -> Result<Self> {
        Ok(Self { address: address.to_string(), offset: address.offset()?.0 })
    }

    pub(crate) fn in_executable(executable: &Executable, address: u64) -> Option<Self> {
        Some(Self { address: format!("{address:#x}"), offset: executable.offset(address)? })
    }
}
