//! A table as a grid of text: a line to each row, and a column to each field however deep it lies.

use std::io::Write;

use serde::Serialize;
use serde_json::Value;

use crate::table::{Ref, Rows};
use crate::{Error, Result};

/// What joins a list's entries within a cell, from the outermost list inwards.
const SEPARATORS: [&str; 3] = ["; ", ", ", " "];
/// Spreadsheets run a cell that begins with one of these.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// A table flattened for a spreadsheet or a terminal.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    /// Each column's field, such as `drop.rate`.
    pub headings: Vec<String>,
    /// Each row's cells. A list shares one cell, and null is an empty one.
    pub rows: Vec<Vec<String>>,
}

/// The keys that lead from a row to one of its values, through any lists.
type Column<'a> = Vec<&'a str>;

impl Sheet {
    /// The sheet in which a reference has a column for its id and one for its name.
    pub fn for_programs(rows: &Rows) -> Result<Self> {
        Ok(Self::of(&rows.to_values()?, false))
    }

    /// The sheet in which a reference reads `Name (id)`.
    pub fn for_people(rows: &Rows) -> Result<Self> {
        Ok(Self::of(&rows.to_values()?, true))
    }

    fn of(rows: &[Value], whole_refs: bool) -> Self {
        let mut columns = vec![vec!["id"]];
        for row in rows {
            find_columns(row, &mut Vec::new(), whole_refs, &mut columns, &mut 0);
        }
        // A field that is null in one row and has parts in another is shown by its parts.
        let has_parts = |column: &Column| columns.iter().any(|other| other != column && other.starts_with(column));
        let columns: Vec<&Column> = columns.iter().filter(|column| !has_parts(column)).collect();
        Self {
            headings: columns.iter().map(|column| column.join(".")).collect(),
            rows: rows.iter().map(|row| columns.iter().map(|column| cell(row, column, 0)).collect()).collect(),
        }
    }

    /// The sheet as CSV. Text that a spreadsheet would run as a formula gets a `'` before it.
    pub fn to_csv(&self) -> Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for line in std::iter::once(&self.headings).chain(&self.rows) {
            writer.write_record(line.iter().map(|cell| inert(cell))).map_err(Error::format)?;
        }
        String::from_utf8(writer.into_inner().map_err(Error::format)?).map_err(Error::format)
    }
}

/// Writes any list as CSV, an entry at a time, with cells as a [`Sheet`] has them.
///
/// `columns` names the fields, such as `chests.name`, so the headings do not depend on what the list holds.
pub fn write_csv(
    stream: &mut dyn Write,
    columns: &[&str],
    entries: impl IntoIterator<Item = impl Serialize>,
) -> Result<()> {
    let paths: Vec<Column> = columns.iter().map(|column| column.split('.').collect()).collect();
    let mut writer = csv::Writer::from_writer(stream);
    writer.write_record(columns).map_err(Error::format)?;
    for entry in entries {
        let entry = serde_json::to_value(entry).map_err(Error::format)?;
        writer.write_record(paths.iter().map(|path| inert(&cell(&entry, path, 0)))).map_err(Error::format)?;
    }
    writer.flush().map_err(Error::format)
}

/// Adds each new column at `next`, just after the one last met, which keeps the fields' order.
fn find_columns<'a>(
    value: &'a Value,
    path: &mut Column<'a>,
    whole_refs: bool,
    columns: &mut Vec<Column<'a>>,
    next: &mut usize,
) {
    match value {
        Value::Array(entries) if !entries.is_empty() => {
            entries.iter().for_each(|entry| find_columns(entry, path, whole_refs, columns, next));
        }
        Value::Object(fields) if path.is_empty() || !(whole_refs && Ref::from_value(value).is_some()) => {
            for (key, field) in fields {
                path.push(key);
                find_columns(field, path, whole_refs, columns, next);
                path.pop();
            }
        }
        _ => {
            // It is nearly always the next column, or the last again for a list's entries.
            let known = (next.saturating_sub(1)..columns.len()).chain(0..*next).find(|&at| columns[at] == *path);
            if known.is_none() {
                columns.insert(*next, path.clone());
            }
            *next = known.unwrap_or(*next) + 1;
        }
    }
}

fn cell(value: &Value, path: &[&str], depth: usize) -> String {
    match (value, path) {
        (Value::Null, _) => String::new(),
        (Value::Array(entries), _) => {
            let cells: Vec<String> = entries.iter().map(|entry| cell(entry, path, depth + 1)).collect();
            cells.join(SEPARATORS[depth.min(SEPARATORS.len() - 1)])
        }
        (Value::Object(_), [key, rest @ ..]) => cell(&value[key], rest, depth),
        (Value::String(text), _) => text.clone(),
        _ => Ref::from_value(value).map_or_else(|| value.to_string(), |reference| reference.to_string()),
    }
}

fn inert(cell: &str) -> String {
    let is_negative_number = cell.starts_with('-') && serde_json::from_str::<f64>(cell).is_ok();
    let would_run = cell.trim_start().starts_with(FORMULA_STARTS) || cell.starts_with(['\t', '\r']);
    if would_run && !is_negative_number { format!("'{cell}") } else { cell.to_owned() }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn parts_get_columns_in_their_place_and_lists_share_a_cell() {
        let bat = json!({"id": 1, "name": "Bat"});
        let rows = [
            json!({"id": 0, "drop": null, "groups": [], "hp": -3}),
            json!({"id": 1, "drop": {"item": bat, "rate": 5}, "groups": [[bat, bat], [null]], "hp": 2}),
        ];
        assert_eq!(
            Sheet::of(&rows, false).to_csv().unwrap(),
            "id,drop.item.id,drop.item.name,drop.rate,groups.id,groups.name,hp\n\
             0,,,,,,-3\n1,1,Bat,5,\"1, 1; \",\"Bat, Bat; \",2\n"
        );
        assert_eq!(Sheet::of(&rows, true).rows[1], ["1", "Bat (1)", "5", "Bat (1), Bat (1); ", "2"]);
    }

    #[test]
    fn a_list_has_the_columns_that_are_asked_for_even_when_it_is_empty() {
        let csv = |entries: &[Value]| {
            let mut bytes = Vec::new();
            write_csv(&mut bytes, &["skip", "chests.name"], entries).unwrap();
            String::from_utf8(bytes).unwrap()
        };
        let hit = json!({"seed": 1, "skip": 7, "chests": [{"name": "=Iris"}, {"name": "Potion"}]});
        assert_eq!(csv(&[hit]), "skip,chests.name\n7,'=Iris; Potion\n");
        assert_eq!(csv(&[]), "skip,chests.name\n");
    }

    #[test]
    fn no_text_is_left_as_a_formula() {
        for text in ["=1+1", "+A1", "-A1", "-inf", "-1; -2", "@SUM(A1)", " =A1", "\tx"] {
            assert_eq!(inert(text), format!("'{text}"));
        }
        assert_eq!(["-1.5", "a=b"].map(inert), ["-1.5", "a=b"]);
    }
}
