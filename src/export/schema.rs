//! JSON Schemas of extracted documents, made from the row types.

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::to_json;
use crate::table::{FORMAT_VERSION, Table};
use crate::{Result, Source};

/// The JSON Schema of a [`Document`](super::Document) that holds `tables`, and perhaps others.
pub fn json_schema(tables: &[Table]) -> Result<String> {
    let mut generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let names: Vec<&str> = tables.iter().map(Table::name).collect();
    let lists: Map<String, Value> = (tables.iter())
        .map(|table| (table.name().to_owned(), json!({"type": "array", "items": table.row_schema(&mut generator)})))
        .collect();
    to_json(&json!({
        "$schema": generator.settings().meta_schema,
        "title": format!("romdelve: {}", names.join(", ")),
        "type": "object",
        "required": ["format", "source", "tables"],
        "properties": {
            "format": {"const": FORMAT_VERSION},
            "source": generator.subschema_for::<Source>(),
            "tables": {"type": "object", "required": names, "properties": lists},
        },
        "$defs": generator.take_definitions(true),
    }))
}
