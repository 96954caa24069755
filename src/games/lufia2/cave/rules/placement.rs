//! Placing the start, stairs, healing tile, enemies and chests in the rooms.

use super::rooms::random_cell;
use crate::games::lufia2::cave::Spot;
use crate::games::lufia2::cave::generator::Dice;
use crate::games::lufia2::cave::grid::{Cell, Cells, Grid};
use crate::games::lufia2::cave::layout::{Content, Layout, MAX_CHESTS, MAX_ENEMIES};

const CROWD_ENEMIES: usize = 13;
/// A crowded room is looked for only above this cell.
const CROWD_SEARCH_END: Cell = Cell(0xC0);

/// Chances, of 256.
#[derive(Clone, Copy)]
pub(super) struct Luck {
    pub healing_tile: u8,
    pub crowd: u8,
}

pub(super) fn furnish(
    dice: &mut Dice,
    grid: Grid,
    doors: Vec<Cell>,
    luck: Luck,
    contents: &[Content; MAX_CHESTS],
    pick: impl Fn(&mut Dice) -> u8,
) -> Layout {
    let (open, squares) = (grid.open().falling(), grid.squares());
    let start = landing(random_cell(dice, &open));
    let (stairs, healing_tile) = place_stairs_and_healing_tile(dice, &open, &doors, luck);
    let (enemies, chests) = (Vec::with_capacity(MAX_ENEMIES), Vec::with_capacity(MAX_CHESTS));
    let layout = Layout { start, stairs: Some(stairs), healing_tile, enemies, chests, grid, doors, iris_seen: 0 };
    let mut placer = Placer { dice, layout, contents, pick };
    if placer.dice.draw() < luck.crowd {
        placer.crowd_one_room(squares);
    }
    placer.scatter_enemies(&open);
    placer.put_a_chest_in_each(squares);
    placer.layout
}

/// The tile of a cell on which the start or the stairs are put.
pub(super) fn landing(cell: Cell) -> Spot {
    cell.tile(2, 3)
}

/// Both avoid the cells at either end of a door. Neither avoids the start, nor the other.
fn place_stairs_and_healing_tile(dice: &mut Dice, open: &[Cell], doors: &[Cell], luck: Luck) -> (Spot, Option<Spot>) {
    let doors: Cells = doors.iter().copied().collect();
    let mut avoided = doors | doors.down();
    let stairs = random_cell_avoiding(dice, open, avoided).unwrap_or_else(|| {
        avoided = Cells::default();
        random_cell(dice, open)
    });
    let healing_cell = (dice.draw() < luck.healing_tile).then(|| random_cell_avoiding(dice, open, avoided));
    (landing(stairs), healing_cell.flatten().map(|cell| cell.tile(3, 3)))
}

/// The roll is over all open cells, but avoided ones are not counted off, and it gives up after two passes.
fn random_cell_avoiding(dice: &mut Dice, open: &[Cell], avoided: Cells) -> Option<Cell> {
    let mut to_pass = dice.below(open.len() as u8) + 1;
    open.iter().chain(open).copied().find(|&cell| {
        to_pass -= u8::from(!avoided.contains(cell));
        to_pass == 0
    })
}

struct Placer<'a, P> {
    dice: &'a mut Dice,
    layout: Layout,
    contents: &'a [Content; MAX_CHESTS],
    pick: P,
}

impl<P: Fn(&mut Dice) -> u8> Placer<'_, P> {
    /// Each square of 2 x 2 cells, from the top, has an even chance to be the crowded one.
    fn crowd_one_room(&mut self, mut squares: Cells) {
        let Some(corner) = squares.find(|&corner| corner < CROWD_SEARCH_END && self.dice.draw() < 0x80) else { return };
        for _ in 0..CROWD_ENEMIES {
            let spot = corner.tile(1 + self.dice.below(8), 3 + self.dice.below(8));
            self.try_enemy(spot);
        }
        for _ in 0..MAX_CHESTS {
            self.try_chest(corner);
        }
    }

    fn scatter_enemies(&mut self, open: &[Cell]) {
        for _ in 0..4 + self.dice.below(4) {
            let (right, down) = (1 + self.dice.below(2), 3 + self.dice.below(2));
            let spot = random_cell(self.dice, open).tile(right, down);
            self.try_enemy(spot);
        }
    }

    /// From the top, and passing over the squares that overlap one already taken.
    fn put_a_chest_in_each(&mut self, mut squares: Cells) {
        while let Some(corner) = squares.next() {
            let taken = Cells::from(corner);
            let row = taken | taken.left() | taken.right();
            squares = squares & !(row | row.down());
            self.try_chest(corner);
        }
    }

    fn try_enemy(&mut self, spot: Spot) {
        if self.is_free(spot) && self.layout.enemies.len() < MAX_ENEMIES {
            self.layout.enemies.push((spot, (self.pick)(self.dice)));
        }
    }

    fn try_chest(&mut self, corner: Cell) {
        let Some(&content) = self.contents.get(self.layout.chests.len()) else { return };
        let spot = corner.tile(2 + self.dice.below(7), 4 + self.dice.below(6));
        // The game checks one tile to the left and above, but two to the right and below.
        let is_in_the_way = |other: Spot| matches!(offset(spot, other), (0, 0) | (-1 | 2, 0) | (0, -1 | 2));
        let is_crowded = self.layout.chests.iter().any(|&(other, _)| is_in_the_way(other));
        if self.is_free(spot) && Some(spot) != self.layout.stairs && !is_crowded {
            self.layout.chests.push((spot, content));
        }
    }

    /// Away from the start, and not on an enemy. The game's test for a wide enemy's second tile
    /// compares the wrong byte, and never matches.
    fn is_free(&self, spot: Spot) -> bool {
        let is_near_start = matches!(offset(self.layout.start, spot), (-1..=2, 0..=2));
        !is_near_start && self.layout.enemies.iter().all(|&(enemy, _)| enemy != spot)
    }
}

fn offset(from: Spot, to: Spot) -> (i16, i16) {
    (i16::from(to.x) - i16::from(from.x), i16::from(to.y) - i16::from(from.y))
}
