//! The names that ride along with ids.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::{Ref, Shape, Table, find, with_id};
use crate::{Result, number};

/// A game's tables, and the names of their rows. Each table's are read when they are first needed.
pub(crate) struct Names<'game> {
    tables: Vec<Table<'game>>,
    lists: Vec<OnceCell<List>>,
}

/// The names in one table.
struct List {
    /// In the order of the ids. Those that edits will add come last.
    rows: Vec<Ref>,
    /// How many of them the image has.
    stored: usize,
    /// The stored rows by their folded names.
    by_name: OnceCell<HashMap<String, Vec<Ref>>>,
    /// The rows that edits will rename or add, by their new names.
    by_new_name: HashMap<String, Vec<Ref>>,
}

impl List {
    fn new(rows: Vec<Ref>) -> Self {
        Self { stored: rows.len(), rows, by_name: OnceCell::new(), by_new_name: HashMap::new() }
    }

    /// The rows that had this name before the edits or, if none had, those that get it.
    fn called(&self, name: &str) -> &[Ref] {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: HashMap<String, Vec<Ref>> = HashMap::new();
            for row in &self.rows[..self.stored] {
                by_name.entry(folded(&row.name)).or_default().push(row.clone());
            }
            by_name
        });
        let name = folded(name);
        by_name.get(&name).or(self.by_new_name.get(&name)).map_or(&[], Vec::as_slice)
    }
}

/// A name as [`Ref::has_name`] compares it.
fn folded(name: &str) -> String {
    name.trim().to_ascii_lowercase()
}

impl<'game> Names<'game> {
    pub fn new(tables: Vec<Table<'game>>) -> Self {
        Self { lists: tables.iter().map(|_| OnceCell::new()).collect(), tables }
    }

    pub fn tables(&self) -> &[Table<'game>] {
        &self.tables
    }

    pub fn table(&self, name: &str) -> Option<&Table<'game>> {
        self.tables.iter().find(|table| table.name() == name)
    }

    fn position(&self, table: &str) -> Option<usize> {
        self.tables.iter().position(|other| other.name() == table)
    }

    fn list(&self, table: &str) -> Option<&List> {
        let index = self.position(table)?;
        Some(self.lists[index].get_or_init(|| List::new(self.tables[index].reader.names())))
    }

    /// Every row of `table`, in the order of the ids.
    pub fn all(&self, table: &str) -> &[Ref] {
        self.list(table).map_or(&[], |list| &list.rows)
    }

    pub fn get(&self, table: &str, id: u16) -> Option<&Ref> {
        with_id(self.all(table), id)
    }

    /// A reference to a row that must exist.
    pub fn refer(&self, table: &str, id: u16) -> Result<Ref, String> {
        self.get(table, id).cloned().ok_or_else(|| Self::missing(table, id))
    }

    pub fn missing(table: &str, id: u16) -> String {
        format!("it refers to {} {id}, which does not exist", Self::noun(table))
    }

    /// The one row of `table` that `wanted` means: an id, or a name in any letter case.
    pub fn look_up(&self, table: &str, wanted: &str) -> Option<&Ref> {
        let by_id = number::parse(wanted).ok().and_then(|id| self.get(table, id));
        by_id.or_else(|| match self.list(table)?.called(wanted) {
            [only] => Some(only),
            _ => None,
        })
    }

    /// As [`Self::look_up`], with an error that lists the candidates.
    pub fn find(&self, table: &str, wanted: &str) -> Result<&Ref> {
        if let Some(row) = self.look_up(table, wanted) {
            return Ok(row);
        }
        let namesakes = self.list(table).map(|list| list.called(wanted)).filter(|rows| !rows.is_empty());
        find(&Self::noun(table), namesakes.unwrap_or(self.all(table)), wanted)
    }

    /// Whether `name` is that of the row `id`, in the image or after the edits.
    pub fn is_called(&self, table: &str, id: u16, name: &str) -> bool {
        let renamed = || self.list(table).and_then(|list| list.by_new_name.get(&folded(name)));
        self.get(table, id).is_some_and(|row| row.has_name(name))
            || renamed().is_some_and(|rows| rows.iter().any(|row| row.id == id))
    }

    /// Makes known a row that edits will rename or add. A name that is in use keeps its meaning.
    pub fn announce(&mut self, table: &str, row: Ref) {
        let Some(index) = self.list(table).and(self.position(table)) else { return };
        let Some(list) = self.lists[index].get_mut() else { return };
        if let Err(place) = list.rows.binary_search_by_key(&row.id, |other| other.id)
            && place >= list.stored
        {
            list.rows.insert(place, row.clone());
        }
        let namesakes = list.by_new_name.entry(folded(&row.name)).or_default();
        if namesakes.last() != Some(&row) {
            namesakes.push(row);
        }
    }

    /// The table whose names stand for the ids of `table`: its own, unless its rows belong to another table's.
    pub fn namesake<'a>(&'a self, table: &'a str) -> &'a str {
        let Some(shape) = self.table(table).map(|table| table.shape()) else { return table };
        match (shape.part("name"), shape.part("id")) {
            (Shape::NameOf(other), _) | (_, Shape::Id { table: other, .. }) => other,
            _ => table,
        }
    }

    pub fn has_names(&self, table: &str) -> bool {
        self.all(table).iter().any(|row| !row.name.is_empty())
    }

    /// What a message calls one row of `table`: an `ip attack` in `ip_attacks`.
    pub fn noun(table: &str) -> String {
        let singular = match table.strip_suffix("ies") {
            Some(stem) => format!("{stem}y"),
            None => table.strip_suffix('s').unwrap_or(table).to_owned(),
        };
        singular.replace('_', " ")
    }
}
