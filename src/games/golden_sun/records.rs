//! The records as the cartridge stores them. Unexplained bytes are named by their offset.

use std::io::Cursor;

use binrw::{BinRead, binrw};

use super::GoldenSun;
use super::release::{Extent, RELEASE, address};
use crate::table::Place;
use crate::{Error, Result};

/// An enemy's id is its row plus this; the ids below are the party's.
pub(super) const FIRST_ENEMY: u16 = 8;
pub(super) const MEMBERS: usize = 5;

pub(super) trait Record: for<'a> BinRead<Args<'a> = ()> {
    const TABLE: &'static str;
    const SIZE: usize;

    fn extent() -> &'static Extent {
        &RELEASE.tables[Self::TABLE]
    }

    fn place() -> Place {
        let offset = Self::extent().offset;
        Place { address: address(offset), offset }
    }

    fn offset_of(row: u16) -> usize {
        Self::extent().offset + usize::from(row) * Self::SIZE
    }

    fn damaged(row: u16, problem: impl std::fmt::Display) -> Error {
        Error::damaged(Self::TABLE, row.into(), address(Self::offset_of(row)), problem)
    }
}

#[binrw]
#[derive(Debug)]
pub(super) struct FormationRecord {
    pub ordering: u8,
    pub rows: [u8; MEMBERS],
    pub minimums: [u8; MEMBERS],
    pub maximums: [u8; MEMBERS],
}

#[binrw]
#[derive(Debug)]
pub(super) struct EnemyRecord {
    /// Filler where a unit has its name.
    pub unknown_0: [u8; 15],
    pub level: u8,
    pub hp: u16,
    pub pp: u16,
    pub attack: u16,
    pub defense: u16,
    pub agility: u16,
    pub luck: u8,
    pub turns: u8,
    pub unknown_28: [u8; 24],
    pub element_row: u8,
    pub unknown_53: [u8; 23],
    pub coins: u16,
    pub drop_item: u16,
    pub drop_class: u16,
    pub experience: u16,
}

#[binrw]
#[derive(Debug)]
pub(super) struct SpriteRecord {
    pub unknown_0: [u8; 2],
    /// Bit 0 is set for a small enemy.
    pub flags: u8,
    pub unknown_3: [u8; 5],
}

#[binrw]
#[derive(Debug)]
pub(super) struct ElementRecord {
    pub unknown_0: [u8; 8],
    /// Power and resistance, for each of the four elements.
    pub pairs: [[u16; 2]; 4],
}

#[binrw]
#[derive(Debug)]
pub(super) struct ExclusionRecord {
    pub enemy: u16,
}

macro_rules! records {
    ($($record:ty: $table:literal, $size:literal;)*) => {$(
        impl Record for $record {
            const TABLE: &'static str = $table;
            const SIZE: usize = $size;
        }
    )*};
}
records! {
    FormationRecord: "formations", 16;
    EnemyRecord: "enemies", 84;
    SpriteRecord: "sprites", 8;
    ElementRecord: "elements", 24;
    ExclusionRecord: "exclusions", 2;
}

impl FormationRecord {
    pub fn enemy(&self, member: usize) -> u16 {
        u16::from(self.rows[member]) + FIRST_ENEMY
    }

    /// The game takes a formation with no minimums for an empty one, whatever its maximums are.
    pub fn is_empty(&self) -> bool {
        self.minimums == [0; MEMBERS]
    }

    /// The enemies of the members whose maximum is above 0.
    pub fn possible_enemies(&self) -> impl Iterator<Item = u16> {
        (0..MEMBERS).filter(|&member| self.maximums[member] > 0).map(|member| self.enemy(member))
    }
}

impl SpriteRecord {
    pub fn is_small(&self) -> bool {
        self.flags & 1 == 1
    }
}

impl GoldenSun {
    pub(super) fn record<R: Record>(&self, row: u16) -> Result<R> {
        let bytes = self.image.get(R::offset_of(row)..).unwrap_or_default();
        R::read_le(&mut Cursor::new(bytes)).map_err(|_| R::damaged(row, "the file ends before it; dump the game again"))
    }

    /// Makes a row of each record in a table.
    pub(super) fn map_records<R: Record, T>(&self, mut row: impl FnMut(u16, R) -> Result<T>) -> Result<Vec<T>> {
        (0..R::extent().rows).map(|index| row(index, self.record(index)?)).collect()
    }

    pub(super) fn formation_record(&self, id: u16) -> Result<FormationRecord> {
        let rows = FormationRecord::extent().rows;
        if id >= rows {
            return Err(Error::invalid("formation", id, format!("it must be from 0 to {}", rows - 1)));
        }
        let record: FormationRecord = self.record(id)?;
        let is_used = |member: &usize| record.minimums[*member] > 0 || record.maximums[*member] > 0;
        // The game would take such an enemy's level from the bytes after the table.
        match (0..MEMBERS).filter(is_used).map(|member| record.enemy(member)).find(|&enemy| enemy_row(enemy).is_err()) {
            Some(enemy) => Err(FormationRecord::damaged(id, format!("it names enemy {enemy}, past the enemy table"))),
            None => Ok(record),
        }
    }

    pub(super) fn enemy_record(&self, id: u16) -> Result<EnemyRecord> {
        self.record(enemy_row(id)?)
    }

    /// An id past the table of sprites counts as large.
    pub(super) fn is_small(&self, id: u16) -> Result<bool> {
        Ok(id < SpriteRecord::extent().rows && self.record::<SpriteRecord>(id)?.is_small())
    }

    /// An enemy's power in each element. A row past the table means row 0.
    pub(super) fn powers(&self, enemy: &EnemyRecord) -> Result<[u16; 4]> {
        let row = Some(enemy.element_row.into()).filter(|&row| row < ElementRecord::extent().rows).unwrap_or(0);
        Ok(self.record::<ElementRecord>(row)?.pairs.map(|[power, _]| power))
    }
}

pub(super) fn enemy_row(id: u16) -> Result<u16> {
    let rows = EnemyRecord::extent().rows;
    id.checked_sub(FIRST_ENEMY).filter(|&row| row < rows).ok_or_else(|| {
        Error::invalid("enemy", id, format!("it must be from {FIRST_ENEMY} to {}", FIRST_ENEMY + rows - 1))
    })
}

#[cfg(test)]
mod tests {
    use binrw::BinWrite;

    use super::*;

    fn writes_back_exactly<R: Record + for<'a> BinWrite<Args<'a> = ()>>() {
        let bytes: Vec<u8> = (1..=R::SIZE as u8).collect();
        let mut written = Cursor::new(Vec::new());
        R::read_le(&mut Cursor::new(&bytes)).unwrap().write_le(&mut written).unwrap();
        assert_eq!(written.into_inner(), bytes, "{}", R::TABLE);
        assert!(R::read_le(&mut Cursor::new(&bytes[1..])).is_err());
    }

    #[test]
    fn every_record_has_its_size_and_writes_back_exactly() {
        writes_back_exactly::<FormationRecord>();
        writes_back_exactly::<EnemyRecord>();
        writes_back_exactly::<SpriteRecord>();
        writes_back_exactly::<ElementRecord>();
        writes_back_exactly::<ExclusionRecord>();
    }
}
