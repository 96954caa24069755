//! Several patches on one dump: which fit together, and which are refused.

use romdelve::snes::PatchFormat::{Bps, Ips};
use serde_json::{Value, json};

use crate::cli::patches::{ips, made};
use crate::support::*;

const END: usize = DEMO.len();

/// The demo after edits, with its checksum mended.
fn edited(image: &[u8], tables: Value) -> Vec<u8> {
    with_tables(&open_modified(image.to_vec()), tables).unwrap().game.image().to_vec()
}

fn with_new_monster() -> Vec<u8> {
    edited(DEMO, json!({"monsters": [{"id": 24, "like": 0, "name": "Newcomer"}]}))
}

fn with_hp(image: &[u8], hp: u16) -> Vec<u8> {
    edited(image, json!({"monsters": [{"id": 3, "hp": hp}]}))
}

/// An IPS patch from the demo to `image`, without the checksum that would show which image it is for.
fn unsigned(image: &[u8]) -> Vec<u8> {
    made(DEMO, &changed(image, &[(CHECKSUM_PAIR.start, &DEMO[CHECKSUM_PAIR])]), Ips)
}

/// Applies `a.ips` and then `b.ips` to the demo, and gives the image if one is written.
fn stack(first: &[u8], second: &[u8], flags: &str) -> (Run, Option<Vec<u8>>) {
    let sandbox = Sandbox::with("a.ips", first);
    sandbox.write("b.ips", second);
    let run = sandbox.run(&format!("patch --demo --patch a.ips --patch b.ips -o out.sfc {flags}"));
    (run, std::fs::read(sandbox.path("out.sfc")).ok())
}

#[track_caller]
fn stacked(first: &[u8], second: &[u8], flags: &str) -> Vec<u8> {
    let (run, image) = stack(first, second, flags);
    assert!(run.code == 0 && !run.stderr.contains("warning"), "{run:?}");
    image.unwrap()
}

#[track_caller]
fn refused(first: &[u8], second: &[u8], flags: &str, words: &[&str]) {
    let (run, image) = stack(first, second, flags);
    run.refused(words);
    assert!(image.is_none());
}

#[test]
fn patches_that_set_one_byte_differently_are_refused_unless_overlap_is_allowed() {
    let (first, second) = (ips(&[(CAVE_TABLE, &[9, 9])], &[]), ips(&[(CAVE_TABLE + 1, &[7])], &[]));
    refused(&first, &second, "", &["b.ips: it overlaps a.ips", "$94:D95D", "--allow-overlap"]);
    assert!(stacked(&first, &second, "--allow-overlap") == demo_with(&[(CAVE_TABLE, &[9, 7])]));
    // A record may span bytes that its author did not change, and so put the old ones back.
    let spanning = ips(&[(CAVE_TABLE + 1, &[DEMO[CAVE_TABLE + 1], 7])], &[]);
    refused(&first, &spanning, "", &["overlaps a.ips"]);
}

#[test]
fn the_patch_that_is_overlapped_is_named_among_several() {
    let sandbox = Sandbox::new();
    for (name, at, byte) in [("a.ips", 0, 9), ("b.ips", 1, 9), ("c.ips", 0, 7)] {
        sandbox.write(name, ips(&[(CAVE_TABLE + at, &[byte])], &[]));
    }
    let run = sandbox.run("extract --demo --patch a.ips --patch b.ips --patch c.ips");
    run.refused(&["c.ips: it overlaps a.ips"]);
    assert!(!run.stderr.contains("b.ips"), "{run:?}");
}

#[test]
fn checksums_equal_bytes_and_other_fields_of_a_row_are_no_overlap() {
    let gold = edited(DEMO, json!({"monsters": [{"id": 3, "gold": 777}]}));
    let both = stacked(&made(DEMO, &with_hp(DEMO, 999), Ips), &made(DEMO, &gold, Ips), "");
    let monster = &Sandbox::with("both.sfc", both).tables("both.sfc --allow-modified --table monsters")["monsters"][3];
    assert_eq!([&monster["hp"], &monster["gold"]], [999, 777]);

    let (first, second) = (ips(&[(CAVE_TABLE, &[9])], &[]), ips(&[(CAVE_TABLE, &[9, 7])], &[]));
    assert!(stacked(&first, &second, "") == demo_with(&[(CAVE_TABLE, &[9, 7])]));
    assert!(stacked(&first, &first, "") == small_hack());
}

#[test]
fn filler_may_be_written_over_but_may_not_wipe_out_data() {
    let data = ips(&[(END + 0x100, &[1, 0, 0, 2]), (END + 0x7FFF, &[0])], &[]);
    for filler in [0x00, 0xFF] {
        let expansion = ips(&[(END, &[filler; 0x8000])], &[]);
        assert_eq!(stacked(&expansion, &data, "")[END + 0xFF..][..6], [filler, 1, 0, 0, 2, filler]);
        refused(&data, &expansion, "", &["overlaps a.ips"]);
    }
    refused(&data, &ips(&[(END + 0x101, &[5])], &[]), "", &["overlaps a.ips"]);
    refused(&data, &ips(&[], &(END as u32 + 0x100).to_be_bytes()[1..]), "--no-patch-header", &["overlaps a.ips"]);
}

#[test]
fn two_patches_that_each_grew_a_table_are_refused() {
    let items = edited(DEMO, json!({"items": [{"id": 1, "guts": 1}]}));
    refused(&made(DEMO, &with_new_monster(), Ips), &made(DEMO, &items, Ips), "", &["b.ips: it overlaps a.ips"]);
}

#[test]
fn a_change_to_a_table_that_another_patch_moves_is_refused_in_either_order() {
    let (moving, hp) = (made(DEMO, &with_new_monster(), Ips), with_hp(DEMO, 999));
    for in_place in [made(DEMO, &hp, Ips), unsigned(&hp)] {
        let words = ["b.ips", "a.ips", "table monsters (row 3, field hp)", "moved", "edits"];
        refused(&moving, &in_place, "", &words);
        refused(&moving, &in_place, "--allow-overlap", &words);
        refused(&in_place, &moving, "", &words);
    }
    // A table that has not moved can still be changed.
    assert_eq!(stacked(&moving, &ips(&[(CAVE_TABLE, &[9])], &[]), "")[CAVE_TABLE], 9);
}

#[test]
fn a_change_to_dialogue_that_another_patch_has_moved_is_refused() {
    let text = DEMO_DOCUMENT["tables"]["messages"][0]["text"].as_str().unwrap();
    let longer = edited(DEMO, json!({"messages": [{"id": 0, "text": format!("{text}\nAnd one more line.")}]}));
    // The old script stays where it was, and its last plain letter is changed there.
    let word = text.split(|letter: char| !letter.is_ascii_alphabetic()).find(|word| word.len() > 3).unwrap();
    let in_place = ips(&[(demo_offset(word) + 1, b"Q")], &[]);
    refused(&made(DEMO, &longer, Ips), &in_place, "", &["table messages", "a.ips has moved"]);
}

#[test]
fn a_change_to_a_table_that_the_dump_has_moved_is_refused() {
    let sandbox = Sandbox::with("grown.sfc", with_new_monster());
    let apply = |patch: Vec<u8>| {
        sandbox.write("hp.ips", patch);
        sandbox.run("patch grown.sfc --allow-modified --patch hp.ips -o out.sfc")
    };
    for patch in [made(DEMO, &with_hp(DEMO, 999), Ips), unsigned(&with_hp(DEMO, 999))] {
        apply(patch).refused(&["hp.ips", "table monsters", "moved", "edits"]);
    }
    assert_eq!(apply(made(&with_new_monster(), &with_hp(&with_new_monster(), 999), Ips)).code, 0);
}

#[test]
fn two_halves_of_one_number_are_an_overlap() {
    let hp = DEMO_DOCUMENT["tables"]["monsters"][3]["hp"].as_u64().unwrap() as u16;
    let [low, high] = [hp ^ 1, hp + 256].map(|hp| made(DEMO, &with_hp(DEMO, hp), Ips));
    refused(&low, &high, "", &["overlaps a.ips", "row 3, field hp"]);
}

#[test]
fn an_add_on_needs_the_flag_as_ips_and_none_as_bps() {
    let (hack, both) = (with_new_monster(), with_hp(&with_new_monster(), 999));
    let first = made(DEMO, &hack, Ips);
    refused(&first, &made(&hack, &both, Ips), "", &["--allow-overlap"]);
    assert!(stacked(&first, &made(&hack, &both, Ips), "--allow-overlap") == both);
    assert!(stacked(&first, &made(&hack, &both, Bps), "") == both);
    refused(&first, &made(DEMO, &small_hack(), Bps), "", &["b.ips", "give it first"]);

    // This one moves a table, and takes the earlier change along.
    let hack = with_hp(DEMO, 999);
    let both = edited(&hack, json!({"monsters": [{"id": 24, "like": 0, "name": "Newcomer"}]}));
    assert!(stacked(&made(DEMO, &hack, Ips), &made(&hack, &both, Ips), "") == both);
}

#[test]
fn a_stack_that_gives_a_known_image_needs_no_flag() {
    assert!(stacked(&made(DEMO, &small_hack(), Ips), &made(&small_hack(), DEMO, Ips), "") == DEMO);
}

#[test]
fn a_stack_may_not_leave_a_table_unreadable_though_one_patch_may() {
    // The first monster's pointer leads past the end of the image.
    let breaking = ips(&[(table_offset("monsters"), &[0xFF, 0xFF])], &[]);
    let harmless = ips(&[(CAVE_TABLE, &[9])], &[]);
    for flags in ["", "--allow-overlap"] {
        refused(&harmless, &breaking, flags, &["b.ips", "monsters", "unreadable", "one patch at a time"]);
    }
    refused(&breaking, &harmless, "", &["a.ips", "unreadable"]);
    Sandbox::with("a.ips", breaking).succeeds("patch --demo --patch a.ips -o out.sfc");
}

#[test]
fn a_header_flag_does_not_overrule_the_signs_of_one_patch_among_others() {
    let headered = ips(&[(CAVE_TABLE + 512, &[9])], &[]);
    refused(&headered, &ips(&[(END, &[7; 0x8000])], &[]), "--patch-header", &["b.ips", "convert"]);
}

#[test]
#[ignore = "needs the retail image, the published patches and an Archipelago seed"]
fn real_hacks_that_do_not_fit_together_are_refused() {
    let retail = real_bytes("lufia2.sfc");
    let sandbox = Sandbox::with("usa.sfc", &retail);
    sandbox.write("seed.apl2ac", real_bytes("archipelago/default.apl2ac"));
    sandbox.write("kureji.sfc", real_bytes("hacks/kureji.sfc"));
    for hack in ["frue", "kureji"] {
        sandbox.write(&format!("{hack}.ips"), real_bytes(&format!("patches/{hack}.ips")));
    }
    for (name, tables) in [
        ("hp.ips", json!({"monsters": [{"id": 3, "hp": 999}]})),
        ("floor.ips", json!({"cave_formations": [{"id": 3, "formation": 5}]})),
        ("shop.ips", json!({"shops": [{"id": 1, "items": Vec::from_iter(1..=20)}]})),
    ] {
        sandbox.write(name, made(&retail, &edited(&retail, tables), Ips));
    }
    let apply = |dump: &str, patches: &[&str]| {
        sandbox.run(&format!("patch {dump} --patch {} -o out.sfc", patches.join(" --patch ")))
    };
    apply("usa.sfc", &["kureji.ips", "frue.ips"]).refused(&["frue.ips: it overlaps kureji.ips"]);
    apply("usa.sfc", &["seed.apl2ac", "shop.ips"]).refused(&["shop.ips: it overlaps seed.apl2ac"]);
    apply("usa.sfc", &["frue.ips", "hp.ips"]).refused(&["table monsters (row 3, field hp)", "frue.ips has moved"]);
    apply("kureji.sfc", &["hp.ips"]).refused(&["table monsters", "moved"]);
    apply("kureji.sfc", &["frue.ips"]).refused(&["frue.ips"]);
    for (dump, patches) in [
        ("usa.sfc", &["seed.apl2ac", "hp.ips", "floor.ips"][..]),
        ("usa.sfc", &["frue.ips", "floor.ips"]),
        ("kureji.sfc", &["floor.ips"]),
    ] {
        assert_eq!(apply(dump, patches).code, 0, "{dump} {patches:?}");
    }
}
