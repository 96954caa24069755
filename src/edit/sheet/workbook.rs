//! Reading an .xlsx workbook into the lines and cells that CSV would have, within limits.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, Style, Xlsx, XlsxError};
use csv::StringRecord;

use super::Worksheet;
use super::cells::DATE;
use super::grid::{Line, MOST_COLUMNS, REMARK};
use crate::diagnostic::quoted;
use crate::io::input::{BINARY_LIMIT, Input};

const MOST_SHEETS: usize = 500;
/// In all the sheets together, with the empty ones among those that are filled.
const MOST_CELLS: usize = 2_000_000;
/// A text is stored once however many cells show it, so the file's size does not bound this.
const MOST_TEXT: usize = BINARY_LIMIT as usize;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The sheets of a workbook, but for those whose names mark them as remarks.
pub(in crate::edit) fn read(file: &[u8]) -> Result<Vec<Worksheet>, String> {
    check_zip(file)?;
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(damaged)?;
    // A chart may have a sheet to itself.
    let with_cells = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = with_cells.map(|sheet| sheet.name.clone()).collect();
    if names.len() > MOST_SHEETS {
        return Err(format!("it has {} sheets, and the limit is {MOST_SHEETS}", names.len()));
    }
    let mut budget = Budget { cells: MOST_CELLS, text: MOST_TEXT };
    let mut sheets = Vec::new();
    for name in names.into_iter().filter(|name| !name.starts_with(REMARK)) {
        let lines = lines(&mut workbook, &name, &mut budget);
        sheets.push(Worksheet { lines: lines.map_err(|problem| format!("sheet {}: {problem}", quoted(&name)))?, name });
    }
    Ok(sheets)
}

/// calamine unpacks without a limit, so our own reader goes first, and holds each entry to the size that it claims.
fn check_zip(file: &[u8]) -> Result<(), String> {
    match Input::from_bytes(file.to_vec()) {
        Ok(Input::Archive(mut archive)) => archive.entries(&|_, _| true).map(drop).map_err(|error| error.to_string()),
        _ => Err("this is no .xlsx workbook, or it has a password; save it again as .xlsx, without one".to_owned()),
    }
}

fn damaged(cause: XlsxError) -> String {
    format!("the workbook is damaged ({cause}); open it in a spreadsheet, and save it again as .xlsx")
}

/// What is left of the limits.
struct Budget {
    cells: usize,
    text: usize,
}

impl Budget {
    fn spend(&mut self, cells: usize, text: usize) -> Result<(), String> {
        let too_many =
            || format!("the workbook has over {MOST_CELLS} cells; delete the sheets that you did not change");
        let too_long = || format!("the workbook's cells hold over {} MiB of text", MOST_TEXT >> 20);
        self.cells = self.cells.checked_sub(cells).ok_or_else(too_many)?;
        self.text = self.text.checked_sub(text).ok_or_else(too_long)?;
        Ok(())
    }
}

/// The rows that have a filled cell. The size that a sheet claims is never used, since it may be anything.
fn lines(workbook: &mut Workbook, sheet: &str, budget: &mut Budget) -> Result<Vec<Line>, String> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let (mut lines, mut has_empty_cells) = (Vec::<Line>::new(), false);
    while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        let (row, column) = cell.get_position();
        let (number, column) = (row as usize + 1, column as usize);
        let on_line = |problem: &str| format!("line {number}, column {}: {problem}", column + 1);
        let text = text_of(cell.get_value(), reader.styles().get(style));
        if text.is_empty() {
            has_empty_cells = true;
            budget.spend(1, 0)?;
            continue;
        }
        if column >= MOST_COLUMNS {
            return Err(on_line(&format!("a sheet may have {MOST_COLUMNS} columns; empty this cell")));
        }
        if lines.last().is_none_or(|last| last.number < number) {
            lines.push(Line { number, cells: StringRecord::new() });
        }
        let line = lines.last_mut().filter(|line| line.number == number && line.cells.len() <= column);
        let cells = &mut line.ok_or_else(|| on_line("the cells are out of order; save the workbook again"))?.cells;
        budget.spend(column + 1 - cells.len(), text.len())?;
        cells.extend(std::iter::repeat_n("", column - cells.len()).chain([text.as_str()]));
    }
    drop(reader);
    // A workbook need not store an empty cell, but a line of CSV that lacks one has been cut short.
    let width = lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
    for Line { cells, .. } in &mut lines {
        budget.spend(width - cells.len(), 0)?;
        cells.extend(std::iter::repeat_n("", width - cells.len()));
    }
    if has_empty_cells {
        check_formulas(workbook, sheet)?;
    }
    Ok(lines)
}

/// A script may write a formula without its result. That must not be taken for an emptied cell.
fn check_formulas(workbook: &mut Workbook, sheet: &str) -> Result<(), String> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            let [line, column] = [cell.pos.0, cell.pos.1].map(|index| u64::from(index) + 1);
            return Err(format!(
                "line {line}, column {column}: the formula has no result; open the workbook in a spreadsheet and save \
                 it, or type the value"
            ));
        }
    }
    Ok(())
}

fn text_of(value: &DataRef, style: Option<&Style>) -> String {
    let format = style.and_then(|style| style.number_format.as_ref());
    let is_percentage =
        format.is_some_and(|format| format.format_code.ends_with('%') && !format.format_code.ends_with("\\%"));
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::Int(number) => number.to_string(),
        // Typing `100%` stores a 1.
        DataRef::Float(number) if is_percentage => format!("{}%", as_shown(number * 100.0)),
        DataRef::Float(number) => as_shown(*number).to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => DATE.to_owned(),
    }
}

/// To the 15 digits that spreadsheets show, so that `=100*1.1` is 110 here too.
fn as_shown(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { format!("{number:.14e}").parse().unwrap_or(number) }
}
