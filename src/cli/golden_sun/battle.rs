use anyhow::Result;
use romdelve::games::golden_sun::{Battle, GoldenSun, Random, Unit};
use romdelve::number;
use romdelve::table::Ref;
use serde::Serialize;

use super::{Seed, state, units};
use crate::cli::output::{self, Output};
use crate::cli::source::Source;

#[derive(clap::Args)]
struct Draw {
    /// The formation, 0-379. As in the game, one that is out of range means 1
    #[arg(long, value_name = "ID", value_parser = number::parse::<i32>, allow_negative_numbers = true)]
    formation: i32,

    #[command(flatten)]
    seed: Seed,
}

/// Build a formation's enemy list from a generator state
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve golden-sun battle golden-sun.gba --formation 10 --seed 1")]
pub struct BattleArgs {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    draw: Draw,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Built<'a> {
    formation: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<i16>,
    enemies: &'a [Unit],
    state: u32,
}

impl BattleArgs {
    pub fn run(&self, game: &GoldenSun) -> Result<()> {
        let mut random = self.draw.seed.random();
        let battle = game.battle(self.draw.formation, &mut random)?;
        if i32::from(battle.formation) != self.draw.formation {
            let (asked, used) = (self.draw.formation, battle.formation);
            output::tell("note", format_args!("formation {asked} is empty or out of range, so the game uses {used}"));
        }
        print(&self.output, &battle, None, random)
    }
}

pub(super) fn print(output: &Output, battle: &Battle, margin: Option<i16>, random: Random) -> Result<()> {
    let built = Built { formation: battle.formation, margin, enemies: &battle.enemies, state: random.state() };
    output.print(&built, || {
        let mut fields = vec![("formation", built.formation.to_string())];
        fields.extend(margin.map(|margin| ("margin", format!("{margin:+}"))));
        fields.push(state(built.state));
        format!("{}\n{}", units(built.enemies), output::fields(&fields))
    })
}

/// Raise or lower an enemy by some levels, as the arena does
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve golden-sun adjust golden-sun.gba --enemy Troll --levels -3")]
pub struct AdjustArgs {
    #[command(flatten)]
    pub source: Source,

    /// The enemy, by name or id
    #[arg(long, value_name = "NAME")]
    enemy: String,

    /// The levels to add; may be negative
    #[arg(long, value_name = "N", value_parser = number::parse::<i16>, allow_hyphen_values = true)]
    levels: i16,

    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Adjusted {
    before: Unit,
    after: Unit,
}

impl AdjustArgs {
    pub fn run(&self, game: &GoldenSun) -> Result<()> {
        let before = game.unit(game.find_enemy(&self.enemy)?.id)?;
        let mut adjusted = Adjusted { after: before.clone(), before };
        adjusted.after.adjust(self.levels);
        self.output.print(&adjusted, || units(&[adjusted.before.clone(), adjusted.after.clone()]))
    }
}

/// Pick one of a formation's kinds of enemy at random
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve golden-sun member golden-sun.gba --formation 10 --seed 1")]
pub struct MemberArgs {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    draw: Draw,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Picked {
    enemy: Ref,
    state: u32,
}

impl MemberArgs {
    pub fn run(&self, game: &GoldenSun) -> Result<()> {
        let mut random = self.draw.seed.random();
        let picked = Picked { enemy: game.random_member(self.draw.formation, &mut random)?, state: random.state() };
        self.output.print(&picked, || output::fields(&[("enemy", picked.enemy.to_string()), state(picked.state)]))
    }
}
