//! Battle scripts: the byte code that monsters, items, spells and capsule monsters run.

pub(crate) mod owner;

mod action;
mod action_sequence;
mod assembly;
mod instruction;
mod interpreter;
mod listing;
mod opcodes;
mod operand;
mod probe;
mod register;
mod run;
mod turn;
mod value;
mod write;

use std::collections::BTreeMap;
use std::ops::Range;

pub(crate) use crate::asm::Code;
pub use action::Targets;
pub(crate) use action::{Action, ActionKind, Amount};
pub(crate) use assembly::{Assembled, element_bits};
pub(crate) use instruction::Instruction;
pub(crate) use interpreter::Interpreter;
pub(crate) use operand::{STATS, STATUSES, elements_in};
pub(crate) use probe::{Attack, Outcome};
pub(crate) use turn::Turn;

use crate::snes::{Address, Cartridge};

/// The table of the pieces of script that others call.
pub(crate) const SUBROUTINES: &str = "script_subroutines";
/// The longest script in any known image has under 1000 instructions.
const MOST_INSTRUCTIONS: usize = 4096;

/// The instructions that can be reached from one entry point, by their offsets from the record's start.
#[derive(Clone)]
pub(crate) struct Script {
    entry: u16,
    instructions: BTreeMap<u16, Instruction>,
}

impl Script {
    /// Follows every branch from `entry`. Scripts have no stored length, and in hacks they leave their record.
    pub fn read(cartridge: &Cartridge, record: Address, entry: u16) -> Result<Self, String> {
        let script = Self::follow(cartridge, record, entry)?;
        match script.endless_loop() {
            Some(stuck) => Err(format!("its script loops for ever from {}", stuck.address)),
            None => Ok(script),
        }
    }

    fn follow(cartridge: &Cartridge, record: Address, entry: u16) -> Result<Self, String> {
        let mut instructions = BTreeMap::new();
        let mut pending = vec![entry];
        while let Some(offset) = pending.pop() {
            if instructions.contains_key(&offset) {
                continue;
            }
            if instructions.len() == MOST_INSTRUCTIONS {
                return Err(format!("its script runs on past {MOST_INSTRUCTIONS} instructions"));
            }
            let instruction = Instruction::read(cartridge, record, offset)?;
            pending.extend(instruction.successors());
            instructions.insert(offset, instruction);
        }
        Ok(Self { entry, instructions })
    }

    /// The instructions in the order of a listing: from the entry point on, and then any before it.
    fn in_order(&self) -> Vec<&Instruction> {
        let in_order = self.instructions.range(self.entry..).chain(self.instructions.range(..self.entry));
        in_order.map(|(_, instruction)| instruction).collect()
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.instructions.values()
    }

    /// Where in the image each instruction is.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.instructions().map(Instruction::span)
    }

    /// An instruction from which no end can be reached. Loops with a way out are common.
    fn endless_loop(&self) -> Option<&Instruction> {
        let goes_back = |from: &Instruction| from.successors().any(|to| to <= from.offset);
        if !self.instructions().any(goes_back) {
            return None;
        }
        // Each instruction with those that lead to it. Going back from the ends takes away all that can reach one.
        let mut stuck: BTreeMap<u16, Vec<u16>> = self.instructions.keys().map(|&offset| (offset, Vec::new())).collect();
        for from in self.instructions() {
            from.successors().for_each(|to| stuck.entry(to).or_default().push(from.offset));
        }
        let ends = self.instructions().filter(|instruction| instruction.successors().next().is_none());
        let mut can_end: Vec<u16> = ends.map(|end| end.offset).collect();
        while let Some(offset) = can_end.pop() {
            can_end.extend(stuck.remove(&offset).unwrap_or_default());
        }
        stuck.keys().next().map(|offset| &self.instructions[offset])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    pub(super) const RECORD: Address = Address::new(0x80, 0x8010);

    /// A cartridge with `code` at [`RECORD`], and invalid opcodes before it.
    pub(super) fn holding(code: &[u8]) -> Cartridge {
        Cartridge::new([&[0xFF; 0x10], code].concat())
    }

    fn problem(code: &[u8]) -> String {
        Script::read(&holding(code), RECORD, 0).err().unwrap()
    }

    #[test]
    fn a_loop_with_a_way_out_is_read_once() {
        let script = Script::read(&holding(&[0x28, 0x05, 0x80, 0, 0, 0x00, 0xFF]), RECORD, 0).unwrap();
        assert_eq!(script.instructions.into_keys().collect::<Vec<_>>(), [0, 1, 5]);
    }

    #[test]
    fn a_jump_wraps_around_to_before_the_record() {
        let cartridge = Cartridge::new([&[0; 0x10][..], &[0x03, 0xFC, 0xFF]].concat());
        let script = Script::read(&cartridge, RECORD, 0).unwrap();
        assert_eq!(script.instructions[&0xFFFC].address, Address::new(0x80, 0x800C));
    }

    #[test]
    fn damage_is_named_with_its_address() {
        assert_eq!(problem(&[0x05, 0x80, 5, 0, 0x00, 0x28, 0x03, 5, 0]), "its script loops for ever from $80:8015");
        assert_eq!(problem(&[0x28, 0x02]), "its script has the invalid opcode $02 at $80:8011");
        assert!(problem(&[0x28, 0x0C, 0x80]).contains("$80:8011 runs off the end"));
        assert!(problem(&[0x28; 5000]).contains("runs on past 4096"));
    }
}
