//! Branches, jumps, calls and software interrupts.

use super::addressing::Place;
use super::execution::Execution;
use super::{Bus, Mode, Width};

/// Where in bank 0 an interrupt finds its handler.
#[derive(Clone, Copy)]
pub(super) struct Vector {
    native: u16,
    emulation: u16,
}

pub(super) const BRK: Vector = Vector { native: 0xFFE6, emulation: 0xFFFE };
pub(super) const COP: Vector = Vector { native: 0xFFE4, emulation: 0xFFF4 };

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub(super) fn branch(&mut self, taken: bool) {
        self.may_have_turned = true;
        if taken {
            let target = self.pc.wrapping_add_signed((self.operand as i8).into());
            self.spend(1 + u16::from(self.is_emulating() && target >> 8 != self.pc >> 8));
            self.go_near(target);
        }
    }

    #[inline(always)]
    pub(super) fn branch_long(&mut self) {
        self.spend(1);
        self.go_near(self.pc.wrapping_add(self.operand as u16));
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, mode: Mode) -> Option<()> {
        let operand = self.operand as u16;
        self.may_have_turned = true;
        match mode {
            Mode::Long => self.go_to(self.operand),
            Mode::AbsoluteIndirectLong => {
                let target = self.read_long_pointer(operand)?;
                self.go_to(target);
            }
            Mode::AbsoluteIndirect => self.pc = self.read_at(Place::in_bank(0, operand), Width::Word)?,
            Mode::AbsoluteIndirectX => {
                self.spend(1);
                self.pc = self.read_at(Place::in_bank(self.r.pbr, operand.wrapping_add(self.r.x)), Width::Word)?;
            }
            _ => self.pc = operand,
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn go_near(&mut self, pc: u16) {
        (self.pc, self.may_have_turned) = (pc, true);
    }

    #[inline(always)]
    fn go_to(&mut self, address: u32) {
        (self.r.pbr, self.pc) = ((address >> 16) as u8, address as u16);
        self.may_have_turned = true;
    }

    #[inline(always)]
    pub(super) fn halt(&mut self) -> Option<()> {
        self.only_fully()?;
        self.spend(2);
        self.halted = true;
        Some(())
    }

    /// A call pushes the address of its own last byte.
    #[inline(always)]
    pub(super) fn call(&mut self, mode: Mode) -> Option<()> {
        let last_byte = self.pc.wrapping_sub(1);
        match mode {
            Mode::Absolute => self.push(last_byte, Width::Word)?,
            Mode::Long => self.push_unwrapped(Some(self.r.pbr), last_byte)?,
            _ => self.only_fully().and_then(|()| self.push_unwrapped(None, last_byte))?,
        }
        self.spend(u16::from(mode != Mode::AbsoluteIndirectX));
        self.jump(mode)
    }

    #[inline(always)]
    pub(super) fn return_near(&mut self) -> Option<()> {
        self.spend(1);
        let last_byte = self.pull(Width::Word)?;
        self.go_near(last_byte.wrapping_add(1));
        Some(())
    }

    #[inline(always)]
    pub(super) fn return_long(&mut self) -> Option<()> {
        let last_byte = self.pull_long_address()?;
        self.go_to(last_byte);
        self.pc = self.pc.wrapping_add(1);
        Some(())
    }

    #[inline(always)]
    pub(super) fn interrupt(&mut self, vector: Vector) -> Option<()> {
        self.only_fully()?;
        if !self.r.emulation {
            self.push_byte(self.r.pbr)?;
        }
        self.push(self.pc, Width::Word)?;
        self.push_byte(self.r.status())?;
        (self.r.irq_disable, self.r.decimal) = (true, false);
        let vector = if self.r.emulation { vector.emulation } else { vector.native };
        let handler = self.read_at(Place::in_bank(0, vector), Width::Word)?;
        self.go_to(handler.into());
        Some(())
    }

    #[inline(always)]
    pub(super) fn return_from_interrupt(&mut self) -> Option<()> {
        self.only_fully()?;
        self.pull_status()?;
        let pc = self.pull_more(Width::Word)?;
        self.go_near(pc);
        if !self.r.emulation {
            self.r.pbr = self.pull_more(Width::Byte)? as u8;
        }
        Some(())
    }
}
