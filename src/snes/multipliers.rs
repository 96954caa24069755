//! The console's two multipliers and its divider. Source: bsnes.

// The video chip's signed multiplier, which is part of Mode 7.
const M7A: u16 = 0x211B;
const M7B: u16 = 0x211C;
const M7C: u16 = 0x211D;
const M7Y: u16 = 0x2120;
const MPYL: u16 = 0x2134;
const MPYH: u16 = 0x2136;
// The CPU's unsigned multiplier and divider.
const WRMPYA: u16 = 0x4202;
const WRMPYB: u16 = 0x4203;
const WRDIVL: u16 = 0x4204;
const WRDIVH: u16 = 0x4205;
const WRDIVB: u16 = 0x4206;
const RDDIVL: u16 = 0x4214;
const RDDIVH: u16 = 0x4215;
const RDMPYL: u16 = 0x4216;
const RDMPYH: u16 = 0x4217;

/// Results are there at once. The console needs 8 or 16 cycles, which working code waits for.
#[derive(Clone, Copy)]
pub(super) struct Arithmetic {
    multiplicand: u8,
    dividend: [u8; 2],
    quotient: u16,
    product_or_remainder: u16,
    /// The video chip's matrix registers are written a byte at a time, through this shared latch.
    matrix_latch: u8,
    matrix_a: i16,
    matrix_b: i8,
}

impl Arithmetic {
    pub const POWER_ON: Self = Self {
        multiplicand: 0xFF,
        dividend: [0xFF; 2],
        quotient: 0,
        product_or_remainder: 0,
        matrix_latch: 0,
        matrix_a: 0,
        matrix_b: 0,
    };

    #[inline(always)]
    pub fn read(&self, register: u16) -> Option<u8> {
        let (result, first) = match register {
            MPYL..=MPYH => (i32::from(self.matrix_a) * i32::from(self.matrix_b), MPYL),
            RDDIVL..=RDDIVH => (self.quotient.into(), RDDIVL),
            RDMPYL..=RDMPYH => (self.product_or_remainder.into(), RDMPYL),
            _ => return None,
        };
        Some((result >> (8 * (register - first))) as u8)
    }

    #[inline(always)]
    pub fn write(&mut self, register: u16, value: u8) -> Option<()> {
        match register {
            M7A => (self.matrix_a, self.matrix_latch) = (i16::from_le_bytes([self.matrix_latch, value]), value),
            M7B => (self.matrix_b, self.matrix_latch) = (value as i8, value),
            // Mode 7's other registers pass through the same latch.
            M7C..=M7Y => self.matrix_latch = value,
            WRMPYA => self.multiplicand = value,
            WRMPYB => {
                self.product_or_remainder = u16::from(self.multiplicand) * u16::from(value);
                // The multiplier shifts both operands through this register, and the second stays there.
                self.quotient = value.into();
            }
            WRDIVL | WRDIVH => self.dividend[usize::from(register - WRDIVL)] = value,
            WRDIVB => {
                let dividend = u16::from_le_bytes(self.dividend);
                self.quotient = dividend.checked_div(value.into()).unwrap_or(0xFFFF);
                self.product_or_remainder = dividend.checked_rem(value.into()).unwrap_or(dividend);
            }
            _ => return None,
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(writes: &[(u16, u8)], reads: std::ops::RangeInclusive<u16>) -> Vec<u8> {
        let mut unit = Arithmetic::POWER_ON;
        writes.iter().for_each(|&(register, value)| unit.write(register, value).unwrap());
        reads.map(|register| unit.read(register).unwrap()).collect()
    }

    #[test]
    fn the_cpu_multiplier_is_unsigned_and_the_video_one_signed() {
        assert_eq!(results(&[(0x4202, 200), (0x4203, 200)], 0x4216..=0x4217), 40_000u16.to_le_bytes());
        let writes = [(0x211B, 0xE8), (0x211B, 0x03), (0x211C, 0xFE)];
        assert_eq!(results(&writes, 0x2134..=0x2136), (-2000i32).to_le_bytes()[..3]);
    }

    #[test]
    fn the_divider_gives_quotient_and_remainder_even_for_zero() {
        assert_eq!(results(&[(0x4204, 0xE9), (0x4205, 0x03), (0x4206, 10)], 0x4214..=0x4217), [100, 0, 1, 0]);
        assert_eq!(results(&[(0x4204, 7), (0x4205, 1), (0x4206, 0)], 0x4214..=0x4217), [0xFF, 0xFF, 7, 1]);
    }

    #[test]
    fn a_multiplication_leaves_its_second_operand_in_place_of_the_quotient() {
        let writes = [(0x4204, 0xFF), (0x4205, 0xFF), (0x4206, 1), (0x4202, 3), (0x4203, 0x85)];
        assert_eq!(results(&writes, 0x4214..=0x4217), [0x85, 0, 0x8F, 1]);
    }

    #[test]
    fn operands_that_were_never_written_are_all_ones() {
        assert_eq!(results(&[(0x4203, 2)], 0x4216..=0x4217), 510u16.to_le_bytes());
        assert_eq!(results(&[(0x4206, 2)], 0x4214..=0x4217), [0xFF, 0x7F, 1, 0]);
    }

    #[test]
    fn the_video_multiplier_takes_its_low_byte_from_the_last_write_to_any_matrix_register() {
        assert_eq!(results(&[(0x211C, 1), (0x211F, 0x34), (0x211B, 0x12)], 0x2134..=0x2136), [0x34, 0x12, 0]);
    }
}
