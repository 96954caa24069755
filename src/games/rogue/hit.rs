//! What a monster does to the player in an attack (`roll_em` and `swing`), and in a turn (`move_monst`).

use std::ops::RangeInclusive;

use serde::Serialize;

use super::dice::{self, Dice, Outcome};
use super::version::Release;
use super::{Monster, Rogue};
use crate::{Error, Result};

/// The sides of the die that is rolled for a swing.
const ROLLS: u32 = 20;
/// The depth of the Amulet, below which monsters grow.
const AMULET_DEPTH: u16 = 26;
/// The strengths that add nothing to the roll or the damage, in both versions.
const NEUTRAL_STRENGTH: RangeInclusive<i32> = 7..=15;
/// The armour class of a player without armour.
const BARE: i16 = 10;
/// From far past enchanted plate mail to no armour at all.
const ARMOR_CLASSES: RangeInclusive<i16> = -10..=BARE;

/// The player, as the to-hit rule sees them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Defender {
    armor_class: i16,
    bonus: i16,
    depth: u16,
}

/// A monster's attack on a [`Defender`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Threat {
    /// The monster's id.
    pub id: u16,
    /// The monster's name.
    pub name: String,
    /// Its level at the defender's depth.
    pub level: i64,
    /// Its swings in one attack: one for each group of dice.
    pub swings: usize,
    /// The chance that one swing hits.
    pub hit_chance: f64,
    /// The damage of one attack in which every swing hits and every die is at its highest.
    pub max_damage: u32,
    /// The mean damage of one attack, misses included.
    pub mean_damage: f64,
    /// 2 where the game hastes every monster, as 5.4 does past depth 29, and otherwise 1.
    pub attacks_per_turn: u8,
    /// Its swings in all the attacks of a turn.
    pub turn_swings: usize,
    /// The greatest damage of a turn.
    pub turn_max_damage: u32,
    /// The mean damage of a turn.
    pub turn_mean_damage: f64,
    /// What it does besides rolling its dice, which these figures leave out.
    pub not_counted: Option<String>,
    #[serde(skip)]
    dice: Vec<Dice>,
}

/// What a monster does against one armour class. The figures are those of a [`Threat`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AgainstArmor {
    /// The game's internal armour class.
    pub armor_class: i16,
    /// What the game's status line shows for it.
    pub displayed_armor: i16,
    /// The chance that one swing hits.
    pub hit_chance: f64,
    /// The mean damage of one attack.
    pub mean_damage: f64,
    /// The mean damage of a turn.
    pub turn_mean_damage: f64,
}

impl Defender {
    /// What monsters add to their roll against a player who lacks the running flag, as a new player does.
    pub const NEW_PLAYER_BONUS: i16 = 4;

    /// A player with the game's internal `armor_class`: 10 bare, and lower is better.
    pub fn new(armor_class: i16) -> Self {
        Self { armor_class, bonus: 0, depth: 1 }
    }

    /// The same player with `bonus` added to each monster's roll; see [`Self::NEW_PLAYER_BONUS`].
    pub fn with_bonus(self, bonus: i16) -> Self {
        Self { bonus, ..self }
    }

    /// The same player at `depth`. Each one past 26 adds a level to every monster, and past 29 Rogue 5.4 hastes them.
    pub fn at_depth(self, depth: u16) -> Self {
        Self { depth, ..self }
    }

    /// The game's internal armour class.
    pub fn armor_class(self) -> i16 {
        self.armor_class
    }
}

impl Release {
    /// What the status line shows for an armour class, and also the reverse (`status` in io.c).
    fn displayed(self, armor: i16) -> i16 {
        match self {
            Self::V5_2 => armor,
            Self::V5_4 => BARE - armor,
        }
    }
}

impl Rogue {
    /// The player whose status line shows this armour. Rogue 5.2 shows the armour class, and 5.4 shows 10 minus it.
    pub fn defender_showing(&self, armor: i8) -> Defender {
        Defender::new(self.monsters[0].release.displayed(armor.into()))
    }

    /// What each monster does to `defender`, from A to Z.
    pub fn threats(&self, defender: Defender) -> Result<Vec<Threat>> {
        self.monsters.iter().map(|monster| monster.threat(defender)).collect()
    }
}

impl Monster {
    /// What this monster does to `defender`. Special attacks, such as rust, are named but not counted.
    pub fn threat(&self, defender: Defender) -> Result<Threat> {
        if !NEUTRAL_STRENGTH.contains(&self.strength) {
            let allowed = "only strengths from 7 to 15, which add nothing, are modelled";
            return Err(Error::invalid(format!("{}'s strength", self.name), self.strength, allowed));
        }
        let dice = Dice::parse_all(&self.damage)
            .ok_or_else(|| Error::invalid("damage", &self.damage, "write it as 1d8/3d10"))?;
        let level = i64::from(self.level) + i64::from(defender.depth.saturating_sub(AMULET_DEPTH));
        // A roll of 0-19 plus the bonus must reach 20 - level - armour class.
        let edge = level + i64::from(defender.armor_class) + i64::from(defender.bonus);
        let hitting_rolls = edge.clamp(0, ROLLS.into()) as u32;
        let twice_the_mean: u32 = dice.iter().map(|dice| dice.twice_the_mean()).sum();
        let mean_damage = f64::from(hitting_rolls * twice_the_mean) / f64::from(2 * ROLLS);
        let max_damage = dice.iter().map(|dice| dice.greatest()).sum();
        let version = self.release.version();
        let attacks_per_turn = if version.hastes_past.is_some_and(|depth| defender.depth > depth) { 2 } else { 1 };
        Ok(Threat {
            id: self.id,
            name: self.name.clone(),
            level,
            swings: dice.len(),
            hit_chance: f64::from(hitting_rolls) / f64::from(ROLLS),
            max_damage,
            mean_damage,
            attacks_per_turn,
            turn_swings: dice.len() * usize::from(attacks_per_turn),
            turn_max_damage: max_damage * u32::from(attacks_per_turn),
            turn_mean_damage: mean_damage * f64::from(attacks_per_turn),
            not_counted: version.not_counted.get(&self.letter).cloned(),
            dice,
        })
    }

    /// What this monster would do to `defender` in each armour class from 10 to -10.
    pub fn against_each_armor(&self, defender: Defender) -> Result<Vec<AgainstArmor>> {
        let against = |armor_class| {
            let Threat { hit_chance, mean_damage, turn_mean_damage, .. } =
                self.threat(Defender { armor_class, ..defender })?;
            let displayed_armor = self.release.displayed(armor_class);
            Ok(AgainstArmor { armor_class, displayed_armor, hit_chance, mean_damage, turn_mean_damage })
        };
        ARMOR_CLASSES.rev().map(against).collect()
    }
}

impl Threat {
    /// Each amount of damage that one attack can do, from the least. The chances sum to 1.
    pub fn distribution(&self) -> Vec<Outcome> {
        dice::distribution(&self.dice, self.hit_chance)
    }

    /// The same for all the attacks of a turn.
    pub fn turn_distribution(&self) -> Vec<Outcome> {
        dice::distribution(&self.dice.repeat(self.attacks_per_turn.into()), self.hit_chance)
    }
}
