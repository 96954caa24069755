//! Rolls made from the generator's draws, and their chances.

use super::Generator;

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
    fn the_chance_of_each_roll_is_its_share_of_the_256_draws() {
        assert!(rolls(6).map(|(_, chance)| chance * 256.0).eq([43.0, 43.0, 42.0, 43.0, 43.0, 42.0]));
        for bound in 0..=255 {
            for (roll, chance) in rolls(bound) {
                assert_eq!(chance * 256.0, (0..=255).filter(|&draw| scale(draw, bound) == roll).count() as f64);
            }
        }
    }
}
