//! A diff worded as release notes.

use std::collections::HashMap;
use std::fmt;

use serde_json::Value;

use super::wording::{difference, on_one_line, spaced, words};
use super::{Change, ChangedPicture, Diff};
use crate::table::Shape;
use crate::table::compare::is_map;

/// How many of a new or removed row's fields are told.
const FIELDS_OF_A_ROW: usize = 8;
/// More changes than this in one list are summed up.
const CHANGES_IN_A_LIST: usize = 24;
/// Of the rows that had a name, this many are told.
const EARLIER_BEARERS: usize = 5;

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
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Whether the row is on both sides.
    pub status: RowStatus,
    /// A phrase to each change.
    pub phrases: Vec<Phrase>,
}

/// One change in words, such as `hp 102 → 204`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Phrase {
    /// The path of the field, which goes first; `None` if the text says all.
    pub field: Option<String>,
    /// Such as `102 → 204`.
    pub text: String,
}

impl Phrase {
    fn of_field(field: &str, text: &str) -> Self {
        Self { field: Some(on_one_line(field)), text: on_one_line(text) }
    }

    fn of_row(text: &str) -> Self {
        Self { field: None, text: on_one_line(text) }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.field {
            Some(field) => write!(f, "{} {}", spaced(field), self.text),
            None => f.write_str(&self.text),
        }
    }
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
            let is_one_row = |a: &Change, b: &Change| a.id == b.id && a.field.is_some() && b.field.is_some();
            let old_names = old_names(changes);
            let notes = changes.chunk_by(is_one_row).map(|row| row_note(row, &old_names));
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

impl ChangedPicture {
    /// Such as `Goblin (0)`.
    pub fn label(&self) -> String {
        on_one_line(&format!("{} ({})", self.name, self.id))
    }
}

/// The ids of the renamed rows, under each name that they had, in lower case.
type OldNames = HashMap<String, Vec<u64>>;

fn old_names(table: &[Change]) -> OldNames {
    let mut names = OldNames::new();
    for change in table.iter().filter(|change| change.is_name()) {
        names.entry(change.old.as_str().unwrap_or_default().to_ascii_lowercase()).or_default().push(change.id);
    }
    names
}

fn row_note(changes: &[Change], old_names: &OldNames) -> RowNote {
    let Change { id, name, field, old, new, subject, shape, .. } = &changes[0];
    let (status, phrases): (_, Vec<Phrase>) = match field {
        None if old.is_null() => (RowStatus::Added, outline("new", shape, new)),
        None => (RowStatus::Removed, outline("removed", shape, old)),
        Some(_) => {
            let renamed = changes.iter().find(|change| change.is_name()).and_then(|change| renamed(change, old_names));
            let lists = changes.chunk_by(|a, b| a.list().is_some() && a.list() == b.list());
            (RowStatus::Changed, renamed.into_iter().chain(lists.flat_map(|list| phrases(list, changes))).collect())
        }
    };
    let label = match [name.as_deref(), subject.as_deref()].map(|text| text.filter(|text| !text.is_empty())) {
        [Some(name), _] => format!("{name} ({id})"),
        [None, Some(subject)] => format!("#{id} ({subject})"),
        [None, None] => format!("#{id}"),
    };
    RowNote { id: *id, label: on_one_line(&label), name: name.as_deref().map(on_one_line), status, phrases }
}

impl Change {
    fn is_name(&self) -> bool {
        self.field.as_deref() == Some("name")
    }

    fn in_words(&self) -> String {
        difference(&self.shape, &self.old, &self.new)
    }

    /// The list that the field lies in.
    fn list(&self) -> Option<&str> {
        Some(self.field.as_deref()?.split_once('[')?.0)
    }
}

/// Hacks also shuffle rows, which by id looks like renaming them, so the rows that had the new name are told.
fn renamed(change: &Change, old_names: &OldNames) -> Option<Phrase> {
    let [old, new] = [&change.old, &change.new].map(|name| name.as_str().unwrap_or_default());
    let ids = old_names.get(&new.to_ascii_lowercase()).map_or(&[][..], Vec::as_slice);
    let mut earlier: Vec<String> = ids.iter().take(EARLIER_BEARERS).map(|id| format!("#{id}")).collect();
    earlier.extend((ids.len() > EARLIER_BEARERS).then(|| format!("{} more", ids.len() - EARLIER_BEARERS)));
    let aside = if earlier.is_empty() { String::new() } else { format!(" ({} had this name)", earlier.join(", ")) };
    (!old.eq_ignore_ascii_case(new)).then(|| Phrase::of_row(&format!("renamed from {old}{aside}")))
}

/// The phrases for one field, or for the `changes` in one list. Of many, only those of its last entry are told.
fn phrases(changes: &[Change], row: &[Change]) -> Vec<Phrase> {
    fn entry_and_part(change: &Change) -> Option<(&str, &str)> {
        change.field.as_deref()?.split_once("].")
    }
    let last = changes.last().and_then(|change| Some((change.list()?, entry_and_part(change)?.0)));
    let Some((list, last)) = last.filter(|_| changes.len() > CHANGES_IN_A_LIST) else {
        return changes.iter().filter_map(|change| phrase(change, row)).collect();
    };
    let told = changes.iter().filter_map(|change| {
        let (_, part) = entry_and_part(change).filter(|(entry, _)| *entry == last)?;
        Some(format!("{} {}", spaced(part), change.in_words()))
    });
    let told = told.collect::<Vec<_>>().join(", ");
    vec![Phrase::of_row(&format!("{} values in {}, ending with {told}", changes.len(), spaced(list)))]
}

/// `verdict`, then the row's first few fields that are short to tell.
fn outline(verdict: &str, shape: &Shape, row: &Value) -> Vec<Phrase> {
    let is_told = |(key, value): &(&String, &Value)| {
        let is_blank = value.is_null() || value.as_array().is_some_and(Vec::is_empty);
        !matches!(key.as_str(), "id" | "name")
            && !key.starts_with("unknown")
            && !is_blank
            && !is_map(shape.part(key), value)
    };
    let fields = row.as_object().into_iter().flatten().filter(is_told).take(FIELDS_OF_A_ROW);
    let phrases = fields.map(|(key, value)| Phrase::of_field(key, &words(shape.part(key), value)));
    std::iter::once(Phrase::of_row(verdict)).chain(phrases).collect()
}

/// `None` for what a player would not notice, and for what another of the row's phrases tells.
fn phrase(change: &Change, row: &[Change]) -> Option<Phrase> {
    let field = change.field.as_deref()?;
    let find = |wanted: &str| row.iter().find(|other| other.field.as_deref() == Some(wanted));
    if change.is_name()
        || field == "label" && find("name").is_some()
        || matches!(change.shape.required(), Shape::Offset(_))
        || change.in_play.as_deref().and_then(find).is_some()
        || is_listed(change, row)
    {
        return None;
    }
    let effective = row.iter().find(|other| other.in_play.as_deref() == Some(field));
    let aside = effective.map(|other| format!(" (in play {})", other.in_words()));
    Some(Phrase::of_field(
        change.in_play.as_deref().unwrap_or(field),
        &(change.in_words() + &aside.unwrap_or_default()),
    ))
}

/// Whether a map's key came or went together with that name in a list, as a weakness's factor does.
fn is_listed(change: &Change, row: &[Change]) -> bool {
    let Some((_, key)) = change.field.as_deref().and_then(|field| field.rsplit_once('.')) else { return false };
    let lists = row.iter().flat_map(|other| [&other.old, &other.new]).filter_map(Value::as_array);
    (change.old.is_null() || change.new.is_null()) && lists.flatten().any(|entry| entry == key)
}
