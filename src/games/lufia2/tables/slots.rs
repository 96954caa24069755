//! The shapes in which tables are stored, each giving the address of every row.

use crate::games::lufia2::Lufia2;
use crate::snes::Address;
use crate::{Error, Result};

/// Where one row is stored.
#[derive(Debug, Clone, Copy)]
pub(in crate::games::lufia2) struct Slot {
    pub id: u16,
    pub address: Address,
}

/// Rows of `size` bytes, one after another.
pub(super) fn packed(game: &Lufia2, table: &str, size: usize) -> Result<Vec<Slot>> {
    let start = game.locate(table)?;
    (0..game.row_count(table)? as u16).map(|id| slot(table, id, start, usize::from(id) * size)).collect()
}

/// Rows behind a list of 16-bit distances from the list's start.
pub(super) fn relative(game: &Lufia2, table: &str) -> Result<Vec<Slot>> {
    let start = game.locate(table)?;
    let distances = words(game, table, game.row_count(table)?)?;
    (0..).zip(distances).map(|(id, distance)| slot(table, id, start, distance.into())).collect()
}

/// For tables whose ids start at 1.
pub(super) fn from_one(slots: Vec<Slot>) -> Vec<Slot> {
    slots.into_iter().map(|slot| Slot { id: slot.id + 1, ..slot }).collect()
}

/// The first `count` words of a table.
pub(super) fn words(game: &Lufia2, table: &str, count: usize) -> Result<Vec<u16>> {
    let start = game.locate(table)?;
    let rest = game.cartridge.rest(start).unwrap_or_default();
    let words: Vec<u16> = rest.as_chunks().0.iter().take(count).map(|&word| u16::from_le_bytes(word)).collect();
    if words.len() < count {
        return Err(Error::damaged(table, words.len(), start, "the list of rows runs off the end of the image"));
    }
    Ok(words)
}

pub(super) fn slot(table: &str, id: u16, start: Address, distance: usize) -> Result<Slot> {
    let address = start.advanced(distance);
    Ok(Slot { id, address: address.map_err(|_| Error::damaged(table, id.into(), start, "it lies outside the image"))? })
}
