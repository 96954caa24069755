//! The groups in which monsters are met.

use binrw::binrw;
use schemars::JsonSchema;
use serde::Serialize;

use super::names::Kind;
use super::record::{Record, Site};
use super::slots::{self, Slot};
use crate::games::lufia2::Lufia2;
use crate::table::Ref;
use crate::{Result, yaml};

const EMPTY: u8 = 0xFF;

/// One entry of the cave's table, from which a floor picks one of six.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CaveFormation {
    /// The entry's index: twice (floor - 1), plus the roll.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// A formation's id, not a monster's.
    #[br(try_map = |id: u8| site.index(Formation::NAME, id))]
    pub formation: u8,
}

impl Record for CaveFormation {
    const NAME: &'static str = "cave_formations";

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 1)
    }
}

/// The monsters from which a random battle's line-up is drawn.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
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
    #[br(try_calc = monsters_in(site, &without_placement(stored)))]
    #[bw(ignore)]
    #[serde(serialize_with = "yaml::inline_list")]
    pub slots: [Option<Ref>; 8],
    /// Null, unless the line-up is fixed: then this mask is stored in slot 1, and slots 2 to 7 are the line-up.
    #[br(calc = placement_in(stored))]
    #[bw(ignore)]
    pub placement: Option<u8>,
}

impl Formation {
    /// The eight bytes as they are stored: $FF for an empty slot, and any placement in slot 1.
    pub fn bytes(&self) -> [u8; 8] {
        let mut bytes = monster_ids(&self.slots);
        bytes[1] = self.placement.unwrap_or(bytes[1]);
        bytes
    }
}

impl Record for Formation {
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

pub(super) fn monsters_in<const N: usize>(site: Site, ids: &[u8; N]) -> Result<[Option<Ref>; N], String> {
    let mut monsters = [const { None }; N];
    for (monster, &id) in monsters.iter_mut().zip(ids).filter(|(_, id)| **id != EMPTY) {
        *monster = Some(site.refer(Kind::Monster, id)?);
    }
    Ok(monsters)
}

pub(super) fn monster_ids<const N: usize>(monsters: &[Option<Ref>; N]) -> [u8; N] {
    monsters.each_ref().map(|monster| monster.as_ref().map_or(EMPTY, |monster| monster.id as u8))
}
