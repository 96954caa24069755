//! Where rewritten scripts go: in their old place if they fit, and otherwise into room that is used again.

use std::ops::Range;

use romdelve::games::lufia2::Lufia2;
use serde_json::{Value, json};

use crate::support::{
    CHECKSUM_PAIR, DEMO, DEMO_GAME, demo_offset, demo_with, open_modified, real_game, real_images, with_tables,
};

fn edited(game: &Lufia2, table: &str, row: Value) -> Lufia2 {
    with_tables(game, json!({table: [row]})).unwrap().game
}

fn with_text(game: &Lufia2, id: usize, text: &str) -> Lufia2 {
    edited(game, "messages", json!({"id": id, "text": text}))
}

/// From the first byte in which the images differ to the last, leaving the checksum aside.
fn changed_span(one: &[u8], other: &[u8]) -> Range<usize> {
    assert_eq!(one.len(), other.len());
    let mut offsets = (0..one.len()).filter(|&at| one[at] != other[at] && !CHECKSUM_PAIR.contains(&at));
    let first = offsets.next().unwrap();
    first..offsets.next_back().unwrap_or(first) + 1
}

fn listings(game: &Lufia2) -> Vec<Vec<String>> {
    game.event_scripts().unwrap().into_iter().map(|script| script.script).collect()
}

/// The listings of `game`, with the quoted text `old` replaced.
fn listings_with(game: &Lufia2, old: &str, new: &str) -> Vec<Vec<String>> {
    let replace = |line: &String| line.replace(&format!("\"{old}\""), &format!("\"{new}\""));
    listings(game).iter().map(|lines| lines.iter().map(replace).collect()).collect()
}

/// The script goes on after message 9 and ends with message 2. A jump leads to the last byte of message 11.
#[test]
fn a_message_that_fits_changes_only_its_own_bytes() {
    for (id, old) in [(9, "Thank you."), (2, "Home again!"), (11, "Come back soon.")] {
        let place = demo_offset(old)..demo_offset(old) + old.len() + 1;
        for length in 0..=old.len() {
            let new = "x".repeat(length);
            let game = with_text(&DEMO_GAME, id, &new);
            let span = changed_span(DEMO, game.image());
            assert!(place.start <= span.start && span.end <= place.end, "{old} as {new}: {span:?}");
            assert_eq!(listings(&game), listings_with(&DEMO_GAME, old, &new));
            assert!(id != 9 || with_text(&game, id, old).image() == DEMO, "the padding is the message's own room");
        }
    }
}

#[test]
fn a_shorter_message_is_followed_by_instructions_that_do_nothing() {
    let game = with_text(&DEMO_GAME, 9, "Thanks.");
    assert_eq!(&game.image()[demo_offset("Thank you.")..][..13], b"Thanks.\x01\x39\x39\x39\x1A\x03");
}

#[test]
fn a_script_that_fits_changes_only_its_own_bytes() {
    let id_of = |key: &str| DEMO_GAME.event_scripts().unwrap().iter().position(|it| it.key == key).unwrap();
    // The elder shares his last message with the host, and the set-up script its end with other maps'.
    for (key, old, new, stored) in [
        ("3/talk/82", "item=4 count=3", "item=4 count=9", &[0x20, 4, 3][..]),
        ("3/setup", "actor=83 sprite=4", "actor=83 sprite=9", &[0x68, 83, 4]),
    ] {
        let mut expected = listings(&DEMO_GAME);
        expected[id_of(key)].iter_mut().for_each(|line| *line = line.replace(old, new));
        let game = edited(&DEMO_GAME, "event_scripts", json!({"id": id_of(key), "script": expected[id_of(key)]}));
        assert_eq!(changed_span(DEMO, game.image()), demo_offset(stored) + 2..demo_offset(stored) + 3);
        assert_eq!(listings(&game), expected);
    }
    let script = ["jump_if_flag 9 L1", "set_flag 9", "L1: end"];
    let game = edited(&DEMO_GAME, "event_scripts", json!({"id": id_of("3/warp/1"), "script": script}));
    let start = demo_offset("Home again!") - 1;
    assert_eq!(changed_span(DEMO, game.image()), start..start + 7);
    assert_eq!(listings(&game)[id_of("3/warp/1")], script);
}

/// A text that takes one more byte in each round, and fits its box.
fn growing_text(round: usize) -> String {
    format!("{}{}", "{pause 1}".repeat(10 + round / 2), "x".repeat(round % 2))
}

#[test]
fn a_map_that_is_edited_again_and_again_uses_its_room_again() {
    let edit =
        |game: &Lufia2, round| with_text(&with_text(game, 9, &growing_text(round)), 0, &growing_text(30 + round));
    let mut game = DEMO_GAME.clone();
    for round in (0..12).chain((0..12).rev()) {
        game = edit(&game, round);
    }
    assert_eq!(listings(&game), listings(&edit(&DEMO_GAME, 0)));
    let places: Vec<usize> = memchr::memmem::find_iter(game.image(), "Come back soon.").collect();
    assert_eq!(places.len(), 2, "the demo's own, and one that moved");
    assert!(places[1] % 0x8000 < 1500, "two maps of under 500 bytes reach to {places:X?}");
}

#[test]
fn a_list_that_grows_again_uses_its_room_again() {
    let entry = |id| json!({"id": id, "item": 4});
    let one_by_one = (5..9).fold(DEMO_GAME.clone(), |game, id| edited(&game, "cave_blue_chests", entry(id)));
    let at_once = with_tables(&DEMO_GAME, json!({"cave_blue_chests": Vec::from_iter((5..9).map(entry))})).unwrap();
    assert!(one_by_one.image() == at_once.game.image());
}

fn names(game: &Lufia2) -> Vec<String> {
    game.maps().unwrap().into_iter().map(|map| map.name).collect()
}

/// Map 7's name is made to copy the first three bytes of map 3's entry, as the Gratze maps' do.
#[test]
fn a_name_that_copies_the_directory_is_kept_when_scripts_move() {
    let hack = open_modified(demo_with(&[(demo_offset(" Shed") - 2, &[16 + 3 * 8, 0x10])]));
    let game = with_text(&hack, 9, &growing_text(0));
    assert_eq!(names(&game), names(&hack));
}

#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
fn the_real_maps_keep_their_names_and_labels_when_every_map_moves() {
    let retail = real_game("lufia2.sfc");
    let mut messages = retail.messages().unwrap();
    messages.dedup_by_key(|message| message.map.id);
    let rows = Vec::from_iter(messages.iter().map(|it| json!({"id": it.id, "text": growing_text(400)})));
    let game = with_tables(&retail, json!({"messages": rows})).unwrap().game;
    assert!(game.image()[0x38028..0x3802B] != retail.image()[0x38028..0x3802B]);
    assert_eq!(game.maps().unwrap(), retail.maps().unwrap());
}

#[test]
#[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
fn a_real_message_that_fits_changes_only_its_own_bytes() {
    let old = "Tia, are you home?";
    for path in real_images() {
        let game = Lufia2::open(path).unwrap();
        let id = game.messages().unwrap().iter().position(|message| message.text == old).unwrap();
        for new in ["Guy, are you home?", "Tia?"] {
            let changed = with_text(&game, id, new);
            assert!(changed_span(game.image(), changed.image()).len() <= old.len() + 1, "{new}");
            assert!(listings(&changed) == listings_with(&game, old, new));
        }
    }
    // Exports of 0.1 list the padding that Frue has after this message.
    let frue = real_game("hacks/frue.sfc");
    let mut script = listings(&frue).swap_remove(350);
    assert_eq!(script[55], "say_actor 25 \"......\" wait");
    script.insert(56, "op_39".to_owned());
    assert!(
        with_tables(&frue, json!({"event_scripts": [{"id": 350, "script": script}]})).unwrap().game.image()
            == frue.image()
    );
}
