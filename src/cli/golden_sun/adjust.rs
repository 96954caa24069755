use anyhow::Result;
use romdelve::games::golden_sun::{GoldenSun, Unit};
use romdelve::number;
use serde::Serialize;

use super::text::{UNIT_COLUMNS, units};
use crate::cli::output::ListOutput;
use crate::cli::source::Source;

/// Raise or lower an enemy by some levels, as the arena does
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve golden-sun adjust --demo --enemy Zomomi --levels -3")]
pub struct Args {
    #[command(flatten)]
    pub source: Source,

    /// The enemy, by name or id
    #[arg(long, value_name = "NAME")]
    enemy: String,

    /// The levels to add; may be negative
    #[arg(long, value_name = "N", value_parser = number::parse::<i16>, allow_hyphen_values = true)]
    levels: i16,

    #[command(flatten)]
    output: ListOutput,
}

#[derive(Serialize)]
struct Adjusted {
    before: Unit,
    after: Unit,
}

impl Args {
    pub fn run(&self, game: &GoldenSun) -> Result<()> {
        let before = game.unit(game.find_enemy(&self.enemy)?.id)?;
        let mut adjusted = Adjusted { after: before.clone(), before };
        adjusted.after.adjust(self.levels);
        let both = [adjusted.before.clone(), adjusted.after.clone()];
        self.output.print(&adjusted, UNIT_COLUMNS, &both, || units(&both))
    }
}
