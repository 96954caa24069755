//! The last stage: reading the built image back. Every change must be there, nothing else may differ, and the game's
//! limits must hold. A patch that breaks the game is otherwise found hours later, by a player.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::apply::{Build, Fate, Written, WrittenByte};
use super::changes::Claim;
use super::image::{Editable, Image, LazySnapshot, Snapshot, has_keys, id_of};
use super::value::first_stray;
use crate::diagnostic::{At, Diagnostics, a_few, shown};
use crate::table::compare::compare;
use crate::table::{Breach, Field, KEY, RowId, Shape};
use crate::{Diagnostic, Error, Result};

/// A game with edits applied.
#[derive(Debug)]
#[non_exhaustive]
pub struct Edited<G> {
    /// The changed game. Its verification describes the changed image, but keeps the release's name.
    pub game: G,
    /// What the author should know, such as that an edited record is shared by another row.
    pub notes: Vec<Diagnostic>,
    /// The tables that have changed.
    pub tallies: Vec<Tally>,
    /// How many monsters' pictures were drawn or coloured anew.
    pub pictures: usize,
}

impl<G> Edited<G> {
    pub(crate) fn map<H>(self, wrap: fn(G) -> H) -> Edited<H> {
        Edited { game: wrap(self.game), notes: self.notes, tallies: self.tallies, pictures: self.pictures }
    }
}

/// How much of one table has changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The table's name.
    pub table: &'static str,
    /// How many of its values differ. A list or a script counts as one, and derived values do not count.
    pub values: usize,
}

impl<G: Editable> Build<'_, G> {
    /// The changed game, if it is sound. Otherwise the error lists the problems of every stage.
    pub fn check(self) -> Result<Edited<G>> {
        let mut tallies = Vec::new();
        // Without a row that others refer to, each of those would only add a problem.
        if !self.lacks_a_row {
            let (before, after) = (Image::new(self.before), Image::new(&self.game));
            check_claims(&self.claims, &after, &self.problems);
            if let Some(first) = self.written.values().next() {
                let mut read_back = ReadBack::new(&self, &before, &after, At::file(first.at.file));
                if read_back.is_readable() {
                    tallies = read_back.compare_tables();
                    let changed = self.written.iter().map(|(&row, written)| (row, written.key.clone()));
                    let breaches = self.game.breaches(self.before, &changed.collect());
                    breaches.into_iter().for_each(|breach| read_back.report(breach));
                }
            }
        }
        let notes = self.problems.into_result().map_err(|problems| Error::Edits { problems })?;
        Ok(Edited { notes, game: self.game, tallies, pictures: 0 })
    }
}

/// Refuses the read-only values that are neither as they were nor as the edits have made them.
fn check_claims(claims: &[Claim], after: &Image, problems: &Diagnostics) {
    for claims in claims.chunk_by(|one, other| one.row.0 == other.row.0) {
        let table = after.table(claims[0].row.0);
        let snapshot = after.snapshot(table.name()).ok();
        for of_row in claims.chunk_by(|one, other| one.row == other.row) {
            let row = snapshot.as_ref().and_then(|snapshot| snapshot.row(of_row[0].row.1).ok()?);
            if row.is_none() && of_row[0].old.is_none() {
                let cause = snapshot.as_ref().map_or("the table has no such row".into(), Snapshot::no_such_row);
                problems.add(&of_row[0].at, format!("{cause}; rows cannot be added to it"));
                continue;
            }
            for Claim { at, key, given, old, .. } in of_row {
                let allowed: Vec<&Value> = old.iter().chain(row.as_deref().map(|row| &row[key])).collect();
                if let Some((path, problem)) = first_stray(key, table.shape().part(key), given, &allowed) {
                    let way = after.game.way_to_change(table.name(), key).map(|way| format!(", and {way}"));
                    problems.add(&at.field(&path), format!("{problem}{}", way.unwrap_or_default()));
                }
            }
        }
    }
}

/// What a row is known by in two images.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Identity {
    Id(u32),
    Key(String),
}

/// The old and the new form of each row that may differ. A side that lacks the row has null.
pub(super) fn unequal_rows(before: &Image, after: &Image, table: &str) -> BTreeMap<Identity, [Value; 2]> {
    let sides = match (before.table(table).rows(), after.table(table).rows()) {
        (Ok(old), Ok(new)) => old.without_equal(new).map(|rows| rows.to_values().unwrap_or_default()),
        // The sound rows of a damaged table can still be edited.
        _ => [before, after].map(|image| {
            let Ok(snapshot) = image.snapshot(table) else { return Vec::new() };
            snapshot.ids.iter().filter_map(|&id| Some(snapshot.row(id).ok()??.into_owned())).collect()
        }),
    };
    let has_keys = has_keys(before.table(table));
    let mut pairs: BTreeMap<Identity, [Value; 2]> = BTreeMap::new();
    for (side, rows) in sides.into_iter().enumerate() {
        for row in rows {
            let key = row[KEY].as_str().filter(|_| has_keys);
            let identity = key.map_or(Identity::Id(id_of(&row)), |key| Identity::Key(key.to_owned()));
            pairs.entry(identity).or_default()[side] = row;
        }
    }
    pairs
}

/// A part of a field that has two values.
pub(super) struct Difference {
    path: String,
    expected: String,
    found: String,
}

/// The parts in which two values of `field` differ. Where a script is stored does not count.
pub(super) fn differences(field: &Field, expected: &Value, found: &Value) -> Vec<Difference> {
    let mut differences = Vec::new();
    compare(Some(&field.key), &field.shape, expected, found, &mut |path, shape, expected, found| {
        if !matches!(shape.required(), Shape::Offset(_)) {
            let path = path.unwrap_or_default().to_owned();
            differences.push(Difference { path, expected: shown(expected), found: shown(found) });
        }
    });
    differences
}

/// Whether the field says where a script is stored.
pub(super) fn has_offset(shape: &Shape) -> bool {
    matches!(shape.required(), Shape::Offset(_)) || shape.fields().iter().any(|field| has_offset(&field.shape))
}

/// Why a row that no edit names differs.
enum Cause {
    /// It shows a value that an edit has changed through another table.
    SecondView,
    /// It is one record with this edited row.
    SharedRecord(RowId),
    /// This edited row has run into it.
    Overrun(RowId),
    Unknown,
}

struct ReadBack<'r> {
    before: &'r Image<'r>,
    after: &'r Image<'r>,
    written: &'r BTreeMap<RowId, Written<'r>>,
    bytes: &'r BTreeMap<usize, WrittenByte>,
    moved: &'r BTreeMap<usize, RowId>,
    /// Where to report what no one edit is known to have caused.
    anywhere: At<'r>,
    /// The rows that show a value of an edited row, each with that row: a message and its script, either way round.
    second_views: BTreeMap<RowId, RowId>,
    /// The edited rows that are one record with others, each with those.
    sharers: BTreeMap<RowId, BTreeSet<RowId>>,
    problems: &'r Diagnostics,
}

impl<'r> ReadBack<'r> {
    fn new<G>(build: &'r Build<'r, G>, before: &'r Image<'r>, after: &'r Image<'r>, anywhere: At<'r>) -> Self {
        let Build { written, bytes, moved, problems, .. } = build;
        let mut second_views = BTreeMap::new();
        let writes_back = |(table, _): &RowId| !before.table(table).reader.writer().keys().is_empty();
        if written.keys().any(writes_back) {
            for table in before.names.tables() {
                for (id, holder) in table.reader.writer().holders() {
                    let views = [((table.name(), id), holder), (holder, (table.name(), id))];
                    second_views.extend(views.into_iter().filter(|(_, other)| written.contains_key(other)));
                }
            }
        }
        Self { before, after, written, bytes, moved, anywhere, second_views, sharers: BTreeMap::new(), problems }
    }

    fn is_edited(&self, table: &'static str) -> bool {
        self.written.range((table, 0)..=(table, u32::MAX)).next().is_some()
    }

    /// Refuses edits that damage a table, as a script offset that points at no script does.
    fn is_readable(&mut self) -> bool {
        // A table that is derived from a damaged one fails with the same error.
        let mut told = BTreeSet::new();
        for (old, new) in self.before.names.tables().iter().zip(self.after.names.tables()) {
            if (!old.reader.is_optional() || self.is_edited(old.name()))
                && let Err(error) = new.rows()
                && old.rows().is_ok()
                && told.insert(error.to_string())
            {
                // The culprit may be a row of another table, as a monster is that leads to its script.
                let has_its_id = |(_, id): &RowId| matches!(error, Error::Damaged { row, .. } if row == *id as usize);
                let culprit = self.written.iter().find(|(row, _)| has_its_id(row));
                self.problems
                    .add(&culprit.map_or(self.anywhere, |(_, it)| it.at), format!("the edits would damage {error}"));
            }
        }
        told.is_empty()
    }

    fn compare_tables(&mut self) -> Vec<Tally> {
        let mut tallies = Vec::new();
        for table in self.before.names.tables() {
            let fields = self.before.editable_fields(table.name());
            if !fields.is_empty() && (self.is_edited(table.name()) || !table.reader.writer().follows_other_rows()) {
                let values = self.compare_table(table.name(), &fields);
                tallies.extend((values > 0).then_some(Tally { table: table.name(), values }));
            }
        }
        for (row, others) in &self.sharers {
            let named = |&(table, id): &RowId| if table == row.0 { id.to_string() } else { format!("{id} of {table}") };
            let others = a_few(others.iter().map(named));
            let note = format!("its record is shared with row {others}, so the edit applies there too");
            self.problems.note(&self.written[row].at, note);
        }
        tallies
    }

    /// Returns how many values have changed.
    fn compare_table(&mut self, table: &'static str, fields: &[&Field]) -> usize {
        let mut pairs = unequal_rows(self.before, self.after, table);
        let old_rows = self.before.lazy_snapshot(table);
        let mut count = 0;
        for (&row, written) in self.written.range((table, 0)..=(table, u32::MAX)) {
            let identity = written.key.clone().map_or(Identity::Id(row.1), Identity::Key);
            let pair = pairs.remove(&identity).unwrap_or_else(|| {
                let unchanged = old_rows.get().ok().and_then(|rows| rows.row(row.1).ok()?).unwrap_or_default();
                [unchanged.clone().into_owned(), unchanged.into_owned()]
            });
            count += self.compare_row(row, Some(written), fields, &pair, &old_rows);
        }
        // An edited script brings new messages, and leaves those that it shared under the other script's key.
        let gains_rows = pairs.values().any(|[old, _]| old.is_null())
            && self.after.table(table).reader.writer().holders().iter().any(|(_, (holder, _))| self.is_edited(holder));
        for pair in pairs.values().filter(|[old, _]| !(gains_rows && old.is_null())) {
            let id = id_of(if pair[0].is_null() { &pair[1] } else { &pair[0] });
            count += self.compare_row((table, id), None, fields, pair, &old_rows);
        }
        count
    }

    fn compare_row(
        &mut self,
        row: RowId,
        written: Option<&Written>,
        fields: &[&Field],
        [old, new]: &[Value; 2],
        old_rows: &LazySnapshot,
    ) -> usize {
        if let Some(Written { at, fate: Fate::Removed, .. }) = written {
            if !new.is_null() {
                self.problems.add(at, "it would still be there, since the image has two rows with its key");
            }
            return 1;
        }
        let follows_an_edit = self.follows_an_edit(row.0, if old.is_null() { new } else { old });
        let mut count = 0;
        for field in fields {
            let (old, new) = (&old[&field.key], &new[&field.key]);
            let changed = differences(field, old, new);
            if let Some((at, expected)) = written.and_then(|it| Some((it.at, it.values.get(&field.key)?))) {
                if let Some(difference) =
                    differences(field, expected, new).first().filter(|_| follows_an_edit != Some(Ordering::Greater))
                {
                    self.refuse_lost_change(at, row, difference);
                }
                count += changed.len().max(usize::from(old != new && has_offset(&field.shape)));
            } else if let Some(difference) = changed.first().filter(|_| follows_an_edit.is_none()) {
                match self.cause(row, field, old_rows) {
                    Cause::SecondView => {}
                    Cause::SharedRecord(edited) => {
                        self.sharers.entry(edited).or_default().insert(row);
                        count += changed.len();
                    }
                    Cause::Overrun(edited) => {
                        let cure = "the two overlap in the image, so make this one shorter, or leave it";
                        self.refuse_side_effect(self.written[&edited].at, row, difference, cure);
                    }
                    Cause::Unknown => {
                        let cure = "the image keeps both in one place; take out one edit at a time, to find the one that causes it";
                        self.refuse_side_effect(self.anywhere, row, difference, cure);
                    }
                }
            }
        }
        count
    }

    /// Whether a row that belongs with `row` was edited in a table that its own follows; if so, whether the last such
    /// table was written before its own or after.
    fn follows_an_edit(&self, table: &str, row: &Value) -> Option<Ordering> {
        let owner = |key: &str| key.split('/').next().map(str::to_owned);
        let own = owner(row[KEY].as_str()?);
        let has_its_owner = |other: &'static str| {
            let mut rows = self.written.range((other, 0)..=(other, u32::MAX));
            rows.any(|(_, written)| written.key.as_deref().is_some_and(|key| owner(key) == own))
        };
        let place = |name: &str| self.before.names.tables().iter().position(|table| table.name() == name);
        let followed = self.before.table(table).reader.writer().follows().iter().filter(|other| has_its_owner(other));
        followed.map(|other| place(other).cmp(&place(table))).max()
    }

    fn refuse_lost_change(&mut self, at: At, row: RowId, Difference { path, expected, found }: &Difference) {
        let problem = match self.second_views.get(&row) {
            Some((table, id)) => format!(
                "the edits change it both here and in row {id} of {table}, and the two disagree; change only one of them"
            ),
            None => format!(
                "it would read back as {found}, and not as {expected}; the game cannot hold that here, or another edit \
                 changes the same bytes"
            ),
        };
        self.problems.add(&at.field(path), problem);
    }

    fn refuse_side_effect(&mut self, at: At, (table, id): RowId, difference: &Difference, cure: &str) {
        let Difference { path, expected, found } = difference;
        let effect = format!("{path} in row {id} of {table} from {expected} to {found}");
        self.problems.add(&at, format!("it would also change {effect}, which no edit asks for; {cure}"));
    }

    fn cause(&self, (name, id): RowId, field: &Field, old_rows: &LazySnapshot) -> Cause {
        if self.written.get(&(name, id)).is_some_and(|written| written.fate == Fate::Made) {
            return Cause::SecondView;
        }
        let table = self.before.table(name);
        if table.reader.writer().keys().contains(&field.key.as_str()) {
            // A row that is new, or whose script offsets were edited, brings other scripts.
            let owner = self.before.table(self.before.names.namesake(name));
            let brings_scripts = |written: &Written| {
                written.fate == Fate::Made || written.values.keys().any(|key| has_offset(owner.shape().part(key)))
            };
            // What is written back may hang on the row's own record, as a chest's place does on its slot.
            let has_edited_record =
                self.written.contains_key(&(name, id)) && old_rows.get().is_ok_and(|rows| rows.store().is_some());
            let is_second_view = table.reader.writer().follows_other_rows()
                || has_edited_record
                || self.second_views.contains_key(&(name, id))
                || self.written.get(&(owner.name(), id)).is_some_and(brings_scripts);
            return if is_second_view { Cause::SecondView } else { Cause::Unknown };
        }
        let draft = old_rows.get().ok().and_then(|rows| rows.store()?.draft(rows.index_of(id)?).ok());
        let mut cause = Cause::Unknown;
        for piece in draft.and_then(|draft| draft.pieces().ok()).unwrap_or_default() {
            if let Some(&mover) = self.moved.get(&piece.offset).filter(|mover| self.written.contains_key(mover)) {
                cause = Cause::SharedRecord(mover);
            }
            for (&offset, byte) in self.bytes.range(piece.offsets()) {
                if byte.row == (name, id) || byte.value == self.before.game.image()[offset] {
                    continue;
                }
                if byte.start != piece.offset {
                    return Cause::Overrun(byte.row);
                }
                cause = Cause::SharedRecord(byte.row);
            }
        }
        cause
    }

    fn report(&mut self, Breach { row, field, message, is_fatal }: Breach) {
        let at = self.written.get(&row).map_or(self.anywhere.row(row), |written| written.at);
        let at = at.field(field.unwrap_or_default());
        if is_fatal { self.problems.add(&at, message) } else { self.problems.note(&at, message) }
    }
}
