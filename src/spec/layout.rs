//! What a spec says of a table: where its rows are, and where and what each field is.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::number::{Integer, Number};
use super::text::{End, TextLayout};
use crate::snes::{Address, Offset};
use crate::table::{Field, Shape};

/// The key of the field that names a row.
pub(super) const NAME: &str = "name";

pub(super) struct TableLayout {
    pub name: &'static str,
    /// The line of the spec that says where it is.
    pub line: usize,
    /// Its runs of rows, which share one numbering.
    pub parts: Vec<Array>,
    /// A [`Layout::Record`].
    pub row: Arc<Layout>,
    /// Names for the rows of a game that stores none, by id.
    pub labels: BTreeMap<u32, String>,
    /// Room for what outgrows its place.
    pub free: Vec<RangeInclusive<Start>>,
    pub shape: Arc<Shape>,
}

/// A run of entries: rows, the values of one field, or pointers to either.
pub(super) struct Array {
    pub line: usize,
    /// `None` for the rows of a table whose fields all lie elsewhere.
    pub start: Option<Start>,
    pub length: Length,
    /// The distance from one entry to the next. Without it, each starts where the one before it ends.
    pub stride: Option<usize>,
    pub entry: Arc<Layout>,
}

#[derive(Clone, Copy)]
pub(super) enum Length {
    Rows(usize),
    /// The first byte after the array.
    End(Start),
    /// An entry to each row of the table, whose value starts `lead` bytes into it.
    OfTable {
        lead: usize,
    },
}

/// ROM maps give places both ways.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    Address(Address),
    Offset(Offset),
}

/// How one value is stored.
pub(super) enum Layout {
    Number(Number),
    Text(TextLayout),
    /// Without a size, all of what was unpacked.
    Bytes(Option<usize>),
    Tiles(Tiles),
    /// Each bit's name, lowest first.
    Flags(Vec<String>),
    Record {
        fields: Vec<FieldLayout>,
        /// Without it, the record ends with its last field.
        size: Option<usize>,
    },
    List {
        of: Box<Layout>,
        end: ListEnd,
    },
    Pointer(Pointer),
    /// What the routine with this index unpacks. It takes no room where it stands.
    Packed {
        routine: usize,
        of: Box<Layout>,
    },
}

pub(super) struct Tiles {
    /// Bits to a pixel.
    pub depth: usize,
    /// As in [`Layout::Bytes`].
    pub size: Option<usize>,
    /// The key of the row's field that has their colours.
    pub colours: Option<String>,
}

pub(super) enum ListEnd {
    Count(usize),
    /// The bytes that stand where the next entry would start.
    Mark(Vec<u8>),
}

pub(super) struct Pointer {
    pub integer: Integer,
    /// What it is added to. Without one, a short pointer stays in its own bank.
    pub base: Option<Address>,
    /// The pointer that stands for nothing.
    pub none: Option<i64>,
    /// How far the value lies beyond the place that is pointed at.
    pub lead: usize,
    pub target: Arc<Layout>,
}

pub(super) struct FieldLayout {
    pub name: String,
    pub description: String,
    pub line: usize,
    pub position: Position,
    /// All of these must hold, or else the field is null and takes no room.
    pub when: Vec<Condition>,
    pub value: Arc<Layout>,
}

pub(super) enum Position {
    /// This far from the start of its record.
    At(usize),
    /// After the field before it, whose end differs from row to row.
    Next,
    /// In an array of its own.
    Apart(Array),
}

pub(super) struct Condition {
    /// The index of an earlier field of the same record, or `None` for the row's id.
    pub field: Option<usize>,
    /// Any of these numbers will do. Of flags, they are the numbers of bits, one of which must be set.
    pub wanted: Vec<RangeInclusive<i64>>,
}

impl TableLayout {
    pub fn fields(&self) -> &[FieldLayout] {
        self.row.fields()
    }

    /// The field that names a row.
    pub fn name_field(&self) -> Option<&FieldLayout> {
        self.fields().iter().find(|field| field.name == NAME && matches!(field.value.followed(), Layout::Text(_)))
    }

    /// How many rows the spec states. A part that has an `end` states none.
    pub fn stated_rows(&self) -> usize {
        self.parts.iter().map(|part| if let Length::Rows(rows) = part.length { rows } else { 0 }).sum()
    }

    pub fn has_pointers(&self) -> bool {
        self.parts.iter().any(|part| matches!(*part.entry, Layout::Pointer(_)))
    }

    /// Whether the spec alone tells how much the table holds, so that it need not be read to know that.
    pub fn is_fixed(&self) -> bool {
        self.parts.iter().all(|part| matches!(part.length, Length::Rows(_))) && !self.row.has(&Layout::varies)
    }
}

/// The shape of a row that has these fields.
pub(super) fn row_shape(fields: &[FieldLayout], has_labels: bool) -> Shape {
    let id =
        Field { doc: "The row's place in the table.".into(), ..Field::new("id", Shape::Number(0..=u32::MAX.into())) };
    let label = Field { doc: "What the spec calls it.".into(), is_derived: true, ..Field::new(NAME, Shape::Text) };
    let stored = fields.iter().filter_map(FieldLayout::described);
    Shape::Record([id].into_iter().chain(has_labels.then_some(label)).chain(stored).collect())
}

impl FieldLayout {
    /// Its place within a record, if that is the same in every row.
    pub fn bytes(&self) -> Option<Range<usize>> {
        let Position::At(offset) = self.position else { return None };
        Some(offset..offset + self.value.size()?)
    }

    fn described(&self) -> Option<Field> {
        let shape = match self.value.shape()? {
            Shape::Prose if self.name == NAME => Shape::Text,
            shape => shape,
        };
        let entry = if let Position::Apart(array) = &self.position { &array.entry } else { &self.value };
        let may_lack = !self.when.is_empty() || matches!(**entry, Layout::Pointer(Pointer { none: Some(_), .. }));
        Some(Field {
            doc: self.description.clone(),
            is_derived: self.value.is_packed(),
            ..Field::new(&self.name, if may_lack { optional(shape) } else { shape })
        })
    }
}

fn optional(shape: Shape) -> Shape {
    if matches!(shape, Shape::Optional(_)) { shape } else { Shape::Optional(shape.into()) }
}

impl Layout {
    /// The fields of a record; none for anything else.
    pub fn fields(&self) -> &[FieldLayout] {
        if let Self::Record { fields, .. } = self { fields } else { &[] }
    }

    /// What lies at the end of any pointers and unpacking.
    pub fn followed(&self) -> &Self {
        match self {
            Self::Pointer(pointer) => pointer.target.followed(),
            Self::Packed { of, .. } => of.followed(),
            _ => self,
        }
    }

    fn is_packed(&self) -> bool {
        match self {
            Self::Pointer(pointer) => pointer.target.is_packed(),
            _ => matches!(self, Self::Packed { .. }),
        }
    }

    /// The bytes that it takes where it stands, if that does not depend on them.
    pub fn size(&self) -> Option<usize> {
        match self {
            Self::Number(Number { integer, .. }) | Self::Pointer(Pointer { integer, .. }) => Some(integer.size),
            Self::Text(TextLayout { end: End::Length(size), .. }) => Some(*size),
            Self::Bytes(size) | Self::Tiles(Tiles { size, .. }) => *size,
            Self::Flags(names) => Some(names.len() / 8),
            Self::Record { fields, size } => size.or_else(|| extent_of(fields)),
            Self::List { of, end: ListEnd::Count(count) } => Some(of.size()?.saturating_mul(*count)),
            Self::Text(_) | Self::List { .. } => None,
            Self::Packed { .. } => Some(0),
        }
    }

    /// Whether it, or anything within or behind it, passes `test`.
    pub fn has(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Record { fields, .. } => fields.iter().any(|field| field.value.has(test)),
                Self::List { of, .. } | Self::Packed { of, .. } => of.has(test),
                Self::Pointer(pointer) => pointer.target.has(test),
                _ => false,
            }
    }

    /// Whether only the image can tell where all of it is, and how large.
    pub fn varies(&self) -> bool {
        match self {
            Self::Record { fields, .. } => fields.iter().any(|field| field.bytes().is_none()),
            Self::Pointer(_) | Self::Packed { .. } => true,
            _ => self.size().is_none(),
        }
    }

    /// Whether it is only tiles, which are left out of a table's text.
    pub fn is_picture(&self) -> bool {
        match self.followed() {
            Self::Record { fields, .. } => fields.iter().all(|field| field.value.is_picture()),
            Self::List { of, .. } => of.is_picture(),
            other => matches!(other, Self::Tiles(_)),
        }
    }

    /// The bytes in a value of fixed size, with the names that its refs bring.
    pub fn bytes_written(&self, tables: &[TableLayout]) -> u64 {
        self.summed(tables, &|leaf| leaf.size().unwrap_or(0))
    }

    /// As [`SpecGame::most_values`](super::SpecGame::most_values), for one value of fixed size.
    pub fn most_values(&self, tables: &[TableLayout]) -> u64 {
        self.summed(tables, &|leaf| match leaf {
            Self::Text(text) => values_in(leaf.size().unwrap_or(0) * text.characters.longest_reading()),
            Self::Bytes(size) => values_in(2 * size.unwrap_or(0)).max(1),
            Self::Flags(names) => names.len(),
            _ => 1,
        })
    }

    fn summed(&self, tables: &[TableLayout], weight: &dyn Fn(&Self) -> usize) -> u64 {
        match self {
            Self::Record { fields, .. } => fields.iter().map(|field| field.value.summed(tables, weight)).sum(),
            Self::List { of, end: ListEnd::Count(count) } => *count as u64 * of.summed(tables, weight),
            Self::Number(Number { target: Some(target), .. }) => {
                let name = tables.get(target.index).and_then(TableLayout::name_field);
                let empty_name = Self::Bytes(Some(0));
                (weight(self) + weight(name.map_or(&empty_name, |name| name.value.followed()))) as u64
            }
            _ => weight(self) as u64,
        }
    }

    /// `None` for a picture.
    fn shape(&self) -> Option<Shape> {
        Some(match self {
            _ if self.is_picture() => return None,
            Self::Number(number) if number.none.is_some() => optional(number.shape()),
            Self::Number(number) => number.shape(),
            Self::Text(TextLayout { end: End::Length(_), .. }) | Self::Bytes(_) | Self::Tiles(_) => Shape::Text,
            Self::Text(_) => Shape::Prose,
            Self::Flags(names) => Shape::Flags(names.clone()),
            Self::Record { fields, .. } => Shape::Record(fields.iter().filter_map(FieldLayout::described).collect()),
            Self::List { of, end } => {
                let length = if let ListEnd::Count(count) = end { Some(*count) } else { None };
                Shape::List { of: of.shape()?.into(), length }
            }
            Self::Pointer(Pointer { none: Some(_), target, .. }) => optional(target.shape()?),
            Self::Pointer(pointer) => pointer.target.shape()?,
            Self::Packed { of, .. } => of.shape()?,
        })
    }
}

/// How many values a text of this many bytes counts as.
pub(super) fn values_in(bytes: usize) -> usize {
    bytes.div_ceil(64)
}

/// Bytes from a record's start to the end of its last field, if that is the same in every row.
pub(super) fn extent_of(fields: &[FieldLayout]) -> Option<usize> {
    let mut within = fields.iter().filter(|field| !matches!(field.position, Position::Apart(_)));
    within.try_fold(0, |extent, field| {
        let takes_room_always = field.when.is_empty() || field.value.size() == Some(0);
        takes_room_always.then_some(extent.max(field.bytes()?.end))
    })
}

impl Condition {
    /// `bytes_of` gives those of an earlier field, unless this row lacks it.
    pub fn holds<'a>(&self, id: u32, fields: &[FieldLayout], bytes_of: impl Fn(usize) -> Option<&'a [u8]>) -> bool {
        let is_wanted = |number: i64| self.wanted.iter().any(|range| range.contains(&number));
        let Some(index) = self.field else { return is_wanted(id.into()) };
        match (&*fields[index].value, bytes_of(index)) {
            (Layout::Number(number), Some(bytes)) => number.read(bytes).ok().flatten().is_some_and(is_wanted),
            (_, Some(flags)) => bits_set(flags).any(|bit| is_wanted(bit as i64)),
            (_, None) => false,
        }
    }
}

/// The numbers of the bits that are set, lowest first.
pub(super) fn bits_set(bytes: &[u8]) -> impl Iterator<Item = usize> {
    (0..8 * bytes.len()).filter(|bit| bytes[bit / 8] >> (bit % 8) & 1 == 1)
}
