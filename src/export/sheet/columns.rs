//! Which columns a sheet needs for its rows, and in which order. Scripts rely on that order.

use serde_json::Value;

use crate::table::Shape;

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
