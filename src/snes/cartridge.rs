//! A clean image, read by CPU address through its mapping.

use std::io::Cursor;

use binrw::{BinRead, Endian};

use super::{Address, Header, Mapping, Region, header};
use crate::Checksum;

/// An image without copier header or overdump.
#[derive(Clone)]
pub(crate) struct Cartridge {
    image: Vec<u8>,
    mapping: Mapping,
}

/// Why a read failed. The caller adds which table and row it was for.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error("{0} is {1}, not ROM")]
    NotRom(Address, Region),
    #[error("{0} lies past the end of the image")]
    PastEnd(Address),
    #[error("the data at {0} runs off the end of the image")]
    RunsOff(Address),
    #[error("{0}")]
    Malformed(String),
}

impl ReadError {
    /// What went wrong with the record at `address`, without binrw's trace.
    pub fn of(error: &binrw::Error, address: Address) -> Self {
        match error.root_cause() {
            cause if cause.is_eof() => Self::RunsOff(address),
            binrw::Error::AssertFail { message, .. } => Self::Malformed(message.clone()),
            binrw::Error::Custom { err, .. } => Self::Malformed(err.to_string()),
            cause => Self::Malformed(cause.to_string()),
        }
    }
}

impl Cartridge {
    /// A cartridge whose code is written for LoROM. It is ExLoROM if it has been extended to that.
    pub fn new(image: Vec<u8>) -> Self {
        let is_extended = Header::at(&image, Mapping::ExLoRom.header_offset()).is_some();
        Self::mapped(image, if is_extended { Mapping::ExLoRom } else { Mapping::LoRom })
    }

    pub fn mapped(image: Vec<u8>, mapping: Mapping) -> Self {
        Self { image, mapping }
    }

    pub fn mapping(&self) -> Mapping {
        self.mapping
    }

    pub fn image(&self) -> &[u8] {
        &self.image
    }

    pub fn header(&self) -> Option<Header> {
        Header::at(&self.image, self.mapping.header_offset()).or_else(|| Some(Header::find(&self.image)?.0))
    }

    pub fn checksum(&self) -> Option<Checksum> {
        let header = self.header()?;
        Some(Checksum { stored: header.checksum, computed: header::checksum_of(&self.image, Some(&header)) })
    }

    /// Everything from `address` to the end of the image, so a record may cross a bank edge.
    pub fn rest(&self, address: Address) -> Result<&[u8], ReadError> {
        match self.mapping.region(address) {
            Region::Rom(offset) if offset.0 < self.image.len() => Ok(&self.image[offset.0..]),
            Region::Rom(_) => Err(ReadError::PastEnd(address)),
            other => Err(ReadError::NotRom(address, other)),
        }
    }

    pub fn bytes(&self, address: Address, length: usize) -> Result<&[u8], ReadError> {
        self.rest(address)?.get(..length).ok_or(ReadError::RunsOff(address))
    }

    /// Reads one little-endian record.
    pub fn read<T: for<'a> BinRead<Args<'a> = ()>>(&self, address: Address) -> Result<T, ReadError> {
        self.read_with(address, ())
    }

    /// Reads one little-endian record that needs arguments.
    pub fn read_with<T: BinRead>(&self, address: Address, args: T::Args<'_>) -> Result<T, ReadError> {
        T::read_options(&mut Cursor::new(self.rest(address)?), Endian::Little, args)
            .map_err(|error| ReadError::of(&error, address))
    }

    /// Makes the header's checksum and its complement right, whatever they held, and those of its copy.
    pub fn mend_checksum(&mut self) {
        // Any right pair adds up to what this one does, so the sum does not depend on the old pairs.
        self.write_checksum(0);
        self.write_checksum(header::checksum_of(&self.image, self.header().as_ref()));
    }

    fn write_checksum(&mut self, sum: u16) {
        let live = self.mapping.header_offset();
        // An extended image may repeat its header where the plain mapping has it.
        let copy = live & 0xFFFF;
        if copy != live && Header::at(&self.image, copy).is_some() {
            self.write_pair(copy, sum);
        }
        self.write_pair(live, sum);
    }

    fn write_pair(&mut self, header: usize, sum: u16) {
        let pair = header + Header::CHECKSUM_PAIR;
        if let Some(stored) = self.image.get_mut(pair..pair + 4) {
            stored.copy_from_slice([(!sum).to_le_bytes(), sum.to_le_bytes()].as_flattened());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_repair_mends_a_corrupt_checksum_pair_and_a_second_changes_nothing() {
        const MIB: usize = 1 << 20;
        let mut image = vec![0; 3 * MIB];
        (image[0], image[2 * MIB]) = (7, 100);
        image[0x7FDC..0x7FE0].copy_from_slice(b"junk");
        let mut cartridge = Cartridge::new(image);
        for _ in 0..2 {
            cartridge.mend_checksum();
            // 7 + 2 x 100 + 2 x $FF = $02CD
            assert_eq!(cartridge.image()[0x7FDC..0x7FE0], [0x32, 0xFD, 0xCD, 0x02]);
        }
    }

    /// The sums are those of Snes9x's `Checksum_Calculate`.
    #[test]
    fn an_spc7110_image_is_summed_without_mirrors_and_twice_at_3_mib() {
        // The header's other bytes, with any right checksum pair: 'G' + $3A + $0C + $80 + 2 x $FF.
        const HEADER: u16 = 0x47 + 0x3A + 0x0C + 0x80 + 2 * 0xFF;
        for (mib, chipset, sum) in
            [(3, 0xF5, 2 * (HEADER + 0xF5 + 100)), (5, 0xF9, HEADER + 0xF9 + 100), (3, 0x02, HEADER + 0x02 + 2 * 100)]
        {
            let mut image = vec![0; mib << 20];
            (image[0xFFC0], image[0xFFFD], image[(mib << 20) - 1]) = (b'G', 0x80, 100);
            image[0xFFD5..0xFFD8].copy_from_slice(&[0x3A, chipset, 0x0C]);
            let mut cartridge = Cartridge::mapped(image, Mapping::HiRom);
            cartridge.mend_checksum();
            assert_eq!(cartridge.checksum(), Some(Checksum { stored: sum, computed: sum }), "{mib} MiB");
        }
    }

    #[test]
    fn a_record_is_read_across_a_bank_edge_but_not_past_the_image() {
        let mut image = vec![0; 0x1_0000];
        image[0x7FFF..0x8001].copy_from_slice(&[0x34, 0x12]);
        let cartridge = Cartridge::new(image);
        assert_eq!(cartridge.read::<u16>(Address::new(0x80, 0xFFFF)).unwrap(), 0x1234);
        assert!(matches!(cartridge.read::<u16>(Address::new(0x81, 0xFFFF)), Err(ReadError::RunsOff(_))));
        assert!(matches!(cartridge.read::<u8>(Address::new(0x82, 0x8000)), Err(ReadError::PastEnd(_))));
        assert!(matches!(cartridge.read::<u8>(Address::new(0x7E, 0x8000)), Err(ReadError::NotRom(..))));
    }
}
