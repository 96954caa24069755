//! A sheet's lines and cells, whichever separator it was saved with and whatever stands above its headings.

use csv::{Reader, ReaderBuilder, StringRecord};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How many lines are searched for the headings.
const MOST_TITLE_LINES: usize = 100;

pub(super) struct Grid<'a> {
    pub headings: StringRecord,
    pub id_column: usize,
    lines: Lines<'a>,
}

pub(super) struct Line {
    /// Counted from 1, as a text editor does.
    pub number: usize,
    pub cells: StringRecord,
    /// The first cell that is filled in but has no heading.
    pub stray: Option<String>,
}

/// Whether the text has the headings of a sheet.
pub(in crate::edit) fn has_headings(text: &str) -> bool {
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
        let is_row = |cells: &StringRecord| {
            cells.get(grid.id_column).is_some_and(|id| id.trim().parse::<u32>().is_ok()) && filled(cells).count() > 1
        };
        match above.iter().find(|(_, cells)| is_row(cells)) {
            Some((number, _)) => Err(format!("line {number} is a row, but stands above the headings; put them first")),
            None => Ok(grid),
        }
    }

    /// The headings are the first line that has a cell `id` with any of the separators. The lines above come too.
    fn find(text: &'a str) -> Option<(Self, Vec<(usize, StringRecord)>)> {
        let with_separator = |separator| {
            let (mut lines, mut above) = (Lines::new(text, separator), Vec::new());
            while above.len() < MOST_TITLE_LINES {
                let (number, cells) = lines.next()?;
                if let Some(id_column) = cells.iter().position(|cell| cell.trim().eq_ignore_ascii_case("id")) {
                    return Some((Self { headings: cells, id_column, lines }, above));
                }
                above.push((number, cells));
            }
            None
        };
        SEPARATORS.into_iter().filter_map(with_separator).min_by_key(|(grid, _)| grid.lines.number)
    }

    /// The next line that is neither empty nor the headings again.
    pub fn next_line(&mut self) -> Option<Line> {
        let headings = &self.headings;
        let (number, cells) = self.lines.find(|(_, cells)| filled(cells).next().is_some() && cells != headings)?;
        let heading = |column| headings.get(column).unwrap_or_default().trim();
        let stray = filled(&cells).find(|&(column, _)| heading(column).is_empty()).map(|(_, cell)| cell.to_owned());
        Some(Line { number, cells, stray })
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
    /// Where the last record starts, and on which line. The reader's own count leaves out some line breaks.
    start: usize,
    number: usize,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        Self { reader: builder.from_reader(text.as_bytes()), text, start: 0, number: 1 }
    }
}

impl Iterator for Lines<'_> {
    type Item = (usize, StringRecord);

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.text.get(self.reader.position().byte() as usize..)?;
        let start = self.text.len() - rest.trim_start_matches(['\r', '\n']).len();
        let passed = &self.text[self.start..start];
        self.number += passed.matches('\n').count().max(passed.matches('\r').count());
        self.start = start;
        // Text that is in memory, with lines of any length, gives the reader nothing to fail on.
        let mut cells = StringRecord::new();
        self.reader.read_record(&mut cells).ok()?.then_some((self.number, cells))
    }
}
