//! The compressed resources and the monsters' pictures.

use std::fs;

use romdelve::games::lufia2::Lufia2;

use crate::support::{DEMO, Png, Sandbox, demo_offset, md5, real_game, real_images};

const RESOURCE_TABLE: usize = 0xA8000;
const SLIME_RESOURCE: usize = 3;

/// The expected pixels are those of fixtures/demo/creatures.txt.
#[test]
fn every_monster_is_drawn_in_its_own_palette_on_a_clear_background() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("sprites --demo -o out");
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 24);
    for (file, body) in [("000-dew-slime", [0x4A, 0xAD, 0xEF, 255]), ("004-honey-slime", [0xF7, 0xB5, 0x31, 255])] {
        let Png { width, height, pixels } = Png::decode(sandbox.read(&format!("out/{file}.png")));
        assert_eq!((width, height, pixels[0][3]), (16, 16, 0));
        assert_eq!(pixels[10 * width + 7], body);
    }
    let Png { width, height, pixels } = Png::decode(sandbox.read("out/018-fern-wyrm.png"));
    assert_eq!((width, height), (80, 64));
    assert!(pixels.chunks(width).all(|row| row.iter().eq(row.iter().rev())), "tiles out of order break the symmetry");
    assert_eq!(pixels[16 * width + 33], [0xFF, 0xC6, 0x21, 255], "its eye");
}

#[test]
fn monsters_are_chosen_by_id_or_name_and_enlarged() {
    let sandbox = Sandbox::new();
    sandbox.run_args(["sprites", "--demo", "-o", "out", "--monster", "dew slime", "--monster", "$17", "--scale", "3"]);
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 2);
    assert_eq!(Png::decode(sandbox.read("out/023-garden-wyrm.png")).width, 240);
    sandbox.run("sprites --demo -o out --monster Slime").refused(&["Dew Slime (0)"]);
    sandbox.run("sprites --demo -o out --scale 17").refused(&["1 to 16"]);
}

#[test]
fn a_name_cannot_steer_the_path() {
    let sandbox = Sandbox::with_hack(&[(demo_offset("Dew Slime"), b"../A:\\b.png  ")]);
    sandbox.succeeds("sprites hack.sfc --allow-modified -o out --monster 0");
    assert!(sandbox.path("out/000-a-b-png.png").exists());
}

#[test]
fn a_damaged_picture_is_named_and_nothing_is_written() {
    let entry = RESOURCE_TABLE + 3 * SLIME_RESOURCE;
    let stream = RESOURCE_TABLE + usize::from(u16::from_le_bytes([DEMO[entry], DEMO[entry + 1]]));
    for (at, bytes, fault) in [
        (demo_offset("Dew Slime") + 15, [0].as_slice(), "sprite 0"),
        (demo_offset("Dew Slime") + 16, &[2], "palette 2"),
        (entry, &[0, 0, 0x20], "row 3"),
        (stream, &[1, 0], "row 3"),
    ] {
        let sandbox = Sandbox::with_hack(&[(at, bytes)]);
        sandbox.run("sprites hack.sfc --allow-modified -o out").refused(&["hack.sfc", "Dew Slime (0)", fault]);
        assert!(!sandbox.path("out").exists());
    }
}

#[test]
#[ignore = "needs the retail image"]
fn the_retail_resources_unpack_to_what_an_independent_decoder_gives() {
    let game = real_game("lufia2.sfc");
    let resources: Vec<Vec<u8>> = (0..game.resource_count()).map(|number| game.resource(number).unwrap()).collect();
    assert_eq!((resources[0].len(), crc32fast::hash(&resources[0])), (1952, 0xB8C8_1896));
    assert_eq!((resources[0x1B7].len(), crc32fast::hash(&resources[0x1B7])), (545, 0x1FD1_9203));
    assert_eq!(resources.len(), 680);
    assert_eq!(md5(&resources.concat()), "0e319483c27ce592d5e4afa6714f63f2");
}

#[test]
#[ignore = "needs the retail image and its hacks"]
fn every_monster_of_the_retail_image_and_the_hacks_has_a_picture() {
    for file in real_images() {
        let game = Lufia2::open(&file).unwrap();
        for monster in game.monsters().unwrap() {
            let picture = game.sprite(&monster).unwrap_or_else(|error| panic!("{file:?}, {}: {error}", monster.id));
            assert!(picture.pixels().iter().any(|pixel| pixel[3] == 255), "{file:?}, {}", monster.id);
        }
    }
}
