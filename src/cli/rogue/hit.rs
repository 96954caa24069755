use std::ops::RangeInclusive;

use anyhow::Result;
use romdelve::games::rogue::{Defender, Monster, Outcome, Rogue, Threat};
use romdelve::number;
use serde::Serialize;

use super::{File, Monsters};
use crate::cli::output::{self, Output};

/// From far past enchanted plate mail to no armour at all.
const ARMOR_CLASSES: RangeInclusive<i16> = -10..=10;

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
pub struct Args {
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

impl Args {
    pub fn run(self) -> Result<()> {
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
