//! IPS and BPS: the formats, `--patch` and the `patch` command.

use proptest::prelude::*;
use romdelve::snes::PatchFormat::{Bps, Ips};
use romdelve::snes::{Patch, PatchFormat};
use serde_json::json;

use crate::specimens::zip;
use crate::support::{CAVE_TABLE, CHECKSUM_PAIR, DEMO, Sandbox, demo_with, real_bytes, seeded, small_hack};

/// An IPS patch of plain records, spelt out here so as not to rely on the writer.
pub fn ips(records: &[(usize, &[u8])], tail: &[u8]) -> Vec<u8> {
    let record = |(at, bytes): &(usize, &[u8])| {
        [&(*at as u32).to_be_bytes()[1..], &(bytes.len() as u16).to_be_bytes(), bytes].concat()
    };
    [b"PATCH".to_vec(), records.iter().flat_map(record).collect(), b"EOF".to_vec(), tail.to_vec()].concat()
}

/// A BPS patch of `body`, with a true checksum of its own.
fn bps(body: &[u8], source: &[u8], target: &[u8]) -> Vec<u8> {
    let crc = |bytes: &[u8]| crc32fast::hash(bytes).to_le_bytes();
    let patch = [b"BPS1", body, &crc(source), &crc(target)].concat();
    [patch.as_slice(), &crc(&patch)].concat()
}

fn apply(patch: Vec<u8>, source: &[u8]) -> romdelve::Result<Vec<u8>> {
    Patch::from_bytes(patch)?.apply(source)
}

pub fn made(source: &[u8], target: &[u8], format: PatchFormat) -> Vec<u8> {
    Patch::between(source, target, format).unwrap().into_bytes()
}

#[test]
fn both_kinds_of_ips_on_both_kinds_of_dump_give_one_image() {
    let sandbox = Sandbox::with("bare.sfc", DEMO);
    sandbox.write("headered.smc", [&[0xA5; 512], DEMO].concat());
    sandbox.write("bare.ips", ips(&[(CAVE_TABLE, &[9])], &[]));
    sandbox.write("headered.ips", ips(&[(2, &[1]), (CAVE_TABLE + 512, &[9])], &[]));
    for dump in ["bare.sfc", "headered.smc"] {
        for patch in ["bare.ips --no-patch-header", "headered.ips --patch-header"] {
            let run = sandbox.run(&format!("patch {dump} --patch {patch} -o out.sfc"));
            assert!(run.code == 0 && !run.stderr.contains("warning"), "{run:?}");
            assert!(sandbox.read("out.sfc") == small_hack(), "{dump} {patch}");
        }
    }
}

#[test]
fn any_command_reads_the_patched_image_without_allow_modified() {
    let sandbox = Sandbox::with("hack.patch", ips(&[(CAVE_TABLE, &[9])], &[]));
    sandbox.write("undo.bps", made(&small_hack(), DEMO, Bps));
    let document = sandbox.json("extract --demo --patch hack.patch --table cave_formations");
    assert_eq!(document["tables"]["cave_formations"][0]["formation"], 9);
    assert_eq!(document["source"]["verified"], false);
    assert_eq!(sandbox.run("verify --demo --patch hack.patch --format json").json(1)["status"], "modified");
    assert_eq!(sandbox.json("verify --demo --patch hack.patch --patch undo.bps")["status"], "verified");
}

#[test]
fn the_dump_is_verified_before_it_is_patched() {
    let sandbox = Sandbox::with("hack.sfc", small_hack());
    sandbox.write("undo.ips", made(&small_hack(), DEMO, Ips));
    sandbox.run("extract hack.sfc --patch undo.ips").refused(&["--allow-modified"]);
    let run = sandbox.run("verify hack.sfc --allow-modified --patch undo.ips");
    assert!(run.code == 0 && run.stderr.contains("the patched image is romdelve demo"), "{run:?}");
}

#[test]
fn a_patch_for_the_other_layout_is_pointed_out() {
    let headered = |image: &[u8]| [&[0; 512], image].concat();
    let mut sealed = small_hack();
    let checksum = u16::from_le_bytes([DEMO[CHECKSUM_PAIR.start + 2], DEMO[CHECKSUM_PAIR.start + 3]]);
    // The cave table lies in the part of the image that is summed twice.
    let checksum = checksum.wrapping_add(2 * 9).wrapping_sub(2 * u16::from(DEMO[CAVE_TABLE]));
    sealed[CHECKSUM_PAIR].copy_from_slice(&[(!checksum).to_le_bytes(), checksum.to_le_bytes()].concat());
    for (target, sign) in [(sealed, "checksum"), ([DEMO, &[7; 0x8000]].concat(), "512 bytes off")] {
        let sandbox = Sandbox::with("headered.ips", made(&headered(DEMO), &headered(&target), Ips));
        sandbox.write("dump.smc", headered(DEMO));
        sandbox.write("bare.ips", made(DEMO, &target, Ips));
        for dump in ["--demo", "dump.smc"] {
            let run = sandbox.run(&format!("patch {dump} --patch headered.ips -o out.sfc"));
            run.refused(&["headered.ips", sign, "pass --patch-header", "--no-patch-header"]);
            assert!(!sandbox.path("out.sfc").exists());
            // The same signs show that the other patch is for no header.
            sandbox.succeeds(&format!("patch {dump} --patch bare.ips -o bare.sfc"));
            assert!(sandbox.read("bare.sfc") == target);
        }
        let overruled = sandbox.succeeds("patch --demo --patch headered.ips --no-patch-header -o out.sfc");
        assert!(overruled.stderr.contains(sign), "{overruled:?}");
        assert_eq!(sandbox.run("verify --demo --patch headered.ips --patch-header").stderr, "");
    }
    let sandbox = Sandbox::with("hack.sfc", small_hack());
    sandbox.write("undo.ips", made(&small_hack(), DEMO, Ips));
    let run = sandbox.run("patch hack.sfc --allow-modified --patch undo.ips --patch-header -o out.sfc");
    run.refused(&["undo.ips", "leave out --patch-header"]);
}

#[test]
fn a_patch_with_no_signs_needs_a_flag_only_on_a_dump_with_a_header() {
    let sandbox = Sandbox::with("small.ips", ips(&[(CAVE_TABLE, &[9])], &[]));
    sandbox.write("dump.smc", [&[0xA5; 512], DEMO].concat());
    let run = sandbox.run("patch dump.smc --patch small.ips -o out.sfc");
    run.refused(&["small.ips", "copier header", " --patch-header", "--no-patch-header"]);
    assert!(!sandbox.path("out.sfc").exists());
    sandbox.run("verify dump.smc --patch small.ips --patch-header --no-patch-header").refused(&["cannot be used with"]);
    assert!(!sandbox.succeeds("patch --demo --patch small.ips -o out.sfc").stderr.contains("warning"));
    assert!(sandbox.read("out.sfc") == small_hack());
}

#[test]
fn an_ebp_patch_is_applied_even_from_an_archive() {
    let patch = ips(&[(CAVE_TABLE, &[9])], br#"{"patcher": "EBPatcher", "title": "mine"}"#);
    let sandbox = Sandbox::with("hack.ebp", &patch);
    sandbox.write("hack.zip", zip(&[("readme.txt", b"PATCH your dump"), ("hack.ebp", &patch)]));
    for file in ["hack.ebp", "hack.zip"] {
        sandbox.succeeds(&format!("patch --demo --patch {file} -o out.sfc"));
        assert!(sandbox.read("out.sfc") == small_hack());
    }
    assert_eq!(apply(ips(&[(0, b"z")], b"{}"), b"abc").unwrap(), b"zbc");
    assert!(apply(ips(&[], br#"{"title": "cut"#), b"abc").is_err());
}

#[test]
fn bps_refuses_a_wrong_source_and_finds_a_headered_one() {
    let sandbox = Sandbox::with("other.bps", made(&small_hack(), &small_hack()[..99], Bps));
    let crc = |image: &[u8]| format!("{:08x}", crc32fast::hash(image));
    sandbox.run("patch --demo --patch other.bps -o out.sfc").refused(&["other.bps", &crc(DEMO), &crc(&small_hack())]);
    assert!(!sandbox.path("out.sfc").exists());
    sandbox.write("done.bps", made(&small_hack(), DEMO, Bps));
    sandbox.run("verify --demo --patch done.bps").refused(&["has the patch already"]);

    sandbox.write("dump.smc", [&[0xA5; 512], DEMO].concat());
    for header in [[0; 512], [0xA5; 512]] {
        sandbox.write("headered.bps", made(&[&header, DEMO].concat(), &[&header, &small_hack()[..]].concat(), Bps));
        sandbox.succeeds("patch dump.smc --patch headered.bps -o out.sfc");
        assert!(sandbox.read("out.sfc") == small_hack());
    }
}

#[test]
fn bps_made_against_a_copiers_header_is_applied_or_the_header_is_blamed() {
    let mut usual = [&((DEMO.len() / 8192) as u16).to_le_bytes()[..], b"\x0C\0\0\0\0\0\xAA\xBB\x04"].concat();
    usual.resize(512, 0);
    let sandbox = Sandbox::new();
    for (before, after) in [(&usual[..], &usual[..]), (&usual, &[]), (&[], &usual)] {
        sandbox.write("hack.bps", made(&[before, DEMO].concat(), &[after, &small_hack()].concat(), Bps));
        sandbox.succeeds("patch --demo --patch hack.bps -o out.sfc");
        assert!(sandbox.read("out.sfc") == small_hack());
    }
    for (header, image) in [(&[0xA5; 512][..], DEMO), (&usual, &demo_with(&[(0, b"other")]))] {
        sandbox.write("hack.bps", made(&[header, image].concat(), &[header, &small_hack()].concat(), Bps));
        sandbox.run("verify --demo --patch hack.bps").refused(&["hack.bps", "copier header"]);
    }
}

#[test]
fn the_ending_and_the_header_flag_choose_what_is_written() {
    let sandbox = Sandbox::with("in.bps", made(DEMO, &small_hack(), Bps));
    sandbox.write("dump.smc", [&[0xA5; 512], DEMO].concat());
    let written = |output: &str, flag: &str| {
        sandbox.succeeds(&format!("patch dump.smc --patch in.bps -o {output} {flag}"));
        sandbox.read(output)
    };
    let headered_hack = [&[0xA5; 512], &small_hack()[..]].concat();
    assert_eq!(written("out.IPS", ""), ips(&[(CAVE_TABLE, &[9])], &[]));
    assert_eq!(written("out.ips", "--header"), ips(&[(CAVE_TABLE + 512, &[9])], &[]));
    assert!(written("out.smc", "--header") == headered_hack);
    assert!(apply(written("out.bps", "--header"), &sandbox.read("dump.smc")).unwrap() == headered_hack);
    sandbox.run("patch dump.smc --patch in.bps -o out.txt").refused(&["out.txt", ".ips, .bps or .sfc"]);
    sandbox.run("patch dump.smc -o empty.ips").refused(&["--edits or --patch"]);
    for input in ["in.bps", "dump.smc"] {
        sandbox.run(&format!("patch dump.smc --patch in.bps -o {input}")).refused(&["never overwritten"]);
    }
}

#[test]
fn a_record_never_starts_at_the_offset_that_spells_eof() {
    const EOF: usize = 0x45_4F46;
    let source = vec![0; 5 << 20];
    let mut target = source.clone();
    target[EOF] = 1;
    assert_eq!(made(&source, &target, Ips), ips(&[(EOF - 1, &[0, 1])], &[]));
    // A run that starts there, and a record that is split there for its length.
    for start in [EOF, EOF - 0xFFFF] {
        target[start..EOF + 100].fill(1);
        assert!(apply(made(&source, &target, Ips), &source).unwrap() == target);
    }
}

#[test]
fn ips_grows_and_shrinks_a_file() {
    assert_eq!(apply(ips(&[(5, b"z")], &[]), b"abc").unwrap(), b"abc\0\0z");
    assert_eq!(apply(ips(&[(0, b"z")], &[0, 0, 5]), b"abc").unwrap(), b"zbc\0\0");
    assert_eq!(apply(ips(&[(0, b"z")], &[0, 0, 2]), b"abc").unwrap(), b"zb");
    assert_eq!(apply(b"PATCH\0\0\x01\0\0\0\x04zEOF".to_vec(), b"abc").unwrap(), b"azzzz");
    assert_eq!(made(b"abc", b"ab", Ips), ips(&[], &[0, 0, 2]));
}

#[test]
fn a_patch_that_pads_or_cuts_the_image_gives_exactly_that() {
    for size in [1 << 20, 1 << 19, 100] {
        let sandbox = Sandbox::with("size.ips", ips(&[], &(size as u32).to_be_bytes()[1..]));
        sandbox.succeeds("patch --demo --patch size.ips -o out.sfc");
        let mut expected = DEMO.to_vec();
        expected.resize(size, 0);
        assert!(sandbox.read("out.sfc") == expected, "{size}");
    }
}

#[test]
fn bps_has_four_actions_and_skips_its_metadata() {
    let body = [0x86, 0x8B, 0x82, b'h', b'i', 0x84, 0x81, b'X', 0x86, 0x88, 0x82, 0x87, 0x93, 0x88];
    assert_eq!(apply(bps(&body, b"abcdef", b"abXefdfdfdf"), b"abcdef").unwrap(), b"abXefdfdfdf");
    assert!(apply(bps(&body, b"abcdef", b"another"), b"abcdef").unwrap_err().to_string().contains("its target"));
}

#[test]
fn a_bad_patch_is_named_with_its_fault() {
    let whole = made(DEMO, &small_hack(), Bps);
    // The demo's size, 64 MiB + 1 and no metadata, as BPS numbers.
    let too_large = bps(&[0x00, 0x7F, 0xAE, 0x01, 0x7F, 0x7E, 0x9E, 0x80], DEMO, b"");
    let runs = [b"PATCH".to_vec(), b"\0\0\0\0\0\x80\0z".repeat(2048), b"\0\0\0\0\x01zEOF".to_vec()].concat();
    for (patch, fault) in [
        (Vec::new(), "empty"),
        (DEMO.to_vec(), "not a patch"),
        (b"UPS1....".to_vec(), "UPS"),
        (b"PATCH\0\0\x01\0\x09abc".to_vec(), "cut short"),
        (ips(&[], b"\r\n"), "end marker"),
        (runs, "64 MiB"),
        (whole[..whole.len() - 1].to_vec(), "checksum"),
        (too_large, "64 MiB"),
    ] {
        Sandbox::with("bad.ips", patch).run("extract --demo --patch bad.ips").refused(&["bad.ips", fault]);
    }
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("big.ips")).unwrap().set_len((64 << 20) + 1).unwrap();
    sandbox.run("extract --demo --patch big.ips").refused(&["big.ips", "64 MiB"]);
}

/// Files with runs and likenesses, as images have.
fn file() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec((0..3u8, prop_oneof![1..3usize, 1..40usize]), 0..30)
        .prop_map(|runs| runs.into_iter().flat_map(|(byte, length)| vec![byte; length]).collect())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_written_patch_gives_its_target(source in file(), target in file()) {
        for format in [Ips, Bps] {
            prop_assert_eq!(&apply(made(&source, &target, format), &source).unwrap(), &target);
        }
    }
}

#[test]
#[ignore = "needs the retail image and the published patches"]
fn the_published_patches_give_the_known_hacks() {
    let sandbox = Sandbox::with("usa.sfc", real_bytes("lufia2.sfc"));
    for (hack, md5) in [
        ("frue", "9877b2b1b6b0f32db434947d0b910523"),
        ("spekkio", "09fed31c26e137253d3387fe86cbce21"),
        ("kureji", "c6778625ba4dd13dac703fec8ad70cea"),
    ] {
        sandbox.write("bare.ips", real_bytes(&format!("patches/{hack}.ips")));
        sandbox.write("headered.ips", real_bytes(&format!("patches/{hack}-headered.ips")));
        sandbox.succeeds("patch usa.sfc --patch bare.ips -o ours.bps");
        for patch in ["bare.ips", "headered.ips --patch-header", "ours.bps"] {
            let found = sandbox.json(&format!("verify usa.sfc --patch {patch}"));
            assert_eq!((&found["release"], &found["md5"]), (&json!(hack), &json!(md5)));
        }
        sandbox.run("extract usa.sfc --patch headered.ips").refused(&["pass --patch-header"]);
    }
}
