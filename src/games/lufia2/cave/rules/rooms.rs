//! Digging a floor's rooms, and choosing the doors between them.

use crate::games::lufia2::cave::generator::Dice;
use crate::games::lufia2::cave::grid::{Cell, Cells, Grid, ROCK, Ways};

const MAX_ROOMS: u8 = 7;
const FIRST_COLUMN: u8 = 1;
const COLUMN_END: u8 = 9;
const FIRST_ROW: u8 = 4;
const ROW_END: u8 = 15;

/// The rooms, and the cells that have a door to the cell below.
pub(super) fn dig(dice: &mut Dice) -> (Grid, Vec<Cell>) {
    let (mut grid, overlapped) = scatter_rectangles(dice);
    // The game mends every room, but one that is still a whole rectangle comes out as it was.
    for room in (1..=MAX_ROOMS).rev().filter(|&room| overlapped[usize::from(room)]) {
        mend_overlapped_room(&mut grid, room);
    }
    let open = grid.open();
    let origin = random_cell(dice, &open.falling());
    let linked = link(&grid, open, origin);
    if linked != open {
        grow_unlinked_cells(&mut grid, open, linked);
        let open = grid.open();
        for cell in open & !link(&grid, open, origin) {
            grid.set(cell, ROCK);
        }
    }
    let doors = keep_one_door_per_pair(dice, &grid, find_doors(&grid, origin));
    (grid, doors)
}

/// Any of the `open` cells, of which the first rectangle always leaves some.
pub(super) fn random_cell(dice: &mut Dice, open: &[Cell]) -> Cell {
    open[usize::from(dice.below(open.len() as u8))]
}

/// Lays rectangles side by side in ragged bands. A later one fills only what is still rock.
/// Also says, by room id, which of them lost cells that way.
fn scatter_rectangles(dice: &mut Dice) -> (Grid, [bool; MAX_ROOMS as usize + 1]) {
    let (mut grid, mut overlapped) = (Grid::SOLID, [false; _]);
    let (mut left, mut band, mut rooms) = (FIRST_COLUMN, FIRST_ROW, 0);
    while band < ROW_END {
        let top = band + dice.below(3) - 1;
        let mut width = dice.middling(4) + 1;
        let height = (left + width < COLUMN_END).then(|| dice.middling(4) + 1);
        if let Some(height) = height.filter(|height| top + height < ROW_END) {
            if rooms == MAX_ROOMS {
                break;
            }
            rooms += 1;
            width += u8::from(width == 1 && height == 1);
            for row in top..top + height {
                for cell in &mut grid.0[Cell::at(left, row).0.into()..][..width.into()] {
                    overlapped[usize::from(rooms)] |= *cell != ROCK;
                    *cell = if *cell == ROCK { rooms } else { *cell };
                }
            }
        }
        left += width;
        if left >= COLUMN_END {
            left = FIRST_COLUMN;
            band += dice.middling(4) + 2;
        }
    }
    (grid, overlapped)
}

/// Overlap may have cut a room up. Its last piece stays, and other pieces go to their neighbours.
/// If that piece is one cell, it alone is given away.
fn mend_overlapped_room(grid: &mut Grid, room: u8) {
    let cells = grid.cells_of(room);
    let Some(last) = cells.highest() else { return };
    let give_away = |grid: &mut Grid, cell: Cell, heirs: &[Cell]| {
        grid.set(cell, heirs.iter().map(|&heir| grid.room(heir)).find(|&room| room != ROCK).unwrap_or(ROCK));
    };
    let kept = Ways::within(cells).reach(last);
    if kept == last.into() {
        give_away(grid, last, &[last.right(), last.left(), last.up(), last.down()]);
    } else if kept != cells {
        for cell in (cells & !kept).falling() {
            give_away(grid, cell, &[cell.left(), cell.up()]);
        }
    }
}

/// The cells that `origin` could be joined to. Different rooms join only above and below.
fn link(grid: &Grid, open: Cells, origin: Cell) -> Cells {
    Ways { right: open & grid.same_as_later(1), ..Ways::within(open) }.reach(origin)
}

/// Each place where one room lies over another, in the order that a depth-first walk meets them.
fn find_doors(grid: &Grid, origin: Cell) -> Vec<Cell> {
    let (mut unvisited, mut doors, mut stack) = (grid.clone(), Stack::new(), Stack::new());
    stack.push_if(true, origin);
    while let Some(cell) = stack.pop() {
        let room = unvisited.room(cell);
        if room == ROCK {
            continue;
        }
        unvisited.set(cell, ROCK);
        for (next, door) in [(cell.up(), cell.up()), (cell.down(), cell)] {
            stack.push_if(unvisited.is_open(next), next);
            doors.push_if(unvisited.is_open(next) & (unvisited.room(next) != room), door);
        }
        for next in [cell.right(), cell.left()] {
            stack.push_if(unvisited.room(next) == room, next);
        }
    }
    doors.cells[..doors.len.into()].to_vec()
}

/// A stack whose conditional push does not branch, since the walk's turns cannot be predicted.
/// The rooms' 8 x 13 cells have fewer than 256 pairs of neighbours.
struct Stack {
    cells: [Cell; 256],
    len: u8,
}

impl Stack {
    fn new() -> Self {
        Self { cells: [Cell(0); 256], len: 0 }
    }

    fn push_if(&mut self, condition: bool, cell: Cell) {
        self.cells[usize::from(self.len)] = cell;
        self.len += u8::from(condition);
    }

    fn pop(&mut self) -> Option<Cell> {
        self.len = self.len.checked_sub(1)?;
        Some(self.cells[usize::from(self.len)])
    }
}

/// Gives each cell that was not reached one chance to be joined, at the first of its sides that is rock.
fn grow_unlinked_cells(grid: &mut Grid, open: Cells, mut linked: Cells) {
    for cell in (open & !linked).falling() {
        if let Some(side) = [1, -1].into_iter().find(|&side| !grid.is_open(cell.moved(side, 0))) {
            // Grow sideways, to lie over or under something.
            let beside = cell.moved(side, 0);
            if grid.is_open(beside.up()) || grid.is_open(beside.down()) {
                grid.set(beside, grid.room(cell));
            }
        } else if let Some(way) = [1, -1].into_iter().find(|&way| !grid.is_open(cell.moved(0, way)))
            && let Some(side) = [1, -1].into_iter().find(|&side| linked.contains(cell.moved(side, 0)))
        {
            // Bend a linked neighbour round the corner, to lie over or under this cell.
            let corner = cell.moved(side, way);
            if !grid.is_open(corner) {
                grid.set(corner, grid.room(cell.moved(side, 0)));
                linked.insert(corner);
            }
            if linked.contains(corner) {
                grid.set(cell.moved(0, way), grid.room(corner));
                linked.insert(cell.moved(0, way));
            }
        }
    }
}

/// Doors are grouped by room ids, not by areas. So where one id covers two areas, one can be cut off.
fn keep_one_door_per_pair(dice: &mut Dice, grid: &Grid, mut doors: Vec<Cell>) -> Vec<Cell> {
    let pair = |door: Cell| (grid.room(door), grid.room(door.down()));
    let mut settled = 0;
    while let Some(&first) = doors.get(settled) {
        let rivals = || doors.iter().copied().filter(|&door| pair(door) == pair(first));
        let choice = match rivals().count() as u8 {
            1 => 0,
            count => dice.below(count),
        };
        let kept = rivals().nth(choice.into());
        doors.retain(|&door| pair(door) != pair(first) || Some(door) == kept);
        settled += usize::from(choice == 0);
    }
    doors
}
