//! Writing files whole or not at all, and never over an input.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::{Error, Result};

/// Writes each `(path, content)`, making folders as needed.
///
/// Every file is complete on disk before the first takes its name, so a failure leaves no output
/// behind. A path that leads to one of `inputs` is refused.
pub fn write_files(files: &[(PathBuf, Vec<u8>)], inputs: &[PathBuf]) -> Result<()> {
    write_all(files.iter().map(|(path, content)| (path.as_path(), content.as_slice())), inputs)
}

/// Writes one file as [`write_files`] does, from a stream.
pub fn write_file(path: &Path, content: impl Read, inputs: &[PathBuf]) -> Result<()> {
    write_all([(path, content)], inputs)
}

fn write_all<'a>(files: impl IntoIterator<Item = (&'a Path, impl Read)>, inputs: &[PathBuf]) -> Result<()> {
    let inputs: Vec<PathBuf> = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
    let mut new_folders = Vec::new();
    stage_and_rename(files, &inputs, &mut new_folders).inspect_err(|_| {
        for folder in new_folders.iter().rev() {
            // One that cannot be removed is in use, and the error in hand is the one to report.
            let _ = fs::remove_dir(folder);
        }
    })
}

fn stage_and_rename<'a>(
    files: impl IntoIterator<Item = (&'a Path, impl Read)>,
    inputs: &[PathBuf],
    new_folders: &mut Vec<PathBuf>,
) -> Result<()> {
    let failed = |path: &Path, cause| Error::Write { path: path.to_owned(), cause };
    let mut staged = Vec::new();
    for (path, content) in files {
        staged.push((stage(path, content, inputs, new_folders).map_err(|cause| failed(path, cause))?, path));
    }
    for (temporary, path) in staged {
        temporary.persist(path).map_err(|error| failed(path, error.error))?;
    }
    Ok(())
}

fn stage(
    path: &Path,
    mut content: impl Read,
    inputs: &[PathBuf],
    new_folders: &mut Vec<PathBuf>,
) -> io::Result<TempPath> {
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Before the checks, since `new/../input` leads nowhere until `new` exists.
    let mut so_far = PathBuf::new();
    for part in folder.components() {
        so_far.push(part);
        if !so_far.is_dir() {
            fs::create_dir_all(&so_far)?;
            new_folders.push(so_far.clone());
        }
    }
    if path.canonicalize().is_ok_and(|target| inputs.contains(&target)) {
        return Err(io::Error::other("it is an input, and inputs are never overwritten"));
    }
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it exists and is not a plain file"));
    }
    // `create_new` gives the usual permissions, where a temporary file's own are private.
    let mut file = tempfile::Builder::new().prefix(".romdelve-").make_in(folder, |path| fs::File::create_new(path))?;
    io::copy(&mut content, &mut file)?;
    Ok(file.into_temp_path())
}
