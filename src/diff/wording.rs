//! Values, and the change from one to another, in words.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{COMMENT, is_same};
use crate::table::Ref;

const NOTHING: &str = "none";
const WORDS_OF_CONTEXT: usize = 3;

pub(super) fn difference(field: &str, old: &Value, new: &Value) -> String {
    match (listing(old), listing(new), old, new) {
        (Some(before), Some(after), ..) => rewritten(before, after),
        (None, Some(lines), ..) => format!("added ({} lines)", lines.len()),
        (Some(_), None, ..) => "removed".to_owned(),
        (.., Value::Array(old), Value::Array(new)) if !old.iter().chain(new).any(Value::is_number) => {
            gains_and_losses(field, old, new)
        }
        (.., Value::String(old), Value::String(new)) if field == "text" => reworded(old, new),
        _ => renumbered(old, new).unwrap_or_else(|| format!("{} → {}", words(field, old), words(field, new))),
    }
}

/// Such as `rewritten (4 → 6 lines, +Meteor)`, with the spells, attacks, items and allies that came and went.
fn rewritten(old: &[Value], new: &[Value]) -> String {
    fn named(lines: &[Value]) -> BTreeMap<&str, &str> {
        let parts = lines.iter().filter_map(|line| line.as_str()?.split_once(COMMENT));
        parts.map(|(code, name)| (code.split_once(": ").map_or(code, |(_label, code)| code), name)).collect()
    }
    let [before, after] = [old, new].map(named);
    let [gained, lost] = [(&after, &before), (&before, &after)].map(|(script, other)| {
        let only_here =
            script.iter().filter(|(code, name)| !other.contains_key(*code) && !other.values().any(|it| it == *name));
        only_here.map(|(_, name)| *name).collect::<BTreeSet<_>>()
    });
    let mut parts = Vec::from_iter((old.len() != new.len()).then(|| format!("{} → {} lines", old.len(), new.len())));
    parts.extend(gained.iter().map(|name| format!("+{name}")).chain(lost.iter().map(|name| format!("−{name}"))));
    if parts.is_empty() { "rewritten".to_owned() } else { format!("rewritten ({})", parts.join(", ")) }
}

/// Both texts from a little before the first word that differs to a little after the last.
fn reworded(old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|text| text.split_whitespace().collect::<Vec<_>>());
    if old == new {
        return "only spaced differently".to_owned();
    }
    let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
    let [start, end] = [start, end].map(|same| same.saturating_sub(WORDS_OF_CONTEXT));
    let [before, after] = [start, end].map(|left_out| if left_out > 0 { "…" } else { "" });
    let [old, new] = [old, new].map(|words| words[start..words.len() - end].join(" "));
    format!("\"{before}{old}{after}\" → \"{before}{new}{after}\"")
}

/// Such as `Bat #1 → #2`, if both are references of one name.
fn renumbered(old: &Value, new: &Value) -> Option<String> {
    let (old, new) = (Ref::from_value(old)?, Ref::from_value(new)?);
    (old.name == new.name).then(|| format!("{} #{} → #{}", new.name, old.id, new.id))
}

/// Such as `+Potion ×2, −Antidote`.
fn gains_and_losses(field: &str, old: &[Value], new: &[Value]) -> String {
    let [came, went] = [(new, old), (old, new)].map(|(list, other)| missing(list, other, is_same));
    let [gained, lost] = [&came, &went].map(|list| list.iter().map(|entry| words(field, entry)).collect::<Vec<_>>());
    let mut parts = Vec::new();
    for (sign, list, other) in [('+', &gained, &lost), ('−', &lost, &gained)] {
        for equal in missing(list, other, String::eq).chunk_by(|a, b| a == b).filter(|equal| equal[0] != NOTHING) {
            let times = if equal.len() > 1 { format!(" ×{}", equal.len()) } else { String::new() };
            parts.push(format!("{sign}{}{times}", equal[0]));
        }
    }
    parts.extend(BTreeSet::from_iter(came.iter().filter_map(|new| went.iter().find_map(|old| renumbered(old, new)))));
    if parts.is_empty() { "reordered".to_owned() } else { parts.join(", ") }
}

/// The entries of `list` that have no partner in `other`.
fn missing<'a, T>(list: &'a [T], other: &[T], is_partner: fn(&T, &T) -> bool) -> Vec<&'a T> {
    let mut partners: Vec<&T> = other.iter().collect();
    let lacks_partner = |entry: &&T| {
        partners.iter().position(|partner| is_partner(entry, partner)).map(|at| partners.swap_remove(at)).is_none()
    };
    list.iter().filter(lacks_partner).collect()
}

/// The lines of `value`, if it is a script's listing: a list of text that is not all single words.
fn listing(value: &Value) -> Option<&[Value]> {
    let lines = value.as_array()?;
    lines.iter().any(|line| line.as_str().is_some_and(|line| line.contains(' '))).then_some(lines)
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
        Value::Array(lines) if listing(value).is_some() => format!("({} lines)", lines.len()),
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
            (json!([bat, imp]), json!([other_bat, imp]), "Bat #1 → #2"),
            (json!([1, 2]), json!([2, 1]), "1, 2 → 2, 1"),
            (json!(["target 1", "end"]), json!(["target 2", "attack", "end"]), "rewritten (2 → 3 lines)"),
            (
                json!(["cast 1 ; Bolt", "cast 2 ; Ice"]),
                json!(["L1: cast 1 ; Volt", "cast 3 ; Gale"]),
                "rewritten (+Gale, −Ice)",
            ),
        ] {
            assert_eq!(difference("slots", &old, &new), told);
        }
    }

    #[test]
    fn a_text_is_cut_to_what_changed() {
        let told = |old: &str, new: &str| difference("text", &old.into(), &new.into());
        assert_eq!(told("a b c d e f g h i", "a b c d\nX f g h i"), r#""…b c d e f g h…" → "…b c d X f g h…""#);
        assert_eq!(told("a a", "a"), r#""a a" → "a""#);
        assert_eq!(told("a b", "a\nb"), "only spaced differently");
    }
}
