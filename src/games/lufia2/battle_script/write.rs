//! A script's bytes for a new place, or for the place of an old one so that a small edit changes only a few bytes.

use std::collections::BTreeMap;

use super::operand::Operand;
use super::{Assembled, Instruction, Script};
use crate::asm::Code;
use crate::snes::Cartridge;

impl Script {
    /// The script with the gaps between its instructions closed, in an order that gives the same listing.
    pub fn code(&self, cartridge: &Cartridge) -> Result<Code, String> {
        // Byte by byte, since the instructions of hacks overlap.
        let mut old_bytes = BTreeMap::new();
        for instruction in self.instructions() {
            let bytes = cartridge.bytes(instruction.address, instruction.size.into()).map_err(|it| it.to_string())?;
            old_bytes.extend((0..).map(|index| instruction.offset.wrapping_add(index)).zip(bytes.iter().copied()));
        }
        // A script may run on into its entry from before it, and then that part must stay in front.
        let mut first = self.entry;
        while old_bytes.contains_key(&first.wrapping_sub(1)) {
            first = first.wrapping_sub(1);
        }
        let (offsets, bytes): (Vec<u16>, Vec<u8>) = old_bytes.range(first..).chain(old_bytes.range(..first)).unzip();
        let new_offset: BTreeMap<u16, u16> = offsets.into_iter().zip(0..).collect();

        let mut code = Code { bytes, entry: new_offset[&self.entry], jumps: Vec::new() };
        for (instruction, target) in self.instructions().filter_map(|it| Some((it, it.target()?))) {
            // A jump's word is the last of its operands.
            let jump = usize::from(new_offset[&instruction.offset] + instruction.size - 2);
            code.bytes[jump..jump + 2].copy_from_slice(&new_offset[&target].to_le_bytes());
            code.jumps.push(jump);
        }
        code.jumps.sort_unstable();
        code.jumps.dedup();
        let is_in_a_jump =
            |offset: &u16| code.jumps.iter().any(|&jump| (jump..jump + 2).contains(&new_offset[offset].into()));
        match self.instructions.keys().find(|offset| is_in_a_jump(offset)) {
            Some(offset) => Err(format!(
                "its script cannot move, since it runs the operand of a jump as an instruction at {}; rewrite the script",
                self.instructions[offset].address
            )),
            None => Ok(code),
        }
    }
}

/// Bytes, by their offsets in the image.
type Bytes = Vec<(usize, u8)>;

impl Instruction {
    /// Its bytes, with `target` in place of any that it has.
    fn bytes(&self, target: Option<u16>) -> impl Iterator<Item = u8> + use<> {
        let operands = self.operands().flat_map(move |(operand, value)| {
            let value = target.filter(|_| operand == Operand::Target).unwrap_or(value);
            value.to_le_bytes().into_iter().take(operand.size())
        });
        std::iter::once(self.op as u8).chain(operands)
    }
}

impl Script {
    /// What to write over this script to make it the `new` one, if that fits.
    pub fn overwritten_by(&self, new: &Assembled) -> Option<Bytes> {
        self.line_by_line(&new.script).or_else(|| self.in_one_piece(new))
    }

    /// If each instruction keeps its size and its jumps, it is written over the old one, wherever that lies.
    fn line_by_line(&self, new: &Script) -> Option<Bytes> {
        let shape = |script: &Script| {
            let lines = script.in_order();
            let line_at = |offset: u16| lines.iter().position(|line| line.offset == offset);
            Vec::from_iter(lines.iter().map(|line| (line.size, line.next().map(line_at), line.target().map(line_at))))
        };
        let pairs = self.in_order().into_iter().zip(new.in_order());
        let bytes = pairs.flat_map(|(old, new)| old.span().zip(new.bytes(old.target())));
        (shape(self) == shape(new)).then(|| bytes.collect())
    }

    /// Otherwise it must fit in the instructions that follow the entry point without a gap.
    fn in_one_piece(&self, new: &Assembled) -> Option<Bytes> {
        let lines = self.in_order();
        let unbroken = lines.chunk_by(|line, next| line.span().end == next.span().start).next()?;
        let room = unbroken[0].span().start..unbroken[unbroken.len() - 1].span().end;
        let bytes = new.code.placed_at(self.entry);
        (bytes.len() <= room.len()).then(|| room.zip(bytes).collect())
    }

    /// Each copy of the script in which one power or set of elements holds `new` in place of `old`.
    pub fn with_one_number_changed(&self, old: u16, new: u16) -> impl Iterator<Item = Self> {
        let is_number = |operand| matches!(operand, Operand::Value | Operand::Elements | Operand::SignedWord);
        let places = self.instructions().flat_map(move |instruction| {
            let holding_old = instruction.operands().enumerate().filter(move |&(_, (operand, value))| {
                is_number(operand) && value == old && (operand == Operand::Elements || new <= 0x7FFF)
            });
            holding_old.map(|(index, _)| (instruction.offset, index))
        });
        places.map(move |(offset, index)| {
            let mut copy = self.clone();
            copy.instructions.entry(offset).and_modify(|instruction| instruction.values[index] = new);
            copy
        })
    }
}
