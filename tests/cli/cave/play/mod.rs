//! The cave in play: save states, the next floor, live links and battery saves.

mod live;
mod next;
mod now;
mod real;
mod saves;
mod stand_ins;
mod states;

use std::path::PathBuf;

use serde_json::Value;

use crate::specimens::emulators::DEMO_RAM;
use crate::support::{changed, fixture};

const FRAME: usize = 0x0040;
const GENERATOR: usize = 0x0521;
const SCREEN: usize = 0x0583;
const MAP: usize = 0x05AC;
const PLAYER_X: usize = 0x06BA;
const PLAYER_Y: usize = 0x06E2;
/// The first enemy's. Bit 2 of one says that it is beaten, and bit 6 of the other that it is dormant.
const ENEMY_FLAGS: usize = 0x062A;
const ENEMY_MOTION: usize = 0x073E;
/// One more than the floor that the party is on.
const FLOOR_COUNTER: usize = 0x1_E696;

fn vector(name: &str) -> PathBuf {
    fixture("vectors/lufia2/play").join(name)
}

fn recorded(name: &str) -> Vec<u8> {
    std::fs::read(vector(name)).unwrap()
}

/// What the emulators had in each recorded file.
fn expected() -> serde_json::Map<String, Value> {
    serde_json::from_slice(&recorded("expected.json")).unwrap()
}

fn demo_ram_with(changes: &[(usize, &[u8])]) -> Vec<u8> {
    changed(&DEMO_RAM, changes)
}

fn total_chance<'a>(rows: impl Iterator<Item = &'a Value>) -> f64 {
    rows.map(|row| row["chance"].as_f64().unwrap()).sum()
}
