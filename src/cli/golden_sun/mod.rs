//! The `golden-sun` commands.

mod adjust;
mod arena;
mod average;
mod battle;
mod letters;
mod member;
mod options;
mod pool;
mod text;

use anyhow::{Context, Result};
use romdelve::Error;
use romdelve::games::golden_sun::GoldenSun;

use super::Answer;
use super::source::Source;

/// Golden Sun: the enemies of a battle, and the Battle Arena's choice
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  romdelve golden-sun pool golden-sun.gba --party 12,12,11,10")]
pub enum Command {
    Battle(battle::Args),
    Arena(arena::Args),
    Pool(pool::Args),
    Average(average::Args),
    Adjust(adjust::Args),
    Member(member::Args),
    Letters(letters::Args),
}

impl Command {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Battle(args) => on(&args.source, |game| args.run(game)),
            Self::Arena(args) => on(&args.source, |game| args.run(game)),
            Self::Pool(args) => on(&args.source, |game| args.run(game)),
            Self::Average(args) => on(&args.source, |game| args.run(game)),
            Self::Adjust(args) => on(&args.source, |game| args.run(game)),
            Self::Member(args) => on(&args.source, |game| args.run(game)),
            Self::Letters(args) => on(&args.source, |game| args.run(game)),
        }
    }
}

/// Runs `command` on the game, and names the file in an error that is the file's fault.
fn on(source: &Source, command: impl FnOnce(&GoldenSun) -> Result<()>) -> Result<Answer> {
    match command(&source.golden_sun()?) {
        Err(error) if matches!(error.downcast_ref(), Some(Error::Damaged { .. })) => Err(error).context(source.label()),
        result => result.map(|()| Answer::Yes),
    }
}
