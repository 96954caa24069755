//! Pictures made from a game's data, in RGBA or with the console's colour numbers.

pub(crate) mod pen;
pub(crate) mod tiles;

use crate::{Error, Result};

/// Red, green, blue and opacity.
pub(crate) type Colour = [u8; 4];

pub(crate) const TRANSPARENT: Colour = [0; 4];

/// A picture in 8-bit RGBA.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<Colour>,
}

impl Picture {
    pub(crate) fn of(width: usize, height: usize, pixels: Vec<Colour>) -> Self {
        Self { width, height, pixels }
    }

    pub(crate) fn filled(width: usize, height: usize, colour: Colour) -> Self {
        Self { width, height, pixels: vec![colour; width * height] }
    }

    /// Pixels across.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Red, green, blue and opacity of each pixel, row by row from the top left.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// Paints one pixel. What falls outside the picture is cut off.
    pub(crate) fn set(&mut self, x: usize, y: usize, colour: Colour) {
        if x < self.width && y < self.height {
            self.pixels[y * self.width + x] = colour;
        }
    }

    /// Up to `length` pixels from one on to the right. What falls outside the picture is cut off.
    pub(crate) fn run(&mut self, x: usize, y: usize, length: usize) -> &mut [Colour] {
        if x >= self.width || y >= self.height {
            return &mut [];
        }
        &mut self.pixels[y * self.width + x..][..length.min(self.width - x)]
    }

    /// The picture with each pixel made `factor` times as wide and as high.
    pub fn enlarged(&self, factor: usize) -> Self {
        let (width, height) = (self.width * factor, self.height * factor);
        let source = |at: usize| self.pixels[at / width / factor * self.width + at % width / factor];
        Self { width, height, pixels: (0..width * height).map(source).collect() }
    }

    /// The content of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        png_file(self.width, self.height, self.pixels.as_flattened(), None, None)
    }
}

/// The pixels are RGBA, or with a `palette` of RGB colours the numbers of those. `text` is a keyword and its text.
pub(crate) fn png_file(
    width: usize,
    height: usize,
    pixels: &[u8],
    palette: Option<Vec<u8>>,
    text: Option<(&str, String)>,
) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(if palette.is_some() { png::ColorType::Indexed } else { png::ColorType::Rgba });
    if let Some(palette) = palette {
        encoder.set_palette(palette);
    }
    if let Some((keyword, text)) = text {
        encoder.add_text_chunk(keyword.to_owned(), text).map_err(Error::format)?;
    }
    // Pixel art repeats exact colours, which a filter would hide from the compressor.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(Error::format)?;
    writer.write_image_data(pixels).and_then(|()| writer.finish()).map_err(Error::format)?;
    Ok(file)
}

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

    /// The same with colour 0 left clear, as it is in a layer.
    pub(crate) fn to_cut_out(&self) -> Picture {
        let colour = |&number: &u8| if number == 0 { TRANSPARENT } else { self.palette[usize::from(number)] };
        Picture::of(self.width, self.height, self.numbers.iter().map(colour).collect())
    }

    /// The content of a PNG file with a palette, which keeps the colour numbers.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let palette = self.palette.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
        png_file(self.width, self.height, &self.numbers, Some(palette), None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn enlarging_repeats_each_pixel_and_painting_outside_is_cut_off() {
        const RED: Colour = [255, 0, 0, 255];
        let mut picture = Picture::filled(2, 1, TRANSPARENT);
        picture.set(1, 0, RED);
        picture.set(2, 0, [9; 4]);
        assert_eq!(picture.enlarged(2).pixels(), [TRANSPARENT, TRANSPARENT, RED, RED].repeat(2));
    }
}
