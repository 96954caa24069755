use anyhow::{Context, Result, bail};
use romdelve::games::golden_sun::{Claim, GoldenSun, Roster};
use romdelve::number;
use serde::Serialize;

use crate::cli::output::{self, Output};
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
  romdelve golden-sun letters golden-sun.gba --steps add:Troll,add:Troll,remove:0,add:Troll")]
pub struct Args {
    #[command(flatten)]
    pub source: Source,

    /// What happens, in order; an enemy is given by name or id
    #[arg(long, value_name = "STEPS", value_delimiter = ',', required = true)]
    steps: Vec<String>,

    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Steps<'a> {
    steps: Vec<Step<'a>>,
}

#[derive(Serialize)]
struct Step<'a> {
    step: &'a str,
    /// What the game's claiming routine returned.
    code: Option<i32>,
    names: Vec<Option<String>>,
}

impl Args {
    pub fn run(&self, game: &GoldenSun) -> Result<()> {
        let mut roster = Roster::default();
        let mut all = Steps { steps: Vec::new() };
        for step in self.steps.iter().map(|step| step.trim()).filter(|step| !step.is_empty()) {
            let claim = take(game, &mut roster, step).with_context(|| format!("step {step:?}"))?;
            let names = roster.units().iter().map(|unit| unit.as_ref().map(|unit| unit.name.clone())).collect();
            all.steps.push(Step { step, code: claim.map(Claim::code), names });
        }
        self.output.print(&all, || {
            let rows = all.steps.iter().map(|Step { step, code, names }| {
                let names: Vec<&str> = names.iter().map(|name| name.as_deref().unwrap_or("-")).collect();
                vec![step.to_string(), code.map_or_else(String::new, |code| code.to_string()), names.join(", ")]
            });
            output::table(&["step", "code", "places afterwards"], rows)
        })
    }
}

fn take(game: &GoldenSun, roster: &mut Roster, step: &str) -> Result<Option<Claim>> {
    let (verb, object) = step.split_once(':').unwrap_or(("", step));
    match verb.to_lowercase().as_str() {
        "add" => {
            let (enemy, place) = match object.split_once('@') {
                Some((enemy, place)) => (enemy, number::parse(place)?),
                None => (object, roster.units().iter().position(Option::is_none).context("all six places are taken")?),
            };
            return Ok(Some(roster.add(place, game.unit(game.find_enemy(enemy)?.id)?)?));
        }
        "claim" => return Ok(Some(roster.claim_letter(game.find_enemy(object)?.id))),
        "remove" => drop(roster.remove(number::parse(object)?)?),
        "first" => roster.letter_first(game.find_enemy(object)?.id),
        _ => bail!("write add:ENEMY, remove:PLACE, claim:ENEMY or first:ENEMY"),
    }
    Ok(None)
}
