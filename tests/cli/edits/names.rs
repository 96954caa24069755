//! Names stand wherever ids do.

use romdelve::Error;
use romdelve::games::lufia2::Edits;
use serde_json::{Value, json};

use super::edited;
use crate::support::{DEMO_GAME, row};

fn problems(tables: &str) -> Vec<String> {
    match DEMO_GAME.with_edits(&Edits::from_yaml(&format!("tables: {tables}"))) {
        Ok(_) => Vec::new(),
        Err(Error::Edits { problems, .. }) => problems.iter().map(ToString::to_string).collect(),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn a_row_of_any_table_with_names_is_found_by_its_name() {
    let mut tried = Vec::new();
    for table in DEMO_GAME.tables() {
        let rows = json!(table.rows().unwrap());
        let rows = rows.as_array().unwrap();
        let is_unique = |row: &&Value| {
            row["name"].as_str().is_some_and(|name| !name.is_empty())
                && rows.iter().filter(|other| other["name"] == row["name"]).count() == 1
        };
        let Some(mut row) = rows.iter().rfind(is_unique).cloned() else { continue };
        row["id"] = row["name"].as_str().unwrap().to_uppercase().into();
        assert_eq!(problems(&json!({table.name(): [row]}).to_string()), [""; 0]);
        tried.push(table.name());
    }
    assert!(["monsters", "items", "spells", "maps"].iter().all(|table| tried.contains(table)), "{tried:?}");
    let found = problems("{monster_weaknesses: [{id: Dusk Moth, absorbs: [ice]}]}");
    assert!(found[0].contains("table monster_weaknesses, row 1, field absorbs: it is derived"), "{found:?}");
}

#[test]
fn a_description_goes_by_its_subjects_name_and_a_derived_ref_by_either_half() {
    let tables =
        edited("descriptions", "{descriptions: [{id: dew drop, text: Wet, subject: Dew drop}, {id: 4, subject: 4}]}");
    assert_eq!(row(&tables, "descriptions", 1)["text"], "Wet");
    assert_eq!(problems("{descriptions: [{id: 4, subject: Dew drop}]}").len(), 1);
}

#[test]
fn a_name_that_is_not_known_is_one_problem_and_causes_no_other() {
    for fields in [
        "shops: [{id: 1, items: [1, 2, 3, Nectr]}]",
        "shops: [{id: 1, items: [1, 2, 3, 4, 5, 6, 7, 8, Nectr]}]",
        "new_game: [{id: 0, inventory: [{item: Nectr, quantity: 0}]}]",
        "monsters: [{id: 1, drop: {item: Nectr, rate: 5}}]",
    ] {
        let found = problems(&format!("{{{fields}}}"));
        assert!(found.len() == 1 && found[0].contains("\"Nectr\" is not known"), "{found:?}");
    }
}
