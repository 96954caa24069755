//! Spot values in the real game and its hacks, found with an independent parser.

use serde_json::{Value, json};

use super::pick;
use crate::support::{Sandbox, column, real_input, row};

fn tables_of(image: &str) -> Value {
    let file = if image == "usa" { "lufia2.sfc".to_owned() } else { format!("hacks/{image}.sfc") };
    let mut document = Sandbox::new().json(&format!("extract {}", real_input(&file).display()));
    assert_eq!(document["source"]["release"], image);
    document["tables"].take()
}

fn count(tables: &Value, table: &str) -> usize {
    tables[table].as_array().unwrap().len()
}

#[test]
#[ignore = "needs the game and its hacks"]
fn spot_values_hold_in_each_image() {
    const MONSTER: &str = "name level hp attack defense agility experience gold drop/item/id drop/rate";
    const RETAIL: &str = "usa fixxxer";
    const FRUE: &str = "frue spekkio kureji";
    const ALL: &str = "usa fixxxer frue spekkio kureji";
    let spots = [
        ("usa fixxxer frue spekkio", "monsters", 0, MONSTER, json!(["Goblin", 13, 102, 70, 64, 10, 105, 227, 63, 40])),
        ("kureji", "monsters", 0, MONSTER, json!(["Goblin", 13, 204, 105, 64, 15, 105, 227, 63, 40])),
        (RETAIL, "monsters", 163, MONSTER, json!(["Gold Dragon", 60, 2780, 476, 370, 71, 26980, 26700, 393, 4])),
        ("frue", "monsters", 163, MONSTER, json!(["Gold Dragon", 60, 3500, 476, 370, 71, 26980, 26700, 393, 4])),
        ("spekkio", "monsters", 163, MONSTER, json!(["Gold Dragon", 60, 3500, 476, 370, 107, 26980, 26700, 107, 40])),
        ("kureji", "monsters", 163, MONSTER, json!(["Gold Dragon", 60, 5000, 750, 500, 225, 26980, 26700, 341, 50])),
        ("usa", "monsters", 223, MONSTER, json!(["Master", 50, 9980, 10, 1, 255, 1, 1, null, null])),
        ("kureji", "monsters", 223, MONSTER, json!(["Tank", 50, 40000, 1200, 1000, 250, 40000, 50000, null, null])),
        ("spekkio", "monsters", 188, MONSTER, json!(["Big Catfish", 8, 200, 45, 10, 10, 500, 500, 386, 127])),
        ("spekkio", "monsters", 188, "effective/drop_chance", json!([1.0])),
        ("spekkio", "monsters", 239, MONSTER, json!(["Bile Jelly", 7, 30, 36, 42, 13, 24, 44, null, null])),
        ("usa", "monsters", 181, "palette", json!([0])),
        ("fixxxer", "monsters", 181, "palette", json!([1])),
        (ALL, "items", 2, "name price", json!(["Potion", 8])),
        (ALL, "items", 3, "name price", json!(["Hi-Potion", 100])),
        (ALL, "spells", 0, "name mp price", json!(["Flash", 5, 600])),
        (
            ALL,
            "characters",
            0,
            "hp mp strength agility intelligence guts magic_resistance",
            json!([20, 0, 12, 9, 8, 100, 5]),
        ),
        (RETAIL, "items", 57, "name price attack", json!(["Small knife", 20, 8])),
        (FRUE, "items", 57, "name price attack", json!(["Knife", 20, 8])),
        (RETAIL, "items", 105, "name price attack", json!(["Sizzle sword", 55000, 400])),
        (FRUE, "items", 105, "name price attack", json!(["Blaze Sword", 55000, 400])),
        (FRUE, "cave_blue_chests", 41, "item/id item/name", json!([373, "Flame Jewel"])),
        ("usa", "boss_formations", 16, "bonus_experience bonus_gold", json!([2000, 3000])),
        ("usa", "ip_attacks", 1, "name cost", json!(["Repeat attack", 48])),
        ("usa", "chests", 0, "map item/id", json!([6, 41])),
        ("usa", "formations", 185, "slots/1 placement", json!([null, 1])),
    ];
    // Monsters and shops.
    let counts = [
        ("usa", 224, 59),
        ("fixxxer", 224, 59),
        ("frue", 224, 59),
        ("spekkio", 235, 62),
        ("kureji", 232, 60),
        ("kureji-joke", 232, 62),
        ("foomy", 224, 59),
    ];
    for (image, monsters, shops) in counts {
        let tables = tables_of(image);
        assert_eq!((count(&tables, "monster_scripts"), count(&tables, "shops")), (monsters, shops), "{image}");
        for (_, table, id, paths, expected) in spots.iter().filter(|spot| spot.0.split(' ').any(|it| it == image)) {
            assert_eq!(&pick(row(&tables, table, *id), paths), expected, "{image}: {table} {id}");
        }
    }
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn the_retail_lists_and_scripts_add_up() {
    let tables = tables_of("usa");
    let rows = |table: &str| tables[table].as_array().unwrap().iter();
    assert_eq!(rows("cave_formations").take(6).map(|row| &row["formation"]).collect::<Vec<_>>(), [0, 3, 1, 2, 4, 5]);
    let mut held: Vec<u64> =
        row(&tables, "formations", 5)["slots"].as_array().unwrap().iter().filter_map(|it| it["id"].as_u64()).collect();
    held.sort_unstable();
    held.dedup();
    assert_eq!(held, [67, 174]);
    assert_eq!(column(&row(&tables, "shops", 1)["items"], "id"), json!([2, 10, 42, 41, 36]));
    assert_eq!(column(&row(&tables, "shops", 2)["spells"], "id"), json!([25, 3, 28]));
    assert_eq!(rows("monsters").filter(|row| !row["drop"].is_null()).count(), 132);
    assert_eq!(rows("map_formations").filter(|row| row["formations"] != json!([])).count(), 106);
    assert_eq!(count(&tables, "chests"), 171);

    let scripts = |table, keys: &'static [&str]| {
        rows(table).flat_map(move |row| keys.iter().filter_map(|key| row[key].as_array()))
    };
    let lengths: Vec<usize> = scripts("monster_scripts", &["attack", "defense"]).map(Vec::len).collect();
    assert_eq!((lengths.len(), lengths.iter().sum()), (391, 3639));
    assert_eq!(scripts("item_scripts", &["menu", "battle", "weapon", "armor"]).count(), 202);
}

/// Where a defence script does nothing but call subroutines, the result follows from what each is known to do.
#[test]
#[ignore = "needs lufia2.sfc"]
fn weaknesses_agree_with_the_subroutines_that_are_called() {
    let doubled =
        [("fire", 0, 6), ("thunder", 1, 7), ("water", 2, 8), ("ice", 3, 9), ("light", 5, 10), ("shadow", 13, 14)];
    let tables = tables_of("usa");
    let mut compared = 0;
    for monster in tables["monster_scripts"].as_array().unwrap() {
        let Some([lines @ .., _end]) = monster["defense"].as_array().map(Vec::as_slice) else { continue };
        let calls: Option<Vec<u8>> =
            lines.iter().map(|line| line.as_str()?.strip_prefix("call ")?.parse().ok()).collect();
        let Some(calls) = calls.filter(|calls| calls.iter().all(|&call| call <= 0x12)) else { continue };
        let factors = &row(&tables, "monster_weaknesses", monster["id"].as_u64().unwrap() as u16)["factors"];
        let times = |subroutine| calls.iter().filter(|&&call| call == subroutine).count() as i32;
        for (element, weak, resists) in doubled {
            assert_eq!(factors[element].as_f64().unwrap_or(1.0), 2_f64.powi(times(weak) - times(resists)), "{monster}");
        }
        assert_eq!(
            (factors["sleep"] == 0.0, factors["healing"] == -1.0),
            (times(0x11) > 0, times(0x12) > 0),
            "{monster}"
        );
        compared += 1;
    }
    assert!(compared > 100, "{compared}");
}
