//! Reading a user's file within the limits: as it is, as text, or out of an archive.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;

use super::archive::{Archive, Wanted};
use crate::{Error, Result};

/// The limit for an image, patch, executable or unpacked entry of an archive.
pub(crate) const BINARY_LIMIT: u64 = 64 << 20;

/// Reads a whole file, or refuses it if it is longer than `limit`.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    read_opened(File::open(path).map_err(cannot_read(path))?, path, limit)
}

pub(crate) fn check_size(size: u64, limit: u64) -> Result<()> {
    if size > limit { Err(Error::too_large("the file", limit)) } else { Ok(()) }
}

/// The files and folders directly in a folder, sorted by name.
pub(crate) fn entries_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = listed.map_err(cannot_read(folder))?;
    files.retain(|file| !file.file_name().is_some_and(|name| is_hidden(Path::new(name))));
    files.sort();
    Ok(files)
}

/// Editors and macOS leave hidden files with the same ending beside the real ones. `path` is within a folder or archive.
pub(crate) fn is_hidden(path: &Path) -> bool {
    path.iter().any(|name| name == "__MACOSX" || name != "." && name.as_encoded_bytes().starts_with(b"."))
}

/// The order in which a folder is read: its files, and then its folders. It decides new rows' ids, so it is kept in memory too.
pub(crate) fn folder_order(one: &Path, other: &Path) -> Ordering {
    (one.parent(), one).cmp(&(other.parent(), other))
}

/// `path` itself if it is no folder. Otherwise its files that have this ending, or `None` if it has none.
pub(crate) fn files_ending_in(path: &Path, ending: &str) -> Result<Option<Vec<PathBuf>>> {
    if !path.is_dir() {
        return Ok(Some(vec![path.to_owned()]));
    }
    let mut files = entries_in(path)?;
    files.retain(|file| !file.is_dir() && ends_in(file, ending));
    Ok(Some(files).filter(|files| !files.is_empty()))
}

pub(crate) fn ends_in(file: &Path, ending: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark, as Windows PowerShell saves it.
pub fn text(file: &[u8]) -> Result<Cow<'_, str>> {
    match encoding_rs::UTF_8.decode(file) {
        (text, _, false) => Ok(text),
        (_, encoding, true) => Err(Error::format(format!(
            "the file is not {} text; save it as UTF-8 (in Excel, \"CSV UTF-8\")",
            encoding.name()
        ))),
    }
}

/// A file that may be an archive. Its format is told by content.
pub(crate) enum Input {
    /// Any other file's content, or that of a gzip file.
    Single(Unpacked),
    /// A zip or 7z archive, of which only the entries that are asked for are read.
    Archive(Archive),
}

/// A file's content, and what it was taken out of.
pub(crate) struct Unpacked {
    pub bytes: Vec<u8>,
    /// The archive's format, such as `zip`.
    pub archive: Option<&'static str>,
    /// The entry's name in the archive.
    pub entry: Option<String>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = File::open(path).map_err(cannot_read(path))?;
        // An archive on disk is read in place, so that its size does not matter.
        if file.metadata().is_ok_and(|found| found.is_file()) {
            let mut start = Vec::new();
            let peeked = (&file).take(SIGNATURE_END).read_to_end(&mut start);
            peeked.and_then(|_| file.rewind()).map_err(cannot_read(path))?;
            if let Some(Format::Archive(kind)) = Format::of(&start) {
                return Ok(Self::Archive(Archive::new(kind, Box::new(BufReader::new(file)))));
            }
        }
        Self::from_bytes(read_opened(file, path, BINARY_LIMIT)?)
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        match Format::of(&bytes) {
            Some(Format::Archive(kind)) => Ok(Self::Archive(Archive::new(kind, Box::new(Cursor::new(bytes))))),
            Some(Format::Gzip) => gunzip(&bytes).map(Self::Single),
            Some(Format::Unsupported(name)) => Err(archive_error(format!(
                "this is {name} archive, and only zip, 7z and gzip can be opened; unpack it and give the file inside"
            ))),
            None if bytes.len() as u64 > BINARY_LIMIT => Err(Error::too_large("the file", BINARY_LIMIT)),
            None => Ok(Self::Single(Unpacked { bytes, archive: None, entry: None })),
        }
    }

    /// The one entry of an archive that is `wanted`, or else the file's content, whatever it is.
    pub fn find(self, wanted: &Wanted) -> Result<Unpacked> {
        match self {
            Self::Single(content) => Ok(content),
            Self::Archive(mut archive) => archive.find(wanted),
        }
    }
}

fn gunzip(file: &[u8]) -> Result<Unpacked> {
    let mut decoder = MultiGzDecoder::new(file);
    let entry = decoder.header().and_then(|header| header.filename()).map(|name| String::from_utf8_lossy(name).into());
    let bytes = read_at_most(&mut decoder, 0, BINARY_LIMIT).map_err(|cause| unreadable("the gzip file", cause))?;
    let bytes = bytes.ok_or_else(|| Error::too_large("the gzip file, unpacked,", BINARY_LIMIT))?;
    match Format::of(&bytes) {
        Some(inner) => Err(archive_error(format!(
            "this gzip file holds {} archive; unpack it and give the file inside",
            inner.name_with_article()
        ))),
        None => Ok(Unpacked { bytes, archive: Some("gzip"), entry }),
    }
}

fn read_opened(file: File, path: &Path, limit: u64) -> Result<Vec<u8>> {
    let size = file.metadata().map_err(cannot_read(path))?.len();
    check_size(size, limit)?;
    // A pipe or device reports no size, so the limit is applied to the stream as well.
    read_at_most(&mut &file, size, limit).map_err(cannot_read(path))?.ok_or_else(|| Error::too_large("the file", limit))
}

pub(crate) fn read_at_most(stream: &mut dyn Read, expected: u64, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(expected as usize);
    stream.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

fn cannot_read(path: &Path) -> impl Fn(io::Error) -> Error {
    |cause| Error::Read { path: path.to_owned(), cause }
}

pub(crate) fn archive_error(problem: String) -> Error {
    Error::Archive { problem }
}

pub(crate) fn unreadable(what: &str, cause: impl std::fmt::Display) -> Error {
    archive_error(format!("{what} cannot be read ({cause}); get a fresh copy, or unpack it and give the file inside"))
}

/// No signature reaches past this many bytes.
pub(super) const SIGNATURE_END: u64 = 512;

/// How a file is packed.
#[derive(Clone, Copy)]
pub(super) enum Format {
    Archive(ArchiveKind),
    Gzip,
    /// One that is only named, as in "a RAR".
    Unsupported(&'static str),
}

/// A format that holds entries, and can be read.
#[derive(Clone, Copy)]
pub(super) enum ArchiveKind {
    Zip,
    SevenZip,
}

/// Each signature, after its offset in the file.
const SIGNATURES: [(usize, &[u8], Format); 16] = [
    (0, b"PK\x03\x04", Format::Archive(ArchiveKind::Zip)),
    (0, b"PK\x05\x06", Format::Archive(ArchiveKind::Zip)),
    (0, b"PK\x07\x08", Format::Archive(ArchiveKind::Zip)),
    (0, b"7z\xBC\xAF\x27\x1C", Format::Archive(ArchiveKind::SevenZip)),
    (0, b"\x1F\x8B\x08", Format::Gzip),
    (0, b"Rar!\x1A\x07", Format::Unsupported("a RAR")),
    (0, b"\x28\xB5\x2F\xFD", Format::Unsupported("a zstd")),
    (0, b"\xFD7zXZ\0", Format::Unsupported("an xz")),
    (0, b"\x5D\0\0\x80\0\xFF\xFF", Format::Unsupported("an LZMA")),
    (4, b"1AY&SY", Format::Unsupported("a bzip2")),
    (0, b"\x04\x22\x4D\x18", Format::Unsupported("an LZ4")),
    (0, b"LZIP\x01", Format::Unsupported("an lzip")),
    (0, b"MSCF\0\0\0\0", Format::Unsupported("a CAB")),
    (0, b"JMA\0N", Format::Unsupported("a JMA")),
    (2, b"-lh5-", Format::Unsupported("an LHA")),
    (257, b"ustar", Format::Unsupported("a tar")),
];

impl Format {
    /// The format of the file that begins with `start`, if it is packed.
    pub fn of(start: &[u8]) -> Option<Self> {
        let holds = |at: usize, signature| start.get(at..).is_some_and(|rest| rest.starts_with(signature));
        SIGNATURES.iter().find(|(at, signature, _)| holds(*at, signature)).map(|(.., format)| *format)
    }

    pub fn name_with_article(self) -> String {
        match self {
            Self::Archive(kind) => format!("a {}", kind.name()),
            Self::Gzip => "a gzip".into(),
            Self::Unsupported(name) => name.into(),
        }
    }
}

impl ArchiveKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Zip => "zip",
            Self::SevenZip => "7z",
        }
    }
}
