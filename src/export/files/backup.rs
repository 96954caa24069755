//! Keeping a copy of a file that is about to get other content.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use super::staged::{self, Staged};

/// Copies the target of `staged` to the first free `NAME.N.bak`, and gives the path of its copy.
///
/// Nothing is kept if nothing would be lost, and an earlier backup of the same content serves again.
pub(super) fn keep(staged: &Staged) -> io::Result<Option<PathBuf>> {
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
            let copy = staged::write_beside(target, Some(&existing), &mut File::open(target)?)?;
            staged::rename_to_new(copy, &backup)?;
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
