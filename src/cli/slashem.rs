use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use romdelve::games::slashem::{self, Difficulty, Level, Monster, Slashem, Spawn, Term};
use romdelve::{Game, number};
use serde::Serialize;

use super::Answer;
use super::changes::Changes;
use super::output::{self, Output};
use super::source::naming;

/// SLASH'EM and NetHack: each monster's difficulty, and its chance of appearing
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  romdelve slashem difficulty /usr/lib/games/slashem/slashem")]
pub enum Command {
    Difficulty(DifficultyArgs),
    Spawns(SpawnsArgs),
}

impl Command {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Difficulty(args) => args.run()?,
            Self::Spawns(args) => args.run()?,
        }
        Ok(Answer::Yes)
    }
}

#[derive(clap::Args)]
struct File {
    /// The game's executable, a zip that holds it, or the YAML that `extract` made of it
    #[arg(value_name = "FILE")]
    path: PathBuf,

    /// Accepted as elsewhere, but never needed: an executable is known by its tables
    #[arg(long, hide = true)]
    allow_modified: bool,

    #[command(flatten)]
    changes: Changes,
}

impl File {
    fn open(&self) -> Result<Slashem> {
        let game = Slashem::open(&self.path).map_err(naming(&self.path))?;
        Ok(self.changes.apply(Game::Slashem(game))?.into_slashem()?)
    }
}

#[derive(Serialize)]
struct Monsters<T> {
    monsters: Vec<T>,
}

/// Compute each monster's difficulty by the game's rule, beside the stored value
#[derive(clap::Args)]
#[command(after_help = "Examples:
  romdelve slashem difficulty /usr/lib/games/slashem/slashem
  romdelve nethack difficulty /usr/lib/games/nethack/nethack-console --monster 'killer bee'")]
pub struct DifficultyArgs {
    #[command(flatten)]
    file: File,

    /// Show one monster, by name or id, with each term of its sum
    #[arg(long, value_name = "NAME")]
    monster: Option<String>,

    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Rating<'game> {
    id: u16,
    name: &'game str,
    level: i8,
    difficulty: i32,
    stored: Option<i32>,
    #[serde(flatten)]
    sum: Option<Sum>,
}

#[derive(Serialize)]
struct Sum {
    base_level: i32,
    points: i32,
    adjustment: i32,
    terms: Vec<Term>,
}

impl DifficultyArgs {
    fn run(self) -> Result<()> {
        let game = self.file.open()?;
        let one = self.monster.map(|wanted| game.monster(&wanted)).transpose()?;
        let chosen = one.map_or(game.monsters(), std::slice::from_ref);
        let monsters = chosen.iter().map(|monster| Rating::new(monster, game.difficulty(monster), one.is_some()));
        let ratings = Monsters { monsters: monsters.collect() };
        self.output.print(&ratings, || match (one, &ratings.monsters[..]) {
            (Some(monster), [rating @ Rating { sum: Some(sum), .. }]) => explain(monster, rating, sum),
            _ => list(&ratings.monsters),
        })
    }
}

impl<'game> Rating<'game> {
    fn new(monster: &'game Monster, difficulty: Difficulty, with_sum: bool) -> Self {
        let Difficulty { value, base_level, points, adjustment, terms, .. } = difficulty;
        Self {
            id: monster.id,
            name: &monster.name,
            level: monster.level,
            difficulty: value,
            stored: monster.stored_difficulty,
            sum: with_sum.then_some(Sum { base_level, points, adjustment, terms }),
        }
    }
}

fn list(ratings: &[Rating]) -> String {
    let rows = ratings.iter().map(|&Rating { id, name, level, difficulty, stored, .. }| {
        let note = stored.map_or("added", |stored| if stored == difficulty { "" } else { "differs" });
        let stored = stored.map_or_else(String::new, |stored| stored.to_string());
        vec![id.to_string(), name.to_owned(), level.to_string(), difficulty.to_string(), stored, note.to_owned()]
    });
    let agreeing = ratings.iter().filter(|rating| rating.stored == Some(rating.difficulty)).count();
    let table = output::table(&["id", "name", "level", "difficulty", "stored", ""], rows);
    format!("{table}\n{agreeing} of {} match the stored difficulty", ratings.len())
}

fn explain(monster: &Monster, rating: &Rating, sum: &Sum) -> String {
    let rows = sum.terms.iter().map(|term| {
        let attack = term.attack.map_or_else(String::new, |slot| {
            let attack = &monster.attacks[slot - 1];
            format!("{slot}: {}, {}, {}d{}", attack.kind, attack.damage, attack.dice, attack.sides)
        });
        vec![term.points.to_string(), term.term.to_owned(), attack]
    });
    let level = if sum.base_level == i32::from(rating.level) {
        rating.level.to_string()
    } else {
        format!("{}, which counts as {}", rating.level, sum.base_level)
    };
    let totals = output::fields(&[
        ("level", level),
        ("points", format!("{}, worth {:+}", sum.points, sum.adjustment)),
        ("difficulty", rating.difficulty.to_string()),
        ("stored", rating.stored.map_or_else(|| "none".to_owned(), |stored| stored.to_string())),
    ]);
    format!("{} ({})\n\n{}\n{totals}", rating.name, rating.id, output::table(&["points", "for", "attack"], rows))
}

/// Give each monster's exact chance of being the next random one on a level
///
/// Assumes that nothing is genocided or extinct, and that the level is not the Rogue level, the
/// Quest, an elemental plane or SLASH'EM's Oracle level, which have rules of their own.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve slashem spawns /usr/lib/games/slashem/slashem --depth 5 --player-level 4")]
pub struct SpawnsArgs {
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

impl SpawnsArgs {
    fn run(self) -> Result<()> {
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
