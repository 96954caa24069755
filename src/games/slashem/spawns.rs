//! The random choice of a monster for a level (`rndmonst`).

use std::ops::RangeInclusive;

use serde::Serialize;

use super::{Monster, Slashem};
use crate::{Error, Result};

/// The choice stops at this row. Player roles and quest monsters follow it.
const FIRST_SPECIAL: &str = "long worm tail";

/// The level that a monster is chosen for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Level {
    depth: i32,
    player_level: i32,
    alignment: Alignment,
    gehennom: bool,
}

/// The alignment of a level or its branch. It is not the player's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Alignment {
    /// As the main dungeon is.
    #[default]
    Unaligned,
    /// Favours monsters with a high alignment.
    Lawful,
    /// Favours monsters with an alignment near 0.
    Neutral,
    /// Favours monsters with a low alignment.
    Chaotic,
}

/// A monster that the choice can give.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spawn {
    /// The monster's id.
    pub id: u16,
    /// The monster's name.
    pub name: String,
    /// The difficulty that let it in.
    pub difficulty: i32,
    /// Its frequency, plus the bonus for the level's alignment.
    pub weight: i32,
    /// Its weight over the total weight.
    pub chance: f64,
}

/// All that the choice can give on one level.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spawns {
    /// The lowest difficulty that the level admits.
    pub min_difficulty: i32,
    /// The highest.
    pub max_difficulty: i32,
    /// The sum of the monsters' weights.
    pub total_weight: i32,
    /// The monsters, in the table's order.
    pub monsters: Vec<Spawn>,
}

/// Why a level never gives a monster, at any depth.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Absence {
    /// It is unique, so no level gives it.
    Unique,
    /// Its flags or its place in the table keep it off every level.
    NeverRandom,
    /// Only a level in Gehennom gives it.
    GehennomOnly,
    /// Only a level outside Gehennom gives it.
    NotInGehennom,
    /// Its frequency is 0, and this level's alignment adds nothing to that.
    NoWeight,
}

/// A monster that a level can give, if its difficulty suits the depth.
pub(super) struct Candidate<'game> {
    pub monster: &'game Monster,
    pub difficulty: i32,
    pub weight: i32,
}

impl Level {
    /// An unaligned level outside Gehennom, at a `depth` from 1, for a `player_level` from 1 to 30.
    ///
    /// `depth` is the one that the game counts, which is not always the one that it shows. NetHack counts each level
    /// climbed in Sokoban or Vlad's Tower as one deeper. With the Amulet, both games count the deepest level reached.
    pub fn new(depth: u16, player_level: u8) -> Result<Self> {
        if !(1..=30).contains(&player_level) {
            return Err(Error::invalid("player level", player_level, "it must be from 1 to 30"));
        }
        Self { depth: 1, player_level: player_level.into(), alignment: Alignment::Unaligned, gehennom: false }
            .at_depth(depth)
    }

    /// The same level at another depth.
    pub fn at_depth(self, depth: u16) -> Result<Self> {
        if depth == 0 {
            return Err(Error::invalid("depth", depth, "the dungeon starts at 1"));
        }
        Ok(Self { depth: depth.into(), ..self })
    }

    /// The same level with this alignment.
    pub fn aligned(self, alignment: Alignment) -> Self {
        Self { alignment, ..self }
    }

    /// The same level inside Gehennom, or outside it.
    pub fn in_gehennom(self, gehennom: bool) -> Self {
        Self { gehennom, ..self }
    }

    fn admits(self, monster: &Monster) -> bool {
        let is_barred = if self.gehennom {
            monster.is_generated("not_in_gehennom") || monster.alignment > 0
        } else {
            monster.is_generated("gehennom_only")
        };
        is_random(monster) && !is_barred
    }
}

fn is_random(monster: &Monster) -> bool {
    !monster.is_generated("unique") && !monster.is_generated("never_random")
}

impl Slashem {
    /// The difficulties that `level` admits.
    pub fn difficulty_window(&self, level: Level) -> RangeInclusive<i32> {
        level.depth / 6..=(level.depth + level.player_level + self.variant.window_rounding) / 2
    }

    /// Each monster that can be chosen for `level`, with its exact chance, in the table's order.
    ///
    /// An executable is judged by the difficulties that it stores, as the game is. YAML is judged by
    /// computed ones, so that edits count.
    pub fn spawns(&self, level: Level) -> Spawns {
        let window = self.difficulty_window(level);
        let mut candidates = self.candidates(level);
        candidates.retain(|candidate| window.contains(&candidate.difficulty));
        let total_weight = candidates.iter().map(|candidate| candidate.weight).sum();
        let monsters = candidates.into_iter().map(|Candidate { monster, difficulty, weight }| {
            let chance = f64::from(weight) / f64::from(total_weight);
            Spawn { id: monster.id, name: monster.name.clone(), difficulty, weight, chance }
        });
        let (min_difficulty, max_difficulty) = window.into_inner();
        Spawns { min_difficulty, max_difficulty, total_weight, monsters: monsters.collect() }
    }

    /// The monsters that a level like this one can give at some depth.
    pub(super) fn candidates(&self, level: Level) -> Vec<Candidate<'_>> {
        let admitted = self.split_at_special().0.iter().filter(|monster| level.admits(monster));
        let candidates = admitted.map(|monster| Candidate {
            monster,
            difficulty: self.difficulty_in_play(monster),
            weight: self.weight(monster, level.alignment),
        });
        candidates.filter(|candidate| candidate.weight > 0).collect()
    }

    /// Why a level like this one never gives `monster`; `None` if it does at some depth.
    pub(super) fn absence(&self, monster: &Monster, level: Level) -> Option<Absence> {
        let is_in_reach = self.split_at_special().0.iter().any(|other| other.id == monster.id);
        let [outside, inside] = [false, true].map(|gehennom| level.in_gehennom(gehennom).admits(monster));
        if monster.is_generated("unique") {
            Some(Absence::Unique)
        } else if !is_in_reach || !(outside || inside) {
            Some(Absence::NeverRandom)
        } else if !level.admits(monster) {
            Some(if inside { Absence::GehennomOnly } else { Absence::NotInGehennom })
        } else {
            (self.weight(monster, level.alignment) <= 0).then_some(Absence::NoWeight)
        }
    }

    pub(super) fn difficulty_in_play(&self, monster: &Monster) -> i32 {
        let stored = monster.stored_difficulty.filter(|_| self.place.is_some());
        stored.unwrap_or_else(|| self.difficulty(monster).value)
    }

    /// The monsters that ask to be generated but come after `long worm tail`, where the choice stops.
    pub fn out_of_reach(&self) -> impl Iterator<Item = &Monster> {
        self.split_at_special().1.iter().filter(|monster| monster.frequency > 0 && is_random(monster))
    }

    fn split_at_special(&self) -> (&[Monster], &[Monster]) {
        self.monsters.split_at(self.monsters.iter().take_while(|monster| monster.name != FIRST_SPECIAL).count())
    }

    /// The monster's frequency, and the game's `align_shift`.
    fn weight(&self, monster: &Monster, level: Alignment) -> i32 {
        let (alignment, step) = (i32::from(monster.alignment), self.variant.alignment_weight);
        let bonus = match level {
            Alignment::Unaligned => 0,
            Alignment::Lawful => (20 + alignment) / (2 * step),
            Alignment::Neutral => (20 - alignment.abs()) / step,
            Alignment::Chaotic => (20 - alignment) / (2 * step),
        };
        i32::from(monster.frequency) + bonus
    }
}
