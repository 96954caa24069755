//! Edits that need more room than their rows have.

use proptest::prelude::*;
use proptest::sample::Index;
use romdelve::Game;
use romdelve::diff::Diff;
use romdelve::games::lufia2::{Edited, Edits, Lufia2};
use romdelve::snes::{Patch, PatchFormat};
use serde_json::{Value, json};

use super::image;
use crate::support::{
    DEMO_GAME, Sandbox, demo_offset, open_modified, real_images, row, seeded, table_offset, with_tables,
};

/// One edit of each kind, for the demo.
const GROWN: &str = "
  monsters:
    - {id: 1, drop: {item: Nectar, rate: 50}}
    - {id: 24, like: Dusk Moth, name: Dawn Moth, hp: 99}
  formations: [{id: 0, slots: [Dawn Moth, ~, ~, ~, ~, ~, ~, ~]}]
  items: [{id: 1, name: Dew, attack: 3, ip_attack: Harvest}]
  shops: [{id: 1, items: [1, 2, 3, 4, 5, 6, 7, 8]}]
  descriptions: [{id: 1, text: \"Far too many words\\nfor the old place\"}]
  attack_names: [{id: 1, name: A much longer attack}, {id: 4, icon: 32, name: Flutter}]
  ip_attacks: [{id: 1, name: Great harvest}]
  cave_blue_chests: [{id: 5, item: Nectar}]
  cave_consumables: [{id: 7, like: 0}, {id: 8, item: 2}]";

#[track_caller]
fn apply(game: &Lufia2, tables: &str) -> Edited {
    game.with_edits(&Edits::from_yaml(&format!("tables: {tables}"))).unwrap_or_else(|error| panic!("{error}"))
}

/// Each change in `tables` as `table id field`, apart from those of offsets.
fn differences(old: &Lufia2, new: &Lufia2, tables: &[&str]) -> Vec<String> {
    let diff = Diff::between(&Game::Lufia2(old.clone()), &Game::Lufia2(new.clone()), tables).unwrap();
    assert_eq!(diff.unreadable, []);
    let changes =
        diff.changes.iter().map(|it| format!("{} {} {}", it.table, it.id, it.field.as_deref().unwrap_or("new")));
    changes.filter(|change| !change.contains("offset")).collect()
}

const MOVED: [&str; 11] = [
    "monsters",
    "monster_scripts",
    "attack_names",
    "items",
    "item_scripts",
    "spell_scripts",
    "ip_attacks",
    "descriptions",
    "shops",
    "cave_blue_chests",
    "cave_consumables",
];

#[test]
fn each_kind_of_row_grows_and_nothing_else_changes() {
    let Edited { game, notes, .. } = apply(&DEMO_GAME, GROWN);
    let game = open_modified(game.image().to_vec());
    assert_eq!(
        differences(&DEMO_GAME, &game, &MOVED),
        [
            "monsters 1 drop",
            "monsters 1 effective.drop_chance",
            "monsters 24 new",
            "monster_scripts 24 new",
            "attack_names 1 name",
            "attack_names 4 new",
            "items 1 name",
            "items 1 attack",
            "items 1 ip_attack",
            "ip_attacks 1 name",
            "descriptions 1 text",
            "shops 1 items",
            "cave_blue_chests 5 new",
            "cave_consumables 7 new",
            "cave_consumables 8 new",
        ]
    );
    let (monsters, scripts) = (game.monsters().unwrap(), game.monster_scripts().unwrap());
    assert_eq!((&*monsters[24].name, monsters[24].hp, monsters[24].attack), ("Dawn Moth", 99, 19));
    assert!(scripts[24].attack.is_some() && scripts[24].attack == scripts[1].attack);
    assert_eq!(game.formations().unwrap()[0].slots[0].as_ref().unwrap().id, 24);
    for said in ["expanded the image to 1 MiB", "moved monsters from $96:", "moved cave_blue_chests from"] {
        assert!(notes.iter().any(|note| note.message.contains(said)), "{said}: {notes:?}");
    }
    assert!(apply(&DEMO_GAME, GROWN).game.image() == game.image());
}

#[test]
fn a_grown_image_is_extracted_applied_and_grown_again() {
    let sandbox = Sandbox::with("edits.yaml", format!("tables: {GROWN}"));
    let grown = image(&sandbox, "--demo --edits edits.yaml");
    sandbox.write("grown.sfc", &grown);
    for format in ["yaml", "csv"] {
        sandbox.succeeds(&format!("extract grown.sfc --allow-modified --format {format} -o {format}"));
        assert!(image(&sandbox, &format!("grown.sfc --allow-modified --edits {format}")) == grown, "{format}");
    }
    let once = open_modified(apply(&DEMO_GAME, GROWN).game.image().to_vec());
    let twice = apply(&once, "{monsters: [{id: 25, like: 24, drop: {item: 1, rate: 1}}], items: [{id: 1, guts: 1}]}");
    assert_eq!(differences(&once, &twice.game, &MOVED), ["monsters 25 new", "monster_scripts 25 new", "items 1 guts"]);
    assert_eq!(
        (twice.game.image().len(), twice.notes),
        (grown.len(), Vec::new()),
        "the tables have banks of their own"
    );
}

#[test]
fn the_cave_of_a_grown_image_keeps_its_odds_and_its_code_finds_the_new_rows() {
    let sandbox = Sandbox::with("edits.yaml", format!("tables: {GROWN}"));
    assert_eq!(sandbox.json("cave odds --demo --edits edits.yaml --floor 1")["left_out"], json!([]));
    let lineup = sandbox.json("cave lineup --demo --edits edits.yaml --formation 0");
    assert!(lineup.to_string().contains("Dawn Moth"), "{lineup}");
}

#[test]
fn a_new_row_without_a_model_needs_every_field_and_has_no_scripts() {
    let mut row = json!(DEMO_GAME.monsters().unwrap()[0]);
    row["id"] = json!(24);
    let game = apply(&DEMO_GAME, &json!({"monsters": [row]}).to_string()).game;
    assert_eq!(json!(game.monsters().unwrap()[24]), row);
    assert_eq!(game.monster_scripts().unwrap()[24].attack, None);
}

#[test]
fn a_sheet_adds_a_row_as_yaml_does() {
    let sheet = Edits::from_csv("monsters", "id,Like,name,hp\n1,,Dusk Moth,17\n24,Dusk Moth,Dawn Moth,\n");
    let wanted = apply(&DEMO_GAME, "{monsters: [{id: 24, like: 1, name: Dawn Moth}]}").game;
    assert!(DEMO_GAME.with_edits(&sheet).unwrap().game.image() == wanted.image());
}

#[test]
fn a_patch_copies_a_table_that_has_moved_and_does_not_spell_it_out() {
    let grown = apply(&DEMO_GAME, "{items: [{id: 1, guts: 1}]}").game;
    let patch = Patch::between(DEMO_GAME.image(), grown.image(), PatchFormat::Bps).unwrap();
    assert!(patch.apply(DEMO_GAME.image()).unwrap() == grown.image());
    // The demo's 60 items take over 1,000 bytes, of which 120 are their offsets.
    assert!(patch.into_bytes().len() < 500);
}

#[test]
fn what_cannot_grow_is_refused_with_what_to_do_instead() {
    let too_many: Vec<Value> = (24..256).map(|id| json!({"id": id, "like": 0})).collect();
    for (tables, cause) in [
        (json!({"monsters": [{"id": 25, "like": 0}]}), "a new row must have the next id, which is 24"),
        (json!({"monsters": too_many}), "row 255: the table has no such row"),
        (json!({"monsters": [{"id": 24, "hp": 1}]}), "lacks name, level,"),
        (json!({"monsters": [{"id": 24, "like": "Nobody"}]}), "field like: monster \"Nobody\" is not known"),
        (
            json!({"monsters": [{"id": 24, "like": 0, "hp": -1}], "formations": [{"id": 0, "slots": vec![24; 8]}]}),
            "row 24, field hp",
        ),
        (json!({"cave_iris_treasures": [{"id": 9, "item": 1}]}), "rows cannot be added to it, so change one"),
        (json!({"ip_attacks": [{"id": 1, "name": "Fourteen chars"}]}), "room for 13"),
        (json!({"descriptions": [{"id": 2, "text": "q".repeat(600)}]}), "600 characters"),
    ] {
        let message = with_tables(&DEMO_GAME, tables).unwrap_err().to_string();
        assert!(message.contains(cause) && !message.contains("problems:"), "{cause}: {message}");
    }
}

#[test]
fn a_table_does_not_move_from_under_code_that_is_not_recognised() {
    let table = romdelve::snes::Offset(table_offset("monsters")).address().unwrap().long();
    let sprite_read = [&[0xBF][..], &(table + 15).to_le_bytes()[..3]].concat();
    let at = demo_offset(sprite_read);
    for change in [(at, &[0xAF][..]), (at + 3, &[0x97])] {
        let sandbox = Sandbox::with_hack(&[change]);
        sandbox.write("edits.yaml", "tables: {monsters: [{id: 1, drop: {item: 1, rate: 5}}]}");
        let run = sandbox.run("patch hack.sfc --allow-modified --edits edits.yaml -o out.sfc");
        run.refused(&["table monsters, row 1", "its own version of the line-up", "keep the edit within the old space"]);
        sandbox.write("edits.yaml", "tables: {monsters: [{id: 1, hp: 5}]}");
        sandbox.succeeds("patch hack.sfc --allow-modified --edits edits.yaml -o out.sfc");
    }
}

/// An edit that makes the row at `index` longer: the table, the row's id, the field and its value.
fn longer(kind: u8, index: Index, size: u8) -> (&'static str, u16, &'static str, Value) {
    let id = |first: u16, count: usize| first + index.index(count) as u16;
    let item = |id: u16| json!(DEMO_GAME.item_names()[usize::from(id)]);
    match kind {
        0 => ("monsters", id(0, 24), "drop", json!({"item": item(size.into()), "rate": size})),
        1 => ("items", id(1, 59), "guts", json!(100 + size)),
        2 => ("shops", 1, "items", (1..=6 + u16::from(size)).map(item).collect()),
        3 => (
            "descriptions",
            id(0, 46),
            "text",
            json!(format!("{0}\n{0}\n{0}\n{1}", "Qz".repeat(13), "Q".repeat(size.into()))),
        ),
        _ => ("attack_names", id(1, 3), "name", json!("Q".repeat(15 + usize::from(size)))),
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn random_rows_grow_in_rounds_and_read_back_with_every_other_row_unchanged(
        rounds in prop::collection::vec(prop::collection::btree_map(0..5_u8, (any::<Index>(), 1..15_u8), 1..5), 1..4)
    ) {
        let mut game = DEMO_GAME.clone();
        for round in rounds {
            let edits: Vec<_> = round.into_iter().map(|(kind, (index, size))| longer(kind, index, size)).collect();
            let tables: Value = edits.iter().map(|(table, id, key, value)| (*table, json!([{"id": id, *key: value}]))).collect();
            let grown = open_modified(apply(&game, &tables.to_string()).game.image().to_vec());
            for (table, id, key, value) in &edits {
                let rows = json!({*table: Game::Lufia2(grown.clone()).table(table).unwrap().rows().unwrap()});
                prop_assert_eq!(&row(&rows, table, *id)[key], value);
            }
            for change in differences(&game, &grown, &MOVED).iter().filter(|it| !it.contains("drop_chance")) {
                let is_asked_for = |(table, id, key, _): &(_, _, _, _)| change.starts_with(&format!("{table} {id} {key}"));
                prop_assert!(edits.iter().any(is_asked_for), "{}", change);
            }
            game = grown;
        }
    }
}

#[test]
#[ignore = "needs the game and its hacks"]
fn every_table_of_each_real_image_moves_with_its_rows_and_resources_intact() {
    for path in real_images() {
        let game = Lufia2::open(&path).unwrap();
        let monsters = game.monsters().unwrap();
        let (plain, new) = (monsters.iter().find(|it| it.drop.is_none()).unwrap().id, monsters.last().unwrap().id + 1);
        let (blue, shop) = (game.cave_blue_chests().unwrap().len(), json!((2..22).collect::<Vec<_>>()));
        let edits = format!(
            "{{monsters: [{{id: {plain}, drop: {{item: 2, rate: 9}}}}, {{id: {new}, like: 163}}], items: [{{id: 2, guts: 1}}],
              shops: [{{id: 1, items: {shop}}}], descriptions: [{{id: 2, text: {text}}}], cave_blue_chests: [{{id: {blue}, item: 2}}],
              attack_names: [{{id: 1, name: {name}}}], ip_attacks: [{{id: 3, name: Thirteen char}}]}}",
            text = json!(vec!["Qz".repeat(13); 5].join("\n")),
            name = "Q".repeat(30),
        );
        let grown = open_modified(apply(&game, &edits).game.image().to_vec());
        assert_eq!(differences(&game, &grown, &MOVED).len(), 10, "{path:?}: {:?}", differences(&game, &grown, &MOVED));
        assert!((0..680).all(|number| grown.resource(number).unwrap() == game.resource(number).unwrap()), "{path:?}");
        assert_eq!(grown.cave_floors().unwrap(), game.cave_floors().unwrap());

        let drop = apply(&game, &format!("{{monsters: [{{id: {plain}, drop: {{item: 2, rate: 9}}}}]}}")).game;
        let patch = Patch::between(game.image(), drop.image(), PatchFormat::Bps).unwrap();
        assert!(patch.apply(game.image()).unwrap() == drop.image());
        assert!(patch.into_bytes().len() < 16_000, "{path:?}");
    }
}
