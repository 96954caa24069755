//! Taking the documents of edits apart into rows.

use std::path::Path;

use serde_json::{Map, Value};

use super::Edits;
use super::problems::{At, MOST_PROBLEMS, Problems};
use super::suggestion::unknown;
use super::value::{keys_of, list_of, shown, whole_number};
use crate::Source;
use crate::table::{FORMAT_VERSION, Names, Table};

/// A list that is longer than this, and than its table, is refused without a look at its rows.
const MOST_ROWS: usize = 8000;

/// One row as a file gives it.
pub(super) struct GivenRow<'a> {
    pub file: &'a Path,
    pub table: &'a Table<'a>,
    /// Its place in the file's list, from 1, for when it has no usable id.
    pub entry: usize,
    pub fields: &'a Value,
}

/// Every row of every document that is meant for `source`.
pub(super) fn rows<'a>(
    edits: &'a Edits,
    source: &Source,
    names: &'a Names,
    problems: &mut Problems,
) -> Vec<GivenRow<'a>> {
    let tables: Vec<&str> = names.tables().iter().map(Table::name).collect();
    let mut rows = Vec::new();
    for (file, document) in &edits.documents {
        let document = document.as_ref().map_err(String::clone).and_then(|document| match document {
            Value::Null => Err("the file is empty; edits look like `tables: {monsters: [{id: 0, hp: 500}]}`".into()),
            _ => keys_of(document),
        });
        let at = At::file(file);
        let given = problems.ok(&at, document).and_then(|keys| open_envelope(keys, source, &tables, &at, problems));
        for (name, list) in given.into_iter().flatten().take(tables.len() + MOST_PROBLEMS) {
            let table = names.tables().iter().find(|table| table.is_called(name));
            let Some(table) = problems.ok(&at, table.ok_or_else(|| unknown("table", name, &tables))) else { continue };
            let list = problems.ok(&at.table(table.name()), list_for(table, list)).unwrap_or_default();
            rows.extend((1..).zip(list).map(|(entry, fields)| GivenRow { file, table, entry, fields }));
        }
    }
    rows
}

fn list_for<'a>(table: &Table, given: &'a Value) -> Result<&'a [Value], String> {
    let list = if given.is_null() { &[] } else { list_of(given)? };
    if list.len() > MOST_ROWS && list.len() > table.rows().map_or(0, |rows| rows.count()) {
        return Err(format!("the list has {} rows, more than the table; give each row once", list.len()));
    }
    Ok(list)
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
        let is_table = tables.contains(&key.as_str());
        problems.add(
            at,
            if is_table { format!("put table {key} under a `tables:` key") } else { unknown("key", key, &KEYS) },
        );
    }
    problems.ok(&at.field("tables"), keys_of(document.get("tables").filter(|tables| !tables.is_null())?))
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
        if let Some(there) =
            given.get(key).filter(|there| !there.as_str().is_some_and(|it| it.eq_ignore_ascii_case(here)))
        {
            return Err(format!(
                "these edits are for {key} {}, but the image is \"{here}\", where ids and values may differ; \
                 use that {key}, or remove `source` to apply them anyway",
                shown(there)
            ));
        }
    }
    Ok(())
}
