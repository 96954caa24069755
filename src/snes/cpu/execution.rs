//! One instruction while it runs.
//!
//! Each instruction is compiled twice from one description. Its *quick* form is specialised on the register widths,
//! and calls nothing. It gives up where it meets anything but plain memory, and its *full* form then runs it again.
//! So no instruction changes a register before its last access, unless it has no quick form.

use std::hint::cold_path;

use super::addressing::Place;
use super::blocks::{Blocks, CPX_IMMEDIATE, CPY_IMMEDIATE, Exit, Instruction, Tested};
use super::{Bus, Cpu, Registers, Stop, Width, opcodes};

/// What an instruction works on. Every method is inlined, so this lives in the host's registers.
///
/// A method gives `None` if an access has faulted, or the quick form has given up.
pub(super) struct Execution<'a, B> {
    pub r: &'a mut Registers,
    pub bus: &'a mut B,
    /// The bytes after the opcode, first byte lowest.
    pub operand: u32,
    /// The program counter, which `r` is given only at the end of a block.
    pub pc: u16,
    /// It may have gone elsewhere than its block does.
    pub may_have_turned: bool,
    pub halted: bool,
    pub is_quick: bool,
}

impl<B: Bus> Cpu<B> {
    /// Runs `instruction` in its quick form, which is `effect`, and then what follows it.
    ///
    /// The last call compiles to a jump. A jump of its own for each opcode is what the host predicts best.
    #[inline(always)]
    pub(super) fn execute_quickly(
        &mut self,
        instruction: &Instruction<B>,
        blocks: &Blocks<B>,
        opcode: u8,
        tested: Tested,
        effect: impl FnOnce(&mut Execution<B>) -> Option<()>,
    ) {
        self.r.accumulator_width = instruction.accumulator_width;
        match opcode {
            CPX_IMMEDIATE => self.r.x = self.r.x.wrapping_add_signed(instruction.index_step.into()),
            CPY_IMMEDIATE => self.r.y = self.r.y.wrapping_add_signed(instruction.index_step.into()),
            _ => {}
        }
        let mut execution = self.execution(instruction, true);
        if effect(&mut execution).is_none() {
            return self.execute_fully(instruction, blocks);
        }
        let Execution { pc, may_have_turned, .. } = execution;
        if instruction.branch.leaves_the_block(&self.r, tested) {
            cold_path();
            return self.leave_block(instruction.branch.exit, blocks);
        }
        match &instruction.following {
            Some(following) if !may_have_turned || following.start == pc => {
                (following.effect)(self, following, blocks);
            }
            _ if may_have_turned => self.leave_block(Exit::new(&self.r, pc, instruction.ordinal), blocks),
            _ => self.end_block(instruction, blocks),
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn execute_fully(&mut self, instruction: &Instruction<B>, blocks: &Blocks<B>) {
        let mut execution = self.execution(instruction, false);
        let faulted = opcodes::full_effect(instruction.opcode, &mut execution).is_none();
        let Execution { pc, may_have_turned, halted, .. } = execution;
        if faulted || halted {
            self.stop =
                Some(if faulted { Stop::Faulted(instruction.address) } else { Stop::Halted(instruction.address) });
            (self.r.pc, self.steps_left) = (pc, self.steps_left - u64::from(instruction.ordinal));
        } else if instruction.branch.leaves_the_block(&self.r, Tested::ResultOrCarry) {
            self.leave_block(instruction.branch.exit, blocks);
        } else if !may_have_turned && let Some(following) = &instruction.following {
            (following.effect)(self, following, blocks);
        } else {
            self.leave_block(Exit::new(&self.r, pc, instruction.ordinal), blocks);
        }
    }

    #[inline(always)]
    fn execution(&mut self, instruction: &Instruction<B>, is_quick: bool) -> Execution<'_, B> {
        Execution::new(&mut self.r, &mut self.bus, instruction.operand, instruction.end, is_quick)
    }

    #[inline(never)]
    fn end_block(&mut self, last: &Instruction<B>, blocks: &Blocks<B>) {
        self.leave_block(Exit::new(&self.r, last.end, last.ordinal), blocks);
    }

    #[inline(always)]
    fn leave_block(&mut self, exit: Exit, blocks: &Blocks<B>) {
        self.steps_left -= u64::from(exit.steps);
        match blocks.at(exit.key) {
            Some(first) if self.steps_left > self.pause_at => (first.effect)(self, first, blocks),
            _ => self.r.pc = exit.key.pc(),
        }
    }
}

impl<'a, B: Bus> Execution<'a, B> {
    #[inline(always)]
    pub fn new(r: &'a mut Registers, bus: &'a mut B, operand: u32, pc: u16, is_quick: bool) -> Self {
        Self { r, bus, operand, pc, may_have_turned: false, halted: false, is_quick }
    }

    /// Leaves the instruction to its full form.
    #[inline(always)]
    pub fn only_fully(&self) -> Option<()> {
        (!self.is_quick).then_some(())
    }

    /// Blocks run only in native mode, so the quick form has no code for the other.
    #[inline(always)]
    pub fn is_emulating(&self) -> bool {
        !self.is_quick && self.r.emulation
    }

    #[inline(always)]
    pub fn read(&mut self, address: u32) -> Option<u8> {
        self.spend(1);
        if self.is_quick { self.bus.memory(address, 1).map(|bytes| bytes[0]) } else { self.bus.read(address) }
    }

    #[inline(always)]
    pub fn write(&mut self, address: u32, value: u8) -> Option<()> {
        self.spend(1);
        if self.is_quick {
            self.bus.memory_mut(address, 1).map(|bytes| bytes[0] = value)
        } else {
            self.bus.write(address, value)
        }
    }

    #[inline(always)]
    pub fn read_at(&mut self, place: Place, width: Width) -> Option<u16> {
        Some(u16::from_le_bytes(match width {
            Width::Byte => [self.read(place.low)?, 0],
            Width::Word if self.is_quick => *self.bus.memory(place.low, 2)?.first_chunk()?,
            Width::Word => [self.read(place.low)?, self.read(place.high)?],
        }))
    }

    #[inline(always)]
    pub fn write_at(&mut self, place: Place, value: u16, width: Width, order: Order) -> Option<()> {
        let [low, high] = value.to_le_bytes();
        match (width, order) {
            (Width::Byte, _) => self.write(place.low, low),
            _ if self.is_quick => self.bus.memory_mut(place.low, 2).map(|word| word.copy_from_slice(&[low, high])),
            (_, Order::LowFirst) => self.write(place.low, low).and_then(|()| self.write(place.high, high)),
            (_, Order::HighFirst) => self.write(place.high, high).and_then(|()| self.write(place.low, low)),
        }
    }

    #[inline(always)]
    pub fn spend(&mut self, cycles: u16) {
        if !self.is_quick {
            self.bus.spend(cycles);
        }
    }
}

/// In which order a word's bytes are written, which only hardware can tell.
#[derive(Clone, Copy)]
pub(super) enum Order {
    LowFirst,
    HighFirst,
}
