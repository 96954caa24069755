//! Rectangles, lines and text on a picture. What falls outside it is cut off.

use font8x8::legacy::BASIC_LEGACY;

use super::Colour;
use crate::{IndexedPicture, Picture};

const GLYPH_HEIGHT: usize = 8;
const LINE_HEIGHT: usize = GLYPH_HEIGHT + 1;
const SPACE_WIDTH: usize = 3;

/// In pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rectangle {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Rectangle {
    pub fn centre(self) -> [usize; 2] {
        [self.left + self.width / 2, self.top + self.height / 2]
    }

    /// The point in it that is nearest to another.
    pub fn nearest(self, [x, y]: [usize; 2]) -> [usize; 2] {
        [x.clamp(self.left, self.left + self.width), y.clamp(self.top, self.top + self.height)]
    }

    /// How many pixels it shares with `other`.
    pub fn overlap(self, other: Self) -> usize {
        let width = (self.left + self.width).min(other.left + other.width).saturating_sub(self.left.max(other.left));
        width * (self.top + self.height).min(other.top + other.height).saturating_sub(self.top.max(other.top))
    }
}

/// A picture that can be drawn on.
pub(crate) trait Canvas {
    type Colour: Copy;

    /// Up to `length` pixels from one on to the right.
    fn run(&mut self, x: usize, y: usize, length: usize) -> &mut [Self::Colour];
}

impl Canvas for IndexedPicture {
    type Colour = u8;

    fn run(&mut self, x: usize, y: usize, length: usize) -> &mut [u8] {
        self.run(x, y, length)
    }
}

impl Canvas for Picture {
    type Colour = Colour;

    fn run(&mut self, x: usize, y: usize, length: usize) -> &mut [Colour] {
        self.run(x, y, length)
    }
}

/// Draws in one colour.
pub(crate) struct Pen<'a, C: Canvas> {
    pub picture: &'a mut C,
    pub colour: C::Colour,
    /// How many pixels across and down a dot has.
    pub size: usize,
}

impl<C: Canvas> Pen<'_, C> {
    pub fn fill(&mut self, area: Rectangle) {
        for y in area.top..area.top + area.height {
            self.picture.run(area.left, y, area.width).fill(self.colour);
        }
    }

    fn dot(&mut self, left: usize, top: usize) {
        self.fill(Rectangle { left, top, width: self.size, height: self.size });
    }

    pub fn line(&mut self, [from, to]: [[usize; 2]; 2]) {
        let steps = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])).max(1);
        for step in 0..=steps {
            let [x, y] = [0, 1].map(|axis| (from[axis] * (steps - step) + to[axis] * step + steps / 2) / steps);
            self.dot(x.saturating_sub(self.size / 2), y.saturating_sub(self.size / 2));
        }
    }

    pub fn frame(&mut self, Rectangle { left, top, width, height }: Rectangle) {
        let corners =
            [[left, top], [left + width, top], [left + width, top + height], [left, top + height], [left, top]];
        corners.array_windows().for_each(|&side| self.line(side));
    }

    /// Draws a glyph of 3 x 5 dots, which is given as an octal digit to a row.
    pub fn small_glyph(&mut self, glyph: u16, left: usize, top: usize) {
        for bit in (0..15).filter(|bit| glyph >> (14 - bit) & 1 == 1) {
            self.dot(left + bit % 3 * self.size, top + bit / 3 * self.size);
        }
    }

    pub fn text(&mut self, lines: &[String], left: usize, top: usize) {
        for (row, line) in lines.iter().enumerate() {
            for (x, column) in columns(line).enumerate() {
                for y in (0..GLYPH_HEIGHT).filter(|y| column >> y & 1 == 1) {
                    self.dot(left + x * self.size, top + (row * LINE_HEIGHT + y) * self.size);
                }
            }
        }
    }
}

/// The width and height of `lines`, in dots.
pub(crate) fn text_size(lines: &[String]) -> [usize; 2] {
    [lines.iter().map(|line| columns(line).count()).max().unwrap_or(0), lines.len() * LINE_HEIGHT]
}

/// The columns of a line of text, each with a bit for every dot from the top. Glyphs keep only the width that they use.
fn columns(line: &str) -> impl Iterator<Item = u8> {
    line.chars().flat_map(|letter| {
        let rows = BASIC_LEGACY.get(letter as usize).unwrap_or(&BASIC_LEGACY[usize::from(b'?')]);
        let all: [u8; 8] = std::array::from_fn(|x| rows.iter().rev().fold(0, |column, row| column << 1 | row >> x & 1));
        let is_inked = |column: &u8| *column != 0;
        let used = match all.iter().position(is_inked).zip(all.iter().rposition(is_inked)) {
            Some((first, last)) => first..last + 1,
            None => 0..SPACE_WIDTH,
        };
        used.map(move |x| all[x]).chain([0])
    })
}
