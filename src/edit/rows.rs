//! Which row each entry in the files means.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use serde_json::{Map, Value};

use super::directory::Directory;
use super::given::Given;
use super::problems::{At, Problems};
use super::suggestion::SPACE_AFTER_COLON;
use super::value::{keys_of, shown, whole_number};
use crate::table::Table;

type GivenFields<'a> = Cow<'a, Map<String, Value>>;

/// All that the files say about one row.
pub(super) struct RowEdit<'a> {
    pub table: &'a Table<'a>,
    pub id: u32,
    /// The fields that each file gives; never empty.
    parts: Vec<(&'a Path, GivenFields<'a>)>,
}

impl<'a> RowEdit<'a> {
    fn at(&self, file: &'a Path) -> At<'a> {
        At::file(file).table(self.table.name()).row(self.id)
    }

    pub fn first_file(&self) -> &'a Path {
        self.parts[0].0
    }

    pub fn first_at(&self) -> At<'a> {
        self.at(self.first_file())
    }

    /// Each key but `id` with its value, and where it is given.
    pub fn fields(&self) -> impl Iterator<Item = (At<'a>, &str, &Value)> {
        self.parts.iter().flat_map(move |(file, fields)| {
            let fields = fields.iter().filter(|(key, _)| *key != "id");
            fields.map(move |(key, value)| (self.at(file), key.as_str(), value))
        })
    }

    /// Several files may change one row, as long as they do not disagree about a field.
    fn add(&mut self, file: &'a Path, fields: GivenFields<'a>, problems: &mut Problems) {
        if self.parts.last().is_some_and(|(last, _)| std::ptr::eq(*last, file)) {
            return problems.add(&self.at(file), "duplicate row: the file gives it twice; merge the two");
        }
        for (key, value) in fields.iter().filter(|(key, _)| *key != "id") {
            let earlier = self.parts.iter().find_map(|(other, earlier)| Some((other, earlier.get(key)?)));
            if let Some((other, _)) = earlier.filter(|(_, earlier)| *earlier != value) {
                let problem = format!("duplicate row: {} gives this field another value; keep one", other.display());
                problems.add(&self.at(file).field(key), problem);
            }
        }
        self.parts.push((file, fields));
    }
}

/// The rows that are edited, by table and id.
pub(super) fn identify<'a>(given: &'a [Given<'a>], directory: &Directory, problems: &mut Problems) -> Vec<RowEdit<'a>> {
    let mut rows = BTreeMap::new();
    let entries = given.iter().flat_map(|given| (1..).zip(given.rows.iter()).map(move |entry| (given, entry)));
    for (&Given { file, table, .. }, (entry, fields)) in entries {
        if problems.is_full() {
            break;
        }
        let found = id_of(table, fields, directory).map_err(|problem| format!("entry {entry} of the list: {problem}"));
        if let Some((id, fields)) = problems.ok(&At::file(file).table(table.name()), found) {
            let row = rows.entry((table.name(), id)).or_insert(RowEdit { table, id, parts: Vec::new() });
            row.add(file, fields, problems);
        }
    }
    rows.into_values().collect()
}

/// A row is given by its `id`. Where rows have names, that may be a name, or `name` may stand in for it.
fn id_of<'a>(table: &Table, fields: &'a Value, directory: &Directory) -> Result<(u32, GivenFields<'a>), String> {
    let mut fields = Cow::Borrowed(keys_of(fields)?);
    if let Some(id) = fields.get("id").and_then(whole_number).and_then(|id| id.try_into().ok()) {
        return Ok((id, fields));
    }
    let named = Some(directory.namesake(table.name())).filter(|named| directory.has_names(named));
    let row = match (fields.get("id"), named) {
        (Some(name), Some(named)) if name.is_string() => directory.find(named, name)?,
        (Some(other), _) => return Err(format!("{} is not an id", shown(other))),
        (None, Some(named)) if fields.contains_key("name") => {
            directory.find(named, &fields.to_mut().shift_remove("name").unwrap_or_default())?
        }
        (None, _) if fields.keys().any(|key| key.starts_with("id:")) => {
            return Err(format!("it has no `id`; {SPACE_AFTER_COLON}"));
        }
        (None, _) => return Err("it has no `id` to say which row it is".to_owned()),
    };
    Ok((row.id.into(), fields))
}

pub(super) fn no_such_row(mut ids: impl DoubleEndedIterator<Item = impl Display>) -> String {
    let range = ids.next().zip(ids.next_back()).map(|(first, last)| format!(" (its ids go from {first} to {last})"));
    format!("the table has no such row{}", range.unwrap_or_default())
}
