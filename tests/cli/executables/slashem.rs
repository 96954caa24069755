use serde_json::{Value, json};

use super::replacing;
use crate::specimens::elf::{BUILDS, Build};
use crate::specimens::slashem::{NETHACK, SLASHEM, Variant, executable, with_stored};
use crate::support::{Sandbox, column, rows, utf16};

fn sandbox(variant: Variant) -> Sandbox {
    Sandbox::with("game", executable(variant, Build::X86_64))
}

/// A sandbox with SLASH'EM's extracted table, changed by `edit`, as `table.yaml`.
fn edited(edit: impl Fn(String) -> String) -> Sandbox {
    let sandbox = sandbox(Variant::Slashem);
    sandbox.write("table.yaml", edit(sandbox.run("extract game").stdout));
    sandbox
}

const ADDED: &str = "  - {id: 16, name: wyrm, level: 10, speed: 20, armor_class: -2, frequency: 7, flags: [Nasty],
     attacks: [{kind: Breath, damage: life drain, dice: 6, sides: 6}, {kind: 2, damage: 0, dice: 1, sides: 1}]}\n";

#[test]
fn every_build_gives_the_difficulties_of_its_game() {
    for (variant, command, expected) in [(Variant::Slashem, "slashem", SLASHEM), (Variant::Nethack, "nethack", NETHACK)]
    {
        for build in BUILDS {
            let sandbox = Sandbox::with("game", executable(variant, build));
            let result = sandbox.json(&format!("{command} difficulty game"));
            assert_eq!(
                [column(&result["monsters"], "difficulty"), column(&result["monsters"], "stored")],
                [json!(expected), json!(expected)]
            );
            assert_eq!(sandbox.json("verify game")["game"], command, "{build:?}");
        }
    }
}

#[test]
fn a_stored_value_is_read_and_not_computed() {
    for variant in [Variant::Slashem, Variant::Nethack] {
        let mut stored = SLASHEM;
        (stored[0], stored[1]) = (200, 1);
        let sandbox = Sandbox::with("game", with_stored(variant, Build::X86_64, stored));
        let result = sandbox.json("slashem difficulty game");
        assert_eq!(
            result["monsters"][0],
            json!({"id": 0, "name": "giant ant", "level": 3, "difficulty": 5, "stored": 200})
        );
        assert_eq!(
            column(&sandbox.json("slashem spawns game --depth 1 --player-level 1")["monsters"], "id"),
            json!([1, 2, 3])
        );
    }
}

#[test]
fn attacks_and_flags_are_exported_by_name() {
    let monsters = &sandbox(Variant::Slashem).tables("game")["monsters"];
    assert_eq!(monsters[6]["attacks"], json!([{"kind": "weapon", "damage": "physical", "dice": 4, "sides": 6}]));
    assert_eq!((&monsters[6]["flags"], &monsters[6]["alignment"]), (&json!(["nasty", "strong"]), &json!(-10)));
    assert_eq!(monsters[4]["generation"], json!(["large_group", "not_in_gehennom"]));
    assert_eq!(monsters[7]["attacks"][2], json!({"kind": "passive", "damage": "stoning", "dice": 0, "sides": 0}));
    assert_eq!(monsters[12]["attacks"][0]["kind"], "code_99");
    assert_eq!(sandbox(Variant::Nethack).tables("game")["monsters"][8]["generation"], json!(["bit_13"]));
}

#[test]
fn one_monster_comes_with_each_term() {
    let sandbox = sandbox(Variant::Slashem);
    let sage = &sandbox.json("slashem difficulty game --monster SAGE")["monsters"][0];
    assert_eq!([&sage["base_level"], &sage["points"], &sage["adjustment"], &sage["difficulty"]], [25, 6, 3, 28]);
    let terms: Value = rows(&sage["terms"]).map(|term| json!([term["attack"], term["points"]])).collect();
    assert_eq!(terms, json!([[null, 1], [1, 1], [1, 1], [1, 1], [3, 2]]));
    assert!(sandbox.run("slashem difficulty game --monster 7").stdout.contains("56, which counts as 25"));
    sandbox.run("slashem difficulty game --monster twin").refused(&["twin (10), twin (11)"]);
}

#[test]
fn weights_follow_the_window_the_alignment_and_gehennom() {
    for (variant, flags, ids, weights) in [
        (Variant::Slashem, "--depth 5", json!([0, 1, 2, 3, 4, 5]), json!([3, 2, 5, 3, 1, 4])),
        (Variant::Nethack, "--depth 5", json!([1, 2, 3, 4, 5]), json!([2, 5, 3, 1, 4])),
        (Variant::Slashem, "--depth 18", json!([0, 1, 5, 6]), json!([3, 2, 4, 1])),
        (Variant::Slashem, "--depth 18 --alignment lawful", json!([0, 1, 5, 6, 8]), json!([4, 3, 5, 1, 2])),
        (Variant::Slashem, "--depth 18 --alignment neutral", json!([0, 1, 5, 6]), json!([5, 4, 6, 2])),
        (Variant::Nethack, "--depth 18 --alignment Chaotic", json!([0, 1, 5, 6]), json!([5, 4, 6, 4])),
        (Variant::Slashem, "--depth 1 --alignment lawful", json!([1, 2, 3, 4]), json!([3, 6, 4, 2])),
        (Variant::Slashem, "--depth 5 --gehennom", json!([0, 1, 2, 3, 5, 9]), json!([3, 2, 5, 3, 4, 2])),
        (Variant::Slashem, "--depth 80", json!([13]), json!([1])),
        (Variant::Slashem, "--depth 80 --gehennom", json!([]), json!([])),
    ] {
        let result = sandbox(variant).json(&format!("slashem spawns game --player-level 4 {flags}"));
        assert_eq!(
            (column(&result["monsters"], "id"), column(&result["monsters"], "weight")),
            (ids, weights),
            "{flags}"
        );
    }
    let sandbox = sandbox(Variant::Slashem);
    assert_eq!(
        column(&sandbox.json("slashem spawns game --depth 18 --player-level 4")["monsters"], "chance"),
        json!([0.3, 0.2, 0.4, 0.1])
    );
    sandbox.run("slashem spawns game --depth 0 --player-level 4").refused(&["depth 0"]);
    sandbox.run("slashem spawns game --depth 1 --player-level 31").refused(&["1 to 30"]);
}

#[test]
fn one_monster_is_followed_over_the_depths() {
    let sandbox = sandbox(Variant::Slashem);
    let csv = |flags: &str| sandbox.run(&format!("slashem spawns game --player-level 4 {flags} --format csv")).stdout;
    // The brute's difficulty of 11 needs (depth + 4 + 1) / 2 to reach it, and at depth 18 the weakest drop out.
    assert_eq!(
        csv("--monster brute --depths 16-18"),
        format!("depth,chance,total_weight\n16,0.0,10\n17,{},11\n18,0.1,10\n", 1.0 / 11.0)
    );
    assert_eq!(
        csv("--monster brute --depth 18 --alignment lawful"),
        format!("depth,chance,total_weight\n18,{},15\n", 1.0 / 15.0)
    );
    assert_eq!(csv("--monster cherub --depth 80 --gehennom"), "depth,chance,total_weight\n80,0.0,0\n");
}

#[test]
fn a_monster_that_never_appears_is_told_with_only_what_could_change_that() {
    let sandbox = sandbox(Variant::Slashem);
    for (monster, absence, words) in [
        ("sage", "unique", "on any level, since it is unique."),
        ("sage --gehennom", "unique", "on any level, since it is unique."),
        ("oddity", "never_random", "on any level."),
        ("squire --alignment neutral", "never_random", "on any level."),
        ("ember", "gehennom_only", "outside Gehennom"),
        ("spark --gehennom", "not_in_gehennom", "in Gehennom"),
        ("cherub --gehennom", "not_in_gehennom", "in Gehennom"),
        ("swarm", "no_weight", "on such a level, since its frequency is 0"),
    ] {
        let line = format!("slashem spawns game --player-level 4 --monster {monster}");
        assert_eq!(sandbox.json(&line)["absence"], absence, "{monster}");
        assert!(sandbox.run(&line).stdout.contains(&format!("is never chosen at random {words}")), "{monster}");
    }
    let aligned = sandbox.json("slashem spawns game --player-level 4 --monster swarm --alignment lawful");
    assert_eq!([&aligned["absence"], &aligned["weight"]], [&Value::Null, &json!(2)]);
}

#[test]
fn each_list_comes_as_csv() {
    let sandbox = sandbox(Variant::Slashem);
    for (command, start) in [
        ("difficulty", "id,name,level,difficulty,stored\n0,giant ant,3,5,5\n"),
        ("spawns --depth 18 --player-level 4", "id,name,difficulty,weight,chance\n0,giant ant,5,3,0.3\n"),
    ] {
        let csv = sandbox.run(&format!("slashem {command} game --format csv")).stdout;
        assert!(csv.starts_with(start), "{csv}");
    }
}

#[test]
fn the_help_says_which_depth_to_give_in_an_upward_branch() {
    let help = Sandbox::new().run("nethack spawns --help").stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(help.contains("Sokoban and Vlad's Tower") && help.contains("Dlvl plus 2 for each level climbed"), "{help}");
}

#[test]
fn the_extracted_table_answers_as_the_executable_does_however_it_is_saved() {
    for variant in [Variant::Slashem, Variant::Nethack] {
        let sandbox = sandbox(variant);
        let yaml = sandbox.run("extract game").stdout;
        sandbox.write("windows.txt", format!("\u{FEFF}{}\r\n", yaml.replace('\n', "\r\n")));
        sandbox.write("table.json", sandbox.run("extract game --format json").stdout);
        sandbox.write("utf16.yaml", utf16(&yaml));
        for file in ["windows.txt", "table.json", "utf16.yaml"] {
            for command in ["slashem difficulty", "slashem spawns --depth 9 --player-level 9"] {
                assert_eq!(sandbox.json(&format!("{command} {file}")), sandbox.json(&format!("{command} game")));
            }
            let again = sandbox.json(&format!("extract {file} --allow-modified"));
            assert_eq!(again["tables"], sandbox.tables("game"));
            assert_eq!(sandbox.run(&format!("verify {file} --format json")).json(1)["reason"], "extracted");
        }
    }
}

#[test]
fn edits_and_added_monsters_count() {
    let sandbox = edited(|yaml| yaml.replacen("level: 3\n", "level: 0x10\n", 1) + ADDED);
    let monsters = &sandbox.json("slashem difficulty table.yaml")["monsters"];
    assert_eq!([&monsters[0]["difficulty"], &monsters[0]["stored"]], [18, 5]);
    assert_eq!(monsters[16], json!({"id": 16, "name": "wyrm", "level": 10, "difficulty": 17, "stored": null}));

    let run = sandbox.run("slashem spawns table.yaml --depth 30 --player-level 3 --format json");
    assert!(run.stderr.contains("\"wyrm\" is never chosen"), "{run:?}");
    assert_eq!(column(&run.json(0)["monsters"], "id"), json!([6]));
    let sandbox = edited(|yaml| yaml.replace("  - id: 14\n", &format!("{ADDED}  - id: 14\n")));
    assert_eq!(
        column(&sandbox.json("slashem spawns table.yaml --depth 30 --player-level 3")["monsters"], "id"),
        json!([0, 6, 16])
    );
}

#[test]
fn a_mistake_in_the_yaml_is_named() {
    let seven_attacks = format!("attacks: [{}]", "{kind: bite, damage: fire, dice: 1, sides: 1},".repeat(7));
    for (old, new, words) in [
        ("speed: 18", "sped: 18", &["sped", "line"][..]),
        ("speed: 18", "speed: 18\n    speed: 1", &["duplicate", "speed"]),
        ("level: 3", "level: 300", &["level", "300"]),
        ("frequency: 3", "frequency: 8", &["giant ant", "0 to 7"]),
        ("kind: bite", "kind: bit", &["giant ant", "attack kind", "bite"]),
        ("[small_group]", "[128]", &["generation flag \"128\""]),
        ("attacks: []", &seven_attacks, &["7 attacks"]),
        ("id: 1\n", "id: 0\n", &["id 0", "giant ant"]),
        ("format: 1", "format: 2", &["format 2"]),
        ("format: 1", "format: 0", &["no known version", "`format: 1`"]),
        ("game: slashem", "game: rogue", &["rogue", "SLASH'EM"]),
    ] {
        let run = edited(|yaml| yaml.replacen(old, new, 1)).run("slashem difficulty table.yaml");
        run.refused(&[words, &["table.yaml"]].concat());
    }
    Sandbox::with("notes", "just words").run("slashem difficulty notes").refused(&["executable"]);
    Sandbox::with("latin", b"caf\xE9").run("slashem difficulty latin").refused(&["UTF-8"]);
    edited(|yaml| yaml + &"#\n".repeat(8 << 20)).run("slashem difficulty table.yaml").refused(&["16 MiB"]);
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let sandbox = Sandbox::with("game", replacing(executable(Variant::Slashem, Build::I386), b"brute", b"\x1B[2J"));
    for line in ["slashem difficulty game", "slashem difficulty game --monster 6", "extract game"] {
        let run = sandbox.run(line);
        assert!(run.stdout.contains("[2Je") && !run.stdout.contains('\x1B'), "{line}");
    }
}
