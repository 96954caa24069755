use anyhow::Result;
use romdelve::games::golden_sun::{Arena, Average, Candidate, Defeated, Formation, GoldenSun, Member};
use romdelve::number;
use serde::Serialize;

use super::{Seed, battle};
use crate::cli::output::{self, Output};
use crate::cli::source::Source;

#[derive(clap::Args)]
struct Progress {
    /// The enemies defeated so far: all, none, or a list of names, ids and ranges of ids
    #[arg(long, value_name = "all|none|IDS", default_value = "all")]
    defeated: String,

    /// Admit enemies that are undefeated or excluded (the game's flag 0x174)
    #[arg(long)]
    any_enemy: bool,
}

impl Progress {
    fn defeated(&self, game: &GoldenSun) -> Result<Defeated> {
        let defeated = match self.defeated.trim().to_lowercase().as_str() {
            "all" => Defeated::All,
            "none" => Defeated::Only(Vec::new()),
            _ => {
                let mut ids = Vec::new();
                for part in self.defeated.split(',').map(str::trim).filter(|part| !part.is_empty()) {
                    if part.starts_with(|first: char| first.is_ascii_digit() || first == '$') {
                        ids.extend(number::parse_range::<u8>(part)?.map(u16::from));
                    } else {
                        ids.push(game.find_enemy(part)?.id);
                    }
                }
                Defeated::Only(ids)
            }
        };
        Ok(if self.any_enemy { Defeated::Ignored } else { defeated })
    }
}

#[derive(clap::Args)]
struct Party {
    /// The party's levels, such as 12,12,11,10; the first four count
    #[arg(long, value_name = "LEVELS")]
    party: String,

    /// The win streak, from -128 to 127, which is added to the party's mean level
    #[arg(long, value_name = "N", default_value = "0", value_parser = number::parse::<i8>, allow_hyphen_values = true)]
    wins: i8,

    #[command(flatten)]
    progress: Progress,
}

impl Party {
    fn arena(&self, game: &GoldenSun) -> Result<Arena> {
        let arena = Arena::new(&number::parse_list::<u8>(&self.party)?)?;
        Ok(arena.with_wins(self.wins).with_defeated(self.progress.defeated(game)?))
    }
}

/// Let the Battle Arena choose a formation for a party, and build its enemy list
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve golden-sun arena golden-sun.gba --party 20,20,19,21 --wins 3 --seed 1")]
pub struct ArenaArgs {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    party: Party,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    output: Output,
}

impl ArenaArgs {
    pub fn run(&self, game: &GoldenSun) -> Result<()> {
        let mut random = self.seed.random();
        let built = game.arena_battle(&self.party.arena(game)?, &mut random)?;
        battle::print(&self.output, &built, Some(built.margin), random)
    }
}

/// List the formations that the Battle Arena can pick for a party, with the margin of each
///
/// The margin is the number of levels that each enemy gains.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve golden-sun pool golden-sun.gba --party 20,20,19,21 --wins 3")]
pub struct PoolArgs {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    party: Party,
    #[command(flatten)]
    output: Output,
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

impl PoolArgs {
    pub fn run(&self, game: &GoldenSun) -> Result<()> {
        let arena = self.party.arena(game)?;
        let formations = game.formations()?;
        let entry = |candidate: Candidate| Entry { candidate, members: members(&formations, candidate.formation) };
        let pool =
            Pool { target: arena.target(), formations: game.arena_pool(&arena)?.into_iter().map(entry).collect() };
        if pool.formations.is_empty() {
            output::tell("note", "no formation qualifies, so the arena uses formation 1 unadjusted");
        }
        self.output.print(&pool, || {
            let mut strongest_first: Vec<&Entry> = pool.formations.iter().collect();
            strongest_first.sort_by_key(|entry| (entry.candidate.margin, entry.candidate.formation));
            let rows = strongest_first.into_iter().map(|Entry { candidate, members }| {
                let Candidate { formation, average_level, margin, chance, .. } = *candidate;
                let (margin, chance) = (format!("{margin:+}"), output::percent(chance));
                vec![formation.to_string(), average_level.to_string(), margin, chance, describe(members)]
            });
            let table = output::table(&["formation", "average level", "margin", "chance", "members"], rows);
            format!("{table}\n{} formation(s) for a target level of {}", pool.formations.len(), pool.target)
        })
    }
}

/// Give formations' average levels, as the arena reckons them before applying its exclusion list
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve golden-sun average golden-sun.gba --formation 1-10 --defeated none")]
pub struct AverageArgs {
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

impl AverageArgs {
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

fn members(formations: &[Formation], id: u16) -> Vec<&Member> {
    formations[usize::from(id)]
        .members
        .iter()
        .flatten()
        .filter(|member| member.minimum.max(member.maximum) > 0)
        .collect()
}

fn describe(members: &[&Member]) -> String {
    let describe = |Member { enemy, minimum, maximum, .. }: &Member| {
        if maximum > minimum {
            format!("{minimum}-{maximum} {}", enemy.name)
        } else {
            format!("{minimum} {}", enemy.name)
        }
    };
    members.iter().copied().map(describe).collect::<Vec<_>>().join(", ")
}
