//! Finding tables, and looking at bytes.

use serde_json::{Value, json};

use crate::specimens::cartridge;
use crate::support::{Sandbox, changed, column};

/// Six enemies' HP, gold and speed, after their ids among forty.
const KNOWN: [(usize, u16, u16, u8); 6] = [
    (31, 620, 1200, 33),
    (2, 1012, 300, 41),
    (17, 90, 6100, 19),
    (8, 340, 510, 27),
    (23, 75, 44, 113),
    (12, 800, 2500, 38),
];

/// A HiROM cartridge full of noise, with these changes.
fn noisy(changes: &[(usize, &[u8])]) -> Sandbox {
    let mut image = cartridge::blank(0x4_0000, 0xFFC0, 0x31);
    let noise = std::iter::successors(Some(1_u32), |it| Some(it.wrapping_mul(1_664_525).wrapping_add(1_013_904_223)));
    image[0x1_0000..].iter_mut().zip(noise).for_each(|(byte, noise)| *byte = (noise >> 24) as u8);
    Sandbox::with("game.sfc", changed(&image, changes))
}

/// The known rows at the offsets that `place` gives their ids, with a `list` of pointers at $C2:0000.
fn with_rows(place: impl Fn(usize) -> usize, list: &[u8]) -> Sandbox {
    let record =
        |(_, hp, gold, speed): (usize, u16, u16, u8)| [&gold.to_le_bytes()[..], &[speed], &hp.to_le_bytes()].concat();
    let records = KNOWN.map(|row| (place(row.0) + 3, record(row)));
    let changes = records.iter().map(|(at, bytes)| (*at, &bytes[..])).chain([(0x2_0000, list)]);
    let sandbox = noisy(&changes.collect::<Vec<_>>());
    let lines = KNOWN.map(|(id, hp, gold, speed)| format!("Foe {id};{hp};{gold};{speed}\r\n"));
    sandbox.write("known.csv", format!("\u{FEFF}Enemies of the pond\r\n\r\nName;HP;Gold;Speed\r\n{}", lines.concat()));
    sandbox
}

/// The best layout, after checking that its spec reads each known row and all between them.
fn found(sandbox: &Sandbox) -> Value {
    let layout = sandbox.json("find game.sfc --rows known.csv -o game.yaml")["layouts"][0].clone();
    assert_eq!(column(&layout["fields"], "offset"), json!([3, 0, 2]));
    let rows = sandbox.tables("game.sfc --spec game.yaml")["found"].as_array().unwrap().clone();
    let first = rows.iter().position(|row| row["hp"] == 1012).unwrap();
    for (id, hp, gold, speed) in KNOWN {
        assert_eq!(rows[first + id - 2], json!({"id": first + id - 2, "gold": gold, "speed": speed, "hp": hp}));
    }
    layout
}

#[test]
fn rows_give_their_size_or_their_pointers() {
    assert_eq!(found(&with_rows(|id| 0x2_1000 + 23 * id, &[]))["size"], 23);
    let uneven = |id: usize| 0x2_1000 + 20 * id + id * id % 11;
    let shuffled = |id: usize| uneven(id * 7 % 40);
    for (place, width, base) in
        [(&uneven as &dyn Fn(usize) -> usize, 2, 0), (&shuffled, 2, 0), (&shuffled, 3, 0xC0_0000)]
    {
        let list: Vec<u8> = (0..40).flat_map(|id| (base + place(id)).to_le_bytes()[..width].to_vec()).collect();
        let layout = found(&with_rows(place, &list));
        assert_eq!((&layout["size"], &layout["pointers"]["type"]), (&Value::Null, &json!(format!("u{}", 8 * width))));
    }
}

#[test]
fn a_tie_a_column_that_is_not_stored_and_a_bad_cell_are_named() {
    let sandbox = noisy(&[(0x2_0000, b"\x10\x27\x10\x27\x20\x4E\x20\x4E\x30\x75\x30\x75")]);
    sandbox.write("known.csv", "hp,mp\n10000,10000\n20000,20000\n\"30,000\",30000");
    assert!(sandbox.succeeds("find game.sfc --rows known.csv").stderr.contains("fit equally"));
    sandbox.write("known.csv", "hp,mp,rank\n10000,10000,777\n20000,20000,888\n30000,30000,999");
    assert_eq!(sandbox.json("find game.sfc --rows known.csv")["left_out"], "rank");
    sandbox.write("known.csv", "hp,mp\n1.0E+04,10000.0\n2.0E+04,20000.0");
    assert_eq!(
        column(&sandbox.json("find game.sfc --rows known.csv")["layouts"][0]["fields"], "name"),
        json!(["hp", "mp"])
    );
    sandbox.write("known.csv", "hp,mp,rate\n1,2,0.5\n3,4,1.5");
    sandbox.run("find game.sfc --rows known.csv").refused(&["line 2", "rate"]);
    for (cell, cause) in [("0.125", "no whole number"), ("$1200", "money or hex")] {
        sandbox.write("known.csv", format!("hp,mp\n1,2\n3,{cell}"));
        sandbox.run("find game.sfc --rows known.csv").refused(&["line 3", cause]);
    }
    sandbox.write("known.csv", "hp,mp\n1,2\n3,?");
    sandbox.run("find game.sfc --rows known.csv").refused(&["known.csv", "line 3", "mp"]);
}

#[test]
fn each_search_finds_its_place_and_lines_that_read_it() {
    let list: Vec<u8> = (0..30_u16).flat_map(|id| (0x4000 + 40 * id + id * id % 17).to_le_bytes()).collect();
    let sandbox = noisy(&[
        (0x100, b"\xE8\x03\x07\x14\0\x09\x20\x4E"),
        (0x200, b"\x23\x48\x4D\x4E\xFE\x52\x40\x54\x51"),
        (0x300, b"\x00\x01\xC0"),
        (0x400, &list),
    ]);
    for (search, offset) in [
        ("--values 20,20000,1000", 0x103),
        ("--column 1000,20,20000", 0x100),
        ("--text Dino?saur -o game.tbl", 0x200),
        ("--bytes e8??0714", 0x100),
        ("--pointers-to $C0:0100", 0x300),
        ("--pointers", 0x400),
    ] {
        let hit = &sandbox.json(&format!("find game.sfc {search}"))["hits"][0];
        assert_eq!(hit["offset"], offset, "{search}");
        sandbox.write("game.yaml", format!("spec: 1\ngame: X\ntables:\n{}", hit["spec"].as_str().unwrap()));
        let rows = &sandbox.tables("game.sfc --spec game.yaml --allow-modified")["found"];
        assert!(!search.contains("text") || rows[0]["text"] == "Dino<$FE>saur", "{rows}");
    }
    assert_eq!(sandbox.run("find game.sfc --bytes 0102030405 --format json").json(1)["total"], 0);
    assert!(sandbox.succeeds("find game.sfc --bytes 00").stderr.contains("give more bytes"));
    let rows = &sandbox.json("peek game.sfc 0x100 --size 3 --rows 2")["rows"];
    assert_eq!((&rows[1]["address"], &rows[1]["bytes"]), (&json!("$C0:0103"), &json!("14 00 09")));
}
