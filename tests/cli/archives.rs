//! Archives as people have them: their formats, their other entries, and bombs.
//!
//! 7-Zip made each file in `fixtures/archives/` from a readme, an invented cartridge and an IPS patch for the demo.

use std::io::Write;

use flate2::write::GzEncoder;
use romdelve::snes::{Patch, PatchFormat};
use serde_json::json;

use crate::specimens::{interleaved, zip};
use crate::support::{DEMO, Sandbox, small_hack};

const MIB: usize = 1 << 20;
/// Where an entry of a zip's directory has its method, and its unpacked size.
const METHOD: usize = 10;
const SIZE: usize = 24;

fn fixture(name: &str) -> Sandbox {
    Sandbox::with(name, std::fs::read(crate::support::fixture("archives").join(name)).unwrap())
}

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(content).unwrap();
    encoder.finish().unwrap()
}

fn bps() -> Vec<u8> {
    Patch::between(DEMO, &small_hack(), PatchFormat::Bps).unwrap().into_bytes()
}

/// `archive` with `value` at `field` in the directory's entry for each name that begins with `prefix`.
fn claiming(mut archive: Vec<u8>, prefix: &str, field: usize, value: &[u8]) -> Vec<u8> {
    for at in 0..archive.len() {
        if archive[at..].starts_with(b"PK\x01\x02") && archive[at + 46..].starts_with(prefix.as_bytes()) {
            archive[at + field..][..value.len()].copy_from_slice(value);
        }
    }
    archive
}

/// A zip whose directory lists its one entry `count` times, as a bomb's does.
fn repeating(name: &str, content: &[u8], count: u16) -> Vec<u8> {
    let archive = zip(&[(name, content)]);
    let (rest, end) = archive.split_last_chunk::<22>().unwrap();
    let (data, entry) = rest.split_at(u32::from_le_bytes(*end[16..].first_chunk().unwrap()) as usize);
    let directory = entry.repeat(count.into());
    let counts = count.to_le_bytes().repeat(2);
    [data, &directory, &end[..8], &counts, &(directory.len() as u32).to_le_bytes(), &end[16..]].concat()
}

#[track_caller]
fn verdict(archive: Vec<u8>) -> serde_json::Value {
    Sandbox::with("dump", archive).json("verify dump")
}

#[track_caller]
fn is_refused(archive: Vec<u8>, words: &[&str]) {
    Sandbox::with("dump", archive).run("verify dump").refused(words);
}

#[test]
fn the_usual_methods_of_zip_and_7z_give_the_rom_and_the_patch() {
    for name in ["lzma.zip", "bzip2.zip", "deflate64.zip", "solid.7z", "lzma.7z"] {
        let sandbox = fixture(name);
        let found = sandbox.run(&format!("verify {name} --format json")).json(1);
        assert_eq!([&found["title"], &found["zip_entry"]], ["TURNIP RACERS", "turnip.sfc"], "{name}");
        assert_eq!(found["archive"], name.split_once('.').unwrap().1);
        let document = sandbox.json(&format!("extract --demo --patch {name} --table cave_formations"));
        assert_eq!(document["tables"]["cave_formations"][0]["formation"], 9);
    }
}

#[test]
fn a_method_that_is_not_read_and_a_password_are_named() {
    for (name, cause) in
        [("ppmd.zip", "Ppmd"), ("ppmd.7z", "PPMD"), ("encrypted.zip", "password"), ("encrypted.7z", "password")]
    {
        fixture(name).run(&format!("verify {name}")).refused(&[name, cause, "unpack it"]);
    }
}

#[test]
fn gzip_holds_a_rom_or_a_patch() {
    assert_eq!(verdict(gzip(DEMO))["archive"], "gzip");
    let sandbox = Sandbox::with("hack.gz", gzip(&bps()));
    sandbox.succeeds("patch --demo --patch hack.gz -o out.sfc");
    assert!(sandbox.read("out.sfc") == small_hack());
    is_refused(gzip(DEMO)[..500].to_vec(), &["gzip", "fresh copy"]);
}

#[test]
fn any_other_archive_is_called_one() {
    let tar = [&[b'a'; 257][..], b"ustar", &[0; 250], DEMO].concat();
    for (file, kind) in [
        (b"Rar!\x1A\x07\x01\0".to_vec(), "a RAR archive"),
        (b"\x28\xB5\x2F\xFD\x04".to_vec(), "a zstd archive"),
        (b"\xFD7zXZ\0\0".to_vec(), "an xz archive"),
        (b"BZh91AY&SY".to_vec(), "a bzip2 archive"),
        (gzip(&tar), "holds a tar archive"),
        (tar, "a tar archive"),
        (zip(&[("inner", &zip(&[("demo.sfc", DEMO)]))]), "\"inner\" is a zip archive"),
    ] {
        is_refused(file, &[kind, "unpack"]);
    }
}

#[test]
fn other_entries_never_matter() {
    let others: [(&str, &[u8]); 6] = [
        ("readme", b"PATCH NOTES: none"),
        ("tool", b"\x7FELF and nothing more"),
        ("old.ups", b"UPS1...."),
        ("x-huge", &[0; 99]),
        ("y-method", &[0; 99]),
        ("save.srm", &[0; 0x8000]),
    ];
    let spoilt = |entries: &[(&str, &[u8])]| {
        claiming(claiming(zip(entries), "x-", SIZE, &(1_u32 << 31).to_le_bytes()), "y-", METHOD, &[93, 0])
    };
    let patch = bps();
    let wanted = [("demo.sfc", DEMO), ("hack.bps", &patch)];
    for entries in [[&others[..], &wanted].concat(), [&wanted[..], &others].concat()] {
        let sandbox = Sandbox::with("pack.msu1", spoilt(&entries));
        sandbox.succeeds("patch pack.msu1 --patch pack.msu1 -o out.sfc");
        assert!(sandbox.read("out.sfc") == small_hack());
    }
}

#[test]
fn an_archive_may_be_larger_than_the_limit_for_a_rom() {
    let sandbox = Sandbox::new();
    let mut writer = zip::ZipWriter::new(std::fs::File::create(sandbox.path("pack.zip")).unwrap());
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in [("track-1.pcm", &vec![0; 65 * MIB][..]), ("demo.sfc", DEMO)] {
        writer.start_file(name, stored).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap();
    assert_eq!(sandbox.json("verify pack.zip")["status"], "verified");
}

#[test]
fn a_rom_whose_header_is_far_from_its_start_is_found() {
    assert_eq!(verdict(zip(&[("save.srm", &[0; 0x8000]), ("demo.swc", &interleaved(DEMO))]))["interleaved"], true);
}

#[test]
fn two_roms_under_one_name_are_refused_unless_they_are_the_same() {
    let under_one_name = |second: &[u8]| {
        let mut archive = zip(&[("a.sfc", DEMO), ("b.sfc", second)]);
        for at in memchr::memmem::find_iter(&archive.clone(), b"b.sfc") {
            archive[at] = b'a';
        }
        archive
    };
    is_refused(under_one_name(&small_hack()), &["more than one ROM", "a.sfc"]);
    assert_eq!(verdict(under_one_name(DEMO))["status"], "verified");
}

#[test]
fn a_file_for_each_chip_is_joined_or_called_split() {
    let (low, high) = DEMO.split_at(MIB / 2);
    let found = verdict(zip(&[("game p1.u2", high), ("save.srm", &[0; 0x8000]), ("game p0.u1", low)]));
    assert_eq!(found["parts"], json!(["game p0.u1", "game p1.u2"]));
    let headered = |part: &[u8]| [&[7; 512], part].concat();
    assert_eq!(verdict(zip(&[("game.1", &headered(low)), ("game.2", &headered(high))]))["status"], "verified");
    is_refused(zip(&[("game p0.u1", low), ("game p1.u2", &small_hack()[MIB / 2..])]), &["split", "game p1.u2"]);
}

#[test]
fn a_zipped_patch_of_another_format_or_a_damaged_one_is_named() {
    for (patch, cause) in
        [(&b"UPS1...."[..], "UPS"), (b"\xD6\xC3\xC4\0", "xdelta"), (b"PATCH\0\0\x01\0\x09a", "cut short")]
    {
        let sandbox = Sandbox::with("hack.zip", zip(&[("readme", b"PATCH NOTES"), ("hack.patch", patch)]));
        sandbox.run("verify --demo --patch hack.zip").refused(&["hack.zip", cause]);
    }
}

#[test]
fn what_would_unpack_past_a_limit_is_refused() {
    let small = zip(&[("demo.sfc", &DEMO[..0x8000])]);
    is_refused(claiming(small.clone(), "demo", SIZE, &(64 * MIB as u32 + 1).to_le_bytes()), &["demo.sfc", "64 MiB"]);
    is_refused(claiming(small, "demo", SIZE, &100_u32.to_le_bytes()), &["demo.sfc", "cannot be read"]);
    is_refused(gzip(&vec![0; MIB]).repeat(65), &["gzip", "64 MiB"]);
    is_refused(repeating("zeros", &vec![0; MIB], 60_000), &["the zip, unpacked,", "limit of 51"]);
}
