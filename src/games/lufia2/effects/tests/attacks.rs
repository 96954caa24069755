//! `monster_attacks` against every way that the game's interpreter can take through each script.

use std::collections::BTreeMap;

use super::arena::{Arena, MONSTER, without_screen};
use super::effects::agrees;
use crate::games::lufia2::effects::attacks::MonsterAttacks;
use crate::games::lufia2::test_images::{open, retail, retail_and_hacks};
use crate::games::lufia2::{Edits, Lufia2};
use crate::snes::Cartridge;
use crate::table::Names;

const END: u8 = 0x00;
const APPLY: u8 = 0x01;
const JUMP_BY_CHANCE: u8 = 0x05;
/// A loop is left once its chance is this small.
const NEGLIGIBLE: f64 = 1e-12;

/// For each operand of `jump_by_chance`, the share of the generator's 256 outputs for which the game jumps.
fn measured_jump_chances(cartridge: &Cartridge) -> Vec<f64> {
    let mut arena = Arena::new(cartridge);
    let mut jumps = |operand, byte| {
        arena.load_die(byte);
        arena.run(&[0x0C, 0x00, 1, 0, JUMP_BY_CHANCE, operand, 12, 0, 0x0C, 0x00, 0, 0]);
        arena.register(0) == 1
    };
    (0..=255).map(|operand| (0..=255).filter(|&byte| jumps(operand, byte)).count() as f64 / 256.0).collect()
}

/// What the registers say that the action is called, if there is one.
fn name_of_action(arena: &Arena, names: &Names) -> Option<String> {
    let name = |table, register| names.get(table, arena.register(register) as u16).map(|row| row.name.clone());
    Some(match arena.register(0x23) {
        0 => return None,
        _ if let Some(shown) = name("attack_names", 0x25) => shown,
        1 | 5 | 10 => "attack".into(),
        2 | 18 | 25 => name("spells", 0x24)?,
        3 => name("items", 0x24)?,
        4 => "defend".into(),
        6 => "flee".into(),
        7 => format!("call {}", name("monsters", 0x24)?),
        12 => "wait".into(),
        other => format!("action {other}"),
    })
}

/// Plays one turn in the battle numbered `state`, and gives its actions. `jumps` decides each roll, given its operand.
fn play(
    rom: &Cartridge,
    names: &Names,
    row: &MonsterAttacks,
    state: i16,
    jumps: &mut dyn FnMut(u8) -> bool,
) -> Vec<String> {
    let mut arena = Arena::new(rom);
    arena.load_monster(row.id);
    arena.set_stat(MONSTER, "mp", 30_000);
    arena.set_stat(MONSTER, "hp", arena.stat(MONSTER, "max_hp") / (1 + state % 7 * 3) + 1);
    arena.set_stat(MONSTER, "status", state % 2 * 0x80);
    for counter in 0..8 {
        arena.set_field(MONSTER, 0x15 + 2 * counter, &[(state / (1 + counter as i16) % 5) as u8]);
    }
    let mut actions = Vec::new();
    arena.begin_turn();
    while let Some([opcode, operand]) = arena.next_instruction() {
        match opcode {
            JUMP_BY_CHANCE => arena.load_die(if jumps(operand) { 0 } else { 255 }),
            END | APPLY if let Some(name) = name_of_action(&arena, names) => {
                let mut listed = row.moves.iter().filter(|listed| listed.name == name);
                assert!(
                    listed.any(|listed| agrees(&listed.effect, &arena)),
                    "{name} is not among the moves of {row:?}"
                );
                actions.push(name);
            }
            _ => {}
        }
    }
    assert!(row.most_actions.is_none_or(|most| actions.len() <= most.into()), "{actions:?} {row:?}");
    if actions.is_empty() { vec!["wait".into()] } else { actions }
}

/// By each action's name, the chance that a turn begins with it and its uses in a turn.
fn enumerated(
    mut play: impl FnMut(&mut dyn FnMut(u8) -> bool) -> Vec<String>,
    chances: &[f64],
) -> BTreeMap<String, [f64; 2]> {
    let mut odds = BTreeMap::<String, [f64; 2]>::new();
    let mut untried = vec![Vec::new()];
    while let Some(mut choices) = untried.pop() {
        let (mut chance, mut rolls) = (1.0, 0);
        let actions = play(&mut |operand| {
            let jumps = chances[usize::from(operand)];
            if rolls == choices.len() {
                untried.extend((chance * jumps > NEGLIGIBLE).then(|| [&choices[..], &[true]].concat()));
                choices.push(false);
            }
            chance *= if choices[rolls] { jumps } else { 1.0 - jumps };
            rolls += 1;
            choices[rolls - 1]
        });
        odds.entry(actions[0].clone()).or_default()[0] += chance;
        actions.into_iter().for_each(|action| odds.entry(action).or_default()[1] += chance);
    }
    odds
}

/// How many monsters have exact chances.
fn check(game: &Lufia2, chances: &[f64]) -> usize {
    let (rom, names, rows) = (without_screen(game), game.names(), game.monster_attacks().unwrap());
    for row in &rows {
        let Some(attacks) = &row.attacks else {
            let mut dice = 1_u32;
            let mut coin = |_| {
                dice = dice.wrapping_mul(1_103_515_245).wrapping_add(12_345);
                dice >> 29 > 2
            };
            (0..60).for_each(|state| drop(play(&rom, &names, row, state, &mut coin)));
            continue;
        };
        for state in [0, 13] {
            let odds = enumerated(|jumps| play(&rom, &names, row, state, jumps), chances);
            for name in odds.keys().chain(row.moves.iter().map(|listed| &listed.name)) {
                let opening: f64 = attacks.iter().filter(|it| it.name == *name).map(|it| it.chance).sum();
                let per_turn: f64 = row.moves.iter().filter(|it| it.name == *name).filter_map(|it| it.per_turn).sum();
                let [real_opening, real_per_turn] = odds.get(name).copied().unwrap_or_default();
                assert!((opening - real_opening).abs() + (per_turn - real_per_turn).abs() < 1e-9, "{odds:?} {row:?}");
            }
        }
    }
    rows.iter().filter(|row| row.attacks.is_some()).count()
}

#[test]
#[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
fn every_monster_acts_with_the_stated_chances_and_effects() {
    let chances = measured_jump_chances(&without_screen(&retail()));
    assert_eq!([0, 1, 200, 255].map(|operand| chances[operand] * 256.0), [0.0, 2.0, 201.0, 256.0]);
    let exact: Vec<usize> = retail_and_hacks().map(|game| check(&game, &chances)).collect();
    assert_eq!(exact, [202, 202, 202, 206, 193, 193, 202]);
}

#[test]
#[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
fn the_game_runs_an_assembled_script_from_its_new_place() {
    let script = "[target random_foe, jump_by_chance 63 L1, attack, apply, flee, end, L1: cast 4, end]";
    let edits = Edits::from_yaml(&format!("tables: {{monster_scripts: [{{id: 5, attack: {script}}}]}}"));
    for game in [retail(), open("hacks/frue")] {
        let game = game.with_edits(&edits).unwrap().game;
        let (rom, names, ork) = (without_screen(&game), game.names(), &game.monster_attacks().unwrap()[5]);
        assert_eq!(play(&rom, &names, ork, 0, &mut |_| false), ["attack", "flee"]);
        assert_eq!(play(&rom, &names, ork, 0, &mut |_| true), ["Fireball"]);
    }
}
