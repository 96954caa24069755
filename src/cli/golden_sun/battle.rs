use anyhow::Result;
use romdelve::games::golden_sun::{Battle, GoldenSun, Random, Unit};
use serde::Serialize;

use super::options::Draw;
use super::text::{UNIT_COLUMNS, state, units};
use crate::cli::output::{self, ListOutput};
use crate::cli::source::Source;

/// Build a formation's enemy list from a generator state
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve golden-sun battle --demo --formation 7 --seed 1")]
pub struct Args {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    draw: Draw,
    #[command(flatten)]
    output: ListOutput,
}

#[derive(Serialize)]
struct Built<'a> {
    formation: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<i16>,
    enemies: &'a [Unit],
    state: u32,
}

impl Args {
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

pub(super) fn print(output: &ListOutput, battle: &Battle, margin: Option<i16>, random: Random) -> Result<()> {
    let built = Built { formation: battle.formation, margin, enemies: &battle.enemies, state: random.state() };
    output.print(&built, UNIT_COLUMNS, built.enemies, || {
        let mut fields = vec![("formation", built.formation.to_string())];
        fields.extend(margin.map(|margin| ("margin", format!("{margin:+}"))));
        fields.push(state(built.state));
        format!("{}\n{}", units(built.enemies), output::fields(&fields))
    })
}
