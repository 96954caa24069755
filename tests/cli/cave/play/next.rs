//! `cave next`, with `cave floor` as the judge of what a frame and some draws lead to.

use romdelve::games::lufia2::cave::RamDump;
use serde_json::{Value, json};

use super::{ENEMY_MOTION, FLOOR_COUNTER, FRAME, MAP, PLAYER_X, PLAYER_Y, demo_ram_with, recorded, total_chance};
use crate::support::{Sandbox, rows};

const CHEST_CONTENTS: usize = 0x1_E746;
const CHESTS_OPENED: usize = 0x1_E733;
const PROVIDENCE_TAKEN: usize = 0x1_E75B;

fn has_chest(floor: &Value, kind: &str) -> bool {
    rows(&floor["chests"]).any(|chest| chest["kind"] == kind)
}

/// The hits among the 32 frames on which floor `floor` may load, after `skip` draws.
fn winning_frames(sandbox: &Sandbox, floor: u8, skip: u64, options: &str) -> Vec<u64> {
    let line = format!("cave search --demo --ram wram --floor {floor} --skip {skip} --frames 0-31 {options}");
    let found: Value = serde_json::from_str(&sandbox.run(&format!("{line} --format json")).stdout).unwrap();
    rows(&found["hits"]).map(|hit| hit["frame"].as_u64().unwrap()).collect()
}

#[test]
fn with_no_enemy_awake_each_of_32_frames_gives_a_candidate() {
    let sandbox = Sandbox::with("wram", demo_ram_with(&[(PLAYER_X, &[37]), (PLAYER_Y, &[33])]));
    let next = sandbox.json("cave next --demo --ram wram");
    assert_eq!((&next["floor"], rows(&next["candidates"]).count(), next.get("plans")), (&json!(26), 32, None));
    assert!(rows(&next["candidates"]).all(|candidate| candidate["chance"] == 1.0 / 32.0));
    for frame in [0, 13, 31] {
        let floor = sandbox.json(&format!("cave floor --demo --ram wram --floor 26 --frame {frame}"));
        for (key, value) in floor.as_object().unwrap() {
            assert_eq!(&next["candidates"][frame][key], value, "{key} on frame {frame}");
        }
    }
    let assumes = next["assumes"].to_string();
    assert!(assumes.contains("No enemy is awake") && !assumes.contains("on the way"), "{assumes}");
    let with_spell = |name: &Value| {
        let is_it = |chest: &Value| chest["kind"] == "spell" && chest["name"] == *name;
        total_chance(rows(&next["candidates"]).filter(|floor| rows(&floor["chests"]).any(is_it)))
    };
    let spells: Vec<&Value> = rows(&next["summary"]).filter(|row| row["kind"] == "spell").collect();
    assert!(!spells.is_empty() && spells.iter().all(|row| row["chance"] == with_spell(&row["name"])));
}

#[test]
fn an_awake_enemy_adds_seven_candidates_and_is_named_among_the_assumptions() {
    let sandbox = Sandbox::with("wram", demo_ram_with(&[(ENEMY_MOTION, &[0, 0])]));
    let next = sandbox.json("cave next --demo --ram wram");
    let candidates: Vec<&Value> = rows(&next["candidates"]).collect();
    assert_eq!(candidates.len(), 39);
    assert!((total_chance(candidates.iter().copied()) - 1.0).abs() < 1e-12);
    // Only frame 0 with no draw by an enemy gives the first, and that was so in 24 descents of 65.
    assert!((total_chance(candidates[..1].iter().copied()) - 24.0 / 65.0 / 32.0).abs() < 1e-12);
    // Frame 29 with 7 draws discards as many as frame 31 with 5.
    let floor = sandbox.json("cave floor --demo --ram wram --floor 26 --frame 29 --skip 7");
    assert_eq!([&candidates[36]["chests"], &candidates[36]["state_after"]], [&floor["chests"], &floor["state_after"]]);
    assert!(next["assumes"].to_string().contains("1 enemy is awake"), "the beaten one does not count");

    let known = sandbox.json("cave next --demo --ram wram --step-draws 7");
    assert_eq!(
        (rows(&known["candidates"]).count(), &known["candidates"][29]["state_after"]),
        (32, &floor["state_after"])
    );
}

#[test]
fn a_plan_counts_472_draws_for_a_chest_and_18_frames_for_the_step() {
    let sandbox = Sandbox::with("wram", demo_ram_with(&[(FRAME, &[250])]));
    let next = sandbox.json("cave next --demo --ram wram --has chests:2");
    let plans: Vec<&Value> = rows(&next["plans"]).collect();
    assert_eq!(plans.len(), 3, "two chests are still shut");
    assert!(plans.is_sorted_by(|a, b| a["chance"].as_f64() >= b["chance"].as_f64()));
    for plan in plans {
        let chests = plan["open_chests"].as_u64().unwrap();
        let frames = winning_frames(&sandbox, 26, 472 * chests, "--has chests:2");
        assert_eq!(plan["chance"], frames.len() as f64 / 32.0);
        assert!(plan["advice"].as_str().unwrap().contains(&format!("{} of 32 timings", frames.len())));
        assert_eq!(rows(&plan["timings"]).count(), frames.len());
        for timing in rows(&plan["timings"]) {
            let frame = timing["frame"].as_u64().unwrap();
            assert!(frames.contains(&((frame + 18) % 32)), "{plan}");
            assert_eq!(timing["wait"].as_u64().map(|wait| (250 + wait) % 32), (chests == 0).then_some(frame));
        }
    }
}

#[test]
fn a_plan_for_providence_leaves_the_chest_that_holds_it_shut() {
    let sandbox = Sandbox::with("wram", demo_ram_with(&[(CHESTS_OPENED, &[0b100]), (PROVIDENCE_TAKEN, &[0])]));
    let next = sandbox.json("cave next --demo --ram wram --has providence");
    let mut plans: Vec<Value> = rows(&next["plans"]).map(|plan| json!([plan["open_chests"], plan["leave"]])).collect();
    plans.sort_by_key(Value::to_string);
    assert_eq!(plans, [json!([0, []]), json!([1, [1]])]);
}

#[test]
fn a_spell_that_a_plans_chest_teaches_is_not_expected_on_the_next_floor() {
    // Chest 2 now teaches spell 3, which is on the next floor for 10 timings after one chest.
    let sandbox = Sandbox::with("wram", demo_ram_with(&[(CHEST_CONTENTS + 2, &[3, 0x80])]));
    let next = sandbox.json("cave next --demo --ram wram --has spell:3");
    let plans = rows(&next["plans"]).map(|plan| json!([plan["open_chests"], plan["leave"], plan["chance"]]));
    assert_eq!(plans.collect::<Value>(), json!([[1, [2], 10.0 / 32.0]]));
    assert_eq!(winning_frames(&sandbox, 26, 472, "--has spell:3").len(), 10);
}

#[test]
fn a_plan_may_cut_bushes_at_64_draws_each() {
    let sandbox = Sandbox::with("wram", demo_ram_with(&[(CHESTS_OPENED, &[0b011])]));
    let next = sandbox.json("cave next --demo --ram wram --has chests:2 --bushes 1");
    assert_eq!(rows(&next["plans"]).filter(|plan| plan["cut_bushes"] == 1).count(), 2);
    for plan in rows(&next["plans"]) {
        let draws = 472 * plan["open_chests"].as_u64().unwrap() + 64 * plan["cut_bushes"].as_u64().unwrap();
        assert_eq!(plan["chance"], winning_frames(&sandbox, 26, draws, "--has chests:2").len() as f64 / 32.0);
    }
    sandbox.run("cave next --demo --has blue --bushes 21").refused(&["bushes 21", "20"]);
}

#[test]
fn with_no_plan_the_answer_is_no_and_says_why() {
    let run = Sandbox::new().run("cave next --demo --has providence");
    assert!(run.code == 1 && run.stdout.contains("There is no plan: floor 26 cannot have Providence"), "{run:?}");
}

#[test]
fn from_the_lobby_the_party_enters_floor_1_without_its_spells_after_37_frames() {
    let lobby = RamDump::from_bytes(recorded("lobby.ram.gz")).unwrap();
    let sandbox = Sandbox::with("wram", lobby.bytes());
    sandbox.run("cave next --demo --ram wram").refused(&["of the real game", "demo is invented"]);
    // The demo leaves this byte alone.
    sandbox.write("wram", crate::support::changed(lobby.bytes(), &[(0x6A, &[0])]));
    let next = sandbox.json("cave next --demo --ram wram --has spell:3 --bushes 5");
    let words = format!("{}{}", next["plans"], next["assumes"]);
    assert!(
        words.contains("Step onto the circle") && !words.contains("a chest") && !words.contains(" bush"),
        "{words}"
    );
    assert_eq!(next["floor"], 1);
    // Selan knows spell 3 in the lobby.
    let frames = winning_frames(&sandbox, 1, 0, "--has spell:3");
    assert_eq!(frames, winning_frames(&sandbox, 1, 0, "--has spell:3 --known-spells="));
    let waits = rows(&next["plans"][0]["timings"]).map(|timing| (108 + timing["wait"].as_u64().unwrap() + 37) % 32);
    assert_eq!(waits.filter(|frame| frames.contains(frame)).count(), frames.len());
    assert!(has_chest(&next["candidates"][frames[0] as usize], "spell"));
}

#[test]
fn below_floor_98_there_is_one_floor_and_below_that_none() {
    let next = Sandbox::with("wram", demo_ram_with(&[(FLOOR_COUNTER, &[99])])).json("cave next --demo --ram wram");
    assert_eq!((&next["floor"], rows(&next["candidates"]).count()), (&json!(99), 1));
    assert_eq!([&next["candidates"][0]["chance"], &next["candidates"][0]["stairs"]], [&json!(1.0), &json!(null)]);
    for (file, words) in [("floor99.ram.gz", "last floor"), ("mesen2.mss", "not in the cave")] {
        Sandbox::with("state", recorded(file)).run("cave next --demo --ram state").refused(&[words]);
    }
}

#[test]
fn a_hack_that_makes_more_of_the_frame_counter_gets_no_candidates() {
    // The operand of `and #31` at $83:9E33.
    let sandbox = Sandbox::with_hack(&[(0x1_9E34, &[63])]);
    sandbox.write("wram", demo_ram_with(&[]));
    sandbox.run("cave next hack.sfc --allow-modified --ram wram").refused(&["frame counter"]);
}

#[test]
fn entering_the_cave_takes_away_the_spells_and_starts_a_new_descent_for_every_command() {
    const MAP_FLAGS: usize = 0x05B6;
    const SPELLS: usize = 0x0C43;
    const IRIS_SEEN: usize = 0x1_E75E;
    let had: [(usize, &[u8]); 3] =
        [(SPELLS, &Vec::from_iter(0..36)), (IRIS_SEEN, &[0xFF, 1]), (PROVIDENCE_TAKEN, &[0x80])];
    let in_lobby = demo_ram_with(&[&had[..], &[(MAP_FLAGS, &[0])]].concat());
    let in_town = demo_ram_with(&[&had[..], &[(MAP, &[3])]].concat());
    let sandbox = Sandbox::with("wram", in_lobby);
    let next = sandbox.json("cave next --demo --ram wram");
    let candidates = &next["candidates"];
    assert!(rows(candidates).any(|floor| has_chest(floor, "spell")));
    for ram in [sandbox.read("wram"), in_town] {
        sandbox.write("wram", ram);
        let hits: Vec<Value> = (0..=8)
            .map(|chests| format!("cave search --demo --ram wram --floor 1 --frames 0-31 --has chests:{chests}"))
            .map(|line| sandbox.run(&format!("{line} --format json")).stdout)
            .flat_map(|found| serde_json::from_str::<Value>(&found).unwrap()["hits"].as_array().unwrap().clone())
            .collect();
        assert_eq!(hits.len(), 32);
        for hit in hits {
            assert_eq!(hit["chests"], candidates[hit["frame"].as_u64().unwrap() as usize]["chests"]);
        }
        let odds = sandbox.json("cave odds --demo --floor 30 --ram wram");
        assert_eq!(odds, sandbox.json("cave odds --demo --floor 30 --party 0,1"));
    }
    // On a floor, the party keeps what it has.
    sandbox.write("wram", demo_ram_with(&had));
    assert_eq!(sandbox.json("cave odds --demo --floor 30 --ram wram")["iris"]["chance"], 0.0);
}
