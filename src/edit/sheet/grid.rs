//! A sheet's columns, lines and cells, whichever separator it was saved with and whatever stands above its headings.

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::diagnostic::quoted;
use crate::edit::value::LIKE;
use crate::table::finder::unknown_field;
use crate::table::{Shape, plain_name};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How many lines are searched for the headings.
const MOST_TITLE_LINES: usize = 100;
const MOST_COLUMNS: usize = 2000;
/// A heading that starts with this is no field's.
const REMARK: char = '#';

pub(super) struct Grid<'a> {
    pub headings: StringRecord,
    pub id_column: usize,
    lines: Lines<'a>,
}

pub(crate) struct Line {
    /// Counted from 1, as a text editor does.
    pub number: usize,
    pub cells: StringRecord,
}

/// The keys that lead from a row to one of its values, through any lists.
pub(super) type Column = Vec<String>;

/// Whether the text has the headings of a sheet.
pub(crate) fn has_headings(text: &str) -> bool {
    Grid::find(text).is_some()
}

impl<'a> Grid<'a> {
    pub fn open(text: &'a str) -> Result<Self, String> {
        let Some((grid, above)) = Self::find(text) else {
            return Err(if text.trim().is_empty() {
                "the file is empty; a sheet starts with headings, such as `id,hp`".to_owned()
            } else {
                format!(
                    "none of its first {MOST_TITLE_LINES} lines has the heading `id`; add that column, and part the \
                     cells with commas, semicolons or tabs"
                )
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
    fn find(text: &'a str) -> Option<(Self, Vec<Line>)> {
        let with_separator = |separator| {
            let (mut lines, mut above) = (Lines::new(text, separator), Vec::new());
            while above.len() < MOST_TITLE_LINES {
                let line = lines.next()?;
                if let Some(id_column) = line.cells.iter().position(|cell| cell.trim().eq_ignore_ascii_case("id")) {
                    return Some((Self { headings: line.cells, id_column, lines }, above));
                }
                above.push(line);
            }
            None
        };
        SEPARATORS.into_iter().filter_map(with_separator).min_by_key(|(grid, _)| grid.lines.number)
    }

    pub fn separator(&self) -> char {
        self.lines.separator.into()
    }

    /// The next line that is neither empty nor the headings again.
    pub fn next_line(&mut self) -> Result<Option<Line>, String> {
        let headings = &self.headings;
        let is_row = |line: &Line| filled(&line.cells).next().is_some() && line.cells != *headings;
        let Some(line) = self.lines.find(is_row) else { return Ok(None) };
        let on_line = |problem| format!("line {}: {problem}", line.number);
        check_quotes(self.lines.last_text(), self.separator()).map_err(on_line)?;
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
            let is_like = plain_name(heading) == LIKE && row.field(LIKE).is_none();
            let keys = if is_like { Ok(vec![LIKE.to_owned()]) } else { keys(row, heading, menu_labels) };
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

/// Each record of a CSV text, after the number of the line on which it starts.
struct Lines<'a> {
    reader: Reader<&'a [u8]>,
    text: &'a str,
    separator: u8,
    /// Where the last record starts, and on which line. The reader's own count leaves out some line breaks.
    start: usize,
    number: usize,
}

impl<'a> Lines<'a> {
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

impl Iterator for Lines<'_> {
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
