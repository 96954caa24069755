//! Pushing and pulling.
//!
//! In emulation mode the 6502's instructions wrap in page 1 at each byte. Those that are new in the
//! 65816 run past its edge, and S is put back in the page afterwards.

use super::addressing::Place;
use super::execution::{Execution, Order};
use super::{Bus, Width};

impl<B: Bus> Execution<'_, B> {
    /// In emulation mode the stack stays in page 1.
    #[inline(always)]
    fn in_stack(&self, address: u16) -> u16 {
        if self.is_emulating() { 0x0100 | address & 0xFF } else { address }
    }

    #[inline(always)]
    pub(super) fn set_stack(&mut self, s: u16) {
        self.r.s = self.in_stack(s);
    }

    /// The place of what lies `distance` bytes above S.
    #[inline(always)]
    fn on_stack(&self, distance: i16) -> Place {
        let low = self.r.s.wrapping_add_signed(distance);
        Place { low: self.in_stack(low).into(), high: self.in_stack(low.wrapping_add(1)).into() }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: u16, width: Width) -> Option<()> {
        self.write_at(self.on_stack(1 - width.bytes() as i16), value, width, Order::HighFirst)?;
        self.set_stack(self.r.s.wrapping_sub(width.bytes()));
        Some(())
    }

    #[inline(always)]
    pub(super) fn push_byte(&mut self, value: u8) -> Option<()> {
        self.push(value.into(), Width::Byte)
    }

    #[inline(always)]
    pub(super) fn pull(&mut self, width: Width) -> Option<u16> {
        self.spend(1);
        self.pull_more(width)
    }

    /// A pull after an instruction's first, which spends no cycle of its own.
    #[inline(always)]
    pub(super) fn pull_more(&mut self, width: Width) -> Option<u16> {
        let value = self.read_at(self.on_stack(1), width)?;
        self.set_stack(self.r.s.wrapping_add(width.bytes()));
        Some(value)
    }

    #[inline(always)]
    pub(super) fn pull_and_test(&mut self, width: Width) -> Option<u16> {
        let value = self.pull(width)?;
        Some(self.r.test(value, width))
    }

    /// Pushes a word, after `bank` if there is one, without wrapping.
    #[inline(always)]
    pub(super) fn push_unwrapped(&mut self, bank: Option<u8>, word: u16) -> Option<()> {
        let mut s = self.r.s;
        if let Some(bank) = bank {
            self.write(s.into(), bank)?;
            s = s.wrapping_sub(1);
        }
        self.write_at(Place::in_bank(0, s.wrapping_sub(1)), word, Width::Word, Order::HighFirst)?;
        self.set_stack(s.wrapping_sub(2));
        Some(())
    }

    #[inline(always)]
    pub(super) fn pull_long_address(&mut self) -> Option<u32> {
        self.spend(1);
        let address = self.read_long_pointer(self.r.s.wrapping_add(1))?;
        self.set_stack(self.r.s.wrapping_add(3));
        Some(address)
    }

    #[inline(always)]
    pub(super) fn pull_unwrapped_and_test(&mut self, width: Width) -> Option<u16> {
        self.spend(1);
        let value = self.read_at(Place::in_bank(0, self.r.s.wrapping_add(1)), width)?;
        self.set_stack(self.r.s.wrapping_add(width.bytes()));
        Some(self.r.test(value, width))
    }

    #[inline(always)]
    pub(super) fn pull_status(&mut self) -> Option<()> {
        let status = self.pull(Width::Byte)?;
        self.r.set_status(status as u8);
        Some(())
    }

    #[inline(always)]
    pub(super) fn push_indirect(&mut self) -> Option<()> {
        let pointer = Place::in_bank(0, self.direct());
        let value = self.read_at(pointer, Width::Word)?;
        self.push_unwrapped(None, value)
    }

    #[inline(always)]
    pub(super) fn push_relative(&mut self) -> Option<()> {
        self.spend(1);
        self.push_unwrapped(None, self.pc.wrapping_add(self.operand as u16))
    }
}
