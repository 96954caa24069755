//! `show`. The demo's expected values are those in its source.

use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::lookup::Lookup;
use serde_json::{Value, json};

use crate::cli::effects::OVERGROWN;
use crate::support::{DEMO_GAME, Sandbox, assert_has, demo_offset, list, real_images, real_input, row};

fn show(name: &str) -> Value {
    Sandbox::with("hack.ips", OVERGROWN).json(&format!("show --demo --patch hack.ips {name}"))
}

#[test]
fn a_monster_has_its_stats_weaknesses_attacks_drop_and_homes() {
    let expected = json!({
        "kind": "monster", "id": 2, "hp": 27, "agility": 14, "weaknesses": ["fire"],
        "drop": {"item": {"id": 8, "name": "Mint leaf"}, "chance": 0.05},
        "attacks/1": {"name": "Spore cloud", "chance": 85.0 / 256.0},
        "found/maps/0/map/name": "Mossy Hollow", "found/overworld/0/near/0/name": "Fernby",
        "found/cave/0/floor": 1, "left_out": [], "guessed_from": null,
    });
    assert_has(&show("button cap"), expected);
    assert_has(&show("Dusk Moth"), json!({"found/called_by": [{"id": 8, "name": "Marsh Wisp"}]}));
    assert_has(&show("Root Golem"), json!({"found/set_battles/0/bonus_gold": 800}));
}

#[test]
fn an_item_has_what_it_does_and_every_way_to_get_it() {
    let cases = [
        ("Dew drop", json!({"uses/0/power": 34, "found/in_new_game": 5, "found/shops/0/maps/0/name": "Fernby"})),
        ("Nectar", json!({"uses/1/used": "menu", "found/gifts/0/quantity": 3})),
        ("Gate key", json!({"found/chests/0/map/id": 3, "unlocks/0/name": "Mossy Hollow", "found/cave": null})),
        ("Daisy ring", json!({"boosts/0/factor": 1.5, "bonuses": [{"stat": "defense", "amount": 4}]})),
        ("Sun blade", json!({"ip_attack/effect/hits": 2, "wearers/0/name": "Rowan", "found/cave/kind": "blue"})),
        ("Iron acorn", json!({"found/drops/0/monster/name": "Iron Beetle", "found/drops/0/chance": 0.015})),
        ("Homing seed", json!({"found/cave/kind": "providence", "found/cave/floors/0/floor": 21})),
    ];
    cases.into_iter().for_each(|(name, expected)| assert_has(&show(name), expected));
}

#[test]
fn a_spell_and_a_town_have_their_pages() {
    assert_has(&show("Kindle"), json!({"mp": 3, "effect/power": 36, "cast_by_items/0/name": "Great scythe"}));
    assert_has(&show("Lull"), json!({"cast_by_monsters/0/name": "Marsh Wisp"}));
    let town = json!({
        "kind": "map", "inns/0/price": 10, "chests/0/item/name": "Gate key", "entrances/0/map/id": 0,
        "shops/0/wares/0": {"list": "items", "id": 1, "name": "Dew drop", "price": 8},
    });
    assert_has(&show("Fernby"), town);
}

#[test]
fn a_slip_is_forgiven_with_a_note_and_a_stranger_is_refused() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("show --demo Buton Cpa");
    assert!(run.code == 0 && run.stdout.starts_with("Button Cap (monster 2)") && run.stderr.contains("\"Buton Cpa\""));
    sandbox.run("show --demo slime").refused(&["not known", "monster:0 (Dew Slime)"]);
    sandbox.run("show --demo 3").refused(&["shared by several", "item:3 (Dew jar)", "map:3"]);
    sandbox.run("show --demo spell:99").refused(&["from 0 to 7"]);
    sandbox.run("show --demo").refused(&["the name of a monster"]);
}

#[test]
fn of_several_with_one_name_the_first_is_shown_and_the_others_are_named() {
    let sandbox = Sandbox::with("edits.yaml", "tables: {items: [{id: 9, name: Lull}]}");
    let page = sandbox.json("show --demo --edits edits.yaml lull");
    assert_has(&page, json!({"kind": "item", "namesakes": [{"kind": "spell", "id": 4, "name": "Lull"}]}));
    assert_has(&sandbox.json("show --demo --edits edits.yaml spell:lull"), json!({"kind": "spell", "id": 4}));
}

#[test]
fn a_damaged_part_is_left_out_and_named() {
    // The first opcode of Dusk Moth's attack script.
    let sandbox = Sandbox::with_hack(&[(demo_offset("Dusk Moth") + 40, &[0xFF])]);
    let run = sandbox.run("show hack.sfc --allow-modified Dusk Moth --format json");
    assert_has(&run.json(0), json!({"hp": 17, "attacks": null, "moves": []}));
    assert!(run.json(0)["left_out"][0].as_str().unwrap().starts_with("monster_attacks: "));
    assert!(run.stderr.contains("left out monster_attacks") && run.stderr.contains("invalid opcode"));
}

#[test]
fn every_subject_of_the_demo_has_a_whole_page() {
    every_page_is_whole(&DEMO_GAME);
}

fn every_page_is_whole(game: &Lufia2) {
    let lookup = Lookup::new(game);
    assert!(lookup.subjects().len() > 90);
    for subject in lookup.subjects() {
        assert_eq!(lookup.page(subject).unwrap().left_out, [], "{subject}");
    }
}

#[test]
#[ignore = "needs the game and its hacks"]
fn every_subject_of_the_known_images_has_a_whole_page() {
    real_images().for_each(|image| every_page_is_whole(&Lufia2::open(image).unwrap()));
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn the_retail_pages_have_the_known_places() {
    let cases = [
        ("Gold Dragn", json!({"hp": 2780, "agility": 142, "attacks": null, "most_actions": 3, "drop/chance": 0.01})),
        ("Master", json!({"found/set_battles/0/maps/0/id": 241})),
        ("Gold eye", json!({"found/drops/0/monster/id": 163, "found/drops/0/found/cave/0/floor": 87})),
        ("Escape", json!({"found/chests/0/x": 47, "found/chests/0/y": 4, "namesakes/0/kind": "spell"})),
        ("Dragon blade", json!({"found/shops/0/is_prize": true})),
        ("Elcid", json!({"maps": [3, 4], "shops/0/wares/0/id": 2, "shops/1/wares/0/id": 25, "namesakes": []})),
        ("map:3", json!({"maps": [3], "width": 48, "height": 50, "namesakes/0/id": 4})),
    ];
    for (name, expected) in cases {
        assert_has(&Sandbox::new().json(&format!("show {} {name}", real_input("lufia2.sfc").display())), expected);
    }
}

#[test]
fn the_caves_chances_are_for_the_party_that_the_page_names() {
    let sandbox = Sandbox::new();
    let chances = [("", 1), ("--party-size 4", 4)].map(|(option, size)| {
        let page = sandbox.json(&format!("show --demo monster:1 {option}"));
        let first = &page["found"]["cave"][0];
        let odds = sandbox.json(&format!("cave odds --demo --floor {} --party-size {size}", first["floor"]));
        assert_eq!((&page["party_size"], &first["chance"]), (&json!(size), &row(&odds, "monsters", 1)["chance"]));
        let text = sandbox.run(&format!("show --demo monster:1 {option}")).stdout;
        assert!(text.contains(&format!("for each enemy, with a party of {size}")), "{text}");
        first["chance"].as_f64()
    });
    assert!(chances[0] < chances[1], "a larger party meets more monsters");
    sandbox.run("show --demo monster:1 --party-size 5").refused(&["party size 5", "from 1 to 4"]);
}

#[test]
fn a_row_that_repeats_anothers_id_and_name_refers_to_it_once() {
    let page = Sandbox::new().json("show --demo ip_attacks:1");
    let from_effects = list(&page["referred_to_by"]).iter().filter(|row| row["table"] == "ip_attack_effects");
    assert_eq!(Vec::from_iter(from_effects.map(|row| &row["field"])), ["id"]);
}

#[test]
fn a_list_within_a_list_is_a_table_of_its_own() {
    let page = Sandbox::new().succeeds("show --demo capsule_creature:0").stdout;
    assert!(page.contains("forms[1].levels\n  level   hp") && !page.contains('{'), "{page}");
}
