//! The invented *Golden Sun* cartridge that the vectors describe.

use std::sync::LazyLock;

use romdelve::games::golden_sun::GoldenSun;
use serde_json::Value;

pub static VECTORS: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../fixtures/vectors/golden-sun.json")).unwrap());

/// The cartridge up to the end of its last table. Hashing all 8 MiB would only slow the tests down.
pub fn short_image() -> Vec<u8> {
    GoldenSun::demo().image().to_vec()
}
