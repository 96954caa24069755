//! YAML that changes the demo's tables.

use romdelve::games::lufia2::Edits;
use serde_json::json;

use super::demo::DEMO;
use super::{Target, accepted};

pub const EDITS: Target =
    Target { name: "edits", samples, run: |input| applies(&Edits::from_yaml(&String::from_utf8_lossy(input))) };

/// Whether the edits are accepted, in which case they must leave every table readable.
pub fn applies(edits: &Edits) -> bool {
    let Some(edited) = accepted(DEMO.with_edits(edits)) else { return false };
    assert!((DEMO.image().len()..=4 << 20).contains(&edited.game.image().len()));
    if edited.game.image() != DEMO.image() {
        for table in edited.game.tables() {
            assert!(table.rows().is_ok(), "accepted edits left {} unreadable", table.name());
        }
    }
    true
}

/// The example in the docs, and the first row of each table.
fn samples() -> Vec<Vec<u8>> {
    let first_rows = DEMO.tables().into_iter().map(|table| {
        let row = json!(table.rows().unwrap())[0].take();
        romdelve::export::to_yaml(&json!({"tables": {table.name(): [row]}})).unwrap().into_bytes()
    });
    let example = include_bytes!("../../../fixtures/edits/rebalance.yaml");
    first_rows.filter(|yaml| yaml.len() < 4096).chain([example.to_vec()]).collect()
}
