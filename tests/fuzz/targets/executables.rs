//! The executables of SLASH'EM, NetHack and Rogue, and the YAML that stands in for the first two.

use romdelve::games::rogue::{Arrival, Defender, Random, Rogue};
use romdelve::games::slashem::{Alignment, Level, Slashem};
use romdelve::{Dump, Game, Trust};

use super::demo::extracted;
use super::{Target, accepted};
use crate::specimens::elf::{BUILDS, Build};
use crate::specimens::slashem::Variant;
use crate::specimens::{rogue, slashem};

pub const EXECUTABLES: Target = Target {
    name: "executables",
    samples: || {
        let builds = BUILDS.map(|build| {
            let [slashem, nethack] = [Variant::Slashem, Variant::Nethack].map(|it| slashem::executable(it, build));
            [slashem, nethack, rogue::executable("5.2", build), rogue::executable("5.4", build)]
        });
        builds.concat()
    },
    run: |input| {
        match open(input) {
            Some(Game::Slashem(game)) => use_slashem(game),
            Some(Game::Rogue(game)) => use_rogue(&game),
            _ => return false,
        }
        true
    },
};

pub const MONSTER_YAML: Target = Target {
    name: "monster_yaml",
    samples: || {
        let game = open(&slashem::executable(Variant::Slashem, Build::I386)).unwrap();
        let whole = extracted(&game, "monsters").unwrap();
        let terse = "{format: 1, source: {game: nethack}, tables: {monsters: [
            {id: 0, name: 'a [b', level: 0x10, speed: 1, armor_class: -2, frequency: 1, flags: &a [Nasty, bit_7]},
            {id: 1, name: c, level: 3, speed: 1, armor_class: 0, flags: *a, # again
             attacks: [{kind: 2, damage: life drain, dice: 6, sides: 6}]}]}}";
        vec![whole[..whole.find("- id: 2").unwrap()].into(), terse.into()]
    },
    run: |input| accepted(Slashem::from_yaml(input)).map(use_slashem).is_some(),
};

fn open(file: &[u8]) -> Option<Game> {
    accepted(Dump::from_bytes(file.to_vec()).and_then(|dump| dump.open(Trust::KnownOnly)))
}

fn use_slashem(game: Slashem) {
    assert!(game.monsters().iter().all(|monster| game.difficulty(monster).value >= 0));
    for alignment in [Alignment::Unaligned, Alignment::Lawful, Alignment::Neutral, Alignment::Chaotic] {
        let spawns = game.spawns(Level::new(9, 9).unwrap().aligned(alignment)).monsters;
        assert!(spawns.is_empty() || is_certain(spawns.iter().map(|spawn| spawn.chance)));
    }
    let yaml = extracted(&Game::Slashem(game.clone()), "monsters").unwrap();
    assert_eq!(Slashem::from_yaml(yaml.as_bytes()).unwrap().monsters(), game.monsters());
}

fn use_rogue(game: &Rogue) {
    assert!(game.tables().iter().all(|table| table.rows().is_ok()));
    for threat in game.monsters().iter().filter_map(|monster| accepted(monster.threat(Defender::new(0)))) {
        assert!(is_certain(threat.distribution().iter().map(|outcome| outcome.chance)));
    }
    for depth in [1, 13, 30] {
        let picked = game.pick(depth, Arrival::Wandering, &mut Random::new(1));
        assert_eq!(picked.is_ok(), game.spawns(depth, Arrival::Wandering).is_ok());
    }
}

fn is_certain(chances: impl Iterator<Item = f64>) -> bool {
    (chances.sum::<f64>() - 1.0).abs() < 1e-9
}
