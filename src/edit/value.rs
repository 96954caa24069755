//! Reading plain YAML values, with messages for those of the wrong kind.

use serde_json::{Map, Value};

use crate::number;

/// How many characters of a value a message shows.
const LONGEST_SHOWN: usize = 60;

/// A number as YAML has it, or as text such as `$FF`.
pub(super) fn whole_number(given: &Value) -> Option<i64> {
    match given {
        Value::String(text) => number::parse(text).ok(),
        _ => given.as_i64().or_else(|| given.as_f64().filter(|number| number.fract() == 0.0).map(|whole| whole as i64)),
    }
}

pub(super) fn keys_of(given: &Value) -> Result<&Map<String, Value>, String> {
    given.as_object().ok_or_else(|| wrong_type(given, "a map of keys to values"))
}

pub(super) fn list_of(given: &Value) -> Result<&[Value], String> {
    given
        .as_array()
        .map(Vec::as_slice)
        .ok_or_else(|| wrong_type(given, "a list; put each entry after `- `, or all of them within `[ ]`"))
}

pub(super) fn text_of(given: &Value) -> Result<&str, String> {
    given.as_str().ok_or_else(|| wrong_type(given, if given.is_null() { "text" } else { "text; put it in quotes" }))
}

pub(super) fn wrong_type(given: &Value, wanted: &str) -> String {
    format!("{} is not {wanted}", shown(given))
}

/// A value, short enough for a message.
pub(super) fn shown(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(LONGEST_SHOWN) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// A text as [`shown`] has it.
pub(super) fn quoted(text: &str) -> String {
    shown(&text.into())
}
