use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use romdelve::{Game, number};
use serde_json::Value;

use super::Answer;
use super::output::{self, Output};
use super::source::Source;

/// Call one of the cartridge's own routines that a spec names, on an emulated 65816
#[derive(clap::Args)]
#[command(
    override_usage = "romdelve run [OPTIONS] <ROM|--demo> <ROUTINE>",
    mut_arg("rom", crate::cli::source::before_other_words),
    mut_args(crate::cli::source::showing_spec),
    after_help = "Example:\n  romdelve run super-metroid.sfc random --set seed=0x61 --times 6"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// Its name in the spec
    #[arg(index = 2)]
    routine: Option<String>,

    /// Give an input a value; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    inputs: Vec<String>,

    /// Call it this often. Inputs in RAM are set once, and RAM carries over
    #[arg(long, value_name = "N", default_value = "1", value_parser = number::parse::<usize>)]
    times: usize,

    /// Start from the work RAM in this save state or RAM dump [default: all zeros]
    #[arg(long, value_name = "FILE")]
    ram: Option<PathBuf>,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        let names = self.source.words(self.routine.take());
        ensure!(names.len() == 1, "give a ROM or --demo, and then the name of one routine");
        let inputs = self.inputs.iter().map(|input| {
            input.split_once('=').with_context(|| format!("--set {input:?} has no `=`; write it as seed=97"))
        });
        let inputs = inputs.collect::<Result<Vec<_>>>()?;
        let Game::Spec(game) = self.source.game()? else {
            bail!("{}: only a spec names routines, so give one with --spec", self.source.label());
        };
        let called = self.source.blame(game.run(&names[0], &inputs, self.times, self.ram.as_deref()))?;
        self.output.print(&called, || {
            let headings: Vec<&str> = ["call"].into_iter().chain(called.runs[0].keys().map(String::as_str)).collect();
            let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let calls = (1..).zip(&called.runs);
            output::table(
                &headings,
                calls.map(|(call, run): (usize, _)| {
                    [call.to_string()].into_iter().chain(run.values().map(cell)).collect()
                }),
            )
        })?;
        Ok(Answer::Yes)
    }
}
