//! Runs the target that `ROMDELVE_FUZZ` names under libFuzzer. See docs/testing.md.

#![no_main]

#[allow(dead_code, reason = "only the tests use some of them")]
#[path = "../tests/specimens/mod.rs"]
mod specimens;
#[path = "../tests/fuzz/targets/mod.rs"]
mod targets;

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use targets::Target;

static TARGET: LazyLock<Target> = LazyLock::new(|| targets::named(&env::var("ROMDELVE_FUZZ").unwrap_or_default()));

fn write_samples() {
    let corpus = Path::new("corpus").join(TARGET.name);
    fs::create_dir_all(&corpus).unwrap();
    for (number, sample) in TARGET.accepted_samples().iter().enumerate() {
        fs::write(corpus.join(format!("sample-{number}")), sample).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(init: write_samples(), |input: &[u8]| {
    (TARGET.run)(input);
});
