//! The monsters that scripts put on the fixed maps.

use schemars::JsonSchema;
use serde::Serialize;

use super::{monsters_of, own_map};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::events::{Deed, Sighting, fault};
use crate::games::lufia2::maps::{FIRST_MAP_ACTOR, Header, MAPS};
use crate::games::lufia2::tables::{Formation, MapFormations, Monster};
use crate::table::{Record, Ref, Row, Rule, Slot};
use crate::{Result, yaml};

/// Derived: a monster's figure on a fixed map, which starts a battle when it is touched.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FieldMonster {
    /// Its place among all of them, in the order of the maps.
    #[schemars(transform = Rule::Ordinal)]
    pub id: u16,
    /// Where it is.
    #[schemars(transform = Rule::RefTo(MAPS))]
    pub map: Ref,
    /// The number by which the map's scripts know it, from 80.
    pub actor: u8,
    /// Where it starts, in tiles from the left; null if the map has no place for it.
    pub x: Option<u8>,
    /// Tiles from the top, or null.
    pub y: Option<u8>,
    /// What is fought: entry `actor` - 80 of the map's list in `map_formations`.
    #[schemars(transform = Rule::IdIn(Formation::NAME))]
    pub formation: u8,
    /// The monsters in that formation's slots.
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::RefTo(Monster::NAME))]
    pub monsters: Vec<Ref>,
    /// Its field sprite.
    pub sprite: u8,
}

impl Row for FieldMonster {
    type Game = Lufia2;
    const TABLE: &'static str = "field_monsters";
    const OPTIONAL: bool = true;

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::FieldMonsters)?;
        let (names, formations, lists) = (game.names(), game.formations()?, MapFormations::slots(game)?);
        let mut rows = Vec::new();
        for &Sighting { deed, map, at, .. } in &game.events()?.sightings {
            let Deed::Monster { actor, sprite } = deed else { continue };
            let damaged = |problem: String| fault(Self::TABLE, rows.len(), map, at, problem);
            let formation = formation_of(game, &lists, map, actor);
            let formation = formation.ok_or_else(|| damaged(format!("actor {actor} has no formation")))?;
            let monsters = monsters_of(&formations, formation).map_err(damaged)?;
            let (x, y) = Header::of(game, map)?.actor(actor)?.unzip();
            rows.push(Self {
                id: rows.len() as u16,
                map: own_map(&names, map),
                actor,
                x,
                y,
                formation,
                monsters,
                sprite,
            });
        }
        Ok(rows)
    }
}

/// The game does not look where a map's list ends, and one actor of the retail game reads the next map's.
fn formation_of(game: &Lufia2, lists: &[Slot], map: u16, actor: u8) -> Option<u8> {
    let list = game.cartridge.rest(lists.get(usize::from(map))?.address).ok()?;
    list.get(usize::from(actor.checked_sub(FIRST_MAP_ACTOR)?)).copied()
}
