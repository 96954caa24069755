use std::cell::RefCell;
use std::io::{self, BufWriter, Seek, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use romdelve::games::lufia2::cave::{Hit, Search};
use romdelve::{export, number};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::options::Arrival;
use super::survey::Cases;
use crate::cli::Answer;
use crate::cli::output::{self, Format, Output, printable};
use crate::cli::source::Source;

/// Find the generator states that give a floor with everything that you want
///
/// Hits come in order of seed, skip and frame. Exits 1 if there is none.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  romdelve cave search --demo --floor 1 --skips 0-9999 --has iris --limit 1\n  \
    romdelve cave search --demo --floor 25 --seeds after-load --has blue providence")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// iris, blue, providence, healing-tile, unreachable-stairs, item:NAME, spell:NAME or formation:ID; all must hold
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
    output: Output,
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
        let game = self.source.lufia2()?;
        let (cave, visit) = (self.arrival.start.cave(&game), self.arrival.visit(&game)?);
        let wanted = self.has.iter().map(|text| cave.feature(text)).collect::<Result<Vec<_>, _>>()?;
        let (survey, bar) = self.cases.survey(&self.arrival.start)?;
        let seeds = survey.origins();
        let search = self.source.blame(cave.search(&visit, survey, &wanted))?;
        let search = if self.fewest { search.first_of_each_seed() } else { search };
        let limit = self.limit.map_or(usize::MAX, NonZeroUsize::get);
        let mut hits = Hits { search, limit, count: 0, seeds, seeds_with_hit: 0, last_seed: None, failure: None };

        if self.output.format == Format::Table && self.output_file.is_none() {
            write_table(&mut hits, |line| bar.suspend(|| output::print(line)))?;
            self.source.blame(hits.failure.map_or(Ok(()), Err))?;
            return Ok((hits.count > 0).into());
        }
        // Hits go to a file with no name: memory stays flat, and Ctrl-C leaves nothing half written.
        let mut spool = BufWriter::new(tempfile::tempfile().context("cannot make a temporary file")?);
        let report = Report { floor: visit.floor, hits: RefCell::new(&mut hits) };
        match self.output.format {
            Format::Table => write_table(&mut report.hits.borrow_mut(), |line| Ok(spool.write_all(line.as_bytes())?))?,
            Format::Yaml => export::write_yaml(&mut spool, &report)?,
            Format::Json => export::write_json(&mut spool, &report)?,
        }
        bar.finish_and_clear();
        self.source.blame(hits.failure.map_or(Ok(()), Err))?;
        let mut spool = spool.into_inner()?;
        spool.rewind()?;
        match &self.output_file {
            Some(path) => export::write_file(path, spool, &self.arrival.start.inputs(&self.source))?,
            None => drop(io::copy(&mut spool, &mut io::stdout().lock())?),
        }
        Ok((hits.count > 0).into())
    }
}

/// The hits up to the limit, counted as they pass. An error ends them, and is kept.
struct Hits<'a> {
    search: Search<'a>,
    limit: usize,
    count: usize,
    seeds: usize,
    seeds_with_hit: usize,
    last_seed: Option<Option<u8>>,
    failure: Option<romdelve::Error>,
}

impl Iterator for Hits<'_> {
    type Item = Hit;

    fn next(&mut self) -> Option<Hit> {
        let next = (self.count < self.limit).then(|| self.search.next()).flatten()?;
        let hit = next.map_err(|error| self.failure = Some(error)).ok()?;
        self.count += 1;
        self.seeds_with_hit += usize::from(self.last_seed.replace(hit.seed) != Some(hit.seed));
        Some(hit)
    }
}

fn write_table(hits: &mut Hits, mut write: impl FnMut(&str) -> Result<()>) -> Result<()> {
    for (number, hit) in hits.enumerate() {
        if number == 0 {
            write("seed        skip  frame        burn  chests\n")?;
        }
        let seed = hit.seed.map_or_else(|| "-".to_owned(), |seed| seed.to_string());
        let chests: Vec<&str> = hit.floor.chests.iter().map(|chest| chest.name.as_str()).collect();
        let line = format!("{seed:>4}  {:10}  {:5}  {:10}  {}", hit.skip, hit.frame, hit.burn, chests.join(", "));
        write(&(printable(line.trim_end()) + "\n"))?;
    }
    if hits.failure.is_some() {
        return Ok(());
    }
    let seeds =
        if hits.seeds > 1 { format!(", from {} of {} seeds", hits.seeds_with_hit, hits.seeds) } else { String::new() };
    write(&format!(
        "{} hit(s) in {} cases{seeds} ({} engine)\n",
        hits.count,
        hits.search.searched(),
        hits.search.engine()
    ))
}

/// Runs the search as it is serialised, so the totals come after the hits.
struct Report<'h, 'a> {
    floor: u8,
    hits: RefCell<&'h mut Hits<'a>>,
}

impl Serialize for Report<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Each<'r, I>(&'r RefCell<I>);
        impl<I: Iterator<Item = Hit>> Serialize for Each<'_, I> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(&mut *self.0.borrow_mut())
            }
        }
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("engine", &self.hits.borrow().search.engine())?;
        map.serialize_entry("floor", &self.floor)?;
        map.serialize_entry("hits", &Each(&self.hits))?;
        let hits = self.hits.borrow();
        map.serialize_entry("searched", &hits.search.searched())?;
        map.serialize_entry("seeds", &hits.seeds)?;
        map.serialize_entry("seeds_with_hit", &hits.seeds_with_hit)?;
        map.end()
    }
}
