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
use romdelve::games::golden_sun::GoldenSun;
use romdelve::{Error, Game};

use super::Answer;
use super::source::Source;

/// Golden Sun: the enemies of a battle, and the Battle Arena's choice
///
/// With --demo, each command runs on invented enemies and formations.
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  romdelve golden-sun pool --demo --party 12,12,11,10")]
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
    let game = if source.demo {
        source.changes.apply(Game::GoldenSun(GoldenSun::demo()))?.into_golden_sun()?
    } else {
        source.golden_sun()?
    };
    match command(&game) {
        Err(error) if matches!(error.downcast_ref(), Some(Error::Damaged { .. })) => Err(error).context(source.label()),
        result => result.map(|()| Answer::Yes),
    }
}
