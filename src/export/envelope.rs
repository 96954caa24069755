//! The document that holds extracted tables.

use serde::{Serialize, Serializer};

use super::Sheet;
use crate::table::{FORMAT_VERSION, Rows, Table};
use crate::{Game, Result, Source};

/// Tables together with where they came from: `{format, source, tables}`.
#[derive(Debug, Serialize)]
pub struct Document {
    format: u32,
    pub(super) source: Source,
    #[serde(serialize_with = "as_map")]
    tables: Vec<(&'static str, Rows)>,
}

impl Document {
    /// Reads `tables` of `game`, in the order given.
    pub fn extract(game: &Game, tables: &[Table]) -> Result<Self> {
        let read = tables.iter().map(|table| Ok((table.name(), table.rows()?)));
        Ok(Self::new(game, read.collect::<Result<Vec<_>>>()?))
    }

    /// Holds tables that have been read from `game`, each under its name.
    pub fn new(game: &Game, tables: impl IntoIterator<Item = (&'static str, Rows)>) -> Self {
        Self { format: FORMAT_VERSION, source: game.verification().source(), tables: tables.into_iter().collect() }
    }

    /// Each table's name and rows.
    pub fn tables(&self) -> impl Iterator<Item = (&'static str, &Rows)> {
        self.tables.iter().map(|(name, rows)| (*name, rows))
    }

    /// The rows as CSV. A spreadsheet can read that only if the document holds one table.
    pub fn to_csv(&self) -> Result<String> {
        self.tables().map(|(_, rows)| Sheet::for_programs(rows)?.to_csv()).collect()
    }
}

fn as_map<S: Serializer>(tables: &[(&str, Rows)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tables.iter().map(|(name, rows)| (name, rows)))
}
