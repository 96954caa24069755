//! Damaged tables are reported, quickly, and keep no other table from being read.

use crate::support::{Sandbox, address, demo_offset, demo_with, row, table_offset};

#[test]
fn a_failed_spot_check_names_its_table_row_and_address() {
    let (moth, formation) = (demo_offset("Dusk Moth"), table_offset("formations") + 3 * 8);
    let (entry, chest) = (table_offset("cave_formations") + 7, table_offset("cave_blue_chests") + 2);
    let (slime, text) = (demo_offset("Dew Slime"), demo_offset(" a little HP") - 1);
    let cases: [(_, _, _, _, &[u8], _); 7] = [
        ("monsters", 1, moth, 2, &[0x9F], "its name is not text"),
        ("monsters", 1, moth, 0, &[0], "its name is blank"),
        ("monsters", 0, slime, 34, &[0xFF, 0x01], "item 511, which does not exist"),
        ("formations", 3, formation, 2, &[200], "monster 200, which does not exist"),
        ("cave_formations", 7, entry, 0, &[24], "row 24 of formations"),
        ("cave_blue_chests", 1, chest, 0, &[60], "item 60, which does not exist"),
        ("descriptions", 1, text, 0, &[0xF0], "the code f0, which is no word"),
    ];
    for (table, id, record, field, bytes, cause) in cases {
        let sandbox = Sandbox::with("bad.sfc", demo_with(&[(record + field, bytes)]));
        let place = format!("table {table}, row {id}, at {}", address(record));
        sandbox.run(&format!("extract bad.sfc --allow-modified --table {table}")).refused(&["bad.sfc", &place, cause]);
    }
}

#[test]
fn a_script_that_loops_for_ever_is_an_error_in_the_tables_that_follow_it() {
    // The moth has no drop, so its two tags and their end mark put its attack script at 40.
    let sandbox = Sandbox::with("bad.sfc", demo_with(&[(demo_offset("Dusk Moth") + 40, &[0x03, 40, 0])]));
    sandbox.run("extract bad.sfc --allow-modified").refused(&["table monster_scripts, row 1", "loops for ever"]);
    assert_eq!(row(&sandbox.tables("bad.sfc --allow-modified --table monsters"), "monsters", 1)["hp"], 17);
}

#[test]
fn a_count_that_runs_off_the_image_is_an_error() {
    let sandbox = Sandbox::with("bad.sfc", demo_with(&[(table_offset("capsule_cravings") + 6, &[0xFF, 0xFF])]));
    let run = sandbox.run("extract bad.sfc --allow-modified --table capsule_cravings");
    run.refused(&["table capsule_cravings, row 1", "runs off the end of the image"]);
}

#[test]
fn a_damaged_name_does_not_stop_the_tables_that_refer_to_it() {
    let sandbox = Sandbox::with("bad.sfc", demo_with(&[(demo_offset("Dew Slime"), &[0xFF])]));
    let tables = &sandbox.tables("bad.sfc --allow-modified --table formations");
    assert_eq!(row(tables, "formations", 0)["slots"][0], serde_json::json!({"id": 0, "name": "(unreadable)"}));
}
