//! Finding commands: those with the best chance or, where the generator is known, some that are certain.

mod aim;
mod certain;
mod likely;
mod steps;

use serde::Serialize;

pub use aim::Goal;
pub use steps::Step;

use super::code::{Code, Mode};
use super::command::Round;
use super::odds::{Crash, Series};
use super::trials::{Arena, Trials};
use super::{Battle, Generator};
use crate::Result;
use crate::words::percent;
use aim::Aim;
use likely::Planner;

/// How many battles a plan's chance is measured on.
const USUAL_RUNS: u64 = 2000;
/// About how many battles the search for the best chance fights.
const SEARCH_BUDGET: u64 = 11_000;

/// Commands for a battle, and what they come to.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The foes as they can be asked for, such as `boss:38`; `None` for a battle that is going on.
    pub foes: Option<String>,
    /// Who they are, in words.
    pub against: String,
    /// What it is for.
    pub goal: Goal,
    /// Whether to win means to get the key.
    pub for_the_key: bool,
    /// Whether the generator was known, so that the plan was played exactly and `chance` is 1 or 0.
    pub is_exact: bool,
    /// The chance that it reaches the goal, on battles that the search did not use.
    pub chance: f64,
    /// Half the width of that chance's 95% interval.
    pub margin: f64,
    /// How many battles it was measured on.
    pub runs: u64,
    /// The commands, as a battle file has them. The last round repeats.
    pub rounds: Vec<Round>,
    /// The same in the words of the menu.
    pub steps: Vec<Step>,
    /// Those of the battles in which the code crashed or hung.
    pub crashes: Vec<Crash>,
}

impl Plan {
    /// What it comes to, in a sentence.
    pub fn verdict(&self) -> String {
        let goal = match (self.goal, self.for_the_key) {
            (Goal::Win, false) => "win",
            (Goal::Win, true) => "get the key",
            (Goal::Drop, _) => "win an item",
            (Goal::Unhurt, false) => "win with nobody fallen",
            (Goal::Unhurt, true) => "get the key with nobody fallen",
        };
        let (chance, margin, runs) = (percent(self.chance), percent(self.margin), self.runs);
        match (self.chance > 0.0, self.is_exact) {
            (false, _) => format!("No commands were found that {goal}."),
            (true, true) => format!(
                "These commands are certain to {goal}, if they are entered just so from the round's first menu."
            ),
            (true, false) => format!("These commands {goal} in {chance} ± {margin} of {runs} battles."),
        }
    }
}

impl Battle<'_> {
    /// Searches the commands that the menu allows. Any rounds in the file are where the search starts.
    ///
    /// The chance is measured on 2000 battles, unless `trials` says otherwise.
    pub fn plan(&self, goal: Goal, trials: &Trials) -> Result<Plan> {
        let runs = trials.runs_or(USUAL_RUNS)?;
        let code = Code::of(self.game, Mode::Fast)?;
        self.check_rounds(&code)?;
        let arena = Arena::new(&code, &self.catalogue, trials)?;
        match &self.generator {
            Some(generator) => self.certain_plan(goal, generator, &arena, trials),
            None => self.likely_plan(goal, &arena, trials, runs),
        }
    }

    fn likely_plan(&self, goal: Goal, arena: &Arena, trials: &Trials, runs: u64) -> Result<Plan> {
        let (setup, all) = (self.setup()?, SEARCH_BUDGET + runs);
        let report = |spent: u64| trials.report(spent.min(SEARCH_BUDGET), all);
        let mut planner = Planner::new(self, arena, trials.seed, &report)?;
        let (aim, rounds) = planner.search(goal, SEARCH_BUDGET);
        let is_success = &|outcome, fight: &super::Fight| aim.is_reached(outcome, fight.ram());
        let tally = Series { setup, rounds: &rounds, seed: trials.seed, is_success }.tally(arena, runs, |tally| {
            trials.report(SEARCH_BUDGET + tally.runs, all);
            true
        });
        let (tally, (foes, against)) = (tally.checked()?, setup.labels(&self.catalogue));
        Ok(Plan {
            foes,
            against,
            goal,
            for_the_key: tally.is_for_the_key(),
            is_exact: false,
            chance: tally.chance(),
            margin: tally.margin(),
            runs: tally.runs,
            steps: planner.steps(&rounds),
            rounds,
            crashes: tally.crashes,
        })
    }

    fn certain_plan(&self, goal: Goal, generator: &Generator, fast: &Arena, trials: &Trials) -> Result<Plan> {
        let code = Code::of(self.game, Mode::Exact)?;
        let exact = Arena::new(&code, &self.catalogue, trials)?;
        let rounds = certain::search(self, generator, goal, &exact, fast, trials)?;
        // The plan is played once more from the start, as a player would enter it.
        let (steps, outcome, fight) = steps::replay(self, &code, generator, &rounds, trials.seed)?;
        let (foes, against) = self.setup()?.labels(&self.catalogue);
        Ok(Plan {
            foes,
            against,
            goal,
            for_the_key: fight.ram().key().is_some(),
            is_exact: true,
            chance: Aim::at(goal).is_reached(outcome, fight.ram()).into(),
            margin: 0.0,
            runs: 1,
            rounds,
            steps,
            crashes: Vec::new(),
        })
    }
}
