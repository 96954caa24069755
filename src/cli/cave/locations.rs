use anyhow::{Result, bail};
use romdelve::games::lufia2::cave::{Cave, Descent, FloorChance, Locations};
use romdelve::table::Ref;
use romdelve::{Error, number};
use serde::Serialize;

use super::options::{self, Party};
use super::remarks;
use crate::cli::Answer;
use crate::cli::output::{self, ListOutput, percent, tell};
use crate::cli::played::Played;
use crate::cli::source::Source;

/// List the floors on which a monster, item or spell can turn up, with the chances
///
/// For an item, it also lists the cave's monsters that drop it.
#[derive(clap::Args)]
#[command(
    override_usage = "romdelve cave where [OPTIONS] <ROM|--demo> <NAME>",
    mut_arg("rom", crate::cli::source::before_other_words),
    after_help = "Examples:\n  romdelve cave where --demo monster:12\n  romdelve cave where --demo item:45 --chests 2"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// Its name; or monster:, item: or spell: and then its name or id
    #[arg(index = 2)]
    name: Option<String>,

    /// The floor to count from [default: the first]
    #[arg(long, value_name = "F", value_parser = options::floor)]
    from_floor: Option<u8>,

    /// How many enemies are fought on each floor [default: 6]
    #[arg(long, value_name = "N", value_parser = number::parse::<u8>)]
    enemies: Option<u8>,

    /// How many ordinary chests are opened on each floor [default: 4]
    #[arg(long, value_name = "N", value_parser = number::parse::<u8>)]
    chests: Option<u8>,

    #[command(flatten)]
    output: ListOutput,
    #[command(flatten)]
    party: Party,
    #[command(flatten)]
    played: Played,
}

/// One floor, as a line of CSV. Where a monster drops the item, the floor's chances are those of meeting it.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    chances: &'a FloorChance,
    dropped_by: Option<&'a Ref>,
    drop_chance: Option<f64>,
}

const COLUMNS: &[&str] =
    &["floor", "chance", "floor_chance", "cumulative", "dropped_by.id", "dropped_by.name", "drop_chance"];

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        let Ok([name]) = <[String; 1]>::try_from(self.source.words(self.name.take())) else {
            bail!("give a ROM or --demo, and then one name, in quotes if it has spaces");
        };
        let game = self.played.running.game(&self.source)?;
        let cave = Cave::new(&game);
        let first_visit = self.played.visit(self.from_floor.unwrap_or(cave.first_floor()))?;
        let mut descent = Descent::new(self.party.apply(first_visit, &game)?);
        descent.enemies = self.enemies.unwrap_or(descent.enemies);
        descent.chests = self.chests.unwrap_or(descent.chests);
        let meaning = cave.meaning(&name)?;
        if let Some(note) = &meaning.note {
            tell("note", note);
        }
        let found = match cave.locations(&meaning.target, &descent) {
            Err(error @ Error::UnknownCode { .. }) => bail!("{}: {error}, so try `cave stats`", self.source.label()),
            found => self.source.blame(found)?,
        };
        for part in &found.left_out {
            tell("warning", format_args!("{}: left out {part}", self.source.label()));
        }
        self.output.print(&found, COLUMNS, lines(&found), || describe(&found))?;
        Ok(Answer::Yes)
    }
}

fn lines(found: &Locations) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> =
        found.floors.iter().map(|chances| Line { chances, dropped_by: None, drop_chance: None }).collect();
    for drop in found.drops.iter().flatten() {
        let (dropped_by, drop_chance) = (Some(&drop.monster), Some(drop.drop_chance));
        lines.extend(drop.floors.iter().map(|chances| Line { chances, dropped_by, drop_chance }));
    }
    lines
}

fn describe(found: &Locations) -> String {
    let (each, place) = if found.kind == "monster" { ("per enemy", "battles") } else { ("per chest", "chests") };
    let heading = format!("{} ({} {})", found.name, found.kind, found.id);
    let mut text = match found.floors[..] {
        [] => format!("{heading} never turns up in the cave's {place}.\n"),
        _ => format!("{heading}\n{}", floor_table(each, &found.floors)),
    };
    for drop in found.drops.iter().flatten() {
        let (name, id, chance) = (&drop.monster.name, drop.monster.id, percent(drop.drop_chance));
        text += &format!("\n{name} (monster {id}) drops it {chance} of the time. The chances of meeting {name}:\n");
        text += &floor_table("per enemy", &drop.floors);
    }
    text + &remarks("Left out", &found.left_out) + &remarks("Assumes", &found.assumes)
}

fn floor_table(each: &str, floors: &[FloorChance]) -> String {
    let row = |row: &FloorChance| {
        vec![row.floor.to_string(), percent(row.chance), percent(row.floor_chance), percent(row.cumulative)]
    };
    output::table(&["floor", each, "on this floor", "by then"], floors.iter().map(row))
}
