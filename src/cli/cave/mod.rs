//! `romdelve cave ...`

mod descent;
mod floor;
mod lineup;
mod locations;
mod next;
mod now;
mod odds;
mod options;
mod pick;
mod rng;
mod roll;
mod screen;
mod search;
mod stats;
mod survey;
mod trace;
mod watch;

use anyhow::Result;
use romdelve::games::lufia2::cave::Floor;
use romdelve::table::Ref;
use romdelve::words::joined;

use super::{Answer, output};

/// Lufia II's Ancient Cave: the floor that you are on and the next, any floor, odds and searches
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  romdelve cave floor --demo --floor 25")]
pub enum Command {
    Now(now::Args),
    Next(next::Args),
    Watch(watch::Args),
    Descent(descent::Args),
    Rng(rng::Args),
    Pick(pick::Args),
    Lineup(lineup::Args),
    Floor(floor::Args),
    Odds(odds::Args),
    Where(locations::Args),
    Search(search::Args),
    Stats(stats::Args),
}

impl Command {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Now(args) => args.run(),
            Self::Next(args) => args.run(),
            Self::Watch(args) => args.run(),
            Self::Descent(args) => args.run(),
            Self::Rng(args) => args.run(),
            Self::Pick(args) => args.run(),
            Self::Lineup(args) => args.run(),
            Self::Floor(args) => args.run(),
            Self::Odds(args) => args.run(),
            Self::Where(args) => args.run(),
            Self::Search(args) => args.run(),
            Self::Stats(args) => args.run(),
        }
    }
}

fn names<'a>(rows: impl IntoIterator<Item = &'a Ref>) -> String {
    joined(rows.into_iter().map(|row| &row.name))
}

/// What a floor's chests hold.
fn chest_names(floor: &Floor) -> String {
    joined(floor.chests.iter().map(|chest| &chest.name))
}

/// A table after a blank line, or `none` if it would have no rows.
fn listing(headings: &[&str], rows: Vec<Vec<String>>, none: &str) -> String {
    if rows.is_empty() { format!("\n{none}\n") } else { format!("\n{}", output::table(headings, rows)) }
}

/// Sentences under a heading, or nothing if there are none.
fn remarks(heading: &str, sentences: &[impl std::fmt::Display]) -> String {
    let lines: String = sentences.iter().map(|sentence| format!("  {sentence}\n")).collect();
    if lines.is_empty() { lines } else { format!("\n{heading}:\n{lines}") }
}
