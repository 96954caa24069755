//! The image's own code is the authority.

use romdelve::snes::Address;
use serde_json::json;

use crate::support::{DEMO, Sandbox, column};

/// Where the demo's spec says that `key`, an entry point or operand of the cave's code, is.
fn code_offset(key: &str) -> usize {
    let spec = include_str!("../../../specs/lufia2/demo-cave.yaml");
    let line = spec.lines().find(|line| line.trim_start().starts_with(&format!("{key}:"))).unwrap();
    line.split('"').nth(1).unwrap().parse::<Address>().unwrap().offset().unwrap().0
}

fn with_a_die_of_two() -> Sandbox {
    let pick = code_offset("pick");
    let load_six = DEMO[pick..].windows(2).position(|bytes| bytes == [0xA9, 6]).unwrap();
    Sandbox::with_hack(&[(pick + load_six + 1, &[2])])
}

#[test]
fn a_changed_operand_changes_the_pick_and_rules_out_the_native_engine() {
    let sandbox = with_a_die_of_two();
    let draws = sandbox.json("cave rng hack.sfc --allow-modified --count 30");
    let picks = sandbox.json("cave pick hack.sfc --allow-modified --floor 5 --count 30");
    let rolls: Vec<u64> = draws["bytes"].as_array().unwrap().iter().map(|draw| draw.as_u64().unwrap() / 128).collect();
    assert_eq!(column(&picks["picks"], "roll"), json!(rolls));
    assert_eq!([&draws["engine"], &picks["engine"]], ["native", "emulated"]);
    sandbox.run("cave pick hack.sfc --allow-modified --floor 5 --engine native").refused(&["enemy pick"]);
    sandbox.run("cave pick hack.sfc --floor 5").refused(&["--allow-modified"]);
}

#[test]
fn odds_that_a_hack_has_changed_are_left_out_and_named() {
    let sandbox = with_a_die_of_two();
    let odds = sandbox.json("cave odds hack.sfc --allow-modified --floor 5");
    assert!(odds["formations"].is_null() && odds["monsters"].is_null());
    assert_eq!(odds["chests"], sandbox.json("cave odds --demo --floor 5")["chests"]);
    assert!(odds["left_out"][0].as_str().unwrap().contains("enemy pick"));
    sandbox.run("cave where hack.sfc --allow-modified monster:1").refused(&["enemy pick"]);
    sandbox.run("extract hack.sfc --allow-modified --table cave_floors").refused(&["enemy pick"]);
    let all = sandbox.run("extract hack.sfc --allow-modified --format json");
    assert!(all.json(0)["tables"].get("cave_floors").is_none() && all.stderr.contains("left out cave_floors"));
}

#[test]
fn code_that_could_undo_a_roll_leaves_every_chance_out() {
    // Any byte of the floor's own code will do: here, its mask on the frame counter.
    let sandbox = Sandbox::with_hack(&[(code_offset("floor") + 3, &[0x0F])]);
    let odds = sandbox.json("cave odds hack.sfc --allow-modified --floor 60");
    assert!(["formations", "monsters", "chests", "iris", "providence"].iter().all(|part| odds[part].is_null()));
    assert!(odds["left_out"][3].as_str().unwrap().contains("the routine that makes a floor"));
    sandbox.run("cave where hack.sfc --allow-modified item:45").refused(&["makes a floor"]);
    sandbox.run("extract hack.sfc --allow-modified --table cave_floors").refused(&["makes a floor"]);
    assert_eq!(sandbox.json("cave pick hack.sfc --allow-modified --floor 5")["engine"], "native");
}

#[test]
fn every_command_follows_the_images_final_floor() {
    let sandbox = Sandbox::with_hack(&[(code_offset("final_floor"), &[30])]);
    let json = |command: &str| sandbox.json(&format!("{command} hack.sfc --allow-modified"));
    assert!(json("cave floor --floor 30")["stairs"].is_null() && json("cave floor --floor 29")["stairs"].is_object());
    assert_eq!(json("cave odds --floor 29"), sandbox.json("cave odds --demo --floor 29"));
    let found = sandbox.json("cave where hack.sfc --allow-modified item:45");
    assert_eq!(column(&found["floors"], "floor"), json!(Vec::from_iter(21..30)));
    let rows = &json("extract --table cave_floors")["tables"]["cave_floors"];
    assert_eq!(column(rows, "id"), json!(Vec::from_iter(1..30)));
    for (command, allowed) in [
        ("odds --floor 30", "1-29"),
        ("odds --floors 20-40", "1-29"),
        ("pick --floor 30", "1-29"),
        ("floor --floor 31", "1 to 30"),
        ("stats --floor 31 --skips 0-1", "1 to 30"),
    ] {
        sandbox.run(&format!("cave {command} hack.sfc --allow-modified")).refused(&[allowed]);
    }
    sandbox.succeeds("report hack.sfc --allow-modified -o guide.html");
    let guide = sandbox.text("guide.html");
    assert!(guide.contains(r#""last_floor":29"#) && guide.contains(r#""final_floor":{"floor":30"#));
}

#[test]
fn an_odds_byte_is_read_from_the_image() {
    let sandbox = Sandbox::with_hack(&[(code_offset("iris_chance"), &[64])]);
    let odds = sandbox.json("cave odds hack.sfc --allow-modified --floor 5");
    assert_eq!([&odds["iris"]["roll"], &odds["left_out"]], [&json!(0.25), &json!([])]);
}

#[test]
fn code_that_reads_a_table_elsewhere_than_its_anchor_is_not_recognised() {
    let operand = code_offset("formations");
    let sandbox = Sandbox::with_hack(&[(operand, &[DEMO[operand].wrapping_add(8)])]);
    let moved = sandbox.json("cave lineup hack.sfc --allow-modified --formation 3");
    assert_eq!(moved["engine"], "emulated");
    assert_eq!(moved["enemies"], sandbox.json("cave lineup --demo --formation 4")["enemies"]);
}

#[test]
fn a_changed_generator_is_emulated_even_for_skips() {
    // LDA #$07, RTL
    let sandbox = Sandbox::with_hack(&[(code_offset("draw"), &[0xA9, 7, 0x6B])]);
    assert_eq!(sandbox.json("cave rng hack.sfc --allow-modified --count 2 --skip 20000")["bytes"], json!([7, 7]));
    sandbox.run("cave rng hack.sfc --allow-modified --skip 10000001").refused(&["10000000"]);
}

#[test]
fn code_that_cannot_finish_is_an_error_with_its_address() {
    for (code, causes) in [
        (&[0x80, 0xFE][..], ["$83:9A1C", "did not return"]),
        (&[0xEA, 0xAF, 0x40, 0x21, 0x00], ["$83:9A1D", "read $00:2140"]),
        (&[0x8F, 0x0B, 0x42, 0x00], ["$83:9A1C", "wrote to $00:420B"]),
        (&[0xAF, 0x00, 0x80, 0xC0], ["$C0:8000", "past the end"]),
        (&[0xDB], ["$83:9A1C", "halted"]),
    ] {
        let sandbox = Sandbox::with_hack(&[(code_offset("pick"), code)]);
        sandbox.run("cave pick hack.sfc --allow-modified --floor 1").refused(&causes);
    }
}

#[test]
fn a_search_that_fails_names_its_case_and_writes_nothing() {
    let sandbox = Sandbox::with_hack(&[(code_offset("pick"), &[0xDB])]);
    for rest in ["search --has iris --format json", "search --has iris -o hits.txt", "stats --frame 0"] {
        sandbox
            .run(&format!("cave {rest} hack.sfc --allow-modified --floor 1 --skips 0-99"))
            .refused(&["$83:9A1C", "with seed 150, skip "]);
    }
    assert!(!sandbox.path("hits.txt").exists());
}
