//! IPS and BPS patches, read and written, and Archipelago's, which are only read.

mod archipelago;
mod bps;
mod bsdiff;
mod ips;
mod moved;

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use crate::io::archive::{Fit, Wanted};
use crate::io::input::Input;
use crate::{Error, Result};

/// The formats that are named, but not read.
const OTHER_FORMATS: [(&[u8], &str); 6] = [
    (b"UPS1", "a UPS"),
    (b"\xD6\xC3\xC4", "an xdelta"),
    (bsdiff::MAGIC, "a bsdiff"),
    (b"PPF30", "a PPF"),
    (b"APS1", "an APS"),
    (b"NINJA2", "a RUP"),
];

const IN_ARCHIVE: Wanted = Wanted {
    kind: "patch",
    starts_well: PatchFormat::is_any_patch,
    may_hide: |_| false,
    fit: |entry| match PatchFormat::of(entry) {
        // A readme may begin with the word PATCH.
        Some(PatchFormat::Ips) if ips::has_end(entry) => Fit::Yes,
        Some(PatchFormat::Ips) if !entry.contains(&0) => Fit::No,
        Some(PatchFormat::Bps) if bps::is_whole(entry) => Fit::Yes,
        Some(PatchFormat::Archipelago) => Fit::Yes,
        _ => Fit::Perhaps,
    },
};

/// Whether a patch's offsets count a 512-byte copier header. An IPS patch does not say.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum PatchBase {
    /// The image alone.
    #[default]
    Headerless,
    /// A copier header and then the image.
    Headered,
}

impl PatchBase {
    /// The layout that this one is not.
    pub fn other(self) -> Self {
        if self == Self::Headered { Self::Headerless } else { Self::Headered }
    }

    pub(crate) fn described(self) -> &'static str {
        if self == Self::Headered { "a dump with a copier header" } else { "a dump without a copier header" }
    }
}

/// How a patch is stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatchFormat {
    /// Bytes and their offsets. It does not say which file it is for.
    Ips,
    /// Carries checksums of the file that it is for and of the result.
    Bps,
    /// A seed of the Archipelago randomizer, such as an `.apl2ac`. It has the MD5 of its source, and is never written.
    Archipelago,
}

impl PatchFormat {
    fn of(bytes: &[u8]) -> Option<Self> {
        let formats = [(ips::MAGIC, Self::Ips), (bps::MAGIC, Self::Bps)];
        let by_magic = formats.into_iter().find(|(magic, _)| bytes.starts_with(magic)).map(|(_, format)| format);
        by_magic.or_else(|| archipelago::starts_well(bytes).then_some(Self::Archipelago))
    }

    /// Whether `bytes` begin as a patch does, in a format that is read or in another.
    pub(crate) fn is_any_patch(bytes: &[u8]) -> bool {
        Self::of(bytes).is_some() || other_format(bytes).is_some()
    }
}

fn other_format(bytes: &[u8]) -> Option<&'static str> {
    OTHER_FORMATS.iter().find(|(magic, _)| bytes.starts_with(magic)).map(|(_, name)| *name)
}

/// The difference between two files.
///
/// ```
/// use romdelve::snes::{Patch, PatchFormat};
/// let patch = Patch::between(b"a red slime", b"a big slime", PatchFormat::Bps)?;
/// assert_eq!(patch.apply(b"a red slime")?, b"a big slime");
/// assert!(patch.apply(b"a wet slime").is_err());
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Patch {
    format: PatchFormat,
    bytes: Vec<u8>,
}

impl Patch {
    /// Reads a patch, or an archive that holds one. The format is told by content.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::find_in(Input::open(path.as_ref())?)
    }

    /// The same, from the file's content.
    pub fn unpack(file: Vec<u8>) -> Result<Self> {
        Self::find_in(Input::from_bytes(file)?)
    }

    fn find_in(input: Input) -> Result<Self> {
        let mut archive = match input {
            Input::Single(file) => return Self::from_bytes(file.bytes),
            Input::Archive(archive) => archive,
        };
        let found = archive.find(&IN_ARCHIVE)?;
        // Archipelago's patch is the whole archive, and not the bsdiff in it.
        if found.entry.as_deref() == Some(archipelago::DELTA) {
            return Ok(Self { format: PatchFormat::Archipelago, bytes: archive.into_file()? });
        }
        Self::from_bytes(found.bytes)
    }

    /// Takes the content of a patch file that is in no archive.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        let Some(format) = PatchFormat::of(&bytes) else {
            let kind = match other_format(&bytes) {
                Some(name) => format!("this is {name} patch"),
                None if bytes.is_empty() => "the file is empty".to_owned(),
                None => "this is not a patch".to_owned(),
            };
            return Err(unusable(format!("{kind}; give an IPS or BPS file")));
        };
        Ok(Self { format, bytes })
    }

    /// The patch that turns `source` into `target`.
    pub fn between(source: &[u8], target: &[u8], format: PatchFormat) -> Result<Self> {
        let bytes = match format {
            PatchFormat::Ips => ips::create(source, target)?,
            PatchFormat::Bps => bps::create(source, target),
            PatchFormat::Archipelago => {
                return Err(unusable("only Archipelago makes its patches; choose IPS or BPS".into()));
            }
        };
        Ok(Self { format, bytes })
    }

    /// What the patch makes of `source`.
    pub fn apply(&self, source: &[u8]) -> Result<Vec<u8>> {
        match self.format {
            PatchFormat::Ips => ips::apply(&self.bytes, source),
            PatchFormat::Bps => bps::apply(&self.bytes, source),
            PatchFormat::Archipelago => archipelago::apply(&self.bytes, source),
        }
    }

    /// The size and CRC-32 of the file that the patch is for, if it says.
    pub(crate) fn source(&self) -> Option<(usize, u32)> {
        if self.format == PatchFormat::Bps { bps::source_of(&self.bytes) } else { None }
    }

    /// How the patch is stored.
    pub fn format(&self) -> PatchFormat {
        self.format
    }

    /// The content of the patch's file.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

fn unusable(problem: String) -> Error {
    Error::Patch { problem, made_for: None }
}

fn damaged(cause: impl Display) -> Error {
    unusable(format!("the patch is damaged: {cause}; get a fresh copy"))
}

fn take<'a>(rest: &mut &'a [u8], length: usize) -> Result<&'a [u8]> {
    rest.split_off(..length).ok_or_else(|| damaged("it is cut short"))
}

/// The stretches of `target` that differ from `source` or lie past its end, joined where no more
/// than `gap` equal bytes part them.
fn changed_stretches(source: &[u8], target: &[u8], gap: usize) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for at in (0..target.len()).filter(|&at| source.get(at) != Some(&target[at])) {
        match stretches.last_mut() {
            Some(last) if at - last.end <= gap => last.end = at + 1,
            _ => stretches.push(at..at + 1),
        }
    }
    stretches
}

/// A part of a changed stretch, by how it is best stored.
enum Piece {
    Literal(Range<usize>),
    Run(Range<usize>),
}

/// Splits `stretch` of `target` at each run of at least `shortest_run` equal bytes.
fn pieces(target: &[u8], stretch: Range<usize>, shortest_run: usize) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut at = stretch.start;
    for equal in target[stretch].chunk_by(|a, b| a == b) {
        let range = at..at + equal.len();
        at = range.end;
        match pieces.last_mut() {
            _ if range.len() >= shortest_run => pieces.push(Piece::Run(range)),
            Some(Piece::Literal(last)) => last.end = range.end,
            _ => pieces.push(Piece::Literal(range)),
        }
    }
    pieces
}
