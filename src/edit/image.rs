//! An image as edits see it: a game that can be changed, and its tables row by row.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeMap;

use serde_json::Value;

use crate::snes::free_space::Space;
use crate::table::{Breach, Field, KEY, Names, RowId, Store, Table};
use crate::{Error, Result, Status, Verification};

/// The edited rows, each with its [`KEY`] if it has one.
pub(crate) type EditedRows = BTreeMap<RowId, Option<String>>;

/// A game whose stored tables can be changed.
pub(crate) trait Editable {
    fn verification(&self) -> &Verification;

    fn image(&self) -> &[u8];

    fn tables(&self) -> Vec<Table<'_>>;

    /// This game with `image` in place of its own, and the checksum mended if that is another.
    fn edited(&self, image: Vec<u8>) -> Self
    where
        Self: Sized;

    /// Whether it is the game as it was sold, and so neither a hack nor the result of edits.
    fn is_unmodified(&self) -> bool {
        self.verification().status == Status::Verified
    }

    /// A copy of the image in which room can be taken.
    fn space(&self) -> Space<'_> {
        Space::new(self.image(), self.image().len(), None)
    }

    /// The offsets within records at which the image keeps something else, each with what that is.
    fn hidden_in_records(&self) -> BTreeMap<usize, &'static str> {
        BTreeMap::new()
    }

    /// The game's limits that this image is past, and `before` was not, or by less. `changed` has the edited rows.
    fn breaches(&self, _before: &Self, _changed: &EditedRows) -> Vec<Breach>
    where
        Self: Sized,
    {
        Vec::new()
    }

    /// How many entries a list may be given. A game usually counts them in a byte.
    fn longest_list(&self) -> usize {
        255
    }

    /// The rows of `table` that the game does not use, so that an author can take them over.
    fn free_rows(&self, _table: &str) -> Vec<u32> {
        Vec::new()
    }

    /// The stored fields, each with its value or its flaw, that give a derived field of a `row` the `new` value.
    fn stored_for(
        &self,
        _table: &str,
        _key: &str,
        _row: &Value,
        _new: &Value,
    ) -> Vec<(&'static str, Result<Value, String>)> {
        Vec::new()
    }

    /// How a derived field can be changed after all, if there is a way.
    fn way_to_change(&self, _table: &str, _key: &str) -> Option<&'static str> {
        None
    }

    /// A row of another table that goes by this row's name, though it has another id.
    fn also_named(&self, _table: &str, _id: u16) -> Option<(&'static str, u16)> {
        None
    }

    /// Some fields' keys, each with what the game's menus call it.
    fn menu_labels(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// Other words for some flags, each with the word that is exported.
    fn flag_synonyms(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
}

/// A game with its tables opened.
pub(super) struct Image<'a> {
    pub game: &'a dyn Editable,
    pub names: Names<'a>,
}

impl<'a> Image<'a> {
    pub fn new(game: &'a dyn Editable) -> Self {
        Self { game, names: Names::new(game.tables()) }
    }

    /// Every image of one game has the same tables.
    pub fn table(&self, name: &str) -> &Table<'a> {
        self.names.table(name).expect("the name is that of a table")
    }

    pub fn snapshot(&self, table: &str) -> Result<Snapshot<'_>> {
        let table = self.table(table);
        if let Some(store) = table.reader.store(&self.names)? {
            return Ok(Snapshot { ids: store.ids(), rows: Kept::Stored(store), by_key: OnceCell::new() });
        }
        let mut rows = table.rows()?.to_values()?;
        rows.sort_by_key(id_of);
        Ok(Snapshot { ids: rows.iter().map(id_of).collect(), rows: Kept::Derived(rows), by_key: OnceCell::new() })
    }

    pub fn lazy_snapshot(&self, table: &'static str) -> LazySnapshot<'_> {
        LazySnapshot { image: self, table, read: OnceCell::new() }
    }

    /// The fields of `table` that edits can change.
    pub fn editable_fields(&self, table: &str) -> Vec<&Field> {
        let table = self.table(table);
        let is_stored = !matches!(table.reader.store(&self.names), Ok(None));
        let fields = table.shape().fields().iter();
        fields.filter(|field| Access::of(table, is_stored, field) != Access::ReadOnly).collect()
    }
}

/// How an edit reaches a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    /// It is a part of the row's record.
    Stored,
    /// Its table writes it back.
    WrittenBack,
    ReadOnly,
}

impl Access {
    pub fn of(table: &Table, is_stored: bool, field: &Field) -> Self {
        if table.reader.writer().keys().contains(&field.key.as_str()) {
            Self::WrittenBack
        } else if is_stored && !field.is_derived && field.key != "id" {
            Self::Stored
        } else {
            Self::ReadOnly
        }
    }
}

/// Whether the table's ids shift when a row is added, so that its rows go by their [`KEY`].
pub(super) fn has_keys(table: &Table) -> bool {
    table.shape().field("id").is_some_and(|id| id.is_ordinal)
}

pub(super) fn id_of(row: &Value) -> u32 {
    row["id"].as_u64().unwrap_or_default() as u32
}

/// One table as one image exports it.
pub(super) struct Snapshot<'a> {
    /// In rising order.
    pub ids: Vec<u32>,
    rows: Kept<'a>,
    by_key: OnceCell<BTreeMap<String, u32>>,
}

enum Kept<'a> {
    /// A row is read when it is asked for, so that a small edit to a large table is quick.
    Stored(Box<dyn Store + 'a>),
    Derived(Vec<Value>),
}

impl Snapshot<'_> {
    pub fn store(&self) -> Option<&dyn Store> {
        match &self.rows {
            Kept::Stored(store) => Some(store.as_ref()),
            Kept::Derived(_) => None,
        }
    }

    pub fn index_of(&self, id: u32) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }

    pub fn row(&self, id: u32) -> Result<Option<Cow<'_, Value>>> {
        let Some(index) = self.index_of(id) else { return Ok(None) };
        Ok(Some(match &self.rows {
            Kept::Stored(store) => Cow::Owned(store.draft(index)?.value()?),
            Kept::Derived(rows) => Cow::Borrowed(&rows[index]),
        }))
    }

    /// Each row's id by its key, in a table that [`has_keys`].
    pub fn keys(&self) -> &BTreeMap<String, u32> {
        self.by_key.get_or_init(|| match &self.rows {
            Kept::Stored(_) => BTreeMap::new(),
            Kept::Derived(rows) => {
                rows.iter().filter_map(|row| Some((row[KEY].as_str()?.into(), id_of(row)))).collect()
            }
        })
    }

    /// What to say of an id that is not here.
    pub fn no_such_row(&self) -> String {
        match &self.ids[..] {
            [first, .., last] => format!("the table has no such row (its ids go from {first} to {last})"),
            _ => "the table has no such row".to_owned(),
        }
    }
}

/// A [`Snapshot`] that is taken when it is first needed.
pub(super) struct LazySnapshot<'a> {
    image: &'a Image<'a>,
    table: &'static str,
    read: OnceCell<Result<Snapshot<'a>>>,
}

impl<'a> LazySnapshot<'a> {
    pub fn get(&self) -> Result<&Snapshot<'a>, &Error> {
        self.read.get_or_init(|| self.image.snapshot(self.table)).as_ref()
    }
}
