//! A diff worded as release notes.

use serde_json::Value;

use super::{Change, Diff, is_same};
use crate::table::Ref;

/// How many of a new or removed row's fields are told.
const FIELDS_OF_A_ROW: usize = 8;
/// Where a row keeps what the game makes of its stored fields.
const EFFECTIVE: &str = "effective.";

/// What changed in one table.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// The table's name.
    pub table: &'static str,
    /// Its changed rows, by id.
    pub rows: Vec<RowNote>,
    /// How many more rows differ only in their name's letter case or in the offsets of their parts.
    pub minor_rows: usize,
}

/// What changed in one row.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RowNote {
    /// The row's id.
    pub id: u64,
    /// `Goblin (0)`, or `#0` for a row without a name.
    pub label: String,
    /// Whether the row is on both sides.
    pub status: RowStatus,
    /// A phrase to each change, such as `hp 102 → 204`.
    pub phrases: Vec<String>,
}

/// On which sides a row is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowStatus {
    /// Both.
    Changed,
    /// Only the new one.
    Added,
    /// Only the old one.
    Removed,
}

impl Diff {
    /// The changes in words. Long values, such as scripts, are only summed up.
    pub fn notes(&self) -> Vec<Section> {
        let section = |changes: &[Change]| {
            let notes = changes.chunk_by(|a, b| a.id == b.id).map(row_note);
            let (minor, rows): (Vec<_>, _) = notes.partition(|note| note.phrases.is_empty());
            Section { table: changes[0].table, rows, minor_rows: minor.len() }
        };
        self.changes.chunk_by(|a, b| a.table == b.table).map(section).collect()
    }
}

impl Section {
    /// Such as `12 changed, 1 added`.
    pub fn summary(&self) -> String {
        let count = |(status, word)| {
            let count = self.rows.iter().filter(|row| row.status == status).count();
            (count > 0).then(|| format!("{count} {word}"))
        };
        let words = [(RowStatus::Changed, "changed"), (RowStatus::Added, "added"), (RowStatus::Removed, "removed")];
        let minor =
            (self.minor_rows > 0).then(|| format!("{} with only letter case or offsets changed", self.minor_rows));
        words.into_iter().filter_map(count).chain(minor).collect::<Vec<_>>().join(", ")
    }
}

fn row_note(changes: &[Change]) -> RowNote {
    let Change { id, name, field, old, new, .. } = &changes[0];
    let (status, phrases) = match field {
        None if old.is_null() => (RowStatus::Added, vec![format!("new: {}", outline(new))]),
        None => (RowStatus::Removed, vec![format!("removed: {}", outline(old))]),
        Some(_) => (RowStatus::Changed, changes.iter().filter_map(|change| phrase(change, changes)).collect()),
    };
    let label = name.as_ref().map_or_else(|| format!("#{id}"), |name| format!("{name} ({id})"));
    RowNote { id: *id, label, status, phrases }
}

/// A row's first few fields that are short to tell.
fn outline(row: &Value) -> String {
    let is_told = |(key, value): &(&String, &Value)| {
        let is_blank = value.is_null() || value.as_array().is_some_and(Vec::is_empty);
        !matches!(key.as_str(), "id" | "name") && !is_blank && listing(value).is_none()
    };
    let fields = row.as_object().into_iter().flatten().filter(is_told).take(FIELDS_OF_A_ROW);
    fields.map(|(key, value)| format!("{} {}", spaced(key), words(key, value))).collect::<Vec<_>>().join(", ")
}

/// `None` for what a player would not notice, and for an effective value that is told beside its stored one.
fn phrase(change: &Change, row: &[Change]) -> Option<String> {
    let field = change.field.as_deref()?;
    let find = |wanted: &str| row.iter().find(|other| other.field.as_deref() == Some(wanted));
    if field == "name" {
        let [old, new] = [&change.old, &change.new].map(|name| name.as_str().unwrap_or_default());
        return (!old.eq_ignore_ascii_case(new)).then(|| format!("renamed from {old}"));
    }
    if field.contains("offset") || field.strip_prefix(EFFECTIVE).and_then(find).is_some() {
        return None;
    }
    let effective = find(&format!("{EFFECTIVE}{field}"));
    let aside = effective.map(|other| format!(" (in play {})", difference(field, &other.old, &other.new)));
    let label = spaced(field.trim_start_matches(EFFECTIVE));
    Some(format!("{label} {}{}", difference(field, &change.old, &change.new), aside.unwrap_or_default()))
}

fn difference(field: &str, old: &Value, new: &Value) -> String {
    match (listing(old), listing(new), old, new) {
        (Some(before), Some(after), ..) if before == after => "rewritten".to_owned(),
        (Some(before), Some(after), ..) => format!("rewritten ({before} → {after} lines)"),
        (None, Some(lines), ..) => format!("added ({lines} lines)"),
        (Some(_), None, ..) => "removed".to_owned(),
        (.., Value::Array(old), Value::Array(new)) if !old.iter().chain(new).any(Value::is_number) => {
            let told = [("gains", missing(new, old)), ("loses", missing(old, new))].map(|(verb, entries)| {
                (!entries.is_empty()).then(|| format!("{verb} {}", words(field, &entries.into())))
            });
            told.into_iter()
                .flatten()
                .reduce(|gains, loses| format!("{gains} and {loses}"))
                .unwrap_or("reordered".into())
        }
        _ => format!("{} → {}", words(field, old), words(field, new)),
    }
}

/// The entries of `list` that have no partner in `other`.
fn missing(list: &[Value], other: &[Value]) -> Vec<Value> {
    let mut partners: Vec<&Value> = other.iter().collect();
    let mut lacks_partner = |entry| {
        partners.iter().position(|partner| is_same(entry, partner)).map(|at| partners.swap_remove(at)).is_none()
    };
    list.iter().filter(|entry| !entry.is_null() && lacks_partner(entry)).cloned().collect()
}

/// How many lines `value` has, if it is a script's listing: a list of text that is not all single words.
fn listing(value: &Value) -> Option<usize> {
    let lines = value.as_array()?;
    lines.iter().any(|line| line.as_str().is_some_and(|line| line.contains(' '))).then_some(lines.len())
}

fn words(field: &str, value: &Value) -> String {
    let joined = |parts: Vec<String>| if parts.is_empty() { "none".to_owned() } else { parts.join(", ") };
    match value {
        Value::Null => "none".to_owned(),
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

fn spaced(field: &str) -> String {
    field.replace(['_', '.'], " ")
}
