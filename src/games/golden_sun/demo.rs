//! A cartridge of invented enemies and formations, to try the routines without a dump.

use serde::Deserialize;

use super::GoldenSun;
use crate::Verification;

/// The cases in this file are what the game's own routines gave on the cartridge that it describes.
const VECTORS: &str = include_str!("../../../fixtures/vectors/golden-sun.json");
/// The cartridge ends soon after its last table.
const SIZE: usize = 0xC8000;

#[derive(Deserialize)]
struct Vectors<'json> {
    #[serde(borrow)]
    segments: Vec<Segment<'json>>,
}

#[derive(Deserialize)]
struct Segment<'json> {
    offset: usize,
    hex: &'json str,
}

impl GoldenSun {
    /// The built-in demo: invented data, in the game's formats and at its offsets.
    pub fn demo() -> Self {
        let Vectors { segments } = serde_json::from_str(VECTORS).expect("the built-in vectors are JSON");
        let mut image = vec![0; SIZE];
        for Segment { offset, hex } in segments {
            hex::decode_to_slice(hex, &mut image[offset..][..hex.len() / 2]).expect("a segment is in hex");
        }
        let found = Verification::of(&image).named("golden-sun", "demo", "the Golden Sun demo");
        Self { image, verification: found.verified("this is invented data in Golden Sun's formats".into()) }
    }
}
