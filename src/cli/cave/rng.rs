use anyhow::Result;
use romdelve::games::lufia2::cave::Draws;
use romdelve::number;

use super::roll::Roll;
use crate::cli::Answer;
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
    roll: Roll,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        // The draws depend on no table, so the state of any image will do.
        let game = self.source.lufia2()?;
        self.roll.run(&game, &self.source, |cave, generator| cave.draw(generator, self.count), describe)
    }
}

fn describe(draws: &Draws) -> String {
    let mut text = format!("The next {} draws ({} engine)\n", draws.bytes.len(), draws.engine);
    for (line, bytes) in draws.bytes.chunks(BYTES_PER_LINE).enumerate() {
        let bytes: String = bytes.iter().map(|byte| format!("{byte:4}")).collect();
        text += &format!("{:>+6} {bytes}\n", line * BYTES_PER_LINE);
    }
    text
}
