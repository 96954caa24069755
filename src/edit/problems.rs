//! Collecting everything that is wrong with a set of edits, so that it can be mended in one go.

use std::fmt;
use std::path::Path;

use super::suggestion::LONGEST_KEY;
use crate::{EditProblem, Error, Result, yaml};

/// Looking further costs time, and nobody reads further.
pub(super) const MOST_PROBLEMS: usize = 200;

/// Where in the edits something is.
#[derive(Debug, Clone, Copy)]
pub(crate) struct At<'a> {
    file: &'a Path,
    table: Option<&'a str>,
    row: Option<u32>,
    field: Option<&'a str>,
}

impl<'a> At<'a> {
    pub fn file(file: &'a Path) -> Self {
        Self { file, table: None, row: None, field: None }
    }

    pub fn table(self, table: &'a str) -> Self {
        Self { table: Some(table), ..self }
    }

    pub fn row(self, id: u32) -> Self {
        Self { row: Some(id), ..self }
    }

    pub fn field(self, path: &'a str) -> Self {
        Self { field: Some(path).filter(|path| !path.is_empty()), ..self }
    }

    pub fn says(&self, message: impl fmt::Display) -> EditProblem {
        EditProblem {
            file: self.file.to_owned(),
            table: self.table.map(str::to_owned),
            row: self.row.and_then(|id| id.try_into().ok()),
            id: self.row,
            field: self.field.map(|path| path.replace(yaml::REPEATED, "").chars().take(LONGEST_KEY).collect()),
            message: message.to_string(),
        }
    }
}

#[derive(Default)]
pub(super) struct Problems(Vec<EditProblem>);

impl Problems {
    pub fn add(&mut self, at: &At, message: impl fmt::Display) {
        if !self.is_full() {
            self.0.push(at.says(message));
        }
    }

    /// The value, or else nothing once the problem has been noted.
    pub fn ok<T>(&mut self, at: &At, result: Result<T, impl fmt::Display>) -> Option<T> {
        result.map_err(|problem| self.add(at, problem)).ok()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn is_full(&self) -> bool {
        self.0.len() == MOST_PROBLEMS
    }

    pub fn into_error(self) -> Error {
        Error::Edits { more: self.is_full(), problems: self.0 }
    }
}
