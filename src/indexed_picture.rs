//! Pictures that keep the console's colour numbers. A large one takes a quarter of the memory and time of RGBA.

use crate::picture::{Colour, png_file};
use crate::{Picture, Result};

const BLACK: Colour = [0, 0, 0, 255];

/// A picture with a byte to each pixel, which chooses one of 256 opaque colours.
#[derive(Clone, PartialEq, Eq)]
pub struct IndexedPicture {
    width: usize,
    height: usize,
    numbers: Vec<u8>,
    palette: Vec<Colour>,
}

crate::debug::briefly!(IndexedPicture { width, height });

impl IndexedPicture {
    /// A picture filled with colour 0. The `colours` are numbered from `first`, and all others are black.
    pub(crate) fn new(width: usize, height: usize, first: usize, colours: &[Colour]) -> Self {
        let mut palette = [&vec![BLACK; first], colours].concat();
        palette.resize(256, BLACK);
        Self { width, height, numbers: vec![0; width * height], palette }
    }

    /// Pixels across.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The colour number of each pixel, row by row from the top left.
    pub fn numbers(&self) -> &[u8] {
        &self.numbers
    }

    /// Up to `length` pixels from one on to the right. What falls outside the picture is cut off.
    pub(crate) fn run(&mut self, x: usize, y: usize, length: usize) -> &mut [u8] {
        if x >= self.width || y >= self.height {
            return &mut [];
        }
        &mut self.numbers[y * self.width + x..][..length.min(self.width - x)]
    }

    /// Gives the least used numbers to `colours`. No real map uses so many that a pixel would change.
    pub(crate) fn add_colours<const N: usize>(&mut self, colours: [Colour; N]) -> [u8; N] {
        let mut uses = [0_usize; 256];
        self.numbers.iter().for_each(|&number| uses[usize::from(number)] += 1);
        let mut numbers: Vec<u8> = (0..=u8::MAX).rev().collect();
        numbers.sort_by_key(|&number| uses[usize::from(number)]);
        std::array::from_fn(|index| {
            self.palette[usize::from(numbers[index])] = colours[index];
            numbers[index]
        })
    }

    /// The same picture in RGBA.
    pub fn to_picture(&self) -> Picture {
        let pixels = self.numbers.iter().map(|&number| self.palette[usize::from(number)]).collect();
        Picture::of(self.width, self.height, pixels)
    }

    /// The content of a PNG file with a palette, which keeps the colour numbers.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let palette = self.palette.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
        png_file(self.width, self.height, &self.numbers, Some(palette), None)
    }
}
