//! Which row each entry in the files means.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Map, Value};

use super::file::GivenRow;
use super::problems::{At, Problems};
use super::refs::Directory;
use super::value::{SPACE_AFTER_COLON, keys_of, shown, whole_number};
use crate::games::lufia2::tables::{Kind, Names};
use crate::number;
use crate::table::Ref;

type GivenFields<'a> = Cow<'a, Map<String, Value>>;

/// All that the files say about one row.
pub(super) struct RowEdit<'a> {
    pub table: &'static str,
    pub id: u16,
    /// The fields that each file gives; never empty.
    pub parts: Vec<(&'a Path, GivenFields<'a>)>,
}

impl<'a> RowEdit<'a> {
    pub fn at(&self, file: &'a Path) -> At<'a> {
        At::file(file).table(self.table).row(self.id)
    }

    pub fn first_at(&self) -> At<'a> {
        self.at(self.parts[0].0)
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

/// The names that the edits give to rows, which refs in the same edits may use.
pub(super) fn renamed(given: &[GivenRow], names: &Names) -> BTreeMap<(Kind, u16), Ref> {
    let name_of = |row: &GivenRow| {
        let (kind, name) = (Kind::stored_in(row.table)?, row.fields.get("name")?.as_str()?);
        let old = match row.fields.get("id")? {
            Value::String(old) if number::parse::<u16>(old).is_err() => {
                names.all(kind).iter().find(|row| row.name.eq_ignore_ascii_case(old.trim()))?
            }
            id => names.get(kind, whole_number(id)?.try_into().ok()?)?,
        };
        (old.name != name).then(|| ((kind, old.id), Ref::new(old.id, name)))
    };
    given.iter().filter_map(name_of).collect()
}

pub(super) fn identify<'a>(given: &[GivenRow<'a>], directory: &Directory, problems: &mut Problems) -> Vec<RowEdit<'a>> {
    let mut rows = BTreeMap::new();
    for &GivenRow { file, table, entry, fields } in given {
        if problems.is_full() {
            break;
        }
        let found = id_of(table, fields, directory).map_err(|problem| format!("entry {entry} of the list: {problem}"));
        if let Some((id, fields)) = problems.ok(&At::file(file).table(table), found) {
            rows.entry((table, id)).or_insert(RowEdit { table, id, parts: Vec::new() }).add(file, fields, problems);
        }
    }
    rows.into_values().collect()
}

/// A row is given by its `id`. Where rows have names, that may be a name, or `name` may stand in for it.
fn id_of<'a>(table: &str, fields: &'a Value, directory: &Directory) -> Result<(u16, GivenFields<'a>), String> {
    let mut fields = Cow::Borrowed(keys_of(fields)?);
    let number = fields.get("id").and_then(whole_number).and_then(|id| u16::try_from(id).ok());
    let id = match (number, fields.get("id"), Kind::named_in(table)) {
        (Some(id), ..) => id,
        (None, Some(name), Some(kind)) if name.is_string() => directory.find(kind, name)?.id,
        (None, Some(other), _) => return Err(format!("{} is not an id", shown(other))),
        (None, None, Some(kind)) if fields.contains_key("name") => {
            directory.find(kind, &fields.to_mut().shift_remove("name").unwrap_or_default())?.id
        }
        (None, None, _) if fields.keys().any(|key| key.starts_with("id:")) => {
            return Err(format!("it has no `id`; {SPACE_AFTER_COLON}"));
        }
        (None, None, _) => return Err("it has no `id` to say which row it is".to_owned()),
    };
    Ok((id, fields))
}
