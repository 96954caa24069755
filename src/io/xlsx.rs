//! What an .xlsx workbook cannot hold, and what stands in its place both on the way out and on the way back.

/// Excel's limits, in UTF-16 units for a cell and in characters for a sheet's name.
const LONGEST_CELL: usize = 32_767;
const LONGEST_SHEET_NAME: usize = 31;
/// What a cell has in place of a longer text.
pub(crate) const TOO_LONG: &str = "(too long for a cell)";

pub(crate) fn cell_text(text: &str) -> &str {
    if text.len() > LONGEST_CELL && text.encode_utf16().count() > LONGEST_CELL { TOO_LONG } else { text }
}

pub(crate) fn sheet_name(table: &str) -> String {
    table.chars().take(LONGEST_SHEET_NAME).collect()
}
