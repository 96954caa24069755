//! The bytes that edits write in place, and the rows that share those bytes.

use std::collections::{BTreeMap, BTreeSet};

use super::changed::ChangedRows;
use super::rows::RowEdit;
use crate::EditProblem;
use crate::table::{Names, Piece, Store};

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
        let mut rows = ChangedRows::default();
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
