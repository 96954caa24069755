//! The JSON Schema of a shape that was given at run time.

use std::ops::RangeInclusive;

use schemars::transform::Transform;
use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value};

use super::{Field, Rule, Shape};
use crate::table::Ref;

pub(super) fn schema_of(shape: &Shape, generator: &mut SchemaGenerator) -> Schema {
    match shape {
        Shape::Number(range) | Shape::Offset(range) | Shape::Id { range, .. } => integer(range),
        Shape::Real | Shape::Chance => json_schema!({"type": "number"}),
        Shape::Bool => json_schema!({"type": "boolean"}),
        Shape::Text | Shape::Prose | Shape::NameOf(_) => json_schema!({"type": "string"}),
        Shape::Script => json_schema!({"type": "array", "items": {"type": "string"}}),
        Shape::Flags(names) => {
            json_schema!({"type": "array", "uniqueItems": true, "items": {"type": "string", "enum": names}})
        }
        Shape::Ref(_) | Shape::RefByField(_) => generator.subschema_for::<Ref>(),
        Shape::Optional(shape) => json_schema!({"anyOf": [schema_of(shape, generator), {"type": "null"}]}),
        Shape::List { of, length: None } => json_schema!({"type": "array", "items": schema_of(of, generator)}),
        Shape::List { of, length: Some(length) } => {
            json_schema!({"type": "array", "items": schema_of(of, generator), "minItems": length, "maxItems": length})
        }
        Shape::Map(of) => json_schema!({"type": "object", "additionalProperties": schema_of(of, generator)}),
        Shape::Record(fields) => {
            let properties: Map<String, Value> =
                fields.iter().map(|field| (field.key.clone(), field_schema(field, generator).into())).collect();
            json_schema!({"type": "object", "properties": properties, "required": shape.keys()})
        }
        Shape::Any => json_schema!({}),
    }
}

fn integer(range: &RangeInclusive<i64>) -> Schema {
    json_schema!({"type": "integer", "minimum": range.start(), "maximum": range.end()})
}

fn field_schema(field: &Field, generator: &mut SchemaGenerator) -> Schema {
    let mut schema = schema_of(&field.shape, generator);
    if !field.doc.is_empty() {
        schema.insert("description".to_owned(), field.doc.as_str().into());
    }
    for mut rule in rule_of(&field.shape).into_iter().chain(field.is_derived.then_some(Rule::Derived)) {
        rule.transform(&mut schema);
    }
    schema
}

/// The rule that a built-in field of this shape would carry.
fn rule_of(shape: &Shape) -> Option<Rule<'_>> {
    match shape {
        Shape::Optional(of) | Shape::List { of, .. } | Shape::Map(of) => rule_of(of),
        Shape::Offset(_) => Some(Rule::Offset),
        Shape::Id { table, .. } => Some(Rule::IdIn(table)),
        Shape::Ref(table) => Some(Rule::RefTo(table)),
        Shape::RefByField(key) => Some(Rule::RefByField(key)),
        Shape::NameOf(table) => Some(Rule::NameOf(table)),
        Shape::Chance => Some(Rule::Chance),
        Shape::Prose => Some(Rule::Prose),
        Shape::Script => Some(Rule::Script),
        _ => None,
    }
}
