//! Where a table is stored.

use serde::Serialize;

use crate::Result;
use crate::elf::Executable;
use crate::snes::Address;

/// Where a table is stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The address, written as is usual on the game's machine.
    pub address: String,
    /// The position in the file, without any copier header.
    pub offset: usize,
}

impl Place {
    /// The place of an address in a LoROM cartridge.
    pub(crate) fn at(address: Address) -> Result<Self> {
        Ok(Self { address: address.to_string(), offset: address.offset()?.0 })
    }

    pub(crate) fn in_executable(executable: &Executable, address: u64) -> Option<Self> {
        Some(Self { address: format!("{address:#x}"), offset: executable.offset(address)? })
    }
}
