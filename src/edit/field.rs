//! One field of one row, on its way from what a file gives to what is stored.

use serde_json::Value;

use super::directory::Directory;
use super::editor;
use super::problems::{At, Problems};
use super::rows::RowEdit;
use crate::table::{Draft, Field};

/// `value` is as the file gives it, or else, in a `FieldEdit<Value>`, the whole new value that comes of that.
pub(super) struct FieldEdit<'a, V = &'a Value> {
    pub row: &'a RowEdit<'a>,
    /// The row in the file that gives this field.
    pub at: At<'a>,
    pub field: &'a Field,
    pub value: V,
}

impl<'a, V> FieldEdit<'a, V> {
    pub fn table(&self) -> &'static str {
        self.row.table.name()
    }

    pub fn at_field(&self) -> At<'a> {
        self.at.field(&self.field.key)
    }

    pub fn with_value<W>(&self, value: W) -> FieldEdit<'a, W> {
        FieldEdit { row: self.row, at: self.at, field: self.field, value }
    }
}

impl FieldEdit<'_> {
    /// The whole new value that it makes of the `old` one, if it is sound.
    pub fn new_value(&self, directory: &Directory, old: Option<&Value>, problems: &mut Problems) -> Option<Value> {
        match editor::new_value(directory, self.field, old, self.value) {
            Ok(value) => Some(value),
            Err(found) => {
                found.iter().for_each(|(path, problem)| problems.add(&self.at.field(path), problem));
                None
            }
        }
    }
}

/// The whole new value of each of the `given` fields that is sound. A row that is made from nothing has no `old_row`.
pub(super) fn new_values<'a>(
    directory: &Directory,
    given: &[FieldEdit<'a>],
    old_row: Option<&Value>,
    problems: &mut Problems,
) -> Vec<FieldEdit<'a, Value>> {
    let mut values = Vec::new();
    for edit in given {
        let old = old_row.map(|row| &row[&edit.field.key]);
        values.extend(edit.new_value(directory, old, problems).map(|value| edit.with_value(value)));
    }
    values
}

pub(super) fn set_all(draft: &mut dyn Draft, edits: &[FieldEdit<Value>], problems: &mut Problems) {
    for edit in edits {
        problems.ok(&edit.at_field(), draft.set(&edit.field.key, &edit.value));
    }
}

pub(super) fn keys_and_values(edits: Vec<FieldEdit<Value>>) -> Vec<(String, Value)> {
    edits.into_iter().map(|edit| (edit.field.key.clone(), edit.value)).collect()
}
