//! Drawing a layout into the two tile layers, and decorating it.

use super::theme::{Block, Layered, Theme};
use crate::games::lufia2::cave::generator::Dice;
use crate::games::lufia2::cave::grid::{CELL_EDGE, Cell, Grid};
use crate::games::lufia2::cave::layout::{Layout, MAP_HEIGHT, MAP_WIDTH, Tiles};
use crate::games::lufia2::cave::{ChestKind, Spot};
use crate::games::lufia2::graphics::metatiles::METATILE_MASK;

/// Of 256.
const DECORATION_CHANCE: u8 = 48;
/// Where the spare blocks show each object.
const HEALING_TILE: Spot = Spot { x: 1, y: 6 };
const STAIRS: Spot = Spot { x: 5, y: 7 };
const RED_CHEST: Spot = Spot { x: 0, y: 11 };
const BLUE_CHEST: Spot = Spot { x: 3, y: 11 };
/// A cell's neighbours, from the highest bit of its index into the walls to the lowest.
const NEIGHBOURS: [(i8, i8); 8] = [(1, 1), (1, 0), (1, -1), (0, 1), (0, -1), (-1, 1), (-1, 0), (-1, -1)];

pub(super) fn draw(dice: &mut Dice, layout: &Layout, theme: &Theme, floor: u8) -> Tiles {
    let grid = &layout.grid;
    let mut map = Map { ground: vec![0; MAP_WIDTH * MAP_HEIGHT], objects: vec![0; MAP_WIDTH * MAP_HEIGHT] };
    for (row, block) in (1..).zip(&theme.spare) {
        map.stamp(Cell::at(0, row).tile(0, 0), block);
    }
    for cell in grid.open() {
        map.stamp(cell.tile(0, 0), &theme.walls[neighbours_in_room(grid, cell)]);
    }
    for door in &layout.doors {
        map.stamp(door.tile(1, 4), &theme.door);
    }
    for cell in grid.open() {
        map.pattern(cell, theme, usize::from(grid.room(cell) % 4));
    }
    for cell in grid.open() {
        (0..CELL_EDGE).for_each(|row| map.decorate_row(dice, theme, cell, row));
    }
    map.place_objects(layout);
    Tiles { layers: [map.ground, map.objects], art: theme.art[usize::from(floor / 2 % 4)] }
}

fn neighbours_in_room(grid: &Grid, cell: Cell) -> usize {
    let is_in_room = |(right, down)| grid.room(cell.moved(right, down)) == grid.room(cell);
    NEIGHBOURS.into_iter().fold(0, |bits, neighbour| bits << 1 | usize::from(is_in_room(neighbour)))
}

/// Puts `new` in a word, whose top six bits stay set.
fn retile(word: &mut u16, new: u16) {
    *word = *word & !METATILE_MASK | new;
}

/// The two layers, row by row.
struct Map {
    ground: Vec<u16>,
    objects: Vec<u16>,
}

fn index(spot: Spot) -> usize {
    usize::from(spot.y) * MAP_WIDTH + usize::from(spot.x)
}

impl Map {
    fn stamp(&mut self, corner: Spot, block: &Block) {
        let ground_rows = self.ground[index(corner)..].chunks_mut(MAP_WIDTH);
        let object_rows = self.objects[index(corner)..].chunks_mut(MAP_WIDTH);
        for ((ground_row, object_row), block_row) in ground_rows.zip(object_rows).zip(block) {
            for ((ground, object), &[new_ground, new_object]) in ground_row.iter_mut().zip(object_row).zip(block_row) {
                *ground = if new_ground == 0 { *ground } else { new_ground };
                *object = if new_object == 0 { *object } else { new_object };
            }
        }
    }

    /// Gives the ground its room's pattern. Version 0 is the one that the blocks are drawn in.
    fn pattern(&mut self, cell: Cell, theme: &Theme, version: usize) {
        if version == 0 {
            return;
        }
        for row in 0..CELL_EDGE {
            for ground in &mut self.ground[index(cell.tile(0, row))..][..CELL_EDGE.into()] {
                let plain = *ground & METATILE_MASK;
                // The first pattern that matches counts, and trying all of them spares a branch.
                let patterned = theme.patterns.iter().rfold(plain, |later, pattern| {
                    std::hint::select_unpredictable(pattern[0] == plain, pattern[version], later)
                });
                retile(ground, patterned);
            }
        }
    }

    /// Every tile costs a draw. The game compares it in 16 bits, under a high byte left over from
    /// the last tile that was looked at, so a high byte that is not 0 blocks the rest of the row.
    fn decorate_row(&mut self, dice: &mut Dice, theme: &Theme, cell: Cell, row: u8) {
        let mut left_over = 0;
        for at in (0..CELL_EDGE).map(|column| index(cell.tile(column, row))) {
            if dice.draw() >= DECORATION_CHANCE || left_over > 0xFF {
                continue;
            }
            let [ground, object] = [self.ground[at], self.objects[at]].map(|word| word & METATILE_MASK);
            left_over = object;
            let decoration = theme.decorations.iter().find(|decoration| decoration.variants[0][0][0] == ground);
            let Some(decoration) = decoration.filter(|_| object == 0) else { continue };
            let [top, bottom] = decoration.variants[usize::from(dice.below(decoration.variants.len() as u8))];
            self.retile_both(at, top);
            if decoration.is_tall {
                left_over = self.retile_both(at + MAP_WIDTH, bottom);
            }
        }
    }

    /// Returns the second layer's new word.
    fn retile_both(&mut self, at: usize, new: Layered) -> u16 {
        let (Some(ground), Some(object)) = (self.ground.get_mut(at), self.objects.get_mut(at)) else { return new[1] };
        retile(ground, new[0]);
        retile(object, new[1]);
        *object
    }

    fn place_objects(&mut self, layout: &Layout) {
        retile(&mut self.objects[index(layout.start)], 0);
        let chests = layout.chests.iter().map(|&(spot, content)| {
            (Some(spot), if content.kind() == ChestKind::Blue { BLUE_CHEST } else { RED_CHEST })
        });
        for (spot, model) in [(layout.healing_tile, HEALING_TILE), (layout.stairs, STAIRS)].into_iter().chain(chests) {
            if let Some(spot) = spot {
                let object = self.objects[index(model)] & METATILE_MASK;
                retile(&mut self.objects[index(spot)], object);
            }
        }
    }
}
