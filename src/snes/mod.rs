//! The SNES: a cartridge's address map, its header and the forms in which it is dumped, and the console's memory.

pub(crate) mod copier;
pub(crate) mod dump;
pub(crate) mod fingerprint;
pub(crate) mod free_space;
#[doc(hidden)]
pub mod link;
pub(crate) mod machine;
pub(crate) mod state;
pub(crate) mod trace;
pub(crate) mod unknown;

mod address;
mod cartridge;
mod console;
mod cpu;
mod header;
mod mapping;
mod multipliers;
mod patch;
mod sfrom;

pub(crate) use address::Region;
pub use address::{Address, Offset};
pub(crate) use cartridge::{Cartridge, ReadError};
pub use copier::COPIER_HEADER_SIZE;
pub(crate) use header::Header;
#[doc(hidden)]
pub use mapping::Location;
pub use mapping::Mapping;
pub use patch::{Patch, PatchBase, PatchFormat};

/// Bytes of ROM in one LoROM bank.
pub(crate) const BANK_SIZE: usize = 0x8000;
