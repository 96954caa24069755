//! Addition, subtraction, comparison and counting.

use super::execution::Execution;
use super::{Bus, Mode, Registers, Width};

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub(super) fn add(&mut self, mode: Mode, width: Width) -> Option<()> {
        let value = self.load(mode, width)?;
        self.add_with_carry(value, width, Sign::Plus)
    }

    #[inline(always)]
    pub(super) fn subtract(&mut self, mode: Mode, width: Width) -> Option<()> {
        let value = self.load(mode, width)?;
        self.add_with_carry(!value & width.mask(), width, Sign::Minus)
    }

    #[inline(always)]
    fn add_with_carry(&mut self, value: u16, width: Width, sign: Sign) -> Option<()> {
        let (a, carry) = (self.r.a.get(width), self.r.carry);
        let sum = if self.r.decimal {
            self.only_fully()?;
            decimal_sum(a, value, carry, width, sign)
        } else {
            let wide = u32::from(a) + u32::from(value) + u32::from(carry);
            Sum { value: wide as u16, unadjusted: wide as u16, carry: wide > u32::from(width.mask()) }
        };
        let r = &mut self.r;
        r.overflow = !(a ^ value) & (a ^ sum.unadjusted) & width.sign() != 0;
        r.carry = sum.carry;
        r.load_a(sum.value, width);
        Some(())
    }

    #[inline(always)]
    pub(super) fn compare(&mut self, register: u16, mode: Mode, width: Width) -> Option<()> {
        let (register, value) = (register & width.mask(), self.load(mode, width)?);
        self.r.carry = register >= value;
        self.r.test(register.wrapping_sub(value), width);
        Some(())
    }

    #[inline(always)]
    pub(super) fn count(&mut self, by: i16, mode: Mode, width: Width) -> Option<()> {
        self.modify(mode, width, |r: &mut Registers, value| r.test(value.wrapping_add_signed(by), width))
    }
}

#[derive(Clone, Copy)]
enum Sign {
    Plus,
    Minus,
}

struct Sum {
    value: u16,
    /// The sum before its top digit is adjusted, from which the chip takes V.
    unadjusted: u16,
    carry: bool,
}

/// Digit by digit as the chip does it, which also fixes the result for digits above 9.
/// For a subtraction, `value` has been inverted.
#[cold]
fn decimal_sum(a: u16, value: u16, carry: bool, width: Width, sign: Sign) -> Sum {
    let mut sum = Sum { value: 0, unadjusted: 0, carry };
    for shift in (0..8 * width.bytes()).step_by(4) {
        let digit = (a >> shift & 0xF) + (value >> shift & 0xF) + u16::from(sum.carry);
        let (carry, adjustment) = match sign {
            Sign::Plus => (digit > 9, if digit > 9 { 6 } else { 0 }),
            Sign::Minus => (digit > 0xF, if digit > 0xF { 0 } else { 10 }),
        };
        sum.unadjusted = sum.value | (digit & 0xF) << shift;
        sum.value |= ((digit + adjustment) & 0xF) << shift;
        sum.carry = carry;
    }
    sum
}
