//! What the tables of every game have in common.

mod reference;
mod value;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

pub use reference::{Ref, find};

pub(crate) use reference::nearest;

use crate::Result;

/// The `format` of the documents of tables that this release writes.
pub const FORMAT_VERSION: u32 = 1;

/// The row type of one table of one game.
pub(crate) trait Row: Serialize + JsonSchema + Sized + Send + Sync + 'static {
    /// What the table is read from.
    type Game;
    /// The table's name in output and on the command line.
    const TABLE: &'static str;
    /// Whether a row's `name` only repeats that of another table's row.
    const BORROWS_NAME: bool = false;

    /// Reads every row, and as little of other tables as their names need.
    fn read_all(game: &Self::Game) -> Result<Vec<Self>>;

    /// Where the table is stored; `None` if it is derived from others.
    fn place(game: &Self::Game) -> Result<Option<Place>>;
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

/// One table of an opened game. Nothing is parsed until it is asked for.
pub struct Table<'game> {
    name: &'static str,
    pub(crate) borrows_name: bool,
    rows: Box<dyn Fn() -> Result<Rows> + 'game>,
    place: Box<dyn Fn() -> Result<Option<Place>> + 'game>,
    row_schema: fn(&mut SchemaGenerator) -> Schema,
}

impl<'game> Table<'game> {
    pub(crate) fn of<R: Row>(game: &'game R::Game) -> Self {
        Self {
            name: R::TABLE,
            borrows_name: R::BORROWS_NAME,
            rows: Box::new(|| Ok(Rows(R::read_all(game)?.into_iter().map(|row| Box::new(row) as _).collect()))),
            place: Box::new(|| R::place(game)),
            row_schema: SchemaGenerator::subschema_for::<R>,
        }
    }

    /// The table's name in output and on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Reads the rows.
    pub fn rows(&self) -> Result<Rows> {
        (self.rows)()
    }

    /// Where the table is stored; `None` if it is derived from others.
    pub fn place(&self) -> Result<Option<Place>> {
        (self.place)()
    }

    pub(crate) fn row_schema(&self, generator: &mut SchemaGenerator) -> Schema {
        (self.row_schema)(generator)
    }
}

crate::debug::briefly!(Table<'_> { name });

/// The rows of any table, ready to be serialised as a list.
pub struct Rows(Vec<Box<dyn erased_serde::Serialize + Send + Sync>>);

impl Rows {
    /// How many rows there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }
}

crate::debug::briefly!(Rows {});

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}
