//! A script's bytes apart from any record, so that it can be put anywhere.

use std::collections::BTreeMap;

use super::Script;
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
