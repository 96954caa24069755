use romdelve::games::rogue::{Random, Rogue};
use serde_json::{Value, json};

use crate::specimens::elf::{BUILDS, Build};
use crate::specimens::rogue::executable;
use crate::support::{Sandbox, assert_has, column, real_bytes, real_input, rows};

/// Each letter with its chance, as a numerator over `denominator`.
fn shares(result: &Value, denominator: f64) -> String {
    let share = |monster: &Value| {
        let numerator = monster["chance"].as_f64().unwrap() * denominator;
        assert!((numerator - numerator.round()).abs() < 1e-12, "{monster}");
        format!("{}{}", monster["letter"].as_str().unwrap(), numerator.round())
    };
    rows(&result["monsters"]).map(share).collect::<Vec<_>>().join(" ")
}

fn sum(values: &Value) -> f64 {
    values.as_array().unwrap().iter().map(|value| value.as_f64().unwrap()).sum()
}

#[test]
fn every_build_of_both_versions_is_read() {
    for (release, dice) in [("5.2", "3d4"), ("5.4", "3x4")] {
        for build in BUILDS {
            let sandbox = Sandbox::with("rogue", executable(release, build));
            let extracted = sandbox.json("extract rogue");
            assert_eq!(extracted["source"]["release"], release);
            let last = json!({"id": 25, "letter": "Z", "name": "beast 25", "level": 26, "armor_class": -20,
                "experience": 2500, "strength": 10, "damage": dice, "carry_percent": 15, "flags": ["greedy", "mean"]});
            assert_eq!(extracted["tables"]["monsters"][25], last, "{build:?}");
            assert_eq!(
                extracted["tables"]["placed_monsters"][6],
                json!({"id": 7, "monster": {"id": 1, "name": "bat"}})
            );
            assert_eq!(extracted["tables"]["wandering_monsters"][6], json!({"id": 7, "monster": null}));
            assert_eq!(shares(&sandbox.json("rogue spawns rogue --depth 99 --wandering"), 4.0), "Q1 R1 S1 U1");
            let grip = &sandbox.json("rogue hit rogue --armor-class -1")["monsters"][5];
            let expected = json!({"id": 5, "name": "grip", "level": 6, "swings": 1, "hit_chance": 0.25,
                "max_damage": 0, "mean_damage": 0.0});
            assert_has(grip, expected);
        }
    }
}

#[test]
fn one_monster_comes_with_its_distribution_and_every_armour_class() {
    let sandbox = Sandbox::with("rogue", executable("5.2", Build::X86_64));
    let ant = &sandbox.json("rogue hit rogue --armor-class 5 --bonus 4 --monster a")["monsters"][0];
    // Each swing hits half the time: (2, 1, 1) / 4 convolved with (4, 0, 1, 2, 1) / 8.
    let expected: Vec<Value> = (0..)
        .zip([8, 4, 6, 5, 5, 3, 1])
        .map(|(damage, ways)| json!({"damage": damage, "chance": f64::from(ways) / 32.0}))
        .collect();
    assert_eq!((&ant["distribution"], &ant["mean_damage"]), (&json!(expected), &json!(2.25)));
    let against = |index: usize| {
        json!(
            ["armor_class", "displayed_armor", "hit_chance", "mean_damage"]
                .map(|key| &ant["armor_classes"][index][key])
        )
    };
    assert_eq!([against(0), against(20)], [json!([10, 10, 0.75, 3.375]), json!([-10, -10, 0.0, 0.0])]);
}

/// A monster's figures for one attack, and then for a turn.
fn attack_and_turn(hit: &Value) -> Value {
    let keys = ["swings", "mean_damage", "max_damage", "turn_swings", "turn_mean_damage", "turn_max_damage"];
    json!(keys.map(|key| &hit["monsters"][0][key]))
}

#[test]
fn only_5_4_hastes_its_monsters_and_only_past_depth_29() {
    // The bat has 1d3, and always hits a bare player with this bonus.
    let line = |depth| format!("rogue hit rogue --armor-class 10 --bonus 10 --monster bat --depth {depth}");
    let [old, new] = ["5.2", "5.4"].map(|release| Sandbox::with("rogue", executable(release, Build::X86_64)));
    assert_eq!(attack_and_turn(&old.json(&line(30))), json!([1, 2.0, 3, 1, 2.0, 3]));
    assert_eq!(attack_and_turn(&new.json(&line(29))), json!([1, 2.0, 3, 1, 2.0, 3]));
    let hasted = new.json(&line(30));
    assert_eq!(attack_and_turn(&hasted), json!([1, 2.0, 3, 2, 4.0, 6]));
    assert_eq!(hasted["monsters"][0]["armor_classes"][0]["turn_mean_damage"], 4.0);
    let ninths =
        |outcome: &Value| json!([outcome["damage"], (outcome["chance"].as_f64().unwrap() * 9.0).round() as u8]);
    let turn: Value = rows(&hasted["monsters"][0]["turn_distribution"]).map(ninths).collect();
    assert_eq!(turn, json!([[2, 1], [3, 2], [4, 3], [5, 2], [6, 1]]));
    let text = new.run(&line(30)).stdout;
    assert!(text.contains("hasted") && text.contains("4.000"), "{text}");
}

#[test]
fn what_the_figures_assume_or_leave_out_is_said() {
    let sandbox = Sandbox::with("rogue", executable("5.4", Build::X86_64));
    let run = sandbox.run("rogue hit --armor-class 6 --format json");
    assert!(run.stderr.contains("built-in table of Rogue 5.2") && run.stderr.contains("faces +4"), "{run:?}");
    let hits = run.json(0);
    assert_eq!(json!([hits["release"], hits["armor_class"], hits["bonus"]]), json!(["5.2", 6, 0]));
    for line in ["rogue spawns --depth 1", "rogue pick --depth 1 --seed 1"] {
        assert!(sandbox.run(line).stderr.contains("built-in table of Rogue 5.2"), "{line}");
    }
    let run = sandbox.run("rogue hit rogue --armor-class 6 --bonus 0 --format json");
    assert_eq!(run.stderr, "");
    // R is the rust monster in 5.2, and the rattlesnake in 5.4.
    let not_counted = |hits: &Value| json!([2, 17].map(|id| &hits["monsters"][id]["not_counted"]));
    assert_eq!(not_counted(&hits), json!([null, "rusts armour"]));
    assert_eq!(not_counted(&run.json(0)), json!([null, "saps strength"]));
}

#[test]
fn one_monster_is_followed_over_the_depths() {
    let sandbox = Sandbox::new();
    let csv = |flags: &str| sandbox.run(&format!("rogue spawns {flags} --format csv")).stdout;
    // The troll is 17th in the list, so depth + rnd(10) - 5 reaches it from depth 13 to depth 22.
    assert_eq!(csv("--monster troll --depths 12-13"), "depth,chance\n12,0.0\n13,0.1\n");
    assert_eq!(csv("--monster T --depth 22-23"), "depth,chance\n22,0.1\n23,0.0\n");
    assert_eq!(csv("--monster xorn --depth 26 --wandering"), "depth,chance\n26,0.15625\n");
    let dragon = sandbox.json("rogue spawns --monster dragon");
    assert_eq!(dragon["depths"].as_array().unwrap().last().unwrap(), &json!({"depth": 32, "chance": 0.2}));
    sandbox.run("rogue spawns --depth 1-5").refused(&["--monster"]);
    sandbox.run("rogue spawns --depth 0-5 --monster bat").refused(&["depth 0"]);
}

#[test]
fn each_list_comes_as_csv() {
    let sandbox = Sandbox::new();
    for (command, first_row) in [
        ("hit --armor-class 6 --bonus 4", "0,giant ant,2,1,0.6,6,2.1,1,1,6,2.1,saps strength"),
        ("spawns --depth 1", "1,B,bat,0.2"),
        ("pick --depth 1 --seed 1", "10,K,kobold"),
    ] {
        assert_eq!(sandbox.run(&format!("rogue {command} --format csv")).stdout.lines().nth(1), Some(first_row));
    }
    sandbox.run("verify --demo --format csv").refused(&["table, yaml, json]"]);
}

/// `.ci/checks/sql_loads.py` loads such statements, and compares every cell with the JSON.
#[test]
fn sql_has_foreign_keys_between_the_tables_that_are_written_together() {
    let sandbox = Sandbox::with("rogue", executable("5.2", Build::X86_64));
    let to_monsters = r#"FOREIGN KEY ("monster_id") REFERENCES "monsters" ("id")"#;
    let row = r#"INSERT INTO "placed_monsters" VALUES (7, 1, 'bat');"#;
    let whole = sandbox.run("extract rogue --format sql").stdout;
    assert!(whole.contains(row) && whole.contains(to_monsters), "{whole}");
    sandbox.succeeds("extract rogue --format sql -o out");
    let alone = sandbox.text("out/placed_monsters.sql");
    assert!(alone.contains(row) && !alone.contains(to_monsters), "{alone}");
}

#[test]
fn the_screen_value_and_great_depths_are_converted() {
    let sandbox = Sandbox::new();
    // The status line of 5.2 prints the class itself, and that of 5.4 prints 10 minus it.
    for (release, class, bare) in [("5.2", 6, 10), ("5.4", 4, 0)] {
        sandbox.write("rogue", executable(release, Build::X86_64));
        let hit = sandbox.json("rogue hit rogue --displayed-armor 6 --monster bat");
        assert_eq!([&hit["armor_class"], &hit["monsters"][0]["armor_classes"][0]["displayed_armor"]], [class, bare]);
    }
    assert_eq!(sandbox.json("rogue hit --displayed-armor 6")["armor_class"], 6);
    let bat = &sandbox.json("rogue hit --armor-class 3 --depth 29")["monsters"][1];
    assert_eq!((&bat["level"], &bat["hit_chance"]), (&json!(4), &json!(0.35)));
    sandbox.run("rogue spawns --depth 0").refused(&["depth 0"]);
    sandbox.run("rogue hit --armor-class 1 --monster dragoon").refused(&["dragon (3)"]);
}

#[test]
fn the_generator_gives_the_games_numbers() {
    let mut random = Random::new(1);
    assert_eq!([(); 8].map(|()| random.below(20)), [0, 10, 19, 7, 7, 1, 3, 7]);
}

/// Figures measured on the running game.
fn assert_is_5_2(sandbox: &Sandbox, file: &str) {
    let hit = |flags: &str| sandbox.json(&format!("rogue hit {file} {flags}"));
    let all = hit("--armor-class 3");
    assert_eq!((sum(&column(&all["monsters"], "level")), sum(&column(&all["monsters"], "swings"))), (116.0, 41.0));
    assert_eq!([3, 20, 23, 15, 19].map(|id| all["monsters"][id]["max_damage"].clone()), [46, 34, 33, 32, 28]);
    for (id, armor, chances) in
        [(1, 8, [0.45, 0.65]), (1, 3, [0.2, 0.4]), (1, -1, [0.0, 0.2]), (15, 8, [1.0, 1.0]), (15, 3, [0.9, 1.0])]
    {
        let chance =
            |bonus| hit(&format!("--armor-class {armor} --bonus {bonus}"))["monsters"][id]["hit_chance"].clone();
        assert_eq!([0, 4].map(chance), chances);
    }
    for (flags, denominator, expected) in [
        ("1", 5.0, "B1 H1 J1 K1 S1"),
        ("5", 100.0, "A10 B12 E10 H12 J12 K12 O10 S12 Z10"),
        ("13", 10.0, "C1 G1 L1 N1 O1 Q1 R1 T1 Y1 Z1"),
        ("26", 100.0, "D18 M18 P18 U18 V18 X10"),
        ("26 --wandering", 32.0, "P9 U9 V9 X5"),
    ] {
        assert_eq!(shares(&sandbox.json(&format!("rogue spawns {file} --depth {flags}")), denominator), expected);
    }
    for (flags, letters) in [("1", "KHBBSBBSBK"), ("13", "OOTNNZLNNY"), ("13 --wandering", "OOTZYGGCRZ")] {
        let picks = sandbox.json(&format!("rogue pick {file} --seed 1 --depth {flags}"));
        assert_eq!(column(&picks["monsters"], "letter"), json!(letters.chars().collect::<Vec<_>>()));
    }
}

#[test]
fn the_built_in_figures_give_the_games_spot_values() {
    assert_is_5_2(&Sandbox::new(), "");
}

#[test]
#[ignore = "needs rogue5.2 in ROMDELVE_INPUTS"]
fn the_real_5_2_equals_the_built_in_figures() {
    assert_is_5_2(&Sandbox::with("rogue", real_bytes("rogue5.2")), "rogue");
    let tables = |game: &Rogue| json!(game.tables().iter().map(|table| table.rows().unwrap()).collect::<Vec<_>>());
    assert_eq!(tables(&Rogue::open(real_input("rogue5.2")).unwrap()), tables(&Rogue::built_in()));
}

#[test]
#[ignore = "needs rogue5.4 in ROMDELVE_INPUTS"]
fn the_real_5_4_gives_its_spot_values() {
    let sandbox = Sandbox::with("rogue", real_bytes("rogue5.4"));
    let monsters = &sandbox.tables("rogue")["monsters"];
    let row = |id: usize| json!(["name", "level", "armor_class", "experience", "damage"].map(|key| &monsters[id][key]));
    assert_eq!(row(0), json!(["aquator", 5, 2, 20, "0x0/0x0"]));
    assert_eq!(row(3), json!(["dragon", 10, -1, 5000, "1x8/1x8/3x10"]));
    assert_eq!(row(6), json!(["griffin", 13, 2, 2000, "4x3/3x5"]));
    assert_eq!(shares(&sandbox.json("rogue spawns rogue --depth 26 --wandering"), 41.0), "G9 J9 M9 U5 V9");
    assert_eq!(sandbox.json("rogue hit rogue --displayed-armor 12 --bonus 4")["monsters"][0]["hit_chance"], 0.35);
    let dragon = sandbox.json("rogue hit rogue --armor-class 3 --depth 30 --monster dragon");
    assert_eq!(attack_and_turn(&dragon), json!([3, 21.675, 46, 6, 43.35, 92]));
}
