//! Cutting a survey into chunks of work, one after another, so that memory does not grow with it.

use std::ops::RangeInclusive;

use super::Survey;
use crate::games::lufia2::cave::{Cave, Generator, Origin};
use crate::{Error, Result};

/// One floor to generate.
#[derive(Clone)]
pub(super) struct Case {
    /// The starting state's place in the survey.
    pub origin: usize,
    pub seed: Option<u8>,
    pub skip: u64,
    pub frame: u8,
    /// The state after the skip.
    pub generator: Generator,
}

impl Case {
    /// Adds to an error of the cartridge's code how to bring it about again.
    pub fn blame(&self, error: Error) -> Error {
        let Error::Emulation { address, problem } = error else { return error };
        let seed = self.seed.map_or_else(String::new, |seed| format!("seed {seed}, "));
        Error::Emulation {
            address,
            problem: format!("with {seed}skip {} and frame {}, {problem}", self.skip, self.frame),
        }
    }
}

/// Neighbouring skips of one starting state, each on every frame.
pub(super) struct Chunk {
    pub first: Case,
    pub skips: u64,
}

pub(super) struct Chunks {
    origins: std::iter::Enumerate<std::vec::IntoIter<Origin>>,
    skips: RangeInclusive<u64>,
    skips_per_chunk: u64,
    /// Where the next chunk starts, if the current origin has more.
    next: Option<Case>,
}

impl Chunks {
    pub fn new(survey: &Survey, skips_per_chunk: u64) -> Self {
        let skips = survey.skips.start() + survey.lead..=survey.skips.end() + survey.lead;
        Self { origins: survey.origins.clone().into_iter().enumerate(), skips, skips_per_chunk, next: None }
    }

    pub fn next(&mut self, cave: &Cave) -> Result<Option<Chunk>> {
        let first = match self.next.take() {
            Some(case) => case,
            None => match self.origins.next() {
                Some((index, origin)) => self.first_case(cave, index, origin)?,
                None => return Ok(None),
            },
        };
        let skips = self.skips_per_chunk.min(self.skips.end() - first.skip + 1);
        if self.skips.contains(&(first.skip + skips)) {
            let next = self.next.insert(Case { skip: first.skip + skips, ..first.clone() });
            cave.advance(&mut next.generator, skips)?;
        }
        Ok(Some(Chunk { first, skips }))
    }

    /// Leaves out what remains of this starting state.
    pub fn abandon(&mut self, origin: usize) {
        self.next.take_if(|case| case.origin == origin);
    }

    fn first_case(&self, cave: &Cave, index: usize, origin: Origin) -> Result<Case> {
        let (seed, mut generator) = (origin.seed(), cave.generator(&origin)?);
        cave.advance(&mut generator, *self.skips.start())?;
        Ok(Case { origin: index, seed, skip: *self.skips.start(), frame: 0, generator })
    }
}
