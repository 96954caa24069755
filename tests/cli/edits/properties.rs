//! Random edits to any stored value of the demo come back from an extract, and nothing else does.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::Index;
use romdelve::games::lufia2::Edits;
use serde_json::{Value, json};

use super::leaves::{DEMO, Leaf, TABLES, leaves, new_value, stored_tables};
use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_extract_shows_the_edits_and_no_others(
        picks in prop::collection::vec(any::<(Index, Index, u8)>(), 1..40),
        whole_rows in any::<bool>(),
    ) {
        let mut expected = leaves(&TABLES);
        let names: Vec<&str> = expected.keys().map(|leaf| leaf.0).collect::<BTreeSet<_>>().into_iter().collect();
        let mut rows: BTreeMap<(&str, usize), Value> = BTreeMap::new();
        for (table, leaf, roll) in picks {
            let in_table: Vec<&Leaf> = expected.keys().filter(|leaf| leaf.0 == *table.get(&names)).collect();
            let leaf = (*leaf.get(&in_table)).clone();
            let Some(value) = new_value(&leaf, &expected[&leaf], roll) else { continue };
            let (table, index, path) = &leaf;
            let (old_row, key) = (&TABLES[table][index], path.split('/').nth(1).unwrap());
            let row = rows.entry((table, *index)).or_insert_with(|| if whole_rows { old_row.clone() } else { json!({"id": old_row["id"]}) });
            row.as_object_mut().unwrap().entry(key).or_insert_with(|| old_row[key].clone());
            *row.pointer_mut(path).unwrap() = value.clone();
            expected.insert(leaf, value);
        }
        let mut tables: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
        rows.into_iter().for_each(|((table, _), row)| tables.entry(table).or_default().push(row));
        let edits = Edits::from_yaml(&romdelve::export::to_yaml(&json!({"tables": tables})).unwrap());

        let found = leaves(&stored_tables(&DEMO.with_edits(&edits).unwrap().game));
        let wrong: Vec<_> = expected.iter().filter(|(leaf, value)| found.get(*leaf) != Some(value)).collect();
        prop_assert!(wrong.is_empty() && found.len() == expected.len(), "{wrong:?}");
    }
}
