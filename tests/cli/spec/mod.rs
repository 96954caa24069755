//! Any SNES cartridge: reading and editing one by a spec, and patching one without.

mod built_in;
mod edits;
mod find;
mod layouts;
mod load;
mod mistakes;
mod patches;
mod published;
mod real;
mod routines;
mod text;

use serde_json::{Value, json};

use crate::specimens::{cartridge, interleaved, zip};
use crate::support::{DEMO, Sandbox, changed, md5};

const IMAGE: &[u8] = include_bytes!("../../../fixtures/spec/turnip.sfc");
const SPEC: &str = include_str!("../../../fixtures/spec/turnip.yaml");
const CHARACTERS: &str = include_str!("../../../fixtures/spec/turnip.tbl");
const ITEMS: usize = 0x1_2000;
const RIVALS: usize = 0x1_1000;

/// The example of the docs, as `game.sfc` and `specs/game.yaml`.
fn example() -> Sandbox {
    let sandbox = Sandbox::with("game.sfc", IMAGE);
    sandbox.write("specs/game.yaml", SPEC);
    sandbox.write("specs/turnip.tbl", CHARACTERS);
    sandbox
}

/// `image` as `game.sfc`, and as `game.yaml` a spec for it whose `tables` start on line 5.
fn described(image: &[u8], tables: &str) -> Sandbox {
    let sandbox = Sandbox::with("game.sfc", image);
    let md5 = md5(image);
    sandbox.write("game.yaml", format!("spec: 1\ngame: Some Game\nmd5: [{md5}]\ntables:\n{tables}\n"));
    sandbox
}

fn tables_in(sandbox: &Sandbox) -> Value {
    sandbox.tables("game.sfc --spec game.yaml")
}

/// The example's image with each `(offset, bytes)` written into it.
fn image_with(changes: &[(usize, &[u8])]) -> Vec<u8> {
    changed(IMAGE, changes)
}

#[test]
fn the_example_reads_as_it_was_built() {
    assert!(IMAGE == cartridge::turnip_racers());
    let document = example().json("extract game.sfc --spec specs/game.yaml");
    assert_eq!((&document["source"]["game"], &document["source"]["verified"]), (&json!("Turnip Racers"), &json!(true)));
    let (items, rivals) = (&document["tables"]["items"], &document["tables"]["rivals"]);
    assert_eq!(items[1], json!({"id": 1, "name": "Oil can", "price": 250, "kind": ["part"], "speed": -3}));
    assert_eq!(items[2], json!({"id": 2, "name": "Gold wheel", "price": 9000, "kind": ["part", "rare"], "speed": 12}));
    let prize = json!({"id": 2, "name": "Gold wheel"});
    assert_eq!(rivals[0], json!({"id": 0, "name": "Leek", "top_speed": 300, "prize": prize, "moves": [1, 1, 2, 0]}));
    assert_eq!(rivals[1], json!({"id": 1, "name": "Radish", "top_speed": 200, "prize": null, "moves": [4, 3, 2, 1]}));
}

#[test]
fn a_spec_gets_every_command_and_format() {
    let sandbox = example();
    let run = |line: &str| sandbox.run(&format!("{line} --spec specs/game.yaml"));
    let listed = run("tables game.sfc --format json").json(0);
    assert_eq!(listed["tables"][0], json!({"name": "items", "address": "$C1:2000", "offset": ITEMS, "rows": 4}));
    assert!(run("extract game.sfc --table rivals --format csv").stdout.contains("0,Leek,300,2,Gold wheel,1; 1; 2; 0,"));
    let schema = run("extract game.sfc --format schema").json(0);
    assert_eq!(schema["properties"]["tables"]["properties"]["items"]["items"]["properties"]["speed"]["minimum"], -128);

    sandbox.write("hack.sfc", image_with(&[(ITEMS + 10, &[11])]));
    assert_eq!(run("verify hack.sfc --format json").json(1)["status"], "modified");
    run("extract hack.sfc").refused(&["hack.sfc", "`md5`", "--allow-modified"]);
    let change = json!({"table": "items", "id": 0, "name": "Turnip", "field": "price", "old": 10, "new": 11});
    assert_eq!(run("diff game.sfc hack.sfc --allow-modified --format json").json(1)["changes"], json!([change]));
    sandbox.write("notes.txt", "Dear diary");
    run("extract notes.txt --allow-modified").refused(&["not a ROM"]);
}

#[test]
fn the_dump_may_be_in_any_form() {
    let sandbox = example();
    let (low, high) = IMAGE.split_at(0x1_0000);
    for file in
        [[&[7; 512], IMAGE].concat(), IMAGE.repeat(2), interleaved(IMAGE), zip(&[("a.u1", low), ("a.u2", high)])]
    {
        sandbox.write("dump", file);
        assert_eq!(sandbox.json("verify dump --spec specs/game.yaml")["size"], IMAGE.len());
    }
    sandbox.write("dump", interleaved(&image_with(&[(0, &[1])])));
    sandbox.run("extract dump --spec specs/game.yaml --allow-modified").refused(&["interleaved", "`mapping`"]);
}

#[test]
fn every_type_is_read_in_every_mapping() {
    let fields = "[{name: a, type: u24}, {name: b, type: u32}, {name: c, type: i16}, {name: d, type: bytes, length: 2},
        {name: e, type: flags, length: 2}, {name: f, type: i8, count: 2, none: $FF, offset: 14}]";
    let row = json!({"id": 0, "a": 0x03_0201, "b": 0xFFFF_FFFE_u32, "c": -2, "d": "0aff", "e": ["bit_0", "bit_9"], "f": [null, -128]});
    for (size, header, mode, at, offset) in [
        (0x2_0000, 0x7FC0, 0x20, "$01:FFF8", 0xFFF8),
        (0x2_0000, 0xFFC0, 0x21, "0x12345", 0x1_2345),
        (0x42_0000, 0x40_FFC0, 0x35, "$41:0010", 0x41_0010),
        (0x42_0000, 0x40_7FC0, 0x32, "$02:8000", 0x41_0000),
    ] {
        let mut image = cartridge::blank(size, header, mode);
        image[offset..][..16].copy_from_slice(b"\x01\x02\x03\xFE\xFF\xFF\xFF\xFE\xFF\x0A\xFF\x01\x02\x77\xFF\x80");
        let sandbox = described(&image, &format!("  all: {{at: {at}, rows: 1, fields: {fields}}}"));
        assert_eq!(tables_in(&sandbox)["all"][0], row, "{at}");
    }
}

#[test]
fn pointers_may_be_addresses_or_distances() {
    let mut image = cartridge::blank(0x2_0000, 0x7FC0, 0x20);
    image[0x8000..0x800B].copy_from_slice(b"\x00\x90\0\0\x01\x80\x02\x80\x82\0\0");
    (image[0x9000], image[0x1_0001], image[0x1_0002]) = (7, 8, 9);
    for (pointers, rows, values) in [
        ("{at: $81:8000, type: u16, none: 0}", 2, json!([{"id": 0, "value": 7}])),
        ("{at: $81:8000, type: u16, base: $01:0000}", 1, json!([{"id": 0, "value": 7}])),
        ("{at: $81:8004, type: u16, base: $81:8000}", 1, json!([{"id": 0, "value": 8}])),
        ("{at: $81:8006, type: u24}", 1, json!([{"id": 0, "value": 9}])),
    ] {
        let table = format!("  things: {{pointers: {pointers}, rows: {rows}, fields: [{{name: value, type: u8}}]}}");
        assert_eq!(tables_in(&described(&image, &table))["things"], values, "{pointers}");
    }
}

#[test]
fn a_table_that_a_hack_has_damaged_does_not_block_the_others() {
    let sandbox = example();
    for (damage, cause) in
        [((RIVALS, &[0xFF, 0xFF][..]), "past the end of the image"), ((RIVALS + 14, &[9]), "`none: 9`")]
    {
        sandbox.write("hack.sfc", image_with(&[damage]));
        let command = "extract hack.sfc --spec specs/game.yaml --allow-modified";
        sandbox.run(command).refused(&["table rivals", cause, "line"]);
        assert_eq!(sandbox.json(&format!("{command} --skip-damaged"))["tables"].as_object().unwrap().len(), 1);
    }
}

#[test]
fn verify_gives_an_unknown_cartridge_a_spec_that_works() {
    let sandbox = Sandbox::with("game.sfc", IMAGE);
    let said = sandbox.run("verify game.sfc").stdout;
    sandbox.write("game.yaml", &said[said.find("spec: 1").unwrap()..]);
    assert_eq!(tables_in(&sandbox)["header"][0]["title"], cartridge::TITLE);
    sandbox.run("extract game.sfc").refused(&["--spec"]);
}

#[test]
fn a_spec_is_used_in_place_of_a_built_in_game() {
    let sandbox = described(DEMO, "  picks: {at: $94:D95C, rows: 200, fields: [{name: formation, type: u8}]}");
    let built_in = sandbox.tables("--demo --table cave_formations")["cave_formations"].take();
    assert_eq!(sandbox.tables("--demo --spec game.yaml"), json!({"picks": built_in}));
}
