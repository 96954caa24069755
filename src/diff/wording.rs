//! Values, and the change from one to another, in words.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::table::compare::{instruction_and_comment, is_same};
use crate::table::{Ref, Shape};

const NOTHING: &str = "none";
const WORDS_OF_CONTEXT: usize = 3;

pub(super) fn difference(shape: &Shape, old: &Value, new: &Value) -> String {
    match (shape.required(), old, new) {
        (Shape::Script, Value::Array(old), Value::Array(new)) => rewritten(old, new),
        (Shape::Script, _, Value::Array(lines)) => format!("added ({} lines)", lines.len()),
        (Shape::Script, ..) => "removed".to_owned(),
        (Shape::Prose, Value::String(old), Value::String(new)) => reworded(old, new),
        (_, Value::Array(old), Value::Array(new)) if !old.iter().chain(new).any(Value::is_number) => {
            gains_and_losses(shape.entry(), old, new)
        }
        _ => renumbered(shape, old, new).unwrap_or_else(|| format!("{} → {}", words(shape, old), words(shape, new))),
    }
}

/// Such as `rewritten (4 → 6 lines, +Meteor)`, with the spells, attacks, items and allies that came and went.
fn rewritten(old: &[Value], new: &[Value]) -> String {
    fn named(lines: &[Value]) -> BTreeMap<&str, &str> {
        let parts = lines.iter().map(instruction_and_comment).filter_map(|(code, name)| Some((code, name?)));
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
fn renumbered(shape: &Shape, old: &Value, new: &Value) -> Option<String> {
    let (old, new) = (Ref::from_value(old)?, Ref::from_value(new)?);
    (shape.is_ref() && old.name == new.name).then(|| format!("{} #{} → #{}", new.name, old.id, new.id))
}

/// Such as `+Potion ×2, −Antidote`.
fn gains_and_losses(shape: &Shape, old: &[Value], new: &[Value]) -> String {
    let [came, went] =
        [(new, old), (old, new)].map(|(list, other)| missing(list, other, |one, two| is_same(shape, one, two)));
    let [gained, lost] = [&came, &went].map(|list| list.iter().map(|entry| words(shape, entry)).collect::<Vec<_>>());
    let mut parts = Vec::new();
    for (sign, list, other) in [('+', &gained, &lost), ('−', &lost, &gained)] {
        for equal in missing(list, other, String::eq).chunk_by(|a, b| a == b).filter(|equal| equal[0] != NOTHING) {
            let times = if equal.len() > 1 { format!(" ×{}", equal.len()) } else { String::new() };
            parts.push(format!("{sign}{}{times}", equal[0]));
        }
    }
    parts.extend(BTreeSet::from_iter(
        came.iter().filter_map(|new| went.iter().find_map(|old| renumbered(shape, old, new))),
    ));
    if parts.is_empty() { "reordered".to_owned() } else { parts.join(", ") }
}

/// The entries of `list` that have no partner in `other`.
fn missing<'a, T>(list: &'a [T], other: &[T], is_partner: impl Fn(&T, &T) -> bool) -> Vec<&'a T> {
    let mut partners: Vec<&T> = other.iter().collect();
    let lacks_partner = |entry: &&T| {
        partners.iter().position(|partner| is_partner(entry, partner)).map(|at| partners.swap_remove(at)).is_none()
    };
    list.iter().filter(lacks_partner).collect()
}

pub(super) fn words(shape: &Shape, value: &Value) -> String {
    let joined = |parts: Vec<String>| if parts.is_empty() { NOTHING.to_owned() } else { parts.join(", ") };
    match (shape.required(), value) {
        (_, Value::Null) => NOTHING.to_owned(),
        (Shape::Prose, Value::String(text)) => format!("\"{}\"", text.replace('\n', " ")),
        (_, Value::String(text)) if text.contains([' ', '\n']) || text.is_empty() => format!("\"{text}\""),
        (_, Value::String(text)) => text.clone(),
        (Shape::Chance, _) => format!("{}%", (value.as_f64().unwrap_or_default() * 1e5).round() / 1e3),
        (Shape::Script, Value::Array(lines)) => format!("({} lines)", lines.len()),
        (_, Value::Array(entries)) => {
            joined(entries.iter().filter(|entry| !entry.is_null()).map(|entry| words(shape.entry(), entry)).collect())
        }
        _ if shape.is_ref() => value["name"].as_str().unwrap_or_default().to_owned(),
        (_, Value::Object(fields)) => {
            let parts = fields.iter().map(|(key, part)| format!("{} {}", spaced(key), words(shape.part(key), part)));
            format!("({})", joined(parts.collect()))
        }
        _ => value.to_string(),
    }
}

/// Escapes line breaks and other control characters, so that a name can neither forge a line nor command a terminal.
pub(super) fn on_one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() { line.extend(character.escape_default()) } else { line.push(character) }
    }
    line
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
        let list = |of| Shape::List { of: Box::new(of), length: None };
        let slots = list(Shape::Optional(Box::new(Shape::Ref("monsters".into()))));
        for (shape, old, new, told) in [
            (&slots, json!([bat, null, null]), json!([imp, imp, null]), "+Imp ×2, −Bat"),
            (&slots, json!([bat, imp]), json!([imp, bat]), "reordered"),
            (&slots, json!([bat, imp]), json!([other_bat, imp]), "Bat #1 → #2"),
            (&list(Shape::Number(0..=9)), json!([1, 2]), json!([2, 1]), "1, 2 → 2, 1"),
            (&list(Shape::Text), json!(["Good day"]), json!(["Good night"]), r#"+"Good night", −"Good day""#),
        ] {
            assert_eq!(difference(shape, &old, &new), told);
        }
    }

    #[test]
    fn a_script_is_told_by_its_length_and_what_it_uses() {
        let told = |old, new| difference(&Shape::Script, &old, &new);
        assert_eq!(told(json!(["end"]), json!(["attack", "end"])), "rewritten (1 → 2 lines)");
        assert_eq!(
            told(json!(["cast 1 ; Bolt", "cast 2 ; Ice"]), json!(["L1: cast 1 ; Volt", "cast 3 ; Gale"])),
            "rewritten (+Gale, −Ice)"
        );
    }

    #[test]
    fn a_text_is_cut_to_what_changed() {
        let told = |old: &str, new: &str| difference(&Shape::Prose, &old.into(), &new.into());
        assert_eq!(told("a b c d e f g h i", "a b c d\nX f g h i"), r#""…b c d e f g h…" → "…b c d X f g h…""#);
        assert_eq!(told("a a", "a"), r#""a a" → "a""#);
        assert_eq!(told("a b", "a\nb"), "only spaced differently");
    }
}
