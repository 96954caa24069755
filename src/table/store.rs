//! Any table as edits see it: rows that take values and give back bytes.

use std::io::Cursor;
use std::ops::Range;

use binrw::BinWrite;
use serde_json::Value;

use crate::snes::free_space::Space;
use crate::snes::{Address, ReadError};
use crate::words::counted;
use crate::{Error, Result};

/// The stored rows of one table.
pub(crate) trait Store {
    /// The rows' ids, in rising order.
    fn ids(&self) -> Vec<u32>;

    /// Reads the row whose id is at `index` in [`Self::ids`].
    fn draft(&self, index: usize) -> Result<Box<dyn Draft + '_>>;

    /// Whether an edit may leave the end of a row's space unused.
    fn may_shrink(&self) -> bool {
        false
    }

    /// Whether one field decides if a row has another, so that a change cannot be judged by itself.
    fn has_conditions(&self) -> bool {
        false
    }

    /// Whether a row that has outgrown its place can be given another.
    fn can_grow(&self) -> bool {
        false
    }

    /// Whether a row can be made a copy of another, together with that one's scripts.
    fn can_replace(&self) -> bool {
        false
    }

    /// The highest id that a row can have, if rows can be added.
    fn highest_id(&self) -> Option<u32> {
        None
    }

    /// Finds room for `rows`, if the table can grow.
    fn grow(&self, _rows: Vec<RelocatedRow>, _space: &mut Space) -> Result<(), String> {
        Err("this table cannot grow".to_owned())
    }
}

/// One row while it is edited.
pub(crate) trait Draft {
    /// The row as it is exported.
    fn value(&self) -> Result<Value>;

    /// Changes a field to a whole `value` that has been checked against the field's [`Shape`](super::Shape).
    fn set(&mut self, key: &str, value: &Value) -> Result<(), String>;

    /// The row's bytes, or why its values cannot be stored.
    fn pieces(&self) -> Result<Vec<Piece>, String>;

    /// The pieces that have changed, if they can take the place of the `old` ones.
    fn changes(&self, old: &[Piece], may_shrink: bool) -> Result<Vec<Piece>, Misfit> {
        let mut changed = Vec::new();
        for (old, new) in old.iter().zip(self.pieces().map_err(Misfit::Unstorable)?).filter(|(old, new)| *old != new) {
            let (space, size) = (old.bytes.len(), new.bytes.len());
            if size > space || (size < space && !may_shrink) {
                let (limit, cure) = if may_shrink { ("at most", "shorten it") } else { ("exactly", "keep its length") };
                let problem = format!(
                    "the row would take {}, but must take {limit} {space}, and this table's rows cannot be moved; {cure}",
                    counted(size, "byte")
                );
                return Err(Misfit::NoRoom { problem, records: Vec::new() });
            }
            changed.push(new);
        }
        Ok(changed)
    }
}

/// Why a row cannot be written where it is.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Misfit {
    /// It could be written elsewhere. Other rows that have a piece at one of the offsets `records` would change with it.
    #[error("{problem}")]
    NoRoom { problem: String, records: Vec<usize> },
    /// More room would not help.
    #[error("{0}")]
    Unstorable(String),
}

/// Bytes, and where in the image they belong.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub offset: usize,
    pub bytes: Vec<u8>,
}

impl Piece {
    pub fn of(value: &impl for<'a> BinWrite<Args<'a> = ()>, address: Address) -> Result<Self> {
        let mut bytes = Cursor::new(Vec::new());
        value.write_le(&mut bytes).map_err(|error| Error::format(ReadError::of(&error, address)))?;
        Ok(Self { offset: address.offset()?.0, bytes: bytes.into_inner() })
    }

    pub fn offsets(&self) -> Range<usize> {
        self.offset..self.offset + self.bytes.len()
    }

    /// The offsets at which it differs from `image`.
    pub fn changes_to(&self, image: &[u8]) -> impl Iterator<Item = usize> {
        let bytes = self.offsets().zip(&self.bytes);
        bytes.filter(|&(offset, byte)| image.get(offset) != Some(byte)).map(|(offset, _)| offset)
    }
}

/// A stored row that no longer fits its place, or is new.
pub(crate) struct RelocatedRow {
    pub id: u32,
    /// The index of the row that it starts as: itself, or for a new row any other.
    pub source: usize,
    /// Whether it keeps what belongs to that row besides its fields, such as its scripts.
    pub is_copy: bool,
    /// The fields to set, each whole and checked against its description.
    pub values: Vec<(String, Value)>,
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
