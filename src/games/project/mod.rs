//! A whole hack as one folder, whose `romdelve.yaml` lists the steps from a dump to the hack.
//!
//! ```
//! use romdelve::games::project::Project;
//! use romdelve::{Dump, Trust};
//! let demo = Dump::demo().open(Trust::KnownOnly)?;
//! let files = Project::starter("mint", Some(&demo))?;
//! let built = Project::from_files(&files)?.build(demo)?;
//! assert_ne!(built.game().image(), built.dump().image());
//! # Ok::<(), romdelve::Error>(())
//! ```

mod asar;
mod build;
mod folder;
mod manifest;
mod recovery;
mod starter;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use build::Built;
pub use recovery::Recovered;

use super::Layer;
use super::lufia2::Sprites;
use super::lufia2::tiled::Maps;
use crate::Result;
use crate::edit::Edits;
use crate::io::input::{Input, is_hidden};
use folder::Folder;

/// The name of the file that makes a folder a project.
pub const MANIFEST: &str = "romdelve.yaml";

/// The contents of files, by their paths within a folder.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// A project whose files have been read.
#[derive(Debug)]
pub struct Project {
    name: String,
    /// What messages call its manifest.
    manifest: PathBuf,
    /// The dump that it needs, as `verify` calls it.
    release: Option<String>,
    /// Each name with its flag, or with none if that is to be handed out.
    flags: Vec<(String, Option<u8>)>,
    steps: Vec<Step>,
    /// Where it is, if it is on a disk.
    root: Option<PathBuf>,
    inputs: Vec<PathBuf>,
}

#[derive(Debug)]
enum Step {
    /// Patches that follow one another are checked against each other.
    Patches(Vec<Layer>),
    Edits(Edits),
    /// The file's path within the project.
    Asm(PathBuf),
    Sprites(Sprites),
    Maps(Maps),
}

impl Project {
    /// Reads the project in `folder`. It may name no file outside that.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self> {
        manifest::read(&Folder::Disk(folder.as_ref()))
    }

    /// The same for one that is in no folder. It cannot have an `asm` step.
    pub fn from_files(files: &Files) -> Result<Self> {
        manifest::read(&Folder::Memory(files))
    }

    /// The same for a zip or 7z archive of its folder.
    pub fn from_archive(file: Vec<u8>) -> Result<Self> {
        let entries = match Input::from_bytes(file)? {
            Input::Archive(mut archive) => {
                archive.entries(&|name, _| !name.ends_with('/') && !is_hidden(name.as_ref()))?
            }
            Input::Single(_) => Vec::new(),
        };
        let files = Vec::from_iter(entries.into_iter().map(|(name, content)| (PathBuf::from(name), content)));
        let roots = files.iter().filter(|(path, _)| path.ends_with(MANIFEST)).filter_map(|(path, _)| path.parent());
        let root = roots.min_by_key(|root| root.iter().count()).unwrap_or(Path::new("")).to_owned();
        let within = |(path, content): (PathBuf, _)| Some((path.strip_prefix(&root).ok()?.to_owned(), content));
        Self::from_files(&files.into_iter().filter_map(within).collect())
    }

    /// What its outputs are called. It is a plain name of a file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The files that it was read from, which output must not replace.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }
}
