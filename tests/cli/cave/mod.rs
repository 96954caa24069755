//! The Ancient Cave.

mod bad_input;
mod demo;
mod hacked_code;
mod odds;
mod real;
mod search;

use md5::{Digest, Md5};
use romdelve::games::lufia2::cave::Generator;
use romdelve::snes::Address;
use serde_json::Value;

use crate::support::DEMO;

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

/// Where the demo's spec says that `key`, an entry point or operand of the cave's code, is.
fn demo_offset(key: &str) -> usize {
    let spec = include_str!("../../../specs/lufia2/demo-cave.yaml");
    let line = spec.lines().find(|line| line.trim_start().starts_with(&format!("{key}:"))).unwrap();
    line.split('"').nth(1).unwrap().parse::<Address>().unwrap().offset().unwrap().0
}

fn demo_with(offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut image = DEMO.to_vec();
    image[offset..][..bytes.len()].copy_from_slice(bytes);
    image
}
