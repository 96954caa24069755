//! Collecting and wording everything that is wrong with a set of edits, so that it can be mended in one go.

use std::fmt::Display;
use std::path::Path;

use serde_json::Value;

use crate::table::{RowId, nearest};
use crate::{EditProblem, Error, Result, yaml};

/// Looking further costs time, and nobody reads further.
pub(super) const MOST_PROBLEMS: usize = 200;
pub(super) const SPACE_AFTER_COLON: &str = "put a space after the colon";
/// No key is near this long, so the rest is neither compared nor shown.
const LONGEST_KEY: usize = 80;
/// How many characters of a value a message shows.
const LONGEST_SHOWN: usize = 60;
/// How many entries of a list a message shows.
const MOST_LISTED: usize = 5;
/// One slip in three letters is still a misspelling. More is another word.
const LEAST_LIKENESS: f64 = 0.66;
const SHORTEST_ABBREVIATION: usize = 3;

/// Where in the edits something is.
#[derive(Debug, Clone, Copy)]
pub(crate) struct At<'a> {
    pub(super) file: &'a Path,
    table: Option<&'a str>,
    row: Option<u32>,
    field: Option<&'a str>,
}

impl<'a> At<'a> {
    pub fn file(file: &'a Path) -> Self {
        Self { file, table: None, row: None, field: None }
    }

    pub fn table(self, table: &'a str) -> Self {
        Self { table: Some(table), ..self }
    }

    pub fn row(self, (table, id): RowId) -> Self {
        Self { table: Some(table), row: Some(id), ..self }
    }

    pub fn field(self, path: &'a str) -> Self {
        Self { field: Some(path).filter(|path| !path.is_empty()), ..self }
    }

    fn says(&self, message: impl Display) -> EditProblem {
        EditProblem {
            file: self.file.to_owned(),
            table: self.table.map(str::to_owned),
            id: self.row,
            field: self.field.map(|path| path.replace(yaml::REPEATED, "").chars().take(LONGEST_KEY).collect()),
            message: message.to_string(),
            needs_base: false,
        }
    }
}

/// What stops the edits, and what their author should only know.
#[derive(Default)]
pub(crate) struct Problems {
    refusals: Vec<EditProblem>,
    notes: Vec<EditProblem>,
}

impl Problems {
    pub fn add(&mut self, at: &At, message: impl Display) {
        if !self.is_full() {
            self.refusals.push(at.says(message));
        }
    }

    /// Refuses a file for want of its base. A whole export would say the same for each table, so that is said once.
    pub fn ask_for_base(&mut self, at: &At, message: impl Display) {
        let problem = EditProblem { needs_base: true, ..at.says(message) };
        if !self.is_full() && self.refusals.iter().all(|other| other.message != problem.message) {
            self.refusals.push(problem);
        }
    }

    pub fn note(&mut self, at: &At, message: impl Display) {
        self.notes.push(at.says(message));
    }

    /// A note that holds for many files alike, under the first of them.
    pub fn note_once(&mut self, at: &At, message: String) {
        if self.notes.iter().all(|other| other.message != message) {
            self.note(at, message);
        }
    }

    /// The value, or else nothing once the problem has been added.
    pub fn ok<T>(&mut self, at: &At, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|problem| self.add(at, problem)).ok()
    }

    pub fn count(&self) -> usize {
        self.refusals.len()
    }

    pub fn is_full(&self) -> bool {
        self.count() == MOST_PROBLEMS
    }

    /// The notes, unless anything was refused.
    pub(super) fn into_notes(self) -> Result<Vec<EditProblem>> {
        match self.count() {
            0 => Ok(self.notes),
            _ => Err(Error::Edits { more: self.is_full(), problems: self.refusals }),
        }
    }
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

/// The first few of `entries`, and how many more there are.
pub(crate) fn a_few(entries: impl IntoIterator<Item = impl Display>) -> String {
    let mut entries = entries.into_iter();
    let first: Vec<String> = entries.by_ref().take(MOST_LISTED).map(|entry| entry.to_string()).collect();
    match entries.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

/// Says that `found` is not one of the `known` keys, tables or flags, and what may have been meant.
pub(crate) fn unknown(what: &str, found: &str, known: &[&str]) -> String {
    unknown_field(what, found, known, &[])
}

/// As [`unknown`] for the key or the column of a field, which may have been called by its label in the game's menus.
pub(super) fn unknown_field(what: &str, found: &str, known: &[&str], menu_labels: &[(&str, &str)]) -> String {
    if let Some(key) = found.strip_prefix(yaml::REPEATED) {
        return format!("duplicate key {}; keep one", quoted(key));
    }
    let labelled = menu_labels.iter().find(|(label, _)| label.eq_ignore_ascii_case(found));
    let advice = match meant(labelled.map_or(found, |(_, key)| key), known) {
        _ if found == "<<" => "merge keys are not read, so write the fields out".to_owned(),
        _ if found.contains(':') => SPACE_AFTER_COLON.to_owned(),
        _ if found.parse::<u32>().is_ok() => "if it is the end of a number, leave out the comma".to_owned(),
        Some(near) => format!("did you mean \"{near}\"?"),
        None => format!("choose from: {}", known.join(", ")),
    };
    format!("unknown {what} {}; {advice}", quoted(found))
}

/// The one of `known` that `found` misspells or abbreviates.
fn meant<'a>(found: &str, known: &[&'a str]) -> Option<&'a str> {
    let found = found[..found.floor_char_boundary(LONGEST_KEY)].to_lowercase();
    let is_near = |name: &&str| {
        let name = name.to_lowercase();
        strsim::normalized_damerau_levenshtein(&name, &found) >= LEAST_LIKENESS || abbreviates(&found, &name)
    };
    nearest(known, &found, |name| name).into_iter().copied().find(is_near)
}

/// Whether `short` begins one of the words of `name`, as `exp` does, or is `name` without vowels, as `lvl` is.
fn abbreviates(short: &str, name: &str) -> bool {
    let mut words = std::iter::once(name).chain(name.split(['_', '.']));
    short.len() >= SHORTEST_ABBREVIATION
        && (words.any(|word| word.starts_with(short)) || name.replace(['a', 'e', 'i', 'o', 'u'], "") == short)
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEYS: [&str; 8] = ["id", "name", "level", "hp", "defense", "experience", "magic_resistance", "price"];

    #[test]
    fn a_slip_or_an_abbreviation_gets_its_key() {
        for (found, key) in [
            ("nmae", "name"),
            ("HP", "hp"),
            ("defence", "defense"),
            ("exp", "experience"),
            ("lvl", "level"),
            ("resistance", "magic_resistance"),
            ("magic resistance", "magic_resistance"),
        ] {
            assert_eq!(meant(found, &KEYS), Some(key));
        }
    }

    #[test]
    fn another_word_gets_no_suggestion() {
        for found in ["damage", "mp", "ip", "e", "ice", "power", "range", ""] {
            assert_eq!(meant(found, &KEYS), None, "{found}");
        }
    }
}
