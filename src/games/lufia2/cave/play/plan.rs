//! A way to steer the next floor, and its words.

use serde::Serialize;

use super::departure::Departure;
use crate::games::lufia2::cave::native::TIMINGS;
use crate::yaml;

/// The draws that scatter a chest's sparks and a bush's leaves, as measured on the USA release.
const CHEST_DRAWS: u64 = 472;
const BUSH_DRAWS: u64 = 64;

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
        Self {
            advice: format!("{}; then {}.", deed(effort, &include, &leave), outcome(timings.len())),
            chance: chance.min(1.0),
            open_chests: effort.chests,
            include,
            leave,
            cut_bushes: effort.bushes,
            timings,
        }
    }

    pub(super) fn assumption() -> String {
        format!(
            "A chest uses {CHEST_DRAWS} draws and a cut bush {BUSH_DRAWS}, as in the USA release. Nothing else draws during a plan."
        )
    }
}

fn deed(effort: Effort, include: &[usize], leave: &[usize]) -> String {
    let numbers = |chests: &[usize]| chests.iter().map(usize::to_string).collect::<Vec<_>>().join(" and ");
    let mut deed = match effort.chests {
        0 => "Open no more chests".to_owned(),
        1 => "Open 1 more chest".to_owned(),
        chests => format!("Open {chests} more chests"),
    };
    if !include.is_empty() {
        deed += &format!(", including chest {}", numbers(include));
    }
    if !leave.is_empty() {
        deed += &format!(", but not chest {}", numbers(leave));
    }
    match effort.bushes {
        0 => deed + ", and cut no bush",
        1 => deed + ", and cut 1 bush",
        bushes => format!("{deed}, and cut {bushes} bushes"),
    }
}

fn outcome(timings: usize) -> String {
    match timings {
        0 => "it comes only if enemies draw during the last step".to_owned(),
        1 => format!("1 of {TIMINGS} timings gives it"),
        _ => format!("{timings} of {TIMINGS} timings give it"),
    }
}
