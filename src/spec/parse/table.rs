//! Reading one table of a spec: where its rows are, and what it knows besides their fields.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::field;
use super::keys::{Keys, from_one_to, integer_in};
use super::value::Within;
use crate::io::yaml::Node;
use crate::snes::{Address, Mapping, Offset};
use crate::spec::layout::{self, Array, FieldLayout, Layout, Length, NAME, Pointer, Position, Start, TableLayout};
use crate::spec::mistakes::Scope;
use crate::spec::number::{Integer, Number};
use crate::spec::placing::MOST_ROWS;
use crate::table::finder::unknown;
use crate::{number, table};

pub(super) const KEYS: [&str; 11] =
    ["at", "pointers", "rows", "end", "parts", "size", "labels", "free", "characters", "description", "fields"];
/// The first of those say where one part is.
pub(super) const PART_KEYS: usize = 4;
pub(super) const POINTER_KEYS: [&str; 5] = ["at", "type", "size", "base", "none"];
pub(super) const LARGEST_ROW: usize = 0x1_0000;
const MOST_PARTS: usize = 1024;
const MOST_ROOMS: usize = 16;
/// A ref's id has 16 bits.
const MOST_IDS: usize = 1 << 16;
/// No image is this large, so a number from here on is an address.
const FIRST_FAST_ADDRESS: u32 = 0x80_0000;

/// The table, unless its place or its number of rows is not known.
pub(super) fn parse(name: &str, node: Node, scope: Scope, within: Within) -> Option<TableLayout> {
    let keys = Keys::of(node, &KEYS, scope)?;
    let size = keys.optional("size", from_one_to(LARGEST_ROW));
    let characters = within.context.characters(&keys).unwrap_or_else(|| within.characters.clone());
    let fields = field::all(&keys, Within { characters: &characters, ..within }, size);
    check_colours(&fields, scope);
    let labels = labels(&keys, &fields);
    let free = keys.list("free", MOST_ROOMS, |text| room(text, within.context.mapping));
    let shape = layout::row_shape(&fields, !labels.is_empty()).into();
    // A row of varying size may fill its `size`. Any other is taken to end with its last field, as the image may.
    let row_size = size.filter(|_| layout::extent_of(&fields).is_none() && !keys.has("pointers"));
    let row = Arc::new(Layout::Record { fields, size: row_size });

    let parts = match keys.node("parts") {
        None => vec![part(&keys, within, size, &row)?],
        Some(node) => {
            for key in KEYS[..PART_KEYS].iter().filter(|key| keys.has(key)) {
                keys.refuse(key, format!("a table with `parts` has `{key}` in each of them"));
            }
            let nodes = node.list().filter(|nodes| (1..=MOST_PARTS).contains(&nodes.len()));
            let mistake = format!("`parts` must be a list of at least one part, and the limit is {MOST_PARTS}");
            let part = |node| part(&Keys::of(node, &KEYS[..PART_KEYS], scope)?, within, size, &row);
            scope
                .ok(node.line(), nodes.ok_or(mistake))?
                .map(part)
                .collect::<Vec<_>>()
                .into_iter()
                .collect::<Option<_>>()?
        }
    };
    Some(TableLayout { name: table::intern(name), line: parts[0].line, parts, row, labels, free, shape })
}

fn part(keys: &Keys, within: Within, size: Option<usize>, row: &Arc<Layout>) -> Option<Array> {
    let length = match (keys.has("rows"), keys.has("end")) {
        (_, false) => keys.required("rows", from_one_to(MOST_ROWS)).map(Length::Rows),
        (false, true) => keys.required("end", start_as_written).map(Length::End),
        (true, true) => keys.scope.ok(keys.line_of("end"), Err("give either `rows` or `end`")),
    };
    let takes_no_room = |field: &FieldLayout| match field.position {
        Position::Apart(_) => true,
        _ => matches!(*field.value, Layout::Packed { .. }),
    };
    let needs_no_place = !row.fields().is_empty() && row.fields().iter().all(takes_no_room) && !keys.has("end");
    if needs_no_place && !keys.has("at") && !keys.has("pointers") {
        return Some(Array { line: keys.line, start: None, length: length?, stride: Some(0), entry: row.clone() });
    }
    let array = array(keys, within, length.unwrap_or(Length::Rows(0)), size, 0, row);
    length.and(array)
}

/// The array that `keys` put `at` a place or behind `pointers`, which lead to `lead` bytes before each value.
pub(super) fn array(
    keys: &Keys,
    within: Within,
    length: Length,
    stride: Option<usize>,
    lead: usize,
    value: &Arc<Layout>,
) -> Option<Array> {
    let place = |keys: &Keys| keys.required("at", |text| start(text, within.context.mapping));
    match (keys.has("at"), keys.node("pointers")) {
        (true, None) => {
            Some(Array { line: keys.line_of("at"), start: Some(place(keys)?), length, stride, entry: value.clone() })
        }
        (false, Some(node)) => {
            let keys = Keys::of(node, &POINTER_KEYS, keys.scope)?;
            let (start, base) = (place(&keys), base(&keys));
            let integer = keys.required("type", |name| match name {
                "address" => Ok(Integer::unsigned(3)),
                _ => Integer::named(name).ok_or_else(|| unknown("type", name, &Integer::NAMES)),
            })?;
            let none = keys.optional("none", integer_in(integer.range()));
            let stride = keys.optional("size", integer_in(integer.size as i64..=LARGEST_ROW as i64));
            let entry = Layout::Pointer(Pointer { integer, base: base?, none, lead, target: value.clone() }).into();
            let stride = stride.map(|stride| stride as usize);
            Some(Array { line: keys.line_of("at"), start: Some(start?), length, stride, entry })
        }
        _ => keys
            .scope
            .ok(keys.line_of("at"), Err("give either `at`, where the rows start, or `pointers`, which lead to them")),
    }
}

/// The `base` of a pointer if it has one, unless that has a mistake.
pub(super) fn base(keys: &Keys) -> Option<Option<Address>> {
    let base = keys.optional("base", |text| match (text, start_as_written(text)?) {
        (_, Start::Address(address)) => Ok(address),
        ("0", _) => Ok(Address::from_long(0)),
        _ => Err("write an address, such as $C2:0000".to_owned()),
    });
    (base.is_some() || !keys.has("base")).then_some(base)
}

fn labels(keys: &Keys, fields: &[FieldLayout]) -> BTreeMap<u32, String> {
    if keys.has("labels") && fields.iter().any(|field| field.name.eq_ignore_ascii_case(NAME)) {
        keys.refuse("labels", "the labels become the field `name`, which this table has already");
    }
    let labels = keys.names_by_number("labels", 0..=MOST_IDS as i64 - 1, MOST_IDS);
    labels.into_iter().map(|(_, id, label)| (id as u32, label.to_owned())).collect()
}

fn room(text: &str, mapping: Option<Mapping>) -> Result<RangeInclusive<Start>, String> {
    let (first, last) = text.split_once('-').ok_or("write its first and its last byte, as $CF:F000-$CF:FFFF")?;
    Ok(start(first.trim(), mapping)?..=start(last.trim(), mapping)?)
}

/// A place that can be ROM.
pub(super) fn start(text: &str, mapping: Option<Mapping>) -> Result<Start, String> {
    let start = start_as_written(text)?;
    let possible = if mapping.is_some() { mapping.as_slice() } else { &Mapping::ALL };
    if let Start::Address(address) = start
        && possible.iter().all(|mapping| mapping.offset(address).is_err())
    {
        return Err(format!("{address} is {}, not ROM", mapping.unwrap_or_default().describe(address)));
    }
    Ok(start)
}

pub(super) fn start_as_written(text: &str) -> Result<Start, String> {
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

fn check_colours(fields: &[FieldLayout], scope: Scope) {
    let is_unknown = |layout: &Layout| match layout {
        Layout::Tiles(tiles) => {
            tiles.colours.as_ref().is_some_and(|name| fields.iter().all(|it| !it.name.eq_ignore_ascii_case(name)))
        }
        _ => false,
    };
    for field in fields.iter().filter(|field| field.value.has(&is_unknown)) {
        scope.in_field(Some(&field.name)).add(field.line, "`colours` must name another field of the row");
    }
}

pub(super) fn check_targets(tables: &[TableLayout], scope: Scope) {
    let too_long: Vec<&str> = tables.iter().filter(|it| it.stated_rows() > MOST_IDS).map(|table| table.name).collect();
    let is_too_long = |layout: &Layout| matches!(layout, Layout::Number(Number { target: Some(target), .. }) if too_long.contains(&target.name));
    for table in tables {
        for field in table.fields().iter().filter(|field| field.value.has(&is_too_long)) {
            let mistake = format!("`ref`: the limit for a table that is referred to is {MOST_IDS} rows");
            scope.in_table(table.name).in_field(Some(&field.name)).add(field.line, mistake);
        }
    }
}
