//! What holds for every stored table.

use serde_json::{Value, json};

use crate::edit::{Build, InHand};
use crate::games::lufia2::{Edits, Lufia2, test_images};
use crate::table::{Draft, Names, Ref, Shape, Table};

/// Calls `check` with each stored row.
fn each_draft(game: &Lufia2, mut check: impl FnMut(&Table, u32, &dyn Draft)) {
    let names = game.names();
    for table in names.tables() {
        let Some(store) = table.reader.store(&names).unwrap() else { continue };
        for (index, id) in store.ids().into_iter().enumerate() {
            check(table, id, store.draft(index).unwrap().as_ref());
        }
    }
}

/// How many records were read, written and found to be the image's own bytes.
fn round_trips(game: &Lufia2) -> usize {
    let mut records = 0;
    each_draft(game, |table, id, draft| {
        for piece in draft.pieces().unwrap() {
            assert_eq!(piece.bytes, game.image()[piece.offsets()], "{} {id}", table.name());
        }
        records += 1;
    });
    records
}

#[test]
fn every_demo_record_writes_back_to_its_own_bytes() {
    assert!(round_trips(&Lufia2::demo().unwrap()) > 400);
}

#[test]
#[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
fn every_real_record_writes_back_to_its_own_bytes() {
    for game in test_images::retail_and_hacks() {
        assert!(round_trips(&game) > 3500, "{:?}", game.verification().name);
    }
}

/// The sizes are those that the game's readers step by.
#[test]
fn records_of_fixed_size_have_that_size() {
    let sizes = [
        ("cave_formations", 1),
        ("formations", 8),
        ("boss_formations", 30),
        ("sprite_sizes", 2),
        ("spells", 19),
        ("chests", 3),
        ("capsule_monsters", 41),
        ("characters", 14),
        ("character_growth", 112),
    ];
    let mut found = Vec::new();
    each_draft(&Lufia2::demo().unwrap(), |table, _, draft| {
        found.push((table.name(), draft.pieces().unwrap()[0].bytes.len()));
    });
    for (table, size) in sizes {
        assert!(found.contains(&(table, size)), "{table}");
    }
}

/// `old` with all of it at the far end of what its description allows, and its lists no longer.
fn extreme(names: &Names, shape: &Shape, old: &Value) -> Value {
    let other_row = |table, old_id: &Value| names.all(table).iter().rfind(|row| *old_id != row.id).unwrap();
    match (shape.required(), old) {
        (_, Value::Null) | (Shape::Offset(_), _) => old.clone(),
        (Shape::Number(range), _) => json!(if old == range.end() { range.start() } else { range.end() }),
        (Shape::Id { table, .. }, _) => json!(other_row(table, old).id),
        (Shape::Ref(table), _) => other_row(table, &old["id"]).to_value(),
        (Shape::Text | Shape::Prose, Value::String(text)) => json!(if text.is_empty() { "" } else { "Q" }),
        // The top bit, since a shop's lower ones say which lists it has.
        (Shape::Flags(flags), Value::Array(set)) => match set.split_last() {
            Some((last, others)) if last.as_str() == flags.last().map(String::as_str) => json!(others),
            _ => set.iter().cloned().chain([json!(flags.last())]).collect(),
        },
        (Shape::List { of, .. }, Value::Array(old)) => old.iter().map(|old| extreme(names, of, old)).collect(),
        (Shape::Record(fields), _) => {
            fields.iter().map(|field| (&field.key, extreme(names, &field.shape, &old[&field.key]))).collect()
        }
        (shape, _) => panic!("a stored field cannot be {shape:?}; does it lack Rule::Derived?"),
    }
}

/// This fails for a field that is not written back and lacks `Rule::Derived`, or has few bits and lacks `Rule::AtMost`.
#[test]
fn every_stored_field_takes_what_its_description_allows() {
    let game = Lufia2::demo().unwrap();
    let names = game.names();
    let mut tried = Vec::new();
    each_draft(&game, |table, id, draft| {
        let (name, old) = (table.name(), draft.value().unwrap());
        let is_stored = |key: &str| key != "id" && !table.reader.writer().keys().contains(&key);
        for field in table.shape().fields().iter().filter(|field| is_stored(&field.key) && !field.is_derived) {
            let (key, new) = (&field.key, extreme(&names, &field.shape, &old[&field.key]));
            if new == old[key] || tried.contains(&(name, key.clone())) {
                continue;
            }
            tried.push((name, key.clone()));
            let edits = Edits::from_yaml(&json!({"tables": {name: [{"id": id, key: new}]}}).to_string());
            // The game's limits are not checked, since many of these values are past them.
            let edited = Build::of(&edits, &InHand { steps: vec![&game], given: Vec::new(), built_in: None }).game;
            let rows = edited.names().table(name).unwrap().rows().unwrap().to_values().unwrap();
            assert_eq!(rows.iter().find(|row| row["id"] == id).unwrap()[key], new, "{name} {id} {key}");
        }
    });
    assert!(tried.len() > 100);
}

/// Holds one value, and all that is in it, to its description.
fn assert_described(names: &Names, path: &str, shape: &Shape, value: &Value) {
    match (shape.required(), value) {
        (_, Value::Null) => assert_ne!(shape, shape.required(), "{path} is null"),
        (Shape::Ref(table), _) => {
            let row = Ref::from_value(value).unwrap();
            assert_eq!(names.get(table, row.id), Some(&row), "{path} is not a row of {table:?}; see Rule::RefTo");
        }
        (Shape::Number(_), _) => assert!(!path.contains("offset"), "{path} lacks Rule::Offset"),
        (Shape::Real, _) => assert!(!path.ends_with("chance"), "{path} lacks Rule::Chance"),
        (Shape::Text, Value::String(text)) => assert!(!text.contains('\n'), "{path} lacks Rule::Prose"),
        (Shape::List { of, .. }, Value::Array(entries)) => {
            assert!(!entries.contains(&json!("end")), "{path} lacks Rule::Script");
            entries.iter().for_each(|entry| assert_described(names, path, of, entry));
        }
        (Shape::Record(_) | Shape::Map(_), Value::Object(parts)) => {
            parts
                .iter()
                .for_each(|(key, part)| assert_described(names, &format!("{path}.{key}"), shape.part(key), part));
        }
        _ => {}
    }
}

#[test]
fn every_value_is_what_its_description_says_and_every_name_is_its_rows() {
    let game = Lufia2::demo().unwrap();
    let names = game.names();
    for table in names.tables() {
        for row in table.rows().unwrap().to_values().unwrap() {
            assert_described(&names, table.name(), table.shape(), &row);
            let id = row["id"].as_u64().unwrap() as u16;
            let (holder, name) = match table.shape().part("name") {
                Shape::NameOf(other) => (other.as_str(), &row["name"]),
                Shape::Text => (table.name(), &row["name"]),
                _ => continue,
            };
            assert_eq!(json!(names.get(holder, id).unwrap().name), *name, "{} {id}", table.name());
        }
    }
}
