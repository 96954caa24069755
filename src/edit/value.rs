//! One field's value: what a user gave for it made whole, and merged with what another image or file has there.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use super::image::Image;
use super::replacing;
use crate::diagnostic::{MOST_PROBLEMS, shown};
use crate::number::{self, whole_number};
use crate::table::compare::{is_map, is_same};
use crate::table::finder::{unknown, unknown_field};
use crate::table::{Field, Names, Ref, Shape};

/// A problem with a part of a value, after the path of that part, such as `drop.rate`.
pub(super) type Flaw = (String, String);

/// The whole new value of `field`, in the form in which it is exported. Names mean what they do in `base`.
pub(super) fn complete(base: &Image, field: &Field, old: Option<&Value>, given: &Value) -> Result<Value, Vec<Flaw>> {
    let mut editor = Editor { base, path: String::new(), problems: Vec::new() };
    let value = editor.part(&field.key, |editor| editor.value(&field.shape, old, given));
    if editor.problems.is_empty() { Ok(value) } else { Err(editor.problems) }
}

struct Editor<'a> {
    base: &'a Image<'a>,
    /// Where in the row it is, such as `drop.rate`.
    path: String,
    problems: Vec<Flaw>,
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
            Shape::Named { names, range } => named(given, names, range),
            Shape::Id { table, range } => self.id(table, range, given),
            Shape::Real | Shape::Chance if given.is_number() => Ok(given.clone()),
            Shape::Real | Shape::Chance => Err(wrong_type(given, "a number")),
            Shape::Bool => given.as_bool().map(Value::from).ok_or_else(|| wrong_type(given, "true or false")),
            Shape::Script if replacing::is_asked(given) => replacing::apply(old, given),
            Shape::Script => list_of(given)?.iter().map(|line| script_line(line).map(Value::from)).collect(),
            Shape::Text | Shape::Prose => text_of(given).map(Value::from),
            Shape::Flags(names) => self.flags(names, given),
            Shape::Ref(table) => Ok(self.reference(table, old.and_then(Ref::from_value), given)?.to_value()),
            Shape::List { of, length } => self.list(of, *length, old, given),
            Shape::Record(_) => self.record(shape, old, given),
            _ => Err("a field of this kind cannot be edited".to_owned()),
        }
    }

    fn id(&self, table: &str, range: &RangeInclusive<i64>, given: &Value) -> Result<Value, String> {
        let names = &self.base.names;
        if whole_number(given).is_none() && names.has_names(table) {
            return number(&find(names, table, given)?.id.into(), range, "");
        }
        let rows = names.all(table);
        if let Some((first, last)) = rows.first().zip(rows.last()) {
            number(given, &(first.id.into()..=last.id.into()), &format!(", the ids in {table}"))?;
        }
        number(given, range, "")
    }

    /// A ref is given as an id, as a name, or as `{id, name}` with either of them changed.
    fn reference(&mut self, table: &str, old: Option<Ref>, given: &Value) -> Result<Ref, String> {
        let names = &self.base.names;
        match (given, old) {
            (Value::Object(halves), old) => {
                self.refuse_other_keys(&["id", "name"], halves);
                match (halves.get("id"), halves.get("name")) {
                    (Some(id), Some(name)) => find_pair(names, table, id, name, old.as_ref()),
                    (Some(half), None) | (None, Some(half)) => find(names, table, half),
                    (None, None) => Err("a ref needs an id or a name".to_owned()),
                }
            }
            // A name that several rows share is clear enough if it is the one that was here.
            (Value::String(name), Some(old)) if old.has_name(name) => Ok(old),
            _ => find(names, table, given),
        }
    }

    /// The flags that are `given` in any order and letter case, as `names` has them.
    fn flags(&self, names: &[String], given: &Value) -> Result<Value, String> {
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let bit_of = |flag: &str| names.iter().position(|name| name.eq_ignore_ascii_case(flag));
        let mut is_set = vec![false; names.len()];
        for flag in list_of(given)? {
            let flag = text_of(flag)?.trim();
            let synonym = self.base.game.flag_synonyms().iter().find(|(other, _)| other.eq_ignore_ascii_case(flag));
            let bit = bit_of(flag).or_else(|| bit_of(synonym?.1));
            is_set[bit.ok_or_else(|| unknown("flag", flag, &names))?] = true;
        }
        Ok(names.into_iter().zip(is_set).filter_map(|(name, is_set)| is_set.then_some(name)).collect())
    }

    fn list(&mut self, of: &Shape, length: Option<usize>, old: Option<&Value>, given: &Value) -> Result<Value, String> {
        let given = list_of(given)?;
        let old = old.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        match length {
            Some(length) if given.len() != length => {
                return Err(format!("the list has {} entries, and must have exactly {length}", given.len()));
            }
            None if given.len() > old.len().max(self.base.game.longest_list()) => {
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
        for Field { key, shape, is_derived, .. } in shape.fields() {
            let old = old.map(|old| &old[key]);
            let value = self.part(&format!(".{key}"), |editor| match given.get(key) {
                Some(given) if !is_derived => editor.value(shape, old, given),
                _ if *is_derived => Ok(old.cloned().unwrap_or_default()),
                _ => old.cloned().ok_or_else(|| "it is missing, and has no old value".to_owned()),
            });
            record.insert(key.clone(), value);
        }
        self.refuse_other_keys(&shape.keys(), given);
        Ok(record.into())
    }

    fn refuse_other_keys(&mut self, known: &[&str], given: &Map<String, Value>) {
        for key in given.keys().filter(|key| !known.contains(&key.as_str())).take(MOST_PROBLEMS) {
            self.part(&format!(".{key}"), |editor| {
                Err(unknown_field("key", key, known, editor.base.game.menu_labels()))
            });
        }
    }
}

/// Without quotes, YAML takes a line that has a label for a map from the label to the rest.
pub(super) fn script_line(given: &Value) -> Result<String, String> {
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
        return Err(format!("{}{remark}", number::out_of_range(number, range)));
    }
    Ok(number.into())
}

/// The word that is `given` in any letter case, or by its number; or else a number that has none.
fn named(given: &Value, names: &BTreeMap<i64, String>, range: &RangeInclusive<i64>) -> Result<Value, String> {
    if let Some(whole) = whole_number(given) {
        return names.get(&whole).map_or_else(|| number(given, range, ""), |name| Ok(name.as_str().into()));
    }
    // YAML takes the word `true` for no text.
    let word = given.as_str().map_or_else(|| given.to_string(), |word| word.trim().to_owned());
    let known: Vec<&str> = names.values().map(String::as_str).collect();
    let found = known.iter().find(|name| name.eq_ignore_ascii_case(&word));
    found.map(|&name| name.into()).ok_or_else(|| unknown("value", &word, &known))
}

/// The row that an id or a name means.
pub(super) fn find(names: &Names, table: &str, wanted: &Value) -> Result<Ref, String> {
    let wanted = match (whole_number(wanted), wanted) {
        (_, Value::String(name)) => name.clone(),
        (Some(id), _) => id.to_string(),
        _ => return Err(format!("{} is not the id or the name of any {}", shown(wanted), Names::noun(table))),
    };
    names.find(table, &wanted).cloned().map_err(|error| error.to_string())
}

/// The row that `{id, name}` means. If they disagree, the one that differs from the `old` ref was meant.
fn find_pair(names: &Names, table: &str, id: &Value, name: &Value, old: Option<&Ref>) -> Result<Ref, String> {
    let name_text = text_of(name)?;
    let number = whole_number(id).and_then(|id| u16::try_from(id).ok());
    let old_id = old.map(|old| old.id);
    if number.into_iter().chain(old_id).any(|id| names.is_called(table, id, name_text)) {
        return find(names, table, id);
    }
    if old_id.is_some() && old_id == number {
        return find(names, table, name);
    }
    let Ref { id, name: its_name } = find(names, table, id)?;
    let (noun, name) = (Names::noun(table), shown(name));
    Err(format!("the id and the name disagree: {noun} {id} is {its_name:?}, not {name}; give only one"))
}

/// A part of a value that two sides have changed, each in its own way.
pub(super) struct Conflict {
    pub path: String,
    pub ours: Value,
    pub theirs: Value,
}

/// `theirs` with each change that leads from `old` to `ours`. Where both have changed one part, ours wins.
pub(super) fn merge(field: &Field, [old, ours, theirs]: [&Value; 3]) -> (Value, Vec<Conflict>) {
    let mut conflicts = Vec::new();
    (merge_part(&field.key, &field.shape, [old, ours, theirs], &mut conflicts), conflicts)
}

fn merge_part(path: &str, shape: &Shape, sides: [&Value; 3], conflicts: &mut Vec<Conflict>) -> Value {
    let [old, ours, theirs] = sides;
    if is_same(shape, old, ours) {
        return theirs.clone();
    }
    if is_same(shape, old, theirs) || is_same(shape, ours, theirs) {
        return ours.clone();
    }
    let lengths = sides.map(|side| side.as_array().map(Vec::len));
    match (shape.required(), lengths) {
        (Shape::Record(fields), _) if sides.iter().all(|side| is_map(shape, side)) => {
            let merge_field = |Field { key, shape, .. }: &Field| {
                (key.clone(), merge_part(&format!("{path}.{key}"), shape, sides.map(|side| &side[key]), conflicts))
            };
            return fields.iter().map(merge_field).collect::<Map<_, _>>().into();
        }
        (Shape::Flags(names), [Some(_), Some(_), Some(_)]) => {
            let is_set = |name: &&String| {
                let [old, ours, theirs] = sides.map(|side| side.as_array().into_iter().flatten().any(|it| it == *name));
                if old == ours { theirs } else { ours }
            };
            return names.iter().filter(is_set).cloned().collect();
        }
        (Shape::List { of, length: fixed }, [Some(length), ..]) if lengths == [Some(length); 3] => {
            let mut found = Vec::new();
            let merge_entry = |at| merge_part(&format!("{path}[{at}]"), of, sides.map(|side| &side[at]), &mut found);
            let merged = (0..length).map(merge_entry).collect();
            // In a list of free length, a conflict may mean that the entries have moved, and then they do not pair up.
            if fixed.is_some() || found.is_empty() {
                conflicts.extend(found);
                return merged;
            }
        }
        _ => {}
    }
    conflicts.push(Conflict { path: path.to_owned(), ours: ours.clone(), theirs: theirs.clone() });
    ours.clone()
}

/// The first part of what is `given` for a read-only field that is in none of the `allowed` values.
pub(super) fn first_stray(path: &str, shape: &Shape, given: &Value, allowed: &[&Value]) -> Option<Flaw> {
    let maps: Vec<_> = allowed.iter().filter_map(|value| value.as_object()).collect();
    let is_as_long = |list: &&Vec<Value>| given.as_array().is_some_and(|given| given.len() == list.len());
    let lists: Vec<_> = allowed.iter().filter_map(|value| value.as_array()).filter(is_as_long).collect();
    match given {
        Value::Object(given) if !maps.is_empty() => given.iter().find_map(|(key, part)| {
            let path = format!("{path}.{key}");
            if !part.is_null() && !maps.iter().any(|map| map.contains_key(key)) {
                return Some((path, unknown("key", key, &Vec::from_iter(maps[0].keys().map(String::as_str)))));
            }
            let allowed: Vec<&Value> = maps.iter().map(|map| map.get(key).unwrap_or(&Value::Null)).collect();
            first_stray(&path, shape.part(key), part, &allowed)
        }),
        Value::Array(given) if !lists.is_empty() => given.iter().enumerate().find_map(|(at, entry)| {
            let allowed: Vec<&Value> = lists.iter().map(|list| &list[at]).collect();
            first_stray(&format!("{path}[{at}]"), shape.entry(), entry, &allowed)
        }),
        _ if allowed.iter().any(|allowed| spells(shape, given, allowed)) => None,
        _ => {
            let (old, new) = (shown(allowed[0]), shown(given));
            Some((
                path.to_owned(),
                format!("it is derived, and cannot be changed from {old} to {new}; put it back or leave it out"),
            ))
        }
    }
}

fn spells(shape: &Shape, given: &Value, value: &Value) -> bool {
    if let Some(row) = Ref::from_value(value).filter(|_| shape.is_ref()) {
        return given.as_str().map_or(*given == row.id, |wanted| row.is_called(wanted));
    }
    // Other programs write `0.0` as `0`, and may round a last digit.
    let number = given.as_f64().or_else(|| whole_number(given).map(|whole| whole as f64));
    given == value || number.zip(value.as_f64()).is_some_and(|(given, value)| (given - value).abs() < 1e-12)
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

pub(super) fn text_of(given: &Value) -> Result<&str, String> {
    given.as_str().ok_or_else(|| wrong_type(given, if given.is_null() { "text" } else { "text; put it in quotes" }))
}

fn wrong_type(given: &Value, wanted: &str) -> String {
    format!("{} is not {wanted}", shown(given))
}
