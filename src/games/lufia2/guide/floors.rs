//! The Ancient Cave: each floor's odds for every size of party, and the final floor.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::LeftOut;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::battle::ForTheKey;
use crate::games::lufia2::cave::{self, Cave, CaveFloor, ChestKind, Descent, FloorChance, Odds, Target, Visit};
use crate::games::lufia2::lookup::Kind;
use crate::table::{Ref, Row};
use crate::{Error, Result};

const LARGEST_PARTY: u8 = 4;

#[derive(Serialize)]
pub(super) struct Floors {
    first_floor: u8,
    /// The last of the random floors.
    last_floor: u8,
    floors: Vec<Floor>,
    final_floor: FinalFloor,
    first_chests: Vec<FirstChest>,
    blue_items: Vec<u16>,
    iris_items: Vec<u16>,
    providence_item: u16,
    /// What an Archipelago seed does with the chests.
    multiworld: Option<String>,
}

/// A random floor. A part is `None` where the image has changed the code that decides it.
#[derive(Serialize)]
struct Floor {
    formations: Option<Vec<Formation>>,
    /// For each size of party, each monster's id and chance.
    monsters: Option<Vec<Vec<(u16, f64)>>>,
    chests: Option<Vec<(ChestKind, u16, f64)>>,
    iris: Option<f64>,
    providence: Option<f64>,
    /// How many weapons the floor allows, but loses because their list overflows.
    lost_weapons: usize,
    /// The same for all other equipment.
    lost_armor: usize,
}

#[derive(Serialize)]
struct Formation {
    id: u8,
    chance: f64,
    monsters: Vec<u16>,
}

/// The fixed map below the random floors. Its map and boss are `None` if its scripts cannot be read.
#[derive(Serialize)]
struct FinalFloor {
    floor: u8,
    map: Option<u16>,
    monsters: Option<Vec<u16>>,
    /// What decides its battle, if that is no ordinary one.
    rules: Option<ForTheKey>,
}

/// An Iris treasure or Providence, which only a floor's first chest can hold.
#[derive(Serialize)]
struct FirstChest {
    item: u16,
    floors: Vec<FloorChance>,
}

impl Floors {
    pub fn of(game: &Lufia2, left_out: &mut LeftOut) -> Result<Self> {
        let cave = Cave::new(game);
        cave.check_random_floor(cave.first_floor())?;
        let table = match CaveFloor::read_all(game) {
            Err(Error::UnknownCode { .. }) => Vec::new(),
            table => table?,
        };
        let floor = |floor| Floor::of(&cave, floor, table.iter().find(|row| row.id == u16::from(floor)), left_out);
        let floors = cave.random_floors().map(floor).collect::<Result<_>>()?;
        let iris_items: Vec<u16> = game.cave_iris_treasures()?.iter().map(|row| row.item.id).collect();
        let special_items = BTreeSet::from_iter(iris_items.iter().copied().chain([cave::providence_item()]));
        let boss = left_out.unless_read("the final floor", game.cave_boss());
        Ok(Self {
            first_floor: cave.first_floor(),
            last_floor: *cave.random_floors().end(),
            floors,
            final_floor: FinalFloor {
                floor: cave.final_floor(),
                map: boss.as_ref().map(|boss| boss.map.id),
                rules: boss
                    .as_ref()
                    .and_then(|_| left_out.unless_read("the final battle", ForTheKey::of_final_floor(game))?),
                monsters: boss.map(|boss| ids(&boss.monsters)),
            },
            first_chests: special_items.into_iter().filter_map(|item| FirstChest::of(&cave, item)).collect(),
            blue_items: game.cave_blue_chests()?.iter().map(|row| row.item.id).collect(),
            iris_items,
            providence_item: cave::providence_item(),
            multiworld: cave.multiworld_assumption(),
        })
    }
}

/// By the id of a monster, an item or a spell: the floors that can have it, each with its chance there.
pub(super) type Whereabouts = BTreeMap<(Kind, u16), BTreeMap<u8, f64>>;

impl Floors {
    /// For a party of four. `None` if some of the chances are not known.
    pub fn whereabouts(&self) -> Option<Whereabouts> {
        let mut all = Whereabouts::new();
        let mut add = |kind, id, floor, chance| *all.entry((kind, id)).or_default().entry(floor).or_default() += chance;
        for (floor, contents) in (self.first_floor..).zip(&self.floors) {
            contents.monsters.as_ref()?.last()?.iter().for_each(|&(id, chance)| add(Kind::Monster, id, floor, chance));
            for &(kind, id, chance) in contents.chests.as_ref()? {
                add(if kind == ChestKind::Spell { Kind::Spell } else { Kind::Item }, id, floor, chance);
            }
        }
        for FirstChest { item, floors } in &self.first_chests {
            floors.iter().for_each(|it| add(Kind::Item, *item, it.floor, it.chance));
        }
        self.final_floor.monsters.as_ref()?.iter().for_each(|&id| add(Kind::Monster, id, self.final_floor.floor, 1.0));
        Some(all)
    }
}

impl Floor {
    fn of(cave: &Cave, floor: u8, row: Option<&CaveFloor>, left_out: &mut LeftOut) -> Result<Self> {
        let for_party = |size| cave.odds(&Visit { party: (0..size).collect(), ..Visit::new(floor) });
        let by_party_size = (1..=LARGEST_PARTY).map(for_party).collect::<Result<Vec<_>>>()?;
        // What a chest holds does not depend on the party's size.
        let alone = &by_party_size[0];
        left_out.add(alone.left_out.iter().cloned());

        let formations = |row: &CaveFloor| {
            let entries = row.formations.iter();
            entries.map(|it| Formation { id: it.formation, chance: it.chance, monsters: ids(&it.monsters) }).collect()
        };
        let monsters = |odds: &Odds| Some(odds.monsters.as_ref()?.iter().map(|row| (row.id, row.chance)).collect());
        let [lost_weapons, lost_armor] = cave.lost_to_overflow(floor).unwrap_or_default();
        Ok(Self {
            formations: row.map(formations),
            monsters: by_party_size.iter().map(monsters).collect(),
            chests: alone.chests.as_ref().map(|rows| rows.iter().map(|row| (row.kind, row.id, row.chance)).collect()),
            iris: alone.iris.map(|special| special.chance),
            providence: alone.providence.map(|special| special.chance),
            lost_weapons,
            lost_armor,
        })
    }
}

impl FirstChest {
    /// `None` where the floors' odds have been left out, which those have said already.
    fn of(cave: &Cave, item: u16) -> Option<Self> {
        let descent = Descent::new(Visit::new(cave.first_floor()));
        let found = cave.locations(&Target::Item(Ref::new(item, "")), &descent).ok()?;
        Some(Self { item, floors: found.floors })
    }
}

fn ids(rows: &[Ref]) -> Vec<u16> {
    rows.iter().map(|row| row.id).collect()
}
