//! A table as one image exports it, to compare edits with.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Editable;
use super::field::FieldEdit;
use super::rows::no_such_row;
use crate::Result;

/// The rows by their ids.
#[derive(Default)]
pub(super) struct Reading(BTreeMap<u64, Value>);

impl Reading {
    pub fn of(game: &dyn Editable, name: &str) -> Result<Self> {
        let Some(table) = game.tables().into_iter().find(|table| table.name() == name) else {
            return Ok(Self::default());
        };
        let rows = table.rows()?.to_values()?;
        Ok(Self(rows.into_iter().filter_map(|row| Some((row["id"].as_u64()?, row))).collect()))
    }

    /// What the field that `edit` is for holds here, unless there is no such row.
    pub fn value_for<V>(&self, edit: &FieldEdit<V>) -> Option<&Value> {
        Some(&self.0.get(&edit.row.id.into())?[&edit.field.key])
    }

    /// What to tell the author of an edit to a row that is not here.
    pub fn refusal_of_new_row(&self) -> String {
        format!("{}; rows cannot be added to it", no_such_row(self.0.keys()))
    }
}
