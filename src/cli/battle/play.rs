use anyhow::Result;
use romdelve::number;

use super::options::Fighters;
use crate::cli::Answer;
use crate::cli::output::Output;

/// Fight one battle exactly as the console would, and tell it round by round
#[derive(clap::Args)]
#[command(after_help = "Examples:
  romdelve battle play --demo --seed 2
  romdelve battle play lufia2.sfc party.yaml --against boss:1")]
pub struct Args {
    #[command(flatten)]
    fighters: Fighters,

    /// What starts the generator, unless the file's `rng` or a state at the battle's menu gives it
    #[arg(long, value_name = "N", default_value = "0", value_parser = number::parse::<u64>)]
    seed: u64,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        let game = self.fighters.game()?;
        let account = self.fighters.blame(self.fighters.battle(&game)?.play(self.seed))?;
        self.output.print(&account, || account.to_string())?;
        Ok(Answer::Yes)
    }
}
