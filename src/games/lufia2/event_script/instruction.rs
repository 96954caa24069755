//! Decoding one instruction, for the walk and for the listing alike.

use super::conditions;
use super::dialogue::{self, Ending};
use super::opcodes::{self, FINAL, Operand, PADDING};

/// The longest instruction in any known image has under 200 bytes.
const LONGEST: usize = 2048;

/// One word of an instruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Part<'a> {
    /// The opcode, and its mnemonic if it has one.
    Opcode(u8, Option<&'static str>),
    /// A condition of `if`, likewise.
    Condition(u8, Option<&'static str>),
    Number(Operand, u16),
    /// A jump whose word lies `at` so many bytes into the instruction, `to` a distance from the block's start.
    Target {
        at: usize,
        to: u16,
    },
    /// Dialogue that starts this many bytes into the instruction.
    Message(usize),
    Caption(&'a [u8]),
}

/// What the walk needs to know of an instruction, besides its targets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Extent {
    pub size: usize,
    /// Whether the script can go on to the following instruction.
    pub goes_on: bool,
}

/// Why bytes are no instruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(super) enum Flaw {
    #[error("has the invalid opcode ${0:02X}")]
    Opcode(u8),
    #[error("leaves its block")]
    LeavesBlock,
    #[error("has an instruction with no end within {LONGEST} bytes")]
    TooLong,
}

/// Calls `found` with each part of the instruction that `bytes` begin with. They end where the block does.
pub(super) fn decode<'a>(bytes: &'a [u8], found: &mut dyn FnMut(Part<'a>)) -> Result<Extent, Flaw> {
    let &opcode = bytes.first().ok_or(Flaw::LeavesBlock)?;
    let (mnemonic, operands) = opcodes::form(opcode).ok_or(Flaw::Opcode(opcode))?;
    found(Part::Opcode(opcode, mnemonic));
    let extent = Extent { size: 1, goes_on: !FINAL.contains(&opcode) };
    let mut decoder = Decoder { bytes: &bytes[..bytes.len().min(LONGEST)], extent, found };
    match decoder.operands(operands) {
        Some(()) => Ok(decoder.extent),
        None if bytes.len() > LONGEST => Err(Flaw::TooLong),
        None => Err(Flaw::LeavesBlock),
    }
}

/// The size of an instruction that is known to be sound.
pub(super) fn size(bytes: &[u8]) -> usize {
    decode(bytes, &mut |_| {}).expect("it has been decoded before").size
}

/// Its methods give `None` when the bytes run out.
struct Decoder<'a, 'found> {
    bytes: &'a [u8],
    extent: Extent,
    found: &'found mut dyn FnMut(Part<'a>),
}

impl<'a> Decoder<'a, '_> {
    fn operands(&mut self, operands: &[Operand]) -> Option<()> {
        operands.iter().try_for_each(|&operand| self.operand(operand))
    }

    fn operand(&mut self, operand: Operand) -> Option<()> {
        let part = match operand {
            Operand::Byte(_) | Operand::Id(..) => Part::Number(operand, self.byte()?.into()),
            Operand::Item(first) => Part::Number(operand, first + u16::from(self.byte()?)),
            Operand::Word(_) | Operand::WholeItem => Part::Number(operand, self.word()?),
            Operand::Target => Part::Target { at: self.extent.size, to: self.word()? },
            Operand::Message => self.message()?,
            Operand::Caption => {
                let caption = self.take(self.rest().iter().position(|&byte| byte == 0)?)?;
                self.byte()?;
                Part::Caption(caption)
            }
            Operand::Targets => return (0..self.byte()?).try_for_each(|_| self.operand(Operand::Target)),
            Operand::Conditions => return self.conditions(),
            Operand::Scroll => {
                let has_third = matches!(*self.rest(), [0x60..=0x6F, second, ..] if second != 0xFF);
                return self.operands(opcodes::bytes(2 + usize::from(has_third)));
            }
        };
        (self.found)(part);
        Some(())
    }

    /// Any padding after a message counts as part of it, so that a listing does not show it.
    fn message(&mut self) -> Option<Part<'a>> {
        let start = self.extent.size;
        let (size, ending) = dialogue::measure(self.rest())?;
        self.extent = Extent { size: start + size, goes_on: ending != Ending::End };
        if self.extent.goes_on {
            self.extent.size += self.rest().iter().take_while(|&&byte| byte == PADDING).count();
        }
        Some(Part::Message(start))
    }

    fn conditions(&mut self) -> Option<()> {
        loop {
            let code = self.byte()?;
            if code == conditions::END {
                return Some(());
            }
            let (mnemonic, operands) = conditions::form(code);
            (self.found)(Part::Condition(code, mnemonic));
            self.operands(operands)?;
        }
    }

    fn rest(&self) -> &'a [u8] {
        &self.bytes[self.extent.size..]
    }

    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        let taken = self.rest().get(..count)?;
        self.extent.size += count;
        Some(taken)
    }

    fn byte(&mut self) -> Option<u8> {
        Some(self.take(1)?[0])
    }

    fn word(&mut self) -> Option<u16> {
        Some(u16::from_le_bytes([self.byte()?, self.byte()?]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extent(bytes: &[u8]) -> Result<(usize, bool), Flaw> {
        decode(bytes, &mut |_| {}).map(|extent| (extent.size, extent.goes_on))
    }

    #[test]
    fn instructions_of_varying_length_are_measured() {
        assert_eq!(extent(&[0x41, 0x61, 5, 9, 0]), Ok((4, true)));
        assert_eq!(extent(&[0x41, 0x61, 0xFF, 9, 0]), Ok((3, true)));
        assert_eq!(extent(&[0x12, 7, 2, 0, 0, 0, 0, 0]), Ok((7, false)));
        assert_eq!(extent(&[0x14, 0xC9, 0xFF, 0xFF, 0xFF, 0xF8, 0xFF, 0, 0x6F, 0xFF, 0, 0xFF, 0]), Ok((12, true)));
        assert_eq!(extent(&[0x13, 0, b'a', 0x05, 0, 0x0A, 1, 0, 0x01, 0]), Ok((9, true)));
        assert_eq!(extent(&[0x08, b'a', 0x00, 0x01]), Ok((3, false)));
        assert_eq!(extent(&[0x6D, 0, 0, b'a', 0x05, 0, 0]), Ok((6, true)));
    }

    #[test]
    fn what_is_no_instruction_is_told_apart() {
        assert_eq!(extent(&[0xCD]), Err(Flaw::Opcode(0xCD)));
        assert_eq!(extent(&[0x16, 1, 2]), Err(Flaw::LeavesBlock));
        assert_eq!(extent(&[0x08; 5000]), Err(Flaw::TooLong));
    }
}
