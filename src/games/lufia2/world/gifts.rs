//! The items that scripts give, and those that doors ask for.

use schemars::JsonSchema;
use serde::Serialize;

use super::own_map;
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::event_script::{EVENT_SCRIPTS, EventAction, Lock, Occurrence, fault};
use crate::games::lufia2::maps::MAPS;
use crate::games::lufia2::records::Item;
use crate::table::{Record, Ref, Row, Rule};

/// Derived: an instruction that gives the party an item.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Gift {
    /// Its place among all gifts, in the order of the maps.
    #[schemars(transform = Rule::Ordinal)]
    pub id: u16,
    /// Where it is given.
    #[schemars(transform = Rule::RefTo(MAPS))]
    pub map: Ref,
    /// What is given.
    #[schemars(transform = Rule::RefTo(Item::NAME))]
    pub item: Ref,
    /// How many.
    pub quantity: u8,
    /// The event script that gives it, which shows on what condition.
    #[schemars(transform = Rule::IdIn(EVENT_SCRIPTS), transform = Rule::Ordinal)]
    pub script: u16,
}

impl Row for Gift {
    type Game = Lufia2;
    const TABLE: &'static str = "gifts";
    const OPTIONAL: bool = true;

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::Gifts)?;
        let names = game.names();
        let mut gifts = Vec::new();
        for &Occurrence { action, map, script, at } in &game.events()?.occurrences {
            let EventAction::Gift { item, quantity } = action else { continue };
            let item =
                names.refer(Item::NAME, item).map_err(|problem| fault(Self::TABLE, gifts.len(), map, at, problem))?;
            gifts.push(Self { id: gifts.len() as u16, map: own_map(&names, map), item, quantity, script });
        }
        Ok(gifts)
    }
}

/// Derived: a door that only a key opens.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LockedDoor {
    /// Its place among all locked doors, in the order of the maps.
    #[schemars(transform = Rule::Ordinal)]
    pub id: u16,
    /// Where it is.
    #[schemars(transform = Rule::RefTo(MAPS))]
    pub map: Ref,
    /// Its number on that map.
    pub door: u8,
    /// The item that opens it.
    #[schemars(transform = Rule::RefTo(Item::NAME))]
    pub key: Ref,
}

impl Row for LockedDoor {
    type Game = Lufia2;
    const TABLE: &'static str = "locked_doors";
    const OPTIONAL: bool = true;

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::Locks)?;
        let names = game.names();
        let row = |(id, Lock { map, door, key, at }): (u16, Lock)| {
            let key =
                names.refer(Item::NAME, key).map_err(|problem| fault(Self::TABLE, id.into(), map, at, problem))?;
            Ok(Self { id, map: own_map(&names, map), door, key })
        };
        (0..).zip(game.locks(Self::TABLE)?).map(row).collect()
    }
}
