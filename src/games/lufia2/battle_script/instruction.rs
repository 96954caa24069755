//! Decoding one instruction.

use std::ops::Range;

use super::opcodes::Op;
use super::operand::Operand;
use crate::snes::{Address, Cartridge};

const MOST_OPERANDS: usize = 4;

/// An opcode with its operands.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Instruction {
    pub address: Address,
    pub size: u16,
    /// The distance from the record's start, which is what jumps hold.
    pub(super) offset: u16,
    pub(super) op: Op,
    pub(super) values: [u16; MOST_OPERANDS],
    /// The opcode's own operands, then any that the first of them brings.
    kinds: [&'static [Operand]; 2],
}

impl Instruction {
    pub(super) fn read(cartridge: &Cartridge, record: Address, offset: u16) -> Result<Self, String> {
        // The game adds in 16 bits, which hacks use to jump backwards.
        let address = Address::new(record.bank(), record.within_bank().wrapping_add(offset));
        let bytes = |count| cartridge.bytes(address, count).map_err(|problem| format!("in its script, {problem}"));
        let code = bytes(1)?[0];
        let op =
            Op::from_code(code).ok_or_else(|| format!("its script has the invalid opcode ${code:02X} at {address}"))?;
        let own = op.operands();
        let further = match own.first() {
            Some(first) => first.followed_by(bytes(2)?[1].into()),
            None => &[],
        };
        let kinds = || own.iter().chain(further);
        let size = 1 + kinds().map(|operand| operand.size()).sum::<usize>();
        let mut stored = bytes(size)?[1..].iter().map(|&byte| u16::from(byte));
        let mut values = [0; MOST_OPERANDS];
        for (value, operand) in values.iter_mut().zip(kinds()) {
            *value = stored.by_ref().take(operand.size()).zip([0, 8]).map(|(byte, shift)| byte << shift).sum();
        }
        Ok(Self { address, size: size as u16, offset, op, values, kinds: [own, further] })
    }

    /// Where in the image it is.
    pub fn span(&self) -> Range<usize> {
        self.address.offset().map_or(0..0, |start| start.0..start.0 + usize::from(self.size))
    }

    /// Each operand's kind and value.
    pub(super) fn operands(&self) -> impl Iterator<Item = (Operand, u16)> + use<> {
        self.kinds.into_iter().flatten().copied().zip(self.values)
    }

    /// The following instruction's offset, if this one can go on to it.
    pub(super) fn next(&self) -> Option<u16> {
        self.op.goes_on().then(|| self.offset.wrapping_add(self.size))
    }

    pub(super) fn target(&self) -> Option<u16> {
        self.operands().find(|&(operand, _)| operand == Operand::Target).map(|(_, offset)| offset)
    }

    pub(super) fn successors(&self) -> impl Iterator<Item = u16> + use<> {
        self.next().into_iter().chain(self.target())
    }
}
