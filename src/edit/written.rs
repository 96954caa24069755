//! The bytes that edits write, and what those do beyond their own fields.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::Editable;
use super::problems::{At, Problems};
use super::rows::RowEdit;
use crate::table::{Names, Piece, Store, Table};
use crate::{EditProblem, Error};

/// Every byte of each changed piece by its offset, with the row that it belongs to.
#[derive(Default)]
pub(super) struct Written<'a>(BTreeMap<usize, (u8, &'a RowEdit<'a>)>);

impl<'a> Written<'a> {
    pub fn add(&mut self, piece: &Piece, row: &'a RowEdit<'a>) {
        self.0.extend(piece.offsets().zip(&piece.bytes).map(|(offset, &byte)| (offset, (byte, row))));
    }

    /// A row that has written something else in the piece's place.
    pub fn rival_of(&self, piece: &Piece) -> Option<&'a RowEdit<'a>> {
        let mut written = self.0.range(piece.offsets());
        written.find(|&(offset, &(byte, _))| byte != piece.bytes[offset - piece.offset]).map(|(_, &(_, row))| row)
    }

    /// A copy of `image` with the bytes written.
    pub fn over(&self, image: &[u8]) -> Vec<u8> {
        let mut image = image.to_vec();
        self.0.iter().for_each(|(&offset, &(byte, _))| image[offset] = byte);
        image
    }

    pub fn rows(&self) -> ChangedRows {
        let mut rows = ChangedRows(BTreeMap::new());
        self.0.values().for_each(|(_, row)| rows.add(row));
        rows
    }

    /// A note for each edited row whose bytes are also those of other rows.
    pub fn shared_records(&self, names: &Names) -> Vec<EditProblem> {
        let changed = self.rows();
        let mut notes = Vec::new();
        for table in names.tables().iter().filter(|table| changed.has_table(table.name())) {
            let Ok(Some(store)) = table.reader.store(names) else { continue };
            for (id, others) in self.sharers(table.name(), store.as_ref()) {
                let others = others.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
                let message = format!("its record is shared with row {others}, so the edit applies there too");
                notes.extend(changed.at(table.name(), id).map(|at| at.says(message)));
            }
        }
        notes
    }

    /// The ids of the edited rows of `table`, each with those of the other rows that its bytes belong to.
    fn sharers(&self, table: &str, store: &dyn Store) -> BTreeMap<u32, BTreeSet<u32>> {
        let mut sharers: BTreeMap<u32, BTreeSet<u32>> = BTreeMap::new();
        for (index, id) in store.ids().into_iter().enumerate() {
            let pieces = store.draft(index).ok().and_then(|draft| draft.pieces().ok()).unwrap_or_default();
            let writers = pieces.iter().flat_map(|piece| self.0.range(piece.offsets())).map(|(_, (_, row))| row);
            for writer in writers.filter(|row| row.table.name() == table && row.id != id) {
                sharers.entry(writer.id).or_default().insert(id);
            }
        }
        sharers
    }
}

/// The rows whose bytes have changed, by table and id, each with the first file that edits it.
pub(crate) struct ChangedRows(BTreeMap<(&'static str, u32), PathBuf>);

impl ChangedRows {
    pub(super) fn add(&mut self, row: &RowEdit) {
        self.0.entry((row.table.name(), row.id)).or_insert_with(|| row.first_file().to_owned());
    }

    /// Where a row was edited, if it is one of these.
    pub fn at(&self, table: &'static str, id: u32) -> Option<At<'_>> {
        self.0.get(&(table, id)).map(|file| At::file(file).table(table).row(id))
    }

    fn has_table(&self, table: &'static str) -> bool {
        self.0.range((table, 0)..=(table, u32::MAX)).next().is_some()
    }

    /// Refuses edits that damage a table, as a script offset that points at no script does.
    pub(super) fn check_readable(&self, before: &dyn Editable, after: &dyn Editable, problems: &mut Problems) {
        let Some(first_file) = self.0.values().next() else { return };
        let must_hold = |table: &Table| !table.reader.is_optional() || self.has_table(table.name());
        // A table that is derived from a damaged one fails with the same error.
        let mut told = BTreeSet::new();
        for (old, new) in before.tables().iter().zip(after.tables()).filter(|(old, _)| must_hold(old)) {
            let Some(error) = new.rows().err().filter(|error| old.rows().is_ok() && told.insert(error.to_string()))
            else {
                continue;
            };
            let is_culprit = |id: u32| matches!(error, Error::Damaged { row, .. } if row == id as usize);
            let at = match self.0.iter().find(|((_, id), _)| is_culprit(*id)) {
                Some((&(table, id), file)) => At::file(file).table(table).row(id),
                None => At::file(first_file),
            };
            problems.add(&at, format!("the edits would damage {error}"));
        }
    }
}
