//! Turning edited rows into changed bytes.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use serde_json::Value;

use super::derived::Claim;
use super::directory::Directory;
use super::problems::{At, Problems};
use super::rows::{RowEdit, no_such_row};
use super::suggestion::unknown_field;
use super::written::Written;
use super::{Editable, editor};
use crate::table::{Draft, Field, Piece, Store};

/// A field's value in one file: as it is given there, or the whole new value that comes of that.
struct FieldEdit<'a, V> {
    at: At<'a>,
    field: &'a Field,
    value: V,
}

/// A stored row, and what it was before the edits.
struct Target<'s> {
    store: &'s dyn Store,
    index: usize,
    old: Vec<Piece>,
}

pub(super) struct Rewriter<'a> {
    game: &'a dyn Editable,
    directory: &'a Directory<'a>,
    hidden: OnceCell<BTreeMap<usize, &'static str>>,
    written: Written<'a>,
    claims: Vec<Claim<'a>>,
}

impl<'a> Rewriter<'a> {
    pub fn new(game: &'a dyn Editable, directory: &'a Directory<'a>) -> Self {
        Self { game, directory, hidden: OnceCell::new(), written: Written::default(), claims: Vec::new() }
    }

    /// The bytes of the rows' stored fields, and what the rows say of derived ones. Rows come table by table.
    pub fn rewrite(mut self, rows: &'a [RowEdit<'a>], problems: &mut Problems) -> (Written<'a>, Vec<Claim<'a>>) {
        for rows in rows.chunk_by(|a, b| a.table.name() == b.table.name()) {
            let store = rows[0].table.reader.store(self.directory.names);
            let Some(store) = problems.ok(&rows[0].first_at(), store) else { continue };
            let ids = store.as_ref().map(|store| store.ids()).unwrap_or_default();
            for row in rows {
                match (&store, ids.binary_search(&row.id)) {
                    _ if problems.is_full() => break,
                    (None, _) => drop(self.sort_fields(row, false, problems)),
                    (Some(_), Err(_)) => problems.add(&row.first_at(), no_such_row(ids.iter())),
                    (Some(store), Ok(index)) => drop(self.edit(store.as_ref(), index, row, problems)),
                }
            }
        }
        (self.written, self.claims)
    }

    /// Refuses the row's unknown keys, keeps its derived fields as claims, and returns its stored ones.
    fn sort_fields(
        &mut self,
        row: &'a RowEdit<'a>,
        is_stored: bool,
        problems: &mut Problems,
    ) -> Vec<FieldEdit<'a, &'a Value>> {
        let shape = row.table.shape();
        let mut stored = Vec::new();
        for (at, key, value) in row.fields() {
            match shape.field(key) {
                Some(field) if is_stored && !field.is_derived => stored.push(FieldEdit { at, field, value }),
                Some(field) => self.claims.push(Claim { at, table: row.table.name(), id: row.id, field, value }),
                None if problems.is_full() => break,
                None => {
                    problems.add(&at.field(key), unknown_field("key", key, &shape.keys(), self.directory.menu_labels))
                }
            }
        }
        stored
    }

    /// Edits the row at `index`. `None` means that it writes nothing.
    fn edit(&mut self, store: &dyn Store, index: usize, row: &'a RowEdit<'a>, problems: &mut Problems) -> Option<()> {
        let mut draft = problems.ok(&row.first_at(), store.draft(index))?;
        let target = Target { store, index, old: problems.ok(&row.first_at(), draft.pieces())? };
        let old_row = problems.ok(&row.first_at(), draft.value())?;
        let given = self.sort_fields(row, true, problems);

        // A row is checked as a whole only once each field is sound, or one mistake would be told twice.
        let earlier_problems = problems.count();
        let changes = self.changes(given, &old_row, problems);
        for FieldEdit { at, field, value } in &changes {
            problems.ok(&at.field(&field.key), draft.set(&field.key, value));
        }
        if changes.is_empty() || problems.count() > earlier_problems {
            return None;
        }
        match self.fitting_pieces(&target, draft.as_ref()) {
            Ok(pieces) => self.write(row, &pieces, problems),
            Err(problem) => self.blame(&target, &changes, row, &problem, problems),
        }
        Some(())
    }

    /// The new value of each field that gets one.
    fn changes(
        &self,
        given: Vec<FieldEdit<'a, &Value>>,
        old_row: &Value,
        problems: &mut Problems,
    ) -> Vec<FieldEdit<'a, Value>> {
        let mut changes = Vec::new();
        for FieldEdit { at, field, value } in given {
            let old = &old_row[&field.key];
            match editor::new_value(self.directory, field, old, value) {
                Ok(value) if value == *old => {}
                Ok(value) => changes.push(FieldEdit { at, field, value }),
                Err(found) => found.iter().for_each(|(path, problem)| problems.add(&at.field(path), problem)),
            }
        }
        changes
    }

    /// The pieces of `draft` that have changed, if they can take the place of the old ones.
    fn fitting_pieces(&self, target: &Target, draft: &dyn Draft) -> Result<Vec<Piece>, String> {
        let may_shrink = target.store.may_shrink();
        let mut changed = Vec::new();
        for (old, new) in target.old.iter().zip(draft.pieces()?).filter(|(old, new)| *old != new) {
            let (space, size) = (old.bytes.len(), new.bytes.len());
            if size > space || (size < space && !may_shrink) {
                let limit = if may_shrink { "room for" } else { "to fill exactly" };
                return Err(format!("the row would take {size} bytes, but has {limit} {space}; it would need moving"));
            }
            let hidden = self.hidden.get_or_init(|| self.game.hidden_in_records());
            if let Some(what) = new.changes_to(self.game.image()).find_map(|offset| hidden.get(&offset)) {
                return Err(format!("it would overwrite {what} that this hack keeps there"));
            }
            changed.push(new);
        }
        Ok(changed)
    }

    /// Reports a whole row's `problem` under each field that causes one by itself, or else under the row.
    fn blame(
        &self,
        target: &Target,
        changes: &[FieldEdit<Value>],
        row: &RowEdit,
        problem: &str,
        problems: &mut Problems,
    ) {
        let earlier_problems = problems.count();
        for FieldEdit { at, field, value } in changes {
            let Ok(mut draft) = target.store.draft(target.index) else { continue };
            let alone = draft.set(&field.key, value).and_then(|()| self.fitting_pieces(target, draft.as_ref()));
            problems.ok(&at.field(&field.key), alone);
        }
        if problems.count() == earlier_problems {
            problems.add(&row.first_at(), problem);
        }
    }

    fn write(&mut self, row: &'a RowEdit<'a>, pieces: &[Piece], problems: &mut Problems) {
        if let Some(rival) = pieces.iter().find_map(|piece| self.written.rival_of(piece)) {
            let (id, table) = (rival.id, rival.table.name());
            let problem = format!("it shares its record with row {id} of {table}, which is edited differently");
            problems.add(&row.first_at(), format!("{problem}; edit only one of them"));
        }
        pieces.iter().for_each(|piece| self.written.add(piece, row));
    }
}
