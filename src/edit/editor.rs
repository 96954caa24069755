//! Working out a field's new value from its description, its old value and what a user gave for it.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use super::directory::Directory;
use super::problems::MOST_PROBLEMS;
use super::suggestion::{unknown, unknown_field};
use super::value::{list_of, text_of, whole_number, wrong_type};
use crate::table::{Field, Ref, Shape};

/// The game counts a list's entries in a byte.
const LONGEST_LIST: usize = 255;

/// Each problem, after the path of its field.
type FieldProblems = Vec<(String, String)>;

/// The whole new value of `field`, in the form in which it is exported.
pub(super) fn new_value(
    directory: &Directory,
    field: &Field,
    old: Option<&Value>,
    given: &Value,
) -> Result<Value, FieldProblems> {
    let mut editor = Editor { directory, path: String::new(), problems: Vec::new() };
    let value = editor.part(&field.key, |editor| editor.value(&field.shape, old, given));
    if editor.problems.is_empty() { Ok(value) } else { Err(editor.problems) }
}

struct Editor<'a> {
    directory: &'a Directory<'a>,
    /// Where in the row it is, such as `drop.rate`.
    path: String,
    problems: FieldProblems,
}

impl Editor<'_> {
    /// Goes one `step` into the value. A part with a problem counts as null, so that the others are still checked.
    fn part(&mut self, step: &str, edit: impl FnOnce(&mut Self) -> Result<Value, String>) -> Value {
        let length = self.path.len();
        self.path.push_str(step);
        let value = edit(self).unwrap_or_else(|problem| {
            self.problems.push((self.path.clone(), problem));
            Value::Null
        });
        self.path.truncate(length);
        value
    }

    /// `old` is `None` for a value that did not exist before, and so has no old parts to keep.
    fn value(&mut self, shape: &Shape, old: Option<&Value>, given: &Value) -> Result<Value, String> {
        // A value that the image holds is left alone, even if the description would not allow it.
        if let Some(old) = old
            && (old == given || old.as_i64().is_some_and(|old| whole_number(given) == Some(old)))
        {
            return Ok(old.clone());
        }
        match shape {
            Shape::Optional(_) if given.is_null() => Ok(Value::Null),
            Shape::Optional(shape) => self.value(shape, old.filter(|old| !old.is_null()), given),
            Shape::Number(range) | Shape::Offset(range) => number(given, range, ""),
            Shape::Id { table, range } => self.id(table, range, given),
            Shape::Real | Shape::Chance if given.is_number() => Ok(given.clone()),
            Shape::Real | Shape::Chance => Err(wrong_type(given, "a number")),
            Shape::Bool => given.as_bool().map(Value::from).ok_or_else(|| wrong_type(given, "true or false")),
            Shape::Script => list_of(given)?.iter().map(|line| script_line(line).map(Value::from)).collect(),
            Shape::Text | Shape::Prose => text_of(given).map(Value::from),
            Shape::Flags(names) => flags(names, given),
            Shape::Ref(table) => Ok(self.reference(table, old.and_then(Ref::from_value), given)?.to_value()),
            Shape::List { of, length } => self.list(of, *length, old, given),
            Shape::Record(_) => self.record(shape, old, given),
            _ => Err("a field of this kind cannot be edited".to_owned()),
        }
    }

    fn id(&self, table: &str, range: &RangeInclusive<i64>, given: &Value) -> Result<Value, String> {
        if whole_number(given).is_none() && self.directory.has_names(table) {
            return number(&self.directory.find(table, given)?.id.into(), range, "");
        }
        let rows = self.directory.rows(table);
        if let Some((first, last)) = rows.first().zip(rows.last()) {
            number(given, &(first.id.into()..=last.id.into()), &format!(", the ids in {table}"))?;
        }
        number(given, range, "")
    }

    /// A ref is given as an id, as a name, or as `{id, name}` with either of them changed.
    fn reference(&mut self, table: &str, old: Option<Ref>, given: &Value) -> Result<Ref, String> {
        let directory = self.directory;
        match (given, old) {
            (Value::Object(halves), old) => {
                self.refuse_other_keys(&["id", "name"], halves);
                match (halves.get("id"), halves.get("name")) {
                    (Some(id), Some(name)) => directory.find_pair(table, id, name, old.as_ref()),
                    (Some(half), None) | (None, Some(half)) => directory.find(table, half),
                    (None, None) => Err("a ref needs an id or a name".to_owned()),
                }
            }
            // A name that several rows share is clear enough if it is the one that was here.
            (Value::String(name), Some(old)) if directory.is_still_called(table, &old, name) => Ok(old),
            _ => directory.find(table, given),
        }
    }

    fn list(&mut self, of: &Shape, length: Option<usize>, old: Option<&Value>, given: &Value) -> Result<Value, String> {
        let given = list_of(given)?;
        let old = old.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        match length {
            Some(length) if given.len() != length => {
                return Err(format!("the list has {} entries, and must have exactly {length}", given.len()));
            }
            None if given.len() > old.len().max(LONGEST_LIST) => {
                return Err(format!("the list has {} entries, far more than its space holds", given.len()));
            }
            _ => {}
        }
        let entry = |(index, given)| self.part(&format!("[{index}]"), |editor| editor.value(of, old.get(index), given));
        Ok(given.iter().enumerate().map(entry).collect())
    }

    fn record(&mut self, shape: &Shape, old: Option<&Value>, given: &Value) -> Result<Value, String> {
        let not_a_map = || wrong_type(given, &format!("a map; write {{{}: ...}}", shape.keys().join(": ..., ")));
        let given = given.as_object().ok_or_else(not_a_map)?;
        let mut record = Map::new();
        for Field { key, shape, .. } in shape.fields() {
            let old = old.map(|old| &old[key]);
            let value = self.part(&format!(".{key}"), |editor| match given.get(key) {
                Some(given) => editor.value(shape, old, given),
                None => old.cloned().ok_or_else(|| "it is missing, and has no old value".to_owned()),
            });
            record.insert(key.clone(), value);
        }
        self.refuse_other_keys(&shape.keys(), given);
        Ok(record.into())
    }

    fn refuse_other_keys(&mut self, known: &[&str], given: &Map<String, Value>) {
        for key in given.keys().filter(|key| !known.contains(&key.as_str())).take(MOST_PROBLEMS) {
            self.part(&format!(".{key}"), |editor| Err(unknown_field("key", key, known, editor.directory.menu_labels)));
        }
    }
}

/// Without quotes, YAML takes a line that has a label for a map from the label to the rest.
fn script_line(given: &Value) -> Result<String, String> {
    match given.as_object().filter(|map| map.len() == 1).and_then(|map| map.iter().next()) {
        Some((label, Value::Null)) => Ok(format!("{label}:")),
        Some((label, Value::String(rest))) => Ok(format!("{label}: {rest}")),
        _ => text_of(given).map(str::to_owned),
    }
}

/// The number that is `given`, if it lies in `range`. The message about one that does not ends in `remark`.
fn number(given: &Value, range: &RangeInclusive<i64>, remark: &str) -> Result<Value, String> {
    let number = whole_number(given).ok_or_else(|| wrong_type(given, "a whole number"))?;
    if !range.contains(&number) {
        return Err(format!("{number} is out of range; it must be from {} to {}{remark}", range.start(), range.end()));
    }
    Ok(number.into())
}

/// The flags that are `given` in any order and letter case, as `names` has them.
fn flags(names: &[String], given: &Value) -> Result<Value, String> {
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut is_set = vec![false; names.len()];
    for flag in list_of(given)? {
        let flag = text_of(flag)?.trim();
        let bit = names.iter().position(|name| name.eq_ignore_ascii_case(flag));
        is_set[bit.ok_or_else(|| unknown("flag", flag, &names))?] = true;
    }
    Ok(names.into_iter().zip(is_set).filter_map(|(name, is_set)| is_set.then_some(name)).collect())
}
