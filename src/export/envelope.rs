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
    /// Whether its tables can come back as edits.
    #[serde(skip)]
    is_editable: bool,
}

impl Document {
    /// Reads `tables` of `game`, in the order given.
    pub fn extract(game: &Game, tables: &[Table]) -> Result<Self> {
        let read = tables.iter().map(|table| Ok((table.name(), table.rows()?)));
        Ok(Self::new(game, read.collect::<Result<Vec<_>>>()?))
    }

    /// Holds tables that have been read from `game`, each under its name.
    pub fn new(game: &Game, tables: impl IntoIterator<Item = (&'static str, Rows)>) -> Self {
        let (source, is_editable) = (game.verification().source(), matches!(game, Game::Lufia2(_) | Game::Spec(_)));
        Self { format: FORMAT_VERSION, source, tables: tables.into_iter().collect(), is_editable }
    }

    /// Each table's name and rows.
    pub fn tables(&self) -> impl Iterator<Item = (&'static str, &Rows)> {
        self.tables.iter().map(|(name, rows)| (*name, rows))
    }

    /// The rows as a CSV file. A spreadsheet can read that only if the document holds one table.
    ///
    /// Where the game can be edited, a last column names the source in every row, and so survives sorting and deleting.
    pub fn to_csv(&self) -> Result<String> {
        let mut csv = String::new();
        for (_, rows) in self.tables() {
            let mut sheet = Sheet::for_programs(rows)?;
            if self.is_editable {
                sheet.headings.push(Source::HEADING.to_owned());
                sheet.rows.iter_mut().for_each(|row| row.push(self.source.mark()));
            }
            csv += &sheet.to_csv()?;
        }
        // Without a byte-order mark, Excel on Windows takes the file for one in the local code page.
        Ok(if csv.is_ascii() { csv } else { format!("\u{FEFF}{csv}") })
    }
}

fn as_map<S: Serializer>(tables: &[(&str, Rows)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tables.iter().map(|(name, rows)| (name, rows)))
}
