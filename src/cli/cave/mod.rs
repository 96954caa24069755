//! `romdelve cave ...`

mod floor;
mod lineup;
mod odds;
mod options;
mod pick;
mod rng;
mod search;
mod stats;
mod survey;
mod trace;
mod whereabouts;

use anyhow::Result;
use romdelve::table::Ref;

use super::Answer;

/// Re-run Lufia II's Ancient Cave: picks, line-ups, floors, odds and searches
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  romdelve cave floor --demo --floor 25")]
pub enum Command {
    Rng(rng::Args),
    Pick(pick::Args),
    Lineup(lineup::Args),
    Floor(floor::Args),
    Odds(odds::Args),
    Where(whereabouts::Args),
    Search(search::Args),
    Stats(stats::Args),
}

impl Command {
    pub fn run(self) -> Result<Answer> {
        match self {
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
    rows.into_iter().map(|row| row.name.as_str()).collect::<Vec<_>>().join(", ")
}

/// The names in a formation's slots, each once.
fn distinct_names(rows: &[Ref]) -> String {
    names(rows.iter().enumerate().filter(|(index, row)| !rows[..*index].contains(row)).map(|(_, row)| row))
}

/// Sentences under a heading, or nothing if there are none.
fn remarks(heading: &str, sentences: &[String]) -> String {
    let lines: String = sentences.iter().map(|sentence| format!("  {sentence}\n")).collect();
    if lines.is_empty() { lines } else { format!("\n{heading}:\n{lines}") }
}
