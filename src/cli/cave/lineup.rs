use anyhow::Result;
use romdelve::games::lufia2::cave::{Cave, Generator, Lineup};
use romdelve::number;

use super::roll::Roll;
use crate::cli::Answer;
use crate::cli::output;
use crate::cli::source::Source;

/// Draw a battle's monsters from a formation
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve cave lineup --demo --formation 5 --party-size 4")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// The formation's id
    #[arg(long, value_name = "ID", value_parser = number::parse::<u8>)]
    formation: u8,

    /// How many are in the party, 1-4 [default: 1]
    #[arg(long, value_name = "N", value_parser = number::parse::<usize>)]
    party_size: Option<usize>,

    #[command(flatten)]
    roll: Roll,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.roll.start.played.running.game(&self.source)?;
        let party_size = match self.party_size {
            Some(size) => size,
            None => self.roll.start.played.visit(1)?.party.len(),
        };
        let draw = |cave: &Cave, generator: &mut Generator| cave.lineup(generator, self.formation, party_size);
        self.roll.run(&game, &self.source, draw, |lineup| describe(lineup, party_size))
    }
}

fn describe(Lineup { formation, draws, engine, enemies, .. }: &Lineup, party_size: usize) -> String {
    let rows = enemies.iter().map(|monster| vec![monster.id.to_string(), monster.name.clone()]);
    let table = output::table(&["id", "monster"], rows);
    format!("Formation {formation} against a party of {party_size}: {draws} draws ({engine} engine)\n{table}")
}
