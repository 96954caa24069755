//! Finding the one wanted entry of an archive by its content. No other entry can spoil that.

use std::io::{self, Read};

use super::archive::{Archive, Entry, read_rest};
use super::format::Format;
use super::{BINARY_LIMIT, Unpacked, archive_error, too_large, unreadable};
use crate::{Error, Result};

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
            return Err(too_large(format!("{what}, unpacked,"), BINARY_LIMIT));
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
                Err(too_large(format!("the {archive} holds no {kind} that can be read: {what}"), limit))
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
