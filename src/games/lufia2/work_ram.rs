//! The part of work RAM that both the cave and a battle read, and the view through which they do.

use crate::snes::Address;
use crate::snes::machine::work_ram_index;

pub const fn low(address: u16) -> Address {
    Address::new(0x7E, address)
}

pub const fn high(address: u16) -> Address {
    Address::new(0x7F, address)
}

/// 55 bytes.
pub const GENERATOR_TABLE: Address = low(0x0521);
/// Written once for each draw.
pub const GENERATOR_INDEX: Address = low(0x0559);

pub const PARTY: Address = low(0x0A7B);
pub const PARTY_SLOTS: usize = 4;
pub const CHARACTERS: u8 = 7;
pub const SPELL_SLOTS: usize = 36;
/// An empty slot for a party member, a spell or a monster.
pub const EMPTY: u8 = 0xFF;

/// Each character has a block of this size, the first one here.
pub const FIRST_CHARACTER: u16 = 0x0BAD;
pub const BLOCK_SIZE: u16 = 190;
/// Where a block has its spells.
pub const SPELLS: u16 = 0x96;

pub fn block_of(character: u8) -> u16 {
    FIRST_CHARACTER + BLOCK_SIZE * u16::from(character)
}

/// Six monsters and a byte of rows, for each enemy on the map.
pub const LINEUPS: Address = high(0xF756);
const LINEUP_STRIDE: usize = 10;
pub const FOE_SLOTS: usize = 6;
/// The boss or the formation that is fought, or the index of the enemy on the map.
pub const ENCOUNTER_NUMBER: Address = high(0xF8A4);

/// All of work RAM.
#[derive(Clone, Copy)]
pub struct Ram<'a>(pub &'a [u8]);

impl<'a> Ram<'a> {
    /// Work RAM from `address` to its end.
    pub fn at(self, address: Address) -> &'a [u8] {
        &self.0[work_ram_index(address)..]
    }

    pub fn byte(self, address: Address) -> u8 {
        self.at(address)[0]
    }

    pub fn word(self, array: Address, index: usize) -> u16 {
        u16::from_le_bytes(self.at(array).as_chunks().0[index])
    }

    /// The monsters and rows of the enemy with this index, on the map where the party is.
    pub fn lineup(self, enemy: usize) -> ([u8; FOE_SLOTS], u8) {
        let stored = &self.at(LINEUPS)[enemy * LINEUP_STRIDE..];
        (stored.as_chunks().0[0], stored[FOE_SLOTS])
    }
}
