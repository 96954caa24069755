//! The arguments that change a verified image in memory.

use std::path::PathBuf;

use anyhow::{Result, bail};
use romdelve::edit::{Edited, Edits, Tally};
use romdelve::games::Bases;
use romdelve::games::lufia2::Sprites;
use romdelve::games::lufia2::tiled::Maps;
use romdelve::games::project::Project;
use romdelve::words::counted;
use romdelve::{Error, Game};

use super::build;
use super::output::tell;
use super::patches::Patches;

#[derive(Clone, clap::Args)]
pub struct Changes {
    /// First build the project in this folder, in memory
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,

    #[command(flatten)]
    patches: Patches,

    /// Then change the tables from this YAML, CSV or .xlsx file, or this folder of them; may be repeated
    #[arg(long, value_name = "PATH")]
    edits: Vec<PathBuf>,

    /// Then take Lufia II's monster pictures from this folder of PNG files, named as `sprites` writes them
    #[arg(long, value_name = "DIR")]
    sprites: Vec<PathBuf>,

    /// Then take Lufia II's maps from this folder of Tiled's files, as `map --format tiled` writes them
    #[arg(long, value_name = "DIR")]
    maps: Vec<PathBuf>,

    /// The image that the edits or pictures were exported from, if it is not ROM or a patched ROM; may be repeated
    #[arg(long = "base", value_name = "FILE")]
    pub bases: Vec<PathBuf>,
}

/// What has become of a dump.
pub struct Changed {
    /// The dump, and then the image after each step of the project and each patch.
    steps: Vec<Game>,
    edited: Option<Edited<Game>>,
}

impl Changed {
    pub fn dump(&self) -> &Game {
        &self.steps[0]
    }

    fn patched(&self) -> &Game {
        &self.steps[self.steps.len() - 1]
    }

    pub fn game(&self) -> &Game {
        self.edited.as_ref().map_or(self.patched(), |edited| &edited.game)
    }

    /// Says how many values have changed in which tables, so that a surprise is seen.
    pub fn tell_tallies(&self) {
        if self.steps.len() > 1 && !self.dump().tables().is_empty() {
            let before = if self.edited.is_some() { "before the edits, " } else { "" };
            tell("note", format_args!("{before}{}", tallied(&self.dump().tally(self.patched()))));
        }
        if let Some(Edited { tallies, pictures, .. }) = &self.edited {
            let pictures =
                if *pictures == 0 { String::new() } else { format!("; {} changed", counted(*pictures, "picture")) };
            tell("note", format_args!("{}{pictures}", tallied(tallies)));
        }
    }
}

fn tallied(tallies: &[Tally]) -> String {
    let tables: Vec<String> = tallies.iter().map(|tally| format!("{} in {}", tally.values, tally.table)).collect();
    match tallies {
        [] => "no value of a table changed".to_owned(),
        [only] => format!("{} changed in {}", counted(only.values, "value"), only.table),
        _ => format!(
            "{} changed: {}",
            counted(tallies.iter().map(|it| it.values).sum::<usize>(), "value"),
            tables.join(", ")
        ),
    }
}

impl Changes {
    /// The files that hold the changes.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let listed = self.edits.iter().flat_map(Edits::files).chain(self.sprites.iter().flat_map(Sprites::files));
        let project = self.project.iter().flat_map(Project::read).map(|project| project.inputs().to_vec());
        let listed = listed.chain(self.maps.iter().flat_map(Maps::files)).chain(project);
        self.patches.files.iter().chain(&self.bases).cloned().chain(listed.flatten()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.project.is_none() && self.patches.files.is_empty() && !self.has_edits()
    }

    fn has_edits(&self) -> bool {
        !(self.edits.is_empty() && self.sprites.is_empty() && self.maps.is_empty())
    }

    /// Changes a game that has no other image to be compared with.
    pub fn apply(&self, game: Game) -> Result<Game> {
        Ok(self.apply_among(None, game, &[])?.game().clone())
    }

    /// Changes `start`, which has been made of `dump` if that is given. `bases` are the images of [`Self::bases`].
    pub fn apply_among(&self, dump: Option<Game>, start: Game, bases: &[Game]) -> Result<Changed> {
        let mut steps = match &self.project {
            Some(folder) => build::in_memory(&Project::read(folder)?, start)?.images,
            None => vec![start],
        };
        let patched = self.patches.apply(steps.pop().expect("the dump is the first image"))?;
        let steps: Vec<Game> = dump.into_iter().chain(steps).chain(patched).collect();
        let edited = self.has_edits().then(|| self.edit(&steps, bases)).transpose()?;
        Ok(Changed { steps, edited })
    }

    fn edit(&self, steps: &[Game], others: &[Game]) -> Result<Edited<Game>> {
        let is_patch = |path: &&PathBuf| {
            path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ips") || end.eq_ignore_ascii_case("bps"))
        };
        if let Some(patch) = self.edits.iter().find(is_patch) {
            bail!("{}: this is a patch; give it with --patch", patch.display());
        }
        let edits = Edits::read(&self.edits)?;
        let sprites = (!self.sprites.is_empty()).then(|| Sprites::read(&self.sprites)).transpose()?;
        let (game, earlier) = steps.split_last().expect("the dump is the first image");
        let edited = game.with_edits_from(Bases { earlier, others }, &edits, sprites.as_ref());
        let mut edited = edited.map_err(|error| self.with_flags(error))?;
        if !self.maps.is_empty() {
            let mapped = edited.game.with_maps_from(Bases { earlier: steps, others }, &Maps::read(&self.maps)?);
            let mapped = mapped.map_err(|error| self.with_flags(error))?;
            edited.game = mapped.game;
            edited.notes.extend(mapped.notes);
            edited.tallies.extend(mapped.tallies);
        }
        edited.notes.iter().for_each(|note| tell("note", note));
        if edited.game.image() == game.image() {
            tell("note", "the edits change nothing");
        }
        Ok(edited)
    }

    fn with_flags(&self, mut error: Error) -> anyhow::Error {
        match &mut error {
            Error::WrongGame { .. } => {
                let flag = if !self.sprites.is_empty() {
                    "--sprites"
                } else if self.edits.is_empty() {
                    "--maps"
                } else {
                    "--edits"
                };
                return anyhow::Error::new(error).context(format!("{flag} cannot be used"));
            }
            Error::Edits { problems, .. } => {
                for problem in problems.iter_mut() {
                    problem.message.extend(problem.remedy.map(super::advice::way_out));
                }
            }
            _ => {}
        }
        error.into()
    }
}
