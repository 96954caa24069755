//! The cartridge's internal header.

use std::io::Cursor;

use binrw::{BinRead, binrw};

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
    /// Where a LoROM image has its header.
    pub const LOROM: usize = 0x7FB0;
    /// Where a HiROM image has it.
    pub const HIROM: usize = 0xFFB0;

    /// The header at `position`, if the bytes there are a believable one.
    pub fn at(image: &[u8], position: usize) -> Option<Self> {
        Self::read(&mut Cursor::new(image.get(position..)?)).ok().filter(Self::is_believable)
    }

    /// Hacks and home-made images each get something wrong, so one failed sign is forgiven.
    fn is_believable(&self) -> bool {
        let is_title_byte = |byte: &u8| matches!(byte, 0 | 0x20..=0x7E | 0xA1..=0xDF);
        let signs = [
            self.checksum ^ self.checksum_complement == 0xFFFF,
            self.title[0] != 0 && self.title.iter().all(is_title_byte),
            (0x05..=0x0D).contains(&self.rom_size) && self.ram_size <= 0x08,
            self.reset_vector >= 0x8000,
        ];
        self.map_mode & 0xE0 == 0x20 && signs.iter().filter(|&&holds| holds).count() >= signs.len() - 1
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

#[cfg(test)]
mod tests {
    use binrw::BinWrite;

    use super::*;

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
        for bytes in [vec![0; 80], vec![0xFF; 80], vec![b' '; 80], vec![b'0'; 80], vec![0x20; 79]] {
            assert_eq!(Header::at(&bytes, 0), None);
        }
    }
}
