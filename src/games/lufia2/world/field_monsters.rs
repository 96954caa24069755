//! The monsters that stand on the fixed maps, and the boss on the cave's last floor.

use schemars::JsonSchema;
use serde::Serialize;

use super::{monsters_of, own_map};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::event_script::{EventAction, Occurrence, fault};
use crate::games::lufia2::maps::{FIRST_MAP_ACTOR, Header, MAPS};
use crate::games::lufia2::records::{Formation, MapFormations, Monster};
use crate::io::yaml;
use crate::table::{Record, Ref, Row, Rule, Slot};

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
        for &Occurrence { action, map, at, .. } in &game.events()?.occurrences {
            let EventAction::Monster { actor, sprite } = action else { continue };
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
