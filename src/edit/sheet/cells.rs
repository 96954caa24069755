//! Putting a field's value together again from its cells.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::numbers;
use crate::edit::value::quoted;
use crate::table::{Shape, cell};

/// The entries that the changed lists of one sheet may have together.
const MOST_ENTRIES: usize = 500_000;
/// An empty cell is null where a field may be, so this stands for a list without entries.
const EMPTY_LIST: &str = "[]";

/// A cell, or what is left of it on the way into a value: the keys still to follow, and one entry of a list.
#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub path: &'a [&'a str],
    pub text: &'a str,
}

impl Cell<'_> {
    fn is_empty(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn is_emptied_name(&self) -> bool {
        self.is_empty() && self.path.last() == Some(&"name")
    }

    /// Whether it says what would be exported for `old`, allowing for what spreadsheets do to a cell.
    fn is_unchanged(&self, old: &Value, depth: usize) -> bool {
        let exported = cell::text(old, self.path, depth);
        let (given, exported) = (self.text.trim(), cell::unguarded(&exported).trim());
        given == exported
            || with_plain_line_breaks(given) == exported
            || exported.parse().is_ok_and(|number| numbers::spells(given, number))
    }
}

/// The cells of the part called `key`.
pub(super) fn under<'a>(key: &str, cells: &[Cell<'a>]) -> Vec<Cell<'a>> {
    let inner = |cell: &Cell<'a>| match cell.path {
        [first, path @ ..] if *first == key => Some(Cell { path, ..*cell }),
        _ => None,
    };
    cells.iter().filter_map(inner).collect()
}

/// Reads the cells of one sheet.
#[derive(Default)]
pub(super) struct Reader {
    /// How many entries its lists have had so far.
    entries: usize,
}

impl Reader {
    /// What `cells` make of a value within `depth` lists, as YAML would give it; `None` if they leave it as it is.
    pub fn changed(
        &mut self,
        shape: &Shape,
        old: &Value,
        cells: &[Cell],
        depth: usize,
    ) -> Result<Option<Value>, String> {
        let changed: Vec<Cell> = cells.iter().filter(|cell| !cell.is_unchanged(old, depth)).copied().collect();
        let Some(first) = changed.first() else { return Ok(None) };
        let is_record = matches!(shape.required(), Shape::Record(_) | Shape::Map(_));
        if !is_record && changed.iter().all(Cell::is_emptied_name) && !cells.iter().all(Cell::is_empty) {
            return Err("its name was emptied, but not its id; to remove it, empty the id too".to_owned());
        }
        // A ref goes with its id, but a record only when all its cells are empty.
        let deciding = if is_record { cells } else { &changed };
        if matches!(shape, Shape::Optional(_)) && deciding.iter().all(Cell::is_empty) {
            return Ok(Some(Value::Null));
        }
        let value = match shape.required() {
            Shape::List { of, .. } => self.list(of, old, &changed, depth)?,
            _ if is_record => self.parts(shape, old, cells, depth)?,
            Shape::Flags(_) => self.entries(cell::entries(first.text, depth).filter(|flag| !flag.is_empty()))?.into(),
            Shape::Script => self.entries(cell::script_lines(&first.text.replace("\r\n", "\n"), depth))?.into(),
            _ if shape.is_ref() => reference(&changed)?,
            plain => single(plain, first.text)?,
        };
        Ok(Some(value))
    }

    fn parts(&mut self, shape: &Shape, old: &Value, cells: &[Cell], depth: usize) -> Result<Value, String> {
        if let Some(whole) = cells.iter().find(|cell| cell.path.is_empty() && !cell.is_empty()) {
            let (text, keys) = (quoted(whole.text), shape.keys().join(", "));
            return Err(format!(
                "{text} does not say which part it is for; give a column to each of its parts: {keys}"
            ));
        }
        let mut parts = Map::new();
        for key in cells.iter().filter_map(|cell| cell.path.first()).collect::<BTreeSet<_>>() {
            // A map's key goes when its cell is emptied.
            let part = match shape.required() {
                Shape::Map(of) => &Shape::Optional(of.clone()),
                _ => shape.part(key),
            };
            if let Some(value) = self.changed(part, &old[key], &under(key, cells), depth)? {
                parts.insert((*key).to_owned(), value);
            }
        }
        Ok(parts.into())
    }

    /// Each of the `changed` cells that is not empty holds one part of every entry, such as its id or its name.
    fn list(&mut self, of: &Shape, old: &Value, changed: &[Cell], depth: usize) -> Result<Value, String> {
        let mut columns = Vec::new();
        for cell in changed.iter().filter(|cell| !cell.is_empty() && cell.text.trim() != EMPTY_LIST) {
            columns.push((cell.path, self.entries(cell::entries(cell.text, depth))?));
        }
        let length = columns.first().map_or(0, |(_, entries)| entries.len());
        if let Some((path, entries)) = columns.iter().find(|(_, entries)| entries.len() != length) {
            let (one, other, count) = (columns[0].0.join("."), path.join("."), entries.len());
            return Err(format!(
                "its `{one}` lists {length} entries and its `{other}` {count}; make them agree, or change only one"
            ));
        }
        let entry = |index: usize| {
            let cells: Vec<Cell> = columns.iter().map(|(path, entries)| Cell { path, text: entries[index] }).collect();
            Ok(self.changed(of, &old[index], &cells, depth + 1)?.unwrap_or_else(|| old[index].clone()))
        };
        (0..length).map(entry).collect()
    }

    /// Collects the entries of one list, as long as the sheet stays within its limit.
    fn entries<'a>(&mut self, entries: impl IntoIterator<Item = &'a str>) -> Result<Vec<&'a str>, String> {
        let entries: Vec<&str> = entries.into_iter().take(MOST_ENTRIES + 1 - self.entries).collect();
        if self.entries + entries.len() > MOST_ENTRIES {
            return Err(format!("the sheet's lists have more than {MOST_ENTRIES} entries"));
        }
        self.entries += entries.len();
        Ok(entries)
    }
}

/// A ref from those of its cells that are filled in: its id, its name, or a column for the whole.
fn reference(cells: &[Cell]) -> Result<Value, String> {
    let filled = |path: &[&str]| Some(cells.iter().find(|cell| cell.path == path && !cell.is_empty())?.text.trim());
    match (filled(&["id"]).or(filled(&[])), filled(&["name"])) {
        (Some(id), Some(name)) => Ok(json!({"id": number_or_text(id)?, "name": name})),
        (Some(either), None) | (None, Some(either)) => number_or_text(either),
        (None, None) => Err(empty("an id or a name")),
    }
}

fn single(shape: &Shape, text: &str) -> Result<Value, String> {
    let trimmed = text.trim();
    match shape {
        Shape::Number(_) | Shape::Offset(_) | Shape::Id { .. } if trimmed.is_empty() => Err(empty("a number")),
        Shape::Number(_) | Shape::Offset(_) | Shape::Id { .. } => number_or_text(trimmed),
        Shape::Real | Shape::Chance => Ok(numbers::real(trimmed).map_or_else(|| trimmed.into(), Value::from)),
        Shape::Bool => Ok(trimmed.to_lowercase().parse::<bool>().map_or_else(|_| trimmed.into(), Value::from)),
        Shape::Prose => Ok(with_plain_line_breaks(text).into()),
        _ => Ok(trimmed.into()),
    }
}

fn with_plain_line_breaks(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Text is left for the field's own check, which may take it for a name.
fn number_or_text(text: &str) -> Result<Value, String> {
    Ok(numbers::whole(text)?.map_or_else(|| text.into(), Value::from))
}

fn empty(wanted: &str) -> String {
    format!("a cell is empty where {wanted} is needed; fill it in, or delete the column to leave the field as it is")
}
