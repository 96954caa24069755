//! Files of edits: finding them and reading them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::sheet;
use crate::table::plain_name;
use crate::{Error, Result, input, yaml};

/// JSON is YAML too, so what `extract` wrote as JSON can be edited.
const YAML_ENDINGS: [&str; 3] = ["yaml", "yml", "json"];
const SHEET_ENDINGS: [&str; 2] = ["csv", "tsv"];

/// Changes to a game's tables, as YAML or CSV in the shape that `extract` writes. See [`Lufia2::with_edits`].
///
/// [`Lufia2::with_edits`]: crate::games::lufia2::Lufia2::with_edits
#[derive(Debug, Clone, Default)]
pub struct Edits {
    /// Each file after its name.
    pub(super) files: Vec<(PathBuf, Content)>,
}

#[derive(Debug, Clone)]
pub(super) enum Content {
    /// YAML, or why it could not be read.
    Document(Result<Value, String>),
    /// CSV, or why it could not be read. A folder may hold sheets that have nothing to do with the game.
    Sheet { text: Result<String, String>, is_in_folder: bool },
    /// A sheet that is not read, since this YAML file beside it gives the same table.
    Outranked(PathBuf),
}

impl Edits {
    /// Reads files, and every `.yaml`, `.yml`, `.json`, `.csv` and `.tsv` file directly in a folder.
    ///
    /// What is wrong within them is reported when they are applied, all together.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut files = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            if path.is_dir() {
                files.extend(read_folder(path)?);
            } else {
                files.push((path.to_owned(), read_file(path)?));
            }
        }
        Ok(Self { files })
    }

    /// Edits that are in no file. Messages call them `edits`.
    pub fn from_yaml(text: &str) -> Self {
        Self { files: vec![("edits".into(), document(text.as_bytes()))] }
    }

    /// Edits to `table` that are in no file. Messages call them as that table's file would be called.
    pub fn from_csv(table: &str, text: &str) -> Self {
        let sheet = Content::Sheet { text: sheet_text(text.as_bytes()), is_in_folder: false };
        Self { files: vec![(format!("{table}.csv").into(), sheet)] }
    }

    /// Adds the content of a file, as if that had been read. Its name says whether it is a sheet, and for which table.
    pub fn add(&mut self, name: impl Into<PathBuf>, content: &[u8]) {
        let name = name.into();
        let content = match input::check_size(content.len() as u64, yaml::LIMIT) {
            Ok(()) => content_of(&name, content),
            Err(error) => refused(&error.to_string()),
        };
        self.files.push((name, content));
    }

    /// The files that [`Edits::read`] reads for `path`, which output must not replace.
    pub fn files(path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let path = path.as_ref();
        if !path.is_dir() {
            return Ok(vec![path.to_owned()]);
        }
        let [documents, sheets] = listed_in(path)?;
        if documents.is_empty() || sheets.is_empty() {
            return Ok([documents, sheets].concat());
        }
        let read = read_folder(path)?.into_iter().filter(|(_, content)| !matches!(content, Content::Outranked(_)));
        Ok(read.map(|(file, _)| file).collect())
    }
}

/// The name of the table that a sheet is for.
pub(super) fn table_of(sheet: &Path) -> &str {
    sheet.file_stem().and_then(OsStr::to_str).unwrap_or_default()
}

fn read_file(file: &Path) -> Result<Content> {
    match input::read(file, yaml::LIMIT) {
        Ok(bytes) => Ok(content_of(file, &bytes)),
        Err(error @ Error::Read { .. }) => Err(error),
        Err(error) => Ok(refused(&error.to_string())),
    }
}

fn content_of(file: &Path, bytes: &[u8]) -> Content {
    let sheet = || Content::Sheet { text: sheet_text(bytes), is_in_folder: false };
    match ending(file).as_str() {
        ending if SHEET_ENDINGS.contains(&ending) => sheet(),
        // Excel gives this ending to a sheet with tabs.
        "txt" if sheet_text(bytes).is_ok_and(|text| sheet::has_headings(&text)) => sheet(),
        "xlsx" | "xls" | "ods" | "numbers" => refused("a workbook cannot be read; save its sheet as CSV"),
        "ips" | "bps" => refused("this is a patch, and not a file of edits"),
        _ => document(bytes),
    }
}

fn refused(problem: &str) -> Content {
    Content::Document(Err(problem.to_owned()))
}

fn document(bytes: &[u8]) -> Content {
    Content::Document(yaml::read_marking_repeats(bytes).map_err(|error| error.to_string()))
}

fn sheet_text(bytes: &[u8]) -> Result<String, String> {
    input::text(bytes).map(String::from).map_err(|error| error.to_string())
}

fn read_folder(folder: &Path) -> Result<Vec<(PathBuf, Content)>> {
    let [documents, sheets] = listed_in(folder)?;
    let mut files = Vec::new();
    for file in documents {
        files.push((file.clone(), read_file(&file)?));
    }
    for file in sheets {
        let content = match files.iter().find(|(_, content)| content.gives_table(table_of(&file))) {
            Some((document, _)) => Content::Outranked(document.clone()),
            None => {
                let bytes = input::read(&file, yaml::LIMIT).map_err(|error| error.to_string());
                Content::Sheet { text: bytes.and_then(|bytes| sheet_text(&bytes)), is_in_folder: true }
            }
        };
        files.push((file, content));
    }
    Ok(files)
}

impl Content {
    fn gives_table(&self, table: &str) -> bool {
        let Self::Document(Ok(document)) = self else { return false };
        document["tables"].as_object().is_some_and(|it| it.keys().any(|name| plain_name(name) == plain_name(table)))
    }
}

/// The YAML files in a folder, and its sheets.
fn listed_in(folder: &Path) -> Result<[Vec<PathBuf>; 2]> {
    let files = input::files_in(folder)?;
    let kinds = [&YAML_ENDINGS[..], &SHEET_ENDINGS].map(|endings| {
        files.iter().filter(|file| endings.contains(&ending(file).as_str())).cloned().collect::<Vec<_>>()
    });
    if kinds.iter().all(Vec::is_empty) {
        return Err(Error::invalid("folder of edits", folder.display(), "it holds no .yaml, .yml, .json or .csv file"));
    }
    Ok(kinds)
}

fn ending(file: &Path) -> String {
    file.extension().and_then(OsStr::to_str).unwrap_or_default().to_ascii_lowercase()
}
