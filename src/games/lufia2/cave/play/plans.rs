//! Steering the next floor. A person can do it with chests, each of which moves the generator on by a fixed number
//! of draws; a tool-assisted run can also choose its frame.

use serde::Serialize;

use super::departure::{CHEST_DRAWS, Departure, TIMINGS};
use crate::games::lufia2::cave::layout::Content;
use crate::games::lufia2::cave::{Cave, ChestKind, Feature, Survey, Visit};
use crate::{Result, yaml};

/// What to do before taking the stairs, and what that gives.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The plan in words.
    pub advice: String,
    /// The chance that the floor has all that is wanted, when the stairs are taken without timing.
    pub chance: f64,
    /// How many more chests to open.
    pub open_chests: usize,
    /// The chests that must be among them, numbered from 1 as on the map.
    #[serde(serialize_with = "yaml::inline_list")]
    pub include: Vec<usize>,
    /// The chests that must stay shut.
    #[serde(serialize_with = "yaml::inline_list")]
    pub leave: Vec<usize>,
    /// Those of the 32 timings that give it, if enemies make the given draws during the last step, or else none.
    #[serde(serialize_with = "yaml::inline_list")]
    pub timings: Vec<Timing>,
}

/// When to step onto the stairs from beside them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Timing {
    /// The frame counter at $7E:0040, modulo 32, just before the first frame in which the direction is held.
    pub frame: u8,
    /// How many frames after the moment of the RAM that is; `None` if there are chests to open first.
    pub wait: Option<u8>,
}

/// A choice of chests to open. Only those that teach a spell or hold Providence differ from each other.
struct Choice {
    count: usize,
    include: Vec<usize>,
    leave: Vec<usize>,
    /// The numbers of discarded draws that then give what is wanted.
    hits: Vec<u64>,
}

impl Cave<'_> {
    /// Every plan that has any chance, the best first. `frame` is the frame counter at this moment.
    pub(super) fn plans(&self, departure: &Departure, wanted: &[Feature], frame: u8) -> Result<Vec<Plan>> {
        let telling = self.telling_chests(departure)?;
        let mut plans = Vec::new();
        for count in 0..=departure.shut.len() {
            let choices = self.choices(departure, wanted, &telling, count)?;
            let hopeful = choices.into_iter().filter(|choice| !choice.hits.is_empty());
            plans.extend(hopeful.map(|choice| Plan::new(choice, departure, frame)));
        }
        // The sort is stable, so of two plans that are as good the one with fewer chests comes first.
        plans.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Ok(plans)
    }

    /// The shut chests whose content, once it is taken, is no longer rolled.
    fn telling_chests(&self, departure: &Departure) -> Result<Vec<(usize, Content)>> {
        let party = departure.visit.party.iter().fold(0, |bits, member| bits | 1 << member);
        let spells = self.game.spells()?;
        let is_telling = |(_, content): &(usize, Content)| match content.kind() {
            ChestKind::Spell => spells.iter().any(|it| it.id == content.id() && it.learners.bits() & party != 0),
            kind => kind == ChestKind::Providence,
        };
        Ok(departure.shut.iter().copied().filter(is_telling).collect())
    }

    /// One way to open `count` chests for each different outcome.
    fn choices(
        &self,
        departure: &Departure,
        wanted: &[Feature],
        telling: &[(usize, Content)],
        count: usize,
    ) -> Result<Vec<Choice>> {
        let plain = departure.shut.len() - telling.len();
        let mut choices: Vec<Choice> = Vec::new();
        for subset in 0..1_usize << telling.len() {
            if !(count.saturating_sub(plain)..=count).contains(&(subset.count_ones() as usize)) {
                continue;
            }
            let (mut visit, mut include, mut leave) = (departure.visit.clone(), Vec::new(), Vec::new());
            for (bit, &(index, content)) in telling.iter().enumerate() {
                if subset >> bit & 1 == 1 {
                    take(&mut visit, content);
                    include.push(index + 1);
                } else {
                    leave.push(index + 1);
                }
            }
            let hits = self.hits(departure, &visit, wanted, count)?;
            if choices.iter().all(|choice| choice.hits != hits) {
                choices.push(Choice { count, include, leave, hits });
            }
        }
        if let [only] = &mut choices[..] {
            (only.include, only.leave) = Default::default();
        }
        Ok(choices)
    }

    fn hits(&self, departure: &Departure, visit: &Visit, wanted: &[Feature], chests: usize) -> Result<Vec<u64>> {
        let discards = departure.discards();
        let skips = discards[0].0..=discards[discards.len() - 1].0;
        let survey = Survey::of_state(departure.generator.clone(), skips).with_lead(chests as u64 * CHEST_DRAWS);
        self.search(visit, survey.with_threads(1), wanted)?.map(|hit| hit.map(|hit| hit.burn)).collect()
    }
}

fn take(visit: &mut Visit, content: Content) {
    match content.kind() {
        ChestKind::Spell => visit.known_spells.push(content.id() as u8),
        _ => visit.providence_taken = true,
    }
}

impl Plan {
    fn new(Choice { count, include, leave, hits }: Choice, departure: &Departure, frame_now: u8) -> Self {
        let chance: f64 = departure.discards().iter().filter(|(draws, _)| hits.contains(draws)).map(|it| it.1).sum();
        let timing = |wait: u8| {
            let frame = frame_now.wrapping_add(wait) % TIMINGS;
            let discarded = u64::from((frame + departure.delay) % TIMINGS) + u64::from(departure.fewest_step_draws());
            hits.contains(&discarded).then_some(Timing { frame, wait: (count == 0).then_some(wait) })
        };
        let mut timings: Vec<Timing> = (0..TIMINGS).filter_map(timing).collect();
        timings.sort_by_key(|timing| (timing.wait, timing.frame));
        let mut plan =
            Self { advice: String::new(), chance: chance.min(1.0), open_chests: count, include, leave, timings };
        plan.advice = plan.in_words();
        plan
    }

    fn in_words(&self) -> String {
        let numbers = |chests: &[usize]| chests.iter().map(usize::to_string).collect::<Vec<_>>().join(" and ");
        let mut deed = match self.open_chests {
            0 => "Open no more chests".to_owned(),
            1 => "Open 1 more chest".to_owned(),
            count => format!("Open {count} more chests"),
        };
        if !self.include.is_empty() {
            deed += &format!(", including chest {}", numbers(&self.include));
        }
        if !self.leave.is_empty() {
            deed += &format!(", but not chest {}", numbers(&self.leave));
        }
        match self.timings.len() {
            0 => format!("{deed}; then it comes only if enemies draw during the last step."),
            1 => format!("{deed}; then 1 of {TIMINGS} timings gives it."),
            timings => format!("{deed}; then {timings} of {TIMINGS} timings give it."),
        }
    }

    pub(super) fn assumption(&self) -> Option<String> {
        let sentence = || {
            format!(
                "Each chest of a plan uses {CHEST_DRAWS} draws, as in the USA release, and no enemy moves meanwhile."
            )
        };
        (self.open_chests > 0).then(sentence)
    }
}
