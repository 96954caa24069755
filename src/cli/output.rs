//! Printing: data to standard output, everything else to standard error.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use anyhow::{Context, Result};
use clap::ValueEnum;
use comfy_table::{CellAlignment, Table, presets};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use romdelve::export::{self, Article, Body, Section};
pub use romdelve::words::percent;
use serde::Serialize;

/// As much as a pipe holds on Linux.
const STREAM_BUFFER: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Yaml,
    Json,
}

#[derive(clap::Args)]
pub struct Output {
    /// How to print the result: a table for people, or data for scripts
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    pub format: Format,
}

impl Output {
    /// Prints `data` as YAML or JSON, or else the text that `for_people` makes.
    pub fn print(&self, data: &dyn erased_serde::Serialize, for_people: impl FnOnce() -> String) -> Result<()> {
        match self.format {
            Format::Table => print(&(printable(for_people().trim_end()) + "\n")),
            Format::Yaml => stream(|stdout| Ok(export::write_yaml(stdout, data)?)),
            Format::Json => stream(|stdout| Ok(export::write_json(stdout, data)?)),
        }
    }
}

/// The formats of a result that is mainly one list.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ListFormat {
    Table,
    Yaml,
    Json,
    Csv,
}

#[derive(clap::Args)]
pub struct ListOutput {
    /// How to print the result: a table for people, data for scripts, or its list for spreadsheets
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    pub format: ListFormat,
}

impl ListOutput {
    /// Prints as [`Output::print`] does, or as CSV: these `columns` of each entry in `list`.
    pub fn print(
        &self,
        data: &dyn erased_serde::Serialize,
        columns: &[&str],
        list: impl IntoIterator<Item = impl Serialize>,
        for_people: impl FnOnce() -> String,
    ) -> Result<()> {
        let format = match self.format {
            ListFormat::Table => Format::Table,
            ListFormat::Yaml => Format::Yaml,
            ListFormat::Json => Format::Json,
            ListFormat::Csv => return print_csv(&csv(columns, list)?),
        };
        Output { format }.print(data, for_people)
    }
}

pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).context("cannot write to standard output")
}

/// Prints what `write` writes as it comes, so that it need not fit in memory.
pub fn stream(write: impl FnOnce(&mut Stream) -> Result<()>) -> Result<()> {
    let mut stream = BufWriter::with_capacity(STREAM_BUFFER, Stdout { lock: io::stdout().lock(), failure: None });
    let written = write(&mut stream).and_then(|()| Ok(stream.flush()?));
    match stream.into_parts().0.failure {
        Some(failure) => Err(failure).context("cannot write to standard output"),
        None => written,
    }
}

pub type Stream = BufWriter<Stdout>;

/// Standard output that keeps its error. A serialiser passes on only the words, and a closed pipe must be recognised.
pub struct Stdout {
    lock: StdoutLock<'static>,
    failure: Option<io::Error>,
}

impl Stdout {
    fn keep(&mut self, error: io::Error) -> io::Error {
        self.failure.insert(error).kind().into()
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lock.write_all(bytes).map_err(|error| self.keep(error))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.lock.flush().map_err(|error| self.keep(error))
    }
}

/// These `columns` of each entry in `list`, under their headings.
pub fn csv(columns: &[&str], list: impl IntoIterator<Item = impl Serialize>) -> Result<String> {
    let mut csv = Vec::new();
    export::write_csv(&mut csv, columns, list)?;
    Ok(String::from_utf8(csv)?)
}

/// Prints CSV as it is, unless a terminal would act on the control characters in its cells.
///
/// A byte-order mark is for a file that a spreadsheet will open, and would only trouble a script that reads a pipe.
pub fn print_csv(csv: &str) -> Result<()> {
    let csv = if is_to_a_file() { csv } else { csv.trim_start_matches('\u{FEFF}') };
    if io::stdout().is_terminal() { print(&printable_csv(csv)) } else { print(csv) }
}

fn is_to_a_file() -> bool {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.and_then(|handle| File::from(handle).metadata()).is_ok_and(|found| found.is_file())
}

/// Every other stretch between quotes lies within a cell, where a line break would look like the start of a row.
fn printable_csv(csv: &str) -> String {
    let stretches = csv.split('"').zip([false, true].into_iter().cycle());
    let escaped =
        stretches.map(|(text, is_quoted)| if is_quoted { text.replace('\n', "\\n") } else { text.to_owned() });
    printable(&escaped.collect::<Vec<_>>().join("\""))
}

/// Says something on standard error, under a label such as `note` or `warning`.
pub fn tell(label: &str, message: impl Display) {
    // With standard error closed there is nowhere left to report to.
    let _ = writeln!(io::stderr(), "{label}: {}", printable(&message.to_string()));
}

/// A bar for `length` of a `unit`. It shows only on a terminal, and goes when it is dropped.
pub fn progress_bar(length: u64, unit: &str) -> Result<ProgressBar> {
    let style =
        ProgressStyle::with_template(&format!("{{wide_bar}} {{human_pos}} of {{human_len}} {unit}, {{eta}} left"))?;
    Ok(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// Escapes control characters, so that text from a file cannot command the terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && character != '\n' {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Lays out rows under their headings, with columns of numbers aligned to the right.
pub fn table<H: Display>(headings: &[H], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> = rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let is_number = |cell: &String| cell.is_empty() || cell.trim_end_matches('%').parse::<f64>().is_ok();
    let is_numeric = |column: usize| rows.iter().all(|row| row.get(column).is_none_or(is_number));
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(headings.iter().map(ToString::to_string));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if is_numeric(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.add_rows(rows).trim_fmt() + "\n"
}

/// Lays out labelled values, one to a line.
pub fn fields(fields: &[(&str, String)]) -> String {
    let width = fields.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    fields.iter().map(|(label, value)| format!("{label:width$}  {value}\n")).collect()
}

/// Lays out a page, with an empty line between its parts.
pub fn article(article: &Article) -> String {
    let mut text = format!("{}\n", article.title);
    for Section { heading, body, .. } in &article.sections {
        let body = match body {
            Body::Text(text) => text.clone(),
            Body::Fields(lines) => fields(&Vec::from_iter(lines.iter().map(|(label, it)| (&**label, it.clone())))),
            Body::Table(columns, rows) => table(columns, rows.iter().cloned()),
        };
        let (heading, indent) = if heading.is_empty() { (String::new(), "") } else { (format!("{heading}\n"), "  ") };
        text += &format!("\n{heading}");
        text.extend(body.lines().map(|line| format!("{indent}{line}\n")));
    }
    text
}

/// `parts` with spaces between them, on lines of at most `width` letters. Later lines start with `indent`.
pub fn wrapped(parts: impl IntoIterator<Item = impl AsRef<str>>, width: usize, indent: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for part in parts.into_iter().map(|part| printable(part.as_ref())) {
        match lines.last_mut() {
            None => lines.push(part),
            Some(line) if line.chars().count() + part.chars().count() < width => line.extend([" ", &part]),
            Some(_) => lines.push(format!("{indent}{part}")),
        }
    }
    lines
}

/// Each of `parts` but the last with a `mark` after it.
pub fn punctuated(parts: &[impl Display], mark: &str) -> Vec<String> {
    (1..).zip(parts).map(|(count, part)| format!("{part}{}", if count < parts.len() { mark } else { "" })).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn csv_for_a_terminal_has_a_line_to_each_row_and_no_control_character() {
        let csv = "id,name\n0,\x1B[2J\x07\n1,\"say \"\"a\"\"\r\n2,b\"\n";
        assert_eq!(printable_csv(csv), "id,name\n0,\\u{1b}[2J\\u{7}\n1,\"say \"\"a\"\"\\r\\n2,b\"\n");
    }
}
