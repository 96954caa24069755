//! Fighting many battles: their seeds, and the threads that share them.

use super::catalogue::Catalogue;
use super::code::Code;
use super::fight::Fight;
use crate::games::lufia2::cave::Generator;
use crate::threads::Threads;
use crate::{Error, Result};

/// How many battles are fought, and how. The same seed gives the same answer on any number of threads.
#[derive(Default)]
pub struct Trials<'a> {
    runs: Option<u64>,
    pub(super) seed: u64,
    threads: Option<usize>,
    progress: Option<Box<dyn Fn(u64, u64) + Sync + 'a>>,
}

crate::debug::briefly!(Trials<'_> { runs, seed, threads });

impl<'a> Trials<'a> {
    /// The most battles that a chance is measured on.
    pub const MOST_RUNS: u64 = 100_000_000;

    /// Measures each chance on this many battles, in place of the usual number.
    pub fn with_runs(self, runs: u64) -> Self {
        Self { runs: Some(runs), ..self }
    }

    /// Fights other battles than those of seed 0.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Uses this many threads, in place of one to a core.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Tells `progress` from time to time how much is done, and of how much.
    pub fn with_progress(self, progress: impl Fn(u64, u64) + Sync + 'a) -> Self {
        Self { progress: Some(Box::new(progress)), ..self }
    }

    pub(super) fn runs_or(&self, usual: u64) -> Result<u64> {
        match self.runs.unwrap_or(usual) {
            runs @ 1..=Self::MOST_RUNS => Ok(runs),
            runs => {
                Err(Error::invalid("the number of runs", runs, format!("it must be from 1 to {}", Self::MOST_RUNS)))
            }
        }
    }

    pub(super) fn report(&self, done: u64, all: u64) {
        self.progress.iter().for_each(|progress| progress(done.min(all), all));
    }
}

/// Some threads, each with a machine for one image's code.
pub(super) struct Arena<'a> {
    pub code: &'a Code,
    catalogue: &'a Catalogue,
    threads: Threads<Fight<'a>>,
}

impl<'a> Arena<'a> {
    pub fn new(code: &'a Code, catalogue: &'a Catalogue, trials: &Trials) -> Result<Self> {
        Ok(Self { code, catalogue, threads: Threads::new(trials.threads)? })
    }

    pub fn map<I: Sync, O: Send>(&self, inputs: &[I], work: impl Fn(&mut Fight<'a>, &I) -> O + Sync) -> Vec<O> {
        let make = || Fight::new(self.code, self.catalogue);
        self.threads.map(inputs, |input| self.threads.with_tool(make, |fight| work(fight, input)))
    }
}

/// What a series of random numbers is for. No two purposes share a battle.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Measuring,
    Searching,
    Varying,
}

/// Random numbers that depend only on a seed, a purpose and a battle's number. It is Steele, Lea and Flood's SplitMix64.
pub(super) struct Random(u64);

impl Random {
    pub fn new(seed: u64, purpose: Purpose, battle: u64) -> Self {
        [seed, purpose as u64, battle].into_iter().fold(Self(0), |mut random, part| Self(random.next() ^ part))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// From 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn choose<'c, T>(&mut self, choices: &'c [T]) -> &'c T {
        &choices[(self.fraction() * choices.len() as f64) as usize]
    }

    /// The game's generator, with a random table.
    pub fn generator(&mut self) -> Generator {
        Generator::new(std::array::from_fn(|_| self.next() as u8), 0).expect("0 is an index of the table")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first outputs of the authors' C version for this state, as Rosetta Code lists them.
    #[test]
    fn the_numbers_are_those_of_splitmix64() {
        let mut random = Random(1_234_567);
        assert_eq!([random.next(), random.next()], [6_457_827_717_110_365_317, 3_203_168_211_198_807_973]);
    }
}
