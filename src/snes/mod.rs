//! The SNES: a cartridge's address map, its header and the forms in which it is dumped, and the console's memory.

mod address;
mod cartridge;
mod checksum;
pub(crate) mod copier;
pub(crate) mod dump;
pub(crate) mod fingerprint;
mod header;
mod mapping;
pub mod memory;
mod patch;
mod sfrom;
pub(crate) mod unknown;

pub(crate) use address::Region;
pub use address::{Address, Offset};
pub(crate) use cartridge::{Cartridge, ReadError};
pub use copier::COPIER_HEADER_SIZE;
pub(crate) use header::Header;
pub use mapping::Mapping;
pub use patch::{Patch, PatchBase, PatchFormat};

/// Bytes of ROM in one LoROM bank.
pub(crate) const BANK_SIZE: usize = 0x8000;
