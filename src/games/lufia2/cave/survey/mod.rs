//! Generating one floor from many generator states, on all cores, with results in a fixed order.

mod cases;
mod feature;
mod search;
mod stats;

use std::ops::RangeInclusive;
use std::sync::Mutex;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub use feature::Feature;
pub use search::{Hit, Search};
pub use stats::{Count, Stats};

use super::code::Routine;
use super::dice::Dice;
use super::emulated::Emulator;
use super::layout::Layout;
use super::native::FloorRules;
use super::{Cave, Engine, Generator, Origin, Visit, check_range};
use crate::{Error, Result};
use cases::{Case, Chunk, Chunks};

/// A save holds a seed under this, and loading it then spends this many draws.
const SAVE_SEEDS: u8 = 112;
const LOAD_DRAWS: u64 = 2044;
const SKIP_LIMIT: u64 = 100_000_000_000_000;
const THREAD_LIMIT: usize = 256;
/// Enough that a thread seldom waits for the others at the end of a batch.
const CHUNKS_PER_THREAD: usize = 64;

/// The cases to try: each starting state, with each number of discarded draws, on each frame.
/// They are taken in that order, each rising.
pub struct Survey<'a> {
    origins: Vec<Origin>,
    /// The draws discarded before `skips` are counted.
    lead: u64,
    skips: RangeInclusive<u64>,
    frames: Vec<u8>,
    threads: Option<usize>,
    progress: Box<dyn Fn(u64) + 'a>,
}

crate::debug::briefly!(Survey<'_> { lead, skips, frames, threads });

impl<'a> Survey<'a> {
    fn new(origins: Vec<Origin>, skips: RangeInclusive<u64>) -> Self {
        Self { origins, lead: 0, skips, frames: Vec::new(), threads: None, progress: Box::new(drop) }
    }

    /// Starts from each of these seeds.
    pub fn of_seeds(seeds: &[u8], skips: RangeInclusive<u64>) -> Self {
        Self::new(rising(seeds).into_iter().map(Origin::Seed).collect(), skips)
    }

    /// Starts from each of the 112 states in which saving or loading can leave the generator.
    pub fn after_load(skips: RangeInclusive<u64>) -> Self {
        Self::new((0..SAVE_SEEDS).map(Origin::Seed).collect(), skips).with_lead(LOAD_DRAWS)
    }

    /// Starts from one state.
    pub fn of_state(generator: Generator, skips: RangeInclusive<u64>) -> Self {
        Self::of_origin(Origin::State(generator), skips)
    }

    /// Starts from one seed or state.
    pub fn of_origin(origin: Origin, skips: RangeInclusive<u64>) -> Self {
        Self::new(vec![origin], skips)
    }

    /// Adds `draws` to every skip.
    pub fn with_lead(self, draws: u64) -> Self {
        Self { lead: self.lead.saturating_add(draws), ..self }
    }

    /// Tries each of these frames, in place of the visit's own.
    pub fn with_frames(self, frames: &[u8]) -> Self {
        Self { frames: rising(frames), ..self }
    }

    /// Uses this many threads, in place of one to a core. The results are the same.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Calls `progress` now and then with the number of cases done.
    pub fn with_progress(self, progress: impl Fn(u64) + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// How many cases there are.
    pub fn cases(&self) -> u64 {
        let skips = self.skips.end().checked_sub(*self.skips.start()).map_or(0, |span| span.saturating_add(1));
        skips.saturating_mul((self.origins.len() * self.frames.len().max(1)) as u64)
    }

    /// How many starting states there are.
    pub fn origins(&self) -> usize {
        self.origins.len()
    }
}

fn rising(numbers: &[u8]) -> Vec<u8> {
    (0..=u8::MAX).filter(|number| numbers.contains(number)).collect()
}

/// What every thread of a survey shares.
struct Workshop<'a> {
    cave: &'a Cave<'a>,
    visit: Visit,
    frames: Vec<u8>,
    native: Option<FloorRules<'a>>,
    pool: ThreadPool,
    /// One for each thread, kept between chunks for the sake of the code that it has decoded.
    emulators: Vec<Mutex<Option<Emulator<'a>>>>,
}

impl<'a> Workshop<'a> {
    fn open(cave: &'a Cave<'a>, visit: &Visit, survey: &Survey) -> Result<(Self, Chunks)> {
        visit.check()?;
        if survey.cases() == 0 {
            return Err(Error::invalid("a survey", "of no cases", "give at least one seed, and a range that rises"));
        }
        check_range("skip", survey.skips.end().saturating_add(survey.lead), 0, SKIP_LIMIT)?;
        survey.threads.map_or(Ok(()), |threads| check_range("the number of threads", threads, 1, THREAD_LIMIT))?;
        let pool = ThreadPoolBuilder::new().num_threads(survey.threads.unwrap_or(0)).build();
        let pool = pool.map_err(|cause| Error::invalid("the number of threads", "asked for", cause))?;
        let frames = if survey.frames.is_empty() { vec![visit.frame] } else { survey.frames.clone() };
        let native = cave.native(|| cave.floor_rules(visit))?;
        // About a millisecond of work.
        let cases_per_chunk = if native.is_some() { 256 } else { 4 };
        let chunks = Chunks::new(survey, (cases_per_chunk / frames.len()).max(1) as u64);
        let emulators = (0..pool.current_num_threads()).map(|_| Mutex::default()).collect();
        Ok((Self { cave, visit: visit.clone(), frames, native, pool, emulators }, chunks))
    }

    fn engine(&self) -> Engine {
        Engine::of(&self.native)
    }

    /// The next chunks to share out; none at the end.
    fn batch(&self, chunks: &mut Chunks) -> Result<Vec<Chunk>> {
        let size = CHUNKS_PER_THREAD * self.pool.current_num_threads();
        std::iter::from_fn(|| chunks.next(self.cave).transpose()).take(size).collect()
    }

    fn in_parallel<I: Sync, O: Send>(&self, inputs: &[I], work: impl Fn(&I) -> O + Sync) -> Vec<O> {
        self.pool.install(|| inputs.par_iter().with_max_len(1).map(&work).collect())
    }

    /// Shows `look` the layout of each case in `chunk`, in order.
    fn lay_out(&self, chunk: &Chunk, mut look: impl FnMut(&Case, &Layout)) -> Result<()> {
        let mut case = chunk.first.clone();
        let thread = self.pool.current_thread_index().unwrap_or(0);
        let mut emulator = self.emulators[thread].lock().expect("no thread panics");
        for _ in 0..chunk.skips {
            for &frame in &self.frames {
                case.frame = frame;
                let layout = match &self.native {
                    Some(rules) => rules.layout.layout(&mut Dice::new(&case.generator), frame),
                    None => (emulator.get_or_insert_with(|| self.cave.emulator()))
                        .layout(&case.generator, &self.visit_of(&case), self.cave.code.knows(Routine::Tiles))
                        .map_err(|error| case.blame(error))?,
                };
                look(&case, &layout);
            }
            self.cave.advance(&mut case.generator, 1)?;
            case.skip += 1;
        }
        Ok(())
    }

    fn visit_of(&self, case: &Case) -> Visit {
        Visit { frame: case.frame, ..self.visit.clone() }
    }
}
