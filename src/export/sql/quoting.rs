//! Names, values and comments as SQL. Whatever a text holds, it stays text.

use serde_json::Value;

pub(super) fn name(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub(super) fn names<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    names.into_iter().map(|each| name(each)).collect::<Vec<_>>().join(", ")
}

/// A list or an object is given as its JSON.
pub(super) fn value(value: &Value) -> String {
    match value {
        Value::Null => "NULL".to_owned(),
        Value::Bool(yes) => u8::from(*yes).to_string(),
        Value::Number(number) => number.to_string(),
        Value::String(string) => text(string),
        Value::Array(_) | Value::Object(_) => text(&value.to_string()),
    }
}

pub(super) fn text(text: &str) -> String {
    // Within quotes, sqlite3 would stop at a NUL and drop a carriage return, and a terminal would obey an escape.
    if text.contains(|character: char| character.is_control() && character != '\n') {
        format!("CAST(X'{}' AS TEXT)", hex::encode(text))
    } else {
        format!("'{}'", text.replace('\'', "''"))
    }
}

/// A whole line, with its line break.
pub(super) fn comment(text: &str) -> String {
    format!("-- {}\n", text.replace(char::is_control, " "))
}
