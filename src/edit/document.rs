//! YAML and JSON as edits: taking a document apart into its base and its tables.

use serde_json::{Map, Value};

use super::base::{Base, Bases};
use super::value::{keys_of, list_of, text_of};
use crate::Source;
use crate::diagnostic::{At, Diagnostics, MOST_PROBLEMS, shown};
use crate::number::whole_number;
use crate::table::finder::unknown;
use crate::table::{FORMAT_VERSION, Table, check_version};

/// The rows that a document gives for each table, after the table's name.
type Lists<'a> = Vec<(&'static str, &'a [Value])>;

/// The document's base and its rows, unless they would mean something else in this romdelve or this game.
pub(super) fn open<'a>(
    at: &At,
    document: &'a Value,
    bases: &Bases,
    problems: &Diagnostics,
) -> Option<(Base, Lists<'a>)> {
    const KEYS: [&str; 3] = ["format", "source", "tables"];
    if document.is_null() {
        problems.add(at, "the file is empty; edits look like `tables: {monsters: [{id: 0, hp: 500}]}`");
        return None;
    }
    let document = problems.ok(at, keys_of(document))?;
    problems.ok(
        &at.field("format"),
        document.get("format").map_or(Ok(()), |given| check_version("format", whole_number(given), FORMAT_VERSION)),
    )?;
    let here = bases.target().game.verification().source();
    let source = document.get("source").map_or(Ok(None), |given| source_in(given, &here));
    let base = match problems.ok(&at.field("source"), source)?.map(|source| bases.named(&source)) {
        None => bases.as_written(),
        Some(Ok(base)) => base,
        Some(Err(cause)) => {
            problems.ask_for_base(at, format!("{cause}; remove `source` to apply every value, or give that image"));
            return None;
        }
    };

    let tables = bases.target().names.tables();
    for key in document.keys().filter(|key| !KEYS.contains(&key.as_str())).take(MOST_PROBLEMS) {
        if tables.iter().any(|table| table.name() == key) {
            problems.add(at, format!("put table {key} under a `tables:` key"));
        } else {
            problems.add(at, unknown("key", key, &KEYS));
        }
    }
    let given = document.get("tables").filter(|given| !given.is_null())?;
    let given = problems.ok(&at.field("tables"), keys_of(given))?;
    Some((base, lists(at, given, tables, problems)))
}

fn lists<'a>(at: &At, given: &'a Map<String, Value>, tables: &[Table], problems: &Diagnostics) -> Lists<'a> {
    let mut lists = Vec::new();
    for (name, list) in given.iter().take(tables.len() + MOST_PROBLEMS) {
        let Some(table) = tables.iter().find(|table| table.is_called(name)).map(Table::name) else {
            problems.add(at, unknown("table", name, &Vec::from_iter(tables.iter().map(Table::name))));
            continue;
        };
        if !list.is_null() {
            lists.extend(problems.ok(&at.table(table), list_of(list)).map(|rows| (table, rows)));
        }
    }
    lists
}

/// The image that `source` names by its hash. Without a hash it only says which release the edits are for.
fn source_in(given: &Value, here: &Source) -> Result<Option<Source>, String> {
    const KEYS: [&str; 5] = ["game", "release", "md5", "verified", "romdelve"];
    let given = keys_of(given)?;
    if let Some(key) = given.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(unknown("key", key, &KEYS));
    }
    let require = |key: &str, here: &str| match given.get(key) {
        Some(there) if !there.as_str().is_some_and(|there| there.eq_ignore_ascii_case(here)) => Err(format!(
            "these edits are for {key} {}, but the image is \"{here}\", where ids and values may differ; \
             use that {key}, or remove `source` to apply them anyway",
            shown(there)
        )),
        _ => Ok(()),
    };
    require("game", &here.game)?;
    let Some(md5) = given.get("md5") else {
        return require("release", &here.release).map(|()| None);
    };
    let text = |key: &str| given.get(key).and_then(Value::as_str).unwrap_or_default().to_lowercase();
    Ok(Some(Source {
        game: here.game.clone(),
        release: text("release"),
        md5: text_of(md5)?.to_owned(),
        verified: given.get("verified") != Some(&Value::Bool(false)),
        romdelve: text("romdelve"),
    }))
}
