//! Starting from an emulator's dump of work RAM.

use std::path::Path;

use super::visit::{check_party, distinct, members};
use super::{Generator, Visit, ram};
use crate::emulation::{WORK_RAM_SIZE, work_ram_index};
use crate::snes::Address;
use crate::{Error, Result, input};

/// The console's 128 KiB of work RAM, $7E:0000 to $7F:FFFF.
pub struct RamDump(Vec<u8>);

crate::debug::briefly!(RamDump {});

impl RamDump {
    /// Reads a file that holds exactly those bytes.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(input::read(path.as_ref(), input::BINARY_LIMIT)?)
    }

    /// The same, from the file's content.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        if bytes.len() != WORK_RAM_SIZE {
            let wanted = format!("dump all {WORK_RAM_SIZE} bytes of work RAM ($7E:0000-$7F:FFFF), not a save state");
            return Err(Error::invalid("a RAM dump", format!("of {} bytes", bytes.len()), wanted));
        }
        Ok(Self(bytes))
    }

    /// The generator's state.
    pub fn generator(&self) -> Result<Generator> {
        Generator::new(self.bytes(ram::GENERATOR_TABLE), self.byte(ram::GENERATOR_INDEX))
    }

    /// The frame, party, spells and flags, as they would be on entering `floor`.
    pub fn visit(&self, floor: u8) -> Result<Visit> {
        let is_filled = |id: &u8| *id != ram::EMPTY;
        let party: Vec<u8> = self.bytes::<{ ram::PARTY_SLOTS }>(ram::PARTY).into_iter().filter(is_filled).collect();
        check_party(&party)?;
        let slots = party.iter().flat_map(|&member| self.bytes::<{ ram::SPELL_SLOTS }>(ram::spells_of(member)));
        Ok(Visit {
            floor,
            frame: self.byte(ram::FRAME),
            known_spells: distinct(&slots.filter(is_filled).collect::<Vec<u8>>()),
            party,
            providence_taken: self.byte(ram::PROVIDENCE) & 0x80 != 0,
            iris_seen: members(u16::from_le_bytes(self.bytes(ram::IRIS_SEEN))),
            iris_owned: members(u16::from_le_bytes(self.bytes(ram::IRIS_OWNED))),
        })
    }

    fn bytes<const N: usize>(&self, address: Address) -> [u8; N] {
        std::array::from_fn(|at| self.0[work_ram_index(address) + at])
    }

    fn byte(&self, address: Address) -> u8 {
        self.0[work_ram_index(address)]
    }
}
