//! The books of one bank that room was taken in, and the RATS tags by which tools keep out of each other's room.

use std::ops::Range;

use memchr::memmem;

use super::merge;
use crate::snes::BANK_SIZE;

const RATS: &[u8] = b"STAR";
/// Its name, the size of what it covers less one, and that number's complement.
const TAG_SIZE: usize = 8;
const MOST_COVERED: usize = 0x1_0000;
const NAME: &[u8] = b"delve";
/// After the name stands one of these, and then a word: where the free end of the bank begins, or where the list of
/// its free ranges is. That list is a count, and a start and an end for each. It lies in one of them.
const FREE_END: u8 = 0;
const FREE_LIST: u8 = 1;

/// What is free in a bank. The bank starts with a tag, and with this.
pub(super) struct Ledger {
    /// Distances from the bank's start, in rising order. No two touch.
    free: Vec<Range<usize>>,
    /// Where the list was when it was read.
    list: Range<usize>,
}

impl Ledger {
    pub const SIZE: usize = TAG_SIZE + NAME.len() + 3;
    /// Asar's `freedata align` puts its tag into a bank's last bytes if they are zeros, whoever has the bank.
    pub const END: usize = BANK_SIZE - TAG_SIZE;

    pub fn of_blank_bank() -> Self {
        Self::with_free_end(Self::SIZE)
    }

    fn with_free_end(start: usize) -> Self {
        Self { free: Vec::from_iter((start < Self::END).then_some(start..Self::END)), list: 0..0 }
    }

    pub fn of(bank: &[u8]) -> Option<Self> {
        covered_by(bank)?;
        let word = |at: usize| Some(usize::from(u16::from_le_bytes(*bank.get(at..)?.first_chunk()?)));
        let at = word(Self::SIZE - 2).filter(|at| (Self::SIZE..=BANK_SIZE).contains(at))?;
        match *bank[TAG_SIZE..].strip_prefix(NAME)?.first()? {
            FREE_END => Some(Self::with_free_end(at)),
            FREE_LIST => {
                let list = at..at + list_size(word(at)?);
                let (mut free, mut earliest) = (Vec::new(), Self::SIZE);
                for entry in (at + 2..list.end).step_by(4) {
                    let range = word(entry)?..word(entry + 2)?;
                    if range.start < earliest || range.is_empty() || range.end > Self::END {
                        return None;
                    }
                    earliest = range.end;
                    free.push(range);
                }
                Some(Self { free, list })
            }
            _ => None,
        }
    }

    /// Whether any byte of `range` is free.
    pub fn has_free(&self, range: Range<usize>) -> bool {
        self.free.iter().any(|free| free.start < range.end && range.start < free.end)
    }

    /// Takes the first `size` free bytes that lie together, and says where they start.
    pub fn take(&mut self, size: usize) -> Option<usize> {
        let free = self.free.iter_mut().find(|free| free.len() >= size)?;
        let start = free.start;
        free.start += size;
        self.free.retain(|free| !free.is_empty());
        Some(start)
    }

    pub fn give_back(&mut self, range: Range<usize>) {
        self.free.push(range);
        merge(&mut self.free);
    }

    pub fn write_to(mut self, bank: &mut [u8]) {
        bank[self.list.clone()].fill(0);
        // If no range can hold the list, they are all tiny, and the first are given up.
        let (form, at) = loop {
            let holder = self.free.iter().find(|free| free.len() >= list_size(self.free.len()));
            match (&self.free[..], holder) {
                ([], _) => break (FREE_END, Self::END),
                ([only], _) if only.end == Self::END => break (FREE_END, only.start),
                (_, Some(holder)) => break (FREE_LIST, holder.start),
                (_, None) => drop(self.free.remove(0)),
            }
        };
        if form == FREE_LIST {
            let ends = self.free.iter().flat_map(|free| [free.start, free.end]);
            let list: Vec<u8> = [self.free.len()].into_iter().chain(ends).flat_map(word_bytes).collect();
            bank[at..at + list.len()].copy_from_slice(&list);
        }
        let covered = Self::END - TAG_SIZE - 1;
        let head = [RATS, &word_bytes(covered), &word_bytes(!covered), NAME, &[form], &word_bytes(at)].concat();
        bank[..Self::SIZE].copy_from_slice(&head);
    }
}

fn list_size(ranges: usize) -> usize {
    2 + 4 * ranges
}

fn word_bytes(number: usize) -> [u8; 2] {
    (number as u16).to_le_bytes()
}

/// How many bytes after itself the tag at the start of `bytes` covers, if one is there.
fn covered_by(bytes: &[u8]) -> Option<usize> {
    let &[low, high, not_low, not_high] = bytes.strip_prefix(RATS)?.first_chunk()?;
    ([low, high] == [!not_low, !not_high]).then(|| usize::from(u16::from_le_bytes([low, high])) + 1)
}

/// Whether a tag before `offset` covers the byte there. Another tool's room may be all zeros.
pub(super) fn is_covered(image: &[u8], offset: usize) -> bool {
    let first = offset.saturating_sub(TAG_SIZE + MOST_COVERED);
    let mut tags = memmem::find_iter(&image[first..offset], RATS).map(|distance| first + distance);
    tags.any(|tag| covered_by(&image[tag..]).is_some_and(|size| tag + TAG_SIZE + size > offset))
}
