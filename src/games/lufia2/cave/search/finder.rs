//! The two stages of a search: laying out chunks to find candidates, and finishing those as whole floors.

use std::collections::VecDeque;

use super::Survey;
use super::cases::{Case, Chunk, Chunks};
use super::workers::{Pace, Workers};
use crate::Result;
use crate::games::lufia2::cave::Floor;
use crate::games::lufia2::cave::feature::Wanted;

/// A whole floor takes some 35 KB, and this many stay in a core's cache.
const MOST_FLOORS_PER_THREAD: usize = 16;
/// After a round that finds more candidates than this, the rounds are small again. That bounds their memory.
const MANY_CANDIDATES: usize = 4096;

/// Finds the cases whose floor has what is wanted, in order. An error stands in the place of its case.
pub(super) struct Finder<'a> {
    pub workers: Workers<'a>,
    wanted: Wanted,
    chunks: Chunks,
    /// Cases whose layout fits, waiting for their tiles and line-ups.
    candidates: VecDeque<OfOrigin<Case>>,
    /// Cases whose whole floor fits, waiting to be asked for.
    matches: VecDeque<OfOrigin<(Case, Floor)>>,
    chunks_per_round: Pace,
    floors_per_round: Pace,
    /// How many cases have been laid out, for showing progress.
    laid_out: u64,
}

/// An outcome, after its starting state's place in the survey.
type OfOrigin<T> = (usize, Result<T>);

impl<'a> Finder<'a> {
    pub fn new(workers: Workers<'a>, survey: &Survey, wanted: Wanted) -> Self {
        let (chunks, chunks_per_round) = workers.chunks(survey);
        // A lone thread has nobody to wait for, and one floor at a time stays in its cache.
        let most_floors =
            if workers.threads.count() == 1 { 1 } else { workers.threads.count() * MOST_FLOORS_PER_THREAD };
        let floors_per_round = Pace::new(workers.threads.count(), most_floors);
        let (candidates, matches) = Default::default();
        Self { workers, wanted, chunks, candidates, matches, chunks_per_round, floors_per_round, laid_out: 0 }
    }

    /// The next case that matches, or `None` at the end of the survey.
    pub fn next(&mut self, progress: &dyn Fn(u64)) -> Result<Option<(Case, Floor)>> {
        loop {
            if let Some((_, found)) = self.matches.pop_front() {
                return found.map(Some);
            }
            if !self.candidates.is_empty() {
                self.finish_candidates();
                continue;
            }
            let chunks = self.chunks.take(self.workers.cave, self.chunks_per_round.next_round())?;
            if chunks.is_empty() {
                return Ok(None);
            }
            self.find_candidates(&chunks);
            progress(self.laid_out);
        }
    }

    /// Whether [`Self::next`] has its answer without further work.
    pub fn has_one_ready(&self) -> bool {
        !self.matches.is_empty()
    }

    /// Leaves out what remains of this starting state.
    pub fn abandon(&mut self, origin: usize) {
        self.chunks.abandon(origin);
        self.candidates.retain(|(other, _)| *other != origin);
        self.matches.retain(|(other, _)| *other != origin);
        self.chunks_per_round.start_again();
        self.floors_per_round.start_again();
    }

    fn find_candidates(&mut self, chunks: &[Chunk]) {
        let found = self.workers.threads.map(chunks, |chunk| self.candidates_in(chunk));
        self.candidates.extend(found.into_iter().flatten());
        if self.candidates.len() > MANY_CANDIDATES {
            self.chunks_per_round.start_again();
        }
        self.laid_out += chunks.iter().map(|chunk| chunk.skips).sum::<u64>() * self.workers.frames.len() as u64;
    }

    fn candidates_in(&self, chunk: &Chunk) -> Vec<OfOrigin<Case>> {
        let (origin, mut found) = (chunk.first.origin, Vec::new());
        let outcome = self.workers.lay_out(chunk, &self.wanted, &mut |_, skips, frame| {
            found.push((origin, Ok(chunk.first.later(self.workers.cave, skips, frame)?)));
            Ok(())
        });
        if let Err(error) = outcome {
            found.push((origin, Err(error)));
        }
        found
    }

    /// Finishes a round of candidates, as far as the first error among them.
    fn finish_candidates(&mut self) {
        let (size, mut cases, mut failure) = (self.floors_per_round.next_round(), Vec::new(), None);
        while cases.len() < size && failure.is_none() {
            match self.candidates.pop_front() {
                Some((_, Ok(case))) => cases.push(case),
                Some((origin, Err(error))) => failure = Some((origin, Err(error))),
                None => break,
            }
        }
        let floors = self.workers.threads.map(&cases, |case| self.workers.finish(case));
        for (case, floor) in cases.into_iter().zip(floors) {
            match floor {
                Ok(floor) if !self.wanted.fits_floor(&floor) => {}
                floor => self.matches.push_back((case.origin, floor.map(|floor| (case, floor)))),
            }
        }
        self.matches.extend(failure);
    }
}
