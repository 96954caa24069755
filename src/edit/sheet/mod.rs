//! CSV as edits.
//!
//! Each cell is first compared with the one that would be exported now, and only those that differ are read. So what a
//! cell cannot hold exactly, such as an empty list as against null, is never lost on the way through a spreadsheet.

mod cells;
mod columns;
mod grid;
mod numbers;

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Map, Value};

pub(super) use grid::has_headings;

use super::added::LIKE;
use super::directory::Directory;
use super::document::ROWS_ALWAYS_READ;
use super::problems::{At, Problems};
use super::value::quoted;
use crate::table::{Rows, Table, cell};
use cells::{Cell, Reader};
use columns::Column;
use grid::{Grid, Line};

/// The rows of a sheet for `table`, each with its id and the fields that it changes, as YAML would give them.
pub(super) fn rows(
    file: &Path,
    text: &str,
    table: &Table,
    directory: &Directory,
    problems: &mut Problems,
) -> Vec<Value> {
    let at = At::file(file).table(table.name());
    let Some(mut sheet) = Sheet::open(at, text, table, directory, problems) else { return Vec::new() };
    let mut rows = Vec::new();
    while let Some(line) = sheet.grid.next_line().filter(|_| !problems.is_full()) {
        if rows.len() == sheet.current.count().max(ROWS_ALWAYS_READ) {
            problems.add(&at, format!("it has over {} rows, more than the table; give each row once", rows.len()));
            return Vec::new();
        }
        rows.extend(sheet.row(&line, problems));
    }
    rows
}

struct Sheet<'a> {
    at: At<'a>,
    table: &'a Table<'a>,
    directory: &'a Directory<'a>,
    grid: Grid<'a>,
    /// One for each heading; `None` for a column that is passed over.
    columns: Vec<Option<Column>>,
    /// The table as the image has it, and the index of each id in that.
    current: Rows,
    indices: BTreeMap<u32, usize>,
    reader: Reader,
}

impl<'a> Sheet<'a> {
    fn open(
        at: At<'a>,
        text: &'a str,
        table: &'a Table<'a>,
        directory: &'a Directory<'a>,
        problems: &mut Problems,
    ) -> Option<Self> {
        let grid = problems.ok(&at, Grid::open(text))?;
        let columns = columns::read(&grid.headings, table.shape(), directory.menu_labels);
        let columns = columns.map_err(|found| found.iter().for_each(|problem| problems.add(&at, problem))).ok()?;
        let current = problems.ok(&at, table.rows())?;
        let id_of = |row: crate::Result<Value>| row.ok()?["id"].as_u64()?.try_into().ok();
        let indices = current.values().zip(0..).filter_map(|(row, index)| Some((id_of(row)?, index))).collect();
        Some(Self { at, table, directory, grid, columns, current, indices, reader: Reader::default() })
    }

    fn row(&mut self, line: &Line, problems: &mut Problems) -> Option<Value> {
        let on_line = |problem| format!("line {}: {problem}", line.number);
        let id = problems.ok(&self.at, self.id_in(line).map_err(on_line))?;
        let at = self.at.row(id);
        let old = self.indices.get(&id).map_or(Ok(Value::Null), |&index| self.current.value(index));
        let old = problems.ok(&at, old)?;
        let columns = self.columns.iter().map(|column| column.as_ref().map(Column::keys)).collect::<Vec<_>>();
        let cells = problems.ok(&at, cells_of(line, &columns, &old).map_err(on_line))?;

        let mut row = Map::from_iter([("id".to_owned(), id.into())]);
        let model = cells::under(LIKE, &cells).pop().map_or("", |cell| cell.text.trim());
        // A spec may call a field of its own so.
        if !model.is_empty() && old.get(LIKE).is_none() {
            row.insert(LIKE.to_owned(), model.into());
        }
        for field in self.table.shape().fields().iter().filter(|field| field.key != "id") {
            let value = self.reader.changed(&field.shape, &old[&field.key], &cells::under(&field.key, &cells), 0);
            if let Some(value) = problems.ok(&at.field(&field.key), value.map_err(on_line)).flatten() {
                row.insert(field.key.clone(), value);
            }
        }
        Some(row.into())
    }

    /// The `id` cell holds a number, or a name where rows have names.
    fn id_in(&self, line: &Line) -> Result<u32, String> {
        let text = cell::unguarded(line.cells.get(self.grid.id_column).unwrap_or_default().trim());
        let named = self.directory.namesake(self.table.name());
        match numbers::whole(text)?.map(u32::try_from) {
            Some(Ok(id)) => Ok(id),
            None if text.is_empty() => Err("its `id` is empty; fill it in, or delete the line".to_owned()),
            None if self.directory.has_names(named) => Ok(self.directory.find(named, &text.into())?.id.into()),
            _ => Err(format!("{} is not an id", quoted(text))),
        }
    }
}

/// The line's cells, each with the keys of its column, unless they do not line up with the headings.
fn cells_of<'a>(line: &'a Line, columns: &'a [Option<Vec<&'a str>>], old: &Value) -> Result<Vec<Cell<'a>>, String> {
    // Some programs leave out the empty cells at the end of a line. One that holds a value must not be taken for empty.
    let mut left_out = columns.iter().skip(line.cells.len()).flatten();
    if let Some(path) = left_out.find(|path| !cell::text(old, path, 0).is_empty()) {
        let (cells, column) = (line.cells.len(), path.join("."));
        return Err(format!("it ends after {cells} cell(s), before column {column}; give a cell for each heading"));
    }
    if let Some(stray) = &line.stray {
        return Err(format!(
            "the cell {} has no heading; put quotes around a cell that holds the separator, or give the column a \
             heading that starts with # to have it passed over",
            quoted(stray)
        ));
    }
    let cell =
        |(path, text): (&'a Option<Vec<&str>>, _)| Some(Cell { path: path.as_ref()?, text: cell::unguarded(text) });
    Ok(columns.iter().zip(&line.cells).filter_map(cell).collect())
}
