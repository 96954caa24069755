//! The Battle Arena's choice of a formation to match the party's level.

use serde::Serialize;

use super::random::{Random, chance_of};
use super::records::{ExclusionRecord, FormationRecord, Record, enemy_row};
use super::{GoldenSun, battle};
use crate::{Error, Result};

const ACTIVE_PARTY: usize = 4;
const POOL_SIZE: usize = 32;
/// An enemy up to this level need not have been defeated.
const FREE_LEVEL: u8 = 3;
/// How far above the target a formation's average may be.
const HEADROOM: u8 = 3;

/// The enemies that the party has defeated.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Defeated {
    /// Every one. The arena still leaves out those on its exclusion list.
    #[default]
    All,
    /// Those with these ids.
    Only(Vec<u16>),
    /// It does not matter (the game's flag 0x174), so even the excluded ones can be met.
    Ignored,
}

/// A formation's average level, or why it has none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Average {
    /// The mean over its kinds of enemy, whatever their numbers, rounded down.
    Level(u8),
    /// Every minimum is 0.
    Empty,
    /// It has an enemy above level 3 that has not been defeated.
    Undefeated,
    /// Every maximum is 0.
    NoMembers,
}

/// The party that enters the arena.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Arena {
    party_level: u8,
    wins: i8,
    defeated: Defeated,
}

/// A formation that the arena can pick.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The formation's id.
    pub formation: u16,
    /// Its average level.
    pub average_level: u8,
    /// The levels that its enemies gain: the target minus that average, and as low as -3.
    pub margin: i16,
    /// The share of the generator's draws that pick it.
    pub chance: f64,
}

/// What the arena picked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The formation's id.
    pub formation: u16,
    /// The levels that its enemies gain.
    pub margin: i16,
}

impl Average {
    /// The number that the game's routine returns: the level, or -1, -2 or -3.
    pub fn code(self) -> i16 {
        match self {
            Self::Level(level) => level.into(),
            Self::Empty => -1,
            Self::Undefeated => -2,
            Self::NoMembers => -3,
        }
    }

    /// The level, if there is one.
    pub fn level(self) -> Option<u8> {
        self.code().try_into().ok()
    }

    /// Why there is no level: `empty`, `undefeated` or `no-members`.
    pub fn reason(self) -> Option<&'static str> {
        match self {
            Self::Level(_) => None,
            Self::Empty => Some("empty"),
            Self::Undefeated => Some("undefeated"),
            Self::NoMembers => Some("no-members"),
        }
    }
}

impl Arena {
    /// A party with these levels, of which the first four count. It has no streak and has defeated everything.
    pub fn new(levels: &[u8]) -> Result<Self> {
        if let Some(level) = levels.iter().find(|level| !(1..=99).contains(*level)) {
            return Err(Error::invalid("party level", level, "it must be from 1 to 99"));
        }
        let party_level = mean(&levels[..levels.len().min(ACTIVE_PARTY)])
            .ok_or_else(|| Error::invalid("a party", "of nobody", "give each member's level, such as 12,12,11"))?;
        Ok(Self { party_level, wins: 0, defeated: Defeated::All })
    }

    /// The same party after a streak of `wins`. The game reads the count as a signed byte.
    pub fn with_wins(self, wins: i8) -> Self {
        Self { wins, ..self }
    }

    /// The same party, having defeated these enemies.
    pub fn with_defeated(self, defeated: Defeated) -> Self {
        Self { defeated, ..self }
    }

    /// The level that the arena aims at: the party's mean plus the streak, held to 1-99.
    pub fn target(&self) -> u8 {
        self.party_level.saturating_add_signed(self.wins).clamp(1, 99)
    }
}

impl Defeated {
    fn admits(&self, enemy: u16, excluded: &[u16]) -> bool {
        match self {
            Self::All => !excluded.contains(&enemy),
            Self::Only(defeated) => defeated.contains(&enemy) && !excluded.contains(&enemy),
            Self::Ignored => true,
        }
    }

    fn check(&self) -> Result<()> {
        match self {
            Self::Only(defeated) => defeated.iter().try_for_each(|&id| enemy_row(id).map(drop)),
            Self::All | Self::Ignored => Ok(()),
        }
    }
}

impl GoldenSun {
    /// The average level of a formation. The arena's exclusion list plays no part in it.
    pub fn average_level(&self, formation: u16, defeated: &Defeated) -> Result<Average> {
        defeated.check()?;
        self.average_without(formation, defeated, &[])
    }

    fn average_without(&self, formation: u16, defeated: &Defeated, excluded: &[u16]) -> Result<Average> {
        let record = self.formation_record(formation)?;
        if record.is_empty() {
            return Ok(Average::Empty);
        }
        let mut levels = Vec::new();
        for enemy in record.possible_enemies() {
            let level = self.enemy_record(enemy)?.level;
            if level > FREE_LEVEL && !defeated.admits(enemy, excluded) {
                return Ok(Average::Undefeated);
            }
            levels.push(level);
        }
        Ok(mean(&levels).map_or(Average::NoMembers, Average::Level))
    }

    /// The formations that the arena picks from, at most 32, in the game's order.
    ///
    /// They are not simply the best 32: once the pool is full, each newcomer replaces its lowest
    /// entry, even when the newcomer is lower still.
    pub fn arena_pool(&self, arena: &Arena) -> Result<Vec<Candidate>> {
        arena.defeated.check()?;
        let excluded = self.map_records(|_, record: ExclusionRecord| Ok(record.enemy))?;
        let target = arena.target();
        let mut pool: Vec<(u16, u8)> = Vec::new();
        for formation in 0..FormationRecord::extent().rows {
            let average = match self.average_without(formation, &arena.defeated, &excluded)? {
                Average::Level(average) if average <= target + HEADROOM => average,
                _ => continue,
            };
            if pool.len() < POOL_SIZE {
                pool.push((formation, average));
            } else if let Some(first_lowest) = pool.iter_mut().min_by_key(|(_, average)| *average) {
                *first_lowest = (formation, average);
            }
        }
        let candidate = |(index, &(formation, average_level)): (usize, &(u16, u8))| {
            let margin = i16::from(target) - i16::from(average_level);
            Candidate { formation, average_level, margin, chance: chance_of(index, pool.len()) }
        };
        Ok(pool.iter().enumerate().map(candidate).collect())
    }

    /// Picks from the pool with one draw. An empty pool gives formation 1, unadjusted, with no draw.
    pub fn arena_choice(&self, arena: &Arena, random: &mut Random) -> Result<Choice> {
        let pool = self.arena_pool(arena)?;
        if pool.is_empty() {
            return Ok(Choice { formation: battle::FALLBACK, margin: 0 });
        }
        let Candidate { formation, margin, .. } = pool[random.pick(pool.len())];
        Ok(Choice { formation, margin })
    }
}

/// Rounded down; `None` for no levels.
fn mean(levels: &[u8]) -> Option<u8> {
    levels.iter().copied().map(usize::from).sum::<usize>().checked_div(levels.len()).map(|mean| mean as u8)
}
