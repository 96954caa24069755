use anyhow::Result;
use romdelve::games::rogue::Spawn;

use super::{File, Level, Monsters};
use crate::cli::output::{self, Output};

/// Give each monster's chance of being chosen at a depth
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve rogue spawns --depth 26 --wandering")]
pub struct Args {
    #[command(flatten)]
    file: File,
    #[command(flatten)]
    level: Level,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let all = Monsters { monsters: self.file.open()?.spawns(self.level.depth, self.level.arrival())? };
        self.output.print(&all, || {
            let mut likeliest_first: Vec<&Spawn> = all.monsters.iter().collect();
            likeliest_first.sort_by(|a, b| b.chance.total_cmp(&a.chance));
            let row = |spawn: &Spawn| vec![spawn.letter.to_string(), spawn.name.clone(), output::percent(spawn.chance)];
            output::table(&["", "name", "chance"], likeliest_first.into_iter().map(row))
        })
    }
}
