//! Problems, notes and what was left out: one type for all of them, and collecting many so that they are told together.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::snes::PatchBase;

/// Looking further costs time, and nobody reads further.
pub(crate) const MOST_PROBLEMS: usize = 200;
/// No name of a table or a field is near this long, so the rest is not shown.
const LONGEST_NAME: usize = 80;
/// How many characters of a value a message shows.
const LONGEST_SHOWN: usize = 60;
/// How many entries of a list a message shows.
const MOST_LISTED: usize = 5;

/// Something that is wrong, worth knowing or left out, and where it is. It is displayed and serialised as one sentence.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The user's file that it is about, if any.
    pub file: Option<PathBuf>,
    /// The line of that file, counted from 1.
    pub line: Option<usize>,
    /// The table, or the part of an answer.
    pub table: Option<String>,
    /// The row's id.
    pub id: Option<u32>,
    /// The field, such as `drop.rate` or `slots[2]`.
    pub field: Option<String>,
    /// What is the matter, and what can be done with the files.
    pub message: String,
    /// What else the user can do, which each front end offers in its own way.
    pub remedy: Option<Remedy>,
}

/// A way past a [`Diagnostic`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remedy {
    /// Give the image that the file was exported from.
    GiveBase,
    /// Apply the patch with this base, which alone gives a known image.
    UseBase(PatchBase),
    /// Say which base the patch is for. Its signs may point to one.
    StateBase(Option<PatchBase>),
    /// Say that the patch was made to go on top of the earlier ones.
    AllowOverlap,
    /// Apply the patches one at a time, each to the image that the last one gave.
    ApplyAlone,
}

impl Diagnostic {
    /// Why a table, or some other `part` of an answer, is missing or has gaps.
    pub(crate) fn about(part: impl Display, cause: impl Display) -> Self {
        Self { table: Some(part.to_string()), message: cause.to_string(), ..Self::default() }
    }

    /// The table or the part that it is about; empty if it is about a whole file.
    pub fn part(&self) -> &str {
        self.table.as_deref().unwrap_or_default()
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn labelled(label: &str, value: &Option<impl Display>) -> String {
            value.as_ref().map(|value| format!(", {label} {value}")).unwrap_or_default()
        }
        match &self.file {
            Some(file) => {
                write!(f, "{}{}{}", file.display(), labelled("line", &self.line), labelled("table", &self.table))?
            }
            None => f.write_str(self.part())?,
        }
        write!(f, "{}{}: {}", labelled("row", &self.id), labelled("field", &self.field), self.message)
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A place in a user's file.
#[derive(Debug, Clone, Copy)]
pub(crate) struct At<'a> {
    pub file: &'a Path,
    line: Option<usize>,
    table: Option<&'a str>,
    row: Option<u32>,
    field: Option<&'a str>,
}

impl<'a> At<'a> {
    pub fn file(file: &'a Path) -> Self {
        Self { file, line: None, table: None, row: None, field: None }
    }

    pub fn line(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), ..self }
    }

    pub fn table(self, table: &'a str) -> Self {
        Self { table: Some(table), ..self }
    }

    pub fn row(self, (table, id): (&'a str, u32)) -> Self {
        Self { table: Some(table), row: Some(id), ..self }
    }

    /// An empty `path` stands for the whole row.
    pub fn field(self, path: &'a str) -> Self {
        Self { field: Some(path).filter(|path| !path.is_empty()), ..self }
    }

    pub fn says(&self, message: impl Display) -> Diagnostic {
        // The YAML reader marks a repeated key with a NUL.
        let shortened = |name: &str| name.chars().filter(|&letter| letter != '\0').take(LONGEST_NAME).collect();
        Diagnostic {
            file: Some(self.file.to_owned()),
            line: self.line,
            table: self.table.map(shortened),
            id: self.row,
            field: self.field.map(shortened),
            message: message.to_string(),
            remedy: None,
        }
    }
}

/// The problems that stop a job, and the notes that its user should only know.
#[derive(Default)]
pub(crate) struct Diagnostics {
    problems: RefCell<Vec<Diagnostic>>,
    notes: RefCell<Vec<Diagnostic>>,
}

impl Diagnostics {
    pub fn add(&self, at: &At, message: impl Display) {
        self.push(at.says(message));
    }

    pub fn push(&self, problem: Diagnostic) {
        if !self.is_full() {
            self.problems.borrow_mut().push(problem);
        }
    }

    /// Refuses a file for want of its base. A whole export would say the same for each table, so that is said once.
    pub fn ask_for_base(&self, at: &At, message: impl Display) {
        let problem = Diagnostic { remedy: Some(Remedy::GiveBase), ..at.says(message) };
        if self.problems.borrow().iter().all(|other| other.message != problem.message) {
            self.push(problem);
        }
    }

    pub fn note(&self, at: &At, message: impl Display) {
        self.notes.borrow_mut().push(at.says(message));
    }

    /// A note that holds for many files alike, under the first of them.
    pub fn note_once(&self, at: &At, message: String) {
        if self.notes.borrow().iter().all(|other| other.message != message) {
            self.note(at, message);
        }
    }

    /// The value, or else nothing once the problem has been added.
    pub fn ok<T>(&self, at: &At, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|problem| self.add(at, problem)).ok()
    }

    /// How many problems there are.
    pub fn count(&self) -> usize {
        self.problems.borrow().len()
    }

    pub fn is_full(&self) -> bool {
        self.count() == MOST_PROBLEMS
    }

    /// The notes if there is no problem, or else the problems.
    pub fn into_result(self) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        if self.count() == 0 { Ok(self.notes.into_inner()) } else { Err(self.problems.into_inner()) }
    }
}

/// A value, short enough for a message.
pub(crate) fn shown(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(LONGEST_SHOWN) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// A text as [`shown`] has it.
pub(crate) fn quoted(text: &str) -> String {
    shown(&text.into())
}

/// The first few of `entries`, and how many more there are.
pub(crate) fn a_few(entries: impl IntoIterator<Item = impl Display>) -> String {
    let mut entries = entries.into_iter();
    let first: Vec<String> = entries.by_ref().take(MOST_LISTED).map(|entry| entry.to_string()).collect();
    match entries.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
