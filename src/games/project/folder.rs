//! A project's files, on a disk or in memory. Nothing outside its folder is read.

use std::path::{Component, Path, PathBuf};

use super::Files;
use crate::Result;
use crate::edit::Edits;
use crate::io::input;

/// What one step may read, and an `asm` step copy.
pub(super) const MOST_BYTES: u64 = 256 << 20;

pub(super) enum Folder<'a> {
    Disk(&'a Path),
    Memory(&'a Files),
}

/// Which files of a folder a step takes.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    /// It takes no folder.
    OneFile,
    Edits,
    /// Those directly in it that have this ending.
    Ending(&'static str),
}

/// A file's name as messages give it, and its content.
pub(super) type File = (PathBuf, Vec<u8>);

/// `written` as a path within a project, with either kind of slash. `None` if it leads out.
pub(super) fn within(written: &str) -> Option<PathBuf> {
    let path = PathBuf::from(written.trim().replace('\\', "/"));
    let stays = |part: Component| matches!(part, Component::Normal(_) | Component::CurDir);
    let parts = path.components().filter(|part| *part != Component::CurDir);
    // A drive's letter is one on any system, so that a project means the same everywhere.
    (path.components().all(stays) && !written.contains(':')).then(|| parts.collect())
}

/// Fails if a link leads `file` out of `root`.
pub(super) fn check_inside(root: &Path, file: &Path) -> Result<(), String> {
    let real = |path: &Path| path.canonicalize().map_err(|cause| format!("cannot read {}: {cause}", path.display()));
    let is_inside = real(file)?.starts_with(real(&Path::new(".").join(root))?);
    is_inside.then_some(()).ok_or_else(|| {
        format!("{} is a link to something outside the project; put the file itself there", file.display())
    })
}

impl Folder<'_> {
    pub fn root(&self) -> Option<&Path> {
        if let Self::Disk(root) = self { Some(root) } else { None }
    }

    /// How messages name a path within the project.
    pub fn label(&self, path: &Path) -> PathBuf {
        self.root().filter(|root| *root != Path::new(".")).map_or(path.to_owned(), |root| root.join(path))
    }

    /// The file at `path`, or else the `wanted` ones of the folder there.
    pub fn read(&self, path: &Path, wanted: Wanted) -> Result<Vec<File>, String> {
        let files = match self {
            Self::Disk(root) => read_from_disk(root, &self.label(path), wanted)?,
            Self::Memory(files) => {
                let is_wanted = |file: &Path| match (file.strip_prefix(path), wanted) {
                    (Ok(rest), _) if rest.as_os_str().is_empty() => true,
                    (Ok(rest), _) if input::is_hidden(rest) => false,
                    (Ok(rest), Wanted::Edits) => Edits::may_be(rest),
                    (Ok(rest), Wanted::Ending(ending)) => rest.iter().count() == 1 && input::ends_in(rest, ending),
                    _ => false,
                };
                let mut files = Vec::from_iter(
                    files
                        .iter()
                        .filter(|(file, _)| is_wanted(file))
                        .map(|(file, content)| (file.clone(), content.clone())),
                );
                files.sort_by(|(one, _), (other, _)| input::folder_order(one, other));
                files
            }
        };
        if files.is_empty() {
            return Err(format!("{} is not there, or holds no file for this step", self.label(path).display()));
        }
        Ok(files)
    }
}

fn read_from_disk(root: &Path, path: &Path, wanted: Wanted) -> Result<Vec<File>, String> {
    check_inside(root, path)?;
    let listed = match wanted {
        Wanted::OneFile => Ok(vec![path.to_owned()]),
        Wanted::Edits => Edits::files(path),
        Wanted::Ending(ending) => input::files_ending_in(path, ending).map(Option::unwrap_or_default),
    };
    let (mut files, mut size) = (Vec::new(), 0);
    for file in listed.map_err(|error| error.to_string())? {
        check_inside(root, &file)?;
        let content = input::read(&file, input::BINARY_LIMIT).map_err(|error| error.to_string())?;
        size += content.len() as u64;
        input::check_size(size, MOST_BYTES).map_err(|error| error.to_string())?;
        files.push((file, content));
    }
    Ok(files)
}
