//! The `golden-sun` commands.

mod arena;
mod battle;
mod letters;

use anyhow::{Context, Result};
use romdelve::games::golden_sun::{GoldenSun, Random, Unit};
use romdelve::{Error, number};

use super::Answer;
use super::output;
use super::source::Source;

/// Golden Sun: the enemies of a battle, and the Battle Arena's choice
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  romdelve golden-sun pool golden-sun.gba --party 12,12,11,10")]
pub enum Command {
    Battle(battle::BattleArgs),
    Arena(arena::ArenaArgs),
    Pool(arena::PoolArgs),
    Average(arena::AverageArgs),
    Adjust(battle::AdjustArgs),
    Member(battle::MemberArgs),
    Letters(letters::Args),
}

impl Command {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Battle(args) => on(&args.source, |game| args.run(game)),
            Self::Arena(args) => on(&args.source, |game| args.run(game)),
            Self::Pool(args) => on(&args.source, |game| args.run(game)),
            Self::Average(args) => on(&args.source, |game| args.run(game)),
            Self::Adjust(args) => on(&args.source, |game| args.run(game)),
            Self::Member(args) => on(&args.source, |game| args.run(game)),
            Self::Letters(args) => on(&args.source, |game| args.run(game)),
        }
    }
}

/// Runs `command` on the game, and names the file in an error that is the file's fault.
fn on(source: &Source, command: impl FnOnce(&GoldenSun) -> Result<()>) -> Result<Answer> {
    match command(&source.golden_sun()?) {
        Err(error) if matches!(error.downcast_ref(), Some(Error::Damaged { .. })) => Err(error).context(source.label()),
        result => result.map(|()| Answer::Yes),
    }
}

#[derive(clap::Args)]
struct Seed {
    /// The generator's 32-bit state
    #[arg(long, value_name = "S", value_parser = number::parse::<u32>, allow_negative_numbers = true)]
    seed: u32,
}

impl Seed {
    fn random(&self) -> Random {
        Random::new(self.seed)
    }
}

fn units(units: &[Unit]) -> String {
    let rows = units.iter().map(|unit| {
        let stats = [unit.level.into(), unit.hp, unit.pp, unit.attack, unit.defense, unit.agility];
        let power = unit.power.map(|power| power.to_string()).join("/");
        [&[unit.id.to_string(), unit.name.clone()][..], &stats.map(|stat| stat.to_string()), &[power]].concat()
    });
    output::table(&["id", "name", "level", "hp", "pp", "attack", "defense", "agility", "power"], rows)
}

fn state(state: u32) -> (&'static str, String) {
    ("state", format!("{state:#010x}"))
}
