//! What `rng`, `pick` and `lineup` share: each makes some rolls, and prints them with the generator's new state.

use anyhow::Result;
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::{Cave, Generator};
use serde::Serialize;

use super::options::Start;
use super::trace::Trace;
use crate::cli::Answer;
use crate::cli::output::Output;
use crate::cli::source::Source;

/// A result, with the state that `--state` would go on from.
#[derive(Serialize)]
pub struct WithState<'a, T> {
    #[serde(flatten)]
    pub result: &'a T,
    pub state_after: &'a Generator,
}

#[derive(clap::Args)]
pub struct Roll {
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    trace: Trace,
    #[command(flatten)]
    pub start: Start,
}

impl Roll {
    pub fn run<T: Serialize>(
        &self,
        game: &Lufia2,
        source: &Source,
        roll: impl FnOnce(&Cave, &mut Generator) -> romdelve::Result<T>,
        describe: impl FnOnce(&T) -> String,
    ) -> Result<Answer> {
        let (result, generator) = self.trace.run(game, &self.start, &self.output, |cave| {
            let mut generator = self.start.generator(cave, source)?;
            Ok((source.blame(roll(cave, &mut generator))?, generator))
        })?;
        self.output.print(&WithState { result: &result, state_after: &generator }, || describe(&result))?;
        Ok(Answer::Yes)
    }
}
