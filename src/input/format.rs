//! Telling archives by their signatures.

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
