//! What a file was found to be.

use md5::{Digest, Md5};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::snes::Mapping;

/// The verdict on a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The game, such as `lufia2`, if it was recognised.
    pub game: Option<String>,
    /// The release, such as `usa` or `frue`. For a modified image, the release it was made from.
    pub release: Option<String>,
    /// The release's name for people.
    pub name: Option<String>,
    /// How far the file can be trusted.
    pub status: Status,
    /// Why it is not verified.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The verdict in a sentence or two, with what to do about it.
    pub message: String,
    /// MD5 of the image without copier header or overdump.
    pub md5: String,
    /// Its SHA-1, for a Game Boy Advance image, which is known by that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sha1: Option<String>,
    /// Bytes in the image without copier header or overdump.
    pub size: usize,
    /// Whether a 512-byte copier header was dropped.
    pub copier_header: bool,
    #[serde(skip)]
    pub(crate) copier_header_bytes: Option<Vec<u8>>,
    /// Bytes of overdump that were dropped from the end.
    pub overdump: usize,
    /// Whether the file's 32 KiB blocks were in a copier's interleaved order.
    pub interleaved: bool,
    /// Bytes of padding that had been trimmed from the end, and were put back.
    #[serde(skip_serializing_if = "is_default")]
    pub trimmed: usize,
    /// Whether the image was taken out of the `.sfrom` wrapper of Nintendo's emulators.
    #[serde(skip_serializing_if = "is_default")]
    pub sfrom: bool,
    /// The format of the archive that held the image: `zip`, `7z` or `gzip`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub archive: Option<String>,
    /// The entry of that archive, whatever its format, that held the image.
    pub zip_entry: Option<String>,
    /// The entries that were joined, if the archive has a file for each chip.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<String>,
    /// Whether the file is a patch, given in place of the dump that it is for.
    #[serde(skip)]
    pub is_patch: bool,
    /// An SNES cartridge's memory map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mapping: Option<Mapping>,
    /// The title in the cartridge's header.
    pub title: Option<String>,
    /// The checksum in the cartridge's header, beside the real one.
    pub checksum: Option<Checksum>,
    /// The tables whose anchors do not hold, so that they cannot be read.
    pub broken_anchors: Vec<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// How far a file can be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// A known hash, or an executable whose tables were recognised.
    Verified,
    /// A supported game with another hash.
    Modified,
    /// A known release whose tables are not mapped.
    Unsupported,
    /// Not a supported game.
    Unknown,
}

/// Why a file is not verified.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// A supported game's header, with a hash that is not listed.
    UnknownHash,
    /// The file ends before the game does.
    Cut,
    /// A release for another region.
    OtherRegion,
    /// Another version of a supported game.
    OtherVersion,
    /// The file's blocks are interleaved, and no order of them has a known hash.
    Interleaved,
    /// A cartridge or program that is not a supported game.
    OtherGame,
    /// A script, such as the one that starts a game, in place of its executable.
    Script,
    /// An executable whose headers cannot be read.
    Damaged,
    /// Tables that were extracted from a game, and may have been edited since.
    Extracted,
    /// Neither a cartridge nor a program.
    NotARom,
}

/// A header's checksum, beside the one computed from the image.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Checksum {
    /// The value in the header.
    pub stored: u16,
    /// The value that the image adds up to.
    pub computed: u16,
}

impl Checksum {
    /// Whether the two agree.
    pub fn is_right(self) -> bool {
        self.stored == self.computed
    }
}

/// A file's MD5, in hex.
pub fn md5_of(file: &[u8]) -> String {
    hex::encode(Md5::digest(file))
}

/// Where exported tables came from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Source {
    /// The game, such as `lufia2`.
    pub game: String,
    /// The release, such as `usa`. For a modified image, the release it was made from.
    pub release: String,
    /// MD5 of the image that was read, after any patch and edits.
    pub md5: String,
    /// Whether that image is a known one.
    pub verified: bool,
    /// The version of romdelve that read it. Those before 0.2.0 do not say.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub romdelve: String,
}

impl Source {
    /// The heading of the column in which a sheet has its [`Self::mark`].
    pub(crate) const HEADING: &str = "#source";

    /// The source as one cell, such as `modified usa 6efc477d6203ed2b3b9133c1cd9e9c5d romdelve 0.2.0`. It has words
    /// around the hash, so that no spreadsheet takes it for a number.
    pub(crate) fn mark(&self) -> String {
        let modified = if self.verified { "" } else { "modified " };
        format!("{modified}{} {} romdelve {}", self.release, self.md5, self.romdelve)
    }

    /// Undoes [`Self::mark`], for an image of `game`.
    pub(crate) fn from_mark(mark: &str, game: &str) -> Option<Self> {
        let mark = mark.to_lowercase();
        let words: Vec<&str> = mark.split_whitespace().collect();
        let [ref modified @ .., release, md5, "romdelve", version] = words[..] else { return None };
        let (game, verified) = (game.to_owned(), modified.is_empty());
        Some(Self { game, release: release.into(), md5: md5.into(), verified, romdelve: version.into() })
    }
}

impl Verification {
    /// The release's name, marked if the image is not that release exactly.
    pub fn label(&self) -> String {
        let name = self.game_name();
        if self.status == Status::Modified { format!("{name}, modified") } else { name }
    }

    /// The release's name, or else the title in the cartridge's header.
    pub(crate) fn game_name(&self) -> String {
        let title = self.title.as_ref().filter(|title| !title.is_empty());
        self.name.clone().or(title.map(|title| format!("{title:?}"))).unwrap_or_else(|| "an unknown cartridge".into())
    }

    /// What was done to the file to get the image.
    pub fn cleaning_notes(&self) -> Vec<String> {
        let unpacked = self.archive.as_ref().map(|archive| match (&self.parts[..], &self.zip_entry) {
            ([], Some(entry)) => format!("read {entry:?} from the {archive}"),
            ([], None) => format!("unpacked the {archive} file"),
            (parts, _) => format!("joined {parts:?} from the {archive}"),
        });
        let notes = [
            unpacked,
            self.sfrom.then(|| "took the ROM out of its .sfrom wrapper".to_owned()),
            self.copier_header.then(|| "skipped a 512-byte copier header".to_owned()),
            (self.overdump > 0).then(|| format!("dropped an overdump of {} bytes", self.overdump)),
            (self.trimmed > 0).then(|| format!("put back {} bytes of padding that had been trimmed", self.trimmed)),
            (self.interleaved && self.game.is_some()).then(|| "put its interleaved blocks back in order".to_owned()),
        ];
        notes.into_iter().flatten().collect()
    }

    /// The verdict on `image` before anything has been recognised in it.
    pub(crate) fn of(image: &[u8]) -> Self {
        Self::with_md5(image.len(), md5_of(image))
    }

    pub(crate) fn with_md5(size: usize, md5: String) -> Self {
        Self {
            game: None,
            release: None,
            name: None,
            status: Status::Unknown,
            reason: Some(Reason::NotARom),
            message: String::new(),
            md5,
            sha1: None,
            size,
            copier_header: false,
            copier_header_bytes: None,
            overdump: 0,
            interleaved: false,
            trimmed: 0,
            sfrom: false,
            archive: None,
            zip_entry: None,
            parts: Vec::new(),
            is_patch: false,
            mapping: None,
            title: None,
            checksum: None,
            broken_anchors: Vec::new(),
        }
    }

    pub(crate) fn named(self, game: &str, release: &str, name: &str) -> Self {
        Self { game: Some(game.into()), release: Some(release.into()), name: Some(name.into()), ..self }
    }

    pub(crate) fn verified(self, message: String) -> Self {
        Self { status: Status::Verified, reason: None, message, ..self }
    }

    pub(crate) fn refused(self, status: Status, reason: Reason, message: String) -> Self {
        Self { status, reason: Some(reason), message, ..self }
    }

    /// The lines of a spec for this cartridge that come before its tables.
    pub(crate) fn spec_heading(&self) -> String {
        let title = self.title.as_deref().filter(|title| !title.is_empty()).unwrap_or("Some Game");
        let (game, mapping) = (serde_json::Value::from(title), self.mapping.unwrap_or_default().key());
        format!("spec: 1\ngame: {game}\nmd5: [{}]\nmapping: {mapping}\ntables:\n", self.md5)
    }

    pub(crate) fn source(&self) -> Source {
        Source {
            game: self.game.clone().unwrap_or_default(),
            release: self.release.clone().unwrap_or_default(),
            md5: self.md5.clone(),
            verified: self.status == Status::Verified,
            romdelve: env!("CARGO_PKG_VERSION").to_owned(),
        }
    }
}
