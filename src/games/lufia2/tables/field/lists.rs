//! Lists that end in a mark.

use binrw::{BinRead, BinResult};

use crate::table::Ref;

/// The game counts entries in a byte.
const LONGEST: usize = 255;

/// Reads entries up to the `end` mark, which is dropped.
#[binrw::parser(reader, endian)]
pub(in super::super) fn ended_by<T: for<'a> BinRead<Args<'a> = ()> + PartialEq>(end: T) -> BinResult<Vec<T>> {
    let mut entries = Vec::new();
    while entries.len() <= LONGEST {
        match T::read_options(reader, endian, ())? {
            mark if mark == end => return Ok(entries),
            entry => entries.push(entry),
        }
    }
    Err(binrw::Error::AssertFail { pos: 0, message: format!("a list in it has no end within {LONGEST} entries") })
}

/// Reads entries up to the `end` mark, and makes a value of each.
#[binrw::parser(reader, endian)]
pub(in super::super) fn mapped<T, U, F>(end: T, value_of: F) -> BinResult<Vec<U>>
where
    T: for<'a> BinRead<Args<'a> = ()> + PartialEq,
    F: Fn(T) -> Result<U, String>,
{
    let values: Result<_, _> = ended_by(reader, endian, (end,))?.into_iter().map(value_of).collect();
    values.map_err(|message| binrw::Error::AssertFail { pos: 0, message })
}

/// Items' ids as words, ended by 0.
pub(in super::super) fn item_ids(items: &[Ref]) -> Result<Vec<u16>, &'static str> {
    if items.iter().any(|item| item.id == 0) {
        return Err("item 0 cannot be in the list, since that number ends it; leave it out, or choose another item");
    }
    Ok(items.iter().map(|item| item.id).chain([0]).collect())
}

/// Spells' ids as bytes, ended by $FF.
pub(in super::super) fn spell_ids(spells: &[Ref]) -> Vec<u8> {
    spells.iter().map(|spell| spell.id as u8).chain([0xFF]).collect()
}
