//! The options that the cave's commands share.

use crate::support::{Sandbox, real_game};

#[test]
fn a_stuck_generator_is_warned_of_however_it_is_given() {
    let sandbox = Sandbox::with("zeros.bin", vec![0; 0x2_0000]);
    sandbox.write("ones.bin", vec![1; 0x2_0000]);
    let (zeros, even) = (format!("--state {}", "00".repeat(56)), format!("--state {}00", "fe".repeat(55)));
    for command in ["rng", "pick --floor 5", "lineup --formation 1", "floor --floor 5", "stats --floor 5"] {
        for start in ["--ram zeros.bin", "--ram ones.bin", &zeros, &even] {
            let run = sandbox.run(&format!("cave {command} --demo {start}"));
            assert_eq!((run.code, run.stderr.matches("stuck").count()), (0, 1), "{command} {start}: {run:?}");
            assert!(run.stderr.contains("not the game's RAM"));
        }
    }
    let state = sandbox.json("cave rng --demo")["state_after"].as_str().unwrap().to_owned();
    assert_eq!(sandbox.run(&format!("cave rng --demo --state {state}")).stderr, "");
}

#[test]
fn names_mean_what_ids_do() {
    let sandbox = Sandbox::new();
    let tables = sandbox.json("extract --demo --table cave_iris_treasures --table spells");
    let treasure = tables["tables"]["cave_iris_treasures"][2]["item"]["name"].as_str().unwrap().to_uppercase();
    let spell = tables["tables"]["spells"][3]["name"].as_str().unwrap();
    let odds = |option: &str, list: &str| {
        sandbox.run_args(["cave", "odds", "--demo", "--floor", "30", "--format", "json", option, list]).json(0)
    };
    // Treasure 2 has 29 of the 256 draws and treasure 1 has 28, so the odds tell them apart.
    for (option, names, ids, others) in [
        ("--party", "rowan, Fern,2".to_owned(), "0-2", "0"),
        ("--party", "Maxim,ARTEA".to_owned(), "0,3", "0"),
        ("--known-spells", format!("{spell},5"), "3,5", "4,5"),
        ("--iris-seen", treasure.clone(), "2", "1"),
        ("--iris-owned", format!("0,{treasure}"), "0,2", "0,1"),
    ] {
        assert_eq!(odds(option, &names), odds(option, ids), "{option} {names}");
        assert_ne!(odds(option, &names), odds(option, others), "{option} {names}");
    }
    sandbox.run("cave floor --demo --floor 1 --party Maxim,Selen").refused(&["party member \"Selen\"", "Selan (1)"]);
    sandbox.run("cave floor --demo --floor 1 --known-spells 200").refused(&["spell \"200\""]);
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn the_real_party_and_treasures_go_by_name() {
    let game = real_game("lufia2.sfc");
    let mut visit = romdelve::games::lufia2::cave::Visit::new(1);
    visit.set_party(&game, "Maxim,selan,Arty,Artea").unwrap();
    visit.set_iris_owned(&game, "Iris sword,iris tiara").unwrap();
    assert_eq!((visit.party, visit.iris_owned), (vec![0, 1, 3, 3], vec![0, 8]));
}

#[test]
fn several_numbers_in_the_place_of_one_name_the_option_that_takes_them() {
    for (line, option) in [
        ("odds --floor 1-5", "--floors"),
        ("floor --floor 1-5", "--floors"),
        ("odds --floor 1,5", "--floors"),
        ("stats --floor 1 --seed 1-5", "--seeds"),
        ("stats --floor 1 --skip 0-500", "--skips"),
        ("stats --floor 1 --frame 0,1", "--frames"),
    ] {
        Sandbox::new().run(&format!("cave {line} --demo")).refused(&["one number", option]);
    }
}
