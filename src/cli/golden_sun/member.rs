use anyhow::Result;
use romdelve::games::golden_sun::GoldenSun;
use romdelve::table::Ref;
use serde::Serialize;

use super::options::Draw;
use super::text::state;
use crate::cli::output::{self, Output};
use crate::cli::source::Source;

/// Pick one of a formation's kinds of enemy at random
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve golden-sun member --demo --formation 7 --seed 1")]
pub struct Args {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    draw: Draw,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Picked {
    enemy: Ref,
    state: u32,
}

impl Args {
    pub fn run(&self, game: &GoldenSun) -> Result<()> {
        let mut random = self.draw.seed.random();
        let picked = Picked { enemy: game.random_member(self.draw.formation, &mut random)?, state: random.state() };
        self.output.print(&picked, || output::fields(&[("enemy", picked.enemy.to_string()), state(picked.state)]))
    }
}
