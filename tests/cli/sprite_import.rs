//! Edited pictures, taken back by `--sprites`. In the demo, monsters 0 and 13 have palette 0 of the slime, and 4 and 21
//! its palette 1.

use png::{BitDepth, ColorType};
use romdelve::Game;
use romdelve::diff::Diff;
use romdelve::games::lufia2::{Edits, Lufia2, Sprites};
use serde_json::json;

use crate::support::{DEMO, DEMO_GAME, Run, Sandbox, column, open_modified, real_images};

type Colour = [u8; 4];

const CLEAR: Colour = [0; 4];
const RED: Colour = [255, 0, 0, 255];
const GREEN: Colour = [0, 255, 0, 255];
/// The slime's body in each palette, from fixtures/demo/creatures.txt, and a pixel of it.
const DEW: Colour = [0x4A, 0xAD, 0xEF, 255];
const HONEY: Colour = [0xF7, 0xB5, 0x31, 255];
const BODY: usize = 10 * 16 + 7;

#[derive(Debug, Clone, PartialEq)]
struct Art {
    width: usize,
    pixels: Vec<Colour>,
}

impl Art {
    fn all(game: &Lufia2) -> Vec<Self> {
        let pictures = game.monsters().unwrap().into_iter().map(|monster| game.sprite(&monster).unwrap());
        pictures.map(|picture| Self { width: picture.width(), pixels: picture.pixels().to_vec() }).collect()
    }

    fn demo() -> Vec<Self> {
        Self::all(&DEMO_GAME)
    }

    fn mapped(&self, change: impl Fn(Colour) -> Colour) -> Self {
        Self { width: self.width, pixels: self.pixels.iter().copied().map(change).collect() }
    }

    fn recoloured(&self, old: Colour, new: Colour) -> Self {
        self.mapped(|colour| if colour == old { new } else { colour })
    }

    fn painted(&self, at: usize, colour: Colour) -> Self {
        let mut painted = self.clone();
        painted.pixels[at] = colour;
        painted
    }

    fn upside_down(&self) -> Self {
        Self { width: self.width, pixels: self.pixels.rchunks(self.width).flatten().copied().collect() }
    }

    fn encoded(&self, kind: ColorType, depth: BitDepth, palette: &[Colour], data: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, (self.pixels.len() / self.width) as u32);
        encoder.set_color(kind);
        encoder.set_depth(depth);
        if !palette.is_empty() {
            encoder.set_palette(palette.iter().flat_map(|colour| &colour[..3]).copied().collect::<Vec<u8>>());
            encoder.set_trns(palette.iter().map(|colour| colour[3]).collect::<Vec<u8>>());
        }
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        file
    }

    fn png(&self) -> Vec<u8> {
        self.encoded(ColorType::Rgba, BitDepth::Eight, &[], self.pixels.as_flattened())
    }

    /// The same picture as various editors would save it.
    fn in_other_forms(&self) -> [Vec<u8>; 4] {
        let mut palette = self.pixels.clone();
        palette.sort_by(|one, other| other.cmp(one));
        palette.dedup();
        let numbers: Vec<u8> =
            self.pixels.iter().map(|pixel| palette.iter().position(|it| it == pixel).unwrap() as u8).collect();
        let nibbles: Vec<u8> = numbers.chunks(2).map(|pair| pair[0] << 4 | pair[1]).collect();
        let words: Vec<u8> = self.pixels.as_flattened().iter().flat_map(|&sample| [sample; 2]).collect();
        [
            self.encoded(ColorType::Indexed, BitDepth::Eight, &palette, &numbers),
            self.encoded(ColorType::Indexed, BitDepth::Four, &palette, &nibbles),
            self.encoded(ColorType::Rgba, BitDepth::Sixteen, &[], &words),
            self.recoloured(CLEAR, [255, 0, 255, 0]).png(),
        ]
    }
}

fn with_files(files: &[(&str, Vec<u8>)]) -> Sandbox {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, content)| sandbox.write(&format!("art/{name}"), content));
    sandbox
}

/// Patches the demo with the folder `art`, and gives how every monster then looks.
fn patched(sandbox: &Sandbox, more: &str) -> (Run, Vec<Art>) {
    let run = sandbox.succeeds(&format!("patch --demo --sprites art -o out.sfc {more}"));
    (run, Art::all(&open_modified(sandbox.read("out.sfc"))))
}

#[test]
fn unedited_pictures_change_no_byte_at_any_scale_or_in_any_form() {
    let sandbox = with_files(&[("notes.txt", vec![]), ("._000-dew-slime.png", vec![])]);
    sandbox.succeeds("sprites --demo -o art --scale 3");
    for form in Art::demo()[4].in_other_forms() {
        sandbox.write("art/004-honey-slime.png", form);
        assert!(patched(&sandbox, "").0.stderr.contains("change nothing"));
        assert!(sandbox.read("out.sfc") == DEMO);
    }
}

#[test]
fn a_recoloured_monster_gets_a_palette_of_its_own_whatever_the_files_form() {
    let mut expected = Art::demo();
    expected[13] = expected[13].recoloured(DEW, RED);
    for form in expected[13].in_other_forms() {
        let (run, found) = patched(&with_files(&[("013-tar-slime.PNG", form)]), "");
        assert!(found == expected);
        assert!(run.stderr.contains("Tar Slime now has palette 2") && !run.stderr.contains("redrawn"), "{run:?}");
    }
}

#[test]
fn a_key_colour_or_a_clear_number_past_the_palette_is_clear_and_a_rectangle_is_refused() {
    const MAGENTA: Colour = [255, 0, 255, 255];
    let is_inside = |at: usize| (4..12).contains(&(at % 16)) && (4..12).contains(&(at / 16));
    let square = Art { width: 16, pixels: (0..256).map(|at| if is_inside(at) { GREEN } else { CLEAR }).collect() };
    let samples = |inside: &[u8], outside: &[u8]| -> Vec<u8> {
        (0..256).flat_map(|at| if is_inside(at) { inside } else { outside }).copied().collect()
    };
    let indexed = |palette: &[u8], opacities: &[u8], numbers: Vec<u8>| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 16, 16);
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(palette);
        if !opacities.is_empty() {
            encoder.set_trns(opacities);
        }
        encoder.write_header().unwrap().write_image_data(&numbers).unwrap();
        file
    };
    let palette = [255, 0, 255, 0, 255, 0];
    for file in [
        square.encoded(ColorType::Rgb, BitDepth::Eight, &[], &samples(&GREEN[..3], &MAGENTA[..3])),
        square.recoloured(CLEAR, MAGENTA).png(),
        indexed(&palette, &[], samples(&[1], &[0])),
        indexed(&[0, 255, 0, 0, 255, 0], &[], samples(&[1], &[0])),
        indexed(&palette, &[&[255; 255][..], &[0]].concat(), samples(&[1], &[255])),
        indexed(&palette, &[], samples(&[1], &[255])),
    ] {
        assert!(patched(&with_files(&[("000.png", file)]), "").1[0] == square);
    }
    for (file, cause) in [
        (square.recoloured(CLEAR, MAGENTA).painted(255, RED).png(), "solid rectangle"),
        (square.mapped(|_| RED).png(), "solid rectangle"),
        (indexed(&palette, &[0], samples(&[7], &[0])), "x 4, y 4 has colour 7, which is not in its palette"),
    ] {
        with_files(&[("000.png", file)]).run("patch --demo --sprites art -o out.sfc").refused(&["000.png", cause]);
    }
}

#[test]
fn diff_names_the_monsters_that_look_different_and_keeps_its_exit_status() {
    let slime = &Art::demo()[0];
    let changed = |sandbox: &Sandbox, options: &str, code| {
        column(&sandbox.run(&format!("diff --demo {options} --format json")).json(code)["pictures"], "id")
    };
    let redrawn = with_files(&[("000.png", slime.upside_down().png())]);
    assert_eq!(changed(&redrawn, "--sprites art", 0), json!([0, 4, 13, 21]));
    assert_eq!(changed(&redrawn, "--sprites art --table items", 0), json!([]));
    let text = redrawn.succeeds("diff --demo --sprites art").stdout;
    assert!(text.contains("monsters that look different: Dew Slime (0); Honey Slime (4); Tar Slime (13);"), "{text}");

    // The picture is packed anew, but only one of its monsters has other colours.
    let recoloured = with_files(&[("013.png", slime.recoloured(DEW, RED).png())]);
    assert_eq!(changed(&recoloured, "--sprites art", 1), json!([13]));
    recoloured.write("edits.yaml", "tables: {monsters: [{id: 0, palette: 1}, {id: 1, hp: 5}]}");
    assert_eq!(changed(&recoloured, "--edits edits.yaml", 1), json!([0]));
}

#[test]
fn a_palette_that_no_other_monster_needs_is_changed_where_it_is() {
    let mut expected = Art::demo();
    for id in [0, 13] {
        expected[id] = expected[id].recoloured(DEW, RED);
    }
    let (run, found) = patched(&with_files(&[("0.png", expected[0].png()), ("13.png", expected[13].png())]), "");
    assert!(found == expected && !run.stderr.contains("palette"), "{run:?}");
}

#[test]
fn a_redrawn_picture_names_the_other_monsters_and_they_keep_their_colours() {
    let mut expected = Art::demo();
    let recoloured = expected[21].recoloured(HONEY, GREEN);
    expected[21] = recoloured.clone();
    for id in [0, 4, 13, 21] {
        expected[id] = expected[id].painted(BODY, RED).upside_down();
    }
    let (run, found) = patched(&with_files(&[("000.png", expected[0].png()), ("021.png", recoloured.png())]), "");
    assert!(found == expected);
    assert!(run.stderr.contains("also changes Honey Slime (4), Tar Slime (13), Royal Slime (21)"), "{run:?}");
}

#[test]
fn two_files_may_redraw_one_picture_only_if_they_agree() {
    let demo = Art::demo();
    let (dew, honey) = (demo[0].painted(0, RED), demo[4].painted(0, GREEN));
    let sandbox = with_files(&[("000.png", dew.png()), ("004.png", honey.png())]);
    let found = patched(&sandbox, "").1;
    assert!(found[0] == dew && found[4] == honey);
    sandbox.write("art/004.png", demo[4].painted(1, GREEN).png());
    sandbox.run("patch --demo --sprites art -o out.sfc").refused(&["000.png and ", "004.png", "outlines differ"]);
}

#[test]
fn an_added_monster_gets_new_colours_and_an_unedited_file_does_not_undo_an_edit() {
    let mut expected = Art::demo();
    expected.push(expected[0].recoloured(DEW, GREEN));
    let sandbox = with_files(&[("000.png", expected[0].png()), ("024-lime.png", expected[24].png())]);
    sandbox.write("new.yaml", "tables: {monsters: [{id: 0, palette: 1}, {id: 24, like: 13, name: Lime Slime}]}");
    expected[0] = expected[4].clone();
    assert!(patched(&sandbox, "--edits new.yaml").1 == expected);
}

#[test]
fn a_picture_changes_its_size_with_its_row_as_far_as_the_game_has_room() {
    let wyrm = &Art::demo()[18];
    let sandbox = with_files(&[("000.png", wyrm.png())]);
    sandbox.write("size.yaml", "tables: {sprite_sizes: [{id: 1, width: 10, height: 8}]}");
    let (run, found) = patched(&sandbox, "--edits size.yaml");
    assert!(found[0] == *wyrm && !run.stderr.contains("no longer"), "{run:?}");

    sandbox.write("art/000.png", Art { width: 144, pixels: vec![RED; 144 * 128] }.painted(0, CLEAR).png());
    sandbox.write("size.yaml", "tables: {sprite_sizes: [{id: 1, width: 18, height: 16}]}");
    sandbox.run("patch --demo --sprites art --edits size.yaml -o out.sfc").refused(&["3 palettes", "room for 8448"]);
}

#[test]
fn all_problems_are_listed_together_and_nothing_is_written() {
    let slime = &Art::demo()[0];
    let striped = Art { width: 16, pixels: (0..=255).map(|at: u8| [at % 16 * 8, 0, 0, 255]).collect() };
    let sandbox = with_files(&[
        ("000.png", striped.painted(0, CLEAR).png()),
        ("001.png", Art { width: 5, pixels: vec![RED; 15] }.png()),
        ("002.png", b"GIF89a".to_vec()),
        ("003.png", Art::demo()[3].encoded(ColorType::Grayscale, BitDepth::Eight, &[], &[0; 48 * 32])),
        ("004.png", slime.painted(BODY, [0, 0, 0, 128]).png()),
        ("005.png", Art { width: 5000, pixels: vec![RED; 5000] }.png()),
        ("013 copy.png", slime.png()),
        ("013.png", slime.png()),
        ("021.png", Art { width: 32, pixels: vec![CLEAR; 32 * 32] }.painted(33, RED).png()),
        ("099.png", slime.png()),
        ("slime.png", slime.png()),
    ]);
    let causes = [
        "10 problems",
        "000.png, table monsters, row 0: it has 16 colours",
        "row 1: it is 5 x 3 pixels",
        "row 2: it cannot be read as a PNG",
        "row 3: it has no transparency",
        "row 4: it has 1 partly transparent pixel, the first at x 7, y 10",
        "row 5: it is 5000 x 1 pixels, and the limit",
        "013 copy.png is for the same monster",
        "the pixel at x 1, y 1 differs",
        "slime.png: its name must start",
    ];
    let command = "patch --demo --sprites art -o out.sfc";
    sandbox.run(command).refused(&[&causes[..], &["row 99: no monster"]].concat());
    sandbox.write("bad.yaml", "tables: {monsters: [{id: 0, hp: -1}]}");
    sandbox.run(&format!("{command} --edits bad.yaml")).refused(&[&causes[1..], &["11 problems", "field hp"]].concat());
    assert!(!sandbox.path("out.sfc").exists());
}

#[test]
fn a_folder_without_pictures_is_refused_and_a_picture_is_never_written_over() {
    let sandbox = with_files(&[("000.bmp", vec![])]);
    sandbox.run("verify --demo --sprites art").refused(&["holds no .png file"]);
    sandbox.run("verify --demo --sprites missing").refused(&["cannot read missing"]);
    sandbox.write("art/000-dew-slime.png", Art::demo()[0].png());
    sandbox.run("sprites --demo --sprites art -o art --scale 2").refused(&["000-dew-slime.png"]);
}

#[test]
#[ignore = "needs the retail image and its hacks"]
fn every_real_picture_comes_back_unchanged_and_then_redrawn_in_new_colours() {
    for path in real_images() {
        let game = Lufia2::open(&path).unwrap();
        let monsters = game.monsters().unwrap();
        let apply = |pictures: &[Art]| {
            let mut sprites = Sprites::default();
            monsters
                .iter()
                .zip(pictures)
                .for_each(|(monster, art)| sprites.add(format!("{}.png", monster.id), art.png()));
            // These files have no marks, so a hack must be named as their base.
            let base = [Game::Lufia2(game.clone())];
            let bases = romdelve::games::Bases { earlier: &[], others: &base };
            base[0].with_edits_from(bases, &Edits::default(), Some(&sprites)).unwrap().game.into_lufia2().unwrap()
        };
        let old = Art::all(&game);
        assert!(apply(&old).image() == game.image(), "{path:?}");
        let new: Vec<Art> = old.iter().map(|art| art.upside_down().mapped(|[r, g, b, a]| [g, b, r, a])).collect();
        let edited = apply(&new);
        assert!(Art::all(&edited) == new, "{path:?}");
        let diff = Diff::between(&Game::Lufia2(game.clone()), &Game::Lufia2(edited.clone()), &["monsters"]).unwrap();
        assert_eq!(diff.pictures.len(), old.iter().zip(&new).filter(|(old, new)| old != new).count(), "{path:?}");
        assert!(edited.monster_scripts().unwrap() == game.monster_scripts().unwrap(), "{path:?}");
    }
}
