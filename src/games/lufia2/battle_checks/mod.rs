//! Tests that hold what romdelve says of battles to the game's own code, run on our CPU. They need the real images.

mod arena;
mod assembly;
mod attacks;
mod damage;
mod effects;
mod formula;
mod opcodes;

use super::Lufia2;

fn open(name: &str) -> Lufia2 {
    let folder = std::env::var("ROMDELVE_INPUTS").expect("ROMDELVE_INPUTS must name the folder of real inputs");
    Lufia2::open(format!("{folder}/{name}.sfc")).unwrap()
}

fn retail() -> Lufia2 {
    open("lufia2")
}

fn retail_and_hacks() -> impl Iterator<Item = Lufia2> {
    let hacks = ["fixxxer", "frue", "spekkio", "kureji", "kureji-joke", "foomy"];
    std::iter::once(retail()).chain(hacks.into_iter().map(|hack| open(&format!("hacks/{hack}"))))
}
