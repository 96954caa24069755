//! The edits that need room: rows that grow, and fields that their tables write back. Each stage starts from the image
//! that the one before has made.

use std::cell::LazyCell;

use serde_json::Value;

use super::Editable;
use super::derived::{Reading, read};
use super::directory::Directory;
use super::editor;
use super::problems::{At, Problems};
use super::rewrite::{FieldEdit, Plan};
use super::rows::{RowEdit, no_such_row};
use super::written::ChangedRows;
use crate::EditProblem;
use crate::space::Space;
use crate::table::{Change, Names, Regrown};

type GivenField<'a> = (&'a RowEdit<'a>, FieldEdit<'a, &'a Value>);

pub(super) struct Stages<'a> {
    before: &'a dyn Editable,
    directory: &'a Directory<'a>,
    pub changed: ChangedRows,
    pub notes: Vec<EditProblem>,
    /// The fields that have been written back, each with what it was once its own table had done so.
    settled: Vec<(&'a RowEdit<'a>, FieldEdit<'a, Option<Value>>)>,
}

impl<'a> Plan<'a> {
    /// The fields to write back, table by table, in the order in which that is done.
    pub fn written_back_by_table(&self, names: &Names) -> Vec<&[GivenField<'a>]> {
        let mut tables: Vec<_> = self.written_back.chunk_by(|a, b| a.0.table.name() == b.0.table.name()).collect();
        let position = |name| names.tables().iter().position(|table| table.name() == name);
        tables.sort_by_key(|fields| (fields[0].0.table.reader.write_order(), position(fields[0].0.table.name())));
        tables
    }
}

impl<'a> Stages<'a> {
    pub fn new(before: &'a dyn Editable, directory: &'a Directory<'a>, changed: ChangedRows) -> Self {
        Self { before, directory, changed, notes: Vec::new(), settled: Vec::new() }
    }

    /// The image of `game` with these rows given room.
    pub fn grow(&mut self, game: &dyn Editable, rows: Vec<(&RowEdit, Regrown)>, problems: &mut Problems) -> Vec<u8> {
        let (names, mut space) = (Names::new(game.tables()), game.space());
        let (edits, regrown): (Vec<&RowEdit>, Vec<Regrown>) = rows.into_iter().unzip();
        let mut regrown = regrown.into_iter();
        for edits in edits.chunk_by(|a, b| a.table.name() == b.table.name()) {
            let (at, rows) = (edits[0].first_at(), regrown.by_ref().take(edits.len()).collect());
            let store = names.table(edits[0].table.name()).map_or(Ok(None), |table| table.reader.store(&names));
            if let Some(Some(store)) = problems.ok(&at, store) {
                problems
                    .ok(&at, store.grow(rows, &mut space).map_err(|cause| format!("it needs more room, but {cause}")));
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
        given: &[GivenField<'a>],
        problems: &mut Problems,
    ) -> Option<Vec<u8>> {
        let table = given[0].0.table.name();
        let (changes, places): (Vec<Change>, Vec<&GivenField>) =
            self.changes(game, given, problems)?.into_iter().unzip();
        let first = places.first()?.0;
        let mut space = game.space();
        let faults = game.tables().iter().find(|other| other.name() == table)?.reader.write_back(&changes, &mut space);
        for fault in &faults {
            let place = places.iter().find(|(row, edit)| row.id == fault.id && edit.field.key == fault.key);
            problems.add(&place.map_or(first.first_at(), |(_, edit)| edit.at).field(&fault.key), &fault.message);
        }
        if !faults.is_empty() || space.image() == game.image() {
            return None;
        }
        for &&(row, FieldEdit { at, field, .. }) in &places {
            self.changed.add(row);
            self.settled.push((row, FieldEdit { at, field, value: None }));
        }
        self.pass_on_notes(&mut space, first);
        Some(space.into_image())
    }

    /// The fields that the author has changed, and that `game` does not have yet.
    ///
    /// A value that is as the original image exports it is passed over. So where two tables show one value, the copy
    /// that was changed wins.
    fn changes<'g>(
        &self,
        game: &dyn Editable,
        given: &'g [GivenField<'a>],
        problems: &mut Problems,
    ) -> Option<Vec<(Change, &'g GivenField<'a>)>> {
        let table = given[0].0.table.name();
        let original = problems.ok(&given[0].1.at, read(self.before, table))?;
        let read_or_none = |game: &dyn Editable| read(game, table).unwrap_or_default();
        let first_edition =
            LazyCell::new(|| self.before.first_edition().map(|it| read_or_none(it.as_ref())).unwrap_or_default());
        let (current, names) = (LazyCell::new(|| read_or_none(game)), Names::new(game.tables()));
        let owner = self.directory.namesake(table);

        let mut changes = Vec::new();
        for place @ (row, FieldEdit { at, field, value }) in given {
            let value_in = |rows| field_in(rows, row.id, &field.key);
            if problems.is_full() || value_in(&original) == Some(*value) || value_in(&first_edition) == Some(*value) {
                continue;
            }
            let exported = value_in(&original).or_else(|| value_in(&current));
            if exported.is_none()
                && !u16::try_from(row.id).is_ok_and(|id| owner != table && names.get(owner, id).is_some())
            {
                problems.add(at, format!("{}; rows cannot be added to it", no_such_row(original.keys())));
                continue;
            }
            let exported = exported.unwrap_or(&Value::Null);
            let old = value_in(&current).unwrap_or(exported);
            match editor::new_value(self.directory, field, Some(exported), value) {
                Ok(new) if new == *exported || new == *old => {}
                Ok(new) => changes.push((Change { id: row.id, key: field.key.clone(), old: old.clone(), new }, place)),
                Err(found) => found.iter().for_each(|(path, problem)| problems.add(&at.field(path), problem)),
            }
        }
        Some(changes)
    }

    /// Refuses edits in which the table that has just made `game` undid what an earlier one wrote back.
    pub fn check_agreement(&mut self, game: &dyn Editable, problems: &mut Problems) {
        let Some(latest) = self.settled.last().map(|(row, _)| row.table.name()) else { return };
        for fields in self.settled.chunk_by_mut(|a, b| a.0.table.name() == b.0.table.name()) {
            let Ok(rows) = read(game, fields[0].0.table.name()) else { continue };
            for (row, FieldEdit { at, field, value }) in fields {
                let now = field_in(&rows, row.id, &field.key).cloned().unwrap_or_default();
                if value.replace(now.clone()).is_some_and(|earlier| earlier != now) {
                    let problem = format!("the edits change it both here and in {latest}, and the two disagree");
                    problems.add(&at.field(&field.key), format!("{problem}; change only one of them"));
                }
            }
        }
    }

    fn pass_on_notes(&mut self, space: &mut Space, cause: &RowEdit) {
        let at = At::file(cause.first_file()).table(cause.table.name());
        self.notes.extend(space.notes().into_iter().map(|note| at.says(note)));
    }
}

fn field_in<'r>(rows: &'r Reading, id: u32, key: &str) -> Option<&'r Value> {
    Some(&rows.get(&id.into())?[key])
}
