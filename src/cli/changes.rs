//! The arguments that change a verified image in memory.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use romdelve::edit::Edits;
use romdelve::games::lufia2::Sprites;
use romdelve::{Error, Game};

use super::output::tell;
use super::patches::Patches;

#[derive(Clone, clap::Args)]
pub struct Changes {
    #[command(flatten)]
    patches: Patches,

    /// Then change the tables from this YAML or CSV file, or this folder of them; may be repeated
    #[arg(long, value_name = "PATH")]
    edits: Vec<PathBuf>,

    /// Then take Lufia II's monster pictures from this folder of PNG files, named as `sprites` writes them
    #[arg(long, value_name = "DIR")]
    sprites: Vec<PathBuf>,
}

impl Changes {
    /// The files that hold the changes.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let listed = self.edits.iter().flat_map(Edits::files).chain(self.sprites.iter().flat_map(Sprites::files));
        self.patches.files.iter().cloned().chain(listed.flatten()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.patches.files.is_empty() && self.edits.is_empty() && self.sprites.is_empty()
    }

    pub fn apply(&self, dump: Game) -> Result<Game> {
        let mut images = self.patches.apply(dump)?;
        let game = images.pop().expect("the dump is the first image");
        if self.edits.is_empty() && self.sprites.is_empty() { Ok(game) } else { self.edit(game) }
    }

    fn edit(&self, game: Game) -> Result<Game> {
        let is_patch = |path: &&PathBuf| {
            path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ips") || end.eq_ignore_ascii_case("bps"))
        };
        if let Some(patch) = self.edits.iter().find(is_patch) {
            bail!("{}: this is a patch; give it with --patch", patch.display());
        }
        let edits = Edits::read(&self.edits)?;
        let (edited, notes) = if self.sprites.is_empty() {
            game.with_edits(&edits).map_err(|error| match error {
                Error::WrongGame { .. } => anyhow::Error::new(error).context("--edits cannot be used"),
                other => other.into(),
            })?
        } else {
            let lufia2 = game.clone().into_lufia2().context("--sprites cannot be used")?;
            let edited = lufia2.with_edits_and_sprites(&edits, &Sprites::read(&self.sprites)?)?;
            (Game::Lufia2(edited.game), edited.notes)
        };
        notes.iter().for_each(|note| tell("note", note));
        if edited.image() == game.image() {
            tell("note", "the edits change nothing");
        }
        Ok(edited)
    }
}
