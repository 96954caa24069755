//! Images that change a battle's code or its scripts.

use serde_json::json;

use super::with_file;
use crate::support::{Sandbox, assert_has, demo_offset};

#[test]
fn a_rule_in_a_routine_that_is_usually_left_out_is_obeyed() {
    // The drawing of the screen has `LDX #256, STZ $2122`. Now it clears the low byte of the first foe's HP.
    let sandbox = Sandbox::with_hack(&[(demo_offset(b"\xA2\x00\x01\x9C\x22\x21") + 4, b"\x2C\x16")]);
    sandbox.write("battle.yaml", "{party: [{character: 0, level: 1}], foes: Amber Beetle, approach: first_strike}");
    assert_eq!(sandbox.json("battle odds --demo battle.yaml --runs 20")["chance"], 0.0);
    let odds = sandbox.json("battle odds hack.sfc battle.yaml --allow-modified --runs 20");
    assert_has(&odds, json!({"chance": 1.0, "not_left_out": ["an animation", "the drawing of the screen"]}));
    assert_eq!(sandbox.json("battle play hack.sfc battle.yaml --allow-modified")["result"], "won");
}

#[test]
fn a_change_to_what_cannot_be_run_is_refused_by_name() {
    // The wait for a frame ends with `LDX #600, DEX, BNE, RTL`.
    let sandbox = Sandbox::with_hack(&[(demo_offset(b"\xA2\x58\x02\xCA\xD0\xFD\x6B") + 1, b"\x59")]);
    sandbox.write("battle.yaml", "{party: [{character: 0, level: 1}], foes: 0}");
    for command in ["play", "odds", "plan", "curve"] {
        let run = sandbox.run(&format!("battle {command} hack.sfc battle.yaml --allow-modified"));
        run.refused(&["hack.sfc", "the wait for a frame at $82:"]);
    }
}

/// The demo, where the Dew Slime's script starts with these bytes.
fn with_slime_script(script: &[u8]) -> Sandbox {
    // Its record has 33 bytes, three tags and an end mark before the script.
    let sandbox = Sandbox::with_hack(&[(demo_offset("Dew Slime    ") + 43, script)]);
    sandbox.write("battle.yaml", "{party: [{character: 0, level: 4}], approach: ambush}");
    sandbox
}

#[test]
fn a_battle_that_crashes_is_reported_with_its_foes_and_address_and_is_no_win() {
    let sandbox = with_slime_script(&[0x60]);
    let run = |rest: &str| sandbox.run(&format!("battle {rest} hack.sfc battle.yaml --allow-modified"));
    for command in ["play", "odds"] {
        run(&format!("{command} --against 0,1")).refused(&["stopped at $82:", "BRK", "against Dew Slime, Dusk Moth"]);
    }
    // Some line-ups of this formation have no slime.
    let mixed = run("odds --against formation:3 --runs 32 --format json");
    let odds = mixed.json(0);
    let crashed: u64 = odds["crashes"].as_array().unwrap().iter().map(|crash| crash["count"].as_u64().unwrap()).sum();
    assert!(crashed > 0 && odds["shares"]["undecided"] == crashed as f64 / 32.0, "{odds}");
    assert!(mixed.stderr.contains("Dew Slime") && mixed.stderr.contains("at $82:"), "{mixed:?}");
}

#[test]
fn a_script_that_loops_forever_does_not_hang_romdelve() {
    let sandbox = with_slime_script(&[0x03, 43, 0]);
    sandbox
        .run("battle odds hack.sfc battle.yaml --allow-modified --against 0 --runs 1")
        .refused(&["loop forever", "against Dew Slime"]);
}

#[test]
fn battles_that_nobody_can_win_are_given_up() {
    let sandbox = with_file("{party: [{character: 0, level: 99}], foes: 0, rounds: [{commands: [defend]}]}");
    let run = sandbox.run("battle odds --demo battle.yaml --runs 100000 --format json");
    assert_has(&run.json(0), json!({"runs": 32, "shares/undecided": 1.0, "mean_rounds": 200.0}));
    assert!(run.stderr.contains("only 32 were fought"));
}

#[test]
fn a_battle_follows_a_table_that_an_edit_has_moved() {
    let sandbox = with_file("{party: [{character: 0, level: 30}], foes: Dew Slime, approach: ambush}");
    sandbox.write("edit.yaml", "tables: {monster_scripts: [{id: 0, attack: [jump_by_chance 255 spell, attack, end, 'spell: cast Sunbeam', end]}]}");
    assert_eq!(
        sandbox.json("battle play --demo battle.yaml --edits edit.yaml")["actions"][0]["what"]["name"],
        "Sunbeam"
    );
}
