//! The demo's stored values, one by one, for tests that edit any of them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use romdelve::games::lufia2::Lufia2;
use serde_json::{Value, json};

use crate::support::DEMO_GAME;

/// Keys that are derived, or that cannot take just any small number.
const SKIPPED: [&str; 11] = [
    "effective",
    "script",
    "script_offset",
    "script_offsets",
    "attack_script_offset",
    "defense_script_offset",
    "map",
    "maps",
    "subject",
    "table",
    "text",
];
/// Tables whose `name` is another table's.
const LABELLED: [&str; 3] = ["characters", "character_growth", "experience_seeds"];

/// A table, a row's index, and a JSON pointer within the row.
pub type Leaf = (&'static str, usize, String);

pub static TABLES: LazyLock<BTreeMap<&str, Value>> = LazyLock::new(|| stored_tables(&DEMO_GAME));

pub fn stored_tables(game: &Lufia2) -> BTreeMap<&'static str, Value> {
    let stored = game.tables().into_iter().filter(|table| table.place().unwrap().is_some());
    stored.map(|table| (table.name(), json!(table.rows().unwrap()))).collect()
}

/// Every number, name and list of flags. A ref counts as its id.
pub fn leaves(tables: &BTreeMap<&'static str, Value>) -> BTreeMap<Leaf, Value> {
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
            found.retain(|(path, _)| path != "/x" && path != "/y");
            all.extend(found.into_iter().map(|(path, value)| ((table, index, path), value)));
        }
    }
    all
}

/// A value that the leaf can take, if it is of a kind that can change in place.
pub fn new_value((table, _, path): &Leaf, old: &Value, roll: u8) -> Option<Value> {
    if is_part_of_a_battles_picture(table, path) {
        return None;
    }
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

/// The game has limits on these, which a value chosen by chance would be past.
fn is_part_of_a_battles_picture(table: &str, path: &str) -> bool {
    match table {
        "monsters" => ["/sprite", "/palette"].contains(&path),
        "boss_formations" => ["/positions", "/slots", "/unknown_23"].iter().any(|field| path.starts_with(field)),
        _ => table == "sprite_sizes",
    }
}
