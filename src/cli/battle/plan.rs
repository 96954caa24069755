use anyhow::Result;
use clap::ValueEnum;
use romdelve::games::lufia2::battle::{Goal, Plan, Step};

use super::options::{self, Fighters, Luck};
use super::warn_of;
use crate::cli::Answer;
use crate::cli::output::{self, Output};

const LINE_WIDTH: usize = 100;

#[derive(Clone, Copy, ValueEnum)]
enum Wanted {
    /// To win or, against the Master, to get the key
    Win,
    /// To win, and be left an item
    Drop,
    /// To win with nobody fallen
    Unhurt,
}

/// Find the commands with the best chance or, from a state at the battle's menu, some that are certain
///
/// The `rounds` of its YAML or JSON can go into a battle file. Exits 1 if no commands were found
/// that ever reach the goal.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  romdelve battle plan --demo --against 'Dew Slime' --runs 200
  romdelve battle plan lufia2.sfc --ram battle.state --for unhurt")]
pub struct Args {
    #[command(flatten)]
    fighters: Fighters,

    /// What the commands are to achieve
    #[arg(long = "for", value_name = "GOAL", value_enum, ignore_case = true, default_value = "win")]
    goal: Wanted,

    /// How many battles to measure the chance on [default: 2000]
    #[arg(long, value_name = "N", value_parser = options::runs)]
    runs: Option<u64>,

    #[command(flatten)]
    luck: Luck,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        let goal = match self.goal {
            Wanted::Win => Goal::Win,
            Wanted::Drop => Goal::Drop,
            Wanted::Unhurt => Goal::Unhurt,
        };
        let game = self.fighters.game()?;
        let battle = self.fighters.battle(&game)?;
        let (trials, bar) = self.luck.trials(self.runs, "tries at most")?;
        let plan = battle.plan(goal, &trials);
        bar.finish_and_clear();
        let plan = self.fighters.blame(plan)?;
        warn_of(&plan.crashes);
        self.output.print(&plan, || describe(&plan))?;
        Ok((plan.chance > 0.0).into())
    }
}

fn describe(plan: &Plan) -> String {
    let mut text = format!("{}\n{}\n", plan.heading(), plan.verdict());
    if let steps @ [_, ..] = plan.steps_to_follow() {
        text.extend(steps.iter().map(|step| format!("\n{step}")));
        text += &format!("\n{}", output::wrapped(Step::MENU.split(' '), LINE_WIDTH, "").join("\n"));
    }
    text
}
