//! The game's random number generator.

/// How many values a draw can have.
const DRAWS: usize = 1 << 16;

/// The generator that battles are set up with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Random(u32);

impl Random {
    /// A generator in this state.
    pub fn new(state: u32) -> Self {
        Self(state)
    }

    /// The present state.
    pub fn state(self) -> u32 {
        self.0
    }

    /// The next number: bits 8-23 of the new state.
    pub fn draw(&mut self) -> u16 {
        self.0 = self.0.wrapping_mul(0x41C6_4E6D).wrapping_add(12345);
        (self.0 >> 8) as u16
    }

    /// One of `count` choices. It uses a draw even if there is only one.
    pub(super) fn pick(&mut self, count: usize) -> usize {
        count * usize::from(self.draw()) / DRAWS
    }
}

/// The share of all draws for which [`Random::pick`] gives `choice`.
pub(super) fn chance_of(choice: usize, count: usize) -> f64 {
    let first_draw = |choice: usize| (choice * DRAWS).div_ceil(count);
    (first_draw(choice + 1) - first_draw(choice)) as f64 / DRAWS as f64
}
