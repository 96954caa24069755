//! A user's spec, and its character table.

use romdelve::edit::{Edited, Edits};
use romdelve::find::{KnownRows, Search};
use romdelve::snes::Mapping;
use romdelve::spec::Spec;
use romdelve::{Dump, Game, Trust, export};

use super::{Target, accepted};

const IMAGE: &[u8] = include_bytes!("../../../fixtures/spec/turnip.sfc");
const EXAMPLE: &str = include_str!("../../../fixtures/spec/turnip.yaml");
const LETTERS: &[u8] = include_bytes!("../../../fixtures/spec/turnip.tbl");

pub const SPEC: Target = Target {
    name: "spec",
    samples: || vec![EXAMPLE.into()],
    run: |input| open(&String::from_utf8_lossy(input), LETTERS).is_some_and(|game| writes_back_unchanged(&game)),
};

const POND: &[u8] = include_bytes!("../../../fixtures/spec/pond.sfc");
const POND_SPEC: &str = include_str!("../../../fixtures/spec/pond.yaml");
const POND_EDITS: &str = include_str!("../../../fixtures/spec/pond-edits.yaml");
/// Where its code is, and its table with all that this leads to.
const POND_IN_USE: [std::ops::Range<usize>; 2] = [0..0x50, 0x1000..0x10A0];

/// The input is the parts of a cartridge that are in use, and then its spec, which has pointers, lists and routines.
pub const SPEC_AND_IMAGE: Target = Target {
    name: "spec_and_image",
    samples: || vec![POND_IN_USE.into_iter().flatten().map(|at| POND[at]).chain(POND_SPEC.bytes()).collect()],
    run: |input| {
        let (mut image, mut bytes) = (POND.to_vec(), input.iter().copied());
        POND_IN_USE.into_iter().flatten().zip(&mut bytes).for_each(|(at, byte)| image[at] = byte);
        let spec = Spec::from_yaml(&String::from_utf8_lossy(&Vec::from_iter(bytes)), &[]);
        let dump = accepted(Dump::from_bytes_with_spec(image, &spec));
        let Some(game) = dump.and_then(|dump| accepted(dump.open(Trust::AllowModified))) else { return false };
        if let Game::Spec(game) = &game {
            accepted(game.run("random", &[], 1, None));
            game.fields_at(0..POND.len());
            accepted(game.tile_sheets(Some(0)));
        }
        accepted(game.with_edits(&Edits::from_yaml(POND_EDITS)));
        writes_back_unchanged(&game)
    },
};

/// The input is a sheet of known rows, and also what every other search looks for.
pub const FIND: Target = Target {
    name: "find",
    samples: || vec![include_bytes!("../../../fixtures/spec/pond.csv").into()],
    run: |input| {
        let (text, image) = (String::from_utf8_lossy(input), [input, &POND[POND_IN_USE[1].clone()]].concat());
        let search = Search::new(&image, Mapping::HiRom);
        let numbers: Vec<i64> = input.iter().take(3).map(|&byte| (byte as i8).into()).collect();
        let word: String = text.chars().take(6).collect();
        let others = [search.values(&numbers, 8), search.column(&numbers), search.text(&word), search.bytes(&word)];
        for found in others.into_iter().filter_map(accepted).chain([search.pointers()]) {
            assert!(found.hits.iter().all(|hit| hit.offset < image.len()));
        }
        accepted(KnownRows::from_csv(&text).and_then(|known| search.rows(&known))).is_some()
    },
};

/// The input is the example's `.tbl` file. One item gets the name of another.
pub const CHARACTERS: Target = Target {
    name: "characters",
    samples: || vec![LETTERS.into(), b"93=T\n80=A\nB4B1=ur\n$A8=[icon],1\n*AF\nFE= \n/FF=<end>\n".into()],
    run: |input| {
        let Some(game) = open(EXAMPLE, input) else { return false };
        let names = |game: &Game| {
            let items = serde_json::to_value(game.table("items").unwrap().rows().unwrap()).unwrap();
            [0, 1].map(|id| items[id]["name"].as_str().unwrap().to_owned())
        };
        let [name, _] = names(&game);
        let edits = serde_json::json!({"tables": {"items": [{"id": 1, "name": name}]}});
        if let Some(Edited { game: edited, .. }) = accepted(game.with_edits(&Edits::from_yaml(&edits.to_string()))) {
            assert!(names(&edited)[1] == name || name.contains("<$"), "{name:?} does not read back");
        }
        writes_back_unchanged(&game)
    },
};

fn open(spec: &str, letters: &[u8]) -> Option<Game> {
    let spec = Spec::from_yaml(spec, &[("turnip.tbl", letters)]);
    accepted(accepted(Dump::from_bytes_with_spec(IMAGE.to_vec(), &spec))?.open(Trust::AllowModified))
}

/// Whether the tables can be read. Applying what they read must change nothing.
fn writes_back_unchanged(game: &Game) -> bool {
    let mut tables = game.tables();
    // Longer ones only slow the search.
    tables.retain(|table| table.rows().is_ok_and(|rows| rows.count() <= 100));
    if tables.is_empty() {
        return false;
    }
    let yaml = export::to_yaml(&export::Document::extract(game, &tables).unwrap()).unwrap();
    assert!(game.with_edits(&Edits::from_yaml(&yaml)).unwrap().game.image() == game.image());
    true
}
