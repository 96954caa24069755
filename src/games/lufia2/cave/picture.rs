//! A floor painted with the game's own tiles, with the marks of its [`Chart`].

use super::code::Routine;
use super::layout::{Art, MAP_WIDTH, Tiles};
use super::render::{Chart, Mark};
use super::{Cave, ChestKind, Floor, Spot};
use crate::games::lufia2::graphics::metatiles::{self, EDGE, FIRST_COLOUR, Metatiles};
use crate::picture::pen::{Pen, Rectangle};
use crate::picture::{Colour, Picture};
use crate::{Error, Result};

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
