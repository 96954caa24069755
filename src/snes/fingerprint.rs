//! Recognising a routine by a hash of its code, in which the operands that may change are zeroed.

use std::ops::Range;

use md5::{Digest, Md5};
use serde::Deserialize;

use super::{Address, Cartridge};
use crate::number::little_endian;

/// The code from the first address up to, but without, the second. Both are in one bank.
#[derive(Debug, Clone, Copy, Deserialize)]
pub(crate) struct CodeRange(pub Address, pub Address);

/// An instruction's operand.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Operand {
    pub at: Address,
    pub size: usize,
}

/// The MD5 of `code` with its `operands` zeroed; `None` if the image ends before the code does.
pub(crate) fn fingerprint(cartridge: &Cartridge, code: &[CodeRange], operands: &[Operand]) -> Option<String> {
    let mut hasher = Md5::new();
    for range in code {
        let mut bytes = cartridge.bytes(range.0, range.distance_to(range.1)).ok()?.to_vec();
        for operand in operands.iter().filter_map(|&operand| range.place_of(operand)) {
            bytes[operand].fill(0);
        }
        hasher.update(bytes);
    }
    Some(hex::encode(hasher.finalize()))
}

impl CodeRange {
    pub fn contains(self, address: Address) -> bool {
        (self.0..self.1).contains(&address)
    }

    /// Which of its bytes `operand` takes, if that is in it.
    fn place_of(self, Operand { at, size }: Operand) -> Option<Range<usize>> {
        self.contains(at).then(|| self.distance_to(at)).map(|start| start..start + size)
    }

    fn distance_to(self, address: Address) -> usize {
        (address.long() - self.0.long()) as usize
    }
}

impl Operand {
    /// The number that it holds, or 0 if the image does not reach that far.
    pub fn value(self, cartridge: &Cartridge) -> u32 {
        little_endian(cartridge.bytes(self.at, self.size).unwrap_or_default()) as u32
    }
}
