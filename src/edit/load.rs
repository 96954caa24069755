//! The first stage: finding the files of edits, and reading from each its base and the rows that it gives.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use super::base::{Base, Bases};
use super::document;
use super::sheet::{self, Cells, Line, Sheet, Worksheet};
use super::value::keys_of;
use crate::diagnostic::{At, Diagnostics, quoted};
use crate::io::input::{self, Input};
use crate::io::{xlsx, yaml};
use crate::table::finder::{SPACE_AFTER_COLON, unknown};
use crate::table::{Ref, Shape, Table, plain_name};
use crate::{Error, Result};

/// A file may give this many rows for any table, so that each row that is too many gets its own message.
const ROWS_ALWAYS_READ: usize = 8000;
/// How many files and folders are looked at within a folder of edits.
const MOST_ENTRIES: usize = 10_000;
/// The words by which people mark a copy that they only keep.
const BACKUP_WORDS: [&str; 3] = ["backup", "backups", "bak"];
const EARLIER_WORDS: [&str; 3] = ["old", "orig", "original"];

/// Changes to a game's tables, as YAML, CSV or a workbook in the shape that `extract` writes. See [`Lufia2::with_edits`].
///
/// [`Lufia2::with_edits`]: crate::games::lufia2::Lufia2::with_edits
#[derive(Debug, Clone, Default)]
pub struct Edits {
    files: Vec<File>,
    /// Names that these edits may use for rows that have none, each after its table's.
    pub(crate) labels: Vec<(&'static str, Ref)>,
}

#[derive(Debug, Clone)]
struct File {
    name: PathBuf,
    content: Content,
    /// A folder may also hold files that have nothing to do with the game.
    is_in_folder: bool,
}

/// What a file holds, or why it could not be read.
#[derive(Debug, Clone)]
enum Content {
    Document(Result<Value, String>),
    Sheet(Result<String, String>),
    Workbook(Result<Vec<Worksheet>, String>),
    /// It is not read, since it lies in this folder of backups.
    Backup(PathBuf),
}

/// What a file's ending says that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// JSON is YAML too.
    Document,
    Sheet,
    /// Excel gives this ending to a sheet with tabs.
    Text,
    Workbook,
    /// One in a format that is not read.
    OtherWorkbook,
    /// It is read as a folder would be.
    Archive,
    Patch,
    Other,
}

impl Kind {
    fn of(file: &Path) -> Self {
        match file.extension().and_then(OsStr::to_str).unwrap_or_default().to_ascii_lowercase().as_str() {
            "yaml" | "yml" | "json" => Self::Document,
            "csv" | "tsv" => Self::Sheet,
            "txt" => Self::Text,
            "xlsx" | "xlsm" => Self::Workbook,
            "xls" | "xlsb" | "ods" | "numbers" => Self::OtherWorkbook,
            "zip" | "7z" => Self::Archive,
            "ips" | "bps" => Self::Patch,
            _ => Self::Other,
        }
    }
}

impl Edits {
    /// Reads files, and the YAML, JSON, sheets and workbooks in a folder and in the folders within it.
    ///
    /// What is wrong within them is reported when they are applied, all together.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut edits = Self::default();
        for path in paths.iter().map(AsRef::as_ref) {
            for name in Self::files(path)? {
                let bytes = match input::read(&name, yaml::LIMIT) {
                    Err(error @ Error::Read { .. }) => return Err(error),
                    bytes => bytes,
                };
                match bytes {
                    Ok(content) => edits.add_found(name, &content, path),
                    Err(error) => edits.files.push(File::new(name, Err(error.to_string()), path.is_dir())),
                }
            }
        }
        Ok(edits)
    }

    /// Edits that are in no file. Messages call them `edits`.
    pub fn from_yaml(text: &str) -> Self {
        Self { files: vec![File::new("edits".into(), Ok(text.as_bytes()), false)], labels: Vec::new() }
    }

    /// Edits to `table` that are in no file. Messages call them as that table's file would be called.
    pub fn from_csv(table: &str, text: &str) -> Self {
        Self { files: vec![File::new(format!("{table}.csv").into(), Ok(text.as_bytes()), false)], labels: Vec::new() }
    }

    /// Adds the content of a file, as if that had been read. Its name says whether it is a sheet, and for which table.
    pub fn add(&mut self, name: impl Into<PathBuf>, content: &[u8]) {
        let name = name.into();
        self.add_found(name.clone(), content, &name);
    }

    /// The same for a file that is `given`, or that was found in the folder which is.
    pub(crate) fn add_found(&mut self, name: PathBuf, content: &[u8], given: &Path) {
        match (Kind::of(&name) == Kind::Archive).then(|| unpacked(content)) {
            None => self.files.push(File::found(name, content, given)),
            Some(Ok(entries)) => {
                self.files.extend(entries.iter().map(|(entry, content)| File::found(name.join(entry), content, &name)))
            }
            Some(Err(error)) => self.files.push(File::new(name, Err(error.to_string()), false)),
        }
    }

    /// Whether `text` has the headings of a table's sheet.
    pub(crate) fn is_sheet(text: &str) -> bool {
        Cells::Csv(text).have_headings()
    }

    /// Whether a file in a folder of edits is looked at.
    pub(crate) fn may_be(file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // Excel marks a file that it has open with one whose name starts so.
        let is_ignored = name.ends_with(".schema.json") || name.starts_with("~$");
        !is_ignored && !matches!(Kind::of(file), Kind::Archive | Kind::Patch | Kind::Other)
    }

    /// The files that [`Edits::read`] reads for `path`, which output must not replace.
    pub fn files(path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let path = path.as_ref();
        if !path.is_dir() {
            return Ok(vec![path.to_owned()]);
        }
        let files = files_within(path)?;
        if files.is_empty() {
            return Err(Error::invalid(
                "folder of edits",
                path.display(),
                "it holds no .yaml, .yml, .json, .csv or .xlsx file",
            ));
        }
        Ok(files)
    }
}

/// The entries of an archive that may be edits, in a folder's order.
fn unpacked(archive: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
    let is_wanted = |name: &str, _| Edits::may_be(name.as_ref()) && !input::is_hidden(name.as_ref());
    let mut entries = match Input::from_bytes(archive.to_vec())? {
        Input::Archive(mut archive) => archive.entries(&is_wanted)?,
        Input::Single(_) => Vec::new(),
    };
    if !(1..=MOST_ENTRIES).contains(&entries.len()) {
        let allowed = format!("it must hold from 1 to {MOST_ENTRIES} .yaml, .yml, .json, .csv or .xlsx files");
        return Err(Error::invalid("an archive of", format!("{} files of edits", entries.len()), allowed));
    }
    entries.sort_by(|(one, _), (other, _)| input::folder_order(one.as_ref(), other.as_ref()));
    Ok(entries)
}

/// The files in `root` and its folders that may be edits.
fn files_within(root: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut folders, mut count) = (Vec::new(), vec![root.to_owned()], 0);
    // A link may lead to a folder that has been read already.
    let mut seen = BTreeSet::new();
    while let Some(folder) = folders.pop() {
        if !seen.insert(folder.canonicalize().unwrap_or(folder.clone())) {
            continue;
        }
        let entries = input::entries_in(&folder)?;
        count += entries.len();
        if count > MOST_ENTRIES {
            let cure = format!("it holds over {MOST_ENTRIES} files; give the folder that has only the edits");
            return Err(Error::invalid("folder of edits", root.display(), cure));
        }
        let (inner, plain): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.is_dir());
        folders.extend(inner.into_iter().rev());
        files.extend(plain.into_iter().filter(|file| Edits::may_be(file)));
    }
    Ok(files)
}

fn is_backup(path: &Path) -> bool {
    words_of(path).any(is_backup_word)
}

fn is_backup_word(word: &str) -> bool {
    is_among(word, &BACKUP_WORDS) || is_among(word, &EARLIER_WORDS)
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn words_of(path: &Path) -> impl Iterator<Item = &str> {
    stem_of(path).split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

fn stem_of(file: &Path) -> &str {
    file.file_stem().and_then(OsStr::to_str).unwrap_or_default()
}

impl File {
    fn new(name: PathBuf, bytes: Result<&[u8], String>, is_in_folder: bool) -> Self {
        let text = || input::text(bytes.clone()?).map(String::from).map_err(|error| error.to_string());
        let content = match Kind::of(&name) {
            Kind::Sheet => Content::Sheet(text()),
            Kind::Text if is_in_folder || text().is_ok_and(|text| Edits::is_sheet(&text)) => Content::Sheet(text()),
            Kind::Workbook => Content::Workbook(bytes.and_then(sheet::read_workbook)),
            Kind::OtherWorkbook => Content::Workbook(Err(
                "a workbook in this format cannot be read; save it as .xlsx, and keep this file elsewhere".into(),
            )),
            Kind::Patch => Content::Document(Err("this is a patch, and not a file of edits".into())),
            _ => Content::Document(
                bytes.and_then(|bytes| yaml::read_marking_repeats(bytes).map_err(|error| error.to_string())),
            ),
        };
        Self { name, content, is_in_folder }
    }

    /// A file that is `given`, or that was found within the folder or the archive which is.
    fn found(name: PathBuf, content: &[u8], given: &Path) -> Self {
        let within = name.ancestors().skip(1).take_while(|folder| folder.starts_with(given) && *folder != given);
        if let Some(folder) = within.filter(|folder| is_backup(folder)).last().map(Path::to_owned) {
            return Self { name, content: Content::Backup(folder), is_in_folder: true };
        }
        let size = input::check_size(content.len() as u64, yaml::LIMIT);
        let is_in_folder = name != given;
        Self::new(name, size.map(|()| content).map_err(|error| error.to_string()), is_in_folder)
    }

    fn backup_folder(&self) -> Option<&Path> {
        if let Content::Backup(folder) = &self.content { Some(folder) } else { None }
    }

    /// The table that a sheet's name says it is for. Browsers, file managers and Google Sheets add to the name, as in
    /// `monsters (1)`, `monsters - Copy`, `Copy of monsters` and `My hack - monsters`.
    fn table(&self, tables: &[Table]) -> Option<&'static str> {
        let called = |name: &str| tables.iter().find(|table| table.is_called(name)).map(Table::name);
        let stem = stem_of(&self.name).to_lowercase();
        let bare = |part: &str| {
            let unnumbered = part.trim_end_matches(|end: char| end.is_ascii_digit() || " ()-".contains(end));
            called(part).or(called(unnumbered.trim_start_matches("copy of ").trim_end_matches(" copy")))
        };
        called(&stem).or_else(|| stem.rsplit(" - ").find_map(bare))
    }

    /// Whether it is a file in a folder that was not meant as edits: a readme, a backup, or a sheet of something else.
    fn is_stray(&self, tables: &[Table]) -> bool {
        let Content::Sheet(text) = &self.content else { return false };
        let text = text.as_deref().unwrap_or_default();
        let is_for_people = |table| text.lines().next() == Some(table) && !Cells::Csv(text).have_headings();
        self.is_in_folder
            && match self.table(tables) {
                Some(table) => is_for_people(table),
                None => is_backup(&self.name) || !Cells::Csv(text).have_headings(),
            }
    }
}

/// The rows that one file gives for one table.
pub(super) struct Given<'a> {
    pub at: At<'a>,
    pub table: &'static str,
    pub base: Base,
    /// The ids of the rows that ask for the next one, by their places among the entries.
    pub new_ids: BTreeMap<usize, u32>,
    rows: GivenRows<'a>,
}

enum GivenRows<'a> {
    Document(&'a [Value]),
    Sheet(Sheet),
}

impl Edits {
    pub(super) fn load(&self, bases: &Bases, problems: &Diagnostics) -> Vec<Given<'_>> {
        let tables = bases.target().names.tables();
        let backups = BTreeSet::from_iter(self.files.iter().filter_map(File::backup_folder));
        for folder in backups {
            // In `old-cave`, "old" may be meant of the cave.
            let is_certain = |word: &str| is_among(word, &BACKUP_WORDS);
            if words_of(folder).last().is_some_and(is_backup_word) || words_of(folder).any(is_certain) {
                problems.note(&At::file(folder), "skipped, since its name marks it as a backup");
            } else {
                let cure = "call it `backup` to have it skipped, or else rename it without that word";
                problems.add(&At::file(folder), format!("a word of its name may mark it as a backup; {cure}"));
            }
        }
        let current = self.files.iter().filter(|file| file.backup_folder().is_none());
        let (strays, files): (Vec<&File>, Vec<&File>) = current.partition(|file| file.is_stray(tables));
        for stray in &strays {
            let at = At::file(&stray.name);
            if files.is_empty() {
                problems.add(&at, "it is no sheet of a table, and its folder has no .yaml, .json or other .csv file");
            } else if Kind::of(&stray.name) == Kind::Sheet || stray.table(tables).is_some() {
                problems.note(&at, "skipped, since it is no sheet of a table");
            }
        }
        let mut given = Vec::new();
        for file in files {
            let at = At::file(&file.name);
            match &file.content {
                Content::Document(Ok(document)) => given.extend(load_document(at, document, bases, problems)),
                Content::Sheet(Ok(text)) => match file.table(tables) {
                    Some(table) => given.extend(load_sheet(at, table, Cells::Csv(text), bases, problems)),
                    None => problems.add(&at, names_no_table(stem_of(at.file), tables)),
                },
                Content::Workbook(Ok(sheets)) => given.extend(load_workbook(at, sheets, bases, problems)),
                Content::Backup(_) => {}
                Content::Document(Err(problem)) | Content::Sheet(Err(problem)) | Content::Workbook(Err(problem)) => {
                    problems.add(&at, problem)
                }
            }
        }
        given
    }
}

fn load_document<'a>(at: At<'a>, document: &'a Value, bases: &Bases, problems: &Diagnostics) -> Vec<Given<'a>> {
    let Some((base, lists)) = document::open(&at, document, bases, problems) else { return Vec::new() };
    let mut given = Vec::new();
    for (table, rows) in lists {
        let at = at.table(table);
        if rows.len() > ROWS_ALWAYS_READ && rows.len() > most_rows(table, bases) {
            problems.add(&at, format!("the list has {} rows, more than the table; give each row once", rows.len()));
        } else {
            given.push(Given { at, table, base, new_ids: BTreeMap::new(), rows: GivenRows::Document(rows) });
        }
    }
    given
}

fn load_workbook<'a>(at: At<'a>, sheets: &[Worksheet], bases: &Bases, problems: &Diagnostics) -> Vec<Given<'a>> {
    let tables = bases.target().names.tables();
    let mut given = Vec::new();
    for Worksheet { name, lines } in sheets.iter().filter(|sheet| !sheet.lines.is_empty()) {
        let cells = Cells::Worksheet(lines);
        match tables.iter().find(|table| plain_name(&xlsx::sheet_name(table.name())) == plain_name(name)) {
            Some(table) => given.extend(load_sheet(at, table.name(), cells, bases, problems)),
            None if cells.have_headings() => {
                let cure = "a sheet of your own needs a # before its name";
                problems.add(&at, format!("{} ({cure})", names_no_table(name, tables)));
            }
            None => problems.note(&at, format!("sheet {} is skipped, since it is no table's", quoted(name))),
        }
    }
    if given.is_empty() && problems.count() == 0 {
        problems.add(&at, "none of its sheets has a table's name and the heading `id`");
    }
    given
}

fn names_no_table(name: &str, tables: &[Table]) -> String {
    let unknown = unknown("table", name, &Vec::from_iter(tables.iter().map(Table::name)));
    format!("a sheet's name must say which table it is for: {unknown}")
}

fn load_sheet<'a>(
    at: At<'a>,
    table: &'static str,
    cells: Cells,
    bases: &Bases,
    problems: &Diagnostics,
) -> Option<Given<'a>> {
    let at = at.table(table);
    let mut limit = None;
    let mut is_too_many =
        |count| count > ROWS_ALWAYS_READ && count > *limit.get_or_insert_with(|| most_rows(table, bases));
    let sheet = Sheet::read(&at, cells, table, bases.target(), &mut is_too_many, problems)?;
    let base = sheet.base(&at, table, bases, problems)?;
    Some(Given { at, table, base, new_ids: BTreeMap::new(), rows: GivenRows::Sheet(sheet) })
}

/// The most rows that `table` has in any of the images.
fn most_rows(table: &str, bases: &Bases) -> usize {
    let counts = bases.images.iter().filter_map(|image| Some(image.snapshot(table).ok()?.ids.len()));
    counts.max().unwrap_or(0)
}

/// One row as a file gives it.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    form: Form<'a>,
    /// The id that it has been given in place of `new`.
    new_id: Option<u32>,
}

#[derive(Clone, Copy)]
enum Form<'a> {
    /// With its place in its list, from 1.
    Map(usize, &'a Value),
    Line(&'a Sheet, &'a Line),
}

impl Given<'_> {
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let forms: Box<dyn Iterator<Item = Form>> = match &self.rows {
            GivenRows::Document(rows) => Box::new((1..).zip(*rows).map(|(number, row)| Form::Map(number, row))),
            GivenRows::Sheet(sheet) => Box::new(sheet.lines.iter().map(move |line| Form::Line(sheet, line))),
        };
        forms.enumerate().map(|(index, form)| Entry { form, new_id: self.new_ids.get(&index).copied() })
    }
}

impl<'a> Entry<'a> {
    /// How a message names it before its id is known.
    pub fn label(self) -> String {
        match self.form {
            Form::Map(number, _) => format!("entry {number} of the list"),
            Form::Line(_, line) => format!("line {}", line.number),
        }
    }

    /// The key that says which row it is, and what it says. That is `id`, or else `stand_in`.
    pub fn id(self, stand_in: Option<&'static str>) -> Result<(&'static str, Value), String> {
        if let Some(id) = self.new_id {
            return Ok(("id", id.into()));
        }
        let fields = match self.form {
            Form::Map(_, fields) => keys_of(fields)?,
            Form::Line(sheet, line) => return Ok(("id", sheet.id(line)?)),
        };
        match std::iter::once("id").chain(stand_in).find_map(|key| Some((key, fields.get(key)?.clone()))) {
            Some(found) => Ok(found),
            None if fields.keys().any(|key| key.starts_with("id:")) => {
                Err(format!("it has no `id`; {SPACE_AFTER_COLON}"))
            }
            None => Err("it has no `id` to say which row it is".to_owned()),
        }
    }

    /// What it gives for a key that holds one plain value.
    pub fn plain(self, key: &str) -> Option<Value> {
        match self.form {
            Form::Map(_, fields) => fields.get(key).cloned(),
            Form::Line(sheet, line) => sheet.text(line, key).map(Value::from),
        }
    }

    /// Its fields, of which those that are as in the `old` row may be left out.
    pub fn fields(self, at: &At, shape: &Shape, old: &Value, problems: &Diagnostics) -> Cow<'a, Map<String, Value>> {
        match self.form {
            Form::Map(_, fields) => fields.as_object().map(Cow::Borrowed).unwrap_or_default(),
            Form::Line(sheet, line) => Cow::Owned(sheet.fields(at, line, shape, old, problems)),
        }
    }
}
