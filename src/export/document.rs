//! The document that holds extracted tables, and its JSON Schema.

use std::collections::BTreeMap;
use std::io::Write;

use rayon::prelude::*;
use schemars::generate::SchemaSettings;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{Sheet, to_json};
use crate::io::yaml::{self, write};
use crate::table::{Catalog, FORMAT_VERSION, Rows, Table, View};
use crate::{Error, Result, Source};

const ROWS_IN_A_PART: usize = 32;
const PARTS_AT_ONCE: usize = 64;

/// Tables together with where they came from: `{format, source, tables}`.
#[derive(Debug, Serialize)]
pub struct Document {
    format: u32,
    pub(crate) source: Source,
    #[serde(serialize_with = "as_map")]
    tables: Vec<(&'static str, Rows)>,
    /// Whether its tables can come back as edits.
    #[serde(skip)]
    is_editable: bool,
    #[serde(skip)]
    pub(super) views: &'static [View],
}

impl Document {
    /// Reads `tables` of `game`, in the order given.
    pub fn extract(game: &impl Catalog, tables: &[Table]) -> Result<Self> {
        let read = tables.iter().map(|table| Ok((table.name(), table.rows()?)));
        Ok(Self::new(game, read.collect::<Result<Vec<_>>>()?))
    }

    /// Holds tables that have been read from `game`, each under its name.
    pub fn new(game: &impl Catalog, tables: impl IntoIterator<Item = (&'static str, Rows)>) -> Self {
        let (source, is_editable) = (game.verification().source(), game.is_editable());
        Self { format: FORMAT_VERSION, source, tables: tables.into_iter().collect(), is_editable, views: game.views() }
    }

    /// Each table's name and rows.
    pub fn tables(&self) -> impl Iterator<Item = (&'static str, &Rows)> {
        self.tables.iter().map(|(name, rows)| (*name, rows))
    }

    /// Writes what [`to_yaml`](super::to_yaml) gives, on all cores and without holding it in memory.
    pub fn write_yaml(&self, stream: &mut dyn Write) -> Result<()> {
        let mut parts = Vec::new();
        for (name, rows) in self.tables() {
            let starts = (0..rows.count().max(1)).step_by(ROWS_IN_A_PART);
            parts.extend(starts.map(|start| (name, rows, start)));
        }
        if parts.is_empty() {
            return write(stream, self);
        }
        // Each part is written as a document of its own, and loses the lines that lead to its rows.
        let part_text = |&(name, rows, start): &(&str, &Rows, usize)| {
            let tables = BTreeMap::from([(name, rows.part(start, ROWS_IN_A_PART))]);
            let text = yaml::to_string(&BTreeMap::from([("tables", tables)]))?;
            let repeated = text.split_inclusive('\n').take(if start == 0 { 1 } else { 2 }).map(str::len).sum::<usize>();
            Ok((text, repeated))
        };
        write(stream, &json!({"format": self.format, "source": self.source}))?;
        stream.write_all(b"tables:\n").map_err(Error::format)?;
        for batch in parts.chunks(PARTS_AT_ONCE) {
            let texts: Vec<Result<(String, usize)>> = batch.par_iter().map(part_text).collect();
            for text in texts {
                let (text, repeated) = text?;
                stream.write_all(&text.as_bytes()[repeated..]).map_err(Error::format)?;
            }
        }
        Ok(())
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

/// The JSON Schema of a [`Document`](super::Document) that holds `tables`, and perhaps others.
pub fn json_schema(tables: &[Table]) -> Result<String> {
    let mut generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let names: Vec<&str> = tables.iter().map(Table::name).collect();
    let lists: Map<String, Value> = (tables.iter())
        .map(|table| (table.name().to_owned(), json!({"type": "array", "items": table.row_schema(&mut generator)})))
        .collect();
    to_json(&json!({
        "$schema": generator.settings().meta_schema,
        "title": format!("romdelve: {}", names.join(", ")),
        "type": "object",
        "required": ["format", "source", "tables"],
        "properties": {
            "format": {"const": FORMAT_VERSION},
            "source": generator.subschema_for::<Source>(),
            "tables": {"type": "object", "required": names, "properties": lists},
        },
        "$defs": generator.take_definitions(true),
    }))
}
