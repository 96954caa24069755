//! `--edits`: what is accepted, and which bytes it changes.

mod bases;
mod cave_rules;
mod copies;
mod growth;
mod leaves;
mod names;
mod problems;
mod properties;
mod sheets;
mod stored;

use romdelve::diff::Diff;
use romdelve::games::lufia2::Edits;
use romdelve::{Error, Game};
use serde_json::{Value, json};

use crate::support::*;

/// The demo's tables called `names`, after edits that have these `tables`.
#[track_caller]
fn edited(names: &str, tables: &str) -> Value {
    Sandbox::with("edits.yaml", format!("tables: {tables}"))
        .tables(&format!("--demo --edits edits.yaml --table {names}"))
}

/// The image that `patch` writes, given `arguments`.
#[track_caller]
fn image(sandbox: &Sandbox, arguments: &str) -> Vec<u8> {
    sandbox.succeeds(&format!("patch {arguments} -o out.sfc"));
    sandbox.read("out.sfc")
}

/// Each byte in which `new` differs from `old`, the checksum aside.
#[track_caller]
fn changes(old: &[u8], new: &[u8]) -> Vec<(usize, u8)> {
    assert_eq!(old.len(), new.len());
    (0..old.len()).filter(|at| old[*at] != new[*at] && !CHECKSUM_PAIR.contains(at)).map(|at| (at, new[at])).collect()
}

#[test]
fn an_edit_changes_its_own_bytes_and_the_checksum() {
    let sandbox = Sandbox::with("edits.yaml", "tables: {monsters: [{id: 1, hp: 500}]}");
    let hp = demo_offset("Dusk Moth") + 17;
    assert_eq!(changes(DEMO, &image(&sandbox, "--demo --edits edits.yaml")), [(hp, 0xF4), (hp + 1, 0x01)]);

    let saved = sandbox.run("verify out.sfc --format json").json(1);
    assert_eq!(saved["checksum"]["stored"], saved["checksum"]["computed"]);
    let version = env!("CARGO_PKG_VERSION");
    let source = &sandbox.json("extract --demo --edits edits.yaml --table spells")["source"];
    assert_eq!(
        source,
        &json!({"game": "lufia2", "release": "demo", "md5": saved["md5"], "verified": false, "romdelve": version})
    );
    let changes = &sandbox.run("diff --demo --edits edits.yaml --format json").json(1)["changes"];
    assert_eq!(
        changes,
        &json!([{"table": "monsters", "id": 1, "name": "Dusk Moth", "field": "hp", "old": 17, "new": 500}])
    );
}

#[test]
fn an_unedited_extract_changes_no_byte_even_of_a_wrong_checksum() {
    let wrong = demo_with(&[(CHECKSUM_PAIR.start, b"junk")]);
    let sandbox = Sandbox::with("game.sfc", &wrong);
    for format in ["yaml", "json"] {
        sandbox.succeeds(&format!("extract game.sfc --allow-modified --format {format} -o {format}"));
        assert!(image(&sandbox, &format!("game.sfc --allow-modified --edits {format}")) == wrong, "{format}");
    }
}

#[test]
#[ignore = "needs the game and its hacks"]
fn an_unedited_extract_of_each_real_image_changes_no_byte() {
    for file in real_images() {
        let original = std::fs::read(&file).unwrap();
        let sandbox = Sandbox::with("game.sfc", &original);
        sandbox.succeeds("extract game.sfc -o tables");
        assert!(image(&sandbox, "game.sfc --edits tables") == original, "{file:?}");
    }
}

#[test]
fn the_extract_of_an_edited_game_makes_the_same_edits_once_its_source_is_removed() {
    let edits = "tables: {monsters: [{id: 0, name: Blob, agility: 9}], formations: [{id: 22, slots: [1, 2, 3, 4, 5, 6, 7, 8]}]}";
    let sandbox = Sandbox::with("edits.yaml", edits);
    let mut all = sandbox.json("extract --demo --edits edits.yaml");
    all.as_object_mut().unwrap().remove("source");
    sandbox.write("all.json", all.to_string());
    assert!(image(&sandbox, "--demo --edits all.json") == image(&sandbox, "--demo --edits edits.yaml"));
}

#[test]
fn every_way_of_saving_an_edit_gives_the_same_image() {
    let sandbox = Sandbox::with("plain.yaml", "tables:\n  monsters:\n  - id: 16\n    hp: 500\n");
    let expected = image(&sandbox, "--demo --edits plain.yaml");
    for text in [
        "\u{FEFF}tables:\r\n  monsters:\r\n\r\n  - id: 16\r\n    hp: 500\r\n",
        "---\n# tougher\ntables: {monsters: [{hp: 0x1F4, id: $10}]} # flow\nformat: 1\nsource: {release: DEMO}",
        r#"{"tables": {"Monsters": [{"id": "iron beetle", "hp": 500.0}]}}"#,
        "tables: {monsters: [{name: IRON BEETLE, hp: '500'}], items: }",
    ] {
        sandbox.write("other.txt", text);
        assert!(image(&sandbox, "--demo --edits other.txt") == expected, "{text}");
    }
}

#[test]
fn a_folder_gives_all_its_yaml_files_and_none_is_overwritten() {
    let sandbox = Sandbox::with("edits/monsters.yaml", "tables: {monsters: [{id: 1, hp: 500}]}");
    sandbox.write("edits/gold.YML", "tables: {monsters: [{id: 1, gold: 7}]}");
    sandbox.write("edits/README.md", "not: [yaml");
    sandbox.write("edits/._monsters.yaml", [0, 5, 0x16, 7]);
    let tables = &sandbox.tables("--demo --edits edits --table monsters");
    assert_eq!((&row(tables, "monsters", 1)["hp"], &row(tables, "monsters", 1)["gold"]), (&json!(500), &json!(7)));
    sandbox.run("extract --demo --edits edits -o edits").refused(&["monsters.yaml", "never overwritten"]);
}

#[test]
fn a_ref_is_an_id_a_name_or_a_pair_whose_changed_half_wins() {
    // Monster 0 drops item 1, Dew drop. Item 4 is Nectar.
    for item in [
        "4",
        "nectar",
        "{id: 4}",
        "{name: Nectar}",
        "{id: 4, name: Dew drop}",
        "{id: 1, name: Nectar}",
        "{id: 4, name: Nectar}",
    ] {
        let tables = edited("monsters", &format!("{{monsters: [{{id: 0, drop: {{item: {item}}}}}]}}"));
        assert_eq!(
            row(&tables, "monsters", 0)["drop"],
            json!({"item": {"id": 4, "name": "Nectar"}, "rate": 40}),
            "{item}"
        );
    }
}

#[test]
fn a_ref_may_use_the_name_that_the_same_edits_give() {
    let tables = edited(
        "cave_blue_chests",
        "{cave_blue_chests: [{id: 0, item: Big stick}], items: [{id: 15, name: Big stick}]}",
    );
    assert_eq!(row(&tables, "cave_blue_chests", 0)["item"], json!({"id": 15, "name": "Big stick"}));
}

#[test]
fn lists_and_optional_fields_change_within_their_space() {
    let tables = edited(
        "shops,capsule_cravings,items,monsters,monster_weaknesses,descriptions",
        "{shops: [{id: 2, weapons: [Twig], armor: [23, 24, 25, 26, 27, 28]}], capsule_cravings: [{id: 0, items: [Plum]}],
          items: [{id: 15, attack: null, agility: -5, wearers: [Tia, guy]}], monsters: [{id: 0, drop: null}],
          descriptions: [{id: 2, text: \"Restores the garden\\nin the morning.\"}]}",
    );
    assert_eq!(row(&tables, "shops", 2)["armor"][5]["name"], "Pot lid");
    assert_eq!(row(&tables, "shops", 3)["spells"][0]["name"], "Kindle");
    assert_eq!(row(&tables, "capsule_cravings", 0)["items"], json!([{"id": 42, "name": "Plum"}]));
    let twig = row(&tables, "items", 15);
    assert_eq!(json!([twig["attack"], twig["agility"], twig["wearers"]]), json!([null, -5, ["guy", "tia"]]));
    assert_eq!(row(&tables, "monsters", 0)["drop"], Value::Null);
    assert_eq!(row(&tables, "monster_weaknesses", 0)["resistances"], json!(["water"]));
    assert_eq!(row(&tables, "descriptions", 2)["text"], "Restores the garden\nin the morning.");
}

#[test]
fn script_in_a_names_padding_is_kept_or_the_name_is_refused() {
    // The attack script's tag now leads to the NUL at byte 6 of the name, which is the instruction `end`.
    let moth = demo_offset("Dusk Moth");
    let hack = demo_with(&[(moth, b"Moth\0 \0\0\x28\x28\0  "), (moth + 34, &[6, 0])]);
    let sandbox = Sandbox::with("hack.sfc", &hack);
    sandbox.write("fits.yaml", "tables: {monsters: [{id: 1, name: Moths}]}");
    assert_eq!(
        changes(&hack, &image(&sandbox, "hack.sfc --allow-modified --edits fits.yaml")),
        [(moth + 4, b's'), (moth + 5, 0)]
    );
    for (name, cause) in [("Mothman", "overwrite a battle script"), ("Moth King", "room for 7, since")] {
        sandbox.write("long.yaml", format!("tables: {{monsters: [{{id: 1, name: {name}}}]}}"));
        sandbox.run("extract hack.sfc --allow-modified --edits long.yaml").refused(&["row 1, field name", cause]);
    }
}

#[test]
#[ignore = "needs kureji.sfc"]
fn no_rename_that_is_accepted_changes_a_script_in_kureji() {
    let game = real_game("hacks/kureji.sfc");
    let rename = |monsters: &[u16], name: &str| {
        let rows: Vec<Value> = monsters.iter().map(|id| json!({"id": id, "name": name})).collect();
        game.with_edits(&Edits::from_yaml(&json!({"tables": {"monsters": rows}}).to_string()))
    };
    let all: Vec<u16> = game.monster_names().iter().map(|monster| monster.id).collect();
    let Err(Error::Edits { problems, .. }) = rename(&all, "Thirteen long") else { panic!("script was overwritten") };
    let roomy: Vec<u16> =
        all.iter().copied().filter(|&id| problems.iter().all(|it| it.id != Some(id.into()))).collect();
    assert!(roomy.len() > 100 && problems.len() > 70, "{}", problems.len());
    for edited in [rename(&roomy, "Thirteen long"), rename(&all, "X")] {
        let [old, new] = [&game, &edited.unwrap().game].map(|game| Game::Lufia2(game.clone()));
        assert_eq!(Diff::between(&old, &new, &["monster_scripts"]).unwrap().changes, []);
    }
}

#[test]
fn an_edit_to_a_shared_record_says_so() {
    let sandbox =
        Sandbox::with("edits.yaml", "tables: {boss_formations: [{id: 0, bonus_gold: 1}, {id: 2, bonus_gold: 800}]}");
    let run = sandbox.run("extract --demo --edits edits.yaml --table boss_formations --format json");
    assert_eq!(row(&run.json(0)["tables"], "boss_formations", 2)["bonus_gold"], 1);
    assert!(run.stderr.contains("table boss_formations, row 0: its record is shared with row 2"), "{run:?}");
}

#[test]
fn a_patch_ends_by_saying_what_changed() {
    let last_note = |tables: &str| {
        let sandbox = Sandbox::with("edits.yaml", format!("tables: {tables}"));
        sandbox.succeeds("patch --demo --edits edits.yaml -o out.ips").stderr.lines().last().unwrap().to_owned()
    };
    assert_eq!(last_note("{monsters: [{id: 1, hp: 17}]}"), "note: no value of a table changed");
    assert_eq!(last_note("{monsters: [{id: 0, palette: 1}]}"), "note: 1 value changed in monsters");
    assert_eq!(
        last_note("{spells: [{id: 0, mp: 9}], monsters: [{id: 0, hp: 1, mp: 1, agility: 9}, {id: 1, hp: 17}]}"),
        "note: 4 values changed: 3 in monsters, 1 in spells"
    );
}

#[test]
fn an_edit_that_garbles_a_picture_is_refused() {
    for (tables, row) in [
        (json!({"monsters": [{"id": 0, "palette": 9}]}), "row 0: Dew Slime (0)"),
        (json!({"sprite_sizes": [{"id": 1, "width": 8}]}), "row 1: Honey Slime (4)"),
    ] {
        let message = with_tables(&DEMO_GAME, tables).unwrap_err().to_string();
        assert!(message.contains(&format!("{row} can no longer be drawn")), "{message}");
    }
}

#[test]
fn edits_apply_after_a_patch_and_ship_as_one() {
    let sandbox = Sandbox::with("first.yaml", "tables: {monsters: [{id: 1, name: Gnat}]}");
    sandbox.write("second.yaml", "tables: {monsters: [{id: Gnat, hp: 2}]}");
    sandbox.succeeds("patch --demo --edits first.yaml -o first.ips");
    sandbox.succeeds("patch --demo --edits second.yaml --patch first.ips -o both.bps");
    let tables = &sandbox.tables("--demo --patch both.bps --table monsters");
    assert_eq!(json!([row(tables, "monsters", 1)["name"], row(tables, "monsters", 1)["hp"]]), json!(["Gnat", 2]));
}

#[test]
fn utf_16_edits_are_read_in_either_byte_order() {
    let text = "\u{FEFF}tables:\r\n  monsters: [{id: 0, hp: 30}]\r\n";
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let sandbox = Sandbox::with("edits.yaml", text.encode_utf16().flat_map(order).collect::<Vec<u8>>());
        assert_eq!(sandbox.tables("--demo --edits edits.yaml --table monsters")["monsters"][0]["hp"], 30);
    }
}
