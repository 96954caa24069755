//! Finding the row that an edit means, by the names in the image and those that the edits themselves give.

use std::collections::BTreeMap;

use serde_json::Value;

use super::added::LIKE;
use super::given::Given;
use super::value::{shown, text_of, whole_number};
use crate::table::{self, Names, Ref, Shape, with_id};

pub(super) struct Directory<'a> {
    pub names: &'a Names<'a>,
    /// As [`Editable::menu_labels`](super::Editable::menu_labels).
    pub menu_labels: &'a [(&'a str, &'a str)],
    /// The rows that the edits rename, by the table that stores the name and by id.
    renamed: BTreeMap<&'a str, BTreeMap<u16, Ref>>,
    /// All the rows of each table that the edits may add to.
    lengthened: BTreeMap<&'a str, Vec<Ref>>,
}

impl<'a> Directory<'a> {
    pub fn new(names: &'a Names<'a>, menu_labels: &'a [(&'a str, &'a str)]) -> Self {
        Self { names, menu_labels, renamed: BTreeMap::new(), lengthened: BTreeMap::new() }
    }

    /// Learns of the rows that the edits rename or add.
    pub fn learn(&mut self, given: &[Given]) {
        for Given { table, rows, .. } in given {
            let name = table.name();
            if *table.shape().part("name") == Shape::Text {
                for new in rows.iter().filter_map(|row| renaming(name, row, self.names)) {
                    self.renamed.entry(name).or_default().insert(new.id, new);
                }
            }
            let store = table.reader.store(self.names).ok().flatten();
            let takes_new_rows = store.is_some_and(|store| store.highest_id().is_some());
            if takes_new_rows {
                let added: Vec<Ref> = rows.iter().filter_map(|row| self.addition(name, row)).collect();
                let all = self.lengthened.entry(name).or_insert_with(|| self.names.all(name).to_vec());
                all.extend(added);
                all.sort_by_key(|row| row.id);
                all.dedup_by_key(|row| row.id);
            }
        }
    }

    /// The id and the name of `row`, if its id is past those of `table`.
    fn addition(&self, table: &str, row: &Value) -> Option<Ref> {
        let id = whole_number(row.get("id")?)?.try_into().ok()?;
        if id <= self.names.all(table).last()?.id {
            return None;
        }
        let name_of_model = || Some(self.find_old(table, row.get(LIKE)?).ok()?.name);
        let name = row["name"].as_str().map(str::to_owned).or_else(name_of_model);
        Some(Ref::new(id, name.unwrap_or_default()))
    }

    /// Every row of `table` under its old name, and those that the edits add.
    pub fn rows(&self, table: &str) -> &[Ref] {
        self.lengthened.get(table).map_or_else(|| self.names.all(table), Vec::as_slice)
    }

    /// Whether the edits add a row that is not among `names`.
    pub fn has_more_rows_than(&self, names: &Names) -> bool {
        self.lengthened.iter().any(|(table, rows)| rows.len() > names.all(table).len())
    }

    /// The table whose names stand for the ids of `table`: its own, unless its rows belong to another table's.
    pub fn namesake(&self, table: &'a str) -> &'a str {
        let Some(shape) = self.names.table(table).map(|table| table.shape()) else { return table };
        match (shape.part("name"), shape.part("id")) {
            (Shape::NameOf(other), _) | (_, Shape::Id { table: other, .. }) => other,
            _ => table,
        }
    }

    pub fn has_names(&self, table: &str) -> bool {
        self.names.all(table).iter().any(|row| !row.name.is_empty())
    }

    /// The rows of `table` that the edits rename, there or in the table that stores its names.
    fn renamed(&self, table: &str) -> Option<&BTreeMap<u16, Ref>> {
        let table = self.names.table(table)?.name();
        match self.namesake(table) {
            other if other != table => self.renamed(other),
            _ => self.renamed.get(table),
        }
    }

    /// The row under the name that it has after the edits.
    fn after_edits<'r>(&'r self, table: &str, row: &'r Ref) -> &'r Ref {
        self.renamed(table).and_then(|renamed| renamed.get(&row.id)).unwrap_or(row)
    }

    /// Whether `name` is the row's old name or its new one.
    fn is_called(&self, table: &str, id: u16, name: &str) -> bool {
        with_id(self.rows(table), id).is_some_and(|row| row.has_name(name) || self.is_still_called(table, row, name))
    }

    pub fn is_still_called(&self, table: &str, row: &Ref, name: &str) -> bool {
        self.after_edits(table, row).has_name(name)
    }

    /// The row that an id or a name means. A new name comes before an old one.
    pub fn find(&self, table: &str, wanted: &Value) -> Result<Ref, String> {
        self.find_among(self.rows(table), table, wanted)
    }

    /// As [`Self::find`], among the rows that the image has.
    pub fn find_old(&self, table: &str, wanted: &Value) -> Result<Ref, String> {
        self.find_among(self.names.all(table), table, wanted)
    }

    fn find_among(&self, rows: &[Ref], table: &str, wanted: &Value) -> Result<Ref, String> {
        let id = whole_number(wanted);
        if let Some(row) = id.and_then(|id| with_id(rows, id.try_into().ok()?)) {
            return Ok(row.clone());
        }
        let noun = Names::noun(table);
        let wanted = match (id, wanted) {
            (Some(id), _) => id.to_string(),
            (_, Value::String(name)) => name.clone(),
            _ => return Err(format!("{} is not the id or the name of any {noun}", shown(wanted))),
        };
        let found = if self.renamed(table).is_some_and(|new| new.values().any(|row| row.has_name(&wanted))) {
            let renamed: Vec<Ref> = rows.iter().map(|row| self.after_edits(table, row).clone()).collect();
            table::find(&noun, &renamed, &wanted).cloned()
        } else {
            table::find(&noun, rows, &wanted).cloned()
        };
        found.map_err(|error| error.to_string())
    }

    /// The row that `{id, name}` means. If they disagree, the one that differs from the `old` ref was meant.
    pub fn find_pair(&self, table: &str, id: &Value, name: &Value, old: Option<&Ref>) -> Result<Ref, String> {
        let name_text = text_of(name)?;
        let number = whole_number(id).and_then(|id| u16::try_from(id).ok());
        if number.is_some_and(|number| self.is_called(table, number, name_text))
            || old.is_some_and(|old| self.is_called(table, old.id, name_text))
        {
            return self.find(table, id);
        }
        if old.is_some_and(|old| Some(old.id) == number) {
            return self.find(table, name);
        }
        let Ref { id, name: its_name } = self.find(table, id)?;
        let (noun, name) = (Names::noun(table), shown(name));
        Err(format!("the id and the name disagree: {noun} {id} is {its_name:?}, not {name}; give only one"))
    }
}

/// The row under its new name, if `row` gives it one.
fn renaming(table: &str, row: &Value, names: &Names) -> Option<Ref> {
    let (id, name) = (row.get("id")?, row.get("name")?.as_str()?);
    let old = match whole_number(id) {
        Some(id) => names.get(table, id.try_into().ok()?)?,
        None => names.all(table).iter().find(|old| id.as_str().is_some_and(|id| old.has_name(id)))?,
    };
    (old.name != name).then(|| Ref::new(old.id, name))
}
