//! A table of a spec as edits change it.

use std::ops::Range;

use serde_json::Value;

use super::free::FreeRoom;
use super::layout::{Layout, Position};
use super::overlap::Neighbours;
use super::placing::Placed;
use super::read::{Content, Found, Reach};
use super::table::{Row, SpecTable};
use super::text::TextLayout;
use super::write::{FixedTexts, Writer, blocks};
use crate::snes::free_space::Space;
use crate::table::{Draft, Misfit, Piece, RelocatedRow, Store};
use crate::{Error, Result};

/// How many rows are looked at to see how a field is padded.
const ROWS_SAMPLED: usize = 256;

pub(super) struct SpecStore<'a> {
    table: &'a SpecTable,
    rows: &'a [Placed],
    neighbours: Neighbours,
}

struct SpecDraft<'a> {
    store: &'a SpecStore<'a>,
    row: Placed,
    /// The row's entry in the image.
    old: Found<'a>,
    new: Value,
}

impl<'a> SpecStore<'a> {
    pub fn of(table: &'a SpecTable) -> Result<Self> {
        let rows = &table.placement()?.rows;
        Ok(Self { table, neighbours: Neighbours::of(table, rows), rows })
    }

    fn spec_draft(&self, index: usize) -> Result<SpecDraft<'_>> {
        let row = self.rows[index];
        let old = self.table.read(row, Reach::Text)?;
        let new = serde_json::to_value(Row { layout: self.table.layout(), id: row.id, entry: &old });
        Ok(SpecDraft { store: self, row, old, new: new.map_err(Error::format)? })
    }
}

impl Store for SpecStore<'_> {
    fn ids(&self) -> Vec<u32> {
        self.rows.iter().map(|row| row.id).collect()
    }

    fn draft(&self, index: usize) -> Result<Box<dyn Draft + '_>> {
        Ok(Box::new(self.spec_draft(index)?))
    }

    fn has_conditions(&self) -> bool {
        self.table.layout().fields().iter().any(|field| !field.when.is_empty())
    }

    fn can_grow(&self) -> bool {
        !self.table.layout().free.is_empty()
    }

    fn grow(&self, rows: Vec<RelocatedRow>, space: &mut Space) -> Result<(), String> {
        // Another table may have taken some of the same room.
        let table = SpecTable { game: self.table.game.with_image(space.image().to_vec()), index: self.table.index };
        let store = SpecStore::of(&table).map_err(|error| error.to_string())?;
        let mut free = FreeRoom::of(&table)?;
        for RelocatedRow { id, source, values, .. } in rows {
            let mut draft = store.spec_draft(source).map_err(|error| error.to_string())?;
            values.into_iter().for_each(|(key, value)| draft.new[key] = value);
            let pieces = draft.encode(Some(&mut free)).map_err(|why| format!("for row {id}, {why}"))?.pieces;
            for piece in pieces {
                // A piece may span a pointer that has followed an earlier row's move, and must leave it so.
                let bytes = piece.offsets().zip(piece.bytes);
                let changes = bytes.filter(|&(offset, byte)| table.game.image()[offset] != byte || free.holds(offset));
                changes.for_each(|(offset, byte)| space.write(offset, &[byte]));
            }
        }
        for piece in free.tidy(&table.game.with_image(space.image().to_vec())) {
            space.write(piece.offset, &piece.bytes);
        }
        Ok(())
    }
}

impl Draft for SpecDraft<'_> {
    fn value(&self) -> Result<Value> {
        Ok(self.new.clone())
    }

    /// What is wrong with the value by itself is told here. Whether it fits its row is told by [`Self::changes`].
    fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let field = self.store.table.layout().fields().iter().find(|field| field.name == key);
        let field = field.ok_or("it cannot be edited")?;
        let old = self.old.followed().fields().find(|(field, _)| field.name == key).map(|(_, old)| old);
        let layout = if let Position::Apart(array) = &field.position { &array.entry } else { &field.value };
        let mut value = value.clone();
        if !value.is_null() || field.when.is_empty() {
            let bytes = self.writer(None).value(layout, old, &[0; 4], &mut value)?;
            if let Some(old) = old.filter(|_| !matches!(**layout, Layout::Number(_))) {
                self.check_neighbours(&Piece { offset: old.span.start, bytes })?;
            }
        }
        self.new[key] = value;
        Ok(())
    }

    /// The stretches of the image that the row is read from.
    fn pieces(&self) -> Result<Vec<Piece>, String> {
        let mut spans = blocks(&self.old);
        self.old.walk(false, &mut |value| match &value.content {
            Content::Pointer { target: Some(target), .. } => spans.extend(blocks(target)),
            _ => {
                let apart = value.fields().filter(|(field, _)| matches!(field.position, Position::Apart(_)));
                spans.extend(apart.flat_map(|(_, part)| blocks(part)));
            }
        });
        let image = self.store.table.game.image();
        let piece =
            |span: Range<usize>| Piece { offset: span.start, bytes: image[span.clone()][..self.room(span)].to_vec() };
        Ok(spans.into_iter().map(piece).collect())
    }

    fn changes(&self, _: &[Piece], _: bool) -> Result<Vec<Piece>, Misfit> {
        let Writer { mut pieces, outgrown, changed, .. } = self.encode(None).map_err(Misfit::Unstorable)?;
        if let Some(problem) = outgrown {
            return Err(Misfit::NoRoom { problem, records: changed });
        }
        for piece in &mut pieces {
            piece.bytes.truncate(self.room(piece.offsets()));
            self.check_neighbours(piece).map_err(Misfit::Unstorable)?;
        }
        Ok(pieces)
    }
}

impl SpecDraft<'_> {
    fn writer<'w>(&'w self, free: Option<&'w mut FreeRoom>) -> Writer<'w> {
        Writer::new(&self.store.table.game.0, self.row.id, self, free)
    }

    fn encode<'w>(&'w self, free: Option<&'w mut FreeRoom>) -> Result<Writer<'w>, String> {
        let mut writer = self.writer(free);
        let part = &self.store.table.layout().parts[self.row.part as usize];
        let mut stored = self.new.clone();
        if let Some(row) = stored.as_object_mut() {
            row.retain(|key, _| self.store.table.layout().fields().iter().any(|field| field.name == *key));
        }
        writer.entry(part, &self.old, &mut stored)?;
        Ok(writer)
    }

    fn check_neighbours(&self, piece: &Piece) -> Result<(), String> {
        let changed: Vec<usize> = piece.changes_to(self.store.table.game.image()).collect();
        match self.store.neighbours.other_reader(self.store.table, self.row, &changed) {
            Some(other) => Err(format!(
                "it would also change row {other}, which has some of the same bytes; leave those as they are, or give \
                 the spec the right `length` and the character table an end mark such as /00"
            )),
            None => Ok(()),
        }
    }
}

impl FixedTexts for SpecDraft<'_> {
    fn room(&self, field: Range<usize>) -> usize {
        self.store.neighbours.room(self.store.table, self.row, field)
    }

    fn usual_tail(&self, layout: &TextLayout) -> Vec<u8> {
        let (table, mut tail) = (self.store.table, &[][..]);
        for entry in self.store.rows.iter().take(ROWS_SAMPLED).flat_map(|&row| table.read(row, Reach::Text)) {
            entry.walk(false, &mut |value| {
                if tail.is_empty() && matches!(value.layout, Layout::Text(text) if std::ptr::eq(text, layout)) {
                    tail = layout.tail(&table.game.image()[value.span.clone()]);
                }
            });
            if !tail.is_empty() {
                break;
            }
        }
        tail.to_vec()
    }
}
