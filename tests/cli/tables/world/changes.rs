//! The world in a hack's release notes.

use serde_json::{Value, json};

use super::columns;
use crate::support::{Sandbox, demo_offset};

/// The demo's changes in `table`, and their wording.
fn diff(changes: &[(usize, &[u8])], table: &str, paths: &str) -> (Value, String) {
    let sandbox = Sandbox::with_hack(changes);
    let line = format!("diff --demo hack.sfc --allow-modified --table {table}");
    let found = sandbox.run(&format!("{line} --format json")).json(1);
    (columns(found["changes"].as_array().unwrap(), paths), sandbox.run(&line).stdout)
}

#[test]
fn a_moved_chest_and_a_changed_line_are_told() {
    let (changes, notes) = diff(&[(demo_offset([0, 2, 2, 0, 1, 21]) + 1, &[5])], "chests", "id field old new");
    assert_eq!(changes, json!([[0, "x", 2, 5]]));
    assert!(notes.contains("#0 (Dew flask): x 2 → 5"), "{notes}");

    let (changes, notes) = diff(&[(demo_offset(b"Thank you."), b"Much love.")], "messages", "id field new");
    assert_eq!(changes, json!([[9, "text", "Much love."]]));
    assert!(notes.contains(r#"#9 (Fernby): text "Thank you." → "Much love.""#), "{notes}");
}

#[test]
fn what_a_damaged_world_hides_is_no_change() {
    let sandbox = Sandbox::with_hack(&[(demo_offset([0x20, 4, 3]), &[0xCD])]);
    let found = sandbox.run("diff --demo hack.sfc --allow-modified --format json").json(1);
    assert_eq!((&found["changes"], &found["unreadable"][0]["table"]), (&json!([]), &json!("gifts")));
    sandbox.succeeds("diff hack.sfc hack.sfc --allow-modified");
    assert_eq!(sandbox.run("diff hack.sfc hack.sfc --allow-modified --table gifts").code, 1);
}

#[test]
fn an_added_message_does_not_make_the_later_ones_differ() {
    let split: (usize, &[u8]) = (demo_offset(b"Home again!"), b"Home\x01\x61Yes!!");
    let reworded: (usize, &[u8]) = (demo_offset(b"Thank you."), b"Thank you!");
    let (changes, _) = diff(&[split, reworded], "messages", "id old_id field new/text");
    let expected =
        json!([[2, null, "text", null], [2, null, "ending", null], [3, null, null, "Yes!!"], [10, 9, "text", null]]);
    assert_eq!(changes, expected);
}
