//! Collecting everything that is wrong with a spec, so that it can be mended in one go.

use std::cell::RefCell;
use std::fmt::Display;
use std::path::Path;

use crate::{Error, Result, SpecProblem};

/// Nobody reads further.
const MOST_MISTAKES: usize = 200;
/// A name that is longer than this is a mistake itself, and is cut short in messages.
pub(super) const LONGEST_NAME: usize = 64;

#[derive(Default)]
pub(super) struct Mistakes(pub RefCell<Vec<SpecProblem>>);

/// The part of a spec that is being looked at.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    mistakes: &'a Mistakes,
    pub file: &'a Path,
    pub table: Option<&'a str>,
    pub field: Option<&'a str>,
}

impl Mistakes {
    pub fn in_file<'a>(&'a self, file: &'a Path) -> Scope<'a> {
        Scope { mistakes: self, file, table: None, field: None }
    }

    /// An error that lists them in the order of their lines, if there are any.
    pub fn into_result(self) -> Result<()> {
        let mut problems = self.0.into_inner();
        problems.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        if problems.is_empty() { Ok(()) } else { Err(Error::Spec { more: problems.len() == MOST_MISTAKES, problems }) }
    }
}

impl<'a> Scope<'a> {
    pub fn in_table(self, table: &'a str) -> Self {
        Self { table: Some(table), ..self }
    }

    pub fn in_field(self, field: Option<&'a str>) -> Self {
        Self { field, ..self }
    }

    pub fn in_file<'b>(self, file: &'b Path) -> Scope<'b>
    where
        'a: 'b,
    {
        self.mistakes.in_file(file)
    }

    pub fn is_full(self) -> bool {
        self.mistakes.0.borrow().len() == MOST_MISTAKES
    }

    /// Notes a mistake on `line`, or in the whole file.
    pub fn add(self, line: impl Into<Option<usize>>, message: impl Display) {
        if self.is_full() {
            return;
        }
        let shortened = |name: &str| name.chars().take(LONGEST_NAME).collect();
        self.mistakes.0.borrow_mut().push(SpecProblem {
            file: self.file.to_owned(),
            line: line.into(),
            table: self.table.map(shortened),
            field: self.field.map(shortened),
            message: message.to_string(),
        });
    }

    /// The value, or else nothing once the mistake has been noted.
    pub fn ok<T>(self, line: impl Into<Option<usize>>, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|mistake| self.add(line, mistake)).ok()
    }
}
