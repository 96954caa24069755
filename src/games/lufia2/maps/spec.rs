//! The numbers by which each release finds its world: `specs/lufia2/*-world.yaml`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use binrw::BinRead;
use serde::Deserialize;

use super::{DIRECTORY, StoredName, damaged_at};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::release::{PerLayout, per_layout};
use crate::snes::Address;
use crate::{Error, Result};

const PUZZLES: &str = "map_puzzles";

static SPECS: PerLayout<Spec> = per_layout!("world");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Spec {
    values: BTreeMap<String, Value>,
    palette_bank: u8,
    /// The resources that hold the music, from the first to the last.
    tracks: [usize; 2],
    /// The runs of event flags that the release's code never uses, each from the first to the last.
    spare_flags: Vec<[u16; 2]>,
    /// What the release's names that copy from the directory show, and what they were meant to be.
    #[serde(default)]
    meant_names: BTreeMap<String, String>,
}

/// An instruction's operand that holds a number.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Value {
    operand: Address,
    opcode: u8,
}

impl Lufia2 {
    fn world_spec(&self) -> &'static Spec {
        SPECS.of(self.layout)
    }

    /// How many fixed maps there are.
    pub fn map_count(&self) -> usize {
        self.layout.anchor(DIRECTORY).rows
    }

    /// What a broken name was meant to be. It may have been written out, and then no longer shows that.
    pub(crate) fn mended_name(&self, name: &StoredName) -> Option<String> {
        name.mended().or_else(|| self.world_spec().meant_names.get(&name.shown()).cloned())
    }

    pub(crate) fn palette_bank(&self) -> u8 {
        self.world_spec().palette_bank
    }

    pub(crate) fn track_resources(&self) -> RangeInclusive<usize> {
        self.world_spec().tracks[0]..=self.world_spec().tracks[1]
    }

    pub(crate) fn is_spare_flag(&self, flag: u16) -> bool {
        self.world_spec().spare_flags.iter().any(|&[first, last]| (first..=last).contains(&flag))
    }

    /// What to tell an author who changes the tiles or the chests of `map`, if it has puzzles.
    pub(crate) fn puzzle_warning(&self, map: u16) -> Option<String> {
        self.locate_if_listed(PUZZLES)?;
        self.map_entry(PUZZLES, map, map.into()).ok().filter(|&entry| entry != [u8::MAX; 3])?;
        Some(format!(
            "map {map} has puzzles, which romdelve cannot read and which may name its tiles and chests; play it to see that they still work"
        ))
    }

    /// Where the operand called `name` is.
    pub(crate) fn world_operand(&self, name: &str) -> Address {
        self.world_spec().values[name].operand
    }

    /// The number in the operand called `name`, which is as wide as `T`.
    pub(crate) fn world_value<T: for<'a> BinRead<Args<'a> = ()> + 'static>(&self, name: &str) -> Result<T> {
        let Value { operand, opcode } = self.world_spec().values[name];
        let problem = match self.cartridge.read::<(u8, T)>(Address::from_long(operand.long() - 1)) {
            Ok((found, value)) if found == opcode => return Ok(value),
            Ok((found, _)) => format!("the instruction there is ${found:02X}, not ${opcode:02X}"),
            Err(problem) => problem.to_string(),
        };
        Err(Error::Anchor { table: name.to_owned(), anchor: operand.to_string(), problem })
    }

    /// Entry `index` of a table whose entries have `N` bytes, which is wanted for `map`.
    pub(crate) fn map_entry<const N: usize>(&self, table: &str, map: u16, index: usize) -> Result<[u8; N]> {
        let start = self.locate(table)?;
        let entry = self.cartridge.rest(start).ok().and_then(|rest| rest.as_chunks().0.get(index));
        entry
            .copied()
            .ok_or_else(|| damaged_at(map, start, format_args!("its entry in {table} lies outside the image")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_world_has_the_same_values() {
        assert!(SPECS.usa.values.keys().eq(SPECS.demo.values.keys()));
    }
}
