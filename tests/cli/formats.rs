//! `tables`, and the forms in which `extract` writes them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{DEMO_DOCUMENT, Sandbox, demo_offset};

fn with_damaged_monsters() -> Sandbox {
    Sandbox::with_hack(&[(demo_offset("Dusk Moth"), &[1])])
}

#[test]
fn tables_lists_what_extract_writes() {
    let (listing, document) = (Sandbox::new().json("tables --demo"), &*DEMO_DOCUMENT);
    let listed = listing["tables"].as_array().unwrap();
    assert!(listed.contains(&json!({"name": "cave_formations", "address": "$94:D95C", "offset": 678236, "rows": 200})));
    assert_eq!(listed.len(), document["tables"].as_object().unwrap().len());
    for entry in listed {
        let rows = document["tables"][entry["name"].as_str().unwrap()].as_array().unwrap();
        assert_eq!(entry["rows"], rows.len());
        assert!(rows.is_sorted_by(|a, b| a["id"].as_u64() < b["id"].as_u64()), "diff needs unique ids: {entry}");
    }
}

#[test]
fn a_folder_gets_one_document_for_each_table() {
    let sandbox = Sandbox::new();
    let whole = &*DEMO_DOCUMENT;
    sandbox.succeeds("extract --demo --format json -o new/out");
    let tables = whole["tables"].as_object().unwrap();
    assert_eq!(fs::read_dir(sandbox.path("new/out")).unwrap().count(), tables.len());
    for (name, rows) in tables {
        let document: Value = serde_json::from_slice(&sandbox.read(&format!("new/out/{name}.json"))).unwrap();
        assert_eq!(document, json!({"format": 1, "source": whole["source"], "tables": {name: rows}}));
    }
}

#[test]
fn tables_marks_a_damaged_table_and_lists_the_rest() {
    let listing = with_damaged_monsters().json("tables hack.sfc --allow-modified");
    let entry = |name| listing["tables"].as_array().unwrap().iter().find(|entry| entry["name"] == name).unwrap();
    assert!(entry("monsters")["rows"].is_null() && entry("monsters")["problem"].as_str().unwrap().contains("row 1"));
    assert_eq!(entry("cave_formations")["rows"], 200);
}

#[test]
fn a_damaged_table_stops_extract_unless_it_is_skipped() {
    let sandbox = with_damaged_monsters();
    sandbox.run("extract hack.sfc --allow-modified -o out").refused(&["monsters, row 1", "--skip-damaged", "--table"]);
    assert!(!sandbox.path("out").exists());
    let run = sandbox.run("extract hack.sfc --allow-modified --skip-damaged -o out");
    assert!(run.code == 0 && run.stderr.contains("left out monsters"), "{run:?}");
    assert!(sandbox.path("out/items.yaml").exists() && !sandbox.path("out/monsters.yaml").exists());
    sandbox.run("extract hack.sfc --allow-modified --skip-damaged --table monsters").refused(&["row 1"]);
}

#[test]
fn csv_has_a_column_to_each_field_and_no_formula() {
    let sandbox = Sandbox::with_hack(&[(demo_offset("Dew Slime"), b"=SUM(1,\"2\")")]);
    sandbox.succeeds("extract hack.sfc --allow-modified --format csv -o out");
    let mut monsters = csv::Reader::from_path(sandbox.path("out/monsters.csv")).unwrap();
    let slime: BTreeMap<String, String> = monsters.deserialize().next().unwrap().unwrap();
    let cells = ["name", "hp", "drop.item.id", "effective.drop_chance"].map(|column| slime[column].as_str());
    assert_eq!(cells, ["'=SUM(1,\"2\")", "8", "1", "0.1"]);
    for file in fs::read_dir(sandbox.path("out")).unwrap() {
        for record in csv::Reader::from_path(file.unwrap().path()).unwrap().records() {
            assert!(record.unwrap().iter().all(|cell| !cell.starts_with('=')));
        }
    }
}

#[test]
fn a_table_that_repeats_anothers_id_and_name_has_one_foreign_key_to_it() {
    let sql = Sandbox::new().succeeds("extract --demo --table items --table item_effects --format sql").stdout;
    let (_, effects) = sql.split_once(r#"CREATE TABLE "item_effects" ("#).unwrap();
    let columns = effects.split("\n)").next().unwrap();
    assert_eq!(columns.matches(r#"FOREIGN KEY ("id") REFERENCES "items" ("id")"#).count(), 1, "{columns}");
}

#[test]
fn standard_output_takes_one_csv_table_or_any_number_for_people() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .run("extract --demo --format csv --table cave_formations")
            .stdout
            .starts_with("id,formation,#source\n0,")
    );
    sandbox.run("extract --demo --format csv").refused(&["--table", "-o"]);
    let text = sandbox.run("extract --demo --format table --table spells,formations").stdout;
    assert!(text.starts_with("spells\nid  name") && text.contains("Dew Slime (0)"), "{text}");
}

/// Holds `specs/schemas/GAME` to the schemas of `source`'s tables; `REFRESH_SCHEMAS=1` rewrites it.
#[track_caller]
pub fn assert_schemas_are_current(sandbox: &Sandbox, source: &str, game: &str) {
    sandbox.succeeds(&format!("extract {source} --format schema -o schemas"));
    let files_in = |folder: &Path| -> BTreeMap<_, _> {
        let files = fs::read_dir(folder).into_iter().flatten().map(Result::unwrap);
        files.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).collect()
    };
    let made = files_in(&sandbox.path("schemas"));
    let committed = Path::new(env!("CARGO_MANIFEST_DIR")).join("specs/schemas").join(game);
    if std::env::var_os("REFRESH_SCHEMAS").is_some() {
        fs::create_dir_all(&committed).unwrap();
        files_in(&committed).keys().for_each(|name| fs::remove_file(committed.join(name)).unwrap());
        made.iter().for_each(|(name, content)| fs::write(committed.join(name), content).unwrap());
    }
    assert!(made == files_in(&committed), "specs/schemas/{game} is stale; run REFRESH_SCHEMAS=1 cargo test schemas");
    for (file, schema) in &made {
        let schema: Value = serde_json::from_slice(schema).unwrap();
        let types = schema["$defs"].as_object().unwrap().values();
        for (key, field) in types.filter_map(|it| it["properties"].as_object()).flatten() {
            assert!(field["description"].is_string(), "{file:?}: {key} needs a doc comment");
            let is_ref = field.to_string().contains("\"#/$defs/Ref\"") && field["x-refers-to-table-in"].is_null();
            let target = field["x-refers-to"].as_str().or(field["x-name-of"].as_str());
            let is_a_table = |table| committed.join(format!("{table}.schema.json")).exists();
            assert!(target.map_or(!is_ref, is_a_table), "{file:?}: {key} needs a Rule that names a table");
        }
    }
}

#[test]
fn the_schemas_of_lufia2_are_current() {
    assert_schemas_are_current(&Sandbox::new(), "--demo", "lufia2");
}
