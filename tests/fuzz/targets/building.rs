//! What a project is made of: its manifest, Tiled's maps and workbooks.

use romdelve::Game;
use romdelve::export::{Document, to_xlsx};
use romdelve::games::Bases;
use romdelve::games::lufia2::Edits;
use romdelve::games::lufia2::tiled::{Exporter, Maps};
use romdelve::games::project::{Files, MANIFEST, Project};

use super::demo::DEMO;
use super::edits::applies;
use super::{Target, accepted};

/// A manifest, beside one file of edits.
pub const PROJECT: Target = Target {
    name: "project",
    samples: || {
        vec![
            b"project: 1\nname: mint\nflags: {gate: 17, king: new}\nsteps: [edits: tables, {edits: tables/a.yaml}]"
                .into(),
        ]
    },
    run: |input| {
        let files = Files::from([(MANIFEST.into(), input.to_vec()), ("tables/a.yaml".into(), b"tables: {}".to_vec())]);
        accepted(Project::from_files(&files)).is_some_and(|project| !project.name().contains(['/', '\\']))
    },
};

/// A TMX file for the demo.
pub const TILED: Target = Target {
    name: "tiled",
    samples: || [3, 7].map(|map| Exporter::new(&DEMO).files(map, "map").unwrap().swap_remove(0).1).into(),
    run: |input| {
        let mut maps = Maps::default();
        maps.add("map.tmx", input.to_vec());
        accepted(Game::Lufia2(DEMO.clone()).with_maps_from(Bases::default(), &maps)).is_some()
    },
};

/// The XML of a workbook's one sheet. The rest of the file stays sound, or its checksums would stop every mutation.
pub const WORKBOOK: Target = Target {
    name: "workbook",
    samples: || vec![parts().iter().find(|(name, _)| name == SHEET).unwrap().1.clone()],
    run: |input| {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (name, content) in parts() {
            zip.start_file(
                name,
                zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
            )
            .unwrap();
            std::io::Write::write_all(&mut zip, if name == SHEET { input } else { content }).unwrap();
        }
        let mut edits = Edits::default();
        edits.add("edits.xlsx", &zip.finish().unwrap().into_inner());
        applies(&edits)
    },
};

const SHEET: &str = "xl/worksheets/sheet1.xml";

fn parts() -> &'static [(String, Vec<u8>)] {
    static PARTS: std::sync::LazyLock<Vec<(String, Vec<u8>)>> = std::sync::LazyLock::new(|| {
        let game = Game::Lufia2(DEMO.clone());
        let document = Document::extract(&game, &game.choose_tables(&["cave_blue_chests"]).unwrap()).unwrap();
        let mut zip = zip::ZipArchive::new(std::io::Cursor::new(to_xlsx(&document, &game).unwrap())).unwrap();
        let count = zip.len();
        let part = |index| {
            let mut entry = zip.by_index(index).unwrap();
            (entry.name().unwrap().to_string(), std::io::read_to_string(&mut entry).unwrap().into_bytes())
        };
        (0..count).map(part).collect()
    });
    &PARTS
}
