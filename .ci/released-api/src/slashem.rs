//! `romdelve::games::slashem`

use std::borrow::Cow;
use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::path::Path;

use romdelve::games::slashem::{Alignment, Attack, Difficulty, Level, Monster, Name, Slashem, Spawn, Term};
use romdelve::table::Table;
use romdelve::{Result, Verification};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::AutoTraits;

fn free_items() {
    let _ = |it: Name| -> Cow<'static, str> { it };
}

fn alignment() {
    implements! { Alignment: Clone + Copy + Debug + Default + Eq + PartialEq + AutoTraits }
    is_numbered! { Alignment => Unaligned = 0, Lawful = 1, Neutral = 2, Chaotic = 3 }
    let _ = |it: Alignment| match it {
        Alignment::Unaligned | Alignment::Lawful | Alignment::Neutral | Alignment::Chaotic => {}
    };
}

fn attack() {
    implements! { Attack: Clone + Debug + DeserializeOwned + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { Attack => kind: Name, damage: Name, dice: u8, sides: u8 }
}

fn difficulty() {
    implements! { Difficulty: Clone + Debug + Eq + PartialEq + AutoTraits }
    has_fields! { Difficulty => value: i32, base_level: i32, points: i32, adjustment: i32, terms: Vec<Term> }
}

fn level() {
    implements! { Level: Clone + Copy + Debug + Eq + PartialEq + AutoTraits }
    let _: fn(u16, u8) -> Result<Level> = Level::new;
    let _: fn(Level, Alignment) -> Level = Level::aligned;
    let _: fn(Level, bool) -> Level = Level::in_gehennom;
}

fn monster() {
    implements! { Monster: Clone + Debug + DeserializeOwned + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { Monster =>
        id: u16, name: String, class: Name, level: i8, speed: i8, armor_class: i8, magic_resistance: i8, alignment: i8,
        frequency: u8, generation: Vec<Name>, attacks: Vec<Attack>, weight: u16, nutrition: u16, extension_size: i16,
        sound: Name, size: Name, resistances: Vec<Name>, conveys: Vec<Name>, flags: Vec<Name>, color: Name,
        stored_difficulty: Option<i32>
    }
}

fn slashem() {
    implements! { Slashem: Clone + Debug + AutoTraits }
    let _: fn(&Slashem, &Monster) -> Difficulty = Slashem::difficulty;
    let _: fn(&[u8]) -> Result<Slashem> = Slashem::from_yaml;
    let _: fn(&Slashem, Level) -> RangeInclusive<i32> = Slashem::difficulty_window;
    let _: fn(&Slashem, Level) -> Vec<Spawn> = Slashem::spawns;
    let _: fn(&Slashem) -> &Verification = Slashem::verification;
    let _: fn(&Slashem) -> &[u8] = Slashem::image;
    let _: fn(&Slashem) -> Vec<Table<'_>> = Slashem::tables;
    let _: fn(&Slashem) -> &[Monster] = Slashem::monsters;
    let _: for<'s> fn(&'s Slashem, &str) -> Result<&'s Monster> = Slashem::monster;
    fn out_of_reach(it: &Slashem) -> impl Iterator<Item = &Monster> {
        Slashem::out_of_reach(it)
    }
    fn open(path: impl AsRef<Path>) -> Result<Slashem> {
        Slashem::open(path)
    }
}

fn spawn() {
    implements! { Spawn: Clone + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { Spawn => id: u16, name: String, difficulty: i32, weight: i32, chance: f64 }
}

fn term() {
    implements! { Term: Clone + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { Term => term: &'static str, attack: Option<usize>, points: i32 }
}
