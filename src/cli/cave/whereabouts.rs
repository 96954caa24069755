use anyhow::{Result, bail};
use romdelve::games::lufia2::cave::{Cave, Descent, Visit, Whereabouts};
use romdelve::{Error, number};

use super::options::{self, Party};
use super::remarks;
use crate::cli::Answer;
use crate::cli::output::{self, Output, percent};
use crate::cli::source::Source;

/// List the floors on which a monster, item or spell can turn up, with the chances
#[derive(clap::Args)]
#[command(
    override_usage = "romdelve cave where [OPTIONS] <ROM|--demo> <NAME>",
    // With --demo, the one word given is the name, though clap takes it for ROM.
    mut_arg("rom", |rom| rom.conflicts_with(clap::builder::Resettable::Reset).index(1)),
    after_help = "Examples:\n  romdelve cave where --demo monster:12\n  romdelve cave where --demo item:45 --chests 2"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// Its name; or monster:, item: or spell: and then its name or id
    #[arg(index = 2)]
    name: Option<String>,

    /// The floor to count from
    #[arg(long, value_name = "F", default_value = "1", value_parser = options::floor)]
    from_floor: u8,

    /// How many enemies are fought on each floor [default: 6]
    #[arg(long, value_name = "N", value_parser = number::parse::<u8>)]
    enemies: Option<u8>,

    /// How many ordinary chests are opened on each floor [default: 4]
    #[arg(long, value_name = "N", value_parser = number::parse::<u8>)]
    chests: Option<u8>,

    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    party: Party,
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        let name = match (self.name.take(), self.source.demo) {
            (Some(name), false) => name,
            (None, true) if let Some(word) = self.source.rom.take() => word.to_string_lossy().into_owned(),
            _ => bail!("give a ROM or --demo, and then one name, in quotes if it has spaces"),
        };
        let game = self.source.lufia2()?;
        let cave = Cave::new(&game);
        let mut descent = Descent::new(self.party.apply(Visit::new(self.from_floor), &game)?);
        descent.enemies = self.enemies.unwrap_or(descent.enemies);
        descent.chests = self.chests.unwrap_or(descent.chests);
        let found = match cave.whereabouts(&cave.target(&name)?, &descent) {
            Err(error @ Error::UnknownCode { .. }) => bail!("{}: {error}, so try `cave stats`", self.source.label()),
            found => self.source.blame(found)?,
        };
        self.output.print(&found, || describe(&found))?;
        Ok(Answer::Yes)
    }
}

fn describe(found: &Whereabouts) -> String {
    let (each, place) = if found.kind == "monster" { ("per enemy", "battles") } else { ("per chest", "chests") };
    let heading = format!("{} ({} {})", found.name, found.kind, found.id);
    let rows = (found.floors.iter()).map(|row| {
        vec![row.floor.to_string(), percent(row.chance), percent(row.floor_chance), percent(row.cumulative)]
    });
    let body = match found.floors[..] {
        [] => format!("{heading} never turns up in the cave's {place}.\n"),
        _ => format!("{heading}\n{}", output::table(&["floor", each, "on this floor", "by then"], rows)),
    };
    body + &remarks("Assumes", &found.assumes)
}
