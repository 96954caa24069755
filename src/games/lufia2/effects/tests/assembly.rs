//! Every listing assembles to the script that it was made from.

use serde_json::Value;

use crate::games::lufia2::Lufia2;
use crate::games::lufia2::battle_script::Script;
use crate::games::lufia2::test_images::retail_and_hacks;

const TABLES: [&str; 7] = [
    "monster_scripts",
    "item_scripts",
    "spell_scripts",
    "ip_effects",
    "capsule_scripts",
    "capsule_attacks",
    "script_subroutines",
];

fn listings(game: &Lufia2) -> Vec<Vec<String>> {
    let tables = game.tables().into_iter().filter(|table| TABLES.contains(&table.name()));
    let rows: Vec<Value> = tables.flat_map(|table| table.rows().unwrap().to_values().unwrap()).collect();
    let fields = rows.iter().flat_map(|row| row.as_object().unwrap().values());
    fields.filter_map(|field| serde_json::from_value(field.clone()).ok()).collect()
}

#[test]
#[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
fn every_listing_assembles_to_the_same_script() {
    for game in retail_and_hacks() {
        let (names, current) = (game.names(), listings(&game));
        assert!(current.len() > 950);
        for listing in &current {
            assert_eq!(&Script::assemble(listing, &names).unwrap().script.listing(&names), listing);
        }
    }
}
