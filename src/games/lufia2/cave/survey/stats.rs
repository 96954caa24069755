//! Counting how often each feature occurs.

use std::collections::BTreeMap;

use serde::Serialize;

use super::cases::Chunk;
use super::feature::PLAIN;
use super::{Feature, Survey, Workshop};
use crate::Result;
use crate::games::lufia2::cave::layout::Content;
use crate::games::lufia2::cave::{Cave, Engine, Visit, named};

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

/// One chunk's counts.
#[derive(Default)]
struct Tally {
    cases: u64,
    enemies: u64,
    chests: u64,
    features: Vec<(Feature, u64)>,
}

impl Cave<'_> {
    /// Counts the features of every floor in `survey`.
    pub fn stats(&self, visit: &Visit, survey: Survey) -> Result<Stats> {
        let (workshop, mut chunks) = Workshop::open(self, visit, &survey)?;
        let (mut searched, mut enemies, mut chests) = (0, 0, 0);
        let mut floors_with = BTreeMap::from(PLAIN.map(|(_, feature)| (feature, 0)));
        loop {
            let batch = workshop.batch(&mut chunks)?;
            if batch.is_empty() {
                break;
            }
            // Each thread sums its own chunks, which leaves little to do here while they all wait.
            for tally in workshop.in_parallel(&batch, |chunk| tally(&workshop, chunk)) {
                let tally = tally?;
                (searched, enemies, chests) = (searched + tally.cases, enemies + tally.enemies, chests + tally.chests);
                tally
                    .features
                    .into_iter()
                    .for_each(|(feature, count)| *floors_with.entry(feature).or_default() += count);
            }
            (survey.progress)(searched);
        }
        let per_floor = |count: u64| count as f64 / searched as f64;
        let count = |(feature, count)| {
            self.describe(feature).map(|(what, name)| Count { what, name, count, share: per_floor(count) })
        };
        Ok(Stats {
            engine: workshop.engine(),
            floor: visit.floor,
            searched,
            mean_enemies: per_floor(enemies),
            mean_chests: per_floor(chests),
            counts: floors_with.into_iter().map(count).collect::<Result<_>>()?,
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

const SLOTS: usize = 4 * Content::IDS;

/// A place of its own for each feature, under [`SLOTS`].
fn slot(feature: Feature) -> usize {
    match feature {
        Feature::Iris => 0,
        Feature::Blue => 1,
        Feature::Providence => 2,
        Feature::HealingTile => 3,
        Feature::UnreachableStairs => 4,
        Feature::Item(id) => Content::IDS + usize::from(id),
        Feature::Spell(id) => 2 * Content::IDS + usize::from(id),
        Feature::Formation(id) => 3 * Content::IDS + usize::from(id),
    }
}

fn tally(workshop: &Workshop, chunk: &Chunk) -> Result<Tally> {
    let mut tally = Tally::default();
    // For each feature met so far: its place in the tally, and the last case that had it.
    let mut met = [(0u16, 0u16); SLOTS];
    workshop.lay_out(chunk, |_, layout| {
        tally.cases += 1;
        tally.enemies += layout.enemies.len() as u64;
        tally.chests += layout.chests.len() as u64;
        let cut_off = Some(Feature::UnreachableStairs).filter(|feature| feature.is_in(layout));
        Feature::in_sight(layout).chain(cut_off).for_each(|feature| {
            let (place, last_case) = &mut met[slot(feature)];
            if *last_case == 0 {
                *place = tally.features.len() as u16;
                tally.features.push((feature, 0));
            }
            tally.features[usize::from(*place)].1 += u64::from(*last_case != tally.cases as u16);
            *last_case = tally.cases as u16;
        });
    })?;
    Ok(tally)
}
