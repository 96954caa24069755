//! `romdelve::games::golden_sun`

use std::fmt::Debug;
use std::path::Path;

use romdelve::games::golden_sun::{
    Arena, Average, Battle, Candidate, Choice, Claim, Defeated, Enemy, Formation, GoldenSun, Member, Random, Roster,
    Unit,
};
use romdelve::table::{Ref, Table};
use romdelve::{Result, Verification};
use schemars::JsonSchema;
use serde::Serialize;

use crate::AutoTraits;

fn arena() {
    implements! { Arena: Clone + Debug + Eq + PartialEq + AutoTraits }
    let _: fn(&[u8]) -> Result<Arena> = Arena::new;
    let _: fn(Arena, i8) -> Arena = Arena::with_wins;
    let _: fn(Arena, Defeated) -> Arena = Arena::with_defeated;
    let _: fn(&Arena) -> u8 = Arena::target;
}

fn average() {
    implements! { Average: Clone + Copy + Debug + Eq + PartialEq + AutoTraits }
    let _: fn(u8) -> Average = Average::Level;
    let _: Average = Average::Empty;
    let _: Average = Average::Undefeated;
    let _: Average = Average::NoMembers;
    let _ = |it: Average| match it {
        Average::Level(..) | Average::Empty | Average::Undefeated | Average::NoMembers => {}
    };
    let _: fn(Average) -> i16 = Average::code;
}

fn battle() {
    implements! { Battle: Clone + Debug + Eq + PartialEq + AutoTraits }
    has_fields! { Battle => formation: u16, margin: i16, enemies: Vec<Unit> }
}

fn candidate() {
    implements! { Candidate: Clone + Copy + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { Candidate => formation: u16, average_level: u8, margin: i16, chance: f64 }
}

fn choice() {
    implements! { Choice: Clone + Copy + Debug + Eq + PartialEq + AutoTraits }
    has_fields! { Choice => formation: u16, margin: i16 }
}

fn claim() {
    implements! { Claim: Clone + Copy + Debug + Eq + PartialEq + AutoTraits }
    let _: Claim = Claim::First;
    let _: Claim = Claim::Second;
    let _: fn(u8) -> Claim = Claim::Later;
    let _: Claim = Claim::NoRoom;
    let _ = |it: Claim| match it {
        Claim::First | Claim::Second | Claim::Later(..) | Claim::NoRoom => {}
    };
    let _: fn(Claim) -> i32 = Claim::code;
}

fn defeated() {
    implements! { Defeated: Clone + Debug + Default + Eq + PartialEq + AutoTraits }
    let _: Defeated = Defeated::All;
    let _: fn(Vec<u16>) -> Defeated = Defeated::Only;
    let _: Defeated = Defeated::Ignored;
}

fn enemy() {
    implements! { Enemy: Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { Enemy =>
        id: u16, name: String, level: u8, hp: u16, pp: u16, attack: u16, defense: u16, agility: u16, luck: u8,
        turns: u8, element_row: u8, small: bool, coins: u16, drop_item: u16, drop_class: u16, experience: u16
    }
}

fn formation() {
    implements! { Formation: Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { Formation => id: u16, ordering: u8, members: Vec<Option<Member>> }
}

fn golden_sun() {
    implements! { GoldenSun: Clone + Debug + AutoTraits }
    let _: fn(&GoldenSun, u16, &Defeated) -> Result<Average> = GoldenSun::average_level;
    let _: fn(&GoldenSun, &Arena) -> Result<Vec<Candidate>> = GoldenSun::arena_pool;
    let _: fn(&GoldenSun, &Arena, &mut Random) -> Result<Choice> = GoldenSun::arena_choice;
    let _: fn(&GoldenSun, i32, &mut Random) -> Result<Battle> = GoldenSun::battle;
    let _: fn(&GoldenSun, &Arena, &mut Random) -> Result<Battle> = GoldenSun::arena_battle;
    let _: fn(&GoldenSun, i32, &mut Random) -> Result<Ref> = GoldenSun::random_member;
    let _: fn(&GoldenSun) -> Result<Vec<Formation>> = GoldenSun::formations;
    let _: fn(&GoldenSun) -> Result<Vec<Enemy>> = GoldenSun::enemies;
    let _: fn(&GoldenSun, u16) -> Result<String> = GoldenSun::message;
    let _: fn(&GoldenSun, u16) -> Result<Unit> = GoldenSun::unit;
    let _: fn(&GoldenSun) -> &Verification = GoldenSun::verification;
    let _: fn(&GoldenSun) -> &[u8] = GoldenSun::image;
    let _: fn(&GoldenSun) -> Vec<Table<'_>> = GoldenSun::tables;
    let _: fn(&GoldenSun, &str) -> Result<Ref> = GoldenSun::find_enemy;
    fn open(path: impl AsRef<Path>) -> Result<GoldenSun> {
        GoldenSun::open(path)
    }
}

fn member() {
    implements! { Member: Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { Member => enemy: Ref, minimum: u8, maximum: u8 }
}

fn random() {
    implements! { Random: Clone + Copy + Debug + Eq + PartialEq + AutoTraits }
    let _: fn(u32) -> Random = Random::new;
    let _: fn(Random) -> u32 = Random::state;
    let _: fn(&mut Random) -> u16 = Random::draw;
}

fn roster() {
    implements! { Roster: Clone + Debug + Default + Eq + PartialEq + AutoTraits }
    let _: fn(&Roster) -> &[Option<Unit>] = Roster::units;
    let _: fn(&mut Roster, u16) -> Claim = Roster::claim_letter;
    let _: fn(&mut Roster, u16) = Roster::letter_first;
    let _: fn(&mut Roster, usize, Unit) -> Result<Claim> = Roster::add;
    let _: fn(&mut Roster, usize) -> Result<Unit> = Roster::remove;
}

fn unit() {
    implements! { Unit: Clone + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { Unit =>
        id: u16, name: String, level: u8, hp: u16, pp: u16, attack: u16, defense: u16, agility: u16, power: [u16; 4]
    }
    let _: fn(&mut Unit, i16) = Unit::adjust;
}
