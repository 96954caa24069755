//! A damaged world is an error with its map and address, and takes no released table with it.

use serde_json::Value;

use super::columns;
use crate::support::{Sandbox, address, demo_offset, rows};

#[test]
fn damage_to_a_script_names_its_map_and_address() {
    let (gift, jump) = (demo_offset([0x20, 4, 3]), demo_offset([0x1A, 3, 0x1C]) + 2);
    let (replay, word) = (demo_offset(b"Mind the") - 4, demo_offset(b"That key") - 1);
    let cases: [(_, _, _, &[u8], _); 6] = [
        ("event_scripts", gift, 0, &[0xCD], "the invalid opcode $CD"),
        ("gifts", gift, 0, &[0x21], "item 260, which does not exist"),
        ("event_scripts", jump, 1, &[0x00, 0x10], "leaves its block"),
        ("messages", replay, 2, &[1, 0], "a replay that loops"),
        ("event_scripts", replay, 2, &[1, 0], "a replay that loops"),
        ("messages", word, 1, &[0x90], "word 528, which the dictionary lacks"),
    ];
    for (table, instruction, within, bytes, cause) in cases {
        let run = Sandbox::with_hack(&[(instruction + within, bytes)])
            .run(&format!("extract hack.sfc --allow-modified --table {table}"));
        run.refused(&["hack.sfc", "map 3", &address(instruction), cause]);
    }
}

#[test]
fn a_plain_extract_leaves_out_what_damaged_scripts_give_and_says_so() {
    let run = Sandbox::with_hack(&[(demo_offset([0x20, 4, 3]), &[0xCD])])
        .run("extract hack.sfc --allow-modified --format json");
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
    let header = demo_offset([0, 9, 15, 12, 16, 0xF0]) - 44;
    let sandbox = Sandbox::with_hack(&[(header, &[0xFF, 0xFF])]);
    let run = sandbox.run("extract hack.sfc --allow-modified --table chests --format json");
    let chests = run.json(0)["tables"]["chests"].take();
    assert_eq!(columns(chests.as_array().unwrap(), "x"), serde_json::json!([[2], [21], [null]]));
    assert!(run.stderr.contains("`x` and `y` are null"), "{}", run.stderr);
    sandbox.run("extract hack.sfc --allow-modified --table maps").refused(&["map 3", &address(header), "65535 bytes"]);
}

#[test]
fn a_map_of_absurd_size_is_refused_and_the_atlas_can_do_without_it() {
    let size = demo_offset([23, 16]);
    for absurd in [[127, 127], [0, 16]] {
        let sandbox = Sandbox::with_hack(&[(size, &absurd)]);
        let cause = format!("{} x {} tiles", absurd[0], absurd[1]);
        sandbox.run("extract hack.sfc --allow-modified --table maps").refused(&["map 3", "$95:", &cause]);
        sandbox.run("map hack.sfc --allow-modified 3 -o out.png").refused(&["map 3", "$95:", &cause]);
        assert!(!sandbox.path("out.png").exists());
    }
}

#[test]
fn a_hack_of_the_code_that_finds_the_world_is_judged_as_any_other() {
    let sandbox = Sandbox::with_hack(&[(demo_offset([0xBF, 0x10, 0x80, 0x92]), &[0xEA; 64])]);
    let verdict = sandbox.run("verify hack.sfc --format json").json(1);
    assert!(!verdict.to_string().contains("map_"), "{verdict}");
    let run = sandbox.run("extract hack.sfc --allow-modified --format json");
    assert_eq!(run.json(0)["tables"]["shops"][0]["items"][0]["name"], "Dew drop");
    assert!(run.stderr.contains("left out maps: cannot find table map_directory"), "{}", run.stderr);
}

#[test]
fn dialogue_stays_text_in_a_listing_and_in_a_spreadsheet() {
    let sandbox = Sandbox::with_hack(&[(demo_offset(b"Home again!"), b"=\"a\" ; \\ \x1B!")]);
    let scripts = sandbox.json("extract hack.sfc --allow-modified --table event_scripts");
    let warp = rows(&scripts["tables"]["event_scripts"]).find(|script| script["kind"] == "warp");
    assert_eq!(warp.unwrap()["script"][0], r#"say_selan "=\"a\" \; \\ {byte 27}!" end"#);
    let csv = sandbox.run("extract hack.sfc --allow-modified --table messages --format csv").stdout;
    assert!(csv.contains(r#""'=""a"" ; \ {byte 27}!""#), "{csv}");
}
