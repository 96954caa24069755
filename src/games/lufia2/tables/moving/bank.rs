//! One table's bank while it is laid out: a word for each row, the old records in one piece, and then the new ones.

use std::ops::Range;

use crate::snes::BANK_SIZE;
use crate::space::Space;

pub(super) struct Bank {
    bytes: Vec<u8>,
    /// Where in the image the first of `bytes` would lie, going by the old records.
    origin: usize,
    /// The stretches that nothing uses, in rising order.
    free: Vec<Range<usize>>,
}

impl Bank {
    /// A bank with room for `rows` words, and a copy of `image` from the first byte `in_use` to the last.
    ///
    /// Those bytes keep their distances, so scripts that hacks spread over several records still work. If the table
    /// already has a bank to itself, at `own`, they also keep their places. `None` if they do not fit.
    pub fn holding(image: &[u8], mut in_use: Vec<Range<usize>>, rows: usize, own: Option<usize>) -> Option<Self> {
        in_use.sort_by_key(|range| range.start);
        let first = in_use.first().map_or(own.unwrap_or(0) + 2 * rows, |range| range.start);
        let last = in_use.iter().map(|range| range.end).max().unwrap_or(first);
        let latest_origin = first.checked_sub(2 * rows)?;
        let origin = own.unwrap_or(latest_origin).min(latest_origin);
        // Earlier versions filled a table's own bank to its very end.
        let size = if own == Some(origin) {
            (last - origin).clamp(Space::LARGEST, BANK_SIZE - origin % BANK_SIZE)
        } else {
            Space::LARGEST
        };
        let mut bytes = vec![0; size];
        bytes.get_mut(first - origin..last - origin)?.copy_from_slice(image.get(first..last)?);

        let mut free = Vec::new();
        let mut end = 2 * rows;
        for range in in_use {
            free.push(end..range.start - origin);
            end = end.max(range.end - origin);
        }
        free.push(end..Space::LARGEST);
        free.retain(|range| !range.is_empty());
        Some(Self { bytes, origin, free })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How far into the table an old record now is.
    pub fn place_of(&self, offset: usize) -> u16 {
        (offset - self.origin) as u16
    }

    /// Puts a record behind the others, or in a gap between them once that end is full, and says how far in it is.
    pub fn add(&mut self, record: &[u8]) -> Option<u16> {
        let room = self.free.iter_mut().rfind(|room| room.len() >= record.len())?;
        let start = room.start;
        room.start += record.len();
        self.bytes[start..room.start].copy_from_slice(record);
        Some(start as u16)
    }

    pub fn set_entry(&mut self, index: usize, word: u16) {
        self.bytes[2 * index..][..2].copy_from_slice(&word.to_le_bytes());
    }
}
