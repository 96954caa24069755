//! `romdelve battle ...`

mod curve;
mod odds;
mod options;
mod plan;
mod play;

use anyhow::Result;
use romdelve::games::lufia2::battle::Crash;

use super::Answer;
use super::output::tell;

/// Lufia II's battles, fought by its own code: one round by round, the odds, and the commands that win
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  romdelve battle odds --demo --runs 200")]
pub enum Command {
    Play(play::Args),
    Odds(odds::Args),
    Plan(plan::Args),
    Curve(curve::Args),
}

impl Command {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Play(args) => args.run(),
            Self::Odds(args) => args.run(),
            Self::Plan(args) => args.run(),
            Self::Curve(args) => args.run(),
        }
    }
}

fn warn_of(crashes: &[Crash]) {
    crashes.iter().for_each(|crash| tell("warning", crash));
}
