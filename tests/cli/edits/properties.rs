//! Random edits to any stored value of the demo come back from an extract, and nothing else does.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::Index;
use romdelve::games::lufia2::Edits;
use serde_json::{Value, json};

use super::leaves::{Leaf, TABLES, leaves, new_value, stored_tables};
use crate::support::{DEMO_GAME, seeded};

/// Edits that are being put together, and the values that the game should then have.
struct Plan {
    rows: BTreeMap<(&'static str, usize), Value>,
    expected: BTreeMap<Leaf, Value>,
    /// Whether a row is given whole, as in an extracted file, or only with the fields that change.
    has_whole_rows: bool,
}

impl Plan {
    /// A table is chosen first, so that small tables are edited as often as large ones.
    fn choose(&self, table: Index, leaf: Index) -> Leaf {
        let tables: BTreeSet<&str> = self.expected.keys().map(|(table, ..)| *table).collect();
        let table = *table.get(&Vec::from_iter(tables));
        let leaves: Vec<&Leaf> = self.expected.keys().filter(|(other, ..)| *other == table).collect();
        (*leaf.get(&leaves)).clone()
    }

    fn change(&mut self, leaf: Leaf, value: Value) {
        let (table, index, path) = &leaf;
        let (old_row, key) = (&TABLES[table][index], path.split('/').nth(1).unwrap());
        let unchanged = if self.has_whole_rows { old_row.clone() } else { json!({"id": old_row["id"]}) };
        let row = self.rows.entry((table, *index)).or_insert(unchanged);
        row.as_object_mut().unwrap().entry(key).or_insert_with(|| old_row[key].clone());
        *row.pointer_mut(path).unwrap() = value.clone();
        self.expected.insert(leaf, value);
    }

    fn edits(&self) -> Edits {
        let mut tables: BTreeMap<&str, Vec<&Value>> = BTreeMap::new();
        for ((table, _), row) in &self.rows {
            tables.entry(table).or_default().push(row);
        }
        Edits::from_yaml(&romdelve::export::to_yaml(&json!({"tables": tables})).unwrap())
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_extract_shows_the_edits_and_no_others(
        picks in prop::collection::vec(any::<(Index, Index, u8)>(), 1..40),
        has_whole_rows in any::<bool>(),
    ) {
        let mut plan = Plan { rows: BTreeMap::new(), expected: leaves(&TABLES), has_whole_rows };
        for (table, leaf, roll) in picks {
            let leaf = plan.choose(table, leaf);
            if let Some(value) = new_value(&leaf, &plan.expected[&leaf], roll) {
                plan.change(leaf, value);
            }
        }
        let found = leaves(&stored_tables(&DEMO_GAME.with_edits(&plan.edits()).unwrap().game));
        let wrong: Vec<_> = plan.expected.iter().filter(|(leaf, value)| found.get(*leaf) != Some(value)).collect();
        prop_assert!(wrong.is_empty() && found.len() == plan.expected.len(), "{wrong:?}");
    }
}
