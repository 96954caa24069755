//! An export changes only what was edited in it, whichever image it is applied to.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use memchr::memmem;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;
use romdelve::Game;
use romdelve::games::Bases;
use romdelve::games::lufia2::Edits;
use serde_json::{Value, json};

use super::{changes, image};
use crate::support::*;

const FORMATS: [&str; 3] = ["yaml", "json", "csv"];
/// A table, a field, and that field's offset and size in a record, which starts with its name. From the fact sheet.
const FIELDS: [(&str, &str, usize, usize); 9] = [
    ("monsters", "level", 13, 1),
    ("monsters", "hp", 17, 2),
    ("monsters", "mp", 19, 2),
    ("monsters", "attack", 21, 2),
    ("monsters", "agility", 25, 1),
    ("monsters", "experience", 29, 2),
    ("monsters", "gold", 31, 2),
    ("spells", "mp", 12, 1),
    ("spells", "price", 15, 2),
];

/// A number in a table.
#[derive(Debug, Clone)]
struct Cell {
    table: &'static str,
    id: usize,
    field: &'static str,
    /// Bytes that occur where its record starts.
    landmark: Vec<u8>,
    offset: usize,
    size: usize,
}

impl Cell {
    /// A table that has moved leaves its old self behind, at a lower offset.
    fn set(&self, image: &mut [u8], value: u16) {
        let at = memmem::rfind(image, &self.landmark).unwrap() + self.offset;
        image[at..at + self.size].copy_from_slice(&value.to_le_bytes()[..self.size]);
    }

    fn fitted(&self, value: u16) -> u16 {
        if self.size == 1 { value & 0xFF } else { value }
    }
}

/// An image, with every file that `extract` writes for it.
struct Original {
    image: Vec<u8>,
    files: BTreeMap<String, String>,
    cells: Vec<Cell>,
}

impl Original {
    fn new(image: Vec<u8>) -> Self {
        let sandbox = Sandbox::with("game.sfc", &image);
        FORMATS.iter().for_each(|format| drop(sandbox.succeeds(&format!("extract game.sfc --format {format} -o all"))));
        let names = std::fs::read_dir(sandbox.path("all")).unwrap().map(|entry| entry.unwrap().file_name());
        let read = |name: String| (name.clone(), sandbox.text(&format!("all/{name}")));
        let files: BTreeMap<_, _> = names.map(|name| read(name.into_string().unwrap())).collect();

        let mut cells = Vec::new();
        for (table, field, offset, size) in FIELDS {
            let document: Value = serde_json::from_str(&files[&format!("{table}.json")]).unwrap();
            let width = if table == "monsters" { 13 } else { 8 };
            for (id, row) in rows(&document["tables"][table]).enumerate() {
                let landmark = format!("{:width$}", row["name"].as_str().unwrap()).into_bytes();
                if memmem::find_iter(&image, &landmark).count() == 1 {
                    cells.push(Cell { table, id, field, landmark, offset, size });
                }
            }
        }
        assert!(cells.len() > 150);
        Self { image, files, cells }
    }

    /// The whole export in `format`, with these cells changed by other programs than romdelve.
    fn edited(&self, format: &str, cells: &[(&Cell, u16)]) -> Edits {
        let mut edits = Edits::default();
        for (name, text) in &self.files {
            let Some(table) = name.strip_suffix(&format!(".{format}")) else { continue };
            let mut text = text.clone();
            for &(cell, value) in cells.iter().filter(|(cell, _)| cell.table == table) {
                text = if format == "csv" { in_sheet(&text, cell, value) } else { in_document(&text, cell, value) };
            }
            edits.add(name, text.as_bytes());
        }
        edits
    }

    /// Makes a random hack of `start`, edits the export at random, and expects the hack with just those edits.
    fn assert_edits_carry_over(&self, start: &[u8], cases: u32) {
        let picks = || prop::collection::vec(any::<(Index, u16)>(), 1..40);
        let pick = |&(index, value): &(Index, u16)| {
            let cell = index.get(&self.cells);
            (cell, cell.fitted(value))
        };
        let original = [Game::Lufia2(open_modified(self.image.clone()))];
        let holds = |(hacked, edited): (Vec<_>, Vec<_>)| {
            let mut hack = start.to_vec();
            hacked.iter().map(pick).for_each(|(cell, value)| cell.set(&mut hack, value));
            let edited: Vec<(&Cell, u16)> = edited.iter().map(pick).collect();

            let (mut expected, mut edited_original) = (hack.clone(), self.image.clone());
            edited.iter().for_each(|&(cell, value)| cell.set(&mut edited_original, value));
            for &(cell, value) in &edited {
                // To type the value that a cell has is no edit.
                let at = memmem::find(&self.image, &cell.landmark).unwrap() + cell.offset;
                if edited_original[at..at + cell.size] != self.image[at..at + cell.size] {
                    cell.set(&mut expected, value);
                }
            }
            let hack = Game::Lufia2(open_modified(hack));
            for format in FORMATS {
                let bases = Bases { earlier: &original, others: &[] };
                let result = hack.with_edits_from(bases, &self.edited(format, &edited), None).unwrap().game;
                prop_assert_eq!(changes(&expected, result.image()), [], "{}", format);
            }
            Ok(())
        };
        TestRunner::new(seeded(cases)).run(&(picks(), picks()), holds).unwrap();
    }
}

fn in_document(text: &str, cell: &Cell, value: u16) -> String {
    let mut document: Value = serde_yaml::from_str(text).unwrap();
    document["tables"][cell.table][cell.id][cell.field] = value.into();
    if text.starts_with('{') { document.to_string() } else { serde_yaml::to_string(&document).unwrap() }
}

fn in_sheet(text: &str, cell: &Cell, value: u16) -> String {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let mut lines: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
    let column = lines[0].iter().position(|heading| heading == cell.field).unwrap();
    lines[1 + cell.id][column] = value.to_string();
    let mut writer = csv::Writer::from_writer(Vec::new());
    lines.iter().for_each(|line| writer.write_record(line).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

static PLAIN_DEMO: LazyLock<Original> = LazyLock::new(|| Original::new(DEMO.to_vec()));

#[test]
fn a_random_edit_to_an_export_of_the_demo_changes_nothing_else_in_a_random_hack() {
    PLAIN_DEMO.assert_edits_carry_over(DEMO, 8);
}

#[test]
fn a_random_edit_changes_nothing_else_in_a_hack_with_new_rows_scripts_and_dialogue() {
    let mint = Edits::from_yaml(include_str!("../../../fixtures/hack/mint.yaml"));
    let hack = DEMO_GAME.with_edits(&mint).unwrap().game;
    let lines = ["say \"A line more.\"", "say \"And another.\" end"];
    let hack = with_tables(&hack, json!({"event_scripts": [{"id": 6, "script": lines}]})).unwrap().game;
    PLAIN_DEMO.assert_edits_carry_over(hack.image(), 4);
}

#[test]
#[ignore = "needs lufia2.sfc and an Archipelago seed"]
fn a_random_edit_to_the_retail_export_changes_nothing_else_in_a_seed_or_an_unlisted_hack() {
    let retail = Original::new(real_bytes("lufia2.sfc"));
    retail.assert_edits_carry_over(&real_bytes("archipelago/changed.sfc"), 3);
    let tables = json!({
        "messages": [{"id": 95, "text": "A longer text than\nthe one that was here,\nso that the map's\nscripts move."}],
        "shops": [{"id": 1, "items": Vec::from_iter(2..22)}],
        "cave_rules": [{"id": 0, "blue": 20}],
    });
    retail.assert_edits_carry_over(with_tables(&real_game("lufia2.sfc"), tables).unwrap().game.image(), 3);
}

/// A sandbox with `hack.sfc` and `hack.bps`, in which Dusk Moth has 99 HP and 98 MP, and the demo's export in `all`.
fn with_hack_and_export(format: &str) -> Sandbox {
    let sandbox = Sandbox::with_hack(&[(demo_offset("Dusk Moth") + 17, &[99, 0, 98])]);
    sandbox.succeeds("patch --demo hack.sfc -o hack.bps");
    sandbox.succeeds(&format!("extract --demo --table monsters,messages --format {format} -o all"));
    sandbox
}

fn replace(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let text = sandbox.text(file);
    assert!(text.contains(old), "{old:?} is not in {text}");
    sandbox.write(file, text.replacen(old, new, 1));
}

#[test]
fn where_the_hack_and_the_edit_change_one_field_the_edit_wins_with_a_note() {
    let sandbox = with_hack_and_export("yaml");
    replace(&sandbox, "all/monsters.yaml", " hp: 17\n", " hp: 50\n");
    let run = sandbox.run("extract --demo --patch hack.bps --edits all --table monsters --format json");
    assert_has(row(&run.json(0)["tables"], "monsters", 1), json!({"hp": 50, "mp": 98}));
    assert!(run.stderr.contains("row 1, field hp: the hack has changed it too; your 50 replaces its 99"), "{run:?}");
}

#[test]
fn an_export_whose_image_is_not_in_hand_is_refused_until_that_is_given() {
    for format in FORMATS {
        let sandbox = with_hack_and_export(format);
        sandbox.succeeds(&format!("extract hack.sfc --allow-modified --table monsters --format {format} -o theirs"));
        replace(&sandbox, &format!("theirs/monsters.{format}"), "Dew Slime", "Dew Slims");
        let words = ["theirs/monsters", "exported from another image", &md5(&sandbox.read("hack.sfc")), "--base"];
        sandbox.run("patch --demo --edits theirs -o out.sfc").refused(&words);
        assert!(!sandbox.path("out.sfc").exists());
        let result = image(&sandbox, "--demo --edits theirs --base hack.sfc");
        assert_eq!(changes(DEMO, &result), [(demo_offset("Dew Slime") + 8, b's')], "{format}");
    }
}

#[test]
fn a_sheets_mark_survives_sorting_and_deleted_rows_and_columns() {
    let sandbox = with_hack_and_export("csv");
    let mark = sandbox.text("all/monsters.csv");
    let mark = mark.trim_end().rsplit(',').next().unwrap();
    sandbox.write("monsters.csv", format!("#source,hp,id\n{mark},17,1\n{mark},9,0\n"));
    let result = image(&sandbox, "--demo --patch hack.bps --edits monsters.csv");
    assert_eq!(changes(&sandbox.read("hack.sfc"), &result), [(demo_offset("Dew Slime") + 17, 9)]);
    // Without a mark, each value is meant.
    sandbox.write("monsters.csv", "hp,id\n17,1\n");
    let result = image(&sandbox, "--demo --patch hack.bps --edits monsters.csv");
    assert_eq!(changes(&sandbox.read("hack.sfc"), &result), [(demo_offset("Dusk Moth") + 17, 17)]);
}

#[test]
fn an_unedited_export_is_no_rival_to_other_edits() {
    let sandbox = with_hack_and_export("yaml");
    sandbox.write("mine.yaml", "tables: {monsters: [{id: 1, hp: 5}]}");
    let wanted = [(demo_offset("Dusk Moth") + 17, 5)];
    assert_eq!(changes(DEMO, &image(&sandbox, "--demo --edits all --edits mine.yaml")), wanted);
    sandbox.succeeds("extract --demo --table monsters --format csv -o all");
    replace(&sandbox, "all/monsters.csv", ",17,", ",5,");
    assert_eq!(changes(DEMO, &image(&sandbox, "--demo --edits all")), wanted);
}

#[test]
fn an_id_or_a_name_means_what_it_meant_before_the_edits() {
    let swap = json!({"monsters": [
        {"id": "Dew Slime", "name": "Dusk Moth", "hp": 99},
        {"id": "Dusk Moth", "name": "Dew Slime"},
    ]});
    let monsters = with_tables(&DEMO_GAME, swap).unwrap().game.monsters().unwrap();
    assert_eq!([0, 1].map(|id| (&*monsters[id].name, monsters[id].hp)), [("Dusk Moth", 99), ("Dew Slime", 17)]);

    let old = DEMO_GAME.messages().unwrap();
    let last = old.last().unwrap();
    let speaker = DEMO_GAME.event_scripts().unwrap().iter().position(|it| old[0].key.starts_with(&it.key)).unwrap();
    let both = json!({
        "event_scripts": [{"id": speaker, "script": ["brightness 17", "end"]}],
        "messages": [{"id": last.id, "text": "Hello"}],
    });
    let new = with_tables(&DEMO_GAME, both).unwrap().game.messages().unwrap();
    assert!(new.len() < old.len());
    assert_eq!((&new[new.len() - 1].key, &*new[new.len() - 1].text), (&last.key, "Hello"));
}

#[test]
fn a_message_of_an_export_is_found_in_a_hack_that_has_shifted_its_id() {
    let sandbox = with_hack_and_export("csv");
    let old = DEMO_GAME.messages().unwrap();
    let last = old.last().unwrap();
    sandbox
        .write("more.yaml", "tables: {event_scripts: [{id: 6, script: ['say \"A\"', 'say \"B\"', 'say \"C\" end']}]}");
    sandbox.succeeds("patch --demo --edits more.yaml -o more.bps");
    replace(&sandbox, "all/messages.csv", last.text.lines().next().unwrap(), "Hello");

    let hack = open_modified(image(&sandbox, "--demo --patch more.bps")).messages().unwrap();
    let new = open_modified(image(&sandbox, "--demo --patch more.bps --edits all")).messages().unwrap();
    let changed: Vec<_> = hack.iter().zip(&new).filter(|(old, new)| old != new).map(|(_, new)| new).collect();
    assert!(matches!(changed[..], [only] if only.key == last.key && only.id != last.id), "{changed:?}");
}

#[test]
fn a_picture_that_was_not_edited_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("sprites --demo -o art");
    // Monster 0 takes the colours of monster 4, which has the same drawing.
    sandbox.write("new/000.png", sandbox.read("art/004-honey-slime.png"));
    let hack = image(&sandbox, "--demo --sprites new");
    assert!(hack != DEMO);
    sandbox.succeeds("patch --demo --sprites new -o hack.bps");
    assert!(image(&sandbox, "--demo --patch hack.bps --sprites art") == hack);
    sandbox.write("hack.sfc", &hack);
    assert!(image(&sandbox, "hack.sfc --allow-modified --sprites art") == hack);
}

#[test]
#[ignore = "needs the game and its hacks"]
fn retails_export_undoes_nothing_in_a_known_hack() {
    let sandbox = Sandbox::with("retail.sfc", real_bytes("lufia2.sfc"));
    sandbox.succeeds("extract retail.sfc --format csv -o sheets");
    sandbox.succeeds("sprites retail.sfc -o art");
    for path in real_images().skip(1) {
        let hack = std::fs::read(&path).unwrap();
        sandbox.write("hack.sfc", &hack);
        sandbox.run("patch hack.sfc --edits sheets -o out.sfc").refused(&["from another image (usa,", "--base"]);
        assert!(image(&sandbox, "hack.sfc --edits sheets --sprites art --base retail.sfc") == hack, "{path:?}");
        assert!(image(&sandbox, "hack.sfc --sprites art") == hack, "{path:?}");
    }
}

#[test]
#[ignore = "needs the game and its hacks"]
fn an_edited_hack_is_a_modified_image_of_that_hack() {
    for path in real_images() {
        let game = open_modified(std::fs::read(&path).unwrap());
        let new = game.monsters().unwrap().last().unwrap().id + 1;
        let edited = with_tables(&game, json!({"monsters": [{"id": 0, "hp": 777}, {"id": new, "like": 0}]})).unwrap();
        for found in [edited.game.verification(), open_modified(edited.game.image().to_vec()).verification()] {
            assert_eq!((found.status, &found.release), (romdelve::Status::Modified, &game.verification().release));
        }
    }
    assert_eq!(open_modified(real_bytes("archipelago/default.sfc")).verification().release.as_deref(), Some("usa"));
}
