//! What two sets of changes to one image lose when one is laid over the other, byte by byte and value by value.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::games::Game;
use crate::snes::Header;
use crate::table::{Rows, Shape, Table};

/// In room that a patch adds, a run of this many $00 or $FF is filler and not data.
const SHORTEST_FILLER: usize = 32;

/// The offsets at which `before` holds a change to `dump`, and `after` holds something else.
///
/// Every patch may set the header's checksum and size, and write into filler with which another expanded the image.
pub(in crate::games) fn overwritten(dump: &[u8], before: &[u8], after: &[u8]) -> Vec<usize> {
    let is_filler = filler(before.get(dump.len()..).unwrap_or_default());
    let is_change = |offset: usize| match dump.get(offset) {
        Some(&old) => old != before[offset],
        None => !is_filler[offset - dump.len()],
    };
    let shared = shared_header_bytes(before);
    let differing = (0..before.len()).filter(|&offset| after.get(offset) != Some(&before[offset]));
    differing.filter(|&offset| is_change(offset) && !shared.contains(&offset)).collect()
}

/// For each of the bytes that were `added` to an image, whether it only fills up room.
fn filler(added: &[u8]) -> Vec<bool> {
    let mut is_filler = Vec::with_capacity(added.len());
    for run in added.chunk_by(|one, other| one == other) {
        let end = is_filler.len() + run.len();
        let is_long_or_outer = run.len() >= SHORTEST_FILLER || is_filler.is_empty() || end == added.len();
        is_filler.resize(end, is_long_or_outer && matches!(run[0], 0x00 | 0xFF));
    }
    is_filler
}

/// The offsets of the stated size and the checksum, in the header and in an extended image's copy of it.
pub(super) fn shared_header_bytes(image: &[u8]) -> Vec<usize> {
    let Some((_, mapping)) = Header::find(image) else { return Vec::new() };
    let mut offsets = Vec::new();
    for header in [mapping.header_offset(), mapping.header_offset() & 0xFFFF] {
        offsets.push(header + Header::ROM_SIZE);
        offsets.extend(header + Header::CHECKSUM_PAIR..header + Header::CHECKSUM_PAIR + 4);
    }
    offsets
}

/// The four images of a three-way merge, or the same part of each.
#[derive(Clone, Copy)]
pub(super) struct Merge<T> {
    /// What the later patch was made for.
    pub base: T,
    /// That, with the earlier patches.
    pub earlier: T,
    /// That, with only the later patch.
    pub later: T,
    /// That, with all of them.
    pub merged: T,
}

/// What becomes of a value that a patch changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    /// The later patch's change has no effect, since the value is no longer where it writes.
    LaterLost,
    /// The earlier change is gone.
    EarlierLost,
    /// Each changes some bytes of one number, which becomes a third.
    Mixed,
}

/// The rows of one table that meet one [`Fate`].
pub(super) struct Loss {
    pub table: &'static str,
    pub fate: Fate,
    /// The id of the first of them, and the field.
    pub row: u64,
    pub field: String,
    pub rows: usize,
}

impl<T> Merge<T> {
    fn map<U>(self, mut part: impl FnMut(T) -> U) -> Merge<U> {
        let Self { base, earlier, later, merged } = self;
        Merge { base: part(base), earlier: part(earlier), later: part(later), merged: part(merged) }
    }

    fn try_map<U>(self, part: impl FnMut(T) -> Option<U>) -> Option<Merge<U>> {
        let Merge { base, earlier, later, merged } = self.map(part);
        Some(Merge { base: base?, earlier: earlier?, later: later?, merged: merged? })
    }

    fn as_ref(&self) -> Merge<&T> {
        Merge { base: &self.base, earlier: &self.earlier, later: &self.later, merged: &self.merged }
    }
}

impl Merge<&Game> {
    /// The changes that the merged image lacks, in every table that can be edited and that all four images can give.
    pub fn losses(self) -> Vec<Loss> {
        let mut losses = Vec::new();
        for table in self.base.tables() {
            let fields = stored_fields(&table);
            if fields.is_empty() {
                continue;
            }
            if let Some(rows) = self.try_map(|game| game.table(table.name()).ok()?.rows().ok()) {
                losses.extend(rows.as_ref().losses_in(&table, &fields));
            }
        }
        losses
    }
}

impl Merge<&Rows> {
    fn losses_in(self, table: &Table, fields: &[&str]) -> Vec<Loss> {
        // Text is much cheaper to compare than values, and most tables are changed by one side at most.
        let Merge { base, earlier, later, merged } = self.map(|rows| serde_json::to_vec(rows).ok());
        if (later == base && merged == earlier) || (earlier == base && merged == later) {
            return Vec::new();
        }
        let is_derived = !is_stored(table);
        let by_key = self.map(|rows| rows_by_key(rows, is_derived));
        let only_later = by_key.later.iter().filter(|(key, _)| !by_key.earlier.contains_key(*key));
        let on_either_side = by_key.earlier.iter().chain(only_later);
        let mut keys: Vec<_> = on_either_side.map(|(key, row)| (row["id"].as_u64().unwrap_or_default(), key)).collect();
        keys.sort();

        let mut losses: Vec<Loss> = Vec::new();
        for (id, key) in keys {
            let row = by_key.as_ref().map(|rows| rows.get(key).unwrap_or(&Value::Null));
            let mut met = Vec::new();
            for &field in fields {
                let values = row.map(|row| stored_value(table.shape().part(field), &row[field]));
                // A derived table leaves a value out when the code that it rests on has changed.
                if is_derived && values.merged.is_null() {
                    continue;
                }
                let Some(fate) = values.as_ref().fate().filter(|fate| !met.contains(fate)) else { continue };
                met.push(fate);
                match losses.iter_mut().find(|loss| loss.fate == fate) {
                    Some(loss) => loss.rows += 1,
                    None => losses.push(Loss { table: table.name(), fate, row: id, field: field.to_owned(), rows: 1 }),
                }
            }
        }
        losses
    }
}

impl Merge<&Value> {
    /// What goes wrong with this value or a part of it, if anything does.
    fn fate(self) -> Option<Fate> {
        let Self { base, earlier, later, merged } = self;
        if earlier == later {
            return None;
        }
        if let Some(records) = self.try_map(Value::as_object) {
            return records.merged.keys().find_map(|key| self.map(|value| &value[key]).fate());
        }
        if let Some(lists) = self.try_map(Value::as_array)
            && [lists.base, lists.earlier, lists.later].iter().all(|list| list.len() == lists.merged.len())
        {
            return (0..lists.merged.len()).find_map(|index| lists.map(|list| &list[index]).fate());
        }
        if later != base && merged == earlier {
            Some(Fate::LaterLost)
        } else if earlier != base && merged == later {
            Some(Fate::EarlierLost)
        } else {
            (earlier != base && later != base && merged.is_number()).then_some(Fate::Mixed)
        }
    }
}

fn is_stored(table: &Table) -> bool {
    matches!(table.place(), Ok(Some(_)))
}

/// The fields that stand for bytes of the image. The others follow from them, and so may mix both sides' changes.
fn stored_fields<'a>(table: &'a Table) -> Vec<&'a str> {
    let (is_stored, written_back) = (is_stored(table), table.reader.writer().keys());
    let fields = table.shape().fields().iter().filter(|field| field.key != "id");
    let stored = fields.filter(|field| (is_stored && !field.is_derived) || written_back.contains(&field.key.as_str()));
    stored.map(|field| field.key.as_str()).collect()
}

/// A derived row's id may shift when rows are added before it. Such a row has a `key`, which does not.
fn rows_by_key(rows: &Rows, is_derived: bool) -> BTreeMap<String, Value> {
    let key_of = |row: &Value| row["key"].as_str().filter(|_| is_derived).map(str::to_owned);
    rows.values().flatten().map(|row| (key_of(&row).unwrap_or_else(|| row["id"].to_string()), row)).collect()
}

/// `value` without what follows from other data, such as the name of a row that it refers to.
fn stored_value(shape: &Shape, value: &Value) -> Value {
    match (shape.required(), value) {
        (Shape::Offset(_) | Shape::NameOf(_), _) => Value::Null,
        _ if shape.is_ref() => value["id"].clone(),
        (_, Value::Array(entries)) => entries.iter().map(|entry| stored_value(shape.entry(), entry)).collect(),
        (_, Value::Object(parts)) => {
            let stored = parts.iter().filter(|(key, _)| !shape.field(key).is_some_and(|field| field.is_derived));
            stored.map(|(key, part)| (key.clone(), stored_value(shape.part(key), part))).collect()
        }
        _ => value.clone(),
    }
}
