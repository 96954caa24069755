use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use romdelve::games::rogue::{Arrival, Defender, Monster, Outcome, Random, Rogue, Spawn, Threat};
use romdelve::{Game, number};
use serde::Serialize;

use super::Answer;
use super::changes::Changes;
use super::output::{self, Output};
use super::source::naming;

/// From far past enchanted plate mail to no armour at all.
const ARMOR_CLASSES: RangeInclusive<i16> = -10..=10;

/// Rogue 5.2 and 5.4: how hard each monster hits, and where it appears
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  romdelve rogue hit --armor-class 6 --bonus 4")]
pub enum Command {
    Hit(HitArgs),
    Spawns(SpawnsArgs),
    Pick(PickArgs),
}

impl Command {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Hit(args) => args.run()?,
            Self::Spawns(args) => args.run()?,
            Self::Pick(args) => args.run()?,
        }
        Ok(Answer::Yes)
    }
}

#[derive(clap::Args)]
struct File {
    /// The game's executable, or a zip that holds it [default: Rogue 5.2's built-in figures]
    #[arg(value_name = "FILE")]
    path: Option<PathBuf>,

    /// Accepted as elsewhere, but never needed: an executable is known by its tables
    #[arg(long, hide = true)]
    allow_modified: bool,

    #[command(flatten)]
    changes: Changes,
}

impl File {
    fn open(&self) -> Result<Rogue> {
        let Some(path) = &self.path else {
            ensure!(self.changes.is_empty(), "the built-in figures cannot be changed; give the executable as FILE");
            return Ok(Rogue::built_in());
        };
        let game = Rogue::open(path).map_err(naming(path))?;
        Ok(self.changes.apply(Game::Rogue(game))?.into_rogue()?)
    }
}

#[derive(Serialize)]
struct Monsters<T> {
    monsters: Vec<T>,
}

/// Give each monster's chance to hit an armour class, and the damage of its turn
///
/// A swing hits (level + armour class + bonus) times in 20, with no automatic hit or miss.
#[derive(clap::Args)]
#[command(after_help = "\
Monsters get +4 against a player who lacks the running flag. A new player lacks it until a spell of \
sleep, fainting or freezing ends, so --bonus 4 is right for the start of a game.

Rogue 5.4 shows 10 minus the armour class as `Arm`. Give that number with --displayed-armor.

Examples:
  romdelve rogue hit --armor-class 6 --bonus 4
  romdelve rogue hit --armor-class -1 --monster dragon")]
pub struct HitArgs {
    #[command(flatten)]
    file: File,

    /// The game's internal armour class, in 5.4 too: 10 bare, 3 in plate mail, and lower is better
    #[arg(long, alias = "armour-class", value_name = "N", required_unless_present = "displayed_armor")]
    #[arg(value_parser = number::parse::<i16>, allow_hyphen_values = true)]
    armor_class: Option<i16>,

    /// The `Arm` that Rogue 5.4 shows, in place of --armor-class
    #[arg(long, alias = "displayed-armour", value_name = "N", conflicts_with = "armor_class")]
    #[arg(value_parser = number::parse::<i8>, allow_hyphen_values = true)]
    displayed_armor: Option<i8>,

    /// Added to each monster's roll; the game adds 4 at the start (see below)
    #[arg(long, value_name = "B", default_value = "0", value_parser = number::parse::<i16>, allow_hyphen_values = true)]
    bonus: i16,

    /// The depth, which matters only past 26, where each one adds a level to every monster
    #[arg(long, value_name = "D", default_value = "1", value_parser = number::parse::<u16>)]
    depth: u16,

    /// Show one monster, by name, letter or id, with its damage distribution and every armour class
    #[arg(long, value_name = "NAME")]
    monster: Option<String>,

    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Detail {
    #[serde(flatten)]
    threat: Threat,
    distribution: Vec<Outcome>,
    armor_classes: Vec<AgainstArmor>,
}

#[derive(Serialize)]
struct AgainstArmor {
    armor_class: i16,
    hit_chance: f64,
    mean_damage: f64,
}

impl HitArgs {
    fn run(self) -> Result<()> {
        let game = self.file.open()?;
        let armor_class = self.armor_class.unwrap_or_else(|| 10 - i16::from(self.displayed_armor.unwrap_or(0)));
        let threat = |monster: &Monster, armor_class| {
            monster.threat(Defender::new(armor_class).with_bonus(self.bonus).at_depth(self.depth))
        };
        let name = game.verification().name.as_deref().unwrap_or_default();
        let heading = format!("{name}: against armour class {armor_class}, with a bonus of {}", self.bonus);
        let Some(wanted) = &self.monster else {
            let monsters = game.monsters().iter().map(|monster| threat(monster, armor_class));
            let all = Monsters { monsters: monsters.collect::<Result<_, _>>()? };
            return self.output.print(&all, || format!("{heading}\n\n{}", threats(&game, &all.monsters)));
        };
        let monster = game.monster(wanted)?;
        let mut armor_classes = Vec::new();
        for armor_class in ARMOR_CLASSES.rev() {
            let Threat { hit_chance, mean_damage, .. } = threat(monster, armor_class)?;
            armor_classes.push(AgainstArmor { armor_class, hit_chance, mean_damage });
        }
        let threat = threat(monster, armor_class)?;
        let detail = Detail { distribution: threat.distribution(), threat, armor_classes };
        self.output.print(&Monsters { monsters: vec![&detail] }, || format!("{heading}\n\n{}", detail.describe(&game)))
    }
}

fn threats(game: &Rogue, threats: &[Threat]) -> String {
    let rows = threats.iter().map(|threat| {
        let monster = &game.monsters()[usize::from(threat.id)];
        vec![
            monster.letter.to_string(),
            threat.name.clone(),
            threat.level.to_string(),
            monster.damage.replace("%%%", "0"),
            threat.swings.to_string(),
            format!("{:.0}%", threat.hit_chance * 100.0),
            format!("{:.3}", threat.mean_damage),
            threat.max_damage.to_string(),
        ]
    });
    output::table(&["", "name", "level", "dice", "swings", "each hits", "mean damage", "most"], rows)
}

impl Detail {
    fn describe(&self, game: &Rogue) -> String {
        let outcomes = self.distribution.iter().enumerate().map(|(index, outcome)| {
            let or_more = self.distribution[index..].iter().map(|outcome| outcome.chance).sum();
            vec![outcome.damage.to_string(), output::percent(outcome.chance), output::percent(or_more)]
        });
        let armors = self.armor_classes.iter().map(|&AgainstArmor { armor_class, hit_chance, mean_damage }| {
            let (shown, hits) = (10 - armor_class, format!("{:.0}%", hit_chance * 100.0));
            vec![armor_class.to_string(), shown.to_string(), hits, format!("{mean_damage:.3}")]
        });
        [
            threats(game, std::slice::from_ref(&self.threat)),
            output::table(&["damage", "chance", "or more"], outcomes),
            output::table(&["armour class", "5.4 shows", "each hits", "mean damage"], armors),
        ]
        .join("\n")
    }
}

#[derive(clap::Args)]
struct Level {
    /// The level's depth, from 1
    #[arg(long, value_name = "D", value_parser = number::parse::<u16>, allow_negative_numbers = true)]
    depth: u16,

    /// Choose a monster that wanders in later, and not one placed with the level
    #[arg(long)]
    wandering: bool,
}

impl Level {
    fn arrival(&self) -> Arrival {
        if self.wandering { Arrival::Wandering } else { Arrival::Placed }
    }
}

/// Give each monster's chance of being chosen at a depth
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve rogue spawns --depth 26 --wandering")]
pub struct SpawnsArgs {
    #[command(flatten)]
    file: File,
    #[command(flatten)]
    level: Level,
    #[command(flatten)]
    output: Output,
}

impl SpawnsArgs {
    fn run(self) -> Result<()> {
        let all = Monsters { monsters: self.file.open()?.spawns(self.level.depth, self.level.arrival())? };
        self.output.print(&all, || {
            let mut likeliest_first: Vec<&Spawn> = all.monsters.iter().collect();
            likeliest_first.sort_by(|a, b| b.chance.total_cmp(&a.chance));
            let row = |spawn: &Spawn| vec![spawn.letter.to_string(), spawn.name.clone(), output::percent(spawn.chance)];
            output::table(&["", "name", "chance"], likeliest_first.into_iter().map(row))
        })
    }
}

/// Choose monsters back to back from a generator state, as the game does
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve rogue pick --depth 13 --seed 1")]
pub struct PickArgs {
    #[command(flatten)]
    file: File,
    #[command(flatten)]
    level: Level,

    /// The generator's 32-bit state
    #[arg(long, value_name = "S", value_parser = number::parse::<u32>)]
    seed: u32,

    /// How many to choose
    #[arg(long, value_name = "N", default_value = "10", value_parser = number::parse::<u16>)]
    count: u16,

    #[command(flatten)]
    output: Output,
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

impl PickArgs {
    fn run(self) -> Result<()> {
        let game = self.file.open()?;
        let mut random = Random::new(self.seed);
        let mut monsters = Vec::new();
        for _ in 0..self.count {
            let monster = game.pick(self.level.depth, self.level.arrival(), &mut random)?;
            monsters.push(Picked { id: monster.id, letter: monster.letter, name: &monster.name });
        }
        let picks = Picks { monsters, state: random.state() };
        self.output.print(&picks, || {
            let rows = picks.monsters.iter().map(|picked| vec![picked.letter.to_string(), picked.name.to_owned()]);
            format!("{}\nstate  {:#010x}", output::table(&["", "name"], rows), picks.state)
        })
    }
}
