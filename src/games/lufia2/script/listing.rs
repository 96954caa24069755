//! A script as lines of text. Labels are numbered in order, so a script that has only moved reads the same.

use std::fmt::{self, Write};

use super::instruction::register_in;
use super::opcodes::Operand;
use super::probe::{DAMAGE, ELEMENTS, STATUSES, element_names};
use super::{Instruction, Script};
use crate::table::Names;

const STATS: [&str; 13] = [
    "hp",
    "mp",
    "max_hp",
    "max_mp",
    "attack",
    "defense",
    "strength",
    "agility",
    "intelligence",
    "guts",
    "magic_resistance",
    "ip",
    "level",
];

impl Script {
    /// A line for each instruction, the entry point first.
    pub fn listing(&self, names: &Names) -> Vec<String> {
        let in_order = self.instructions.range(self.entry..).chain(self.instructions.range(..self.entry));
        let in_order: Vec<&Instruction> = in_order.map(|(_, instruction)| instruction).collect();
        // Hacks jump into the middle of instructions, and run on into the entry point from before it.
        let continuation = |index: usize| {
            in_order[index].next().filter(|&next| in_order.get(index + 1).is_none_or(|line| line.offset != next))
        };
        let targets = self.instructions().filter_map(Instruction::target);
        let mut labels: Vec<u16> = targets.chain((0..in_order.len()).filter_map(continuation)).collect();
        labels.sort_unstable_by_key(|offset| offset.wrapping_sub(self.entry));
        labels.dedup();
        let context = Context { entry: self.entry, labels, names };
        (0..in_order.len()).map(|index| Line(&context, in_order[index], continuation(index)).to_string()).collect()
    }
}

struct Context<'a> {
    entry: u16,
    labels: Vec<u16>,
    names: &'a Names<'a>,
}

/// An instruction, and where it goes on if that is not the next line.
struct Line<'a>(&'a Context<'a>, &'a Instruction, Option<u16>);

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self(context, instruction, continuation) = self;
        if let Some(label) = context.label(instruction.offset) {
            write!(f, "L{label}: ")?;
        }
        match instruction.mnemonic {
            Some(mnemonic) => f.write_str(mnemonic)?,
            None => write!(f, "op_{:02x}", instruction.opcode)?,
        }
        for (&operand, value) in instruction.operands.iter().zip(instruction.values) {
            f.write_char(' ')?;
            context.operand(f, operand, value)?;
        }
        if let Some(label) = continuation.and_then(|offset| context.label(offset)) {
            write!(f, " then L{label}")?;
        }
        let named = match instruction.operands {
            [Operand::Id(table)] => context.names.get(table, instruction.values[0]),
            [Operand::Item] => context.names.get("items", instruction.values[0]),
            _ => None,
        };
        named.map_or(Ok(()), |row| write!(f, " ; {}", row.name))
    }
}

impl Context<'_> {
    fn label(&self, offset: u16) -> Option<usize> {
        let order = |offset: &u16| offset.wrapping_sub(self.entry);
        self.labels.binary_search_by_key(&order(&offset), order).ok().map(|index| index + 1)
    }

    fn operand(&self, f: &mut fmt::Formatter<'_>, operand: Operand, value: u16) -> fmt::Result {
        let index = usize::from(value);
        match (operand, register_in(value)) {
            (Operand::Register, _) => register(f, value as u8),
            (Operand::Value, Some(number)) => register(f, number),
            (Operand::Target, _) => write!(f, "L{}", self.label(value).unwrap_or_default()),
            (Operand::Stat, _) if index < STATS.len() => f.write_str(STATS[index]),
            (Operand::Status, _) if index < STATUSES.len() => f.write_str(STATUSES[index].0),
            (Operand::Elements, _) => f.write_str(&element_names(value)),
            _ => write!(f, "{value}"),
        }
    }
}

fn register(f: &mut fmt::Formatter<'_>, number: u8) -> fmt::Result {
    match (number, STATUSES.iter().find(|(_, register)| *register == number)) {
        (ELEMENTS, _) => f.write_str("elements"),
        (DAMAGE, _) => f.write_str("hp_change"),
        (_, Some((status, _))) => write!(f, "{status}_chance"),
        _ => write!(f, "r{number:02x}"),
    }
}
