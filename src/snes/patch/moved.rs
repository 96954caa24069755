//! Finding where in the source a stretch of the target came from, so that moved data costs a BPS patch a few bytes.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

const BLOCK: usize = 16;
/// A search of the whole source is not worth its time for less.
const SHORTEST_SEARCHED: usize = 4 * BLOCK;
/// Less is cheaper written out.
const SHORTEST_COPY: usize = 8;

pub(super) struct Finder<'a> {
    source: &'a [u8],
    target: &'a [u8],
    /// Where each of the source's aligned blocks is.
    blocks: OnceCell<HashMap<&'a [u8], usize>>,
    /// How far the last copy was moved. The next one has mostly moved with it.
    shift: Option<isize>,
}

impl<'a> Finder<'a> {
    pub fn new(source: &'a [u8], target: &'a [u8]) -> Self {
        Self { source, target, blocks: OnceCell::new(), shift: None }
    }

    /// The first part of `within` that the source has too, and where it starts there.
    pub fn first_copy(&mut self, within: Range<usize>) -> Option<(Range<usize>, usize)> {
        let (copy, from) = within.clone().find_map(|at| {
            let moved_alike = self.shift.and_then(|shift| at.checked_add_signed(shift));
            let copy_from = |from| self.copy_around(from, at, &within);
            moved_alike.and_then(copy_from).or_else(|| copy_from(self.search(at, &within)?))
        })?;
        self.shift = Some(from as isize - copy.start as isize);
        Some((copy, from))
    }

    fn search(&self, at: usize, within: &Range<usize>) -> Option<usize> {
        let block = self.target[at..within.end].get(..BLOCK).filter(|_| within.len() >= SHORTEST_SEARCHED)?;
        let index = || self.source.chunks_exact(BLOCK).zip((0..).step_by(BLOCK)).collect();
        self.blocks.get_or_init(index).get(block).copied()
    }

    /// The part of `within` around `at` that is the same as the source around `from`, if it is long enough, and where
    /// it starts in the source.
    fn copy_around(&self, from: usize, at: usize, within: &Range<usize>) -> Option<(Range<usize>, usize)> {
        let (source_before, source_after) = self.source.split_at_checked(from)?;
        let after = equal_bytes(source_after.iter(), self.target[at..within.end].iter());
        if after < SHORTEST_COPY {
            return None;
        }
        let before = equal_bytes(source_before.iter().rev(), self.target[within.start..at].iter().rev());
        Some((at - before..at + after, from - before))
    }
}

/// How many bytes come before the first that differs.
fn equal_bytes<'a>(one: impl Iterator<Item = &'a u8>, other: impl Iterator<Item = &'a u8>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).count()
}
