//! The layouts that real games use, each on an image made to it: reading, editing, and what is refused.

use serde_json::{Value, json};

use super::{described, image_with, tables_in};
use crate::support::{Run, Sandbox, column};

/// Where each test's data starts, which is $C1:4000.
const DATA: usize = 0x1_4000;
const PATCH: &str = "--spec game.yaml --allow-modified --edits edits.json --no-backup -o new.sfc";

fn game(data: &[u8], table: &str) -> Sandbox {
    described(&image_with(&[(DATA, data), (0x1_F000, &[0xFF; 16])]), &format!("  t:\n    {}", table.trim()))
}

fn edit(sandbox: &Sandbox, image: &str, rows: Value) -> Run {
    sandbox.write("edits.json", json!({"tables": {"t": rows}}).to_string());
    sandbox.run(&format!("patch {image} {PATCH}"))
}

/// The image from `DATA` on, after these edits.
fn edited(sandbox: &Sandbox, rows: Value) -> Vec<u8> {
    let run = edit(sandbox, "game.sfc", rows);
    assert_eq!(run.code, 0, "{}", run.stderr);
    sandbox.read("new.sfc").split_off(DATA)
}

#[test]
fn fields_lie_in_arrays_of_their_own_and_a_table_in_parts() {
    let table = "parts: [{at: $C1:4000, rows: 1}, {at: $C1:4002, rows: 1}]
    labels: [Guard, Soldier]
    fields:
      - {name: hp, type: u8}
      - {name: gold, type: u16, at: $C1:4003, size: 3, offset: 1}
      - {name: cry, type: text, pointers: {at: $C1:4009, type: u16, size: 3}}";
    let sandbox = game(b"\x28\xAA\x64\xBB\x30\0\xBB\x01\x01\x0E\x40\xCC\x11\x40Ho\0Hey\0", table);
    let expected = json!([
        {"id": 0, "name": "Guard", "hp": 40, "gold": 48, "cry": "Ho"},
        {"id": 1, "name": "Soldier", "hp": 100, "gold": 257, "cry": "Hey"},
    ]);
    assert_eq!(tables_in(&sandbox)["t"], expected);
    let bytes = edited(&sandbox, json!([{"id": "soldier", "hp": 9, "gold": 0x1234, "cry": "Yo"}]));
    assert_eq!(bytes[..20], *b"\x28\xAA\x09\xBB\x30\0\xBB\x34\x12\x0E\x40\xCC\x11\x40Ho\0Yo\0");
    edit(&sandbox, "game.sfc", json!([{"id": 0, "name": "Cadet"}])).refused(&["name", "derived"]);
}

#[test]
fn bits_words_scales_and_the_other_types_keep_what_is_not_theirs() {
    let table = "at: $C1:4000
    rows: 1
    fields:
      - {name: count, type: u8, bits: 2-3}
      - {name: rate, type: u8, offset: 0, bits: 5-7, values: {0: always, 7: never}}
      - {name: price, type: u8, times: 10, plus: 5}
      - {name: lean, type: i8, bits: 0-3}
      - {name: score, type: bcd16}
      - {name: tint, type: colour}
      - {name: code, type: address}";
    let sandbox = game(b"\xFB\x03\xAE\x34\x12\x1F\x80\x00\x20\xC1", table);
    let expected = json!({"id": 0, "count": 2, "rate": "never", "price": 35, "lean": -2, "score": 1234,
                          "tint": "#ff0000", "code": "$C1:2000"});
    assert_eq!(tables_in(&sandbox)["t"][0], expected);
    let new = json!({"id": 0, "count": 1, "rate": 2, "price": 2555, "lean": 7, "score": 99, "tint": "#0000F8", "code": "$80:8000"});
    assert_eq!(edited(&sandbox, json!([new]))[..10], *b"\x57\xFF\xA7\x99\x00\x00\xFC\x00\x80\x80");
    assert_eq!(edited(&sandbox, json!([{"id": 0, "rate": "ALWAYS"}]))[0], 0x1B);
    for (key, value, cause) in [
        ("count", json!(4), "0 to 3"),
        ("rate", json!("nevr"), "did you mean \"never\""),
        ("price", json!(40), "35 or 45"),
        ("score", json!(10_000), "0 to 9999"),
        ("tint", json!("#123456"), "#103152"),
    ] {
        edit(&sandbox, "game.sfc", json!([{"id": 0, key: value}])).refused(&[key, cause]);
    }
}

#[test]
fn a_field_is_there_only_when_another_says_so() {
    let table = "at: $C1:4000
    end: $C1:4006
    fields:
      - {name: dear, type: u8, bits: 7}
      - {name: price, type: u8, offset: 0, bits: 0-6, times: 10, when: {dear: 0}}
      - {name: high_price, type: u8, offset: 0, bits: 0-6, times: 1000, when: {dear: 1}}
      - {name: parts, type: flags, names: [magic]}
      - {name: magic, type: u16, when: {parts: magic}}";
    let sandbox = game(b"\x05\x01\x02\x01\x83\x00", table);
    let rows = &tables_in(&sandbox)["t"];
    let columns = ["price", "high_price", "magic"].map(|key| column(rows, key));
    assert_eq!(columns, [json!([50, null]), json!([null, 3000]), json!([258, null])]);
    assert_eq!(edited(&sandbox, json!([{"id": 0, "dear": 1, "price": null, "high_price": 9000}]))[..3], [0x89, 1, 2]);
    edit(&sandbox, "game.sfc", json!([{"id": 1, "magic": 3}])).refused(&["no magic"]);
    edit(&sandbox, "game.sfc", json!([{"id": 1, "parts": ["magic"]}])).refused(&["needs magic"]);
    edit(&sandbox, "game.sfc", json!([{"id": 1, "parts": ["magic"], "magic": 3}])).refused(&["keep its length"]);
}

#[test]
fn a_field_may_be_there_only_in_some_rows() {
    let sandbox = game(b"\x05\x06", "{at: $C1:4000, rows: 2, size: 1, fields: [{name: a, type: u8, when: {ID: 1}}]}");
    assert_eq!(column(&tables_in(&sandbox)["t"], "a"), json!([null, 6]));
}

#[test]
fn lists_back_to_back_keep_their_length_and_their_end() {
    let sandbox = game(&[1, 2, 0, 0, 3, 0], "{at: 0x14000, end: 0x14006, fields: [{name: stock, type: u8, until: 0}]}");
    assert_eq!(column(&tables_in(&sandbox)["t"], "stock"), json!([[1, 2], [], [3]]));
    assert_eq!(edited(&sandbox, json!([{"id": 0, "stock": [7, 1]}]))[..6], [7, 1, 0, 0, 3, 0]);
    edit(&sandbox, "game.sfc", json!([{"id": 0, "stock": [7]}])).refused(&["keep its length"]);
    edit(&sandbox, "game.sfc", json!([{"id": 0, "stock": [7, 0]}])).refused(&["end of the list"]);
}

/// Rows 0 and 2 share a list.
const GROUPS: &[u8] = b"\x06\x40\x0A\x40\x06\x40\x02\x00\x40\xFF\xFF";

fn groups(free: &str) -> String {
    let entries = "[{name: count, type: u8}, {name: who, type: u16, ref: t, by: address}]";
    let field = format!("{{name: foes, type: u16, points_to: {{until: $FF, fields: {entries}}}}}");
    format!("{{at: $C1:4000, rows: 3, {free} fields: [{field}]}}")
}

fn foes(counts: &[u8]) -> Value {
    counts.iter().map(|count| json!({"count": count, "who": 1})).collect()
}

#[test]
fn a_list_that_grows_moves_into_free_room_with_all_its_pointers_again_and_again() {
    let sandbox = game(GROUPS, &groups("free: [$C1:F000-$C1:F00F],"));
    assert_eq!(tables_in(&sandbox)["t"][2]["foes"], json!([{"count": 2, "who": {"id": 0, "name": ""}}]));
    let bytes = edited(&sandbox, json!([{"id": 0, "foes": foes(&[1, 2])}]));
    assert_eq!(bytes[..6], *b"\x00\xF0\x0A\x40\x00\xF0");
    assert_eq!(bytes[0xB000..][..8], *b"\x01\x02\x40\x02\x02\x40\xFF\xFF");
    // Five entries fill the room, so the list's own old place must be used again, and be filler after it shrinks.
    for (id, counts) in [(2, &[1, 2, 3, 4, 5][..]), (0, &[9]), (1, &[1, 2, 3])] {
        sandbox.write("last.sfc", sandbox.read("new.sfc"));
        let run = edit(&sandbox, "last.sfc", json!([{"id": id, "foes": foes(counts)}]));
        assert_eq!(run.code, 0, "{}", run.stderr);
    }
    let bytes = sandbox.read("new.sfc").split_off(DATA);
    assert_eq!(bytes[..6], *b"\x00\xF0\x04\xF0\x00\xF0");
    assert_eq!(bytes[0xB000..][..16], *b"\x09\x02\x40\xFF\x01\x02\x40\x02\x02\x40\x03\x02\x40\xFF\xFF\xFF");
}

#[test]
fn a_list_that_has_nowhere_to_go_is_refused() {
    for (free, count, cause) in [
        ("", 2, "`free` room"),
        ("free: $C1:F000-$C1:F00F,", 6, "no 19 bytes left"),
        ("free: $C1:F000-$C1:F010,", 2, "more than filler"),
        ("free: $C0:1000-$C0:1FFF,", 2, "can reach"),
    ] {
        edit(&game(GROUPS, &groups(free)), "game.sfc", json!([{"id": 0, "foes": foes(&vec![1; count])}]))
            .refused(&[cause]);
    }
}

#[test]
fn every_format_of_a_nested_table_comes_back_as_no_change() {
    let sandbox = game(GROUPS, &groups(""));
    for format in ["yaml", "json", "csv"] {
        sandbox.succeeds(&format!("extract game.sfc --spec game.yaml --format {format} -o {format}"));
        sandbox.succeeds(&format!("patch game.sfc --spec game.yaml --edits {format} --no-backup -o new.sfc"));
        assert!(sandbox.read("new.sfc") == sandbox.read("game.sfc"), "{format}");
    }
    assert!(sandbox.succeeds("extract game.sfc --spec game.yaml --format sql").stdout.contains("\"t_foes\""));
}

#[test]
fn what_cannot_end_or_be_found_names_its_table_row_and_address() {
    let nested = (0..12).fold("{type: u8}".to_owned(), |inner, _| format!("{{type: u16, points_to: {inner}}}"));
    let fan =
        (0..3).fold("{type: u8}".to_owned(), |inner, _| format!("{{type: u16, count: 4096, points_to: {inner}}}"));
    for (field, words) in [
        ("{type: u8, until: 7}", &["table t", "row 0", "$C1:4000", "no end"][..]),
        ("{type: text, until: 7}", &["table t", "row 0", "$C1:4000", "no end"]),
        ("{type: u24, points_to: {type: u8}}", &["table t", "row 0", "$C1:4000", "past the end"]),
        ("{type: bcd8}", &["table t", "row 0", "$C1:4000", "not decimal"]),
        (&nested, &["line 6", "nest"]),
        (&fan, &["row 0", "limit"]),
    ] {
        let table = format!("{{at: $C1:4000, rows: 1, fields: [{}]}}", field.replacen('{', "{name: x, ", 1));
        game(b"\xAB\0\xD0", &table).run("extract game.sfc --spec game.yaml").refused(words);
    }
}

#[test]
fn a_release_has_its_own_places_and_is_never_guessed() {
    let (usa, europe) = (image_with(&[(DATA, &[1, 2])]), image_with(&[(DATA, &[3, 4])]));
    let sandbox = Sandbox::with("europe.sfc", &europe);
    let (one, other) = (crate::support::md5(&usa), crate::support::md5(&europe));
    let releases = format!("{{usa: {{md5: {one}}}, europe: {{md5: {other}, moved: {{$C1:4000: $C1:4001}}}}}}");
    let table = "{t: {at: $C1:4000, rows: 1, fields: [{name: x, type: u8}]}}";
    sandbox.write("game.yaml", format!("spec: 1\ngame: X\nreleases: {releases}\ntables: {table}"));
    let document = sandbox.json("extract europe.sfc --spec game.yaml");
    assert_eq!((&document["source"]["release"], &document["tables"]["t"][0]["x"]), (&json!("europe"), &json!(4)));
    sandbox.write("hack.sfc", image_with(&[(DATA, &[5, 6])]));
    sandbox.run("extract hack.sfc --spec game.yaml --allow-modified").refused(&["usa, europe", "--release"]);
    assert_eq!(sandbox.tables("hack.sfc --spec game.yaml --allow-modified --release europe")["t"][0]["x"], 6);
}

#[test]
fn a_cartridge_with_a_chip_is_read_by_that_chips_map_even_if_its_spec_says_lorom() {
    for (mode, chipset, mapping, at) in [(0x20, 0x15, "superfx", "$41:2000"), (0x23, 0x35, "sa1", "$C1:2000")] {
        let mut image = crate::specimens::cartridge::blank(0x4_0000, 0x7FC0, mode);
        (image[0x7FD6], image[0x1_2000]) = (chipset, 77);
        let sandbox =
            described(&image, &format!("  t: {{at: {at}, rows: 1, fields: [{{name: x, type: u8}}]}}\nmapping: lorom"));
        assert_eq!(sandbox.run("verify game.sfc --format json").json(1)["mapping"], mapping);
        assert_eq!(tables_in(&sandbox)["t"][0]["x"], 77);
    }
}
