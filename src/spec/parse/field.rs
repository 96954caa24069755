//! Reading a record's fields: where each is, when it is there, and how they fit together.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::keys::{self, Keys, from_one_to, integer_in};
use super::table::{self, LARGEST_ROW};
use super::value::{self, Within};
use crate::io::yaml::Node;
use crate::number;
use crate::spec::layout::{Array, Condition, FieldLayout, Layout, Length, Position};
use crate::spec::mistakes::Scope;
use crate::table::finder::unknown;

/// The keys that a field has besides those of its value.
pub(super) const KEYS: [&str; 6] = ["name", "description", "offset", "at", "pointers", "when"];
pub(super) const MOST_FIELDS: usize = 256;
const MOST_CHOICES: usize = 256;

/// Where the next field starts if it has no `offset`.
#[derive(Clone, Copy)]
enum Cursor {
    At(usize),
    /// It differs from row to row.
    Loose,
    /// The field before it has a mistake.
    Lost,
}

/// The fields whose place in the record is known. None may end past `size`.
pub(super) fn all(keys: &Keys, within: Within, size: Option<usize>) -> Vec<FieldLayout> {
    let nodes = keys.required_node("fields").and_then(|node| {
        let nodes = node.list().filter(|nodes| (1..=MOST_FIELDS).contains(&nodes.len()));
        let mistake = format!("`fields` must be a list of at least one field, and the limit is {MOST_FIELDS}");
        keys.scope.ok(node.line(), nodes.ok_or(mistake))
    });
    let (mut fields, mut cursor) = (Vec::new(), Cursor::At(0));
    for node in nodes.into_iter().flatten().take_while(|_| !keys.scope.is_full()) {
        let Some(field) = parse(node, keys.scope, cursor, &fields, within) else {
            cursor = Cursor::Lost;
            continue;
        };
        cursor = match (&field.position, field.bytes()) {
            (Position::Apart(_), _) => cursor,
            (_, Some(bytes)) if bytes.end > LARGEST_ROW => Cursor::Lost,
            (_, Some(bytes)) if field.when.is_empty() || bytes.is_empty() => Cursor::At(bytes.end),
            _ => Cursor::Loose,
        };
        let scope = keys.scope.in_field(Some(&field.name));
        scope.ok(field.line, check_among(&field, &fields));
        let size = size.unwrap_or(LARGEST_ROW);
        if let Some(end) = field.bytes().map(|bytes| bytes.end).filter(|&end| end > size) {
            scope.add(field.line, format!("it ends at byte {end}, past the row's `size` of {size}"));
        }
        fields.push(field);
    }
    fields
}

fn parse(node: Node, scope: Scope, cursor: Cursor, earlier: &[FieldLayout], within: Within) -> Option<FieldLayout> {
    let keys = Keys::named(node, &[&KEYS[..], &value::KEYS].concat(), scope)?;
    let name = keys.required("name", |name| {
        if name.eq_ignore_ascii_case("id") && within.depth == 0 {
            return Err("every row has an `id` already, which is its place in the table; choose another name".into());
        }
        keys::name(name)
    });
    let description = keys.optional("description", Ok).unwrap_or_default().to_owned();
    let offset = keys.optional("offset", integer_in(0..=LARGEST_ROW as i64 - 1)).map(|offset| offset as usize);
    let when = conditions(&keys, earlier);
    let is_apart = keys.has("at") || keys.has("pointers");
    let value = Arc::new(value::parse(&keys, within, is_apart)?);
    let position = match cursor {
        _ if keys.has("offset") && offset.is_none() => return None,
        _ if is_apart => Position::Apart(own_array(&keys, within, offset.unwrap_or(0), &value)?),
        _ if let Some(offset) = offset => Position::At(offset),
        // A field that may be missing must not be taken for the one that is there in its place.
        Cursor::At(offset) if when.is_empty() || value.size() == Some(0) => Position::At(offset),
        Cursor::At(_) | Cursor::Loose => Position::Next,
        Cursor::Lost => return None,
    };
    Some(FieldLayout { name: name?.to_owned(), description, line: keys.line, position, when, value })
}

fn own_array(keys: &Keys, within: Within, offset: usize, value: &Arc<Layout>) -> Option<Array> {
    let stride = keys.optional("size", from_one_to(LARGEST_ROW));
    let end = value.size().map(|size| offset + size);
    let mistake = match (stride, end) {
        _ if within.depth > 0 => "only a field of the row itself can have `at` or `pointers`".to_owned(),
        _ if keys.has("when") => "a field in an array of its own is there in every row, so it has no `when`".to_owned(),
        (Some(size), Some(end)) if end > size => format!("it ends at byte {end}, past its array's `size` of {size}"),
        (None, None) if offset > 0 && keys.has("at") => "with an `offset`, its array needs a `size`".to_owned(),
        _ if keys.has("pointers") => {
            return table::array(keys, within, Length::OfTable { lead: 0 }, None, offset, value);
        }
        _ => return table::array(keys, within, Length::OfTable { lead: offset }, stride, 0, value),
    };
    keys.scope.add(keys.line, mistake);
    None
}

fn conditions(keys: &Keys, earlier: &[FieldLayout]) -> Vec<Condition> {
    let condition = |(key, node): (Node, Node)| {
        let name = key.text().unwrap_or_default();
        let index = earlier.iter().position(|field| field.name.eq_ignore_ascii_case(name));
        let is_pointed_to = |field: &FieldLayout| match &field.position {
            Position::Apart(array) => matches!(*array.entry, Layout::Pointer(_)),
            _ => false,
        };
        let layout = match index.map(|index| &earlier[index]) {
            Some(field) if matches!(*field.value, Layout::Number(_) | Layout::Flags(_)) && !is_pointed_to(field) => {
                Ok(Some(&*field.value))
            }
            Some(_) => Err(format!("{name} must be a single number or flags, and behind no pointer")),
            None if name.eq_ignore_ascii_case("id") => Ok(None),
            None => {
                let known: Vec<&str> = ["id"].into_iter().chain(earlier.iter().map(|it| it.name.as_str())).collect();
                Err(unknown("earlier field", name, &known))
            }
        };
        let layout = keys.scope.ok(key.line(), layout.map_err(|why| format!("`when`: {why}")))?;
        Some(Condition { field: index, wanted: keys.list_at("when", node, MOST_CHOICES, |text| wanted(text, layout)) })
    };
    keys.map("when", MOST_FIELDS).into_iter().filter_map(condition).collect()
}

/// A number, a range of them, or the name of a value or a flag.
fn wanted(text: &str, layout: Option<&Layout>) -> Result<RangeInclusive<i64>, String> {
    let one = match layout {
        Some(Layout::Flags(names)) => {
            let bit = names.iter().position(|name| name.eq_ignore_ascii_case(text));
            bit.ok_or_else(|| unknown("flag", text, &Vec::from_iter(names.iter().map(String::as_str))))? as i64
        }
        Some(Layout::Number(number)) if let Ok(one) = number.parse(text) => one,
        _ => return number::parse_range(text).map_err(|error| error.to_string()),
    };
    Ok(one..=one)
}

fn check_among(field: &FieldLayout, earlier: &[FieldLayout]) -> Result<(), String> {
    if earlier.iter().any(|other| other.name.eq_ignore_ascii_case(&field.name)) {
        return Err("another field has this name; give each its own".to_owned());
    }
    for other in earlier.iter().filter(|other| !exclude_each_other(field, other, earlier)) {
        let Some((ours, theirs)) = field.bytes().zip(other.bytes()) else { continue };
        let mut shared = ours.start.max(theirs.start)..ours.end.min(theirs.end);
        if let Some(byte) =
            shared.find(|byte| bits_in(field, byte - ours.start) & bits_in(other, byte - theirs.start) != 0)
        {
            return Err(format!("it overlaps field {} (line {}) at byte {byte}", other.name, other.line));
        }
    }
    Ok(())
}

/// The bits that `field` has in one of its bytes.
fn bits_in(field: &FieldLayout, byte: usize) -> u8 {
    if let Layout::Number(number) = &*field.value { (number.mask() >> (8 * byte)) as u8 } else { u8::MAX }
}

/// Whether no row can have both.
fn exclude_each_other(one: &FieldLayout, other: &FieldLayout, fields: &[FieldLayout]) -> bool {
    let meet = |ours: &RangeInclusive<i64>, theirs: &RangeInclusive<i64>| {
        ours.start().max(theirs.start()) <= ours.end().min(theirs.end())
    };
    let contradict = |ours: &Condition, theirs: &Condition| {
        let is_of_flags = ours.field.is_some_and(|index| matches!(*fields[index].value, Layout::Flags(_)));
        ours.field == theirs.field
            && !is_of_flags
            && !ours.wanted.iter().any(|range| theirs.wanted.iter().any(|their| meet(range, their)))
    };
    one.when.iter().any(|ours| other.when.iter().any(|theirs| contradict(ours, theirs)))
}
