//! What earlier releases wrote must open, whole. These fixtures are never written again.

use std::collections::BTreeSet;

use romdelve::diff::Diff;
use romdelve::games::lufia2::{Edits, Lufia2};
use romdelve::{Game, export};
use serde_json::{Value, json};

use super::leaves::{TABLES, leaves, new_value};
use super::{changes, image};
use crate::support::*;

const EXPORT: &str = include_str!("../../../fixtures/format-1/demo.yaml");

/// The demo with other numbers and names in every stored table, each taking the room of the old one.
fn scrambled() -> Lufia2 {
    let mut tables = TABLES.clone();
    for (leaf, old) in leaves(&TABLES) {
        let new = match &old {
            Value::String(name) => Some(json!(name.to_uppercase())),
            Value::Number(_) => new_value(&leaf, &old, 7),
            _ => None,
        };
        let (table, index, path) = leaf;
        if let Some(new) = new {
            *tables.get_mut(table).unwrap()[index].pointer_mut(&path).unwrap() = new;
        }
    }
    DEMO_GAME.with_edits(&Edits::from_yaml(&export::to_yaml(&json!({"tables": tables})).unwrap())).unwrap().game
}

#[test]
fn the_first_export_changes_nothing_in_a_scrambled_demo_and_restores_it_without_its_source() {
    let changed_tables = |game: &Lufia2| {
        let [old, new] = [&*DEMO_GAME, game].map(|game| Game::Lufia2(game.clone()));
        let diff = Diff::between(&old, &new, &[]).unwrap();
        diff.changes.iter().map(|change| change.table).collect::<BTreeSet<_>>()
    };
    let scrambled = scrambled();
    assert!(changed_tables(&scrambled).len() >= 30, "{:?}", changed_tables(&scrambled));
    assert!(scrambled.with_edits(&Edits::from_yaml(EXPORT)).unwrap().game.image() == scrambled.image());
    let mut every_value: Value = serde_yaml::from_str(EXPORT).unwrap();
    every_value.as_object_mut().unwrap().remove("source");
    assert!(
        scrambled.with_edits(&Edits::from_yaml(&every_value.to_string())).unwrap().game.image() == DEMO_GAME.image()
    );
}

/// Asserts that `new` has all that `old` has.
fn assert_within(old: &Value, new: &Value, path: &str) {
    match old {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, old)| assert_within(old, &new[key], &format!("{path}.{key}")))
        }
        Value::Array(list) => {
            (0..).zip(list).for_each(|(at, old)| assert_within(old, &new[at], &format!("{path}[{at}]")))
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn every_table_and_key_of_the_first_export_is_still_written_with_its_value() {
    let first: Value = serde_yaml::from_str(EXPORT).unwrap();
    assert_eq!((&first["format"], first["tables"].as_object().unwrap().len()), (&json!(1), 37));
    assert_within(&first["tables"], &DEMO_DOCUMENT["tables"], "tables");
}

/// Each holds what that commit wrote for the demo: `export.yaml`, `export.json`, `sheets` and `art`.
const RELEASES: [&[u8]; 2] =
    [include_bytes!("../../../fixtures/stored/3644988.zip"), include_bytes!("../../../fixtures/stored/4a2a757.zip")];

fn unpacked(release: &[u8]) -> Sandbox {
    let sandbox = Sandbox::with_hack(&[(demo_offset("Dusk Moth") + 17, &[99])]);
    zip::ZipArchive::new(std::io::Cursor::new(release)).unwrap().extract(sandbox.path("")).unwrap();
    sandbox.succeeds("patch --demo hack.sfc -o hack.bps");
    sandbox
}

#[test]
fn what_each_release_exported_changes_only_what_was_edited_in_it() {
    for sandbox in RELEASES.map(unpacked) {
        let hack = sandbox.read("hack.sfc");
        assert!(image(&sandbox, "--demo --patch hack.bps --sprites art") == hack);
        for (edits, file) in [("export.yaml", ""), ("export.json", ""), ("sheets", "/monsters.csv")] {
            assert!(image(&sandbox, &format!("--demo --edits {edits}")) == DEMO, "{edits}");
            let file = format!("{edits}{file}");
            sandbox.write(&file, sandbox.text(&file).replace("Tar Slime", "Tar Slims"));
            let result = image(&sandbox, &format!("--demo --patch hack.bps --edits {edits}"));
            assert_eq!(changes(&hack, &result), [(demo_offset("Tar Slime") + 8, b's')], "{edits}");
        }
    }
}

#[test]
fn guts_that_were_exported_past_their_limit_are_no_edit() {
    let (slime, guts, hp) = (demo_offset("Dew Slime"), 27, 17);
    let sandbox = Sandbox::with_hack(&[(slime + guts, &[126])]);
    let hack = sandbox.read("hack.sfc");
    let source = json!({"game": "lufia2", "release": "demo", "md5": md5(&hack), "verified": false});
    for (mut row, changed) in [(json!({"hp": 5}), (slime + hp, 5)), (json!({"guts": 9}), (slime + guts, 9))] {
        (row["id"], row["effective"]) = (json!(0), json!({"guts": 252}));
        sandbox.write("old.json", json!({"format": 1, "source": source, "tables": {"monsters": [row]}}).to_string());
        assert_eq!(changes(&hack, &image(&sandbox, "hack.sfc --allow-modified --edits old.json")), [changed]);
    }
}

#[test]
fn a_stored_sheet_names_no_image_and_so_needs_one_when_the_dump_is_a_hack() {
    let sandbox = unpacked(RELEASES[1]);
    let command = "hack.sfc --allow-modified --edits sheets";
    sandbox.run(&format!("patch {command} -o out.sfc")).refused(&["does not say which image", "--base"]);
    sandbox.write("demo.sfc", DEMO);
    assert!(image(&sandbox, &format!("{command} --base demo.sfc")) == sandbox.read("hack.sfc"));
}

#[test]
fn a_stored_grown_image_reads_as_it_did_and_grows_again() {
    let sandbox = unpacked(RELEASES[1]);
    let stored: Value = serde_yaml::from_slice(&sandbox.read("grown.yaml")).unwrap();
    let tables = sandbox.tables("grown.sfc --allow-modified");
    assert_within(&stored["tables"], &tables, "tables");
    assert_eq!(list(&tables["maps"]).len(), 8);
    assert!(image(&sandbox, "grown.sfc --allow-modified --edits grown.yaml") == sandbox.read("grown.sfc"));

    sandbox.write("more.yaml", "tables: {monsters: [{id: 25, like: 24}], cave_blue_chests: [{id: 6, item: 2}]}");
    let more = sandbox.tables("grown.sfc --allow-modified --edits more.yaml");
    for table in ["monsters", "monster_scripts", "cave_blue_chests"] {
        assert_eq!(list(&more[table]).split_last().unwrap().1, list(&tables[table]), "{table}");
    }
    assert_eq!(image(&sandbox, "grown.sfc --allow-modified --edits more.yaml").len(), sandbox.read("grown.sfc").len());
}

#[test]
fn a_stored_spec_reads_as_it_did_and_takes_its_exports() {
    let sandbox = unpacked(RELEASES[1]);
    let game = "spec/turnip.sfc --spec spec/turnip.yaml";
    let stored: Value = serde_yaml::from_slice(&sandbox.read("spec/export.yaml")).unwrap();
    assert_eq!(sandbox.tables(game), stored["tables"]);
    for edits in ["spec/export.yaml", "spec/sheets"] {
        assert!(image(&sandbox, &format!("{game} --edits {edits}")) == sandbox.read("spec/turnip.sfc"));
    }
}
