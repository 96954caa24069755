//! Reading a value by its layout, into a tree that knows where each part of it is stored.

use std::fmt;
use std::ops::Range;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::game::Opened;
use super::layout::{Array, FieldLayout, Layout, Length, ListEnd, NAME, Pointer, Position, bits_set, values_in};
use super::number::Number;
use super::placing::{self, Entries, Spot};
use crate::io::yaml;
use crate::snes::Address;
use crate::table::Ref;

pub(super) const LONGEST_LIST: usize = 4096;
/// In one row, with all that its pointers lead to.
const MOST_VALUES: u64 = 1_000_000;
const MOST_BYTES: u64 = 16_000_000;

/// One value, and where it is.
pub(super) struct Found<'a> {
    pub layout: &'a Layout,
    /// Offsets in the image, unless it lies within what was unpacked.
    pub span: Range<usize>,
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    /// Null, or not read.
    Nothing,
    Number(i64),
    Word(&'a str),
    Ref(&'a Ref),
    Text(String),
    Flags(Vec<&'a str>),
    Tiles(Vec<u8>),
    List(Vec<Found<'a>>),
    /// By the index of each field; `None` for one whose condition does not hold.
    Record(Vec<Option<Found<'a>>>),
    Pointer {
        base: Address,
        target: Option<Box<Found<'a>>>,
    },
    Unpacked(Box<Found<'a>>),
}

/// How much is read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// Enough to tell where the value ends.
    Own,
    /// That, as far as the field that names the row, and all of that field.
    Name,
    /// All but tiles.
    Text,
    Pictures,
}

/// Why a value cannot be read.
pub(super) struct Flaw {
    /// The keys that lead to it, innermost first.
    keys: Vec<String>,
    /// Such as `has no end`.
    predicate: String,
}

impl From<String> for Flaw {
    fn from(predicate: String) -> Self {
        Self { keys: Vec::new(), predicate }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.keys.iter().rev().cloned().collect::<Vec<_>>().join(".") {
            path if path.is_empty() => write!(f, "it {}", self.predicate),
            path => write!(f, "field {path} {}", self.predicate),
        }
    }
}

/// Reads one row.
pub(super) struct Reader<'a> {
    game: &'a Opened,
    reach: Reach,
    id: u32,
    /// As [`Placement::arrays`](super::placing::Placement::arrays).
    arrays: &'a [Option<Entries>],
    /// The start of the array, or the target of the pointer, that leads to what is being read.
    anchor: Spot,
    /// The line of the spec that has the field which is being read.
    line: usize,
    /// How many values have been read.
    pub values: u64,
    /// How many bytes they have, with the names that refs bring.
    pub bytes: u64,
}

type Read<T> = Result<T, Flaw>;

impl<'a> Reader<'a> {
    pub fn new(game: &'a Opened, reach: Reach, id: u32, arrays: &'a [Option<Entries>]) -> Self {
        let anchor = Spot { address: Address::from_long(0), offset: 0 };
        Self { game, reach, id, arrays, anchor, line: 0, values: 0, bytes: 0 }
    }

    /// The entry at `offset` of the `array` that has this `start`.
    pub fn entry(&mut self, array: &'a Array, start: Spot, offset: usize) -> Read<Found<'a>> {
        let (outer, image) = (std::mem::replace(&mut self.anchor, start), self.game.cartridge.image());
        let lead = if let Length::OfTable { lead } = array.length { lead } else { 0 };
        let found = match &*array.entry {
            // All the pointers of a list share the bank in which it starts, and one is followed to find a name.
            layout @ Layout::Pointer(pointer) => {
                let follows = self.reach > Reach::Own;
                self.pointer(layout, pointer, offset + lead, start.address.bank(), follows)
            }
            layout => self.value(layout, image, offset + lead),
        };
        self.anchor = outer;
        found
    }

    /// The value at `at` in `data`, which is the image or else holds no pointers.
    pub fn value(&mut self, layout: &'a Layout, data: &[u8], at: usize) -> Read<Found<'a>> {
        self.values += 1;
        if self.values > MOST_VALUES || self.bytes > MOST_BYTES {
            return Err(format!("takes its row past the limit of {MOST_VALUES} values or {MOST_BYTES} bytes").into());
        }
        let rest = data.get(at..).unwrap_or_default();
        let size = match layout {
            Layout::Record { fields, size } => return self.record(layout, fields, *size, data, at),
            Layout::List { of, end } => return self.list(layout, of, end, data, at),
            Layout::Packed { routine, of } => return self.packed(layout, *routine, of, at),
            Layout::Pointer(pointer) => {
                let follows = self.reach > Reach::Name;
                return self.pointer(layout, pointer, at, self.address_of(at).bank(), follows);
            }
            Layout::Text(text) => text.size_in(rest)?,
            _ => layout.size().unwrap_or(rest.len()),
        };
        let bytes = rest.get(..size).ok_or_else(|| self.too_short(data))?;
        self.bytes += size as u64;
        let content = if self.reach > Reach::Name { self.content(layout, bytes)? } else { Content::Nothing };
        Ok(Found { layout, span: at..at + size, content })
    }

    fn too_short(&self, data: &[u8]) -> String {
        if std::ptr::eq(data, self.game.cartridge.image()) {
            "runs past the end of the image".to_owned()
        } else {
            format!("needs more than the {} bytes that its routine gives", data.len())
        }
    }

    fn address_of(&self, offset: usize) -> Address {
        self.anchor.address_of(offset, self.game.cartridge.mapping())
    }

    fn content(&mut self, layout: &'a Layout, bytes: &[u8]) -> Read<Content<'a>> {
        let content = match layout {
            Layout::Number(number) => match number.read(bytes)? {
                Some(read) => self.number(number, read)?,
                None => Content::Nothing,
            },
            Layout::Text(text) => Content::Text(text.read(bytes)),
            Layout::Flags(names) => Content::Flags(bits_set(bytes).map(|bit| names[bit].as_str()).collect()),
            Layout::Tiles(_) if self.reach == Reach::Pictures => Content::Tiles(bytes.to_vec()),
            Layout::Bytes(_) => Content::Text(hex::encode(bytes)),
            _ => Content::Nothing,
        };
        self.values += match &content {
            Content::Text(text) => values_in(text.len()),
            Content::Flags(names) => names.len(),
            _ => 0,
        } as u64;
        Ok(content)
    }

    fn number(&mut self, number: &'a Number, read: i64) -> Read<Content<'a>> {
        if let Some(target) = number.target {
            let row = self.game.row_meant(number, target, read).map_err(|why| format!("refers to {why}"))?;
            let row = row.ok_or_else(|| {
                let (none, line) = ((read - number.plus) / number.times, self.line);
                let shown = if target.is_by_address { format!("${read:04X}") } else { read.to_string() };
                format!(
                    "is {shown}, and {} has no such row; if that stands for nothing, add `none: {none}` on line {line} \
                     of the spec",
                    target.name
                )
            })?;
            self.bytes += row.name.len() as u64;
            return Ok(Content::Ref(row));
        }
        Ok(match (number.names.get(&read), number.spell(read)) {
            (Some(name), _) => Content::Word(name),
            (_, Some(text)) => Content::Text(text),
            _ => Content::Number(read),
        })
    }

    fn record(
        &mut self,
        layout: &'a Layout,
        fields: &'a [FieldLayout],
        size: Option<usize>,
        data: &[u8],
        at: usize,
    ) -> Read<Found<'a>> {
        let mut parts: Vec<Option<Found>> = Vec::with_capacity(fields.len());
        let (mut next, mut end, reach) = (at, at, self.reach);
        for (index, field) in fields.iter().enumerate() {
            let bytes_of = |index: usize| data.get(parts[index].as_ref()?.span.clone());
            if !field.when.iter().all(|condition| condition.holds(self.id, fields, bytes_of)) {
                self.bytes += 1;
                parts.push(None);
                continue;
            }
            let is_wanted_name = reach == Reach::Name && field.name == NAME;
            self.line = field.line;
            if reach == Reach::Name {
                self.reach = if is_wanted_name { Reach::Text } else { Reach::Own };
            }
            let found = match (&field.position, self.arrays.get(index)) {
                (Position::At(offset), _) => self.value(&field.value, data, at + offset),
                (Position::Next, _) => self.value(&field.value, data, next),
                (Position::Apart(array), Some(Some(entries))) => {
                    self.entry(array, entries.start, entries.offset(self.id as usize))
                }
                (Position::Apart(_), _) => unreachable!("a row is read with its table's arrays"),
            };
            self.reach = reach;
            let found = found.map_err(|mut flaw| {
                flaw.keys.push(field.name.clone());
                flaw
            })?;
            if !matches!(field.position, Position::Apart(_)) {
                (next, end) = (found.span.end, end.max(found.span.end));
            }
            parts.push(Some(found));
            if is_wanted_name {
                break;
            }
        }
        match size {
            Some(size) if end - at > size => Err(format!("takes {} bytes, past its `size` of {size}", end - at).into()),
            Some(size) if at + size > data.len() => Err(self.too_short(data).into()),
            _ => Ok(Found { layout, span: at..size.map_or(end, |size| at + size), content: Content::Record(parts) }),
        }
    }

    fn list(&mut self, layout: &'a Layout, of: &'a Layout, end: &ListEnd, data: &[u8], at: usize) -> Read<Found<'a>> {
        let (mut entries, mut next) = (Vec::new(), at);
        loop {
            let rest = data.get(next..).unwrap_or_default();
            match end {
                ListEnd::Count(count) if entries.len() == *count => break,
                ListEnd::Count(_) => {}
                ListEnd::Mark(mark) if rest.starts_with(mark) => {
                    (next, self.bytes) = (next + mark.len(), self.bytes + mark.len() as u64);
                    break;
                }
                ListEnd::Mark(_) if entries.len() == LONGEST_LIST || rest.is_empty() => {
                    let (start, count) = (self.address_of(at), entries.len());
                    return Err(format!("has no end: the list at {start} goes on for {count} entries or more").into());
                }
                ListEnd::Mark(_) => {}
            }
            let entry = self.value(of, data, next)?;
            next = entry.span.end;
            entries.push(entry);
        }
        Ok(Found { layout, span: at..next, content: Content::List(entries) })
    }

    fn pointer(
        &mut self,
        layout: &'a Layout,
        pointer: &'a Pointer,
        at: usize,
        bank: u8,
        follows: bool,
    ) -> Read<Found<'a>> {
        let (image, span) = (self.game.cartridge.image(), at..at + pointer.integer.size);
        let number = pointer.integer.read(image.get(span.clone()).ok_or_else(|| self.too_short(image))?);
        let (base, mut target) = (self.game.base_of(pointer, bank), None);
        if follows && Some(number) != pointer.none {
            let spot = placing::follow(base, number, 1, &self.game.cartridge)
                .map_err(|why| format!("has the pointer ${number:04X}, which {why}"))?;
            let outer = std::mem::replace(&mut self.anchor, spot);
            target = Some(self.value(&pointer.target, image, spot.offset + pointer.lead)?.into());
            self.anchor = outer;
        } else {
            self.bytes += span.len() as u64;
        }
        Ok(Found { layout, span, content: Content::Pointer { base, target } })
    }

    fn packed(&mut self, layout: &'a Layout, routine: usize, of: &'a Layout, at: usize) -> Read<Found<'a>> {
        let wanted_from = if of.is_picture() { Reach::Pictures } else { Reach::Text };
        let mut content = Content::Nothing;
        if self.reach >= wanted_from {
            let data = self.game.unpack(routine, self.address_of(at), self.id);
            let data = data.map_err(|why| format!("cannot be unpacked: {why}"))?;
            content = Content::Unpacked(self.value(of, &data, 0)?.into());
        }
        Ok(Found { layout, span: at..at, content })
    }
}

impl<'a> Found<'a> {
    /// What lies at the end of any pointers and unpacking.
    pub fn followed(&self) -> &Self {
        match &self.content {
            Content::Pointer { target: Some(inner), .. } | Content::Unpacked(inner) => inner.followed(),
            _ => self,
        }
    }

    /// The fields that a record has in this row.
    pub fn fields(&self) -> impl Iterator<Item = (&'a FieldLayout, &Self)> {
        let parts = if let Content::Record(parts) = &self.content { &parts[..] } else { &[] };
        self.layout.fields().iter().zip(parts).filter_map(|(field, part)| Some((field, part.as_ref()?)))
    }

    /// Shows `visit` this value and each one within or behind it. What was unpacked is not in the image, and is only
    /// entered if `unpacks`.
    pub fn walk<'s>(&'s self, unpacks: bool, visit: &mut dyn FnMut(&'s Self)) {
        visit(self);
        match &self.content {
            Content::List(entries) => entries.iter().for_each(|entry| entry.walk(unpacks, visit)),
            Content::Record(parts) => parts.iter().flatten().for_each(|part| part.walk(unpacks, visit)),
            Content::Pointer { target: Some(inner), .. } => inner.walk(unpacks, visit),
            Content::Unpacked(inner) if unpacks => inner.walk(unpacks, visit),
            _ => {}
        }
    }

    /// Adds a record's fields to `map`.
    pub fn serialize_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let Content::Record(parts) = &self.content else { return Ok(()) };
        let mut fields = self.layout.fields().iter().zip(parts).filter(|(field, _)| !field.value.is_picture());
        fields.try_for_each(|(field, part)| map.serialize_entry(&field.name, part))
    }
}

impl Serialize for Found<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let found = self.followed();
        match &found.content {
            Content::Number(number) => number.serialize(serializer),
            Content::Word(text) => text.serialize(serializer),
            Content::Ref(row) => row.serialize(serializer),
            Content::Text(text) => text.serialize(serializer),
            Content::Flags(names) => yaml::inline_list(names, serializer),
            // Each record of a list has a line of its own.
            Content::List(entries) if entries.iter().any(|it| matches!(it.followed().content, Content::Record(_))) => {
                entries.serialize(serializer)
            }
            Content::List(entries) => yaml::inline_list(entries, serializer),
            Content::Record(parts) if parts.iter().flatten().any(Found::has_parts) => {
                Fields(found).serialize(serializer)
            }
            Content::Record(_) => yaml::inline_map(&Fields(found), serializer),
            _ => serializer.serialize_none(),
        }
    }
}

impl Found<'_> {
    fn has_parts(&self) -> bool {
        matches!(self.followed().content, Content::List(_) | Content::Record(_))
    }
}

struct Fields<'f, 'a>(&'f Found<'a>);

impl Serialize for Fields<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.0.serialize_fields(&mut map)?;
        map.end()
    }
}
