//! A map's header: a size, then the distances to its lists. Positions are in tiles of 16 pixels.

use std::ops::RangeInclusive;

use super::damaged_at;
use crate::games::lufia2::Lufia2;
use crate::snes::Address;
use crate::snes::free_space::{Reach, Space, offset_of};
use crate::{Error, Result};

const HEADERS: &str = "map_headers";
/// The game copies a header to $7E:F000, so a larger one cannot work.
const LARGEST: usize = 0x1000;
/// Ends a list, and stands for no place or no other map.
pub(crate) const NONE: u8 = 0xFF;
/// What scripts call the actor in slot 1. Those before it are the characters, and people who move from map to map.
pub(crate) const FIRST_MAP_ACTOR: u8 = 0x50;

/// How many lists a header has.
const LISTS: usize = 21;

/// One of a header's lists. Each record begins with its number, and the game takes the first that fits.
#[derive(Clone, Copy)]
pub(crate) struct List {
    index: usize,
    record_size: usize,
    pub what: &'static str,
}

/// A number, a byte that names layers, and x, y, width and height of two patches of spare tiles: open, then shut.
pub(crate) const LOOKS: List = List { index: 1, record_size: 10, what: "patches of spare tiles" };
pub(crate) const EXITS: List = List { index: 2, record_size: 9, what: "exits" };
pub(crate) const TRIGGERS: List = List { index: 5, record_size: 5, what: "triggers" };
pub(crate) const SPOTS: List = List { index: 6, record_size: 3, what: "spots" };
pub(crate) const ACTORS: List = List { index: 7, record_size: 8, what: "actors" };
/// A slot, x, y, and the number of a look.
pub(crate) const CHESTS: List = List { index: 18, record_size: 4, what: "chests" };

pub(crate) struct Header<'game> {
    map: u16,
    address: Address,
    bytes: &'game [u8],
}

/// A rectangle, without its right and bottom edges.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Area {
    pub left: u8,
    pub top: u8,
    pub right: u8,
    pub bottom: u8,
}

impl Area {
    pub fn of(bytes: &[u8]) -> Self {
        Self { left: bytes[0], top: bytes[1], right: bytes[2], bottom: bytes[3] }
    }

    pub fn size(self) -> [u8; 2] {
        [self.right.saturating_sub(self.left), self.bottom.saturating_sub(self.top)]
    }
}

#[derive(Debug)]
pub(crate) struct StoredExit {
    pub number: u8,
    /// Some exits are nowhere, and only scripts take them.
    pub area: Option<Area>,
    /// How the party arrives: its facing in the high four bits, and the kind of entrance in the low.
    pub manner: u8,
    pub arrival: Option<(u8, u8)>,
    /// `None` if it leads to another part of its own map.
    pub map: Option<u8>,
}

impl StoredExit {
    pub fn of(record: &[u8]) -> Self {
        let (area, map) = (Area::of(&record[1..]), record[8]);
        Self {
            number: record[0],
            area: (area.left != NONE).then_some(area),
            manner: record[5],
            arrival: place(&record[6..]),
            map: (map != NONE).then_some(map),
        }
    }
}

impl<'game> Header<'game> {
    pub fn of(game: &'game Lufia2, map: u16) -> Result<Self> {
        let [low, high, bank] = game.map_entry(HEADERS, map, map.into())?;
        let address = Address::new(bank, u16::from_le_bytes([low, high]));
        let size = game.cartridge.read::<u16>(address).map_err(|problem| damaged_at(map, address, problem))?;
        if usize::from(size) > LARGEST {
            return Err(damaged_at(map, address, format!("its header has {size} bytes, and the game holds {LARGEST}")));
        }
        let bytes = game.cartridge.bytes(address, size.into()).map_err(|problem| damaged_at(map, address, problem))?;
        Ok(Self { map, address, bytes })
    }

    pub fn exits(&self) -> Result<Vec<StoredExit>> {
        Ok(self.records(EXITS)?.iter().map(|record| StoredExit::of(record)).collect())
    }

    /// Where the trigger with this number starts its script.
    pub fn trigger(&self, number: u8) -> Result<Option<Area>> {
        Ok(self.record(TRIGGERS, number)?.map(|record| Area::of(&record[1..])))
    }

    /// Where an actor starts, by the number that scripts give it.
    pub fn actor(&self, actor: u8) -> Result<Option<(u8, u8)>> {
        actor.checked_sub(FIRST_MAP_ACTOR).map_or(Ok(None), |index| self.spot(ACTORS, index + 1))
    }

    /// The numbers by which scripts can place an actor here.
    pub fn actors(&self) -> Result<Vec<u16>> {
        Ok(self.numbers(ACTORS)?.iter().map(|slot| u16::from(FIRST_MAP_ACTOR - 1) + slot).collect())
    }

    /// Where the chest in this slot stands.
    pub fn chest(&self, slot: u8) -> Result<Option<(u8, u8)>> {
        self.spot(CHESTS, slot)
    }

    pub fn numbers(&self, list: List) -> Result<Vec<u16>> {
        Ok(self.stored(list)?.chunks(list.record_size).map(|record| record[0].into()).collect())
    }

    pub fn records(&self, list: List) -> Result<Vec<Vec<u8>>> {
        Ok(self.stored(list)?.chunks(list.record_size).map(<[u8]>::to_vec).collect())
    }

    fn record(&self, list: List, number: u8) -> Result<Option<&[u8]>> {
        Ok(self.stored(list)?.chunks(list.record_size).find(|record| record[0] == number))
    }

    fn spot(&self, list: List, number: u8) -> Result<Option<(u8, u8)>> {
        Ok(self.record(list, number)?.and_then(|record| place(&record[1..])))
    }

    /// A list's records, without the byte that ends them.
    fn stored(&self, list: List) -> Result<&[u8]> {
        let read = || {
            let rest = self.bytes.get(distance(self.bytes, list.index)?..)?;
            Some(&rest[..rest.iter().step_by(list.record_size).position(|&byte| byte == NONE)? * list.record_size])
        };
        read().ok_or_else(|| self.damaged(format!("its list of {} leaves its header", list.what)))
    }

    /// Gives some lists other records. A list that grows is put behind all else, since paths and lists that are not
    /// understood hold distances too. The header then moves.
    pub fn store(&self, game: &Lufia2, lists: &[(List, Vec<Vec<u8>>)], space: &mut Space) -> Result<(), String> {
        let mut bytes = self.bytes.to_vec();
        for (list, records) in lists {
            let (old, new) =
                (self.stored(*list).map_err(|error| error.to_string())?, [records.concat(), vec![NONE]].concat());
            let start = distance(&bytes, list.index).expect("the list has been read");
            let is_shared = (0..LISTS).any(|other| {
                other != list.index
                    && distance(&bytes, other).is_some_and(|at| (start..=start + old.len()).contains(&at))
            });
            if new.len() <= old.len() + 1 {
                bytes[start..][..new.len()].copy_from_slice(&new);
                continue;
            }
            if start + old.len() + 1 == bytes.len() && !is_shared {
                bytes.truncate(start);
            }
            let end = bytes.len() as u16;
            bytes[2 + 2 * list.index..][..2].copy_from_slice(&end.to_le_bytes());
            bytes.extend(new);
        }
        let (map, size, old) = (self.map, bytes.len(), offset_of(self.address)?);
        if size > LARGEST {
            return Err(format!(
                "the lists of map {map} would take {size} bytes, and the game holds {LARGEST}; add less to this map"
            ));
        }
        bytes[..2].copy_from_slice(&(size as u16).to_le_bytes());
        if size == self.bytes.len() {
            space.write(old, &bytes);
            return Ok(());
        }
        space.give_back(old..old + self.bytes.len());
        let new = space.store(&bytes, Reach::Anywhere)?;
        let table = game.locate(HEADERS).map_err(|error| error.to_string())?;
        space.write(offset_of(table)? + 3 * usize::from(map), &new.long().to_le_bytes()[..3]);
        Ok(())
    }

    pub fn damaged(&self, problem: String) -> Error {
        damaged_at(self.map, self.address, problem)
    }
}

fn distance(header: &[u8], list: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*header.as_chunks().0.get(1 + list)?).into())
}

/// The x and y that `bytes` begin with, unless they stand for no place.
pub(crate) fn place(bytes: &[u8]) -> Option<(u8, u8)> {
    Some((bytes[0], bytes[1])).filter(|&place| place != (NONE, NONE))
}

/// The number after the highest that is `in_use`, or else the lowest free one. One that was removed may still be named
/// by a puzzle or a player's save.
pub(crate) fn free_number(in_use: &[u16], mut allowed: RangeInclusive<u16>) -> Option<u16> {
    let next = in_use.iter().max().map(|highest| highest + 1).filter(|next| allowed.contains(next));
    next.or_else(|| allowed.find(|number| !in_use.contains(number)))
}
