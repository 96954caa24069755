//! What the game or its menu would not allow.

use super::{AT_MENU, FERN, ON_FLOOR, with_file};
use crate::support::{DEMO, Sandbox};

fn assert_refused(file: &str, words: &[&str]) {
    for command in ["play", "odds", "plan"] {
        with_file(file)
            .run(&format!("battle {command} --demo battle.yaml"))
            .refused(&[words, &["battle.yaml"]].concat());
    }
}

#[test]
fn a_command_that_the_menu_would_refuse_is_refused_with_the_reason() {
    for (commands, words) in [
        ("{do: spell, what: Kindle}", &["Fern", "round 1", "do not know Kindle"][..]),
        ("{do: spell}", &["`what` must name the spell"]),
        ("{do: spell, what: Hale}", &["Hail"]),
        ("{do: atack}", &["did you mean \"attack\""]),
        ("{do: item, what: Dew jar}", &["no Dew jar is left"]),
        ("{do: item, what: Plum}", &["Plum cannot be used in battle"]),
        ("{do: ip, what: Harvest}", &["wear nothing that grants Harvest"]),
        ("{do: attack, targets: {side: foes, positions: [0, 1]}}", &["takes one target"]),
        ("{do: attack, targets: {side: foes, positions: [2]}}", &["no foe stands at position 2"]),
        ("{do: attack, targets: {side: foes, positions: [6]}}", &["positions 0 to 5"]),
        ("{do: attack, targets: {side: party, positions: [1]}}", &["positions are 0 to 0"]),
        ("{do: defend, targets: foes}", &["takes no target"]),
        ("{do: attack, target: foes}", &["`target`", "line 3"]),
        ("attack, attack", &["no more than the party's 1"]),
    ] {
        assert_refused(
            &format!("party: [{FERN}]\nfoes: {{monsters: [0, 0]}}\nrounds: [{{commands: [{commands}]}}]"),
            words,
        );
    }
    let spell = "rounds: [{commands: [{do: spell, what: Hail}]}]";
    for (state, reason) in [("mp: 7", "costs 8 MP, and they have 7"), ("status: silence", "silenced")] {
        assert_refused(
            &format!("party: [{}]\nfoes: 0\n{spell}", FERN.replace('}', &format!(", {state}}}"))),
            &[reason],
        );
    }
    assert_refused(
        &format!("party: [{FERN}]\nfoes: 0\nrounds: [{{}}, {{commands: [{{do: spell, what: 0}}]}}]"),
        &["round 2"],
    );
    assert_refused(&format!("party: [{FERN}]\nfoes: 0\nrounds: [{{order: [1]}}]"), &["`order`"]);
}

#[test]
fn a_party_that_the_game_cannot_hold_is_refused() {
    for (party, words) in [
        ("", &["from 1 to 4 members"][..]),
        ("{character: Fern, level: 1}, {character: 1, level: 2}", &["Fern twice"]),
        ("{character: Fren, level: 1}", &["Fern"]),
        ("{character: 0, level: 100}", &["from 1 to 99"]),
        ("{character: 0, level: 1, hp: 25}", &["the most at that level is 24"]),
        ("{character: 0, level: 1, hp: 0}", &["fallen"]),
        ("{character: 0, level: 1, equipment: [Twig, Trowel]}", &["Twig (15) is the weapon already"]),
        ("{character: 0, level: 1, equipment: [Plum]}", &["not worn"]),
        ("{character: 0, level: 1, status: posion}", &["poison"]),
    ] {
        assert_refused(&format!("party: [{party}]\nfoes: 0"), words);
    }
    let sandbox = with_file("{party: [{character: Fern, level: 1, equipment: [Twig]}], foes: 0}");
    sandbox.write("edit.yaml", "tables: {items: [{id: Twig, wearers: [maxim]}]}");
    sandbox.run("battle play --demo battle.yaml --edits edit.yaml").refused(&["Fern", "only Rowan can wear it"]);
}

#[test]
fn foes_that_the_game_cannot_hold_are_refused() {
    for (foes, reason) in [
        ("0,1,2,3", "crashes with more than 3"),
        ("0,0,0,0,0,0,0", "from 1 to 6"),
        ("23,23,23", "33 tiles across"),
        ("boss:3", "from 0 to 2"),
        ("formation:24", "from 0 to 23"),
        ("floor:0", "1-98"),
        ("flor:1", "did you mean \"floor\""),
    ] {
        Sandbox::new().run(&format!("battle odds --demo --against {foes}")).refused(&["--against", reason]);
    }
    with_file(&format!("party: [{FERN}]")).run("battle odds --demo battle.yaml").refused(&["--against"]);
    assert_refused(&format!("party: [{FERN}]\nfoes: {{boss: 0, formation: 1}}"), &["one of boss"]);
}

#[test]
fn a_state_gives_the_party_and_at_a_menu_the_foes() {
    let sandbox = with_file(&format!("party: [{FERN}]"));
    for (name, content) in [("menu", AT_MENU), ("floor", ON_FLOOR), ("game.sfc", DEMO)] {
        sandbox.write(name, content);
    }
    sandbox.run("battle odds --demo battle.yaml --ram floor").refused(&["battle.yaml", "the state has its own"]);
    sandbox.run("battle odds --demo --ram menu --against 0").refused(&["has its own foes"]);
    sandbox.run("battle odds game.sfc --against 0").refused(&["give the party"]);
    let mut in_a_round = romdelve::games::lufia2::cave::RamDump::from_bytes(AT_MENU.to_vec()).unwrap().bytes().to_vec();
    in_a_round[0x125F] = 0;
    sandbox.write("round", in_a_round);
    sandbox.run("battle plan --demo --ram round").refused(&["round:", "when the battle's menu is shown"]);
}

#[test]
fn a_file_as_people_write_it_gives_the_same_battle() {
    let tidy = "{\"party\": [{\"character\": 1, \"level\": 10, \"equipment\": [16, 23, 0, 0, 0, 0], \"spells\": [2]}],
        \"foes\": {\"boss\": 0}, \"rounds\": [{\"commands\": [{\"do\": \"spell\", \"what\": 2,
        \"targets\": {\"side\": \"foes\", \"positions\": [0, 1, 2]}}]}]}";
    let loose = "\u{FEFF}# Fern alone\r\nparty:\r\n\r\n- {character: FERN, level: 10, equipment: [smock, {id: 16, name: Trowel}], spells: [hail]}\r\n\
        foes: Boss:0\r\nitems:\r\nrounds: [{commands: [{do: Magic, what: Hail, targets: Foes}]}]";
    let [tidy, loose] = [tidy, loose].map(|file| with_file(file).json("battle play --demo battle.yaml"));
    assert_eq!(tidy, loose);
}
