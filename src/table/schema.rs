//! Between a shape and its JSON Schema: a built-in row's shape is read from its schema, and a spec's schema is made from its shape.

use std::ops::RangeInclusive;

use schemars::transform::Transform;
use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value};

use super::Ref;
use super::shape::{Field, Rule, Shape, keyword};

pub(super) fn shape_of(schema: &Value, definitions: &Map<String, Value>) -> Shape {
    Scope { definitions, field: schema }.shape(schema)
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    definitions: &'a Map<String, Value>,
    /// The schema of the field that is being read, which holds its rules.
    field: &'a Value,
}

impl<'a> Scope<'a> {
    fn rule(self, keyword: &str) -> Option<&'a str> {
        self.field[keyword].as_str()
    }

    fn shape(self, schema: &'a Value) -> Shape {
        if let Some(path) = schema["$ref"].as_str() {
            return match path.trim_start_matches("#/$defs/") {
                "Ref" => self.reference(),
                name => self.shape(&self.definitions[name]),
            };
        }
        // An option is `anyOf: [a named type, null]`, or `type: [a plain type, null]`.
        match (entries(&schema["anyOf"]), entries(&schema["type"])) {
            ([some, none], _) if none["type"] == "null" => Shape::Optional(Box::new(self.shape(some))),
            (_, [some, none]) if none == "null" => Shape::Optional(Box::new(self.typed(some, schema))),
            _ => self.typed(&schema["type"], schema),
        }
    }

    fn typed(self, name: &Value, schema: &'a Value) -> Shape {
        match (name.as_str().unwrap_or_default(), self.rule(keyword::KIND)) {
            ("integer", _) => self.integer(schema),
            ("number", Some("chance")) => Shape::Chance,
            ("number", _) => Shape::Real,
            ("boolean", _) => Shape::Bool,
            ("string", Some("prose")) => Shape::Prose,
            ("string", _) => self.rule(keyword::NAME_OF).map_or(Shape::Text, |table| Shape::NameOf(table.to_owned())),
            ("array", Some("script")) if schema["items"]["type"] == "string" => Shape::Script,
            ("array", _) => self.list(schema),
            ("object", _) => self.object(schema),
            _ if is_enum_of_words(schema) => Shape::Text,
            _ => Shape::Any,
        }
    }

    fn reference(self) -> Shape {
        match self.rule(keyword::TABLE_FIELD) {
            Some(key) => Shape::RefByField(key.to_owned()),
            None => Shape::Ref(self.rule(keyword::TABLE).unwrap_or_default().to_owned()),
        }
    }

    fn integer(self, schema: &Value) -> Shape {
        // schemars leaves out the bounds of the wider types.
        let (lowest, highest) = match schema["format"].as_str() {
            Some("uint32") => (0, u32::MAX.into()),
            Some("int32") => (i32::MIN.into(), i32::MAX.into()),
            _ => (i64::MIN, i64::MAX),
        };
        let highest = self.field[keyword::AT_MOST].as_i64().or(schema["maximum"].as_i64()).unwrap_or(highest);
        let range = schema["minimum"].as_i64().unwrap_or(lowest)..=highest;
        match (self.rule(keyword::TABLE), self.rule(keyword::KIND)) {
            (Some(table), _) => Shape::Id { table: table.to_owned(), range },
            (_, Some("offset")) => Shape::Offset(range),
            _ => Shape::Number(range),
        }
    }

    fn list(self, schema: &'a Value) -> Shape {
        let names = entries(&schema["items"]["enum"]);
        if schema["uniqueItems"] == true && !names.is_empty() {
            return Shape::Flags(names.iter().filter_map(Value::as_str).map(str::to_owned).collect());
        }
        let length = schema["maxItems"].as_u64().filter(|&most| schema["minItems"] == most);
        Shape::List { of: Box::new(self.shape(&schema["items"])), length: length.map(|length| length as usize) }
    }

    fn object(self, schema: &'a Value) -> Shape {
        let Some(properties) = schema["properties"].as_object() else {
            return Shape::Map(Box::new(self.shape(&schema["additionalProperties"])));
        };
        let field = |(key, field): (&String, &'a Value)| Field {
            doc: field["description"].as_str().unwrap_or_default().to_owned(),
            is_derived: field[keyword::DERIVED] == true || field[keyword::NAME_OF].is_string(),
            is_ordinal: field[keyword::ORDINAL] == true,
            ..Field::new(key, Self { field, ..self }.shape(field))
        };
        Shape::Record(properties.iter().map(field).collect())
    }
}

fn is_enum_of_words(schema: &Value) -> bool {
    let variants = entries(&schema["oneOf"]);
    !variants.is_empty() && variants.iter().all(|variant| variant["type"] == "string")
}

fn entries(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn schema_of(shape: &Shape, generator: &mut SchemaGenerator) -> Schema {
    match shape {
        Shape::Number(range) | Shape::Offset(range) | Shape::Id { range, .. } => integer(range),
        Shape::Named { names, range } => {
            json_schema!({"anyOf": [{"enum": Vec::from_iter(names.values())}, integer(range)]})
        }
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
