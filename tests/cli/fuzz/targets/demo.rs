//! The demo cartridge, as the targets take it apart.

use std::ops::Range;
use std::sync::LazyLock;

use romdelve::games::lufia2::Lufia2;
use romdelve::{Dump, Game, Trust};

use super::damage::stretches_in_use;

pub const BANK: usize = 0x8000;

pub static DEMO: LazyLock<Lufia2> = LazyLock::new(|| Lufia2::demo().unwrap());

/// What the demo uses of these banks. fixtures/demo/demo.cfg says what each holds.
pub fn used_in(banks: &[usize]) -> Vec<Range<usize>> {
    banks.iter().flat_map(|bank| stretches_in_use(DEMO.image(), bank * BANK..(bank + 1) * BANK)).collect()
}

/// A changed demo, unless it is past recognition.
pub fn reopen(image: Vec<u8>) -> Option<Lufia2> {
    super::accepted(Dump::from_bytes(image).and_then(|dump| dump.open(Trust::AllowModified)?.into_lufia2()))
}

/// One table of `game` as `extract` writes it.
pub fn extracted(game: &Game, table: &str) -> romdelve::Result<String> {
    romdelve::export::to_yaml(&romdelve::export::Document::extract(game, &[game.table(table)?])?)
}
