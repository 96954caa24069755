//! Rows as plain values, for what treats every table alike.

use serde_json::Value;

use super::{Ref, Rows};
use crate::{Error, Result};

impl Rows {
    pub(crate) fn to_values(&self) -> Result<Vec<Value>> {
        match serde_json::to_value(self).map_err(Error::format)? {
            Value::Array(rows) => Ok(rows),
            other => Ok(vec![other]),
        }
    }
}

impl Ref {
    /// The reference that `value` is, if it has an id, a name and nothing else.
    pub(crate) fn from_value(value: &Value) -> Option<Self> {
        let fields = value.as_object().filter(|fields| fields.len() == 2)?;
        Some(Self::new(fields.get("id")?.as_u64()?.try_into().ok()?, fields.get("name")?.as_str()?))
    }
}
