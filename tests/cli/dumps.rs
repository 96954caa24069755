//! Opening a dump in the forms in which people have one, and refusing what is not one.

use std::fs::File;

use romdelve::{Dump, Trust};
use serde_json::{Value, json};

use crate::specimens::{interleaved, zip};
use crate::support::{CAVE_TABLE, DEMO, Sandbox, demo_with, md5, real_bytes, small_hack};

const USA_MD5: &str = "6efc477d6203ed2b3b9133c1cd9e9c5d";
const BLOCK: usize = 0x8000;
const LIMIT: usize = 64 << 20;
const GAME_CODE: usize = 0x7FB2;
const TITLE: usize = 0x7FC0;
const REGION: usize = 0x7FD9;

/// Asserts that `file` opens as the demo and gives its YAML; returns the verdict.
#[track_caller]
fn opens_as_the_demo(file: &[u8], note: &str) -> Value {
    let sandbox = Sandbox::with("dump", file);
    let extracted = sandbox.run("extract dump --table cave_formations");
    assert_eq!(extracted.stdout, sandbox.run("extract --demo --table cave_formations").stdout, "{}", extracted.stderr);
    assert!(extracted.stderr.contains(note), "{}", extracted.stderr);
    let found = sandbox.json("verify dump");
    assert_eq!((&found["release"], &found["md5"]), (&json!("demo"), &json!(md5(DEMO))));
    found
}

/// Asserts the verdict on `file`, and that `extract` refuses it with its cause and its hash.
/// Only a cartridge is told which hash is wanted.
#[track_caller]
fn is_refused(file: &[u8], status: &str, reason: &str, cause: &str) {
    let sandbox = Sandbox::with("dump.sfc", file);
    let found = sandbox.run("verify dump.sfc --format json").json(1);
    assert_eq!((&found["status"], &found["reason"]), (&json!(status), &json!(reason)));
    let wanted = if found["release"] == "demo" { md5(DEMO) } else { USA_MD5.to_owned() };
    let run = sandbox.run("extract dump.sfc -o out");
    run.refused(&["dump.sfc", cause, &md5(file)]);
    assert_eq!(run.stderr.contains(&wanted), !["not-a-rom", "other-game"].contains(&reason), "{}", run.stderr);
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_copier_header_is_skipped_and_reported() {
    let found = opens_as_the_demo(&[&[0xA5; 512], DEMO].concat(), "copier header");
    assert_eq!(found["copier_header"], true);
    assert_eq!(opens_as_the_demo(DEMO, "")["copier_header"], false);
}

#[test]
fn empty_blank_and_foreign_files_each_get_their_own_message() {
    is_refused(&[], "unknown", "not-a-rom", "empty");
    is_refused(&vec![0; DEMO.len()], "unknown", "not-a-rom", "blank");
    is_refused(b"Dear diary", "unknown", "not-a-rom", "too short");
    is_refused(b"\xFF\xFEH\0i\0", "unknown", "not-a-rom", "it is text");
    is_refused(b"UPS1....", "unknown", "not-a-rom", "--patch");
    is_refused(b"PATCHEOF", "unknown", "not-a-rom", "--patch");
    is_refused(&b"Dear diary".repeat(9000), "unknown", "not-a-rom", "no cartridge header");
}

#[test]
fn another_game_and_another_region_are_named() {
    let mut other = vec![0; DEMO.len()];
    other[0x7FB0..BLOCK].copy_from_slice(&DEMO[0x7FB0..BLOCK]);
    other[GAME_CODE..][..4].copy_from_slice(b"KART");
    other[TITLE..][..13].copy_from_slice(b"TURNIP RACERS");
    is_refused(&other, "unknown", "other-game", "TURNIP RACERS");
    is_refused(&demo_with(&[(REGION, &[9])]), "modified", "other-region", "Germany");
}

#[test]
fn an_overdump_is_dropped_whatever_fills_it() {
    let excess = (1 << 20) - DEMO.len();
    for tail in [vec![0; excess], vec![0xFF; excess], DEMO[DEMO.len() - excess..].to_vec()] {
        assert_eq!(opens_as_the_demo(&[DEMO, &tail].concat(), "overdump")["overdump"], excess);
    }
    opens_as_the_demo(&[&[1; 512], DEMO, &vec![0xFF; excess]].concat(), "overdump");
    is_refused(&[DEMO, b"a hack's own data"].concat(), "modified", "unknown-hash", "modified");
}

#[test]
fn a_cut_file_is_called_short() {
    for size in [DEMO.len() - 1, DEMO.len() - 512, DEMO.len() / 2, BLOCK] {
        is_refused(&DEMO[..size], "modified", "cut", "cut short");
    }
}

#[test]
fn every_table_of_a_cut_file_blames_the_cut() {
    for size in [BLOCK, 2 * BLOCK, 4 * BLOCK, CAVE_TABLE] {
        let game = Dump::from_bytes(DEMO[..size].to_vec()).unwrap().open(Trust::AllowModified).unwrap();
        let errors = Vec::from_iter(game.tables().iter().filter_map(|table| Some((table.name(), table.rows().err()?))));
        assert!(!errors.is_empty());
        for (table, error) in errors {
            assert!(error.to_string().contains("end of the image"), "{table} of {size} bytes: {error}");
        }
    }
}

#[test]
fn a_zip_is_searched_past_its_readme_and_into_folders() {
    let archive = zip(&[("readme.txt", b"Enjoy!"), ("__MACOSX/._demo.sfc", &[0; 400]), ("games/demo.sfc", DEMO)]);
    assert_eq!(opens_as_the_demo(&archive, "games/demo.sfc")["zip_entry"], "games/demo.sfc");
}

#[test]
fn a_zip_entry_is_found_by_content_and_not_by_name() {
    for name in ["demo.bin", "demo.mgd", "DEMO.SFC", "demo"] {
        opens_as_the_demo(&zip(&[("decoy.sfc", b"not a game"), (name, DEMO)]), name);
    }
    opens_as_the_demo(&zip(&[("demo.smc", &[&[7; 512], DEMO].concat())]), "copier header");
}

#[test]
fn a_zip_with_no_rom_or_two_is_refused() {
    let hack = small_hack();
    for (archive, words) in [
        (zip(&[]), ["no ROM", "give the ROM"]),
        (zip(&[("readme.txt", b"Enjoy!")]), ["no ROM", "readme.txt"]),
        (zip(&[("a.sfc", DEMO), ("b.sfc", &hack)]), ["a.sfc", "b.sfc"]),
        (zip(&[("a.sfc", DEMO)])[..200].to_vec(), ["cannot be read", "fresh copy"]),
    ] {
        Sandbox::with("games.zip", archive).run("extract games.zip").refused(&[&["games.zip"], &words[..]].concat());
    }
}

#[test]
fn an_interleaved_dump_is_restored_or_named_but_never_read_as_it_is() {
    assert_eq!(opens_as_the_demo(&interleaved(DEMO), "interleaved")["interleaved"], true);
    let hack = interleaved(&small_hack());
    is_refused(&hack, "unknown", "interleaved", "interleaved");
    Sandbox::with("dump", hack).run("extract dump --allow-modified").refused(&["interleaved"]);
}

#[test]
fn an_unknown_hash_is_called_modified_and_read_only_on_request() {
    let hack = small_hack();
    is_refused(&hack, "modified", "unknown-hash", "--allow-modified");
    let document = Sandbox::with("hack.sfc", &hack).json("extract hack.sfc --allow-modified --table cave_formations");
    assert_eq!(document["source"]["verified"], false);
    assert_eq!(document["source"]["md5"], md5(&hack));
    assert_eq!(document["tables"]["cave_formations"][0], json!({"id": 0, "formation": 9}));
    is_refused(&demo_with(&[(TITLE, b"SEED 12345678")]), "modified", "unknown-hash", "modified");
}

#[test]
fn the_library_names_no_flag_and_the_command_line_adds_it() {
    for (file, flag) in [(small_hack(), "--allow-modified"), (b"PATCHEOF".to_vec(), "--patch")] {
        let message = Dump::from_bytes(file.clone()).unwrap().verification().message.clone();
        assert!(!message.contains("--"), "{message}");
        let found = Sandbox::with("dump", file).run("verify dump --format json").json(1);
        assert!(found["message"].as_str().unwrap().contains(flag), "{found}");
    }
}

#[test]
fn a_file_just_past_the_limit_is_refused() {
    let sandbox = Sandbox::new();
    File::create(sandbox.path("big.sfc")).unwrap().set_len(LIMIT as u64 + 1).unwrap();
    sandbox.run("verify big.sfc").refused(&["big.sfc", "64 MiB"]);
    assert!(Dump::from_bytes(vec![0; LIMIT + 1]).is_err_and(|error| error.to_string().contains("64 MiB")));
}

#[test]
fn a_missing_file_and_a_folder_are_named() {
    let sandbox = Sandbox::with("folder/file", "");
    sandbox.run("verify absent.sfc").refused(&["absent.sfc", "check the path"]);
    sandbox.run("verify folder").refused(&["folder", "check the path"]);
}

#[test]
#[ignore = "needs the retail image and its hacks"]
fn the_retail_image_and_the_six_hacks_verify_by_name() {
    for (file, release, hash) in [
        ("lufia2.sfc", "usa", USA_MD5),
        ("hacks/fixxxer.sfc", "fixxxer", "026b649ed316448e038349e39a6fe579"),
        ("hacks/frue.sfc", "frue", "9877b2b1b6b0f32db434947d0b910523"),
        ("hacks/spekkio.sfc", "spekkio", "09fed31c26e137253d3387fe86cbce21"),
        ("hacks/kureji.sfc", "kureji", "c6778625ba4dd13dac703fec8ad70cea"),
        ("hacks/kureji-joke.sfc", "kureji-joke", "971e69b568beeae465dc1c2ce6f5079c"),
        ("hacks/foomy.sfc", "foomy", "ea2f8056816136d3c9df67fa5a2d8281"),
    ] {
        let image = real_bytes(file);
        let overdump = [image.as_slice(), &vec![0xFF; (4 << 20) - image.len()]].concat();
        for form in [[&[1; 512], image.as_slice()].concat(), interleaved(&image), overdump, image] {
            let found = Sandbox::with("dump", form).json("verify dump");
            assert_eq!([&found["status"], &found["release"], &found["md5"]], ["verified", release, hash]);
            assert_eq!(found["broken_anchors"], json!([]));
        }
    }
}
