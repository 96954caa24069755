//! Battery saves. The demo has the real game's generator, so the real game's save serves for it.

use romdelve::games::lufia2::cave::BatterySave;
use serde_json::{Value, json};

use super::{expected, recorded};
use crate::specimens::emulators::{self, DEMO_RAM};
use crate::support::{Sandbox, changed, rows};

#[test]
fn each_slot_of_the_recorded_saves_gives_what_the_game_loads() {
    for file in ["gift.srm", "retroarch-empty.srm"] {
        let battery = BatterySave::from_bytes(recorded(file)).unwrap();
        for (number, slot) in (1..).zip(rows(&expected()[file])) {
            assert_eq!(battery.bytes()[0x800 * usize::from(number - 1) + 1], slot["seed"]);
            match battery.slot(Some(number)) {
                Err(error) => assert!(slot["free"] == true && error.to_string().contains("is free"), "{error}"),
                Ok(saved) => {
                    let iris_owned: u16 = saved.iris_owned.iter().map(|treasure| 1 << treasure).sum();
                    let found = json!([false, saved.seed, saved.party, iris_owned]);
                    assert_eq!(found, json!([slot["free"], slot["seed"], slot["party"], slot["iris_owned"]]));
                }
            }
        }
    }
}

#[test]
fn a_save_gives_the_seed_the_loads_draws_the_party_and_the_iris_flags() {
    let sandbox = Sandbox::with("game.srm", recorded("gift.srm"));
    let by_hand = "--seed 37 --skip 2049 --party 0,1,2 --iris-owned 0,2,5,8";
    for command in ["floor --demo --floor 1", "search --demo --floor 1 --skips 0-40 --has chests:3"] {
        let found = sandbox.json(&format!("cave {command} --save game.srm --slot 3 --skip 5"));
        assert_eq!(found, sandbox.json(&format!("cave {command} {by_hand}")), "{command}");
    }
    let odds = |options: &str| sandbox.json(&format!("cave odds --demo --floor 1 {options}"));
    assert_eq!(odds("--save game.srm --slot 3"), odds("--party 0,1,2 --iris-owned 0,2,5,8"));
    assert_ne!(odds("--save game.srm --slot 3"), odds("--save game.srm --slot 1"));
}

#[test]
fn without_a_slot_the_one_used_last_is_read_from_a_file_of_any_size() {
    let sandbox = Sandbox::with("game.srm", [recorded("gift.srm"), vec![0xFF; 0x6000]].concat());
    let run = sandbox.run("cave rng --demo --save game.srm --format json");
    assert_eq!(run.json(0), sandbox.json("cave rng --demo --seed 37 --skip 2044"));
    assert!(run.stderr.contains("slot 3"), "{run:?}");
}

/// A console shows no RAM. Its player has the save, and sees the floor.
#[test]
fn a_console_player_finds_the_generator_from_what_floor_1_showed() {
    let sandbox = Sandbox::with("game.srm", recorded("gift.srm"));
    let played = sandbox.json("cave floor --demo --floor 1 --seed 92 --skip 2109 --frame 20 --party 0,1,2");
    let chests = rows(&played["chests"])
        .map(|chest| format!("{}:{}", if chest["kind"] == "spell" { "spell" } else { "item" }, chest["id"]));
    let monsters = rows(&played["enemies"]).map(|enemy| format!("monster:{}", enemy["lineup"][0]["id"]));
    let counts = ["chests", "enemies"].map(|key| format!("{key}:{}", rows(&played[key]).count()));
    let seen = chests.chain(monsters.take(1)).chain(counts).collect::<Vec<_>>().join(" ");

    let found =
        sandbox.json(&format!("cave search --demo --floor 1 --save game.srm --slot 1 --skips 0-120 --has {seen}"));
    // 65 draws on the way, and 20 more for the frame.
    assert_eq!(rows(&found["hits"]).map(|hit| &hit["burn"]).collect::<Vec<&Value>>(), [85]);
    let again = sandbox.json("cave floor --demo --floor 1 --save game.srm --slot 1 --skip 85");
    assert_eq!(again["state_after"], played["state_after"]);
}

#[test]
fn each_unusable_save_is_given_its_cause_and_its_cure() {
    let gift = recorded("gift.srm");
    let damaged = changed(&gift, &[(0x1100, &[!gift[0x1100]])]);
    for (file, options, words) in [
        (gift.clone(), "--slot 2", &["slot 2 is free", "slot 1 or 3"][..]),
        (gift.clone(), "--slot 0", &["slot 0", "1 to 4"]),
        (gift.clone(), "--slot 5", &["slot 5", "1 to 4"]),
        (gift.clone(), "--seed 1", &["--seed", "--save"]),
        (damaged.clone(), "--slot 3", &["slot 3 fails its checksum", "choose slot 1"]),
        (damaged, "", &["slot 3 fails its checksum"]),
        (changed(&gift, &[(1, &[93])]), "--slot 1", &["slot 1 holds no party"]),
        (recorded("retroarch-empty.srm"), "", &["all four slots are free", "church"]),
        (vec![0; 0x2000], "", &["checksum", "Lufia II's file"]),
        (gift[..0x1000].to_vec(), "", &["4096", "8192"]),
        (emulators::snes9x(&DEMO_RAM), "", &["Snes9x state", ".srm"]),
    ] {
        Sandbox::with("game.srm", file).run(&format!("cave rng --demo --save game.srm {options}")).refused(words);
    }
    let sandbox = Sandbox::with("game.srm", gift);
    sandbox.run("cave rng --demo --slot 1").refused(&["--save"]);
    sandbox.run("cave floor --demo --floor 1 --save game.srm --png game.srm").refused(&["input"]);
}
