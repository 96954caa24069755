//! `romdelve::games::rogue`

use std::fmt::Debug;
use std::path::Path;

use romdelve::games::rogue::{Arrival, Defender, Monster, Outcome, Random, Rogue, Spawn, Threat};
use romdelve::table::Table;
use romdelve::{Result, Verification};
use schemars::JsonSchema;
use serde::Serialize;

use crate::AutoTraits;

fn arrival() {
    implements! { Arrival: Clone + Copy + Debug + Eq + PartialEq + AutoTraits }
    is_numbered! { Arrival => Placed = 0, Wandering = 1 }
    let _ = |it: Arrival| match it {
        Arrival::Placed | Arrival::Wandering => {}
    };
}

fn defender() {
    implements! { Defender: Clone + Copy + Debug + Eq + PartialEq + AutoTraits }
    let _: fn(i16) -> Defender = Defender::new;
    let _: fn(Defender, i16) -> Defender = Defender::with_bonus;
    let _: fn(Defender, u16) -> Defender = Defender::at_depth;
}

fn monster() {
    implements! { Monster: Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { Monster =>
        id: u16, letter: char, name: String, level: i32, armor_class: i32, experience: i64, strength: i32,
        damage: String, carry_percent: i32, flags: Vec<String>
    }
    let _: fn(&Monster, Defender) -> Result<Threat> = Monster::threat;
}

fn outcome() {
    implements! { Outcome: Clone + Copy + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { Outcome => damage: u32, chance: f64 }
}

fn random() {
    implements! { Random: Clone + Copy + Debug + Eq + PartialEq + AutoTraits }
    let _: fn(u32) -> Random = Random::new;
    let _: fn(Random) -> u32 = Random::state;
    let _: fn(&mut Random, u16) -> u16 = Random::below;
}

fn rogue() {
    implements! { Rogue: Clone + Debug + AutoTraits }
    let _: fn() -> Rogue = Rogue::built_in;
    let _: fn(&Rogue, u16, Arrival) -> Result<Vec<Spawn>> = Rogue::spawns;
    let _: for<'s> fn(&'s Rogue, u16, Arrival, &mut Random) -> Result<&'s Monster> = Rogue::pick;
    let _: fn(&Rogue) -> &Verification = Rogue::verification;
    let _: fn(&Rogue) -> &[u8] = Rogue::image;
    let _: fn(&Rogue) -> Vec<Table<'_>> = Rogue::tables;
    let _: fn(&Rogue) -> &[Monster] = Rogue::monsters;
    let _: for<'s> fn(&'s Rogue, &str) -> Result<&'s Monster> = Rogue::monster;
    fn open(path: impl AsRef<Path>) -> Result<Rogue> {
        Rogue::open(path)
    }
}

fn spawn() {
    implements! { Spawn: Clone + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { Spawn => id: u16, letter: char, name: String, chance: f64 }
}

fn threat() {
    implements! { Threat: Clone + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { Threat =>
        id: u16, name: String, level: i64, swings: usize, hit_chance: f64, max_damage: u32, mean_damage: f64
    }
    let _: fn(&Threat) -> Vec<Outcome> = Threat::distribution;
}
