//! Counting how often each feature occurs.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Survey;
use super::cases::Chunk;
use super::workers::Workers;
use crate::Result;
use crate::games::lufia2::cave::feature::{PLAIN, Wanted};
use crate::games::lufia2::cave::layout::{Content, Layout};
use crate::games::lufia2::cave::{Cave, ChestKind, Engine, Feature, Visit, named};

const CORRELATED: &str = "Neighbouring skips and frames are correlated: they often end in the same layout. \
    So the counts are exact for these cases, but they are a smaller sample than their number suggests.";

/// How often each feature occurred in a survey.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// What generated the floors.
    pub engine: Engine,
    /// The floor.
    pub floor: u8,
    /// How many cases there were.
    pub searched: u64,
    /// The mean number of enemies on a floor.
    pub mean_enemies: f64,
    /// The mean number of chests.
    pub mean_chests: f64,
    /// The five plain features, then each item, spell and formation that occurred, by id.
    pub counts: Vec<Count>,
    /// A caution on reading the counts as a sample.
    pub note: &'static str,
}

/// How many floors had one feature.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The feature as [`Cave::feature`] reads it, such as `iris` or `item:2`.
    pub what: String,
    /// The item's or spell's name.
    pub name: Option<String>,
    /// How many floors had it, once or more.
    pub count: u64,
    /// That number's share of all cases, from 0 to 1.
    pub share: f64,
}

impl Cave<'_> {
    /// Counts the features of every floor in `survey`.
    pub fn stats(&self, visit: &Visit, survey: Survey) -> Result<Stats> {
        let workers = Workers::open(self, visit, &survey)?;
        let (mut chunks, mut pace) = workers.chunks(&survey);
        let mut sum = Tally { floors_with: PLAIN.map(|(_, feature)| (feature, 0)).into(), ..Tally::default() };
        loop {
            let round = chunks.take(self, pace.next_round())?;
            if round.is_empty() {
                break;
            }
            // Each thread sums its own chunks, which leaves little to do here while they all wait.
            for tally in workers.threads.map(&round, |chunk| Tally::of(&workers, chunk)) {
                sum.add(tally?);
            }
            (survey.progress)(sum.cases);
        }
        let per_floor = |count: u64| count as f64 / sum.cases as f64;
        let count = |(&feature, &count)| {
            self.describe(feature).map(|(what, name)| Count { what, name, count, share: per_floor(count) })
        };
        Ok(Stats {
            engine: workers.engine(),
            floor: visit.floor,
            searched: sum.cases,
            mean_enemies: per_floor(sum.enemies),
            mean_chests: per_floor(sum.chests),
            counts: sum.floors_with.iter().map(count).collect::<Result<_>>()?,
            note: CORRELATED,
        })
    }

    fn describe(&self, feature: Feature) -> Result<(String, Option<String>)> {
        Ok(match feature {
            Feature::Item(id) => (format!("item:{id}"), Some(named("item", self.items(), id)?.name)),
            Feature::Spell(id) => (format!("spell:{id}"), Some(named("spell", self.spells(), id)?.name)),
            Feature::Formation(id) => (format!("formation:{id}"), None),
            _ => (PLAIN.iter().filter(|plain| plain.1 == feature).map(|plain| plain.0).collect(), None),
        })
    }
}

/// The counts over some cases.
#[derive(Default)]
struct Tally {
    cases: u64,
    enemies: u64,
    chests: u64,
    floors_with: BTreeMap<Feature, u64>,
}

impl Tally {
    fn of(workers: &Workers, chunk: &Chunk) -> Result<Self> {
        let (mut tally, mut counters) = (Self::default(), Counters::new());
        workers.lay_out(chunk, &Wanted::default(), &mut |layout, _, _| {
            tally.cases += 1;
            tally.enemies += layout.enemies.len() as u64;
            tally.chests += layout.chests.len() as u64;
            counters.count(layout, tally.cases);
            Ok(())
        })?;
        Ok(Self { floors_with: counters.floors_with(), ..tally })
    }

    fn add(&mut self, other: Self) {
        self.cases += other.cases;
        self.enemies += other.enemies;
        self.chests += other.chests;
        for (feature, floors) in other.floors_with {
            *self.floors_with.entry(feature).or_default() += floors;
        }
    }
}

/// Counts floors, however often each has the feature.
#[derive(Clone, Copy, Default)]
struct Counter {
    floors: u64,
    last_case: u64,
}

impl Counter {
    fn count(&mut self, case: u64) {
        self.floors += u64::from(self.last_case != case);
        self.last_case = case;
    }
}

/// A counter for each feature, in arrays, since a map is too slow to consult for each chest and enemy.
struct Counters {
    /// In the order of [`PLAIN`].
    plain: [Counter; PLAIN.len()],
    items: [Counter; Content::IDS],
    spells: [Counter; Content::IDS],
    formations: [Counter; 256],
}

impl Counters {
    fn new() -> Self {
        let zero = Counter::default();
        Self { plain: [zero; _], items: [zero; _], spells: [zero; _], formations: [zero; _] }
    }

    /// `case` numbers the layouts from 1.
    fn count(&mut self, layout: &Layout, case: u64) {
        for (counter, (_, feature)) in self.plain.iter_mut().zip(PLAIN) {
            counter.floors += u64::from(feature.count_in(layout) > Some(0));
        }
        for (_, content) in &layout.chests {
            let counters = if content.kind() == ChestKind::Spell { &mut self.spells } else { &mut self.items };
            counters[usize::from(content.id())].count(case);
        }
        for &(_, formation) in &layout.enemies {
            self.formations[usize::from(formation)].count(case);
        }
    }

    fn floors_with(&self) -> BTreeMap<Feature, u64> {
        let plain = PLAIN.iter().map(|&(_, feature)| feature).zip(&self.plain);
        let items = (0..).map(Feature::Item).zip(&self.items);
        let spells = (0..).map(Feature::Spell).zip(&self.spells);
        let formations = (0..=u8::MAX).map(Feature::Formation).zip(&self.formations);
        let all = plain.chain(items).chain(spells).chain(formations);
        all.map(|(feature, counter)| (feature, counter.floors)).filter(|&(_, floors)| floors > 0).collect()
    }
}
