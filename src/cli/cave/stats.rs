use anyhow::Result;
use romdelve::games::lufia2::cave::{Count, Stats};

use super::options::Arrival;
use super::survey::Cases;
use crate::cli::Answer;
use crate::cli::output::{self, ListOutput, percent};
use crate::cli::source::Source;

/// Count how often each kind of chest, item, spell and formation occurs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve cave stats --demo --floor 25 --seeds after-load --skips 0-1")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: ListOutput,
    #[command(flatten)]
    arrival: Arrival,
    #[command(flatten)]
    cases: Cases,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.arrival.game(&self.source)?;
        let (cave, visit) = (self.arrival.start.cave(&game), self.arrival.visit(&game)?);
        let (survey, _) = self.cases.survey(&self.arrival.start)?;
        let stats = self.source.blame(cave.stats(&visit, survey))?;
        self.output.print(&stats, &["what", "name", "count", "share"], &stats.counts, || describe(&stats))?;
        Ok(Answer::Yes)
    }
}

fn describe(stats: &Stats) -> String {
    let Stats { floor, searched, engine, mean_enemies, mean_chests, note, .. } = stats;
    let row = |row: &Count| {
        vec![row.count.to_string(), percent(row.share), row.what.clone(), row.name.clone().unwrap_or_default()]
    };
    let table = output::table(&["floors", "share", "what", "name"], stats.counts.iter().map(row));
    let means = format!("{mean_enemies:.2} enemies and {mean_chests:.2} chests on average");
    format!("Floor {floor}, {searched} cases ({engine} engine): {means}\n{table}\n{}", note.replace(". ", ".\n"))
}
