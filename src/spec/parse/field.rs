//! Reading one field of a spec.

use std::sync::Arc;

use super::Context;
use super::keys::{self, Keys, from_one_to, integer_in};
use super::table::LARGEST_ROW;
use crate::io::yaml::Node;
use crate::spec::layout::{FieldLayout, Integer, Kind, Target};
use crate::spec::mistakes::Scope;
use crate::spec::text::{Characters, TextLayout};
use crate::table;
use crate::table::finder::unknown;

pub(super) const KEYS: [&str; 11] =
    ["name", "type", "offset", "count", "description", "length", "ref", "none", "characters", "padding", "names"];
/// The keys that every type has come first.
const COMMON_KEYS: usize = 5;
const LONGEST_VALUE: usize = 4096;
const LONGEST_LIST: usize = 4096;
const MOST_FLAG_BYTES: usize = 8;

pub(super) fn type_names() -> Vec<&'static str> {
    [&Integer::NAMES[..], &["text", "bytes", "flags"]].concat()
}

/// The field, unless its place or its size is not known. `next_offset` is the end of the field before it.
pub(super) fn parse(
    node: Node,
    scope: Scope,
    next_offset: Option<usize>,
    context: &Context,
    characters: &Arc<Characters>,
) -> Option<FieldLayout> {
    let is_name = |key: &Node| key.text().is_some_and(|key| key.eq_ignore_ascii_case("name"));
    let given_name = node.map().and_then(|mut entries| entries.find(|(key, _)| is_name(key))?.1.text());
    let keys = Keys::of(node, &KEYS, scope.in_field(given_name))?;
    let name = keys.required("name", |name| {
        if name.eq_ignore_ascii_case("id") {
            return Err("every row has an `id` already, which is its place in the table; choose another name".into());
        }
        keys::name(name)
    });
    let description = keys.optional("description", Ok).unwrap_or_default().to_owned();
    let given_offset = keys.optional("offset", integer_in(0..=LARGEST_ROW as i64 - 1)).map(|offset| offset as usize);
    let count = keys.optional("count", from_one_to(LONGEST_LIST));
    let (kind, size) = kind_and_size(&keys, context, characters)?;
    let offset = if keys.has("offset") { given_offset } else { next_offset }?;
    if keys.has("count") && count.is_none() {
        return None;
    }
    Some(FieldLayout { name: name?.to_owned(), description, line: keys.line, offset, kind, size, count })
}

fn kind_and_size(keys: &Keys, context: &Context, characters: &Arc<Characters>) -> Option<(Kind, usize)> {
    let target = keys.optional("ref", |name| {
        let index = context.table_names.iter().position(|table| table.eq_ignore_ascii_case(name));
        let index = index.ok_or_else(|| unknown("table", name, &context.table_names))?;
        Ok(Target { name: table::intern(context.table_names[index]), index })
    });
    let type_name = keys.required("type", |name| {
        let known = type_names().into_iter().find(|known| known.eq_ignore_ascii_case(name));
        known.ok_or_else(|| format!("unknown type {name:?}; choose from: {}", type_names().join(", ")))
    })?;
    let allow_only = |own: &[&str]| {
        for key in KEYS[COMMON_KEYS..].iter().filter(|key| keys.has(key) && !own.contains(key)) {
            keys.refuse(key, format!("a field of type {type_name} has no `{key}`"));
        }
    };
    match (Integer::named(type_name), type_name) {
        (Some(integer), _) => {
            allow_only(&["ref", "none"]);
            // A ROM map writes a signed byte's -1 as $FF too.
            let stored = *integer.range().start()..=*Integer { is_signed: false, ..integer }.range().end();
            let none = keys.optional("none", integer_in(stored)).map(|none| integer.read(&integer.write(none)));
            Some((Kind::Number { integer, none, target }, integer.size))
        }
        (_, "text") => {
            allow_only(&["length", "characters", "padding"]);
            let characters = context.characters(keys).unwrap_or_else(|| characters.clone());
            let padding = keys.optional("padding", integer_in(0..=0xFF)).map(|byte| byte as u8);
            Some((Kind::Text(TextLayout { characters, padding }), keys.required("length", from_one_to(LONGEST_VALUE))?))
        }
        (_, "bytes") => {
            allow_only(&["length"]);
            Some((Kind::Bytes, keys.required("length", from_one_to(LONGEST_VALUE))?))
        }
        _ => {
            allow_only(&["length", "names"]);
            flags(keys)
        }
    }
}

/// A bit that has no name of its own is called by its number, so that it is kept and can be changed.
fn flags(keys: &Keys) -> Option<(Kind, usize)> {
    let mut names: Vec<String> = keys.list("names", 8 * MOST_FLAG_BYTES, |name| keys::name(name).map(str::to_owned));
    let needed = names.len().div_ceil(8).max(1);
    let size = if keys.has("length") { keys.optional("length", from_one_to(MOST_FLAG_BYTES))? } else { needed };
    if size < needed {
        keys.refuse("names", format!("there are {} names, but only {} bits", names.len(), 8 * size));
    }
    names.extend((names.len()..8 * size).map(|bit| format!("bit_{bit}")));
    let is_repeat = |&(bit, name): &(usize, &String)| names[..bit].iter().any(|other| other.eq_ignore_ascii_case(name));
    if let Some((_, name)) = names.iter().enumerate().find(is_repeat) {
        keys.refuse("names", format!("two bits are called {name}; give each its own name"));
    }
    Some((Kind::Flags(names), size))
}
