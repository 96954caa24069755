//! An invented SNES cartridge that is none of the supported games.

pub const TITLE: &str = "TURNIP RACERS";

/// An image of zeros, with a header at offset `at` whose map mode is `mode`.
pub fn blank(size: usize, at: usize, mode: u8) -> Vec<u8> {
    let size_code = (size.next_power_of_two().ilog2() - 10) as u8;
    let fields = [mode, 0, size_code, 0, 1, 1, 0, 0xFF, 0xFF, 0, 0];
    let header = [format!("{TITLE:21}").as_bytes(), &fields, &[0x00, 0x80].repeat(16)].concat();
    let mut image = vec![0; size];
    image[at..][..header.len()].copy_from_slice(&header);
    image
}

/// The complement and the checksum that the header of `image` should hold, if its size is a power of two.
pub fn checksum_pair(image: &[u8]) -> Vec<u8> {
    let sum = image.iter().fold(0_u16, |sum, &byte| sum.wrapping_add(byte.into()));
    [(!sum).to_le_bytes(), sum.to_le_bytes()].concat()
}
