//! Rows as plain values, for what treats every table alike.

use serde_json::Value;

use super::{Ref, Rows};
use crate::{Error, Result};

impl Rows {
    pub(crate) fn to_values(&self) -> Result<Vec<Value>> {
        self.0.iter().map(|row| serde_json::to_value(row).map_err(Error::format)).collect()
    }

    /// The rows that are not in the same place in `other`, on each side. Text is much cheaper to compare than values.
    pub(crate) fn without_equal(self, other: Self) -> [Self; 2] {
        let text = |row| serde_json::to_vec(row).ok();
        let is_equal: Vec<bool> = self.0.iter().zip(&other.0).map(|(one, two)| text(one) == text(two)).collect();
        [self, other].map(|mut rows| {
            let mut is_equal = is_equal.iter();
            rows.0.retain(|_| is_equal.next() != Some(&true));
            rows
        })
    }
}

impl Ref {
    /// The reference that `value` is, if it has an id, a name and nothing else.
    pub(crate) fn from_value(value: &Value) -> Option<Self> {
        let fields = value.as_object().filter(|fields| fields.len() == 2)?;
        Some(Self::new(fields.get("id")?.as_u64()?.try_into().ok()?, fields.get("name")?.as_str()?))
    }
}
