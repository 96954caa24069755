//! A spec's mistakes, and its limits.

use super::{IMAGE, described, image_with};
use crate::support::Sandbox;

const EXTRACT: &str = "extract game.sfc --spec game.yaml";

#[test]
fn all_mistakes_are_listed_together_each_with_its_line_table_and_field() {
    let tables = "  items:
    at: $7E:2000
    rows: 4
    fields:
      - {name: price, type: u17}
      - {name: after_an_unknown_size, type: u8}
      - {name: first, type: u16, offset: 0}
      - {name: second, type: u8, offset: 1}
      - {name: drop, type: u8, ref: itmes}
  far:
    at: $C1:FFF0
    rows: 9
    size: 2
    fields: [{name: wide, type: u24, lenght: 2}]
  rivals:
    pointers: {at: 0x100, type: u24}
    rows: 2
    fields: [{name: id, type: bytes}, {name: hp, type: u8, length: 2, offset: 0}]
  ../up: {}";
    let run = described(&image_with(&[(0x100, b"\0\0\xC0\0\0\xD0")]), tables).run(EXTRACT);
    let expected = [
        ("line 6, table items:", "work RAM"),
        ("line 9, table items, field price:", "unknown type \"u17\""),
        ("line 12, table items, field second:", "overlaps field first"),
        ("line 13, table items, field drop:", "did you mean \"items\""),
        ("line 15, table far:", "past the end of the image"),
        ("line 18, table far, field wide:", "did you mean \"length\""),
        ("line 18, table far, field wide:", "past the row's `size`"),
        ("line 20, table rivals:", "pointer of row 1"),
        ("line 22, table rivals, field id:", "choose another name"),
        ("line 22, table rivals, field id:", "`length` is missing"),
        ("line 22, table rivals, field hp:", "has no `length`"),
        ("line 23, table ../up:", "letters, digits"),
    ];
    run.refused(&["the spec has 12 problems"]);
    for (line, (place, cause)) in run.stderr.lines().skip(1).zip(expected) {
        assert!(line.contains(&format!("game.yaml, {place}")) && line.contains(cause), "{line}");
    }
}

#[test]
fn what_is_no_spec_is_named() {
    for (spec, cause) in [
        ("", "empty"),
        ("just words", "must be a map"),
        ("spec: 2\ngame: X\ntables: {}", "update romdelve"),
        ("spec: 1\ngame: X\nmd5: abc\ntables: {}", "32 hex digits"),
        ("spec: 1\ngame: X\nmapping: sdd1\ntables: {}", "exhirom"),
        ("spec: 1\ngame: X\ngame: Y\ntables: {}", "given twice"),
        ("spec: 1\ntables:\n\titems: {}", "line 3 is indented with a tab"),
        ("spec: 1\ngame: X\ncharacters: absent.tbl\ntables: {}", "absent.tbl"),
        ("spec: 1\ngame: X\ntables: {a: {at: $012000}}", "could mean two places"),
        ("spec: 1\ngame: X\ntables: &a {a: *a}", "`rows` is missing"),
    ] {
        let sandbox = Sandbox::with("game.sfc", IMAGE);
        sandbox.write("game.yaml", spec);
        sandbox.run(EXTRACT).refused(&["game.yaml", cause]);
    }
}

#[test]
fn each_limit_holds_and_is_refused_just_past_it() {
    let table =
        |name: usize, rows: usize, fields: &str| format!("  t{name}: {{at: 0, rows: {rows}, fields: {fields}}}\n");
    let tables =
        |count: usize, rows: usize, fields: &str| (0..count).map(|name| table(name, rows, fields)).collect::<String>();
    let fields = |count: usize| {
        format!("[{}]", (0..count).map(|name| format!("{{name: f{name}, type: u8}},")).collect::<String>())
    };
    let wide = "[{name: all, type: bytes, length: 1000}]";
    let named = "[{name: name, type: text, length: 1000}, {name: kin, type: u8, ref: t0, count: 1000}]";
    for (at_limit, past_it, limit) in [
        (tables(1000, 1, &fields(1)), tables(1001, 1, &fields(1)), "1000"),
        (table(0, 1, &fields(256)), table(0, 1, &fields(257)), "256"),
        (tables(20, 100_000, &fields(1)), tables(20, 100_000, &fields(1)) + &table(20, 1, &fields(1)), "2000000"),
        (tables(640, 100, wide), tables(641, 100, wide), "64000000"),
        (table(0, 63, named), table(0, 64, named), "64000000"),
    ] {
        assert_eq!(described(IMAGE, &at_limit).run("verify game.sfc --spec game.yaml").code, 0, "{limit}");
        described(IMAGE, &past_it).run(EXTRACT).refused(&["limit", limit]);
    }
    described(IMAGE, &table(0, 1 << 40, &fields(1))).run(EXTRACT).refused(&["`rows`", "limit"]);
}
