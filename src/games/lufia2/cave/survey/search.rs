//! Finding the cases whose floor has everything that is wanted.

use std::collections::VecDeque;

use serde::Serialize;

use super::cases::{Case, Chunk, Chunks};
use super::{Feature, Survey, Workshop};
use crate::Result;
use crate::games::lufia2::cave::{Cave, Engine, Floor, Visit};

/// A finished floor is large, so only this many are made at a time for each thread.
const HITS_PER_THREAD: usize = 8;

/// A case whose floor has everything that was wanted. Its seed, skip and frame give that floor again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// The seed; `None` if the survey started from a state.
    pub seed: Option<u8>,
    /// All the draws discarded after seeding, or after that state.
    pub skip: u64,
    /// The frame counter.
    pub frame: u8,
    /// The draws that a player has to use up: `skip` without the survey's lead, such as a load's own draws.
    pub burn: u64,
    /// The floor.
    #[serde(flatten)]
    pub floor: Floor,
}

/// A search under way. It yields its hits in order, and works only as far as they are asked for.
pub struct Search<'a> {
    workshop: Workshop<'a>,
    survey: Survey<'a>,
    chunks: Chunks,
    wanted: Vec<Feature>,
    first_only: bool,
    /// The starting state that has had its one hit.
    satisfied: Option<usize>,
    /// Each with the number of cases searched up to and including it.
    found: VecDeque<(u64, Result<Case>)>,
    finished: VecDeque<(u64, Result<Hit>)>,
    scanned: u64,
    searched: u64,
    failed: bool,
}

crate::debug::briefly!(Search<'_> { survey, wanted, searched });

impl<'a> Cave<'a> {
    /// Starts a search of `survey` for floors that have all of `wanted`.
    pub fn search(&'a self, visit: &Visit, survey: Survey<'a>, wanted: &[Feature]) -> Result<Search<'a>> {
        let (workshop, chunks) = Workshop::open(self, visit, &survey)?;
        Ok(Search {
            workshop,
            survey,
            chunks,
            wanted: wanted.to_vec(),
            first_only: false,
            satisfied: None,
            found: VecDeque::new(),
            finished: VecDeque::new(),
            scanned: 0,
            searched: 0,
            failed: false,
        })
    }
}

impl Search<'_> {
    /// Yields only the first hit of each starting state: the one with the fewest draws to burn.
    pub fn first_of_each_seed(self) -> Self {
        Self { first_only: true, ..self }
    }

    /// What generates the floors.
    pub fn engine(&self) -> Engine {
        self.workshop.engine()
    }

    /// How many cases have been searched up to the last hit yielded, or to the end once it is reached.
    pub fn searched(&self) -> u64 {
        self.searched
    }

    /// Lays out one batch, and says whether there was any left.
    fn scan(&mut self) -> Result<bool> {
        let (workshop, wanted) = (&self.workshop, &self.wanted);
        let batch = workshop.batch(&mut self.chunks)?;
        let results = workshop.in_parallel(&batch, |chunk| matches(workshop, chunk, wanted));
        for (chunk, (mut cases, mut found)) in batch.iter().zip(results) {
            let origin = chunk.first.origin;
            if self.satisfied == Some(origin) {
                continue;
            }
            if self.first_only && !found.is_empty() {
                found.truncate(1);
                (cases, self.satisfied) = (found[0].0, Some(origin));
                self.chunks.abandon(origin);
            }
            self.found.extend(found.into_iter().map(|(number, case)| (self.scanned + number, case)));
            self.scanned += cases;
        }
        (self.survey.progress)(self.scanned);
        Ok(!batch.is_empty())
    }

    /// Draws the tiles and line-ups of the next few cases found.
    fn finish_some(&mut self) {
        let (workshop, lead) = (&self.workshop, self.survey.lead);
        let most = HITS_PER_THREAD * workshop.pool.current_num_threads();
        let cases: Vec<&Case> = self.found.iter().take(most).map_while(|(_, case)| case.as_ref().ok()).collect();
        let hits = workshop.in_parallel(&cases, |&case| {
            let floor = workshop.cave.floor(&mut case.generator.clone(), &workshop.visit_of(case));
            let Case { seed, skip, frame, .. } = *case;
            Ok(Hit { seed, skip, frame, burn: skip - lead, floor: floor.map_err(|error| case.blame(error))? })
        });
        self.finished.extend(self.found.drain(..hits.len()).map(|(number, _)| number).zip(hits));
        if let Some((number, Err(error))) = self.found.pop_front_if(|(_, case)| case.is_err()) {
            self.finished.push_back((number, Err(error)));
        }
    }

    fn next_hit(&mut self) -> Result<Option<Hit>> {
        loop {
            if let Some((number, hit)) = self.finished.pop_front() {
                self.searched = number;
                return hit.map(Some);
            } else if !self.found.is_empty() {
                self.finish_some();
            } else if !self.scan()? {
                self.searched = self.scanned;
                return Ok(None);
            }
        }
    }
}

/// How many cases a chunk has, and those that match, numbered from 1. An error stands in its case's place.
fn matches(workshop: &Workshop, chunk: &Chunk, wanted: &[Feature]) -> (u64, Vec<(u64, Result<Case>)>) {
    let (mut cases, mut found) = (0, Vec::new());
    let outcome = workshop.lay_out(chunk, |case, layout| {
        cases += 1;
        if wanted.iter().all(|feature| feature.is_in(layout)) {
            found.push((cases, Ok(case.clone())));
        }
    });
    found.extend(outcome.err().map(|error| (cases, Err(error))));
    (cases, found)
}

impl Iterator for Search<'_> {
    type Item = Result<Hit>;

    fn next(&mut self) -> Option<Result<Hit>> {
        let next = if self.failed { Ok(None) } else { self.next_hit() };
        self.failed |= next.is_err();
        next.transpose()
    }
}
