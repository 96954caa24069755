//! Workbooks as edits.

use rust_xlsxwriter::{Formula, Workbook};
use serde_json::json;

use crate::support::{DEMO, Sandbox, assert_has, row};

#[test]
fn an_unedited_workbook_changes_no_byte_and_is_always_the_same_file() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("extract --demo --format xlsx -o one.xlsx");
    sandbox.succeeds("extract --demo --format xlsx -o two.xlsx");
    assert!(sandbox.read("one.xlsx") == sandbox.read("two.xlsx"));
    sandbox.succeeds("patch --demo --edits one.xlsx -o new.sfc");
    assert!(sandbox.read("new.sfc") == DEMO);
}

#[test]
fn typed_cells_formulas_and_new_rows_are_edits_and_text_stays_text() {
    let mut workbook = Workbook::new();
    let monsters = workbook.add_worksheet().set_name("Monsters").unwrap();
    monsters.write_row(0, 0, ["id", "name", "hp", "like"]).unwrap().write_row(1, 0, ["0", "=1+1"]).unwrap();
    monsters.write(1, 2, Formula::new("=100*1.1").set_result("110.00000000000001")).unwrap();
    monsters.write_row(2, 0, ["new", "007", "5", "Dew Slime"]).unwrap();
    workbook.add_worksheet().set_name("#notes").unwrap().write(0, 0, "id").unwrap();
    let tables = Sandbox::with("edits.xlsx", workbook.save_to_buffer().unwrap()).tables("--demo --edits edits.xlsx");
    assert_has(row(&tables, "monsters", 0), json!({"name": "=1+1", "hp": 110}));
    assert_has(row(&tables, "monsters", 24), json!({"name": "007", "hp": 5}));

    workbook.add_worksheet().set_name("monstres").unwrap().write_column(0, 0, ["id", "0"]).unwrap();
    let sandbox = Sandbox::with("edits.xlsx", workbook.save_to_buffer().unwrap());
    sandbox.run("extract --demo --edits edits.xlsx").refused(&["monstres", "monsters"]);
    Sandbox::with("edits.xlsx", "PK").run("extract --demo --edits edits.xlsx").refused(&["no .xlsx workbook"]);
}
