//! Every place where a monster is met.

use schemars::JsonSchema;
use serde::Serialize;

use super::Kind;
use super::builder::{PageBuilder, has};
use crate::games::lufia2::cave::{Descent, Target, Visit};
use crate::games::lufia2::effects::MonsterAttacks;
use crate::games::lufia2::records::BossFormation;
use crate::games::lufia2::world::{Encounter, FieldMonster, SeaEncounters, WorldZone};
use crate::io::yaml;
use crate::table::Ref;

/// Where a monster is met. Outside the cave, a chance is that of a formation that has it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Habitat {
    /// The dungeons that it walks in.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub maps: Vec<OnMap>,
    /// The set battles that it is in.
    pub set_battles: Vec<SetBattle>,
    /// The zones of the overworld that it is met in.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub overworld: Vec<OnOverworld>,
    /// The levels of the hero at which it is met at sea.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub sea: Vec<AtSea>,
    /// The cave's floors, each with the chance that one enemy has it, for a party of the page's size.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub cave: Vec<CaveChance>,
    /// The other monsters that can call it into a battle.
    #[serde(serialize_with = "yaml::inline_list")]
    pub called_by: Vec<Ref>,
}

/// A map that a monster walks on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OnMap {
    /// The map.
    pub map: Ref,
    /// How many of the enemies there can have it.
    pub enemies: usize,
}

/// A battle that a script starts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SetBattle {
    /// Its row of `boss_formations`.
    pub formation: u16,
    /// Where it is fought.
    #[serde(serialize_with = "yaml::inline_list")]
    pub maps: Vec<Ref>,
    /// Its line-up.
    #[serde(serialize_with = "yaml::inline_list")]
    pub monsters: Vec<Ref>,
    /// The EXP that it gives on top of the monsters' own.
    pub bonus_experience: u16,
    /// The gold that it gives on top of theirs.
    pub bonus_gold: u16,
}

/// A zone of the overworld that a monster is met in.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OnOverworld {
    /// The row of `world_zones`.
    pub zone: u16,
    /// The maps that are entered from that zone.
    pub near: Vec<Ref>,
    /// The chance for one battle.
    pub chance: f64,
}

/// The hero's levels at which a monster is met at sea.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AtSea {
    /// The lowest.
    pub from_level: u8,
    /// The highest, if there is one.
    pub to_level: Option<u8>,
    /// The chance for one battle.
    pub chance: f64,
}

/// A floor of the cave on which something turns up.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CaveChance {
    /// The floor.
    pub floor: u8,
    /// The chance for one enemy or one chest.
    pub chance: f64,
}

impl PageBuilder<'_> {
    pub(super) fn habitat(&self, id: u16) -> Habitat {
        let chance = |formations: &[Encounter]| {
            formations.iter().filter(|it| has(&it.monsters, id)).map(|it| it.chance).reduce(|sum, chance| sum + chance)
        };
        let mut walking =
            Vec::from_iter(self.rows::<FieldMonster>().iter().filter(|it| has(&it.monsters, id)).map(|it| it.map.id));
        walking.sort_unstable();
        let on_map = |same: &[u16]| OnMap { map: self.refer(Kind::Map, same[0]), enemies: same.len() };
        let on_overworld = |zone: &WorldZone| {
            let chance = chance(&zone.formations).filter(|_| zone.tiles > 0)?;
            Some(OnOverworld { zone: zone.id, near: self.labelled(&zone.entrances), chance })
        };
        let at_sea = |sea: &SeaEncounters| {
            Some(AtSea { from_level: sea.from_level, to_level: sea.to_level, chance: chance(&sea.formations)? })
        };
        let calls_it = |row: &&MonsterAttacks| row.id != id && has(row.moves.iter().flat_map(|it| &it.calls), id);
        Habitat {
            maps: walking.chunk_by(u16::eq).map(on_map).collect(),
            set_battles: self.set_battles(|battle| has(&battle.monsters, id)),
            overworld: self.rows::<WorldZone>().iter().filter_map(on_overworld).collect(),
            sea: self.rows::<SeaEncounters>().iter().filter_map(at_sea).collect(),
            cave: self.cave_floors(&Target::Monster(self.refer(Kind::Monster, id))),
            called_by: self
                .rows::<MonsterAttacks>()
                .iter()
                .filter(calls_it)
                .map(|row| Ref::new(row.id, &row.name))
                .collect(),
        }
    }

    /// The set battles that are `wanted`, without those that no script starts.
    pub(super) fn set_battles(&self, is_wanted: impl Fn(&SetBattle) -> bool) -> Vec<SetBattle> {
        let battle = |row: &BossFormation| SetBattle {
            formation: row.id,
            maps: self.labelled(row.maps.iter().flatten()),
            monsters: row.slots.iter().flatten().cloned().collect(),
            bonus_experience: row.bonus_experience,
            bonus_gold: row.bonus_gold,
        };
        let may_start = |row: &&BossFormation| row.maps.as_ref().is_none_or(|maps| !maps.is_empty());
        self.rows::<BossFormation>().iter().filter(may_start).map(battle).filter(is_wanted).collect()
    }

    pub(super) fn cave_floors(&self, target: &Target) -> Vec<CaveChance> {
        let Some(cave) = &self.lookup.cave else { return Vec::new() };
        let mut visit = Visit::new(*cave.random_floors().start());
        visit.party = (0..self.lookup.party_size).collect();
        let found = cave.locations(target, &Descent::new(visit));
        let floors = self.or_leave_out("the cave", found.map(|found| found.floors));
        floors.iter().map(|row| CaveChance { floor: row.floor, chance: row.chance }).collect()
    }
}
