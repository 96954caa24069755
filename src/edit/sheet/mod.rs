//! CSV and the sheets of a workbook as edits.
//!
//! Each cell is first compared with the one that its base exports, and only those that differ are read. So what a cell
//! cannot hold exactly, such as an empty list as against null, is never lost on the way through a spreadsheet.

mod cells;
mod grid;
pub(crate) mod numbers;
#[cfg(feature = "xlsx")]
mod workbook;

use serde_json::{Map, Value};

pub(super) use grid::{Cells, Line};
#[cfg(feature = "xlsx")]
pub(super) use workbook::read as read_workbook;

use super::base::{Base, Bases};
use super::image::{Image, Snapshot};
use crate::Source;
use crate::diagnostic::{At, Diagnostics, quoted};
use crate::table::{LIKE, REMOVE, Shape, cell};
use crate::words::counted;
use cells::{Cell, Reader};
use grid::{Column, Grid};

/// One sheet of a workbook.
#[derive(Debug, Clone)]
pub(super) struct Worksheet {
    pub name: String,
    pub lines: Vec<Line>,
}

#[cfg(not(feature = "xlsx"))]
pub(super) fn read_workbook(_: &[u8]) -> Result<Vec<Worksheet>, String> {
    Err("this program was built without the reader of workbooks; save the sheets that you changed as CSV".to_owned())
}

/// A sheet whose headings are those of its table.
pub(super) struct Sheet {
    pub lines: Vec<Line>,
    /// One for each heading; `None` for a column that is passed over.
    columns: Vec<Option<Column>>,
    id_column: usize,
    source_column: Option<usize>,
    reader: Reader,
}

impl Sheet {
    pub fn read(
        at: &At,
        cells: Cells,
        table: &str,
        image: &Image,
        is_too_many: &mut dyn FnMut(usize) -> bool,
        problems: &Diagnostics,
    ) -> Option<Self> {
        let mut grid = problems.ok(at, Grid::open(cells))?;
        let columns = grid.columns(image.table(table).shape(), image.game.menu_labels());
        let columns = columns.map_err(|found| found.iter().for_each(|problem| problems.add(at, problem))).ok()?;
        let mut lines = Vec::new();
        while let Some(line) = problems.ok(at, grid.next_line())?.filter(|_| !problems.is_full()) {
            if is_too_many(lines.len() + 1) {
                problems.add(at, format!("it has over {} rows, more than the table; give each row once", lines.len()));
                return None;
            }
            match grid.stray_cell(&line).map(quoted) {
                None => lines.push(line),
                Some(stray) => problems.add(
                    at,
                    format!(
                        "line {}: the cell {stray} has no heading; put quotes around a cell that holds the separator, \
                         or give the column a heading that starts with # to have it passed over",
                        line.number
                    ),
                ),
            }
        }
        let source_column = grid.headings.iter().position(|it| it.trim().eq_ignore_ascii_case(Source::HEADING));
        let reader = Reader::new(grid.notation());
        Some(Self { lines, columns, id_column: grid.id_column, source_column, reader })
    }

    /// The image that the sheet names, or the one that it seems to be an export of, or else the one to change.
    pub fn base(&self, at: &At, table: &str, bases: &Bases, problems: &Diagnostics) -> Option<Base> {
        let game = bases.target().game.verification().source().game;
        let found = match problems.ok(at, self.source(&game))? {
            Some(source) => bases.named(&source).map_err(|cause| {
                format!("{cause}; delete the column {} to apply every value, or give that image", Source::HEADING)
            }),
            None if self.is_an_export(table, bases) => self.nearest(at, table, bases, problems),
            None => Ok(bases.as_written()),
        };
        found.map_err(|problem| problems.ask_for_base(&At::file(at.file), problem)).ok()
    }

    /// What the rows' marks say. A row that its author added has none.
    fn source(&self, game: &str) -> Result<Option<Source>, String> {
        let mut first: Option<Source> = None;
        for line in &self.lines {
            let mark = self.source_column.and_then(|column| line.cells.get(column)).unwrap_or_default();
            // Any other text in that column is a remark.
            if !mark.to_lowercase().contains("romdelve") {
                continue;
            }
            let problem = |cause| format!("line {}: its {} {cause}; empty that cell", line.number, Source::HEADING);
            let source = Source::from_mark(mark, game).ok_or_else(|| problem("is not as it was exported"))?;
            if first.get_or_insert_with(|| source.clone()).md5 != source.md5 {
                return Err(problem("names another image than the lines above do, as if the row had been pasted"));
            }
        }
        Ok(first)
    }

    /// Whether it has the rows and the columns of an export, though no mark, as those before version 0.2.0 do. It need
    /// not have quite all, since hacks differ in their rows, and versions in their derived columns.
    fn is_an_export(&self, table: &str, bases: &Bases) -> bool {
        let has_column = |key: &str| self.columns.iter().flatten().any(|column| column[0] == key);
        let keys = bases.target().table(table).shape().keys();
        let has_most_rows = |image: &Image| image.snapshot(table).is_ok_and(|it| 2 * self.lines.len() > it.ids.len());
        2 * keys.iter().filter(|key| has_column(key)).count() > keys.len()
            && bases.target().editable_fields(table).iter().all(|field| has_column(&field.key))
            && bases.images.iter().any(has_most_rows)
    }

    /// The likely base from which the fewest cells differ. In a tie it is the earlier, which undoes nothing.
    fn nearest(&self, at: &At, table: &str, bases: &Bases, problems: &Diagnostics) -> Result<Base, String> {
        let image = match bases.likely.len() {
            0 => {
                return Err("it is a whole table that does not say which image it was exported from, and the dump is \
                            not the unmodified game, so your edits cannot be told from the values that it had; keep \
                            only the columns that you changed, or give that image"
                    .into());
            }
            1 => bases.likely.start,
            _ => {
                let distance =
                    |&image: &usize| bases.images[image].snapshot(table).map_or(usize::MAX, |it| self.distance(&it));
                bases.likely.clone().min_by_key(distance).unwrap_or(bases.target)
            }
        };
        if image != bases.target {
            let label = bases.images[image].game.verification().label();
            problems.note_once(&At::file(at.file), format!("taken for an export of {label}, which it is nearest to"));
        }
        Ok(Base { image, is_earlier: true })
    }

    fn distance(&self, snapshot: &Snapshot) -> usize {
        let paths = self.paths();
        let mut distance = 0;
        for line in &self.lines {
            let id = self.id(line).ok().and_then(|id| id.as_u64()?.try_into().ok());
            let old = id.and_then(|id| snapshot.row(id).ok()?).unwrap_or_default();
            distance += cells_of(line, &paths).filter(|cell| !self.reader.is_unchanged(cell, &old, 0)).count();
        }
        distance
    }

    fn paths(&self) -> Vec<Option<Vec<&str>>> {
        self.columns.iter().map(|column| Some(column.as_ref()?.iter().map(String::as_str).collect())).collect()
    }

    /// The `id` cell: a number, a name or a key.
    pub fn id(&self, line: &Line) -> Result<Value, String> {
        match cell::unguarded(line.cells.get(self.id_column).unwrap_or_default().trim()) {
            "" => Err("its `id` is empty; fill it in, or delete the line".to_owned()),
            text => self.reader.number_or_text(text),
        }
    }

    /// The cell under the heading `key`, if it is filled in.
    pub fn text<'a>(&self, line: &'a Line, key: &str) -> Option<&'a str> {
        let column = self.columns.iter().position(|column| column.as_ref().is_some_and(|column| *column == [key]))?;
        Some(cell::unguarded(line.cells.get(column)?).trim()).filter(|text| !text.is_empty())
    }

    /// The fields in which `line` differs from the `old` row, as YAML would give them.
    pub fn fields(
        &self,
        at: &At,
        line: &Line,
        shape: &Shape,
        old: &Value,
        problems: &Diagnostics,
    ) -> Map<String, Value> {
        let on_line = |problem| format!("line {}: {problem}", line.number);
        let (paths, mut fields) = (self.paths(), Map::new());
        // Some programs leave out the empty cells at the end of a line. One that holds a value must not be taken for empty.
        let mut left_out = paths.iter().skip(line.cells.len()).flatten();
        if let Some(path) = left_out.find(|path| !cell::text(old, path, 0).is_empty()) {
            let (cells, column) = (line.cells.len(), path.join("."));
            let problem = format!(
                "it ends after {}, before column {column}; give a cell for each heading",
                counted(cells, "cell")
            );
            problems.add(at, on_line(problem));
            return fields;
        }
        // A spec may call a field of its own so.
        if let Some(model) = self.text(line, LIKE).filter(|_| shape.field(LIKE).is_none()) {
            fields.insert(LIKE.to_owned(), model.into());
        }
        if let Some(word) = self.text(line, REMOVE).filter(|_| shape.field(REMOVE).is_none()) {
            fields.insert(REMOVE.to_owned(), word.to_lowercase().parse().map_or(word.into(), Value::Bool));
        }
        let cells: Vec<Cell> = cells_of(line, &paths).collect();
        for field in shape.fields().iter().filter(|field| field.key != "id") {
            let key = &field.key;
            let value = self.reader.changed(key, &field.shape, &old[key], &cells::under(key, &cells), 0);
            if let Some(value) = problems.ok(&at.field(key), value.map_err(on_line)).flatten() {
                fields.insert(key.clone(), value);
            }
        }
        fields
    }
}

/// The line's cells, each with the keys of its column.
fn cells_of<'a>(line: &'a Line, paths: &'a [Option<Vec<&'a str>>]) -> impl Iterator<Item = Cell<'a>> {
    let cells = paths.iter().zip(&line.cells);
    cells.filter_map(|(path, text)| Some(Cell { path: path.as_ref()?, text: cell::unguarded(text) }))
}
