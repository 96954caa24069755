//! Edits that a table must carry out itself, since they are more than new bytes in an old place.

use serde_json::Value;

/// A stored row that no longer fits its place, or is new.
pub(crate) struct Regrown {
    pub id: u32,
    /// The index of the row that it starts as: itself, or for a new row any other.
    pub source: usize,
    /// Whether it keeps what belongs to that row besides its fields, such as its scripts.
    pub is_copy: bool,
    /// The fields to set, each whole and checked against its description.
    pub values: Vec<(String, Value)>,
}

/// A new value for one of a table's [`Row::WRITTEN_BACK`](super::Row::WRITTEN_BACK) fields.
pub(crate) struct Change {
    pub id: u32,
    pub key: String,
    /// What it is in the image that is being changed; null if the table has no such row yet.
    pub old: Value,
    /// The whole new value, checked against the field's description.
    pub new: Value,
}

/// Why a [`Change`] cannot be made.
pub(crate) struct Fault {
    pub id: u32,
    pub key: String,
    pub message: String,
}

/// A value as it would be exported once it has been written, or all that is wrong with it.
pub(crate) type Respelt = Result<Value, Vec<String>>;

/// The respelling of `values` that have only one spelling.
pub(super) fn as_given(values: &[&Value]) -> Vec<Respelt> {
    values.iter().map(|&value| Ok(value.clone())).collect()
}

/// A row of some table: the table's name, and the row's id.
pub(crate) type RowId = (&'static str, u32);

/// A limit of the game that a row is past.
pub(crate) struct Breach {
    pub row: RowId,
    pub field: Option<&'static str>,
    /// The rule, what would happen in play, and the way out.
    pub message: String,
    /// Whether the game is sure to break. If not, the author is only warned.
    pub is_fatal: bool,
}

impl Change {
    pub fn fault(&self, message: impl std::fmt::Display) -> Fault {
        Fault { id: self.id, key: self.key.clone(), message: message.to_string() }
    }
}
