//! Stretches of the game's code, which are recognised by a hash, and the operands in them.

use std::ops::Range;

use serde::Deserialize;

use crate::snes::{Address, Cartridge};

/// From the first address up to, but without, the second. Both are in one bank.
#[derive(Debug, Clone, Copy, Deserialize)]
pub(super) struct Stretch(pub Address, pub Address);

impl Stretch {
    pub fn contains(self, address: Address) -> bool {
        (self.0..self.1).contains(&address)
    }

    /// Its code; `None` if the image ends before it does.
    pub fn bytes(self, cartridge: &Cartridge) -> Option<&[u8]> {
        cartridge.bytes(self.0, self.distance_to(self.1)).ok()
    }

    /// Which of its bytes the operand at `address` takes, if that is in it.
    pub fn operand(self, address: Address, size: usize) -> Option<Range<usize>> {
        self.contains(address).then(|| self.distance_to(address)).map(|start| start..start + size)
    }

    fn distance_to(self, address: Address) -> usize {
        (address.long() - self.0.long()) as usize
    }
}

/// The number in an operand of `size` bytes, or 0 if the image does not reach that far.
pub(super) fn operand_value(cartridge: &Cartridge, address: Address, size: usize) -> u32 {
    let bytes = cartridge.bytes(address, size).unwrap_or_default();
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}
