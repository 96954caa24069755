//! Any stored table as edits see it: rows that take values and give back bytes.

use std::io::Cursor;
use std::ops::Range;

use binrw::BinWrite;
use serde_json::Value;

use super::Regrown;
use crate::snes::{Address, ReadError};
use crate::space::Space;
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

    /// Whether a row that has outgrown its place can be given another.
    fn can_grow(&self) -> bool {
        false
    }

    /// The highest id that a row can have, if rows can be added.
    fn highest_id(&self) -> Option<u32> {
        None
    }

    /// Finds room for `rows`, if the table can grow.
    fn grow(&self, _rows: Vec<Regrown>, _space: &mut Space) -> Result<(), String> {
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
