//! Lufia II's tables. The demo's expected values are those in its assembly source.

mod damage;
mod real;
mod world;

use serde_json::{Value, json};

use crate::support::{DEMO, DEMO_DOCUMENT, DEMO_GAME, Sandbox, column, demo_offset, demo_with, row, table_offset};

/// The values at `paths` in a row, each a JSON pointer without its first slash.
fn pick(row: &Value, paths: &str) -> Value {
    paths.split(' ').map(|path| row.pointer(&format!("/{path}")).cloned().unwrap_or_default()).collect()
}

#[test]
fn a_monster_has_its_stored_numbers_apart_from_what_the_game_makes_of_them() {
    let expected = json!({
        "id": 0, "name": "Dew Slime", "level": 1, "shift_percent": 50, "sprite": 1, "palette": 0, "hp": 8, "mp": 0,
        "attack": 10, "defense": 4, "agility": 3, "intelligence": 2, "guts": 10, "magic_resistance": 1,
        "experience": 3, "gold": 5, "drop": {"item": {"id": 1, "name": "Dew drop"}, "rate": 40},
        "effective": {"agility": 6, "intelligence": 4, "guts": 20, "magic_resistance": 2, "drop_chance": 0.1},
    });
    assert_eq!(row(&DEMO_DOCUMENT["tables"], "monsters", 0), &expected);
}

#[test]
fn packed_and_listed_records_are_taken_apart() {
    let tables = &DEMO_DOCUMENT["tables"];
    let cases = [
        ("formations", 23, "slots/1 slots/2/name placement", json!([null, "Garden Wyrm", 1])),
        (
            "items",
            46,
            "name attack defense ip_attack/name slot",
            json!(["Sun blade", 400, null, "Harvest", ["weapon"]]),
        ),
        ("items", 45, "flags", json!([["menu_use", "not_in_red_chests", "bit_14"]])),
        ("spells", 3, "name mp price", json!(["Sunbeam", 20, 18000])),
        ("sprite_sizes", 8, "width height", json!([10, 8])),
        ("boss_formations", 2, "slots/0/id positions/2/x bonus_experience bonus_gold", json!([11, 184, 500, 800])),
        ("map_formations", 2, "formations", json!([[5, 6, 7]])),
        ("sprite_movements", 130, "movement", json!([19])),
        ("attack_names", 2, "name", json!(["Grasping roots"])),
        ("ip_attacks", 2, "name effect cost", json!(["Dew shower", 1, 64])),
        ("shops", 2, "items weapons/2/id armor/3/id", json!([null, 17, 33])),
        ("shops", 3, "spells/3/name", json!(["Cleanse"])),
        ("chests", 2, "map opened_flag item/name", json!([3, 260, "Gate key"])),
        ("cave_iris_treasures", 8, "item/name", json!(["Glass tulip"])),
        (
            "capsule_monsters",
            1,
            "name form element skills/0/name hp",
            json!(["Sapling", 2, ["soil"], "Branch swing", 60]),
        ),
        ("capsule_cravings", 1, "items/1/name items/2", json!(["Hay fork", null])),
        ("new_game", 0, "party/0/name gold inventory/0/quantity", json!(["Rowan", 50, 5])),
        ("starting_characters", 6, "name level spells/0/name experience", json!(["Sage", 15, "Bloom", 10000])),
        ("descriptions", 2, "subject/name text", json!(["Dew flask", "Restores some HP.\nBest in the morning."])),
        // 24 + (7 x 120 + 118) / 16, and 20 + 20 x (1 + 145/256) - 10.
        ("character_levels", 0, "levels/8/hp levels/2/experience", json!([83, 41])),
    ];
    for (table, id, paths, expected) in cases {
        assert_eq!(pick(row(tables, table, id), paths), expected, "{table} {id}");
    }
}

#[test]
fn a_script_is_listed_with_labels_and_names() {
    let expected = [
        "jump_by_chance 170 L1",
        "show_name 1 ; Spore cloud",
        "magic_damage neutral 30 10",
        "end",
        "L1: attack",
        "end",
    ];
    assert_eq!(row(&DEMO_DOCUMENT["tables"], "monster_scripts", 2)["attack"], json!(expected));
}

#[test]
fn weaknesses_come_from_the_defence_script() {
    let tables = &DEMO_DOCUMENT["tables"];
    let lists = |id| pick(row(tables, "monster_weaknesses", id), "weaknesses resistances immunities absorbs");
    assert_eq!(lists(0), json!([[], ["water"], [], []]));
    assert_eq!(lists(8), json!([[], [], [], ["fire"]]));
    assert_eq!(lists(23), json!([["ice"], [], ["sleep"], []]));
}

#[test]
fn a_moved_and_lengthened_monster_list_is_found_through_its_anchor() {
    const MOVED: usize = 0x4_0000;
    const SLOTS: u16 = 28;
    let (old, end) = (table_offset("monsters"), table_offset("sprite_sizes"));
    let distance = |id: usize| u16::from_le_bytes([DEMO[old + 2 * id], DEMO[old + 2 * id + 1]]) + 2 * (SLOTS - 24);
    // Slot 24 is unused, 25 leads to filler, and 26 and 27 are monsters.
    let distances = (0..24).map(distance).chain([0, 0x4000, distance(3), distance(5)]);
    let table: Vec<u8> = distances.flat_map(u16::to_le_bytes).chain(DEMO[old + 48..end].iter().copied()).collect();
    let mut image = demo_with(&[(MOVED, &table), (old, &vec![0; end - old])]);
    let reader = [0xBF, old as u8, (old >> 8) as u8 | 0x80, (old >> 15) as u8 | 0x80];
    for at in (0..DEMO.len() - 4).filter(|&at| DEMO[at..at + 4] == reader) {
        image[at + 1..at + 4].copy_from_slice(&[0x00, 0x80, 0x88]);
    }
    let tables = Sandbox::with("hack.sfc", image).tables("hack.sfc --allow-modified");
    assert_eq!(column(&tables["monsters"], "id"), (0..24).chain([26, 27]).collect::<Value>());
    assert_eq!(row(&tables, "monsters", 27)["name"], "Pond Newt");
    assert_eq!(row(&tables, "monster_scripts", 2), row(&DEMO_DOCUMENT["tables"], "monster_scripts", 2));
}

#[test]
fn a_name_stops_at_a_nul_whatever_follows_it() {
    let sandbox = Sandbox::with_hack(&[(demo_offset("Dew Slime"), b"Dew\0\x28\xFF\x1B")]);
    let tables = &sandbox.tables("hack.sfc --allow-modified --table formations");
    assert_eq!(row(tables, "formations", 0)["slots"][0]["name"], "Dew");
}

/// Their fields are described in the schemas, which `assert_schemas_are_current` checks.
#[test]
fn the_manual_lists_every_table() {
    let manual = include_str!("../../../docs/tables.md");
    let listed: String = manual.lines().filter_map(|line| line.strip_prefix("| ")?.split('|').next()).collect();
    for table in DEMO_GAME.tables() {
        assert!(listed.contains(&format!("`{}`", table.name())), "docs/tables.md does not list {}", table.name());
    }
}
