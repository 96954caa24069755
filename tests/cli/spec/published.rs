//! Tables of games that are not built in, each on an image that is made to its published layout, with invented values.
//!
//! Sources: everything8215/ff6tools, pk-hack/CoilSnake and abyssonym/eternalnightmare.

use serde_json::{Value, json};

use super::{described, tables_in};
use crate::specimens::cartridge;
use crate::support::{Sandbox, assert_has, changed, column};

fn hirom(contents: &[(usize, &[u8])], table: &str) -> Sandbox {
    described(&changed(&cartridge::blank(0x30_0000, 0xFFC0, 0x31), contents), &format!("  t:\n    {}", table.trim()))
}

fn lorom(contents: &[(usize, &[u8])], table: &str) -> Sandbox {
    described(&changed(&cartridge::blank(0x10_0000, 0x7FC0, 0x20), contents), &format!("  t:\n    {}", table.trim()))
}

fn edited(sandbox: &Sandbox, row: Value) -> Vec<u8> {
    sandbox.write("edits.json", json!({"tables": {"t": [row]}}).to_string());
    sandbox.succeeds("patch game.sfc --spec game.yaml --edits edits.json -o new.sfc");
    sandbox.read("new.sfc")
}

#[test]
fn final_fantasy_6_keeps_its_enemies_names_in_an_array_of_their_own() {
    let table = "at: $CF:0000
    rows: 384
    size: 32
    characters: {$80: ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz, $FF: ' '}
    fields:
      - {name: name, type: text, length: 10, padding: $FF, at: $CF:C050}
      - {name: hp, type: u16, offset: 8}
      - {name: level, type: u8, offset: 16}";
    let (record, name) = (0xF_0000 + 383 * 32, 0xF_C050 + 383 * 10);
    let contents =
        [(0xF_C050, &[0xFF; 3840][..]), (name, &[0x8E, 0xB1]), (record + 8, &[0x34, 0x12]), (record + 16, &[7])];
    let sandbox = hirom(&contents, table);
    assert_has(&tables_in(&sandbox)["t"][383], json!({"name": "Ox", "hp": 0x1234, "level": 7}));
    let image = edited(&sandbox, json!({"id": "Ox", "name": "Elk", "hp": 256}));
    assert_eq!((&image[name..][..4], &image[record + 8..][..2]), (&[0x84, 0xA5, 0xA4, 0xFF][..], &[0, 1][..]));
}

#[test]
fn final_fantasy_4_keeps_three_counts_in_a_byte() {
    let table = "at: $0E:8000
    rows: 512
    size: 8
    fields:
      - {name: monsters, type: u8, count: 3, offset: 1}
      - {name: first, type: u8, offset: 4, bits: 6-7}
      - {name: second, type: u8, offset: 4, bits: 4-5}
      - {name: third, type: u8, offset: 4, bits: 2-3}";
    let sandbox = lorom(&[(0x7_0008, &[0, 4, 5, 6, 0b1110_0111])], table);
    assert_has(&tables_in(&sandbox)["t"][1], json!({"monsters": [4, 5, 6], "first": 3, "second": 2, "third": 1}));
    assert_eq!(edited(&sandbox, json!({"id": 1, "second": 0}))[0x7_000C], 0b1100_0111);
}

#[test]
fn earthbound_has_words_for_its_enemies_numbers() {
    let table = "at: $D5:9589
    rows: 231
    size: 94
    fields:
      - {name: gender, type: u8, offset: 26, values: {1: male, 2: female, 3: neutral}}
      - {name: kind, type: u8, values: [normal, insect, metal]}
      - {name: hp, type: u16, offset: 33}
      - {name: fire, type: u8, offset: 63, values: [100%, 70%, 40%, 5%]}";
    let record = 0x15_9589 + 230 * 94;
    let sandbox = hirom(&[(record + 26, &[3, 2]), (record + 63, &[1])], table);
    assert_has(&tables_in(&sandbox)["t"][230], json!({"gender": "neutral", "kind": "metal", "fire": "70%"}));
    let image = edited(&sandbox, json!({"id": 230, "kind": "insect", "fire": "5%"}));
    assert_eq!([image[record + 27], image[record + 63]], [1, 3]);
}

#[test]
fn chrono_trigger_ends_each_shop_with_a_zero() {
    let table = "pointers: {at: 0xC2C6D, type: u16}
    rows: 24
    free: $CC:F000-$CC:F0FF
    fields: [{name: stock, type: u8, until: 0}]";
    let pointers = [[0x9D, 0x2C].repeat(23), vec![0xA0, 0x2C]].concat();
    let sandbox = hirom(&[(0xC_2C6D, &pointers), (0xC_2C9D, &[1, 2, 0, 9, 0]), (0xC_F000, &[0xFF; 256])], table);
    assert_eq!(column(&tables_in(&sandbox)["t"], "stock").as_array().unwrap()[22..], [json!([1, 2]), json!([9])]);
    let image = edited(&sandbox, json!({"id": 23, "stock": [9, 8, 7]}));
    assert_eq!((&image[0xC_2C9B..][..2], &image[0xC_F000..][..4]), (&[0, 0xF0][..], &[9, 8, 7, 0][..]));
}

#[test]
fn earthbound_points_from_each_formation_to_its_enemies() {
    let table = "at: $D0:C60D
    rows: 484
    size: 8
    fields:
      - name: enemies
        type: u24
        points_to: {until: $FF, fields: [{name: count, type: u8}, {name: enemy, type: u16}]}
      - {name: fear_flag, type: u16, offset: 4}";
    let records = [0x2D, 0xD5, 0xD0, 0, 9, 0, 0, 0].repeat(484);
    let sandbox = hirom(&[(0x10_C60D, &records), (0x10_D52D, &[2, 0x10, 0, 1, 0xE6, 0, 0xFF])], table);
    let enemies = json!([{"count": 2, "enemy": 16}, {"count": 1, "enemy": 230}]);
    assert_has(&tables_in(&sandbox)["t"][483], json!({"enemies": enemies, "fear_flag": 9}));
    let image = edited(&sandbox, json!({"id": 0, "enemies": [{"count": 5, "enemy": 3}]}));
    assert_eq!(image[0x10_D52D..][..4], [5, 3, 0, 0xFF]);
}

#[test]
fn final_fantasy_4_says_in_byte_9_which_parts_an_enemy_has() {
    let table = "pointers: {at: $0E:A6A0, type: u16}
    rows: 224
    fields:
      - {name: hp, type: u16, offset: 1}
      - {name: parts, type: flags, offset: 9, names: [bit_0, bit_1, counter, kind, magic, weakness, defence, attack]}
      - {name: attack, type: u24, when: {parts: attack}}
      - {name: defence, type: u24, when: {parts: defence}}
      - {name: weakness, type: u8, when: {parts: weakness}}
      - {name: magic, type: u8, when: {parts: magic}}
      - {name: kind, type: u8, when: {parts: kind}}
      - {name: counter, type: u8, when: {parts: counter}}";
    let pointers = [vec![0x60, 0xA8], [0x70, 0xA8].repeat(223)].concat();
    let record = [0, 44, 1, 0, 0, 0, 0, 0, 0, 0b0101_0100, 1, 2, 3, 40, 50];
    let sandbox = lorom(&[(0x7_26A0, &pointers), (0x7_2860, &record)], table);
    let expected =
        json!({"hp": 300, "attack": null, "defence": 0x03_0201, "weakness": null, "magic": 40, "counter": 50});
    assert_has(&tables_in(&sandbox)["t"][0], expected);
    assert_eq!(edited(&sandbox, json!({"id": 0, "magic": 99}))[0x7_286C..][..3], [3, 99, 50]);
}

#[test]
fn final_fantasy_4_counts_a_price_in_tens_or_thousands() {
    let table = "at: $0F:A450
    rows: 256
    size: 1
    fields:
      - {name: is_dear, type: u8, bits: 7}
      - {name: price, type: u8, offset: 0, bits: 0-6, times: 10, when: {is_dear: 0}}
      - {name: high_price, type: u8, offset: 0, bits: 0-6, times: 1000, when: {is_dear: 1}}";
    let sandbox = lorom(&[(0x7_A450, &[0x0F, 0x87])], table);
    let rows = &tables_in(&sandbox)["t"];
    assert_eq!([&rows[0]["price"], &rows[1]["high_price"]], [150, 7000]);
    assert_eq!(edited(&sandbox, json!({"id": 1, "high_price": 127_000}))[0x7_A450..][..2], [0x0F, 0xFF]);
}

#[test]
fn final_fantasy_6_spreads_its_dialogue_over_two_banks() {
    let table = "parts:
      - {pointers: {at: $CC:E602, type: u16, base: $CD:0000}, rows: 1574}
      - {pointers: {at: $CC:F24E, type: u16, base: $CE:0000}, rows: 1510}
    characters: {$20: ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz}
    fields: [{name: text, type: text, until: 0}]";
    let pointers = [[0, 0].repeat(3083), vec![8, 0]].concat();
    let contents =
        [(0xC_E602, &pointers[..]), (0xD_0000, &[0x27, 0x42, 0]), (0xE_0000, &[0]), (0xE_0008, &[0x21, 0x52, 0x3E, 0])];
    let sandbox = hirom(&contents, table);
    let rows = &tables_in(&sandbox)["t"];
    assert_eq!([0, 1573, 1574, 3083].map(|id| &rows[id]["text"]), ["Hi", "Hi", "", "Bye"]);
    assert_eq!(edited(&sandbox, json!({"id": 3083, "text": "No"}))[0xE_0008..][..3], [0x2D, 0x48, 0]);
}
