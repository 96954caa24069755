//! Values that cannot be edited. An extract holds them, so they are accepted as long as they were not changed.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use serde_json::Value;

use super::Editable;
use super::problems::{At, Problems};
use super::rows::no_such_row;
use super::suggestion::unknown;
use super::value::{shown, whole_number};
use crate::Result;
use crate::table::{Field, Ref, Shape};

/// What the edits say that a derived field is.
pub(super) struct Claim<'a> {
    pub at: At<'a>,
    pub table: &'static str,
    pub id: u32,
    pub field: &'a Field,
    pub value: &'a Value,
}

/// A table's rows by their ids.
pub(super) type Reading = BTreeMap<u64, Value>;

/// The path of a part of a value, and what is wrong with it.
type Mismatch = (String, String);

/// A value may be as it was `before` the edits, or as it is `after` them, since edited games are extracted too. It
/// may also be either of those as the first release wrote it.
pub(super) fn check_claims(claims: &[Claim], before: &dyn Editable, after: &dyn Editable, problems: &mut Problems) {
    for claims in claims.chunk_by(|a, b| a.table == b.table) {
        let table = claims[0].table;
        let Some(current) = problems.ok(&claims[0].at, read(before, table)) else { continue };
        let others = OnceCell::new();
        let mut last_missing = None;
        for claim in claims {
            let (id, key) = (claim.id.into(), &claim.field.key);
            if problems.is_full() || current.get(&id).is_some_and(|row| row[key] == *claim.value) {
                continue;
            }
            let readings = std::iter::once(&current).chain(others.get_or_init(|| other_readings(before, after, table)));
            let allowed: Vec<&Value> = readings.filter_map(|rows| Some(&rows.get(&id)?[key])).collect();
            if allowed.is_empty() {
                if last_missing.replace(id) != Some(id) {
                    problems.add(&claim.at, format!("{}; rows cannot be added to it", no_such_row(current.keys())));
                }
            } else if let Err((path, problem)) = compare(&claim.field.shape, claim.value, &allowed) {
                problems.add(&claim.at.field(&format!("{key}{path}")), problem);
            }
        }
    }
}

fn other_readings(before: &dyn Editable, after: &dyn Editable, table: &str) -> Vec<Reading> {
    let first_editions = [before.first_edition(), after.first_edition()];
    let games = std::iter::once(after).chain(first_editions.iter().flatten().map(Box::as_ref));
    games.filter_map(|game| read(game, table).ok()).collect()
}

pub(super) fn read(game: &dyn Editable, name: &str) -> Result<Reading> {
    let mut rows = Reading::new();
    for table in game.tables().iter().filter(|table| table.name() == name) {
        rows.extend(table.rows()?.to_values()?.into_iter().filter_map(|row| Some((row["id"].as_u64()?, row))));
    }
    Ok(rows)
}

/// Finds the first part of `given` that is in none of the `allowed` values.
fn compare(shape: &Shape, given: &Value, allowed: &[&Value]) -> Result<(), Mismatch> {
    let maps: Vec<_> = allowed.iter().filter_map(|value| value.as_object()).collect();
    let as_long = |list: &&Vec<Value>| given.as_array().is_some_and(|given| given.len() == list.len());
    let lists: Vec<_> = allowed.iter().filter_map(|value| value.as_array()).filter(as_long).collect();
    match given {
        Value::Object(given) if !maps.is_empty() => given.iter().try_for_each(|(key, given)| {
            let allowed: Vec<&Value> = maps.iter().map(|map| map.get(key).unwrap_or(&Value::Null)).collect();
            if !given.is_null() && !maps.iter().any(|map| map.contains_key(key)) {
                let known: Vec<&str> = maps[0].keys().map(String::as_str).collect();
                return Err((format!(".{key}"), unknown("key", key, &known)));
            }
            compare(shape.part(key), given, &allowed).map_err(|(path, problem)| (format!(".{key}{path}"), problem))
        }),
        Value::Array(given) if !lists.is_empty() => (0..).zip(given).try_for_each(|(index, given)| {
            let allowed: Vec<&Value> = lists.iter().map(|list| &list[index]).collect();
            compare(shape.entry(), given, &allowed).map_err(|(path, problem)| (format!("[{index}]{path}"), problem))
        }),
        _ if allowed.iter().any(|allowed| is_same(shape, given, allowed)) => Ok(()),
        _ => {
            let (old, new) = (shown(allowed[0]), shown(given));
            let cure = "edit the stored fields that it comes from, and put it back or leave it out";
            Err((String::new(), format!("it is derived, and cannot be changed from {old} to {new}; {cure}")))
        }
    }
}

fn is_same(shape: &Shape, given: &Value, allowed: &Value) -> bool {
    if let Some(row) = Ref::from_value(allowed).filter(|_| shape.is_ref()) {
        return given.as_str().map_or(*given == row.id, |wanted| row.is_called(wanted));
    }
    // Other programs write `0.0` as `0`, and may round a last digit.
    let number = given.as_f64().or_else(|| whole_number(given).map(|whole| whole as f64));
    given == allowed || number.zip(allowed.as_f64()).is_some_and(|(given, allowed)| (given - allowed).abs() < 1e-12)
}
