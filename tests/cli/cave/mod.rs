//! The Ancient Cave.

mod archipelago;
mod bad_input;
mod changed_bytes;
mod demo;
mod hacked_code;
mod odds;
mod options;
mod play;
mod real;
mod search;
mod seed_patches;
mod terms;
mod whereabouts;

use md5::{Digest, Md5};
use romdelve::games::lufia2::cave::Generator;
use serde_json::Value;

fn vectors(name: &str, count: usize) -> Vec<Value> {
    let text = std::fs::read_to_string(format!("{}/fixtures/vectors/lufia2/{name}.jsonl", env!("CARGO_MANIFEST_DIR")))
        .unwrap();
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), count);
    cases
}

fn byte(value: &Value) -> u8 {
    value.as_u64().unwrap().try_into().unwrap()
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

/// The `number`th of a fixed series of unrelated generator states, and eight bytes to spare.
fn arbitrary_state(number: u32) -> (Generator, [u8; 8]) {
    let bytes: Vec<u8> = (0..4).flat_map(|part| Md5::digest(format!("{number}/{part}"))).collect();
    (Generator::new(bytes[..55].try_into().unwrap(), bytes[55] % 55).unwrap(), bytes[56..].try_into().unwrap())
}
