//! The 16 x 16 grid of cells from which a floor's rooms are made.

use std::array;
use std::ops::{BitAnd, BitOr, Not};

use super::Spot;

/// Tiles along a cell's edge.
pub(super) const CELL_EDGE: u8 = 6;
/// The room id of a cell that is not open.
pub(super) const ROCK: u8 = 0;

/// 16 x row + column. Row 0 lies above the map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell(pub u8);

impl Cell {
    pub fn at(column: u8, row: u8) -> Self {
        Self(row << 4 | column)
    }

    /// The cell that holds a tile.
    pub fn holding(spot: Spot) -> Self {
        Self::at((spot.x / CELL_EDGE) & 15, (spot.y / CELL_EDGE + 1) & 15)
    }

    pub fn moved(self, right: i8, down: i8) -> Self {
        Self(self.0.wrapping_add_signed(16 * down + right))
    }

    pub fn up(self) -> Self {
        self.moved(0, -1)
    }

    pub fn down(self) -> Self {
        self.moved(0, 1)
    }

    pub fn left(self) -> Self {
        self.moved(-1, 0)
    }

    pub fn right(self) -> Self {
        self.moved(1, 0)
    }

    /// The tile this far from the cell's top left one.
    pub fn tile(self, right: u8, down: u8) -> Spot {
        Spot { x: (self.0 & 15) * CELL_EDGE + right, y: (self.0 >> 4).saturating_sub(1) * CELL_EDGE + down }
    }
}

/// Each cell's room id.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Grid(pub [u8; 256]);

impl Grid {
    pub const SOLID: Self = Self([ROCK; 256]);

    pub fn room(&self, cell: Cell) -> u8 {
        self.0[usize::from(cell.0)]
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.room(cell) != ROCK
    }

    pub fn set(&mut self, cell: Cell, room: u8) {
        self.0[usize::from(cell.0)] = room;
    }

    pub fn cells_of(&self, room: u8) -> Cells {
        Cells::where_equal(&self.0, &[room; 256])
    }

    pub fn open(&self) -> Cells {
        !self.cells_of(ROCK)
    }

    /// The ways between neighbouring cells of the same room.
    pub fn ways_within_rooms(&self) -> Ways {
        let open = self.open();
        Ways { right: open & self.same_as_later(1), down: open & self.same_as_later(16) }
    }

    /// The cells whose room id is that of the cell `distance` further on.
    pub fn same_as_later(&self, distance: usize) -> Cells {
        let mut later = [ROCK; 256];
        later[..256 - distance].copy_from_slice(&self.0[distance..]);
        Cells::where_equal(&self.0, &later)
    }

    /// The top left cells of all squares of 2 x 2 cells of one room.
    pub fn squares(&self) -> Cells {
        let Ways { right, down } = self.ways_within_rooms();
        right & down & right.up()
    }
}

/// The cells from which one can step to the right, and down. Every step can also be taken back.
#[derive(Clone, Copy)]
pub(super) struct Ways {
    pub right: Cells,
    pub down: Cells,
}

impl Ways {
    /// The ways between any neighbours in `area`.
    pub fn within(area: Cells) -> Self {
        Self { right: area & area.left(), down: area & area.up() }
    }

    /// The cells that can be walked to from `start`.
    pub fn reach(self, start: Cell) -> Cells {
        let mut reached = Cells::from(start);
        loop {
            let sideways = reached | (reached & self.right).right() | reached.left() & self.right;
            let wider = sideways | (sideways & self.down).down() | sideways.up() & self.down;
            if wider == reached {
                return reached;
            }
            reached = wider;
        }
    }
}

/// A set of cells, with a bit for each and four rows to a word. As an iterator it yields its cells in rising order.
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
