//! Rogue, in each layout.

use super::elf::{Build, Program};

/// An executable with invented monsters: number N has level N + 1, armour class 5 - N and 100 N experience.
pub fn executable(release: &str, build: Build) -> Vec<u8> {
    let is_old = release == "5.2";
    let (size, [flags_at, strength_at, experience_at, level_at, armor_at, dice_at]) = match (is_old, build.word()) {
        (true, 8) => (56, [10, 16, 24, 32, 33, 36]),
        (true, _) => (40, [6, 8, 12, 16, 17, 20]),
        (false, 8) => (56, [12, 16, 20, 24, 28, 36]),
        (false, _) => (52, [8, 12, 16, 20, 24, 32]),
    };
    let (first, opening, width) = if is_old { ("giant ant", "KJBSH", 1) } else { ("aquator", "KEBSH", 4) };
    let mut program = Program::new(build);
    for id in 0..26_i32 {
        let (name, dice) = match id {
            0 => (first.to_owned(), "1d2/2d2"),
            1 => ("bat".to_owned(), "1d3"),
            5 => ("grip".to_owned(), "%%%d0"),
            _ => (format!("beast {id}"), "3d4"),
        };
        let dice = if is_old { dice.to_owned() } else { dice.replace('d', "x") };
        let fields = [
            (build.word(), &[15][..]),
            (flags_at, &[0x20, 0x08]),
            (strength_at, &[10]),
            (experience_at, &(100 * id).to_le_bytes()),
            (level_at, &(id + 1).to_le_bytes()[..width]),
            (armor_at, &(5 - id).to_le_bytes()[..width]),
            (dice_at, dice.as_bytes()),
        ];
        program.record(&name, size, &fields);
    }
    for rest in ["A.CDEFGHIJKLMNOPQRS.U", "ABCDEFGHIJKLMNOPQRSTU"] {
        let letters = [opening, rest].concat().replace('.', if is_old { " " } else { "\0" });
        program.constant(
            &letters.bytes().flat_map(|letter| [letter, 0, 0, 0].into_iter().take(width)).collect::<Vec<_>>(),
        );
    }
    program.link()
}
