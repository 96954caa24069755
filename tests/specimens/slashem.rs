//! SLASH'EM and NetHack, in each layout.

use super::elf::{Build, Program};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Slashem,
    Nethack,
}

const NASTY_AND_STRONG: u32 = 0x0600_0000;

/// Name; level, speed, armour class and alignment; generation mask; attacks; second flag word.
type Row = (&'static str, [i8; 4], u16, &'static [[u8; 4]], u32);

/// Invented figures. The names that the rule or the search depend on are the games'.
const ROWS: [Row; 16] = [
    ("giant ant", [3, 18, 3, 0], 0x0083, &[[2, 0, 1, 4]], 0),
    ("(second)", [1, 17, 4, 0], 0x0002, &[[6, 7, 1, 3]], 0),
    ("No", [0, 1, 9, 0], 0x0005, &[], 0),
    ("grid bug", [0, 12, 9, 0], 0x0003, &[[2, 6, 1, 1]], 0),
    ("spark", [0, 12, 9, 0], 0x0841, &[[2, 6, 1, 1]], 0),
    ("leprechaun", [5, 12, 9, 0], 0x0004, &[[1, 20, 1, 2]], 0),
    ("brute", [6, 12, -1, -10], 0x0001, &[[254, 0, 4, 6]], NASTY_AND_STRONG),
    ("sage", [56, 12, 9, 0], 0x1001, &[[255, 241, 0, 0], [0; 4], [0, 18, 0, 0]], 0),
    ("swarm", [2, 12, 9, 20], 0x2000, &[[2, 0, 1, 1]], 0),
    ("ember", [2, 12, 9, 0], 0x0402, &[[12, 2, 1, 23]], 0),
    ("twin", [1, 12, 9, 0], 0x0201, &[], 0),
    ("twin", [2, 12, 9, 0], 0x0201, &[], 0),
    ("oddity", [49, 12, 9, 0], 0x0200, &[[99, 98, 1, 1]], 0),
    ("cherub", [40, 12, 0, 1], 0x0001, &[], 0),
    ("long worm tail", [0, 0, 9, 0], 0x0200, &[], 0),
    ("squire", [1, 12, 9, 0], 0x0000, &[], 0),
];

/// Worked out from the rule without this program.
pub const SLASHEM: [u8; 16] = [5, 3, 0, 1, 2, 4, 11, 28, 4, 4, 0, 1, 50, 41, 0, 0];
pub const NETHACK: [u8; 16] = [5, 3, 0, 1, 2, 4, 9, 28, 3, 4, 0, 1, 50, 41, 0, 0];

pub fn executable(variant: Variant, build: Build) -> Vec<u8> {
    with_stored(variant, build, if variant == Variant::Slashem { SLASHEM } else { NETHACK })
}

pub fn with_stored(variant: Variant, build: Build, stored: [u8; 16]) -> Vec<u8> {
    let word = build.word();
    let (second, size, flags_at, difficulty_at) = match (variant, word) {
        (Variant::Slashem, 8) => ("giant tick", 88, 72, None),
        (Variant::Slashem, _) => ("giant tick", 64, 56, None),
        (Variant::Nethack, 8) => ("killer bee", 72, 56, Some(66)),
        (Variant::Nethack, _) => ("killer bee", 56, 48, Some(54)),
    };
    let mut program = Program::new(build);
    // Another table mentions the first monster too.
    program.record("giant ant", word, &[]);
    for ((name, [level, speed, armor, alignment], generation, attacks, flags), stored) in ROWS.into_iter().zip(stored) {
        let figures = [1, level, speed, armor, 30, alignment].map(i8::cast_unsigned);
        let start = [&figures[..], &generation.to_le_bytes(), attacks.as_flattened()].concat();
        let (flags, stored) = (flags.to_le_bytes(), [stored]);
        let mut fields = vec![(word, &start[..]), (flags_at, &flags)];
        fields.extend(difficulty_at.map(|offset| (offset, &stored[..])));
        program.record(&name.replace("(second)", second), size, &fields);
    }
    program.record("", size, &[]);
    if variant == Variant::Slashem {
        program.constant(stored.map(|value| i32::from(value).to_le_bytes()).as_flattened());
    }
    program.link()
}
