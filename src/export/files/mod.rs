//! Writing files whole or not at all, never over an input, and without losing what they replace.

mod backup;
mod staged;

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{Error, Result};
use staged::Staged;

/// Writes files, making folders as needed.
///
/// Every file is complete on disk before the first takes its name, so a failure leaves no output behind. A file that is
/// replaced keeps its permissions, a read-only one is refused, and a symbolic link is followed.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct FileWriter<'a> {
    /// The files that must not be replaced, however their paths are spelt.
    pub inputs: &'a [PathBuf],
    /// Whether a file that would get other content is first copied to `NAME.1.bak`, or the next free number.
    pub keeps_backups: bool,
    /// Asked after each file is prepared. If it says yes, nothing is written.
    pub is_interrupted: &'a dyn Fn() -> bool,
}

crate::debug::briefly!(FileWriter<'_> { inputs, keeps_backups });

/// What a file held before it was replaced.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Backup {
    /// The file that was replaced.
    pub of: PathBuf,
    /// Where its content is now.
    pub path: PathBuf,
}

impl<'a> FileWriter<'a> {
    /// A writer that keeps no backups and is never interrupted.
    pub fn new(inputs: &'a [PathBuf]) -> Self {
        Self { inputs, keeps_backups: false, is_interrupted: &|| false }
    }

    /// Writes one file from a stream.
    pub fn write(&self, path: &Path, content: &mut dyn Read) -> Result<Vec<Backup>> {
        let mut batch = Batch::new(*self);
        batch.add(path, content)?;
        batch.finish()
    }

    /// Writes each `(path, content)`: all of them, or none.
    pub fn write_all(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<Vec<Backup>> {
        let mut batch = Batch::new(*self);
        for (path, content) in files {
            batch.add(path, &mut content.as_slice())?;
        }
        batch.finish()
    }
}

/// Files that are ready to take their names. Dropping it removes them, and the folders that were made for them.
struct Batch<'a> {
    writer: FileWriter<'a>,
    inputs: Vec<PathBuf>,
    files: Vec<(&'a Path, Staged)>,
    new_folders: Vec<PathBuf>,
}

impl<'a> Batch<'a> {
    fn new(writer: FileWriter<'a>) -> Self {
        let inputs = writer.inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        Self { writer, inputs, files: Vec::new(), new_folders: Vec::new() }
    }

    fn add(&mut self, path: &'a Path, content: &mut dyn Read) -> Result<()> {
        let staged = self.stage(path, content).map_err(cannot_write(path))?;
        self.files.push((path, staged));
        Ok(())
    }

    fn stage(&mut self, path: &Path, content: &mut dyn Read) -> io::Result<Staged> {
        // Before the check, since `new/../input` leads nowhere until `new` exists.
        self.make_folder(staged::folder_of(path))?;
        if path.canonicalize().is_ok_and(|target| self.inputs.contains(&target)) {
            return Err(io::Error::other("it is an input, and inputs are never overwritten"));
        }
        let staged = Staged::new(path, content)?;
        if (self.writer.is_interrupted)() { Err(io::ErrorKind::Interrupted.into()) } else { Ok(staged) }
    }

    fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        // From the inside out, since the `\\?\C:` that a Windows path may start with is no folder by itself.
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.is_dir();
        let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
        // Making `new` also makes `new/..` exist.
        for folder in missing.into_iter().rev().filter(is_missing) {
            fs::create_dir_all(folder)?;
            self.new_folders.push(folder.to_owned());
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<Backup>> {
        let mut backups = Vec::new();
        for (path, staged) in self.files.iter().filter(|_| self.writer.keeps_backups) {
            let kept = backup::keep(staged).map_err(cannot_write(path))?;
            backups.extend(kept.map(|kept| Backup { of: path.to_path_buf(), path: kept }));
        }
        for (path, staged) in self.files.drain(..) {
            staged.replace_target().map_err(cannot_write(path))?;
        }
        self.new_folders.clear();
        Ok(backups)
    }
}

impl Drop for Batch<'_> {
    fn drop(&mut self) {
        self.files.clear();
        for folder in self.new_folders.iter().rev() {
            // One that cannot be removed is in use, and the error in hand is the one to report.
            let _ = fs::remove_dir(folder);
        }
    }
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    |cause| Error::Write { path: path.to_owned(), cause }
}
