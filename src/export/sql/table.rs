//! The statements that make one SQL table and fill it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::layout::{Column, Content, Relation};
use super::quoting;

const INDENT: &str = "    ";

/// A game's table, as a foreign key sees it.
pub(super) struct Target<'layout> {
    name: &'layout str,
    pub ids: BTreeSet<i64>,
}

impl<'layout> Target<'layout> {
    pub fn new(relation: &'layout Relation) -> Self {
        Self { name: &relation.name, ids: BTreeSet::new() }
    }
}

/// A relation, with the rows that it and its lists have been given.
pub(super) struct Filled<'layout> {
    relation: &'layout Relation,
    inserts: String,
    /// For each of its links, the ids that the rows hold.
    linked_ids: Vec<BTreeSet<i64>>,
    lists: Vec<Filled<'layout>>,
}

impl<'layout> Filled<'layout> {
    pub fn new(relation: &'layout Relation) -> Self {
        let lists = relation.lists.iter().map(|(_, list)| Self::new(list)).collect();
        Self { relation, inserts: String::new(), linked_ids: vec![BTreeSet::new(); relation.links.len()], lists }
    }

    /// Adds `row` and the entries of its lists. `keys` are the values of its primary key, as SQL.
    pub fn insert(&mut self, keys: &str, row: &Value) {
        let Relation { name, columns, links, lists, .. } = self.relation;
        let cells: String = columns.iter().flat_map(|column| [", ".to_owned(), cell(column, row)]).collect();
        self.inserts += &format!("INSERT INTO {} VALUES ({keys}{cells});\n", quoting::name(name));
        for (link, ids) in links.iter().zip(&mut self.linked_ids) {
            ids.extend(follow(row, &link.path).as_i64());
        }
        for ((path, _), list) in lists.iter().zip(&mut self.lists) {
            for (key, entry) in entries(follow(row, path)) {
                list.insert(&format!("{keys}, {key}"), entry);
            }
        }
    }

    /// Writes the definition of this table, and those of its lists. For a list, `parent` is the table that holds it.
    pub fn write_definitions(&self, parent: Option<&Relation>, targets: &BTreeMap<&str, Target>, sql: &mut String) {
        let Relation { name, keys, columns, links, .. } = self.relation;
        let mut parts: Vec<String> =
            keys.iter().map(|key| format!("{} {} NOT NULL", quoting::name(&key.name), key.sql_type)).collect();
        parts.extend(columns.iter().map(definition));
        parts.push(format!("PRIMARY KEY ({})", quoting::names(keys.iter().map(|key| &key.name))));
        if let Some(parent) = parent {
            let outer_keys = keys[..parent.keys.len()].iter().map(|key| &key.name);
            let parents_keys = quoting::names(parent.keys.iter().map(|key| &key.name));
            parts.push(foreign_key(&quoting::names(outer_keys), &parent.name, &parents_keys));
        }

        let mut afterwards = String::new();
        for (link, ids) in links.iter().zip(&self.linked_ids) {
            let Some(target) = targets.get(link.table.as_str()) else { continue };
            let (column, full_name) = (quoting::name(&link.column), format!("{name}.{}", link.column));
            if let Some(missing) = ids.difference(&target.ids).next() {
                let remark = format!("{full_name} has no foreign key, since {} has no row {missing}.", target.name);
                afterwards += &quoting::comment(&remark);
                continue;
            }
            parts.push(foreign_key(&column, target.name, "\"id\""));
            // Without an index, loading searches this whole table for each row of one that comes after it.
            if link.column != "id" {
                let (index, table) = (quoting::name(&full_name), quoting::name(name));
                afterwards += &format!("CREATE INDEX {index} ON {table} ({column});\n");
            }
        }

        let body = parts.join(",\n").replace('\n', &format!("\n{INDENT}"));
        *sql += &format!("\nCREATE TABLE {} (\n{INDENT}{body}\n);\n{afterwards}", quoting::name(name));
        self.lists.iter().for_each(|list| list.write_definitions(Some(self.relation), targets, sql));
    }

    pub fn write_rows(self, sql: &mut String) {
        sql.extend(["\n", &self.inserts]);
        self.lists.into_iter().for_each(|list| list.write_rows(sql));
    }
}

fn definition(Column { name, content, is_nullable, doc, .. }: &Column) -> String {
    let comment = if doc.is_empty() { String::new() } else { quoting::comment(doc) };
    let sql_type = match content {
        Content::Integer | Content::Count => "INTEGER",
        Content::Real => "REAL",
        Content::Text | Content::Json => "TEXT",
    };
    format!("{comment}{} {sql_type}{}", quoting::name(name), if *is_nullable { "" } else { " NOT NULL" })
}

/// It is checked only when all the rows are in, so their order does not matter.
fn foreign_key(columns: &str, table: &str, its_columns: &str) -> String {
    format!("FOREIGN KEY ({columns}) REFERENCES {} ({its_columns}) DEFERRABLE INITIALLY DEFERRED", quoting::name(table))
}

fn cell(column: &Column, row: &Value) -> String {
    match (follow(row, &column.path), column.content) {
        (Value::Null, _) => quoting::value(&Value::Null),
        (list, Content::Count) => entries(list).len().to_string(),
        (value, Content::Json) => quoting::text(&value.to_string()),
        (value, _) => quoting::value(value),
    }
}

/// What is at `path`; null if anything on the way is.
fn follow<'row>(row: &'row Value, path: &[String]) -> &'row Value {
    path.iter().fold(row, |value, key| &value[key])
}

/// Each entry of a list with its position, or of a map with its key, as SQL.
fn entries(list: &Value) -> Vec<(String, &Value)> {
    match list {
        Value::Array(entries) => entries.iter().enumerate().map(|(index, entry)| (index.to_string(), entry)).collect(),
        Value::Object(entries) => entries.iter().map(|(key, entry)| (quoting::text(key), entry)).collect(),
        _ => Vec::new(),
    }
}
