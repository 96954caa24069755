//! Finding work RAM in each emulator's files.

use std::io::Read;

use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder, ZlibEncoder};
use romdelve::games::lufia2::cave::{Place, RamDump};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use super::{FRAME, MAP, demo_ram_with, expected, recorded, vector};
use crate::specimens::emulators::{self, DEMO_RAM, WORK_RAM_SIZE};
use crate::specimens::zip;
use crate::support::Sandbox;

fn all_of(mut stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    bytes
}

fn zlib(content: &[u8]) -> Vec<u8> {
    all_of(ZlibEncoder::new(content, Compression::fast()))
}

/// Each recorded state or dump, as it is stored and without any gzip.
fn recorded_states() -> Vec<(String, Vec<u8>)> {
    let names = expected().into_iter().map(|(name, _)| name).filter(|name| !name.ends_with(".srm"));
    let forms = |name: String| {
        let stored = recorded(&name);
        let bare = stored.starts_with(b"\x1F\x8B").then(|| all_of(GzDecoder::new(&stored[..])));
        [Some(stored), bare].into_iter().flatten().map(move |file| (name.clone(), file))
    };
    names.flat_map(forms).collect()
}

#[track_caller]
fn refusal(file: Vec<u8>) -> String {
    RamDump::from_bytes(file).unwrap_err().to_string()
}

#[test]
fn each_real_emulators_file_gives_what_that_emulator_had() {
    let (expected, states) = (expected(), recorded_states());
    assert_eq!(states.len(), 20);
    for (name, file) in states {
        let (ram, expected) = (RamDump::from_bytes(file).unwrap(), &expected[&name]);
        let visit = ram.visit(1).unwrap();
        let found = json!({
            "state": ram.generator().unwrap(), "frame": visit.frame, "party": visit.party,
            "map": ram.bytes()[MAP], "on_floor": ram.place() == Place::Floor,
        });
        for (key, value) in found.as_object().unwrap() {
            assert_eq!(value, &expected[key], "{key} of {name}");
        }
    }
    let bytes = |name| RamDump::read(vector(name)).unwrap().bytes().to_vec();
    assert!(bytes("snes9x.000") == bytes("floor1.ram.gz"));
}

#[test]
fn the_forms_of_which_there_is_no_real_file_are_read_by_their_descriptions() {
    let ram = &DEMO_RAM[..];
    let zstd = |chunk: &[u8]| compress_to_vec(chunk, CompressionLevel::Fastest);
    let old_snes9x = [b"#!snes9x:1510".as_slice(), &emulators::snes9x(ram)[13..]].concat();
    for (form, file) in [
        ("long Snes9x block", emulators::snes9x(ram)),
        ("old Snes9x", old_snes9x),
        ("zstd RZIP", emulators::rzip(2, &emulators::retroarch(&emulators::snes9x(ram)), zstd)),
        ("RZIP of a bare core state", emulators::rzip(1, &emulators::snes9x(ram), zlib)),
        ("unknown core", emulators::retroarch(&[b"anything", ram, b"else"].concat())),
        ("bsnes with 32 KiB of save RAM", emulators::bsnes(ram, &[0; 0x8000])),
        ("packed bsnes", emulators::bsnes_runs(&emulators::bsnes(ram, &[0; 0x2000]))),
        ("higan 106", emulators::higan(b"104", ram)),
        ("higan between releases", emulators::higan(b"106.177", ram)),
        ("packed bsnes 110", emulators::bsnes_runs(&emulators::higan(b"110", ram))),
        ("ares", emulators::higan(b"\x01v146", ram)),
        ("ares with a longer version", emulators::higan(b"\x01v143.1", ram)),
        ("Mesen format 3", emulators::old_mesen(ram)),
        ("ZSNES", emulators::zsnes(ram)),
        ("zipped state", zip(&[("readme.txt", b"Floor 25"), ("states/game.zst", &emulators::zsnes(ram))])),
        ("zipped dump", zip(&[("wram.bin", ram)])),
    ] {
        assert!(RamDump::from_bytes(file).expect(form).bytes() == ram, "{form}");
    }
    assert!(RamDump::from_bytes(zip(&[("game.000", &recorded("snes9x.000"))])).is_ok());
}

#[test]
fn a_state_in_place_of_the_dump_is_called_a_state() {
    let ram = &DEMO_RAM[..];
    for (name, file) in [
        ("Snes9x state", recorded("snes9x.000")),
        ("Snes9x state", emulators::snes9x(ram)),
        ("Mesen state", recorded("mesen2.mss")),
        ("ZSNES state", emulators::zsnes(ram)),
    ] {
        Sandbox::with("game.000", file).run("extract game.000").refused(&["not a ROM", name]);
    }
}

#[test]
fn structure_decides_where_other_data_looks_like_work_ram() {
    let decoy = demo_ram_with(&[(FRAME, &[DEMO_RAM[FRAME] ^ 1])]);
    let snes9x = emulators::snes9x(&DEMO_RAM);
    let snes9x = [&snes9x[..14], b"VRA:131072:", &decoy, &snes9x[14..]].concat();
    for file in [snes9x, emulators::bsnes(&DEMO_RAM, &decoy[..0x2000])] {
        assert!(RamDump::from_bytes(file).unwrap().bytes() == *DEMO_RAM);
    }
    assert!(refusal(emulators::retroarch(&[&decoy[..], &DEMO_RAM].concat())).contains("more than one"));
}

#[test]
fn a_dump_that_begins_like_another_kind_of_file_is_still_a_dump() {
    for magic in [b"\x1F\x8B\x08".as_slice(), b"MSS", b"PK\x03\x04"] {
        let ram = demo_ram_with(&[(0, magic)]);
        assert!(RamDump::from_bytes(ram.clone()).unwrap().bytes() == ram);
    }
}

#[test]
fn of_bsnes_states_the_one_saved_last_is_read_and_named() {
    let state = |frame| emulators::bsnes_runs(&emulators::bsnes(&demo_ram_with(&[(FRAME, &[frame])]), &[]));
    let states = [("Quick/Slot 2.bst", &state(2)[..]), ("Quick/Slot 1.bst", &state(1)), ("Quick/Undo.bst", &state(9))];
    let run = Sandbox::with("game.bsz", zip(&states)).run("cave now --demo --ram game.bsz --format json");
    assert_eq!(run.json(0)["frame"], 1);
    assert!(run.stderr.contains("Quick/Slot 1.bst"), "{run:?}");
}

#[test]
fn a_cut_state_is_refused_wherever_it_ends() {
    for (name, file) in recorded_states().into_iter().filter(|(name, _)| !name.contains(".ram")) {
        for length in [12, 40, file.len() / 3, WORK_RAM_SIZE.min(file.len() / 2), file.len() - 20] {
            let message = refusal(file[..length].to_vec());
            assert!(message.contains("cut short") || message.contains("fresh copy"), "{name} at {length}: {message}");
        }
    }
}

#[test]
fn each_unusable_state_is_given_its_cause_and_its_cure() {
    let other = vec![0x55; WORK_RAM_SIZE];
    let mut damaged = recorded("retroarch-snes9x.state");
    damaged[500] ^= 0xFF;
    let mut mesen_nes = recorded("mesen2.mss");
    mesen_nes[11] = 2;
    let zeros = vec![0; 17 << 20];
    let bizhawk = zip(&[("BizState 1.0", b"2"), ("Core.bin.zst", b"\x28\xB5\x2F\xFD")]);
    for (file, words) in [
        (emulators::snes9x(&other), &["Snes9x", "another game", "Lufia II"][..]),
        (emulators::bsnes(&other, &[]), &["bsnes", "another game"]),
        (emulators::retroarch(&other), &["RetroArch", "another game"]),
        (emulators::zsnes(&other), &["ZSNES", "another game"]),
        (emulators::mednafen(&DEMO_RAM[..0x2000]), &["Mednafen", "8192 bytes"]),
        (mesen_nes, &["another console"]),
        (damaged, &["RetroArch", "save it again"]),
        (bizhawk, &["BizHawk", "--live usb2snes. Or open Tools > Hex Editor", "WRAM"]),
        (emulators::higan(b"\x01v146", &other), &["ares", "another game"]),
        (emulators::higan(b"110", &DEMO_RAM[..0x2000]), &["cut short"]),
        (recorded("gift.srm"), &["8192", "save state"]),
        (emulators::rzip(1, &zeros, |_| Vec::new()), &["limit of 16 MiB"]),
        (emulators::rzip(1, b"small", |_| zlib(&zeros)), &["limit of 16 MiB"]),
        ([b"\0\0\x22\x5A\x08\0\0\0\0\0\0\0".as_slice(), &[0xFF; 8]].concat(), &["limit of 16 MiB"]),
        (all_of(GzEncoder::new(std::io::repeat(0).take(65 << 20), Compression::fast())), &["limit of 64 MiB"]),
    ] {
        Sandbox::with("bad.state", file)
            .run("cave now --demo --ram bad.state")
            .refused(&[&["bad.state"], words].concat());
    }
}
