//! A cartridge's own routines, its tiles and its pages, on the example of the docs.

use serde_json::json;

use super::{described, image_with};
use crate::specimens::emulators;
use crate::support::{Png, Sandbox, column};

const POND: &[u8] = include_bytes!("../../../fixtures/spec/pond.sfc");

fn pond() -> Sandbox {
    let sandbox = Sandbox::with("game.sfc", POND);
    sandbox.write("game.yaml", include_str!("../../../fixtures/spec/pond.yaml"));
    sandbox
}

#[test]
fn ram_carries_over_from_call_to_call_and_may_come_from_a_state() {
    let sandbox = pond();
    let values = |more: &str| {
        column(&sandbox.json(&format!("run game.sfc random --spec game.yaml --times 3 {more}"))["runs"], "value")
    };
    assert_eq!([values(""), values("--set seed=$10")], [json!([1, 6, 31]), json!([81, 406, 2031])]);
    let mut ram = vec![0; 0x2_0000];
    ram[0x10] = 2;
    sandbox.write("game.state", emulators::snes9x(&ram));
    assert_eq!(values("--ram game.state"), json!([11, 56, 281]));
    sandbox.write("game.bst", emulators::bsnes(&ram, &[]));
    sandbox.run("run game.sfc random --spec game.yaml --ram game.bst").refused(&["where its work RAM is"]);
    sandbox.run("run game.sfc random --spec game.yaml --set sed=1").refused(&["did you mean \"seed\""]);
}

#[test]
fn a_routine_runs_in_a_bank_that_is_all_rom_and_one_that_fails_is_named() {
    // TYA, INC and RTS, placed so that it runs through the address that a call returns to; a loop; a write to the screen.
    let code: [(usize, &[u8]); 3] = [(0x7FEF, b"\x98\x1A\x60"), (0x100, b"\x80\xFE"), (0x200, b"\x8F\x00\x21\x00")];
    let variables = "inputs: [{name: id, type: u8, at: y}], outputs: [{name: data, type: bytes, length: 1, at: a}]";
    for (routine, words) in [("7FEF", &[][..]), ("0100", &["loop forever"]), ("0200", &["$00:2100", "not modelled"])] {
        let table = "  t: {rows: 2, fields: [{name: x, type: u8, unpack: r}]}";
        let spec = format!("{table}\nroutines: {{r: {{at: $C0:{routine}, returns: short, {variables}}}}}");
        let run = described(&image_with(&code), &spec).run("extract game.sfc --spec game.yaml --format json");
        match words {
            [] => assert_eq!(column(&run.json(0)["tables"]["t"], "x"), json!([1, 2])),
            _ => run.refused(&[&["table t, row 0", &format!("$C0:{routine}")], words].concat()),
        }
    }
}

#[test]
fn tiles_of_each_depth_are_drawn_in_grey_or_in_their_colours() {
    // Each tile's top left pixel has only its highest plane set.
    for (depth, byte, grey) in [(2, 1, 170), (3, 16, 145), (4, 17, 136), (8, 49, 128)] {
        let colour = 0x1_5000 + (1 << depth);
        let tiles = format!("{{name: art, type: tiles, depth: {depth}, length: {}, colours: Inks}}", 16 * depth);
        let table = format!(
            "  t: {{at: $C1:4000, rows: 1, fields: [{tiles}, {{name: inks, type: colour, count: 256, at: $C1:5000}}]}}"
        );
        let sandbox = described(&image_with(&[(0x1_4000 + byte, &[0x80]), (colour, &[0xE0, 0x03])]), &table);
        for (flag, pixel) in [("--grey", [grey, grey, grey]), ("", [0, 255, 0])] {
            sandbox.succeeds(&format!("sprites game.sfc --spec game.yaml --no-backup --scale 2 -o out {flag}"));
            let png = Png::decode(sandbox.read("out/t-000-art.png"));
            assert_eq!(
                (png.width, png.height, &png.pixels[0][..3], &png.pixels[2][..3]),
                (32, 16, &pixel[..], &[0; 3][..])
            );
        }
    }
}

#[test]
fn any_row_has_a_page_with_what_refers_to_it() {
    let sandbox = pond();
    let page = sandbox.json("show game.sfc critter:frog --spec game.yaml");
    assert_eq!((&page["row"]["hp"], column(&page["referred_to_by"], "name")), (&json!(90), json!(["Heron", "Pike"])));
    sandbox.succeeds("show game.sfc --spec game.yaml --all --format json -o pages");
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&sandbox.read("pages/critters/003-frog.json")).unwrap(),
        page
    );
    assert_eq!(sandbox.json("show --demo character:0")["table"], "characters");
}
