//! Which row of the old side is which of the new.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::Value;

use super::compare::is_same;
use crate::table::{Field, Shape};

/// How many added or removed rows in a run are looked past.
const LONGEST_RUN: usize = 64;

/// The old and the new form of a row. A side that lacks it has null.
pub(super) type Pair = [Value; 2];

/// Pairs the rows by id.
///
/// Ids that only count rows all change when one is added, so such rows are paired within what they belong to: the
/// first thing that they refer to.
pub(super) fn pairs(shape: &Shape, sides: [Vec<Value>; 2]) -> Vec<Pair> {
    let is_counted = shape.field("id").is_some_and(|id| id.is_ordinal);
    let owner = shape.fields().iter().find(|field| is_counted && field.shape.is_ref());
    let mut groups: BTreeMap<Option<u64>, [Vec<Value>; 2]> = BTreeMap::new();
    for (side, rows) in sides.into_iter().enumerate() {
        for row in rows {
            let key = owner.map_or(&row, |owner| &row[&owner.key])["id"].as_u64();
            groups.entry(key).or_default()[side].push(row);
        }
    }
    let lined_up = |[old, new]: [Vec<Value>; 2]| match old.len() > new.len() {
        true => line_up(shape, old, new),
        false => line_up(shape, new, old).into_iter().map(|[new, old]| [old, new]).collect(),
    };
    groups.into_values().flat_map(lined_up).collect()
}

/// The pair without the differences that mean nothing: in numbers that only count another table's rows and, if the
/// table `has_gaps`, in derived fields that one side could not read.
pub(super) fn comparable(shape: &Shape, [mut old, new]: Pair, has_gaps: bool) -> Pair {
    for Field { key, is_ordinal, is_derived, .. } in shape.fields().iter().filter(|field| field.key != "id") {
        let is_gap = has_gaps && *is_derived && (old[key].is_null() || new[key].is_null());
        if (*is_ordinal || is_gap) && old.is_object() && new.is_object() {
            old[key] = new[key].clone();
        }
    }
    [old, new]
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
