//! `cave_rules`.

use serde_json::{Value, json};

use crate::support::{Sandbox, demo_offset, real_images, rows};

const EDITS: &str =
    "tables: {cave_rules: [{id: 0, weapon: 42, blue: 64, iris: 128, providence_floor: 3, last_floor: 10}]}";

fn rules(sandbox: &Sandbox, image: &str) -> Value {
    sandbox.tables(&format!("{image} --table cave_rules"))["cave_rules"][0].take()
}

#[test]
fn the_demo_has_the_retail_odds_but_no_rolls_for_a_whole_floors_luck() {
    let expected = json!({
        "id": 0, "weapon": 82, "equipment": 45, "spell": 30, "blue": 5, "restorative": 58, "consumable": 36,
        "iris": 5, "healing_tile": null, "crowded_room": null, "providence_floor": 21, "last_floor": 99,
    });
    assert_eq!(rules(&Sandbox::new(), "--demo"), expected);
}

#[test]
fn edited_rules_are_those_of_the_odds_and_of_the_cartridges_code() {
    let sandbox = Sandbox::with("edits.yaml", EDITS);
    let edited = "--demo --edits edits.yaml";
    let row = rules(&sandbox, edited);
    assert_eq!(["weapon", "equipment", "blue", "consumable"].map(|key| &row[key]), [42, 45, 64, 17]);

    let odds = sandbox.json(&format!("cave odds {edited} --floor 3"));
    let blue = rows(&odds["chests"]).filter(|row| row["kind"] == "blue");
    assert_eq!(blue.map(|row| row["chance"].as_f64().unwrap()).sum::<f64>(), 0.25);
    assert_eq!([&odds["iris"]["roll"], &odds["left_out"]], [&json!(0.5), &json!([])]);
    assert_eq!(sandbox.json(&format!("cave where {edited} item:45"))["floors"][0]["floor"], 3);

    let emulated = |floor: u8| sandbox.json(&format!("cave floor {edited} --floor {floor} --engine emulated"));
    assert!(emulated(9)["stairs"].is_object() && emulated(10)["stairs"].is_null());
    let stats = sandbox.json(&format!("cave stats {edited} --floor 1 --skips 0-199 --engine emulated"));
    assert!(["iris", "blue"].iter().zip(0..).all(|(what, row)| {
        stats["counts"][row]["what"] == *what && stats["counts"][row]["share"].as_f64().unwrap() > 0.2
    }));
}

#[test]
fn rules_that_the_game_cannot_follow_are_refused() {
    for (fields, cause) in [
        ("blue: 42", "add up to 257"),
        ("weapon: 0", "1 or more"),
        ("last_floor: 100", "2 to 99"),
        ("last_floor: 1", "2 to 99"),
        ("iris: 256", "0 to 255"),
        ("iris: null", "give a number"),
        ("healing_tile: 9", "has no such number"),
        ("consumable: 1", "derived"),
    ] {
        let sandbox = Sandbox::with("edits.yaml", format!("tables: {{cave_rules: [{{id: 0, {fields}}}]}}"));
        sandbox.run("patch --demo --edits edits.yaml -o out.sfc").refused(&["cave_rules", cause]);
    }
}

#[test]
fn a_number_in_code_that_is_not_recognised_is_neither_stated_nor_changed() {
    // The comparison with the weapon's threshold, which becomes a load.
    let at = demo_offset([0xC9, 174, 0xB0]);
    let sandbox = Sandbox::with_hack(&[(at, &[0xA9])]);
    assert!(rules(&sandbox, "hack.sfc --allow-modified")["weapon"].is_null());
    sandbox.write("edits.yaml", EDITS);
    sandbox.run("patch hack.sfc --allow-modified --edits edits.yaml -o out.sfc").refused(&["a chest's contents"]);
}

#[test]
#[ignore = "needs the game and its hacks"]
fn each_real_image_keeps_the_native_engine_under_new_rules() {
    let sandbox = Sandbox::with("edits.yaml", EDITS.replace("iris:", "healing_tile: 200, crowded_room: 99, iris:"));
    for path in real_images() {
        let stats = |engine: &str| {
            let options = "--edits edits.yaml --floor 5 --skips 0-99 --engine";
            sandbox.json(&format!("cave stats {} {options} {engine}", path.display()))["counts"].take()
        };
        let counts = stats("native");
        assert_eq!(counts, stats("emulated"), "{path:?}");
        assert!(counts[3]["what"] == "healing-tile" && counts[3]["count"].as_u64().unwrap() > 50, "{path:?}");
    }
}
