//! Any stored table as edits see it: records that take fields and give back bytes.

use std::io::Cursor;

use binrw::BinWrite;

use super::names::Names;
use super::record::{self, Record};
use super::slots::Slot;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::edits::Fields;
use crate::snes::{Address, ReadError};
use crate::{Error, Result};

/// A stored table, whatever its record's type.
pub(in crate::games::lufia2) struct Codec {
    pub name: &'static str,
    pub may_shrink: bool,
    pub slots: fn(&Lufia2) -> Result<Vec<Slot>>,
    pub read: fn(&Names, Slot) -> Result<Box<dyn AnyRecord>>,
}

impl Codec {
    pub(super) fn of<R: Record>() -> Self {
        let read = |names: &Names, slot| Ok(Box::new(record::read::<R>(names, slot)?) as Box<dyn AnyRecord>);
        Self { name: R::NAME, may_shrink: R::MAY_SHRINK, slots: R::slots, read }
    }
}

pub(in crate::games::lufia2) trait AnyRecord: Fields {
    /// The record's bytes, or why its values cannot be stored.
    fn pieces(&self, game: &Lufia2, slot: Slot) -> Result<Vec<Piece>, String>;
}

impl<R: Record> AnyRecord for R {
    fn pieces(&self, game: &Lufia2, slot: Slot) -> Result<Vec<Piece>, String> {
        let pieces = [Some(Piece::of(self, slot.address)), self.piece_elsewhere(game, slot).transpose()];
        pieces.into_iter().flatten().collect::<Result<_>>().map_err(|error| error.to_string())
    }
}

/// Bytes, and where in the image they belong.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::games::lufia2) struct Piece {
    pub offset: usize,
    pub bytes: Vec<u8>,
}

impl Piece {
    pub(super) fn of(value: &impl for<'a> BinWrite<Args<'a> = ()>, address: Address) -> Result<Self> {
        let mut bytes = Cursor::new(Vec::new());
        value.write_le(&mut bytes).map_err(|error| Error::format(ReadError::of(&error, address)))?;
        Ok(Self { offset: address.offset()?.0, bytes: bytes.into_inner() })
    }

    /// The offsets at which it differs from `image`.
    pub fn changes_to(&self, image: &[u8]) -> impl Iterator<Item = usize> {
        (self.offset..)
            .zip(&self.bytes)
            .filter(|&(offset, byte)| image.get(offset) != Some(byte))
            .map(|(offset, _)| offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::lufia2::tables::codecs;

    /// How many records were read, written and found to be the image's own bytes.
    fn round_trips(game: &Lufia2) -> usize {
        let names = Names::new(game);
        let mut records = 0;
        for codec in codecs() {
            for slot in (codec.slots)(game).unwrap() {
                for piece in (codec.read)(&names, slot).unwrap().pieces(game, slot).unwrap() {
                    assert_eq!(
                        piece.bytes,
                        game.image()[piece.offset..][..piece.bytes.len()],
                        "{} {}",
                        codec.name,
                        slot.id
                    );
                }
                records += 1;
            }
        }
        records
    }

    #[test]
    fn every_demo_record_writes_back_to_its_own_bytes() {
        assert!(round_trips(&Lufia2::demo().unwrap()) > 400);
    }

    #[test]
    #[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
    fn every_real_record_writes_back_to_its_own_bytes() {
        let hacks =
            ["fixxxer", "frue", "spekkio", "kureji", "kureji-joke", "foomy"].map(|hack| format!("hacks/{hack}"));
        for image in hacks.iter().map(String::as_str).chain(["lufia2"]) {
            let game = Lufia2::open(format!("{}/{image}.sfc", std::env::var("ROMDELVE_INPUTS").unwrap())).unwrap();
            assert!(round_trips(&game) > 3500, "{image}");
        }
    }

    /// The sizes are those that the game's readers step by.
    #[test]
    fn records_of_fixed_size_have_that_size() {
        let game = Lufia2::demo().unwrap();
        let sizes = [
            ("cave_formations", 1),
            ("formations", 8),
            ("boss_formations", 30),
            ("sprite_sizes", 2),
            ("spells", 19),
            ("chests", 3),
            ("capsule_monsters", 41),
            ("characters", 14),
            ("character_growth", 112),
        ];
        for (table, size) in sizes {
            let codec = crate::games::lufia2::tables::codec(table).unwrap();
            let slot = (codec.slots)(&game).unwrap()[0];
            let record = (codec.read)(&Names::new(&game), slot).unwrap();
            assert_eq!(record.pieces(&game, slot).unwrap()[0].bytes.len(), size, "{table}");
        }
    }
}
