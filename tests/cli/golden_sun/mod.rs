//! Golden Sun, on the invented cartridge that its vectors describe.

mod commands;
mod real;
mod vectors;

use std::sync::LazyLock;

use romdelve::games::golden_sun::GoldenSun;
use romdelve::{Dump, Trust};
use serde::de::DeserializeOwned;
use serde_json::Value;

static VECTORS: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../fixtures/vectors/golden-sun.json")).unwrap());

/// The cartridge up to the end of its last table. Hashing all 8 MiB would only slow the tests down.
fn short_image() -> Vec<u8> {
    let mut image = vec![0; 0xC8000];
    for segment in list(&VECTORS["segments"]) {
        let bytes = hex::decode(segment["hex"].as_str().unwrap()).unwrap();
        image[get(&segment["offset"])..][..bytes.len()].copy_from_slice(&bytes);
    }
    image
}

fn open(image: Vec<u8>) -> romdelve::Result<GoldenSun> {
    Dump::from_bytes(image)?.open(Trust::AllowModified)?.into_golden_sun()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn get<T: DeserializeOwned>(value: &Value) -> T {
    T::deserialize(value).unwrap()
}

/// The cases for one routine, of which there must be `count`.
fn cases(routine: &str, count: usize) -> &'static [Value] {
    let cases = list(&VECTORS["cases"][routine]);
    assert_eq!(cases.len(), count);
    cases
}
