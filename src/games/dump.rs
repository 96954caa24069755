//! Recognising a file by its content. No game is handed out before its verdict is known.

use std::path::Path;

use super::{BuiltIn, FileKind, Game, golden_sun, lufia2, program, slashem};
use crate::io::archive::{Fit, Wanted};
use crate::io::elf::Executable;
use crate::io::input::{self, Input, Unpacked};
use crate::snes::{BANK_SIZE, dump, state};
use crate::spec::{Spec, SpecGame};
use crate::{Error, Reason, Result, Status, Verification};

/// A file that has been read and judged, but not yet opened as a game.
///
/// ```
/// use romdelve::{Dump, Status, Trust};
/// let dump = Dump::demo();
/// assert_eq!(dump.verification().status, Status::Verified);
/// let game = dump.open(Trust::KnownOnly)?;
/// assert_eq!(game.table("cave_formations")?.rows()?.count(), 200);
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Debug)]
pub struct Dump {
    verification: Verification,
    game: Option<Game>,
    /// The same cartridge with no tables, for a caller that needs none and so need not trust it.
    bare: Option<Game>,
}

/// Which images may be opened.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trust {
    /// Only those with a known hash.
    #[default]
    KnownOnly,
    /// Also a supported game with an unknown hash, such as an unlisted hack.
    AllowModified,
}

impl Dump {
    /// Reads and judges a dump, an executable, or a zip, 7z or gzip archive that holds one.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        recognise_in(Input::open(path.as_ref())?, &Self::recognise)
    }

    /// Judges the content of such a file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        recognise_in(Input::from_bytes(bytes)?, &Self::recognise)
    }

    /// Refuses a file of `size` bytes if it is too large to be read into memory.
    pub fn check_size(size: u64) -> Result<()> {
        input::check_size(size, input::BINARY_LIMIT)
    }

    /// Reads an SNES cartridge as the game that `spec` describes. The error lists any mistakes in the spec.
    pub fn read_with_spec(path: impl AsRef<Path>, spec: &Spec) -> Result<Self> {
        Self::described(Input::open(path.as_ref())?, spec)
    }

    /// The same, from the file's content.
    pub fn from_bytes_with_spec(bytes: Vec<u8>, spec: &Spec) -> Result<Self> {
        Self::described(Input::from_bytes(bytes)?, spec)
    }

    fn described(input: Input, spec: &Spec) -> Result<Self> {
        let dump = recognise_in(input, &|bytes| Self::of(spec.recognise(bytes), Game::Spec))?;
        spec.check(if let Some(Game::Spec(game)) = &dump.game { Some(game) } else { None })?;
        Ok(dump)
    }

    /// As [`Dump::read`], but any other SNES cartridge opens too, as a game with no tables that can be patched.
    pub fn read_any_cartridge(path: impl AsRef<Path>) -> Result<Self> {
        Self::any_cartridge(Input::open(path.as_ref())?)
    }

    /// The same, from the file's content.
    pub fn from_bytes_of_any_cartridge(bytes: Vec<u8>) -> Result<Self> {
        Self::any_cartridge(Input::from_bytes(bytes)?)
    }

    fn any_cartridge(input: Input) -> Result<Self> {
        recognise_in(input, &|bytes| {
            let dump = Self::recognise(bytes.clone());
            let is_unlisted = dump.verification.mapping.is_some()
                && dump.verification.status != Status::Verified
                && matches!(dump.game, None | Some(Game::Spec(_)));
            let bare = is_unlisted.then(|| SpecGame::without_spec(bytes, &dump.verification)).flatten();
            Self { bare: bare.map(Game::Spec), ..dump }
        })
    }

    /// The built-in demo cartridge: invented data, in *Lufia II*'s formats.
    pub fn demo() -> Self {
        Self::recognise(lufia2::DEMO_IMAGE.to_vec())
    }

    pub(crate) fn recognise(bytes: Vec<u8>) -> Self {
        if program::is_program(&bytes) {
            return Self::of(program::recognise(bytes), |game| game);
        }
        if golden_sun::is_cartridge(&bytes) {
            return Self::of(golden_sun::recognise(bytes), Game::GoldenSun);
        }
        let title = dump::header_of(&bytes).map(|header| header.title());
        if let Some(spec) = title.as_deref().and_then(BuiltIn::spec_for) {
            Self::of(spec.recognise(bytes), Game::Spec)
        } else if title.is_none()
            && let Some(verdict) = slashem::recognise_yaml(&bytes)
        {
            Self::of(verdict, Game::Slashem)
        } else {
            Self::of(lufia2::recognise(bytes), Game::Lufia2)
        }
    }

    fn of<G>((verification, game): (Verification, Option<G>), wrap: fn(G) -> Game) -> Self {
        Self { verification, game: game.map(wrap), bare: None }
    }

    pub(crate) fn unpacked_from(mut self, archive: Option<&str>, entry: Option<String>) -> Self {
        (self.verification.archive, self.verification.zip_entry) = (archive.map(str::to_owned), entry);
        self
    }

    pub(crate) fn joined_from(mut self, parts: Vec<String>) -> Self {
        self.verification.parts = parts;
        self
    }

    /// What the file was found to be.
    pub fn verification(&self) -> &Verification {
        &self.verification
    }

    /// The game, for a caller that wants the executable of `wanted`. No hash is asked for.
    pub(crate) fn open_executable(self, wanted: &str) -> Result<Game> {
        if self.verification.reason == Some(Reason::NotARom) {
            let found = if self.verification.size == 0 { "an empty file" } else { "not an executable" };
            return Err(Error::WrongGame { found: found.into(), wanted: format!("a Linux executable of {wanted}") });
        }
        self.open(Trust::AllowModified)
    }

    /// The game, if `trust` allows its status; otherwise [`Error::Unverified`].
    pub fn open(self, trust: Trust) -> Result<Game> {
        match (self.game, self.verification.status, trust) {
            (Some(game), Status::Verified, _) | (Some(game), Status::Modified, Trust::AllowModified) => Ok(game),
            _ => self.bare.ok_or_else(|| Error::Unverified(Box::new(self.verification))),
        }
    }
}

/// No cartridge has more chips, and no copier more disks.
const MOST_PARTS: usize = 16;

const GIVE_THE_DUMP: &str = "Give the dump that it is for";

const GAME: Wanted = Wanted {
    kind: "ROM",
    starts_well: |start| program::is_program(start) || is_cartridge(start),
    // An extended or interleaved image has its header far from its start.
    may_hide: dump::is_whole_banks,
    fit,
};

fn fit(entry: &[u8]) -> Fit {
    if program::may_be_game(entry) {
        if Executable::parse(entry).is_ok() { Fit::Yes } else { Fit::Perhaps }
    } else if is_cartridge(entry) && !program::is_program(entry) {
        Fit::Yes
    } else {
        Fit::No
    }
}

fn is_cartridge(file: &[u8]) -> bool {
    golden_sun::is_cartridge(file) || dump::is_cartridge(file)
}

/// What `recognise` makes of the game in `input`.
pub(crate) fn recognise_in(input: Input, recognise: &dyn Fn(Vec<u8>) -> Dump) -> Result<Dump> {
    let judge = |file: Unpacked| {
        // SLASH'EM's extracted tables are read as that game, which names their mistakes.
        let kind = (!is_cartridge(&file.bytes) && !slashem::seems_extracted(&file.bytes))
            .then(|| FileKind::of_content(&file.bytes))
            .flatten();
        let noun = state::state_name(&file.bytes).map(|name| format!("a {name}")).or(kind.map(|it| it.noun().into()));
        let mut dump = recognise(file.bytes).unpacked_from(file.archive, file.entry);
        let found = &mut dump.verification;
        if let Some(noun) = noun.filter(|_| found.reason == Some(Reason::NotARom)) {
            found.message = format!("this is not a ROM: it is {noun}. MD5 found {}. {GIVE_THE_DUMP}.", found.md5);
            found.is_patch = kind == Some(FileKind::Patch);
        }
        dump
    };
    let mut archive = match input {
        Input::Single(file) => return Ok(judge(file)),
        Input::Archive(archive) => archive,
    };
    let file = archive.find(&GAME).map_err(|error| match FileKind::of_archive(&mut archive) {
        Some(kind) => input::archive_error(format!("this is not a ROM: it is {}. {GIVE_THE_DUMP}", kind.noun())),
        None => error,
    })?;
    let (kind, first) = (file.archive, file.entry.clone().unwrap_or_default());
    let may_be_part = dump::is_whole_banks(file.bytes.len() as u64);
    let dump = judge(file);
    if dump.verification().status == Status::Verified || !may_be_part {
        return Ok(dump);
    }
    // An entry that cannot be read is no part, and must not spoil the verdict.
    let mut parts = archive.entries(&|_, size| dump::is_whole_banks(size)).unwrap_or_default();
    // The part with the header comes first, then those whose names follow its name, and then the others.
    parts.sort_by_key(|(name, _)| (*name != first, *name < first, name.to_lowercase()));
    parts.truncate(MOST_PARTS);
    if let Some(joined) = join(&parts, recognise) {
        return Ok(joined.unpacked_from(kind, Some(first)));
    }
    if let [(_, part), (second, _), ..] = &parts[..]
        && (dump.verification().reason == Some(Reason::Cut) || dump::is_far_too_short(part))
    {
        let problem = format!(
            "the ROM seems to be split into several files ({first:?}, {second:?}), but joined in the order of their \
             names they give no known image; unpack them, join them in the right order and give that file"
        );
        return Err(Error::Archive { problem });
    }
    Ok(dump)
}

/// The known image that the first few of `parts` make together, if there is one.
fn join(parts: &[(String, Vec<u8>)], recognise: &dyn Fn(Vec<u8>) -> Dump) -> Option<Dump> {
    let mut image = Vec::new();
    for (count, (_, part)) in (1..).zip(parts) {
        // A copier gives each part a header.
        image.extend(&part[part.len() % BANK_SIZE..]);
        if count == 1 || !dump::is_whole_banks(image.len() as u64) {
            continue;
        }
        let dump = recognise(image.clone());
        if dump.verification().status == Status::Verified {
            return Some(dump.joined_from(parts[..count].iter().map(|(name, _)| name.clone()).collect()));
        }
    }
    None
}
