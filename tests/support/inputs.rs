//! The demo, hacks of it, and the real games.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use romdelve::games::lufia2::{Edited, Edits, Lufia2};
use romdelve::snes::Offset;
use romdelve::{Dump, Game, Trust};
use serde_json::{Value, json};

use super::Sandbox;

pub const DEMO: &[u8] = include_bytes!("../../fixtures/demo/demo.sfc");
pub static DEMO_GAME: LazyLock<Lufia2> = LazyLock::new(|| Lufia2::demo().unwrap());
/// What `extract` writes for the demo.
pub static DEMO_DOCUMENT: LazyLock<Value> = LazyLock::new(|| Sandbox::new().json("extract --demo"));

/// Where the demo and the real game have `cave_formations`.
pub const CAVE_TABLE: usize = 0xA595C;
/// The header's checksum and its complement.
pub const CHECKSUM_PAIR: std::ops::Range<usize> = 0x7FDC..0x7FE0;

pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(path)
}

/// A text file as Windows saves it when asked for "Unicode".
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// `file` with each `(offset, bytes)` written into it.
pub fn changed(file: &[u8], changes: &[(usize, &[u8])]) -> Vec<u8> {
    let mut file = file.to_vec();
    for (at, bytes) in changes {
        file[*at..][..bytes.len()].copy_from_slice(bytes);
    }
    file
}

pub fn demo_with(changes: &[(usize, &[u8])]) -> Vec<u8> {
    changed(DEMO, changes)
}

/// The demo with formation 9 first in the cave, and its checksum left wrong.
pub fn small_hack() -> Vec<u8> {
    demo_with(&[(CAVE_TABLE, &[9])])
}

/// Where these bytes first occur in the demo. A monster's record starts with its name.
pub fn demo_offset(bytes: impl AsRef<[u8]>) -> usize {
    memchr::memmem::find(DEMO, bytes.as_ref()).unwrap()
}

/// Where the demo keeps a table.
pub fn table_offset(table: &str) -> usize {
    Game::Lufia2(DEMO_GAME.clone()).table(table).unwrap().place().unwrap().unwrap().offset
}

/// The address of an offset, as messages give it.
pub fn address(offset: usize) -> String {
    Offset(offset).address().unwrap().to_string()
}

/// The game that a user who opens this file gets, whatever its hash.
pub fn open_modified(file: Vec<u8>) -> Lufia2 {
    Dump::from_bytes(file).unwrap().open(Trust::AllowModified).unwrap().into_lufia2().unwrap()
}

/// `game` after edits that have these `tables`.
pub fn with_tables(game: &Lufia2, tables: Value) -> romdelve::Result<Edited> {
    game.with_edits(&Edits::from_yaml(&json!({"tables": tables}).to_string()))
}

/// A file in the folder that `ROMDELVE_INPUTS` names. Tests that call this are `#[ignore]`d.
pub fn real_input(name: &str) -> PathBuf {
    let folder = std::env::var_os("ROMDELVE_INPUTS").expect("ROMDELVE_INPUTS must name the folder of real inputs");
    let path = Path::new(&folder).join(name);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

pub fn real_bytes(name: &str) -> Vec<u8> {
    std::fs::read(real_input(name)).unwrap()
}

pub fn real_game(name: &str) -> Lufia2 {
    Lufia2::open(real_input(name)).unwrap()
}

/// The retail image and the six known hacks.
pub fn real_images() -> impl Iterator<Item = PathBuf> {
    let hacks =
        ["fixxxer", "frue", "spekkio", "kureji", "kureji-joke", "foomy"].map(|hack| format!("hacks/{hack}.sfc"));
    ["lufia2.sfc".to_owned()].into_iter().chain(hacks).map(|file| real_input(&file))
}
