//! The names of opcodes and of `target`'s operands, against what the game's handlers do.

use std::collections::BTreeSet;

use super::arena::{Arena, HERO, MONSTER, without_screen};
use crate::games::lufia2::test_images::retail;

const FALLEN: i16 = 4;

/// The second character has fallen, and the others have 300, 100 and 200 HP.
fn arena(rom: &crate::snes::Cartridge) -> Arena<'_> {
    let mut arena = Arena::new(rom);
    arena.set_stat(0x02, "status", FALLEN);
    [(0x01, 300), (0x02, 0), (0x04, 100), (0x08, 200)].iter().for_each(|&(hero, hp)| arena.set_stat(hero, "hp", hp));
    arena
}

#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
fn each_aim_picks_whom_its_name_says() {
    let rom = without_screen(&retail());
    let aims: [(&str, &[u8], &[u8]); 9] = [
        ("unchanged", &[0], &[HERO]),
        ("random_foe", &[1], &[0x01, 0x04, 0x08]),
        ("lowest hp, skip 1, take 1", &[2, 0, 1, 1], &[0x08]),
        ("highest hp, take 2", &[3, 0, 0, 2], &[0x09]),
        ("whole_side_with_fallen", &[4], &[0x0F]),
        ("whole_side", &[5], &[0x0D]),
        ("self", &[6], &[MONSTER]),
        ("random_ally", &[7], &[0x81, 0x82, 0x84, 0x88, 0x90, 0xA0]),
        ("random_character", &[8], &[0x01, 0x04, 0x08]),
    ];
    for (name, operands, expected) in aims {
        let mut arena = arena(&rom);
        let pick = |_| {
            arena.aim(MONSTER, HERO);
            arena.run(&[&[0x32], operands].concat());
            arena.register(0x21) as u8
        };
        assert_eq!(Vec::from_iter((0..60).map(pick).collect::<BTreeSet<u8>>()), expected, "{name}");
    }
}

#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
fn each_opcode_leaves_what_its_name_says() {
    const MINUS_50: &[u8] = &[0x0C, 0, 50, 0, 0x1A, 0];
    const POWER_100: &[u8] = &[0x21, 0, 0, 100, 0, 0];
    let rom = without_screen(&retail());
    // A character who wears ring 333 aims at the fallen one and the third.
    let cases: [(&str, &[&[u8]], u8, i16); 18] = [
        ("absolute", &[MINUS_50, &[0x19, 0]], 0, 50),
        ("sign", &[MINUS_50, &[0x1B, 0]], 0, -1),
        ("divide", &[MINUS_50, &[0x10, 0, 2, 0]], 0, -25),
        ("divide_unsigned", &[MINUS_50, &[0x55, 0, 2, 0]], 0, 32743),
        ("clear_action", &[POWER_100, &[0x1D]], 0x2A, 0),
        ("set_damage", &[&[0x23, 0x88, 0xFF]], 0x2A, 120),
        ("add_intelligence", &[POWER_100, &[0x3C]], 0x2A, -1100),
        ("add_elements replaces them", &[&[0x1F, 1, 0, 0x1F, 2, 0]], 0x27, 2),
        ("count_fallen", &[&[0x2F, 0]], 0, 1),
        ("count_allies", &[&[0x30, 0]], 0, 4),
        ("get_attacker_stat", &[&[0x4E, 0, 0]], 0, 300),
        ("get_stat takes the mean", &[&[0x13, 0, 0]], 0, 50),
        ("skip_fallen", &[&[0x4D]], 0x21, 0x04),
        ("set_timer, get_timer", &[&[0x32, 6, 0x44, 2, 5, 0x45, 0, 2]], 0, 5),
        ("jump_unless_timer", &[&[0x32, 6, 0x46, 2, 10, 0, 0x0C, 0, 1, 0]], 0, 0),
        ("boost_with_ring", &[POWER_100, &[0x57, 0x4D, 1, 96, 0x57, 0x4E, 1, 128]], 0x2A, -150),
        ("cast_free_named", &[&[0x53, 7]], 0x23, 9),
        ("clear_monster_bonuses", &[&[0x0C, 0x21, 0x81, 0, 0x0C, 0, 9, 0, 0x14, 0, 13, 0x59, 0x13, 0, 13]], 0, 0),
    ];
    for (name, code, register, expected) in cases {
        let mut arena = arena(&rom);
        arena.aim(HERO, 0x06);
        arena.set_field(HERO, 0x6E, &333_u16.to_le_bytes());
        arena.run(&code.concat());
        assert_eq!(arena.register(register), expected, "{name}");
    }
}
