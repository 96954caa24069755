//! A built-in table, which is the type of its rows.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Description, Names, Place, Reader, Ref, Rows, Store, Table, WriteBack, Writer};
use crate::Result;

/// The row type of one table of one game. A [`Record`](super::Record) is one that edits can change.
pub(crate) trait Row: Serialize + JsonSchema + Sized + Send + Sync + 'static {
    /// What the table is read from.
    type Game: Sync;
    /// The table's name in output and on the command line.
    const TABLE: &'static str;
    /// Whether an image counts as sound without this table, so that its damage is only a warning.
    const OPTIONAL: bool = false;
    /// How edits reach the fields that no record holds.
    const WRITE_BACK: WriteBack<Self::Game> = WriteBack::NONE;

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

    /// As [`Reader::store`].
    fn store<'a>(_game: &'a Self::Game, _names: &'a Names<'a>) -> Result<Option<Box<dyn Store + 'a>>> {
        Ok(None)
    }
}

impl<'game> Table<'game> {
    pub(crate) fn of<R: Row>(game: &'game R::Game) -> Self {
        Self::new(R::TABLE, BuiltIn::<R>((game, R::WRITE_BACK)))
    }
}

struct BuiltIn<'game, R: Row>((&'game R::Game, WriteBack<R::Game>));

impl<'game, R: Row> BuiltIn<'game, R> {
    fn game(&self) -> &'game R::Game {
        self.0.0
    }
}

impl<R: Row> Reader for BuiltIn<'_, R> {
    fn description(&self) -> Description {
        Description::of::<R>()
    }

    fn rows(&self) -> Result<Rows> {
        Ok(Rows::new(self.description(), R::read_all(self.game())?))
    }

    fn place(&self) -> Result<Option<Place>> {
        R::place(self.game())
    }

    fn names(&self) -> Vec<Ref> {
        R::names(self.game())
    }

    fn store<'a>(&'a self, names: &'a Names<'a>) -> Result<Option<Box<dyn Store + 'a>>> {
        R::store(self.game(), names)
    }

    fn warnings(&self) -> Vec<String> {
        R::warnings(self.game())
    }

    fn writer(&self) -> &dyn Writer {
        &self.0
    }

    fn is_optional(&self) -> bool {
        R::OPTIONAL
    }
}
