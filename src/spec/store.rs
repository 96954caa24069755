//! A table of a spec as edits change it: each value is written in its own place.

use std::ops::Range;

use serde_json::Value;

use super::layout::{FieldLayout, Kind};
use super::overlap::Neighbours;
use super::placing::Placed;
use super::reader::{Decoded, SpecTable};
use super::text::TextLayout;
use crate::table::{Draft, Piece, Store, bits_named};
use crate::{Error, Result};

/// How many rows are looked at to see how a field is padded.
const ROWS_SAMPLED: usize = 256;

pub(super) struct SpecStore<'a> {
    table: &'a SpecTable,
    rows: Vec<Placed>,
    neighbours: Neighbours,
}

struct SpecDraft<'a> {
    store: &'a SpecStore<'a>,
    row: Placed,
    record: Vec<u8>,
}

impl<'a> SpecStore<'a> {
    pub fn of(table: &'a SpecTable) -> Result<Self> {
        let rows = table.placed()?;
        Ok(Self { table, neighbours: Neighbours::of(table, &rows), rows })
    }
}

impl Store for SpecStore<'_> {
    fn ids(&self) -> Vec<u32> {
        self.rows.iter().map(|row| row.id).collect()
    }

    fn draft(&self, index: usize) -> Result<Box<dyn Draft + '_>> {
        let row = self.rows[index];
        Ok(Box::new(SpecDraft { store: self, row, record: self.table.record(row).to_vec() }))
    }
}

impl Draft for SpecDraft<'_> {
    fn value(&self) -> Result<Value> {
        let decoded = Decoded { table: self.store.table, id: self.row.id, record: &self.record };
        serde_json::to_value(decoded).map_err(Error::format)
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let field = self.store.table.layout().fields.iter().find(|field| field.name == key);
        let field = field.ok_or("it cannot be edited")?;
        let values = value.as_array().filter(|_| field.count.is_some());
        let values = values.map_or(std::slice::from_ref(value), Vec::as_slice);
        for (start, value) in field.bytes().step_by(field.size).zip(values) {
            let place = start..start + field.size;
            let bytes = self.encode(field, value, place.clone())?;
            self.check_neighbours(start, &bytes)?;
            self.record[place].copy_from_slice(&bytes);
        }
        Ok(())
    }

    /// A piece to each field, since the bytes between fields may be another table's.
    fn pieces(&self) -> Result<Vec<Piece>, String> {
        let places = self.store.table.layout().fields.iter().map(|field| self.room(field));
        Ok(places
            .map(|place| Piece { offset: self.row.offset + place.start, bytes: self.record[place].to_vec() })
            .collect())
    }
}

impl SpecDraft<'_> {
    fn room(&self, field: &FieldLayout) -> Range<usize> {
        self.store.neighbours.room(self.store.table, self.row, field)
    }

    /// Refuses `bytes` at `start` in the row if they would change another row.
    fn check_neighbours(&self, start: usize, bytes: &[u8]) -> Result<(), String> {
        let piece = Piece { offset: self.row.offset + start, bytes: bytes.to_vec() };
        let changed: Vec<usize> = piece.changes_to(self.store.table.game.image()).collect();
        match self.store.neighbours.other_reader(self.store.table, self.row, &changed) {
            Some(other) => Err(format!(
                "it would also change row {other}, which has some of the same bytes; leave those as they are, or give \
                 the spec the right `length` and the character table an end mark such as /00"
            )),
            None => Ok(()),
        }
    }

    /// The bytes of one `value` that is to stand at `place` in the row.
    fn encode(&self, field: &FieldLayout, value: &Value, place: Range<usize>) -> Result<Vec<u8>, String> {
        let size = place.len();
        match &field.kind {
            Kind::Number { integer, none, .. } => match value.as_i64().or(value["id"].as_i64()) {
                None => Ok(integer.write(none.ok_or("it cannot be null")?)),
                number if number == *none => Err("the game takes that number for nothing; write null".to_owned()),
                Some(number) if integer.range().contains(&number) => Ok(integer.write(number)),
                Some(id) => Err(format!("row {id} is out of reach; the field holds up to {}", integer.range().end())),
            },
            Kind::Text(layout) => {
                let room = self.room(field).len().min(size);
                self.encode_text(layout, value.as_str().unwrap_or_default(), place, room)
            }
            Kind::Bytes => {
                let bytes = hex::decode(value.as_str().unwrap_or_default().replace(' ', "")).ok();
                bytes
                    .filter(|bytes| bytes.len() == size)
                    .ok_or(format!("it must be {size} bytes, as {} hex digits", 2 * size))
            }
            Kind::Flags(names) => Ok(bits_named(value, names).to_le_bytes()[..size].to_vec()),
        }
    }

    fn encode_text(
        &self,
        layout: &TextLayout,
        text: &str,
        place: Range<usize>,
        room: usize,
    ) -> Result<Vec<u8>, String> {
        let old = &self.record[place.clone()];
        // An entry of a list that was left alone keeps its own spelling.
        if layout.read(old) == text {
            return Ok(old.to_vec());
        }
        // A text that filled its field shows no padding, but another row's may.
        let others = self.store.rows.iter().take(ROWS_SAMPLED).map(|&row| &self.store.table.record(row)[place.clone()]);
        let tail = [old].into_iter().chain(others).map(|field| layout.tail(field)).find(|tail| !tail.is_empty());
        layout.write(text, old, room, tail.unwrap_or_default())
    }
}
