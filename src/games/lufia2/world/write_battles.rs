//! Changing what is met on the overworld and at sea. The chances that are given count in proportion to one another.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;

use super::random_battles::{SEA_DIE, SIZE, ZoneGrid, sea_weights};
use super::{Encounter, SeaEncounters, WorldZone};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::graphics::pack;
use crate::games::lufia2::relocate::table::{Outcome, move_whole};
use crate::snes::free_space::{Space, offset_of};
use crate::table::{Change, Fault, Row, WriteBack};

const FORMATIONS: WriteBack<Lufia2> = WriteBack { keys: &["formations"], follows_other_rows: true, ..WriteBack::NONE };

pub(super) const ZONES: WriteBack<Lufia2> = WriteBack {
    settle: |game, changes| settle(game, changes, &|change| zone_weights(&wanted(change)?)),
    write: |game, changes, space| {
        Vec::from_iter(write_zones(game, changes, space).err().map(|problem| changes[0].fault(problem)))
    },
    ..FORMATIONS
};

pub(super) const SEA: WriteBack<Lufia2> = WriteBack {
    settle: |game, changes| match sea_list(game, changes) {
        Ok((_, list)) => settle(game, changes, &|change| Ok(sea_weights(&list[change.id as usize..][..SEA_DIE]))),
        Err(fault) => vec![fault],
    },
    write: |game, changes, space| Vec::from_iter(write_sea(game, changes, space).err()),
    ..FORMATIONS
};

/// A zone's number is a byte.
const MOST_ZONES: usize = 256;

type Weights = Vec<(u8, u32)>;

/// Makes each change the chances that its `weights` give.
fn settle(game: &Lufia2, changes: &mut [Change], weights: &dyn Fn(&Change) -> Outcome<Weights>) -> Vec<Fault> {
    let formations = game.formations().unwrap_or_default();
    let settle = |change: &mut Change| match weights(change)
        .and_then(|weights| Ok(Encounter::weighted(&weights, &formations)?))
    {
        Ok(encounters) => {
            change.new = json!(encounters);
            None
        }
        Err(problem) => Some(change.fault(problem)),
    };
    changes.iter_mut().filter_map(settle).collect()
}

/// Each formation that a change asks for, with its share.
fn wanted(change: &Change) -> Outcome<Vec<(u8, f64)>> {
    #[derive(Deserialize)]
    struct Entry {
        formation: u8,
        chance: f64,
    }
    let entries = Vec::<Entry>::deserialize(&change.new)?;
    let total: f64 = entries.iter().map(|entry| entry.chance).sum();
    if !total.is_finite() || entries.iter().any(|entry| entry.chance <= 0.0) {
        return Err("each chance must be above 0; take a formation out of the list to be rid of it".into());
    }
    Ok(entries.iter().map(|entry| (entry.formation, entry.chance / total)).collect())
}

/// The bytes that come nearest to the shares.
fn zone_weights(shares: &[(u8, f64)]) -> Outcome<Weights> {
    if shares.len() > SIZE / 2 {
        return Err(format!("a zone holds {} formations, and this has {}", SIZE / 2, shares.len()).into());
    }
    let weights = |scale: u8| -> Weights {
        shares.iter().map(|&(id, share)| (id, (share * f64::from(scale)).round().max(1.0) as u32)).collect()
    };
    let error = |weights: &Weights| {
        let total: u32 = weights.iter().map(|&(_, weight)| weight).sum();
        let errors = weights
            .iter()
            .zip(shares)
            .map(|(&(_, weight), &(_, share))| (f64::from(weight) / f64::from(total) - share).abs());
        (errors.sum::<f64>() * 1e9) as u64
    };
    Ok((1..=u8::MAX).rev().map(weights).min_by_key(error).unwrap_or_default())
}

fn write_zones(game: &Lufia2, changes: &[Change], space: &mut Space) -> Outcome<()> {
    let mut records = BTreeMap::new();
    for change in changes {
        let mut record =
            Vec::from_iter(zone_weights(&wanted(change)?)?.into_iter().flat_map(|(id, weight)| [id, weight as u8]));
        record.resize(SIZE, 0);
        records.insert(change.id as usize, record);
    }
    set_zones(game, &records, space)
}

/// Writes some zones' records. If one lies past the game's table, that moves to where there is room for all.
fn set_zones(game: &Lufia2, records: &BTreeMap<usize, Vec<u8>>, space: &mut Space) -> Outcome<()> {
    let (table, start) = (WorldZone::TABLE, game.locate(WorldZone::TABLE)?);
    if game.has_moved(table) || records.keys().all(|&zone| zone < game.layout.anchor(table).rows) {
        let start = offset_of(start)?;
        records.iter().for_each(|(zone, record)| space.write(start + zone * SIZE, record));
        return Ok(());
    }
    let mut bytes = vec![0; MOST_ZONES * SIZE];
    for zone in game.world_zones()?.iter().map(|zone| usize::from(zone.id)) {
        bytes[zone * SIZE..][..SIZE].copy_from_slice(game.cartridge.bytes(start.advanced(zone * SIZE)?, SIZE)?);
    }
    records.iter().for_each(|(zone, record)| bytes[zone * SIZE..][..SIZE].copy_from_slice(record));
    move_whole(game, table, 0, &bytes, space)
}

impl ZoneGrid {
    /// Puts these `cells` in the place of the grid's. A zone that is new has no battles.
    pub(crate) fn store(game: &Lufia2, cells: &[u8], space: &mut Space) -> Outcome<()> {
        let known = game.world_zones()?;
        let new = cells.iter().filter(|&&cell| known.iter().all(|zone| zone.id != u16::from(cell)));
        set_zones(game, &new.map(|&zone| (zone.into(), vec![0; SIZE])).collect(), space)?;
        let resource = game.world_value::<u16>("zone_grid_resource")?.into();
        let mut content = game.resource(resource)?;
        content[..cells.len()].copy_from_slice(cells);
        Ok(game.store_resource(space, resource, &pack(&content))?)
    }
}

fn stored_sea_list(game: &Lufia2) -> Outcome<(usize, Vec<u8>)> {
    let address = game.locate(SeaEncounters::TABLE)?;
    let list = game.cartridge.bytes(address, game.layout.anchor(SeaEncounters::TABLE).rows)?;
    Ok((offset_of(address)?, list.to_vec()))
}

/// The offset of the sea's list, and that list after the changes. Each entry that can stay does, since the neighbouring
/// rows have it too.
fn sea_list(game: &Lufia2, changes: &[Change]) -> Result<(usize, Vec<u8>), Fault> {
    let (start, mut list) = stored_sea_list(game).map_err(|problem| changes[0].fault(problem))?;
    let wanted = |change: &Change| wanted(change).map_err(|problem| change.fault(problem));
    for change in changes {
        let shares = wanted(change)?;
        if !(1..=SEA_DIE).contains(&shares.len()) {
            let cure = "to end the battles at sea, set `sea_percent` in encounter_rules";
            return Err(change.fault(format!("a row holds from 1 to {SEA_DIE} formations; {cure}")));
        }
        let mut entries = Vec::from_iter(shares.iter().map(|&(id, _)| id));
        while entries.len() < SEA_DIE {
            let owed = |&(id, share): &(u8, f64)| {
                share * SEA_DIE as f64 - entries.iter().filter(|&&entry| entry == id).count() as f64
            };
            entries.extend(shares.iter().max_by(|one, other| owed(one).total_cmp(&owed(other))).map(|&(id, _)| id));
        }
        let row = &mut list[change.id as usize..][..SEA_DIE];
        let leaving = Vec::from_iter(
            row.iter_mut()
                .filter(|old| entries.iter().position(|entry| entry == *old).map(|at| entries.remove(at)).is_none()),
        );
        leaving.into_iter().zip(entries).for_each(|(old, new)| *old = new);
    }
    for change in changes {
        let row = &list[change.id as usize..][..SEA_DIE];
        if let Some((lost, _)) = wanted(change)?.iter().find(|(id, _)| !row.contains(id)) {
            let cause = "to a later row, with which it shares entries";
            return Err(change.fault(format!("it would lose formation {lost} {cause}; change fewer rows at once")));
        }
    }
    Ok((start, list))
}

fn write_sea(game: &Lufia2, changes: &[Change], space: &mut Space) -> Result<(), Fault> {
    sea_list(game, changes).map(|(start, list)| space.write(start, &list))
}
