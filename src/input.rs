//! Reading a user's file within the limits, and taking the game out of a zip.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use zip::ZipArchive;

use crate::{Error, Result};

/// The limit for an image, patch, executable or unpacked zip entry.
pub(crate) const BINARY_LIMIT: u64 = 64 << 20;
/// The limit for all of a zip's entries together, each of which is unpacked to see what it is.
const ZIP_TOTAL_LIMIT: u64 = 4 * BINARY_LIMIT;

const OTHER_ARCHIVES: [(&[u8], &str); 3] =
    [(b"7z\xBC\xAF\x27\x1C", "7z"), (b"Rar!\x1A\x07", "RAR"), (b"\x1F\x8B\x08", "gzip")];

/// Reads a whole file, or refuses it if it is longer than `limit`.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let failed = |cause| Error::Read { path: path.to_owned(), cause };
    let too_large = || Error::TooLarge { what: "the file".into(), limit };
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    if size > limit {
        return Err(too_large());
    }
    // A pipe or device reports no size, so the limit is applied to the stream as well.
    read_at_most(file, size, limit).map_err(failed)?.ok_or_else(too_large)
}

fn read_at_most(stream: impl Read, expected: u64, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(expected as usize);
    stream.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// A file's content, or that of the one wanted entry if it is a zip.
pub(crate) struct Unpacked {
    pub bytes: Vec<u8>,
    pub zip_entry: Option<String>,
}

/// Opens `bytes` if they are an archive. Entries are judged by `is_wanted`, never by their names;
/// `kind` is what messages call such an entry.
pub(crate) fn unpack(bytes: Vec<u8>, kind: &str, is_wanted: fn(&[u8]) -> bool) -> Result<Unpacked> {
    if let Some((_, archive)) = OTHER_ARCHIVES.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(archive_error(format!(
            "this is a {archive} archive, and only zip can be opened; unpack it and give the file inside"
        )));
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
        return unzip(&bytes, kind, is_wanted);
    }
    Ok(Unpacked { bytes, zip_entry: None })
}

fn unzip(bytes: &[u8], kind: &str, is_wanted: fn(&[u8]) -> bool) -> Result<Unpacked> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let entries = list_within_limits(&mut archive)?;
    let mut found: Option<Unpacked> = None;
    for (index, (name, size)) in entries.iter().enumerate() {
        let entry = archive.by_index(index).map_err(unreadable)?;
        let bytes = read_at_most(entry, *size, *size)
            .map_err(unreadable)?
            .ok_or_else(|| unreadable(format!("{name:?} is larger than it claims")))?;
        if !is_wanted(&bytes) {
            continue;
        }
        if let Some(first) = found.and_then(|found| found.zip_entry) {
            return Err(archive_error(format!(
                "the zip holds more than one {kind} ({first:?} and {name:?}); unpack it and give the one you want"
            )));
        }
        found = Some(Unpacked { bytes, zip_entry: Some(name.clone()) });
    }
    found.ok_or_else(|| {
        let first_names: Vec<&String> = entries.iter().take(8).map(|(name, _)| name).collect();
        archive_error(format!(
            "the zip holds no {kind} (it has {first_names:?}); give the {kind} itself, or a zip that holds it"
        ))
    })
}

fn list_within_limits(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<(String, u64)>> {
    let mut entries = Vec::new();
    let mut total = 0;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(unreadable)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if entry.size() > BINARY_LIMIT {
            return Err(Error::TooLarge { what: format!("zip entry {name:?}, unpacked,"), limit: BINARY_LIMIT });
        }
        total += entry.size();
        if total > ZIP_TOTAL_LIMIT {
            return Err(Error::TooLarge { what: "the zip, unpacked,".into(), limit: ZIP_TOTAL_LIMIT });
        }
        entries.push((name, entry.size()));
    }
    Ok(entries)
}

fn archive_error(problem: String) -> Error {
    Error::Archive { problem }
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    archive_error(format!("the zip cannot be read ({cause}); get a fresh copy, or unpack it and give the file inside"))
}
