//! Sets of grid cells, a bit to each, so that a whole set moves or is masked in a few instructions.

use std::array;
use std::ops::{BitAnd, BitOr, Not};

use super::grid::Cell;

/// Four rows to a word. As an iterator it yields its cells in rising order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cells([u64; 4]);

impl Cells {
    /// The cells at which two grids agree.
    pub fn where_equal(first: &[u8; 256], second: &[u8; 256]) -> Self {
        let equal: [u8; 256] = array::from_fn(|cell| u8::from(first[cell] == second[cell]));
        // The multiplication gathers the lowest bit of each of eight bytes in the top byte.
        let gather = |eight: [u8; 8]| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let bits: [u8; 32] = array::from_fn(|byte| gather(equal.as_chunks().0[byte]));
        Self(array::from_fn(|word| u64::from_le_bytes(bits.as_chunks().0[word])))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.0 / 64)] >> (cell.0 % 64) & 1 == 1
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell.0 / 64)] |= 1 << (cell.0 % 64);
    }

    pub fn highest(self) -> Option<Cell> {
        let word = self.0.iter().rposition(|&bits| bits != 0)?;
        Some(Cell(word as u8 * 64 + self.0[word].ilog2() as u8))
    }

    /// The cells from the bottom right to the top left, which is how the game scans them.
    pub fn falling(self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(64);
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                cells.push(Cell(word as u8 * 64 + bits.trailing_zeros() as u8));
                bits &= bits - 1;
            }
        }
        cells.reverse();
        cells
    }

    pub fn left(self) -> Self {
        Self(self.0.map(|bits| bits >> 1))
    }

    pub fn right(self) -> Self {
        Self(self.0.map(|bits| bits << 1))
    }

    pub fn up(self) -> Self {
        Self(array::from_fn(|word| self.0[word] >> 16 | self.0.get(word + 1).map_or(0, |below| below << 48)))
    }

    pub fn down(self) -> Self {
        Self(array::from_fn(|word| self.0[word] << 16 | word.checked_sub(1).map_or(0, |above| self.0[above] >> 48)))
    }
}

impl From<Cell> for Cells {
    fn from(cell: Cell) -> Self {
        Self(array::from_fn(|word| u64::from(word == usize::from(cell.0 / 64)) << (cell.0 % 64)))
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::default(), |set, cell| set | cell.into())
    }
}

impl Iterator for Cells {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let (word, bits) = self.0.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let cell = Cell(word as u8 * 64 + bits.trailing_zeros() as u8);
        *bits &= *bits - 1;
        Some(cell)
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Cells {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}
