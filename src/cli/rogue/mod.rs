//! The `rogue` commands, and the arguments that they share.

mod hit;
mod pick;
mod spawns;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use romdelve::Game;
use romdelve::games::rogue::{Arrival, Rogue};

use super::Answer;
use super::changes::Changes;
use super::output::tell;
use super::source::naming;

/// Rogue 5.2 and 5.4: how hard each monster hits, and where it appears
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  romdelve rogue hit --armor-class 6 --bonus 4")]
pub enum Command {
    Hit(hit::Args),
    Spawns(spawns::Args),
    Pick(pick::Args),
}

impl Command {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Hit(args) => args.run()?,
            Self::Spawns(args) => args.run()?,
            Self::Pick(args) => args.run()?,
        }
        Ok(Answer::Yes)
    }
}

#[derive(clap::Args)]
struct File {
    /// The game's executable, or a zip that holds it [default: Rogue 5.2's built-in figures]
    #[arg(value_name = "FILE")]
    path: Option<PathBuf>,

    /// Accepted as elsewhere, but never needed: an executable is known by its tables
    #[arg(long, hide = true)]
    allow_modified: bool,

    #[command(flatten)]
    changes: Changes,
}

impl File {
    fn open(&self) -> Result<Rogue> {
        let Some(path) = &self.path else {
            ensure!(self.changes.is_empty(), "the built-in figures cannot be changed; give the executable as FILE");
            tell(
                "note",
                "this is the built-in table of Rogue 5.2; for 5.4, which has other monsters, give its executable",
            );
            return Ok(Rogue::built_in());
        };
        let game = Rogue::open(path).map_err(naming(path))?;
        Ok(self.changes.apply(Game::Rogue(game))?.into_rogue()?)
    }
}

#[derive(clap::Args)]
struct Wandering {
    /// Choose a monster that wanders in later, and not one placed with the level
    #[arg(long)]
    wandering: bool,
}

impl Wandering {
    fn arrival(&self) -> Arrival {
        if self.wandering { Arrival::Wandering } else { Arrival::Placed }
    }
}
