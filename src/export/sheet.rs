//! A table as a grid of text: a line to each row, and a column to each field however deep it lies.

use std::io::Write;

use serde::Serialize;
use serde_json::Value;

use crate::table::{Rows, Shape, cell};
use crate::{Error, Result};

/// A table flattened for a spreadsheet or a terminal.
#[derive(Debug, Clone, PartialEq, Eq)]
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
        let mut fields = Parts(vec![("id".to_owned(), Parts::default())]);
        for row in rows.values() {
            fields.add(&shape, &row?, whole_refs);
        }
        let columns = fields.columns(&shape);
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
        writer
            .write_record(paths.iter().map(|path| cell::guarded(&cell::text(&entry, path, 0))))
            .map_err(Error::format)?;
    }
    writer.flush().map_err(Error::format)
}

/// The keys that a value has in any row, each with its own parts.
#[derive(Default)]
struct Parts(Vec<(String, Parts)>);

impl Parts {
    /// Adds the keys in `value`. A new one goes after the key before it, which keeps the fields' order.
    fn add(&mut self, shape: &Shape, value: &Value, whole_refs: bool) {
        match value {
            Value::Array(entries) => entries.iter().for_each(|entry| self.add(shape.entry(), entry, whole_refs)),
            Value::Object(fields) if !(whole_refs && shape.is_ref()) => {
                let mut next = 0;
                for (key, field) in fields {
                    let index = self.find_or_insert(key, next);
                    self.0[index].1.add(shape.part(key), field, whole_refs);
                    next = index + 1;
                }
            }
            _ => {}
        }
    }

    fn find_or_insert(&mut self, key: &str, expected: usize) -> usize {
        let is_at = |index: &usize| self.0.get(*index).is_some_and(|(other, _)| other == key);
        std::iter::once(expected).chain(0..self.0.len()).find(is_at).unwrap_or_else(|| {
            self.0.insert(expected, (key.to_owned(), Self::default()));
            expected
        })
    }

    /// The keys that lead to each value without parts. A map that is empty in every row has no column.
    fn columns(&self, shape: &Shape) -> Vec<Vec<&str>> {
        if self.0.is_empty() && !matches!(shape, Shape::Map(_)) {
            return vec![Vec::new()];
        }
        let mut columns = Vec::new();
        for (key, parts) in &self.0 {
            columns.extend(parts.columns(shape.part(key)).iter().map(|rest| [&[key.as_str()], &rest[..]].concat()));
        }
        columns
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::table::{Description, Field};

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
}
