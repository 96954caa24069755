//! Taking a dump through a project's steps.

use std::path::Path;

use super::{Project, Step, asar};
use crate::diagnostic::{At, a_few};
use crate::edit::{Edited, Edits, check_step};
use crate::games::lufia2::battle::{Rehearsal, rehearse};
use crate::games::patching::overwritten;
use crate::games::{Bases, Game, Layer, PatchStack};
use crate::snes::{Cartridge, Mapping};
use crate::table::Ref;
use crate::words::counted;
use crate::{Diagnostic, Error, Result};

/// A project's hack.
#[derive(Debug)]
#[non_exhaustive]
pub struct Built {
    /// The dump, and then the image after each step.
    pub images: Vec<Game>,
    /// What the author should know.
    pub notes: Vec<Diagnostic>,
    /// How many of the images are the dump or come from the patches that the project starts with. Those are other
    /// people's work.
    given: usize,
}

impl Built {
    /// What it was built from.
    pub fn dump(&self) -> &Game {
        &self.images[0]
    }

    /// The hack.
    pub fn game(&self) -> &Game {
        &self.images[self.images.len() - 1]
    }

    fn bases(&self) -> Bases<'_> {
        Bases { earlier: &self.images[..self.images.len() - 1], others: &[] }
    }

    fn push(&mut self, Edited { game, notes, .. }: Edited<Game>) {
        self.images.push(game);
        self.notes.extend(notes);
    }

    /// Adds an image that a patch or Asar has made, if it passes what edits must.
    fn push_checked(&mut self, game: Game, file: &Path) -> Result<()> {
        self.notes.extend(match (self.game(), &game) {
            (Game::Lufia2(before), Game::Lufia2(after)) => check_step(before, after, file)?,
            (Game::Spec(before), Game::Spec(after)) => check_step(before, after, file)?,
            _ => Vec::new(),
        });
        self.images.push(game);
        Ok(())
    }

    fn patch(&mut self, layers: &[Layer]) -> Result<()> {
        let stack = PatchStack::new(self.game().clone(), layers)?;
        let doubts = layers
            .iter()
            .zip(stack.doubts())
            .filter_map(|(layer, doubt)| Some(At::file(layer.name.as_ref()).says(doubt.as_ref()?)));
        self.notes.extend(doubts);
        if self.images.len() == 1 {
            self.images = stack.into_images();
            self.given = self.images.len();
            return Ok(());
        }
        for (layer, game) in layers.iter().zip(stack.into_images().into_iter().skip(1)) {
            let at = At::file(layer.name.as_ref());
            if let Some(offset) = self.overwritten_by(&game).filter(|_| !layer.may_overlap) {
                let cure = "put this step before those, or give it `overlap: true`";
                return Err(Error::Project {
                    problems: vec![at.says(format!(
                        "it would write over what earlier steps have made, at offset {offset:#X}; {cure}"
                    ))],
                });
            }
            self.push_checked(game, at.file)?;
        }
        Ok(())
    }

    /// The first byte that the project's own steps have changed, and that `game` changes again.
    fn overwritten_by(&self, game: &Game) -> Option<usize> {
        overwritten(self.images[self.given - 1].image(), self.game().image(), game.image()).first().copied()
    }
}

impl Project {
    /// Makes the hack of `dump`, which is always the same for the same files. An `asm` step runs the user's Asar.
    ///
    /// In *Lufia II*, whatever has another script or picture is then tried in battle.
    pub fn build(&self, dump: Game) -> Result<Built> {
        self.check_release(&dump)?;
        let (mut built, mut flags) = (Built { images: vec![dump], notes: Vec::new(), given: 1 }, None);
        for step in &self.steps {
            match step {
                Step::Patches(layers) => built.patch(layers)?,
                Step::Edits(edits) => {
                    let mut edits = edits.clone();
                    let labels = flags.take().map_or_else(|| self.hand_out_flags(&mut built), Ok)?;
                    edits.labels.clone_from(flags.insert(labels));
                    built.push(built.game().with_edits_from(built.bases(), &edits, None)?);
                }
                Step::Sprites(sprites) => {
                    built.push(built.game().with_edits_from(built.bases(), &Edits::default(), Some(sprites))?)
                }
                Step::Maps(maps) => built.push(built.game().with_maps_from(built.bases(), maps)?),
                Step::Asm(file) => self.assemble(file, &mut built)?,
            }
        }
        self.fight(&mut built)?;
        Ok(built)
    }

    fn problem(&self, field: &str, message: impl std::fmt::Display) -> Error {
        Error::Project { problems: vec![At::file(&self.manifest).field(field).says(message)] }
    }

    fn check_release(&self, dump: &Game) -> Result<()> {
        let found = dump.verification();
        match &self.release {
            Some(wanted) if !found.release.as_ref().is_some_and(|release| release.eq_ignore_ascii_case(wanted)) => {
                let cure = "give that dump, or change `release` if the project suits this one too";
                Err(self.problem(
                    "release",
                    format!("the project is for the release {wanted}, but this is {}; {cure}", found.label()),
                ))
            }
            _ => Ok(()),
        }
    }

    /// Gives the names that have no flag the free ones in turn, so that adding a name at the end changes no other.
    fn hand_out_flags(&self, built: &mut Built) -> Result<Vec<(&'static str, Ref)>> {
        if self.flags.is_empty() {
            return Ok(Vec::new());
        }
        let game = built.game().as_lufia2().ok_or_else(|| self.problem("flags", "only Lufia II has flags"))?;
        let is_named = |id: u16| self.flags.iter().any(|&(_, flag)| flag.map(u16::from) == Some(id));
        let free = Vec::from_iter(
            game.flags()?.into_iter().filter(|flag| flag.is_free && !is_named(flag.id)).map(|flag| flag.id),
        );
        let (mut left, mut labels, mut told) = (free.iter().copied(), Vec::new(), Vec::new());
        for (name, flag) in &self.flags {
            let too_many =
                || self.problem("flags", format!("only {} flags are free, so none is left for {name}", free.len()));
            let id = flag.map(u16::from).or_else(|| left.next()).ok_or_else(too_many)?;
            told.extend(flag.is_none().then(|| format!("{name} is {id}")));
            labels.push(("flags", Ref::new(id, name)));
        }
        built.notes.extend((!told.is_empty()).then(|| At::file(&self.manifest).field("flags").says(a_few(told))));
        Ok(labels)
    }

    fn assemble(&self, file: &Path, built: &mut Built) -> Result<()> {
        let root = self.root.as_deref().expect("a project in memory has no such step");
        let label = self.manifest.with_file_name(file);
        let at = At::file(&label);
        let (image, said) = asar::run(root, file, built.game().image())
            .map_err(|problem| Error::Project { problems: vec![at.says(problem)] })?;
        built.notes.extend(said.lines().filter(|line| !line.trim().is_empty()).map(|line| at.says(line)));
        let mut cartridge = Cartridge::mapped(image, built.game().verification().mapping.unwrap_or(Mapping::LoRom));
        if cartridge.image() != built.game().image() {
            cartridge.mend_checksum();
        }
        built.push_checked(built.game().with_image(cartridge.image().to_vec())?, &label)
    }

    fn fight(&self, built: &mut Built) -> Result<()> {
        let (Some(before), Some(after)) = (built.images[built.given - 1].as_lufia2(), built.game().as_lufia2()) else {
            return Ok(());
        };
        let at = At::file(&self.manifest);
        let note = match rehearse(before, after) {
            Ok(Rehearsal { tried: 0, .. }) => return Ok(()),
            Ok(Rehearsal { tried, failures }) if failures.is_empty() => {
                format!("tried {} in battle", counted(tried, "changed row"))
            }
            Ok(Rehearsal { failures, .. }) => {
                return Err(Error::Project {
                    problems: failures.into_iter().map(|(row, problem)| at.row(row).says(problem)).collect(),
                });
            }
            Err(error @ Error::Emulation { .. }) => {
                return Err(self.problem("", format!("no battle can start: {error}")));
            }
            Err(error) => format!("nothing was tried in battle: {error}"),
        };
        built.notes.push(at.says(note));
        Ok(())
    }
}
