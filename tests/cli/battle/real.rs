//! The real game's battles, against those that were played on LakeSnes and the odds from a separate 65816.

use romdelve::games::lufia2::battle::{Battle, BattleFile, Goal, Trials};
use romdelve::games::lufia2::cave::{BatterySave, RamDump};
use serde_json::{Value, json};

use crate::support::{real_game, with_tables};

const PLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/vectors/lufia2/play");

fn file(text: &str) -> BattleFile {
    BattleFile::from_bytes(text.as_bytes()).unwrap()
}

/// Four at level 99 against the Master, with these spells for Selan.
fn against_the_master(spells: &[u16]) -> String {
    let fighter = |name, weapon| {
        format!("{{character: {name}, level: 99, ip: 255, equipment: [{weapon}, 223, 260, 313, 347, 372]}}")
    };
    let fighters = [fighter("Maxim", 107), fighter("Guy", 102), fighter("Dekar", 84)].join(", ");
    let selan =
        format!("{{character: Selan, level: 99, equipment: [103, 213, 256, 321, 352, 377], spells: {spells:?}}}");
    format!("party: [{fighters}, {selan}]\nfoes: {{boss: 38}}\n")
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn all_recorded_battles_match_in_every_round() {
    let (game, lines) =
        (real_game("lufia2.sfc"), include_str!("../../../fixtures/vectors/lufia2/battle-rounds.jsonl").lines());
    assert_eq!(lines.clone().count(), 214);
    for (number, line) in (1..).zip(lines) {
        let vector: Value = serde_json::from_str(line).unwrap();
        let played = json!(Battle::new(&game, &file(&vector["setup"].to_string())).unwrap().play(0).unwrap());
        for key in ["rounds", "result", "exp", "gold", "drop", "items", "key"] {
            assert_eq!(played.get(key), vector["expected"].get(key), "{key} of line {number}");
        }
    }
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn four_known_odds_hold_within_their_margins() {
    let knight = |name, level| format!("{{character: {name}, level: {level}, equipment: [80, 191]}}");
    let skills = "rounds: [{commands: [{do: ip, what: 23}, {do: ip, what: 120}, {do: ip, what: 24}]}, {}]";
    let on_himself = "rounds: [{commands: [{do: attack, targets: party}]}]";
    let game = real_game("lufia2.sfc");
    for (setup, chance, rounds) in [
        ("{party: [{character: Maxim, level: 1}], foes: {formation: 0}}".to_owned(), 0.780, 2.78),
        (format!("{{party: [{}, {}], foes: {{boss: 10}}}}", knight("Maxim", 26), knight("Guy", 26)), 0.824, 6.08),
        (against_the_master(&[]) + skills, 0.730, 3.27),
        (format!("{{party: [{}], foes: {{boss: 38}}, {on_himself}}}", knight("Maxim", 80)), 0.788, 3.21),
    ] {
        let odds = Battle::new(&game, &file(&setup)).unwrap().odds(&Trials::default()).unwrap();
        println!("{} ± {:.4} for {chance}, in {} rounds", odds.chance, odds.margin, odds.mean_rounds);
        // The known figure has the same margin.
        assert!((odds.chance - chance).abs() < 2.0 * odds.margin && (odds.mean_rounds - rounds).abs() < 0.06);
    }
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn a_plan_gets_the_masters_key_either_way() {
    let game = real_game("lufia2.sfc");
    let plan = |setup: &str| Battle::new(&game, &file(setup)).unwrap().plan(Goal::Win, &Trials::default()).unwrap();
    assert!(plan(&against_the_master(&Vec::from_iter(0..40))).chance >= 0.95);
    let alone = plan("{party: [{character: Maxim, level: 80, equipment: [80, 191]}], foes: {boss: 38}}");
    assert!(alone.chance > 0.75 && alone.steps[0].commands[0].ends_with("on Maxim"), "{alone:?}");
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn the_game_hangs_when_poison_ends_a_battle() {
    let setup = "{party: [{character: Maxim, level: 50, hp: 1, status: 1}], foes: {monsters: [11]}, approach: 0x7F, rounds: [{commands: [defend]}]}";
    let played = Battle::new(&real_game("lufia2.sfc"), &file(setup)).unwrap().play(0).unwrap();
    assert_eq!((json!(played.result), played.ended_by_poison), (json!("lost"), true));
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn a_save_and_each_kind_of_state_give_their_party() {
    let (game, none, few) = (real_game("lufia2.sfc"), BattleFile::default(), Trials::default().with_runs(8));
    let save = BatterySave::read(format!("{PLAY}/gift.srm")).unwrap();
    let odds = Battle::from_save(&game, &save, None, &none).unwrap().against("floor:1").unwrap().odds(&few).unwrap();
    // As the game's own screen shows that slot.
    assert_eq!(Vec::from_iter(odds.party.iter().map(|it| (it.max_hp, it.max_mp))), [(20, 0), (84, 86), (147, 0)]);
    for (state, against, enemies) in
        [("floor1", "the enemies that are left on it", 5), ("battle", "Mushroom", 0), ("floor99", "Master", 0)]
    {
        let ram = RamDump::read(format!("{PLAY}/{state}.ram.gz")).unwrap();
        let odds = Battle::from_ram(&game, &ram, &none).unwrap().odds(&few).unwrap();
        assert_eq!((odds.against.as_str(), odds.enemies.len(), odds.shares.won), (against, enemies, 1.0));
    }
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn an_image_whose_tables_have_moved_keeps_all_its_stubs() {
    let tables = json!({
        "monsters": [{"id": 224, "like": 0, "name": "Newcomer"}],
        "spell_scripts": [{"id": 0, "script": ["magic_damage fire 1 1", "magic_damage fire 1 1", "magic_damage fire 1 1", "magic_damage fire 1 1", "magic_damage fire 900 1", "end"]}],
    });
    let edited = with_tables(&real_game("lufia2.sfc"), tables).unwrap().game;
    let setup = file("{party: [{character: Maxim, level: 60}], foes: Newcomer}");
    let odds = Battle::new(&edited, &setup).unwrap().odds(&Trials::default().with_runs(8)).unwrap();
    assert_eq!((odds.not_left_out.len(), odds.crashes.len(), odds.against.as_str()), (0, 0, "Newcomer"));
}
