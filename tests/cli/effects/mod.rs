//! Attacks, effects and listings. The demo's expected values are those in the source of it and of its hack.

mod editing;

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has, real_bytes, real_images, real_input, row};

pub const OVERGROWN: &[u8] = include_bytes!("../../../fixtures/demo/hack/overgrown.ips");

/// The tables of the demo with that hack.
fn overgrown() -> &'static Value {
    static TABLES: LazyLock<Value> =
        LazyLock::new(|| Sandbox::with("hack.ips", OVERGROWN).tables("--demo --patch hack.ips"));
    &TABLES
}

fn chances(pairs: &[(&str, f64)]) -> Value {
    pairs.iter().map(|(name, chance)| json!({"name": name, "chance": chance})).collect()
}

#[test]
fn a_monster_has_exact_chances_and_every_move() {
    let tables = overgrown();
    let monster = |id| row(tables, "monster_attacks", id);
    assert_eq!(monster(2)["attacks"], chances(&[("attack", 171.0 / 256.0), ("Spore cloud", 85.0 / 256.0)]));

    let newt = monster(5);
    assert_eq!(newt["attacks"], chances(&[("attack", 0.75), ("Spore cloud", 0.25)]));
    assert_has(&newt["moves"][0], json!({"per_turn": 1.5, "power": null, "plus": "attack", "targets": "foe"}));
    let poison = json!([{"status": "poison", "percent": 50, "chance": 0.5}]);
    assert_has(
        &newt["moves"][1],
        json!({"power": 60, "elements": ["water"], "targets": "all_foes", "inflicts": poison}),
    );

    let wisp = monster(8);
    assert_eq!(wisp["attacks"], chances(&[("call Dusk Moth", 0.5), ("Lull", 0.5)]));
    assert_eq!((&wisp["moves"][0]["calls"]["id"], &wisp["moves"][1]["casts"]["id"]), (&json!(1), &json!(4)));
    assert_has(&wisp["moves"][2], json!({"name": "attack", "per_turn": 0.0}));
}

#[test]
fn where_the_battle_decides_there_is_a_reason_and_a_list() {
    let tables = overgrown();
    let wyrm = row(tables, "monster_attacks", 23);
    assert_has(wyrm, json!({"attacks": null, "depends_on": ["its hp"]}));
    assert_has(&wyrm["moves"][0], json!({"name": "Bloom", "per_turn": null, "power": 240, "targets": "user"}));
    assert_has(&wyrm["moves"][1], json!({"kind": "mp_damage", "plus": "intelligence", "drains": true}));
}

#[test]
fn spells_items_and_ip_attacks_have_their_effects_as_fields() {
    let tables = overgrown();
    let ring = json!([{"item": {"id": 36, "name": "Daisy ring"}, "factor": 1.5}]);
    let cases = [
        ("spell_effects", 0, json!({"kind": "magic", "elements": ["fire"], "power": 36, "plus": "intelligence"})),
        ("spell_effects", 1, json!({"kind": "other", "stat_changes": [{"stat": "defense", "percent": -20}]})),
        ("spell_effects", 3, json!({"power": 240, "boosted_by": ring})),
        ("spell_effects", 4, json!({"inflicts": [{"status": "sleep", "percent": 80, "chance": 205.0 / 256.0}]})),
        ("spell_effects", 7, json!({"kind": "healing", "power": 20, "plus": "intelligence", "hits": 0})),
        ("item_effects", 2, json!({"used": "battle", "power": 80, "plus": null, "other_uses": []})),
        ("item_effects", 17, json!({"elements": ["fire"], "critical": {"chance": 26.0 / 256.0, "factor": 2.0}})),
        ("ip_attack_effects", 1, json!({"plus": "attack", "hits": 2, "casts": {"id": 0, "name": "Kindle"}})),
        ("ip_attack_effects", 2, json!({"power": null, "plus": "target_max_hp / 2", "targets": "all_allies"})),
    ];
    cases.into_iter().for_each(|(table, id, expected)| assert_has(row(tables, table, id), expected));
    assert_has(&row(tables, "item_effects", 4)["other_uses"][0], json!({"used": "menu", "power": 130}));
    assert_eq!(row(tables, "item_effects", 25)["protection"]["factors"], json!({"water": 0.5, "sleep": 0.0}));
}

#[test]
fn a_listing_applies_in_the_first_releases_spelling_and_in_todays() {
    let sandbox = Sandbox::with("hack.ips", OVERGROWN);
    let listed = ["change_stat defense -20", "result 12", "end"];
    assert_eq!(row(overgrown(), "spell_scripts", 1)["script"], json!(listed));
    let apply = |script: [&str; 3]| {
        sandbox.write("edits.yaml", json!({"tables": {"spell_scripts": [{"id": 1, "script": script}]}}).to_string());
        sandbox.run("extract --demo --patch hack.ips --edits edits.yaml --table spell_effects --format json")
    };
    for script in [listed, ["change_stat defense 236", "op_35 12", "end"]] {
        assert_eq!(row(&apply(script).json(0)["tables"], "spell_effects", 1)["stat_changes"][0]["percent"], -20);
    }
}

#[test]
fn a_diff_and_a_spreadsheet_have_attacks_and_effects() {
    let sandbox = Sandbox::with("hack.ips", OVERGROWN);
    let diff = sandbox.run("diff --demo --patch hack.ips --table spell_effects --table monster_attacks").stdout;
    assert!(["Sunbeam", "light", "Pond Newt", "its hp"].iter().all(|word| diff.contains(word)), "{diff}");
    let sheet = sandbox.run("extract --demo --table spell_effects --format csv").stdout;
    assert!(sheet.starts_with("id,name,kind,elements,power,plus,") && sheet.contains("\n0,Kindle,magic,fire,36,"));
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn the_retail_game_has_the_chances_and_powers_seen_on_an_emulator() {
    let tables = Sandbox::new().json(&format!("extract {}", real_input("lufia2.sfc").display()))["tables"].take();
    let in_65536: [(u16, &[(&str, u32)]); 5] = [
        (5, &[("attack", 40401), ("Oink", 55 << 8), ("Squealer", 11055)]),
        (7, &[("Fireball", 127 << 8), ("attack", 16641), ("Strong", 16383)]),
        (20, &[("Sleep javelin", 225 << 8), ("Torrent", 31 << 8)]),
        (40, &[("attack", 50625), ("Bite", 31 << 8), ("Scratch", 6975)]),
        (100, &[("attack", 38809), ("Earthquake", 59 << 8), ("Groundshock", 11623)]),
    ];
    for (id, shares) in in_65536 {
        let expected: Vec<_> = shares.iter().map(|&(name, share)| (name, f64::from(share) / 65536.0)).collect();
        assert_eq!(row(&tables, "monster_attacks", id)["attacks"], chances(&expected));
    }
    let powers = [
        ("spell_effects", 0, json!(["thunder"]), 65),
        ("spell_effects", 5, json!(["fire"]), 360),
        ("spell_effects", 32, json!(["light"]), 600),
        ("spell_effects", 25, json!([]), 20),
        ("item_effects", 3, json!([]), 80),
        ("item_effects", 32, json!(["ice"]), 200),
    ];
    for (table, id, elements, power) in powers {
        assert_has(row(&tables, table, id), json!({"elements": elements, "power": power}));
    }
    assert_eq!(row(&tables, "spell_scripts", 16)["script"][0], "change_stat defense -20");
    assert!(!tables["spell_scripts"].to_string().contains("op_"));
}

#[test]
#[ignore = "needs the game and its hacks"]
fn every_script_of_the_known_images_is_followed_to_its_end() {
    for image in real_images() {
        let run = Sandbox::new().run(&format!("extract {} --table monster_attacks", image.display()));
        assert!(
            run.stdout.contains("its hp") && !run.stdout.contains("more branches") && !run.stdout.contains("changed")
        );
    }
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn a_changed_roll_leaves_the_chances_out() {
    let mut image = real_bytes("lufia2.sfc");
    image[0x2_B588] = 0x80; // The range of `jump_by_chance`'s roll.
    let tables = Sandbox::with("hack.sfc", image).json("extract hack.sfc --allow-modified --table monster_attacks");
    let ork = row(&tables["tables"], "monster_attacks", 5);
    assert_has(ork, json!({"attacks": null, "depends_on": ["battle code that this image has changed"]}));
    assert_eq!(ork["moves"].as_array().unwrap().len(), 3);
}
