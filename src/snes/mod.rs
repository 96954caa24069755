//! The SNES cartridge: its address map, its header, and the forms in which it is dumped.

mod address;
mod cartridge;
mod checksum;
pub(crate) mod dump;
mod header;
mod patch;

pub(crate) use address::Region;
pub use address::{Address, Offset};
pub(crate) use cartridge::{Cartridge, ReadError};
pub(crate) use header::Header;
pub use patch::{Patch, PatchFormat};

/// Bytes of ROM in one LoROM bank.
pub(crate) const BANK_SIZE: usize = 0x8000;
/// Bytes in the header that copier devices put before the image.
pub const COPIER_HEADER_SIZE: usize = 512;
