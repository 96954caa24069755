//! The routines that read a table. It may move only if each is recognised, so that all its operands can follow.

use serde::Deserialize;

use super::SPECS;
use crate::games::lufia2::Lufia2;
use crate::snes::Address;
use crate::snes::fingerprint::{CodeRange, Operand, fingerprint};
use crate::snes::free_space::{Reach, Space, offset_of};

/// An operand points at the table, or at a field of its first bytes.
const FURTHEST_FIELD: u32 = 64;

/// One version of one routine.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Reader {
    name: String,
    code: Vec<CodeRange>,
    /// That of `code`, with the operands zeroed.
    md5: String,
    /// Operands that hold all of the table's address, its low word, and its bank.
    #[serde(default)]
    long: Vec<Address>,
    #[serde(default)]
    word: Vec<Address>,
    #[serde(default)]
    bank: Vec<Address>,
    /// Bytes that hold the number of rows, and words that hold the table's size in bytes.
    #[serde(default)]
    count: Vec<Address>,
    #[serde(default)]
    size: Vec<Address>,
    /// Whether it makes the table's bank the data bank, and then uses low RAM.
    #[serde(default)]
    needs_low_ram: bool,
}

impl Reader {
    fn operands(&self) -> impl Iterator<Item = Operand> {
        let kinds = [(&self.long, 3), (&self.word, 2), (&self.bank, 1), (&self.count, 1), (&self.size, 2)];
        kinds.into_iter().flat_map(|(places, size)| places.iter().map(move |&at| Operand { at, size }))
    }

    fn md5_in(&self, game: &Lufia2) -> Option<String> {
        fingerprint(&game.cartridge, &self.code, &Vec::from_iter(self.operands()))
    }

    /// Whether each operand leads to the table at `table`.
    fn reads(&self, game: &Lufia2, table: Address) -> bool {
        let value = |at, size| Operand { at, size }.value(&game.cartridge);
        let is_near = |place, width, start: u32| value(place, width).wrapping_sub(start) < FURTHEST_FIELD;
        self.long.iter().all(|&place| is_near(place, 3, table.long()))
            && self.word.iter().all(|&place| is_near(place, 2, table.within_bank().into()))
            && self.bank.iter().all(|&place| value(place, 1) == u32::from(table.bank()))
    }
}

/// All the routines that read one table of one image.
pub(crate) struct Readers<'a> {
    game: &'a Lufia2,
    table: &'a str,
    versions: Vec<&'static Reader>,
}

impl Lufia2 {
    /// The routines that read `table`, or a refusal that names the first one which is not recognised.
    pub(crate) fn readers<'a>(&'a self, table: &'a str) -> Result<Readers<'a>, String> {
        let is_known = |reader: &&Reader| {
            reader.md5_in(self).as_ref() == Some(&reader.md5)
                && (reader.long.len() + reader.word.len() == 0
                    || self.locate(table).is_ok_and(|at| reader.reads(self, at)))
        };
        let mut versions = Vec::new();
        for routine in SPECS.of(self.layout).readers[table].chunk_by(|one, other| one.name == other.name) {
            let Reader { name, code, .. } = &routine[0];
            versions.push(routine.iter().find(is_known).ok_or_else(|| {
                format!(
                    "{table} cannot be moved, since this image has its own version of {name} (at {}, MD5 {}); \
                     keep the edit within the old space, or apply it to an image without that change",
                    code[0].0,
                    routine[0].md5_in(self).unwrap_or_default()
                )
            })?);
        }
        Ok(Readers { game: self, table, versions })
    }
}

impl Lufia2 {
    /// Every operand that changes when a table moves or grows.
    pub(crate) fn movable_operands(&self) -> impl Iterator<Item = Operand> {
        SPECS.of(self.layout).readers.values().flatten().flat_map(Reader::operands)
    }
}

impl Readers<'_> {
    /// Where the table may lie.
    pub fn reach(&self) -> Reach {
        if self.versions.iter().any(|reader| reader.needs_low_ram) { Reach::LowRam } else { Reach::Anywhere }
    }

    /// Points every operand at the table's `new` place, and says so.
    pub fn follow(&self, space: &mut Space, new: Address) -> Result<(), String> {
        let old = self.game.locate(self.table).map_err(|error| error.to_string())?;
        let distance = new.long().wrapping_sub(old.long());
        let moved = |at, size| Operand { at, size }.value(&self.game.cartridge).wrapping_add(distance);
        for reader in &self.versions {
            set(space, &reader.long, 3, |place| moved(place, 3))?;
            set(space, &reader.word, 2, |place| moved(place, 2))?;
            set(space, &reader.bank, 1, |_| new.bank().into())?;
        }
        space.say(format!("moved {} from {old} to {new}", self.table));
        Ok(())
    }

    /// Tells the routines that the table now has `rows` rows in `size` bytes.
    pub fn resize(&self, space: &mut Space, rows: u8, size: u16) -> Result<(), String> {
        for reader in &self.versions {
            set(space, &reader.count, 1, |_| rows.into())?;
            set(space, &reader.size, 2, |_| size.into())?;
        }
        Ok(())
    }
}

fn set(space: &mut Space, places: &[Address], width: usize, value: impl Fn(Address) -> u32) -> Result<(), String> {
    for &place in places {
        space.write(offset_of(place)?, &value(place).to_le_bytes()[..width]);
    }
    Ok(())
}
