//! `romdelve battle ...`

mod curve;
mod odds;
mod options;
mod plan;
mod play;

use anyhow::Result;
use romdelve::games::lufia2::battle::Crash;

use super::Answer;
use super::output::{percent, tell};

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

fn heading(foes: Option<&str>, against: &str) -> String {
    foes.map_or_else(|| format!("Against {against}"), |foes| format!("Against {foes} ({against})"))
}

fn with_margin(chance: f64, margin: f64) -> String {
    format!("{} ± {}", percent(chance), percent(margin))
}

fn warn_of(crashes: &[Crash]) {
    for Crash { against, address, problem, count, .. } in crashes {
        let battles = format!("{count} battle(s) against {against}");
        tell("warning", format_args!("{battles} did not end, and count as not won: at {address} {problem}"));
    }
}
