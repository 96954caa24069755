//! The `slashem` commands, and the arguments that they share.

mod difficulty;
mod spawns;

use std::path::PathBuf;

use anyhow::Result;
use romdelve::Game;
use romdelve::games::slashem::Slashem;

use super::Answer;
use super::changes::Changes;
use super::source::naming;

/// SLASH'EM and NetHack: each monster's difficulty, and its chance of appearing
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  romdelve slashem difficulty /usr/lib/games/slashem/slashem")]
pub enum Command {
    Difficulty(difficulty::Args),
    Spawns(spawns::Args),
}

impl Command {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Difficulty(args) => args.run()?,
            Self::Spawns(args) => args.run()?,
        }
        Ok(Answer::Yes)
    }
}

#[derive(clap::Args)]
struct File {
    /// The game's executable, a zip that holds it, or the YAML that `extract` made of it
    #[arg(value_name = "FILE")]
    path: PathBuf,

    /// Accepted as elsewhere, but never needed: an executable is known by its tables
    #[arg(long, hide = true)]
    allow_modified: bool,

    #[command(flatten)]
    changes: Changes,
}

impl File {
    fn open(&self) -> Result<Slashem> {
        let game = Slashem::open(&self.path).map_err(naming(&self.path))?;
        Ok(self.changes.apply(Game::Slashem(game))?.into_slashem()?)
    }
}
