//! The opcodes. Operands are those that the game's handlers read; the meanings are from pdinklag's LEdit notes.

pub(super) const END: u8 = 0x00;
pub(super) const APPLY: u8 = 0x01;
pub(super) const JUMP: u8 = 0x03;
pub(super) const CALL: u8 = 0x42;
pub(super) const RETURN: u8 = 0x43;
pub(super) const CANCEL: u8 = 0x4F;
pub(super) const REFLECT: u8 = 0x51;

/// What an operand holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    Byte,
    /// A byte that names the register which the instruction tests or changes.
    Register,
    /// A byte that names one of a fighter's stats.
    Stat,
    /// A byte that names a status ailment.
    Status,
    /// A byte that is the id of a row in this table.
    Id(&'static str),
    Word,
    /// A word that is an item's id.
    Item,
    /// A word of element bits.
    Elements,
    /// A word that is a number or, with bit 15 set, names a register in its low byte.
    Value,
    /// A word that is an offset from the record's start.
    Target,
}

impl Operand {
    pub fn size(self) -> usize {
        match self {
            Self::Byte | Self::Register | Self::Stat | Self::Status | Self::Id(_) => 1,
            Self::Word | Self::Item | Self::Elements | Self::Value | Self::Target => 2,
        }
    }
}

/// An opcode's mnemonic, if its meaning is known, and its operands. `None` if the game traps on it.
pub(super) fn describe(opcode: u8) -> Option<(Option<&'static str>, &'static [Operand])> {
    use Operand::{Byte, Elements, Id, Item, Register, Stat, Status, Target, Value, Word};
    const COMPARE: &[Operand] = &[Register, Value, Target];
    const CALCULATE: &[Operand] = &[Register, Value];

    let (mnemonic, operands): (&str, &[Operand]) = match opcode {
        END => ("end", &[]),
        APPLY => ("apply", &[]),
        JUMP => ("jump", &[Target]),
        0x04 => ("jump_if_failed", &[Target]),
        0x05 => ("jump_by_chance", &[Byte, Target]),
        0x06 => ("jump_if_equal", COMPARE),
        0x07 => ("jump_if_unequal", COMPARE),
        0x08 => ("jump_if_greater", COMPARE),
        0x09 => ("jump_if_less", COMPARE),
        0x0A => ("jump_if_at_least", COMPARE),
        0x0B => ("jump_if_at_most", COMPARE),
        0x0C => ("set", CALCULATE),
        0x0D => ("add", CALCULATE),
        0x0E => ("subtract", CALCULATE),
        0x0F => ("multiply", CALCULATE),
        0x10 => ("divide", CALCULATE),
        0x11 => ("random", &[Register]),
        0x13 => ("get_stat", &[Register, Stat]),
        0x14 => ("set_stat", &[Register, Stat]),
        0x15 => ("get_own_stat", &[Register, Stat]),
        0x16 => ("and", CALCULATE),
        0x17 => ("or", CALCULATE),
        0x18 => ("xor", CALCULATE),
        0x1A => ("negate", &[Register]),
        0x1E => ("show_name", &[Id("attack_names")]),
        0x1F => ("add_elements", &[Elements]),
        0x20 => ("critical_hit", &[Byte, Byte]),
        0x21 => ("physical_damage", &[Elements, Value, Byte]),
        0x22 => ("magic_damage", &[Elements, Value, Byte]),
        0x24 => ("restore", &[Stat, Value, Byte]),
        0x25 => ("change_stat", &[Stat, Byte]),
        0x26 => ("cure", &[Status, Byte]),
        0x27 => ("inflict", &[Status, Byte]),
        0x28 => ("attack", &[]),
        0x29 => ("defend", &[]),
        0x2A => ("flee", &[]),
        0x2B => ("use_item", &[Item]),
        0x2C => ("cast", &[Id("spells")]),
        0x2D => ("call_ally", &[Id("monsters")]),
        0x32 => ("target", &[Byte]),
        0x37 => ("weapon_attack", &[]),
        0x3E => ("capsule_attack", &[Byte]),
        0x41 => ("wait", &[]),
        CALL => ("call", &[Word]),
        RETURN => ("return", &[]),
        CANCEL => ("cancel", &[]),
        REFLECT => ("reflect", &[]),
        0x54 => ("cast_free", &[Id("spells")]),
        0x56 => ("show_name_for", &[Value]),
        0x5A => ("animation", &[Byte]),
        0x5C => ("hide_damage", &[]),
        _ => return Some((None, unexplained(opcode)?)),
    };
    Some((Some(mnemonic), operands))
}

fn unexplained(opcode: u8) -> Option<&'static [Operand]> {
    use Operand::{Byte, Register, Target, Value, Word};
    Some(match opcode {
        0x1D | 0x2E | 0x3C | 0x48 | 0x49 | 0x4B | 0x4D | 0x50 | 0x52 | 0x58 | 0x59 | 0x5B => &[],
        0x19 | 0x1B | 0x1C | 0x2F | 0x30 | 0x35 | 0x36 | 0x3D | 0x40 | 0x4A | 0x4C | 0x53 => &[Byte],
        0x12 | 0x44 | 0x45 | 0x4E => &[Byte, Byte],
        0x23 => &[Word],
        0x47 => &[Value],
        0x55 => &[Register, Value],
        0x3F | 0x46 => &[Byte, Target],
        0x57 => &[Word, Byte],
        _ => return None,
    })
}
