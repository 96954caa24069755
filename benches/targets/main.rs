//! Each command's time and memory beside its baseline's, in the same run. See docs/performance.md.
//!
//! A word after `--` chooses the rows whose names hold it.

mod any_game;
mod battles;
mod bench;
mod jobs;
mod rewriting;
mod spec_rows;
mod surveys;
mod watching;

use anyhow::{Context, Result};

use bench::Bench;

type Measure = fn(&Bench) -> Result<()>;

/// The rows that are each measured in a way of their own.
const OTHERS: [(&str, Measure); 11] = [
    ("battle odds", battles::odds),
    ("battle plan", battles::plan),
    ("a million battles", battles::million),
    ("finding", any_game::finding),
    ("unpacking", any_game::unpacking),
    ("atlas", jobs::atlas),
    ("a spec's rows", spec_rows::measure),
    ("rewriting everything", rewriting::measure),
    ("building a project", rewriting::project),
    ("cave watch", watching::measure),
    ("cave search of 100 million cases", surveys::long_search),
];

fn main() -> Result<()> {
    let inputs = std::env::var_os("ROMDELVE_INPUTS").context("ROMDELVE_INPUTS must name the folder of real inputs")?;
    let bench = Bench::new(inputs.as_ref())?;
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    jobs::prepare(&bench)?;
    for job in jobs::JOBS.iter().filter(|(name, ..)| name.contains(&wanted)) {
        jobs::measure(&bench, job)?;
    }
    for survey in surveys::SURVEYS.iter().filter(|survey| survey.name.contains(&wanted)) {
        surveys::measure(&bench, survey)?;
    }
    OTHERS.iter().filter(|(name, _)| name.contains(&wanted)).try_for_each(|(_, measure)| measure(&bench))
}
