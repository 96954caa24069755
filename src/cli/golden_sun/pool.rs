use anyhow::Result;
use romdelve::games::golden_sun::{Candidate, GoldenSun, Member};
use romdelve::words::counted;
use serde::Serialize;

use super::options::Party;
use super::text::describe;
use crate::cli::output::{self, ListOutput};
use crate::cli::source::Source;

const COLUMNS: &[&str] = &[
    "formation",
    "average_level",
    "margin",
    "chance",
    "members.enemy.id",
    "members.enemy.name",
    "members.minimum",
    "members.maximum",
];

/// List the formations that the Battle Arena can pick for a party, with the margin of each
///
/// The margin is the number of levels that each enemy gains.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve golden-sun pool --demo --party 20,20,19,21 --wins 3")]
pub struct Args {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    party: Party,
    #[command(flatten)]
    output: ListOutput,
}

#[derive(Serialize)]
struct Pool<'game> {
    target: u8,
    formations: Vec<Entry<'game>>,
}

#[derive(Serialize)]
struct Entry<'game> {
    #[serde(flatten)]
    candidate: Candidate,
    members: Vec<&'game Member>,
}

impl Args {
    pub fn run(&self, game: &GoldenSun) -> Result<()> {
        let arena = self.party.arena(game)?;
        let formations = game.formations()?;
        let entry = |candidate: Candidate| Entry {
            candidate,
            members: formations[usize::from(candidate.formation)].present_members(),
        };
        let pool =
            Pool { target: arena.target(), formations: game.arena_pool(&arena)?.into_iter().map(entry).collect() };
        if pool.formations.is_empty() {
            output::tell("note", "no formation qualifies, so the arena uses formation 1 unadjusted");
        }
        self.output.print(&pool, COLUMNS, &pool.formations, || {
            let mut strongest_first: Vec<&Entry> = pool.formations.iter().collect();
            strongest_first.sort_by_key(|entry| (entry.candidate.margin, entry.candidate.formation));
            let rows = strongest_first.into_iter().map(|Entry { candidate, members }| {
                let Candidate { formation, average_level, margin, chance, .. } = *candidate;
                let (margin, chance) = (format!("{margin:+}"), output::percent(chance));
                vec![formation.to_string(), average_level.to_string(), margin, chance, describe(members)]
            });
            let table = output::table(&["formation", "average level", "margin", "chance", "members"], rows);
            format!("{table}\n{} for a target level of {}", counted(pool.formations.len(), "formation"), pool.target)
        })
    }
}
