//! What differs between the tables of two images of one game.

mod compare;
mod notes;
mod wording;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::mem::discriminant;

use serde::Serialize;
use serde_json::Value;

pub use notes::{RowNote, RowStatus, Section};

use crate::table::{Ref, Rows, Shape};
use crate::{Error, Game, Result, Source};
use compare::{compare, is_same};

/// Every difference between two games' tables.
///
/// ```
/// use romdelve::{Dump, Trust, diff::Diff};
/// let demo = Dump::demo().open(Trust::KnownOnly)?;
/// assert!(Diff::between(&demo, &demo, &["monsters"])?.changes.is_empty());
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// The side that is compared against.
    pub old: Source,
    /// The other side.
    pub new: Source,
    /// How many bytes of the images differ, within the tables or not. Bytes on one side only count.
    pub differing_bytes: usize,
    /// The tables that could not be compared.
    pub unreadable: Vec<Unreadable>,
    /// The changes, by table, then id, then field.
    pub changes: Vec<Change>,
}

/// One changed field, or a row that is on one side only.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The table's name.
    pub table: &'static str,
    /// The row's id.
    pub id: u64,
    /// The row's name, if it has one: the new name, unless the row was removed.
    pub name: Option<String>,
    /// The field, such as `hp`, `drop.rate` or `chests[2].item`; `None` for a whole row.
    pub field: Option<String>,
    /// The value on the old side, as `extract` writes it; null for a new row.
    pub old: Value,
    /// The value on the new side; null for a removed row.
    pub new: Value,
    /// What to call a row that has no name.
    #[serde(skip)]
    subject: Option<String>,
    /// What the field is.
    #[serde(skip)]
    shape: Shape,
}

/// A table that one side cannot give.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unreadable {
    /// The table's name.
    pub table: &'static str,
    /// The side that cannot give it.
    pub side: Side,
    /// What is wrong with it.
    pub problem: String,
}

/// One of the two games that are compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The one that is compared against.
    Old,
    /// The other.
    New,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Old { "old" } else { "new" })
    }
}

impl Diff {
    /// Compares the `tables` named, or all of them if none is.
    ///
    /// Rows are matched by id. A reference has changed only if its id has, so a renamed item is
    /// one change and not one for each row that refers to it.
    pub fn between(old: &Game, new: &Game, tables: &[&str]) -> Result<Self> {
        if discriminant(old) != discriminant(new) {
            let name = |game: &Game| game.verification().name.clone().unwrap_or_default();
            return Err(Error::WrongGame { found: name(new), wanted: format!("the same game as {}", name(old)) });
        }
        let mut diff = Self {
            old: old.verification().source(),
            new: new.verification().source(),
            differing_bytes: differing_bytes(old.image(), new.image()),
            unreadable: Vec::new(),
            changes: Vec::new(),
        };
        for table in old.choose_tables(tables)?.iter().map(|table| table.name()) {
            let sides = [(Side::Old, old), (Side::New, new)].map(|(side, game)| {
                let unreadable = |error: Error| Unreadable { table, side, problem: error.to_string() };
                game.table(table)
                    .and_then(|table| table.rows())
                    .map_err(|error| diff.unreadable.push(unreadable(error)))
            });
            if let [Ok(old), Ok(new)] = sides {
                let [old, new] = old.without_equal(new);
                if old.count() + new.count() > 0 {
                    diff.compare_table(table, &new.shape(), &by_id(&old)?, &by_id(&new)?);
                }
            }
        }
        Ok(diff)
    }

    fn compare_table(
        &mut self,
        table: &'static str,
        shape: &Shape,
        old: &BTreeMap<u64, Value>,
        new: &BTreeMap<u64, Value>,
    ) {
        for &id in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            let [old, new] = [old, new].map(|rows| rows.get(&id).unwrap_or(&Value::Null));
            let name = new["name"].as_str().or(old["name"].as_str());
            let subject = subject(shape, old, new);
            compare(None, shape, old, new, &mut |field, shape, old, new| {
                let (name, field) = (name.map(str::to_owned), field.map(str::to_owned));
                let (old, new, subject) = (old.clone(), new.clone(), subject.clone());
                self.changes.push(Change { table, id, name, field, old, new, subject, shape: shape.clone() });
            });
        }
    }
}

/// The first thing that a row refers to on both sides, or else the first in its line-up.
fn subject(shape: &Shape, old: &Value, new: &Value) -> Option<String> {
    let refs = shape.fields().iter().filter(|field| field.shape.is_ref());
    let unchanged = refs.filter(|field| is_same(&field.shape, &old[&field.key], &new[&field.key]));
    let line_up = new["slots"].as_array().into_iter().flatten();
    unchanged.map(|field| &new[&field.key]).chain(line_up).find_map(Ref::from_value).map(|subject| subject.name)
}

fn differing_bytes(old: &[u8], new: &[u8]) -> usize {
    // Most blocks are equal, and comparing them whole is much faster than counting.
    let blocks = old.chunks(4096).zip(new.chunks(4096)).filter(|(old, new)| old != new);
    let unequal = blocks.map(|(old, new)| old.iter().zip(new).filter(|(old, new)| old != new).count());
    unequal.sum::<usize>() + old.len().abs_diff(new.len())
}

fn by_id(rows: &Rows) -> Result<BTreeMap<u64, Value>> {
    Ok(rows.to_values()?.into_iter().map(|row| (row["id"].as_u64().expect("every row has an id"), row)).collect())
}
