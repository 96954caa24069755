//! `romdelve::games::lufia2::cave`

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use romdelve::games::lufia2::cave::{
    Cave, CaveFloor, Chest, ChestKind, ChestOdds, Count, Descent, Draws, Enemy, Engine, Feature, Floor, FloorChance,
    FloorDetail, FloorFormation, FormationOdds, Generator, Hit, Lineup, MonsterOdds, Odds, Pick, Picks, RamDump,
    Search, SpecialOdds, Spot, Stats, Step, Survey, Target, Visit, Whereabouts,
};
use romdelve::games::lufia2::{Lufia2, cave};
use romdelve::snes::Address;
use romdelve::table::Ref;
use romdelve::{Error, Picture, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::AutoTraits;

fn free_items() {
    const _: u8 = cave::LAST_RANDOM_FLOOR;
}

fn cave<'a>() {
    implements! { Cave<'a>: Debug + Send + Sync + Unpin }
    let _: fn(&Cave<'a>, &mut Generator, u8, usize) -> Result<Picks> = Cave::pick;
    let _: fn(&Cave<'a>, &mut Generator, u8, usize) -> Result<Lineup> = Cave::lineup;
    let _: fn(&Cave<'a>, &mut Generator, &Visit) -> Result<Floor> = Cave::floor;
    let _: fn(&Cave<'a>, u8) -> Result<Generator> = Cave::seed;
    let _: fn(&Cave<'a>, &mut Generator, usize) -> Result<Draws> = Cave::draw;
    let _: fn(&Cave<'a>, &mut Generator, u64) -> Result<()> = Cave::skip;
    let _: fn(&Cave<'a>, &str) -> Result<Target> = Cave::target;
    let _: fn(&Cave<'a>, &Target, &Descent) -> Result<Whereabouts> = Cave::whereabouts;
    let _: fn(&Cave<'a>, &Visit) -> Result<Odds> = Cave::odds;
    let _: fn(&Cave<'a>, &Floor) -> Result<Picture> = Cave::picture;
    let _: fn(&Cave<'a>, &str) -> Result<Feature> = Cave::feature;
    let _: fn(&'a Cave<'a>, &Visit, Survey<'a>, &[Feature]) -> Result<Search<'a>> = Cave::search;
    let _: fn(&Cave<'a>, &Visit, Survey<'_>) -> Result<Stats> = Cave::stats;
    let _: fn(&'a Lufia2) -> Cave<'a> = Cave::new;
    let _: fn(Cave<'a>, Engine) -> Cave<'a> = Cave::with_engine;
    let _: fn(Cave<'a>, &'a (dyn Fn(&Step) + Sync)) -> Cave<'a> = Cave::with_trace;
}

fn cave_floor() {
    implements! { CaveFloor: Clone + Debug + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { CaveFloor => id: u16, formations: Vec<FloorFormation> }
}

fn chest() {
    implements! { Chest: Clone + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { Chest => x: u8, y: u8, kind: ChestKind, id: u16, name: String }
}

fn chest_kind() {
    implements! { ChestKind:
        Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Serialize + AutoTraits
    }
    is_numbered! { ChestKind => Item = 0, Spell = 1, Blue = 2, Iris = 3, Providence = 4 }
}

fn chest_odds() {
    implements! { ChestOdds: Clone + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { ChestOdds => kind: ChestKind, id: u16, name: String, chance: f64 }
}

fn count() {
    implements! { Count: Clone + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { Count => what: String, name: Option<String>, count: u64, share: f64 }
}

fn descent() {
    implements! { Descent: Clone + Debug + Eq + PartialEq + AutoTraits }
    has_fields! { Descent => visit: Visit, enemies: u8, chests: u8 }
    let _: fn(Visit) -> Descent = Descent::new;
}

fn draws() {
    implements! { Draws: Clone + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { Draws => engine: Engine, bytes: Vec<u8> }
}

fn enemy() {
    implements! { Enemy: Clone + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { Enemy => x: u8, y: u8, formation: u8, lineup: Vec<Ref> }
}

fn engine() {
    implements! { Engine: Clone + Copy + Debug + Display + Eq + PartialEq + Serialize + AutoTraits }
    is_numbered! { Engine => Emulated = 0, Native = 1 }
}

fn feature() {
    implements! { Feature: Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + AutoTraits }
    let _: Feature = Feature::Iris;
    let _: Feature = Feature::Blue;
    let _: Feature = Feature::Providence;
    let _: Feature = Feature::HealingTile;
    let _: Feature = Feature::UnreachableStairs;
    let _: fn(u16) -> Feature = Feature::Item;
    let _: fn(u16) -> Feature = Feature::Spell;
    let _: fn(u8) -> Feature = Feature::Formation;
}

fn floor() {
    implements! { Floor: Clone + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { Floor =>
        start: Spot, stairs: Option<Spot>, healing_tile: Option<Spot>, stairs_reachable: Option<bool>,
        enemies: Vec<Enemy>, chests: Vec<Chest>
    }
    let _: fn(&Floor) -> Engine = Floor::engine;
    let _: fn(&Floor) -> FloorDetail = Floor::detail;
    let _: fn(usize) -> char = Floor::enemy_label;
    let _: fn(usize) -> char = Floor::chest_label;
    let _: fn(&Floor) -> Option<String> = Floor::text_map;
}

fn floor_chance() {
    implements! { FloorChance: Clone + Copy + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { FloorChance => floor: u8, chance: f64, floor_chance: f64, cumulative: f64 }
}

fn floor_detail() {
    implements! { FloorDetail: Clone + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { FloorDetail =>
        grid: Option<String>, doors: Vec<u8>, layer1_md5: Option<String>, layer2_md5: Option<String>,
        iris_seen: Vec<u8>, draws: u32, lineup_draws: u32
    }
}

fn floor_formation() {
    implements! { FloorFormation: Clone + Debug + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { FloorFormation => formation: u8, chance: f64, monsters: Vec<Ref> }
}

fn formation_odds() {
    implements! { FormationOdds: Clone + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { FormationOdds => formation: u8, chance: f64 }
}

fn generator() {
    implements! { Generator: Clone + Debug + Display + Eq + FromStr<Err = Error> + PartialEq + Serialize + AutoTraits }
    let _: fn([u8; 55], u8) -> Result<Generator> = Generator::new;
    let _: fn(&Generator) -> &[u8; 55] = Generator::table;
    let _: fn(&Generator) -> u8 = Generator::index;
}

fn hit() {
    implements! { Hit: Clone + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { Hit => seed: Option<u8>, skip: u64, frame: u8, burn: u64, floor: Floor }
}

fn lineup() {
    implements! { Lineup: Clone + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { Lineup => engine: Engine, formation: u8, enemies: Vec<Ref>, draws: u32 }
}

fn monster_odds() {
    implements! { MonsterOdds: Clone + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { MonsterOdds => id: u16, name: String, chance: f64 }
}

fn odds() {
    implements! { Odds: Clone + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { Odds =>
        floor: u8, party_size: usize, formations: Option<Vec<FormationOdds>>, monsters: Option<Vec<MonsterOdds>>,
        chests: Option<Vec<ChestOdds>>, iris: Option<SpecialOdds>, providence: Option<SpecialOdds>,
        assumes: Vec<String>, left_out: Vec<String>
    }
}

fn pick() {
    implements! { Pick: Clone + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { Pick => roll: Option<u8>, index: Option<u16>, formation: u8, monsters: Vec<Ref> }
}

fn picks() {
    implements! { Picks: Clone + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { Picks => engine: Engine, floor: u8, picks: Vec<Pick> }
}

fn ram_dump() {
    implements! { RamDump: Debug + AutoTraits }
    let _: fn(Vec<u8>) -> Result<RamDump> = RamDump::from_bytes;
    let _: fn(&RamDump) -> Result<Generator> = RamDump::generator;
    let _: fn(&RamDump, u8) -> Result<Visit> = RamDump::visit;
    fn read(path: impl AsRef<Path>) -> Result<RamDump> {
        RamDump::read(path)
    }
}

fn search<'a>() {
    implements! { Search<'a>: Debug + Iterator<Item = std::result::Result<Hit, Error>> + Unpin }
    let _: fn(Search<'a>) -> Search<'a> = Search::first_of_each_seed;
    let _: fn(&Search<'a>) -> Engine = Search::engine;
    let _: fn(&Search<'a>) -> u64 = Search::searched;
}

fn special_odds() {
    implements! { SpecialOdds: Clone + Copy + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { SpecialOdds => roll: f64, chance: f64 }
}

fn spot() {
    implements! { Spot: Clone + Copy + Debug + Display + Eq + Hash + PartialEq + Serialize + AutoTraits }
    has_fields! { Spot => x: u8, y: u8 }
    let _ = |it: Spot| Spot { x: it.x, y: it.y };
}

fn stats() {
    implements! { Stats: Clone + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { Stats =>
        engine: Engine, floor: u8, searched: u64, mean_enemies: f64, mean_chests: f64, counts: Vec<Count>,
        note: &'static str
    }
}

fn step() {
    implements! { Step: Clone + Debug + Display + AutoTraits }
    let _: fn(&Step) -> Address = Step::address;
    let _: fn(&Step) -> &[u8] = Step::bytes;
    let _: fn(&Step) -> String = Step::assembly;
}

fn survey<'a>() {
    implements! { Survey<'a>: Debug + Unpin }
    let _: fn(&[u8], RangeInclusive<u64>) -> Survey<'a> = Survey::of_seeds;
    let _: fn(RangeInclusive<u64>) -> Survey<'a> = Survey::after_load;
    let _: fn(Generator, RangeInclusive<u64>) -> Survey<'a> = Survey::of_state;
    let _: fn(Survey<'a>, u64) -> Survey<'a> = Survey::with_lead;
    let _: fn(Survey<'a>, &[u8]) -> Survey<'a> = Survey::with_frames;
    let _: fn(Survey<'a>, usize) -> Survey<'a> = Survey::with_threads;
    let _: fn(&Survey<'a>) -> u64 = Survey::cases;
    let _: fn(&Survey<'a>) -> usize = Survey::origins;
    fn with_progress<'a>(it: Survey<'a>, progress: impl Fn(u64) + 'a) -> Survey<'a> {
        Survey::with_progress(it, progress)
    }
}

fn target() {
    implements! { Target: Clone + Debug + Eq + PartialEq + AutoTraits }
    let _: fn(Ref) -> Target = Target::Monster;
    let _: fn(Ref) -> Target = Target::Item;
    let _: fn(Ref) -> Target = Target::Spell;
}

fn visit() {
    implements! { Visit: Clone + Debug + Eq + PartialEq + AutoTraits }
    has_fields! { Visit =>
        floor: u8, frame: u8, party: Vec<u8>, known_spells: Vec<u8>, providence_taken: bool, iris_seen: Vec<u8>,
        iris_owned: Vec<u8>
    }
    let _: fn(u8) -> Visit = Visit::new;
}

fn whereabouts() {
    implements! { Whereabouts: Clone + Debug + PartialEq + Serialize + AutoTraits }
    has_fields! { Whereabouts =>
        kind: &'static str, id: u16, name: String, floors: Vec<FloorChance>, assumes: Vec<String>
    }
}
