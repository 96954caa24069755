//! Archipelago's patches, and the images that they make.

use romdelve::snes::Patch;

use crate::specimens::archipelago::{bsdiff, manifest, numbers, patch};
use crate::specimens::zip;
use crate::support::{DEMO, Sandbox, real_bytes, real_input};

const SIGNATURE_AT: usize = 0x28_0000;

/// The demo as a seed: grown to 3 MiB, with the signature, 25 blue chests as checks, and floor 8 as its first.
pub fn demo_seed() -> Vec<u8> {
    let mut image = DEMO.to_vec();
    image.resize(3 << 20, 0);
    image[SIGNATURE_AT..][..22].copy_from_slice(b"ArchipelagoLufia\x19\0\0\0\0\x08");
    image
}

fn demo_patch() -> Vec<u8> {
    let (kept, seed) = (DEMO.len(), demo_seed());
    let steps = numbers(&[kept as i64, (seed.len() - kept) as i64, 0]);
    patch(&manifest(DEMO), &bsdiff(seed.len() as i64, [&steps, &vec![0; kept], &seed[kept..]]))
}

#[test]
fn a_step_adds_to_the_source_appends_new_bytes_and_jumps_either_way() {
    let source = b"red slime";
    let steps = numbers(&[0, 0, 4, 5, 3, -9, 3, 0, 100, 1, 0, 0]);
    let delta = bsdiff(12, [&steps, &[0xE0, 0, 0, 0, 0, 0, 0, 0, b'!'], b"s, "]);
    let patch = Patch::from_bytes(patch(&manifest(source), &delta)).unwrap();
    assert_eq!(patch.apply(source).unwrap(), b"Slimes, red!");
}

#[test]
fn a_patch_may_have_as_many_steps_as_the_limit() {
    let with_steps = |count: usize| {
        let steps = [vec![0; 24 * (count - 1)], numbers(&[0, 1, 0])].concat();
        Patch::from_bytes(patch(&manifest(b""), &bsdiff(1, [&steps, b"", b"!"]))).unwrap().apply(b"")
    };
    assert_eq!(with_steps(1_048_576).unwrap(), b"!");
    assert!(with_steps(1_048_577).unwrap_err().to_string().contains("limit of 1048576 steps"));
}

#[test]
fn a_seed_is_applied_and_named_however_it_is_packed() {
    let (sandbox, seed) = (Sandbox::with("seed.sfc", demo_seed()), demo_patch());
    sandbox.write("seed.apl2ac", &seed);
    sandbox.write("generated.zip", zip(&[("Spoiler.txt", b"none"), ("P1.apl2ac", &seed)]));
    let plain = sandbox.run("verify seed.sfc --format json").json(1);
    assert_eq!([&plain["status"], &plain["name"]], ["modified", "Lufia II Ancient Cave (Archipelago)"]);
    for file in ["seed.apl2ac", "generated.zip"] {
        let patched = sandbox.run(&format!("verify --demo --patch {file} --format json")).json(1);
        assert_eq!([&patched["md5"], &patched["name"]], [&plain["md5"], &plain["name"]]);
    }
    sandbox.run("cave odds seed.sfc --floor 8").refused(&["Archipelago", "--allow-modified"]);
}

#[test]
fn the_cave_of_a_seed_starts_on_its_first_floor() {
    let sandbox = Sandbox::with("seed.sfc", demo_seed());
    let json = |command: &str| sandbox.json(&format!("{command} --allow-modified"));
    assert_eq!(json("extract seed.sfc --table cave_floors")["tables"]["cave_floors"][0]["id"], 8);
    let found = json("cave where seed.sfc item:51");
    assert_eq!(found["floors"][0]["floor"], 8);
    assert!(found["assumes"].to_string().contains("first 25 blue chests"));
    sandbox.run("cave odds seed.sfc --allow-modified --floor 7").refused(&["8-98"]);
    sandbox.run("cave floor seed.sfc --allow-modified --floor 7").refused(&["8 to 99"]);
    sandbox.succeeds("report seed.sfc --allow-modified -o guide.html");
    let guide = sandbox.text("guide.html");
    assert!(guide.contains(r#""first_floor":8"#) && guide.contains("blue chests"));
}

#[test]
fn a_bomb_a_damaged_patch_and_one_for_another_image_are_refused() {
    let (good, one_step) = (manifest(DEMO), numbers(&[4, 0, 0]));
    let whole = bsdiff(4, [&one_step, &[0; 4], b""]);
    let with_tokens = String::from_utf8_lossy(&good).replace("apply_bsdiff4", "apply_tokens");
    for (file, causes) in [
        (patch(&manifest(b"another"), &whole), &["another source", "Invented Cave", "clean dump"][..]),
        (patch(with_tokens.as_bytes(), &whole), &["only Archipelago knows"]),
        (patch(b"{", &whole), &["archipelago.json cannot be read"]),
        (zip(&[("archipelago.json", &good)]), &["holds no patch"]),
        (zip(&[("delta.bsdiff4", &whole)]), &["archipelago.json"]),
        (patch(&good, &bsdiff(1 << 40, [&one_step, b"", b""])), &["limit of 64 MiB"]),
        (patch(&good, &bsdiff(-4, [&one_step, b"", b""])), &["impossible"]),
        (patch(&good, &bsdiff(4, [&vec![0; 24 << 20], b"", b""])), &["limit of 1048576 steps"]),
        (patch(&good, &bsdiff(3, [&one_step, &[0; 4], b""])), &["past the size"]),
        (patch(&good, &bsdiff(4, [&one_step, &[0; 3], b""])), &["cut short"]),
        (patch(&good, &bsdiff(4, [&one_step, &[0; 5], b""])), &["more than its result needs"]),
        (patch(&good, &whole[..whole.len() - 5]), &["damaged"]),
    ] {
        Sandbox::with("seed.apl2ac", file).run("verify --demo --patch seed.apl2ac").refused(causes);
    }
}

#[test]
#[ignore = "needs lufia2.sfc and two Archipelago seeds"]
fn real_patches_give_the_images_that_archipelago_makes_of_them() {
    let source = real_bytes("lufia2.sfc");
    for name in ["default", "changed"] {
        let patch = Patch::read(real_input(&format!("archipelago/{name}.apl2ac"))).unwrap();
        assert!(patch.apply(&source).unwrap() == real_bytes(&format!("archipelago/{name}.sfc")));
    }
}
