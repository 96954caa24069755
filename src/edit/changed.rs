//! The rows that edits have changed, and whether the tables can still be read with them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::Editable;
use super::problems::{At, Problems};
use super::rows::RowEdit;
use crate::Error;

/// The rows whose bytes have changed, by table and id, each with the first file that edits it.
#[derive(Default)]
pub(crate) struct ChangedRows(BTreeMap<(&'static str, u32), PathBuf>);

impl ChangedRows {
    pub(super) fn add(&mut self, row: &RowEdit) {
        self.0.entry((row.table.name(), row.id)).or_insert_with(|| row.first_file().to_owned());
    }

    pub(super) fn rows(&self) -> BTreeSet<(&'static str, u32)> {
        self.0.keys().copied().collect()
    }

    /// Where a row was edited, if it is one of these.
    pub fn at(&self, table: &'static str, id: u32) -> Option<At<'_>> {
        self.0.get(&(table, id)).map(|file| At::file(file).table(table).row(id))
    }

    pub(super) fn has_table(&self, table: &'static str) -> bool {
        self.0.range((table, 0)..=(table, u32::MAX)).next().is_some()
    }

    /// Refuses edits that damage a table, as a script offset that points at no script does.
    pub(super) fn check_readable(&self, before: &dyn Editable, after: &dyn Editable, problems: &mut Problems) {
        let Some(first_file) = self.0.values().next() else { return };
        // A table that is derived from a damaged one fails with the same error.
        let mut told = BTreeSet::new();
        for (old, new) in before.tables().iter().zip(after.tables()) {
            let must_hold = !old.reader.is_optional() || self.has_table(old.name());
            if must_hold
                && let Err(error) = new.rows()
                && old.rows().is_ok()
                && told.insert(error.to_string())
            {
                let at = self.culprit(&error).unwrap_or(At::file(first_file));
                problems.add(&at, format!("the edits would damage {error}"));
            }
        }
    }

    /// A changed row with the damaged row's id. It may be of another table, as a monster is that leads to its script.
    fn culprit(&self, damage: &Error) -> Option<At<'_>> {
        let Error::Damaged { row, .. } = *damage else { return None };
        let &(table, id) = self.0.keys().find(|(_, id)| *id as usize == row)?;
        self.at(table, id)
    }
}
