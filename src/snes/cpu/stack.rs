//! Pushing and pulling.
//!
//! In emulation mode the 6502's instructions wrap in page 1 at each byte. Those that are new in the
//! 65816 run past its edge, and S is put back in the page afterwards.

use super::addressing::Place;
use super::execution::Execution;
use super::{Bus, Width};

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub(super) fn push_byte(&mut self, value: u8) {
        self.write(self.r.s.into(), value);
        self.r.set_stack(self.r.s.wrapping_sub(1));
    }

    #[inline(always)]
    pub(super) fn pull_byte(&mut self) -> u8 {
        self.r.set_stack(self.r.s.wrapping_add(1));
        self.read(self.r.s.into())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: u16, width: Width) {
        if width == Width::Word {
            self.push_byte((value >> 8) as u8);
        }
        self.push_byte(value as u8);
    }

    #[inline(always)]
    pub(super) fn pull(&mut self, width: Width) -> u16 {
        self.spend(1);
        let low = u16::from(self.pull_byte());
        match width {
            Width::Byte => low,
            Width::Word => low | u16::from(self.pull_byte()) << 8,
        }
    }

    #[inline(always)]
    pub(super) fn pull_and_test(&mut self, width: Width) -> u16 {
        let value = self.pull(width);
        self.r.test(value, width)
    }

    /// Pushes the low `size` bytes of `value`, without wrapping.
    #[inline(always)]
    pub(super) fn push_unwrapped(&mut self, value: u32, size: u16) {
        for byte in 0..size {
            self.write(self.r.s.wrapping_sub(byte).into(), (value >> (8 * (size - 1 - byte))) as u8);
        }
        self.r.set_stack(self.r.s.wrapping_sub(size));
    }

    #[inline(always)]
    pub(super) fn pull_unwrapped(&mut self, size: u16) -> u32 {
        self.spend(1);
        let mut value = 0;
        for byte in 0..size {
            value |= u32::from(self.read(self.r.s.wrapping_add(1 + byte).into())) << (8 * byte);
        }
        self.r.set_stack(self.r.s.wrapping_add(size));
        value
    }

    #[inline(always)]
    pub(super) fn pull_unwrapped_and_test(&mut self, width: Width) -> u16 {
        let value = self.pull_unwrapped(width.bytes());
        self.r.test(value as u16, width)
    }

    #[inline(always)]
    pub(super) fn pull_status(&mut self) {
        let status = self.pull(Width::Byte);
        self.r.set_status(status as u8);
    }

    #[inline(always)]
    pub(super) fn push_indirect(&mut self) {
        let pointer = Place::in_bank(0, self.direct());
        let value = self.read_at(pointer, Width::Word);
        self.push_unwrapped(value.into(), 2);
    }

    #[inline(always)]
    pub(super) fn push_relative(&mut self) {
        self.spend(1);
        self.push_unwrapped(self.pc.wrapping_add(self.operand as u16).into(), 2);
    }
}
