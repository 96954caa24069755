use anyhow::Result;
use romdelve::games::golden_sun::{Average, GoldenSun};
use romdelve::number;
use serde::Serialize;

use super::options::Progress;
use super::text::{describe, members};
use crate::cli::output::{self, Output};
use crate::cli::source::Source;

/// Give formations' average levels, as the arena reckons them before applying its exclusion list
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve golden-sun average golden-sun.gba --formation 1-10 --defeated none")]
pub struct Args {
    #[command(flatten)]
    pub source: Source,

    /// The formations, such as 1,5,20-29 [default: all]
    #[arg(long, alias = "formations", value_name = "IDS")]
    formation: Option<String>,

    #[command(flatten)]
    progress: Progress,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Averages {
    formations: Vec<Averaged>,
}

#[derive(Serialize)]
struct Averaged {
    formation: u16,
    average_level: Option<u8>,
    reason: Option<&'static str>,
    code: i16,
}

impl Args {
    pub fn run(&self, game: &GoldenSun) -> Result<()> {
        let formations = game.formations()?;
        let defeated = self.progress.defeated(game)?;
        let ids = match &self.formation {
            Some(list) => number::parse_list(list)?,
            None => formations.iter().map(|formation| formation.id).collect(),
        };
        let mut averages = Averages { formations: Vec::new() };
        for formation in ids {
            let average = game.average_level(formation, &defeated)?;
            let (average_level, reason) = match average {
                Average::Level(level) => (Some(level), None),
                Average::Empty => (None, Some("empty")),
                Average::Undefeated => (None, Some("undefeated")),
                Average::NoMembers => (None, Some("no-members")),
            };
            averages.formations.push(Averaged { formation, average_level, reason, code: average.code() });
        }
        self.output.print(&averages, || {
            let rows = averages.formations.iter().map(|row| {
                let average = row.reason.map_or_else(|| row.code.to_string(), str::to_owned);
                vec![row.formation.to_string(), average, describe(&members(&formations, row.formation))]
            });
            output::table(&["formation", "average level", "members"], rows)
        })
    }
}
