//! The demo cartridge, as the targets take it apart.

use std::ops::Range;
use std::sync::LazyLock;

use romdelve::Game;
use romdelve::games::lufia2::Lufia2;

use super::damage::stretches_in_use;

pub const BANK: usize = 0x8000;

pub static DEMO: LazyLock<Lufia2> = LazyLock::new(|| Lufia2::demo().unwrap());
pub static DEMO_GAME: LazyLock<Game> = LazyLock::new(|| Game::Lufia2(DEMO.clone()));

/// What the demo uses of these banks. fixtures/demo/demo.cfg says what each holds.
pub fn used_in(banks: &[usize]) -> Vec<Range<usize>> {
    banks.iter().flat_map(|bank| stretches_in_use(DEMO.image(), bank * BANK..(bank + 1) * BANK)).collect()
}

/// The demo with this image. Recognising it would take most of a run, and is left to the target `dump`.
pub fn changed(image: Vec<u8>) -> Lufia2 {
    DEMO.with_unverified_image(image)
}

/// One table of `game` as `extract` writes it.
pub fn extracted(game: &Game, table: &str) -> romdelve::Result<String> {
    romdelve::export::to_yaml(&romdelve::export::Document::extract(game, &[game.table(table)?])?)
}
