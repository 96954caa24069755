//! A user's spec, and its character table.

use romdelve::edit::{Edited, Edits};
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
