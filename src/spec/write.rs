//! Turning a changed value back into bytes, over those of the value that it replaces.

use std::ops::Range;

use serde_json::Value;

use super::free::FreeRoom;
use super::game::Opened;
use super::layout::{Array, FieldLayout, Layout, ListEnd, Pointer, Position, extent_of};
use super::number::Number;
use super::placing::{self, Spot};
use super::read::{Content, Found};
use super::text::{End, TextLayout};
use crate::snes::{Address, Offset};
use crate::table::{Piece, bits_named};

/// Encodes one row. Text is respelt in the value that is given, as the game will have it.
pub(super) struct Writer<'w> {
    game: &'w Opened,
    id: u32,
    texts: &'w dyn FixedTexts,
    /// Without it, what needs a new place is only noted.
    free: Option<&'w mut FreeRoom>,
    /// The offset of the last value that had a place before.
    near: usize,
    /// What has changed where it is, or has been given a place.
    pub pieces: Vec<Piece>,
    /// Why something needs a new place.
    pub outgrown: Option<String>,
    /// Where the values start that have changed, or must move.
    pub changed: Vec<usize>,
}

/// What the rest of a table says about a text of fixed length.
pub(super) trait FixedTexts {
    /// How many bytes of the field at these offsets may change.
    fn room(&self, field: Range<usize>) -> usize;

    /// What follows a text that does not fill such a field.
    fn usual_tail(&self, layout: &TextLayout) -> Vec<u8>;
}

type Encoded = Result<Vec<u8>, String>;

impl<'w> Writer<'w> {
    pub fn new(game: &'w Opened, id: u32, texts: &'w dyn FixedTexts, free: Option<&'w mut FreeRoom>) -> Self {
        Self { game, id, texts, free, near: 0, pieces: Vec::new(), outgrown: None, changed: Vec::new() }
    }

    fn bytes(&self, old: &Found) -> &'w [u8] {
        &self.game.cartridge.image()[old.span.clone()]
    }

    /// Writes an entry of `array`, which cannot move since nothing points to it. Gives its new bytes.
    pub fn entry(&mut self, array: &Array, old: &Found, new: &mut Value) -> Encoded {
        let bytes = self.value(&array.entry, Some(old), self.bytes(old), new)?;
        let (size, had) = (bytes.len(), old.span.len());
        match array.stride {
            None if size != had => Err(format!(
                "it would take {size} bytes in place of {had}, and the next row follows at once; keep its length"
            )),
            Some(room) if size > room.max(had) => {
                Err(format!("it would take {size} bytes, and there is room for {room}; shorten it"))
            }
            _ => {
                self.replace(old, &bytes);
                Ok(bytes)
            }
        }
    }

    /// Notes `bytes` as the new content of `old`'s place.
    fn replace(&mut self, old: &Found, bytes: &[u8]) {
        let (start, image) = (old.span.start, self.game.cartridge.image());
        let whole = start..start + bytes.len();
        let spans = if old.layout.size().is_some() { blocks(old) } else { vec![whole] };
        for span in spans {
            let new = &bytes[span.start - start..span.end - start];
            if image.get(span.clone()) != Some(new) {
                self.changed.push(span.start);
                self.pieces.push(Piece { offset: span.start, bytes: new.to_vec() });
            }
        }
    }

    /// The bytes of `new`. A number that has only some bits keeps the others of what lies `beneath` it.
    pub fn value(&mut self, layout: &Layout, old: Option<&Found>, beneath: &[u8], new: &mut Value) -> Encoded {
        self.near = old.map_or(self.near, |old| old.span.start);
        let kept = old.filter(|old| layout.is_picture() || serde_json::to_value(old).is_ok_and(|old| old == *new));
        match (layout, kept) {
            (Layout::Number(number), Some(old)) => number.write(number.read(self.bytes(old))?, beneath),
            (_, Some(old)) => Ok(self.bytes(old).to_vec()),
            _ if layout.is_picture() => Err("it would need new tiles, which edits cannot give".to_owned()),
            (Layout::Number(number), _) => self.number(number, beneath, new),
            (Layout::Text(text), _) => self.text(text, old, new),
            (Layout::Bytes(size), _) => {
                let bytes = bytes_of_size(new.as_str().unwrap_or_default(), size.unwrap_or(0))?;
                *new = hex::encode(&bytes).into();
                Ok(bytes)
            }
            (Layout::Flags(names), _) => Ok(bits_named(new, names).to_le_bytes()[..names.len() / 8].to_vec()),
            (Layout::Record { fields, size }, _) => self.record(fields, *size, old, new),
            (Layout::List { of, end }, _) => self.list(of, end, old, new),
            (Layout::Pointer(pointer), _) => self.pointer(pointer, old, new),
            (Layout::Tiles(_) | Layout::Packed { .. }, _) => Err("packed data is read only".to_owned()),
        }
    }

    fn number(&self, layout: &Number, beneath: &[u8], new: &mut Value) -> Encoded {
        let number = match (&*new, layout.target) {
            (Value::Null, _) => None,
            (row, Some(target)) => Some(self.game.number_for(layout, target, row["id"].as_i64().unwrap_or(-1))?),
            (Value::String(text), _) => Some(layout.parse(text)?),
            (number, _) => number.as_i64(),
        };
        let bytes = layout.write(number, beneath)?;
        if let Some(text) = number.and_then(|number| layout.spell(number)) {
            *new = text.into();
        }
        Ok(bytes)
    }

    fn text(&self, layout: &TextLayout, old: Option<&Found>, new: &mut Value) -> Encoded {
        let text = new.as_str().unwrap_or_default();
        let bytes = match (&layout.end, old) {
            (End::Length(size), _) => {
                let field = old.map_or_else(|| layout.blank(*size), |old| self.bytes(old).to_vec());
                let room = old.map_or(*size, |old| self.texts.room(old.span.clone()));
                // A text that filled its field shows no padding, but another row's may.
                let own_tail = old.map(|_| layout.tail(&field).to_vec()).filter(|tail| !tail.is_empty());
                layout.write(text, &field, room, &own_tail.unwrap_or_else(|| self.texts.usual_tail(layout)))?
            }
            _ => layout.write_ended(text, old.map(|old| self.bytes(old)))?,
        };
        *new = layout.read(&bytes).into();
        Ok(bytes)
    }

    fn record(&mut self, fields: &[FieldLayout], size: Option<usize>, old: Option<&Found>, new: &mut Value) -> Encoded {
        let old_part = |index: usize| match &old?.content {
            Content::Record(parts) => parts[index].as_ref(),
            _ => None,
        };
        // Bytes that no field names are kept.
        let mut record = old.map_or(Vec::new(), |old| self.bytes(old).to_vec());
        let mut parts: Vec<Option<Vec<u8>>> = Vec::new();
        let mut taken: Vec<(Range<usize>, &FieldLayout)> = Vec::new();
        for (index, field) in fields.iter().enumerate() {
            let is_there = field.when.iter().all(|it| it.holds(self.id, fields, |index| parts[index].as_deref()));
            let (old, mut absent) = (old_part(index), Value::Null);
            let new = new.get_mut(&field.name).unwrap_or(&mut absent);
            check_presence(field, fields, is_there, old.is_some(), new)?;
            let start = match &field.position {
                _ if !is_there => {
                    parts.push(None);
                    continue;
                }
                Position::Apart(array) => {
                    let old = old.ok_or("a field in an array of its own cannot come with a condition's change")?;
                    parts.push(Some(self.entry(array, old, new)?));
                    continue;
                }
                Position::At(offset) => *offset,
                Position::Next => taken.last().map_or(0, |(last, _)| last.end),
            };
            let mut beneath = match field.position {
                Position::Next => old.map_or(&[][..], |old| self.bytes(old)),
                _ => record.get(start..).unwrap_or_default(),
            }
            .to_vec();
            beneath.resize(WIDEST_NUMBER, 0);
            let bytes = self.value(&field.value, old, &beneath, new)?;
            let span = start..start + bytes.len();
            if let Some((_, other)) = taken.iter().find(|(theirs, other)| clash((theirs, other), (&span, field))) {
                return Err(format!("{} would run into {}; shorten it", other.name, field.name));
            }
            record.resize(record.len().max(span.end), 0);
            record[span.clone()].copy_from_slice(&bytes);
            taken.push((span, field));
            parts.push(Some(bytes));
        }
        let extent = taken.iter().map(|(span, _)| span.end).max().unwrap_or(0);
        if let Some(size) = size.filter(|&size| extent > size) {
            return Err(format!("it would take {extent} bytes, and there is room for {size}; shorten it"));
        }
        record.resize(size.unwrap_or(extent), 0);
        Ok(record)
    }

    fn list(&mut self, of: &Layout, end: &ListEnd, old: Option<&Found>, new: &mut Value) -> Encoded {
        let old = if let Some(Found { content: Content::List(entries), .. }) = old { &entries[..] } else { &[] };
        let new = new.as_array_mut().ok_or("it must be a list")?;
        let (mut list, mut starts) = (Vec::new(), Vec::new());
        for (old, new) in paired(old, new).into_iter().zip(new) {
            let mut beneath = old.map_or(Vec::new(), |old| self.bytes(old).to_vec());
            beneath.resize(WIDEST_NUMBER, 0);
            starts.push(list.len());
            list.extend(self.value(of, old, &beneath, new)?);
        }
        if let ListEnd::Mark(mark) = end {
            list.extend(mark);
            if let Some(index) = starts.iter().position(|&start| list[start..].starts_with(mark)) {
                return Err(format!("the game would take entry {index} for the end of the list; choose another value"));
            }
        }
        Ok(list)
    }

    fn pointer(&mut self, pointer: &Pointer, old: Option<&Found>, new: &mut Value) -> Encoded {
        let (base, old_target) = match old.map(|old| &old.content) {
            Some(Content::Pointer { base, target }) => (*base, target.as_deref()),
            _ => {
                let near = self.game.cartridge.mapping().address(Offset(self.near));
                (self.game.base_of(pointer, near.map_or(0, Address::bank)), None)
            }
        };
        // What is given up may have been in the free room, which must then be tidied.
        if let Some(old) = old_target.filter(|old| self.free.is_none() && self.game.has_any_in_free_room(old)) {
            self.note_outgrown(Some(old), "it lies in the table's `free` room".to_owned());
        }
        if let Some(none) = pointer.none.filter(|_| new.is_null()) {
            return Ok(pointer.integer.write(none));
        }
        let mut beneath = old_target.map_or(Vec::new(), |old| self.bytes(old).to_vec());
        beneath.resize(WIDEST_NUMBER, 0);
        let bytes = self.value(&pointer.target, old_target, &beneath, new)?;
        if let Some((old, target)) = old.zip(old_target).filter(|(_, target)| bytes.len() <= target.span.len()) {
            self.replace(target, &bytes);
            return Ok(self.bytes(old).to_vec());
        }

        let (size, room) = (bytes.len(), old_target.map_or(0, |old| old.span.len()));
        let problem = format!("it would take {size} bytes, and there is room for {room}");
        if pointer.lead != 0 {
            return Err(format!("{problem}; it is only a part of what its pointer leads to, so shorten it"));
        }
        let Some(free) = &mut self.free else {
            self.note_outgrown(old_target, format!("{problem}; shorten it, or give the table `free` room in the spec"));
            return Ok(old.map_or_else(|| pointer.integer.write(1), |old| self.bytes(old).to_vec()));
        };
        let mapping = self.game.cartridge.mapping();
        let aim = |spot: Spot| {
            let is_allowed = |number| pointer.integer.range().contains(&number) && Some(number) != pointer.none;
            placing::aim(base, spot, mapping, is_allowed)
        };
        let spot =
            free.store(old_target.map(|old| old.span.clone()), bytes, &|spot| aim(spot).is_some(), &mut self.pieces)?;
        Ok(pointer.integer.write(aim(spot).expect("the place was chosen to be in reach")))
    }

    fn note_outgrown(&mut self, old: Option<&Found>, why: String) {
        self.changed.extend(old.map(|old| old.span.start));
        self.outgrown = Some(why);
    }
}

const WIDEST_NUMBER: usize = 4;

/// The stretches of the image that hold `value` itself. A record's fields are apart, since the bytes between them may
/// be another table's.
pub(super) fn blocks(value: &Found) -> Vec<Range<usize>> {
    let Layout::Record { fields, .. } = value.layout else { return vec![value.span.clone()] };
    if extent_of(fields).is_none() {
        return vec![value.span.clone()];
    }
    let own = value.fields().filter(|(field, _)| !matches!(field.position, Position::Apart(_)));
    own.map(|(_, part)| part.span.clone()).collect()
}

/// Hex digits, with any spaces, as exactly `size` bytes.
pub(super) fn bytes_of_size(digits: &str, size: usize) -> Encoded {
    let bytes = hex::decode(digits.replace(' ', "")).ok().filter(|bytes| bytes.len() == size);
    bytes.ok_or(format!("it must be {size} bytes, as {} hex digits", 2 * size))
}

/// A field must be given exactly when its conditions hold.
fn check_presence(
    field: &FieldLayout,
    fields: &[FieldLayout],
    is_there: bool,
    was_there: bool,
    new: &Value,
) -> Result<(), String> {
    let deciders = field.when.iter().map(|condition| condition.field.map_or("id", |index| &fields[index].name));
    let (name, deciders) = (&field.name, deciders.collect::<Vec<_>>().join(" and "));
    let may_be_null = matches!(
        *field.value,
        Layout::Number(Number { none: Some(_), .. }) | Layout::Pointer(Pointer { none: Some(_), .. })
    );
    let needs_no_value = may_be_null || was_there && field.value.is_picture();
    match (is_there, new.is_null()) {
        (false, false) => {
            Err(format!("with this {deciders} the row has no {name}; set it to null, or change {deciders}"))
        }
        (true, true) if !field.when.is_empty() && !needs_no_value => {
            Err(format!("with this {deciders} the row needs {name}; give it a value, or change {deciders}"))
        }
        _ => Ok(()),
    }
}

/// Whether two fields would share a byte, which only numbers that have some of its bits may.
fn clash((one, first): (&Range<usize>, &FieldLayout), (other, second): (&Range<usize>, &FieldLayout)) -> bool {
    let overlap = one.start.max(other.start) < one.end.min(other.end);
    overlap && (first.bytes().is_none() || second.bytes().is_none())
}

/// For each new entry, the old one that it replaces: its equal if there is one, or else the one in its place.
///
/// An entry that has only shifted so keeps its unnamed bytes, and its pointers.
fn paired<'f, 'a>(old: &'f [Found<'a>], new: &[Value]) -> Vec<Option<&'f Found<'a>>> {
    let mut unclaimed: Vec<Option<Value>> = old.iter().map(|entry| serde_json::to_value(entry).ok()).collect();
    let mut claim = |index: usize, wanted: Option<&Value>| {
        let entry = unclaimed.get_mut(index)?;
        entry.take_if(|value| wanted.is_none_or(|wanted| value == wanted)).map(|_| &old[index])
    };
    let mut pairs: Vec<_> = new.iter().enumerate().map(|(index, value)| claim(index, Some(value))).collect();
    for (pair, value) in pairs.iter_mut().zip(new).filter(|(pair, _)| pair.is_none()) {
        *pair = (0..old.len()).find_map(|index| claim(index, Some(value)));
    }
    for (index, pair) in pairs.iter_mut().enumerate().filter(|(_, pair)| pair.is_none()) {
        *pair = claim(index, None);
    }
    pairs
}
