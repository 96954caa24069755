//! Where romdelve's first release spelt an instruction otherwise. What it exported must still apply as edits.

use super::opcodes::Op;
use super::operand::AILMENTS;
use super::operand::Operand::{self, Byte, Register, Stat, Status, Target, Value, Word};

/// The stats up to `level` had names.
const NAMED_STATS: usize = 13;

/// The operands of an opcode that it had no name for, and wrote as `op_NN`.
pub(super) fn unnamed(op: Op) -> Option<&'static [Operand]> {
    Some(match op as u8 {
        0x1D | 0x3C | 0x4D | 0x50 | 0x58 | 0x59 => &[],
        0x19 | 0x1B | 0x2F | 0x30 | 0x35 | 0x36 | 0x3D | 0x4A | 0x53 => &[Byte],
        0x44 | 0x45 | 0x4E => &[Byte, Byte],
        0x23 => &[Word],
        0x47 => &[Value],
        0x55 => &[Register, Value],
        0x3F | 0x46 => &[Byte, Target],
        0x57 => &[Word, Byte],
        _ => return None,
    })
}

pub(super) fn operands(op: Op) -> &'static [Operand] {
    match op {
        Op::ChangeStat => &[Stat, Byte],
        Op::Target => &[Byte],
        _ => unnamed(op).unwrap_or(op.operands()),
    }
}

pub(super) fn names(operand: Operand) -> &'static [&'static str] {
    match operand {
        Stat => &operand.names()[..NAMED_STATS],
        Status => &operand.names()[..AILMENTS],
        _ => &[],
    }
}
