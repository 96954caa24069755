//! What differs between two images of one game, as edits would say it.

use std::path::Path;

use serde_json::Value;

use super::check::{Tally, differences, has_offset, unequal_rows};
use super::image::{Editable, EditedRows, Image, has_keys, id_of};
use crate::diagnostic::{At, Diagnostics};
use crate::table::{KEY, Table};
use crate::{Diagnostic, Error, Result};

/// A row in which something differs that edits can change.
pub(crate) struct RowDifference {
    pub table: &'static str,
    /// Its id in the old image, or else in the new.
    pub id: u32,
    pub key: Option<String>,
    /// Each is null where the image lacks the row.
    pub old: Value,
    pub new: Value,
    /// The fields that differ, apart from those that say where a script is stored.
    pub fields: Vec<String>,
    /// How many values that makes.
    values: usize,
}

pub(crate) fn differences_between(
    before: &dyn Editable,
    after: &dyn Editable,
    is_wanted: &dyn Fn(&Table) -> bool,
) -> Vec<RowDifference> {
    let (before, after) = (Image::new(before), Image::new(after));
    let mut rows = Vec::new();
    for table in before.names.tables().iter().filter(|table| is_wanted(table)) {
        let editable = before.editable_fields(table.name());
        if editable.is_empty() {
            continue;
        }
        for [old, new] in unequal_rows(&before, &after, table.name()).into_values() {
            let (mut fields, mut values) = (Vec::new(), 0);
            for field in &editable {
                let count = differences(field, &old[&field.key], &new[&field.key]).len();
                values += count;
                fields.extend((count > 0 && !has_offset(&field.shape)).then(|| field.key.clone()));
            }
            let either = if old.is_null() { &new } else { &old };
            let (id, key) = (id_of(either), either[KEY].as_str().filter(|_| has_keys(table)).map(str::to_owned));
            rows.extend((values > 0).then_some(RowDifference {
                table: table.name(),
                id,
                key,
                old,
                new,
                fields,
                values,
            }));
        }
    }
    rows
}

fn holds_its_own(table: &Table) -> bool {
    !table.reader.writer().follows_other_rows()
}

/// How many values differ in each table that edits can change.
pub(crate) fn tally_between(before: &dyn Editable, after: &dyn Editable) -> Vec<Tally> {
    let rows = differences_between(before, after, &holds_its_own);
    let tally =
        |rows: &[RowDifference]| Tally { table: rows[0].table, values: rows.iter().map(|row| row.values).sum() };
    rows.chunk_by(|one, other| one.table == other.table).map(tally).collect()
}

/// Holds what `file` has made of an image to what edits are held to. Gives the notes, or else all the problems.
pub(crate) fn check_step<G: Editable>(before: &G, after: &G, file: &Path) -> Result<Vec<Diagnostic>> {
    let (problems, at) = (Diagnostics::default(), At::file(file));
    for (old, new) in before.tables().iter().zip(after.tables()) {
        match new.rows() {
            Err(error)
                if old.rows().is_ok()
                    && (new.reader.is_optional()
                        || matches!(error, Error::ChangedCode { .. } | Error::UnknownCode { .. })) =>
            {
                problems.note_once(&at, format!("after it, romdelve can no longer read everything: {error}"));
            }
            Err(error) if old.rows().is_ok() && problems.count() == 0 => {
                problems.add(&at, format!("it would damage {error}"))
            }
            _ => {}
        }
    }
    if problems.count() == 0 {
        let changed: EditedRows = differences_between(before, after, &holds_its_own)
            .into_iter()
            .map(|row| ((row.table, row.id), row.key))
            .collect();
        for breach in after.breaches(before, &changed) {
            let at = at.row(breach.row).field(breach.field.unwrap_or_default());
            if breach.is_fatal { problems.add(&at, breach.message) } else { problems.note(&at, breach.message) }
        }
    }
    problems.into_result().map_err(|problems| Error::Edits { problems })
}
