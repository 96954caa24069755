//! An SNES dump, from its wrapping to its scripts and pictures.

use std::ops::Range;
use std::sync::LazyLock;

use romdelve::diff::Diff;
use romdelve::export::Sheet;
use romdelve::games::lufia2::{Edits, Lufia2};
use romdelve::{Dump, Error, Game, Status, Trust, report};

use super::damage::{choices, damaged};
use super::demo::{BANK, DEMO, extracted, reopen, used_in};
use super::{Target, accepted};
use crate::specimens::{interleaved, zip};

/// Damages the header and the anchors, and then dumps the image as a copier might.
pub const DUMP: Target = Target {
    name: "dump",
    samples: || [0, 1, 2, 4].map(|form| vec![form, 0, 0, 0]).into(),
    run: |input| {
        static FRAMING: LazyLock<Vec<Range<usize>>> = LazyLock::new(|| used_in(&[0, 1]));
        let ([form, low, middle, high], changes) = choices(input);
        let length = u32::from_le_bytes([low, middle, high, 0]) as usize % (32 * BANK);
        let mut file = damaged(DEMO.image(), &FRAMING, changes);
        if form & 1 != 0 {
            file = interleaved(&file);
        }
        if form & 2 != 0 {
            file.resize(file.len() + length, low);
        }
        if form & 4 != 0 {
            file.splice(..0, [low; 512]);
        }
        if form & 8 != 0 {
            file.truncate(length);
        }
        judge(file).is_some_and(|game| game.tables().iter().filter_map(|table| accepted(table.place())).count() > 0)
    },
};

/// The zip holds only the demo's first bank, to stay small.
pub const ZIP: Target = Target {
    name: "zip",
    samples: || vec![zip(&[("readme", b"Enjoy!"), ("games/demo.sfc", &DEMO.image()[..BANK])])],
    run: |input| judge(input.to_vec()).is_some(),
};

fn judge(file: Vec<u8>) -> Option<Game> {
    let dump = accepted(Dump::from_bytes(file))?;
    let is_verified = dump.verification().status == Status::Verified;
    let game = accepted(dump.open(Trust::AllowModified))?;
    assert_eq!(is_verified, game.image() == DEMO.image());
    Some(game)
}

/// Damages the tables and the code that points at them, reads them all, and then uses one.
pub const TABLES: Target = Target {
    name: "tables",
    samples: || [0, 1, 2, 6, 10].map(|usage| vec![usage, 3, 0]).into(),
    run: |input| {
        static TABLES: LazyLock<Vec<Range<usize>>> = LazyLock::new(|| used_in(&[1, 0x14, 0x16, 0x17, 0x16, 0x17]));
        let ([usage, table, cut], changes) = choices(input);
        let mut image = damaged(DEMO.image(), &TABLES, changes);
        if let Some(cut) = cut.checked_sub(192) {
            image.truncate((0x16 + usize::from(cut % 2)) * BANK + usize::from(cut) * 47);
        }
        let Some(lufia2) = reopen(image) else { return false };
        let game = Game::Lufia2(lufia2.clone());
        let mut tables = game.tables();
        // Its odds take longer than all the other tables together.
        tables.retain(|table| table.name() != "cave_floors" || usage % 8 == 0);
        let read: Vec<_> = tables.iter().filter_map(|table| Some((table.name(), accepted(table.rows())?))).collect();
        let Some((name, rows)) = read.get(usize::from(table) % read.len().max(1)) else { return false };
        match usage % 32 {
            _ if usage == 1 => drop(accepted(report::html(&lufia2, Some(&DEMO)))),
            2..6 => drop(Diff::between(&Game::Lufia2(DEMO.clone()), &game, &[name]).unwrap()),
            6..10 => drop(Sheet::for_programs(rows).and_then(|sheet| sheet.to_csv()).unwrap()),
            10..20 => writes_back_unchanged(&lufia2, &extracted(&game, name).unwrap()),
            _ => {}
        }
        read.len() == tables.len()
    },
};

fn writes_back_unchanged(game: &Lufia2, yaml: &str) {
    match game.with_edits(&Edits::from_yaml(yaml)) {
        Ok(edited) => assert!(edited.game.image() == game.image(), "an unedited table changed the image"),
        Err(error) => panic!("an unedited table was refused: {error}"),
    }
}

/// The input is a monster's record, with its scripts. They are listed, and run to find its weaknesses and attacks.
pub const SCRIPTS: Target = Target {
    name: "scripts",
    samples: || {
        let table = &DEMO.image()[*MONSTERS..];
        let starts = table.as_chunks().0[..DEMO.monsters().unwrap().len()].iter().copied().map(u16::from_le_bytes);
        let starts: Vec<usize> = starts.map(usize::from).collect();
        starts.windows(2).map(|pair| table[pair[0]..pair[1]].to_vec()).collect()
    },
    run: |input| {
        const FREE_SPACE: u16 = 0x4000;
        let mut image = DEMO.image().to_vec();
        image[*MONSTERS + 2..][..2].copy_from_slice(&FREE_SPACE.to_le_bytes());
        image[*MONSTERS + usize::from(FREE_SPACE)..].iter_mut().zip(input).for_each(|(old, new)| *old = *new);
        reopen(image).is_some_and(|game| {
            let attacks = accepted(game.monster_attacks());
            for chances in attacks.iter().flatten().filter_map(|monster| monster.attacks.as_ref()) {
                assert!((chances.iter().map(|attack| attack.chance).sum::<f64>() - 1.0).abs() < 1e-9);
            }
            accepted(game.monster_scripts()).and(accepted(game.monster_weaknesses())).and(attacks).is_some()
        })
    },
};

static MONSTERS: LazyLock<usize> =
    LazyLock::new(|| Game::Lufia2(DEMO.clone()).table("monsters").unwrap().place().unwrap().unwrap().offset);

const RESOURCES: usize = 0x15 * BANK;

/// The input is the stream of every resource. It ends the image, so that it can run off the end.
pub const DECOMPRESSOR: Target = Target {
    name: "decompressor",
    samples: || {
        let table = &DEMO.image()[RESOURCES..];
        let entries = table.as_chunks().0[..DEMO.resource_count()].iter();
        let starts: Vec<usize> = entries.map(|&[low, high, _]| u16::from_le_bytes([low, high]).into()).collect();
        starts.windows(2).map(|pair| table[pair[0]..pair[1]].to_vec()).collect()
    },
    run: |input| {
        let mut image = [DEMO.image(), input].concat();
        let entry = &(DEMO.image().len() - RESOURCES).to_le_bytes()[..3];
        image[RESOURCES..][..3 * DEMO.resource_count()].copy_from_slice(&entry.repeat(DEMO.resource_count()));
        let game = reopen(image).unwrap();
        match game.resource(0) {
            Ok(bytes) => assert_eq!(bytes.len().to_le_bytes()[..2], input[..2]),
            Err(Error::Damaged { .. }) => return false,
            Err(error) => panic!("{error}"),
        }
        let monsters = game.monsters().unwrap();
        accepted(game.sprite(&monsters[input.len() % monsters.len()]));
        true
    },
};
