//! A floor as text, and the marks that the text and the picture share.

use super::grid::{CELL_EDGE, Cell, Grid};
use super::{Chest, ChestKind, Enemy, Floor, Spot};

/// What stands on a tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Start,
    Enemy,
    Stairs,
    HealingTile,
    Chest(ChestKind),
}

impl Floor {
    /// The letter that the maps give the enemy with this index.
    pub fn enemy_label(index: usize) -> char {
        ('A'..='Z').nth(index).unwrap_or('?')
    }

    /// The digit that the maps give the chest with this index.
    pub fn chest_label(index: usize) -> char {
        ('1'..='9').nth(index).unwrap_or('?')
    }

    pub(super) fn marks(&self) -> Vec<(Spot, Mark, char)> {
        let mut marks = vec![(self.start, Mark::Start, '@')];
        marks.extend(self.stairs.map(|spot| (spot, Mark::Stairs, '>')));
        marks.extend(self.healing_tile.map(|spot| (spot, Mark::HealingTile, '+')));
        for (index, &Chest { x, y, kind, .. }) in self.chests.iter().enumerate() {
            marks.push((Spot { x, y }, Mark::Chest(kind), Self::chest_label(index)));
        }
        for (index, &Enemy { x, y, .. }) in self.enemies.iter().enumerate() {
            marks.push((Spot { x, y }, Mark::Enemy, Self::enemy_label(index)));
        }
        marks
    }

    /// The top left and bottom right tiles of the cells that are open.
    pub(super) fn bounds(&self) -> Option<(Spot, Spot)> {
        let corners = || self.layout.grid.open().map(|cell| cell.tile(0, 0));
        let (xs, ys) = (|| corners().map(|spot| spot.x), || corners().map(|spot| spot.y));
        let last = CELL_EDGE - 1;
        Some((Spot { x: xs().min()?, y: ys().min()? }, Spot { x: xs().max()? + last, y: ys().max()? + last }))
    }

    /// The rooms with two characters to a tile, and rulers; `None` on floor 99, which is a fixed map.
    ///
    /// `@` is the start, `>` the stairs, `+` the healing tile and `::` a door's passage. Enemies have
    /// letters and chests digits. Two things on one tile stand side by side. Bushes and rocks are not shown.
    pub fn text_map(&self) -> Option<String> {
        let (first, last) = self.bounds()?;
        let (columns, marks) = (first.x..=last.x, self.marks());
        let ruler: String = columns.clone().step_by(CELL_EDGE.into()).map(|x| format!("{x:<12}")).collect();
        let mut lines = vec![format!("   {ruler}")];
        for y in first.y + 2..=last.y {
            let mut line = if y % 3 == 0 { format!("{y:2} ") } else { "   ".to_owned() };
            for spot in columns.clone().map(|x| Spot { x, y }) {
                let labels: String = marks.iter().filter(|mark| mark.0 == spot).map(|mark| mark.2).take(2).collect();
                line += &format!("{:2}", if labels.is_empty() { self.terrain(spot) } else { &labels });
            }
            lines.push(line);
        }
        Some(lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect())
    }

    fn terrain(&self, spot: Spot) -> &'static str {
        let grid = &self.layout.grid;
        let is_passage =
            |spot: Spot| self.layout.doors.iter().any(|door| (5..9).any(|down| door.tile(2, down) == spot));
        let around = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (right, down)));
        let mut neighbours = around.filter_map(|(right, down)| {
            Some(Spot { x: spot.x.checked_add_signed(right)?, y: spot.y.checked_add_signed(down)? })
        });
        match spot {
            _ if is_ground(grid, spot) => ".",
            _ if is_passage(spot) => "::",
            _ if neighbours.any(|next| is_ground(grid, next) || is_passage(next)) => "##",
            _ => "",
        }
    }
}

/// A cell has three rows of wall at the top and one on each other side, except towards its own room.
fn is_ground(grid: &Grid, spot: Spot) -> bool {
    let cell = Cell::holding(spot);
    let right = match spot.x % CELL_EDGE {
        0 => -1,
        5 => 1,
        _ => 0,
    };
    let down = match spot.y % CELL_EDGE {
        0..3 => -1,
        5 => 1,
        _ => 0,
    };
    let is_same_room = |(right, down)| grid.room(cell.moved(right, down)) == grid.room(cell);
    grid.is_open(cell) && [(right, 0), (0, down), (right, down)].into_iter().all(is_same_room)
}
