//! The part of a spec that is being looked at, under which its mistakes are noted.

use std::fmt::Display;
use std::path::Path;

use crate::diagnostic::{At, Diagnostics};

/// A longer name of a table or a field is a mistake.
pub(super) const LONGEST_NAME: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    mistakes: &'a Diagnostics,
    pub at: At<'a>,
}

impl<'a> Scope<'a> {
    pub fn new(mistakes: &'a Diagnostics, file: &'a Path) -> Self {
        Self { mistakes, at: At::file(file) }
    }

    pub fn in_table(self, table: &'a str) -> Self {
        Self { at: self.at.table(table), ..self }
    }

    pub fn in_field(self, field: Option<&'a str>) -> Self {
        Self { at: self.at.field(field.unwrap_or_default()), ..self }
    }

    pub fn in_file(self, file: &'a Path) -> Self {
        Self::new(self.mistakes, file)
    }

    pub fn is_full(self) -> bool {
        self.mistakes.is_full()
    }

    /// Notes a mistake on `line`, or in the whole file.
    pub fn add(self, line: impl Into<Option<usize>>, message: impl Display) {
        self.mistakes.add(&self.at.line(line), message);
    }

    /// The value, or else nothing once the mistake has been noted.
    pub fn ok<T>(self, line: impl Into<Option<usize>>, result: Result<T, impl Display>) -> Option<T> {
        self.mistakes.ok(&self.at.line(line), result)
    }
}
