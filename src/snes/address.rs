//! CPU addresses and file offsets. A [`Mapping`] converts them; the methods here are short for LoROM's.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Mapping;
use crate::{Error, Result, number};

/// A 24-bit address as the CPU sees it, written `$94:D95C`.
///
/// ```
/// use romdelve::snes::{Address, Offset};
/// let table: Address = "$94:D95C".parse()?;
/// assert_eq!(table.offset()?, Offset(0xA595C));
/// assert_eq!(Offset(0xA595C).address()?, table);
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(u32);

/// A position in an image that has no copier header.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Offset(pub usize);

/// What answers at an address.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Region {
    /// The cartridge's ROM, at this offset.
    Rom(Offset),
    /// The console's 128 KiB of work RAM, at this index.
    WorkRam(usize),
    /// A hardware register, by its 16-bit address.
    Register(u16),
    /// The cartridge's battery-backed RAM.
    SaveRam,
    /// The RAM that a Super FX or an SA-1 works in.
    ChipRam,
    /// Nothing.
    Unmapped,
}

impl Address {
    /// The address `within` a bank.
    pub const fn new(bank: u8, within: u16) -> Self {
        Self((bank as u32) << 16 | within as u32)
    }

    /// The address in the low 24 bits of `long`.
    pub const fn from_long(long: u32) -> Self {
        Self(long & 0xFF_FFFF)
    }

    /// All 24 bits.
    pub const fn long(self) -> u32 {
        self.0
    }

    /// The top 8 bits.
    pub const fn bank(self) -> u8 {
        (self.0 >> 16) as u8
    }

    /// The low 16 bits.
    pub const fn within_bank(self) -> u16 {
        self.0 as u16
    }

    /// What the CPU reaches here on a LoROM cartridge.
    pub(crate) const fn region(self) -> Region {
        Mapping::LoRom.region(self)
    }

    /// Work RAM is in the same places under every mapping.
    pub(crate) const fn is_work_ram(self) -> bool {
        matches!(self.region(), Region::WorkRam(_))
    }

    /// The position in a LoROM image, or an error that says what is here in place of ROM.
    pub fn offset(self) -> Result<Offset> {
        Mapping::LoRom.offset(self)
    }

    /// The address `distance` bytes further on in the ROM, which may be in a later bank.
    pub(crate) fn advanced(self, distance: usize) -> Result<Self> {
        Offset(self.offset()?.0.saturating_add(distance)).address()
    }
}

impl Offset {
    /// The LoROM address in banks $80-$FF, the only mirror that reaches all 4 MiB.
    pub fn address(self) -> Result<Address> {
        Mapping::LoRom.address(self)
    }
}

impl FromStr for Address {
    type Err = Error;

    /// Reads `$94:D95C`; the `$` may be left out or written `0x`.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let bare = number::hex_digits(text).unwrap_or(text);
        bare.split_once(':')
            .and_then(|(bank, within)| {
                let within = within.strip_prefix('$').unwrap_or(within);
                Some(Self::new(u8::from_str_radix(bank, 16).ok()?, u16::from_str_radix(within, 16).ok()?))
            })
            .ok_or_else(|| {
                Error::invalid("address", format!("{text:?}"), "write it as '$94:D95C', in single quotes in a shell")
            })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${:02X}:{:04X}", self.bank(), self.within_bank())
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#08X}", self.0)
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rom(_) => "ROM",
            Self::WorkRam(_) => "work RAM",
            Self::Register(_) => "a hardware register",
            Self::SaveRam => "save RAM",
            Self::ChipRam => "RAM in the cartridge",
            Self::Unmapped => "unmapped",
        })
    }
}

impl Serialize for Address {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Address {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_of_the_map_is_told_apart() {
        for (long, region) in [
            (0x94_D95C, Region::Rom(Offset(0xA595C))),
            (0x14_D95C, Region::Rom(Offset(0xA595C))),
            (0xCF_76B5, Region::Rom(Offset(0x27F6B5))),
            (0xFF_FC00, Region::Rom(Offset(0x3FFC00))),
            (0x83_0521, Region::WorkRam(0x521)),
            (0x7E_8000, Region::WorkRam(0x8000)),
            (0x7F_E696, Region::WorkRam(0x1E696)),
            (0x80_4202, Region::Register(0x4202)),
            (0x00_6000, Region::Unmapped),
            (0x70_0000, Region::SaveRam),
            (0xFE_7FFF, Region::SaveRam),
        ] {
            assert_eq!(Address::from_long(long).region(), region, "{long:06X}");
        }
    }

    #[test]
    fn advancing_over_a_bank_edge_lands_in_the_next_rom_half() {
        assert_eq!(Address::new(0x96, 0xFFFE).advanced(3).unwrap(), Address::new(0x97, 0x8001));
        assert!(Address::new(0xFF, 0xFFFF).advanced(1).is_err());
    }
}
