//! What each field of a table is. Edits, diffs, CSV, SQL and schemas all read this one description.
//!
//! A built-in row gives it by its type and its [`Rule`]s, which schemars collects. A user's spec gives it at run time.

mod from_schema;
mod rule;
mod shape;
mod to_schema;

use std::sync::Arc;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};

pub(crate) use rule::Rule;
pub(crate) use shape::{Field, Shape};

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
                Arc::new(from_schema::shape_of(schema.as_value(), generator.definitions()))
            }
            Self::Given(shape) => shape.clone(),
        }
    }

    pub fn schema(&self, generator: &mut SchemaGenerator) -> Schema {
        match self {
            Self::OfType(schema_of) => schema_of(generator),
            Self::Given(shape) => to_schema::schema_of(shape, generator),
        }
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
