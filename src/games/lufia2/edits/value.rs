//! Reading plain YAML values, with messages for those of the wrong kind.

use serde_json::{Map, Value};

use crate::table::nearest;
use crate::{number, yaml};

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
    given.as_array().map(Vec::as_slice).ok_or_else(|| wrong_type(given, "a list"))
}

pub(in crate::games::lufia2) fn text_of(given: &Value) -> Result<&str, String> {
    given.as_str().ok_or_else(|| wrong_type(given, "text; put it in quotes"))
}

pub(super) fn wrong_type(given: &Value, wanted: &str) -> String {
    format!("{} is not {wanted}", shown(given))
}

/// A value, short enough for a message.
pub(super) fn shown(value: &Value) -> String {
    let text = value.to_string();
    text.char_indices().nth(60).map_or_else(|| text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

/// Says that `found` is not one of the `known` keys, tables or flags, and which is most like it.
pub(super) fn unknown(what: &str, found: &str, known: &[&str]) -> String {
    if let Some(key) = found.strip_prefix(yaml::REPEATED) {
        return format!("duplicate key {}; keep one", shown(&key.into()));
    }
    let found_shown = shown(&found.into());
    match nearest(known, found, |name| name).first() {
        Some(near) => format!("unknown {what} {found_shown}; did you mean \"{near}\"?"),
        None => format!("unknown {what} {found_shown}"),
    }
}

/// The bits in a list of flags' names, given the `names` of all the bits.
pub(in crate::games::lufia2) fn bits_named(given: &Value, names: &[&str]) -> Result<u32, String> {
    let bit_of = |flag: &Value| {
        let flag = text_of(flag)?.trim();
        let bit = names.iter().position(|name| name.eq_ignore_ascii_case(flag));
        bit.ok_or_else(|| format!("{} The flags are {}", unknown("flag", flag, names), names.join(", ")))
    };
    list_of(given)?.iter().try_fold(0, |bits, flag| Ok(bits | 1 << bit_of(flag)?))
}
