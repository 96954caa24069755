//! Golden Sun, on the invented cartridge that its vectors describe.

mod commands;
mod real;
mod vectors;

use romdelve::games::golden_sun::GoldenSun;
use romdelve::{Dump, Trust};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::specimens::golden_sun::{VECTORS, short_image};
use crate::support::list;

fn open(image: Vec<u8>) -> romdelve::Result<GoldenSun> {
    Dump::from_bytes(image)?.open(Trust::AllowModified)?.into_golden_sun()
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
