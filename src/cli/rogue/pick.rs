use anyhow::Result;
use romdelve::games::rogue::Random;
use romdelve::number;
use serde::Serialize;

use super::{File, Wandering};
use crate::cli::output::{self, ListOutput};

/// Choose monsters back to back from a generator state, as the game does
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve rogue pick --depth 13 --seed 1")]
pub struct Args {
    #[command(flatten)]
    file: File,

    /// The level's depth, from 1
    #[arg(long, value_name = "D", value_parser = number::parse::<u16>, allow_negative_numbers = true)]
    depth: u16,

    #[command(flatten)]
    wandering: Wandering,

    /// The generator's 32-bit state
    #[arg(long, value_name = "S", value_parser = number::parse::<u32>)]
    seed: u32,

    /// How many to choose
    #[arg(long, value_name = "N", default_value = "10", value_parser = number::parse::<u16>)]
    count: u16,

    #[command(flatten)]
    output: ListOutput,
}

#[derive(Serialize)]
struct Picks<'game> {
    monsters: Vec<Picked<'game>>,
    state: u32,
}

#[derive(Serialize)]
struct Picked<'game> {
    id: u16,
    letter: char,
    name: &'game str,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let game = self.file.open()?;
        let mut random = Random::new(self.seed);
        let mut monsters = Vec::new();
        for _ in 0..self.count {
            let monster = game.pick(self.depth, self.wandering.arrival(), &mut random)?;
            monsters.push(Picked { id: monster.id, letter: monster.letter, name: &monster.name });
        }
        let picks = Picks { monsters, state: random.state() };
        self.output.print(&picks, &["id", "letter", "name"], &picks.monsters, || {
            let rows = picks.monsters.iter().map(|picked| vec![picked.letter.to_string(), picked.name.to_owned()]);
            format!("{}\nstate  {:#010x}", output::table(&["", "name"], rows), picks.state)
        })
    }
}
