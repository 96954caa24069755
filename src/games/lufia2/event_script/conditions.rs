//! What follows the opcode `if`, as its handler at $80:A074 reads it: tests, and jumps on their result.

use super::opcodes::Operand::{self, Target, WholeItem, Word};
use super::opcodes::{CHARACTER, FLAG, Form, Row, SPELL, VARIABLE, bytes};

pub(super) const END: u8 = 0xFF;

const ITEM_COUNT: &[Operand] = &[WholeItem, Word("count")];

const CONDITIONS: &[Row] = &[
    (0x00, "flag", &[FLAG]),
    (0x01, "not_flag", &[FLAG]),
    (0x10, "equal", VARIABLE),
    (0x11, "unequal", VARIABLE),
    (0x12, "at_least", VARIABLE),
    (0x13, "at_most", VARIABLE),
    (0x14, "greater", VARIABLE),
    (0x15, "less", VARIABLE),
    (0x20, "jump", &[Target]),
    (0x30, "else_jump", &[Target]),
    (0x40, "or_flag", &[FLAG]),
    (0x41, "or_not_flag", &[FLAG]),
    (0x80, "and_flag", &[FLAG]),
    (0x81, "and_not_flag", &[FLAG]),
    (0xC0, "has_exactly", ITEM_COUNT),
    (0xC1, "has_other_than", ITEM_COUNT),
    (0xC2, "has_at_least", ITEM_COUNT),
    (0xC3, "has_at_most", ITEM_COUNT),
    (0xC4, "has_more_than", ITEM_COUNT),
    (0xC5, "has_less_than", ITEM_COUNT),
    (0xE0, "knows_spell", &[CHARACTER, SPELL]),
];

/// The form of a condition. The game ignores some bits, so every byte is one; those without a name keep their number.
pub(super) fn form(code: u8) -> Form {
    if let Some(&(_, mnemonic, operands)) = CONDITIONS.iter().find(|row| row.0 == code) {
        return (Some(mnemonic), operands);
    }
    let operands = match (code, code & 0x30) {
        (0xC0..0xC8, _) => ITEM_COUNT,
        (0xC8..0xE0, _) => bytes(3),
        (0xE0.., _) | (_, 0x10) => bytes(2),
        (_, 0x00) => bytes(1),
        _ => &[Target],
    };
    (None, operands)
}
