//! The rows of any table, for what treats every table alike.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{Description, Ref, Shape};
use crate::{Error, Result};

/// The rows of any table, ready to be serialised as a list.
pub struct Rows {
    description: Description,
    rows: Vec<Box<dyn erased_serde::Serialize + Send + Sync>>,
}

crate::debug::briefly!(Rows {});

impl Rows {
    pub(crate) fn new(description: Description, rows: Vec<impl Serialize + Send + Sync + 'static>) -> Self {
        Self { description, rows: rows.into_iter().map(|row| Box::new(row) as _).collect() }
    }

    /// How many rows there are.
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// Up to `count` of them from the one at `start`, to be serialised as a list.
    pub(crate) fn part(&self, start: usize, count: usize) -> impl Serialize {
        &self.rows[start..self.count().min(start + count)]
    }

    /// What each field of a row is.
    pub(crate) fn shape(&self) -> Arc<Shape> {
        self.description.shape()
    }

    /// The row at `index` as plain data.
    pub(crate) fn value(&self, index: usize) -> Result<Value> {
        serde_json::to_value(&self.rows[index]).map_err(Error::format)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = Result<Value>> {
        (0..self.count()).map(|index| self.value(index))
    }

    pub(crate) fn to_values(&self) -> Result<Vec<Value>> {
        self.values().collect()
    }

    /// Each row's id, with its name if it has one.
    pub(super) fn names(&self) -> Vec<Ref> {
        let name_of = |row: Value| {
            let id = row["id"].as_u64()?.try_into().ok()?;
            Some(Ref::new(id, row["name"].as_str().unwrap_or_default()))
        };
        self.values().flatten().filter_map(name_of).collect()
    }

    /// The rows that are not in the same place in `other`, on each side. Text is much cheaper to compare than values.
    pub(crate) fn without_equal(self, other: Self) -> [Self; 2] {
        let text = |row| serde_json::to_vec(row).ok();
        let is_equal: Vec<bool> = self.rows.iter().zip(&other.rows).map(|(one, two)| text(one) == text(two)).collect();
        [self, other].map(|mut side| {
            let mut is_equal = is_equal.iter();
            side.rows.retain(|_| is_equal.next() != Some(&true));
            side
        })
    }
}

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.rows)
    }
}
