//! Lufia II's tables and battle scripts, and what is made from them.

use std::ops::Range;
use std::sync::LazyLock;

use romdelve::Game;
use romdelve::diff::Diff;
use romdelve::export::Sheet;
use romdelve::games::lufia2::Edits;
use romdelve::games::lufia2::guide;
use romdelve::games::lufia2::lookup::Lookup;

use super::damage::{choices, damaged, overwritten};
use super::demo::{BANK, DEMO, DEMO_GAME, changed, extracted, used_in};
use super::{Target, accepted};

/// The tables, twice over, and the code that points at them.
static ALL_TABLES: LazyLock<Vec<Range<usize>>> = LazyLock::new(|| used_in(&[1, 0x14, 0x16, 0x17, 0x16, 0x17]));

/// A table's name, and where to damage it: as often in its own bytes as anywhere else.
type Aim = (&'static str, Vec<Range<usize>>);

static AIMS: LazyLock<Vec<Aim>> = LazyLock::new(|| {
    let tables = DEMO.tables();
    let starts: Vec<Option<usize>> = tables.iter().map(|table| table.place().unwrap().map(|it| it.offset)).collect();
    let aim = |index: usize| {
        // A derived table is listed after the one that it is made from.
        let start = *starts[..=index].iter().flatten().last().unwrap();
        let next_start = starts.iter().flatten().copied().filter(|&other| other > start).min();
        let end_of_data = ALL_TABLES.iter().map(|used| used.end).filter(|&end| end > start).min().unwrap();
        let own = start..next_start.map_or(end_of_data, |next| next.min(end_of_data));
        ALL_TABLES.iter().flat_map(|other| [own.clone(), other.clone()]).collect()
    };
    tables.iter().enumerate().map(|(index, table)| (table.name(), aim(index))).collect()
});

const COMPARE: u8 = 1;
const WRITE_CSV: u8 = 2;
const WRITE_BACK: u8 = 3;

/// Damages one table or what it rests on, reads it, and perhaps uses it.
pub const TABLES: Target = Target {
    name: "tables",
    samples: || {
        let each_table = (0..AIMS.len() as u8).map(|table| vec![0, table, 0]);
        each_table.chain([COMPARE, WRITE_CSV, WRITE_BACK].map(|usage| vec![usage, 3, 0])).collect()
    },
    run: |input| {
        let ([usage, table, cut], changes) = choices(input);
        let (name, aim) = &AIMS[usize::from(table) % AIMS.len()];
        let mut image = damaged(DEMO.image(), aim, changes);
        if let Some(cut) = cut.checked_sub(192) {
            image.truncate((0x16 + usize::from(cut % 2)) * BANK + usize::from(cut) * 47);
        }
        let game = Game::Lufia2(changed(image));
        let Some(rows) = accepted(game.table(name).unwrap().rows()) else { return false };
        match usage % 16 {
            COMPARE => drop(Diff::between(&*DEMO_GAME, &game, &[name]).unwrap()),
            WRITE_CSV => drop(Sheet::for_programs(&rows).and_then(|sheet| sheet.to_csv()).unwrap()),
            WRITE_BACK => writes_back_unchanged(&game, name),
            _ => {}
        }
        true
    },
};

fn writes_back_unchanged(game: &Game, table: &str) {
    match game.with_edits(&Edits::from_yaml(&extracted(game, table).unwrap())) {
        Ok(edited) => assert!(edited.game.image() == game.image(), "an unedited table changed the image"),
        Err(error) => panic!("an unedited table was refused: {error}"),
    }
}

/// Damages any tables, and makes what needs them all: a page of `show`, or for the choice 0 the whole guide.
pub const PAGES: Target = Target {
    name: "pages",
    samples: || [0, 3, 40, 87, 95].map(|choice| vec![choice]).into(),
    run: |input| {
        let ([choice], changes) = choices(input);
        let game = changed(damaged(DEMO.image(), &ALL_TABLES, changes));
        if choice == 0 {
            return accepted(guide::html(&game, Some(&DEMO))).is_some();
        }
        let lookup = Lookup::new(&game);
        let subject = lookup.subjects().iter().cycle().nth(choice.into());
        subject.is_some_and(|subject| accepted(lookup.page(subject)).is_some())
    },
};

static MONSTERS: LazyLock<usize> =
    LazyLock::new(|| DEMO_GAME.table("monsters").unwrap().place().unwrap().unwrap().offset);

/// Where the demo's monsters start, as distances from their table.
fn monster_distances() -> Vec<usize> {
    let words = &DEMO.image()[*MONSTERS..].as_chunks().0[..DEMO.monsters().unwrap().len()];
    words.iter().map(|&word| u16::from_le_bytes(word).into()).collect()
}

/// Two places in the free part of the monsters' bank, as distances from their table.
const IDLE_RECORD: u16 = 0x3F00;
const GIVEN_RECORD: u16 = 0x4000;

/// The demo with monster 1 at [`GIVEN_RECORD`]. All the others have no scripts, which every run would follow again.
static ONE_MONSTER: LazyLock<Vec<u8>> = LazyLock::new(|| {
    const STATS_SIZE: usize = 33;
    let distances = monster_distances();
    let stats = &DEMO.image()[*MONSTERS + distances[0]..][..STATS_SIZE];
    let mut pointers = vec![IDLE_RECORD.to_le_bytes(); distances.len()];
    pointers[1] = GIVEN_RECORD.to_le_bytes();
    // What follows the pointers would otherwise be taken for those of a hack's added monsters.
    pointers.resize(256, [0, 0]);
    let image = overwritten(DEMO.image(), *MONSTERS, pointers.as_flattened());
    overwritten(&image, *MONSTERS + usize::from(IDLE_RECORD), stats)
});

/// The input is a monster's record, with its scripts. They are listed, and run to find its weaknesses and attacks.
pub const SCRIPTS: Target = Target {
    name: "scripts",
    samples: || {
        let table = &DEMO.image()[*MONSTERS..];
        monster_distances().windows(2).map(|pair| table[pair[0]..pair[1]].to_vec()).collect()
    },
    run: |input| {
        let game = changed(overwritten(&ONE_MONSTER, *MONSTERS + usize::from(GIVEN_RECORD), input));
        let attacks = accepted(game.monster_attacks());
        for chances in attacks.iter().flatten().filter_map(|monster| monster.attacks.as_ref()) {
            assert!((chances.iter().map(|attack| attack.chance).sum::<f64>() - 1.0).abs() < 1e-9);
        }
        accepted(game.monster_scripts()).and(accepted(game.monster_weaknesses())).and(attacks).is_some()
    },
};
