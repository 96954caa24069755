//! Drawing marks, each with its label where that hides the least of the others.

use super::marks::{Kind, Mark};
use crate::IndexedPicture;
use crate::picture::Colour;
use crate::picture::pen::{Pen, Rectangle, text_size};

const BLACK: Colour = [0, 0, 0, 255];
/// Dots between a label's edge and its text.
const PADDING: usize = 2;
/// The gaps between a mark and its label that are tried, in dots.
const GAPS: [usize; 6] = [2, 14, 28, 44, 64, 96];
/// A picture this wide is seen from further off, and gets marks of twice the size.
const LARGE: usize = 2048;

/// Far more than any known map has. More would only take long, since each label is tried against all the others.
const MOST_MARKS: usize = 1024;

impl Kind {
    const ALL: [Self; 6] = [Self::Treasure, Self::Exit, Self::Monster, Self::Boss, Self::Shop, Self::Person];

    fn colour(self) -> Colour {
        match self {
            Self::Treasure => [255, 220, 60, 255],
            Self::Exit => [110, 210, 255, 255],
            Self::Monster => [255, 120, 105, 255],
            Self::Boss => [225, 150, 255, 255],
            Self::Shop => [110, 240, 120, 255],
            Self::Person => [255; 4],
        }
    }
}

pub(super) fn draw(picture: &mut IndexedPicture, marks: &[&Mark]) {
    let [treasure, exit, monster, boss, shop, person] = Kind::ALL.map(Kind::colour);
    let [colours @ .., black] = picture.add_colours([treasure, exit, monster, boss, shop, person, BLACK]);
    let size = if picture.width() >= LARGE { 2 } else { 1 };
    let bounds = [picture.width(), picture.height()];
    let within = marks.iter().filter(|mark| mark.area.left < bounds[0] && mark.area.top < bounds[1]);
    let marks = Vec::from_iter(within.take(MOST_MARKS));

    let mut taken: Vec<Rectangle> = marks.iter().map(|mark| mark.area).collect();
    let mut labels = Vec::new();
    for mark in marks.iter().filter(|mark| !mark.label.is_empty()) {
        let label = best_place(mark, size, bounds, &taken);
        taken.push(label);
        labels.push((mark, label));
    }

    // Black goes under every line, so that it shows on any ground. Labels come last, so that no line crosses one.
    for is_shadow in [true, false] {
        let style = |kind: Kind| if is_shadow { (black, size + 2) } else { (colours[kind as usize], size) };
        for mark in &marks {
            let (colour, size) = style(mark.kind);
            let mut pen = Pen { picture, colour, size };
            pen.frame(mark.area);
            mark.lines.iter().for_each(|&line| pen.line(line));
        }
        for (mark, label) in &labels {
            let ((colour, size), end) = (style(mark.kind), label.nearest(mark.area.centre()));
            Pen { picture, colour, size }.line([mark.area.nearest(end), end]);
        }
    }
    for (mark, label) in labels {
        Pen { picture, colour: black, size }.fill(label);
        let mut pen = Pen { picture, colour: colours[mark.kind as usize], size };
        pen.text(&mark.label, label.left + PADDING * size, label.top + PADDING * size);
    }
}

/// Of the places around a mark, the nearest that covers the fewest pixels of what is `taken`.
fn best_place(mark: &Mark, size: usize, bounds: [usize; 2], taken: &[Rectangle]) -> Rectangle {
    let [width, height] = text_size(&mark.label).map(|dots| (dots + 2 * PADDING - 1) * size);
    // Centred on the mark, before it and after it, along one axis.
    let starts = |start: usize, length: usize, own: usize, gap: usize| {
        [(start + length / 2).saturating_sub(own / 2), start.saturating_sub(own + gap), start + length + gap]
    };
    let places = GAPS.iter().flat_map(|gap| {
        let lefts = starts(mark.area.left, mark.area.width, width, gap * size);
        let tops = starts(mark.area.top, mark.area.height, height, gap * size);
        [(0, 0), (0, 1), (0, 2), (2, 0), (1, 0), (2, 1), (1, 1), (2, 2), (1, 2)].map(|(across, down)| Rectangle {
            left: lefts[across].min(bounds[0].saturating_sub(width)),
            top: tops[down].min(bounds[1].saturating_sub(height)),
            width,
            height,
        })
    });
    places.min_by_key(|place| taken.iter().map(|other| other.overlap(*place)).sum::<usize>()).expect("there are gaps")
}
