//! Rows behind pointers that lie closer together than their fields are long, as texts do that are packed end to end.

use std::ops::Range;

use super::layout::{FieldLayout, Kind, TableLayout};
use super::placing::Placed;
use super::reader::SpecTable;
use super::text::TextLayout;

/// What lies around the rows of one table. It is empty unless pointers lead to them.
#[derive(Default)]
pub(super) struct Neighbours {
    /// The table's rows in the order of their offsets, one to each offset.
    rows: Vec<Placed>,
    /// Where the texts start that end a row behind a pointer, in any table, in rising order.
    text_starts: Vec<usize>,
    /// Whether any of those starts within one of this table's, whose `length` is then only that of the longest.
    is_packed: bool,
}

impl TableLayout {
    /// The text that ends each row, if pointers lead to the rows, so that the text can be of any length.
    fn loose_text(&self) -> Option<(&FieldLayout, &TextLayout)> {
        let last = self.fields.iter().max_by_key(|field| field.offset)?;
        match &last.kind {
            Kind::Text(text) if self.pointers.is_some() && last.count.is_none() => Some((last, text)),
            _ => None,
        }
    }
}

impl Neighbours {
    pub fn of(table: &SpecTable, rows: &[Placed]) -> Self {
        let mut found = Self::default();
        if table.layout().pointers.is_none() {
            return found;
        }
        found.rows = rows.to_vec();
        found.rows.sort_by_key(|row| row.offset);
        found.rows.dedup_by_key(|row| row.offset);
        let Some((own_field, _)) = table.layout().loose_text() else { return found };
        for layout in table.game.layouts() {
            let Some((field, _)) = layout.loose_text() else { continue };
            let rows = layout.rows_in(table.game.cartridge()).unwrap_or_default();
            found.text_starts.extend(rows.iter().map(|row| row.offset + field.offset));
        }
        found.text_starts.sort_unstable();
        found.is_packed = rows.iter().any(|row| found.gap_after(row.offset + own_field.offset) < own_field.size);
        found
    }

    /// How far it is from `start` to the next text.
    fn gap_after(&self, start: usize) -> usize {
        let next = self.text_starts.partition_point(|&other| other <= start);
        self.text_starts.get(next).map_or(usize::MAX, |other| other - start)
    }

    /// The part of `field` that an edit of `row` may write, as a place within the row.
    ///
    /// A packed text has its own bytes, its end mark and any padding, as far as the next text.
    pub fn room(&self, table: &SpecTable, row: Placed, field: &FieldLayout) -> Range<usize> {
        if !self.is_packed {
            return field.bytes();
        }
        let packed = table.layout().loose_text().filter(|(loose, _)| loose.offset == field.offset);
        match packed.and_then(|(_, text)| text.padded_size(&table.record(row)[field.bytes()])) {
            Some(size) => field.offset..field.offset + size.min(self.gap_after(row.offset + field.offset)),
            None => field.bytes(),
        }
    }

    /// A row that reads one of the bytes at the rising offsets `changed`, and is not the same record as `row`.
    pub fn other_reader(&self, table: &SpecTable, row: Placed, changed: &[usize]) -> Option<u32> {
        let (&first, &last) = changed.first().zip(changed.last())?;
        let nearest = self.rows.partition_point(|other| other.offset + table.layout().extent() <= first);
        let near = self.rows[nearest..].iter().take_while(|other| other.offset <= last);
        let is_changed = |bytes: Range<usize>| {
            let next = changed.partition_point(|&offset| offset < bytes.start);
            changed.get(next).is_some_and(|offset| bytes.contains(offset))
        };
        let mut others = near.filter(|other| other.offset != row.offset);
        others.find(|&&other| bytes_read(table, other).any(is_changed)).map(|other| other.id)
    }
}

/// The offsets that each of a row's fields is read from. What follows a text's end mark is not read.
fn bytes_read(table: &SpecTable, row: Placed) -> impl Iterator<Item = Range<usize>> {
    table.layout().fields.iter().map(move |field| {
        let bytes = &table.record(row)[field.bytes()];
        let size = match &field.kind {
            Kind::Text(text) if field.count.is_none() => text.ended_size(bytes).unwrap_or(bytes.len()),
            _ => bytes.len(),
        };
        row.offset + field.offset..row.offset + field.offset + size
    })
}
