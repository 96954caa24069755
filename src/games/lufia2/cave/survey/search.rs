//! A search for floors that have everything that is wanted: its hits, and its totals.

use serde::Serialize;

use super::Survey;
use super::cases::Case;
use super::finder::Finder;
use super::workshop::Workshop;
use crate::Result;
use crate::games::lufia2::cave::wanted::Wanted;
use crate::games::lufia2::cave::{Cave, Engine, Feature, Floor, Visit};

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

/// How far a search has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// How many hits it has yielded.
    pub hits: usize,
    /// How many cases it has settled: up to the last hit yielded, or to the end once that is reached.
    pub searched: u64,
    /// How many starting states the survey has.
    pub seeds: usize,
    /// How many of those have had a hit.
    pub seeds_with_hit: usize,
}

/// A search under way. It yields its hits in order, and works only as far as they are asked for.
pub struct Search<'a> {
    finder: Finder<'a>,
    survey: Survey<'a>,
    obstacles: Vec<String>,
    first_only: bool,
    limit: usize,
    totals: Totals,
    /// The starting state of the last hit.
    last_origin: Option<usize>,
    /// How many cases were passed over because their starting state had had its one hit.
    passed_over: u64,
    failed: bool,
}

crate::debug::briefly!(Search<'_> { survey, totals });

impl<'a> Cave<'a> {
    /// Starts a search of `survey` for floors that have all of `wanted`. What is listed twice must occur twice.
    pub fn search(&'a self, visit: &Visit, survey: Survey<'a>, wanted: &[Feature]) -> Result<Search<'a>> {
        Ok(Search {
            finder: Finder::new(Workshop::open(self, visit, &survey)?, &survey, Wanted::new(wanted)),
            obstacles: self.obstacles(visit, wanted)?,
            first_only: false,
            limit: usize::MAX,
            totals: Totals { seeds: survey.origins(), ..Totals::default() },
            last_origin: None,
            passed_over: 0,
            failed: false,
            survey,
        })
    }
}

impl Search<'_> {
    /// Yields only the first hit of each starting state: the one with the fewest draws to burn.
    pub fn first_of_each_seed(self) -> Self {
        Self { first_only: true, ..self }
    }

    /// Ends after this many hits.
    pub fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// What generates the floors.
    pub fn engine(&self) -> Engine {
        self.finder.workshop.engine()
    }

    /// The floor that is searched.
    pub fn floor(&self) -> u8 {
        self.finder.workshop.visit.floor
    }

    /// Why no case can be a hit, as [`Cave::obstacles`] says. If there is a reason, the search ends at once.
    pub fn obstacles(&self) -> &[String] {
        &self.obstacles
    }

    /// How many cases have been searched up to the last hit yielded, or to the end once it is reached.
    pub fn searched(&self) -> u64 {
        self.totals.searched
    }

    /// That, and the counts of hits and starting states.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    fn next_hit(&mut self) -> Result<Option<Hit>> {
        let found = if self.obstacles.is_empty() { self.finder.next(&self.survey.progress)? } else { None };
        let Some((case, floor)) = found else {
            self.totals.searched = self.survey.cases() - self.passed_over;
            return Ok(None);
        };
        self.count_hit(&case);
        let Case { seed, skip, frame, .. } = case;
        Ok(Some(Hit { seed, skip, frame, burn: skip - self.survey.lead, floor }))
    }

    fn count_hit(&mut self, case: &Case) {
        let per_origin = self.survey.cases_per_origin();
        let up_to_hit = self.survey.cases_up_to(case.skip, case.frame);
        self.totals.searched = case.origin as u64 * per_origin + up_to_hit - self.passed_over;
        self.totals.hits += 1;
        if self.last_origin.replace(case.origin) != Some(case.origin) {
            self.totals.seeds_with_hit += 1;
        }
        if self.first_only {
            self.finder.abandon(case.origin);
            self.passed_over += per_origin - up_to_hit;
        }
    }
}

impl Iterator for Search<'_> {
    type Item = Result<Hit>;

    fn next(&mut self) -> Option<Result<Hit>> {
        if self.failed || self.totals.hits == self.limit {
            return None;
        }
        let next = self.next_hit();
        self.failed = next.is_err();
        next.transpose()
    }
}
