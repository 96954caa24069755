//! Where the generator starts, seeding it and drawing from it, with either engine.

use serde::Serialize;

use super::code::Routine;
use super::{Cave, Engine, Generator, check_range};
use crate::io::yaml;
use crate::{Error, Result};

/// The most draws that are listed at once.
const DRAW_LIMIT: usize = 1_000_000;
/// The most draws that are skipped one by one, where the image's generator is not recognised.
const EMULATED_SKIP_LIMIT: u64 = 10_000_000;
/// Beyond this, a recognised generator jumps ahead even if emulation was asked for.
const SHORT_SKIP: u64 = 10_000;

/// The generator's next bytes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Draws {
    /// What drew them.
    pub engine: Engine,
    /// The bytes, in order.
    #[serde(serialize_with = "yaml::inline_list")]
    pub bytes: Vec<u8>,
}

impl Cave<'_> {
    /// The generator as the game's seeding routine leaves it. Power-on seeds with 150.
    pub fn seed(&self, seed: u8) -> Result<Generator> {
        match self.native_generator()? {
            Some(()) => Ok(Generator::seeded(seed)),
            None => self.untraced_emulator().seed(seed),
        }
    }

    /// Draws `count` bytes, up to a million.
    pub fn draw(&self, generator: &mut Generator, count: usize) -> Result<Draws> {
        check_range("count", count, 0, DRAW_LIMIT)?;
        let native = self.native_generator()?;
        let mut bytes = Vec::with_capacity(count);
        match native {
            Some(()) => bytes.resize_with(count, || generator.draw()),
            None => self.emulator().draw(generator, count as u64, |byte| bytes.push(byte))?,
        }
        Ok(Draws { engine: Engine::of(&native), bytes })
    }

    /// Discards `count` draws: any number at once, unless the image has changed the generator.
    pub fn skip(&self, generator: &mut Generator, count: u64) -> Result<()> {
        match self.native_generator()? {
            None if count <= SHORT_SKIP => self.untraced_emulator().draw(generator, count, drop),
            _ => self.advance(generator, count),
        }
    }

    /// Discards draws in the fastest way that is right, whichever engine was asked for.
    pub(super) fn advance(&self, generator: &mut Generator, count: u64) -> Result<()> {
        if self.code.knows(Routine::Generator) {
            generator.skip(count);
            return Ok(());
        }
        if count > EMULATED_SKIP_LIMIT {
            let allowed = format!("this image has its own generator, for which the limit is {EMULATED_SKIP_LIMIT}");
            return Err(Error::invalid("skip", count, allowed));
        }
        self.untraced_emulator().draw(generator, count, drop)
    }

    /// `Some` if the native engine is to draw.
    fn native_generator(&self) -> Result<Option<()>> {
        self.native(|| self.code.require(&[]))
    }
}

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
