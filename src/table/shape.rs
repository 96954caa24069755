//! What each field of a table is. Edits, diffs, CSV, SQL and schemas all read this one description.
//!
//! A built-in row gives it by its type and its [`Rule`]s, which schemars collects. A user's spec gives it at run time.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use schemars::generate::SchemaSettings;
use schemars::transform::Transform;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

use super::schema;

/// Where a table's description comes from. That of a type is worked out only when it is asked for.
#[derive(Clone)]
pub(crate) enum Description {
    OfType(fn(&mut SchemaGenerator) -> Schema),
    Given(Arc<Shape>),
}

impl Description {
    pub fn of<T: JsonSchema>() -> Self {
        Self::OfType(SchemaGenerator::subschema_for::<T>)
    }

    pub fn shape(&self) -> Arc<Shape> {
        match self {
            Self::OfType(schema_of) => {
                let mut generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
                let schema = schema_of(&mut generator);
                Arc::new(schema::shape_of(schema.as_value(), generator.definitions()))
            }
            Self::Given(shape) => shape.clone(),
        }
    }

    pub fn schema(&self, generator: &mut SchemaGenerator) -> Schema {
        match self {
            Self::OfType(schema_of) => schema_of(generator),
            Self::Given(shape) => schema::schema_of(shape, generator),
        }
    }
}

/// What a value is. A row's shape is a [`Shape::Record`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Shape {
    Number(RangeInclusive<i64>),
    /// A number, or the word that stands for it.
    Named {
        names: BTreeMap<i64, String>,
        range: RangeInclusive<i64>,
    },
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
    /// A value of this shape, or null.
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
    /// As [`Rule::Ordinal`](crate::table::shape::Rule::Ordinal).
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

    /// Whether any part of it is text, which the game may spell in its own way.
    pub fn has_text(&self) -> bool {
        match self.required() {
            Self::List { of, .. } => of.has_text(),
            Self::Record(fields) => fields.iter().any(|field| field.shape.has_text()),
            other => matches!(other, Self::Text | Self::Prose | Self::Flags(_) | Self::Script),
        }
    }

    /// Whether any part of it that is not derived names a row of `table`.
    pub fn refers_to(&self, table: &str) -> bool {
        match self.required() {
            Self::Ref(other) | Self::Id { table: other, .. } => other == table,
            Self::List { of, .. } | Self::Map(of) => of.refers_to(table),
            other => other.fields().iter().any(|field| !field.is_derived && field.shape.refers_to(table)),
        }
    }

    pub fn is_ref(&self) -> bool {
        matches!(self.required(), Self::Ref(_) | Self::RefByField(_))
    }
}

/// The keywords under which rules stand in a JSON Schema. Validators pass over them.
pub(super) mod keyword {
    pub const AT_MOST: &str = "x-edits-at-most";
    pub const TABLE: &str = "x-refers-to";
    pub const TABLE_FIELD: &str = "x-refers-to-table-in";
    pub const NAME_OF: &str = "x-name-of";
    pub const KIND: &str = "x-kind";
    pub const ORDINAL: &str = "x-ordinal";
    pub const DERIVED: &str = "readOnly";
}

/// Written on a field as `#[schemars(transform = Rule::AtMost(31))]`. On a list or an option, it holds for the entries.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Rule<'a> {
    /// A number that is stored in fewer bits than its type has, or that the game expects to be no higher.
    AtMost(i64),
    /// A bare number that is the id of a row in this table.
    IdIn(&'a str),
    /// A [`Ref`](crate::table::Ref) to a row of this table.
    RefTo(&'a str),
    /// A ref to a row of whichever table this other field names.
    RefByField(&'a str),
    /// A name that only repeats that of the row with the same id in this table.
    NameOf(&'a str),
    Offset,
    Chance,
    Prose,
    Script,
    /// A field of a stored row that is not written back.
    Derived,
    /// A number that only counts rows, so that it changes when an earlier one is added.
    Ordinal,
}

impl Transform for Rule<'_> {
    fn transform(&mut self, schema: &mut Schema) {
        let (keyword, value): (&str, Value) = match *self {
            Self::AtMost(highest) => (keyword::AT_MOST, highest.into()),
            Self::IdIn(table) | Self::RefTo(table) => (keyword::TABLE, table.into()),
            Self::RefByField(key) => (keyword::TABLE_FIELD, key.into()),
            Self::NameOf(table) => (keyword::NAME_OF, table.into()),
            Self::Offset => (keyword::KIND, "offset".into()),
            Self::Chance => (keyword::KIND, "chance".into()),
            Self::Prose => (keyword::KIND, "prose".into()),
            Self::Script => (keyword::KIND, "script".into()),
            Self::Ordinal => (keyword::ORDINAL, true.into()),
            Self::Derived => (keyword::DERIVED, true.into()),
        };
        schema.insert(keyword.to_owned(), value);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::table::Ref;

    #[derive(JsonSchema)]
    #[expect(dead_code, reason = "only its description is read")]
    struct Sample {
        /// Its number.
        id: u16,
        #[schemars(transform = Rule::NameOf("monsters"))]
        name: String,
        #[schemars(transform = Rule::RefTo("items"))]
        slots: [Option<Ref>; 2],
        #[schemars(transform = Rule::AtMost(31))]
        width: Option<u8>,
        #[schemars(transform = Rule::IdIn("formations"))]
        formations: Vec<u8>,
        #[schemars(transform = Rule::Derived, transform = Rule::Script)]
        script: Option<Vec<String>>,
        factors: BTreeMap<String, f64>,
        experience: u32,
        #[schemars(transform = Rule::Offset)]
        start: i16,
    }

    fn optional(shape: Shape) -> Shape {
        Shape::Optional(Box::new(shape))
    }

    fn sample_shape() -> Shape {
        let list = |of, length| Shape::List { of: Box::new(of), length };
        Shape::Record(vec![
            Field { doc: "Its number.".into(), ..Field::new("id", Shape::Number(0..=65535)) },
            Field { is_derived: true, ..Field::new("name", Shape::NameOf("monsters".into())) },
            Field::new("slots", list(optional(Shape::Ref("items".into())), Some(2))),
            Field::new("width", optional(Shape::Number(0..=31))),
            Field::new("formations", list(Shape::Id { table: "formations".into(), range: 0..=255 }, None)),
            Field { is_derived: true, ..Field::new("script", optional(Shape::Script)) },
            Field::new("factors", Shape::Map(Box::new(Shape::Real))),
            Field::new("experience", Shape::Number(0..=0xFFFF_FFFF)),
            Field::new("start", Shape::Offset(-32768..=32767)),
        ])
    }

    #[test]
    fn a_type_and_its_rules_give_the_shape() {
        assert_eq!(*Description::of::<Sample>().shape(), sample_shape());
    }

    #[test]
    fn the_schema_of_a_given_shape_says_all_that_the_shape_does() {
        let given = |generator: &mut SchemaGenerator| Description::Given(sample_shape().into()).schema(generator);
        assert_eq!(*Description::OfType(given).shape(), sample_shape());
    }
}
