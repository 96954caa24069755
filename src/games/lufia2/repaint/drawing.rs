//! A user's picture, in the console's colours.

use std::io::Cursor;

use png::{DecodingError, Transformations};

use crate::Picture;
use crate::games::lufia2::graphics::tiles::{self, PALETTE_COLOURS, TILE_EDGE};
use crate::picture::Colour;

/// Colour 0 of a palette is clear.
pub(super) const MOST_COLOURS: usize = PALETTE_COLOURS - 1;
/// Enough for the largest picture, enlarged 16 times.
const LONGEST_SIDE: u32 = 4096;
/// Tiles are stored in blocks of 2 x 2.
const BLOCK_EDGE: usize = 2 * TILE_EDGE;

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

    /// The drawing at `size`, if it has that size or is an exact enlargement of it.
    pub fn reduced_to(&self, size: [usize; 2]) -> Result<Self, String> {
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
        self.reduced_to([picture.width(), picture.height()]).is_ok_and(|reduced| reduced == Self::of(picture))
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
    let mut found = picture.pixels().iter().enumerate().filter(|(_, colour)| !matches!(colour[3], 0 | u8::MAX));
    let first = place(found.next()?.0, picture.width());
    Some(format!(
        "{} pixel(s) are partly transparent, the first at {first}; make each one wholly clear or wholly solid",
        1 + found.count()
    ))
}

/// Reads a PNG file of any colour type and bit depth.
pub(super) fn read_png(file: &[u8]) -> Result<Picture, String> {
    let unreadable =
        |cause: DecodingError| format!("it cannot be read as a PNG file ({cause}); export it again as PNG");
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = reader.info().size();
    let size = reader.output_buffer_size().filter(|_| width.max(height) <= LONGEST_SIDE).ok_or_else(|| {
        format!("it is {width} x {height} pixels, and the limit is {LONGEST_SIDE} a side; work at a smaller scale")
    })?;
    let mut samples = vec![0; size];
    let frame = reader.next_frame(&mut samples).map_err(unreadable)?;
    samples.truncate(frame.buffer_size());
    let pixels: Vec<Colour> = match frame.color_type {
        png::ColorType::Rgba => samples.as_chunks().0.to_vec(),
        png::ColorType::GrayscaleAlpha => {
            samples.as_chunks().0.iter().map(|&[grey, opacity]| [grey, grey, grey, opacity]).collect()
        }
        _ => return Err("it has no transparency, so its background would be solid; save it with transparency".into()),
    };
    Ok(Picture::of(frame.width as usize, frame.height as usize, pixels))
}
