use anyhow::Result;

use super::options::{self, Fighters, Luck};
use crate::cli::Answer;
use crate::cli::output::{self, Output, tell};

/// Fight a battle thousands of times: the chance of winning, who falls, and what is left
///
/// From a state on a floor of the cave, it also rates each enemy that is left there.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  romdelve battle odds --demo --against floor:20 --runs 200
  romdelve battle odds lufia2.sfc --ram lufia2.state --runs 100")]
pub struct Args {
    #[command(flatten)]
    fighters: Fighters,

    /// How many battles to fight [default: 10000]
    #[arg(long, value_name = "N", value_parser = options::runs)]
    runs: Option<u64>,

    #[command(flatten)]
    luck: Luck,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        let game = self.fighters.game()?;
        let battle = self.fighters.battle(&game)?;
        let (trials, bar) = self.luck.trials(self.runs, "battles")?;
        let odds = battle.odds(&trials);
        bar.finish_and_clear();
        let odds = self.fighters.blame(odds)?;
        odds.warnings().iter().for_each(|warning| tell("warning", warning));
        if let Some(note) = odds.why_slow() {
            tell("note", note);
        }
        self.output.print(&odds, || output::article(&odds.to_article()))?;
        Ok(Answer::Yes)
    }
}
