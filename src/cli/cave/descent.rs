use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::{BatterySave, Cave, LastDescent, PastFloor, Visit};
use romdelve::number;

use super::options::Party;
use super::{chest_names, remarks};
use crate::cli::Answer;
use crate::cli::output::{self, Output};
use crate::cli::source::{Source, naming};

/// List the floors of the last descent, from the battery save of an Archipelago seed
///
/// To see one of them, give the same save to `cave floor`.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve cave descent lufia2.sfc --patch seed.apl2ac --save seed.srm")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// The seed's battery save (.srm)
    #[arg(long, value_name = "FILE")]
    save: PathBuf,

    /// The slot that gives the party and the Iris treasures owned, 1-4 [default: the one that was used last, if any]
    #[arg(long, value_name = "N", value_parser = number::parse::<u8>)]
    slot: Option<u8>,

    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    party: Party,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.source.lufia2()?;
        let descent = read(&game, &self.source, &self.save, self.slot, &self.party)?;
        if descent.floors.is_empty() {
            bail!("{}: it holds no floor of this seed; enter the cave, then close the emulator", self.save.display());
        }
        self.output.print(&descent, || describe(&descent))?;
        Ok(Answer::Yes)
    }
}

/// A seed records its floors whether or not the player has ever saved, so no slot need be in use.
pub fn read(game: &Lufia2, source: &Source, path: &Path, slot: Option<u8>, party: &Party) -> Result<LastDescent> {
    let (cave, save) = (Cave::new(game), BatterySave::read(path).map_err(naming(path))?);
    let visit = match slot {
        None if save.used_slots().is_empty() => Visit::new(cave.first_floor()),
        _ => save.slot(slot).map_err(naming(path))?.visit(cave.first_floor()),
    };
    source.blame(cave.last_descent(&save, &party.apply(visit, game)?))
}

fn describe(descent: &LastDescent) -> String {
    let row = |PastFloor { floor, contents, .. }: &PastFloor| {
        let stairs = contents.stairs.map(|spot| spot.to_string()).unwrap_or_default();
        let enemies = contents.enemies.len().to_string();
        vec![floor.to_string(), contents.start.to_string(), stairs, enemies, chest_names(contents)]
    };
    output::table(&["floor", "start", "stairs", "enemies", "chests"], descent.floors.iter().map(row))
        + &remarks("Assumes", &descent.assumes)
}
