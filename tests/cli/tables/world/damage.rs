//! A damaged world is an error with its map and address, and takes no released table with it.

use romdelve::snes::Offset;
use serde_json::Value;

use super::{columns, demo_position};
use crate::support::{Sandbox, demo_with};

fn hack(at: usize, bytes: &[u8]) -> Sandbox {
    Sandbox::with("hack.sfc", demo_with(&[(at, bytes)]))
}

fn address(offset: usize) -> String {
    Offset(offset).address().unwrap().to_string()
}

#[test]
fn damage_to_a_script_names_its_map_and_address() {
    let (gift, jump) = (demo_position(&[0x20, 4, 3]), demo_position(&[0x1A, 3, 0x1C]) + 2);
    let (replay, word) = (demo_position(b"Mind the") - 4, demo_position(b"That key") - 1);
    let cases: [(_, _, _, &[u8], _); 6] = [
        ("event_scripts", gift, 0, &[0xCD], "the invalid opcode $CD"),
        ("gifts", gift, 0, &[0x21], "item 260, which does not exist"),
        ("event_scripts", jump, 1, &[0x00, 0x10], "leaves its block"),
        ("messages", replay, 2, &[1, 0], "a replay that loops"),
        ("event_scripts", replay, 2, &[1, 0], "a replay that loops"),
        ("messages", word, 1, &[0x90], "word 528, which the dictionary lacks"),
    ];
    for (table, instruction, within, bytes, cause) in cases {
        let run = hack(instruction + within, bytes).run(&format!("extract hack.sfc --allow-modified --table {table}"));
        run.refused(&["hack.sfc", "map 3", &address(instruction), cause]);
    }
}

#[test]
fn a_plain_extract_leaves_out_what_damaged_scripts_give_and_says_so() {
    let run = hack(demo_position(&[0x20, 4, 3]), &[0xCD]).run("extract hack.sfc --allow-modified --format json");
    let tables = &run.json(0)["tables"];
    for table in ["gifts", "field_monsters", "messages", "event_scripts"] {
        assert!(tables.get(table).is_none() && run.stderr.contains(&format!("left out {table}")), "{}", run.stderr);
    }
    for table in ["shops", "boss_formations"] {
        assert_eq!(tables[table][0].get("maps"), Some(&Value::Null));
    }
    assert!(run.stderr.contains("`maps` is null"), "{}", run.stderr);
    assert_eq!((&tables["maps"][3]["name"], &tables["chests"][0]["x"]), (&"Fernby".into(), &2.into()));
}

#[test]
fn a_damaged_header_takes_only_its_own_chests_positions() {
    let header = demo_position(&[0, 9, 15, 12, 16, 0xF0]) - 44;
    let sandbox = hack(header, &[0xFF, 0xFF]);
    let run = sandbox.run("extract hack.sfc --allow-modified --table chests --format json");
    let chests = run.json(0)["tables"]["chests"].take();
    assert_eq!(columns(chests.as_array().unwrap(), "x"), serde_json::json!([[2], [21], [null]]));
    assert!(run.stderr.contains("`x` and `y` are null"), "{}", run.stderr);
    sandbox.run("extract hack.sfc --allow-modified --table maps").refused(&["map 3", &address(header), "65535 bytes"]);
}

#[test]
fn a_map_of_absurd_size_is_refused_and_the_atlas_can_do_without_it() {
    let size = demo_position(&[23, 16]);
    for absurd in [[127, 127], [0, 16]] {
        let sandbox = hack(size, &absurd);
        let cause = format!("{} x {} tiles", absurd[0], absurd[1]);
        sandbox.run("extract hack.sfc --allow-modified --table maps").refused(&["map 3", "$95:", &cause]);
        sandbox.run("map hack.sfc --allow-modified 3 -o out.png").refused(&["map 3", "$95:", &cause]);
        assert!(!sandbox.path("out.png").exists());
    }
}

#[test]
fn a_hack_of_the_code_that_finds_the_world_is_judged_as_any_other() {
    let sandbox = hack(demo_position(&[0xBF, 0x10, 0x80, 0x92]), &[0xEA; 64]);
    let verdict = sandbox.run("verify hack.sfc --format json").json(1);
    assert!(!verdict.to_string().contains("map_"), "{verdict}");
    let run = sandbox.run("extract hack.sfc --allow-modified --format json");
    assert_eq!(run.json(0)["tables"]["shops"][0]["items"][0]["name"], "Dew drop");
    assert!(run.stderr.contains("left out maps: cannot find table map_directory"), "{}", run.stderr);
}

#[test]
fn the_first_releases_demo_has_no_world_and_still_extracts() {
    let image = include_bytes!("../../../../fixtures/demo/first-release.sfc.gz");
    let run = Sandbox::with("old.gz", image).run("extract old.gz --format json");
    let tables = &run.json(0)["tables"];
    assert_eq!((&tables["chests"][2]["item"]["name"], &tables["chests"][2]["x"]), (&"Gate key".into(), &Value::Null));
    assert!(run.stderr.contains("left out maps") && !run.stderr.contains("not a known image"), "{}", run.stderr);
    let game = romdelve::Dump::from_bytes(image.to_vec()).unwrap().open(Default::default()).unwrap();
    assert_eq!(game.into_lufia2().unwrap().resource_count(), 11);
}

#[test]
fn dialogue_stays_text_in_a_listing_and_in_a_spreadsheet() {
    let sandbox = hack(demo_position(b"Home again!"), b"=\"a\" ; \\ \x1B!");
    let scripts = sandbox.json("extract hack.sfc --allow-modified --table event_scripts");
    let warp = scripts["tables"]["event_scripts"].as_array().unwrap().iter().find(|script| script["kind"] == "warp");
    assert_eq!(warp.unwrap()["script"][0], r#"say_selan "=\"a\" \; \\ {byte 27}!" end"#);
    let csv = sandbox.run("extract hack.sfc --allow-modified --table messages --format csv").stdout;
    assert!(csv.contains(r#""'=""a"" ; \ {byte 27}!""#), "{csv}");
}
