use anyhow::Result;
use romdelve::games::lufia2::cave::{Pick, Picks};
use romdelve::number;
use romdelve::table::Ref;

use super::options;
use super::roll::Roll;
use crate::cli::Answer;
use crate::cli::output;
use crate::cli::source::Source;

/// Re-execute the floor pick, (floor-1)*2 + random(6)
///
/// The picks are made back to back. For a real floor's enemies, see `cave floor`.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  romdelve cave pick --demo --floor 25 --count 5\n  romdelve cave pick --demo --floor 25 --trace"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// The floor: 1-98, or the image's own random floors
    #[arg(long, value_name = "F", value_parser = options::floor, allow_negative_numbers = true)]
    floor: u8,

    /// How many picks to make, up to 100000
    #[arg(long, value_name = "N", default_value = "1", value_parser = number::parse::<usize>)]
    count: usize,

    #[command(flatten)]
    roll: Roll,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.roll.start.played.running.game(&self.source)?;
        self.roll.run(&game, &self.source, |cave, generator| cave.pick(generator, self.floor, self.count), describe)
    }
}

fn describe(picks: &Picks) -> String {
    let seen = |number: Option<u16>| number.map_or_else(|| "?".to_owned(), |number| number.to_string());
    let row = |pick: &Pick| {
        vec![
            seen(pick.roll.map(u16::from)),
            seen(pick.index),
            pick.formation.to_string(),
            Ref::distinct_names(&pick.monsters).join(", "),
        ]
    };
    let table = output::table(&["roll", "index", "formation", "monsters"], picks.picks.iter().map(row));
    format!("Floor {} ({} engine)\n{table}", picks.floor, picks.engine)
}
