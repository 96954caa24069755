//! An SNES dump, from its wrapping to its compressed pictures.

use std::ops::Range;
use std::sync::LazyLock;

use romdelve::{Dump, Error, Game, Status, Trust};

use super::damage::{choices, damaged};
use super::demo::{BANK, DEMO, changed, used_in};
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
        let game = changed(image);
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
