//! The 16 x 16 grid of cells from which a floor's rooms are made.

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

    /// The 2 x 2 cells of which this is the top left one.
    pub fn square(self) -> [Self; 4] {
        [self, self.right(), self.down(), self.moved(1, 1)]
    }
}

/// A set of cells. As an iterator it yields them in rising order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cells([u64; 4]);

impl Cells {
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.0 / 64)] >> (cell.0 % 64) & 1 == 1
    }

    /// Adds `cell`, and says whether it is new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !self.contains(cell);
        self.0[usize::from(cell.0 / 64)] |= 1 << (cell.0 % 64);
        is_new
    }

    fn remove(&mut self, cell: Cell) -> Cell {
        self.0[usize::from(cell.0 / 64)] &= !(1 << (cell.0 % 64));
        cell
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

impl Iterator for Cells {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        Some(self.remove(Cell(word as u8 * 64 + self.0[word].trailing_zeros() as u8)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.iter().map(|bits| bits.count_ones() as usize).sum();
        (count, Some(count))
    }
}

impl DoubleEndedIterator for Cells {
    fn next_back(&mut self) -> Option<Cell> {
        let word = self.0.iter().rposition(|&bits| bits != 0)?;
        Some(self.remove(Cell(word as u8 * 64 + self.0[word].ilog2() as u8)))
    }
}

impl ExactSizeIterator for Cells {}

impl Extend<Cell> for Cells {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        for cell in cells {
            self.insert(cell);
        }
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        set.extend(cells);
        set
    }
}

/// Each cell's room id.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Grid {
    rooms: [u8; 256],
    open: Cells,
}

impl Grid {
    pub fn solid() -> Self {
        Self { rooms: [ROCK; 256], open: Cells::default() }
    }

    pub fn from_rooms(rooms: [u8; 256]) -> Self {
        Self { rooms, open: (0..=u8::MAX).filter(|&cell| rooms[usize::from(cell)] != ROCK).map(Cell).collect() }
    }

    pub fn rooms(&self) -> &[u8; 256] {
        &self.rooms
    }

    pub fn room(&self, cell: Cell) -> u8 {
        self.rooms[usize::from(cell.0)]
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.room(cell) != ROCK
    }

    pub fn open(&self) -> Cells {
        self.open
    }

    pub fn set(&mut self, cell: Cell, room: u8) {
        self.rooms[usize::from(cell.0)] = room;
        if room == ROCK {
            self.open.remove(cell);
        } else {
            self.open.insert(cell);
        }
    }

    /// Whether the 2 x 2 cells from `corner`, an open cell, are all of one room.
    pub fn is_square(&self, corner: Cell) -> bool {
        corner.square().iter().all(|&cell| self.room(cell) == self.room(corner))
    }

    /// The cells that can be walked to from `start`. A door joins its cell to the one below.
    pub fn reach(&self, start: Cell, doors: Cells) -> Cells {
        let mut reached = Cells::from_iter([start]);
        let mut frontier = reached;
        while let Some(cell) = frontier.next() {
            let ways = [
                (cell.up(), doors.contains(cell.up())),
                (cell.down(), doors.contains(cell)),
                (cell.left(), false),
                (cell.right(), false),
            ];
            for (next, has_door) in ways {
                if (has_door || self.room(next) == self.room(cell)) && reached.insert(next) {
                    frontier.insert(next);
                }
            }
        }
        reached
    }
}
