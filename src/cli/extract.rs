use std::io::{self, Write};
use std::path::PathBuf;
use std::slice;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use romdelve::Game;
use romdelve::export::{self, Document, Extraction, Sheet};
use romdelve::table::{Rows, Table};
use romdelve::words::counted;

use super::Answer;
use super::output::{self, tell};
use super::saving::{self, Saving};
use super::source::Source;

/// Characters of a cell that `--format table` shows.
const CELL_WIDTH: usize = 60;
/// The files of a folder are all made in memory before the first is written.
const MOST_BYTES_IN_A_FOLDER: usize = 384 << 20;

/// Verify a dump and write its tables
#[derive(clap::Args)]
#[command(
    mut_args(crate::cli::source::showing_spec),
    after_help = "Examples:
  romdelve extract --demo --table cave_floors
  romdelve extract --demo -o tables
  romdelve extract --demo --table monsters --format csv
  romdelve extract --demo --format xlsx -o demo.xlsx
  romdelve extract --demo --format sql > demo.sql"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// Write only this table; may be repeated [default: all]
    #[arg(long = "table", value_name = "NAME", value_delimiter = ',')]
    tables: Vec<String>,

    /// Write a file per table into this folder, in place of standard output; for xlsx, the one file to write
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// How to write the tables
    #[arg(long, value_enum, ignore_case = true, default_value = "yaml")]
    format: Format,

    /// Leave out a table that cannot be read, with a warning, and write the others
    #[arg(long)]
    skip_damaged: bool,

    #[command(flatten)]
    saving: Saving,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Yaml,
    Json,
    /// For spreadsheets: one table, or a file per table
    Csv,
    /// For spreadsheets: one workbook, with a sheet to each table
    Xlsx,
    /// For sqlite3, with keys, foreign keys and a table for each list
    Sql,
    /// For people, with long cells cut short
    Table,
    /// The JSON Schema that the YAML and JSON follow
    Schema,
}

impl Format {
    /// How many values one document may have, if it is made in memory.
    fn most_values(self) -> Option<u64> {
        match self {
            Self::Csv => Some(16_000_000),
            Self::Sql | Self::Table => Some(4_000_000),
            // Few enough that the workbook can be read back.
            Self::Xlsx => Some(500_000),
            Self::Yaml | Self::Json | Self::Schema => None,
        }
    }

    fn ending(self) -> &'static str {
        match self {
            Self::Yaml => "yaml",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
            Self::Sql => "sql",
            Self::Table => "txt",
            Self::Schema => "schema.json",
        }
    }
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.source.game()?;
        let folder =
            self.output.as_deref().filter(|path| !saving::is_standard_output(path) && self.format != Format::Xlsx);
        let chosen = game.choose_tables(&self.tables)?;
        ensure!(
            self.format != Format::Csv || folder.is_some() || chosen.len() == 1,
            "a CSV file holds one table; choose it with --table NAME, or write a file per table with -o DIR"
        );
        let per_document = if folder.is_some() { 1 } else { chosen.len().max(1) };
        chosen.chunks(per_document).try_for_each(|tables| self.check_size(&game, tables))?;
        let (tables, rows) = self.read(chosen)?;
        let Some(folder) = folder else {
            match self.format {
                Format::Csv => output::print_csv(&document(&game, &tables, rows).to_csv()?)?,
                Format::Xlsx => self.save_workbook(&game, &tables, rows)?,
                _ => output::stream(|stdout| self.write(stdout, &game, &tables, rows))?,
            }
            return Ok(Answer::Yes);
        };
        let (mut files, mut room) = (Vec::new(), MOST_BYTES_IN_A_FOLDER);
        for (table, rows) in tables.iter().zip(rows) {
            let name = format!("{}.{}", table.name(), self.format.ending());
            let mut file = Bounded { bytes: Vec::new(), room };
            self.write(&mut file, &game, slice::from_ref(table), vec![rows]).with_context(|| name.clone())?;
            room = file.room;
            file.bytes.shrink_to_fit();
            files.push((name, file.bytes));
        }
        self.saving.folder(folder, &files, &self.source.inputs())?;
        tell("note", format_args!("wrote {} to {}", counted(files.len(), "file"), folder.display()));
        Ok(Answer::Yes)
    }

    fn save_workbook(&self, game: &Game, tables: &[Table], rows: Vec<Rows>) -> Result<()> {
        let (path, mut workbook) = (self.output.clone().unwrap_or("-".into()), Vec::new());
        let has_ending = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xlsx"));
        ensure!(
            has_ending || saving::is_standard_output(&path),
            "{}: a workbook is one file; give -o a name that ends in .xlsx",
            path.display()
        );
        self.write(&mut workbook, game, tables, rows)?;
        self.saving.file(&path, workbook.as_slice(), &self.source.inputs())?;
        tell("note", format_args!("wrote {} to {}", counted(tables.len(), "table"), saving::label(&path)));
        Ok(())
    }

    /// The tables that can be read, and the rows of each.
    fn read<'game>(&self, chosen: Vec<Table<'game>>) -> Result<(Vec<Table<'game>>, Vec<Rows>)> {
        let mut extraction =
            if self.tables.is_empty() { Extraction::of_all(chosen) } else { Extraction::of_chosen(chosen) };
        if self.skip_damaged {
            extraction.skip_damaged();
        }
        let file = self.source.label();
        extraction.gaps.iter().for_each(|gap| tell("warning", format_args!("{file}: {gap}")));
        extraction.left_out.iter().for_each(|table| tell("warning", format_args!("{file}: left out {table}")));
        if let Some((_, first)) = extraction.damaged.first() {
            let names: Vec<&str> = extraction.damaged.iter().map(|(name, _)| *name).collect();
            let cure = match extraction.tables.len() {
                0 => "`romdelve tables` shows which tables can be read".to_owned(),
                others => {
                    format!(
                        "To extract the {}, pass --skip-damaged, or choose with --table NAME",
                        counted(others, "other table")
                    )
                }
            };
            bail!("{file}: {first}. Unreadable: {}. {cure}.", names.join(", "));
        }
        Ok(extraction.tables.into_iter().unzip())
    }

    /// Refuses a document that memory may not hold. Only a spec can describe tables so large.
    fn check_size(&self, game: &Game, tables: &[Table]) -> Result<()> {
        let Some(most) = self.format.most_values() else { return Ok(()) };
        let values = game.most_values(tables.iter().map(Table::name));
        ensure!(
            values <= most,
            "{}: the spec gives up to {values} values, and the limit for one file in this format is {most}; choose \
             fewer tables with --table NAME, or --format json or yaml, which have no such limit",
            self.source.label()
        );
        Ok(())
    }

    fn write(&self, stream: &mut dyn Write, game: &Game, tables: &[Table], rows: Vec<Rows>) -> Result<()> {
        let document = document(game, tables, rows);
        let text = match self.format {
            Format::Yaml => return Ok(document.write_yaml(stream)?),
            Format::Json => return Ok(export::write_json(stream, &document)?),
            Format::Xlsx => return Ok(stream.write_all(&export::to_xlsx(&document, game)?)?),
            Format::Sql => export::to_sql(&document)?,
            Format::Schema => export::json_schema(tables)?,
            Format::Csv => document.to_csv()?,
            Format::Table => document.tables().map(for_people).collect::<Result<Vec<_>>>()?.join("\n"),
        };
        Ok(stream.write_all(text.as_bytes())?)
    }
}

fn document(game: &Game, tables: &[Table], rows: Vec<Rows>) -> Document {
    Document::new(game, tables.iter().map(Table::name).zip(rows))
}

/// One file of a folder, and the room that the folder has left.
struct Bounded {
    bytes: Vec<u8>,
    room: usize,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room = self.room.checked_sub(bytes.len()).ok_or_else(|| {
            io::Error::other(format!(
                "with this file the folder passes the limit of {} MiB; choose fewer tables with --table NAME, or leave \
                 out -o and redirect the output",
                MOST_BYTES_IN_A_FOLDER >> 20
            ))
        })?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn for_people((name, rows): (&str, &Rows)) -> Result<String> {
    let shorten = |cell: &String| {
        let line = cell.replace('\n', " ");
        line.char_indices().nth(CELL_WIDTH).map_or(line.clone(), |(end, _)| format!("{}…", &line[..end]))
    };
    let sheet = Sheet::for_people(rows)?;
    let rows = sheet.rows.iter().map(|row| row.iter().map(shorten).collect());
    Ok(format!("{name}\n{}", output::table(&sheet.headings, rows)))
}
