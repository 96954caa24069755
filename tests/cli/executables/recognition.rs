use proptest::prelude::*;
use proptest::sample::Index;
use romdelve::games::rogue::{Arrival, Defender, Random};
use romdelve::games::slashem::{Level, Slashem};
use romdelve::{Dump, Game, Trust, export};
use serde_json::json;

use super::elf::{BUILDS, Build, Program, replacing};
use super::slashem::Variant;
use super::{rogue, slashem};
use crate::dumps::zip;
use crate::formats::assert_schemas_are_current;
use crate::support::{DEMO, Sandbox, seeded};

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
        (windows, "other-game", "Windows"),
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
fn a_command_names_the_game_that_it_was_given_instead() {
    let sandbox = Sandbox::with("rogue", rogue::executable("5.2", Build::X86_64));
    sandbox.write("nethack", slashem::executable(Variant::Nethack, Build::Arm64));
    sandbox.write("demo", DEMO);
    sandbox.run("slashem difficulty rogue").refused(&["Rogue 5.2 for x86-64", "SLASH'EM or NetHack"]);
    sandbox.run("rogue spawns nethack --depth 1").refused(&["NetHack 3.6 for arm64", "Rogue"]);
    sandbox.run("slashem difficulty demo").refused(&["demo", "SLASH'EM or NetHack"]);
    sandbox.run("sprites rogue -o out").refused(&["Rogue 5.2", "Lufia II"]);
    sandbox.run("golden-sun pool --demo --party 1").refused(&["Golden Sun"]);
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

fn use_everything(game: &Game) {
    export::to_json(&export::Document::extract(game, &game.tables()).unwrap()).unwrap();
    match game {
        Game::Slashem(game) => {
            assert!(game.monsters().iter().all(|monster| game.difficulty(monster).value >= 0));
            assert!(game.spawns(Level::new(9, 9).unwrap()).iter().all(|spawn| spawn.chance > 0.0));
        }
        Game::Rogue(game) => {
            for threat in game.monsters().iter().filter_map(|monster| monster.threat(Defender::new(0)).ok()) {
                assert!((threat.distribution().iter().map(|outcome| outcome.chance).sum::<f64>() - 1.0).abs() < 1e-9);
            }
            let picked = game.pick(30, Arrival::Wandering, &mut Random::new(1));
            assert_eq!(picked.is_ok(), game.spawns(30, Arrival::Wandering).is_ok());
        }
        _ => panic!("not an executable's game"),
    }
}

fn damage(mut file: Vec<u8>, changes: Vec<(Index, bool, u8)>, cut: Option<Index>) -> Vec<u8> {
    for (place, is_early, byte) in changes {
        let position = place.index(if is_early { 0x100 } else { file.len() });
        file[position] = byte;
    }
    file.truncate(cut.map_or(usize::MAX, |cut| cut.index(file.len())));
    file
}

fn changes() -> impl Strategy<Value = Vec<(Index, bool, u8)>> {
    let byte = prop_oneof![Just(0), Just(0x7F), Just(0xFF), any::<u8>()];
    prop::collection::vec((any::<Index>(), prop::bool::weighted(0.3), byte), 0..8)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_executable_is_read_or_refused(
        game in 0..4, build in prop::sample::select(&BUILDS[..]), changes in changes(),
        cut in prop::option::weighted(0.1, any::<Index>()),
    ) {
        let file = match game {
            0 => slashem::executable(Variant::Slashem, build),
            1 => slashem::executable(Variant::Nethack, build),
            2 => rogue::executable("5.2", build),
            _ => rogue::executable("5.4", build),
        };
        match Dump::from_bytes(damage(file, changes, cut)).and_then(|dump| dump.open(Trust::KnownOnly)) {
            Ok(game) => use_everything(&game),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_damaged_table_is_read_or_refused(
        place in any::<Index>(), byte in prop::sample::select(&b"0189-:[{&*# \n"[..]), cut in prop::option::of(any::<Index>()),
    ) {
        let game = Dump::from_bytes(slashem::executable(Variant::Slashem, Build::I386))?.open(Trust::KnownOnly)?;
        let yaml = export::to_yaml(&export::Document::extract(&game, &game.tables())?)?;
        match Slashem::from_yaml(&damage(yaml.into_bytes(), vec![(place, false, byte)], cut)) {
            Ok(game) => use_everything(&Game::Slashem(game)),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}
