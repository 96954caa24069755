use std::ops::RangeInclusive;

use anyhow::Result;
use clap::ValueEnum;
use romdelve::games::slashem::{self, Absence, Level, Locations, Slashem, Spawn, Spawns};
use romdelve::number;

use super::File;
use crate::cli::depths::{Depths, Question};
use crate::cli::output::{self, ListOutput};

/// Give each monster's exact chance of being the next random one on a level, or follow one monster
///
/// Assumes that nothing is genocided or extinct, and that the level is not the Rogue level, the
/// Quest, an elemental plane or SLASH'EM's Oracle level, which have rules of their own.
#[derive(clap::Args)]
#[command(after_help = "\
Give the depth that the game counts, which is the Dlvl on the screen except here:
  - In NetHack's Sokoban and Vlad's Tower, each level climbed counts as one deeper. Give the Dlvl
    plus 2 for each level climbed: with Sokoban's stairs on Dlvl 9, its levels are 10, 11, 12 and 13.
  - With the Amulet, give the deepest level reached.
  - On the Astral Plane, give the depth of Moloch's Sanctum plus half the player's level.
The Mines are lawful, Sokoban and the Oracle's level neutral, and Medusa's level and Vlad's Tower
chaotic. Vlad's Tower is not in Gehennom.

Examples:
  romdelve slashem spawns /usr/lib/games/slashem/slashem --depth 5 --player-level 4
  romdelve slashem spawns /usr/lib/games/slashem/slashem --monster troll --player-level 8")]
pub struct Args {
    #[command(flatten)]
    file: File,
    #[command(flatten)]
    depths: Depths,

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
    output: ListOutput,
}

#[derive(Clone, Copy, ValueEnum)]
enum Alignment {
    #[value(alias = "unaligned")]
    None,
    Lawful,
    Neutral,
    Chaotic,
}

impl Args {
    pub fn run(self) -> Result<()> {
        match self.depths.question(Slashem::DEPTHS)? {
            Question::WhoAppearsAt(depth) => self.list(self.level(depth)?),
            Question::WhereAppears { monster, depths } => self.follow(monster, depths),
        }
    }

    fn list(&self, level: Level) -> Result<()> {
        let spawns = self.open()?.spawns(level);
        let columns = ["id", "name", "difficulty", "weight", "chance"];
        self.output.print(&spawns, &columns, &spawns.monsters, || describe_level(&spawns))
    }

    fn follow(&self, wanted: &str, depths: RangeInclusive<u16>) -> Result<()> {
        let (level, game) = (self.level(*depths.start())?, self.open()?);
        let found = game.locations(game.monster(wanted)?, depths, level)?;
        self.output.print(&found, &["depth", "chance", "total_weight"], &found.depths, || describe_monster(&found))
    }

    fn level(&self, depth: u16) -> Result<Level> {
        let alignment = match self.alignment {
            Alignment::None => slashem::Alignment::Unaligned,
            Alignment::Lawful => slashem::Alignment::Lawful,
            Alignment::Neutral => slashem::Alignment::Neutral,
            Alignment::Chaotic => slashem::Alignment::Chaotic,
        };
        Ok(Level::new(depth, self.player_level)?.aligned(alignment).in_gehennom(self.gehennom))
    }

    fn open(&self) -> Result<Slashem> {
        let game = self.file.open()?;
        if let Some(monster) = game.out_of_reach().next() {
            let name = &monster.name;
            output::tell("warning", format_args!("{name:?} is never chosen: move it above \"long worm tail\""));
        }
        Ok(game)
    }
}

fn describe_level(Spawns { min_difficulty, max_difficulty, total_weight, monsters, .. }: &Spawns) -> String {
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

fn describe_monster(Locations { id, name, difficulty, weight, absence, depths, .. }: &Locations) -> String {
    if let Some(absence) = absence {
        let place_and_cause = match absence {
            Absence::Unique => "on any level, since it is unique",
            Absence::GehennomOnly => "outside Gehennom; for a level in it, pass --gehennom",
            Absence::NotInGehennom => "in Gehennom; for other levels, leave out --gehennom",
            Absence::NoWeight => "on such a level, since its frequency is 0; another --alignment adds to that",
            _ => "on any level",
        };
        return format!("{name} ({id}) is never chosen at random {place_and_cause}.");
    }
    let rows =
        depths.iter().map(|at| vec![at.depth.to_string(), output::percent(at.chance), at.total_weight.to_string()]);
    let table = output::table(&["depth", "chance", "total weight"], rows);
    format!("{name} ({id}): difficulty {difficulty}, weight {weight}\n\n{table}")
}
