//! Seeds of the Archipelago randomizer. docs/testing.md says which options the real ones have.

use rayon::prelude::*;
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::{Cave, ChestKind, Engine, Visit};
use serde_json::{Value, json};

use super::odds::check_odds_against_floors;
use super::seed_patches::demo_seed;
use super::{as_recorded, recorded_visit, vectors};
use crate::support::{Sandbox, assert_has, column, open_modified, real_bytes, real_input, rows};

fn seed(name: &str) -> Lufia2 {
    open_modified(real_bytes(&format!("archipelago/{name}.sfc")))
}

#[test]
fn a_seeds_save_gives_the_floors_whose_states_it_holds() {
    let sandbox = Sandbox::with("seed.sfc", demo_seed());
    let json = |command: &str| sandbox.json(&format!("cave {command} seed.sfc --allow-modified"));
    // Frame 9 discards ten draws, and the game records the state after them. With skip 46 it has just been refilled.
    let floors = [(8, 0), (9, 46), (11, 7)];
    let mut save = vec![0xFF; 0x8000];
    for (floor, skip) in floors {
        let state =
            json(&format!("rng --skip {skip} --count 10"))["state_after"].as_str().map(hex::decode).unwrap().unwrap();
        save[0x6000 + 64 * floor..][..58].copy_from_slice(&[&[floor as u8], &state[..55], &[0, state[55]]].concat());
    }
    sandbox.write("seed.srm", save);
    let descent = json("descent --save seed.srm");
    assert_eq!(column(&descent["floors"], "floor"), json!([8, 9]), "what follows a gap is of no descent");
    for ((floor, skip), listed) in floors.into_iter().zip(descent["floors"].as_array().unwrap()) {
        let played = json(&format!("floor --floor {floor} --skip {skip} --frame 9"));
        let shown = json(&format!("floor --floor {floor} --save seed.srm"));
        for key in ["start", "stairs", "enemies", "chests"] {
            assert_eq!([&listed[key], &shown[key]], [&played[key]; 2], "{key} on floor {floor}");
        }
    }
    sandbox.run("cave descent --demo --save seed.srm").refused(&["an Archipelago seed"]);
    sandbox.write("new.srm", [0xFF; 0x8000]);
    sandbox.run("cave descent seed.sfc --allow-modified --save new.srm").refused(&["holds no floor"]);
}

#[test]
#[ignore = "needs an Archipelago seed with a descent"]
fn a_real_save_gives_the_floors_that_were_played() {
    let sandbox = Sandbox::with("seed.sfc", seed("changed").image());
    sandbox.write("seed.srm", real_bytes("archipelago/changed.srm"));
    let descent = sandbox.json("cave descent seed.sfc --allow-modified --save seed.srm");
    let as_played = |floor: &Value| {
        let each = |key: &str, row: fn(&Value) -> Value| rows(&floor[key]).map(row).collect::<Value>();
        json!({
            "floor": floor["floor"], "start": [floor["start"]["x"], floor["start"]["y"]],
            "stairs": [floor["stairs"]["x"], floor["stairs"]["y"]],
            "enemies": each("enemies", |it| json!([it["x"], it["y"], it["formation"], column(&it["lineup"], "id")])),
            "chests": each("chests", |it| json!([it["x"], it["y"], it["id"]])),
        })
    };
    let played = std::fs::read_to_string(real_input("archipelago/changed-descent.jsonl")).unwrap();
    let played: Vec<Value> = played.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(rows(&descent["floors"]).map(as_played).collect::<Vec<_>>(), played);
}

#[test]
#[ignore = "needs an Archipelago seed"]
fn emulated_floors_are_those_of_the_game_in_play() {
    let game = seed("default");
    let cave = Cave::new(&game);
    for case in vectors("archipelago-floors", 25) {
        let floor = cave.floor(&mut case["state"].as_str().unwrap().parse().unwrap(), &recorded_visit(&case)).unwrap();
        assert_eq!(floor.engine(), Engine::Emulated);
        assert_has(&case, as_recorded(&floor));
    }
}

#[test]
#[ignore = "needs two Archipelago seeds; takes minutes"]
fn the_odds_fit_a_large_emulated_sample() {
    [("default", 10, 1), ("default", 64, 4), ("changed", 10, 2), ("changed", 39, 3)].into_par_iter().for_each(
        |(name, floor, members)| {
            let mut visit = Visit::new(floor);
            (visit.party, visit.known_spells) = ((0..members).collect(), (0..8 * (members - 1)).collect());
            visit.iris_owned = (1..members).collect();
            check_odds_against_floors(&Cave::new(&seed(name)), &visit, 10_000);
        },
    );
}

#[test]
#[ignore = "needs two Archipelago seeds"]
fn the_odds_follow_the_seeds_options() {
    // Name, random floors, Iris chance of 256, blue chests of 256, and kinds of other equipment on floor 10.
    for (name, floors, iris, blue, armour) in [("default", 1..=98, 5, 25, 1), ("changed", 8..=39, 100, 60, 129)] {
        let game = seed(name);
        let (cave, items) = (Cave::new(&game), game.items().unwrap());
        assert_eq!(cave.random_floors(), floors);
        assert!(game.cave_floors().unwrap().iter().map(|row| row.id as u8).eq(floors));
        let odds = cave.odds(&Visit::new(30)).unwrap();
        assert_eq!((odds.iris.unwrap().chance, odds.providence.unwrap().roll), (f64::from(iris) / 256.0, 0.0));
        let chests = cave.odds(&Visit::new(10)).unwrap().chests.unwrap();
        let in_blue: f64 = chests.iter().filter(|row| row.kind == ChestKind::Blue).map(|row| row.chance).sum();
        assert_eq!(in_blue, f64::from(blue) / 256.0);
        let red = chests.iter().filter(|row| row.kind == ChestKind::Item).map(|row| &items[usize::from(row.id)]);
        assert_eq!(
            red.filter(|item| item.flags.contains("equipment") && !item.slot.contains("weapon")).count(),
            armour
        );
    }
}
