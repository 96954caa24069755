//! Edits to a cartridge with a spec.

use serde_json::json;

use super::{IMAGE, ITEMS, RIVALS, described, example, image_with};
use crate::specimens::cartridge::{self, checksum_pair};
use crate::support::Sandbox;

const PATCH: &str = "patch game.sfc --spec specs/game.yaml";

/// The example's image with `changes`, and the checksum that it then needs.
fn expected(changes: &[(usize, &[u8])]) -> Vec<u8> {
    let pair = checksum_pair(&image_with(changes));
    image_with(&[changes, &[(0xFFDC, &pair)]].concat())
}

#[track_caller]
fn edited(sandbox: &Sandbox, edits: &str) -> Vec<u8> {
    sandbox.succeeds(&format!("{PATCH} --edits {edits} -o out.sfc"));
    sandbox.read("out.sfc")
}

#[test]
fn a_hack_is_recovered_whole_though_a_table_has_the_name_of_one_of_lufia_iis() {
    let sandbox = described(
        IMAGE,
        "  actors: {at: 0x12000, rows: 2, fields: [{name: sprite, type: u8}, {name: script, type: u8}]}",
    );
    let hack = expected(&[(ITEMS + 2, &[7, 9])]);
    sandbox.write("hack.sfc", &hack);
    sandbox.succeeds("init again game.sfc --spec game.yaml --from hack.sfc");
    sandbox.succeeds("build game.sfc --spec game.yaml --project again");
    assert!(sandbox.read("again/build/again.sfc") == hack);
}

#[test]
fn an_edit_changes_only_its_own_bytes_and_the_checksum() {
    let sandbox = example();
    sandbox.write(
        "edits.yaml",
        "tables:
          items: [{id: Turnip, name: Beer, price: $1234, kind: [rare, bit_7], speed: -1}, {id: 2, name: A}]
          rivals: [{id: Leek, prize: null, name: Ox}, {id: 1, prize: Beer, moves: [4, 3, 2, 200]}]",
    );
    let changes: [(usize, &[u8]); 6] = [
        (ITEMS, b"\x81\xA4\xC0\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x34\x12\x84\xFF"),
        (ITEMS + 32, b"\x80\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"),
        (RIVALS + 14, &[0]),
        (RIVALS + 18, &[200]),
        (RIVALS + 19, b"Ox    "),
        (RIVALS + 27, &[0xFF]),
    ];
    assert!(edited(&sandbox, "edits.yaml") == expected(&changes));
    sandbox.succeeds(&format!("{PATCH} --edits edits.yaml -o out.bps"));
    sandbox.succeeds("patch game.sfc --patch out.bps -o again.sfc");
    assert!(sandbox.read("again.sfc") == expected(&changes));
}

#[test]
fn an_unedited_extract_changes_no_byte() {
    let sandbox = example();
    for format in ["yaml", "json", "csv"] {
        sandbox.succeeds(&format!("extract game.sfc --spec specs/game.yaml --format {format} -o {format}"));
        assert!(edited(&sandbox, format) == IMAGE, "{format}");
    }
}

#[test]
fn a_spreadsheet_edits_a_table_of_a_spec() {
    let sandbox = example();
    sandbox.write("items.csv", "\u{FEFF}id;Price\r\n3;301\r\n");
    assert!(edited(&sandbox, "items.csv") == expected(&[(ITEMS + 58, &[0x2D])]));
}

#[test]
fn edits_that_do_not_fit_are_listed_together() {
    let sandbox = example();
    sandbox.write(
        "edits.yaml",
        "tables:
          items: [{id: 0, name: Giant turnip}, {id: 1, name: Oil 2}, {id: 2, speed: 128}, {id: 4, price: 1}]
          rivals: [{id: 0, prize: Trumpet}, {id: 1, moves: [1]}]",
    );
    let causes = ["6 problems", "room for 10", "no '2'", "-128 to 127", "no such row", "Trumpet", "exactly 4"];
    sandbox.run(&format!("{PATCH} --edits edits.yaml -o out.sfc")).refused(&causes);
    sandbox.run("patch game.sfc --edits edits.yaml -o out.sfc").refused(&["with a spec"]);
    assert!(!sandbox.path("out.sfc").exists());
}

#[test]
fn the_spec_and_its_character_table_are_never_overwritten() {
    let sandbox = example();
    for input in ["specs/game.yaml", "specs/turnip.tbl"] {
        sandbox.run(&format!("{PATCH} --format image -o {input}")).refused(&["never overwritten"]);
    }
}

#[test]
fn tables_whose_rows_are_woven_together_can_both_be_edited() {
    let tables = "  odd: {at: 0x100, rows: 2, size: 3, fields: [{name: a, type: u8}, {name: c, type: bytes, length: 1, offset: 2}]}
  even: {at: 0x101, rows: 2, size: 3, fields: [{name: b, type: u8}]}";
    let sandbox = described(IMAGE, tables);
    sandbox.write("edits.yaml", "tables: {odd: [{id: 1, a: 1, c: 0C}], even: [{id: 1, b: 2}]}");
    sandbox.succeeds("patch game.sfc --spec game.yaml --edits edits.yaml -o out.sfc");
    assert!(sandbox.read("out.sfc") == expected(&[(0x103, &[1, 2, 12])]));
}

#[test]
fn a_row_past_65535_of_an_exhirom_image_is_edited_and_the_live_checksum_mended() {
    let image = cartridge::blank(0x60_0000, 0x40_FFC0, 0x35);
    let sandbox = described(&image, "  long: {at: $41:0000, rows: 70000, fields: [{name: value, type: u8}]}");
    sandbox.write("edits.yaml", "tables: {long: [{id: 69999, value: 5}]}");
    sandbox.succeeds("patch game.sfc --spec game.yaml --edits edits.yaml -o out.sfc");
    let edited = sandbox.read("out.sfc");
    assert_eq!(json!([edited[0x41_0000 + 69999], &edited[0xFFDC..0xFFE0]]), json!([5, [0, 0, 0, 0]]));
    assert_eq!(edited[0x40_FFDC..0x40_FFE0], checksum_pair(&[&edited, &edited[0x40_0000..]].concat()));
}
