//! What is marked on a floor, and the floor as text.

use super::grid::{CELL_EDGE, Cell, Grid};
use super::layout::Layout;
use super::{Chest, ChestKind, Enemy, Floor, Spot};

const GROUND: &str = ".";
const PASSAGE: &str = "::";
const WALL: &str = "##";

/// What stands on a tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Party,
    Enemy,
    Stairs,
    HealingTile,
    Chest(ChestKind),
    /// An opened chest, or the start once the party has left it.
    Past,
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

    /// The rooms with two characters to a tile, and rulers; `None` on the final floor, which is a fixed map.
    ///
    /// `@` is the start, `>` the stairs, `+` the healing tile and `::` a door's passage. Enemies have
    /// letters and chests digits. Two things on one tile stand side by side. Bushes and rocks are not shown.
    pub fn text_map(&self) -> Option<String> {
        self.chart().text()
    }

    pub(super) fn chart(&self) -> Chart<'_> {
        let mut chart = Chart::new(&self.layout, self.start);
        for (index, &Chest { x, y, kind, .. }) in self.chests.iter().enumerate() {
            chart.marks.push((Spot { x, y }, Mark::Chest(kind), Self::chest_label(index)));
        }
        for (index, &Enemy { x, y, .. }) in self.enemies.iter().enumerate() {
            chart.marks.push((Spot { x, y }, Mark::Enemy, Self::enemy_label(index)));
        }
        chart
    }
}

/// A floor's rooms, and what stands in them.
pub(super) struct Chart<'a> {
    layout: &'a Layout,
    /// Each with its label. Where there is no room for all, the earlier ones are shown.
    pub marks: Vec<(Spot, Mark, char)>,
}

impl<'a> Chart<'a> {
    /// The rooms with the party, the stairs and any healing tile.
    pub fn new(layout: &'a Layout, party: Spot) -> Self {
        let mut marks = vec![(party, Mark::Party, '@')];
        marks.extend(layout.stairs.map(|spot| (spot, Mark::Stairs, '>')));
        marks.extend(layout.healing_tile.map(|spot| (spot, Mark::HealingTile, '+')));
        Self { layout, marks }
    }

    /// The top left and bottom right tiles of the cells that are open.
    pub fn bounds(&self) -> Option<(Spot, Spot)> {
        let corners = || self.layout.grid.open().map(|cell| cell.tile(0, 0));
        let (xs, ys) = (|| corners().map(|spot| spot.x), || corners().map(|spot| spot.y));
        let last = CELL_EDGE - 1;
        Some((Spot { x: xs().min()?, y: ys().min()? }, Spot { x: xs().max()? + last, y: ys().max()? + last }))
    }

    /// Two characters to a tile, with rulers.
    pub fn text(&self) -> Option<String> {
        let (first, last) = self.bounds()?;
        let columns = first.x..=last.x;
        let ruler: String = columns.clone().step_by(CELL_EDGE.into()).map(|x| format!("{x:<12}")).collect();
        let mut lines = vec![format!("   {ruler}")];
        for y in first.y + 2..=last.y {
            let mut line = if y % 3 == 0 { format!("{y:2} ") } else { "   ".to_owned() };
            for spot in columns.clone().map(|x| Spot { x, y }) {
                let here = self.marks.iter().filter(|&&(marked, ..)| marked == spot);
                let labels: String = here.map(|&(.., label)| label).take(2).collect();
                line += &format!("{:2}", if labels.is_empty() { self.terrain(spot) } else { &labels });
            }
            lines.push(line);
        }
        Some(trimmed(lines))
    }

    /// One character to two tiles, one above the other. A label whose place is taken moves aside.
    pub fn small_text(&self) -> Option<String> {
        let (first, last) = self.bounds()?;
        // Starting from a cell's second row keeps its two rows of ground together.
        let top = first.y + 1;
        let line = |y| (first.x..=last.x).map(|x| self.small_terrain(x, y)).collect();
        let mut lines: Vec<Vec<char>> = (top..=last.y).step_by(2).map(line).collect();
        for &(spot, _, label) in &self.marks {
            let (column, row) = (usize::from(spot.x.wrapping_sub(first.x)), usize::from(spot.y.wrapping_sub(top)) / 2);
            let Some(line) = lines.get_mut(row) else { continue };
            let is_free = |at: &usize| matches!(line.get(*at), Some('.' | ':' | '#' | ' '));
            if let Some(at) = [column, column + 1, column.saturating_sub(1)].into_iter().find(is_free) {
                line[at] = label;
            }
        }
        Some(trimmed(lines.into_iter().map(String::from_iter).collect()))
    }

    /// One character for a tile and the one below it. Ground shows before a passage, and that before a wall.
    fn small_terrain(&self, x: u8, y: u8) -> char {
        let both = [y, y + 1].map(|y| self.terrain(Spot { x, y }));
        let shown = [GROUND, PASSAGE, WALL].into_iter().find(|terrain| both.contains(terrain));
        shown.and_then(|terrain| terrain.chars().next()).unwrap_or(' ')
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
            _ if is_ground(grid, spot) => GROUND,
            _ if is_passage(spot) => PASSAGE,
            _ if neighbours.any(|next| is_ground(grid, next) || is_passage(next)) => WALL,
            _ => "",
        }
    }
}

fn trimmed(lines: Vec<String>) -> String {
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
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
