//! The names that ride along with ids.

use std::cell::OnceCell;

use super::{Ref, Table, with_id};

/// A game's tables, and the names of their rows. Each table's are read when they are first needed.
pub(crate) struct Names<'game> {
    tables: Vec<Table<'game>>,
    lists: Vec<OnceCell<Vec<Ref>>>,
}

impl<'game> Names<'game> {
    pub fn new(tables: Vec<Table<'game>>) -> Self {
        Self { lists: vec![OnceCell::new(); tables.len()], tables }
    }

    pub fn tables(&self) -> &[Table<'game>] {
        &self.tables
    }

    pub fn table(&self, name: &str) -> Option<&Table<'game>> {
        self.tables.iter().find(|table| table.name() == name)
    }

    /// Every row of `table`, in the order of the ids.
    pub fn all(&self, table: &str) -> &[Ref] {
        let found = self.tables.iter().zip(&self.lists).find(|(other, _)| other.name() == table);
        found.map_or(&[], |(table, list)| list.get_or_init(|| table.reader.names()))
    }

    pub fn get(&self, table: &str, id: u16) -> Option<&Ref> {
        with_id(self.all(table), id)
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
