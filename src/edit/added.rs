//! Rows that edits add to a table.

use serde_json::Value;

use super::directory::Directory;
use super::field::{self, FieldEdit};
use super::problems::Problems;
use super::rows::{RowEdit, no_such_row};
use crate::table::{Field, Regrown, Shape, Store};

/// The key that names the row which a new one starts as a copy of.
pub(super) const LIKE: &str = "like";
pub(super) const ONLY_FOR_NEW_ROWS: &str =
    "`like` is only for a new row of a stored table; leave it out, or give the id that follows the table's last";

/// Why a row that the table lacks cannot be added.
pub(super) fn refusal(ids: &[u32], next_id: u32, highest_id: Option<u32>) -> String {
    let cure = match highest_id {
        Some(highest) if next_id <= highest => format!("a new row must have the next id, which is {next_id}"),
        Some(highest) => format!("the game has no ids past {highest}, so change a row that it can do without"),
        None => "rows cannot be added to it, so change one that the game can do without".to_owned(),
    };
    format!("{}; {cure}", no_such_row(ids.iter()))
}

/// The new row, if all that is `given` for it is sound.
pub(super) fn row<'a>(
    store: &dyn Store,
    directory: &Directory,
    row: &'a RowEdit<'a>,
    given: &[FieldEdit<'a>],
    problems: &mut Problems,
) -> Option<Regrown> {
    let at = row.first_at();
    let model = match row.fields().find(|(_, key, _)| *key == LIKE) {
        Some((at, _, like)) => Some(problems.ok(&at.field(LIKE), index_of(store, directory, row, like))?),
        None => None,
    };
    // Without a model any row will do to start from, since every field is set.
    let source = model.unwrap_or(0);
    let mut draft = problems.ok(&at, store.draft(source))?;
    let copied = problems.ok(&at, model.map(|_| draft.value()).transpose())?;

    let earlier_problems = problems.count();
    let mut values = field::new_values(directory, given, copied.as_ref(), problems);
    let mut missing = Vec::new();
    for field in left_out(row) {
        match (&copied, &field.shape) {
            (Some(copied), _) => values.push(FieldEdit { row, at, field, value: copied[&field.key].clone() }),
            (None, Shape::Optional(_)) => values.push(FieldEdit { row, at, field, value: Value::Null }),
            (None, _) => missing.push(field.key.as_str()),
        }
    }
    if !missing.is_empty() {
        let problem = format!("this row is new, and lacks {}", missing.join(", "));
        problems.add(&at, format!("{problem}; give them, or start it as a copy with `{LIKE}: ID or NAME`"));
    }
    field::set_all(draft.as_mut(), &values, problems);
    if problems.count() > earlier_problems {
        return None;
    }
    problems.ok(&at, draft.pieces())?;
    Some(Regrown { id: row.id, source, is_copy: model.is_some(), values: field::keys_and_values(values) })
}

/// The stored fields that no file gives for `row`.
fn left_out<'a>(row: &'a RowEdit<'a>) -> impl Iterator<Item = &'a Field> {
    let stored = row.table.shape().fields().iter().filter(|field| field.key != "id" && !field.is_derived);
    stored.filter(|field| row.fields().all(|(_, key, _)| key != field.key))
}

fn index_of(store: &dyn Store, directory: &Directory, row: &RowEdit, like: &Value) -> Result<usize, String> {
    let model = directory.find_old(row.table.name(), like)?;
    store.ids().binary_search(&model.id.into()).map_err(|_| format!("{model} is not a row of this table"))
}
