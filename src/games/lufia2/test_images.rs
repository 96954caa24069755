//! The real images, for the tests that are ignored unless `ROMDELVE_INPUTS` names their folder.

use super::Lufia2;
use crate::{Dump, Trust};

const HACKS: [&str; 6] = ["fixxxer", "frue", "spekkio", "kureji", "kureji-joke", "foomy"];

/// The bytes of the image with this name, such as `hacks/frue`.
pub fn image(name: &str) -> Vec<u8> {
    let folder = std::env::var("ROMDELVE_INPUTS").expect("ROMDELVE_INPUTS must name the folder of real inputs");
    std::fs::read(format!("{folder}/{name}.sfc")).unwrap()
}

/// The game in `image`, whether or not its hash is known.
pub fn game_in(image: Vec<u8>) -> Lufia2 {
    Dump::from_bytes(image).unwrap().open(Trust::AllowModified).unwrap().into_lufia2().unwrap()
}

pub fn open(name: &str) -> Lufia2 {
    game_in(image(name))
}

pub fn retail() -> Lufia2 {
    open("lufia2")
}

pub fn hacks() -> impl Iterator<Item = Lufia2> {
    HACKS.into_iter().map(|hack| open(&format!("hacks/{hack}")))
}

pub fn retail_and_hacks() -> impl Iterator<Item = Lufia2> {
    std::iter::once(retail()).chain(hacks())
}
