use anyhow::Result;
use romdelve::games::slashem::{Difficulty, Monster, Term};
use serde::Serialize;

use super::File;
use crate::cli::output::{self, ListOutput};

/// Compute each monster's difficulty by the game's rule, beside the stored value
#[derive(clap::Args)]
#[command(after_help = "Examples:
  romdelve slashem difficulty /usr/lib/games/slashem/slashem
  romdelve nethack difficulty /usr/lib/games/nethack/nethack-console --monster 'killer bee'")]
pub struct Args {
    #[command(flatten)]
    file: File,

    /// Show one monster, by name or id, with each term of its sum
    #[arg(long, value_name = "NAME")]
    monster: Option<String>,

    #[command(flatten)]
    output: ListOutput,
}

#[derive(Serialize)]
struct Ratings<'game> {
    monsters: Vec<Rating<'game>>,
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

impl Args {
    pub fn run(self) -> Result<()> {
        let game = self.file.open()?;
        let one = self.monster.map(|wanted| game.monster(&wanted)).transpose()?;
        let chosen = one.map_or(game.monsters(), std::slice::from_ref);
        let monsters = chosen.iter().map(|monster| Rating::new(monster, game.difficulty(monster), one.is_some()));
        let ratings = Ratings { monsters: monsters.collect() };
        let columns = ["id", "name", "level", "difficulty", "stored"];
        self.output.print(&ratings, &columns, &ratings.monsters, || match (one, &ratings.monsters[..]) {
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
