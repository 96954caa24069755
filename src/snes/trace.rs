//! One executed instruction, disassembled.

use std::fmt;

use super::Address;
use super::cpu::{Mode, Registers, Width, decode};

/// An instruction about to run. It displays as a line of a trace: address, bytes, assembly, registers.
#[derive(Debug, Clone)]
pub struct Step {
    registers: Registers,
    bytes: [u8; 4],
}

impl Step {
    pub(super) fn new(registers: Registers, bytes: [u8; 4]) -> Self {
        Self { registers, bytes }
    }

    /// Where the instruction is.
    pub fn address(&self) -> Address {
        Address::from_long(self.registers.program_address())
    }

    #[cfg(test)]
    pub(crate) fn stack_pointer(&self) -> u16 {
        self.registers.s
    }

    /// The opcode and its operand.
    pub fn bytes(&self) -> &[u8] {
        let size = decode(self.bytes[0]).1.operand_size(self.registers.accumulator_width, self.registers.index_width);
        &self.bytes[..=usize::from(size)]
    }

    /// The instruction in assembly, such as `LDA $94D95C,X`.
    pub fn assembly(&self) -> String {
        use Mode::*;
        let (mnemonic, mode) = decode(self.bytes[0]);
        let [_, first, second, _] = self.bytes;
        let value = self.bytes()[1..].iter().rev().fold("$".to_owned(), |text, byte| format!("{text}{byte:02X}"));
        let next = self.registers.pc.wrapping_add(self.bytes().len() as u16);
        let operand = match mode {
            Implied => return mnemonic.to_owned(),
            Accumulator => "A".to_owned(),
            ImmediateM | ImmediateX | ImmediateByte => format!("#{value}"),
            Direct | Absolute | Long => value,
            DirectX | AbsoluteX | LongX => format!("{value},X"),
            DirectY | AbsoluteY => format!("{value},Y"),
            Indirect | AbsoluteIndirect => format!("({value})"),
            IndirectX | AbsoluteIndirectX => format!("({value},X)"),
            IndirectY => format!("({value}),Y"),
            IndirectLong | AbsoluteIndirectLong => format!("[{value}]"),
            IndirectLongY => format!("[{value}],Y"),
            Stack => format!("{value},S"),
            StackIndirectY => format!("({value},S),Y"),
            Relative => format!("${:04X}", next.wrapping_add_signed((first as i8).into())),
            RelativeLong => format!("${:04X}", next.wrapping_add(u16::from_le_bytes([first, second]))),
            Banks => format!("${second:02X},${first:02X}"),
        };
        format!("{mnemonic} {operand}")
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let r = &self.registers;
        let bytes: String = self.bytes().iter().map(|byte| format!("{byte:02X} ")).collect();
        let flags: String = ("nvmxdizc".chars().zip((0..8).rev()))
            .map(|(flag, bit)| if r.status() >> bit & 1 == 1 { flag.to_ascii_uppercase() } else { flag })
            .collect();
        write!(f, "{}  {bytes:12} {:15} ", self.address(), self.assembly())?;
        let a = r.a.get(Width::Word);
        write!(f, "A:{a:04X} X:{:04X} Y:{:04X} S:{:04X} D:{:04X} DB:{:02X} ", r.x, r.y, r.s, r.d, r.dbr)?;
        write!(f, "P:{flags}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operands_follow_the_mode_and_the_register_widths() {
        let registers = Registers { pc: 0x9000, index_width: Width::Word, ..Registers::RESET };
        for (bytes, assembly) in [
            ([0xA9, 0x06, 0x20, 0], "LDA #$06"),
            ([0xA2, 0x06, 0x20, 0], "LDX #$2006"),
            ([0xBF, 0x56, 0x34, 0x12], "LDA $123456,X"),
            ([0xB3, 0x03, 0, 0], "LDA ($03,S),Y"),
            ([0xD0, 0xFE, 0, 0], "BNE $9000"),
            ([0x82, 0x00, 0x01, 0], "BRL $9103"),
            ([0x54, 0x7F, 0x83, 0], "MVN $83,$7F"),
            ([0x0A, 0, 0, 0], "ASL A"),
        ] {
            assert_eq!(Step::new(registers, bytes).assembly(), assembly);
        }
    }
}
