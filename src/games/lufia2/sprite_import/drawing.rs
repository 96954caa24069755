//! A user's picture, in the console's colours.

use std::io::Cursor;

use png::{ColorType, DecodingError, Info, Transformations};

use crate::Picture;
use crate::picture::tiles::{self, PALETTE_COLOURS, TILE_EDGE};
use crate::picture::{Colour, TRANSPARENT};
use crate::words::counted;

/// Colour 0 of a palette is clear.
pub(super) const MOST_COLOURS: usize = PALETTE_COLOURS - 1;
/// Enough for the largest picture, enlarged 16 times.
const LONGEST_SIDE: u32 = 4096;
/// Tiles are stored in blocks of 2 x 2.
const BLOCK_EDGE: usize = 2 * TILE_EDGE;
/// The opacity of a pixel that nothing shows through.
const SOLID: u8 = u8::MAX;

/// A BGR555 colour, or nothing where the picture is clear.
pub(super) type Pixel = Option<u16>;

#[derive(PartialEq, Eq)]
pub(super) struct Drawing {
    /// Pixels across and down.
    pub size: [usize; 2],
    pixels: Vec<Pixel>,
}

impl Drawing {
    pub fn of(picture: &Picture) -> Self {
        let pixels = picture.pixels().iter().map(|&colour| (colour[3] != 0).then(|| tiles::word(colour)));
        Self { size: [picture.width(), picture.height()], pixels: pixels.collect() }
    }

    /// The drawing at `size`, if it has that size or is an exact enlargement of it, and is no solid rectangle.
    pub fn reduced_to(&self, size: [usize; 2]) -> Result<Self, String> {
        let reduced = self.scaled_down(size)?;
        if !reduced.pixels.contains(&None) {
            return Err("it has no transparency, so the monster would be a solid rectangle; save it with a clear \
                        background, or draw it on one colour that reaches all four corners"
                .into());
        }
        Ok(reduced)
    }

    fn scaled_down(&self, size: [usize; 2]) -> Result<Self, String> {
        let ([width, height], [own_width, own_height]) = (size, self.size);
        let factor = own_width.checked_div(width).filter(|factor| [width * factor, height * factor] == self.size);
        let factor = factor.ok_or_else(|| {
            format!(
                "it is {own_width} x {own_height} pixels, but this monster's picture is {width} x {height}; give it \
                 that size or a whole multiple of it, or change the picture's row of sprite_sizes"
            )
        })?;
        let mut pixels = Vec::with_capacity(width * height);
        for (y, row) in self.pixels.chunks(own_width).enumerate() {
            if y % factor == 0 {
                pixels.extend(row.iter().step_by(factor));
            }
            let reduced_row: &[Pixel] = &pixels[y / factor * width..];
            if let Some(x) = (0..own_width).find(|&x| row[x] != reduced_row[x / factor]) {
                return Err(format!(
                    "it is {factor} times the picture's size of {width} x {height}, but the pixel at x {x}, y {y} \
                     differs from its square of {factor} x {factor}; paint whole squares, or work at the true size"
                ));
            }
        }
        Ok(Self { size, pixels })
    }

    /// Whether this is `picture`, or an enlargement of it.
    pub fn shows(&self, picture: &Picture) -> bool {
        // A picture of the game's that has no clear pixel is read back from its file with a key colour.
        let (width, height, mut pixels) = (picture.width(), picture.height(), picture.pixels().to_vec());
        clear_key(&mut pixels, picture.pixels(), width);
        let as_read = Self::of(&Picture::of(width, height, pixels));
        self.scaled_down([width, height]).is_ok_and(|reduced| reduced == as_read)
    }

    /// The pixels as the game stores them: block by block, and within a block tile by tile.
    pub fn in_tile_order(&self) -> Vec<Pixel> {
        let [width, height] = self.size;
        let pixel = |(x, y): (usize, usize)| if x < width && y < height { self.pixels[y * width + x] } else { None };
        grid((0, 0), self.size, BLOCK_EDGE)
            .flat_map(|block| grid(block, [BLOCK_EDGE; 2], TILE_EDGE))
            .flat_map(|tile| grid(tile, [TILE_EDGE; 2], 1))
            .map(pixel)
            .collect()
    }

    /// Says so if a palette cannot hold the colours.
    pub fn excess_colours(&self) -> Option<String> {
        let mut uses = vec![0_u32; 1 << 15];
        self.pixels.iter().flatten().for_each(|&word| uses[usize::from(word)] += 1);
        let count = uses.iter().filter(|&&uses| uses > 0).count();
        if count <= MOST_COLOURS {
            return None;
        }
        let opaque = self.pixels.iter().enumerate().filter_map(|(at, pixel)| Some((at, (*pixel)?)));
        let (rarest, _) = opaque.min_by_key(|&(_, word)| uses[usize::from(word)])?;
        Some(format!(
            "it has {count} colours, and a palette holds {MOST_COLOURS} besides clear; use fewer (the rarest is at {})",
            place(rarest, self.size[0])
        ))
    }
}

/// The top left corners of the squares of `edge` pixels that cover an area, row by row.
fn grid((left, top): (usize, usize), [width, height]: [usize; 2], edge: usize) -> impl Iterator<Item = (usize, usize)> {
    (top..top + height).step_by(edge).flat_map(move |y| (left..left + width).step_by(edge).map(move |x| (x, y)))
}

fn place(at: usize, width: usize) -> String {
    format!("x {}, y {}", at % width, at / width)
}

/// Says so if a pixel is neither clear nor solid.
pub(super) fn half_clear_pixels(picture: &Picture) -> Option<String> {
    let mut found = picture.pixels().iter().enumerate().filter(|(_, colour)| !matches!(colour[3], 0 | SOLID));
    let first = place(found.next()?.0, picture.width());
    Some(format!(
        "it has {}, the first at {first}; make each one wholly clear or wholly solid",
        counted(1 + found.count(), "partly transparent pixel")
    ))
}

/// Reads a PNG file of any colour type and bit depth. If no pixel is transparent, its key colour is made clear.
pub(super) fn read_png(file: &[u8]) -> Result<Picture, String> {
    let unreadable =
        |cause: DecodingError| format!("it cannot be read as a PNG file ({cause}); export it again as PNG");
    let mut decoder = png::Decoder::new(Cursor::new(file));
    // The decoder would turn a number that is past the palette into solid black.
    if decoder.read_header_info().map_err(unreadable)?.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = reader.info().size();
    let size = reader.output_buffer_size().filter(|_| width.max(height) <= LONGEST_SIDE).ok_or_else(|| {
        format!("it is {width} x {height} pixels, and the limit is {LONGEST_SIDE} a side; work at a smaller scale")
    })?;
    let mut samples = vec![0; size];
    let frame = reader.next_frame(&mut samples).map_err(unreadable)?;
    samples.truncate(frame.buffer_size());
    let width = frame.width as usize;
    let mut pixels: Vec<Colour> = match frame.color_type {
        ColorType::Rgba => samples.as_chunks().0.to_vec(),
        ColorType::Rgb => samples.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, SOLID]).collect(),
        ColorType::Grayscale => samples.iter().map(|&grey| [grey, grey, grey, SOLID]).collect(),
        ColorType::GrayscaleAlpha => {
            samples.as_chunks().0.iter().map(|&[grey, opacity]| [grey, grey, grey, opacity]).collect()
        }
        ColorType::Indexed => {
            let rows = samples.chunks(frame.line_size);
            let numbers: Vec<u8> =
                rows.flat_map(|row| colour_numbers(row, frame.bit_depth as u8).take(width)).collect();
            return Ok(Picture::of(width, frame.height as usize, looked_up(&numbers, width, reader.info())?));
        }
    };
    let colours = pixels.clone();
    clear_key(&mut pixels, &colours, width);
    Ok(Picture::of(width, frame.height as usize, pixels))
}

/// The numbers of `bits` each in a row of a picture with a palette, and any that only fill its last byte.
fn colour_numbers(row: &[u8], bits: u8) -> impl Iterator<Item = u8> {
    row.iter().flat_map(move |byte| (0..8 / bits).map(move |index| byte << (index * bits) >> (8 - bits)))
}

/// The pixels of a picture with a palette. Some editors save the clear number although the palette ends before it.
fn looked_up(numbers: &[u8], width: usize, info: &Info) -> Result<Vec<Colour>, String> {
    let palette: &[[u8; 3]] = info.palette.as_deref().unwrap_or_default().as_chunks().0;
    let opacities = info.trns.as_deref().unwrap_or_default();
    let colour = |&number: &u8| {
        let [red, green, blue] = palette.get(usize::from(number)).copied().unwrap_or_default();
        [red, green, blue, opacities.get(usize::from(number)).copied().unwrap_or(SOLID)]
    };
    let mut pixels: Vec<Colour> = numbers.iter().map(colour).collect();
    // By number, since an outline may have the same colour as the background.
    clear_key(&mut pixels, numbers, width);
    let lacks_colour = |&at: &usize| usize::from(numbers[at]) >= palette.len() && pixels[at][3] != 0;
    match (0..numbers.len()).find(lacks_colour) {
        Some(at) => Err(format!(
            "the pixel at {} has colour {}, which is not in its palette; save it as RGBA",
            place(at, width),
            numbers[at]
        )),
        None => Ok(pixels),
    }
}

/// Where no pixel is transparent, clears those whose value is the key: the one that all four corners share.
///
/// A picture that is all one colour has no key, since nothing would be left of it.
fn clear_key<T: PartialEq>(pixels: &mut [Colour], values: &[T], width: usize) {
    let Some(key) = values.first().filter(|_| pixels.iter().all(|colour| colour[3] == SOLID)) else { return };
    let corners = [width - 1, values.len() - width, values.len() - 1];
    if corners.iter().any(|&corner| values[corner] != *key) || values.iter().all(|value| value == key) {
        return;
    }
    for (pixel, _) in pixels.iter_mut().zip(values).filter(|(_, value)| *value == key) {
        *pixel = TRANSPARENT;
    }
}
