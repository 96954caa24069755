//! The 16 x 16 grid of cells from which a floor's rooms are made.

use super::Spot;
use super::cells::Cells;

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
