//! The cases that `search` and `stats` go through, and their progress bar.

use std::ops::RangeInclusive;

use anyhow::Result;
use indicatif::ProgressBar;
use romdelve::games::lufia2::cave::Survey;
use romdelve::number;

use super::options::{self, List, Start};
use crate::cli::output::progress_bar;

#[derive(Clone)]
enum Seeds {
    AfterLoad,
    Listed(List),
}

fn seeds(text: &str) -> romdelve::Result<Seeds> {
    if text.trim().eq_ignore_ascii_case("after-load") {
        Ok(Seeds::AfterLoad)
    } else {
        options::list(text).map(Seeds::Listed)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "The cases")]
pub struct Cases {
    /// Try each of these numbers of discarded draws, on top of --skip
    #[arg(long, value_name = "A-B", default_value = "0", value_parser = number::parse_range::<u64>)]
    skips: RangeInclusive<u64>,

    /// Try each of these seeds; `after-load` is seeds 0-111, with a load's 2044 draws added to each skip
    #[arg(long, value_name = "LIST", value_parser = seeds, conflicts_with_all = ["seed", "state", "ram", "live", "save"])]
    seeds: Option<Seeds>,

    /// Try each of these frames; 0-31 are all that differ
    #[arg(long, value_name = "LIST", value_parser = options::list, conflicts_with = "frame")]
    frames: Option<List>,

    /// How many threads to use; the result is the same [default: one to a core]
    #[arg(long, value_name = "N", value_parser = number::parse::<usize>)]
    threads: Option<usize>,
}

impl Cases {
    /// The survey, and its progress bar.
    pub fn survey(&self, start: &Start) -> Result<(Survey<'static>, ProgressBar)> {
        let skips = self.skips.clone();
        let mut survey = match &self.seeds {
            Some(Seeds::AfterLoad) => Survey::after_load(skips),
            Some(Seeds::Listed(seeds)) => Survey::of_seeds(&seeds.0, skips),
            None => Survey::of_origin(start.origin()?, skips),
        };
        if let Some(frames) = &self.frames {
            survey = survey.with_frames(&frames.0);
        }
        if let Some(threads) = self.threads {
            survey = survey.with_threads(threads);
        }
        let bar = progress_bar(survey.cases(), "floors")?;
        let moved = bar.clone();
        Ok((survey.with_lead(start.lead()?).with_progress(move |done| moved.set_position(done)), bar))
    }
}
