//! Logic, shifts and bit tests.

use super::execution::Execution;
use super::{Bus, Mode, Width};

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub(super) fn combine(&mut self, operation: impl FnOnce(u16, u16) -> u16, mode: Mode, width: Width) -> Option<()> {
        let value = self.load(mode, width)?;
        self.r.load_a(operation(self.r.a.get(width), value), width);
        Some(())
    }

    #[inline(always)]
    pub(super) fn test_bits(&mut self, mode: Mode, width: Width) -> Option<()> {
        let value = self.load(mode, width)?;
        let mut negative = self.r.negative();
        if mode != Mode::ImmediateM {
            negative = value & width.sign() != 0;
            self.r.overflow = value & width.sign() >> 1 != 0;
        }
        self.r.set_negative_and_zero(negative, self.r.a.get(width) & value == 0);
        Some(())
    }

    /// `TSB` if `set`, or else `TRB`.
    #[inline(always)]
    pub(super) fn test_and_change_bits(&mut self, set: bool, mode: Mode, width: Width) -> Option<()> {
        self.modify(mode, width, |r, value| {
            r.set_negative_and_zero(r.negative(), r.a.get(width) & value == 0);
            if set { value | r.a.get(width) } else { value & !r.a.get(width) }
        })
    }

    #[inline(always)]
    pub(super) fn shift_left(&mut self, bit_in: bool, mode: Mode, width: Width) -> Option<()> {
        self.modify(mode, width, |r, value| {
            r.carry = value & width.sign() != 0;
            r.test(value << 1 | u16::from(bit_in), width)
        })
    }

    #[inline(always)]
    pub(super) fn shift_right(&mut self, bit_in: bool, mode: Mode, width: Width) -> Option<()> {
        self.modify(mode, width, |r, value| {
            r.carry = value & 1 != 0;
            r.test(value >> 1 | if bit_in { width.sign() } else { 0 }, width)
        })
    }
}
