//! The `map` command. The expected pixels are those of world_art.py, in the palettes of maps.s.

use crate::support::{DEMO_GAME, Png, Sandbox, demo_offset};

const YELLOW: [u8; 3] = [255, 220, 60];
const BLUE: [u8; 3] = [110, 210, 255];
const RED: [u8; 3] = [255, 120, 105];

struct Drawn {
    size: [usize; 2],
    pixels: Vec<[u8; 3]>,
}

impl Drawn {
    fn by(sandbox: &Sandbox, arguments: &str) -> Self {
        sandbox.succeeds(&format!("map {arguments} -o out.png"));
        let Png { width, height, pixels } = Png::decode(sandbox.read("out.png"));
        Self { size: [width, height], pixels: pixels.into_iter().map(|[r, g, b, _]| [r, g, b]).collect() }
    }

    /// The pixel so far into a tile.
    fn at(&self, [x, y]: [usize; 2], [right, down]: [usize; 2]) -> [u8; 3] {
        self.pixels[(16 * y + down) * self.size[0] + 16 * x + right]
    }
}

#[test]
fn layers_are_painted_by_priority_and_with_their_flips() {
    let town = Drawn::by(&Sandbox::new(), "--demo fernby --plain");
    assert_eq!(town.size, [23 * 16, 16 * 16]);
    assert_eq!(town.at([2, 2], [1, 1]), [0xE7, 0x63, 0x4A], "a roof of the first layer lies over the second's grass");
    assert_eq!(town.at([9, 2], [10, 10]), [0xF7, 0xD6, 0x63], "a flower is turned");
    assert_eq!(town.at([9, 2], [5, 5]), [0x4A, 0x94, 0x42], "the grass shows through it");
}

#[test]
fn a_longer_palette_starts_earlier_and_a_missing_metatile_is_black() {
    let cellar = Drawn::by(&Sandbox::new(), "--demo 6 --plain");
    assert_eq!([cellar.at([3, 5], [0, 0]), cellar.at([0, 0], [8, 8])], [[0x18, 0x39, 0x7B], [0; 3]]);
}

#[test]
fn the_overworld_is_made_of_its_blocks() {
    let picture = DEMO_GAME.map_picture(0).unwrap();
    let number = |x: usize, y: usize| picture.numbers()[y * 4096 + x];
    assert_eq!((picture.width(), picture.height()), (4096, 4096));
    assert_eq!([number(0, 0), number(0, 2), number(100 * 16 + 1, 140 * 16 + 1)], [11, 12, 10], "water, a wave, a roof");
}

#[test]
fn chests_exits_and_monsters_are_framed_and_labelled() {
    let sandbox = Sandbox::new();
    let (marked, plain) = (Drawn::by(&sandbox, "--demo 1"), Drawn::by(&sandbox, "--demo 1 --plain"));
    assert_eq!(marked.size, plain.size);
    assert_eq!([[2, 2], [20, 2], [5, 9]].map(|tile| marked.at(tile, [0, 8])), [YELLOW, BLUE, RED]);
    assert!(!plain.pixels.iter().any(|pixel| [YELLOW, BLUE, RED].contains(pixel)));
    let yellow = marked.pixels.iter().filter(|&&pixel| pixel == YELLOW).count();
    assert!(yellow > 2 * 64 + 200, "two frames have 128 pixels, and the labels the rest of {yellow}");
}

#[test]
fn marks_that_cannot_be_read_are_left_out_with_a_warning() {
    let sandbox = Sandbox::with_hack(&[(demo_offset([0x20, 4, 3]), &[0xCD])]);
    let run = sandbox.run("map hack.sfc --allow-modified 1 -o first.png");
    assert!(run.stderr.contains("monsters are not marked") && run.stderr.contains("map 3"), "{run:?}");
    let drawn = Drawn::by(&sandbox, "hack.sfc --allow-modified 1");
    assert!(drawn.pixels.contains(&YELLOW) && !drawn.pixels.contains(&RED));
}

#[test]
fn the_atlas_names_its_files_by_label_and_can_skip_a_damaged_map() {
    // With their descriptors damaged, the two large maps cost no time.
    let descriptor = |map: u8| (demo_offset([21, 0, 11 + map, 0, map, 0]) + 2, &[12_u8][..]);
    let sandbox = Sandbox::with_hack(&[descriptor(0), descriptor(5)]);
    sandbox.run("map hack.sfc --allow-modified --all -o atlas").refused(&["map 0", "cut short", "--skip-damaged"]);
    assert!(!sandbox.path("atlas").exists());
    let run = sandbox.run("map hack.sfc --allow-modified --all --skip-damaged -o atlas");
    assert!(run.stderr.contains("left out Pond Floor (5)") && run.stderr.contains("wrote 6 pictures"), "{run:?}");
    assert!(["003-fernby", "004-near-fernby"].iter().all(|name| sandbox.path(&format!("atlas/{name}.png")).exists()));
}

#[test]
fn a_map_is_chosen_by_id_name_or_label() {
    let sandbox = Sandbox::new();
    assert_eq!(DEMO_GAME.find_map("root shed").unwrap().map.id, 7);
    sandbox.run("map --demo Fernbi -o out.png").refused(&["Fernby (3)"]);
    sandbox.run("map --demo 8 -o out.png").refused(&["from 0 to 7"]);
    for line in ["map --demo -o out.png", "map --demo 1 --all -o out.png"] {
        sandbox.run(line).refused(&["either one map"]);
    }
}
