use anyhow::Result;
use romdelve::number;

use super::options::Start;
use super::rng::WithState;
use super::trace::Trace;
use crate::cli::Answer;
use crate::cli::output::{self, Output};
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
    output: Output,
    #[command(flatten)]
    trace: Trace,
    #[command(flatten)]
    start: Start,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.source.lufia2()?;
        let party_size =
            self.party_size.map_or_else(|| self.start.played.visit(1).map(|visit| visit.party.len()), Ok)?;
        let (lineup, generator) = self.trace.run(&game, &self.start, &self.output, |cave| {
            let mut generator = self.start.generator(cave, &self.source)?;
            Ok((self.source.blame(cave.lineup(&mut generator, self.formation, party_size))?, generator))
        })?;
        self.output.print(&WithState { result: &lineup, state_after: &generator }, || {
            let rows = lineup.enemies.iter().map(|monster| vec![monster.id.to_string(), monster.name.clone()]);
            let (formation, draws, engine) = (lineup.formation, lineup.draws, lineup.engine);
            let heading =
                format!("Formation {formation} against a party of {party_size}: {draws} draws ({engine} engine)");
            format!("{heading}\n{}", output::table(&["id", "monster"], rows))
        })?;
        Ok(Answer::Yes)
    }
}
