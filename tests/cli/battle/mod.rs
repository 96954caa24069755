//! Whole battles on the demo. Its rules are in `fixtures/demo/action.s`, and what Snes9x made of them is quoted here.

mod bad_input;
mod hacks;
mod real;

use serde_json::{Value, json};

use crate::support::{Png, Sandbox, assert_has, column, list, rows};

/// Taken on Snes9x, at the first menu of a battle on floor 25.
const AT_MENU: &[u8] = include_bytes!("../../../fixtures/demo/battle.state");
const ON_FLOOR: &[u8] = include_bytes!("../../../fixtures/demo/demo.state");
const FERN: &str = "{character: Fern, level: 10, equipment: [Trowel], spells: [Hail, Mend]}";

fn with_file(file: &str) -> Sandbox {
    Sandbox::with("battle.yaml", file)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_state_at_the_menu_goes_on_as_it_did_on_snes9x() {
    // After each round: the party's HP, the foes', and the generator's first bytes and index.
    let seen = [
        ([131, 131], [182, 264], "0e0e091b", "2c"),
        ([93, 90], [100, 264], "59905f19", "1d"),
        ([43, 36], [9, 264], "83634840", "05"),
        ([5, 0], [0, 264], "83634840", "28"),
    ];
    let played = Sandbox::with("state", AT_MENU).json("battle play --demo --ram state");
    assert!(list(&played["rounds"]).len() > seen.len());
    for (round, (party, foes, start, index)) in rows(&played["rounds"]).zip(seen) {
        assert_eq!(column(&round["party"], "hp"), json!(party));
        assert_eq!(column(&json!(list(&round["foes"])[..2]), "hp"), json!(foes));
        let generator = round["rng"].as_str().unwrap();
        assert!(generator.starts_with(start) && generator.ends_with(index), "{generator}");
    }
    assert_has(&played, json!({"result": "lost", "exp": 0, "drop": null}));
}

#[test]
fn a_battle_is_told_in_words_and_as_data() {
    let rounds = "rounds: [{commands: [{do: spell, what: hail}]}]";
    let sandbox = with_file(&format!(
        "party: [{FERN}]\nfoes: {{monsters: [Dew Slime, Dew Slime]}}\napproach: first_strike\n{rounds}"
    ));
    let played = sandbox.json("battle play --demo battle.yaml");
    // Two slimes of 8 HP give 3 EXP and 5 gold each. Hail costs 8 MP, and Fern has 2 + 9 * 40 / 16.
    assert_has(&played, json!({"result": "won", "exp": 6, "gold": 10, "against": "Dew Slime x2"}));
    assert_eq!(rows(&played["rounds"]).map(|round| round["party"][0]["mp"].clone()).collect::<Value>(), json!([16, 8]));
    let first =
        json!({"round": 1, "actor/name": "Fern", "do": "spell", "what/name": "Hail", "targets/0/name": "Dew Slime A"});
    assert_has(&played["actions"][0], first);
    assert_has(
        &played["actions"][0]["changes"][1],
        json!({"side": "foes", "position": 0, "points/HP": -8, "gains": ["fallen"]}),
    );
    let told = sandbox.succeeds("battle play --demo battle.yaml").stdout;
    assert!(
        told.contains("Round 1\n  Fern casts Hail on Dew Slime A. Dew Slime A loses 8 HP and falls.\n  HP left"),
        "{told}"
    );
    assert!(told.contains("The party wins 6 EXP"), "{told}");
}

#[test]
fn with_a_generator_a_battle_ends_where_its_rounds_do() {
    let file = format!("party: [{FERN}]\nfoes: Dew Slime\nrounds: [{{commands: [defend]}}, {{commands: [defend]}}]\n");
    let with_generator = with_file(&format!("{file}rng: '{}00'", "a1b2c3d4e5".repeat(11)));
    let played = with_generator.json("battle play --demo battle.yaml --seed 1");
    assert_eq!((list(&played["rounds"]).len(), &played["result"]), (2, &json!("undecided")));
    assert_eq!(played, with_generator.json("battle play --demo battle.yaml --seed 2"));
    assert!(list(&with_file(&file).json("battle play --demo battle.yaml")["rounds"]).len() > 2);
}

#[test]
fn items_ip_capsules_and_swaps_do_what_they_say() {
    let file = "party:
  - {character: Rowan, level: 40, hp: 1, ip: 100, equipment: [Smock, Great scythe]}
  - {character: Ash, level: 40}
capsule: {kind: Sapling, level: 5}
items: [{item: Dew drop, count: 2}]
foes: {monsters: [Ancient Golem]}
approach: 127
rounds:
  - order: [1, 0]
    commands: [{do: item, what: Dew drop, targets: {side: party, positions: [1]}}, {do: ip, what: Harvest}]";
    let played =
        with_file(&format!("{file}\nrng: '{}00'", "0f1e2d3c4b".repeat(11))).json("battle play --demo battle.yaml");
    let round = &played["rounds"][0];
    assert_has(round, json!({"party/1/ip": 4, "capsule_hp": 80}));
    // A Dew drop restores 34, and Harvest's power is 300. Both vary by a quarter.
    assert!((25.0..=46.0).contains(&number(&round["party"][1]["hp"])), "{round}");
    assert!(number(&round["foes"][0]["hp"]) < 1980.0 - 225.0, "{round}");
    assert_eq!(played["items"], json!([{"item": 1, "count": 1}]));
    assert!(rows(&played["actions"]).any(|action| action["actor"]["name"] == "Sapling"));
}

#[test]
fn the_odds_are_those_of_the_demos_rules_on_any_number_of_threads() {
    // Flight works three times in four, and this foe fells one HP with any blow.
    let sandbox = with_file("{party: [{character: 0, level: 1, hp: 1}], foes: Root Golem, rounds: [flee]}");
    let odds = sandbox.json("battle odds --demo battle.yaml --runs 1000 --threads 1");
    assert!((number(&odds["shares"]["fled"]) - 0.75).abs() < 0.045, "{odds}");
    assert_has(
        &odds,
        json!({"runs": 1000, "chance": 0.0, "mean_rounds": 1.0, "party/0/falls": odds["shares"]["lost"]}),
    );
    assert_eq!(odds, sandbox.json("battle odds --demo battle.yaml --runs 1000 --threads 3"));
    assert_ne!(odds, sandbox.json("battle odds --demo battle.yaml --runs 1000 --seed 1"));

    // A Dew Slime drops its item 40 times in 100.
    let odds = Sandbox::new().json("battle odds --demo --against 0 --runs 1000");
    assert_has(&odds, json!({"chance": 1.0, "mean_exp": 3.0, "drops/0/item/name": "Dew drop"}));
    assert!((number(&odds["drops"][0]["chance"]) - 0.4).abs() < 0.05 && number(&odds["margin"]) > 0.0, "{odds}");
}

#[test]
fn a_repeated_command_that_runs_out_becomes_an_attack_and_is_counted() {
    let file = format!(
        "party: [{}]\nfoes: {{boss: 2}}\nrounds: [{{commands: [{{do: spell, what: Mend}}]}}]",
        FERN.replace('}', ", mp: 7}")
    );
    let odds = with_file(&file).json("battle odds --demo battle.yaml --runs 10");
    // The foes give up in round 4, and 7 MP pay for two spells.
    assert_has(
        &odds,
        json!({"for_the_key": true, "chance": 0.0, "shares/won": 1.0, "replaced_commands": 20, "replaced_share": 1.0}),
    );
}

#[test]
fn a_battle_that_poison_ends_counts_for_the_other_side() {
    let sandbox =
        with_file("{party: [{character: 0, level: 9, hp: 1, status: poison}], foes: Root Golem, approach: 127}");
    assert_has(&sandbox.json("battle play --demo battle.yaml"), json!({"result": "lost", "ended_by_poison": true}));
    assert_has(
        &sandbox.json("battle odds --demo battle.yaml --runs 5"),
        json!({"shares/lost": 1.0, "ended_by_poison": 1.0}),
    );
    assert!(sandbox.succeeds("battle odds --demo battle.yaml --runs 5").stdout.contains("The game hangs"));
}

#[test]
fn a_state_on_a_floor_rates_each_enemy_that_is_left() {
    let sandbox = Sandbox::with("state", ON_FLOOR);
    let (odds, now) =
        (sandbox.json("battle odds --demo --ram state --runs 40"), sandbox.json("cave now --demo --ram state"));
    let standing: Value = rows(&now["enemies"]).filter(|enemy| enemy["beaten"] == false).cloned().collect();
    assert_eq!(column(&odds["enemies"], "x"), column(&standing, "x"));
    assert_has(&odds, json!({"foes": "floor:25", "enemies/0/label": "B", "party/1/character/name": "Fern"}));
    assert_has(
        &sandbox.json("battle odds --demo --ram state --runs 40 --against 0"),
        json!({"chance": 1.0, "enemies": odds["enemies"]}),
    );
}

/// The file with the plan's rounds added.
fn following(file: &str, plan: &Value) -> Sandbox {
    with_file(&format!("{file}\nrounds: {}", plan["rounds"]))
}

#[test]
fn a_plan_beats_attacking_and_holds_on_other_battles() {
    let file = format!("party: [{FERN}]\nfoes: {{monsters: [Pond Newt]}}");
    let plain = with_file(&file).json("battle odds --demo battle.yaml --runs 200");
    let plan = with_file(&file).json("battle plan --demo battle.yaml --runs 300");
    assert!(number(&plain["chance"]) < 0.1 && number(&plan["chance"]) > 0.9, "{plain} {plan}");
    assert_eq!(plan["steps"][0]["commands"], json!(["Fern: Magic, Hail, on Pond Newt"]));
    let again = following(&file, &plan).json("battle odds --demo battle.yaml --runs 300 --seed 7");
    assert!((number(&again["chance"]) - number(&plan["chance"])).abs() < 0.05);
}

#[test]
fn a_party_that_cannot_fell_the_master_in_time_is_told_to_die_by_its_own_hand() {
    let plan = with_file("{party: [{character: 0, level: 5, equipment: [Hay fork]}], foes: 'boss:2'}")
        .json("battle plan --demo battle.yaml --runs 50");
    assert_has(&plan, json!({"chance": 1.0, "for_the_key": true, "rounds/0/commands/0/targets/side": "party"}));
}

#[test]
fn from_a_known_generator_a_plan_is_certain_of_each_goal() {
    let party = "party: [{character: 0, level: 9, equipment: [Trowel]}, {character: 1, level: 9, hp: 12}]";
    // With these numbers, Fern falls in the second round if both only attack.
    let rng = "d7a56d3cfcf9a44dc716691acdaba1b8a912646543c6977a5a43ac2753cf10173122071113bd120536abce666699a58c091affea87144a";
    let file = format!("{party}\nfoes: {{monsters: [Moss Beetle, Dusk Moth]}}\nrng: '{rng}00'");
    for goal in ["win", "drop", "unhurt"] {
        let plan = with_file(&file).json(&format!("battle plan --demo battle.yaml --for {goal}"));
        assert_has(&plan, json!({"chance": 1.0, "margin": 0.0, "is_exact": true}));
        let played = following(&file, &plan).json("battle play --demo battle.yaml");
        let last = list(&played["rounds"]).last().unwrap();
        assert_eq!(played["result"], "won");
        assert!(goal != "drop" || played["drop"] == 23, "{played}");
        assert!(goal != "unhurt" || rows(&last["party"]).all(|member| member["hp"] != 0), "{played}");
    }
}

#[test]
fn a_hopeless_battle_has_no_plan() {
    let sandbox = with_file(&format!(
        "{{party: [{{character: 0, level: 1}}], foes: Garden Wyrm, rng: '{}00'}}",
        "91c7e5302b".repeat(11)
    ));
    assert_eq!(sandbox.run("battle plan --demo battle.yaml --format json").json(1)["chance"], 0.0);
}

#[test]
fn the_curve_gives_the_level_at_which_the_odds_reach_nine_in_ten_and_shows_an_edit() {
    let sandbox = with_file("party: [{character: 0, level: 1}]");
    sandbox.write("edit.yaml", "tables: {monsters: [{id: Root Golem, hp: 900}]}");
    let command = "battle curve --demo battle.yaml --against 11 --against 0 --against boss:1 --runs 20";
    let curve = sandbox.json(&format!("{command} --edits edit.yaml --png curve.png"));
    assert_eq!(column(&curve["rows"], "other_level"), column(&sandbox.json(command)["rows"], "level"));
    let [golem, slime, wyrm] = [0, 1, 2].map(|row| &curve["rows"][row]);
    assert!(number(&golem["level"]) > number(&golem["other_level"]) && slime["level"] == slime["other_level"]);
    assert_has(wyrm, json!({"foes": "boss:1", "level": null}));
    for (below, suffices) in [(0.0, true), (1.0, false)] {
        let file = format!("party: [{{character: 0, level: {}}}]", number(&golem["other_level"]) - below);
        let odds = with_file(&file).json("battle odds --demo battle.yaml --against 11 --runs 20");
        assert_eq!(number(&odds["chance"]) >= 0.9, suffices);
    }
    let picture = Png::decode(sandbox.read("curve.png"));
    assert!([[213, 94, 0, 255], [0, 114, 178, 255]].iter().all(|colour| picture.pixels.contains(colour)));
}

#[test]
fn the_curve_has_a_row_for_every_floor_and_boss() {
    let curve = Sandbox::new().json("battle curve --demo --runs 1");
    assert_eq!(list(&curve["rows"]).len(), 98 + 3);
    assert_eq!([0, 97, 98].map(|row| curve["rows"][row]["foes"].as_str().unwrap()), ["floor:1", "floor:98", "boss:0"]);
    assert_eq!(
        number(&curve["rows"][9]["rise"]),
        number(&curve["rows"][9]["level"]) - number(&curve["rows"][8]["level"])
    );
}
