//! The invented *Golden Sun* cartridge that the vectors describe.

use std::sync::LazyLock;

use serde_json::Value;

pub static VECTORS: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../fixtures/vectors/golden-sun.json")).unwrap());

/// The cartridge up to the end of its last table. Hashing all 8 MiB would only slow the tests down.
pub fn short_image() -> Vec<u8> {
    let mut image = vec![0; 0xC8000];
    for segment in VECTORS["segments"].as_array().unwrap() {
        let bytes = hex::decode(segment["hex"].as_str().unwrap()).unwrap();
        image[segment["offset"].as_u64().unwrap() as usize..][..bytes.len()].copy_from_slice(&bytes);
    }
    image
}
