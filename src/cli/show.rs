use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use romdelve::export::{self, Article, RowPage, RowPages};
use romdelve::games::lufia2::lookup::{Lookup, Page};
use romdelve::words::counted;
use romdelve::{Diagnostic, Game, number};
use schemars::JsonSchema;
use serde::Serialize;

use super::Answer;
use super::output::{self, tell};
use super::saving::{self, Saving};
use super::source::Source;

/// For --all.
const MOST_PAGES: usize = 100_000;
/// The tables of *Lufia II* whose rows have fuller pages.
const LOOKED_UP: [&str; 4] = ["monsters", "items", "spells", "maps"];

/// Show all that is known of one row of any table, and where it is found or referred to
#[derive(clap::Args)]
#[command(
    override_usage = "romdelve show [OPTIONS] <ROM|--demo> <NAME>...",
    mut_arg("rom", crate::cli::source::before_other_words),
    mut_args(crate::cli::source::showing_spec),
    after_help = "Examples:
  romdelve show --demo Button Cap
  romdelve show --demo item:17 --format json
  romdelve show --demo --all -o pages"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// Its name; or its table, a colon, and its name or id, as in monster:3
    #[arg(index = 2)]
    name: Vec<String>,

    /// Write every page, each to a file in a folder for its table
    #[arg(long, requires = "folder")]
    all: bool,

    /// The folder for --all
    #[arg(short = 'o', long = "output", value_name = "DIR", requires = "all")]
    folder: Option<PathBuf>,

    /// How many are in the party, 1-4, for the chances of the cave's monsters
    #[arg(long, value_name = "N", default_value = "1", value_parser = number::parse::<u8>)]
    party_size: u8,

    /// How to print the page: for people, as data for scripts, or the JSON Schema of that data
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    format: Format,

    #[command(flatten)]
    saving: Saving,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Table,
    Yaml,
    Json,
    Schema,
}

/// What `romdelve show` gives.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum AnyPage {
    Lufia2(Page),
    Row(RowPage),
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        if self.format == Format::Schema {
            output::print(&export::schema_of::<AnyPage>()?)?;
            return Ok(Answer::Yes);
        }
        let name = self.source.words(std::mem::take(&mut self.name)).join(" ");
        ensure!(
            self.all == name.trim().is_empty(),
            "give a ROM or --demo, and then either --all or the name of a monster, an item or any other row"
        );
        let game = self.source.game()?;
        let lookup = match &game {
            Game::Lufia2(game) => Some(Lookup::new(game).with_party_size(self.party_size)?),
            _ => None,
        };
        let rows = RowPages::new(game.tables());
        if let Some(folder) = &self.folder {
            return self.write_all(folder, lookup.as_ref(), &rows);
        }

        let page = self.source.blame(page_meant(&name, lookup.as_ref(), &rows))?;
        let (asked, subject) = match &page {
            AnyPage::Lufia2(page) => (&page.guessed_from, page.subject.to_string()),
            AnyPage::Row(page) => (&page.guessed_from, format!("{}:{} ({})", page.table, page.id, page.name)),
        };
        if let Some(asked) = asked {
            tell("note", format_args!("nothing is called {asked:?}, so this is {subject}"));
        }
        self.warn_of(page.left_out());
        output::print(&self.text_of(&page)?)?;
        Ok(Answer::Yes)
    }

    fn write_all(&self, folder: &Path, lookup: Option<&Lookup>, rows: &RowPages) -> Result<Answer> {
        let (mut files, mut left_out) = (Vec::new(), Vec::new());
        let ending = ["txt", "yaml", "json"][self.format as usize];
        let mut add = |table: &str, id: u32, name: &str, page: AnyPage| {
            ensure!(files.len() < MOST_PAGES, "the game has more than the limit of {MOST_PAGES} pages");
            left_out.extend_from_slice(page.left_out());
            files.push((
                format!("{table}/{}.{ending}", romdelve::table::file_stem(id, name)),
                self.text_of(&page)?.into_bytes(),
            ));
            Ok(())
        };
        for (lookup, subject) in lookup.iter().flat_map(|lookup| lookup.subjects().iter().map(move |it| (lookup, it))) {
            let page = AnyPage::Lufia2(self.source.blame(lookup.page(subject))?);
            add(&format!("{}s", subject.kind), subject.id.into(), &subject.name, page)?;
        }
        // The rows of Lufia II that have no name are told of on the pages of those that have.
        let tables: Vec<_> = match lookup {
            Some(_) => rows.tables_with_names().filter(|table| !LOOKED_UP.contains(&table.name())).collect(),
            None => rows.tables().iter().collect(),
        };
        for table in tables {
            match table.rows().map(|rows| rows.count()) {
                Ok(count) => {
                    ensure!(count <= MOST_PAGES, "{} has more than the limit of {MOST_PAGES} pages", table.name())
                }
                Err(cause) => {
                    tell("warning", format_args!("{}: left out {}: {cause}", self.source.label(), table.name()));
                    continue;
                }
            }
            for page in rows.pages(table, None).with_context(|| self.source.label())? {
                add(page.table, page.id, &page.name.clone(), AnyPage::Row(page))?;
            }
        }
        left_out.sort();
        left_out.dedup();
        self.warn_of(&left_out);
        self.saving.folder(folder, &files, &self.source.inputs())?;
        tell("note", format_args!("wrote {} to {}", counted(files.len(), "page"), saving::label(folder)));
        Ok(Answer::Yes)
    }

    fn warn_of(&self, left_out: &[Diagnostic]) {
        left_out.iter().for_each(|part| tell("warning", format_args!("{}: left out {part}", self.source.label())));
    }

    fn text_of(&self, page: &AnyPage) -> Result<String> {
        Ok(match self.format {
            Format::Table => output::printable(output::article(&page.to_article()).trim_end()) + "\n",
            Format::Yaml => export::to_yaml(page)?,
            Format::Json | Format::Schema => export::to_json(page)?,
        })
    }
}

/// A fuller page is taken before a plain one, but an exact name before a guess.
fn page_meant(text: &str, lookup: Option<&Lookup>, rows: &RowPages) -> romdelve::Result<AnyPage> {
    let (lookup, text) = match (lookup, rows.split(text)) {
        (Some(lookup), None) => (lookup, text.to_owned()),
        (Some(lookup), Some((table, rest))) if LOOKED_UP.contains(&table.name()) => (
            lookup,
            if text.contains("s:") {
                format!("{}:{rest}", table.name().trim_end_matches('s'))
            } else {
                text.to_owned()
            },
        ),
        _ => return rows.show(text).map(AnyPage::Row),
    };
    match lookup.show(&text) {
        Ok(page) if page.guessed_from.is_none() => Ok(AnyPage::Lufia2(page)),
        unsure => match rows.show(&text) {
            Ok(page) if page.guessed_from.is_none() && !LOOKED_UP.contains(&page.table) => Ok(AnyPage::Row(page)),
            _ => unsure.map(AnyPage::Lufia2),
        },
    }
}

impl AnyPage {
    fn to_article(&self) -> Article {
        match self {
            Self::Lufia2(page) => page.to_article(),
            Self::Row(page) => page.to_article(),
        }
    }

    fn left_out(&self) -> &[Diagnostic] {
        match self {
            Self::Lufia2(page) => &page.left_out,
            Self::Row(page) => &page.left_out,
        }
    }
}
