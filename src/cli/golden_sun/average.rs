use anyhow::Result;
use romdelve::games::golden_sun::GoldenSun;
use romdelve::number;
use serde::Serialize;

use super::options::Progress;
use super::text::describe;
use crate::cli::output::{self, ListOutput};
use crate::cli::source::Source;

/// Give formations' average levels, as the arena reckons them before applying its exclusion list
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve golden-sun average --demo --formation 1-10 --defeated none")]
pub struct Args {
    #[command(flatten)]
    pub source: Source,

    /// The formations, such as 1,5,20-29 [default: all]
    #[arg(long, alias = "formations", value_name = "IDS")]
    formation: Option<String>,

    #[command(flatten)]
    progress: Progress,
    #[command(flatten)]
    output: ListOutput,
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
            let (average_level, reason) = (average.level(), average.reason());
            averages.formations.push(Averaged { formation, average_level, reason, code: average.code() });
        }
        self.output.print(&averages, &["formation", "average_level", "reason", "code"], &averages.formations, || {
            let rows = averages.formations.iter().map(|row| {
                let average = row.reason.map_or_else(|| row.code.to_string(), str::to_owned);
                let members = formations[usize::from(row.formation)].present_members();
                vec![row.formation.to_string(), average, describe(&members)]
            });
            output::table(&["formation", "average level", "members"], rows)
        })
    }
}
