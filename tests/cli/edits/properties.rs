//! Random edits to any stored value of the demo come back from an extract, and nothing else does.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use romdelve::games::lufia2::{Edits, Lufia2};
use serde_json::{Value, json};

use crate::support::seeded;

/// Keys that are derived, or that cannot take just any small number.
const SKIPPED: [&str; 10] = [
    "effective",
    "script",
    "script_offset",
    "script_offsets",
    "attack_script_offset",
    "defense_script_offset",
    "map",
    "subject",
    "table",
    "text",
];
/// Tables whose `name` is another table's.
const LABELLED: [&str; 3] = ["characters", "character_growth", "experience_seeds"];

/// A table, a row's index, and a JSON pointer within the row.
type Leaf = (&'static str, usize, String);

static DEMO: LazyLock<Lufia2> = LazyLock::new(|| Lufia2::demo().unwrap());
static TABLES: LazyLock<BTreeMap<&str, Value>> = LazyLock::new(|| stored_tables(&DEMO));

fn stored_tables(game: &Lufia2) -> BTreeMap<&'static str, Value> {
    let stored = game.tables().into_iter().filter(|table| table.place().unwrap().is_some());
    stored.map(|table| (table.name(), json!(table.rows().unwrap()))).collect()
}

/// Every number, name and list of flags. A ref counts as its id.
fn leaves(tables: &BTreeMap<&'static str, Value>) -> BTreeMap<Leaf, Value> {
    fn walk(path: String, value: &Value, found: &mut Vec<(String, Value)>) {
        match value {
            Value::Object(map) if !path.is_empty() && map.contains_key("id") => found.push((path, map["id"].clone())),
            Value::Object(map) => (map.iter().filter(|(key, _)| *key != "id" && !SKIPPED.contains(&key.as_str())))
                .for_each(|(key, value)| walk(format!("{path}/{key}"), value, found)),
            Value::Array(list) if !list.iter().all(Value::is_string) => {
                list.iter().enumerate().for_each(|(index, value)| walk(format!("{path}/{index}"), value, found));
            }
            _ => found.push((path, value.clone())),
        }
    }
    let mut all = BTreeMap::new();
    for (&table, rows) in tables {
        // The demo's third boss formation shares the first one's record.
        let rows =
            rows.as_array().unwrap().iter().enumerate().filter(|(index, _)| (table, *index) != ("boss_formations", 2));
        for (index, row) in rows {
            let mut found = Vec::new();
            walk(String::new(), row, &mut found);
            found.retain(|(path, _)| !(path == "/name" && LABELLED.contains(&table)));
            all.extend(found.into_iter().map(|(path, value)| ((table, index, path), value)));
        }
    }
    all
}

/// A value that the leaf can take, if it is of a kind that can change in place.
fn new_value((table, _, path): &Leaf, old: &Value, roll: u8) -> Option<Value> {
    let is_wide = *table == "monsters" && ["/hp", "/gold", "/experience"].contains(&path.as_str());
    match old {
        Value::Number(_) if is_wide => Some(json!(u16::from(roll) * 257)),
        Value::Number(old)
            if old.as_u64() == Some(1) && !path.ends_with("sprite") && *table != "shops" && path != "/ip_attack" =>
        {
            Some(json!(0))
        }
        Value::Number(_) => Some(json!(1)),
        Value::String(old) => Some(json!(format!("X{roll:03}zzzzzzzzz")[..1 + usize::from(roll) % old.len()])),
        Value::Array(flags) if *table != "shops" && !flags.is_empty() => Some(json!(flags[1..])),
        _ => None,
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_extract_shows_the_edits_and_no_others(
        picks in prop::collection::vec(any::<(Index, Index, u8)>(), 1..40),
        whole_rows in any::<bool>(),
    ) {
        let mut expected = leaves(&TABLES);
        let names: Vec<&str> = expected.keys().map(|leaf| leaf.0).collect::<BTreeSet<_>>().into_iter().collect();
        let mut rows: BTreeMap<(&str, usize), Value> = BTreeMap::new();
        for (table, leaf, roll) in picks {
            let in_table: Vec<&Leaf> = expected.keys().filter(|leaf| leaf.0 == *table.get(&names)).collect();
            let leaf = (*leaf.get(&in_table)).clone();
            let Some(value) = new_value(&leaf, &expected[&leaf], roll) else { continue };
            let (table, index, path) = &leaf;
            let (old_row, key) = (&TABLES[table][index], path.split('/').nth(1).unwrap());
            let row = rows.entry((table, *index)).or_insert_with(|| if whole_rows { old_row.clone() } else { json!({"id": old_row["id"]}) });
            row.as_object_mut().unwrap().entry(key).or_insert_with(|| old_row[key].clone());
            *row.pointer_mut(path).unwrap() = value.clone();
            expected.insert(leaf, value);
        }
        let mut tables: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
        rows.into_iter().for_each(|((table, _), row)| tables.entry(table).or_default().push(row));
        let edits = Edits::from_yaml(&romdelve::export::to_yaml(&json!({"tables": tables})).unwrap());

        let found = leaves(&stored_tables(&DEMO.with_edits(&edits).unwrap().game));
        let wrong: Vec<_> = expected.iter().filter(|(leaf, value)| found.get(*leaf) != Some(value)).collect();
        prop_assert!(wrong.is_empty() && found.len() == expected.len(), "{wrong:?}");
    }
}
