//! Following one monster through the dungeon.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::{Absence, Level, Monster, Slashem};
use crate::Result;

/// One monster's chance of being chosen at each of some depths.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Locations {
    /// The monster's id.
    pub id: u16,
    /// The monster's name.
    pub name: String,
    /// The difficulty by which it is let in.
    pub difficulty: i32,
    /// Its weight where it is let in; 0 if no such level gives it, whatever its depth.
    pub weight: i32,
    /// Why its weight is 0, if it is.
    pub absence: Option<Absence>,
    /// Every depth that was asked about, even where the chance is 0.
    pub depths: Vec<DepthChance>,
}

/// The chance that one choice at a depth gives a monster.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DepthChance {
    /// The depth.
    pub depth: u16,
    /// From 0 to 1.
    pub chance: f64,
    /// The weight of all the monsters that are let in there.
    pub total_weight: i32,
}

impl Slashem {
    /// Depths that reach past the bottom of Gehennom in either game.
    pub const DEPTHS: RangeInclusive<u16> = 1..=64;

    /// The chance that `monster` is the one chosen on a level like `level`, at each of `depths` in place of its own.
    pub fn locations(&self, monster: &Monster, depths: RangeInclusive<u16>, level: Level) -> Result<Locations> {
        let candidates = self.candidates(level);
        let own = candidates.iter().find(|candidate| candidate.monster.id == monster.id);
        let (difficulty, weight) = (self.difficulty_in_play(monster), own.map_or(0, |own| own.weight));
        let mut weight_by_difficulty = BTreeMap::new();
        for candidate in &candidates {
            *weight_by_difficulty.entry(candidate.difficulty).or_insert(0) += candidate.weight;
        }
        let chance_at = |depth| {
            let window = self.difficulty_window(level.at_depth(depth)?);
            let is_chosen = weight > 0 && window.contains(&difficulty);
            let total_weight = weight_by_difficulty.range(window).map(|(_, weight)| weight).sum();
            let chance = if is_chosen { f64::from(weight) / f64::from(total_weight) } else { 0.0 };
            Ok(DepthChance { depth, chance, total_weight })
        };
        let depths = depths.map(chance_at).collect::<Result<_>>()?;
        let absence = self.absence(monster, level);
        Ok(Locations { id: monster.id, name: monster.name.clone(), difficulty, weight, absence, depths })
    }
}
