//! Records that outgrow their place. Each gets a new one with its scripts, in a bank that its table has to itself.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::games::lufia2::battle_script::owner::{Entries, Owner};
use crate::games::lufia2::battle_script::{Code, Script};
use crate::games::lufia2::{Lufia2, Site};
use crate::snes::BANK_SIZE;
use crate::snes::free_space::{Space, offset_of};
use crate::table::{Grown, Growth, Piece, Record, Slot};

/// Reading and laying out fail with different types of error, of which only the words are passed on.
pub(crate) type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// A record in a table that starts with a word for each row.
pub(crate) trait Movable: Record<Game = Lufia2> {
    /// Whether those words are addresses in the table's bank, and not distances from its start.
    const HAS_ADDRESSES: bool = false;

    /// The highest id that a row can have, if rows can be added.
    fn highest_id(_game: &Lufia2) -> Option<u16> {
        None
    }

    fn script_entries(&self) -> Entries {
        Vec::new()
    }

    fn set_script_entries(&mut self, _entries: &[Option<u16>]) {}

    /// Gives row `id` what it needs besides the `scripts` of the row that it is a copy of.
    fn adopt(_game: &Lufia2, _id: u16, _origin: Option<Slot>, _scripts: &mut [Option<Code>]) -> Outcome<()> {
        Ok(())
    }

    /// Writes whatever of these rows is kept outside their table.
    fn write_elsewhere(_game: &Lufia2, _rows: &[(u16, &Self)], _space: &mut Space) -> Outcome<()> {
        Ok(())
    }
}

/// What [`Record::GROWTH`] is for a movable record.
pub(crate) const fn growth<R: Movable>() -> Option<Growth<R>> {
    Some(Growth {
        highest_id: R::highest_id,
        replaces: true,
        store: |game, rows, space| store_grown(game, rows, space).map_err(|error| error.to_string()),
    })
}

/// Gives a table all new `bytes` in new room, and frees the `old_size` bytes that it had.
pub(crate) fn move_whole(game: &Lufia2, table: &str, old_size: usize, bytes: &[u8], space: &mut Space) -> Outcome<()> {
    let (readers, old) = (game.readers(table)?, game.locate(table)?);
    space.give_back(offset_of(old)?..offset_of(old)? + old_size);
    let new = space.store(bytes, readers.reach())?;
    if new != old {
        readers.follow(space, new)?;
    }
    Ok(())
}

/// A record and its scripts, which have no place yet.
struct Loose<R> {
    record: R,
    scripts: Vec<Option<Code>>,
}

/// What is to stand at `index` among the script entries of row `id`.
pub(crate) struct NewScript {
    pub id: u16,
    pub index: usize,
    pub code: Option<Code>,
}

fn store_grown<R: Movable>(game: &Lufia2, rows: Vec<Grown<R>>, space: &mut Space) -> Outcome<()> {
    let mut loose = BTreeMap::new();
    for Grown { id, record, origin } in rows {
        let entries = record.script_entries();
        let old_scripts = match origin {
            Some(slot) => lift::<R>(game, slot)?.scripts,
            None => vec![None; entries.len()],
        };
        // The new place decides the offsets, so an edit to one counts only if it sets it to null.
        let mut scripts = Vec::from_iter(entries.into_iter().zip(old_scripts).map(|(entry, script)| entry.and(script)));
        R::adopt(game, id, origin, &mut scripts)?;
        loose.insert(id, Loose { record, scripts });
    }
    rehouse(game, loose, space)
}

/// Gives rows other scripts.
pub(crate) fn set_scripts<R: Movable>(game: &Lufia2, space: &mut Space, scripts: &[NewScript]) -> Outcome<()> {
    let mut loose = BTreeMap::new();
    for slot in R::slots(game)?.into_iter().filter(|slot| scripts.iter().any(|script| script.id == slot.id)) {
        let mut row = lift::<R>(game, slot)?;
        for script in scripts.iter().filter(|script| script.id == slot.id) {
            row.scripts[script.index] = script.code.clone();
        }
        loose.insert(slot.id, row);
    }
    if loose.is_empty() { Ok(()) } else { rehouse(game, loose, space) }
}

fn lift<R: Movable>(game: &Lufia2, slot: Slot) -> Outcome<Loose<R>> {
    let record: R = Site::new(game, &game.names(), slot).read()?;
    let scripts = lift_scripts(game, slot, record.script_entries())?;
    Ok(Loose { record, scripts })
}

fn lift_scripts(game: &Lufia2, slot: Slot, entries: Entries) -> Result<Vec<Option<Code>>, String> {
    let code_at = |entry| Script::read(&game.cartridge, slot.address, entry)?.code(&game.cartridge);
    entries.into_iter().map(|entry| entry.map(code_at).transpose()).collect()
}

impl<R: Movable> Loose<R> {
    /// The record's bytes with those of its scripts behind them.
    fn pack(&mut self, slot: Slot) -> Outcome<Vec<u8>> {
        // The record's size depends on which scripts it has, but not on where they are.
        let placeholders: Entries = self.scripts.iter().map(|script| script.is_some().then_some(0)).collect();
        self.record.set_script_entries(&placeholders);
        let record_size = Piece::of(&self.record, slot.address)?.bytes.len();
        let (mut entries, mut scripts) = (Vec::new(), Vec::new());
        for script in &self.scripts {
            let start = (record_size + scripts.len()) as u16;
            entries.push(script.as_ref().map(|code| start.wrapping_add(code.entry)));
            scripts.extend(script.iter().flat_map(|code| code.placed_at(start)));
        }
        self.record.set_script_entries(&entries);
        if self.record.script_entries() != entries {
            return Err("its script must be there, and start with its first instruction".into());
        }
        Ok([Piece::of(&self.record, slot.address)?.bytes, scripts].concat())
    }
}

/// Lays the table out anew, with the `loose` rows in place of those that have their ids.
fn rehouse<R: Movable>(game: &Lufia2, loose: BTreeMap<u16, Loose<R>>, space: &mut Space) -> Outcome<()> {
    let readers = game.readers(R::NAME)?;
    let old_table = game.locate(R::NAME)?;
    let mut kept = R::slots(game)?;
    kept.retain(|slot| !loose.contains_key(&slot.id));
    let rows = R::highest_id(game).map_or(game.layout.anchor(R::NAME).rows, |id| usize::from(id + 1 - R::FIRST_ID));

    let has_own_bank = space.is_whole_bank(offset_of(old_table)?);
    let in_use = bytes_in_use::<R>(game, &kept)?;
    let mut bank = Bank::holding(game.image(), in_use, rows, has_own_bank.then_some(offset_of(old_table)?))
        .ok_or_else(|| full(R::NAME))?;
    let mut places = Vec::new();
    for slot in &kept {
        places.push((slot.id, bank.place_of(offset_of(slot.address)?)));
    }
    R::write_elsewhere(game, &Vec::from_iter(loose.iter().map(|(&id, row)| (id, &row.record))), space)?;
    for (id, mut row) in loose {
        let slot = Slot { id, address: old_table, detail: 0 };
        let bytes = row.pack(slot).map_err(|problem| format!("row {id}: {problem}"))?;
        places.push((id, bank.add(&bytes).ok_or_else(|| full(R::NAME))?));
    }

    let table = if has_own_bank { old_table } else { space.take(Space::LARGEST, readers.reach())? };
    let base = if R::HAS_ADDRESSES { table.within_bank() } else { 0 };
    places.into_iter().for_each(|(id, place)| bank.set_entry((id - R::FIRST_ID).into(), base + place));
    space.write(offset_of(table)?, bank.bytes());
    if !has_own_bank {
        readers.follow(space, table)?;
    }
    Ok(())
}

/// Where in the image the records at `slots` lie, and every instruction of their scripts.
fn bytes_in_use<R: Movable>(game: &Lufia2, slots: &[Slot]) -> Outcome<Vec<Range<usize>>> {
    let names = game.names();
    let mut in_use = Vec::new();
    for &slot in slots {
        let owner = Owner::read(Site::new(game, &names, slot), R::script_entries)?;
        for script in owner.scripts(game) {
            in_use.extend(script.map_err(|problem| slot.damaged(R::NAME, problem))?.spans());
        }
        in_use.push(owner.record);
    }
    Ok(in_use)
}

fn full(table: &str) -> String {
    format!(
        "{table} is full: the game reads it from one bank of 32 KiB; add less, or shorten other rows or their scripts"
    )
}

pub(super) struct Bank {
    bytes: Vec<u8>,
    /// Where in the image the first of `bytes` would lie, going by the old records.
    origin: usize,
    /// The stretches that nothing uses, in rising order.
    free: Vec<Range<usize>>,
}

impl Bank {
    /// A bank with room for `rows` words, and a copy of `image` from the first byte `in_use` to the last.
    ///
    /// Those bytes keep their distances, so scripts that hacks spread over several records still work. If the table
    /// already has a bank to itself, at `own`, they also keep their places. `None` if they do not fit.
    pub fn holding(image: &[u8], mut in_use: Vec<Range<usize>>, rows: usize, own: Option<usize>) -> Option<Self> {
        in_use.sort_by_key(|range| range.start);
        let first = in_use.first().map_or(own.unwrap_or(0) + 2 * rows, |range| range.start);
        let last = in_use.iter().map(|range| range.end).max().unwrap_or(first);
        let latest_origin = first.checked_sub(2 * rows)?;
        let origin = own.unwrap_or(latest_origin).min(latest_origin);
        // Earlier versions filled a table's own bank to its very end.
        let size = if own == Some(origin) {
            (last - origin).clamp(Space::LARGEST, BANK_SIZE - origin % BANK_SIZE)
        } else {
            Space::LARGEST
        };
        let mut bytes = vec![0; size];
        bytes.get_mut(first - origin..last - origin)?.copy_from_slice(image.get(first..last)?);

        let mut free = Vec::new();
        let mut end = 2 * rows;
        for range in in_use {
            free.push(end..range.start - origin);
            end = end.max(range.end - origin);
        }
        free.push(end..Space::LARGEST);
        free.retain(|range| !range.is_empty());
        Some(Self { bytes, origin, free })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How far into the table an old record now is.
    pub fn place_of(&self, offset: usize) -> u16 {
        (offset - self.origin) as u16
    }

    /// Puts a record behind the others, or in a gap between them once that end is full, and says how far in it is.
    pub fn add(&mut self, record: &[u8]) -> Option<u16> {
        let room = self.free.iter_mut().rfind(|room| room.len() >= record.len())?;
        let start = room.start;
        room.start += record.len();
        self.bytes[start..room.start].copy_from_slice(record);
        Some(start as u16)
    }

    pub fn set_entry(&mut self, index: usize, word: u16) {
        self.bytes[2 * index..][..2].copy_from_slice(&word.to_le_bytes());
    }
}
