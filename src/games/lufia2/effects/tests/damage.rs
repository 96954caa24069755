//! The rules of damage that docs/battle-scripts.md gives, against the game's routine at $85:CE21.

use super::arena::{Arena, HERO, MONSTER, without_screen};
use crate::games::lufia2::test_images::retail;
use crate::snes::Cartridge;

const FULL: i16 = 30_000;
const ATTACK: i32 = 300;
const INTELLIGENCE: i32 = 90;
const WEAPON: &[u8] = &[0x37];
/// `physical_damage` and `magic_damage`, each with a power of 500.
const SKILL: &[u8] = &[0x21, 0, 0, 0xF4, 1, 0];
const MAGIC: &[u8] = &[0x22, 0, 0, 0xF4, 1, 0];

/// A monster aims at `target`, whose HP is full.
fn arena(rom: &Cartridge, target: u8) -> Arena<'_> {
    let mut arena = Arena::new(rom);
    arena.aim(MONSTER, target);
    arena.set_stat(MONSTER, "attack", ATTACK as i16);
    arena.set_stat(MONSTER, "intelligence", INTELLIGENCE as i16);
    ["hp", "max_hp"].iter().for_each(|stat| arena.set_stat(target, stat, FULL));
    arena
}

/// What the action adds to a stat of `fighter` when the generator gives nothing but `byte`.
fn change(arena: &mut Arena, action: &[u8], byte: u8, fighter: u8, stat: &str) -> i32 {
    let before = arena.stat(fighter, stat);
    arena.run(action);
    arena.load_dice(byte);
    arena.carry_out();
    i32::from(arena.stat(fighter, stat)) - i32::from(before)
}

fn roll(outcomes: i32, byte: u8) -> i32 {
    outcomes * i32::from(byte) / 256
}

fn documented_damage(power: i32, roll: i32, defense: i32, cover: i32) -> i32 {
    let damage = (power + power * roll / 256 - defense / 2).max(0) / 2;
    damage - damage * cover / 256
}

#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
fn damage_follows_from_power_roll_defence_row_and_defending() {
    let rom = without_screen(&retail());
    for (byte, defense) in (0..=255).step_by(15).zip([0, 1, 77, 350, 999, 2500].into_iter().cycle()) {
        // The third character stands in the back row.
        for (target, row_cover, defends) in [(HERO, 0, 0), (HERO, 0, 1), (0x04, 64, 0), (0x04, 64, 1)] {
            let cover = row_cover + 96 * i32::from(defends);
            let cases = [
                (WEAPON, documented_damage(ATTACK, roll(64, byte), defense, cover)),
                (SKILL, documented_damage(500, roll(32, byte), defense, cover)),
                (MAGIC, documented_damage(500 + INTELLIGENCE, roll(32, byte), defense / 3, 0)),
            ];
            for (action, expected) in cases {
                let mut arena = arena(&rom, target);
                arena.set_stat(target, "defense", defense as i16);
                arena.set_stat(target, "magic_resistance", defense as i16 / 3);
                arena.set_field(target, 0x10, &[defends]);
                assert_eq!(-change(&mut arena, action, byte, target, "hp"), expected, "{action:?} {byte} {target}");
            }
        }
    }
}

#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
fn an_attacker_in_the_back_row_loses_a_quarter_and_a_weakness_counts_before_defence() {
    let (game, fire_skill) = (retail(), [0x21, 2, 0, 0xF4, 1, 0]);
    let (rom, weaknesses) = (without_screen(&game), game.monster_weaknesses().unwrap());
    let weak = weaknesses.iter().find(|row| row.protection.factors.get("fire") == Some(&2.0)).unwrap();
    for (user, cover) in [(HERO, 0), (0x04, 64)] {
        let mut arena = Arena::new(&rom);
        arena.load_monster(weak.id);
        arena.set_stat(MONSTER, "hp", FULL);
        arena.aim(user, MONSTER);
        let expected = documented_damage(2 * 500, roll(32, 200), arena.stat(MONSTER, "defense").into(), cover);
        assert_eq!(-change(&mut arena, &fire_skill, 200, MONSTER, "hp"), expected);
    }
}

#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
fn a_percentage_is_met_by_its_share_of_256_bytes_rounded_up() {
    let rom = without_screen(&retail());
    for byte in 0..=255 {
        // 80% is 205 bytes, and 10% is 26.
        let sleep = change(&mut arena(&rom, HERO), &[0x27, 5, 80], byte, HERO, "status");
        assert_eq!(sleep != 0, byte < 205);
        let damage = -change(&mut arena(&rom, HERO), &[SKILL, &[0x20, 10, 40]].concat(), byte, HERO, "hp");
        let (power, defense) = if byte < 26 { (500 * 40 / 16, 0) } else { (500, 1000) };
        assert_eq!(damage, documented_damage(power, roll(32, byte), defense, 0));
    }
}

#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
fn magic_on_several_targets_is_weaker() {
    let rom = without_screen(&retail());
    let damage_to_each = |targets: u8| {
        let mut arena = Arena::new(&rom);
        arena.aim(HERO, 0x80 | ((1 << targets) - 1));
        arena.set_stat(HERO, "intelligence", 12);
        arena.set_stat(MONSTER, "magic_resistance", 0);
        -change(&mut arena, MAGIC, 0, MONSTER, "hp")
    };
    assert_eq!([1, 2, 3, 4, 5, 6].map(damage_to_each), [256, 147, 128, 114, 104, 1]);

    // A spell's rules, 90 points of healing and a 50% chance of sleep, on three monsters.
    let spell = [0x0C, 0x26, 0xDC, 0x01, 0x24, 0, 90, 0, 0, 0x27, 5, 50];
    let on_three = |byte, stat| {
        let mut arena = Arena::new(&rom);
        arena.aim(HERO, 0x87);
        arena.set_stat(MONSTER, "hp", 1);
        change(&mut arena, &spell, byte, MONSTER, stat)
    };
    assert_eq!(on_three(0, "hp"), 30);
    // 16% is 41 bytes.
    assert_eq!([40, 41].map(|byte| on_three(byte, "status") != 0), [true, false]);
}

#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
fn healing_adds_its_roll_and_a_stat_moves_half_way() {
    let rom = without_screen(&retail());
    for byte in (0..=255).step_by(51) {
        let mut arena = arena(&rom, HERO);
        arena.set_stat(HERO, "hp", 1);
        assert_eq!(change(&mut arena, &[0x24, 0, 80, 0, 41], byte, HERO, "hp"), 80 + 80 * roll(41, byte) / 256);
        for (number, stat, expected) in [(2, "max_hp", 3 + roll(5, byte)), (6, "strength", 3)] {
            let mut arena = Arena::new(&rom);
            arena.leave_battle();
            assert_eq!(change(&mut arena, &[0x24, number, 3, 0, 5], byte, HERO, stat), expected);
        }
    }
    for (percent, steps) in [(40_i8, [200, 100, 50]), (-20, [-100, -50, -25])] {
        let mut arena = Arena::new(&rom);
        let step = |_| {
            arena.set_stat(HERO, "defense", 1000);
            change(&mut arena, &[0x1D, 0x25, 5, percent as u8], 0, HERO, "defense_bonus")
        };
        assert_eq!([1, 2, 3].map(step), steps);
    }
}
