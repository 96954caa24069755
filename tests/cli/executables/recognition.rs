use romdelve::{Dump, Trust};
use serde_json::json;

use super::replacing;
use crate::cli::formats::assert_schemas_are_current;
use crate::specimens::elf::{Build, Program};
use crate::specimens::slashem::Variant;
use crate::specimens::{rogue, slashem, zip};
use crate::support::{DEMO, Sandbox, rows};

const WRAPPER: &[u8] = b"#!/bin/sh\nexec /opt/slashem/slashem \"$@\"\n";

/// A program whose data is records of `size` bytes that point at `names`.
fn program_with(names: &[&str], size: usize, banner: &str) -> Vec<u8> {
    let mut program = Program::new(Build::X86_64);
    program.constant(banner.as_bytes());
    for name in names {
        program.record(name, size, &[]);
    }
    program.link()
}

#[test]
fn what_cannot_be_read_is_named_by_every_command() {
    let slashem = slashem::executable(Variant::Slashem, Build::X86_64);
    let rogue = rogue::executable("5.4", Build::X86_64);
    let windows = [&b"MZ"[..], &[0; 0x3A], &[0x40, 0, 0, 0], b"PE\0\0"].concat();
    for (file, reason, words) in [
        (WRAPPER.to_vec(), "script", "wrapper"),
        (program_with(&["usage"], 8, ""), "other-game", "another program"),
        (program_with(&["a giant ant"], 8, ""), "other-game", "x86-64 mentions the giant ant"),
        (windows, "other-game", "Windows"),
        (b"\xCA\xFE\xBA\xBE\0\0\0\x02\x01\0\0\x07".to_vec(), "other-game", "macOS"),
        (b"\xCF\xFA\xED\xFE\x0C\0\0\x01".to_vec(), "other-game", "macOS"),
        (program_with(&["aquator", "bat", "centaur"], 8, ""), "other-game", "clone"),
        (program_with(&["giant ant", "bat"], 48, ""), "other-version", "version or build of Rogue"),
        (replacing(rogue.clone(), b"1x3", b"1?3"), "other-version", "dice"),
        (replacing(rogue, b"A\0\0\0B", b"?"), "other-version", "depth lists"),
        (program_with(&["giant ant", "killer bee"], 80, "NetHack Version 3.4.3 -"), "other-version", "3.4.3"),
        (program_with(&["giant ant", "giant tick"], 88, ""), "other-version", "breaks off at row 2"),
        (slashem::with_stored(Variant::Nethack, Build::X86_64, [3; 16]), "other-version", "no difficulty"),
        (slashem::with_stored(Variant::Slashem, Build::X86_64, [3; 16]), "other-version", "no table of difficulties"),
        (slashem[..slashem.len() - 1].to_vec(), "cut", "cut short"),
        (slashem[..20].to_vec(), "cut", "cut short"),
        (replacing(slashem.clone(), b"ELF\x02", b"ELF\x09"), "damaged", "damaged"),
        (replacing(slashem, b"ELF\x02\x01", b"ELF\x02\x02"), "other-version", "big-endian"),
    ] {
        let sandbox = Sandbox::with("file", file);
        assert_eq!(sandbox.run("verify file --format json").json(1)["reason"], reason, "{words}");
        for line in ["extract file --allow-modified", "slashem difficulty file", "rogue hit file --armor-class 1"] {
            sandbox.run(line).refused(&["file: ", words]);
        }
    }
}

#[test]
fn an_executable_is_refused_just_past_each_limit() {
    let verdict = |file: Vec<u8>| Dump::from_bytes(file).unwrap().verification().message.clone();
    let nethack = |others: &[&str]| program_with(&[&["giant ant", "killer bee"], others, &[""]].concat(), 72, "");
    assert!(verdict(nethack(&["newt"; 4094])).contains("with 4096 monsters"));
    assert!(verdict(nethack(&["newt"; 4095])).contains("more than 4096 rows"));
    assert!(verdict(nethack(&[&"n".repeat(255)])).contains("with 3 monsters"));
    assert!(verdict(nethack(&[&"n".repeat(256)])).contains("breaks off at row 2"));

    // Moves the three program headers to the end, where the second can be repeated.
    let with_segments = |count: usize| {
        let mut file = nethack(&[]);
        let (end, headers) = (file.len() as u64, file[64..][..3 * 56].to_vec());
        file.extend([&headers[..], &headers[56..112].repeat(count - 2)].concat());
        file[32..40].copy_from_slice(&end.to_le_bytes());
        file[56] = count as u8 + 1;
        file
    };
    assert!(verdict(with_segments(16)).contains("with 2 monsters"));
    assert!(verdict(with_segments(17)).contains("more than 16 segments"));
}

#[test]
fn a_command_names_the_game_that_it_was_given_instead() {
    let sandbox = Sandbox::with("rogue", rogue::executable("5.2", Build::X86_64));
    sandbox.write("nethack", slashem::executable(Variant::Nethack, Build::Arm64));
    sandbox.write("demo", DEMO);
    sandbox.run("slashem difficulty rogue").refused(&["Rogue 5.2 for x86-64", "SLASH'EM or NetHack"]);
    sandbox.run("rogue spawns nethack --depth 1").refused(&["NetHack 3.6 for arm64", "Rogue"]);
    sandbox.run("slashem difficulty demo").refused(&["demo", "SLASH'EM or NetHack"]);
    sandbox.run("sprites rogue -o out").refused(&["Rogue 5.2", "Lufia II"]);
    sandbox.run("golden-sun pool demo --party 1").refused(&["Golden Sun"]);
    sandbox.write("riscv", slashem::executable(Variant::Nethack, Build::Riscv64));
    sandbox.run("rogue spawns riscv --depth 1").refused(&["NetHack 3.6 for riscv64"]);
}

#[test]
fn a_file_of_no_game_is_refused_in_the_commands_own_terms() {
    let sandbox = Sandbox::with("empty", "");
    sandbox.write("prose", "Just words. ".repeat(9999));
    sandbox.run("slashem difficulty empty").refused(&["an empty file", "executable of SLASH'EM"]);
    sandbox.run("rogue spawns prose --depth 1").refused(&["not an executable", "executable of Rogue"]);
    sandbox.run("golden-sun pool prose --party 1").refused(&["prose: ", "no Game Boy Advance header"]);
    let run = sandbox.run("slashem difficulty prose");
    run.refused(&["Just words", "the game's executable"]);
    assert!(run.stderr.len() < 500);
}

#[test]
fn a_patch_changes_the_executable_in_memory() {
    let file = rogue::executable("5.2", Build::X86_64);
    let last_level = (file.len() as u32 - 56 + 32).to_be_bytes();
    let sandbox = Sandbox::with("rogue", file);
    sandbox.write("weak.ips", [b"PATCH", &last_level[1..], &[0, 1, 2], b"EOF"].concat());
    assert_eq!(sandbox.json("rogue hit rogue --armor-class 0 --patch weak.ips")["monsters"][25]["hit_chance"], 0.1);
    sandbox.run("rogue hit --armor-class 0 --patch weak.ips").refused(&["built-in"]);
}

#[test]
fn the_game_is_picked_out_of_a_zip_of_its_folder() {
    let game = slashem::executable(Variant::Slashem, Build::I386);
    let tool = program_with(&["recover"], 8, "");
    let sandbox = Sandbox::with("all.zip", zip(&[("start", WRAPPER), ("lib/recover", &tool), ("lib/game", &game)]));
    assert_eq!(sandbox.json("verify all.zip")["zip_entry"], "lib/game");
    assert_eq!(sandbox.json("slashem difficulty all.zip")["monsters"][0]["difficulty"], 5);
}

#[test]
fn a_table_is_placed_by_its_address_and_its_offset() {
    let file = rogue::executable("5.2", Build::NotPie);
    let offset = file.len() - 26 * 56;
    let game = Dump::from_bytes(file).unwrap().open(Trust::KnownOnly).unwrap();
    let place = game.table("monsters").unwrap().place().unwrap().unwrap();
    assert_eq!((place.offset, place.address), (offset, format!("{:#x}", 0x50_0000 + offset)));
}

#[test]
fn the_schemas_of_both_games_are_current() {
    assert_schemas_are_current(&Sandbox::with("game", rogue::executable("5.4", Build::X86_64)), "game", "rogue");
    let game = slashem::executable(Variant::Slashem, Build::X86_64);
    assert_schemas_are_current(&Sandbox::with("game", game), "game", "slashem");
}

#[test]
fn diff_compares_builds_and_an_edited_table() {
    let sandbox = Sandbox::with("wide", slashem::executable(Variant::Slashem, Build::Arm64));
    sandbox.write("narrow", slashem::executable(Variant::Slashem, Build::I386));
    sandbox.write("edited", sandbox.run("extract wide").stdout.replace("speed: 18", "speed: 9"));
    assert_eq!(sandbox.json("diff wide narrow")["changes"], json!([]));
    let change = json!({"table": "monsters", "id": 0, "name": "giant ant", "field": "speed", "old": 18, "new": 9});
    assert_eq!(sandbox.run("diff wide edited --allow-modified --format json").json(1)["changes"], json!([change]));
}

#[test]
fn diff_matches_monsters_by_name_where_their_ids_mean_others() {
    let sandbox = Sandbox::with("slashem", slashem::executable(Variant::Slashem, Build::X86_64));
    sandbox.write("nethack", slashem::executable(Variant::Nethack, Build::X86_64));
    sandbox.write("5.2", rogue::executable("5.2", Build::X86_64));
    sandbox.write("5.4", rogue::executable("5.4", Build::X86_64));
    let mut table = sandbox.json("extract slashem");
    let monsters = table["tables"]["monsters"].as_array_mut().unwrap();
    monsters.insert(2, json!({"name": "wyrm", "level": 1, "speed": 1, "armor_class": 1}));
    monsters.iter_mut().enumerate().for_each(|(id, monster)| monster["id"] = id.into());
    sandbox.write("inserted", table.to_string());
    for (sides, came_and_went) in [
        ("slashem nethack", json!([["giant tick", null], [null, "killer bee"]])),
        ("5.2 5.4", json!([["giant ant", null], [null, "aquator"]])),
        ("slashem inserted", json!([[null, "wyrm"]])),
    ] {
        let diff = sandbox.run(&format!("diff {sides} --allow-modified --table monsters --format json")).json(1);
        assert!(rows(&diff["changes"]).all(|change| change["field"] != "name"), "{diff}");
        let whole_rows = rows(&diff["changes"]).filter(|change| change["field"].is_null());
        let names = whole_rows.map(|change| json!([change["old"]["name"], change["new"]["name"]]));
        assert_eq!(names.collect::<serde_json::Value>(), came_and_went);
    }
}

#[test]
fn diff_counts_no_bytes_of_an_extracted_table() {
    let sandbox = Sandbox::with("game", slashem::executable(Variant::Slashem, Build::X86_64));
    sandbox.write("table.yaml", sandbox.run("extract game").stdout);
    sandbox.write("table.json", sandbox.run("extract game --format json").stdout);
    for sides in ["game table.yaml", "table.yaml game", "table.yaml table.json"] {
        let line = format!("diff {sides} --allow-modified");
        assert_eq!(sandbox.json(&line).get("differing_bytes"), Some(&json!(null)));
        assert!(sandbox.run(&line).stdout.ends_with("\nThe tables compared are the same.\n"), "{sides}");
    }
    assert_eq!(sandbox.json("diff game game")["differing_bytes"], 0);
}

#[test]
fn a_table_with_only_the_required_fields_is_known_to_every_command() {
    let sandbox = Sandbox::with("game", slashem::executable(Variant::Slashem, Build::X86_64));
    let terse = "format: 1\nsource: {game: SlashEM}\ntables:\n  monsters:\n  \
        - {id: 0, name: giant ant, level: 3, speed: 9, armor_class: 3}\n";
    sandbox.write("terse.yaml", terse);
    assert_eq!(sandbox.run("verify terse.yaml --format json").json(1)["reason"], "extracted");
    assert_eq!(sandbox.tables("terse.yaml --allow-modified")["monsters"][0]["speed"], 9);
    let diff = sandbox.run("diff game terse.yaml --allow-modified --format json").json(1);
    let change = json!({"table": "monsters", "id": 0, "name": "giant ant", "field": "speed", "old": 18, "new": 9});
    assert!(diff["changes"].as_array().unwrap().contains(&change), "{diff}");
    sandbox.write("mistyped.yaml", terse.replace("speed", "sped"));
    sandbox.run("diff game mistyped.yaml --allow-modified").refused(&["mistyped.yaml", "sped"]);
}
