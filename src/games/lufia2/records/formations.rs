//! The groups in which monsters are met.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::Monster;
use crate::Result;
use crate::games::lufia2::{Lufia2, Site};
use crate::io::yaml;
use crate::table::{Assign, Record, Ref, Rule, Slot, slots};

pub(crate) const EMPTY: u8 = 0xFF;

/// One entry of the cave's table, from which a floor picks one of six.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct CaveFormation {
    /// The entry's index: twice (floor - 1), plus the roll.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// A formation's id, not a monster's.
    #[br(try_map = |id: u8| site.index(Formation::NAME, id))]
    #[schemars(transform = Rule::IdIn(Formation::NAME))]
    pub formation: u8,
}

impl Record for CaveFormation {
    type Game = Lufia2;
    const NAME: &'static str = "cave_formations";

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 1)
    }
}

/// The monsters from which a random battle's line-up is drawn.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[bw(assert(
    self.reads_back(),
    "with a `placement`, slots 0 and 1 must be null; without one, slot 1 may be filled only if slot 0 is"
))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct Formation {
    /// The formation's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    #[br(temp)]
    #[bw(calc = self.bytes())]
    stored: [u8; 8],
    /// Eight slots, each a monster or null. The game shuffles them.
    #[br(try_calc = site.refer_unless(EMPTY, Monster::NAME, without_placement(stored)))]
    #[bw(ignore)]
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::RefTo(Monster::NAME))]
    pub slots: [Option<Ref>; 8],
    /// Null, unless the line-up is fixed: then this mask is stored in slot 1, and slots 2 to 7 are the line-up.
    #[br(calc = placement_in(stored))]
    #[bw(ignore)]
    #[schemars(transform = Rule::AtMost(254))]
    pub placement: Option<u8>,
}

impl Formation {
    /// The game takes an empty slot 0 before a filled slot 1 for a fixed line-up.
    fn reads_back(&self) -> bool {
        placement_in(self.bytes()) == self.placement && (self.placement.is_none() || self.slots[1].is_none())
    }

    /// The monsters in the slots that are filled.
    pub fn monsters(&self) -> Vec<Ref> {
        self.slots.iter().flatten().cloned().collect()
    }

    /// The eight bytes as they are stored: $FF for an empty slot, and any placement in slot 1.
    pub fn bytes(&self) -> [u8; 8] {
        let mut bytes = ids_in(&self.slots);
        bytes[1] = self.placement.unwrap_or(bytes[1]);
        bytes
    }
}

impl Record for Formation {
    type Game = Lufia2;
    const NAME: &'static str = "formations";

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 8)
    }
}

fn placement_in(stored: [u8; 8]) -> Option<u8> {
    (stored[0] == EMPTY && stored[1] != EMPTY).then_some(stored[1])
}

fn without_placement(mut stored: [u8; 8]) -> [u8; 8] {
    if placement_in(stored).is_some() {
        stored[1] = EMPTY;
    }
    stored
}

/// The ids in slots that each take a byte.
pub(crate) fn ids_in<const N: usize>(slots: &[Option<Ref>; N]) -> [u8; N] {
    slots.each_ref().map(|slot| slot.as_ref().map_or(EMPTY, |row| row.id as u8))
}
