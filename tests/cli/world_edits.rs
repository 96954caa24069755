//! Adding to the world and to the tables. The demo's expected values are those in its source.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, assert_has, column, list, real_images, row, rows};

fn edit(sandbox: &Sandbox, image: &str, tables: &str) -> Run {
    sandbox.write("edits.yaml", format!("tables: {{{tables}}}"));
    sandbox.run(&format!("patch {image} --allow-modified --edits edits.yaml --no-backup -o new.sfc"))
}

/// The tables of the demo after each set of edits in turn.
#[track_caller]
fn after(steps: &[&str]) -> Value {
    let sandbox = Sandbox::new();
    sandbox.succeeds("patch --demo -o old.sfc");
    for tables in steps {
        let run = edit(&sandbox, "old.sfc", tables);
        assert_eq!(run.code, 0, "{}", run.stderr);
        sandbox.write("old.sfc", sandbox.read("new.sfc"));
    }
    sandbox.tables("old.sfc --allow-modified")
}

fn keyed<'a>(tables: &'a Value, table: &str, key: &str) -> &'a Value {
    rows(&tables[table]).find(|row| row["key"] == key).unwrap_or(&Value::Null)
}

#[test]
fn one_row_makes_a_person_and_can_be_changed_and_removed_again() {
    let new = r#"actors: [{id: new, map: Fernby, x: 3, y: 13, sprite: 9, script: ['say "Hi." end']}]"#;
    let tables = after(&[new]);
    let range = json!({"x": 3, "y": 13, "width": 1, "height": 1});
    assert_has(keyed(&tables, "actors", "3/5"), json!({"x": 3, "sprite": 9, "range": range}));
    assert_eq!(keyed(&tables, "event_scripts", "3/talk/84")["script"], json!([r#"say "Hi." end"#]));
    assert_eq!(keyed(&tables, "event_scripts", "3/setup")["script"][0], "place_actor actor=84 sprite=9");
    // The demo's maps 3 and 4 share the end of their set-up script.
    assert_eq!(list(&keyed(&tables, "event_scripts", "4/setup")["script"]).len(), 3);

    let tables = after(&[
        new,
        "actors: [{key: 3/5, x: 4, sprite: 7}, {key: 3/4, remove: true}, {id: new, map: 3, x: 1, y: 1, sprite: 1}]",
    ]);
    assert_has(keyed(&tables, "actors", "3/5"), json!({"x": 4, "sprite": 7, "range/x": 4}));
    assert_has(keyed(&tables, "actors", "3/6"), json!({"x": 1, "script": null}));
    assert!(keyed(&tables, "actors", "3/4").is_null() && keyed(&tables, "event_scripts", "3/talk/83").is_null());
    assert!(!keyed(&tables, "event_scripts", "3/setup")["script"].to_string().contains("actor=83"));
}

#[test]
fn exits_triggers_spots_scripts_and_names_are_added_and_changed() {
    let tables = after(&[r#"
        exits: [{id: new, map: 7, x: 2, y: 2, width: 2, to: Fernby, arrival: {x: 9, y: 9}, facing: Up}, {key: 3/1, to: 3}],
        triggers: [{id: new, map: 7, x: 3, y: 3, script: [music scuffle, warp 7 1 1]}],
        spots: [{id: new, map: 7, x: 5, y: 5}],
        event_scripts: [{id: new, map: 7, kind: warp, number: 1, script: [brightness 17, end]}],
        maps: [{id: 1, name: Damp Hollow of Many Mosses}, {id: 4, name: School}]"#]);
    let exit = json!({"x": 2, "width": 2, "height": 1, "to/id": 3, "arrival": {"x": 9, "y": 9}, "facing": "up"});
    assert_has(keyed(&tables, "exits", "7/1"), exit);
    assert_eq!(row(&tables, "maps", 3)["exits"][1]["map"]["id"], 3);
    assert_eq!(keyed(&tables, "event_scripts", "7/trigger/1")["script"][0], "music 1 ; SCUFFLE");
    assert_has(keyed(&tables, "spots", "7/1"), json!({"x": 5, "y": 5}));
    // Map 2's name copies from map 1's old one.
    assert_eq!(
        list(&column(&tables["maps"], "name"))[1..5],
        ["Damp Hollow of Many Mosses", "Mossy Hollow B1", "Fernby", "School"]
    );
}

#[test]
fn a_chest_keeps_its_id_while_others_come_and_go_and_is_painted() {
    let new = "chests: [{id: new, map: 1, x: 5, y: 2, item: Nectar}, {id: 0, x: 6, y: 3}]";
    let tables =
        after(&[new, "chests: [{id: 1, remove: true}, {id: new, map: 4, x: 2, y: 2, item: 1}, {id: 3, item: 8}]"]);
    assert_eq!(column(&tables["chests"], "id"), json!([0, 2, 3, 4]));
    assert_has(row(&tables, "chests", 2), json!({"map": 3, "item/name": "Gate key"}));
    assert_has(row(&tables, "chests", 3), json!({"map": 1, "slot": 2, "x": 5, "item/id": 8, "opened_flag": 0}));

    let sandbox = Sandbox::new();
    edit(&sandbox, "--demo", new);
    sandbox.succeeds("map new.sfc --allow-modified 1 --format tiled -o maps");
    let top = crate::cli::tiled::layer(&sandbox.text("maps/001-mossy-hollow.tmx"), "top");
    assert_eq!([top[2][5], top[3][6], top[2][2]], [12, 12, 1]);
}

#[test]
fn a_slot_that_a_new_chest_asks_for_is_not_given_to_another() {
    let tables =
        after(&["chests: [{id: new, map: 1, x: 5, y: 2, item: 1}, {id: new, map: 1, slot: 2, x: 6, y: 2, item: 4}]"]);
    let on_map = rows(&tables["chests"]).filter(|chest| chest["map"] == 1 && chest["slot"].as_u64() >= Some(2));
    assert_eq!(Value::from_iter(on_map.map(|chest| json!([chest["slot"], chest["x"]]))), json!([[3, 5], [2, 6]]));
}

#[test]
fn items_spells_bosses_and_the_lists_within_rows_grow() {
    let first = "
        items: [{id: new, like: Sun blade, name: Moon blade, flags: [equipment], price: 10}],
        spells: [{id: new, like: Drizzle, name: Monsoon}],
        spell_scripts: [{id: Monsoon, script: [end]}],
        boss_formations: [{id: new, like: 1, bonus_gold: 7}],
        capsule_cravings: [{id: 0, items: [1, 2, 3, 4, Moon blade]}],
        capsule_scripts: [{id: 0, attack: [attack, attack, attack, attack, attack, end]}],
        new_game: [{id: 0, inventory: [{item: Moon blade, quantity: 1}, {item: 1, quantity: 2}, {item: 2, quantity: 3}]}],
        starting_characters: [{id: Fern, spells: [Mend, Monsoon, Kindle]}]";
    let tables =
        after(&[first, "items: [{id: new, like: Moon blade, name: Star blade}, {id: 3, like: Nectar, name: Honey}]"]);
    assert_eq!([3, 60, 61].map(|id| &row(&tables, "items", id)["name"]), ["Honey", "Moon blade", "Star blade"]);
    assert_eq!(row(&tables, "item_scripts", 3)["menu"], row(&tables, "item_scripts", 4)["menu"]);
    assert_eq!(row(&tables, "spell_scripts", 8)["script"], json!(["animation 19", "end"]));
    assert_has(row(&tables, "boss_formations", 3), json!({"bonus_gold": 7, "slots/0/name": "Garden Wyrm"}));
    assert_eq!(column(&row(&tables, "capsule_cravings", 0)["items"], "id"), json!([1, 2, 3, 4, 60]));
    assert_eq!(column(&row(&tables, "capsule_cravings", 1)["items"], "id"), json!([16, 19]));
    assert_eq!(list(&row(&tables, "capsule_scripts", 0)["attack"]).len(), 6);
    assert_eq!(column(&row(&tables, "new_game", 0)["inventory"], "quantity"), json!([1, 2, 3]));
    assert_eq!(column(&row(&tables, "starting_characters", 1)["spells"], "id"), json!([5, 8, 0]));

    let sandbox = Sandbox::new();
    edit(&sandbox, "--demo", first);
    assert!(list(&sandbox.json("cave where new.sfc --allow-modified item:60")["floors"]).len() > 50);
}

#[test]
fn battles_on_the_overworld_take_the_nearest_chances_and_a_real_stat_sets_its_half() {
    let tables = after(&["
        world_zones: [{id: 3, formations: [{formation: 2, chance: 3}, {formation: 7, chance: 1}]}],
        sea_encounters: [{id: 0, formations: [{formation: 1, chance: 1}]}],
        encounter_rules: [{id: 0, safe_steps: 20, threshold: 0}],
        monsters: [{id: 0, effective: {agility: 30, guts: 199}}],
        event_scripts: [{key: 3/talk/82, script: {replace: give_item item=4 count=3;a remark, with: [give_gold 5]}}]"]);
    assert_eq!(column(&row(&tables, "world_zones", 3)["formations"], "chance"), json!([0.75, 0.25]));
    assert_eq!(column(&row(&tables, "world_zones", 1)["formations"], "chance"), json!([0.5, 0.3, 0.2]));
    assert_has(row(&tables, "sea_encounters", 0), json!({"formations/0/formation": 1, "formations/0/chance": 1.0}));
    assert_eq!(row(&tables, "encounter_rules", 0)["mean_steps"], 20.0);
    assert_has(row(&tables, "monsters", 0), json!({"agility": 15, "guts": 100}));
    assert_eq!(column(&tables["gifts"], "quantity"), json!([1]));
    assert_has(
        row(&tables, "flags", 3),
        json!({"is_free": false, "set_by": ["3/talk/82"], "tested_by": ["3/talk/82"]}),
    );
}

#[test]
fn what_the_world_cannot_hold_is_refused_with_the_way_out() {
    let crowd = format!("actors: [{}]", "{id: new, map: 3, x: 1, y: 1, sprite: 1},".repeat(29));
    let exits = format!("exits: [{}]", "{id: new, map: 0, to: 3, arrival: {x: 1, y: 1}},".repeat(127));
    for (tables, words) in [
        ("actors: [{id: new, map: 3, x: 1}]", &["lacks y, sprite"][..]),
        ("actors: [{id: new, map: 3, x: 23, y: 1, sprite: 1}]", &["23,1", "23 x 16"]),
        ("actors: [{id: new, map: 3, slot: 2, x: 1, y: 1, sprite: 1}]", &["slot", "leave it out"]),
        ("actors: [{key: 3/1, map: 4}]", &["remove the row and add another"]),
        (
            "actors: [{id: new, map: 3, x: 1, y: 1, sprite: 1, script: [boss_battle 9, end]}]",
            &["actors", "no boss formation 9"],
        ),
        ("actors: [{key: 3/1, script: [end]}], event_scripts: [{key: 3/talk/80, script: [church]}]", &["disagree"]),
        (&crowd, &["as many actors"]),
        (&exits, &["as many exits"]),
        ("exits: [{key: 2/1, remove: true}]", &["take_exit 1", "no exit 1"]),
        ("exits: [{key: 3/1, arrival: {x: 50, y: 1}}]", &["within map 4"]),
        ("exits: [{key: 3/1, facing: north}]", &["facing", "north"]),
        ("spots: [{key: 3/0, remove: true}]", &["`warp` still leads to it"]),
        ("event_scripts: [{key: 3/setup, remove: true}]", &["set-up script"]),
        ("event_scripts: [{id: new, map: 1, kind: load, number: 3, script: [end]}]", &["locked doors"]),
        ("event_scripts: [{key: 3/talk/82, script: {replace: give_gold 1, with: []}}]", &["no line", "nearest"]),
        ("chests: [{id: new, map: 0, x: 1, y: 1, item: 1}]", &["overworld"]),
        ("sea_encounters: [{id: 0, formations: [{formation: 1, chance: 1}]}, {id: 1, formations: []}]", &["row 1"]),
        ("maps: [{id: 3, name: The Most Ancient Town of Fernby}]", &["31 letters", "28"]),
        ("maps: [{id: 3, width: 30}]", &["Tiled"]),
        ("monsters: [{id: 0, effective: {agility: 15}}]", &["14 or 16"]),
        ("monsters: [{id: 0, remove: true}]", &["cannot be removed"]),
        ("world_zones: [{id: 1, formations: [{formation: 1, chance: 0}]}]", &["above 0"]),
    ] {
        edit(&Sandbox::new(), "--demo", tables).refused(words);
    }
}

#[test]
#[ignore = "needs the game and its hacks"]
fn every_town_and_dungeon_of_every_real_image_takes_a_person_a_trigger_and_a_name() {
    for image in real_images() {
        let (sandbox, image) = (Sandbox::new(), image.display().to_string());
        let old = sandbox.tables(&image);
        let has_room = |&map: &u64| rows(&old["actors"]).filter(|actor| actor["map"]["id"] == map).count() < 24;
        let maps = Vec::from_iter((2..242).filter(has_room));
        let each = |row: &str| String::from_iter(maps.iter().map(|map| row.replace("MAP", &map.to_string())));
        let (actors, triggers) = (
            each("{id: new, map: MAP, x: 4, y: 4, sprite: 20, script: [church]},"),
            each("{id: new, map: MAP, x: 5, y: 5, script: [end]},"),
        );
        let run = edit(
            &sandbox,
            &image,
            &format!("actors: [{actors}], triggers: [{triggers}], maps: [{}]", each("{id: MAP, name: Place MAP},")),
        );
        assert_eq!(run.code, 0, "{image}: {}", run.stderr);
        let new = sandbox.tables("new.sfc --allow-modified");
        assert_eq!(list(&new["actors"]).len(), list(&old["actors"]).len() + maps.len(), "{image}");
        assert_eq!(column(&new["messages"], "text"), column(&old["messages"], "text"), "{image}");
    }
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn a_real_chest_moves_without_a_trace_and_a_new_one_leaves_the_cave_alone() {
    let (sandbox, image) = (Sandbox::new(), crate::support::real_input("lufia2.sfc").display().to_string());
    let run = edit(&sandbox, &image, "chests: [{id: 0, x: 44, y: 7}, {id: new, map: 6, x: 43, y: 8, item: Potion}]");
    assert_eq!(run.code, 0, "{}", run.stderr);
    sandbox.succeeds("cave pick new.sfc --allow-modified --floor 30 --engine native");
    sandbox.succeeds("map new.sfc --allow-modified 6 --format tiled -o maps");
    let ground = super::tiled::layer(&sandbox.text("maps/006-cave-to-sundletan-b1.tmx"), "ground");
    // This chest is painted with a metatile that is not its look's.
    assert_eq!(ground[4][47], ground[5][47]);
}
