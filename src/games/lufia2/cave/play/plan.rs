//! Ways to steer the next floor: looking for them, and their words.

use serde::Serialize;

use super::Steering;
use super::departure::Departure;
use crate::Result;
use crate::games::lufia2::cave::layout::Content;
use crate::games::lufia2::cave::rules::TIMINGS;
use crate::games::lufia2::cave::{Cave, ChestKind, Feature, Survey, Visit, check_range};
use crate::io::yaml;

/// The draws that scatter a chest's sparks and a bush's leaves, as measured on the USA release.
const CHEST_DRAWS: u64 = 472;
const BUSH_DRAWS: u64 = 64;

/// What to do before taking the stairs, and what that gives.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The plan in words.
    pub advice: String,
    /// The same as steps for someone with a pad in hand.
    pub steps: Vec<String>,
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
    /// How many bushes to cut, of any kind.
    pub cut_bushes: usize,
    /// Those of the 32 timings that give it. They take it that enemies make no draws during the last step, unless
    /// [`Steering::step_draws`](super::Steering::step_draws) says how many.
    #[serde(serialize_with = "yaml::inline_list")]
    pub timings: Vec<Timing>,
}

/// When to step onto the stairs from beside them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Timing {
    /// The frame counter at $7E:0040, modulo 32, just before the first frame in which the direction is held.
    pub frame: u8,
    /// How many frames after the moment of the RAM that is; `None` if there is something to do first.
    pub wait: Option<u8>,
}

/// How many chests are opened and bushes cut.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub chests: usize,
    pub bushes: usize,
}

impl Effort {
    pub fn draws(self) -> u64 {
        self.chests as u64 * CHEST_DRAWS + self.bushes as u64 * BUSH_DRAWS
    }
}

/// An effort, with the chests that it must and must not take.
pub(super) struct Choice {
    pub effort: Effort,
    pub include: Vec<usize>,
    pub leave: Vec<usize>,
    /// The numbers of discarded draws that then give what is wanted.
    pub hits: Vec<u64>,
}

impl Plan {
    pub(super) fn new(Choice { effort, include, leave, hits }: Choice, departure: &Departure, frame_now: u8) -> Self {
        let lucky = departure.discards().into_iter().filter(|(draws, _)| hits.contains(draws));
        let chance: f64 = lucky.map(|(_, chance)| chance).sum();
        let timing = |wait: u8| {
            let frame = frame_now.wrapping_add(wait) % TIMINGS;
            let discarded = u64::from((frame + departure.delay()) % TIMINGS) + u64::from(departure.fewest_step_draws());
            hits.contains(&discarded).then_some(Timing { frame, wait: (effort.draws() == 0).then_some(wait) })
        };
        let mut timings: Vec<Timing> = (0..TIMINGS).filter_map(timing).collect();
        timings.sort_by_key(|timing| (timing.wait, timing.frame));
        let action =
            if departure.is_in_lobby { "Step onto the circle".into() } else { action(effort, &include, &leave) };
        Self {
            advice: format!("{action}; then {}.", outcome(timings.len())),
            steps: steps(&action, effort, departure, chance),
            chance: chance.min(1.0),
            open_chests: effort.chests,
            include,
            leave,
            cut_bushes: effort.bushes,
            timings,
        }
    }

    /// The lobby has neither chests nor bushes.
    pub(super) fn assumption(departure: &Departure) -> Option<String> {
        (!departure.is_in_lobby).then(|| {
            format!(
                "A chest uses {CHEST_DRAWS} draws and a cut bush {BUSH_DRAWS}, as in the USA release. A plan holds only \
                 if no battle is fought and no enemy moves on the way."
            )
        })
    }

    /// Which timings give it, for a run that can count frames.
    pub fn exact_timing(&self) -> Option<String> {
        let numbers = self.timings.iter().map(|timing| timing.wait.unwrap_or(timing.frame).to_string());
        let any = match &numbers.collect::<Vec<_>>()[..] {
            [] => return None,
            [only] => only.clone(),
            [others @ .., last] => format!("{} or {last}", others.join(", ")),
        };
        Some(match self.timings[0].wait {
            Some(_) => format!("from one step away, wait {any} frames and step"),
            None => format!("step when $7E:0040 mod 32 is {any}"),
        })
    }
}

/// Nobody can choose one frame in 32 by hand, but each try from a save state takes another.
fn steps(action: &str, effort: Effort, departure: &Departure, chance: f64) -> Vec<String> {
    let way_down = if departure.is_in_lobby { "circle" } else { "stairs" };
    let has_to_walk = effort.draws() > 0 || !departure.is_beside_stairs;
    let mut steps = Vec::new();
    if departure.awake > 0 && has_to_walk {
        steps.push(
            "An enemy is awake, and its steps change the next floor. Beat it or leave its room, save a new state, and \
             ask again."
                .to_owned(),
        );
    }
    steps.extend((!departure.is_in_lobby).then(|| format!("{action}.")));
    steps.push(format!("Stand one step from the {way_down}, and save a state."));
    if has_to_walk {
        steps.push(
            "Ask again with that state. If anything on the way has changed the floors, the answer will show it.".into(),
        );
    }
    steps.push(format!(
        "Step onto the {way_down}. A state from the new floor shows at once whether it has what you want. If not, load \
         the earlier one, wait a moment, and step again: {}.",
        tries(chance)
    ));
    steps
}

pub(super) fn tries(chance: f64) -> String {
    match (1.0 / chance).round() as u64 {
        ..=1 => "one try is most often enough".to_owned(),
        tries => format!("it takes about {tries} tries"),
    }
}

fn action(effort: Effort, include: &[usize], leave: &[usize]) -> String {
    let numbers = |chests: &[usize]| chests.iter().map(usize::to_string).collect::<Vec<_>>().join(" and ");
    let mut action = match effort.chests {
        0 => "Open no more chests".to_owned(),
        1 => "Open 1 more chest".to_owned(),
        chests => format!("Open {chests} more chests"),
    };
    if !include.is_empty() {
        action += &format!(", including chest {}", numbers(include));
    }
    if !leave.is_empty() {
        action += &format!(", but not chest {}", numbers(leave));
    }
    match effort.bushes {
        0 => action + ", and cut no bush",
        1 => action + ", and cut 1 bush",
        bushes => format!("{action}, and cut {bushes} bushes"),
    }
}

fn outcome(timings: usize) -> String {
    match timings {
        0 => "it comes only if enemies draw during the last step".to_owned(),
        1 => format!("1 of {TIMINGS} timings gives it"),
        _ => format!("{timings} of {TIMINGS} timings give it"),
    }
}

/// The most bushes in a plan. Each one more costs a search for every number of chests.
const BUSH_LIMIT: u8 = 20;

impl Cave<'_> {
    /// Every plan that has any chance, the best first. `frame` is the frame counter at this moment.
    pub(super) fn plans(&self, departure: &Departure, steering: &Steering, frame: u8) -> Result<Vec<Plan>> {
        check_range("the number of bushes", steering.bushes, 0, BUSH_LIMIT)?;
        let decisive = self.decisive_chests(departure)?;
        let mut plans = Vec::new();
        for chests in 0..=departure.shut.len() {
            for bushes in 0..=if departure.is_in_lobby { 0 } else { steering.bushes.into() } {
                let choices = self.choices(departure, &steering.wanted, &decisive, Effort { chests, bushes })?;
                let hopeful = choices.into_iter().filter(|choice| !choice.hits.is_empty());
                plans.extend(hopeful.map(|choice| Plan::new(choice, departure, frame)));
            }
        }
        // The sort is stable, so of two plans that are as good the one that takes less comes first.
        plans.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Ok(plans)
    }

    /// The shut chests whose opening changes what later chests can hold: Providence, and a spell that can be learned.
    fn decisive_chests(&self, departure: &Departure) -> Result<Vec<(usize, Content)>> {
        let party = departure.visit.party.iter().fold(0, |bits, member| bits | 1 << member);
        let spells = self.game.spells()?;
        let is_decisive = |(_, content): &(usize, Content)| match content.kind() {
            ChestKind::Spell => spells.iter().any(|it| it.id == content.id() && it.learners.bits() & party != 0),
            kind => kind == ChestKind::Providence,
        };
        Ok(departure.shut.iter().copied().filter(is_decisive).collect())
    }

    /// One choice of chests for each different outcome. Of the chests that are not `decisive`, only the number counts.
    fn choices(
        &self,
        departure: &Departure,
        wanted: &[Feature],
        decisive: &[(usize, Content)],
        effort: Effort,
    ) -> Result<Vec<Choice>> {
        let plain = departure.shut.len() - decisive.len();
        let mut choices: Vec<Choice> = Vec::new();
        for subset in 0..1_usize << decisive.len() {
            let opened = subset.count_ones() as usize;
            if opened > effort.chests || opened + plain < effort.chests {
                continue;
            }
            let (mut visit, mut include, mut leave) = (departure.visit.clone(), Vec::new(), Vec::new());
            for (bit, &(index, content)) in decisive.iter().enumerate() {
                if subset >> bit & 1 == 1 {
                    take(&mut visit, content);
                    include.push(index + 1);
                } else {
                    leave.push(index + 1);
                }
            }
            let hits = self.hits(departure, &visit, wanted, effort)?;
            if choices.iter().all(|choice| choice.hits != hits) {
                choices.push(Choice { effort, include, leave, hits });
            }
        }
        if let [only] = &mut choices[..] {
            // Any chests will do.
            only.include.clear();
            only.leave.clear();
        }
        Ok(choices)
    }

    fn hits(&self, departure: &Departure, visit: &Visit, wanted: &[Feature], effort: Effort) -> Result<Vec<u64>> {
        let discards = departure.discards();
        let skips = discards[0].0..=discards[discards.len() - 1].0;
        let survey = Survey::of_state(departure.generator.clone(), skips).with_lead(effort.draws());
        self.search(visit, survey.with_threads(1), wanted)?.map(|hit| hit.map(|hit| hit.burn)).collect()
    }
}

fn take(visit: &mut Visit, content: Content) {
    match content.kind() {
        ChestKind::Spell => visit.known_spells.push(content.id() as u8),
        _ => visit.providence_taken = true,
    }
}
