//! `cave_floors`: the cave's table as each floor sees it.

use schemars::JsonSchema;
use serde::Serialize;

use super::Cave;
use super::battle::monsters_of;
use crate::games::lufia2::Lufia2;
use crate::table::{Ref, Row, Rule};
use crate::{Result, yaml};

/// What one floor of the cave picks its enemies from. Derived from `cave_formations`.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CaveFloor {
    /// The floor: from 1 to 98, unless the image has another first or final floor.
    pub id: u16,
    /// The six entries, in the order of the roll.
    pub formations: Vec<FloorFormation>,
}

/// One of a floor's six entries.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FloorFormation {
    /// The formation's id.
    #[schemars(transform = Rule::IdIn("formations"))]
    pub formation: u8,
    /// The chance that an enemy on this floor is picked from this entry.
    #[schemars(transform = Rule::Chance)]
    pub chance: f64,
    /// The monsters in the formation's slots.
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::RefTo("monsters"))]
    pub monsters: Vec<Ref>,
}

impl Row for CaveFloor {
    type Game = Lufia2;
    const TABLE: &'static str = "cave_floors";

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let cave = Cave::new(game);
        // Formations first, so that a cut image is called cut, and not taken for a hack with its own pick.
        let formations = game.formations()?;
        let entry = |(formation, chance)| {
            Ok(FloorFormation { formation, chance, monsters: monsters_of(&formations, formation)? })
        };
        let row = |floor: u8| {
            Ok(Self { id: floor.into(), formations: cave.pick_odds(floor)?.map(entry).collect::<Result<_>>()? })
        };
        cave.random_floors().map(row).collect()
    }
}
