//! Edits of messages and event scripts.

use std::collections::{BTreeMap, BTreeSet};

use romdelve::games::lufia2::{Edited, Lufia2};
use serde_json::{Value, json};

use crate::support::{DEMO_GAME, real_images, with_tables};

fn texts(game: &Lufia2) -> Vec<String> {
    game.messages().unwrap().into_iter().map(|message| message.text).collect()
}

fn listings(game: &Lufia2) -> Vec<Vec<String>> {
    game.event_scripts().unwrap().into_iter().map(|script| script.script).collect()
}

fn notes(edited: &Edited) -> String {
    edited.notes.iter().map(ToString::to_string).collect()
}

/// Message 4 replays the start of message 3, and two scripts share message 11.
#[test]
fn a_message_can_shrink_or_grow_and_leaves_the_one_that_replays_it() {
    let demo = Lufia2::demo().unwrap();
    let long = "Good morning, {hero}!{pause 2}\nThe “dew” is fresher than\never before, I promise.";
    for (text, moves) in [("Hi.", false), (long, true)] {
        let edited =
            with_tables(&demo, json!({"messages": [{"id": 3, "text": text}, {"id": 0, "text": "Hush."}]})).unwrap();
        let mut expected = texts(&demo);
        (expected[3], expected[0]) = (text.into(), "Hush.".into());
        assert_eq!(texts(&edited.game), expected);
        assert!(!moves || notes(&edited).contains("moved the events of map 3"), "{}", notes(&edited));
        assert!(!notes(&edited).contains("map 2") && !notes(&edited).contains("box"), "{}", notes(&edited));
        let again = with_tables(&edited.game, json!({"messages": [{"id": 5, "text": long}]})).unwrap().game;
        assert_eq!([&texts(&again)[3], &texts(&again)[5]], [text, long]);
    }
}

#[test]
fn a_script_is_assembled_with_names_for_ids_and_keeps_the_maps_locks() {
    let demo = Lufia2::demo().unwrap();
    let script = [
        "jump_if_flag $10 done",
        "give_item \"dew jar\" count=2 ; a gift",
        "say \"A \\\"jar\\\"; yours.\"",
        "done:",
        "end",
    ];
    let edited = with_tables(&demo, json!({"event_scripts": [{"id": 6, "script": script}]})).unwrap().game;
    let mut expected = listings(&demo);
    let listed =
        ["jump_if_flag 16 L1", "give_item item=3 count=2 ; Dew jar", r#"say "A \"jar\"\; yours." wait"#, "L1: end"];
    expected[6] = listed.map(String::from).into();
    assert_eq!(listings(&edited), expected);
    assert_eq!(edited.gifts().unwrap()[0].item.name, "Dew jar");
    assert_eq!(edited.locked_doors().unwrap(), demo.locked_doors().unwrap());
}

#[test]
fn a_caption_is_one_line_and_comes_back_as_it_is_listed() {
    let with = |caption: &str| {
        let script = [&format!("credit position=1 \"{caption}\""), "end"];
        with_tables(&DEMO_GAME, json!({"event_scripts": [{"id": 6, "script": script}]}))
    };
    assert_eq!(listings(&with("A{byte 200}B").unwrap().game)[6][0], "credit 1 \"A{byte 200}B\"");
    assert!(with("A\\nB").unwrap_err().to_string().contains("one line"));
    assert!(with("{hero}").unwrap_err().to_string().contains("no code of a caption"));
}

#[test]
fn all_mistakes_are_listed_with_their_lines() {
    let tables = json!({
        "messages": [{"id": 1, "text": "café"}, {"id": 2, "text": "{heor}"}],
        "event_scripts": [
            {"id": 6, "script": ["set_flog 1", "jump L9", "set_flag 256", "give_item 400 1", "end 1"]},
            {"id": 7, "script": ["L1: jump L1"]},
            {"id": 8, "script": ["set_flag 1"]},
        ],
    });
    let error = with_tables(&DEMO_GAME, tables).unwrap_err().to_string();
    for part in [
        "row 1, field text: the font has no 'é'",
        "{heor} is no code",
        "row 6, field script: line 1: unknown instruction \"set_flog\"; did you mean \"set_flag\"?",
        "line 2: no line has the label L9",
        "line 3: 256 is out of range",
        "line 4: there is no item 400",
        "line 5: \"1\" is one operand too many",
        "row 7, field script: line 1: the script does not end",
        "row 8, field script: line 1: the script does not end",
    ] {
        assert!(error.contains(part), "{part:?} is not in: {error}");
    }
}

/// A set-up script has no room for another line.
fn assert_all_reassembles(game: &Lufia2) {
    let scripts = game.event_scripts().unwrap();
    // Every other script, and then the rest, so that those which share instructions are changed apart.
    let (mut expected, mut edited) = (listings(game), game.clone());
    for half in [0, 1] {
        let mut rows = Vec::new();
        for script in scripts.iter().filter(|script| script.number.is_some() && script.id % 2 == half) {
            expected[usize::from(script.id)].insert(0, "wait_frames 1".into());
            rows.push(json!({"id": script.id, "script": expected[usize::from(script.id)]}));
        }
        edited = with_tables(&edited, json!({"event_scripts": rows})).unwrap().game;
        assert!(listings(&edited) == expected);
    }
    assert_eq!(edited.locked_doors().unwrap(), game.locked_doors().unwrap());

    let longer: Vec<String> = texts(game).iter().map(|text| format!("{text}{{pause 1}}")).collect();
    let rows: Vec<Value> = longer.iter().enumerate().map(|(id, text)| json!({"id": id, "text": text})).collect();
    assert!(texts(&with_tables(game, json!({"messages": rows})).unwrap().game) == longer);
}

#[test]
fn every_script_and_message_of_the_demo_can_be_rewritten() {
    assert_all_reassembles(&DEMO_GAME);
}

#[test]
#[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
fn every_real_script_and_message_can_be_rewritten() {
    real_images().for_each(|path| assert_all_reassembles(&Lufia2::open(path).unwrap()));
}

fn keys(game: &Lufia2) -> [Vec<String>; 2] {
    let scripts = game.event_scripts().unwrap().into_iter().map(|script| script.key);
    [scripts.collect(), game.messages().unwrap().into_iter().map(|message| message.key).collect()]
}

/// The elder and the host share "Come back soon.", which is the elder's sixth message and the host's second.
#[test]
fn a_key_names_a_message_by_its_script_and_survives_edits_to_others() {
    let [scripts, messages] = keys(&DEMO_GAME);
    assert_eq!(scripts[3..7], ["2/trigger/1", "3/setup", "3/load/0", "3/warp/1"]);
    assert_eq!([3, 9, 10, 11].map(|id| &messages[id]), ["3/talk/80/1", "3/talk/82/5", "3/talk/83/1", "3/talk/82/6"]);

    let script = ["say \"One.\"", "say \"Two.\"", "say \"Three.\" end"];
    let edited = with_tables(&DEMO_GAME, json!({"event_scripts": [{"id": 6, "script": script}]})).unwrap().game;
    let after: BTreeMap<String, String> = keys(&edited)[1].iter().cloned().zip(texts(&edited)).collect();
    assert_eq!(after["3/warp/1/3"], "Three.");
    for (key, text) in messages.iter().zip(texts(&DEMO_GAME)).filter(|(key, _)| !key.starts_with("3/warp/1/")) {
        assert_eq!(after[key], text);
    }
}

#[test]
#[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
fn no_real_image_has_a_key_twice() {
    for keys in real_images().flat_map(|path| keys(&Lufia2::open(path).unwrap())) {
        assert_eq!(BTreeSet::from_iter(&keys).len(), keys.len());
    }
}
