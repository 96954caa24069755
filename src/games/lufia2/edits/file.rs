//! Files of edits: finding them, and taking their documents apart into rows.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use super::problems::{At, MOST_PROBLEMS, Problems};
use super::value::{keys_of, list_of, shown, unknown, whole_number};
use crate::table::FORMAT_VERSION;
use crate::{EditProblem, Error, Result, Source, input, yaml};

/// JSON is YAML too, so what `extract --format json` wrote can be edited.
const ENDINGS: [&str; 3] = ["yaml", "yml", "json"];

/// More than any table can have, which is 32 chests on each of 242 maps.
const MOST_ROWS: usize = 8000;

/// Changes to a game's tables, as YAML in the shape that `extract` writes. See [`Lufia2::with_edits`].
///
/// [`Lufia2::with_edits`]: crate::games::lufia2::Lufia2::with_edits
#[derive(Debug, Clone, Default)]
pub struct Edits {
    /// Each document after the name of its file; or why it could not be read.
    documents: Vec<(PathBuf, Result<Value, String>)>,
}

/// One row as a file gives it.
pub(super) struct GivenRow<'a> {
    pub file: &'a Path,
    pub table: &'static str,
    /// Its place in the file's list, from 1, for when it has no usable id.
    pub entry: usize,
    pub fields: &'a Value,
}

impl Edits {
    /// Reads files, and every `.yaml`, `.yml` and `.json` file directly in a folder.
    ///
    /// What is wrong within them is reported when they are applied, all together.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut edits = Self::default();
        for path in paths {
            for file in files_at(path.as_ref())? {
                let document = match input::read(&file, yaml::LIMIT) {
                    Err(error @ Error::Read { .. }) => return Err(error),
                    content => content.and_then(|content| yaml::read_marking_repeats(&content)),
                };
                let document = mistaken_kind(&file).map_or(document.map_err(|error| error.to_string()), Err);
                edits.documents.push((file, document));
            }
        }
        Ok(edits)
    }

    /// Edits that are in no file. Messages call them `edits`.
    pub fn from_yaml(text: &str) -> Self {
        let document = yaml::read_marking_repeats(text.as_bytes()).map_err(|error| error.to_string());
        Self { documents: vec![("edits".into(), document)] }
    }

    /// The files that [`Edits::read`] reads for `path`, which output must not replace.
    pub fn files(path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        files_at(path.as_ref())
    }

    /// Every row of every document that is meant for `source`, whose tables are `tables`.
    pub(super) fn rows(&self, source: &Source, tables: &[&'static str], problems: &mut Problems) -> Vec<GivenRow<'_>> {
        let mut rows = Vec::new();
        for (file, document) in &self.documents {
            let document = document.as_ref().map_err(String::clone).and_then(|document| match document {
                Value::Null => {
                    Err("the file is empty; edits look like `tables: {monsters: [{id: 0, hp: 500}]}`".into())
                }
                _ => keys_of(document),
            });
            let at = At::file(file);
            let given = problems.ok(&at, document).and_then(|keys| open_envelope(keys, source, tables, &at, problems));
            for (name, list) in given.into_iter().flatten().take(tables.len() + MOST_PROBLEMS) {
                let wanted = name.trim().to_lowercase().replace('-', "_");
                let table = tables.iter().find(|table| **table == wanted).ok_or_else(|| unknown("table", name, tables));
                let Some(&table) = problems.ok(&at, table) else { continue };
                let list = if list.is_null() { Ok(&[][..]) } else { list_of(list) };
                let list = list.and_then(|list| match list.len() {
                    ..=MOST_ROWS => Ok(list),
                    rows => Err(format!("the list has {rows} rows, far more than the table; give each row once")),
                });
                let list = problems.ok(&at.table(table), list).unwrap_or_default();
                rows.extend((1..).zip(list).map(|(entry, fields)| GivenRow { file, table, entry, fields }));
            }
        }
        rows
    }

    /// A note if a document was extracted from none of the images with these `hashes`.
    pub(super) fn note_on_origin(&self, hashes: [&str; 2]) -> Option<EditProblem> {
        self.documents.iter().find_map(|(file, document)| {
            let md5 = &document.as_ref().ok()?["source"]["md5"];
            md5.as_str().filter(|md5| !hashes.contains(md5))?;
            let risk = "every value in it replaces this image's, not only those that you changed";
            Some(At::file(file).says(format!("it was extracted from another image (MD5 {}); {risk}", shown(md5))))
        })
    }
}

/// What to do instead, if the file is another of the kinds that romdelve writes.
fn mistaken_kind(file: &Path) -> Option<String> {
    match file.extension()?.to_ascii_lowercase().to_str()? {
        "csv" => Some("CSV cannot be applied; extract the table as YAML, and edit that".to_owned()),
        "ips" | "bps" => Some("this is a patch; give it with --patch".to_owned()),
        _ => None,
    }
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let listed = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = listed.map_err(|cause| Error::Read { path: path.to_owned(), cause })?;
    // Editors and macOS leave hidden files with the same ending beside the real ones.
    let is_hidden = |file: &Path| file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_yaml =
        |file: &Path| file.extension().is_some_and(|end| ENDINGS.iter().any(|known| end.eq_ignore_ascii_case(known)));
    files.retain(|file| is_yaml(file) && !is_hidden(file) && !file.is_dir());
    files.sort();
    if files.is_empty() {
        return Err(Error::invalid("folder of edits", path.display(), "it holds no .yaml, .yml or .json file"));
    }
    Ok(files)
}

/// The document's `tables`, unless its rows would mean something else in this release or this image.
fn open_envelope<'a>(
    document: &'a Map<String, Value>,
    source: &Source,
    tables: &[&str],
    at: &At,
    problems: &mut Problems,
) -> Option<&'a Map<String, Value>> {
    const KEYS: [&str; 3] = ["format", "source", "tables"];
    problems.ok(&at.field("format"), document.get("format").map_or(Ok(()), check_format))?;
    problems.ok(&at.field("source"), document.get("source").map_or(Ok(()), |given| check_source(given, source)))?;
    for key in document.keys().filter(|key| !KEYS.contains(&key.as_str())).take(MOST_PROBLEMS) {
        let is_table = tables.contains(&key.as_str());
        problems.add(
            at,
            if is_table { format!("put table {key} under a `tables:` key") } else { unknown("key", key, &KEYS) },
        );
    }
    problems.ok(&at.field("tables"), keys_of(document.get("tables").filter(|tables| !tables.is_null())?))
}

fn check_format(given: &Value) -> Result<(), String> {
    match whole_number(given) {
        Some(format) if (1..=FORMAT_VERSION.into()).contains(&format) => Ok(()),
        Some(format @ 1..) => {
            Err(format!("format {format} is newer than this romdelve reads ({FORMAT_VERSION}); update romdelve"))
        }
        _ => Err(format!("{} is not a format; write {FORMAT_VERSION}", shown(given))),
    }
}

/// Another MD5 is no fault: edits stay good for an image that other edits have changed.
fn check_source(given: &Value, source: &Source) -> Result<(), String> {
    const KEYS: [&str; 4] = ["game", "release", "md5", "verified"];
    let given = keys_of(given)?;
    if let Some(key) = given.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(unknown("key", key, &KEYS));
    }
    for (key, here) in [("game", &source.game), ("release", &source.release)] {
        if let Some(there) =
            given.get(key).filter(|there| !there.as_str().is_some_and(|it| it.eq_ignore_ascii_case(here)))
        {
            return Err(format!(
                "these edits are for {key} {}, but the image is \"{here}\", where ids and values may differ; \
                 use that {key}, or remove `source` to apply them anyway",
                shown(there)
            ));
        }
    }
    Ok(())
}
