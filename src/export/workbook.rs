//! Tables as one .xlsx workbook, with a sheet to each. The columns are those of CSV, so both come back alike.

use rust_xlsxwriter::{
    ColNum, DataValidation, DataValidationErrorStyle, DocProperties, ExcelDateTime, Format, Formula, RowNum, Workbook,
    Worksheet, XlsxError, utility,
};
use serde_json::Value;

use super::Document;
use super::sheet::Columns;
use crate::io::xlsx;
use crate::table::{Catalog, Names, Rows, Shape, cell};
use crate::{Error, Result, Source};

/// The hidden sheet that has a column for each list of choices. Its `#` keeps it from being read as a table.
const CHOICES: &str = "#choices";
/// How many rows below a table offer the choices too, for those that are added.
const SPARE_ROWS: usize = 100;
/// In characters.
const WIDEST_COLUMN: usize = 50;
/// A heading also holds the filter's button.
const MARGIN: usize = 3;
/// Excel's number format for a cell that keeps whatever is typed as text.
const AS_TEXT: &str = "@";

/// The tables of `document` as an .xlsx file. A reference offers the names that its table has in `game`.
pub fn to_xlsx(document: &Document, game: &impl Catalog) -> Result<Vec<u8>> {
    let mut writer = Writer {
        mark: game.is_editable().then(|| document.source.mark()),
        names: Names::new(game.choose_tables(&[])?),
        choices: Vec::new(),
    };
    let mut workbook = Workbook::new();
    for (name, rows) in document.tables() {
        let sheet = writer.sheet(name, rows, &rows.to_values()?);
        workbook.push_worksheet(sheet.map_err(|cause| Error::format(format!("table {name}: {cause}")))?);
    }
    writer.finish(workbook).map_err(|cause| Error::format(format!("the workbook cannot be made: {cause}")))
}

struct Writer<'a> {
    /// What each row has under [`Source::HEADING`], if the game can be edited.
    mark: Option<String>,
    names: Names<'a>,
    /// The columns of [`CHOICES`].
    choices: Vec<Vec<String>>,
}

impl Writer<'_> {
    fn sheet(&mut self, table: &str, rows: &Rows, values: &[Value]) -> Result<Worksheet, XlsxError> {
        let (shape, mut columns) = (rows.shape(), Columns::new(false));
        values.iter().for_each(|row| columns.add_row(&shape, row));
        let paths = columns.innermost();
        let mut sheet = Worksheet::new();
        sheet.set_name(xlsx::sheet_name(table))?;

        for (column, path) in (0..).zip(&paths) {
            write_column(&mut sheet, column, &path.join("."), values.iter().map(|row| typed(row, path)))?;
            let choices = self.choices_at(&shape, path);
            if !choices.is_empty() {
                let last_row = (values.len() + SPARE_ROWS) as RowNum;
                sheet.add_data_validation(1, column, last_row, column, &self.drop_down(choices)?)?;
            }
        }
        let mut count = paths.len() as ColNum;
        if let Some(mark) = &self.mark {
            write_column(&mut sheet, count, Source::HEADING, values.iter().map(|_| mark.as_str().into()))?;
            count += 1;
        }
        let frozen_columns = if paths.get(1).is_some_and(|path| *path == ["name"]) { 2 } else { 1 };
        sheet.set_freeze_panes(1, frozen_columns)?;
        sheet.autofilter(0, 0, values.len() as RowNum, count - 1)?;
        Ok(sheet)
    }

    /// The words that the column at `path` may hold; none if it is free, or holds a list.
    fn choices_at(&self, shape: &Shape, path: &[&str]) -> Vec<String> {
        match (shape.required(), path) {
            (Shape::Ref(table), [] | ["name"]) => {
                let rows = self.names.all(table).iter().filter(|row| !row.name.trim().is_empty());
                rows.map(|row| row.name.clone()).collect()
            }
            (Shape::Named { names, .. }, []) => names.values().cloned().collect(),
            (Shape::Record(_), [key, rest @ ..]) => self.choices_at(shape.part(key), rest),
            _ => Vec::new(),
        }
    }

    /// Anything else may still be typed, such as the name of a row that is being added.
    fn drop_down(&mut self, choices: Vec<String>) -> Result<DataValidation, XlsxError> {
        let last_row = choices.len() as RowNum - 1;
        let column = self.choices.iter().position(|known| *known == choices).unwrap_or_else(|| {
            self.choices.push(choices);
            self.choices.len() - 1
        }) as ColNum;
        let range = utility::cell_range_absolute(0, column, last_row, column);
        DataValidation::new()
            .allow_list_formula(Formula::new(format!("='{CHOICES}'!{range}")))
            .set_error_style(DataValidationErrorStyle::Information)
            .set_error_message("This was not among the choices when the workbook was made.")
    }

    fn finish(self, mut workbook: Workbook) -> Result<Vec<u8>, XlsxError> {
        if !self.choices.is_empty() {
            let sheet = workbook.add_worksheet().set_name(CHOICES)?.set_hidden(true);
            for (column, choices) in (0..).zip(self.choices) {
                sheet.write_column(0, column, choices)?;
            }
        }
        // With the time of day in it, the same tables would never give the same file twice.
        let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
        workbook.save_to_buffer()
    }
}

/// A number or a truth value as it is, and anything else as the text that CSV has for it.
fn typed(row: &Value, path: &[&str]) -> Value {
    match path.iter().try_fold(row, |value, key| value.get(key)) {
        Some(plain @ (Value::Number(_) | Value::Bool(_))) => plain.clone(),
        _ => cell::text(row, path, 0).into(),
    }
}

fn write_column(
    sheet: &mut Worksheet,
    column: ColNum,
    heading: &str,
    cells: impl Iterator<Item = Value>,
) -> Result<(), XlsxError> {
    sheet.write_string_with_format(0, column, heading, &Format::new().set_bold())?;
    let (mut width, mut has_text, mut has_other) = (heading.len(), false, false);
    for (row, value) in (1..).zip(cells) {
        match value {
            Value::String(text) if text.is_empty() => {}
            Value::String(text) => {
                (width, has_text) = (width.max(text.len()), true);
                sheet.write_string(row, column, xlsx::cell_text(&text))?;
            }
            Value::Bool(truth) => {
                has_other = true;
                sheet.write_boolean(row, column, truth)?;
            }
            number => {
                has_other = true;
                sheet.write_number(row, column, number.as_f64().unwrap_or_default())?;
            }
        }
    }
    if has_text && !has_other {
        sheet.set_column_format(column, &Format::new().set_num_format(AS_TEXT))?;
    }
    sheet.set_column_width(column, (width + MARGIN).min(WIDEST_COLUMN) as f64)?;
    Ok(())
}
