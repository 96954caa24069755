use anyhow::Result;
use romdelve::games::golden_sun::GoldenSun;

use super::battle;
use super::options::{Party, Seed};
use crate::cli::output::ListOutput;
use crate::cli::source::Source;

/// Let the Battle Arena choose a formation for a party, and build its enemy list
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve golden-sun arena --demo --party 20,20,19,21 --wins 3 --seed 1")]
pub struct Args {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    party: Party,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    output: ListOutput,
}

impl Args {
    pub fn run(&self, game: &GoldenSun) -> Result<()> {
        let mut random = self.seed.random();
        let built = game.arena_battle(&self.party.arena(game)?, &mut random)?;
        battle::print(&self.output, &built, Some(built.margin), random)
    }
}
