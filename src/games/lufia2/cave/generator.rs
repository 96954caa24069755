//! The game's random number generator: output n is output n-55 XOR output n-24.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::check_range;
use crate::{Error, Result};

pub(super) const TABLE_SIZE: usize = 55;
const SHORT_LAG: usize = 24;
const LAST: u8 = TABLE_SIZE as u8 - 1;
/// The seeding routine fills the table in steps of this many places, and then refills it three times.
const SEEDING_STRIDE: usize = 21;
/// From this many refills on, jumping ahead is quicker than making them.
const LONG_SKIP_REFILLS: u64 = 1000;

/// The generator's state: a table of 55 bytes, and the index of the one last drawn.
///
/// As text it is those 56 bytes in hex.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Generator {
    pub(super) table: [u8; TABLE_SIZE],
    pub(super) index: u8,
}

impl Generator {
    /// The state with this table and index, which may be 54 at most.
    pub fn new(table: [u8; 55], index: u8) -> Result<Self> {
        check_range("the generator's index", index, 0, LAST)?;
        Ok(Self { table, index })
    }

    /// The 55 bytes at $7E:0521.
    pub fn table(&self) -> &[u8; 55] {
        &self.table
    }

    /// The byte at $7E:0559.
    pub fn index(&self) -> u8 {
        self.index
    }

    /// Why the game cannot be in this state, if it cannot. Floors can still be made from it, but mean nothing.
    pub fn warning(&self) -> Option<&'static str> {
        // Each of the eight bits has a sequence of its own, which stays at 0 once all 55 are 0. No seed gives that.
        match self.table.iter().fold(0, |bits, byte| bits | byte) {
            u8::MAX => None,
            0 => Some(
                "this generator is stuck: its 55 bytes are all 0, and so is every draw. \
                 This is not the game's RAM; take it again while the game is running",
            ),
            _ => Some(
                "this generator is partly stuck: some bits of every draw are 0. \
                 This is not the game's RAM; take it again while the game is running",
            ),
        }
    }

    pub(super) fn seeded(seed: u8) -> Self {
        let mut generator = Self { table: [0; TABLE_SIZE], index: LAST };
        let (mut earlier, mut later) = (seed, 1u8);
        for step in 1..=TABLE_SIZE {
            generator.table[step * SEEDING_STRIDE % TABLE_SIZE] = later;
            (earlier, later) = (later, earlier.wrapping_sub(later));
        }
        (0..3).for_each(|_| generator.refill());
        generator
    }

    fn refill(&mut self) {
        for k in 0..SHORT_LAG {
            self.table[k] ^= self.table[k + TABLE_SIZE - SHORT_LAG];
        }
        for k in SHORT_LAG..TABLE_SIZE {
            self.table[k] ^= self.table[k - SHORT_LAG];
        }
    }

    #[inline]
    pub(super) fn draw(&mut self) -> u8 {
        if self.index >= LAST {
            self.refill();
            self.index = 0;
        } else {
            self.index += 1;
        }
        self.table[usize::from(self.index)]
    }

    /// Takes back the last draw.
    pub(super) fn step_back(&mut self) {
        if self.index == 0 {
            for k in (0..TABLE_SIZE).rev() {
                self.table[k] ^= self.table[(k + TABLE_SIZE - SHORT_LAG) % TABLE_SIZE];
            }
        }
        self.index = self.index.checked_sub(1).unwrap_or(LAST);
    }

    pub(super) fn skip(&mut self, count: u64) {
        let size = TABLE_SIZE as u64;
        let position = u64::from(self.index) + count % size;
        let refills = count / size + position / size;
        self.index = (position % size) as u8;
        if refills < LONG_SKIP_REFILLS {
            (0..refills).for_each(|_| self.refill());
        } else {
            self.jump(refills);
        }
    }

    fn jump(&mut self, refills: u64) {
        // The outputs are linear over GF(2), so output n + k is the XOR of the outputs j + k for the
        // terms x^j of x^n, taken modulo the recurrence's polynomial.
        let one_refill = times_x(1 << (TABLE_SIZE - 1));
        let terms = power(one_refill, refills);
        let first = self.table;
        self.refill();
        let outputs = [first, self.table].concat();
        let term_numbers = || (0..TABLE_SIZE).filter(|j| terms >> j & 1 == 1);
        self.table = std::array::from_fn(|k| term_numbers().fold(0, |sum, j| sum ^ outputs[j + k]));
    }
}

/// Polynomials over GF(2) as bits, modulo x^55 + x^31 + 1.
fn times_x(polynomial: u64) -> u64 {
    const MODULUS: u64 = 1 << TABLE_SIZE | 1 << (TABLE_SIZE - SHORT_LAG) | 1;
    let shifted = polynomial << 1;
    if shifted >> TABLE_SIZE == 1 { shifted ^ MODULUS } else { shifted }
}

fn product(a: u64, b: u64) -> u64 {
    (0..TABLE_SIZE).rev().fold(0, |sum, bit| times_x(sum) ^ if b >> bit & 1 == 1 { a } else { 0 })
}

fn power(base: u64, exponent: u64) -> u64 {
    let factor = |bit: u32| if exponent >> bit & 1 == 1 { base } else { 1 };
    (0..u64::BITS).rev().fold(1, |result, bit| product(product(result, result), factor(bit)))
}

impl FromStr for Generator {
    type Err = Error;

    /// Reads 56 bytes of hex, which may be set apart by spaces, commas or colons.
    fn from_str(text: &str) -> Result<Self> {
        let words = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ':'));
        let digits: String = words.map(|word| word.trim_start_matches("0x").trim_start_matches('$')).collect();
        let wanted = "give 56 bytes as 112 hex digits: the 55 at $7E:0521, then the index at $7E:0559";
        let wrong_length = || Error::invalid("a state", format!("of {} digits", digits.len()), wanted);
        let bytes = hex::decode(&digits).map_err(|problem| match problem {
            hex::FromHexError::InvalidHexCharacter { c, .. } => {
                Error::invalid("a state", format!("with {c:?}"), wanted)
            }
            _ => wrong_length(),
        })?;
        match bytes.split_first_chunk() {
            Some((&table, &[index])) => Self::new(table, index),
            _ => Err(wrong_length()),
        }
    }
}

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:02x}", hex::encode(self.table), self.index)
    }
}

impl Serialize for Generator {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The native engine's use of the generator, with a count of the draws.
pub(super) struct Dice {
    generator: Generator,
    pub draws: u32,
}

impl Dice {
    pub fn new(generator: &Generator) -> Self {
        Self { generator: generator.clone(), draws: 0 }
    }

    /// Runs `rule`, and moves `generator` on by what it drew.
    pub fn roll_with<T>(generator: &mut Generator, rule: impl FnOnce(&mut Self) -> T) -> T {
        let mut dice = Self::new(generator);
        let result = rule(&mut dice);
        *generator = dice.generator;
        result
    }

    #[inline]
    pub fn draw(&mut self) -> u8 {
        self.draws += 1;
        self.generator.draw()
    }

    /// A number under `bound`. It costs a draw even if `bound` is 0 or 1.
    #[inline]
    pub fn below(&mut self, bound: u8) -> u8 {
        scale(self.draw(), bound)
    }

    /// The mean of two rolls, which favours the middle.
    pub fn middling(&mut self, bound: u8) -> u8 {
        self.below(bound).midpoint(self.below(bound))
    }
}

/// The roll under `bound` that a drawn byte gives.
pub(super) fn scale(draw: u8, bound: u8) -> u8 {
    ((u16::from(draw) * u16::from(bound)) >> 8) as u8
}

/// Each roll under `bound` with its chance. They are uneven unless `bound` divides 256.
pub(super) fn rolls(bound: u8) -> impl Iterator<Item = (u8, f64)> + Clone {
    rolls_from(256, bound)
}

/// The same, where the number that is scaled has this many `values`, and is not one byte.
pub(super) fn rolls_from(values: u32, bound: u8) -> impl Iterator<Item = (u8, f64)> + Clone {
    let sides = bound.max(1);
    let first_value = move |roll: u8| (values * u32::from(roll)).div_ceil(sides.into());
    (0..sides).map(move |roll| (roll, f64::from(first_value(roll + 1) - first_value(roll)) / f64::from(values)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipping_equals_drawing_on_both_sides_of_a_refill_and_of_the_jump() {
        let mut drawn = Generator::seeded(150);
        for count in 0..=256_260 {
            if count < 120 || (54_900..55_100).contains(&count) || count == 256_260 {
                let mut skipped = Generator::seeded(150);
                skipped.skip(count);
                assert_eq!(skipped, drawn, "{count}");
            }
            drawn.draw();
        }
    }

    #[test]
    fn no_seed_gives_a_stuck_generator() {
        assert!((0..=u8::MAX).all(|seed| Generator::seeded(seed).warning().is_none()));
    }

    #[test]
    fn a_step_back_undoes_a_draw_also_across_a_refill() {
        let mut generator = Generator::seeded(7);
        for _ in 0..60 {
            let before = generator.clone();
            generator.draw();
            let mut back = generator.clone();
            back.step_back();
            assert_eq!(back, before);
        }
    }

    /// The trinomial is primitive, so the outputs repeat after 2^55 - 1 draws.
    #[test]
    fn a_whole_period_leads_back_to_the_same_outputs() {
        let (mut first, mut later) = (Generator::seeded(7), Generator::seeded(7));
        later.skip((1 << 55) - 1);
        assert!((0..200).all(|_| first.draw() == later.draw()));
    }

    #[test]
    fn the_chance_of_each_roll_is_its_share_of_the_256_draws() {
        assert!(rolls(6).map(|(_, chance)| chance * 256.0).eq([43.0, 43.0, 42.0, 43.0, 43.0, 42.0]));
        for bound in 0..=255 {
            for (roll, chance) in rolls(bound) {
                assert_eq!(chance * 256.0, (0..=255).filter(|&draw| scale(draw, bound) == roll).count() as f64);
            }
        }
    }
}
