//! A sheet's columns, lines and cells, whichever separator it was saved with and whatever stands above its headings.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::numbers::Notation;
use crate::diagnostic::quoted;
use crate::table::finder::unknown_field;
use crate::table::{LIKE, REMOVE, Shape, plain_name};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How many lines are searched for the headings.
const MOST_TITLE_LINES: usize = 100;
pub(super) const MOST_COLUMNS: usize = 2000;
/// A heading that starts with this is no field's, and such a sheet of a workbook is no table's.
pub(super) const REMARK: char = '#';

pub(super) struct Grid<'a> {
    pub headings: StringRecord,
    pub id_column: usize,
    /// The number of the line that has the headings.
    first_line: usize,
    lines: Lines<'a>,
}

/// What a sheet is read from.
#[derive(Clone, Copy)]
pub(crate) enum Cells<'a> {
    Csv(&'a str),
    Worksheet(&'a [Line]),
}

#[derive(Debug, Clone)]
pub(crate) struct Line {
    /// Counted from 1, as a text editor does.
    pub number: usize,
    pub cells: StringRecord,
}

/// The keys that lead from a row to one of its values, through any lists.
pub(super) type Column = Vec<String>;

impl Cells<'_> {
    /// Whether they have the headings of a sheet.
    pub fn have_headings(self) -> bool {
        Grid::find(self).is_some()
    }
}

impl<'a> Grid<'a> {
    pub fn open(cells: Cells<'a>) -> Result<Self, String> {
        let Some((grid, above)) = Self::find(cells) else {
            let no_id = format!("none of its first {MOST_TITLE_LINES} lines has the heading `id`; add that column");
            return Err(match cells {
                Cells::Csv(text) if text.trim().is_empty() => {
                    "the file is empty; a sheet starts with headings, such as `id,hp`".to_owned()
                }
                Cells::Csv(_) => format!("{no_id}, and part the cells with commas, semicolons or tabs"),
                Cells::Worksheet(_) => no_id,
            });
        };
        // Sorting a whole sheet moves its headings in among the rows.
        let is_row = |Line { cells, .. }: &&Line| {
            cells.get(grid.id_column).is_some_and(|id| id.trim().parse::<u32>().is_ok()) && filled(cells).count() > 1
        };
        match above.iter().find(is_row) {
            Some(line) => Err(format!("line {} is a row, but stands above the headings; put them first", line.number)),
            None => Ok(grid),
        }
    }

    /// The headings are the first line that has a cell `id` with any of the separators. The lines above come too.
    fn find(cells: Cells<'a>) -> Option<(Self, Vec<Line>)> {
        let among = |mut lines: Lines<'a>| {
            let mut above = Vec::new();
            while above.len() < MOST_TITLE_LINES {
                let line = lines.next()?;
                if let Some(id_column) = line.cells.iter().position(|cell| cell.trim().eq_ignore_ascii_case("id")) {
                    return Some((Self { headings: line.cells, id_column, first_line: line.number, lines }, above));
                }
                above.push(line);
            }
            None
        };
        match cells {
            Cells::Csv(text) => {
                let readings =
                    SEPARATORS.into_iter().map(|separator| Lines::Csv(Box::new(Records::new(text, separator))));
                readings.filter_map(among).min_by_key(|(grid, _)| grid.first_line)
            }
            Cells::Worksheet(lines) => among(Lines::Worksheet(lines.iter())),
        }
    }

    pub fn notation(&self) -> Notation {
        match &self.lines {
            Lines::Csv(records) => Notation::of(records.separator.into()),
            Lines::Worksheet(_) => Notation::UNKNOWN,
        }
    }

    /// The next line that is neither empty nor the headings again.
    pub fn next_line(&mut self) -> Result<Option<Line>, String> {
        let headings = &self.headings;
        let is_row = |line: &Line| filled(&line.cells).next().is_some() && line.cells != *headings;
        let Some(line) = self.lines.find(is_row) else { return Ok(None) };
        if let Lines::Csv(records) = &self.lines {
            let on_line = |problem| format!("line {}: {problem}", line.number);
            check_quotes(records.last_text(), records.separator.into()).map_err(on_line)?;
        }
        Ok(Some(line))
    }

    /// The first cell of `line` that is filled in but has no heading.
    pub fn stray_cell<'l>(&self, line: &'l Line) -> Option<&'l str> {
        let has_no_heading = |column| self.headings.get(column).unwrap_or_default().trim().is_empty();
        filled(&line.cells).find(|&(column, _)| has_no_heading(column)).map(|(_, cell)| cell)
    }

    /// A column for each heading up to the last, or `None` for one that is blank or a remark; or else all that is wrong.
    pub fn columns(&self, row: &Shape, menu_labels: &[(&str, &str)]) -> Result<Vec<Option<Column>>, Vec<String>> {
        let count = filled(&self.headings).last().map_or(0, |(index, _)| index + 1);
        if count > MOST_COLUMNS {
            return Err(vec![format!("it has {count} columns, and the limit is {MOST_COLUMNS}")]);
        }
        let (mut columns, mut problems) = (Vec::new(), Vec::new());
        for heading in self.headings.iter().take(count).map(str::trim) {
            if heading.is_empty() || heading.starts_with(REMARK) {
                columns.push(None);
                continue;
            }
            let order = [LIKE, REMOVE].into_iter().find(|&key| plain_name(heading) == key && row.field(key).is_none());
            let keys = order.map_or_else(|| keys(row, heading, menu_labels), |key| Ok(vec![key.to_owned()]));
            match keys.map(Some) {
                Ok(column) if columns.contains(&column) => {
                    problems.push(format!("there are two columns {}; keep one", quoted(heading)));
                }
                Ok(column) => columns.push(column),
                Err(problem) => {
                    problems.push(format!("{problem} (a column of your own needs a {REMARK} before its heading)"));
                }
            }
        }
        if problems.is_empty() { Ok(columns) } else { Err(problems) }
    }
}

/// The keys that `heading` spells, as the table has them.
fn keys(shape: &Shape, heading: &str, menu_labels: &[(&str, &str)]) -> Result<Column, String> {
    let known = match shape.required() {
        Shape::List { of, .. } => return keys(of, heading, menu_labels),
        Shape::Map(_) | Shape::Any => return Ok(heading.split('.').map(plain_name).collect()),
        _ if shape.is_ref() => vec!["id", "name"],
        _ => shape.keys(),
    };
    let (first, rest) = heading.split_once('.').map_or((heading, None), |(first, rest)| (first, Some(rest)));
    let exact = known.iter().find(|key| **key == first);
    let key = match exact.or_else(|| known.iter().find(|key| plain_name(key) == plain_name(first))) {
        Some(key) => key,
        None if known.is_empty() => {
            return Err(format!("a column ends in {}, but its field has no parts", quoted(first)));
        }
        None => return Err(unknown_field("column", first, &known, menu_labels)),
    };
    let part = if shape.is_ref() { &Shape::Text } else { shape.part(key) };
    let inner = rest.map_or(Ok(Vec::new()), |rest| keys(part, rest, menu_labels))?;
    Ok(std::iter::once((*key).to_owned()).chain(inner).collect())
}

/// The csv crate reads on past a wrong quote, and so would swallow later lines or drop the quotes.
fn check_quotes(record: &str, separator: char) -> Result<(), &'static str> {
    let mut rest = record.trim_end_matches(['\r', '\n']);
    loop {
        if rest.starts_with('"') {
            // Within quotes, a quote is written twice.
            while let Some(within) = rest.strip_prefix('"') {
                rest = within.split_once('"').ok_or("a quote is not closed; add the other one, or remove it")?.1;
            }
            if !rest.split(separator).next().unwrap_or_default().trim().is_empty() {
                return Err("a quote is not closed, or text follows the closing one; put quotes around the whole \
                            cell, and write each quote within it twice");
            }
        }
        match rest.split_once(separator) {
            Some((_, next)) => rest = next,
            None => return Ok(()),
        }
    }
}

/// The cells that are not blank, each after its column.
fn filled(cells: &StringRecord) -> impl Iterator<Item = (usize, &str)> {
    cells.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty())
}

enum Lines<'a> {
    Csv(Box<Records<'a>>),
    Worksheet(std::slice::Iter<'a, Line>),
}

impl Iterator for Lines<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        match self {
            Self::Csv(records) => records.next(),
            Self::Worksheet(lines) => lines.next().cloned(),
        }
    }
}

/// Each record of a CSV text, after the number of the line on which it starts.
struct Records<'a> {
    reader: Reader<&'a [u8]>,
    text: &'a str,
    separator: u8,
    /// Where the last record starts, and on which line. The reader's own count leaves out some line breaks.
    start: usize,
    number: usize,
}

impl<'a> Records<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        Self { reader: builder.from_reader(text.as_bytes()), text, separator, start: 0, number: 1 }
    }

    /// The last record as it stands in the file.
    fn last_text(&self) -> &'a str {
        self.text.get(self.start..self.reader.position().byte() as usize).unwrap_or_default()
    }
}

impl Iterator for Records<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.text.get(self.reader.position().byte() as usize..)?;
        let start = self.text.len() - rest.trim_start_matches(['\r', '\n']).len();
        let passed = &self.text[self.start..start];
        self.number += passed.matches('\n').count().max(passed.matches('\r').count());
        self.start = start;
        // Text that is in memory, with lines of any length, gives the reader nothing to fail on.
        let mut cells = StringRecord::new();
        self.reader.read_record(&mut cells).ok()?.then_some(Line { number: self.number, cells })
    }
}
