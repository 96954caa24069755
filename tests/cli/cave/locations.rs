//! `cave where`: shared names and drops; and the odds as CSV.

use serde_json::{Value, json};

use crate::support::{Sandbox, column, demo_offset, demo_with, real_input, rows};

fn demo_monsters() -> Vec<Value> {
    Sandbox::new().tables("--demo --table monsters")["monsters"].as_array().unwrap().clone()
}

#[test]
fn a_shared_name_means_the_one_that_the_cave_has() {
    let monsters = demo_monsters();
    let name = |id: usize| monsters[id]["name"].as_str().unwrap();
    // Monster 1 takes monster 0's name. Then the cave is made to pick only formation 0, which is made of monster 0.
    let renamed = format!("{:13}", name(0));
    let sandbox = Sandbox::with("both.sfc", demo_with(&[(demo_offset(name(1)), renamed.as_bytes())]));
    let picks: Vec<Value> = (0..200).map(|id| json!({"id": id, "formation": 0})).collect();
    let alone = json!([{"id": 0, "slots": [0, null, null, null, null, null, null, null]}]);
    sandbox
        .write("one.json", json!({"format": 1, "tables": {"cave_formations": picks, "formations": alone}}).to_string());
    let run = |words: &[&str]| {
        sandbox.run_args(["cave"].iter().chain(words).chain(&["--allow-modified", "--format", "json"]))
    };

    run(&["where", "both.sfc", name(0)]).refused(&["shared by several", "monster:0", "monster:1"]);
    let prefixed = format!("monster:{}", name(0));
    for wanted in [name(0), &prefixed] {
        let found = run(&["where", "both.sfc", wanted, "--edits", "one.json"]);
        assert_eq!(found.json(0)["id"], 0);
        assert!(found.stderr.contains("does not have monster:1"), "{found:?}");
    }
    let search = run(&["search", "both.sfc", "--edits", "one.json", "--floor=1", "--skips=0-9", "--has", &prefixed]);
    assert_eq!(search.json(0)["hits"][0]["enemies"][0]["lineup"][0]["id"], 0);
}

#[test]
fn an_item_comes_with_the_monsters_that_drop_it() {
    let (sandbox, monsters) = (Sandbox::new(), demo_monsters());
    let dropper = monsters.iter().find(|monster| !monster["drop"].is_null()).unwrap();
    let line = format!("cave where --demo item:{}", dropper["drop"]["item"]["id"]);
    let found = sandbox.json(&line);
    let drop = rows(&found["drops"]).find(|drop| drop["monster"]["id"] == dropper["id"]).unwrap();
    assert_eq!(drop["drop_chance"], dropper["drop"]["rate"].as_f64().unwrap() / 400.0);
    assert_eq!(drop["floors"], sandbox.json(&format!("cave where --demo monster:{}", dropper["id"]))["floors"]);

    let name = dropper["name"].as_str().unwrap();
    assert!(sandbox.run(&line).stdout.contains(&format!("{name} (monster {}) drops it", dropper["id"])));
    let csv = sandbox.run(&format!("{line} --format csv")).stdout;
    assert!(csv.starts_with("floor,chance,floor_chance,cumulative,dropped_by.id,dropped_by.name,drop_chance\n"));
    assert_eq!(csv.matches(&format!(",{name},")).count(), drop["floors"].as_array().unwrap().len());
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn the_caves_lion_is_monster_40_and_gold_dragon_drops_the_gold_eye() {
    let rom = real_input("lufia2.sfc");
    let run = |name| Sandbox::new().run_args(["cave", "where", rom.to_str().unwrap(), name, "--format", "json"]);
    let lion = run("Lion");
    assert_eq!([&lion.json(0)["id"], &column(&lion.json(0)["floors"], "floor")], [&json!(40), &json!([28, 29, 30])]);
    assert!(lion.stderr.contains("monster:216"));
    let eye = run("Gold eye").json(0);
    assert_eq!(column(&column(&eye["drops"], "monster"), "name"), json!(["Gold Dragon"]));
    assert_eq!(eye["floors"].as_array().unwrap().len(), 98);
}

#[test]
fn the_odds_come_as_csv_with_a_line_to_each_chance() {
    let sandbox = Sandbox::new();
    let odds = sandbox.json("cave odds --demo --floor 60");
    let csv = sandbox.run("cave odds --demo --floors 59-60 --format csv").stdout;
    assert!(csv.starts_with("floor,kind,id,name,chance\n59,formation,"));
    let listed: usize =
        ["formations", "monsters", "chests"].iter().map(|key| odds[key].as_array().unwrap().len()).sum();
    assert_eq!(csv.matches("\n60,").count(), listed + 2);
    // 5 in 256, and all the rest.
    assert!(csv.contains("\n60,iris,,,0.01953125\n60,providence,,,0.98046875\n"));
}
