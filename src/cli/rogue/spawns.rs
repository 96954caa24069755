use std::ops::RangeInclusive;

use anyhow::Result;
use romdelve::games::rogue::{Rogue, Spawn};
use serde::Serialize;

use super::{File, Wandering};
use crate::cli::depths::{Depths, Question};
use crate::cli::output::{self, ListOutput};

/// Give each monster's chance of being chosen at a depth, or one monster's chance at each depth
///
/// The monsters of a treasure room are chosen as if it lay one level deeper.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  romdelve rogue spawns --depth 26 --wandering
  romdelve rogue spawns --monster troll --depth 10-25")]
pub struct Args {
    #[command(flatten)]
    file: File,
    #[command(flatten)]
    depths: Depths,
    #[command(flatten)]
    wandering: Wandering,
    #[command(flatten)]
    output: ListOutput,
}

#[derive(Serialize)]
struct Spawns {
    monsters: Vec<Spawn>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        match self.depths.question(Rogue::DEPTHS)? {
            Question::WhoAppearsAt(depth) => self.list(&self.file.open()?, depth),
            Question::WhereAppears { monster, depths } => self.follow(&self.file.open()?, monster, depths),
        }
    }

    fn list(&self, game: &Rogue, depth: u16) -> Result<()> {
        let all = Spawns { monsters: game.spawns(depth, self.wandering.arrival())? };
        self.output.print(&all, &["id", "letter", "name", "chance"], &all.monsters, || {
            let mut likeliest_first: Vec<&Spawn> = all.monsters.iter().collect();
            likeliest_first.sort_by(|a, b| b.chance.total_cmp(&a.chance));
            let row = |spawn: &Spawn| vec![spawn.letter.to_string(), spawn.name.clone(), output::percent(spawn.chance)];
            output::table(&["", "name", "chance"], likeliest_first.into_iter().map(row))
        })
    }

    fn follow(&self, game: &Rogue, wanted: &str, depths: RangeInclusive<u16>) -> Result<()> {
        let found = game.locations(game.monster(wanted)?, depths, self.wandering.arrival())?;
        self.output.print(&found, &["depth", "chance"], &found.depths, || {
            let rows = found.depths.iter().map(|at| vec![at.depth.to_string(), output::percent(at.chance)]);
            format!("{} ({})\n\n{}", found.name, found.letter, output::table(&["depth", "chance"], rows))
        })
    }
}
