//! A few rows of a table, as a person copies them from a wiki into a sheet.

use std::path::Path;

use super::check_count;
use crate::edit::sheet::numbers::Notation;
use crate::io::input;
use crate::{Error, Result};

const FILE_LIMIT: u64 = 1 << 20;
const MOST_ROWS: usize = 500;
const MOST_COLUMNS: usize = 32;
/// The headings of a column that only counts the rows.
const COUNTERS: [&str; 6] = ["id", "no", "number", "index", "row", ""];

/// The numbers that are known of some rows, in any order.
#[derive(Debug, Clone)]
pub struct KnownRows {
    /// Each column's heading, as the name of a field.
    pub(super) names: Vec<String>,
    /// Each column's numbers.
    pub(super) columns: Vec<Vec<i64>>,
}

impl KnownRows {
    /// Reads a sheet whose cells are parted by commas, semicolons, tabs or bars. Its columns of text are passed over.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_csv(&input::text(&input::read(path.as_ref(), FILE_LIMIT)?)?)
    }

    /// The same, from the file's text.
    pub fn from_csv(text: &str) -> Result<Self> {
        let numbers_in =
            |cells: &[String]| cells.iter().filter(|cell| Notation::certainly_whole(cell) != Ok(None)).count();
        let splits = [b',', b';', b'\t', b'|'].map(|separator| lines(text, separator));
        // With the wrong separator, the headings stay in one cell.
        let headed = splits.into_iter().filter_map(|mut lines| {
            let rows = lines.split_off(lines.iter().position(|(_, cells)| numbers_in(cells) > 0)?);
            Some((lines.pop()?.1, rows))
        });
        let Some((headings, rows)) = headed.rev().max_by_key(|(headings, _)| headings.len()) else {
            return Err(Error::format("it must have a line of headings, such as hp,gold, and then rows of numbers"));
        };
        let has_a_stray = |cells: &[String]| cells.iter().skip(headings.len()).any(|cell| !cell.is_empty());
        if let Some((line, _)) = rows.iter().find(|(_, cells)| has_a_stray(cells)) {
            return Err(Error::format(format_args!("line {line} has more cells than headings; write 1,000 as 1000")));
        }
        check_count("rows", rows.len(), 2..=MOST_ROWS)?;

        let mut known = Self { names: Vec::new(), columns: Vec::new() };
        for (index, heading) in headings.iter().enumerate() {
            let name = field_name(heading);
            let is_numeral = |cell: &String| cell.starts_with(|sign: char| sign.is_numeric() || "$-+".contains(sign));
            let is_text = !rows.iter().any(|(_, cells)| cells.get(index).is_some_and(is_numeral));
            if COUNTERS.contains(&name.as_str()) || name == "name" || is_text {
                continue;
            }
            let number = |(line, cells): &(u64, Vec<String>)| {
                let cell = cells.get(index).map_or("", String::as_str);
                let number = Notation::certainly_whole(cell).map_err(|why| format!("line {line}: {why}"))?;
                let cure = "fill it in, or leave out the row or the column";
                number.ok_or(format!("line {line} has no whole number under {heading:?}; {cure}"))
            };
            let column = rows.iter().map(number).collect::<Result<_, String>>().map_err(Error::format)?;
            if known.names.contains(&name) {
                return Err(Error::format(format_args!("two columns are called {name}; give each its own heading")));
            }
            known.columns.push(column);
            known.names.push(name);
        }
        check_count("columns of numbers", known.columns.len(), 2..=MOST_COLUMNS)?;
        Ok(known)
    }

    pub(super) fn count(&self) -> usize {
        self.columns[0].len()
    }

    pub(super) fn without(&self, column: usize) -> Self {
        let mut rest = self.clone();
        rest.names.remove(column);
        rest.columns.remove(column);
        rest
    }
}

/// The lines that hold anything but a rule, each after its number.
fn lines(text: &str, separator: u8) -> Vec<(u64, Vec<String>)> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let filled = records.filter(|record| record.iter().any(|cell| cell.contains(char::is_alphanumeric)));
    filled
        .map(|record| (record.position().map_or(0, csv::Position::line), record.iter().map(Into::into).collect()))
        .collect()
}

/// Only letters and digits are kept, so that the name is safe in a spec.
fn field_name(heading: &str) -> String {
    let words = heading.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase().chars().take(64).collect()
}
