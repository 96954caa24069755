//! Where the generator starts.

use super::{Cave, Generator};
use crate::Result;

/// Where the generator starts, before any draws are discarded. The default is as at power-on.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// Just seeded with this byte.
    Seed(u8),
    /// In this state.
    State(Generator),
}

impl Origin {
    /// The seed with which the game starts when the console is switched on.
    pub const POWER_ON_SEED: u8 = 150;

    /// The seed; `None` for a state.
    pub fn seed(&self) -> Option<u8> {
        match self {
            Self::Seed(seed) => Some(*seed),
            Self::State(_) => None,
        }
    }
}

impl Default for Origin {
    fn default() -> Self {
        Self::Seed(Self::POWER_ON_SEED)
    }
}

impl Cave<'_> {
    /// The generator as it is at `origin`.
    pub fn generator(&self, origin: &Origin) -> Result<Generator> {
        match origin {
            Origin::Seed(seed) => self.seed(*seed),
            Origin::State(generator) => Ok(generator.clone()),
        }
    }
}
