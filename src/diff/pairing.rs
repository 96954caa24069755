//! Which row of the old side is which of the new.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::Value;

use crate::Result;
use crate::table::compare::is_same;
use crate::table::{Field, Rows, Shape};

/// How many added or removed rows in a run are looked past.
const LONGEST_RUN: usize = 64;

/// The old and the new form of a row. A side that lacks it has null.
pub(super) type Pair = [Value; 2];

/// What tells that two rows are the same one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Id,
    /// The name, in a table whose rows have one.
    Name,
}

/// Shows `found` each pair, in the order of the ids. Only one group of rows is in memory at a time.
///
/// Ids that only count rows all change when one is added, so such rows are paired within what they belong to: the
/// first thing that they refer to.
pub(super) fn for_each_pair(
    shape: &Shape,
    sides: [&Rows; 2],
    key: Key,
    found: &mut dyn FnMut(Pair) -> Result<()>,
) -> Result<()> {
    if key == Key::Name && shape.field("name").is_some() {
        return by_name(shape, [sides[0].to_values()?, sides[1].to_values()?]).into_iter().try_for_each(found);
    }
    let is_counted = shape.field("id").is_some_and(|id| id.is_ordinal);
    let owner = shape.fields().iter().find(|field| is_counted && field.shape.is_ref());
    let mut places = Vec::with_capacity(sides[0].count() + sides[1].count());
    for (side, rows) in sides.iter().enumerate() {
        for (index, row) in rows.values().enumerate() {
            let row = row?;
            let group = owner.map_or(&row, |owner| &row[&owner.key])["id"].as_u64();
            places.push(Place { group, side, index });
        }
    }
    places.sort_by_key(|place| place.group);
    for group in places.chunk_by(|a, b| a.group == b.group) {
        let mut rows = [Vec::new(), Vec::new()];
        for &Place { side, index, .. } in group {
            rows[side].push(sides[side].value(index)?);
        }
        pairs_in_group(shape, rows).into_iter().try_for_each(&mut *found)?;
    }
    Ok(())
}

/// Where a row is, and the id of the group that it is paired within.
struct Place {
    group: Option<u64>,
    side: usize,
    index: usize,
}

fn by_name(shape: &Shape, sides: [Vec<Value>; 2]) -> Vec<Pair> {
    let mut groups: BTreeMap<String, [Vec<Value>; 2]> = BTreeMap::new();
    for (side, rows) in sides.into_iter().enumerate() {
        for row in rows {
            groups.entry(row["name"].to_string()).or_default()[side].push(row);
        }
    }
    let mut pairs: Vec<Pair> = groups.into_values().flat_map(|rows| pairs_in_group(shape, rows)).collect();
    pairs.sort_by_key(|[old, new]| (new["id"].as_u64().or(old["id"].as_u64()), !new.is_null()));
    pairs
}

fn pairs_in_group(shape: &Shape, [old, new]: [Vec<Value>; 2]) -> Vec<Pair> {
    if old.len() > new.len() {
        return line_up(shape, old, new);
    }
    line_up(shape, new, old).into_iter().map(|[new, old]| [old, new]).collect()
}

/// The pair without the differences that mean nothing: in numbers that only count another table's rows, and in the
/// parts that one side has left out of the fields that `may_have_gaps`.
pub(super) fn comparable(shape: &Shape, [mut old, new]: Pair, may_have_gaps: &[&str]) -> Pair {
    if old.is_object() && new.is_object() {
        for Field { key, is_ordinal, .. } in shape.fields().iter().filter(|field| field.key != "id") {
            if *is_ordinal {
                old[key] = new[key].clone();
            } else if may_have_gaps.contains(&key.as_str()) {
                close_gaps(&mut old[key], &new[key]);
            }
        }
    }
    [old, new]
}

fn close_gaps(old: &mut Value, new: &Value) {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => old.iter_mut().for_each(|(key, old)| close_gaps(old, &new[key])),
        (Value::Array(old), Value::Array(new)) => old.iter_mut().zip(new).for_each(|(old, new)| close_gaps(old, new)),
        (old, new) if old.is_null() || new.is_null() => *old = new.clone(),
        _ => {}
    }
}

/// Keeps the order, and gives each of the `fewer` rows the likest of the `more` that it can have.
fn line_up(shape: &Shape, more: Vec<Value>, fewer: Vec<Value>) -> Vec<Pair> {
    let mut spare = more.len() - fewer.len();
    let mut more = more.into_iter();
    let mut pairs = Vec::new();
    for row in fewer {
        let candidates = more.as_slice().iter().take(spare.min(LONGEST_RUN) + 1).enumerate();
        let best = candidates.filter(|_| spare > 0).min_by_key(|(_, other)| Reverse(likeness(shape, other, &row)));
        let skipped = best.map_or(0, |(index, _)| index);
        spare -= skipped;
        pairs.extend(more.by_ref().take(skipped).map(|alone| [alone, Value::Null]));
        pairs.extend(more.next().map(|other| [other, row]));
    }
    pairs.extend(more.map(|alone| [alone, Value::Null]));
    pairs
}

/// Each equal field counts 100, and a text as much as it is alike.
fn likeness(shape: &Shape, one: &Value, two: &Value) -> u32 {
    let score = |shape: &Shape, one: &Value, two: &Value| match (shape, one, two) {
        (Shape::Prose, Value::String(one), Value::String(two)) => (100.0 * strsim::sorensen_dice(one, two)) as u32,
        _ => 100 * u32::from(is_same(shape, one, two)),
    };
    let compared = shape.fields().iter().filter(|field| !field.is_ordinal);
    compared.map(|field| score(&field.shape, &one[&field.key], &two[&field.key])).sum()
}
