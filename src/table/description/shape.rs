//! The kinds of value that a row holds.

use std::ops::RangeInclusive;

/// What a value is. A row's shape is a [`Shape::Record`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Shape {
    Number(RangeInclusive<i64>),
    /// A number that says where something is stored, which means nothing to a player.
    Offset(RangeInclusive<i64>),
    /// A bare number that is the id of a row in `table`.
    Id {
        table: String,
        range: RangeInclusive<i64>,
    },
    Real,
    /// From 0 to 1.
    Chance,
    Bool,
    /// A name, or another short text.
    Text,
    /// Sentences, which may have line breaks.
    Prose,
    /// A list of lines, each an instruction and perhaps a comment.
    Script,
    /// A list of some of these names, lowest bit first.
    Flags(Vec<String>),
    /// `{id, name}` of a row in this table.
    Ref(String),
    /// `{id, name}` of a row in the table that this other field names.
    RefByField(String),
    /// The name of the row with the same id in this table.
    NameOf(String),
    /// That, or null.
    Optional(Box<Shape>),
    List {
        of: Box<Shape>,
        length: Option<usize>,
    },
    /// Any keys, each with a value of this shape.
    Map(Box<Shape>),
    Record(Vec<Field>),
    /// One of several shapes, as of an enum with data.
    Any,
}

/// One key of a [`Shape::Record`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Field {
    pub key: String,
    pub doc: String,
    pub shape: Shape,
    /// Whether it follows from other data although its row is stored, so that edits cannot change it.
    pub is_derived: bool,
    /// As [`Rule::Ordinal`](super::Rule::Ordinal).
    pub is_ordinal: bool,
}

impl Field {
    pub fn new(key: impl Into<String>, shape: Shape) -> Self {
        Self { key: key.into(), doc: String::new(), shape, is_derived: false, is_ordinal: false }
    }
}

impl Shape {
    /// What the value is when it is not null.
    pub fn required(&self) -> &Self {
        match self {
            Self::Optional(shape) => shape,
            shape => shape,
        }
    }

    /// The fields of a record; none for anything else.
    pub fn fields(&self) -> &[Field] {
        match self.required() {
            Self::Record(fields) => fields,
            _ => &[],
        }
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields().iter().find(|field| field.key == key)
    }

    pub fn keys(&self) -> Vec<&str> {
        self.fields().iter().map(|field| field.key.as_str()).collect()
    }

    /// The shape of what a record or a map has under `key`.
    pub fn part(&self, key: &str) -> &Self {
        match self.required() {
            Self::Map(shape) => shape,
            record => record.field(key).map_or(&Self::Any, |field| &field.shape),
        }
    }

    /// The shape of one entry of a list.
    pub fn entry(&self) -> &Self {
        match self.required() {
            Self::List { of, .. } => of,
            Self::Flags(_) | Self::Script => &Self::Text,
            _ => &Self::Any,
        }
    }

    pub fn is_ref(&self) -> bool {
        matches!(self.required(), Self::Ref(_) | Self::RefByField(_))
    }
}
