//! Finding a cartridge's header wherever its mapping has it, whichever one of its signs is wrong.

use serde_json::json;

use crate::specimens::cartridge::{self, checksum_pair};
use crate::specimens::zip;
use crate::support::{DEMO, Sandbox, demo_offset, demo_with};

const MIB: usize = 1 << 20;

/// A LoROM image as ExLoROM, with a copy of its start from 4 MiB on.
fn extended(mut image: Vec<u8>) -> Vec<u8> {
    image[0x7FD7] = 0x0D;
    image.resize(4 * MIB, 0);
    image.extend_from_within(..2 * MIB);
    image
}

#[test]
fn another_game_is_named_by_its_title_in_every_mapping() {
    for (mapping, size, at, mode) in [
        ("lorom", MIB, 0x7FC0, 0x20),
        ("hirom", MIB, 0xFFC0, 0x31),
        ("exhirom", 6 * MIB, 0x40_FFC0, 0x35),
        ("exlorom", 6 * MIB, 0x40_7FC0, 0x32),
    ] {
        let image = cartridge::blank(size, at, mode);
        for file in [zip(&[("game", &image)]), [&[1; 512], &image[..]].concat()] {
            let found = Sandbox::with("game", file).run("verify game --format json").json(1);
            assert_eq!(
                [&found["reason"], &found["title"], &found["mapping"]],
                ["other-game", cartridge::TITLE, mapping]
            );
            assert_eq!(found["size"], size);
        }
    }
}

#[test]
fn any_one_sign_of_a_header_may_fail() {
    let faults: [(usize, &[u8]); 7] = [
        (3, b"\x01\x81"),
        (0x15, b"S"),
        (0x15, b"\0"),
        (0x15, b"\x20"),
        (0x17, b"\0"),
        (0x1C, b"junk"),
        (0x3C, b"\0\0"),
    ];
    for (at, mapping, mode) in [(0x7FC0, "lorom", 0x20), (0xFFC0, "hirom", 0x21)] {
        for (field, fault) in faults {
            let mut image = cartridge::blank(MIB / 4, at, mode);
            image[at + field..][..fault.len()].copy_from_slice(fault);
            let found = Sandbox::with("game", image).run("verify game --format json").json(1);
            assert_eq!([&found["reason"], &found["mapping"]], ["other-game", mapping], "{field:#X}");
        }
    }
}

#[test]
fn both_checksums_of_an_exlorom_hack_are_mended() {
    let sandbox = Sandbox::with("large.sfc", extended(DEMO.to_vec()));
    sandbox.write("edits.yaml", "tables: {monsters: [{id: 0, hp: 30}]}");
    sandbox.succeeds("patch large.sfc --allow-modified --edits edits.yaml -o out.sfc");
    let edited = sandbox.read("out.sfc");
    let mirrored = [&edited[..], &edited[4 * MIB..]].concat();
    for at in [0x7FDC, 0x40_7FDC] {
        assert_eq!(edited[at..at + 4], checksum_pair(&mirrored));
    }
}

#[test]
fn a_table_that_an_exlorom_hack_has_moved_past_4_mib_is_refused_by_name() {
    let operand = demo_offset([0xBF, 0x5C, 0xD9, 0x94]);
    let sandbox = Sandbox::with("large.sfc", extended(demo_with(&[(operand + 3, &[0x14])])));
    sandbox.run("extract large.sfc --allow-modified --table cave_formations").refused(&["$14:D95C", "ExLoROM"]);
}

#[test]
fn the_mini_consoles_wrapper_is_taken_off() {
    let end = 0x30 + DEMO.len() as u32;
    let header =
        [0x100, end + 0x50, 0x30, end, end + 0x50, end, end + 0x50, 0, end + 27, 0, 0, 0].map(u32::to_le_bytes);
    let wrapped = [header.as_flattened(), DEMO, &[0x3C; 0x50]].concat();
    for file in [zip(&[("game.sfrom", &wrapped)]), wrapped] {
        let found = Sandbox::with("game", file).json("verify game");
        assert_eq!([&found["release"], &found["sfrom"]], [&json!("demo"), &json!(true)]);
    }
}
