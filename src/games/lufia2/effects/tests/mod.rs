//! Tests that hold what romdelve says of battles to the game's own code, run on our CPU. They need the real images.

pub(crate) mod arena;

mod assembly;
mod attacks;
mod damage;
mod effects;
mod formula;
mod opcodes;
