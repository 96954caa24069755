use anyhow::Result;
use romdelve::games::lufia2::cave::Generator;
use romdelve::number;
use serde::Serialize;

use super::options::Start;
use super::trace::Trace;
use crate::cli::Answer;
use crate::cli::output::Output;
use crate::cli::source::Source;

const BYTES_PER_LINE: usize = 10;

/// List the random number generator's next bytes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve cave rng --demo --seed 150 --count 20")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// How many to draw, up to a million
    #[arg(long, value_name = "N", default_value = "20", value_parser = number::parse::<usize>)]
    count: usize,

    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    trace: Trace,
    #[command(flatten)]
    start: Start,
}

/// A result, with the state that `--state` would go on from.
#[derive(Serialize)]
pub struct WithState<'a, T> {
    #[serde(flatten)]
    pub result: &'a T,
    pub state_after: &'a Generator,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.source.lufia2()?;
        let (draws, generator) = self.trace.run(&game, &self.start, &self.output, |cave| {
            let mut generator = self.start.generator(cave, &self.source)?;
            Ok((self.source.blame(cave.draw(&mut generator, self.count))?, generator))
        })?;
        self.output.print(&WithState { result: &draws, state_after: &generator }, || {
            let line = |(number, bytes): (usize, &[u8])| {
                let bytes: String = bytes.iter().map(|byte| format!("{byte:4}")).collect();
                format!("{:>6} {bytes}\n", format!("+{}", number * BYTES_PER_LINE))
            };
            let lines: String = draws.bytes.chunks(BYTES_PER_LINE).enumerate().map(line).collect();
            format!("The next {} draws ({} engine)\n{lines}", draws.bytes.len(), draws.engine)
        })?;
        Ok(Answer::Yes)
    }
}
