use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::Result;
use romdelve::games::lufia2::cave::{Cave, ChestKind, Odds};
use romdelve::games::lufia2::tables::Formation;
use romdelve::number;
use romdelve::table::Ref;
use serde::Serialize;

use super::options::{self, Party};
use super::remarks;
use crate::cli::Answer;
use crate::cli::output::{self, ListOutput, percent, tell};
use crate::cli::played::Played;
use crate::cli::source::Source;

/// State a floor's exact odds: formations, monsters and chests
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  romdelve cave odds --demo --floor 25 --party-size 4\n  \
    romdelve cave odds --demo --floors 1-10 --format json")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// The floor: 1-98, or one of the image's own random floors
    #[arg(long, value_name = "F", value_parser = options::floor, allow_negative_numbers = true)]
    #[arg(required_unless_present = "floors", conflicts_with = "floors")]
    floor: Option<u8>,

    /// Each of these floors, as a list under `floors`
    #[arg(long, value_name = "A-B", value_parser = number::parse_range::<u8>)]
    floors: Option<RangeInclusive<u8>>,

    #[command(flatten)]
    output: ListOutput,
    #[command(flatten)]
    party: Party,
    #[command(flatten)]
    played: Played,
}

#[derive(Serialize)]
struct Floors<'a> {
    floors: &'a [Odds],
}

/// One chance, as a line of CSV.
#[derive(Serialize)]
struct Line<'a> {
    floor: u8,
    /// `formation`, `monster`, or a chest's kind.
    kind: String,
    id: Option<u16>,
    name: Option<&'a str>,
    chance: f64,
}

const COLUMNS: &[&str] = &["floor", "kind", "id", "name", "chance"];

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.played.running.game(&self.source)?;
        let (cave, mut visit) = (Cave::new(&game), self.party.apply(self.played.visit(1)?, &game)?);
        let mut floors = Vec::new();
        for floor in self.floor.into_iter().chain(self.floors.clone().into_iter().flatten()) {
            visit.floor = floor;
            floors.push(self.source.blame(cave.odds(&visit))?);
        }
        let mut told = BTreeSet::new();
        for part in floors.iter().flat_map(|odds| &odds.left_out).filter(|&part| told.insert(part)) {
            tell("warning", format_args!("{}: left out {part}", self.source.label()));
        }
        let formations = self.source.blame(game.formations())?;
        let text = || {
            let sections: String = floors.iter().map(|odds| describe(odds, &formations)).collect();
            sections.trim_start().to_owned() + &remarks("Assumes", &floors[0].assumes)
        };
        let lines = floors.iter().flat_map(lines);
        match self.floor {
            Some(_) => self.output.print(&floors[0], COLUMNS, lines, text)?,
            None => self.output.print(&Floors { floors: &floors }, COLUMNS, lines, text)?,
        }
        Ok(Answer::Yes)
    }
}

fn lines(odds: &Odds) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut add = |kind: &dyn Display, id, name, chance| {
        lines.push(Line { floor: odds.floor, kind: kind.to_string(), id, name, chance });
    };
    for row in odds.formations.iter().flatten() {
        add(&"formation", Some(row.formation.into()), None, row.chance);
    }
    for row in odds.monsters.iter().flatten() {
        add(&"monster", Some(row.id), Some(row.name.as_str()), row.chance);
    }
    for (kind, special) in [(ChestKind::Iris, odds.iris), (ChestKind::Providence, odds.providence)] {
        if let Some(special) = special {
            add(&kind, None, None, special.chance);
        }
    }
    for row in odds.chests.iter().flatten() {
        add(&row.kind, Some(row.id), Some(row.name.as_str()), row.chance);
    }
    lines
}

fn describe(odds: &Odds, formations: &[Formation]) -> String {
    let mut text = String::new();
    let mut section = |heading: &str, columns: &[&str], rows: Vec<Vec<String>>| {
        if !rows.is_empty() {
            text += &format!("\nFloor {}: {heading}\n{}", odds.floor, output::table(columns, rows));
        }
    };
    let rows = odds.formations.iter().flatten().map(|row| {
        let monsters = formations[usize::from(row.formation)].monsters();
        vec![percent(row.chance), row.formation.to_string(), Ref::distinct_names(&monsters).join(", ")]
    });
    section("each enemy on the map is", &["chance", "formation", "monsters"], rows.collect());
    let rows =
        odds.monsters.iter().flatten().map(|row| vec![percent(row.chance), row.id.to_string(), row.name.clone()]);
    section("each enemy holds at least one", &["chance", "id", "monster"], rows.collect());
    let rows = [("Iris treasure", odds.iris), ("Providence", odds.providence)].into_iter();
    let rows = rows.filter_map(|(name, odds)| Some(vec![percent(odds?.chance), percent(odds?.roll), name.to_owned()]));
    section("the first chest holds", &["chance", "own roll", "content"], rows.collect());
    let rows = odds.chests.iter().flatten();
    let rows = rows.map(|row| vec![percent(row.chance), row.kind.to_string(), row.id.to_string(), row.name.clone()]);
    section("every other chest holds", &["chance", "kind", "id", "content"], rows.collect());
    text + &remarks("Left out", &odds.left_out)
}
