//! The battery save: four slots, each scrambled with the generator's draws.

use std::ops::Range;
use std::path::Path;

use serde::Serialize;

use crate::Result;
use crate::games::lufia2::cave::generator::scale;
use crate::games::lufia2::cave::stored::without_empty;
use crate::games::lufia2::cave::visit::{check_party, members};
use crate::games::lufia2::cave::{Generator, Visit, check_range, ram};
use crate::io::input;
use crate::snes::state::{self, unusable};

const SLOTS: u8 = 4;
const SLOT_SIZE: usize = 0x800;
/// The flags, the seed and the checksum are not scrambled.
const HEADER_SIZE: usize = 4;
/// In a slot's flags, any of these bits says that it is free.
const FREE: u8 = 0xF0;
/// In the first slot's flags, these bits give the slot that was used last.
const LAST_USED: u8 = 0x03;
const SEED: usize = 1;
const CHECKSUM: Range<usize> = 2..4;
const CHECKSUM_START: u16 = 0x6502;
const IRIS_OWNED: usize = 0x02B;
/// The four members, the last one first.
const PARTY: usize = 0x3CE;

/// The cartridge's save RAM, as an emulator or a flash cartridge keeps it in a `.srm` file.
#[derive(Clone)]
pub struct BatterySave(Vec<u8>);

crate::debug::briefly!(BatterySave {});

/// What a slot has that bears on the cave. Entering the cave takes away levels, spells and items.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SavedGame {
    /// The slot, from 1 to 4.
    pub slot: u8,
    /// What loading the slot seeds the generator with, before it makes [`Self::LOAD_DRAWS`] draws.
    pub seed: u8,
    /// The ids of the party's members.
    pub party: Vec<u8>,
    /// The Iris treasures, 0 to 8, that are owned.
    pub iris_owned: Vec<u8>,
}

impl SavedGame {
    /// One draw unscrambles each byte.
    pub const LOAD_DRAWS: u64 = (SLOT_SIZE - HEADER_SIZE) as u64;

    /// This party as it enters `floor`, having found nothing on the way.
    pub fn visit(&self, floor: u8) -> Visit {
        Visit { party: self.party.clone(), iris_owned: self.iris_owned.clone(), ..Visit::new(floor) }
    }
}

impl BatterySave {
    /// Reads the file, which RetroArch may have compressed.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(input::read(path.as_ref(), input::BINARY_LIMIT)?)
    }

    /// The same, from the file's content.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        let bytes = state::save_ram(bytes)?;
        let least = usize::from(SLOTS) * SLOT_SIZE;
        if bytes.len() < least {
            let size = bytes.len();
            return Err(unusable(format!(
                "this battery save has {size} bytes, and the game's has {least}; give the whole .srm file"
            )));
        }
        Ok(Self(bytes))
    }

    /// All of save RAM, as it is stored.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The slots, of 1 to 4, that hold a game.
    pub fn used_slots(&self) -> Vec<u8> {
        (1..=SLOTS).filter(|&slot| !is_free(self.stored(slot)) && is_whole(self.stored(slot))).collect()
    }

    /// The game in a slot from 1 to 4, or else in the one that was used last.
    pub fn slot(&self, slot: Option<u8>) -> Result<SavedGame> {
        let slot = slot.map_or_else(|| self.usual_slot(), Ok)?;
        check_range("slot", slot, 1, SLOTS)?;
        let stored = self.stored(slot);
        let refusal = |cause: &str| unusable(format!("slot {slot} {cause}; {}", self.other_slots()));
        if is_free(stored) {
            return Err(refusal("is free"));
        }
        if !is_whole(stored) {
            return Err(refusal("fails its checksum, so the game would erase it"));
        }
        let plain = unscrambled(stored);
        let mut party = without_empty(&plain[PARTY..][..ram::PARTY_SLOTS]);
        party.reverse();
        check_party(&party).map_err(|_| refusal("holds no party, so it is of a hack that saves in its own way"))?;
        let iris_owned = members(u16::from_le_bytes([plain[IRIS_OWNED], plain[IRIS_OWNED + 1]]));
        Ok(SavedGame { slot, seed: stored[SEED], party, iris_owned })
    }

    fn usual_slot(&self) -> Result<u8> {
        let (last_used, used) = ((self.0[0] & LAST_USED) + 1, self.used_slots());
        match used[..] {
            [] if (1..=SLOTS).all(|slot| is_free(self.stored(slot))) => {
                Err(unusable(format!("all four slots are free; {}", self.other_slots())))
            }
            // A slot that was used last and is now damaged is reported, and not passed over.
            _ if !is_free(self.stored(last_used)) => Ok(last_used),
            [first, ..] => Ok(first),
            [] => Err(unusable(format!("no slot passes its checksum; {}", self.other_slots()))),
        }
    }

    fn other_slots(&self) -> String {
        match &self.used_slots().iter().map(u8::to_string).collect::<Vec<_>>()[..] {
            [] => "check that this is Lufia II's file, or save at a church and close the emulator first".to_owned(),
            used => format!("choose slot {}", used.join(" or ")),
        }
    }

    fn stored(&self, slot: u8) -> &[u8] {
        &self.0[usize::from(slot - 1) * SLOT_SIZE..][..SLOT_SIZE]
    }
}

fn unscrambled(slot: &[u8]) -> Vec<u8> {
    let (mut plain, mut generator) = (slot.to_vec(), Generator::seeded(slot[SEED]));
    for byte in &mut plain[HEADER_SIZE..] {
        *byte = byte.wrapping_sub(scale(generator.draw(), u8::MAX));
    }
    plain
}

fn is_free(slot: &[u8]) -> bool {
    slot[0] & FREE != 0
}

fn is_whole(slot: &[u8]) -> bool {
    let words = slot[HEADER_SIZE..].as_chunks().0.iter().copied().map(u16::from_le_bytes);
    words.fold(CHECKSUM_START, u16::wrapping_add).to_le_bytes() == slot[CHECKSUM]
}
