//! The library's one error type.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;

use crate::Diagnostic;
use crate::diagnostic::MOST_PROBLEMS;
use crate::snes::PatchBase;
use crate::verification::Verification;

/// A result whose error is romdelve's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Everything that can go wrong. Each message names the cause and, where there is one, the cure.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields mean")]
pub enum Error {
    /// A file could not be read.
    #[error("cannot read {}: {cause}; check the path", path.display())]
    #[non_exhaustive]
    Read { path: PathBuf, cause: io::Error },

    /// A file could not be written, or writing it would have replaced an input.
    #[error("cannot write {}: {cause}; choose another output path", path.display())]
    #[non_exhaustive]
    Write { path: PathBuf, cause: io::Error },

    /// An input is past a stated limit.
    #[error("{what} is larger than the limit of {} MiB; check that it is the right file", limit >> 20)]
    #[non_exhaustive]
    TooLarge { what: String, limit: u64 },

    /// An archive cannot be opened, or does not hold exactly one game.
    #[error("{problem}")]
    #[non_exhaustive]
    Archive { problem: String },

    /// A patch is damaged, or is not for this image. `made_for` is set if it fits the other layout of file.
    #[error("{problem}")]
    #[non_exhaustive]
    Patch { problem: String, made_for: Option<PatchBase> },

    /// A patch of a stack cannot be applied, or would spoil the image.
    #[error("{}", list("the patches have", problems))]
    #[non_exhaustive]
    Patches { problems: Vec<Diagnostic> },

    /// The file was read, but is not one that may be used.
    #[error("{}", .0.message)]
    Unverified(Box<Verification>),

    /// The file holds a supported game, but not the one that was asked for.
    #[error("this is {found}, but {wanted} is needed here")]
    #[non_exhaustive]
    WrongGame { found: String, wanted: String },

    /// The instruction that should point at a table is not there, or points outside the image.
    #[error("cannot find table {table}: its anchor at {anchor} does not hold: {problem}")]
    #[non_exhaustive]
    Anchor { table: String, anchor: String, problem: String },

    /// A row cannot be read, or fails a spot check.
    #[error("table {table}, row {row}, at {address}: {problem}")]
    #[non_exhaustive]
    Damaged { table: String, row: usize, address: String, problem: String },

    /// The cartridge's code could not be run to its end.
    #[error("the cartridge's code stopped at {address}: {problem}")]
    #[non_exhaustive]
    Emulation { address: String, problem: String },

    /// The image's code is not the code that a built-in rule describes.
    #[error("the built-in rules do not cover {routines}; only emulating the image's code can tell")]
    #[non_exhaustive]
    UnknownCode { routines: String },

    /// The same for a value that no other engine can work out.
    #[error("the image has changed code that this depends on: {routines}")]
    #[non_exhaustive]
    ChangedCode { routines: String },

    /// A user's spec has mistakes.
    #[error("{}", list("the spec has", problems))]
    #[non_exhaustive]
    Spec { problems: Vec<Diagnostic> },

    /// A value given by the caller is not allowed.
    #[error("{what} {found} is not valid: {allowed}")]
    #[non_exhaustive]
    Invalid { what: String, found: String, allowed: String },

    /// A name or id matches no row, or several.
    #[error("{kind} {name:?} is {}; {}", if *shared { "shared by several" } else { "not known" }, suggest(candidates))]
    #[non_exhaustive]
    Name { kind: String, name: String, shared: bool, candidates: Vec<String> },

    /// A project's manifest has mistakes, or what it builds would break the game.
    #[error("{}", list("the project has", problems))]
    #[non_exhaustive]
    Project { problems: Vec<Diagnostic> },

    /// Edits cannot be applied.
    #[error("{}", list("the edits have", problems))]
    #[non_exhaustive]
    Edits { problems: Vec<Diagnostic> },

    /// A save state, a RAM dump or a battery save is damaged, or does not show what is asked of it.
    #[error("{problem}")]
    #[non_exhaustive]
    Memory { problem: String },

    /// A save state does not hold work RAM in a form that can be read. The running emulator can give it, over
    /// usb2snes or `by_hand`.
    #[error("{problem}; {by_hand}")]
    #[non_exhaustive]
    OpaqueState { problem: &'static str, by_hand: &'static str },

    /// An emulator that should be running does not answer, or not as its protocol says.
    #[error("{problem}")]
    #[non_exhaustive]
    Link { problem: String },

    /// Any other problem with an input or an output, which its message tells in full.
    #[error("{problem}")]
    #[non_exhaustive]
    Format { problem: String },
}

fn list(subject: &str, problems: &[Diagnostic]) -> String {
    let lines: Vec<String> = problems.iter().map(ToString::to_string).collect();
    match &lines[..] {
        [only] => only.clone(),
        _ => format!(
            "{subject} {}{} problems:\n  {}",
            if lines.len() == MOST_PROBLEMS { "at least " } else { "" },
            lines.len(),
            lines.join("\n  ")
        ),
    }
}

fn suggest(candidates: &[String]) -> String {
    match candidates {
        [] => "there are none to choose from".to_owned(),
        _ => format!("choose from: {}", candidates.join(", ")),
    }
}

impl Error {
    pub(crate) fn invalid(what: impl Display, found: impl Display, allowed: impl Display) -> Self {
        Self::Invalid { what: what.to_string(), found: found.to_string(), allowed: allowed.to_string() }
    }

    pub(crate) fn damaged(table: &str, row: usize, address: impl Display, problem: impl Display) -> Self {
        Self::Damaged { table: table.to_owned(), row, address: address.to_string(), problem: problem.to_string() }
    }

    pub(crate) fn too_large(what: impl Display, limit: u64) -> Self {
        Self::TooLarge { what: what.to_string(), limit }
    }

    pub(crate) fn format(problem: impl Display) -> Self {
        Self::Format { problem: problem.to_string() }
    }
}
