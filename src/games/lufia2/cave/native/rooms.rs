//! Digging a floor's rooms, and choosing the doors between them.

use crate::games::lufia2::cave::generator::Dice;
use crate::games::lufia2::cave::grid::{Cell, Cells, Grid, ROCK};

const MAX_ROOMS: u8 = 7;
const FIRST_COLUMN: u8 = 1;
const COLUMN_END: u8 = 9;
const FIRST_ROW: u8 = 4;
const ROW_END: u8 = 15;

/// The rooms, and the cells that have a door to the cell below.
pub(super) fn dig(dice: &mut Dice) -> (Grid, Vec<Cell>) {
    let mut grid = scatter_rectangles(dice);
    for room in (1..=MAX_ROOMS).rev() {
        mend_overlapped_room(&mut grid, room);
    }
    let origin = random_cell(dice, &grid);
    let (linked, _) = link(&grid, origin);
    grow_unlinked_cells(&mut grid, linked);
    let (linked, doors) = link(&grid, origin);
    for cell in grid.open().without(linked) {
        grid.set(cell, ROCK);
    }
    let doors = keep_one_door_per_pair(dice, &grid, doors);
    (grid, doors)
}

/// Any open cell. The game counts from the bottom right.
pub(super) fn random_cell(dice: &mut Dice, grid: &Grid) -> Cell {
    let skipped = dice.below(grid.open().len() as u8);
    grid.open().nth_back(skipped.into()).expect("the first rectangle always leaves open cells")
}

/// Lays rectangles side by side in ragged bands. A later one fills only what is still rock.
fn scatter_rectangles(dice: &mut Dice) -> Grid {
    let mut grid = Grid::solid();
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
            for cell in (top..top + height).flat_map(|row| (left..left + width).map(move |x| Cell::at(x, row))) {
                if !grid.is_open(cell) {
                    grid.set(cell, rooms);
                }
            }
        }
        left += width;
        if left >= COLUMN_END {
            left = FIRST_COLUMN;
            band += dice.middling(4) + 2;
        }
    }
    grid
}

/// Overlap may have cut a room up. Its last piece stays, and other pieces go to their neighbours.
/// If that piece is one cell, it alone is given away.
fn mend_overlapped_room(grid: &mut Grid, room: u8) {
    let cells: Cells = grid.open().filter(|&cell| grid.room(cell) == room).collect();
    let Some(last) = cells.clone().next_back() else { return };
    let give_away = |grid: &mut Grid, cell: Cell, heirs: &[Cell]| {
        grid.set(cell, heirs.iter().map(|&heir| grid.room(heir)).find(|&room| room != ROCK).unwrap_or(ROCK));
    };
    let kept = grid.reach(last, Cells::default());
    if kept.len() == 1 {
        give_away(grid, last, &[last.right(), last.left(), last.up(), last.down()]);
        return;
    }
    for cell in cells.without(kept).rev() {
        give_away(grid, cell, &[cell.left(), cell.up()]);
    }
}

/// Walks depth first from `origin`. Rooms join only above and below, and each such place is a door.
fn link(grid: &Grid, origin: Cell) -> (Cells, Vec<Cell>) {
    let (mut linked, mut doors) = (Cells::default(), Vec::new());
    let mut stack = Vec::with_capacity(64);
    stack.push(origin);
    while let Some(cell) = stack.pop() {
        if !linked.insert(cell) {
            continue;
        }
        let room = grid.room(cell);
        for (next, door) in [(cell.up(), cell.up()), (cell.down(), cell)] {
            if grid.is_open(next) && !linked.contains(next) {
                stack.push(next);
                if grid.room(next) != room {
                    doors.push(door);
                }
            }
        }
        for next in [cell.right(), cell.left()] {
            if grid.room(next) == room && !linked.contains(next) {
                stack.push(next);
            }
        }
    }
    (linked, doors)
}

/// Gives each cell that was not reached one chance to be joined, at the first of its sides that is rock.
fn grow_unlinked_cells(grid: &mut Grid, mut linked: Cells) {
    for cell in grid.open().without(linked).rev() {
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
