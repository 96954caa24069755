//! A floor as text, or painted with the game's own tiles, with the same marks on both.

use super::code::Routine;
use super::grid::{CELL_EDGE, Cell, Grid};
use super::layout::{Art, Layout, MAP_WIDTH, Tiles};
use super::{Cave, Chest, ChestKind, Enemy, Floor, Spot};
use crate::games::lufia2::graphics::metatiles::{self, EDGE, FIRST_COLOUR, Metatiles};
use crate::picture::pen::{Pen, Rectangle};
use crate::picture::{Colour, Picture};
use crate::{Error, Result};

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

/// A metatile that no set has.
const NOTHING: u16 = u16::MAX;
const BLACK: Colour = [0, 0, 0, 255];

/// A badge has one tile, in which the usual font would be too thin to read.
const LABELS: &str = "ABCDEFGHIJKLMNOPQRST12345678@>+";
const GLYPHS: [u16; LABELS.len()] = [
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152, 0o55655, 0o44447,
    0o57755, 0o65555, 0o25552, 0o65644, 0o25563, 0o65655, 0o34216, 0o72222, 0o26227, 0o61247, 0o61216, 0o55711,
    0o74616, 0o34757, 0o71222, 0o75757, 0o52725, 0o42124, 0o02720,
];

impl Cave<'_> {
    /// Paints `floor`, which this cave generated, at 16 pixels to a tile and cropped to its rooms.
    ///
    /// The start is green, the stairs white, the healing tile pink, enemies red, and chests yellow,
    /// blue or (Iris treasure and Providence) violet. Labels are those of [`Floor::text_map`].
    pub fn picture(&self, floor: &Floor) -> Result<Picture> {
        let fixed =
            || Error::invalid("a picture", "of this floor", "it is a fixed map; only the random floors are drawn");
        self.paint(&floor.chart(), floor.tiles.as_ref().ok_or_else(fixed)?)
    }

    pub(super) fn paint(&self, chart: &Chart, tiles: &Tiles) -> Result<Picture> {
        let (first, last) =
            chart.bounds().ok_or_else(|| Error::invalid("a picture", "of this floor", "it has no rooms"))?;
        let pixel =
            |spot: Spot| [spot.x.wrapping_sub(first.x), spot.y.wrapping_sub(first.y)].map(|n| EDGE * usize::from(n));
        let [columns, rows] = [first.x..=last.x, first.y..=last.y];
        let cropped = |layer: &Vec<u16>| {
            let cells =
                rows.clone().flat_map(|y| columns.clone().map(move |x| usize::from(y) * MAP_WIDTH + usize::from(x)));
            cells.map(|cell| layer.get(cell).copied().unwrap_or(NOTHING)).collect()
        };
        let Art { metatile_resource, graphics_resource, palette } = tiles.art;
        let metatiles = Metatiles::new(&self.resource(metatile_resource)?, &self.resource(graphics_resource)?);
        let mut ground = metatiles::blank(self.game, [columns.len(), rows.len()], palette, FIRST_COLOUR)
            .map_err(|problem| Error::invalid("the cave's palette at", palette, problem))?;
        metatiles.paint(&mut ground, &Vec::from_iter(tiles.layers.iter().map(cropped)));
        let mut picture = ground.to_picture();
        for &(spot, mark, label) in &chart.marks {
            draw_mark(&mut picture, pixel(spot), mark, label);
        }
        Ok(picture)
    }

    /// A resource as this image's own decompressor gives it.
    fn resource(&self, number: u16) -> Result<Vec<u8>> {
        match self.code.entries().unpack {
            Some(routine) if !self.code.knows(Routine::Unpacking) => self.untraced_emulator().unpack(routine, number),
            _ => self.game.resource(number.into()),
        }
    }
}

/// What the layers already show gets a frame, with its label above if that has a glyph. The party and enemies get a badge.
fn draw_mark(picture: &mut Picture, [left, top]: [usize; 2], mark: Mark, label: char) {
    let colour = match mark {
        Mark::Party => [80, 240, 100, 255],
        Mark::Enemy => [255, 90, 80, 255],
        Mark::Past => [150, 150, 150, 255],
        Mark::Stairs => [255, 255, 255, 255],
        Mark::HealingTile => [255, 160, 210, 255],
        Mark::Chest(ChestKind::Blue) => [90, 190, 255, 255],
        Mark::Chest(ChestKind::Iris | ChestKind::Providence) => [215, 130, 255, 255],
        Mark::Chest(_) => [255, 220, 60, 255],
    };
    let mut badge_top = top;
    if !matches!(mark, Mark::Party | Mark::Enemy) {
        Pen { picture, colour, size: 1 }.frame(Rectangle { left, top, width: EDGE - 1, height: EDGE - 1 });
        badge_top = top.saturating_sub(EDGE - 1);
    }
    let Some(glyph) = LABELS.find(label).map(|index| GLYPHS[index]) else { return };
    let badge = Rectangle { left: left + 2, top: badge_top, width: EDGE - 4, height: EDGE };
    let inside = Rectangle { left: left + 3, top: badge_top + 1, width: EDGE - 6, height: EDGE - 2 };
    Pen { picture, colour: BLACK, size: 1 }.fill(badge);
    Pen { picture, colour, size: 1 }.fill(inside);
    Pen { picture, colour: BLACK, size: 2 }.small_glyph(glyph, left + 5, badge_top + 3);
}
