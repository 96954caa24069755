//! The overworld's zones as marks: an outline and a label for each connected part.

use super::marks::{Kind, Mark};
use super::random_battles::ZoneGrid;
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::graphics::metatiles;
use crate::picture::pen::Rectangle;
use crate::table::Ref;

/// Pixels along a cell's edge.
const CELL: usize = ZoneGrid::CELL * metatiles::EDGE;
const GRID_EDGE: usize = ZoneGrid::EDGE;
/// A grid of noise would have thousands of parts, whose labels nobody could read.
const MOST_PARTS: usize = 200;

type Cell = [usize; 2];

pub(super) fn zones(game: &Lufia2) -> Result<Vec<Mark>> {
    let (grid, zones) = (ZoneGrid::of(game)?, game.world_zones()?);
    let mut is_done = vec![false; grid.cells.len()];
    let mut marks = Vec::new();
    for (index, &number) in grid.cells.iter().enumerate() {
        let zone = zones.iter().find(|zone| zone.id == u16::from(number) && !zone.formations.is_empty());
        let Some(zone) = zone.filter(|_| !is_done[index] && marks.len() < MOST_PARTS) else { continue };
        let (cells, lines) = flood(&grid, [index % GRID_EDGE, index / GRID_EDGE], &mut is_done);
        let [left, top] = middle(&cells).map(|cells| cells * CELL + CELL / 2);
        let mut label = vec![format!("zone {number}")];
        label.extend(Ref::distinct_names(zone.formations.iter().flat_map(|encounter| &encounter.monsters)));
        marks.push(Mark {
            lines,
            ..Mark::new(grid.map, Kind::Monster, Rectangle { left, top, width: 0, height: 0 }, label)
        });
    }
    Ok(marks)
}

/// The cells of one zone that are connected with `first`, and the lines around them.
fn flood(grid: &ZoneGrid, first: Cell, is_done: &mut [bool]) -> (Vec<Cell>, Vec<[[usize; 2]; 2]>) {
    let zone = |[x, y]: Cell| (x < GRID_EDGE && y < GRID_EDGE).then(|| grid.cells[y * GRID_EDGE + x]);
    let (mut cells, mut outline, mut pending) = (Vec::new(), Vec::new(), vec![first]);
    while let Some([x, y]) = pending.pop() {
        if std::mem::replace(&mut is_done[y * GRID_EDGE + x], true) {
            continue;
        }
        cells.push([x, y]);
        let sides = [
            ([x.wrapping_sub(1), y], [[x, y], [x, y + 1]]),
            ([x + 1, y], [[x + 1, y], [x + 1, y + 1]]),
            ([x, y.wrapping_sub(1)], [[x, y], [x + 1, y]]),
            ([x, y + 1], [[x, y + 1], [x + 1, y + 1]]),
        ];
        for (neighbour, side) in sides {
            if zone(neighbour) == zone(first) {
                pending.push(neighbour);
            } else {
                outline.push(side.map(|corner| corner.map(|cells| cells * CELL)));
            }
        }
    }
    (cells, outline)
}

/// The cell that is nearest to the mean of all, which may itself lie outside them.
fn middle(cells: &[Cell]) -> Cell {
    let [x, y] = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).sum::<usize>() / cells.len());
    cells.iter().copied().min_by_key(|cell| cell[0].abs_diff(x).pow(2) + cell[1].abs_diff(y).pow(2)).unwrap_or_default()
}
