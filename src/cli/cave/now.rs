use std::path::PathBuf;

use anyhow::Result;
use romdelve::games::lufia2::cave::{Cave, ChestNow, EnemyNow, Floor, Now};

use super::{listing, names};
use crate::cli::Answer;
use crate::cli::output::Output;
use crate::cli::played::Running;
use crate::cli::saving::{self, Saving};
use crate::cli::source::Source;

/// Show the floor that you are on: where you and the enemies stand, and what each chest holds
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  romdelve cave now --demo\n  \
    romdelve cave now lufia2.sfc --ram lufia2.state --png floor.png\n  \
    romdelve cave now lufia2.sfc --live retroarch")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    running: Running,

    /// Also draw the floor with the game's own tiles, into this file
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.source.lufia2()?;
        let cave = Cave::new(&game);
        let now = self.running.blame(cave.now(self.running.needed(&self.source)?))?;
        self.running.warn(now.warning.as_deref());
        self.running.warn(now.state.warning());
        if let Some(path) = &self.png {
            let png = self.source.blame(cave.picture_now(&now))?.to_png()?;
            self.saving.file(path, png.as_slice(), &self.running.inputs(&self.source))?;
            if saving::is_standard_output(path) {
                return Ok(Answer::Yes);
            }
        }
        self.output.print(&now, || describe(&now))?;
        Ok(Answer::Yes)
    }
}

pub fn describe(now: &Now) -> String {
    let (Some(map), Some(player), Some(start), Some(stairs)) = (now.text_map(), now.player, now.start, now.stairs)
    else {
        return now.heading() + "\n";
    };
    let mut text = format!("{}\n\n{map}\n@ you {player}   > stairs {stairs}   < start {start}   ", now.heading());
    text.extend(now.healing_tile.map(|spot| format!("+ healing tile {spot}   ")));
    text += "o opened   :: door\n";
    if now.stairs_reachable == Some(false) {
        text += "The stairs cannot be reached from the start.\n";
    }
    let enemy = |(index, enemy): (usize, &EnemyNow)| {
        let (label, place) = (Floor::enemy_label(index).into(), format!("{},{}", enemy.x, enemy.y));
        vec![label, place, enemy.state().into(), names(&enemy.lineup)]
    };
    let chest = |(index, chest): (usize, &ChestNow)| {
        let (label, place) = (Floor::chest_label(index).into(), format!("{},{}", chest.x, chest.y));
        let state = if chest.opened { "opened" } else { "shut" };
        vec![label, place, state.into(), chest.kind.to_string(), chest.name.clone()]
    };
    let enemies = now.enemies.iter().enumerate().map(enemy).collect();
    let chests = now.chests.iter().enumerate().map(chest).collect();
    text + &listing(&["enemy", "at", "is", "line-up"], enemies, "No enemies.")
        + &listing(&["chest", "at", "is", "kind", "holds"], chests, "No chests.")
}
