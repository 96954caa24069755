//! Specs for real images, against the built-in reading and against a program's source.

use serde_json::{Value, json};

use super::{described, tables_in};
use crate::support::real_bytes;

const LUFIA2: &str = "  monsters:
    pointers: {at: $96:85C0, type: u16, base: $96:85C0}
    rows: 224
    fields: [{name: name, type: text, length: 13}]
  formations:
    at: $97:BE93
    rows: 192
    fields: [{name: slots, type: u8, count: 8, ref: monsters, none: $FF}]
  spells:
    pointers: {at: $95:FA5B, type: u16, base: $95:FA5B}
    rows: 40
    fields:
      - {name: name, type: text, length: 8}
      - {name: flags, type: flags, names: [bit_0, bit_1, bit_2, bit_3, bit_4, bit_5, menu_use, battle_use]}
      - {name: unknown_9, type: u8}
      - {name: learners, type: flags, names: [maxim, selan, guy, artea, tia, dekar, lexis]}
      - {name: unknown_11, type: u8}
      - {name: mp, type: u8}
      - {name: unknown_13, type: u16}
      - {name: price, type: u16}
      - {name: script_offset, type: u16}";

#[test]
#[ignore = "needs lufia2.sfc"]
fn a_spec_for_lufia_2_gives_the_built_in_spells_and_formations() {
    let sandbox = described(&real_bytes("lufia2.sfc"), LUFIA2);
    let by_spec = tables_in(&sandbox);
    let built_in = sandbox.tables("game.sfc --table spells,formations");
    assert_eq!(by_spec["spells"], built_in["spells"]);

    let rows = |tables: &Value| tables["formations"].as_array().unwrap().clone();
    assert_eq!(rows(&by_spec).len(), 192);
    for (mut by_spec, built_in) in rows(&by_spec).into_iter().zip(rows(&built_in)) {
        // A fixed line-up keeps its placement in slot 1, which a spec cannot know.
        if !built_in["placement"].is_null() {
            assert_eq!(by_spec["slots"][1].take()["id"], built_in["placement"]);
        }
        assert_eq!(by_spec["slots"], built_in["slots"]);
    }
}

/// Brad Smith's Dizworld, whose source gives its title, the formula of its cosines and its first instructions.
#[test]
#[ignore = "needs dizworld.sfc"]
fn a_spec_for_a_hirom_demo_reads_what_its_source_says() {
    let tables = "  header: {at: $00:FFC0, rows: 1, fields: [{name: title, type: text, length: 21}]}
  cosines: {at: $C0:0728, rows: 256, fields: [{name: value, type: i16}]}
  reset: {pointers: {at: $00:FFFC, type: u16}, rows: 1, fields: [{name: code, type: bytes, length: 3}]}";
    let tables = tables_in(&described(&real_bytes("dizworld.sfc"), tables));
    assert_eq!(tables["header"][0]["title"], "DIZWORLD MODE 7 DEMO");
    // SEI, CLC, XCE
    assert_eq!(tables["reset"][0]["code"], "7818fb");
    let cosine = |id: u8| (256.0 * (f64::from(id) * std::f64::consts::PI / 128.0).cos()).round() as i64;
    assert_eq!(tables["cosines"], Value::from_iter((0..=255).map(|id| json!({"id": id, "value": cosine(id)}))));
}
