use std::path::PathBuf;
use std::slice;

use anyhow::{Context, Result};
use clap::ValueEnum;
use romdelve::Game;
use romdelve::export::{self, Document};
use romdelve::table::Table;

use super::Answer;
use super::output;
use super::source::Source;

/// Verify a dump and write its tables
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  romdelve extract --demo --table cave_floors\n  romdelve extract --demo -o tables")]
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
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Yaml,
    Json,
}

impl Format {
    fn ending(self) -> &'static str {
        match self {
            Self::Yaml => "yaml",
            Self::Json => "json",
        }
    }
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.source.game()?;
        let tables = self.chosen(&game)?;
        let Some(folder) = &self.output else {
            output::print(&self.render(&game, &tables)?)?;
            return Ok(Answer::Yes);
        };
        let mut files = Vec::new();
        for table in &tables {
            let path = folder.join(table.name()).with_extension(self.format.ending());
            files.push((path, self.render(&game, slice::from_ref(table))?.into_bytes()));
        }
        export::write_files(&files, &self.source.inputs())?;
        output::tell("note", format_args!("wrote {} file(s) to {}", files.len(), folder.display()));
        Ok(Answer::Yes)
    }

    fn chosen<'game>(&self, game: &'game Game) -> Result<Vec<Table<'game>>> {
        let mut chosen: Vec<Table> = Vec::new();
        for name in &self.tables {
            let table = game.table(name)?;
            if chosen.iter().all(|other| other.name() != table.name()) {
                chosen.push(table);
            }
        }
        Ok(if chosen.is_empty() { game.tables() } else { chosen })
    }

    fn render(&self, game: &Game, tables: &[Table]) -> Result<String> {
        let document = Document::extract(game, tables).with_context(|| self.source.label())?;
        Ok(match self.format {
            Format::Yaml => export::to_yaml(&document)?,
            Format::Json => export::to_json(&document)?,
        })
    }
}
