//! Each floor's odds, for every size of party.

use serde::Serialize;

use crate::games::lufia2::Lufia2;
use crate::games::lufia2::cave::{Cave, CaveFloor, ChestKind, Odds, Visit};
use crate::table::Row;
use crate::{Error, Result};

const LARGEST_PARTY: u8 = 4;

/// A part is `None` where the image has changed the code that decides it.
#[derive(Serialize)]
pub(super) struct Floor {
    formations: Option<Vec<Entry>>,
    /// For each size of party, each monster's id and chance.
    monsters: Option<Vec<Vec<(u16, f64)>>>,
    chests: Option<Vec<(ChestKind, u16, f64)>>,
    iris: Option<f64>,
    providence: Option<f64>,
}

#[derive(Serialize)]
struct Entry {
    id: u8,
    chance: f64,
    monsters: Vec<u16>,
}

/// The random floors from the first down, and why any part of them is missing.
pub(super) fn all(game: &Lufia2, cave: &Cave) -> Result<(Vec<Floor>, Vec<String>)> {
    cave.check_random_floor(cave.first_floor())?;
    let table = match CaveFloor::read_all(game) {
        Err(Error::UnknownCode { .. }) => Vec::new(),
        table => table?,
    };
    let (mut floors, mut left_out) = (Vec::new(), Vec::new());
    for floor in cave.random_floors() {
        let for_party = |size| cave.odds(&Visit { party: (0..size).collect(), ..Visit::new(floor) });
        let odds = (1..=LARGEST_PARTY).map(for_party).collect::<Result<Vec<_>>>()?;
        for reason in &odds[0].left_out {
            if !left_out.contains(reason) {
                left_out.push(reason.clone());
            }
        }
        floors.push(Floor::of(table.iter().find(|row| row.id == u16::from(floor)), &odds));
    }
    Ok((floors, left_out))
}

impl Floor {
    fn of(row: Option<&CaveFloor>, by_party_size: &[Odds]) -> Self {
        let entries = |row: &CaveFloor| {
            let entries = row.formations.iter().map(|entry| Entry {
                id: entry.formation,
                chance: entry.chance,
                monsters: entry.monsters.iter().map(|monster| monster.id).collect(),
            });
            entries.collect()
        };
        let monsters = |odds: &Odds| Some(odds.monsters.as_ref()?.iter().map(|row| (row.id, row.chance)).collect());
        // What a chest holds does not depend on the party's size.
        let alone = &by_party_size[0];
        Self {
            formations: row.map(entries),
            monsters: by_party_size.iter().map(monsters).collect(),
            chests: alone.chests.as_ref().map(|rows| rows.iter().map(|row| (row.kind, row.id, row.chance)).collect()),
            iris: alone.iris.map(|special| special.chance),
            providence: alone.providence.map(|special| special.chance),
        }
    }
}
