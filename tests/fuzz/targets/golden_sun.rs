//! *Golden Sun*'s Huffman-coded text, and the tables that lead to it.

use std::ops::Range;
use std::sync::LazyLock;

use romdelve::games::golden_sun::{Arena, Random};
use romdelve::{Dump, Error, Trust};

use super::damage::{choices, damaged, stretches_in_use};
use super::{Target, accepted};
use crate::specimens::golden_sun::short_image;

static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(short_image);

/// The header and the text, which come first, are listed twice, to draw more of the damage.
static STRETCHES: LazyLock<Vec<Range<usize>>> =
    LazyLock::new(|| [0x80000, IMAGE.len()].into_iter().flat_map(|end| stretches_in_use(&IMAGE, 0..end)).collect());

pub const HUFFMAN: Target = Target {
    name: "huffman",
    samples: || vec![vec![10, 0, 20, 0]],
    run: |input| {
        let ([low, high, level, cut], changes) = choices(input);
        let number = u16::from_le_bytes([low, high]);
        let mut image = damaged(&IMAGE, &STRETCHES, changes);
        if let Some(stretch) = STRETCHES.get(usize::from(u8::MAX - cut)) {
            image.truncate(stretch.start + usize::from(number) % stretch.len());
        }
        let opened = Dump::from_bytes(image).and_then(|dump| dump.open(Trust::AllowModified)?.into_golden_sun());
        let Some(game) = accepted(opened) else { return false };
        let (formation, mut random) = (i32::from(number % 400), Random::new(number.into()));
        accepted(game.message(number));
        accepted(game.random_member(formation, &mut random));
        let arena = Arena::new(&[level % 99 + 1]).unwrap();
        let battles = [game.battle(formation, &mut random), game.arena_battle(&arena, &mut random)];
        let mut results = Vec::from(battles.map(|battle| battle.map(|battle| assert!(battle.enemies.len() <= 6))));
        results.push(game.tables().swap_remove(usize::from(level) % 5).rows().map(drop));
        results.push(game.enemies().map(drop));
        let errors: Vec<Error> = results.into_iter().filter_map(Result::err).collect();
        assert!(errors.iter().all(|error| matches!(error, Error::Damaged { .. })), "{errors:?}");
        errors.is_empty()
    },
};
