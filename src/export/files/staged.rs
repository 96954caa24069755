//! A file that is complete on disk beside its target, under a temporary name.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) struct Staged {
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
pub(super) fn write_beside(target: &Path, like: Option<&Metadata>, content: &mut dyn Read) -> io::Result<TempPath> {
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
pub(super) fn rename_to_new(temporary: TempPath, name: &Path) -> io::Result<()> {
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

pub(super) fn folder_of(path: &Path) -> &Path {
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
