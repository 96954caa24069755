//! How a cartridge's ROM is wired to the CPU: the one place where addresses and file offsets are converted.

use std::fmt;
use std::str::FromStr;

use super::{Address, BANK_SIZE, Offset, Region};
use crate::{Error, Result};

/// What LoROM and HiROM reach. The extended mappings show the rest in banks $00-$7D.
const FOUR_MIB: usize = 0x40_0000;

/// A place as a person types it. A number without a colon is an offset, unless no offset reaches so far.
#[derive(Debug, Clone, Copy)]
#[doc(hidden)]
pub enum Location {
    Address(Address),
    Offset(u32),
}

impl FromStr for Location {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.contains(':') {
            return text.trim().parse().map(Self::Address);
        }
        Ok(match crate::number::parse(text)? {
            long @ 0x80_0000..=0xFF_FFFF => Self::Address(Address::from_long(long)),
            offset => Self::Offset(offset),
        })
    }
}

/// A cartridge's memory map.
///
/// ```
/// use romdelve::snes::{Mapping, Offset};
/// assert_eq!(Mapping::HiRom.offset("$C1:2000".parse()?)?, Offset(0x1_2000));
/// assert_eq!(Mapping::ExHiRom.address(Offset(0x41_2000))?.to_string(), "$41:2000");
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mapping {
    /// 32 KiB in the upper half of each bank, up to 4 MiB.
    #[default]
    LoRom,
    /// 64 KiB in each of banks $C0-$FF, up to 4 MiB.
    HiRom,
    /// HiROM, with what follows the first 4 MiB in banks $40-$7D.
    ExHiRom,
    /// LoROM, with what follows the first 4 MiB in banks $00-$7D.
    ExLoRom,
    /// LoROM's first 2 MiB, which banks $40-$5F show again in whole banks.
    SuperFx,
    /// The SA-1 at power-on: LoROM in banks $00-$3F and then $80-$BF, and all of it again in the whole banks $C0-$FF.
    Sa1,
}

impl Mapping {
    pub(crate) const ALL: [Self; 6] =
        [Self::LoRom, Self::HiRom, Self::ExHiRom, Self::ExLoRom, Self::SuperFx, Self::Sa1];

    /// The position of `address` in the image, or an error that says what is there in place of ROM.
    pub fn offset(self, address: Address) -> Result<Offset> {
        match self.region(address) {
            Region::Rom(offset) => Ok(offset),
            other => {
                Err(Error::invalid("address", address, format!("it is {other}, not ROM, so it has no file offset")))
            }
        }
    }

    /// The address that a person means by `text`, which may also be a file offset.
    #[doc(hidden)]
    pub fn place(self, text: &str) -> Result<Address> {
        match text.parse()? {
            Location::Address(address) => Ok(address),
            Location::Offset(offset) => self.address(Offset(offset as usize)),
        }
    }

    /// The address of `offset`: in the banks up to $FF for the first 4 MiB, and in those up to $7D after that.
    /// With a chip, it is in the half banks from $00 on.
    pub fn address(self, offset: Offset) -> Result<Address> {
        let within = offset.0 % FOUR_MIB;
        let low = if self.has_whole_banks() {
            0x40_0000 + within as u32
        } else {
            Address::new((within / BANK_SIZE) as u8, 0x8000 | (within % BANK_SIZE) as u16).long()
        };
        // Work RAM hides banks $7E and $7F, whose upper halves ExHiROM also shows in $3E and $3F.
        let usual = if self.has_chip() { [low, low ^ 0xC0_0000, low] } else { [low | 0x80_0000, low, low & 0x3F_FFFF] };
        let usual = usual.map(Address::from_long);
        usual.into_iter().find(|&address| self.region(address) == Region::Rom(offset)).ok_or_else(|| {
            let why = if self.is_extended() {
                format!("no address of an {self} cartridge reaches it")
            } else if self == Self::SuperFx {
                format!("a {self} image ends at 2 MiB (0x1FFFFF)")
            } else {
                format!("a {self} image ends at 4 MiB (0x3FFFFF)")
            };
            Error::invalid("file offset", offset, why)
        })
    }

    /// Every address at which the CPU sees `offset`, highest bank first.
    pub(crate) fn mirrors(self, offset: Offset) -> impl Iterator<Item = Address> {
        let within = (offset.0 % BANK_SIZE) as u16;
        let all = (0..=u8::MAX).rev().flat_map(move |bank| [0x8000 | within, within].map(|it| Address::new(bank, it)));
        all.filter(move |&address| self.region(address) == Region::Rom(offset))
    }

    /// What is at `address`, in words such as `ROM` or `work RAM`.
    pub fn describe(self, address: Address) -> String {
        self.region(address).to_string()
    }

    /// What the CPU reaches at `address`.
    pub(crate) const fn region(self, address: Address) -> Region {
        let (bank, within) = (address.bank(), address.within_bank());
        let in_four_mib = if self.has_whole_banks() {
            address.long() as usize % FOUR_MIB
        } else {
            (bank & 0x7F) as usize * BANK_SIZE + within as usize % BANK_SIZE
        };
        let rom = Region::Rom(Offset(in_four_mib + if self.is_extended() && bank < 0x80 { FOUR_MIB } else { 0 }));
        if matches!(bank, 0x7E | 0x7F) {
            return Region::WorkRam(address.long() as usize & 0x1_FFFF);
        }
        if self.has_chip() {
            return self.region_with_chip(address);
        }
        match (bank & 0x7F, within, self.has_whole_banks()) {
            (_, 0x8000.., _) => rom,
            (..0x40, ..0x2000, _) => Region::WorkRam(within as usize),
            (..0x40, ..0x6000, _) => Region::Register(within),
            (0x20..0x40, _, true) => Region::SaveRam,
            (..0x40, ..) => Region::Unmapped,
            (0x70.., _, false) => Region::SaveRam,
            // LoROM leaves address line 15 unwired, so there these half banks repeat the upper halves.
            _ => rom,
        }
    }

    const fn region_with_chip(self, address: Address) -> Region {
        let (bank, within, is_sa1) = (address.bank(), address.within_bank(), matches!(self, Self::Sa1));
        let upper_half = if is_sa1 && bank >= 0x80 { FOUR_MIB / 2 } else { 0 };
        match (bank & 0x7F, within) {
            (..0x40, 0x8000..) => {
                Region::Rom(Offset(upper_half + (bank & 0x3F) as usize * BANK_SIZE + within as usize % BANK_SIZE))
            }
            (..0x40, ..0x2000) => Region::WorkRam(within as usize),
            (..0x40, ..0x6000) => Region::Register(within),
            (..0x40, _) => Region::ChipRam,
            _ if is_sa1 && bank >= 0xC0 => Region::Rom(Offset(address.long() as usize % FOUR_MIB)),
            (0x40..0x70, _) if is_sa1 => Region::ChipRam,
            (0x40..0x60, _) => Region::Rom(Offset(address.long() as usize % (FOUR_MIB / 2))),
            (0x70 | 0x71, _) if !is_sa1 => Region::ChipRam,
            _ => Region::Unmapped,
        }
    }

    /// Where the image holds the header that the CPU sees at $00:FFB0.
    pub(crate) const fn header_offset(self) -> usize {
        match self {
            Self::LoRom | Self::SuperFx | Self::Sa1 => 0x7FB0,
            Self::HiRom => 0xFFB0,
            Self::ExHiRom => FOUR_MIB + 0xFFB0,
            Self::ExLoRom => FOUR_MIB + 0x7FB0,
        }
    }

    /// Whether a bank holds 64 KiB of ROM, and not 32.
    pub(crate) const fn has_whole_banks(self) -> bool {
        matches!(self, Self::HiRom | Self::ExHiRom)
    }

    /// The most bytes of ROM that lie together in one bank.
    pub(crate) const fn bank_size(self) -> usize {
        if self.has_whole_banks() { 2 * BANK_SIZE } else { BANK_SIZE }
    }

    pub(crate) const fn has_chip(self) -> bool {
        matches!(self, Self::SuperFx | Self::Sa1)
    }

    /// What a spec calls it, such as `superfx`.
    pub(crate) fn key(self) -> String {
        self.to_string().to_lowercase().replace([' ', '-'], "")
    }

    pub(crate) const fn is_extended(self) -> bool {
        matches!(self, Self::ExHiRom | Self::ExLoRom)
    }
}

impl fmt::Display for Mapping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::LoRom => "LoROM",
            Self::HiRom => "HiROM",
            Self::ExHiRom => "ExHiROM",
            Self::ExLoRom => "ExLoROM",
            Self::SuperFx => "Super FX",
            Self::Sa1 => "SA-1",
        })
    }
}

impl FromStr for Mapping {
    type Err = Error;

    /// Reads a mapping's name in any letter case.
    fn from_str(text: &str) -> Result<Self> {
        let found =
            Self::ALL.into_iter().find(|mapping| mapping.key().eq_ignore_ascii_case(&text.replace([' ', '-'], "")));
        let allowed = "write lorom, hirom, exhirom, exlorom, superfx or sa1";
        found.ok_or_else(|| Error::invalid("mapping", format!("{text:?}"), allowed))
    }
}

#[cfg(test)]
mod tests {
    use super::Mapping::{ExHiRom, ExLoRom, HiRom};
    use super::*;

    /// From the boards that bsnes describes.
    #[test]
    fn each_mapping_has_its_own_banks() {
        for (mapping, long, region) in [
            (HiRom, 0xC1_2000, Region::Rom(Offset(0x1_2000))),
            (HiRom, 0x41_2000, Region::Rom(Offset(0x1_2000))),
            (HiRom, 0x00_FFC0, Region::Rom(Offset(0xFFC0))),
            (HiRom, 0xF0_0000, Region::Rom(Offset(0x30_0000))),
            (HiRom, 0x81_1000, Region::WorkRam(0x1000)),
            (HiRom, 0x30_6000, Region::SaveRam),
            (ExHiRom, 0x00_FFC0, Region::Rom(Offset(0x40_FFC0))),
            (ExHiRom, 0x80_FFC0, Region::Rom(Offset(0xFFC0))),
            (ExHiRom, 0x5F_0001, Region::Rom(Offset(0x5F_0001))),
            (ExHiRom, 0x3E_8000, Region::Rom(Offset(0x7E_8000))),
            (ExHiRom, 0x7E_8000, Region::WorkRam(0x8000)),
            (ExLoRom, 0x01_8000, Region::Rom(Offset(0x40_8000))),
            (ExLoRom, 0x94_D95C, Region::Rom(Offset(0xA595C))),
        ] {
            assert_eq!(mapping.region(Address::from_long(long)), region, "{mapping} {long:06X}");
        }
    }

    #[test]
    fn every_offset_that_can_be_reached_comes_back_from_its_address() {
        for (mapping, end) in
            Mapping::ALL.into_iter().zip([0x40_0000, 0x40_0000, 0x7E_0000, 0x7F_0000, 0x20_0000, 0x40_0000])
        {
            for offset in (0..end).step_by(0x3FF).map(Offset) {
                assert_eq!(mapping.offset(mapping.address(offset).unwrap()).unwrap(), offset);
            }
            assert!(mapping.address(Offset(end)).is_err() && mapping.address(Offset(0x80_0000)).is_err());
        }
        assert_eq!(ExHiRom.address(Offset(0x7F_8000)).unwrap(), Address::new(0x3F, 0x8000));
    }
}
