use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use romdelve::find::{Hit, Hits, KnownRows, Layout, Layouts, Search, TABLE};
use romdelve::{Game, number};

use super::Answer;
use super::addr::place_in;
use super::output::{self, Output, tell};
use super::saving::{self, Saving};
use super::source::{Source, naming};

/// How many hits a person is shown.
const HITS_SHOWN: usize = 20;

/// Find a table in any SNES cartridge, and write the lines of a spec that read it
///
/// Exits 0 if anything is found, and 1 if not.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  romdelve find --demo --text slime
  romdelve find --demo --bytes '22 ?? ?? 80' --format json")]
pub struct Args {
    #[command(flatten)]
    wanted: Wanted,

    /// With --values, how many bytes the others may lie from the first
    #[arg(long, value_name = "N", default_value_t = Search::USUALLY_WITHIN, value_parser = number::parse::<usize>, requires = "values")]
    within: usize,

    /// With --rows, write a spec to this file; with --text, a first character table
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    file: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Wanted {
    /// A sheet with headings and a few rows of numbers, in any order. Works out their layout
    #[arg(long, value_name = "CSV")]
    rows: Option<PathBuf>,

    /// Numbers of one row, which lie close together
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', allow_hyphen_values = true, value_parser = number::parse::<i64>)]
    values: Vec<i64>,

    /// One number of each of some rows in turn, which lie equally far apart
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', allow_hyphen_values = true, value_parser = number::parse::<i64>)]
    column: Vec<i64>,

    /// Words, in any alphabet whose letters are in order
    #[arg(long, value_name = "WORDS")]
    text: Option<String>,

    /// Hex bytes, with ?? for any, such as 'a9 ?? 8d'
    #[arg(long, value_name = "HEX")]
    bytes: Option<String>,

    /// Lists of rising pointers, longest first
    #[arg(long)]
    pointers: bool,

    /// The pointers to an address or a file offset
    #[arg(long, value_name = "ADDRESS")]
    pointers_to: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let wanted = &self.wanted;
        ensure!(self.file.is_none() || wanted.rows.is_some() || wanted.text.is_some(), "-o goes with --rows or --text");
        let (game, mapping) = self.source.any_cartridge()?;
        let search = Search::new(game.image(), mapping);
        let found = match wanted {
            Wanted { rows: Some(sheet), .. } => return self.rows(sheet, search, &game),
            Wanted { text: Some(words), .. } => search.text(words)?,
            Wanted { bytes: Some(pattern), .. } => search.bytes(pattern)?,
            Wanted { pointers_to: Some(place), .. } => search.pointers_to(place_in(place, mapping)?)?,
            Wanted { pointers: true, .. } => search.pointers(),
            Wanted { column, .. } if !column.is_empty() => search.column(column)?,
            Wanted { values, .. } => search.values(values, self.within)?,
        };
        let characters = found.hits.first().and_then(|hit| hit.characters.as_deref());
        if !self.save(characters, "the first hit's alphabet")? {
            self.output.print(&found, || describe(&found))?;
        }
        if let Some(hint) = found.hint {
            tell("hint", hint);
        }
        Ok((found.total > 0).into())
    }

    fn rows(&self, sheet: &Path, search: Search, game: &Game) -> Result<Answer> {
        let known = KnownRows::read(sheet).map_err(naming(sheet))?;
        let found = search.rows(&known).with_context(|| sheet.display().to_string())?;
        let best = found.layouts.first();
        if !self.save(best.map(|best| best.to_spec(TABLE, game.verification())).as_deref(), "a spec")? {
            self.output.print(&found, || describe_layouts(&found))?;
        }
        found.warnings().iter().for_each(|warning| tell("warning", warning));
        found.hint().into_iter().for_each(|hint| tell("hint", hint));
        Ok(best.is_some().into())
    }

    /// Writes `text` to the file, if there are both. Says whether that has taken standard output.
    fn save(&self, text: Option<&str>, what: &str) -> Result<bool> {
        let Some((file, text)) = self.file.as_deref().zip(text) else { return Ok(false) };
        let inputs: Vec<PathBuf> = self.source.inputs().into_iter().chain(self.wanted.rows.clone()).collect();
        self.saving.file(file, text.as_bytes(), &inputs)?;
        tell("note", format_args!("wrote {what} to {}", saving::label(file)));
        Ok(saving::is_standard_output(file))
    }
}

fn describe(found: &Hits) -> String {
    let Some(first) = found.hits.first() else { return "Nothing was found.".to_owned() };
    let cells = |hit: &Hit| vec![hit.address.to_string(), format!("{:#08X}", hit.offset), hit.facts()];
    let table = output::table(&["address", "offset", ""], found.hits.iter().take(HITS_SHOWN).map(cells));
    let more = found.total.checked_sub(HITS_SHOWN + 1).map(|more| format!("and {} more\n", more + 1));
    format!("{table}{}\nTo read the first, add this to a spec's tables:\n\n{}", more.unwrap_or_default(), first.spec)
}

fn describe_layouts(found: &Layouts) -> String {
    let described = |layout: &Layout| {
        let places: Vec<String> = layout.rows.iter().map(|row| row.address.to_string()).collect();
        let places =
            output::wrapped(["Your rows are at".to_owned()].iter().chain(&output::punctuated(&places, ",")), 100, "");
        format!("{}.\n\n{}", places.join("\n"), layout.to_table(TABLE))
    };
    match &found.layouts[..] {
        [] => "Nothing was found.".to_owned(),
        [first, second, ..] if found.tied => format!("{}\nThis fits as well. {}", described(first), described(second)),
        [first, ..] => described(first),
    }
}
