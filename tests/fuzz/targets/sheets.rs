//! CSV that changes one of the demo's tables. The first line names the table.

use romdelve::export::Sheet;
use romdelve::games::lufia2::Edits;

use super::Target;
use super::demo::DEMO;
use super::edits::applies;

pub const SHEETS: Target = Target {
    name: "sheets",
    samples,
    run: |input| {
        let text = String::from_utf8_lossy(input);
        text.split_once('\n').is_some_and(|(table, sheet)| applies(&Edits::from_csv(table, sheet)))
    },
};

/// The first two rows of each table, and a sheet as a German spreadsheet saves it.
fn samples() -> Vec<Vec<u8>> {
    let first_rows = DEMO.tables().into_iter().map(|table| {
        let mut sheet = Sheet::for_programs(&table.rows().unwrap()).unwrap();
        sheet.rows.truncate(2);
        format!("{}\n{}", table.name(), sheet.to_csv().unwrap())
    });
    let german = "monsters\nTitel;;\r\nID;HP;effective.drop_chance\r\n0;1.500;0,1\r\n;;\r\n".to_owned();
    first_rows.filter(|csv| csv.len() < 4096).chain([german]).map(String::into_bytes).collect()
}
