//! A search for floors that have everything that is wanted: its hits, and its totals.

use std::cell::RefCell;
use std::sync::mpsc;
use std::thread;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Survey;
use super::cases::Case;
use super::finder::Finder;
use super::workers::Workers;
use crate::games::lufia2::cave::feature::Wanted;
use crate::games::lufia2::cave::{Cave, Engine, Feature, Floor, Visit};
use crate::{Error, Result};

/// How many batches of hits may wait to be written.
const BATCHES_AHEAD: usize = 4;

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
            finder: Finder::new(Workers::open(self, visit, &survey)?, &survey, Wanted::new(wanted)),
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
        self.finder.workers.engine()
    }

    /// The floor that is searched.
    pub fn floor(&self) -> u8 {
        self.finder.workers.visit.floor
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

    /// The next hit, and those that were found with it.
    fn next_batch(&mut self) -> Option<Vec<Result<Hit>>> {
        let mut batch = vec![self.next()?];
        batch.extend(std::iter::from_fn(|| self.finder.has_one_ready().then(|| self.next())?));
        Some(batch)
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

/// Runs a search as it is serialised, so the totals come after the hits. An error ends the hits,
/// and [`Self::finish`] gives it.
///
/// ```
/// use romdelve::games::lufia2::Lufia2;
/// use romdelve::games::lufia2::cave::{Cave, Feature, SearchReport, Survey, Visit};
/// let game = Lufia2::demo()?;
/// let cave = Cave::new(&game);
/// let search = cave.search(&Visit::new(1), Survey::of_seeds(&[150], 0..=999), &[Feature::Blue])?;
/// let report = SearchReport::new(search.with_limit(2));
/// println!("{}", romdelve::export::to_json(&report)?);
/// assert_eq!(report.finish()?.hits, 2);
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Debug)]
pub struct SearchReport<'a> {
    search: RefCell<Search<'a>>,
    failure: RefCell<Option<Error>>,
}

impl<'a> SearchReport<'a> {
    /// The report of the hits that `search` has yet to yield.
    pub fn new(search: Search<'a>) -> Self {
        Self { search: search.into(), failure: None.into() }
    }

    /// Gives `write` the hits alone, for another form of document.
    ///
    /// A search on several threads goes on meanwhile, since writing takes a quarter of the time when there are many.
    pub fn with_hits<T>(&self, write: impl FnOnce(&mut dyn Iterator<Item = Hit>) -> T) -> T {
        let search = &mut *self.search.borrow_mut();
        let keep_failure = |hit: Result<Hit>| hit.map_err(|error| self.failure.replace(Some(error))).ok();
        if search.finder.workers.threads.count() == 1 {
            return write(&mut search.map_while(keep_failure));
        }
        let (sender, receiver) = mpsc::sync_channel(BATCHES_AHEAD);
        thread::scope(|scope| {
            scope.spawn(move || {
                std::iter::from_fn(|| search.next_batch()).try_for_each(|batch| sender.send(batch).ok())
            });
            write(&mut receiver.into_iter().flatten().map_while(keep_failure))
        })
    }

    /// The totals, or the error that cut the hits short.
    pub fn finish(self) -> Result<Totals> {
        match self.failure.into_inner() {
            Some(error) => Err(error),
            None => Ok(self.search.into_inner().totals()),
        }
    }
}

impl Serialize for SearchReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("engine", &self.search.borrow().engine())?;
        map.serialize_entry("floor", &self.search.borrow().floor())?;
        map.serialize_entry("hits", &Hits(self))?;
        let search = self.search.borrow();
        let Totals { searched, seeds, seeds_with_hit, .. } = search.totals();
        map.serialize_entry("searched", &searched)?;
        map.serialize_entry("seeds", &seeds)?;
        map.serialize_entry("seeds_with_hit", &seeds_with_hit)?;
        if !search.obstacles().is_empty() {
            map.serialize_entry("obstacles", search.obstacles())?;
        }
        map.end()
    }
}

struct Hits<'r, 'a>(&'r SearchReport<'a>);

impl Serialize for Hits<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.with_hits(|hits| serializer.collect_seq(hits))
    }
}
