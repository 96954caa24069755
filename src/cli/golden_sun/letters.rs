use anyhow::{Context, Result};
use romdelve::games::golden_sun::{GoldenSun, Roster, Step};
use serde::Serialize;

use crate::cli::output::{self, ListOutput};
use crate::cli::source::Source;

/// Follow the digits that tell enemies of one kind apart, as they join and leave a battle
#[derive(clap::Args)]
#[command(after_help = "\
Steps, which start from six empty places:
  add:ENEMY[@PLACE]  claim a letter, letter the first of the kind if told to, and fill a place
  remove:PLACE       release the unit's letter and empty its place, 0-5
  claim:ENEMY        only claim a letter
  first:ENEMY        only letter the first of the kind

Example:
  romdelve golden-sun letters --demo --steps add:Vor,add:Vor,remove:0,add:Vor")]
pub struct Args {
    #[command(flatten)]
    pub source: Source,

    /// What happens, in order; an enemy is given by name or id
    #[arg(long, value_name = "STEPS", value_delimiter = ',', required = true)]
    steps: Vec<String>,

    #[command(flatten)]
    output: ListOutput,
}

#[derive(Serialize)]
struct Steps {
    steps: Vec<Step>,
}

impl Args {
    pub fn run(&self, game: &GoldenSun) -> Result<()> {
        let mut roster = Roster::default();
        let mut all = Steps { steps: Vec::new() };
        for step in self.steps.iter().map(|step| step.trim()).filter(|step| !step.is_empty()) {
            all.steps.push(game.take_step(&mut roster, step).with_context(|| format!("step {step:?}"))?);
        }
        self.output.print(&all, &["step", "code", "names"], &all.steps, || {
            let rows = all.steps.iter().map(|Step { step, code, names, .. }| {
                let names: Vec<&str> = names.iter().map(|name| name.as_deref().unwrap_or("-")).collect();
                vec![step.to_string(), code.map_or_else(String::new, |code| code.to_string()), names.join(", ")]
            });
            output::table(&["step", "code", "places afterwards"], rows)
        })
    }
}
