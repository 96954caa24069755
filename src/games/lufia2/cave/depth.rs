//! Which floors the cave has.

use std::ops::RangeInclusive;

use super::{Cave, LAST_RANDOM_FLOOR, Visit, check_range};
use crate::{Error, Result};

impl Cave<'_> {
    /// The floor on which a descent starts: 1, unless an Archipelago seed says otherwise.
    pub fn first_floor(&self) -> u8 {
        self.game.archipelago().map_or(1, |seed| seed.first_floor.max(1))
    }

    /// The last floor, which is a fixed map: 99, unless the image says otherwise.
    pub fn final_floor(&self) -> u8 {
        self.code.compared_byte("final_floor").unwrap_or(LAST_RANDOM_FLOOR + 1)
    }

    /// The floors that are generated: from the first to the one above the final floor.
    pub fn random_floors(&self) -> RangeInclusive<u8> {
        // The game counts floors in a byte, so a final floor of 0 comes after 255.
        self.first_floor()..=self.final_floor().wrapping_sub(1)
    }

    pub(crate) fn check_random_floor(&self, floor: u8) -> Result<()> {
        let (floors, fixed) = (self.random_floors(), self.final_floor());
        let allowed = match floors {
            _ if floors.contains(&floor) => return Ok(()),
            _ if floors.is_empty() => format!("this image has no random floor, since its final floor is {fixed}"),
            _ => format!("the random floors are {}-{} ({fixed} is a fixed map)", floors.start(), floors.end()),
        };
        Err(Error::invalid("floor", floor, allowed))
    }

    /// Checks the party, and that the cave has the visit's floor.
    pub(super) fn check_visit(&self, visit: &Visit) -> Result<()> {
        check_range("floor", visit.floor, self.first_floor(), self.random_floors().end().saturating_add(1))?;
        visit.check_party_state()
    }
}

/// Rising floors in words: `floor 3`, or `floors 1-3, 7`.
pub fn floors_in_words(floors: &[u8]) -> String {
    let range = |run: &[u8]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let ranges: Vec<String> = floors.chunk_by(|floor, next| floor.checked_add(1) == Some(*next)).map(range).collect();
    format!("{} {}", if floors.len() == 1 { "floor" } else { "floors" }, ranges.join(", "))
}
