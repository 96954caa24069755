//! Images made by the Archipelago randomizer's world "Lufia II Ancient Cave".
//!
//! Each seed and player gives another image, so no hash can list them. Source: images from its generator, version 0.6.2.

use binrw::binread;
use serde::Serialize;

use super::generator::TABLE_SIZE;
use super::{BatterySave, Cave, Floor, Generator, Visit, visit};
use crate::games::lufia2::Lufia2;
use crate::snes::{Address, Cartridge};
use crate::words::counted;
use crate::{Error, Result};

const OPTIONS: Address = Address::new(0xD0, 0x8000);

/// The options of an Archipelago seed that are stored behind its signature. The cave's odds are in its code.
#[binread]
#[br(little, magic = b"ArchipelagoLufia")]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Archipelago {
    /// How many blue chests are checks. Until that many have been opened, they give the multiworld's items.
    pub blue_chest_checks: u16,
    /// The floor on which a descent starts.
    #[br(pad_before = 3)]
    pub first_floor: u8,
}

impl Archipelago {
    pub(crate) fn of(cartridge: &Cartridge) -> Option<Self> {
        cartridge.read(OPTIONS).ok()
    }
}

impl Lufia2 {
    /// The seed's options, if Archipelago made this image.
    pub fn archipelago(&self) -> Option<Archipelago> {
        Archipelago::of(&self.cartridge)
    }
}

/// Each floor has a block from here on: its number, the generator's table, a gap, and the index.
const BLOCKS: usize = 0x6000;
const BLOCK_SIZE: usize = 64;
const INDEX: usize = TABLE_SIZE + 2;

/// The floors that were entered on the last descent. A locked cave has them again on the next.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LastDescent {
    /// From the first floor down.
    pub floors: Vec<PastFloor>,
    /// What the save does not tell, and the floors take for granted.
    pub assumes: Vec<String>,
}

/// One floor of a [`LastDescent`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PastFloor {
    /// Its number.
    pub floor: u8,
    /// The state which gives it on frame 0.
    pub state: Generator,
    /// The party's state, with the Iris treasures that the floors above have rolled.
    #[serde(skip)]
    pub visit: Visit,
    /// The floor as it was on arrival.
    #[serde(flatten)]
    pub contents: Floor,
}

impl Cave<'_> {
    /// Generates again the floors that an Archipelago seed has recorded in `save`, for the party of `visit`.
    pub fn last_descent(&self, save: &BatterySave, visit: &Visit) -> Result<LastDescent> {
        if self.game.archipelago().is_none() {
            // No other image keeps its floors in the battery save.
            let wanted = "an Archipelago seed".into();
            return Err(Error::WrongGame { found: self.game.verification().label(), wanted });
        }
        self.code.require_all_recognised()?;
        let (mut floors, mut iris_seen) = (Vec::new(), visit.iris_seen.clone());
        for floor in self.random_floors() {
            let Some(mut state) = recorded_state(save.bytes(), floor) else { break };
            // It was taken after the draws that a floor discards, and frame 0 discards one.
            state.step_back();
            let visit = Visit { floor, frame: 0, iris_seen, ..visit.clone() };
            let contents = self.floor(&mut state.clone(), &visit)?;
            iris_seen = visit::members(contents.layout.iris_seen);
            floors.push(PastFloor { floor, state, visit, contents });
        }
        Ok(LastDescent { floors, assumes: assumptions(visit) })
    }
}

fn recorded_state(save: &[u8], floor: u8) -> Option<Generator> {
    let block = save.get(BLOCKS + BLOCK_SIZE * usize::from(floor)..)?.get(..BLOCK_SIZE)?;
    let state = Generator::new(*block[1..].first_chunk()?, block[INDEX]).ok();
    state.filter(|_| block[0] == floor)
}

fn assumptions(visit: &Visit) -> Vec<String> {
    vec![
        format!("The party had {} all the way, which decides the line-ups.", counted(visit.party.len(), "member")),
        format!(
            "It knew {}. In place of a spell that was known, a chest held a restorative.",
            counted(visit.known_spells.len(), "spell")
        ),
        format!("It owned {}. One that was owned did not turn up.", counted(visit.iris_owned.len(), "Iris treasure")),
    ]
}
