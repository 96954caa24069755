//! What a monster does to the player in one turn (`roll_em` and `swing`).

use std::ops::RangeInclusive;

use serde::Serialize;

use super::Monster;
use super::dice::Dice;
use crate::{Error, Result};

/// The depth of the Amulet, below which monsters grow.
const AMULET_DEPTH: u16 = 26;
/// The strengths that add nothing to the roll or the damage, in both versions.
const NEUTRAL_STRENGTH: RangeInclusive<i32> = 7..=15;

/// The player, as the to-hit rule sees them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
    /// Its swings in a turn: one for each group of dice.
    pub swings: usize,
    /// The chance that one swing hits.
    pub hit_chance: f64,
    /// The damage of a turn in which every swing hits and every die is at its highest.
    pub max_damage: u32,
    /// The mean damage of a turn, misses included.
    pub mean_damage: f64,
    #[serde(skip)]
    dice: Vec<Dice>,
}

/// The chance that a turn does exactly this much damage.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Hit points lost.
    pub damage: u32,
    /// From 0 to 1.
    pub chance: f64,
}

impl Defender {
    /// A player with the game's internal `armor_class`: 10 bare, and lower is better. 5.4 shows 10 minus it.
    pub fn new(armor_class: i16) -> Self {
        Self { armor_class, bonus: 0, depth: 1 }
    }

    /// The same player with `bonus` added to each monster's roll. The game gives 4 against one who
    /// lacks the running flag, as a new player does.
    pub fn with_bonus(self, bonus: i16) -> Self {
        Self { bonus, ..self }
    }

    /// The same player at `depth`. Each one past 26 adds a level to every monster.
    pub fn at_depth(self, depth: u16) -> Self {
        Self { depth, ..self }
    }
}

impl Monster {
    /// What this monster does to `defender` in a turn. Special attacks, such as rust, are not counted.
    pub fn threat(&self, defender: Defender) -> Result<Threat> {
        if !NEUTRAL_STRENGTH.contains(&self.strength) {
            let allowed = "only strengths from 7 to 15, which add nothing, are modelled";
            return Err(Error::invalid(format!("{}'s strength", self.name), self.strength, allowed));
        }
        let dice = Dice::parse_all(&self.damage)
            .ok_or_else(|| Error::invalid("damage", &self.damage, "write it as 1d8/3d10"))?;
        let level = i64::from(self.level) + i64::from(defender.depth.saturating_sub(AMULET_DEPTH));
        // A roll of 0-19 plus the bonus must reach 20 - level - armour class.
        let hitting_rolls = (level + i64::from(defender.armor_class) + i64::from(defender.bonus)).clamp(0, 20) as u32;
        let twice_the_mean: u32 = dice.iter().map(|dice| dice.twice_the_mean()).sum();
        Ok(Threat {
            id: self.id,
            name: self.name.clone(),
            level,
            swings: dice.len(),
            hit_chance: f64::from(hitting_rolls) / 20.0,
            max_damage: dice.iter().map(|dice| dice.greatest()).sum(),
            mean_damage: f64::from(hitting_rolls * twice_the_mean) / 40.0,
            dice,
        })
    }
}

impl Threat {
    /// Each amount of damage that a turn can do, from the least. The chances sum to 1.
    pub fn distribution(&self) -> Vec<Outcome> {
        let mut chances = vec![1.0];
        for dice in &self.dice {
            let mut after = (0..dice.count).fold(chances.clone(), |before, _| add_die(&before, dice.sides));
            for (damage, chance) in after.iter_mut().enumerate() {
                let on_a_miss = chances.get(damage).unwrap_or(&0.0);
                *chance = *chance * self.hit_chance + on_a_miss * (1.0 - self.hit_chance);
            }
            chances = after;
        }
        (0..)
            .zip(chances)
            .filter(|&(_, chance)| chance > 0.0)
            .map(|(damage, chance)| Outcome { damage, chance })
            .collect()
    }
}

fn add_die(before: &[f64], sides: u32) -> Vec<f64> {
    let mut after = vec![0.0; before.len() + sides as usize];
    for (damage, chance) in before.iter().enumerate() {
        for total in &mut after[damage + 1..=damage + sides as usize] {
            *total += chance / f64::from(sides);
        }
    }
    after
}
