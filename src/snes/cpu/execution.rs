//! One instruction while it runs.

use super::blocks::Instruction;
use super::{Bus, Cpu, Registers, Stop};

/// What an instruction works on. Every method is inlined, so this lives in the host's registers.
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
    faulted: bool,
}

impl<B: Bus> Cpu<B> {
    /// Runs `instruction` by way of `effect`, and then the rest of its block.
    ///
    /// The last call compiles to a jump. A jump of its own for each opcode is what the host predicts best.
    #[inline(always)]
    pub(super) fn execute(&mut self, instruction: &Instruction<B>, effect: impl FnOnce(&mut Execution<B>)) {
        let (r, bus, &Instruction { operand, end: pc, .. }) = (&mut self.r, &mut self.bus, instruction);
        let mut execution = Execution { r, bus, operand, pc, may_have_turned: false, halted: false, faulted: false };
        effect(&mut execution);
        let Execution { pc, may_have_turned, halted, faulted, .. } = execution;
        if faulted {
            self.stop = Some(Stop::Faulted(instruction.address));
        } else if halted {
            self.stop = Some(Stop::Halted(instruction.address));
        } else if let Some(following) = &instruction.following
            && (!may_have_turned || following.address == Registers { pc, ..self.r }.program_address())
        {
            return (following.effect)(self, following);
        }
        self.r.pc = pc;
        self.steps_left -= u64::from(instruction.ordinal);
    }
}

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub fn read(&mut self, address: u32) -> u8 {
        self.spend(1);
        self.bus.read(address).unwrap_or_else(|| {
            self.faulted = true;
            0
        })
    }

    #[inline(always)]
    pub fn write(&mut self, address: u32, value: u8) {
        self.spend(1);
        self.bus.write(address, value).unwrap_or_else(|| self.faulted = true);
    }

    #[inline(always)]
    pub fn spend(&mut self, cycles: u16) {
        self.bus.spend(cycles);
    }
}
