//! Values that cannot be edited. An extract holds them, so they are accepted as long as they were not changed.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::problems::{At, Problems};
use super::value::{shown, unknown, whole_number};
use crate::Result;
use crate::games::lufia2::Lufia2;

/// A key in the edits that names no stored field: a derived one, or a mistake.
pub(super) struct Claim<'a> {
    pub at: At<'a>,
    pub table: &'static str,
    pub id: u16,
    pub key: &'a str,
    pub value: &'a Value,
}

type Rows = BTreeMap<i64, Value>;

/// A value may be as it was `before` the edits, or as it is `after` them, since edited games are extracted too.
pub(super) fn check_claims(claims: &[Claim], before: &Lufia2, after: &Lufia2, problems: &mut Problems) {
    for claims in claims.chunk_by(|a, b| a.table == b.table) {
        let table = claims[0].table;
        let Some(old_rows) = problems.ok(&claims[0].at, rows_of(before, table)) else { continue };
        let mut new_rows = None;
        let mut missing = None;
        for claim in claims {
            let id = claim.id.into();
            let old = old_rows.get(&id).and_then(Value::as_object);
            if problems.is_full() || old.and_then(|row| row.get(claim.key)).is_some_and(|old| old == claim.value) {
                continue;
            }
            let new_rows = new_rows.get_or_insert_with(|| rows_of(after, table).unwrap_or_default());
            let rows: Vec<&Map<_, _>> = old.into_iter().chain(new_rows.get(&id).and_then(Value::as_object)).collect();
            if rows.is_empty() {
                if missing.replace(id) != Some(id) {
                    problems.add(&claim.at, no_such_row(old_rows.keys()));
                }
            } else if let Err((path, problem)) = compare_key(claim.key, claim.value, &rows) {
                problems.add(&claim.at.field(&path), problem);
            }
        }
    }
}

pub(super) fn no_such_row<T: std::fmt::Display>(mut ids: impl DoubleEndedIterator<Item = T>) -> String {
    let range = ids.next().zip(ids.next_back()).map(|(first, last)| format!(" (its ids go from {first} to {last})"));
    format!("the table has no such row{}, and rows cannot be added", range.unwrap_or_default())
}

fn rows_of(game: &Lufia2, name: &str) -> Result<Rows> {
    let mut rows = Rows::new();
    for table in game.tables().iter().filter(|table| table.name() == name) {
        rows.extend(table.rows()?.to_values()?.into_iter().filter_map(|row| Some((row["id"].as_i64()?, row))));
    }
    Ok(rows)
}

/// The path of the first part of `given` that is in none of the `maps`, and what is wrong with it.
fn compare_key(key: &str, given: &Value, maps: &[&Map<String, Value>]) -> Result<(), (String, String)> {
    let allowed: Vec<&Value> = maps.iter().filter_map(|map| map.get(key)).collect();
    if allowed.is_empty() {
        let known: Vec<&str> = maps[0].keys().map(String::as_str).collect();
        return Err((key.to_owned(), unknown("key", key, &known)));
    }
    compare(given, &allowed).map_err(|(path, problem)| (format!("{key}{path}"), problem))
}

fn compare(given: &Value, allowed: &[&Value]) -> Result<(), (String, String)> {
    let maps: Vec<_> = allowed.iter().filter_map(|value| value.as_object()).collect();
    let as_long = |list: &&Vec<Value>| given.as_array().is_some_and(|given| given.len() == list.len());
    let lists: Vec<_> = allowed.iter().filter_map(|value| value.as_array()).filter(as_long).collect();
    match given {
        Value::Object(given) if !maps.is_empty() => (given.iter())
            .try_for_each(|(key, given)| compare_key(key, given, &maps))
            .map_err(|(path, problem)| (format!(".{path}"), problem)),
        Value::Array(given) if !lists.is_empty() => (0..).zip(given).try_for_each(|(index, given)| {
            let allowed: Vec<&Value> = lists.iter().map(|list| &list[index]).collect();
            compare(given, &allowed).map_err(|(path, problem)| (format!("[{index}]{path}"), problem))
        }),
        _ if allowed.iter().any(|allowed| is_same(given, allowed)) => Ok(()),
        _ => {
            let (old, new) = (shown(allowed[0]), shown(given));
            let cure = "edit the stored fields that it comes from, and put it back or leave it out";
            Err((String::new(), format!("it is derived, and cannot be changed from {old} to {new}; {cure}")))
        }
    }
}

/// Other programs write `0.0` as `0`, and may round a last digit.
fn is_same(given: &Value, allowed: &Value) -> bool {
    let number = given.as_f64().or_else(|| whole_number(given).map(|whole| whole as f64));
    given == allowed || number.zip(allowed.as_f64()).is_some_and(|(given, allowed)| (given - allowed).abs() < 1e-12)
}
