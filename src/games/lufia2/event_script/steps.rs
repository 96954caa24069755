//! A script's instructions with their operands as numbers, and the ways between them.

use super::instruction::{self, Part};
use super::opcodes::Operand;
use super::{Events, Occurrence, Script};

/// One instruction of a script.
pub(crate) struct Step {
    pub opcode: u8,
    /// Empty if the opcode has none.
    pub mnemonic: &'static str,
    pub operands: Vec<(Operand, u16)>,
    pub speaks: bool,
    /// The steps that can follow it, as indices among its script's.
    pub next: Vec<usize>,
}

impl Step {
    pub fn numbers(&self) -> Vec<u16> {
        self.operands.iter().map(|&(_, number)| number).collect()
    }
}

impl Script {
    /// Its instructions, in the order of its listing.
    pub fn steps(&self, image: &[u8]) -> Vec<Step> {
        let entry = self.instructions[0];
        let index_of = |distance: u16| {
            self.instructions.binary_search_by_key(&distance.wrapping_sub(entry), |other| other.wrapping_sub(entry))
        };
        let mut steps = Vec::new();
        for &distance in &self.instructions {
            let bytes = &image[self.offset(distance)..self.block.end];
            let mut step =
                Step { opcode: bytes[0], mnemonic: "", operands: Vec::new(), speaks: false, next: Vec::new() };
            let extent = instruction::decode(bytes, &mut |part| match part {
                Part::Opcode(_, mnemonic) => step.mnemonic = mnemonic.unwrap_or_default(),
                Part::Number(operand, number) => step.operands.push((operand, number)),
                Part::Target { to, .. } => step.next.extend(index_of(to)),
                Part::Message(_) => step.speaks = true,
                Part::Condition(..) | Part::Caption(_) => {}
            });
            let extent = extent.expect("the walk has decoded it");
            if extent.goes_on {
                step.next.extend(index_of(distance + extent.size as u16));
            }
            steps.push(step);
        }
        steps
    }
}

impl Events {
    /// The last set battle that lies on every way from the start of its script to an `instruction`.
    pub fn battle_before(&self, instruction: &Occurrence, image: &[u8]) -> Option<u16> {
        let script = &self.scripts[usize::from(instruction.script)];
        let (steps, goal) = (script.steps(image), script.offsets().position(|at| at == instruction.at)?);
        let is_reached_without = |skipped: usize| {
            let (mut seen, mut pending) = (vec![false; steps.len()], vec![0]);
            while let Some(index) = pending.pop() {
                if index != skipped && !std::mem::replace(&mut seen[index], true) {
                    pending.extend(&steps[index].next);
                }
            }
            seen[goal]
        };
        let mut battles = steps.iter().enumerate().filter(|(_, step)| step.mnemonic == "boss_battle");
        battles.rfind(|&(index, _)| !is_reached_without(index)).map(|(_, step)| step.operands[0].1)
    }
}
