//! The Ancient Cave.

mod archipelago;
mod bad_input;
mod changed_bytes;
mod demo;
mod hacked_code;
mod locations;
mod odds;
mod options;
mod play;
mod real;
mod search;
mod seed_patches;
mod terms;

use md5::{Digest, Md5};
use romdelve::games::lufia2::cave::{Floor, Generator, Spot, Visit};
use serde_json::{Value, json};

use crate::support::{fixture, rows};

fn vectors(name: &str, count: usize) -> Vec<Value> {
    let text = std::fs::read_to_string(fixture(&format!("vectors/lufia2/{name}.jsonl"))).unwrap();
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), count);
    cases
}

fn byte(value: &Value) -> u8 {
    value.as_u64().unwrap().try_into().unwrap()
}

/// The numbers of the Iris treasures in a mask.
fn treasures(mask: u64) -> Vec<u8> {
    (0..9).filter(|bit| mask >> bit & 1 == 1).collect()
}

/// The arrival on a floor that a vector describes.
fn recorded_visit(case: &Value) -> Visit {
    let bytes = |key: &str| rows(&case[key]).map(byte).collect();
    let mask = |key: &str| treasures(case[key].as_u64().unwrap());
    let mut visit = Visit::new(byte(&case["floor"]));
    (visit.frame, visit.party, visit.known_spells) = (byte(&case["frame"]), bytes("party"), bytes("known_spells"));
    (visit.iris_seen, visit.iris_owned) = (mask("iris_seen"), mask("iris_owned"));
    visit.providence_taken = case["providence_taken"] == true;
    visit
}

/// A floor in the form of the vectors that were recorded in play.
fn as_recorded(floor: &Floor) -> Value {
    let pair = |spot: Spot| [spot.x, spot.y];
    let enemies = floor.enemies.iter().map(|enemy| {
        json!([enemy.x, enemy.y, enemy.formation, enemy.lineup.iter().map(|monster| monster.id).collect::<Value>()])
    });
    json!({
        "start": pair(floor.start), "stairs": floor.stairs.map(pair), "heal": floor.healing_tile.map(pair),
        "enemies": enemies.collect::<Value>(), "grid": floor.detail().grid,
        "chests": floor.chests.iter().map(|chest| json!([chest.x, chest.y, chest.id])).collect::<Value>(),
    })
}

/// The `number`th of a fixed series of unrelated generator states, and eight bytes to spare.
fn arbitrary_state(number: u32) -> (Generator, [u8; 8]) {
    let bytes: Vec<u8> = (0..4).flat_map(|part| Md5::digest(format!("{number}/{part}"))).collect();
    (Generator::new(bytes[..55].try_into().unwrap(), bytes[55] % 55).unwrap(), bytes[56..].try_into().unwrap())
}
