//! The set battle at the bottom of the cave.

use serde::Serialize;

use super::own_map;
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::table::Ref;

/// What is fought on the cave's last floor, which is a fixed map.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CaveBoss {
    /// That map.
    pub map: Ref,
    /// The rows of `boss_formations` that its scripts start.
    pub formations: Vec<u16>,
    /// The monsters in their slots.
    pub monsters: Vec<Ref>,
}

impl Lufia2 {
    /// The set battles of the cave's last floor, as its map's scripts give them.
    pub fn cave_boss(&self) -> Result<CaveBoss> {
        let map = self.world_value::<u8>("cave_last_map")?.into();
        // Damaged scripts or unknown code must be an error here, where the rows below would only lack their maps.
        self.proved_events(Derivation::SetBattles)?;
        let mut battles = self.boss_formations()?;
        battles.retain(|battle| battle.maps.iter().flatten().any(|other| other.id == map));
        Ok(CaveBoss {
            map: own_map(&self.names(), map),
            formations: battles.iter().map(|battle| battle.id).collect(),
            monsters: battles.into_iter().flat_map(|battle| battle.slots).flatten().collect(),
        })
    }
}
