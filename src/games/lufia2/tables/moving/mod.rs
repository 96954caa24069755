//! Records that outgrow their place. Each gets a new one with its scripts, in a bank that its table has to itself.

mod bank;

use std::collections::BTreeMap;
use std::ops::Range;

use super::Site;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::script::{Code, Script};
use crate::space::{Space, offset_of};
use crate::table::{Grown, Growth, Piece, Record, Slot};
use bank::Bank;

/// A record in a table that starts with a word for each row.
pub(in crate::games::lufia2) trait Movable: Record<Game = Lufia2> {
    /// Whether those words are addresses in the table's bank, and not distances from its start.
    const HAS_ADDRESSES: bool = false;

    /// The highest id that a row can have, if rows can be added.
    fn highest_id(_game: &Lufia2) -> Option<u16> {
        None
    }

    /// Where each script that it may have starts, in bytes from the start of the record.
    fn script_entries(&self) -> Vec<Option<u16>> {
        Vec::new()
    }

    fn set_script_entries(&mut self, _entries: &[Option<u16>]) {}
}

/// What [`Record::GROWTH`] is for a movable record.
pub(super) const fn growth<R: Movable>() -> Option<Growth<R>> {
    Some(Growth { highest_id: R::highest_id, store: store_grown })
}

/// A record and its scripts, which have no place yet.
struct Loose<R> {
    record: R,
    scripts: Vec<Option<Code>>,
}

fn store_grown<R: Movable>(game: &Lufia2, rows: Vec<Grown<R>>, space: &mut Space) -> Result<(), String> {
    let mut loose = BTreeMap::new();
    for Grown { id, record, origin } in rows {
        let wanted = record.script_entries();
        let mut scripts =
            origin.map_or(Ok(vec![None; wanted.len()]), |slot| Ok::<_, String>(lift::<R>(game, slot)?.scripts))?;
        // The new place decides the offsets. Of edits to those, only setting one to null still counts.
        scripts.iter_mut().zip(wanted).filter(|(_, entry)| entry.is_none()).for_each(|(script, _)| *script = None);
        loose.insert(id, Loose { record, scripts });
    }
    rehouse(game, loose, space)
}

/// Gives rows other scripts. Each change is a row's id, the script's index in [`Movable::script_entries`], and its code.
pub(in crate::games::lufia2) fn set_scripts<R: Movable>(
    game: &Lufia2,
    space: &mut Space,
    changes: &[(u16, usize, Option<Code>)],
) -> Result<(), String> {
    let mut loose = BTreeMap::new();
    for slot in R::slots(game).map_err(|error| error.to_string())? {
        let mut own = changes.iter().filter(|(id, ..)| *id == slot.id).peekable();
        if own.peek().is_some() {
            let row = loose.entry(slot.id).or_insert(lift::<R>(game, slot)?);
            own.for_each(|(_, index, code)| row.scripts[*index] = code.clone());
        }
    }
    if loose.is_empty() { Ok(()) } else { rehouse(game, loose, space) }
}

fn lift<R: Movable>(game: &Lufia2, slot: Slot) -> Result<Loose<R>, String> {
    let record: R = Site::new(game, &game.names(), slot).read().map_err(|error| error.to_string())?;
    let code_at = |entry| Script::read(&game.cartridge, slot.address, entry)?.code(&game.cartridge);
    let scripts = record.script_entries().into_iter().map(|entry| entry.map(code_at).transpose());
    Ok(Loose { scripts: scripts.collect::<Result<_, _>>()?, record })
}

impl<R: Movable> Loose<R> {
    /// The record's bytes with those of its scripts behind them.
    fn pack(&mut self, slot: Slot) -> Result<Vec<u8>, String> {
        let bytes_of =
            |record: &R| Ok::<_, String>(Piece::of(record, slot.address).map_err(|it| it.to_string())?.bytes);
        // The record's size depends on which scripts it has, but not on where they are.
        self.record.set_script_entries(&self.scripts.iter().map(|it| it.as_ref().and(Some(0))).collect::<Vec<_>>());
        let record_size = bytes_of(&self.record)?.len();
        let (mut entries, mut scripts) = (Vec::new(), Vec::new());
        for script in &self.scripts {
            let start = (record_size + scripts.len()) as u16;
            entries.push(script.as_ref().map(|code| start.wrapping_add(code.entry)));
            scripts.extend(script.iter().flat_map(|code| code.placed_at(start)));
        }
        self.record.set_script_entries(&entries);
        if self.record.script_entries() != entries {
            return Err("its script must be there, and start with its first instruction".to_owned());
        }
        Ok([bytes_of(&self.record)?, scripts].concat())
    }
}

/// Lays the table out anew, with the `loose` rows in place of those that have their ids.
fn rehouse<R: Movable>(game: &Lufia2, loose: BTreeMap<u16, Loose<R>>, space: &mut Space) -> Result<(), String> {
    let readers = game.readers(R::NAME)?;
    let old_table = game.locate(R::NAME).map_err(|error| error.to_string())?;
    let mut kept = R::slots(game).map_err(|error| error.to_string())?;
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
    for (id, mut row) in loose {
        let slot = Slot { id, address: old_table, detail: 0 };
        let bytes = row.pack(slot).map_err(|problem| format!("row {id}: {problem}"))?;
        places.push((id, bank.add(&bytes).ok_or_else(|| full(R::NAME))?));
        if let Some(piece) = row.record.piece_elsewhere(game, slot).map_err(|error| error.to_string())? {
            space.write(piece.offset, &piece.bytes);
        }
    }

    let table = if has_own_bank { old_table } else { space.take(Space::LARGEST, readers.reach())? };
    let base = if R::HAS_ADDRESSES { table.within_bank() } else { 0 };
    places.into_iter().for_each(|(id, place)| bank.set_entry((id - R::FIRST_ID).into(), base + place));
    space.write(offset_of(table)?, bank.bytes());
    if has_own_bank { Ok(()) } else { readers.follow(space, table) }
}

/// Where in the image the records at `slots` lie, and every instruction of their scripts.
fn bytes_in_use<R: Movable>(game: &Lufia2, slots: &[Slot]) -> Result<Vec<Range<usize>>, String> {
    let names = game.names();
    let mut in_use = Vec::new();
    for &slot in slots {
        let record: R = Site::new(game, &names, slot).read().map_err(|error| error.to_string())?;
        in_use.push(Piece::of(&record, slot.address).map_err(|error| error.to_string())?.offsets());
        for entry in record.script_entries().into_iter().flatten() {
            let script = Script::read(&game.cartridge, slot.address, entry);
            for instruction in script.map_err(|problem| slot.damaged(R::NAME, problem).to_string())?.instructions() {
                let start = offset_of(instruction.address)?;
                in_use.push(start..start + usize::from(instruction.size));
            }
        }
    }
    Ok(in_use)
}

fn full(table: &str) -> String {
    format!(
        "{table} is full: the game reads it from one bank of 32 KiB; add less, or shorten other rows or their scripts"
    )
}
