//! The third stage: writing the changes. Rows that fit their places come first, then rows that need room, and then the
//! fields that their tables write back. Each step starts from the image that the one before has made.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::changes::{Changes, Claim, FieldChange, Origin, RowChange};
use super::image::{Editable, Image, Snapshot};
use crate::diagnostic::{At, Diagnostics};
use crate::snes::free_space::Space;
use crate::table::compare::is_same;
use crate::table::{Change, Draft, KEY, Misfit, Piece, REMOVE, RelocatedRow, RowId, Store, Table};

/// A changed image that has yet to be [checked](Self::check).
pub(crate) struct Build<'a, G> {
    pub before: &'a G,
    pub game: G,
    pub problems: Diagnostics,
    /// As [`Changes::lacks_a_row`].
    pub lacks_a_row: bool,
    pub(super) written: BTreeMap<RowId, Written<'a>>,
    /// Each byte of the pieces that were written in their old places, by its offset.
    pub(super) bytes: BTreeMap<usize, WrittenByte>,
    /// The rows that were written elsewhere, by the offsets of their old pieces that other rows may share.
    pub(super) moved: BTreeMap<usize, RowId>,
    pub(super) claims: Vec<Claim<'a>>,
}

/// A row that has been changed, and what it must now read as.
pub(super) struct Written<'a> {
    pub at: At<'a>,
    /// As [`RowChange::key`].
    pub key: Option<String>,
    pub values: Map<String, Value>,
    pub fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Changed,
    /// It is new or has become a copy, so that none of its old values count.
    Made,
    Removed,
}

impl<'a> Written<'a> {
    fn at(at: At<'a>) -> Self {
        Self { at, key: None, values: Map::new(), fate: Fate::Changed }
    }
}

#[derive(Clone, Copy)]
pub(super) struct WrittenByte {
    pub value: u8,
    /// The offset at which its piece starts.
    pub start: usize,
    pub row: RowId,
}

/// The changes to the rows of one table, in the order of their ids.
type TableChanges<'c, 'a> = Vec<(u32, &'c RowChange<'a>)>;

impl<'a, G: Editable> Build<'a, G> {
    pub(super) fn apply(before: &'a G, changes: Changes<'a>, problems: Diagnostics) -> Self {
        let Changes { rows, claims, lacks_a_row } = changes;
        let (game, written, bytes) = (before.edited(before.image().to_vec()), BTreeMap::new(), BTreeMap::new());
        let mut build = Self { before, game, problems, lacks_a_row, written, bytes, moved: BTreeMap::new(), claims };
        let image = Image::new(before);
        let of_table = |table: &Table| -> TableChanges {
            rows.range((table.name(), 0)..=(table.name(), u32::MAX)).map(|(&(_, id), row)| (id, row)).collect()
        };
        let mut tables: Vec<_> = image.names.tables().iter().map(|table| (table, of_table(table))).collect();
        tables.retain(|(_, rows)| !rows.is_empty());

        let hidden = OnceCell::new();
        let mut outgrown = BTreeMap::new();
        for (table, rows) in &tables {
            if let Ok(Some(store)) = table.reader.store(&image.names) {
                let place = Place { table, store: store.as_ref(), ids: store.ids(), game: before, hidden: &hidden };
                outgrown.insert(table.name(), build.write_in_place(&place, rows));
            }
        }
        let mut bytes = before.image().to_vec();
        build.bytes.iter().for_each(|(&offset, byte)| bytes[offset] = byte.value);
        build.game = before.edited(bytes);

        outgrown.retain(|_, rows| !rows.is_empty());
        // A row cannot be read until the rows that it refers to are there.
        while let Some(&first) = outgrown.keys().next() {
            let waits = |table: &str| {
                outgrown.keys().any(|&other| other != table && image.table(table).shape().refers_to(other))
            };
            let next = outgrown.keys().copied().find(|table| !waits(table)).unwrap_or(first);
            build.grow(next, outgrown.remove(next).unwrap_or_default());
        }
        if !build.lacks_a_row {
            tables.iter().for_each(|(table, rows)| build.write_back(table, rows));
        }
        build
    }

    /// Says that the field `key` of a row has been changed to `value`, which the check then looks for.
    pub fn expect(&mut self, at: At<'a>, row: RowId, key: &str, value: Value) {
        let written = self.written.entry(row).or_insert(Written::at(at));
        written.values.insert(key.to_owned(), value);
    }

    /// Writes the stored fields of the rows that fit, and returns those that need room.
    fn write_in_place(&mut self, place: &Place, rows: &TableChanges<'_, 'a>) -> Vec<Outgrown<'a>> {
        let mut outgrown = Vec::new();
        for &(id, row) in rows {
            let fields = Vec::from_iter(row.fields.iter().filter(|field| !is_written_back(place.table, row, field)));
            if fields.is_empty() || self.problems.is_full() {
                continue;
            }
            let Some(drafted) = place.draft(id, row, &fields, &self.problems) else {
                self.lacks_a_row |= row.origin != Origin::Itself;
                continue;
            };
            let fate = if row.origin == Origin::Itself { Fate::Changed } else { Fate::Made };
            let written = Written { values: drafted.values, fate, ..Written::at(row.at) };
            match drafted.pieces {
                Ok(pieces) if pieces.is_empty() && written.values.is_empty() => {}
                Ok(pieces) => self.write((place.table.name(), id), written, &pieces),
                Err(records) => {
                    self.moved.extend(records.into_iter().map(|offset| (offset, (place.table.name(), id))));
                    let values = fields.iter().map(|field| (field.key.clone(), field.new.clone())).collect();
                    let relocated =
                        RelocatedRow { id, source: drafted.source, is_copy: row.origin != Origin::Nothing, values };
                    outgrown.push(Outgrown { relocated, written });
                }
            }
        }
        outgrown
    }

    fn write(&mut self, row: RowId, written: Written<'a>, pieces: &[Piece]) {
        let bytes = || pieces.iter().flat_map(|piece| piece.offsets().zip(&piece.bytes).map(move |byte| (piece, byte)));
        let rival = bytes().find_map(|(_, (offset, &value))| self.bytes.get(&offset).filter(|it| it.value != value));
        if let Some(WrittenByte { row: (table, id), .. }) = rival {
            let problem = format!("it shares its record with row {id} of {table}, which is edited differently");
            return self.problems.add(&written.at, format!("{problem}; edit only one of them"));
        }
        let byte = |(piece, (offset, &value)): (&Piece, _)| (offset, WrittenByte { value, start: piece.offset, row });
        self.bytes.extend(bytes().map(byte));
        self.written.insert(row, written);
    }

    fn grow(&mut self, table: &'static str, rows: Vec<Outgrown<'a>>) {
        let (image, mut space) = (Image::new(&self.game), self.game.space());
        let (at, adds_a_row) = (rows[0].written.at, rows.iter().any(|row| row.written.fate == Fate::Made));
        let ids: Vec<RowId> = rows.iter().map(|row| (table, row.relocated.id)).collect();
        let (relocated, written): (Vec<_>, Vec<_>) = rows.into_iter().map(|row| (row.relocated, row.written)).unzip();
        let store = image.table(table).reader.store(&image.names).map_err(|damage| damage.to_string());
        match store.and_then(|store| store.map_or(Ok(()), |store| store.grow(relocated, &mut space))) {
            Ok(()) => self.written.extend(ids.into_iter().zip(written)),
            Err(cause) => {
                self.problems.add(&at, format!("it needs more room, but {cause}"));
                self.lacks_a_row |= adds_a_row;
            }
        }
        pass_on_notes(&mut space, at, table, &self.problems);
        let grown = space.into_image();
        drop(image);
        self.game = self.game.edited(grown);
    }

    fn write_back(&mut self, table: &Table, rows: &TableChanges<'_, 'a>) {
        let (name, image) = (table.name(), Image::new(&self.game));
        let Pending { mut changes, rows: asked } = self.pending(&image, table, rows);
        let Some(first) = changes.first().map(|change| asked[&change.id].1.at) else { return };
        let at = |id: u32, key: &str| {
            let row = asked.get(&id).map(|&(_, row)| row);
            let field = row.and_then(|row| row.fields.iter().find(|field| field.key == key));
            field.map(|field| field.at).or(row.map(|row| row.at)).unwrap_or(first)
        };
        let (writer, mut space) = (image.table(name).reader.writer(), self.game.space());
        let mut faults = writer.settle(&mut changes);
        if faults.is_empty() {
            changes.sort_by_key(|change| change.id);
            faults = writer.write(&changes, &mut space);
        }
        faults.iter().for_each(|fault| self.problems.add(&at(fault.id, &fault.key).field(&fault.key), &fault.message));
        if !faults.is_empty() {
            return;
        }
        pass_on_notes(&mut space, first, name, &self.problems);
        let changed = space.into_image();
        drop(image);
        self.game = self.game.edited(changed);
        for Change { id, is_new, key, new, .. } in changes {
            let (old_id, row) = asked[&id];
            let written = self.written.entry((name, old_id)).or_insert(Written::at(at(id, &key)));
            written.key = written.key.take().or(row.key.clone());
            match key.as_str() {
                REMOVE => written.fate = Fate::Removed,
                KEY if is_new => written.key = new.as_str().map(str::to_owned),
                _ => drop(written.values.insert(key, new)),
            }
            if is_new {
                written.fate = Fate::Made;
            }
        }
    }

    /// What a table has yet to write in `image`. Another that shows the same value may have written some of it.
    fn pending<'c>(&self, image: &Image, table: &Table, rows: &TableChanges<'c, 'a>) -> Pending<'c, 'a> {
        let mut pending = Pending::default();
        let (current, before) = (image.lazy_snapshot(table.name()), Image::new(self.before));
        let unedited = before.lazy_snapshot(table.name());
        let other =
            table.reader.writer().follows().iter().find(|&other| self.written.keys().any(|(table, _)| table == other));
        for &(old_id, row) in rows {
            let is_removed = row.fields.iter().any(|field| field.key == REMOVE);
            for field in row.fields.iter().filter(|field| is_written_back(table, row, field)) {
                let Some(current) = self.problems.ok(&field.at, current.get()) else { return Pending::default() };
                let id = row.key.as_ref().and_then(|key| current.keys().get(key)).map_or(old_id, |&id| id);
                let is_new = row.origin == Origin::Writer;
                let value_in = |rows: &Snapshot, id| {
                    rows.row(id).ok().flatten().map_or(Value::Null, |row| row[&field.key].clone())
                };
                let (old, shape) =
                    (if is_new { Value::Null } else { value_in(current, id) }, table.shape().part(&field.key));
                if is_same(shape, &old, &field.new) || (is_removed && field.key != REMOVE) {
                    continue;
                }
                if let Some(other) = other.filter(|_| !is_new)
                    && unedited.get().is_ok_and(|rows| !is_same(shape, &value_in(rows, old_id), &old))
                {
                    let problem = format!(
                        "the edits change it both here and in {other}, and the two disagree; change only one of them"
                    );
                    self.problems.add(&field.at.field(&field.key), problem);
                    continue;
                }
                pending.changes.push(Change { id, is_new, key: field.key.clone(), old, new: field.new.clone() });
                pending.rows.insert(id, (old_id, row));
            }
        }
        pending
    }
}

#[derive(Default)]
struct Pending<'c, 'a> {
    changes: Vec<Change>,
    /// By the id that a row has now: the one that it had before the edits, and all that they ask of it.
    rows: BTreeMap<u32, (u32, &'c RowChange<'a>)>,
}

/// Whether the table's writer makes this change, and not its store.
fn is_written_back(table: &Table, row: &RowChange, field: &FieldChange) -> bool {
    let writer = table.reader.writer();
    let is_of_whole_row = row.origin == Origin::Writer || (field.key == REMOVE && writer.new_rows().is_some());
    is_of_whole_row || writer.keys().contains(&field.key.as_str())
}

fn pass_on_notes(space: &mut Space, cause: At, table: &str, problems: &Diagnostics) {
    space.notes().into_iter().for_each(|note| problems.note(&At::file(cause.file).table(table), note));
}

/// A stored row that needs a new place.
struct Outgrown<'a> {
    relocated: RelocatedRow,
    written: Written<'a>,
}

/// A stored table as it is before the edits.
struct Place<'p> {
    table: &'p Table<'p>,
    store: &'p dyn Store,
    ids: Vec<u32>,
    game: &'p dyn Editable,
    /// As [`Editable::hidden_in_records`], once a row has changed.
    hidden: &'p OnceCell<BTreeMap<usize, &'static str>>,
}

/// A stored row with its new values.
struct Drafted {
    /// As [`RelocatedRow::source`].
    source: usize,
    /// The fields that now read otherwise.
    values: Map<String, Value>,
    /// The pieces that have changed, if they fit the old ones' places. If not, the `records` of [`Misfit::NoRoom`].
    pieces: Result<Vec<Piece>, Vec<usize>>,
}

impl Place<'_> {
    fn draft(&self, id: u32, row: &RowChange, fields: &[&FieldChange], problems: &Diagnostics) -> Option<Drafted> {
        let source = match row.origin {
            Origin::Itself => self.ids.binary_search(&id).ok()?,
            Origin::CopyOf(model) => self.ids.binary_search(&model).ok()?,
            // Any row will do to start from, since every field is set.
            Origin::Nothing | Origin::Writer => 0,
        };
        let mut draft = problems.ok(&row.at, self.store.draft(source))?;
        let old_pieces = problems.ok(&row.at, draft.pieces())?;
        let old_row = if row.origin == Origin::Itself { problems.ok(&row.at, draft.value())? } else { Value::Null };

        // A row is checked as a whole only once each field is sound, or one mistake would be told twice.
        let earlier_problems = problems.count();
        for FieldChange { at, key, new } in fields {
            problems.ok(&at.field(key), draft.set(key, new));
        }
        if problems.count() > earlier_problems {
            return None;
        }
        let pieces = if row.origin == Origin::Itself {
            match self.changed_pieces(&old_pieces, draft.as_ref()) {
                Ok(pieces) => Ok(pieces),
                Err(Misfit::NoRoom { records, .. }) if self.store.can_grow() => Err(records),
                Err(misfit) => {
                    self.blame(&misfit, source, &old_pieces, fields, problems);
                    return None;
                }
            }
        } else {
            problems.ok(&row.at, draft.pieces())?;
            Err(Vec::new())
        };
        let new_row = problems.ok(&row.at, draft.value())?;
        Some(Drafted { source, values: self.expected(&old_row, &new_row, fields), pieces })
    }

    /// What the row must read as: the numbers that were asked for, and the text in the game's own signs. A spec's fields
    /// may overlap, so one that was not asked for may change with them.
    fn expected(&self, old_row: &Value, drafted: &Value, changes: &[&FieldChange]) -> Map<String, Value> {
        let mut values = Map::new();
        for field in self.table.shape().fields().iter().filter(|field| field.key != "id" && !field.is_derived) {
            let asked = changes.iter().find(|change| change.key == field.key && !field.shape.has_text());
            let value = asked.map_or(&drafted[&field.key], |change| &change.new);
            if old_row.is_null() || !is_same(&field.shape, &old_row[&field.key], value) {
                values.insert(field.key.clone(), value.clone());
            }
        }
        values
    }

    /// The pieces of `draft` that have changed, if they can take the place of the old ones.
    fn changed_pieces(&self, old_pieces: &[Piece], draft: &dyn Draft) -> Result<Vec<Piece>, Misfit> {
        let changed = draft.changes(old_pieces, self.store.may_shrink())?;
        for piece in &changed {
            let hidden = self.hidden.get_or_init(|| self.game.hidden_in_records());
            if let Some(what) = piece.changes_to(self.game.image()).find_map(|offset| hidden.get(&offset)) {
                let problem = format!("it would overwrite {what} that this hack keeps there; make it shorter");
                return Err(Misfit::Unstorable(problem));
            }
        }
        Ok(changed)
    }

    /// Reports a whole row's `misfit` under each of the `changes` that causes one by itself, or else under the row.
    fn blame(&self, misfit: &Misfit, index: usize, old: &[Piece], changes: &[&FieldChange], problems: &Diagnostics) {
        let earlier_problems = problems.count();
        for FieldChange { at, key, new } in changes.iter().filter(|_| !self.store.has_conditions()) {
            let Ok(mut draft) = self.store.draft(index) else { continue };
            let set = draft.set(key, new).map_err(Misfit::Unstorable);
            match set.and_then(|()| self.changed_pieces(old, draft.as_ref())) {
                Err(Misfit::NoRoom { .. }) if self.store.can_grow() => {}
                Err(misfit) => problems.add(&at.field(key), misfit),
                Ok(_) => {}
            }
        }
        if problems.count() == earlier_problems {
            problems.add(&changes[0].at, misfit);
        }
    }
}
