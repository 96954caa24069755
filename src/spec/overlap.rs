//! Rows behind pointers that lie closer together than their fields are long, as texts do that are packed end to end.

use std::ops::Range;

use super::layout::{Layout, TableLayout};
use super::placing::Placed;
use super::table::SpecTable;
use super::text::TextLayout;

/// What lies around the rows of one table. It is empty unless pointers lead to them, and they have a fixed size.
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
    fn loose_text(&self) -> Option<(Range<usize>, &TextLayout)> {
        let placed = self.fields().iter().filter_map(|field| Some((field.bytes()?, &*field.value)));
        match placed.max_by_key(|(bytes, _)| bytes.start)? {
            (bytes, Layout::Text(text)) if self.has_pointers() && self.row.size().is_some() => Some((bytes, text)),
            _ => None,
        }
    }
}

impl Neighbours {
    pub fn of(table: &SpecTable, rows: &[Placed]) -> Self {
        let mut found = Self::default();
        if !table.layout().has_pointers() || table.layout().row.size().is_none() {
            return found;
        }
        found.rows = rows.to_vec();
        found.rows.sort_by_key(|row| row.offset);
        found.rows.dedup_by_key(|row| row.offset);
        let Some((own, _)) = table.layout().loose_text() else { return found };
        for other in table.game.spec_tables() {
            let (Some((text, _)), Ok(placement)) = (other.layout().loose_text(), other.placement()) else { continue };
            found.text_starts.extend(placement.rows.iter().map(|row| row.offset + text.start));
        }
        found.text_starts.sort_unstable();
        found.is_packed = rows.iter().any(|row| found.gap_after(row.offset + own.start) < own.len());
        found
    }

    /// How far it is from `start` to the next text.
    fn gap_after(&self, start: usize) -> usize {
        let next = self.text_starts.partition_point(|&other| other <= start);
        self.text_starts.get(next).map_or(usize::MAX, |other| other - start)
    }

    /// How many bytes an edit of `row` may write of the field at these offsets.
    ///
    /// A packed text has its own bytes, its end mark and any padding, as far as the next text.
    pub fn room(&self, table: &SpecTable, row: Placed, field: Range<usize>) -> usize {
        let loose = self.is_packed.then(|| table.layout().loose_text()).flatten();
        let packed = loose.filter(|(text, _)| row.offset + text.start == field.start && text.len() == field.len());
        match packed.and_then(|(_, text)| text.padded_size(&table.game.image()[field.clone()])) {
            Some(size) => size.min(self.gap_after(field.start)),
            None => field.len(),
        }
    }

    /// A row that reads one of the bytes at the rising offsets `changed`, and is not the same record as `row`.
    pub fn other_reader(&self, table: &SpecTable, row: Placed, changed: &[usize]) -> Option<u32> {
        let (&first, &last) = changed.first().zip(changed.last())?;
        let extent = table.layout().row.size()?;
        let nearest = self.rows.partition_point(|other| other.offset + extent <= first);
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
    table.layout().fields().iter().filter_map(move |field| {
        let (start, size) = field.bytes().map(|bytes| (row.offset + bytes.start, bytes.len()))?;
        let size = match &*field.value {
            Layout::Text(text) => text.ended_size(&table.game.image()[start..][..size]).unwrap_or(size),
            _ => size,
        };
        Some(start..start + size)
    })
}
