//! The world's tables. The demo's expected values are those in maps.s, events.s and maps.txt.

mod changes;
mod damage;
mod pictures;

use serde_json::{Value, json};

use super::pick;
use crate::support::{DEMO_DOCUMENT, Sandbox, demo_offset, demo_with, list};

fn demo(table: &str) -> &'static [Value] {
    list(&DEMO_DOCUMENT["tables"][table])
}

/// What [`pick`] gives for each row.
fn columns(rows: &[Value], paths: &str) -> Value {
    rows.iter().map(|row| pick(row, paths)).collect()
}

#[test]
fn a_map_has_the_games_name_and_a_label_of_ours_where_that_will_not_do() {
    let maps = demo("maps");
    assert_eq!(
        columns(&maps[..7], "name label width height"),
        json!([
            ["Great Garden", "Great Garden", 256, 256],
            ["Mossy Hollow", "Mossy Hollow", 24, 14],
            ["Mossy Hollow B1", "Mossy Hollow B1", 18, 10],
            ["Fernby", "Fernby", 23, 16],
            ["", "[near Fernby]", 13, 9],
            ["Pond Floor", "Pond Floor", 256, 256],
            ["Root Cellar", "Root Cellar", 13, 9],
        ])
    );
    assert_eq!(columns(&maps[7..], "name label"), json!([[" Shed", "[Root Shed]"]]));
}

#[test]
fn an_exit_may_lead_to_its_own_map_or_be_nowhere() {
    let maps = demo("maps");
    let exits = [&maps[3]["exits"][0], &maps[1]["exits"][2], &maps[2]["exits"][1]].map(Value::clone);
    assert_eq!(
        columns(&exits, "x y width height map/id arrival/x arrival/y"),
        json!([[9, 15, 3, 1, 0, 100, 142], [8, 5, 1, 1, 1, 15, 11], [null, null, null, null, 0, 150, 102]])
    );
}

#[test]
fn chests_shops_bosses_gifts_and_locks_are_placed() {
    assert_eq!(columns(demo("chests"), "map x y"), json!([[1, 2, 2], [1, 21, 11], [3, 20, 2]]));
    assert_eq!(columns(demo("shops"), "id maps/0/id maps/1"), json!([[1, 3, null], [2, 3, null], [3, 4, null]]));
    assert_eq!(
        columns(demo("boss_formations"), "maps"),
        json!([[[{"id": 2, "name": "Mossy Hollow B1"}]], [[{"id": 6, "name": "Root Cellar"}]], [[]]])
    );
    assert_eq!(columns(demo("gifts"), "map/id item/name quantity"), json!([[3, "Nectar", 3], [6, "Sun blade", 1]]));
    assert_eq!(columns(demo("locked_doors"), "map/id door key/name"), json!([[1, 0, "Gate key"]]));
}

#[test]
fn the_caves_last_floor_has_the_boss_of_its_maps_script() {
    let last_floor = |sandbox: Sandbox, arguments: &str| {
        sandbox.json(&format!("cave where {arguments}"))["floors"].as_array().unwrap().last().unwrap().clone()
    };
    let certain = json!({"floor": 99, "chance": 1.0, "floor_chance": 1.0, "cumulative": 1.0});
    assert_eq!(last_floor(Sandbox::new(), "--demo monster:23"), certain);
    assert_ne!(last_floor(Sandbox::new(), "--demo monster:11"), certain);
    let other_boss = demo_with(&[(demo_offset([0x53, 1, 0x20]) + 1, &[0])]);
    assert_eq!(last_floor(Sandbox::with("hack.sfc", other_boss), "hack.sfc --allow-modified monster:11"), certain);
}

#[test]
fn an_actor_past_its_maps_list_takes_the_next_maps_formation() {
    assert_eq!(
        columns(&demo("field_monsters")[3..], "map/id actor x y formation monsters/0/name"),
        json!([
            [1, 83, 19, 10, 2, "Dusk Moth"],
            [1, 84, 17, 8, 5, "Pond Newt"],
            [2, 80, 4, 7, 5, "Pond Newt"],
            [2, 81, 8, 3, 6, "Lantern Moth"],
            [2, 82, 9, 8, 7, "Ink Cap"],
        ])
    );
}

#[test]
fn a_zone_adds_up_the_weights_of_a_formation_and_may_lie_past_the_table() {
    let paths = "formations/0/formation formations/0/chance formations/1/chance entrances/0/name tiles past_table";
    assert_eq!(
        columns(demo("world_zones"), paths),
        json!([
            [null, null, null, null, 15360, false],
            [0, 0.5, 0.3, "Fernby", 25088, false],
            [3, 0.8, 0.2, "Mossy Hollow", 16128, false],
            [5, 5.0 / 46.0, 8.0 / 46.0, null, 8960, true],
        ])
    );
}

/// A roll of six from one byte gives 2 and 5 for 42 of its values, and the others for 43.
#[test]
fn the_sea_follows_the_heros_level() {
    let paths = "from_level to_level formations/0/formation formations/0/chance formations/1/chance";
    assert_eq!(
        columns(demo("sea_encounters"), paths),
        json!([
            [1, 11, 5, 86.0 / 256.0, 42.0 / 256.0],
            [12, 13, 5, 43.0 / 256.0, 43.0 / 256.0],
            [14, null, 6, 43.0 / 256.0, 43.0 / 256.0],
        ])
    );
}

#[test]
fn a_message_has_its_speaker_its_expanded_text_and_its_ending() {
    assert_eq!(
        columns(&demo("messages")[..11], "id speaker text ending"),
        json!([
            [0, "Ivy", "Something stirs.\nStay close, {hero}!", "wait"],
            [1, null, "The gate stands open.", "end"],
            [2, "Fern", "Home again!", "end"],
            [3, "actor 80", "Hello!\nFresh dew today.", "wait"],
            [4, "actor 81", "Hello!\nMind the sparks.", "wait"],
            [5, "actor 82", "That key fits the Hollow.", "end"],
            [6, "actor 82", "{voice 1}Welcome to Fernby,\n{hero}.", "end"],
            [7, "actor 82", "They call me “Old Oak”.{pause 2}\nI never asked why.", "end"],
            [8, "actor 82", "You opened the gate?\nThen take these.", "wait"],
            [9, "Rowan", "Thank you.", "wait"],
            [10, "actor 83", "A bed is 10 gold.\nStay\nLeave", "choice"],
        ])
    );
}

#[test]
fn a_script_is_listed_with_labels_named_operands_and_its_text() {
    let scripts = demo("event_scripts");
    let talk = |actor| &scripts.iter().find(|it| it["kind"] == "talk" && it["number"] == actor).unwrap()["script"];
    let elder = [
        "if flag 2 and_not_flag 3 jump L4",
        "if has_at_least item=44 count=1 else_jump L1 ; Gate key",
        r#"say "That key fits the Hollow." end"#,
        "L1: jump_by_counter 0 L2 L3",
        r#"L2: say "{voice 1}Welcome to Fernby,\n{hero}." end"#,
        r#"L3: say "They call me “Old Oak”.{pause 2}\nI never asked why." end"#,
        r#"L4: say_actor 82 "You opened the gate?\nThen take these." wait"#,
        "give_item item=4 count=3 ; Nectar",
        r#"say_maxim "Thank you." wait"#,
        "set_flag 3",
        "jump L5",
        r#"L5: say "Come back soon." end"#,
    ];
    assert_eq!(talk(82), &json!(elder));
    let host = [
        "choices L3 L1",
        r#"say "A bed is 10 gold.\nStay\nLeave" choice"#,
        r#"L1: say "Come back soon." end"#,
        "L2: end",
        "L3: inn 10",
        "jump L2",
    ];
    assert_eq!(talk(83), &json!(host));
}
