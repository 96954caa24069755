//! Going through the entries of a zip or 7z archive within a budget, and finding the one that is wanted by its content.

use std::io::{self, Read, Seek, SeekFrom};

use sevenz_rust2::{BlockDecoder, Password};
use zip::CompressionMethod::{self, Bzip2, Deflate64, Deflated, Lzma, Stored, Xz};
use zip::ZipReadOptions;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::input::{ArchiveKind, BINARY_LIMIT, Format, Unpacked, archive_error, read_at_most, unreadable};
use crate::{Error, Result};

/// What may be unpacked in all, beyond twice the archive's own size. Only a bomb needs much more.
const BUDGET: u64 = 512 << 20;
/// What opening an entry counts as, however little of it is read.
const COST_OF_OPENING: u64 = 4 << 10;
/// bzip2 unpacks a whole block to give its first byte.
const BZIP2_BLOCK: u64 = 900_000;
const ZIP_METHODS: [CompressionMethod; 6] = [Stored, Deflated, Deflate64, Bzip2, Lzma, Xz];
const ENCRYPTED: &str = "it is encrypted with a password";

pub(super) trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

/// A zip or 7z archive.
pub(crate) struct Archive {
    pub(super) kind: ArchiveKind,
    source: Box<dyn Source>,
    /// Bytes that have been unpacked, or passed over in a solid 7z.
    spent: u64,
    budget: u64,
}

/// A file in an archive, as its directory lists it.
pub(super) struct Entry<'a> {
    pub name: &'a str,
    pub size: u64,
    /// Its content, or why that cannot be unpacked.
    pub content: io::Result<&'a mut dyn Read>,
}

/// Is given each entry, and says whether to go on.
type Visit<'a> = &'a mut dyn FnMut(Entry) -> bool;

impl Archive {
    pub(super) fn new(kind: ArchiveKind, mut source: Box<dyn Source>) -> Self {
        let size = source.seek(SeekFrom::End(0)).unwrap_or(0);
        Self { kind, source, spent: 0, budget: BUDGET.saturating_add(size.saturating_mul(2)) }
    }

    /// The names and contents of the entries that `is_wanted` picks by name and size, which share one limit.
    pub fn entries(&mut self, is_wanted: &dyn Fn(&str, u64) -> bool) -> Result<Vec<(String, Vec<u8>)>> {
        let (kind, mut entries, mut total) = (self.kind.name(), Vec::new(), 0_u64);
        self.visit(&mut |entry| {
            if !is_wanted(entry.name, entry.size) {
                return true;
            }
            total = total.saturating_add(entry.size);
            let content = if total > BINARY_LIMIT {
                Err(Error::too_large(format!("{kind} entry {:?}, unpacked,", entry.name), BINARY_LIMIT))
            } else {
                let content = entry.content.and_then(|content| read_rest(Vec::new(), content, entry.size));
                content.map_err(|cause| unreadable(&format!("{kind} entry {:?}", entry.name), cause))
            };
            let goes_on = content.is_ok();
            entries.push(content.map(|content| (entry.name.to_owned(), content)));
            goes_on
        })?;
        self.check_budget()?;
        entries.into_iter().collect()
    }

    /// The names of all its entries.
    pub fn names(&mut self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        self.visit(&mut |entry| {
            names.push(entry.name.to_owned());
            true
        })?;
        self.check_budget().map(|()| names)
    }

    /// The archive's own bytes.
    pub fn into_file(mut self) -> Result<Vec<u8>> {
        let what = format!("the {}", self.kind.name());
        let file = self.source.rewind().and_then(|()| read_at_most(&mut self.source, 0, BINARY_LIMIT));
        file.map_err(|cause| unreadable(&what, cause))?.ok_or_else(|| Error::too_large(what, BINARY_LIMIT))
    }

    /// Shows `visit` the entries in order, until it stops or the budget is spent.
    fn visit(&mut self, visit: Visit) -> Result<()> {
        let visited = self.source.rewind().and_then(|()| match self.kind {
            ArchiveKind::Zip => self.visit_zip(visit).map_err(io::Error::other),
            ArchiveKind::SevenZip => self.visit_7z(visit).map_err(seven_zip_fault),
        });
        visited.map_err(|cause| unreadable(&format!("the {}", self.kind.name()), cause))
    }

    /// An error if entries were left out for want of budget.
    fn check_budget(&self) -> Result<()> {
        if self.spent > self.budget {
            return Err(Error::too_large(format!("the {}, unpacked,", self.kind.name()), self.budget));
        }
        Ok(())
    }

    /// `ZipArchive` would hide all but the last of the entries that share a name.
    fn visit_zip(&mut self, visit: Visit) -> Result<(), ZipError> {
        let mut directory = ZipIterable::try_new(&mut self.source, zip::read::Config::default())?;
        let files = directory.files()?;
        while let Some(file) = files.next().transpose()?.filter(|_| self.spent <= self.budget) {
            let (name, size) = (String::from_utf8_lossy(file.name_raw()).into_owned(), file.size());
            let is_bzip2 = file.compression() == Bzip2;
            self.spent += COST_OF_OPENING + if is_bzip2 { size.min(BZIP2_BLOCK) } else { 0 };
            let opened = if file.encrypted() {
                Err(io::Error::other(ENCRYPTED))
            } else if !ZIP_METHODS.contains(&file.compression()) {
                Err(unknown_method(&file.compression().to_string()))
            } else {
                file.with_reader(files.reader_mut(), ZipReadOptions::new()).map_err(io::Error::other)
            };
            let goes_on = match opened {
                Ok(mut content) => visit_counting(visit, &name, size, &mut content, &mut self.spent),
                Err(cause) => visit(Entry { name: &name, size, content: Err(cause) }),
            };
            if !goes_on {
                break;
            }
        }
        Ok(())
    }

    /// A block's entries are packed as one, so each is reached by unpacking all those before it.
    fn visit_7z(&mut self, visit: Visit) -> Result<(), sevenz_rust2::Error> {
        let password = Password::empty();
        let limit_in_kib = BINARY_LIMIT as usize / 1024;
        let directory = sevenz_rust2::Archive::read_with_memory_limit(&mut self.source, &password, limit_in_kib)?;
        let mut goes_on = true;
        for index in 0..directory.blocks.len() {
            if !goes_on || self.spent > self.budget {
                break;
            }
            let block = BlockDecoder::new(1, index, &directory, &password, &mut self.source);
            let listed = block.entries().to_vec();
            let mut reached = 0;
            let unpacked = block.for_each_entries(&mut |file, content| {
                reached += 1;
                let before = self.spent + COST_OF_OPENING;
                self.spent = before;
                goes_on = visit_counting(visit, &file.name, file.size, content, &mut self.spent);
                let is_last = reached == listed.len();
                if !is_last {
                    self.spent = before.saturating_add(file.size);
                }
                Ok(goes_on && !is_last && self.spent <= self.budget)
            });
            if let (Err(fault), Some(file)) = (unpacked, listed.get(reached)) {
                goes_on = visit(Entry { name: &file.name, size: file.size, content: Err(seven_zip_fault(fault)) });
            }
        }
        Ok(())
    }
}

/// Visits one entry, and adds what was read of it to `spent`.
fn visit_counting(visit: Visit, name: &str, size: u64, content: &mut dyn Read, spent: &mut u64) -> bool {
    let mut counted = content.take(u64::MAX);
    let goes_on = visit(Entry { name, size, content: Ok(&mut counted) });
    *spent += u64::MAX - counted.limit();
    goes_on
}

/// The whole of an entry that claims to have `size` bytes, of which `start` has been read.
fn read_rest(mut start: Vec<u8>, content: &mut dyn Read, size: u64) -> io::Result<Vec<u8>> {
    let left = size.saturating_sub(start.len() as u64);
    start.reserve_exact(left as usize);
    // Asking for one byte more reaches the end, where the checksum is tested.
    content.take(left + 1).read_to_end(&mut start)?;
    if start.len() as u64 == size { Ok(start) } else { Err(io::Error::other("its size is not the one that it claims")) }
}

fn seven_zip_fault(fault: sevenz_rust2::Error) -> io::Error {
    use sevenz_rust2::Error::{Io, Other, UnsupportedCompressionMethod};
    match fault {
        UnsupportedCompressionMethod(method) if method.contains("AES") => io::Error::other(ENCRYPTED),
        UnsupportedCompressionMethod(method) => unknown_method(&method),
        Io(cause, _) => cause,
        Other(cause) => io::Error::other(cause),
        other => io::Error::other(other.to_string()),
    }
}

fn unknown_method(name: &str) -> io::Error {
    io::Error::other(format!("its packing method, {name}, is not supported"))
}

/// How much of each entry is looked at: enough for a HiROM header behind any wrapper.
const START: u64 = 65 << 10;
/// How many entries a refusal names.
const NAMES_SHOWN: usize = 8;

/// What to look for in an archive.
pub(crate) struct Wanted {
    /// What messages call it, such as `ROM`.
    pub kind: &'static str,
    /// Whether an entry that starts like this is worth reading to its end.
    pub starts_well: fn(&[u8]) -> bool,
    /// Whether an entry of this size may be the one although its start does not show it.
    pub may_hide: fn(u64) -> bool,
    /// The verdict on a whole entry.
    pub fit: fn(&[u8]) -> Fit,
}

/// How well an entry fits what is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    No,
    /// It seems damaged or of the wrong sort. It is taken for want of a better one, so that its fault is named.
    Perhaps,
    Yes,
}

impl Archive {
    /// The one entry that fits `wanted` best. Copies of it count as one.
    pub fn find(&mut self, wanted: &Wanted) -> Result<Unpacked> {
        let mut search = Search::new(wanted, self.kind.name());
        self.visit(&mut |entry| search.look_at(entry, false))?;
        if search.fit < Fit::Yes && search.may_be_hidden {
            self.visit(&mut |entry| !(wanted.may_hide)(entry.size) || search.look_at(entry, true))?;
        }
        if search.fit == Fit::No {
            self.check_budget()?;
        }
        search.result()
    }
}

struct Search<'a> {
    wanted: &'a Wanted,
    archive: &'static str,
    /// The best fit so far, and up to two different entries that have it.
    fit: Fit,
    best: Vec<(String, Vec<u8>)>,
    may_be_hidden: bool,
    /// What to say if nothing fits: the first entries' names, and the fault of the largest that has one.
    names: Vec<String>,
    fault: Option<(u64, Error)>,
}

impl<'a> Search<'a> {
    fn new(wanted: &'a Wanted, archive: &'static str) -> Self {
        Self { wanted, archive, fit: Fit::No, best: Vec::new(), may_be_hidden: false, names: Vec::new(), fault: None }
    }

    /// Judges one entry, and says whether the search is still open.
    fn look_at(&mut self, entry: Entry, is_second_look: bool) -> bool {
        let (name, size) = (entry.name, entry.size);
        if !is_second_look && self.names.len() < NAMES_SHOWN {
            self.names.push(name.to_owned());
        }
        self.may_be_hidden |= (self.wanted.may_hide)(size);
        match self.read(entry, is_second_look) {
            Ok(Some(bytes)) => self.weigh(name, bytes),
            Err(fault) if self.fault.as_ref().is_none_or(|(largest, _)| size > *largest) => {
                self.fault = Some((size, fault));
            }
            _ => {}
        }
        self.fit < Fit::Yes || self.best.len() == 1
    }

    /// The entry's content, unless its start rules it out.
    fn read(&self, entry: Entry, whatever_its_start: bool) -> Result<Option<Vec<u8>>> {
        let what = format!("{} entry {:?}", self.archive, entry.name);
        let failed = |cause: io::Error| unreadable(&what, cause);
        if entry.size > BINARY_LIMIT {
            return Err(Error::too_large(format!("{what}, unpacked,"), BINARY_LIMIT));
        }
        let (content, mut start) = (entry.content.map_err(failed)?, Vec::new());
        content.take(START).read_to_end(&mut start).map_err(failed)?;
        if whatever_its_start || (self.wanted.starts_well)(&start) {
            return read_rest(start, content, entry.size).map(Some).map_err(failed);
        }
        match Format::of(&start) {
            Some(inner) => Err(archive_error(format!(
                "{what} is {} archive itself; unpack the outer one and give the file inside",
                inner.name_with_article()
            ))),
            None => Ok(None),
        }
    }

    fn weigh(&mut self, name: &str, bytes: Vec<u8>) {
        let fit = (self.wanted.fit)(&bytes);
        if fit > self.fit {
            (self.fit, self.best) = (fit, Vec::new());
        }
        let is_new = self.best.iter().all(|(_, other)| *other != bytes);
        if fit == self.fit && fit != Fit::No && is_new && self.best.len() < 2 {
            self.best.push((name.to_owned(), bytes));
        }
    }

    fn result(self) -> Result<Unpacked> {
        let (archive, kind, names) = (self.archive, self.wanted.kind, self.names);
        let mut best = self.best.into_iter();
        match (best.next(), best.next(), self.fault) {
            (Some((first, _)), Some((second, _)), _) if self.fit == Fit::Yes => Err(archive_error(format!(
                "the {archive} holds more than one {kind} ({first:?} and {second:?}); \
                 unpack it and give the one you want"
            ))),
            (Some((name, bytes)), ..) => Ok(Unpacked { bytes, archive: Some(archive), entry: Some(name) }),
            (None, _, Some((_, Error::TooLarge { what, limit }))) => {
                Err(Error::too_large(format!("the {archive} holds no {kind} that can be read: {what}"), limit))
            }
            (None, _, Some((_, fault))) => {
                Err(archive_error(format!("the {archive} holds no {kind} that can be read: {fault}")))
            }
            (None, _, None) => Err(archive_error(format!(
                "the {archive} holds no {kind} (it has {names:?}); give the {kind} itself, or an archive that holds it"
            ))),
        }
    }
}
