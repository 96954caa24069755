//! A map's header: a size, then the distances to its lists. Positions are in tiles of 16 pixels.

use std::io::Cursor;

use binrw::BinRead;

use super::damaged_at;
use crate::games::lufia2::Lufia2;
use crate::snes::Address;
use crate::{Error, Result};

/// The game copies a header to $7E:F000, so a larger one cannot work.
const LARGEST: usize = 0x1000;
/// Ends a list, and stands for no place or no other map.
const NONE: u8 = 0xFF;
/// What scripts call the actor in slot 1. Those before it are the characters, and people who move from map to map.
pub(crate) const FIRST_MAP_ACTOR: u8 = 0x50;

const EXITS: usize = 2;
const TRIGGERS: usize = 5;
const SPOTS: usize = 6;
const ACTORS: usize = 7;
const CHESTS: usize = 18;

pub(crate) struct Header<'game> {
    map: u16,
    address: Address,
    bytes: &'game [u8],
}

/// A rectangle, without its right and bottom edges.
#[derive(Debug, Clone, Copy, BinRead)]
pub(crate) struct Area {
    pub left: u8,
    pub top: u8,
    pub right: u8,
    pub bottom: u8,
}

#[derive(Debug, BinRead)]
pub(crate) struct StoredExit {
    pub number: u8,
    /// Some exits are nowhere, and only scripts take them.
    #[br(map = |area: Area| (area.left != NONE).then_some(area))]
    pub area: Option<Area>,
    #[br(pad_before = 1, map = |[x, y]: [u8; 2]| ([x, y] != [NONE; 2]).then_some((x, y)))]
    pub arrival: Option<(u8, u8)>,
    /// `None` if it leads to another part of its own map.
    #[br(map = |map: u8| (map != NONE).then_some(map))]
    pub map: Option<u8>,
}

impl<'game> Header<'game> {
    pub fn of(game: &'game Lufia2, map: u16) -> Result<Self> {
        let [low, high, bank] = game.map_entry("map_headers", map, map.into())?;
        let address = Address::new(bank, u16::from_le_bytes([low, high]));
        let size = game.cartridge.read::<u16>(address).map_err(|problem| damaged_at(map, address, problem))?;
        if usize::from(size) > LARGEST {
            return Err(damaged_at(map, address, format!("its header has {size} bytes, and the game holds {LARGEST}")));
        }
        let bytes = game.cartridge.bytes(address, size.into()).map_err(|problem| damaged_at(map, address, problem))?;
        Ok(Self { map, address, bytes })
    }

    pub fn exits(&self) -> Result<Vec<StoredExit>> {
        self.list(EXITS, "exits")
    }

    /// Where the trigger with this number starts its script.
    pub fn trigger(&self, number: u8) -> Result<Option<Area>> {
        let triggers: Vec<(u8, Area)> = self.list(TRIGGERS, "triggers")?;
        Ok(triggers.into_iter().find(|trigger| trigger.0 == number).map(|trigger| trigger.1))
    }

    /// Where an actor starts, by the number that scripts give it.
    pub fn actor(&self, actor: u8) -> Result<Option<(u8, u8)>> {
        actor.checked_sub(FIRST_MAP_ACTOR).map_or(Ok(None), |index| self.spot::<8>(ACTORS, "actors", index + 1))
    }

    /// The numbers by which scripts can place an actor here.
    pub fn actors(&self) -> Result<Vec<u16>> {
        let records: Vec<[u8; 8]> = self.list(ACTORS, "actors")?;
        Ok(records.iter().map(|record| u16::from(FIRST_MAP_ACTOR - 1) + u16::from(record[0])).collect())
    }

    /// The numbers of the spots that `warp` can lead to.
    pub fn spots(&self) -> Result<Vec<u16>> {
        let records: Vec<[u8; 3]> = self.list(SPOTS, "spots")?;
        Ok(records.iter().map(|record| record[0].into()).collect())
    }

    /// Where the chest in this slot stands.
    pub fn chest(&self, slot: u8) -> Result<Option<(u8, u8)>> {
        self.spot::<4>(CHESTS, "chests", slot)
    }

    /// Such a record has `SIZE` bytes, and begins with its slot, x and y. The game takes the first that fits.
    fn spot<const SIZE: usize>(&self, list: usize, what: &str, slot: u8) -> Result<Option<(u8, u8)>> {
        let records: Vec<[u8; SIZE]> = self.list(list, what)?;
        let spot = records.iter().find(|record| record[0] == slot).map(|record| (record[1], record[2]));
        Ok(spot.filter(|&spot| spot != (NONE, NONE)))
    }

    fn list<T: for<'a> BinRead<Args<'a> = ()>>(&self, number: usize, what: &str) -> Result<Vec<T>> {
        let read = || {
            let distance = u16::from_le_bytes(*self.bytes.as_chunks().0.get(1 + number)?);
            let mut cursor = Cursor::new(self.bytes);
            cursor.set_position(distance.into());
            let mut records = Vec::new();
            while *self.bytes.get(cursor.position() as usize)? != NONE {
                records.push(T::read_le(&mut cursor).ok()?);
            }
            Some(records)
        };
        read().ok_or_else(|| self.damaged(format!("its list of {what} leaves its header")))
    }

    pub fn damaged(&self, problem: String) -> Error {
        damaged_at(self.map, self.address, problem)
    }
}
