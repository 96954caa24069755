//! The rows that the files of edits give, whether as YAML or as CSV.

use std::borrow::Cow;
use std::path::Path;

use serde_json::Value;

use super::directory::Directory;
use super::file::{Content, table_of};
use super::problems::{At, Problems};
use super::suggestion::unknown;
use super::{Edits, document, sheet};
use crate::table::Table;
use crate::{EditProblem, Source};

/// The rows that one file gives for one table.
pub(super) struct Given<'a> {
    pub file: &'a Path,
    pub table: &'a Table<'a>,
    pub rows: Cow<'a, [Value]>,
}

impl Edits {
    /// All that the files give for the image of `source`, and a note for each sheet that is skipped.
    pub(super) fn given<'a>(
        &'a self,
        source: &Source,
        directory: &Directory<'a>,
        problems: &mut Problems,
    ) -> (Vec<Given<'a>>, Vec<EditProblem>) {
        let tables = directory.names.tables();
        let table_for = |file| tables.iter().find(|table| table.is_called(table_of(file)));
        // Sheets for no table are passed over only if there is something else to apply.
        let has_any_use = self
            .files
            .iter()
            .any(|(file, content)| !matches!(content, Content::Sheet { .. }) || table_for(file).is_some());
        let (mut given, mut notes) = (Vec::new(), Vec::new());
        for (file, content) in &self.files {
            let at = At::file(file);
            match (content, table_for(file)) {
                (Content::Document(Err(problem)), _) | (Content::Sheet { text: Err(problem), .. }, Some(_)) => {
                    problems.add(&at, problem);
                }
                (Content::Document(Ok(document)), _) => {
                    let lists = document::lists(&at, document, source, tables, problems).into_iter();
                    given.extend(lists.map(|(table, rows)| Given { file, table, rows: rows.into() }));
                }
                (Content::Sheet { text: Ok(text), .. }, Some(table)) => {
                    given.push(Given { file, table, rows: sheet::rows(file, text, table, directory, problems).into() });
                }
                (Content::Sheet { is_in_folder: true, .. }, None) if has_any_use => {
                    notes.push(at.says("skipped, since its name is not that of a table"));
                }
                (Content::Sheet { .. }, None) => {
                    let names: Vec<&str> = tables.iter().map(Table::name).collect();
                    let unknown = unknown("table", table_of(file), &names);
                    problems.add(&at, format!("a CSV file's name must say which table it is for: {unknown}"));
                }
                (Content::Outranked(other), _) => {
                    notes.push(at.says(format!("skipped, since {} gives the same table", other.display())));
                }
            }
        }
        (given, notes)
    }

    /// A note if a document was extracted from none of the images with these `hashes`.
    pub(super) fn note_on_origin(&self, hashes: [&str; 2]) -> Option<EditProblem> {
        self.files.iter().find_map(|(file, content)| match content {
            Content::Document(Ok(document)) => Some(At::file(file).says(document::other_origin(document, hashes)?)),
            _ => None,
        })
    }
}
