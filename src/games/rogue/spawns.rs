//! The choice of a monster by depth (`randmonster`), and the generator behind it.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::{DepthList, LETTERS, Monster, Rogue};
use crate::{Error, Result};

/// The sides of the roll that is added to the depth, and of the one that replaces a result off the list.
const SPREAD: u16 = 10;
const FALLBACK: u16 = 5;
/// The game takes 5 from depth plus roll, and 1 more for a place that counts from 0.
const SETBACK: usize = 6;

/// How a monster comes to be on a level. Each way has its own list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    /// Made with the level.
    Placed,
    /// Made later, to hunt the player.
    Wandering,
}

/// A monster that the choice can give.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spawn {
    /// The monster's id.
    pub id: u16,
    /// The monster's letter.
    pub letter: char,
    /// The monster's name.
    pub name: String,
    /// From 0 to 1.
    pub chance: f64,
}

/// One monster's chance of being chosen at each of some depths.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Locations {
    /// The monster's id.
    pub id: u16,
    /// The monster's letter.
    pub letter: char,
    /// The monster's name.
    pub name: String,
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
}

/// The game's random number generator.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Random(u32);

impl Random {
    /// A generator in this state.
    pub fn new(state: u32) -> Self {
        Self(state)
    }

    /// The present state.
    pub fn state(self) -> u32 {
        self.0
    }

    /// The game's `rnd`: a number from 0 to `range` - 1. A `range` of 0 gives 0 without a draw.
    pub fn below(&mut self, range: u16) -> u16 {
        if range == 0 {
            return 0;
        }
        self.0 = self.0.wrapping_mul(11109).wrapping_add(13849);
        (self.0 >> 16) as u16 % range
    }
}

impl Rogue {
    /// The depths at which the choice differs. Any deeper one chooses as the last of these does.
    pub const DEPTHS: RangeInclusive<u16> = 1..=32;

    /// Each monster that can be chosen at `depth`, with its chance, from A to Z.
    pub fn spawns(&self, depth: u16, arrival: Arrival) -> Result<Vec<Spawn>> {
        let ways = self.ways(depth, arrival)?;
        let total: u16 = ways.iter().sum();
        let spawn = |(monster, ways): (&Monster, u16)| Spawn {
            id: monster.id,
            letter: monster.letter,
            name: monster.name.clone(),
            chance: f64::from(ways) / f64::from(total),
        };
        Ok(self.monsters.iter().zip(ways).filter(|&(_, ways)| ways > 0).map(spawn).collect())
    }

    /// The chance that `monster` is the one chosen, at each of `depths`.
    pub fn locations(&self, monster: &Monster, depths: RangeInclusive<u16>, arrival: Arrival) -> Result<Locations> {
        let chance_at = |depth| {
            let spawn = self.spawns(depth, arrival)?.into_iter().find(|spawn| spawn.id == monster.id);
            Ok(DepthChance { depth, chance: spawn.map_or(0.0, |spawn| spawn.chance) })
        };
        let depths = depths.map(chance_at).collect::<Result<_>>()?;
        Ok(Locations { id: monster.id, letter: monster.letter, name: monster.name.clone(), depths })
    }

    /// Chooses one monster for `depth`, drawing from `random` as the game does.
    pub fn pick(&self, depth: u16, arrival: Arrival, random: &mut Random) -> Result<&Monster> {
        // This refuses a depth at which the loop would never end.
        self.ways(depth, arrival)?;
        loop {
            let position = position(depth, random.below(SPREAD), || random.below(FALLBACK));
            if let Some(id) = self.list(arrival)[position] {
                return Ok(&self.monsters[usize::from(id)]);
            }
        }
    }

    /// For each monster, how many of the 50 pairs of rolls give it. A gap starts again, so it drops out.
    fn ways(&self, depth: u16, arrival: Arrival) -> Result<[u16; LETTERS]> {
        if depth == 0 {
            return Err(Error::invalid("depth", depth, "the dungeon starts at 1"));
        }
        let mut ways = [0; LETTERS];
        for roll in 0..SPREAD {
            for id in (0..FALLBACK).filter_map(|fallback| self.list(arrival)[position(depth, roll, || fallback)]) {
                ways[usize::from(id)] += 1;
            }
        }
        if ways == [0; LETTERS] {
            let why = "this build's list has only gaps there, so the game would hang";
            return Err(Error::invalid("depth", depth, why));
        }
        Ok(ways)
    }

    fn list(&self, arrival: Arrival) -> &DepthList {
        match arrival {
            Arrival::Placed => &self.placed,
            Arrival::Wandering => &self.wandering,
        }
    }
}

/// The place in a list, from 0.
fn position(depth: u16, roll: u16, fallback: impl FnOnce() -> u16) -> usize {
    match (usize::from(depth) + usize::from(roll)).checked_sub(SETBACK) {
        None => fallback().into(),
        Some(LETTERS..) => LETTERS - usize::from(FALLBACK) + usize::from(fallback()),
        Some(position) => position,
    }
}
