//! Files of edits: finding them and reading them.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::problems::At;
use super::value::shown;
use crate::{EditProblem, Error, Result, input, yaml};

/// JSON is YAML too, so what `extract --format json` wrote can be edited.
const ENDINGS: [&str; 3] = ["yaml", "yml", "json"];

/// Changes to a game's tables, as YAML in the shape that `extract` writes. See [`Lufia2::with_edits`].
///
/// [`Lufia2::with_edits`]: crate::games::lufia2::Lufia2::with_edits
#[derive(Debug, Clone, Default)]
pub struct Edits {
    /// Each document after the name of its file; or why it could not be read.
    pub(super) documents: Vec<(PathBuf, Result<Value, String>)>,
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
