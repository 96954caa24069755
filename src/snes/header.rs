//! The cartridge's internal header, and its checksum.

use std::io::Cursor;

use binrw::{BinRead, binrw};

use super::{BANK_SIZE, Mapping};

/// What a game's first instruction nearly always is: SEI, CLC, SEC, STZ, a jump or call, REP, SEP or a load.
const FIRST_OPCODES: [u8; 12] = [0x78, 0x18, 0x38, 0x9C, 0x4C, 0x5C, 0x20, 0x22, 0xC2, 0xE2, 0xA9, 0xA2];
/// How many of a header's six signs must hold. Retail games, hacks and home-made images each get some wrong.
const SIGNS_NEEDED: usize = 4;
/// The sizes of real cartridges, as powers of two of KiB: from 32 KiB to 8 MiB of ROM, and up to 256 KiB of save RAM.
const SMALLEST_ROM: u8 = 5;
const LARGEST_ROM: u8 = 13;
const LARGEST_RAM: u8 = 8;

/// The 80 bytes at $00:FFB0: the extended header, the header and the interrupt vectors.
#[binrw]
#[brw(little)]
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Header {
    pub maker_code: [u8; 2],
    pub game_code: [u8; 4],
    pub expansion: [u8; 10],
    pub title: [u8; 21],
    pub map_mode: u8,
    pub chipset: u8,
    /// The ROM is at most 2 to this power KiB.
    pub rom_size: u8,
    pub ram_size: u8,
    pub region: u8,
    pub developer: u8,
    pub version: u8,
    pub checksum_complement: u16,
    pub checksum: u16,
    pub vectors_before_reset: [u16; 14],
    pub reset_vector: u16,
    pub irq_vector: u16,
}

impl Header {
    /// Where in a header `rom_size` is.
    pub const ROM_SIZE: usize = 0x27;
    /// Where in a header its checksum's complement is, followed by the checksum.
    pub const CHECKSUM_PAIR: usize = 0x2C;

    /// The header that the console would see and its mapping, found as emulators do: by weighing each place for one.
    pub fn find(image: &[u8]) -> Option<(Self, Mapping)> {
        let weighed = Mapping::ALL.into_iter().filter(|mapping| !mapping.has_chip()).filter_map(|mapping| {
            let (header, signs) = Self::with_signs(image, mapping.header_offset())?;
            // An extended image often keeps a copy of its header in the usual place, which is not the live one.
            let weight = (mapping.is_extended(), signs + usize::from(header.agrees_with(mapping)));
            Some((weight, (header, mapping)))
        });
        // Of equal weights the last is taken, and LoROM should be.
        let (_, (header, mapping)) = weighed.rev().max_by_key(|(weight, _)| *weight)?;
        let mapping = header.chip().filter(|_| mapping == Mapping::LoRom).unwrap_or(mapping);
        Some((header, mapping))
    }

    /// The mapping of the chip that it names, if that chip has its own.
    fn chip(&self) -> Option<Mapping> {
        match (self.map_mode, self.chipset) {
            (0x23 | 0x33, _) | (_, 0x33..=0x35) => Some(Mapping::Sa1),
            (_, 0x13..=0x15 | 0x1A) => Some(Mapping::SuperFx),
            _ => None,
        }
    }

    /// The header at `position`, if the bytes there are a believable one.
    pub fn at(image: &[u8], position: usize) -> Option<Self> {
        Self::with_signs(image, position).map(|(header, _)| header)
    }

    /// The same, with how many signs of a header hold.
    fn with_signs(image: &[u8], position: usize) -> Option<(Self, usize)> {
        let header = Self::read(&mut Cursor::new(image.get(position..)?)).ok()?;
        // ASCII, or the katakana of JIS X 0201.
        let is_title_byte = |byte: &u8| matches!(byte, 0 | 0x20..=0x7E | 0xA1..=0xDF);
        let bank_start = position - position % BANK_SIZE;
        let first_opcode = image[bank_start + usize::from(header.reset_vector) % BANK_SIZE];
        let has_checksum = header.checksum ^ header.checksum_complement == 0xFFFF;
        let has_sizes = (SMALLEST_ROM..=LARGEST_ROM).contains(&header.rom_size) && header.ram_size <= LARGEST_RAM;
        let signs = [
            has_checksum,
            has_sizes,
            header.title[0] != 0 && header.title.iter().all(is_title_byte),
            header.map_mode & 0xE0 == 0x20,
            header.reset_vector >= 0x8000,
            header.reset_vector >= 0x8000 && FIRST_OPCODES.contains(&first_opcode),
        ];
        let signs = signs.iter().filter(|&&holds| holds).count();
        // Prose can show the other four.
        let is_binary = has_checksum || has_sizes || header.rom_size == 0;
        (signs >= SIGNS_NEEDED && is_binary).then_some((header, signs))
    }

    /// Whether the map mode leaves `mapping` possible. Only plain LoROM and HiROM contradict each other.
    pub fn agrees_with(&self, mapping: Mapping) -> bool {
        const FAST_ROM: u8 = 0x10;
        const LOROM: u8 = 0x20;
        const HIROM: u8 = 0x21;
        let contrary = if mapping.has_whole_banks() { LOROM } else { HIROM };
        self.map_mode & !FAST_ROM != contrary
    }

    /// Whether the cartridge has Epson's SPC7110 chip, with or without its clock.
    pub fn has_spc7110(&self) -> bool {
        self.map_mode == 0x3A && matches!(self.chipset, 0xF5 | 0xF9)
    }

    /// The bytes of ROM that it states, rounded up to a power of two; `None` if no cartridge has so many.
    pub fn stated_size(&self) -> Option<usize> {
        (self.rom_size <= LARGEST_ROM).then(|| 1024 << self.rom_size)
    }

    /// The bytes of save RAM that it states, or 0 if no cartridge has so many.
    pub fn save_ram_size(&self) -> usize {
        if (1..=LARGEST_RAM).contains(&self.ram_size) { 1024 << self.ram_size } else { 0 }
    }

    /// The title, with any byte that is not printable ASCII escaped.
    pub fn title(&self) -> String {
        let end = self.title.iter().rposition(|byte| !matches!(byte, 0 | b' ')).map_or(0, |last| last + 1);
        self.title[..end].escape_ascii().to_string().replace("\\'", "'")
    }

    /// The market that the region byte names.
    pub fn region_name(&self) -> &'static str {
        const REGIONS: [&str; 10] =
            ["Japan", "USA", "Europe", "Sweden", "Finland", "Denmark", "France", "Netherlands", "Spain", "Germany"];
        REGIONS.get(usize::from(self.region)).unwrap_or(&"another region")
    }
}

const MIB: usize = 1 << 20;

/// The checksum that `header` should state for `image`.
pub(super) fn checksum_of(image: &[u8], header: Option<&Header>) -> u16 {
    if !header.is_some_and(Header::has_spc7110) {
        return mirrored_sum(image);
    }
    // This chip maps its data ROM without mirrors, and the one game of 3 MiB counts all of it twice. Source: Snes9x's
    // `Checksum_Calculate`.
    let sum = plain_sum(image);
    if image.len() == 3 * MIB { sum.wrapping_mul(2) } else { sum }
}

/// Each image is summed several times, and a loop that calls nothing is four times as fast in a build that is not optimised.
fn plain_sum(mut bytes: &[u8]) -> u16 {
    let mut sum = 0;
    while let [byte, rest @ ..] = bytes {
        sum += *byte as u64;
        bytes = rest;
    }
    sum as u16
}

/// The sum that a console-style mirror of `image` adds up to.
fn mirrored_sum(image: &[u8]) -> u16 {
    sum_filling(image, image.len().next_power_of_two())
}

/// The sum of `part` repeated to fill `space` bytes, a power of two.
fn sum_filling(part: &[u8], space: usize) -> u16 {
    if part.is_empty() {
        return 0;
    }
    let period = part.len().next_power_of_two();
    let once = if part.len() == period {
        plain_sum(part)
    } else {
        let (head, tail) = part.split_at(period / 2);
        sum_filling(head, head.len()).wrapping_add(sum_filling(tail, head.len()))
    };
    once.wrapping_mul((space / period) as u16)
}

#[cfg(test)]
mod tests {
    use super::*;
    use binrw::BinWrite;

    #[test]
    fn the_header_is_80_bytes_and_writes_back_exactly() {
        let bytes: Vec<u8> = (0..80).collect();
        let header = Header::read(&mut Cursor::new(&bytes)).unwrap();
        assert_eq!((header.title[0], header.checksum, header.reset_vector), (0x10, 0x2F2E, 0x4D4C));
        let mut written = Cursor::new(Vec::new());
        header.write(&mut written).unwrap();
        assert_eq!(written.into_inner(), bytes);
    }

    #[test]
    fn filler_text_and_cut_input_are_no_header() {
        for filler in [&b"\0"[..], b"\xFF", b" ", b"0", b"\0\0\xFF\xFF", b"     \xC3\xA9 ", b"\xC3 "] {
            assert_eq!(Header::find(&filler.repeat(2 * BANK_SIZE)), None, "{filler:?}");
            assert_eq!(Header::find(&filler.repeat(BANK_SIZE)[..BANK_SIZE - 1]), None);
        }
    }

    #[test]
    fn the_part_above_2_mib_is_repeated_to_fill_4_mib() {
        for (size, repeats) in [(5 * MIB / 2, 4), (3 * MIB, 2), (4 * MIB, 1)] {
            let image: Vec<u8> = (0..size).map(|at| (at % 251 + at / 9973) as u8).collect();
            let spelt_out = [image[..2 * MIB].to_vec(), image[2 * MIB..].repeat(repeats)].concat();
            let expected = spelt_out.iter().map(|&byte| u64::from(byte)).sum::<u64>() as u16;
            assert_eq!(mirrored_sum(&image), expected, "{size} bytes");
        }
    }

    #[test]
    fn an_uneven_tail_is_itself_mirrored() {
        assert_eq!(mirrored_sum(&[1, 1, 1, 1, 10, 10, 100]), 4 + 20 + 200);
    }
}
