//! The six places for enemies, and the letters that tell those of one kind apart.
//!
//! The routines are named for the Japanese game's letters. This release shows letter 0 as the digit 1.

use std::ops::RangeInclusive;

use super::Unit;
use crate::{Error, Result};

pub(super) const PLACES: usize = 6;
const KIND_LIMIT: usize = 5;
const LETTERS: u8 = 9;
/// How far the game steps in search of a free letter.
const STEP_LIMIT: usize = 32;
const DJINN: RangeInclusive<u16> = 158..=171;

/// The enemy side of a battle.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Roster {
    units: [Option<Unit>; PLACES],
    kinds: Vec<Kind>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Kind {
    enemy: u16,
    last_letter: Option<u8>,
    /// A bit for each letter in use.
    used: u16,
}

/// The answer to a claim for a letter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// The first of its kind, which needs none.
    First,
    /// The second of its kind. It gets letter 1, and the first is now to be given letter 0.
    Second,
    /// A later one, which gets this letter, 0-8.
    Later(u8),
    /// Five other kinds are listed already, so it gets none.
    NoRoom,
}

impl Claim {
    /// The number that the game's routine returns.
    pub fn code(self) -> i32 {
        match self {
            Self::First => 9,
            Self::Second => 0x8001,
            Self::Later(letter) => letter.into(),
            Self::NoRoom => -1,
        }
    }

    fn letter(self) -> Option<u8> {
        match self {
            Self::Second => Some(1),
            Self::Later(letter) => Some(letter),
            Self::First | Self::NoRoom => None,
        }
    }
}

impl Roster {
    /// The six places, in order.
    pub fn units(&self) -> &[Option<Unit>] {
        &self.units
    }

    /// Claims a letter for `enemy`: the next free one after the last that was given.
    ///
    /// With all nine in use, the one that the search ends on is given again.
    pub fn claim_letter(&mut self, enemy: u16) -> Claim {
        let Some(kind) = self.kinds.iter_mut().find(|kind| kind.enemy == enemy) else {
            if self.kinds.len() == KIND_LIMIT {
                return Claim::NoRoom;
            }
            self.kinds.push(Kind { enemy, last_letter: None, used: 0 });
            return Claim::First;
        };
        let Some(mut letter) = kind.last_letter else {
            (kind.last_letter, kind.used) = (Some(1), 0b11);
            return Claim::Second;
        };
        for _ in 0..STEP_LIMIT {
            letter = (letter + 1) % LETTERS;
            if kind.used >> letter & 1 == 0 {
                break;
            }
        }
        kind.last_letter = Some(letter);
        kind.used |= 1 << letter;
        Claim::Later(letter)
    }

    /// Appends `1` to the first unit of `enemy`, unless it is a Djinni or its name is full.
    pub fn letter_first(&mut self, enemy: u16) {
        if let Some(first) = self.units.iter_mut().flatten().find(|unit| unit.id == enemy && !DJINN.contains(&enemy)) {
            first.append_letter(0);
        }
    }

    /// Claims a letter for `unit`, letters the first of its kind if need be, and puts it in `place`, 0-5.
    pub fn add(&mut self, place: usize, mut unit: Unit) -> Result<Claim> {
        if self.place(place)?.is_some() {
            return Err(Error::invalid("place", place, "an enemy is there; remove it first"));
        }
        let claim = self.claim_letter(unit.id);
        // The game tests bit 15 of the code, which -1 has too.
        if matches!(claim, Claim::Second | Claim::NoRoom) {
            self.letter_first(unit.id);
        }
        // After a full name, the digit's terminator lands on the level.
        if claim.letter().is_some_and(|letter| !unit.append_letter(letter)) {
            unit.level = 0;
        }
        self.units[place] = Some(unit);
        Ok(claim)
    }

    /// Empties `place`, and releases the letter that the unit's name ends in. A name without one frees nothing.
    pub fn remove(&mut self, place: usize) -> Result<Unit> {
        let unit = self.place(place)?.take().ok_or_else(|| Error::invalid("place", place, "no enemy is there"))?;
        let kind = self.kinds.iter_mut().find(|kind| kind.enemy == unit.id);
        if let (Some(kind), Some(digit @ b'1'..=b'9')) = (kind, unit.name.bytes().last()) {
            kind.used &= !(1 << (digit - b'1'));
        }
        Ok(unit)
    }

    fn place(&mut self, place: usize) -> Result<&mut Option<Unit>> {
        self.units.get_mut(place).ok_or_else(|| Error::invalid("place", place, "it must be from 0 to 5"))
    }
}
