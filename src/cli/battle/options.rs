//! The options that say who fights, and how many battles.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::battle::{Battle, BattleFile, Trials};
use romdelve::games::lufia2::cave::BatterySave;
use romdelve::{Error, number};

use crate::cli::output::progress_bar;
use crate::cli::played::Played;
use crate::cli::source::{Source, naming};

#[derive(clap::Args)]
#[command(mut_arg("rom", crate::cli::source::before_other_words))]
pub struct Fighters {
    #[command(flatten)]
    pub source: Source,

    /// A battle file in YAML or JSON: the party, and perhaps its foes and its commands
    #[arg(index = 2)]
    file: Option<PathBuf>,

    /// The foes: boss:N, formation:N, floor:N, or a monster, or several with commas between them
    #[arg(long, value_name = "WHAT")]
    against: Option<String>,

    #[command(flatten)]
    played: Played,
}

impl Fighters {
    /// Opens the game. This comes first, as it also tells ROM from FILE.
    pub fn game(&mut self) -> Result<Lufia2> {
        let files = self.source.words(self.file.take());
        ensure!(files.len() <= 1, "--demo stands for ROM, so give only the battle file with it");
        self.file = files.into_iter().next();
        self.played.running.game(&self.source)
    }

    pub fn battle<'a>(&self, game: &'a Lufia2) -> Result<Battle<'a>> {
        let Self { source, played, .. } = self;
        let file = self.file.as_deref().map(read).transpose()?;
        let battle = match (played.running.given()?, played.save.as_ref().zip(played.saved()?), file) {
            (Some(ram), _, file) => Battle::from_ram(game, ram, &file.unwrap_or_default()),
            (_, Some((path, saved)), file) => {
                let save = BatterySave::read(path).map_err(naming(path))?;
                Battle::from_save(game, &save, Some(saved.slot), &file.unwrap_or_default())
            }
            (.., Some(file)) => Battle::new(game, &file),
            _ if source.demo => Battle::new(game, &BattleFile::demo()?),
            _ => {
                bail!("give the party: a battle file after ROM, a save state with --ram, or a battery save with --save")
            }
        };
        let mut battle = self.blame(battle)?;
        if let Some(foes) = &self.against {
            battle = source.blame(battle.against(foes)).context("--against")?;
        }
        ensure!(battle.has_foes(), "say who is fought, with --against or as `foes` in the battle file");
        Ok(battle)
    }

    /// Names whichever of the battle file, the player's state and the image is at fault.
    pub fn blame<T>(&self, result: romdelve::Result<T>) -> Result<T> {
        match (result, &self.played.save) {
            (Err(error @ Error::Memory { .. }), Some(save)) => Err(naming(save)(error)),
            (result @ Err(Error::Memory { .. }), _) => self.played.running.blame(result),
            (result, _) => blame_file_or_image(result, self.file.as_deref(), &self.source),
        }
    }
}

pub fn read(path: &Path) -> Result<BattleFile> {
    BattleFile::read(path).map_err(naming(path))
}

pub fn blame_file_or_image<T>(result: romdelve::Result<T>, file: Option<&Path>, source: &Source) -> Result<T> {
    match (result, file) {
        (Err(error @ (Error::Invalid { .. } | Error::Name { .. } | Error::Format { .. })), Some(file)) => {
            Err(naming(file)(error))
        }
        (result, _) => source.blame(result),
    }
}

#[derive(clap::Args)]
pub struct Luck {
    /// Another seed fights other battles
    #[arg(long, value_name = "N", default_value = "0", value_parser = number::parse::<u64>)]
    seed: u64,

    /// How many threads to use; the result is the same [default: one to a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

pub fn runs(text: &str) -> Result<u64> {
    let runs = number::parse(text)?;
    ensure!((1..=Trials::MOST_RUNS).contains(&runs), "it must be from 1 to {}", Trials::MOST_RUNS);
    Ok(runs)
}

impl Luck {
    /// The trials, and their progress bar, which counts in this `unit`.
    pub fn trials(&self, runs: Option<u64>, unit: &str) -> Result<(Trials<'static>, ProgressBar)> {
        let bar = progress_bar(0, unit)?;
        let moved = bar.clone();
        let mut trials = Trials::default().with_seed(self.seed).with_progress(move |done, all| {
            moved.set_length(all);
            moved.set_position(done);
        });
        if let Some(runs) = runs {
            trials = trials.with_runs(runs);
        }
        if let Some(threads) = self.threads {
            trials = trials.with_threads(threads.into());
        }
        Ok((trials, bar))
    }
}
