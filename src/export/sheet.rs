//! A table as a grid of text: a line to each row, and a column to each field however deep it lies.

use std::io::Write;

use serde::Serialize;
use serde_json::Value;

use crate::table::{Rows, Shape, cell};
use crate::{Error, Result};

/// A table flattened for a spreadsheet or a terminal.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Sheet {
    /// Each column's field, such as `drop.rate`.
    pub headings: Vec<String>,
    /// Each row's cells. A list shares one cell, and null is an empty one.
    pub rows: Vec<Vec<String>>,
}

impl Sheet {
    /// The sheet in which a reference has a column for its id and one for its name.
    pub fn for_programs(rows: &Rows) -> Result<Self> {
        Self::of(rows, false)
    }

    /// The sheet in which a reference reads `Name (id)`.
    pub fn for_people(rows: &Rows) -> Result<Self> {
        Self::of(rows, true)
    }

    fn of(rows: &Rows, whole_refs: bool) -> Result<Self> {
        let shape = rows.shape();
        let mut found = Columns::new(whole_refs);
        for row in rows.values() {
            found.add_row(&shape, &row?);
        }
        let columns = found.innermost();
        let cells = |row: Value| columns.iter().map(|column| cell::text(&row, column, 0)).collect();
        Ok(Self {
            headings: columns.iter().map(|column| column.join(".")).collect(),
            rows: rows.values().map(|row| row.map(cells)).collect::<Result<_>>()?,
        })
    }

    /// The sheet as CSV. Text that a spreadsheet would run as a formula gets a `'` before it.
    pub fn to_csv(&self) -> Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for line in std::iter::once(&self.headings).chain(&self.rows) {
            writer.write_record(line.iter().map(|text| cell::guarded(text))).map_err(Error::format)?;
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
    let paths: Vec<Vec<&str>> = columns.iter().map(|column| column.split('.').collect()).collect();
    let mut writer = csv::Writer::from_writer(stream);
    writer.write_record(columns).map_err(Error::format)?;
    for entry in entries {
        let entry = serde_json::to_value(entry).map_err(Error::format)?;
        let cells = paths.iter().map(|path| cell::guarded(&cell::text(&entry, path, 0)));
        writer.write_record(cells).map_err(Error::format)?;
    }
    writer.flush().map_err(Error::format)
}

/// A column is the path of keys that leads from a row to a value, through any lists.
///
/// Rows differ in their paths, since a field that is null has no parts. A path that is new goes just after the one that
/// came before it in its row.
pub(super) struct Columns {
    /// Whether a ref is one value, and not an id and a name.
    whole_refs: bool,
    paths: Vec<Vec<String>>,
    /// The place after the column of the value that this row gave last.
    next: usize,
}

impl Columns {
    pub fn new(whole_refs: bool) -> Self {
        Self { whole_refs, paths: vec![vec!["id".to_owned()]], next: 0 }
    }

    pub fn add_row(&mut self, shape: &Shape, row: &Value) {
        self.next = 0;
        self.add_value(shape, row, &mut Vec::new());
    }

    /// The columns that no other lies within. A field that is null in one row and has parts in another is shown by
    /// its parts.
    pub fn innermost(&self) -> Vec<Vec<&str>> {
        let has_parts = |path: &Vec<String>| self.paths.iter().any(|other| other != path && other.starts_with(path));
        let innermost = self.paths.iter().filter(|path| !has_parts(path));
        innermost.map(|path| path.iter().map(String::as_str).collect()).collect()
    }

    fn add_value<'a>(&mut self, shape: &Shape, value: &'a Value, path: &mut Vec<&'a str>) {
        match value {
            Value::Array(entries) if !entries.is_empty() => {
                entries.iter().for_each(|entry| self.add_value(shape.entry(), entry, path));
            }
            Value::Object(fields) if !(self.whole_refs && shape.is_ref()) => {
                for (key, field) in fields {
                    path.push(key);
                    self.add_value(shape.part(key), field, path);
                    path.pop();
                }
            }
            _ => {
                let place = self.find(path).unwrap_or_else(|| self.insert(path));
                self.next = place + 1;
            }
        }
    }

    fn find(&self, path: &[&str]) -> Option<usize> {
        // It is nearly always the next column, and a search for each value would slow a wide table.
        if self.paths.get(self.next).is_some_and(|known| known == path) {
            return Some(self.next);
        }
        self.paths.iter().position(|known| known == path)
    }

    fn insert(&mut self, path: &[&str]) -> usize {
        self.paths.insert(self.next, path.iter().map(|&key| key.to_owned()).collect());
        self.next
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::table::{Description, Field, Shape};

    #[test]
    fn parts_get_columns_in_their_place_and_lists_share_a_cell() {
        let (monster, list) = (Shape::Ref("monsters".into()), |of| Shape::List { of: Box::new(of), length: None });
        let drop = Shape::Record(vec![Field::new("item", monster.clone())]);
        let shape = Shape::Record(vec![Field::new("drop", drop), Field::new("groups", list(list(monster)))]);
        let bat = json!({"id": 1, "name": "Bat"});
        let rows = vec![
            json!({"id": 0, "drop": null, "groups": [], "hp": -3}),
            json!({"id": 1, "drop": {"item": bat, "rate": 5}, "groups": [[bat, bat], [null]], "hp": 2}),
        ];
        let rows = Rows::new(Description::Given(shape.into()), rows);
        assert_eq!(
            Sheet::for_programs(&rows).unwrap().to_csv().unwrap(),
            "id,drop.item.id,drop.item.name,drop.rate,groups.id,groups.name,hp\n\
             0,,,,,,-3\n1,1,Bat,5,\"1, 1; \",\"Bat, Bat; \",2\n"
        );
        assert_eq!(Sheet::for_people(&rows).unwrap().rows[1], ["1", "Bat (1)", "5", "Bat (1), Bat (1); ", "2"]);
    }

    /// The first release's shops have their `spells` before their `items` in this way.
    #[test]
    fn the_parts_of_a_field_that_was_null_follow_the_column_that_their_row_met_last() {
        let item = json!({"id": 1});
        let rows = vec![
            json!({"id": 0, "coins": null, "items": [item], "spells": null}),
            json!({"id": 1, "coins": null, "items": null, "spells": [item]}),
        ];
        let rows = Rows::new(Description::Given(Shape::Any.into()), rows);
        assert_eq!(Sheet::for_programs(&rows).unwrap().headings, ["id", "coins", "spells.id", "items.id"]);
    }
}
