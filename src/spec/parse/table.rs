//! Reading one table of a spec: where it is, and how its fields fit together.

use std::sync::Arc;

use super::keys::{Keys, from_one_to, integer_in};
use super::{Context, MOST_ROWS, field};
use crate::io::yaml::Node;
use crate::snes::{Address, Mapping, Offset};
use crate::spec::layout::{self, FieldLayout, Integer, Kind, Pointers, Start, TableLayout};
use crate::spec::mistakes::Scope;
use crate::spec::text::Characters;
use crate::table::finder::unknown;
use crate::{number, table};

pub(super) const KEYS: [&str; 7] = ["at", "pointers", "rows", "size", "characters", "description", "fields"];
pub(super) const POINTER_KEYS: [&str; 4] = ["at", "type", "base", "none"];
pub(super) const MOST_FIELDS: usize = 256;
pub(super) const LARGEST_ROW: usize = 0x1_0000;
/// No image is this large, so a number from here on is an address.
const FIRST_FAST_ADDRESS: u32 = 0x80_0000;

/// The table, unless its place or its number of rows is not known.
pub(super) fn parse(
    name: &str,
    node: Node,
    scope: Scope,
    context: &Context,
    characters: &Arc<Characters>,
) -> Option<TableLayout> {
    let keys = Keys::of(node, &KEYS, scope)?;
    let rows = keys.required("rows", from_one_to(MOST_ROWS));
    let size = keys.optional("size", from_one_to(LARGEST_ROW));
    let fields = fields(&keys, context, &context.characters(&keys).unwrap_or_else(|| characters.clone()));
    for field in &fields {
        let (end, size) = (field.bytes().end, size.unwrap_or(LARGEST_ROW));
        if end > size {
            let mistake = format!("it ends at byte {end}, past the row's `size` of {size}");
            scope.in_field(Some(&field.name)).add(field.line, mistake);
        }
    }
    let (line, start, pointers) = match (keys.has("at"), keys.node("pointers")) {
        (true, None) => (keys.line_of("at"), keys.required("at", |text| start(text, context.mapping))?, None),
        (false, Some(node)) => {
            let keys = Keys::of(node, &POINTER_KEYS, scope)?;
            let (start, pointers) = (keys.required("at", |text| start(text, context.mapping)), pointers(&keys));
            (keys.line_of("at"), start?, Some(pointers?))
        }
        _ => {
            keys.refuse("at", "give either `at`, where the rows start, or `pointers`, which lead to them");
            return None;
        }
    };
    let (name, shape) = (table::intern(name), layout::shape_of(&fields).into());
    let stride = size.unwrap_or(layout::extent_of(&fields));
    Some(TableLayout { name, line, start, pointers, rows: rows?, stride, fields, shape })
}

fn pointers(keys: &Keys) -> Option<Pointers> {
    let base = keys.optional("base", |text| match (text, start_as_written(text)?) {
        (_, Start::Address(address)) => Ok(address),
        ("0", _) => Ok(Address::from_long(0)),
        _ => Err("write an address, such as $C2:0000".to_owned()),
    });
    let integer =
        keys.required("type", |name| Integer::named(name).ok_or_else(|| unknown("type", name, &Integer::NAMES)))?;
    let none = keys.optional("none", integer_in(integer.range()));
    if keys.has("base") && base.is_none() {
        return None;
    }
    Some(Pointers { integer, base, none })
}

/// A place that can be ROM.
fn start(text: &str, mapping: Option<Mapping>) -> Result<Start, String> {
    let start = start_as_written(text)?;
    let possible = if mapping.is_some() { mapping.as_slice() } else { &Mapping::ALL };
    if let Start::Address(address) = start
        && possible.iter().all(|mapping| mapping.offset(address).is_err())
    {
        return Err(format!("{address} is {}, not ROM", mapping.unwrap_or_default().describe(address)));
    }
    Ok(start)
}

fn start_as_written(text: &str) -> Result<Start, String> {
    let advice = "write an address as $C1:2000, or a file offset as 0x12000";
    if let Ok(address) = text.parse() {
        return Ok(Start::Address(address));
    }
    match number::parse::<u32>(text) {
        Ok(long @ FIRST_FAST_ADDRESS..=0xFF_FFFF) => Ok(Start::Address(Address::from_long(long))),
        Ok(..FIRST_FAST_ADDRESS) if text.starts_with('$') => Err(format!("{text} could mean two places; {advice}")),
        Ok(offset @ ..FIRST_FAST_ADDRESS) => Ok(Start::Offset(Offset(offset as usize))),
        _ => Err(format!("{text:?} is not a place; {advice}")),
    }
}

/// The fields whose place in the row is known.
fn fields(keys: &Keys, context: &Context, characters: &Arc<Characters>) -> Vec<FieldLayout> {
    let nodes = keys.required_node("fields").and_then(|node| {
        let nodes = node.list().filter(|nodes| (1..=MOST_FIELDS).contains(&nodes.len()));
        let mistake = format!("`fields` must be a list of at least one field, and the limit is {MOST_FIELDS}");
        keys.scope.ok(node.line(), nodes.ok_or(mistake))
    });
    let mut fields: Vec<FieldLayout> = Vec::new();
    let mut next_offset = Some(0);
    for node in nodes.into_iter().flatten().take_while(|_| !keys.scope.is_full()) {
        let field = field::parse(node, keys.scope, next_offset, context, characters);
        next_offset = field.as_ref().map(|field| field.bytes().end).filter(|&end| end <= LARGEST_ROW);
        let Some(field) = field else { continue };
        keys.scope.in_field(Some(&field.name)).ok(field.line, check_among(&field, &fields));
        fields.push(field);
    }
    fields
}

fn check_among(field: &FieldLayout, earlier: &[FieldLayout]) -> Result<(), String> {
    let bytes = field.bytes();
    if earlier.iter().any(|other| other.name.eq_ignore_ascii_case(&field.name)) {
        return Err("another field has this name; give each its own".to_owned());
    }
    match earlier.iter().find(|other| other.bytes().start < bytes.end && bytes.start < other.bytes().end) {
        Some(other) => {
            let first_shared = bytes.start.max(other.offset);
            Err(format!("it overlaps field {} (line {}) at byte {first_shared}", other.name, other.line))
        }
        None => Ok(()),
    }
}

/// A ref's id has 16 bits.
pub(super) fn check_targets(tables: &[TableLayout], scope: Scope) {
    const MOST_IDS: usize = 1 << 16;
    let too_long: Vec<&str> = tables.iter().filter(|table| table.rows > MOST_IDS).map(|table| table.name).collect();
    for table in tables {
        for field in &table.fields {
            if let Kind::Number { target: Some(target), .. } = field.kind
                && too_long.contains(&target.name)
            {
                let mistake = format!("`ref`: the limit for a table that is referred to is {MOST_IDS} rows");
                scope.in_table(table.name).in_field(Some(&field.name)).add(field.line, mistake);
            }
        }
    }
}
