//! Taking a YAML document of edits apart into its tables.

use serde_json::{Map, Value};

use super::problems::{At, MOST_PROBLEMS, Problems};
use super::suggestion::unknown;
use super::value::{keys_of, list_of, shown, whole_number};
use crate::Source;
use crate::table::{FORMAT_VERSION, Table};

/// A file may give this many rows for any table, so that each row that is too many gets its own message.
pub(super) const ROWS_ALWAYS_READ: usize = 8000;

/// Each table that the document gives, with its rows; none unless it is meant for `source`.
pub(super) fn lists<'a>(
    at: &At,
    document: &'a Value,
    source: &Source,
    tables: &'a [Table<'a>],
    problems: &mut Problems,
) -> Vec<(&'a Table<'a>, &'a [Value])> {
    let names: Vec<&str> = tables.iter().map(Table::name).collect();
    let keys = match document {
        Value::Null => Err("the file is empty; edits look like `tables: {monsters: [{id: 0, hp: 500}]}`".into()),
        _ => keys_of(document),
    };
    let given = problems.ok(at, keys).and_then(|keys| open_envelope(keys, source, &names, at, problems));
    let mut lists = Vec::new();
    for (name, list) in given.into_iter().flatten().take(tables.len() + MOST_PROBLEMS) {
        let Some(table) = tables.iter().find(|table| table.is_called(name)) else {
            problems.add(at, unknown("table", name, &names));
            continue;
        };
        if let Some(rows) = problems.ok(&at.table(table.name()), rows_in(list, table)) {
            lists.push((table, rows));
        }
    }
    lists
}

fn rows_in<'a>(list: &'a Value, table: &Table) -> Result<&'a [Value], String> {
    let rows = if list.is_null() { &[] } else { list_of(list)? };
    // The table is read only for a list that is long enough for its size to matter.
    if rows.len() > ROWS_ALWAYS_READ && rows.len() > table.rows().map_or(0, |rows| rows.count()) {
        return Err(format!("the list has {} rows, more than the table; give each row once", rows.len()));
    }
    Ok(rows)
}

/// A warning if the document was extracted from none of the images with these `hashes`.
pub(super) fn other_origin(document: &Value, hashes: [&str; 2]) -> Option<String> {
    let md5 = &document["source"]["md5"];
    if hashes.contains(&md5.as_str()?) {
        return None;
    }
    let risk = "every value in it replaces this image's, not only those that you changed";
    Some(format!("it was extracted from another image (MD5 {}); {risk}", shown(md5)))
}

/// The document's `tables`, unless its rows would mean something else in this release or this image.
fn open_envelope<'a>(
    document: &'a Map<String, Value>,
    source: &Source,
    tables: &[&str],
    at: &At,
    problems: &mut Problems,
) -> Option<&'a Map<String, Value>> {
    const KEYS: [&str; 3] = ["format", "source", "tables"];
    problems.ok(&at.field("format"), document.get("format").map_or(Ok(()), check_format))?;
    problems.ok(&at.field("source"), document.get("source").map_or(Ok(()), |given| check_source(given, source)))?;
    for key in document.keys().filter(|key| !KEYS.contains(&key.as_str())).take(MOST_PROBLEMS) {
        if tables.contains(&key.as_str()) {
            problems.add(at, format!("put table {key} under a `tables:` key"));
        } else {
            problems.add(at, unknown("key", key, &KEYS));
        }
    }
    let given = document.get("tables").filter(|given| !given.is_null())?;
    problems.ok(&at.field("tables"), keys_of(given))
}

fn check_format(given: &Value) -> Result<(), String> {
    match whole_number(given) {
        Some(format) if (1..=FORMAT_VERSION.into()).contains(&format) => Ok(()),
        Some(format @ 1..) => {
            Err(format!("format {format} is newer than this romdelve reads ({FORMAT_VERSION}); update romdelve"))
        }
        _ => Err(format!("{} is not a format; write {FORMAT_VERSION}", shown(given))),
    }
}

/// Another MD5 is no fault: edits stay good for an image that other edits have changed.
fn check_source(given: &Value, source: &Source) -> Result<(), String> {
    const KEYS: [&str; 4] = ["game", "release", "md5", "verified"];
    let given = keys_of(given)?;
    if let Some(key) = given.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(unknown("key", key, &KEYS));
    }
    for (key, here) in [("game", &source.game), ("release", &source.release)] {
        let Some(there) = given.get(key) else { continue };
        if !there.as_str().is_some_and(|there| there.eq_ignore_ascii_case(here)) {
            return Err(format!(
                "these edits are for {key} {}, but the image is \"{here}\", where ids and values may differ; \
                 use that {key}, or remove `source` to apply them anyway",
                shown(there)
            ));
        }
    }
    Ok(())
}
