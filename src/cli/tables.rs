use anyhow::Result;
use romdelve::table::Table;
use serde::Serialize;

use super::Answer;
use super::output::{self, Output, tell};
use super::source::Source;

/// List a game's tables, with each one's address, file offset and number of rows
#[derive(clap::Args)]
#[command(mut_args(crate::cli::source::showing_spec), after_help = "Example:\n  romdelve tables --demo")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Listing {
    tables: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    address: Option<String>,
    offset: Option<usize>,
    rows: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let listing = Listing { tables: self.source.game()?.tables().iter().map(Entry::of).collect() };
        for (name, problem) in listing.tables.iter().filter_map(|entry| Some((entry.name, entry.problem.as_ref()?))) {
            tell("warning", format_args!("{}: {name} cannot be read: {problem}", self.source.label()));
        }
        self.output.print(&listing, || {
            output::table(&["table", "address", "offset", "rows", ""], listing.tables.iter().map(Entry::cells))
        })?;
        Ok(Answer::Yes)
    }
}

impl Entry {
    fn of(table: &Table) -> Self {
        // Whatever hides a table's place also stops its rows from being read, and is told there.
        let (address, offset) = table.place().ok().flatten().map(|place| (place.address, place.offset)).unzip();
        let rows = table.rows().map(|rows| rows.count());
        let problem = rows.as_ref().err().map(ToString::to_string);
        Self { name: table.name(), address, offset, rows: rows.ok(), problem }
    }

    fn cells(&self) -> Vec<String> {
        let remark = match (&self.problem, &self.address) {
            (Some(_), _) => "damaged",
            (None, None) => "derived",
            _ => "",
        };
        vec![
            self.name.to_owned(),
            self.address.clone().unwrap_or_default(),
            self.offset.map(|offset| format!("{offset:#08X}")).unwrap_or_default(),
            self.rows.map(|rows| rows.to_string()).unwrap_or_default(),
            remark.to_owned(),
        ]
    }
}
