//! Reading what a value is: its type, and any list, pointer or unpacking around it.

use std::sync::Arc;

use super::keys::{self, Keys, from_one_to, integer_in};
use super::table::{LARGEST_ROW, base};
use super::{Context, field};
use crate::spec::layout::{Layout, ListEnd, Pointer, Tiles};
use crate::spec::number::{Integer, Notation, Number, Target, wrapped};
use crate::spec::read::LONGEST_LIST;
use crate::spec::routine::{DATA, ID, SOURCE};
use crate::spec::text::{Characters, End, TextLayout};
use crate::table::finder::unknown;
use crate::{number, table};

pub(super) const KEYS: [&str; 22] = [
    "type",
    "count",
    "until",
    "unpack",
    "fields",
    "size",
    "points_to",
    "none",
    "bits",
    "values",
    "times",
    "plus",
    "ref",
    "by",
    "length",
    "characters",
    "padding",
    "lines",
    "width",
    "names",
    "depth",
    "colours",
];
/// The keys that every type has come first.
const COMMON_KEYS: usize = 4;
const LONGEST_VALUE: usize = 4096;
const MOST_FLAG_BYTES: usize = 8;
const MOST_NAMED_VALUES: usize = 1 << 16;
const MOST_LINES: usize = 256;
const LARGEST_SCALE: i64 = 1_000_000;
/// Records and pointers within one another.
const DEEPEST: usize = 8;

/// What lies around a value.
#[derive(Clone, Copy)]
pub(super) struct Within<'a> {
    pub context: &'a Context<'a>,
    pub characters: &'a Arc<Characters>,
    /// How many records and pointers lie between it and its row.
    pub depth: usize,
    /// Whether it is a part of what a routine gives.
    pub is_unpacked: bool,
}

pub(super) fn type_names() -> Vec<&'static str> {
    [&Integer::NAMES[..], &Number::OTHER_TYPES, &["text", "bytes", "flags", "tiles"]].concat()
}

/// The value that `keys` describe, unless its size is not known. If it `is_apart`, `size` belongs to its array.
pub(super) fn parse(keys: &Keys, within: Within, is_apart: bool) -> Option<Layout> {
    if within.depth > DEEPEST {
        keys.scope.add(keys.line, format!("fields and pointers nest past the limit of {DEEPEST} levels"));
        return None;
    }
    if within.is_unpacked && (keys.has("unpack") || keys.has("points_to")) {
        keys.scope.add(keys.line, "what a routine gives can have neither `points_to` nor `unpack`");
        return None;
    }
    let routine = keys.optional("unpack", |name| unpacker(name, within.context));
    let within = Within { is_unpacked: within.is_unpacked || keys.has("unpack"), ..within };
    let count = keys.optional("count", from_one_to(LONGEST_LIST));
    let single = single(keys, within, is_apart)?;
    let layout = match (keys.has("count"), keys.has("until")) {
        // The `until` of a text with no length is its own end.
        (_, true) if matches!(single, Layout::Text(TextLayout { end: End::Code(_), .. })) && count.is_none() => single,
        (_, true) if count.is_some() && !matches!(single, Layout::Text(TextLayout { end: End::Code(_), .. })) => {
            keys.refuse("until", "give either `count` or `until`");
            return None;
        }
        (true, _) => Layout::List { end: ListEnd::Count(count?), of: single.into() },
        (_, true) => {
            let integer = first_number(&single);
            let mark = keys.optional("until", integer_in(typed_range(integer)))?;
            Layout::List { end: ListEnd::Mark(integer.write(mark)), of: single.into() }
        }
        _ => single,
    };
    if layout.size().is_some_and(|size| size > LARGEST_ROW) && within.depth > 0 {
        keys.scope.add(keys.line, format!("it is larger than the limit of {LARGEST_ROW} bytes"));
        return None;
    }
    Some(if keys.has("unpack") { Layout::Packed { routine: routine?, of: layout.into() } } else { layout })
}

fn unpacker(name: &str, context: &Context) -> Result<usize, String> {
    let routines = context.routines.get().map_or(&[][..], Vec::as_slice);
    let known: Vec<&str> = routines.iter().map(|routine| routine.name.as_str()).collect();
    let index = known.iter().position(|known| known.eq_ignore_ascii_case(name));
    let index = index.ok_or_else(|| unknown("routine", name, &known))?;
    let is_told_what = routines[index].inputs.iter().any(|input| [SOURCE, ID].contains(&input.name.as_str()));
    if !is_told_what || routines[index].outputs.iter().all(|output| output.name != DATA) {
        return Err(format!("the routine needs an input called `{SOURCE}` or `{ID}`, and an output called `{DATA}`"));
    }
    Ok(index)
}

/// What an entry of a list starts with, and so what `until` is compared with.
fn first_number(entry: &Layout) -> Integer {
    match entry {
        Layout::Number(Number { integer, .. }) | Layout::Pointer(Pointer { integer, .. }) => *integer,
        Layout::List { of, .. } => first_number(of),
        Layout::Flags(names) => Integer::unsigned((names.len() / 8).min(4)),
        _ => {
            let first = entry.fields().iter().find(|field| field.bytes().is_none_or(|bytes| bytes.start == 0));
            first.map_or(Integer::unsigned(1), |field| first_number(&field.value))
        }
    }
}

/// A ROM map writes a signed byte's -1 as $FF too.
fn typed_range(integer: Integer) -> std::ops::RangeInclusive<i64> {
    *integer.range().start()..=*Integer::unsigned(integer.size).range().end()
}

/// The value without any list or unpacking around it.
fn single(keys: &Keys, within: Within, is_apart: bool) -> Option<Layout> {
    let refuse_others = |what: &str, own: &[&str]| {
        let is_foreign = |key: &&&str| keys.has(key) && !own.contains(key) && !(is_apart && **key == "size");
        KEYS[COMMON_KEYS..]
            .iter()
            .filter(is_foreign)
            .for_each(|key| keys.refuse(key, format!("{what} has no `{key}`")));
    };
    let inner = Within { depth: within.depth + 1, ..within };
    if keys.has("fields") && !keys.has("type") {
        refuse_others("a record", &["fields", "size", "characters"]);
        let size = keys.optional("size", from_one_to(LARGEST_ROW)).filter(|_| !is_apart);
        let characters = within.context.characters(keys).unwrap_or_else(|| within.characters.clone());
        let fields = field::all(keys, Within { characters: &characters, ..inner }, size);
        return Some(Layout::Record { fields, size }).filter(|record| !record.fields().is_empty());
    }
    let type_name = keys.required("type", |name| {
        let name = if name.eq_ignore_ascii_case("color") { "colour" } else { name };
        let known = type_names().into_iter().find(|known| known.eq_ignore_ascii_case(name));
        known.ok_or_else(|| format!("unknown type {name:?}; choose from: {}", type_names().join(", ")))
    })?;
    let allow_only = |own: &[&str]| refuse_others(&format!("a field of type {type_name}"), own);
    // What is unpacked has an end of its own.
    let size_unless_unpacked = |most| match keys.has("unpack") || within.is_unpacked && within.depth == 0 {
        true if !keys.has("length") => Some(None),
        _ => keys.required("length", from_one_to(most)).map(Some),
    };
    match (Number::of_type(type_name), type_name) {
        (Some(number), _)
            if keys.has("points_to") && matches!(number.notation, Notation::Plain | Notation::Address) =>
        {
            refuse_others("a pointer", &["points_to", "none"]);
            pointer(keys, number.integer, inner)
        }
        (Some(number), _) => {
            allow_only(match number.notation {
                Notation::Plain => &["none", "bits", "values", "times", "plus", "ref", "by"],
                Notation::Bcd => &["none", "values", "times", "plus"],
                Notation::Address => &["none", "ref", "by"],
                Notation::Colour => &[],
            });
            Some(Layout::Number(meaning(keys, number, within.context)))
        }
        (_, "text") => {
            allow_only(&["length", "characters", "padding", "lines", "width"]);
            text(keys, within)
        }
        (_, "bytes") => {
            allow_only(&["length"]);
            Some(Layout::Bytes(size_unless_unpacked(LONGEST_VALUE)?))
        }
        (_, "tiles") => {
            allow_only(&["length", "depth", "colours"]);
            let colours = keys.optional("colours", keys::name).map(str::to_owned);
            let depth = keys.required("depth", |depth| match depth.parse() {
                Ok(depth @ (2 | 3 | 4 | 8)) => Ok(depth),
                _ => Err("tiles have 2, 3, 4 or 8 bits to a pixel".to_owned()),
            })?;
            let is_counted = keys.has("count") && !keys.has("length");
            let size = if is_counted { Some(8 * depth) } else { size_unless_unpacked(LARGEST_ROW)? };
            Some(Layout::Tiles(Tiles { depth, size, colours }))
        }
        _ => {
            allow_only(&["length", "names"]);
            flags(keys)
        }
    }
}

fn pointer(keys: &Keys, integer: Integer, inner: Within) -> Option<Layout> {
    let none = keys.optional("none", integer_in(typed_range(integer))).map(|none| wrapped(none, &integer.range()));
    let target = Keys::of(keys.node("points_to")?, &[&["base"], &KEYS[..]].concat(), keys.scope)?;
    let base = base(&target);
    let target = parse(&target, inner, false)?.into();
    Some(Layout::Pointer(Pointer { integer, base: base?, none, lead: 0, target }))
}

/// `number` with all that `keys` say of its meaning.
fn meaning(keys: &Keys, mut number: Number, context: &Context) -> Number {
    let highest = *number.bits.end();
    let bits = keys.optional("bits", |text| match number::parse_range::<u32>(text) {
        Ok(bits) if *bits.end() > highest => Err(format!("the type has only the bits from 0 to {highest}")),
        bits => bits.map_err(|error| error.to_string()),
    });
    number.bits = bits.unwrap_or(number.bits);
    let stored = number.stored_range();
    let typed = *stored.start()..=stored.end() - stored.start();
    number.none = keys.optional("none", integer_in(typed.clone())).map(|none| wrapped(none, &stored));
    let times = keys.optional("times", |text| match integer_in(-LARGEST_SCALE..=LARGEST_SCALE)(text)? {
        0 => Err("it cannot be 0".to_owned()),
        times => Ok(times),
    });
    number.times = times.unwrap_or(1);
    number.plus = keys.optional("plus", integer_in(i32::MIN.into()..=i32::MAX.into())).unwrap_or(0);

    let mut taken = std::collections::HashSet::new();
    for (line, value, name) in keys.names_by_number("values", typed, MOST_NAMED_VALUES) {
        if number::parse::<i64>(name).is_ok() || name.is_empty() || !taken.insert(name.to_lowercase()) {
            keys.scope
                .add(line, format!("`values`: {name:?} is a number, or names two values; give each its own word"));
        }
        number.names.insert(number.scaled(wrapped(value, &stored)), name.to_owned());
    }
    let is_by_address = keys.optional("by", |by| match by.to_lowercase().as_str() {
        _ if !keys.has("ref") => Err("it goes with `ref`".to_owned()),
        by @ ("id" | "address") => Ok(by == "address"),
        _ => Err("write id or address".to_owned()),
    });
    number.target = keys.optional("ref", |name| {
        let index = context.table_index(name)?;
        if keys.has("values") {
            return Err("a number has either `ref` or `values`".to_owned());
        }
        let is_by_address = is_by_address.unwrap_or(number.notation == Notation::Address);
        Ok(Target { name: table::intern(context.table_names[index]), index, is_by_address })
    });
    number
}

fn text(keys: &Keys, within: Within) -> Option<Layout> {
    let characters = within.context.characters(keys).unwrap_or_else(|| within.characters.clone());
    let byte = |key| keys.optional(key, integer_in(0..=0xFF)).map(|byte| byte as u8);
    if keys.has("width") && !keys.has("lines") || keys.has("lines") && keys.has("length") {
        keys.scope.add(keys.line, "a text has either a `length`, or `lines` and their `width`");
    }
    let end = if keys.has("lines") {
        let width = keys.optional("width", from_one_to(LONGEST_VALUE)).unwrap_or(LONGEST_VALUE);
        End::Lines { count: keys.optional("lines", from_one_to(MOST_LINES))?, width }
    } else if keys.has("length") {
        End::Length(keys.optional("length", from_one_to(LONGEST_VALUE))?)
    } else {
        let Some(end) = characters.end_of_text(byte("until")) else {
            keys.scope.add(keys.line, "`length` is missing, and its characters have no end code; add one such as /00");
            return None;
        };
        End::Code(end)
    };
    Some(Layout::Text(TextLayout { characters, padding: byte("padding"), end }))
}

/// A bit that has no name of its own is called by its number, so that it is kept and can be changed.
fn flags(keys: &Keys) -> Option<Layout> {
    let mut names: Vec<String> = keys.list("names", 8 * MOST_FLAG_BYTES, |name| keys::name(name).map(str::to_owned));
    let needed = names.len().div_ceil(8).max(1);
    let size = if keys.has("length") { keys.optional("length", from_one_to(MOST_FLAG_BYTES))? } else { needed };
    if size < needed {
        keys.refuse("names", format!("there are {} names, but only {} bits", names.len(), 8 * size));
        names.truncate(8 * size);
    }
    names.extend((names.len()..8 * size).map(|bit| format!("bit_{bit}")));
    let is_repeat = |&(bit, name): &(usize, &String)| names[..bit].iter().any(|other| other.eq_ignore_ascii_case(name));
    if let Some((_, name)) = names.iter().enumerate().find(is_repeat) {
        keys.refuse("names", format!("two bits are called {name}; give each its own name"));
    }
    Some(Layout::Flags(names))
}
