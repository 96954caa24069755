//! What a spec says of a table: where its rows are, and where and what each field is.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::text::TextLayout;
use crate::snes::{Address, Offset};
use crate::table::{Field, Shape};

pub(super) struct TableLayout {
    pub name: &'static str,
    /// The line of the spec that says where it is.
    pub line: usize,
    /// Where the rows start, or the pointers to them.
    pub start: Start,
    pub pointers: Option<Pointers>,
    pub rows: usize,
    /// The distance from one row to the next, unless pointers lead to them.
    pub stride: usize,
    pub fields: Vec<FieldLayout>,
    pub shape: Arc<Shape>,
}

/// ROM maps give places both ways.
#[derive(Clone, Copy)]
pub(super) enum Start {
    Address(Address),
    Offset(Offset),
}

pub(super) struct Pointers {
    pub integer: Integer,
    /// What a pointer is added to. Without one, a short pointer stays in the bank of its list.
    pub base: Option<Address>,
    /// The pointer that stands for no row.
    pub none: Option<i64>,
}

pub(super) struct FieldLayout {
    pub name: String,
    pub description: String,
    pub line: usize,
    pub offset: usize,
    pub kind: Kind,
    /// Bytes in one value.
    pub size: usize,
    /// How many values it has, if it is a list.
    pub count: Option<usize>,
}

pub(super) enum Kind {
    /// `none` is the number that stands for null, and `target` the table in which any other is an id.
    Number {
        integer: Integer,
        none: Option<i64>,
        target: Option<Target>,
    },
    Text(TextLayout),
    Bytes,
    /// Each bit's name, lowest first.
    Flags(Vec<String>),
}

/// A table that a field refers to.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub name: &'static str,
    /// Its place among the spec's tables.
    pub index: usize,
}

/// A little-endian number.
#[derive(Debug, Clone, Copy)]
pub(super) struct Integer {
    pub size: usize,
    pub is_signed: bool,
}

impl TableLayout {
    /// The field that names a row, and how its text is stored.
    pub fn name_field(&self) -> Option<(&FieldLayout, &TextLayout)> {
        let field = self.fields.iter().find(|field| field.name == "name" && field.count.is_none())?;
        if let Kind::Text(text) = &field.kind { Some((field, text)) } else { None }
    }

    pub fn extent(&self) -> usize {
        extent_of(&self.fields)
    }
}

/// Bytes from a row's start to the end of its last field.
pub(super) fn extent_of(fields: &[FieldLayout]) -> usize {
    fields.iter().map(|field| field.bytes().end).max().unwrap_or(0)
}

/// The shape of a row that has these fields.
pub(super) fn shape_of(fields: &[FieldLayout]) -> Shape {
    let id =
        Field { doc: "The row's place in the table.".into(), ..Field::new("id", Shape::Number(0..=u32::MAX.into())) };
    let described =
        |field: &FieldLayout| Field { doc: field.description.clone(), ..Field::new(&field.name, field.shape()) };
    Shape::Record([id].into_iter().chain(fields.iter().map(described)).collect())
}

impl FieldLayout {
    /// Its place within a row.
    pub fn bytes(&self) -> Range<usize> {
        self.offset..self.offset + self.size * self.count.unwrap_or(1)
    }

    /// As [`SpecGame::most_values`](super::SpecGame::most_values), for one row. `tables` are all of the spec's.
    pub fn most_values(&self, tables: &[TableLayout]) -> usize {
        const BYTES_PER_VALUE: usize = 64;
        let in_entry = match &self.kind {
            Kind::Number { target: Some(target), .. } => {
                1 + tables[target.index].name_field().map_or(1, |(name, _)| name.most_values(tables))
            }
            Kind::Number { .. } => 1,
            Kind::Text(text) => (self.size * text.characters.longest_reading()).div_ceil(BYTES_PER_VALUE),
            Kind::Bytes => (2 * self.size).div_ceil(BYTES_PER_VALUE),
            Kind::Flags(names) => names.len(),
        };
        in_entry * self.count.unwrap_or(1)
    }

    fn shape(&self) -> Shape {
        let value = match &self.kind {
            Kind::Number { integer, none, target } => {
                let number = target.map_or(Shape::Number(integer.range()), |target| Shape::Ref(target.name.into()));
                if none.is_some() { Shape::Optional(number.into()) } else { number }
            }
            Kind::Text(_) | Kind::Bytes => Shape::Text,
            Kind::Flags(names) => Shape::Flags(names.clone()),
        };
        if self.count.is_some() { Shape::List { of: value.into(), length: self.count } } else { value }
    }
}

impl Integer {
    pub const NAMES: [&str; 8] = ["u8", "u16", "u24", "u32", "i8", "i16", "i24", "i32"];

    pub fn named(name: &str) -> Option<Self> {
        let index = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        Some(Self { size: index % 4 + 1, is_signed: index >= 4 })
    }

    pub fn range(self) -> RangeInclusive<i64> {
        let values = 1 << (8 * self.size);
        if self.is_signed { -values / 2..=values / 2 - 1 } else { 0..=values - 1 }
    }

    pub fn read(self, bytes: &[u8]) -> i64 {
        let unsigned = bytes.iter().rev().fold(0, |number, &byte| number << 8 | i64::from(byte));
        if self.range().contains(&unsigned) { unsigned } else { unsigned - (1 << (8 * self.size)) }
    }

    pub fn write(self, number: i64) -> Vec<u8> {
        number.to_le_bytes()[..self.size].to_vec()
    }
}
