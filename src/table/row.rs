//! A built-in table, which is the type of its rows.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::{Change, Description, Fault, Names, Place, Reader, Ref, Respelt, RowId, Rows, Store, Table, as_given};
use crate::Result;
use crate::space::Space;

/// The row type of one table of one game. A [`Record`](super::Record) is one that edits can change.
pub(crate) trait Row: Serialize + JsonSchema + Sized + Send + Sync + 'static {
    /// What the table is read from.
    type Game;
    /// The table's name in output and on the command line.
    const TABLE: &'static str;
    /// Whether an image counts as sound without this table, so that its damage is only a warning.
    const OPTIONAL: bool = false;
    /// The keys that edits may change although no record holds them, such as a script's listing.
    const WRITTEN_BACK: &'static [&'static str] = &[];
    /// Whether those values may also change with any other row, as an item's power does with the spell that it casts.
    const FOLLOWS_OTHER_ROWS: bool = false;

    /// Reads every row, and as little of other tables as their names need.
    fn read_all(game: &Self::Game) -> Result<Vec<Self>>;

    /// As [`Reader::place`].
    fn place(_game: &Self::Game) -> Result<Option<Place>> {
        Ok(None)
    }

    /// As [`Reader::names`]. A table that others refer to should give them without reading its rows.
    fn names(game: &Self::Game) -> Vec<Ref> {
        Rows::new(Description::of::<Self>(), Self::read_all(game).unwrap_or_default()).names()
    }

    /// As [`Table::warnings`].
    fn warnings(_game: &Self::Game) -> Vec<String> {
        Vec::new()
    }

    /// Makes `changes` to the keys in [`Self::WRITTEN_BACK`], in a `space` that starts as a copy of `game`.
    fn write_back(_game: &Self::Game, _changes: &[Change], _space: &mut Space) -> Vec<Fault> {
        Vec::new()
    }

    /// Each of `values`, for a key in [`Self::WRITTEN_BACK`], as it would be exported once it has been written; or all
    /// that is wrong with it. A listing, for one, is assembled and listed again. Its names are looked up in `names`.
    fn respell(_game: &Self::Game, _names: &Names, values: &[&Value]) -> Vec<Respelt> {
        as_given(values)
    }

    /// Where the rows only show what other tables hold: each row's id, with each row of those tables that holds it.
    fn holders(_game: &Self::Game) -> Vec<(u32, RowId)> {
        Vec::new()
    }

    /// As [`Reader::store`].
    fn store<'a>(_game: &'a Self::Game, _names: &'a Names<'a>) -> Result<Option<Box<dyn Store + 'a>>> {
        Ok(None)
    }
}

impl<'game> Table<'game> {
    pub(crate) fn of<R: Row>(game: &'game R::Game) -> Self {
        Self::new(R::TABLE, BuiltIn::<R>(game))
    }
}

struct BuiltIn<'game, R: Row>(&'game R::Game);

impl<R: Row> Reader for BuiltIn<'_, R> {
    fn description(&self) -> Description {
        Description::of::<R>()
    }

    fn rows(&self) -> Result<Rows> {
        Ok(Rows::new(self.description(), R::read_all(self.0)?))
    }

    fn place(&self) -> Result<Option<Place>> {
        R::place(self.0)
    }

    fn names(&self) -> Vec<Ref> {
        R::names(self.0)
    }

    fn store<'a>(&'a self, names: &'a Names<'a>) -> Result<Option<Box<dyn Store + 'a>>> {
        R::store(self.0, names)
    }

    fn warnings(&self) -> Vec<String> {
        R::warnings(self.0)
    }

    fn written_back(&self) -> &'static [&'static str] {
        R::WRITTEN_BACK
    }

    fn respell(&self, names: &Names, values: &[&Value]) -> Vec<Respelt> {
        R::respell(self.0, names, values)
    }

    fn holders(&self) -> Vec<(u32, RowId)> {
        R::holders(self.0)
    }

    fn follows_other_rows(&self) -> bool {
        R::FOLLOWS_OTHER_ROWS
    }

    fn write_back(&self, changes: &[Change], space: &mut Space) -> Vec<Fault> {
        R::write_back(self.0, changes, space)
    }

    fn is_optional(&self) -> bool {
        R::OPTIONAL
    }
}
