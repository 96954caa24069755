use anyhow::Result;
use clap::ValueEnum;
use romdelve::games::slashem::{self, Level, Spawn};
use romdelve::number;
use serde::Serialize;

use super::File;
use crate::cli::output::{self, Output};

/// Give each monster's exact chance of being the next random one on a level
///
/// Assumes that nothing is genocided or extinct, and that the level is not the Rogue level, the
/// Quest, an elemental plane or SLASH'EM's Oracle level, which have rules of their own.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve slashem spawns /usr/lib/games/slashem/slashem --depth 5 --player-level 4")]
pub struct Args {
    #[command(flatten)]
    file: File,

    /// The level's depth, from 1. With the Amulet, give the deepest level reached
    #[arg(long, value_name = "D", value_parser = number::parse::<u16>, allow_negative_numbers = true)]
    depth: u16,

    /// The player's experience level, 1-30
    #[arg(long, value_name = "L", value_parser = number::parse::<u8>, allow_negative_numbers = true)]
    player_level: u8,

    /// The level is in Gehennom
    #[arg(long)]
    gehennom: bool,

    /// The alignment of the level, not of the player. The main dungeon has none
    #[arg(long, value_enum, ignore_case = true, default_value = "none")]
    alignment: Alignment,

    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Alignment {
    #[value(alias = "unaligned")]
    None,
    Lawful,
    Neutral,
    Chaotic,
}

#[derive(Serialize)]
struct Spawns {
    min_difficulty: i32,
    max_difficulty: i32,
    total_weight: i32,
    monsters: Vec<Spawn>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let alignment = match self.alignment {
            Alignment::None => slashem::Alignment::Unaligned,
            Alignment::Lawful => slashem::Alignment::Lawful,
            Alignment::Neutral => slashem::Alignment::Neutral,
            Alignment::Chaotic => slashem::Alignment::Chaotic,
        };
        let level = Level::new(self.depth, self.player_level)?.aligned(alignment).in_gehennom(self.gehennom);
        let game = self.file.open()?;
        if let Some(monster) = game.out_of_reach().next() {
            let name = &monster.name;
            output::tell("warning", format_args!("{name:?} is never chosen: move it above \"long worm tail\""));
        }
        let (min_difficulty, max_difficulty) = game.difficulty_window(level).into_inner();
        let monsters = game.spawns(level);
        let total_weight = monsters.iter().map(|spawn| spawn.weight).sum();
        let spawns = Spawns { min_difficulty, max_difficulty, total_weight, monsters };
        self.output.print(&spawns, || spawns.describe())
    }
}

impl Spawns {
    fn describe(&self) -> String {
        let Self { min_difficulty, max_difficulty, total_weight, monsters } = self;
        let mut likeliest_first: Vec<&Spawn> = monsters.iter().collect();
        likeliest_first.sort_by_key(|spawn| -spawn.weight);
        let rows = likeliest_first.into_iter().map(|Spawn { id, name, difficulty, weight, chance, .. }| {
            vec![id.to_string(), name.clone(), difficulty.to_string(), weight.to_string(), output::percent(*chance)]
        });
        format!(
            "{}\n{} species of difficulty {min_difficulty} to {max_difficulty}, with a total weight of {total_weight}",
            output::table(&["id", "name", "difficulty", "weight", "chance"], rows),
            monsters.len()
        )
    }
}
