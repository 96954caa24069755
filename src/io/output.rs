//! Writing files whole or not at all, never over an input, and without losing what they replace.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::{Error, Result};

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
    /// Files of which no backup is kept even so.
    pub expendable: &'a [PathBuf],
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
        Self { inputs, keeps_backups: false, expendable: &[], is_interrupted: &|| false }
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
        self.make_folder(folder_of(path))?;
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
        for (path, staged) in self
            .files
            .iter()
            .filter(|(path, _)| self.writer.keeps_backups && !self.writer.expendable.iter().any(|it| it == path))
        {
            let kept = keep(staged).map_err(cannot_write(path))?;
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

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

struct Staged {
    /// The file that it is to become, after any symbolic links.
    pub target: PathBuf,
    pub temporary: TempPath,
}

impl Staged {
    pub fn new(path: &Path, content: &mut dyn Read) -> io::Result<Self> {
        let existing = path.metadata().ok();
        if let Some(existing) = &existing {
            check_replaceable(path, existing)?;
        }
        let target = follow_links(path)?;
        let temporary = write_beside(&target, existing.as_ref(), content)?;
        Ok(Self { target, temporary })
    }

    pub fn replace_target(self) -> io::Result<()> {
        Ok(self.temporary.persist(self.target)?)
    }
}

/// Writes a temporary file in the folder of `target`, with the permissions and owner of `like`.
fn write_beside(target: &Path, like: Option<&Metadata>, content: &mut dyn Read) -> io::Result<TempPath> {
    // `create_new` gives the usual permissions, where a temporary file's own are private.
    let create = |path: &Path| File::create_new(path);
    let (mut file, path) =
        tempfile::Builder::new().prefix(".romdelve-").make_in(folder_of(target), create)?.into_parts();
    if let Some(like) = like {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and anyone else's new file is rightly their own.
            let _ = fchown(&file, Some(like.uid()), Some(like.gid()));
        }
        // A memory card's file system refuses even the permissions that it has.
        if file.metadata()?.permissions() != like.permissions()
            && let Err(error) = file.set_permissions(like.permissions())
            && !is_unsupported(&error)
        {
            return Err(error);
        }
    }
    io::copy(content, &mut file)?;
    // Otherwise a crash just after the rename could leave an empty file in place of the old one.
    match file.sync_all() {
        Err(error) if !is_unsupported(&error) => Err(error),
        _ => Ok(path),
    }
}

/// Gives `temporary` a name that no file has.
fn rename_to_new(temporary: TempPath, name: &Path) -> io::Result<()> {
    let Err(refusal) = temporary.persist_noclobber(name) else { return Ok(()) };
    // Linux answers "not permitted" where there is neither an exclusive rename nor a hard link to stand in for it.
    if !is_unsupported(&refusal.error) && refusal.error.kind() != io::ErrorKind::PermissionDenied {
        return Err(refusal.error);
    }
    // An empty file takes the name first, so that the plain rename can replace nothing else.
    File::create_new(name)?;
    refusal.path.persist(name).map_err(|refusal| {
        let _ = fs::remove_file(name);
        refusal.error
    })
}

/// Whether the file system lacks an operation, as SMB and FUSE may, and did not fail at it.
fn is_unsupported(error: &io::Error) -> bool {
    // ENOTTY and, on macOS, ENOTSUP have no kind of their own.
    let codes: &[i32] = if cfg!(target_vendor = "apple") {
        &[25, 45]
    } else if cfg!(unix) {
        &[25]
    } else {
        &[]
    };
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A rename asks only for the folder's permission, so the file's own is asked here.
fn check_replaceable(path: &Path, existing: &Metadata) -> io::Result<()> {
    if !existing.is_file() {
        return Err(io::Error::other("it exists and is not a plain file"));
    }
    if existing.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let mut options = OpenOptions::new();
    // Windows refuses to rename over a file that any program has open. Asking to have it alone shows that now, before
    // another file of the batch has been replaced.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0);
    options.write(true).open(path).map(drop)
}

/// Unlike `canonicalize`, this also follows a link whose target does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path.set_file_name(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("it is a loop of symbolic links"))
}

/// Copies the target of `staged` to the first free `NAME.N.bak`, and gives the path of its copy.
///
/// Nothing is kept if nothing would be lost, and an earlier backup of the same content serves again.
fn keep(staged: &Staged) -> io::Result<Option<PathBuf>> {
    let target = &staged.target;
    let Ok(existing) = target.metadata() else { return Ok(None) };
    if existing.len() == 0 || have_same_content(target, &staged.temporary)? {
        return Ok(None);
    }
    let mut number = 0;
    loop {
        number += 1;
        let backup = target.with_added_extension(format!("{number}.bak"));
        let Ok(taken) = backup.symlink_metadata() else {
            let copy = write_beside(target, Some(&existing), &mut File::open(target)?)?;
            rename_to_new(copy, &backup)?;
            return Ok(Some(backup));
        };
        if taken.is_file() && have_same_content(target, &backup).unwrap_or(false) {
            return Ok(Some(backup));
        }
    }
}

fn have_same_content(one: &Path, other: &Path) -> io::Result<bool> {
    if one.metadata()?.len() != other.metadata()?.len() {
        return Ok(false);
    }
    let bytes = |path| File::open(path).map(|file| BufReader::new(file).bytes());
    for (one, other) in bytes(one)?.zip(bytes(other)?) {
        if one? != other? {
            return Ok(false);
        }
    }
    Ok(true)
}
