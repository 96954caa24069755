//! IPS and BPS patches, read and written.

mod bps;
mod ips;

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use crate::{Error, Result, input};

/// How a patch is stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatchFormat {
    /// Bytes and their offsets. It does not say which file it is for.
    Ips,
    /// Carries checksums of the file that it is for and of the result.
    Bps,
}

impl PatchFormat {
    fn of(bytes: &[u8]) -> Option<Self> {
        let formats = [(ips::MAGIC, Self::Ips), (bps::MAGIC, Self::Bps)];
        formats.into_iter().find(|(magic, _)| bytes.starts_with(magic)).map(|(_, format)| format)
    }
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
    /// Reads a patch, or a zip that holds one. The format is told by content.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let file = input::read(path.as_ref(), input::BINARY_LIMIT)?;
        Self::from_bytes(input::unpack(file, "patch", |entry| PatchFormat::of(entry).is_some())?.bytes)
    }

    /// Takes the content of a patch file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        let Some(format) = PatchFormat::of(&bytes) else {
            let kind = match bytes[..] {
                [] => "the file is empty",
                [b'U', b'P', b'S', b'1', ..] => "this is a UPS patch",
                [0xD6, 0xC3, 0xC4, ..] => "this is an xdelta patch",
                _ => "this is not a patch",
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
        };
        Ok(Self { format, bytes })
    }

    /// What the patch makes of `source`.
    pub fn apply(&self, source: &[u8]) -> Result<Vec<u8>> {
        match self.format {
            PatchFormat::Ips => ips::apply(&self.bytes, source),
            PatchFormat::Bps => bps::apply(&self.bytes, source),
        }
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
    Error::Patch { problem }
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
