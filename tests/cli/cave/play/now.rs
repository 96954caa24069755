//! `cave now`. The demo's state was saved by RetroArch, so its floor was made by an emulator other than ours.

use serde_json::{Value, json};

use super::{ENEMY_MOTION, FLOOR_COUNTER, PLAYER_X, SCREEN, demo_ram_with, expected, recorded};
use crate::support::{DEMO, Png, Sandbox, rows};

const STATE: &[u8] = include_bytes!("../../../../fixtures/demo/demo.state");

/// The floor that play.s starts on.
const ARRIVAL: &str = "cave floor --demo --floor 25 --seed 150 --frame 0 --party 0,1";

#[test]
fn the_demos_state_holds_the_floor_that_it_started_on_with_a_chest_opened_and_an_enemy_beaten() {
    let sandbox = Sandbox::with("demo.state", STATE);
    let (now, floor) = (sandbox.json("cave now --demo --ram demo.state"), sandbox.json(ARRIVAL));
    assert_eq!([&now["place"], &now["floor"], &now["party"]], [&json!("floor"), &json!(25), &json!([0, 1])]);
    for key in ["start", "stairs", "healing_tile"] {
        assert_eq!(now[key], floor[key], "{key}");
    }
    let chest = |(index, chest): (usize, &Value)| {
        let mut chest = chest.clone();
        chest["opened"] = json!(index == 0);
        chest
    };
    assert_eq!(now["chests"], rows(&floor["chests"]).enumerate().map(chest).collect::<Value>());
    let [beaten, standing] = [0, 1].map(|index| &now["enemies"][index]);
    assert_eq!([&beaten["beaten"], &beaten["lineup"], &standing["beaten"]], [&json!(true), &json!([]), &json!(false)]);
    for key in ["x", "y", "formation", "lineup"] {
        assert_eq!(standing[key], floor["enemies"][1][key], "{key}");
    }
    assert_eq!(now["player"], json!({"x": floor["enemies"][0]["x"], "y": floor["enemies"][0]["y"]}));

    let after_chest = format!("cave rng --demo --state {} --count 472", floor["state_after"].as_str().unwrap());
    assert_eq!(now["state"], sandbox.json(&after_chest)["state_after"]);
    assert_eq!(now, sandbox.json("cave now --demo"));
}

#[test]
fn the_map_shows_where_things_are_now() {
    let second_enemy_x = 0x06C3;
    let ram = demo_ram_with(&[(PLAYER_X, &[26]), (second_enemy_x, &[30]), (ENEMY_MOTION + 1, &[0])]);
    let text = Sandbox::with("wram", ram).run("cave now --demo --ram wram").stdout;
    let map = text.split("@ you").next().unwrap();
    let left: usize = map.lines().nth(2).unwrap().split_whitespace().next().unwrap().parse().unwrap();
    let x_of = |mark| map.lines().skip(3).find_map(|line| line[3.min(line.len())..].find(mark)).map(|at| left + at / 2);
    assert_eq!(['@', 'A', 'B', 'o', '1', '2'].map(x_of), [Some(26), None, Some(30), Some(34), None, Some(28)]);
    assert!(text.contains("30,34  awake"), "{text}");
}

#[test]
fn the_picture_has_the_floors_tiles_and_differs_from_the_arrival_only_by_its_marks() {
    let sandbox = Sandbox::new();
    sandbox.json("cave now --demo --png now.png");
    sandbox.json(&format!("{ARRIVAL} --png floor.png"));
    let [now, floor] = ["now.png", "floor.png"].map(|name| Png::decode(sandbox.read(name)).pixels);
    assert_eq!(now.len(), floor.len());
    let differing = now.iter().zip(&floor).filter(|(now, floor)| now != floor).count();
    // The start, the player, and the opened chest with its label: four tiles of 16 x 16.
    assert!((200..=4 * 256).contains(&differing), "{differing}");
}

#[test]
fn away_from_a_floor_what_does_not_apply_is_null_or_empty() {
    for (file, place) in [("lobby.ram.gz", "lobby"), ("floor99.ram.gz", "final"), ("mesen2.mss", "elsewhere")] {
        let sandbox = Sandbox::with("state", recorded(file));
        let (now, expected) = (sandbox.json("cave now --demo --ram state"), &expected()[file]);
        assert_eq!(now["place"], place);
        for key in ["floor", "party", "state", "player", "start", "stairs", "healing_tile"] {
            assert_eq!(now.get(key), Some(&expected[key]), "{key} of {file}");
        }
        assert_eq!([&now["enemies"], &now["chests"]], [&json!([]); 2]);
        sandbox.run("cave now --demo --ram state --png floor.png").refused(&["generated floors"]);
    }
}

#[test]
fn ram_that_cannot_be_believed_is_refused() {
    for (ram, words) in [
        (demo_ram_with(&[(SCREEN, &[0x80])]), &["half built", "again"][..]),
        (demo_ram_with(&[(FLOOR_COUNTER, &[0])]), &["floor counter is 0"]),
        (vec![0; 0x2_0000], &["not the work RAM of Lufia II"]),
    ] {
        let sandbox = Sandbox::with("wram", ram);
        sandbox.run("cave now --demo --ram wram").refused(words);
        sandbox.run("cave next --demo --ram wram").refused(words);
    }
    let sandbox = Sandbox::with("game.sfc", DEMO);
    sandbox.run("cave now game.sfc").refused(&["--ram", "--live"]);
    sandbox.write("demo.state", STATE);
    sandbox.run("cave now game.sfc --ram demo.state --png demo.state").refused(&["input"]);
}

#[test]
fn a_state_of_another_image_is_noticed_by_every_command_that_reads_the_tables() {
    let sandbox = Sandbox::with("retail", recorded("snes9x.000"));
    sandbox.write("wram", demo_ram_with(&[(FLOOR_COUNTER, &[2])]));
    for command in [
        "now",
        "next",
        "floor --floor 2",
        "search --floor 2 --has monster:0 --skips 0-99",
        "stats --floor 2",
        "odds --floor 2",
        "where monster:0",
        "pick --floor 2",
        "lineup --formation 1",
    ] {
        sandbox.run(&format!("cave {command} --demo --ram retail")).refused(&["monster 164", "give the image"]);
        let run = sandbox.succeeds(&format!("cave {command} --demo --ram wram"));
        assert_eq!(run.stderr.matches("never puts formation 9 on floor 1").count(), 1, "{command}: {run:?}");
    }
    assert!(sandbox.succeeds("cave watch --demo --ram wram --redraws 1").stderr.contains("never puts formation 9"));
    assert_eq!(
        sandbox.json("cave next --demo --ram wram")["warning"],
        sandbox.json("cave now --demo --ram wram")["warning"]
    );
}

#[test]
fn cave_floor_takes_a_state_and_points_to_now_and_next_when_the_player_is_on_a_floor() {
    let sandbox = Sandbox::with("demo.state", STATE);
    let run = sandbox.run("cave floor --demo --floor 26 --ram demo.state");
    assert!(run.code == 0 && run.stderr.contains("cave now") && run.stderr.contains("cave next"), "{run:?}");
    sandbox.write("town.mss", recorded("mesen2.mss"));
    assert_eq!(sandbox.run("cave floor --demo --floor 1 --ram town.mss").stderr, "");
}
