use std::io::{BufWriter, Seek, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use romdelve::games::lufia2::cave::{Engine, Hit, SearchReport, Totals};
use romdelve::words::counted;
use romdelve::{export, number};

use super::chest_names;
use super::options::Arrival;
use super::survey::Cases;
use crate::cli::Answer;
use crate::cli::output::{self, ListFormat, ListOutput, printable, tell};
use crate::cli::saving::{self, Saving};
use crate::cli::source::Source;

const COLUMNS: &[&str] = &[
    "seed",
    "skip",
    "frame",
    "burn",
    "start.x",
    "start.y",
    "stairs.x",
    "stairs.y",
    "healing_tile.x",
    "healing_tile.y",
    "stairs_reachable",
    "enemies.formation",
    "enemies.lineup.name",
    "chests.kind",
    "chests.id",
    "chests.name",
];

/// Find the generator states that give a floor with everything that you want
///
/// Hits come in order of seed, skip and frame. Exits 1 if there is none.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  romdelve cave search --demo --floor 1 --skips 0-9999 --has iris --limit 1\n  \
    romdelve cave search --demo --floor 25 --seeds after-load --has blue providence")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// What the floor must have; all must hold, and what is named twice must occur twice
    ///
    /// iris, blue, providence, healing-tile, unreachable-stairs, item:NAME, spell:NAME, monster:NAME, formation:ID,
    /// start:X/Y, stairs:X/Y, chests:N (exactly) or enemies:N (exactly)
    #[arg(long, value_name = "WHAT", required = true, num_args = 1.., value_delimiter = ',')]
    has: Vec<String>,

    /// Stop after this many hits
    #[arg(long, value_name = "N", value_parser = limit)]
    limit: Option<NonZeroUsize>,

    /// Give only each seed's first hit: the fewest draws to burn
    #[arg(long)]
    fewest: bool,

    /// Write the result into this file once it is complete, in place of standard output
    #[arg(short, long = "output", value_name = "FILE")]
    output_file: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    output: ListOutput,
    #[command(flatten)]
    arrival: Arrival,
    #[command(flatten)]
    cases: Cases,
}

fn limit(text: &str) -> Result<NonZeroUsize> {
    NonZeroUsize::new(number::parse(text)?).context("it must be 1 or more")
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.arrival.game(&self.source)?;
        let (cave, visit) = (self.arrival.start.cave(&game), self.arrival.visit(&game)?);
        let wanted = cave.features(&self.has.join(","))?;
        let (survey, bar) = self.cases.survey(&self.arrival.start)?;
        let mut search = self.source.blame(cave.search(&visit, survey, &wanted))?;
        if self.fewest {
            search = search.first_of_each_seed();
        }
        if let Some(limit) = self.limit {
            search = search.with_limit(limit.get());
        }
        for obstacle in search.obstacles() {
            bar.suspend(|| tell("note", obstacle));
        }
        let (engine, report) = (search.engine(), SearchReport::new(search));

        let path = self.output_file.as_deref().unwrap_or(Path::new("-"));
        // Lines are of use one by one, but YAML and JSON only as a whole.
        let is_lines = matches!(self.output.format, ListFormat::Table | ListFormat::Csv);
        if is_lines && saving::is_standard_output(path) {
            let totals = match self.output.format {
                ListFormat::Csv => self.print_csv(report, &bar)?,
                _ => self.write_table(report, engine, &mut |line| bar.suspend(|| output::print(line)))?,
            };
            return Ok((totals.hits > 0).into());
        }
        // Hits go to a file with no name: memory stays flat, and Ctrl-C leaves nothing half written.
        let mut spool = BufWriter::new(tempfile::tempfile().context("cannot make a temporary file")?);
        let totals = self.write(report, engine, &mut spool)?;
        bar.finish_and_clear();
        let mut spool = spool.into_inner()?;
        spool.rewind()?;
        self.saving.file(path, spool, &self.arrival.start.inputs(&self.source))?;
        Ok((totals.hits > 0).into())
    }

    fn write(&self, report: SearchReport, engine: Engine, stream: &mut impl Write) -> Result<Totals> {
        match self.output.format {
            ListFormat::Table => {
                return self.write_table(report, engine, &mut |line| Ok(stream.write_all(line.as_bytes())?));
            }
            ListFormat::Yaml => export::write_yaml(stream, &report)?,
            ListFormat::Json => export::write_json(stream, &report)?,
            ListFormat::Csv => report.with_hits(|hits| export::write_csv(stream, COLUMNS, hits))?,
        }
        self.source.blame(report.finish())
    }

    /// Prints the headings, and then each hit as soon as it is found.
    fn print_csv(&self, report: SearchReport, bar: &ProgressBar) -> Result<Totals> {
        let headings = output::csv(COLUMNS, None::<Hit>)?;
        bar.suspend(|| output::print_csv(&headings))?;
        let print_row = |hit: Hit| {
            let sheet = output::csv(COLUMNS, [hit])?;
            bar.suspend(|| output::print_csv(&sheet[headings.len()..]))
        };
        report.with_hits(|mut hits| (&mut hits).try_for_each(print_row))?;
        self.source.blame(report.finish())
    }

    fn write_table(
        &self,
        report: SearchReport,
        engine: Engine,
        write: &mut dyn FnMut(&str) -> Result<()>,
    ) -> Result<Totals> {
        let write_row = |(number, hit): (usize, Hit)| {
            if number == 0 {
                write("seed        skip  frame        burn  chests\n")?;
            }
            let seed = hit.seed.map_or_else(|| "-".to_owned(), |seed| seed.to_string());
            let line =
                format!("{seed:>4}  {:10}  {:5}  {:10}  {}", hit.skip, hit.frame, hit.burn, chest_names(&hit.floor));
            write(&(printable(line.trim_end()) + "\n"))
        };
        report.with_hits(|hits| hits.enumerate().try_for_each(write_row))?;
        let totals = self.source.blame(report.finish())?;
        let Totals { hits, searched, seeds, seeds_with_hit, .. } = totals;
        let seeds = if seeds > 1 { format!(", from {seeds_with_hit} of {seeds} seeds") } else { String::new() };
        write(&format!("{} in {}{seeds} ({engine} engine)\n", counted(hits, "hit"), counted(searched, "case")))?;
        Ok(totals)
    }
}
