//! Values, and the change from one to another, in words.

use serde_json::Value;

use super::is_same;
use crate::table::Ref;

const NOTHING: &str = "none";

pub(super) fn difference(field: &str, old: &Value, new: &Value) -> String {
    match (listing(old), listing(new), old, new) {
        (Some(before), Some(after), ..) if before == after => "rewritten".to_owned(),
        (Some(before), Some(after), ..) => format!("rewritten ({before} → {after} lines)"),
        (None, Some(lines), ..) => format!("added ({lines} lines)"),
        (Some(_), None, ..) => "removed".to_owned(),
        (.., Value::Array(old), Value::Array(new)) if !old.iter().chain(new).any(Value::is_number) => {
            gains_and_losses(field, old, new)
        }
        _ if words(field, old) == words(field, new) && old.is_object() => format!("{} renumbered", words(field, new)),
        _ => format!("{} → {}", words(field, old), words(field, new)),
    }
}

/// Such as `+Potion ×2, −Antidote`.
fn gains_and_losses(field: &str, old: &[Value], new: &[Value]) -> String {
    let told = |entries: Vec<&Value>| entries.into_iter().map(|entry| words(field, entry)).collect::<Vec<_>>();
    let [gained, lost] = [(new, old), (old, new)].map(|(list, other)| told(missing(list, other, is_same)));
    let mut parts = Vec::new();
    for (sign, list, other) in [('+', &gained, &lost), ('−', &lost, &gained)] {
        for equal in missing(list, other, String::eq).chunk_by(|a, b| a == b).filter(|equal| equal[0] != NOTHING) {
            let times = if equal.len() > 1 { format!(" ×{}", equal.len()) } else { String::new() };
            parts.push(format!("{sign}{}{times}", equal[0]));
        }
    }
    match (&parts[..], &gained[..]) {
        ([], []) => "reordered".to_owned(),
        ([], _) => format!("{} renumbered", gained.join(", ")),
        _ => parts.join(", "),
    }
}

/// The entries of `list` that have no partner in `other`.
fn missing<'a, T>(list: &'a [T], other: &[T], is_partner: fn(&T, &T) -> bool) -> Vec<&'a T> {
    let mut partners: Vec<&T> = other.iter().collect();
    let lacks_partner = |entry: &&T| {
        partners.iter().position(|partner| is_partner(entry, partner)).map(|at| partners.swap_remove(at)).is_none()
    };
    list.iter().filter(lacks_partner).collect()
}

/// How many lines `value` has, if it is a script's listing: a list of text that is not all single words.
pub(super) fn listing(value: &Value) -> Option<usize> {
    let lines = value.as_array()?;
    lines.iter().any(|line| line.as_str().is_some_and(|line| line.contains(' '))).then_some(lines.len())
}

pub(super) fn words(field: &str, value: &Value) -> String {
    let joined = |parts: Vec<String>| if parts.is_empty() { NOTHING.to_owned() } else { parts.join(", ") };
    match value {
        Value::Null => NOTHING.to_owned(),
        Value::String(text) if text.contains([' ', '\n']) || text.is_empty() => {
            format!("\"{}\"", text.replace('\n', " "))
        }
        Value::String(text) => text.clone(),
        Value::Number(chance) if field.ends_with("chance") => {
            format!("{}%", (chance.as_f64().unwrap_or_default() * 1e5).round() / 1e3)
        }
        Value::Array(entries) => {
            joined(entries.iter().filter(|entry| !entry.is_null()).map(|entry| words(field, entry)).collect())
        }
        Value::Object(fields) => Ref::from_value(value).map_or_else(
            || {
                let parts = fields.iter().map(|(key, part)| format!("{} {}", spaced(key), words(key, part)));
                format!("({})", joined(parts.collect()))
            },
            |reference| reference.name,
        ),
        _ => value.to_string(),
    }
}

pub(super) fn spaced(field: &str) -> String {
    field.replace(['_', '.'], " ")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_list_is_told_by_what_it_gains_and_loses() {
        let [bat, other_bat, imp] =
            [(1, "Bat"), (2, "Bat"), (3, "Imp")].map(|(id, name)| json!({"id": id, "name": name}));
        for (old, new, told) in [
            (json!([bat, null, null]), json!([imp, imp, null]), "+Imp ×2, −Bat"),
            (json!([bat, imp]), json!([imp, bat]), "reordered"),
            (json!([bat, imp]), json!([other_bat, imp]), "Bat renumbered"),
            (json!([1, 2]), json!([2, 1]), "1, 2 → 2, 1"),
            (json!(["target 1", "end"]), json!(["target 2", "attack", "end"]), "rewritten (2 → 3 lines)"),
        ] {
            assert_eq!(difference("slots", &old, &new), told);
        }
    }
}
