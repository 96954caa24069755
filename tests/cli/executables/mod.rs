//! SLASH'EM, NetHack and Rogue, on small executables that are built in memory.

mod elf;
mod recognition;
mod rogue;
mod slashem;

use serde_json::Value;

/// The value of `key` in each of a result's monsters.
fn column(result: &Value, key: &str) -> Value {
    result["monsters"].as_array().unwrap().iter().map(|monster| monster[key].clone()).collect()
}
