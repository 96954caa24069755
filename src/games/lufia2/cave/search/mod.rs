//! Generating one floor from many generator states, on all cores, with results in a fixed order.

mod cases;
mod finder;
mod hits;
mod stats;
mod workers;

#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub use hits::{Hit, Search, SearchReport, Totals};
pub use stats::{Count, Stats};

use super::{Generator, Origin, SavedGame, check_range};
use crate::{Error, Result};

/// A save holds a seed under this.
const SAVE_SEEDS: u8 = 112;
const SKIP_LIMIT: u64 = 100_000_000_000_000;

/// The cases to try: each starting state, with each number of discarded draws, on each frame.
/// They are taken in that order, each rising.
pub struct Survey<'a> {
    origins: Vec<Origin>,
    /// The draws discarded before `skips` are counted.
    lead: u64,
    skips: RangeInclusive<u64>,
    frames: Vec<u8>,
    threads: Option<usize>,
    progress: Box<dyn Fn(u64) + Send + 'a>,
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
        Self::new((0..SAVE_SEEDS).map(Origin::Seed).collect(), skips).with_lead(SavedGame::LOAD_DRAWS)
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
    pub fn with_progress(self, progress: impl Fn(u64) + Send + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// How many cases there are.
    pub fn cases(&self) -> u64 {
        self.cases_per_origin().saturating_mul(self.origins.len() as u64)
    }

    /// How many starting states there are.
    pub fn origins(&self) -> usize {
        self.origins.len()
    }

    fn check(&self) -> Result<()> {
        if self.cases() == 0 {
            return Err(Error::invalid("a survey", "of no cases", "give at least one seed, and a range that rises"));
        }
        check_range("skip", self.skips.end().saturating_add(self.lead), 0, SKIP_LIMIT)
    }

    fn skips_with_lead(&self) -> RangeInclusive<u64> {
        self.skips.start() + self.lead..=self.skips.end() + self.lead
    }

    fn cases_per_skip(&self) -> u64 {
        self.frames.len().max(1) as u64
    }

    fn cases_per_origin(&self) -> u64 {
        let skips = self.skips.end().checked_sub(*self.skips.start()).map_or(0, |span| span.saturating_add(1));
        skips.saturating_mul(self.cases_per_skip())
    }

    /// How many cases a starting state has up to and including this one, whose skip includes the lead.
    fn cases_up_to(&self, skip: u64, frame: u8) -> u64 {
        let earlier_skips = skip - self.skips_with_lead().start();
        let earlier_frames = self.frames.partition_point(|&other| other < frame);
        earlier_skips * self.cases_per_skip() + earlier_frames as u64 + 1
    }
}

fn rising(numbers: &[u8]) -> Vec<u8> {
    (0..=u8::MAX).filter(|number| numbers.contains(number)).collect()
}

impl Survey<'_> {
    /// One of the surveys that, one after another, make up this one; `None` past the last.
    ///
    /// A part has one starting state, and as many whole skips as make no more than `cases`, but at least one.
    ///
    /// ```
    /// use romdelve::games::lufia2::cave::Survey;
    /// let survey = Survey::of_seeds(&[1, 2], 0..=24);
    /// let sizes: Vec<u64> = (0..).map_while(|index| survey.part(index, 10)).map(|part| part.cases()).collect();
    /// assert_eq!(sizes, [10, 10, 5, 10, 10, 5]);
    /// ```
    pub fn part(&self, index: u64, cases: u64) -> Option<Survey<'static>> {
        let skips_per_part = (cases / self.cases_per_skip()).max(1);
        let parts_per_origin = (self.cases_per_origin() / self.cases_per_skip()).div_ceil(skips_per_part);
        let origin = self.origins.get(usize::try_from(index.checked_div(parts_per_origin)?).ok()?)?;
        let first = self.skips.start() + index % parts_per_origin * skips_per_part;
        let last = first.saturating_add(skips_per_part - 1).min(*self.skips.end());
        let part = Survey::of_origin(origin.clone(), first..=last).with_lead(self.lead).with_frames(&self.frames);
        Some(Survey { threads: self.threads, ..part })
    }
}
