//! One changed byte, anywhere in what a floor runs or reads, never makes a shortcut give a wrong answer.

use std::collections::BTreeMap;

use rayon::prelude::*;
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::{Cave, Engine, Generator, Visit};
use romdelve::snes::{Address, Offset};
use serde_json::{Value, json};

use super::arbitrary_state;
use super::odds::check_stated_odds;
use crate::support::{Sandbox, open_modified, real_bytes, real_game};

/// A byte with its new value, and a floor that runs or reads it.
#[derive(Debug)]
struct Change {
    at: Offset,
    value: u8,
    generator: Generator,
    visit: Visit,
}

fn case(number: u32) -> (Generator, Visit) {
    let (generator, spare) = arbitrary_state(number);
    let mut visit = Visit::new((number * 37 % 99) as u8 + 1);
    (visit.party, visit.known_spells) = ((0..=spare[0] % 4).collect(), vec![spare[1] % 8]);
    (generator, visit)
}

/// `count` changes, spread evenly over the bytes that `floors` floors touch. Half of them flip a single bit.
fn changes(game: &Lufia2, floors: u32, count: usize) -> Vec<Change> {
    let cave = Cave::new(game);
    let mut touched_by = BTreeMap::new();
    for number in (0..floors).rev() {
        let (generator, visit) = case(number);
        touched_by.extend(cave.footprint(&generator, &visit).unwrap().into_iter().map(|byte| (byte, number)));
    }
    let touched: Vec<(Offset, u32)> = touched_by.into_iter().collect();
    println!("{floors} floors touch {} bytes", touched.len());
    let change = |index: usize| {
        let (at, number) = touched[index * touched.len() / count];
        let (noise, (generator, visit)) = (arbitrary_state(index as u32).1, case(number));
        let flipped = if noise[0] < 128 { 1 << (noise[1] % 8) } else { noise[1].max(1) };
        Change { at, value: game.image()[at.0] ^ flipped, generator, visit }
    };
    (0..count).map(change).collect()
}

impl Change {
    fn applied_to(&self, game: &Lufia2) -> Lufia2 {
        let mut image = game.image().to_vec();
        image[self.at.0] = self.value;
        open_modified(image)
    }

    /// The result or error of each routine that has a shortcut, with nothing in it that names the engine.
    fn results(&self, cave: &Cave) -> Vec<Result<Value, String>> {
        let run = |routine: &dyn Fn(&mut Generator) -> romdelve::Result<Value>| {
            let mut generator = self.generator.clone();
            routine(&mut generator).map(|result| json!([result, generator])).map_err(|error| error.to_string())
        };
        let Visit { floor, party, .. } = &self.visit;
        vec![
            run(&|generator| cave.draw(generator, 60).map(|draws| json!(draws.bytes))),
            run(&|generator| cave.pick(generator, *floor, 12).map(|picks| json!(picks.picks))),
            run(&|generator| cave.lineup(generator, floor % 24, party.len()).map(|it| json!([it.enemies, it.draws]))),
            run(&|generator| cave.floor(generator, &self.visit).map(|floor| json!([floor, floor.detail()]))),
        ]
    }

    /// Compares the engines, and says whether the default one was the native one for the whole floor.
    fn check_engines(&self, game: &Lufia2) -> bool {
        let game = self.applied_to(game);
        let (fastest, emulated) = (Cave::new(&game), Cave::new(&game).with_engine(Engine::Emulated));
        assert_eq!(self.results(&fastest), self.results(&emulated), "{} in {self:?}", self.at.address().unwrap());
        fastest.with_engine(Engine::Native).floor(&mut self.generator.clone(), &self.visit).is_ok()
    }

    /// Holds the odds to a sample of emulated floors, and says whether any were stated.
    fn check_odds(&self, game: &Lufia2, floors: u32) -> bool {
        let game = self.applied_to(game);
        let emulated = Cave::new(&game).with_engine(Engine::Emulated);
        let stated = Cave::new(&game).odds(&self.visit).ok().filter(|odds| odds.left_out.len() < 4);
        let label = format!("{} = {:02X}", self.at.address().unwrap(), self.value);
        let Some(odds) = stated else { return false };
        let failed = floors - check_stated_odds(&label, odds, &emulated, &self.visit, floors);
        if failed > 0 {
            println!("{label}: {failed} floors cannot be generated at all");
        }
        true
    }
}

#[test]
fn on_the_demo_no_changed_byte_gives_a_wrong_floor_or_chance() {
    let game = Lufia2::demo().unwrap();
    let changes = changes(&game, 4, 48);
    changes.par_iter().for_each(|change| _ = change.check_engines(&game));
    let stated = changes.par_iter().filter(|change| change.check_odds(&game, 12)).count();
    assert!((1..changes.len()).contains(&stated), "changed data keeps its odds, and changed code does not");
}

#[test]
#[ignore = "needs lufia2.sfc; takes minutes"]
fn the_engines_agree_after_each_of_6000_changed_bytes() {
    let game = real_game("lufia2.sfc");
    let native = changes(&game, 300, 6000).par_iter().filter(|change| change.check_engines(&game)).count();
    println!("{native} kept the native engine");
    assert!(native > 1000);
}

#[test]
#[ignore = "needs lufia2.sfc; takes minutes"]
fn the_odds_that_are_still_stated_fit_emulated_floors_after_each_of_500_changed_bytes() {
    let game = real_game("lufia2.sfc");
    let stated =
        changes(&game, 300, 6000).par_iter().step_by(12).filter(|change| change.check_odds(&game, 150)).count();
    println!("{stated} had odds stated");
    assert!(stated > 100);
}

fn retail_with(address: &str, value: u8) -> Sandbox {
    let mut image = real_bytes("lufia2.sfc");
    image[address.parse::<Address>().unwrap().offset().unwrap().0] = value;
    Sandbox::with("hack.sfc", image)
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn a_chest_roll_that_overwrites_the_first_chest_leaves_providence_out() {
    let sandbox = retail_with("$83:918C", 0x44);
    let odds = sandbox.json("cave odds hack.sfc --allow-modified --floor 60");
    assert!(odds["providence"].is_null() && odds["left_out"].to_string().contains("a chest's contents"));
    sandbox.run("cave where hack.sfc --allow-modified Providence").refused(&["a chest's contents"]);
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn a_change_to_the_map_loader_is_emulated() {
    let floor = retail_with("$80:E84C", 0xE6).json("cave floor hack.sfc --allow-modified --floor 25");
    assert_eq!([&floor["engine"], &floor["start"]], [&json!("emulated"), &json!({"x": 8, "y": 69})]);
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn another_final_floor_keeps_the_native_engine_and_the_odds() {
    for final_floor in [30, 100] {
        let sandbox = retail_with("$83:9E82", final_floor);
        let floor = sandbox.json(&format!("cave floor hack.sfc --allow-modified --floor {}", final_floor - 1));
        assert!(floor["engine"] == "native" && floor["stairs"].is_object());
        assert!(
            sandbox.json(&format!("cave floor hack.sfc --allow-modified --floor {final_floor}"))["stairs"].is_null()
        );
        let tables = sandbox.json("extract hack.sfc --allow-modified --table cave_floors");
        assert_eq!(tables["tables"]["cave_floors"].as_array().unwrap().len(), usize::from(final_floor) - 1);
    }
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn a_picture_is_unpacked_by_the_images_own_decompressor() {
    let picture = |address, value| {
        let sandbox = retail_with(address, value);
        let floor = sandbox.json("cave floor hack.sfc --allow-modified --floor 25 --png floor.png");
        (floor["engine"].clone(), sandbox.read("floor.png"))
    };
    // A bit that the bank has set anyway, in the decompressor; and a letter of the title.
    let (changed, unchanged) = (picture("$80:8EE6", 0x7E ^ 2), picture("$80:FFC0", b'l'));
    assert_eq!([changed.0, unchanged.0], ["emulated", "native"]);
    assert!(changed.1 == unchanged.1);
}
