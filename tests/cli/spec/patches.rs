//! Patches for a cartridge that is no supported game.

use super::{IMAGE, image_with};
use crate::support::{DEMO, Sandbox, demo_with};

#[test]
fn a_patch_is_made_from_two_images_of_any_cartridge_and_applied_to_it() {
    for (old, new) in
        [(IMAGE, [&image_with(&[(9, b"hack")])[..], &[1; 0x8000]].concat()), (DEMO, demo_with(&[(9, b"hack")]))]
    {
        let sandbox = Sandbox::with("old.smc", [&[7; 512], old].concat());
        sandbox.write("new.sfc", &new);
        for patch in ["hack.bps", "hack.ips"] {
            sandbox.succeeds(&format!("patch old.smc new.sfc -o {patch}"));
            assert!(romdelve::snes::Patch::read(sandbox.path(patch)).unwrap().apply(old).unwrap() == new);
            sandbox.succeeds(&format!("patch old.smc --patch {patch} --no-patch-header -o out.sfc"));
            assert!(sandbox.read("out.sfc") == new);
        }
        assert_eq!(sandbox.run("verify old.smc --patch hack.bps --format json").json(1)["size"], new.len());
        sandbox.run("patch old.smc new.sfc -o new.sfc").refused(&["never overwritten"]);
    }
}

#[test]
fn what_is_no_cartridge_is_not_patched() {
    let sandbox = Sandbox::with("game.sfc", IMAGE);
    sandbox.write("notes.txt", "Dear diary");
    for images in ["game.sfc notes.txt", "notes.txt game.sfc"] {
        sandbox.run(&format!("patch {images} -o hack.bps")).refused(&["notes.txt", "not a ROM"]);
    }
}
