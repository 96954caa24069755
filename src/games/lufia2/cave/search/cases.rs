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
    /// The case that is `skips` draws later, on `frame`.
    pub fn later(&self, cave: &Cave, skips: u64, frame: u8) -> Result<Self> {
        let mut later = Self { skip: self.skip + skips, frame, ..self.clone() };
        cave.advance(&mut later.generator, skips)?;
        Ok(later)
    }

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
        let origins = survey.origins.clone().into_iter().enumerate();
        Self { origins, skips: survey.skips_with_lead(), skips_per_chunk, next: None }
    }

    /// The next chunks, up to `count` of them; none at the end.
    pub fn take(&mut self, cave: &Cave, count: usize) -> Result<Vec<Chunk>> {
        std::iter::from_fn(|| self.next(cave).transpose()).take(count).collect()
    }

    /// Leaves out what remains of this starting state.
    pub fn abandon(&mut self, origin: usize) {
        self.next.take_if(|case| case.origin == origin);
    }

    fn next(&mut self, cave: &Cave) -> Result<Option<Chunk>> {
        let first = match self.next.take() {
            Some(case) => case,
            None => match self.origins.next() {
                Some((index, origin)) => self.first_case(cave, index, &origin)?,
                None => return Ok(None),
            },
        };
        let skips = self.skips_per_chunk.min(self.skips.end() - first.skip + 1);
        if self.skips.contains(&(first.skip + skips)) {
            self.next = Some(first.later(cave, skips, 0)?);
        }
        Ok(Some(Chunk { first, skips }))
    }

    fn first_case(&self, cave: &Cave, index: usize, origin: &Origin) -> Result<Case> {
        let unskipped =
            Case { origin: index, seed: origin.seed(), skip: 0, frame: 0, generator: cave.generator(origin)? };
        unskipped.later(cave, *self.skips.start(), 0)
    }
}
