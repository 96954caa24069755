//! The shapes in which tables are stored, each giving the address of every row.

use std::io::Cursor;

use binrw::BinRead;

use super::anchor::Anchored;
use crate::snes::{Address, ReadError};
use crate::{Error, Result};

/// Where one row is stored.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Slot {
    pub id: u16,
    pub address: Address,
    /// What the table's directory says of the row besides: a list's length, or a chest's map.
    pub detail: u16,
}

impl Slot {
    pub(crate) fn damaged(self, table: &str, problem: impl std::fmt::Display) -> Error {
        Error::damaged(table, self.id.into(), self.address, problem)
    }
}

/// Rows of `size` bytes, one after another.
pub(crate) fn packed(game: &impl Anchored, table: &str, size: usize) -> Result<Vec<Slot>> {
    let start = game.locate(table)?;
    (0..game.row_count(table)? as u16).map(|id| slot(table, id, start, usize::from(id) * size)).collect()
}

/// Rows behind a list of 16-bit distances from the list's start.
pub(crate) fn relative(game: &impl Anchored, table: &str) -> Result<Vec<Slot>> {
    let start = game.locate(table)?;
    let distances = words(game, table, game.row_count(table)?)?;
    (0..).zip(distances).map(|(id, distance)| slot(table, id, start, distance.into())).collect()
}

/// Rows behind a list of `count` 16-bit addresses in the list's own bank.
pub(crate) fn absolute(game: &impl Anchored, table: &str, count: usize) -> Result<Vec<Slot>> {
    let bank = game.locate(table)?.bank();
    let slot = |(id, within)| Slot { id, address: Address::new(bank, within), detail: 0 };
    Ok((0..).zip(words(game, table, count)?).map(slot).collect())
}

/// The first `count` words of a table.
pub(crate) fn words(game: &impl Anchored, table: &str, count: usize) -> Result<Vec<u16>> {
    let start = game.locate(table)?;
    let rest = game.cartridge().rest(start).unwrap_or_default();
    let words: Vec<u16> = rest.as_chunks().0.iter().take(count).map(|&word| u16::from_le_bytes(word)).collect();
    if words.len() < count {
        return Err(Error::damaged(table, words.len(), start, "the list of rows runs off the end of the image"));
    }
    Ok(words)
}

pub(crate) fn slot(table: &str, id: u16, start: Address, distance: usize) -> Result<Slot> {
    let outside = |_| Error::damaged(table, id.into(), start, "it lies outside the image");
    Ok(Slot { id, address: start.advanced(distance).map_err(outside)?, detail: 0 })
}

/// How many bytes a `T` at `slot` takes.
pub(crate) fn size_of<T>(game: &impl Anchored, table: &str, slot: Slot) -> Result<usize>
where
    T: for<'a> BinRead<Args<'a> = ()>,
{
    let measure = || {
        let mut cursor = Cursor::new(game.cartridge().rest(slot.address)?);
        T::read_le(&mut cursor).map_err(|error| ReadError::of(&error, slot.address))?;
        Ok(cursor.position() as usize)
    };
    measure().map_err(|problem: ReadError| slot.damaged(table, problem))
}
