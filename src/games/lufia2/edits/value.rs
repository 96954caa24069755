//! Reading plain YAML values, with messages for those of the wrong kind.

use serde_json::{Map, Value};

use crate::table::nearest;
use crate::{number, yaml};

pub(super) const SPACE_AFTER_COLON: &str = "put a space after the colon";
/// What the game's menus call the stats whose keys do not begin with that.
const MENU_LABELS: [(&str, &str); 4] =
    [("atp", "attack"), ("dfp", "defense"), ("agl", "agility"), ("mgr", "magic_resistance")];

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

pub(in crate::games::lufia2) fn text_of(given: &Value) -> Result<&str, String> {
    given.as_str().ok_or_else(|| wrong_type(given, if given.is_null() { "text" } else { "text; put it in quotes" }))
}

pub(super) fn wrong_type(given: &Value, wanted: &str) -> String {
    format!("{} is not {wanted}", shown(given))
}

/// A value, short enough for a message.
pub(super) fn shown(value: &Value) -> String {
    let text = value.to_string();
    text.char_indices().nth(60).map_or_else(|| text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

/// Says that `found` is not one of the `known` keys, tables or flags, and what may have been meant.
pub(super) fn unknown(what: &str, found: &str, known: &[&str]) -> String {
    if let Some(key) = found.strip_prefix(yaml::REPEATED) {
        return format!("duplicate key {}; keep one", shown(&key.into()));
    }
    let advice = match meant(found, known) {
        _ if found == "<<" => "merge keys are not read, so write the fields out".to_owned(),
        _ if found.contains(':') => SPACE_AFTER_COLON.to_owned(),
        _ if found.parse::<u32>().is_ok() => "if it is the end of a number, leave out the comma".to_owned(),
        Some(near) => format!("did you mean \"{near}\"?"),
        None => format!("choose from: {}", known.join(", ")),
    };
    format!("unknown {what} {}; {advice}", shown(&found.into()))
}

/// The one of `known` that `found` abbreviates or misspells.
fn meant<'a>(found: &str, known: &[&'a str]) -> Option<&'a str> {
    let found = found[..found.floor_char_boundary(80)].to_lowercase();
    let found = MENU_LABELS.iter().find(|(label, _)| *label == found).map_or(&*found, |(_, key)| key);
    let is_near = |name: &&str| name.contains(found) || strsim::normalized_damerau_levenshtein(name, found) >= 0.5;
    nearest(known, found, |name| name).first().map(|name| **name).filter(is_near)
}

/// The bits in a list of flags' names, given the `names` of all the bits.
pub(in crate::games::lufia2) fn bits_named(given: &Value, names: &[&str]) -> Result<u32, String> {
    let bit_of = |flag: &Value| {
        let flag = text_of(flag)?.trim();
        let bit = names.iter().position(|name| name.eq_ignore_ascii_case(flag));
        bit.ok_or_else(|| unknown("flag", flag, names))
    };
    list_of(given)?.iter().try_fold(0, |bits, flag| Ok(bits | 1 << bit_of(flag)?))
}
