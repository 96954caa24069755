//! Edits that would break the game in play. The limits were found by playing the USA release.

use romdelve::games::lufia2::Lufia2;
use serde_json::{Value, json};

use crate::support::{
    DEMO_GAME, Sandbox, demo_offset, demo_with, open_modified, real_bytes, real_game, real_images, table_offset,
    with_tables,
};

#[track_caller]
fn assert_refused(game: &Lufia2, tables: Value, words: &[&str]) {
    let error = with_tables(game, tables).expect_err("the edit was taken").to_string();
    for word in words {
        assert!(error.contains(word), "{word:?} is not in: {error}");
    }
}

/// The notes on edits that are taken.
#[track_caller]
fn notes(game: &Lufia2, tables: Value) -> String {
    let edited = with_tables(game, tables).unwrap_or_else(|error| panic!("{error}"));
    edited.notes.iter().map(|note| format!("{note}\n")).collect()
}

fn message(text: &str) -> Value {
    json!({"messages": [{"id": 9, "text": text}]})
}

fn description(text: &str) -> Value {
    json!({"descriptions": [{"id": 1, "text": text}]})
}

fn script(game: &Lufia2, key: &str, lines: &[&str]) -> Value {
    let id = game.event_scripts().unwrap().iter().position(|script| script.key == key).unwrap();
    json!({"event_scripts": [{"id": id, "script": lines}]})
}

/// A boss formation with these monsters, each at an x and a y.
fn boss(id: u16, monsters: &[(u16, u8, u8)]) -> Value {
    let slots = Vec::from_iter((0..6).map(|slot| monsters.get(slot).map(|it| it.0)));
    let position = |slot| monsters.get(slot).map_or(json!({"x": 0, "y": 0}), |&(_, x, y)| json!({"x": x, "y": y}));
    json!({"boss_formations": [{"id": id, "slots": slots, "positions": Vec::from_iter((0..6).map(position))}]})
}

#[test]
fn a_refusal_names_the_file_and_the_row_and_writes_nothing() {
    let sandbox = Sandbox::with("edits.json", json!({"tables": message(&"x".repeat(29))}).to_string());
    let run = sandbox.run("patch --demo --edits edits.json -o out.sfc");
    run.refused(&["edits.json", "messages", "row 9", "it has 29 letters, and 28 fit"]);
    assert!(!sandbox.path("out.sfc").exists());
}

#[test]
fn a_message_must_fit_its_box() {
    let x = |count| "x".repeat(count);
    for text in [x(28), x(23) + "{hero}", x(28) + "{pause 1}{box}" + &x(28), "1\n2\n3\n4{box}5".to_owned()] {
        assert!(!notes(&DEMO_GAME, message(&text)).contains("box"));
    }
    for text in [x(29), x(24) + "{hero}", x(28) + "{glyph 1}"] {
        assert_refused(&DEMO_GAME, message(&text), &["row 9, field text", "it has 29 letters"]);
    }
    assert_refused(&DEMO_GAME, message("1\n2\n3\n4\n5"), &["it has 5 lines, and 4 fit"]);
    let listing = script(&DEMO_GAME, "3/warp/1", &["say \"Hi.\"", &format!("say \"{}\" end", x(29))]);
    assert_refused(&DEMO_GAME, listing, &["row 6, field script", "it has 29 letters"]);
}

#[test]
fn a_description_must_fit_its_box() {
    let lines = |count, width| vec!["x".repeat(width); count].join("\n");
    notes(&DEMO_GAME, description(&lines(5, 28)));
    assert_refused(&DEMO_GAME, description(&lines(1, 29)), &["it has 29 letters, and 28 fit"]);
    assert_refused(&DEMO_GAME, description(&lines(6, 1)), &["it has 6 lines, and 5 fit"]);
    assert_refused(&DEMO_GAME, description(&lines(1, 512)), &["it has 512 letters, and 28 fit"]);
    assert_refused(&DEMO_GAME, description(&lines(1, 513)), &["holds 5 lines of 28"]);
}

#[test]
fn signs_that_a_font_lacks_are_refused() {
    for sign in "+\\@`".chars() {
        assert_refused(&DEMO_GAME, message(&format!("a{sign}")), &[&format!("has no {sign},")]);
    }
    for sign in "\"#$%&@\\^{}|`*[]".chars() {
        let (text, complaint) = (format!("a{sign}"), format!("has no {sign},"));
        assert_refused(&DEMO_GAME, description(&text), &[&complaint]);
        assert_refused(&DEMO_GAME, json!({"items": [{"id": 1, "name": text}]}), &["row 1, field name", &complaint]);
    }
}

#[test]
fn a_word_processors_signs_become_the_fonts_own() {
    let tables = json!({
        "messages": [{"id": 9, "text": "It’s ‘so’… „a”\u{A0}–\u{200B}—"}],
        "descriptions": [{"id": 1, "text": "It’s “so”… a–b"}],
        "items": [{"id": 1, "name": "Ivy’s – tea"}],
    });
    let game = with_tables(&DEMO_GAME, tables).unwrap().game;
    assert_eq!(game.messages().unwrap()[9].text, "It's 'so'... “a” --");
    assert_eq!(&*game.descriptions().unwrap()[1].text, "It's 'so'... a-b");
    assert_eq!(game.items().unwrap()[1].name, "Ivy's - tea");
}

/// The hack's message 7 has a `+`, and its first line has 41 letters.
#[test]
fn only_what_an_edit_makes_worse_is_refused() {
    let hack = open_modified(demo_with(&[(demo_offset("I never asked") - 1, b"+")]));
    let text = hack.messages().unwrap()[7].text.clone();
    let with_text = |text: String| json!({"messages": [{"id": 7, "text": text}]});
    notes(&hack, with_text(text.replace("why", "how")));
    assert_refused(&hack, with_text(text.replace("why", "whom")), &["too wide"]);
    assert_refused(&hack, with_text(text.replace("why", "w+y")), &["has no +"]);

    let mut lines = hack.event_scripts().unwrap().into_iter().find(|it| it.key == "3/talk/82").unwrap().script;
    lines.insert(0, "say \"Hm.\"".to_owned());
    notes(&hack, script(&hack, "3/talk/82", &Vec::from_iter(lines.iter().map(String::as_str))));
    lines[0] = "say \"1+1\"".to_owned();
    assert_refused(&hack, script(&hack, "3/talk/82", &Vec::from_iter(lines.iter().map(String::as_str))), &["has no +"]);
}

/// Monsters 18 and 23 have pictures of 10 x 8 tiles, 11 of 8 x 8, and 0 to 3 small ones.
#[test]
fn a_boss_formation_must_fit_the_screen() {
    notes(&DEMO_GAME, boss(1, &[(18, 0, 48), (23, 80, 8), (11, 160, 8), (11, 168, 8)]));
    for (monsters, complaint) in [
        (&[][..], "no monster"),
        (&[(0, 8, 8), (1, 8, 8), (2, 8, 8), (3, 8, 8)], "4 kinds of monster"),
        (&[(23, 84, 8)], "multiple of 8"),
        (&[(23, 88, 49)], "a y of at most 48"),
    ] {
        assert_refused(&DEMO_GAME, boss(1, monsters), &["boss_formations", "row 1", complaint]);
    }
    let low = |y| {
        let mut tables = boss(1, &[(23, 88, y)]);
        tables["boss_formations"][0]["unknown_23"] = json!([1, 0, 0, 0, 0, 0, 0]);
        tables
    };
    notes(&DEMO_GAME, low(64));
    assert_refused(&DEMO_GAME, low(65), &["a y of at most 64"]);
    let slots = json!({"boss_formations": [{"id": 1, "slots": [23, 0, 0, null, null, null]}]});
    assert_refused(&DEMO_GAME, slots, &["without a position (slot 1, 2)"]);
}

#[test]
fn a_battles_pictures_must_fit_whichever_row_is_edited() {
    let formation = json!({"formations": [{"id": 0, "slots": [0, 18, 23, 1, 2, null, null, null]}]});
    // Picture 8 is wider already than it is drawn, so that other widths spoil no drawing.
    let hack = open_modified(demo_with(&[(table_offset("sprite_sizes") + 2 * 7, &[12])]));
    let game = with_tables(&hack, formation).unwrap().game;
    let wider = |width| json!({"sprite_sizes": [{"id": 8, "width": width}]});
    // Formation 0 has 2 x 8 x the width, and 16.
    notes(&game, wider(14));
    assert_refused(&game, wider(16), &["sprite_sizes", "row 8", "in row 0 of formations", "272 tiles"]);

    let game = with_tables(&game, wider(14)).unwrap().game;
    let other_sprite = json!({"monsters": [{"id": 2, "sprite": 7}]});
    assert_refused(&game, other_sprite, &["monsters", "row 2", "field sprite", "288 tiles"]);
    assert_refused(&game, boss(1, &[(18, 0, 8), (23, 8, 8), (11, 16, 8)]), &["288 tiles"]);
    let formation = json!({"formations": [{"id": 1, "slots": [0, 1, 2, 11, 18, 23, null, null]}]});
    assert_refused(&game, formation, &["row 1, field slots", "288 tiles"]);
    assert_refused(&game, json!({"sprite_sizes": [{"id": 7, "height": 12}]}), &["of boss_formations", "feet"]);
}

#[test]
fn a_script_may_name_only_what_exists() {
    for (line, complaint) in [
        ("boss_battle 3", "no boss formation 3, so the game would go wrong there; choose from 0-2"),
        ("shop 100", "choose from 1-3, 240-247"),
        ("shop 0", "no shop 0"),
        ("shop 248", "no shop 248"),
        ("warp 8 1 0", "no map 8"),
        ("warp 3 9 0", "no warp script 9"),
        ("warp 3 1 77", "no spot 77"),
        ("take_exit 3", "no exit 3"),
        ("teach_spell 0 200", "no spell 200"),
        ("join 7", "no character 7"),
        ("raise_stat 0 7 1", "no stat 7"),
        ("capsule_joins 1", "no capsule monster 1"),
        ("music 40", "no track 40"),
        ("change_music 90", "no track 90"),
        ("set_sprite 80 251", "no sprite 251"),
        ("send 80 3 1", "no travelling actor 80"),
        ("place_actor 80 1", "move it to the script 3/setup"),
    ] {
        let tables = script(&DEMO_GAME, "3/talk/80", &[line, "end"]);
        assert_refused(&DEMO_GAME, tables, &[&format!("`{line}`"), "field script", complaint]);
    }
    for line in ["shop 247", "shop 3", "warp 3 1 0", "take_exit 2", "music 3", "set_sprite 80 250", "send 16 3 1"] {
        notes(&DEMO_GAME, script(&DEMO_GAME, "3/talk/80", &[line, "end"]));
    }
    assert_refused(&DEMO_GAME, json!({"formation_sprites": [{"id": 0, "sprite": 251}]}), &["no sprite 251"]);
}

#[test]
fn a_set_up_script_places_known_actors_in_one_go() {
    for (line, complaint) in [
        ("place_monster 85 128", "choose from 80-84"),
        ("place_actor 20 1", "actor 20"),
        ("place_actor 80 251", "no sprite 251"),
        ("wait_frames 1", "cannot wait or speak"),
        ("say \"Hi\"", "cannot wait or speak"),
    ] {
        assert_refused(&DEMO_GAME, script(&DEMO_GAME, "1/setup", &[line, "end"]), &[complaint]);
    }
}

#[test]
fn what_may_yet_work_gets_a_warning() {
    let warns = |lines: &[&str], words| notes(&DEMO_GAME, script(&DEMO_GAME, "3/talk/80", lines)).contains(words);
    assert!(warns(&["op_a4", "boss_battle 0", "end"], "may stay black"));
    assert!(!warns(&["boss_battle 0", "jump_if_flag 255 lost", "op_a4", "lost: end"], "black"));
    assert!(!warns(&["boss_battle 0", "brightness 17", "end"], "black"));
    assert!(warns(&["warp 3 1 0"], "in the script 3/warp/1"));

    let fading = with_tables(&DEMO_GAME, script(&DEMO_GAME, "3/warp/1", &["brightness 17", "end"])).unwrap().game;
    assert!(notes(&fading, script(&fading, "3/warp/1", &["end"])).contains("may stay black"));
    assert!(!notes(&fading, script(&fading, "3/talk/80", &["warp 3 1 0"])).contains("black"));

    for (slot, words) in [(1, "two chests have one slot"), (9, "no place")] {
        assert!(notes(&DEMO_GAME, json!({"chests": [{"id": 0, "slot": slot}]})).contains(words));
    }

    // Map 3 places four actors of its own.
    let sends =
        |count: u16| Vec::from_iter((16..16 + count).map(|actor| format!("send {actor} 3 1")).chain(["end".into()]));
    assert!(!warns(&Vec::from_iter(sends(28).iter().map(String::as_str)), "actors"));
    assert!(warns(&Vec::from_iter(sends(29).iter().map(String::as_str)), "map 3 may have 33 actors"));
}

#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
fn what_broke_the_real_game_in_play_is_refused() {
    let game = real_game("lufia2.sfc");
    let id_of = |name: &str| game.monsters().unwrap().iter().find(|monster| monster.name == name).unwrap().id;
    let giants = ["Daos", "Gold Dragon", "Master"].map(|name| (id_of(name), 8, 0));
    assert_refused(&game, boss(1, &giants), &["a battle holds 256"]);
    for (line, complaint) in [
        ("boss_battle 39", "choose from 0-38"),
        ("shop 17", "choose from 1-5, 8-16, 18-62, 240-247"),
        ("warp 3 9 77", "no spot 77"),
        ("warp 250 0 0", "choose from 0-241"),
        ("capsule_joins 7", "choose from 0-6"),
    ] {
        assert_refused(&game, script(&game, "3/talk/80", &[line, "end"]), &[complaint]);
    }
    let potion = |id| json!({"items": [{"id": id, "name": "Tonic", "flags": ["consumable", "menu_use"]}]});
    assert_refused(&game, potion(454), &["row 454", "Scenario list", "free ids: 464-466"]);
    notes(&game, potion(464));
    notes(&game, json!({"items": [{"id": 454, "name": "Moon key"}]}));
}

#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
fn a_real_map_holds_32_actors() {
    let game = real_game("lufia2.sfc");
    let setups = game.event_scripts().unwrap().into_iter().filter(|script| script.number.is_none());
    let longest = setups.max_by_key(|script| script.script.len()).unwrap();
    let placing = |count, sprite| {
        let lines = [vec![format!("place_actor 80 {sprite}"); count], vec!["end".to_owned()]].concat();
        json!({"event_scripts": [{"id": longest.id, "script": lines}]})
    };
    assert!(!notes(&game, placing(32, 1)).contains("units"));
    assert_refused(&game, placing(33, 1), &["has 33 actors"]);
    assert!(notes(&game, placing(30, 70)).contains("120 units"));
}

#[test]
#[ignore = "needs the game, its hacks and an Archipelago seed in ROMDELVE_INPUTS"]
fn harmless_changes_to_all_of_a_real_image_pass() {
    let seed = open_modified(real_bytes("archipelago/default.sfc"));
    for game in real_images().map(|path| Lufia2::open(path).unwrap()).chain([seed]) {
        let swap = |text: &str| text.replace('I', "J");
        let texts = game.descriptions().unwrap().into_iter().map(|it| json!({"id": it.id, "text": swap(&it.text)}));
        let bosses = game.boss_formations().unwrap().into_iter().map(|it| json!({"id": it.id, "bonus_gold": 7}));
        let scripts = game.event_scripts().unwrap().into_iter().map(|it| {
            let lines = it.script.iter().map(|line| swap(line).replace("music 21", "music 22"));
            json!({"id": it.id, "script": Vec::from_iter(lines)})
        });
        let tables = json!({
            "descriptions": Vec::from_iter(texts),
            "boss_formations": Vec::from_iter(bosses),
            "event_scripts": Vec::from_iter(scripts),
        });
        let notes = notes(&game, tables);
        assert!(!notes.contains(" may "), "{notes}");
    }
}
