//! Sorting out what the edits ask of each row, and turning what fits its place into changed bytes.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::Editable;
use super::added::{self, LIKE};
use super::directory::Directory;
use super::field::{self, FieldEdit};
use super::fit::{Misfit, Target};
use super::problems::Problems;
use super::rows::RowEdit;
use super::suggestion::unknown_field;
use super::written::Written;
use crate::table::{Names, Piece, Regrown, Store, Table};

/// No table has an empty list here.
pub(super) type ByTable<T> = BTreeMap<&'static str, Vec<T>>;

/// All that the edits ask for, by the stage that sees to it.
#[derive(Default)]
pub(super) struct Plan<'a> {
    /// The bytes of the rows that fit their places.
    pub written: Written<'a>,
    pub regrown: ByTable<(&'a RowEdit<'a>, Regrown)>,
    /// The fields that their tables write back.
    written_back: ByTable<FieldEdit<'a>>,
    /// The fields that cannot be edited, and are only checked.
    pub derived: ByTable<FieldEdit<'a>>,
}

impl<'a> Plan<'a> {
    /// The plan for `rows`, which come table by table, in the order of their ids.
    pub fn new(
        game: &'a dyn Editable,
        directory: &'a Directory<'a>,
        rows: &'a [RowEdit<'a>],
        problems: &mut Problems,
    ) -> Self {
        let mut planner = Planner { game, directory, hidden: OnceCell::new(), plan: Self::default() };
        for rows in rows.chunk_by(|a, b| a.table.name() == b.table.name()) {
            match rows[0].table.reader.store(directory.names) {
                Ok(Some(store)) => planner.edit_stored(store.as_ref(), rows, problems),
                Ok(None) => planner.edit_derived(rows, problems),
                Err(damage) => problems.add(&rows[0].first_at(), damage),
            }
        }
        planner.plan
    }

    /// The fields to write back, table by table, in the order in which that is done.
    pub fn written_back_in_order(&self, names: &Names) -> Vec<&[FieldEdit<'a>]> {
        let mut tables: Vec<&Table> = names.tables().iter().collect();
        tables.sort_by_key(|table| table.reader.write_order());
        tables.iter().filter_map(|table| self.written_back.get(table.name())).map(Vec::as_slice).collect()
    }

    fn regrow(&mut self, row: &'a RowEdit<'a>, regrown: Regrown) {
        self.regrown.entry(row.table.name()).or_default().push((row, regrown));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RowKind {
    Derived,
    Stored,
    Added,
}

struct Planner<'a> {
    game: &'a dyn Editable,
    directory: &'a Directory<'a>,
    /// As [`Editable::hidden_in_records`], once a row has changed.
    hidden: OnceCell<BTreeMap<usize, &'static str>>,
    plan: Plan<'a>,
}

impl<'a> Planner<'a> {
    fn edit_derived(&mut self, rows: &'a [RowEdit<'a>], problems: &mut Problems) {
        for row in rows {
            self.sort_fields(row, RowKind::Derived, problems);
        }
    }

    fn edit_stored(&mut self, store: &dyn Store, rows: &'a [RowEdit<'a>], problems: &mut Problems) {
        let ids = store.ids();
        let mut next_id = ids.last().map_or(0, |last| last + 1);
        for row in rows {
            match ids.binary_search(&row.id) {
                _ if problems.is_full() => break,
                Ok(index) => self.edit_row(store, index, row, problems),
                Err(_) if row.id == next_id && store.highest_id().is_some_and(|highest| row.id <= highest) => {
                    next_id += 1;
                    let given = self.sort_fields(row, RowKind::Added, problems);
                    if let Some(added) = added::row(store, self.directory, row, &given, problems) {
                        self.plan.regrow(row, added);
                    }
                }
                Err(_) => problems.add(&row.first_at(), added::refusal(&ids, next_id, store.highest_id())),
            }
        }
    }

    /// Returns the row's stored fields, and sees to all its other keys.
    fn sort_fields(&mut self, row: &'a RowEdit<'a>, kind: RowKind, problems: &mut Problems) -> Vec<FieldEdit<'a>> {
        let (table, shape) = (row.table.name(), row.table.shape());
        let mut stored = Vec::new();
        for (at, key, value) in row.fields() {
            let edit = |field| FieldEdit { row, at, field, value };
            match shape.field(key) {
                Some(field) if row.table.reader.written_back().contains(&key) => {
                    self.plan.written_back.entry(table).or_default().push(edit(field));
                }
                Some(field) if kind == RowKind::Derived || field.is_derived => {
                    self.plan.derived.entry(table).or_default().push(edit(field));
                }
                Some(field) => stored.push(edit(field)),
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

    fn edit_row(&mut self, store: &dyn Store, index: usize, row: &'a RowEdit<'a>, problems: &mut Problems) {
        let at = row.first_at();
        let Some(mut draft) = problems.ok(&at, store.draft(index)) else { return };
        let Some(old_pieces) = problems.ok(&at, draft.pieces()) else { return };
        let Some(old_row) = problems.ok(&at, draft.value()) else { return };
        let given = self.sort_fields(row, RowKind::Stored, problems);

        // A row is checked as a whole only once each field is sound, or one mistake would be told twice.
        let earlier_problems = problems.count();
        let mut changes = field::new_values(self.directory, &given, Some(&old_row), problems);
        changes.retain(|change| change.value != old_row[&change.field.key]);
        field::set_all(draft.as_mut(), &changes, problems);
        if changes.is_empty() || problems.count() > earlier_problems {
            return;
        }
        let hidden = self.hidden.get_or_init(|| self.game.hidden_in_records());
        let target = Target { store, index, old_pieces, image: self.game.image(), hidden };
        match target.changed_pieces(draft.as_ref()) {
            Ok(pieces) => self.write(row, &pieces, problems),
            Err(Misfit::NoRoom(_)) if store.can_grow() => {
                let values = field::keys_and_values(changes);
                self.plan.regrow(row, Regrown { id: row.id, source: index, is_copy: true, values });
            }
            Err(misfit) => target.blame(&misfit, &changes, &at, problems),
        }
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
