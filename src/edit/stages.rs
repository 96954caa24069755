//! The edits that need room: rows that grow, and fields that their tables write back. Each stage starts from the image
//! that the one before has made.

use std::cell::LazyCell;

use serde_json::Value;

use super::Editable;
use super::changed::ChangedRows;
use super::directory::Directory;
use super::field::FieldEdit;
use super::plan::ByTable;
use super::problems::{At, Problems};
use super::reading::Reading;
use super::rows::RowEdit;
use crate::EditProblem;
use crate::space::Space;
use crate::table::{Change, Names, Regrown};

pub(super) struct Stages<'a> {
    before: &'a dyn Editable,
    directory: &'a Directory<'a>,
    pub changed: ChangedRows,
    pub notes: Vec<EditProblem>,
    /// The fields that have been written back, each with what it held at the last [`Self::check_agreement`].
    settled: Vec<FieldEdit<'a, Option<Value>>>,
}

impl<'a> Stages<'a> {
    pub fn new(before: &'a dyn Editable, directory: &'a Directory<'a>, changed: ChangedRows) -> Self {
        Self { before, directory, changed, notes: Vec::new(), settled: Vec::new() }
    }

    /// The image of `game` with these rows given room.
    pub fn grow(
        &mut self,
        game: &dyn Editable,
        tables: ByTable<(&RowEdit, Regrown)>,
        problems: &mut Problems,
    ) -> Vec<u8> {
        let (names, mut space) = (Names::new(game.tables()), game.space());
        for (table, rows) in tables {
            let (edits, regrown): (Vec<&RowEdit>, Vec<Regrown>) = rows.into_iter().unzip();
            let at = edits[0].first_at();
            let store = names.table(table).map_or(Ok(None), |table| table.reader.store(&names));
            if let Some(store) = problems.ok(&at, store).flatten()
                && let Err(cause) = store.grow(regrown, &mut space)
            {
                problems.add(&at, format!("it needs more room, but {cause}"));
            }
            edits.iter().for_each(|row| self.changed.add(row));
            self.pass_on_notes(&mut space, edits[0]);
        }
        space.into_image()
    }

    /// The image of `game` with the `given` fields of one table written back, if they change anything.
    pub fn write_back(
        &mut self,
        game: &dyn Editable,
        given: &[FieldEdit<'a>],
        problems: &mut Problems,
    ) -> Option<Vec<u8>> {
        let (changes, edits): (Vec<Change>, Vec<&FieldEdit>) = self.changes(game, given, problems)?.into_iter().unzip();
        let first_row = edits.first()?.row;
        let (names, mut space) = (Names::new(game.tables()), game.space());
        let faults = names.table(first_row.table.name())?.reader.write_back(&changes, &mut space);
        for fault in &faults {
            let culprit = edits.iter().find(|edit| edit.row.id == fault.id && edit.field.key == fault.key);
            let at = culprit.map_or(first_row.first_at(), |edit| edit.at);
            problems.add(&at.field(&fault.key), &fault.message);
        }
        if !faults.is_empty() || space.image() == game.image() {
            return None;
        }
        for edit in edits {
            self.changed.add(edit.row);
            self.settled.push(edit.with_value(None));
        }
        self.pass_on_notes(&mut space, first_row);
        Some(space.into_image())
    }

    /// The fields that the author has changed, and that `game` does not have yet.
    ///
    /// A value that is as the original image exports it is passed over. So where two tables show one value, the copy
    /// that was changed wins.
    fn changes<'g>(
        &self,
        game: &dyn Editable,
        given: &'g [FieldEdit<'a>],
        problems: &mut Problems,
    ) -> Option<Vec<(Change, &'g FieldEdit<'a>)>> {
        let table = given[0].table();
        let original = problems.ok(&given[0].at, Reading::of(self.before, table))?;
        let current = LazyCell::new(|| Reading::of(game, table).unwrap_or_default());
        // A table of scripts has no row yet for a monster that has no script.
        let (names, owner) = (Names::new(game.tables()), self.directory.namesake(table));
        let owner_has = |id: u32| owner != table && id.try_into().is_ok_and(|id| names.get(owner, id).is_some());

        let mut changes = Vec::new();
        for edit in given {
            let is_as_in = |reading: &Reading| reading.value_for(edit) == Some(edit.value);
            if problems.is_full() || is_as_in(&original) {
                continue;
            }
            let exported = match original.value_for(edit).or_else(|| current.value_for(edit)) {
                Some(exported) => exported,
                None if owner_has(edit.row.id) => &Value::Null,
                None => {
                    problems.add(&edit.at, original.refusal_of_new_row());
                    continue;
                }
            };
            let old = current.value_for(edit).unwrap_or(exported);
            let new = edit.new_value(self.directory, Some(exported), problems);
            if let Some(new) = new.filter(|new| new != exported && new != old) {
                changes.push((Change { id: edit.row.id, key: edit.field.key.clone(), old: old.clone(), new }, edit));
            }
        }
        Some(changes)
    }

    /// Refuses edits in which the table that has just made `game` undid what an earlier one wrote back.
    pub fn check_agreement(&mut self, game: &dyn Editable, problems: &mut Problems) {
        let Some(latest) = self.settled.last().map(FieldEdit::table) else { return };
        for edits in self.settled.chunk_by_mut(|a, b| a.table() == b.table()) {
            let Ok(reading) = Reading::of(game, edits[0].table()) else { continue };
            for edit in edits {
                let now = reading.value_for(edit).cloned().unwrap_or_default();
                if edit.value.as_ref().is_some_and(|earlier| *earlier != now) {
                    let problem = format!("the edits change it both here and in {latest}, and the two disagree");
                    problems.add(&edit.at_field(), format!("{problem}; change only one of them"));
                }
                edit.value = Some(now);
            }
        }
    }

    fn pass_on_notes(&mut self, space: &mut Space, cause: &RowEdit) {
        let at = At::file(cause.first_file()).table(cause.table.name());
        self.notes.extend(space.notes().into_iter().map(|note| at.says(note)));
    }
}
