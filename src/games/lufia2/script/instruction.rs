//! Decoding one instruction.

use super::opcodes::{self, CANCEL, END, JUMP, Operand, RETURN};
use crate::snes::{Address, Cartridge};

/// An opcode with its operands.
#[derive(Debug, Clone, Copy)]
pub(in crate::games::lufia2) struct Instruction {
    pub address: Address,
    pub size: u16,
    /// The distance from the record's start, which is what jumps hold.
    pub(super) offset: u16,
    pub(super) opcode: u8,
    pub(super) mnemonic: Option<&'static str>,
    pub(super) operands: &'static [Operand],
    pub(super) values: [u16; 3],
}

impl Instruction {
    pub(super) fn read(cartridge: &Cartridge, record: Address, offset: u16) -> Result<Self, String> {
        // The game adds in 16 bits, which hacks use to jump backwards.
        let address = Address::new(record.bank(), record.within_bank().wrapping_add(offset));
        let bytes = |count| cartridge.bytes(address, count).map_err(|problem| format!("in its script, {problem}"));
        let opcode = bytes(1)?[0];
        let (mnemonic, operands) = opcodes::describe(opcode)
            .ok_or_else(|| format!("its script has the invalid opcode ${opcode:02X} at {address}"))?;
        let size = 1 + operands.iter().map(|operand| operand.size()).sum::<usize>();
        let mut stored = bytes(size)?[1..].iter().map(|&byte| u16::from(byte));
        let mut values = [0; 3];
        for (value, operand) in values.iter_mut().zip(operands) {
            *value = stored.by_ref().take(operand.size()).zip([0, 8]).map(|(byte, shift)| byte << shift).sum();
        }
        Ok(Self { address, size: size as u16, offset, opcode, mnemonic, operands, values })
    }

    /// The following instruction's offset, if this one can go on to it.
    pub(super) fn next(&self) -> Option<u16> {
        (!matches!(self.opcode, END | JUMP | RETURN | CANCEL)).then(|| self.offset.wrapping_add(self.size))
    }

    pub(super) fn target(&self) -> Option<u16> {
        self.operands.iter().position(|&operand| operand == Operand::Target).map(|index| self.values[index])
    }

    pub(super) fn successors(&self) -> impl Iterator<Item = u16> + use<> {
        self.next().into_iter().chain(self.target())
    }
}

/// The register that a value operand names, if it is not a plain number.
pub(super) fn register_in(value: u16) -> Option<u8> {
    (value & 0x8000 != 0).then_some(value as u8)
}
