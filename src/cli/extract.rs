use std::path::PathBuf;
use std::slice;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use romdelve::Game;
use romdelve::export::{self, Document, Extraction, Sheet};
use romdelve::table::{Rows, Table};

use super::Answer;
use super::output::{self, tell};
use super::saving::{self, Saving};
use super::source::Source;

/// Characters of a cell that `--format table` shows.
const CELL_WIDTH: usize = 60;

/// Verify a dump and write its tables
#[derive(clap::Args)]
#[command(mut_arg("spec", |spec| spec.hide(false)), after_help = "Examples:
  romdelve extract --demo --table cave_floors
  romdelve extract --demo -o tables
  romdelve extract --demo --table monsters --format csv
  romdelve extract --demo --format sql > demo.sql")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// Write only this table; may be repeated [default: all]
    #[arg(long = "table", value_name = "NAME", value_delimiter = ',')]
    tables: Vec<String>,

    /// Write a file per table into this folder, in place of standard output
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
    /// For sqlite3, with keys, foreign keys and a table for each list
    Sql,
    /// For people, with long cells cut short
    Table,
    /// The JSON Schema that the YAML and JSON follow
    Schema,
}

impl Format {
    fn ending(self) -> &'static str {
        match self {
            Self::Yaml => "yaml",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Sql => "sql",
            Self::Table => "txt",
            Self::Schema => "schema.json",
        }
    }
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.source.game()?;
        let folder = self.output.as_deref().filter(|path| !saving::is_standard_output(path));
        let chosen = game.choose_tables(&self.tables)?;
        ensure!(
            self.format != Format::Csv || folder.is_some() || chosen.len() == 1,
            "a CSV file holds one table; choose it with --table NAME, or write a file per table with -o DIR"
        );
        let (tables, rows) = self.read(chosen)?;
        let Some(folder) = folder else {
            let print = if self.format == Format::Csv { output::print_csv } else { output::print };
            print(&self.render(&game, &tables, rows)?)?;
            return Ok(Answer::Yes);
        };
        let mut files = Vec::new();
        for (table, rows) in tables.iter().zip(rows) {
            let name = format!("{}.{}", table.name(), self.format.ending());
            files.push((name, self.render(&game, slice::from_ref(table), vec![rows])?.into_bytes()));
        }
        self.saving.folder(folder, &files, &self.source.inputs())?;
        tell("note", format_args!("wrote {} file(s) to {}", files.len(), folder.display()));
        Ok(Answer::Yes)
    }

    /// The tables that can be read, and the rows of each.
    fn read<'game>(&self, chosen: Vec<Table<'game>>) -> Result<(Vec<Table<'game>>, Vec<Rows>)> {
        let mut extraction =
            if self.tables.is_empty() { Extraction::of_all(chosen) } else { Extraction::of_chosen(chosen) };
        if self.skip_damaged {
            extraction.skip_damaged();
        }
        let file = self.source.label();
        extraction.warnings.iter().for_each(|warning| tell("warning", format_args!("{file}: {warning}")));
        if let Some((_, first)) = extraction.damaged.first() {
            let names: Vec<&str> = extraction.damaged.iter().map(|(name, _)| *name).collect();
            let cure = match extraction.tables.len() {
                0 => "`romdelve tables` shows which tables can be read".to_owned(),
                others => {
                    format!("To extract the other {others} table(s), pass --skip-damaged, or choose with --table NAME")
                }
            };
            bail!("{file}: {first}. Unreadable: {}. {cure}.", names.join(", "));
        }
        Ok(extraction.tables.into_iter().unzip())
    }

    fn render(&self, game: &Game, tables: &[Table], rows: Vec<Rows>) -> Result<String> {
        let document = Document::new(game, tables.iter().map(Table::name).zip(rows));
        Ok(match self.format {
            Format::Yaml => export::to_yaml(&document)?,
            Format::Json => export::to_json(&document)?,
            Format::Sql => export::to_sql(&document)?,
            Format::Schema => export::json_schema(tables)?,
            Format::Csv => document.to_csv()?,
            Format::Table => document.tables().map(for_people).collect::<Result<Vec<_>>>()?.join("\n"),
        })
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
