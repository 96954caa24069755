//! A JSON Schema for files of edits, which an editor completes keys from. It is looser than an export's.

use serde_json::{Map, Value, json};

use crate::table::{Field, LIKE, REMOVE, Shape, Table};

pub(crate) fn edits_schema(tables: &[Table]) -> Value {
    let table = |table: &Table| {
        let mut row = value(table.shape());
        row["properties"]["id"] = json!({"description": "The row's id, name or key, or `new` for one that is added."});
        let more = [
            (LIKE, "The row that this one starts as a copy of."),
            (REMOVE, "With true, the row is removed."),
            ("name", "What other edits call a new row."),
        ];
        for (key, description) in more.into_iter().filter(|(key, _)| table.shape().field(key).is_none()) {
            row["properties"][key] = json!({"description": description});
        }
        (table.name().to_owned(), json!({"type": ["array", "null"], "items": row}))
    };
    let tables = json!({"type": ["object", "null"], "properties": Map::from_iter(tables.iter().map(table)), "additionalProperties": false});
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Edits for romdelve",
        "type": "object",
        "properties": {"format": {"type": "integer"}, "source": {"type": "object"}, "tables": tables},
        "additionalProperties": false,
    })
}

/// Most values may be given in several ways, so only keys and words are spelt out.
fn value(shape: &Shape) -> Value {
    match shape.required() {
        Shape::Record(fields) => {
            let field = |Field { key, doc, shape, .. }: &Field| {
                let mut schema = value(shape);
                schema["description"] = doc.as_str().into();
                (key.clone(), schema)
            };
            json!({"properties": Map::from_iter(fields.iter().map(field)), "additionalProperties": false})
        }
        Shape::List { of, .. } => json!({"items": value(of)}),
        Shape::Flags(names) => json!({"items": {"examples": names}}),
        Shape::Named { names, .. } => json!({"examples": Vec::from_iter(names.values())}),
        Shape::Number(range) => json!({"minimum": range.start(), "maximum": range.end()}),
        _ => json!({}),
    }
}
