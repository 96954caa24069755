//! Every release opens the first one's export of the demo. That fixture is never written again.

use std::collections::BTreeSet;

use romdelve::diff::Diff;
use romdelve::games::lufia2::{Edits, Lufia2};
use romdelve::{Game, export};
use serde_json::{Value, json};

use super::leaves::{TABLES, leaves, new_value};
use crate::support::{DEMO_DOCUMENT, DEMO_GAME};

const EXPORT: &str = include_str!("../../../fixtures/format-1/demo.yaml");

/// The demo with other numbers and names in every stored table, each taking the room of the old one.
fn scrambled() -> Lufia2 {
    let mut tables = TABLES.clone();
    for (leaf, old) in leaves(&TABLES) {
        let new = match &old {
            Value::String(name) => Some(json!(name.to_uppercase())),
            Value::Number(_) => new_value(&leaf, &old, 7),
            _ => None,
        };
        let (table, index, path) = leaf;
        if let Some(new) = new {
            *tables.get_mut(table).unwrap()[index].pointer_mut(&path).unwrap() = new;
        }
    }
    DEMO_GAME.with_edits(&Edits::from_yaml(&export::to_yaml(&json!({"tables": tables})).unwrap())).unwrap().game
}

#[test]
fn the_first_export_restores_every_table_of_a_scrambled_demo() {
    let changed_tables = |game: &Lufia2| {
        let [old, new] = [&*DEMO_GAME, game].map(|game| Game::Lufia2(game.clone()));
        let diff = Diff::between(&old, &new, &[]).unwrap();
        diff.changes.iter().map(|change| change.table).collect::<BTreeSet<_>>()
    };
    let scrambled = scrambled();
    assert!(changed_tables(&scrambled).len() >= 30, "{:?}", changed_tables(&scrambled));
    assert!(scrambled.with_edits(&Edits::from_yaml(EXPORT)).unwrap().game.image() == DEMO_GAME.image());
}

#[test]
fn every_table_and_key_of_the_first_export_is_still_written_with_its_value() {
    fn assert_within(old: &Value, new: &Value, path: &str) {
        match old {
            Value::Object(fields) => {
                fields.iter().for_each(|(key, old)| assert_within(old, &new[key], &format!("{path}.{key}")))
            }
            Value::Array(list) => {
                (0..).zip(list).for_each(|(at, old)| assert_within(old, &new[at], &format!("{path}[{at}]")))
            }
            _ => assert_eq!(old, new, "{path}"),
        }
    }
    let first: Value = serde_yaml::from_str(EXPORT).unwrap();
    assert_eq!((&first["format"], first["tables"].as_object().unwrap().len()), (&json!(1), 37));
    assert_within(&first["tables"], &DEMO_DOCUMENT["tables"], "tables");
}
