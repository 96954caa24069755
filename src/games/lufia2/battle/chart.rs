//! A [`Curve`] as a picture: a line down the cave, and a bar for each boss.

use super::curve::{Curve, CurveRow};
use crate::Picture;
use crate::picture::Colour;
use crate::picture::pen::{Pen, Rectangle, text_size};

const PAPER: Colour = [255, 255, 255, 255];
const INK: Colour = [34, 34, 34, 255];
const GRID: Colour = [224, 224, 224, 255];
/// The image's, and the other's. People who confuse red and green can tell them apart.
const LINES: [Colour; 2] = [[213, 94, 0, 255], [0, 114, 178, 255]];
const WIDTH: usize = 1100;
const LEFT: usize = 60;
const PLOT_WIDTH: usize = WIDTH - LEFT - 30;
/// A plot has this many pixels to a level, and room on top for a level that is never enough.
const SCALE: usize = 3;
const NEVER: usize = 108;
const HEADING: usize = 60;
const PANEL: usize = 40 + NEVER * SCALE + 36;

impl Curve {
    /// The chart. A floor or a boss that no level is enough for reaches the row marked `none`.
    pub fn chart(&self) -> Picture {
        let (floors, others): (Vec<_>, Vec<_>) = self.rows.iter().partition(|row| row.floor().is_some());
        let panels = [
            ("Level needed on each floor of the cave", floors, true),
            ("Level needed for each set battle", others, false),
        ];
        let panels = Vec::from_iter(panels.into_iter().filter(|(_, rows, _)| !rows.is_empty()));
        let mut picture = Picture::filled(WIDTH, HEADING + panels.len() * PANEL, PAPER);
        let names = std::iter::once(&self.image).chain(&self.other_image);
        for (index, (name, colour)) in names.zip(LINES).enumerate() {
            let (mut pen, top) = (Pen { picture: &mut picture, colour, size: 2 }, 10 + 22 * index);
            pen.fill(Rectangle { left: LEFT, top: top + 5, width: 24, height: 5 });
            pen.text(&[name.chars().take(70).collect()], LEFT + 34, top);
        }
        for (index, (title, rows, is_line)) in panels.iter().enumerate() {
            let mut panel = Panel { picture: &mut picture, top: HEADING + index * PANEL, rows };
            panel.draw_axes(title);
            // The image's own line goes on top.
            panel.draw_levels(1, *is_line, |row| row.other_level);
            panel.draw_levels(0, *is_line, |row| Some(row.level));
        }
        picture
    }
}

struct Panel<'a> {
    picture: &'a mut Picture,
    top: usize,
    rows: &'a [&'a CurveRow],
}

impl Panel<'_> {
    fn pen(&mut self, colour: Colour, size: usize) -> Pen<'_, Picture> {
        Pen { picture: self.picture, colour, size }
    }

    fn x(&self, index: usize) -> usize {
        LEFT + (2 * index + 1) * PLOT_WIDTH / (2 * self.rows.len())
    }

    fn y(&self, level: usize) -> usize {
        self.top + 40 + (NEVER - level) * SCALE
    }

    fn label(&mut self, text: &str, centre: usize, top: usize) {
        let lines = [text.to_owned()];
        self.pen(INK, 1).text(&lines, centre.saturating_sub(text_size(&lines)[0] / 2), top);
    }

    fn draw_axes(&mut self, title: &str) {
        let top = self.top + 8;
        self.pen(INK, 2).text(&[title.to_owned()], LEFT, top);
        for level in (0..=100).step_by(10).chain([NEVER]) {
            let y = self.y(level);
            self.pen(if level == 0 { INK } else { GRID }, 1).line([[LEFT, y], [LEFT + PLOT_WIDTH, y]]);
            self.label(&if level == NEVER { "none".to_owned() } else { level.to_string() }, LEFT - 22, y - 4);
        }
        let every = self.rows.len().div_ceil(50);
        for (index, row) in self.rows.iter().enumerate().skip(every - 1).step_by(every) {
            let number = row.foes.split_once(':').map_or("", |(_, number)| number);
            self.label(number, self.x(index), self.y(0) + 8);
        }
    }

    fn draw_levels(&mut self, side: usize, is_line: bool, level_of: impl Fn(&CurveRow) -> Option<Option<u8>>) {
        let point = |(index, row): (usize, &&CurveRow)| {
            Some([self.x(index), self.y(level_of(row)?.map_or(NEVER, usize::from))])
        };
        let points = Vec::from_iter(self.rows.iter().enumerate().filter_map(point));
        let (bottom, width) = (self.y(0), (PLOT_WIDTH / self.rows.len() * 2 / 5).clamp(1, 20));
        let mut pen = self.pen(LINES[side], 2);
        for &[x, y] in &points {
            pen.fill(if is_line {
                Rectangle { left: x - 2, top: y - 2, width: 4, height: 4 }
            } else {
                Rectangle { left: x - width + side * width, top: y, width, height: bottom - y }
            });
        }
        points.array_windows().filter(|_| is_line).for_each(|&ends| pen.line(ends));
    }
}
