//! The recorded states and descent, with the real image.

use romdelve::games::lufia2::cave::{Candidate, Cave, RamDump, Steering};
use serde_json::{Value, json};

use super::{ENEMY_FLAGS, ENEMY_MOTION, FLOOR_COUNTER, FRAME, GENERATOR, expected, recorded, vector};
use crate::cli::cave::{as_recorded, byte};
use crate::support::{Sandbox, changed, real_bytes, real_game, rows};

#[test]
#[ignore = "needs lufia2.sfc"]
fn now_gives_each_recorded_floor() {
    let sandbox = Sandbox::with("lufia2.sfc", real_bytes("lufia2.sfc"));
    for (file, expected) in expected().iter().filter(|(_, expected)| expected["on_floor"] == true) {
        sandbox.write("state", recorded(file));
        let now = sandbox.json("cave now lufia2.sfc --ram state");
        assert_eq!([&now["state"], &now["floor"], &now["warning"]], [&expected["state"], &json!(1), &json!(null)]);
        for key in ["player", "start", "stairs"] {
            assert_eq!(json!([now[key]["x"], now[key]["y"]]), expected[key], "{key} of {file}");
        }
        let chest = |chest: &Value, id: u64| json!([chest["x"], chest["y"], chest["opened"], id % 512]);
        let chests = rows(&expected["chests"]).map(|it| chest(it, it["word"].as_u64().unwrap()));
        assert!(rows(&now["chests"]).map(|it| chest(it, it["id"].as_u64().unwrap())).eq(chests), "{file}");
        let enemy = |it: &Value, lineup: Value| json!([it["x"], it["y"], it["formation"], it["beaten"], lineup]);
        let enemies = rows(&expected["enemies"]).map(|it| enemy(it, it["lineup"].clone()));
        let ids = |enemy: &Value| rows(&enemy["lineup"]).map(|monster| monster["id"].clone()).collect();
        assert!(rows(&now["enemies"]).map(|it| enemy(it, ids(it))).eq(enemies), "{file}");
    }
}

/// The recorded floor 1, changed to be the moment beside the stairs that `case` describes.
fn beside_the_stairs(case: &Value) -> RamDump {
    let word = |key: &str| (case[key].as_u64().unwrap() as u16).to_le_bytes();
    let state = hex::decode(case["state"].as_str().unwrap()).unwrap();
    let spells: Vec<u8> = rows(&case["known_spells"]).map(byte).collect();
    let motion: Vec<u8> = (0..6).map(|enemy| if enemy < byte(&case["awake"]) { 0 } else { 0x40 }).collect();
    let changes: [(usize, &[u8]); 10] = [
        (GENERATOR, &state[..55]),
        (0x0559, &state[55..]),
        (FRAME, &[byte(&case["frame"])]),
        (FLOOR_COUNTER, &[byte(&case["floor"])]),
        (ENEMY_FLAGS, &[0; 6]),
        (ENEMY_MOTION, &motion),
        (0x0C43, &spells),
        (0x0797, &word("iris_owned")),
        (0x1_E75E, &word("iris_seen")),
        (0x1_E75B, &[u8::from(case["providence_taken"] == true) << 7]),
    ];
    RamDump::from_bytes(changed(RamDump::read(vector("floor1.ram.gz")).unwrap().bytes(), &changes)).unwrap()
}

fn is_floor_of(case: &Value, candidate: &Candidate) -> bool {
    as_recorded(&candidate.contents).as_object().unwrap().iter().all(|(key, value)| *value == case[key])
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn each_floor_of_the_recorded_descent_is_among_the_candidates_before_it() {
    let game = real_game("lufia2.sfc");
    let cave = Cave::new(&game);
    let descent = String::from_utf8(recorded("descent.jsonl")).unwrap();
    assert_eq!(descent.lines().count(), 47);
    for case in descent.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let ram = beside_the_stairs(&case);
        let next = cave.next(&ram, &Steering::default()).unwrap();
        assert_eq!(next.candidates.len(), if case["awake"] == 0 { 32 } else { 39 });
        assert!(next.candidates.iter().any(|candidate| is_floor_of(&case, candidate)), "{case}");

        // The player stepped at once, so a plan for this very floor must allow a wait of 0.
        let mut steering = Steering::default();
        steering.step_draws = Some(case["step_draws"].as_u64().unwrap() as u8);
        let place = |key: &str| cave.feature(&format!("{key}:{}/{}", case[key][0], case[key][1])).unwrap();
        steering.wanted = vec![place("start"), place("stairs")];
        let plans = cave.next(&ram, &steering).unwrap().plans.unwrap();
        assert!(plans.iter().flat_map(|plan| &plan.timings).any(|timing| timing.wait == Some(0)), "{case}");
    }
}

/// Recorded on bsnes-mercury, after loading slot 3 of the save.
#[test]
#[ignore = "needs lufia2.sfc"]
fn what_a_player_saw_on_floor_1_gives_the_generator_that_the_emulator_had() {
    const ON_ARRIVAL: &str = "4da530c863f6d26ecd2641f4a138c10e2ffc549d7f9cdb9c38935713d5c346517e2aa5adeedb15aaec6ee6fd14865b09775b884649bc5617";
    let sandbox = Sandbox::with("lufia2.sfc", real_bytes("lufia2.sfc"));
    sandbox.write("game.srm", recorded("gift.srm"));
    let from_save = "lufia2.sfc --floor 1 --save game.srm --slot 3";
    let seen = "item:Robe monster:Moth monster:Mushroom chests:3 enemies:4";
    let found = sandbox.json(&format!("cave search {from_save} --skips 0-1000 --has {seen}"));
    assert_eq!(rows(&found["hits"]).count(), 1);
    let floor = sandbox.json(&format!("cave floor {from_save} --skip {}", found["hits"][0]["burn"]));
    assert_eq!(floor["state_after"], ON_ARRIVAL);
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn a_search_from_the_lobby_finds_the_spells_that_the_party_is_about_to_lose() {
    let sandbox = Sandbox::with("lufia2.sfc", real_bytes("lufia2.sfc"));
    sandbox.write("lobby", recorded("lobby.ram.gz"));
    let next = sandbox.json("cave next lufia2.sfc --ram lobby");
    for (frame, candidate) in rows(&next["candidates"]).enumerate() {
        let floor = sandbox.json(&format!("cave floor lufia2.sfc --ram lobby --floor 1 --frame {frame}"));
        assert_eq!(floor["chests"], candidate["chests"], "frame {frame}");
    }
    sandbox.succeeds("cave search lufia2.sfc --ram lobby --floor 1 --skips 0-999 --has spell:Strong");
}
