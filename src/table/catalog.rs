//! A whole game's tables, as exports and diffs see them.

use super::{Ref, Table};
use crate::{Result, Verification};

/// An opened game.
#[doc(hidden)]
pub trait Catalog {
    fn verification(&self) -> &Verification;

    fn image(&self) -> &[u8];

    fn choose_tables(&self, names: &[&str]) -> Result<Vec<Table<'_>>>;

    /// Whether its tables can come back as edits.
    fn is_editable(&self) -> bool;

    /// Whether `other` has the same tables.
    fn is_same_game(&self, other: &Self) -> bool;

    /// Whether an id means the same row in `other`.
    fn shares_ids_with(&self, other: &Self) -> bool;

    /// The game's views for SQL.
    fn views(&self) -> &'static [View];

    /// The rows of `table` that have another picture than in `old`.
    fn changed_pictures(&self, old: &Self, table: &str) -> Vec<Ref>;
}

/// A question that several tables answer together.
#[derive(Debug)]
pub struct View {
    pub(crate) tables: &'static [&'static str],
    /// The statement that makes it.
    pub(crate) sql: &'static str,
}
