//! What the tests share: running the binary, their inputs, and reading what it gives.

mod inputs;
mod outputs;
mod sandbox;

pub use inputs::*;
pub use outputs::*;
pub use sandbox::*;

/// Settings under which a property test tries the same `cases` on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
