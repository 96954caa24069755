//! Editing battle scripts, and the powers and elements that they hold.

use romdelve::games::lufia2::{Edits, Lufia2};
use serde_json::{Value, json};

use crate::support::{CHECKSUM_PAIR, DEMO_GAME, Sandbox, real_images, row, with_tables};

/// How many bytes differ from the demo's, apart from the four of the checksum.
fn changed_bytes(game: &Lufia2) -> usize {
    assert_eq!(game.image().len(), DEMO_GAME.image().len());
    let pairs = game.image().iter().zip(DEMO_GAME.image()).enumerate();
    pairs.filter(|(offset, (new, old))| new != old && !CHECKSUM_PAIR.contains(offset)).count()
}

#[test]
fn a_longer_script_with_names_and_labels_is_what_the_monster_then_does() {
    let yaml = "
tables:
  monster_scripts:
  - id: Dew Slime
    attack:
    - target random_foe
    - jump_by_chance 63 spell
    - attack
    - end
    - spell: cast Hail
    - end
";
    let game = DEMO_GAME.with_edits(&Edits::from_yaml(yaml)).unwrap().game;
    let attacks = json!(game.monster_attacks().unwrap()[0].attacks);
    assert_eq!(attacks, json!([{"name": "attack", "chance": 0.75}, {"name": "Hail", "chance": 0.25}]));
    let (new, old) = (game.monster_scripts().unwrap(), DEMO_GAME.monster_scripts().unwrap());
    assert_eq!((&new[0].defense, &new[1..]), (&old[0].defense, &old[1..]));
    assert_eq!(json!(game.monsters().unwrap()), json!(DEMO_GAME.monsters().unwrap()));
}

#[test]
fn each_table_of_scripts_takes_a_new_one() {
    let long = ["target self", "restore hp 5 1", "cure poison 100", "change_stat attack -20", "end"];
    let cases = [
        ("spell_scripts", 1, "script", json!(long)),
        ("item_scripts", 8, "battle", json!(long)),
        ("item_scripts", 2, "menu", json!(null)),
        ("ip_effects", 1, "script", json!(long)),
        ("monster_scripts", 3, "defense", json!(null)),
        ("script_subroutines", 0, "script", json!(["set poison_chance 0", "return"])),
        ("capsule_scripts", 0, "attack", json!(["defend", "end"])),
        ("capsule_attacks", 0, "script", json!(["weapon_attack", "end"])),
    ];
    for (table, id, key, script) in cases {
        let game =
            romdelve::Game::Lufia2(with_tables(&DEMO_GAME, json!({table: [{"id": id, key: script}]})).unwrap().game);
        let tables = json!({table: game.table(table).unwrap().rows().unwrap()});
        assert_eq!(row(&tables, table, id)[key], script, "{table}");
    }
}

#[test]
fn a_script_that_fits_stays_in_place_and_one_that_is_only_respelt_changes_nothing() {
    let with_script =
        |script: Value| with_tables(&DEMO_GAME, json!({"spell_scripts": [{"id": 0, "script": script}]})).unwrap().game;
    assert_eq!(changed_bytes(&with_script(json!(["magic_damage fire 37 10", "end"]))), 1);
    assert_eq!(changed_bytes(&with_script(json!(["op_22 2 $24 10 ; the same", "", "END"]))), 0);
}

#[test]
fn a_script_that_two_uses_share_is_changed_for_one_only() {
    let game = with_tables(&DEMO_GAME, json!({"item_scripts": [{"id": 1, "battle": ["restore hp 35 10", "end"]}]}))
        .unwrap()
        .game;
    let drop = &game.item_effects().unwrap()[0];
    assert_eq!((drop.effect.power, drop.other_uses[0].effect.power), (Some(35), Some(34)));
}

#[test]
fn a_power_or_an_element_is_edited_as_a_field() {
    let game =
        with_tables(&DEMO_GAME, json!({"spell_effects": [{"id": "Kindle", "power": 99, "elements": ["water"]}]}))
            .unwrap()
            .game;
    assert_eq!(game.spell_scripts().unwrap()[0].script, ["magic_damage water 99 10", "end"]);
    assert_eq!(changed_bytes(&game), 2);

    let tables = json!({"item_effects": [{"id": 1, "power": 50}], "ip_attack_effects": [{"id": 1, "power": 7}]});
    let game = with_tables(&DEMO_GAME, tables).unwrap().game;
    let drop = &game.item_effects().unwrap()[0];
    assert_eq!((drop.effect.power, drop.other_uses.len()), (Some(50), 0));
    assert_eq!(game.ip_effects().unwrap()[0].script[0], "magic_damage neutral 7 10");
}

#[test]
fn mistakes_in_scripts_are_listed_together_and_nothing_is_written() {
    let tables = json!({"tables": {
        "monster_scripts": [{"id": 1, "attack": ["atack", "jump L7", "end"]}, {"id": 2, "defense": ["call 0"]}],
        "spell_effects": [{"id": 0, "power": 40000}, {"id": 1, "elements": ["fier"]}],
        "item_effects": [{"id": 15, "power": 5}],
        "script_subroutines": [{"id": 4, "script": ["set sleep_chance 0", "set poison_chance 0", "return"]}],
    }});
    let sandbox = Sandbox::with("edits.yaml", tables.to_string());
    sandbox.run("patch --demo --edits edits.yaml -o out.bps").refused(&[
        "edits.yaml",
        "row 1",
        "line 1: unknown instruction \"atack\"",
        "line 2: no line has the label L7",
        "line 1: the script does not end",
        "from 1 to 32767",
        "did you mean \"fire\"",
        "edit row 15 of item_scripts",
        "cannot move",
    ]);
    assert!(!sandbox.path("out.bps").exists());
}

#[test]
#[ignore = "needs the game and its hacks"]
fn scripts_and_powers_change_in_every_known_image() {
    for image in real_images() {
        let game = Lufia2::open(&image).unwrap();
        let mut expected = game.monster_scripts().unwrap();
        for row in expected.iter_mut().step_by(3) {
            row.attack.get_or_insert_with(|| vec!["end".into()]).insert(0, "target random_foe".into());
        }
        let tables = json!({
            "monster_scripts": expected,
            "spell_effects": [{"id": 0, "power": 70, "elements": ["ice"]}],
            "item_effects": [{"id": 3, "power": 90}],
        });
        let changed = with_tables(&game, tables).unwrap_or_else(|problem| panic!("{image:?}: {problem}")).game;
        assert!(changed.monster_scripts().unwrap() == expected, "{}", image.display());
        assert_eq!(changed.spell_scripts().unwrap()[0].script[0], "magic_damage ice 70 0");
        let potion = changed.item_effects().unwrap().into_iter().find(|row| row.id == 3).unwrap();
        assert_eq!((potion.effect.power, potion.other_uses.len()), (Some(90), 0));
    }
}
