//! Fields that no record holds, such as a script's listing. Their table is told of each change, and writes it back.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Names, RowId};
use crate::snes::free_space::Space;

/// The field by which a row is known in every image, in a table whose ids only count rows. It has slashes between its
/// parts, and rows whose keys have the same first part belong together.
pub(crate) const KEY: &str = "key";
/// The key that takes a row out of its table.
pub(crate) const REMOVE: &str = "remove";
/// The key that names the row which a new one starts as a copy of.
pub(crate) const LIKE: &str = "like";

/// How edits reach such fields in a table of the game `G`.
pub(crate) struct WriteBack<G> {
    pub keys: &'static [&'static str],
    /// Amends the changes to what will be read back, and adds those that follow from them, such as a new row's [`KEY`].
    pub settle: fn(&G, &mut Vec<Change>) -> Vec<Fault>,
    /// Makes the changes, which are in the order of their ids, in a space that starts as a copy of the game.
    pub write: fn(&G, &[Change], &mut Space) -> Vec<Fault>,
    /// Each of the values as it would be exported once it has been written; or all that is wrong with it. A listing,
    /// for one, is assembled and listed again.
    pub respell: fn(&G, &Names, &[&Value]) -> Vec<Respelt>,
    /// Where the rows only show what other tables hold: each row's id, with each row of those tables that holds it.
    pub holders: fn(&G) -> Vec<(u32, RowId)>,
    /// Whether the values may also change with any other row, as an item's power does with the spell that it casts.
    pub follows_other_rows: bool,
    /// The tables in which an edit may change the rows here that belong with the edited one.
    pub follows: &'static [&'static str],
    /// Set if the table also adds and removes whole rows.
    pub new_rows: Option<NewRows>,
}

/// What a row is given when its table adds it.
#[derive(Clone, Copy)]
pub(crate) struct NewRows {
    pub required: &'static [&'static str],
    /// The keys that only a new row takes.
    pub fixed: &'static [&'static str],
}

impl<G> WriteBack<G> {
    /// That of a table which has no such fields. Others start from it.
    pub const NONE: Self = Self {
        keys: &[],
        settle: |_, _| Vec::new(),
        write: |_, _, _| Vec::new(),
        respell: |_, _, values| values.iter().map(|&value| Ok(value.clone())).collect(),
        holders: |_| Vec::new(),
        follows_other_rows: false,
        follows: &[],
        new_rows: None,
    };
}

/// A [`WriteBack`] together with its game.
pub(crate) trait Writer {
    fn keys(&self) -> &'static [&'static str];
    fn settle(&self, changes: &mut Vec<Change>) -> Vec<Fault>;
    fn write(&self, changes: &[Change], space: &mut Space) -> Vec<Fault>;
    fn respell(&self, names: &Names, values: &[&Value]) -> Vec<Respelt>;
    fn holders(&self) -> Vec<(u32, RowId)>;
    fn follows_other_rows(&self) -> bool;
    fn follows(&self) -> &'static [&'static str];
    fn new_rows(&self) -> Option<NewRows>;
}

impl<G> Writer for (&G, WriteBack<G>) {
    fn keys(&self) -> &'static [&'static str] {
        self.1.keys
    }

    fn settle(&self, changes: &mut Vec<Change>) -> Vec<Fault> {
        (self.1.settle)(self.0, changes)
    }

    fn write(&self, changes: &[Change], space: &mut Space) -> Vec<Fault> {
        (self.1.write)(self.0, changes, space)
    }

    fn respell(&self, names: &Names, values: &[&Value]) -> Vec<Respelt> {
        (self.1.respell)(self.0, names, values)
    }

    fn holders(&self) -> Vec<(u32, RowId)> {
        (self.1.holders)(self.0)
    }

    fn follows_other_rows(&self) -> bool {
        self.1.follows_other_rows
    }

    fn follows(&self) -> &'static [&'static str] {
        self.1.follows
    }

    fn new_rows(&self) -> Option<NewRows> {
        self.1.new_rows
    }
}

/// A new value for one of a table's [`WriteBack::keys`], for any field of a new row, or for [`REMOVE`].
pub(crate) struct Change {
    pub id: u32,
    /// Whether the row is to be added.
    pub is_new: bool,
    pub key: String,
    /// What it is in the image that is being changed; null if the table has no such row yet.
    pub old: Value,
    /// The whole new value, checked against the field's description.
    pub new: Value,
}

/// Why a [`Change`] cannot be made.
pub(crate) struct Fault {
    pub id: u32,
    pub key: String,
    pub message: String,
}

/// A value as it would be exported once it has been written, or all that is wrong with it.
pub(crate) type Respelt = Result<Value, Vec<String>>;

impl Change {
    pub fn fault(&self, message: impl Display) -> Fault {
        Fault { id: self.id, key: self.key.clone(), message: message.to_string() }
    }
}

/// The changes to one row. There is at least one.
#[derive(Clone, Copy)]
pub(crate) struct RowEdit<'a>(pub &'a [Change]);

impl<'a> RowEdit<'a> {
    pub fn all(changes: &'a [Change]) -> impl Iterator<Item = Self> {
        changes.chunk_by(|one, other| one.id == other.id).map(Self)
    }

    pub fn id(self) -> u32 {
        self.0[0].id
    }

    pub fn is_new(self) -> bool {
        self.0[0].is_new
    }

    pub fn is_removed(self) -> bool {
        self.change(REMOVE).is_some()
    }

    pub fn change(self, key: &str) -> Option<&'a Change> {
        self.0.iter().find(|change| change.key == key)
    }

    /// The new value of a field, if it changes. A reference gives its id.
    pub fn get<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        let new = &self.change(key)?.new;
        T::deserialize(new.get("id").unwrap_or(new)).ok()
    }

    /// One more change to this row.
    pub fn also(self, key: &str, new: impl Into<Value>) -> Change {
        Change { id: self.id(), is_new: self.is_new(), key: key.to_owned(), old: Value::Null, new: new.into() }
    }

    /// An empty `key` blames the whole row.
    pub fn fault(self, key: &str, message: impl Display) -> Fault {
        Fault { id: self.id(), key: key.to_owned(), message: message.to_string() }
    }
}
