//! Sorting out what the edits ask of each row, and turning what fits its place into changed bytes.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use serde_json::Value;

use super::added::{self, LIKE};
use super::derived::Claim;
use super::directory::Directory;
use super::fit::{Misfit, Target};
use super::problems::{At, Problems};
use super::rows::RowEdit;
use super::suggestion::unknown_field;
use super::written::Written;
use super::{Editable, editor};
use crate::table::{Field, Piece, Regrown, Store};

/// A field's value in one file: as it is given there, or the whole new value that comes of that.
pub(super) struct FieldEdit<'a, V> {
    pub at: At<'a>,
    pub field: &'a Field,
    pub value: V,
}

/// All that the edits ask for, by the stage that sees to it.
#[derive(Default)]
pub(super) struct Plan<'a> {
    /// The bytes of the rows that fit their places.
    pub written: Written<'a>,
    pub regrown: Vec<(&'a RowEdit<'a>, Regrown)>,
    /// The fields that their tables write back.
    pub written_back: Vec<(&'a RowEdit<'a>, FieldEdit<'a, &'a Value>)>,
    pub claims: Vec<Claim<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RowKind {
    Derived,
    Stored,
    Added,
}

pub(super) struct Rewriter<'a> {
    game: &'a dyn Editable,
    directory: &'a Directory<'a>,
    hidden: OnceCell<BTreeMap<usize, &'static str>>,
    plan: Plan<'a>,
}

impl<'a> Rewriter<'a> {
    pub fn new(game: &'a dyn Editable, directory: &'a Directory<'a>) -> Self {
        Self { game, directory, hidden: OnceCell::new(), plan: Plan::default() }
    }

    /// Rows come table by table, in the order of their ids.
    pub fn plan(mut self, rows: &'a [RowEdit<'a>], problems: &mut Problems) -> Plan<'a> {
        for rows in rows.chunk_by(|a, b| a.table.name() == b.table.name()) {
            match problems.ok(&rows[0].first_at(), rows[0].table.reader.store(self.directory.names)) {
                Some(Some(store)) => self.edit_stored(store.as_ref(), rows, problems),
                Some(None) => rows.iter().for_each(|row| drop(self.sort_fields(row, RowKind::Derived, problems))),
                None => {}
            }
        }
        self.plan
    }

    fn edit_stored(&mut self, store: &dyn Store, rows: &'a [RowEdit<'a>], problems: &mut Problems) {
        let ids = store.ids();
        let mut next_id = ids.last().map_or(0, |last| last + 1);
        for row in rows {
            match ids.binary_search(&row.id) {
                _ if problems.is_full() => break,
                Ok(index) => drop(self.edit(store, index, row, problems)),
                Err(_) if row.id == next_id && store.highest_id().is_some_and(|highest| row.id <= highest) => {
                    next_id += 1;
                    let given = self.sort_fields(row, RowKind::Added, problems);
                    let added = added::row(store, self.directory, row, given, problems);
                    self.plan.regrown.extend(added.map(|added| (row, added)));
                }
                Err(_) => problems.add(&row.first_at(), added::refusal(&ids, next_id, store.highest_id())),
            }
        }
    }

    /// Returns the row's stored fields, and sees to all its other keys.
    fn sort_fields(
        &mut self,
        row: &'a RowEdit<'a>,
        kind: RowKind,
        problems: &mut Problems,
    ) -> Vec<FieldEdit<'a, &'a Value>> {
        let (shape, written_back) = (row.table.shape(), row.table.reader.written_back());
        let mut stored = Vec::new();
        for (at, key, value) in row.fields() {
            match shape.field(key) {
                Some(field) if written_back.contains(&key) => {
                    self.plan.written_back.push((row, FieldEdit { at, field, value }));
                }
                Some(field) if kind != RowKind::Derived && !field.is_derived => {
                    stored.push(FieldEdit { at, field, value })
                }
                Some(field) => self.plan.claims.push(Claim { at, table: row.table.name(), id: row.id, field, value }),
                None if problems.is_full() => break,
                None if key == LIKE && kind == RowKind::Added => {}
                None if key == LIKE => problems.add(&at.field(key), added::ONLY_FOR_NEW_ROWS),
                None => {
                    problems.add(&at.field(key), unknown_field("key", key, &shape.keys(), self.directory.menu_labels));
                }
            }
        }
        stored
    }

    /// Edits the row at `index`. `None` means that it changes nothing.
    fn edit(&mut self, store: &dyn Store, index: usize, row: &'a RowEdit<'a>, problems: &mut Problems) -> Option<()> {
        let mut draft = problems.ok(&row.first_at(), store.draft(index))?;
        let old_pieces = problems.ok(&row.first_at(), draft.pieces())?;
        let old_row = problems.ok(&row.first_at(), draft.value())?;
        let given = self.sort_fields(row, RowKind::Stored, problems);

        // A row is checked as a whole only once each field is sound, or one mistake would be told twice.
        let earlier_problems = problems.count();
        let mut changes = new_values(self.directory, given, Some(&old_row), problems);
        changes.retain(|change| change.value != old_row[&change.field.key]);
        for FieldEdit { at, field, value } in &changes {
            problems.ok(&at.field(&field.key), draft.set(&field.key, value));
        }
        if changes.is_empty() || problems.count() > earlier_problems {
            return None;
        }
        let hidden = self.hidden.get_or_init(|| self.game.hidden_in_records());
        let target = Target { store, index, old_pieces, image: self.game.image(), hidden };
        match target.changed_pieces(draft.as_ref()) {
            Ok(pieces) => self.write(row, &pieces, problems),
            Err(Misfit::NoRoom(_)) if store.can_grow() => {
                let values = changes.into_iter().map(|change| (change.field.key.clone(), change.value)).collect();
                self.plan.regrown.push((row, Regrown { id: row.id, source: index, is_copy: true, values }));
            }
            Err(misfit) => target.blame(&misfit, &changes, &row.first_at(), problems),
        }
        Some(())
    }

    fn write(&mut self, row: &'a RowEdit<'a>, pieces: &[Piece], problems: &mut Problems) {
        if let Some(rival) = pieces.iter().find_map(|piece| self.plan.written.rival_of(piece)) {
            let (id, table) = (rival.id, rival.table.name());
            let problem = format!("it shares its record with row {id} of {table}, which is edited differently");
            problems.add(&row.first_at(), format!("{problem}; edit only one of them"));
        }
        pieces.iter().for_each(|piece| self.plan.written.add(piece, row));
    }
}

/// The whole new value of each of the `given` fields that is sound. A row that is made from nothing has no `old_row`.
pub(super) fn new_values<'a>(
    directory: &Directory,
    given: Vec<FieldEdit<'a, &Value>>,
    old_row: Option<&Value>,
    problems: &mut Problems,
) -> Vec<FieldEdit<'a, Value>> {
    let mut values = Vec::new();
    for FieldEdit { at, field, value } in given {
        match editor::new_value(directory, field, old_row.map(|row| &row[&field.key]), value) {
            Ok(value) => values.push(FieldEdit { at, field, value }),
            Err(found) => found.iter().for_each(|(path, problem)| problems.add(&at.field(path), problem)),
        }
    }
    values
}
