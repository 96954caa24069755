//! Values that cannot be edited. An extract holds them, so they are accepted as long as they were not changed.

use std::cell::LazyCell;

use serde_json::{Map, Value};

use super::Editable;
use super::field::FieldEdit;
use super::problems::Problems;
use super::reading::Reading;
use super::suggestion::unknown;
use super::value::{shown, whole_number};
use crate::table::{Ref, Shape};

/// What is wrong with a part of a value.
struct Mismatch {
    /// The way to that part, such as `.drop.rate`.
    path: String,
    problem: String,
}

impl Mismatch {
    /// The same, seen from one `step` further out.
    fn within(self, step: String) -> Self {
        Self { path: step + &self.path, ..self }
    }
}

/// Checks the derived fields that the edits give for one table.
///
/// A value may be as it was `before` the edits, or as it is `after` them, since edited games are extracted too. It
/// may also be either of those as the first release wrote it.
pub(super) fn check(given: &[FieldEdit], before: &dyn Editable, after: &dyn Editable, problems: &mut Problems) {
    let table = given[0].table();
    let Some(original) = problems.ok(&given[0].at, Reading::of(before, table)) else { return };
    let others = LazyCell::new(|| Reading::of(after, table).ok());
    let mut last_missing_row = None;
    for edit in given {
        if problems.is_full() || original.value_for(edit) == Some(edit.value) {
            continue;
        }
        let readings = std::iter::once(&original).chain(&*others);
        let allowed: Vec<&Value> = readings.filter_map(|reading| reading.value_for(edit)).collect();
        if allowed.is_empty() {
            if last_missing_row != Some(edit.row.id) {
                problems.add(&edit.at, original.refusal_of_new_row());
            }
            last_missing_row = Some(edit.row.id);
        } else if let Err(Mismatch { path, problem }) = compare(&edit.field.shape, edit.value, &allowed) {
            problems.add(&edit.at.field(&format!("{}{path}", edit.field.key)), problem);
        }
    }
}

/// Finds the first part of `given` that is in none of the `allowed` values.
fn compare(shape: &Shape, given: &Value, allowed: &[&Value]) -> Result<(), Mismatch> {
    let maps: Vec<_> = allowed.iter().filter_map(|value| value.as_object()).collect();
    let is_as_long = |list: &&Vec<Value>| given.as_array().is_some_and(|given| given.len() == list.len());
    let lists: Vec<_> = allowed.iter().filter_map(|value| value.as_array()).filter(is_as_long).collect();
    match given {
        Value::Object(given) if !maps.is_empty() => compare_maps(shape, given, &maps),
        Value::Array(given) if !lists.is_empty() => compare_lists(shape, given, &lists),
        _ if allowed.iter().any(|allowed| is_same(shape, given, allowed)) => Ok(()),
        _ => {
            let (old, new) = (shown(allowed[0]), shown(given));
            let cure = "edit the stored fields that it comes from, and put it back or leave it out";
            let problem = format!("it is derived, and cannot be changed from {old} to {new}; {cure}");
            Err(Mismatch { path: String::new(), problem })
        }
    }
}

fn compare_maps(shape: &Shape, given: &Map<String, Value>, maps: &[&Map<String, Value>]) -> Result<(), Mismatch> {
    for (key, part) in given {
        if !part.is_null() && !maps.iter().any(|map| map.contains_key(key)) {
            let known: Vec<&str> = maps[0].keys().map(String::as_str).collect();
            return Err(Mismatch { path: format!(".{key}"), problem: unknown("key", key, &known) });
        }
        let allowed: Vec<&Value> = maps.iter().map(|map| map.get(key).unwrap_or(&Value::Null)).collect();
        compare(shape.part(key), part, &allowed).map_err(|mismatch| mismatch.within(format!(".{key}")))?;
    }
    Ok(())
}

fn compare_lists(shape: &Shape, given: &[Value], lists: &[&Vec<Value>]) -> Result<(), Mismatch> {
    for (index, entry) in given.iter().enumerate() {
        let allowed: Vec<&Value> = lists.iter().map(|list| &list[index]).collect();
        compare(shape.entry(), entry, &allowed).map_err(|mismatch| mismatch.within(format!("[{index}]")))?;
    }
    Ok(())
}

fn is_same(shape: &Shape, given: &Value, allowed: &Value) -> bool {
    if let Some(row) = Ref::from_value(allowed).filter(|_| shape.is_ref()) {
        return given.as_str().map_or(*given == row.id, |wanted| row.is_called(wanted));
    }
    // Other programs write `0.0` as `0`, and may round a last digit.
    let number = given.as_f64().or_else(|| whole_number(given).map(|whole| whole as f64));
    given == allowed || number.zip(allowed.as_f64()).is_some_and(|(given, allowed)| (given - allowed).abs() < 1e-12)
}
