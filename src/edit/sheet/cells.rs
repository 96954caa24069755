//! Putting a field's value together again from its cells, as spreadsheets write them.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::numbers::Notation;
use crate::diagnostic::quoted;
use crate::io::xlsx;
use crate::table::{Shape, cell};

/// The entries that the changed lists of one sheet may have together.
const MOST_ENTRIES: usize = 500_000;
/// An empty cell is null where a field may be, so this stands for a list without entries.
const EMPTY_LIST: &str = "[]";
/// Stands for a workbook's cell that holds a date or a time, which only a remark may.
pub(super) const DATE: &str = "#DATE";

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

    /// Whether it holds what a spreadsheet shows for a formula that failed, such as `#N/A`, `#NAME?` or `Err:502`.
    fn is_error(&self) -> bool {
        let text = self.text.trim();
        let is_code = |code: &str| code.chars().all(|letter| letter.is_uppercase() || "¡¿/0_".contains(letter));
        match text.strip_prefix('#') {
            Some("N/A" | "N/D" | "N/B" | "NV") => true,
            Some(code) => code.len() > 3 && code.strip_suffix(['!', '?']).is_some_and(is_code),
            None => text.strip_prefix("Err:").is_some_and(|number| number.parse::<u16>().is_ok()),
        }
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
pub(super) struct Reader {
    notation: Notation,
    /// How many entries its lists have had so far.
    entries: std::cell::Cell<usize>,
}

impl Reader {
    pub fn new(notation: Notation) -> Self {
        Self { notation, entries: 0.into() }
    }

    /// Whether `cell` says what would be exported for `old`, allowing for what spreadsheets do to a cell.
    pub fn is_unchanged(&self, cell: &Cell, old: &Value, depth: usize) -> bool {
        let exported = cell::text(old, cell.path, depth);
        let (given, exported) = (cell.text.trim(), cell::unguarded(&exported).trim());
        if given == xlsx::cell_text(exported) || given == exported || with_plain_line_breaks(given) == exported {
            return true;
        }
        // A spreadsheet turns the text `0012` into `12`, but one of the same length, such as `0e12`, was typed.
        let is_text = cell.path.iter().fold(old, |value, key| &value[key]).is_string();
        match (exported.parse(), exported.parse()) {
            _ if is_text && given.len() == exported.len() => false,
            (Ok(whole), _) => self.notation.spells_whole(given, whole),
            (_, Ok(real)) => Notation::spells_real(given, real),
            _ => false,
        }
    }

    /// What `cells` make of the value of `key` within `depth` lists, as YAML would give it; `None` if they leave it.
    pub fn changed(
        &self,
        key: &str,
        shape: &Shape,
        old: &Value,
        cells: &[Cell],
        depth: usize,
    ) -> Result<Option<Value>, String> {
        let changed: Vec<Cell> = cells.iter().filter(|cell| !self.is_unchanged(cell, old, depth)).copied().collect();
        let Some(first) = changed.first() else { return Ok(None) };
        if let Some(error) = changed.iter().find(|cell| cell.is_error()) {
            return Err(format!("{} is a spreadsheet's error; mend the formula, or type the value", error.text.trim()));
        }
        if changed.iter().any(|cell| cell.text == DATE) {
            return Err("the cell has become a date; format it as a number or as text, and type it again".to_owned());
        }
        if changed.iter().any(|cell| cell.text.contains(xlsx::TOO_LONG)) {
            return Err("the cell stands for a value that no workbook can hold; change that in YAML".to_owned());
        }
        let is_record = matches!(shape.required(), Shape::Record(_) | Shape::Map(_));
        if !is_record && changed.iter().all(Cell::is_emptied_name) && !cells.iter().all(Cell::is_empty) {
            return Err("its name was emptied, but not its id; to remove it, empty the id too".to_owned());
        }
        let lists_records = !is_record && matches!(shape.entry().required(), Shape::Record(_));
        if let Some(kept) = cells.iter().find(|cell| !cell.is_empty())
            && lists_records
            && changed.iter().all(Cell::is_empty)
        {
            let (kept, cure) = (kept.path.join("."), "fill it in again, or empty all the list's cells");
            return Err(format!("one of its cells was emptied, but `{kept}` still lists entries; {cure}"));
        }
        // A ref goes with its id, but a record only when all its cells are empty.
        let deciding = if is_record { cells } else { &changed };
        if matches!(shape, Shape::Optional(_)) && deciding.iter().all(Cell::is_empty) {
            return Ok(Some(Value::Null));
        }
        let value = match shape.required() {
            Shape::List { of, .. } => self.list(key, of, old, &changed, depth)?,
            _ if is_record => self.parts(shape, old, cells, depth)?,
            Shape::Flags(_) => self.entries(cell::entries(first.text, depth).filter(|flag| !flag.is_empty()))?.into(),
            Shape::Script => self.entries(cell::script_lines(first.text))?.into(),
            _ if shape.is_ref() => self.reference(&changed)?,
            plain => self.single(key, plain, old, first.text)?,
        };
        Ok(Some(value))
    }

    fn parts(&self, shape: &Shape, old: &Value, cells: &[Cell], depth: usize) -> Result<Value, String> {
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
            if let Some(value) = self.changed(key, part, &old[key], &under(key, cells), depth)? {
                parts.insert((*key).to_owned(), value);
            }
        }
        Ok(parts.into())
    }

    /// Each of the `changed` cells that is not empty holds one part of every entry, such as its id or its name.
    fn list(&self, key: &str, of: &Shape, old: &Value, changed: &[Cell], depth: usize) -> Result<Value, String> {
        let mut columns = Vec::new();
        for cell in changed.iter().filter(|cell| !cell.is_empty() && cell.text.trim() != EMPTY_LIST) {
            let old_text = cell::text(old, cell.path, depth);
            let is_split = |entries: &Vec<Value>| cell::entries(&old_text, depth).count() > entries.len().max(1);
            if old.as_array().is_some_and(is_split) {
                return Err("an entry holds the sign that parts entries, so change this list in YAML".to_owned());
            }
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
            Ok(self.changed(key, of, &old[index], &cells, depth + 1)?.unwrap_or_else(|| old[index].clone()))
        };
        (0..length).map(entry).collect()
    }

    /// Collects the entries of one list, as long as the sheet stays within its limit.
    fn entries<'a>(&self, entries: impl IntoIterator<Item = &'a str>) -> Result<Vec<&'a str>, String> {
        let room = MOST_ENTRIES - self.entries.get();
        let entries: Vec<&str> = entries.into_iter().take(room + 1).collect();
        if entries.len() > room {
            return Err(format!("the sheet's lists have more than {MOST_ENTRIES} entries"));
        }
        self.entries.update(|count| count + entries.len());
        Ok(entries)
    }

    /// A ref from those of its cells that are filled in: its id, its name, or a column for the whole.
    fn reference(&self, cells: &[Cell]) -> Result<Value, String> {
        let filled = |path: &[&str]| Some(cells.iter().find(|cell| cell.path == path && !cell.is_empty())?.text.trim());
        match (filled(&["id"]).or(filled(&[])), filled(&["name"])) {
            (Some(id), Some(name)) => Ok(json!({"id": self.number_or_text(id)?, "name": name})),
            (Some(either), None) | (None, Some(either)) => self.number_or_text(either),
            (None, None) => Err(empty("an id or a name")),
        }
    }

    fn single(&self, key: &str, shape: &Shape, old: &Value, text: &str) -> Result<Value, String> {
        let trimmed = text.trim();
        let is_in_percent = key == "rate" || key.contains("percent");
        match shape {
            Shape::Named { names, .. } if names.values().any(|name| name.eq_ignore_ascii_case(trimmed)) => {
                Ok(trimmed.into())
            }
            Shape::Number(_) | Shape::Offset(_) | Shape::Id { .. } | Shape::Named { .. } => {
                match trimmed.strip_suffix('%') {
                    None if trimmed.is_empty() => Err(empty("a number")),
                    None => self.number_or_text(trimmed),
                    Some(number) if is_in_percent => self.number_or_text(number.trim_end()),
                    Some(_) => {
                        Err(format!("{} is a percentage, but this field is none; write the number", quoted(trimmed)))
                    }
                }
            }
            Shape::Real | Shape::Chance => Ok(Notation::real(trimmed).map_or_else(|| trimmed.into(), Value::from)),
            Shape::Bool => Ok(trimmed.to_lowercase().parse::<bool>().map_or_else(|_| trimmed.into(), Value::from)),
            _ => {
                let text = with_plain_line_breaks(if *shape == Shape::Prose { text } else { trimmed });
                // A line break is awkward to type in a cell, so people write it as YAML does.
                let has_own_backslash = old.as_str().is_some_and(|old| old.contains("\\n"));
                Ok(if has_own_backslash { text } else { text.replace("\\n", "\n") }.into())
            }
        }
    }

    /// Text is left for the field's own check, which may take it for a name.
    pub fn number_or_text(&self, text: &str) -> Result<Value, String> {
        Ok(self.notation.whole(text)?.map_or_else(|| text.into(), Value::from))
    }
}

fn with_plain_line_breaks(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn empty(wanted: &str) -> String {
    format!("a cell is empty where {wanted} is needed; fill it in, or delete the column to leave the field as it is")
}
