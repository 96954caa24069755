use anyhow::Result;
use romdelve::games::rogue::{AgainstArmor, Defender, Outcome, Rogue, Threat};
use romdelve::number;
use serde::Serialize;

use super::File;
use crate::cli::output::{self, ListOutput, tell};

const COLUMNS: &[&str] = &[
    "id",
    "name",
    "level",
    "swings",
    "hit_chance",
    "max_damage",
    "mean_damage",
    "attacks_per_turn",
    "turn_swings",
    "turn_max_damage",
    "turn_mean_damage",
    "not_counted",
];

/// Give each monster's chance to hit an armour class, and the damage of its turn
///
/// A swing hits (level + armour class + bonus) times in 20, with no automatic hit or miss.
#[derive(clap::Args)]
#[command(after_help = "\
Monsters get +4 against a player who lacks the running flag. A new player lacks it until a spell of \
sleep, fainting or freezing ends, so --bonus 4 is right for the start of a game.

Rogue 5.2 shows the armour class as `Ac`, and 5.4 shows 10 minus it as `Arm`. Neither counts rings of \
protection, so take their bonus off the armour class.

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

    /// The `Ac` or `Arm` that this version shows on its status line, in place of --armor-class
    #[arg(long, alias = "displayed-armour", value_name = "N", conflicts_with = "armor_class")]
    #[arg(value_parser = number::parse::<i8>, allow_hyphen_values = true)]
    displayed_armor: Option<i8>,

    /// Added to each monster's roll; the game adds 4 at the start (see below) [default: 0]
    #[arg(long, value_name = "B", value_parser = number::parse::<i16>, allow_hyphen_values = true)]
    bonus: Option<i16>,

    /// The depth. Each one past 26 adds a level to every monster, and past 29 those of 5.4 attack
    /// twice a turn. Add 1 in a treasure room
    #[arg(long, value_name = "D", default_value = "1", value_parser = number::parse::<u16>)]
    depth: u16,

    /// Show one monster, by name, letter or id, with its damage distribution and every armour class
    #[arg(long, value_name = "NAME")]
    monster: Option<String>,

    #[command(flatten)]
    output: ListOutput,
}

#[derive(Serialize)]
struct Hits<'game> {
    release: Option<&'game str>,
    #[serde(flatten)]
    defender: Defender,
    monsters: Vec<Hit>,
}

#[derive(Serialize)]
struct Hit {
    #[serde(flatten)]
    threat: Threat,
    #[serde(flatten)]
    detail: Option<Detail>,
}

#[derive(Serialize)]
struct Detail {
    distribution: Vec<Outcome>,
    turn_distribution: Vec<Outcome>,
    armor_classes: Vec<AgainstArmor>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let game = self.file.open()?;
        let defender = match self.armor_class {
            Some(armor_class) => Defender::new(armor_class),
            None => game.defender_showing(self.displayed_armor.unwrap_or(0)),
        };
        let defender = defender.with_bonus(self.bonus.unwrap_or(0)).at_depth(self.depth);
        let monsters = match &self.monster {
            Some(wanted) => vec![Hit::in_detail(&game, wanted, defender)?],
            None => game.threats(defender)?.into_iter().map(|threat| Hit { threat, detail: None }).collect(),
        };
        if self.bonus.is_none() {
            let bonus = Defender::NEW_PLAYER_BONUS;
            tell("note", format_args!("a new player faces +{bonus} on each roll; for that, pass --bonus {bonus}"));
        }
        let hits = Hits { release: game.verification().release.as_deref(), defender, monsters };
        self.output.print(&hits, COLUMNS, &hits.monsters, || self.describe(&game, &hits))
    }

    fn describe(&self, game: &Rogue, hits: &Hits) -> String {
        let (name, armor_class) = (game.verification().label(), hits.defender.armor_class());
        let bonus = self.bonus.unwrap_or(0);
        let mut heading = format!("{name}: against armour class {armor_class}, with a bonus of {bonus}\n");
        if hits.monsters.iter().any(|hit| hit.threat.attacks_per_turn > 1) {
            heading += "At this depth every monster is hasted: the swings and damage are those of two attacks.\n";
        }
        let headings = ["", "name", "level", "dice", "swings", "each hits", "mean damage", "most", "not counted"];
        let mut parts = vec![heading, output::table(&headings, hits.monsters.iter().map(|hit| hit.cells(game)))];
        parts.extend(hits.monsters.iter().filter_map(|hit| hit.detail.as_ref()).flat_map(Detail::tables));
        parts.join("\n")
    }
}

impl Hit {
    fn in_detail(game: &Rogue, wanted: &str, defender: Defender) -> Result<Self> {
        let monster = game.monster(wanted)?;
        let threat = monster.threat(defender)?;
        let detail = Detail {
            distribution: threat.distribution(),
            turn_distribution: threat.turn_distribution(),
            armor_classes: monster.against_each_armor(defender)?,
        };
        Ok(Self { threat, detail: Some(detail) })
    }

    fn cells(&self, game: &Rogue) -> Vec<String> {
        let (threat, monster) = (&self.threat, &game.monsters()[usize::from(self.threat.id)]);
        vec![
            monster.letter.to_string(),
            threat.name.clone(),
            threat.level.to_string(),
            monster.damage.replace("%%%", "0"),
            threat.turn_swings.to_string(),
            whole_percent(threat.hit_chance),
            format!("{:.3}", threat.turn_mean_damage),
            threat.turn_max_damage.to_string(),
            threat.not_counted.clone().unwrap_or_default(),
        ]
    }
}

impl Detail {
    fn tables(&self) -> [String; 2] {
        let outcomes = self.turn_distribution.iter().enumerate().map(|(index, outcome)| {
            let or_more = self.turn_distribution[index..].iter().map(|outcome| outcome.chance).sum();
            vec![outcome.damage.to_string(), output::percent(outcome.chance), output::percent(or_more)]
        });
        let armors = self.armor_classes.iter().map(|against| {
            let (hits, damage) = (whole_percent(against.hit_chance), format!("{:.3}", against.turn_mean_damage));
            vec![against.armor_class.to_string(), against.displayed_armor.to_string(), hits, damage]
        });
        [
            output::table(&["damage", "chance", "or more"], outcomes),
            output::table(&["armour class", "shown as", "each hits", "mean damage"], armors),
        ]
    }
}

fn whole_percent(chance: f64) -> String {
    format!("{:.0}%", chance * 100.0)
}
