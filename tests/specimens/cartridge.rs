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

/// The HiROM cartridge that `fixtures/spec/turnip.yaml` describes. Its letters start at $80, and $FF ends a name.
pub fn turnip_racers() -> Vec<u8> {
    let name = |name: &str| {
        let mut bytes: Vec<u8> =
            name.bytes().map(|letter| if letter == b' ' { 0xFE } else { letter - b'A' + 0x80 }).collect();
        bytes.resize(10, 0xFF);
        bytes
    };
    // A name, a price, flags, a change of speed, and two bytes that the spec leaves out.
    let items = [("Turnip", 10_u16, 1, 0), ("Oil can", 250, 2, -3), ("Gold wheel", 9000, 6, 12), ("Horn", 300, 0, 1)];
    let items = items.map(|(text, price, flags, speed): (_, _, u8, i8)| {
        [&name(text)[..], &price.to_le_bytes(), &[flags, speed as u8, 0xAA, 0xBB]].concat()
    });
    // Three pointers, and then each rival: a name in ASCII, a top speed, a prize and four moves.
    let rivals = b"\x13\x10\x06\x10\x20\x10Radish\xC8\0\xFF\x04\x03\x02\x01Leek  \x2C\x01\x02\x01\x01\x02\0Yam   \x5A\0\0\0\0\0\x09";
    let mut image = blank(0x2_0000, 0xFFC0, 0x31);
    for (at, bytes) in [(0x1_2000, &items.concat()[..]), (0x1_1000, rivals)] {
        image[at..][..bytes.len()].copy_from_slice(bytes);
    }
    let pair = checksum_pair(&image);
    image[0xFFDC..0xFFE0].copy_from_slice(&pair);
    image
}

/// The complement and the checksum that the header of `image` should hold, if its size is a power of two.
pub fn checksum_pair(image: &[u8]) -> Vec<u8> {
    let sum = image.iter().fold(0_u16, |sum, &byte| sum.wrapping_add(byte.into()));
    [(!sum).to_le_bytes(), sum.to_le_bytes()].concat()
}
