//! Any row of any table as a page, with the rows that refer to it.

use std::collections::{BTreeSet, HashMap};

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::Article;
use crate::io::yaml;
use crate::table::finder::{self, Match, Named, Spelling};
use crate::table::{Names, Ref, Shape, Table, cell, plain_name};
use crate::{Diagnostic, Error, Result};

/// All the pages of one game have no more references than this.
const MOST_REFERENCES: usize = 2_000_000;

/// One row, and what refers to it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RowPage {
    /// The table's name.
    pub table: &'static str,
    /// The row's id.
    pub id: u32,
    /// Its name; empty if it has none.
    pub name: String,
    /// The row as it is exported.
    pub row: Value,
    /// Each field of any row that refers to it.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub referred_to_by: Vec<Referrer>,
    /// What was asked for, if that is no row's name and this one was taken for it.
    pub guessed_from: Option<String>,
    /// The tables that might refer to it too, but cannot be read from this image.
    #[schemars(with = "Vec<String>")]
    pub left_out: Vec<Diagnostic>,
}

/// A field that refers to a row.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Referrer {
    /// The table that has the field.
    pub table: &'static str,
    /// The id of its row.
    pub id: u32,
    /// That row's name; empty if it has none.
    pub name: String,
    /// The field, such as `drop.item`.
    pub field: String,
}

/// A reference from one row to another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// The field that has it, as a sheet's heading names that.
    pub field: String,
    /// The table that it leads to.
    pub table: &'static str,
    /// The row there.
    #[serde(flatten)]
    pub row: Ref,
}

/// Makes the pages of one game's tables.
pub struct RowPages<'game> {
    names: Names<'game>,
}

crate::debug::briefly!(RowPages<'_> {});

/// What refers to each row of one table, by its id, and the tables that could not be asked.
type References = (HashMap<u32, Vec<Referrer>>, Vec<Diagnostic>);

/// A row among those of all tables. It is displayed as `enemies:2 (Boyon)`.
struct Choice<'a>(&'static str, &'a Ref);

impl std::fmt::Display for Choice<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{} ({})", self.0, self.1.id, self.1.name)
    }
}

impl Named for Choice<'_> {
    fn id(&self) -> u16 {
        self.1.id
    }

    fn name(&self) -> &str {
        &self.1.name
    }
}

impl<'game> RowPages<'game> {
    /// The pages of all of a game's `tables`.
    pub fn new(tables: Vec<Table<'game>>) -> Self {
        Self { names: Names::new(tables) }
    }

    /// The table that `text` starts with, as in `enemies:3` or `enemy:3`, and the rest of it.
    pub fn split<'t>(&self, text: &'t str) -> Option<(&Table<'game>, &'t str)> {
        let (word, rest) = text.split_once(':')?;
        let tables = || self.names.tables().iter();
        let is_one_of = |table: &&Table| plain_name(&Names::noun(table.name())) == plain_name(word);
        Some((tables().find(|table| table.is_called(word)).or_else(|| tables().find(is_one_of))?, rest))
    }

    /// The page that a person means by `text`: a name, or a table, a colon, and a name or an id.
    pub fn show(&self, text: &str) -> Result<RowPage> {
        let (tables, wanted) = match self.split(text) {
            Some((table, wanted)) => (vec![table], wanted),
            None => (self.tables_with_names().collect(), text),
        };
        if let [table] = tables[..] {
            table.rows()?;
        }
        let rows_of = |table: &&Table| {
            let name = table.name();
            self.names.all(name).iter().map(move |row| Choice(name, row))
        };
        let choices: Vec<Choice> = tables.iter().flat_map(rows_of).collect();
        let found = finder::search("row", &choices, wanted, Spelling::Forgiving)?;
        let &Choice(table, row) = found.only()?;
        let table = self.names.table(table).expect("the row is from one of the tables");
        let page =
            self.pages(table, Some(row.id.into()))?.pop().ok_or_else(|| Error::format("the row cannot be read"))?;
        Ok(RowPage { guessed_from: (found.by == Match::Guess).then(|| text.to_owned()), ..page })
    }

    /// The game's tables.
    pub fn tables(&self) -> &[Table<'game>] {
        self.names.tables()
    }

    /// Those whose rows have names of their own.
    pub fn tables_with_names(&self) -> impl Iterator<Item = &Table<'game>> {
        let names = &self.names;
        self.tables()
            .iter()
            .filter(|table| names.namesake(table.name()) == table.name() && names.has_names(table.name()))
    }

    /// The page of each row of `table`, or of the row with the id `only`.
    pub fn pages(&self, table: &Table, only: Option<u32>) -> Result<Vec<RowPage>> {
        let (mut references, left_out) = self.references(table.name(), only)?;
        let mut pages = Vec::new();
        for row in table.rows()?.values() {
            let row = row?;
            let (id, name) = self.identity(table, &row);
            if only.is_none_or(|only| only == id) {
                let (referred_to_by, left_out) = (references.remove(&id).unwrap_or_default(), left_out.clone());
                pages.push(RowPage {
                    table: table.name(),
                    id,
                    name,
                    row,
                    referred_to_by,
                    guessed_from: None,
                    left_out,
                });
            }
        }
        Ok(pages)
    }

    /// The references in each row of `table`.
    #[doc(hidden)]
    pub fn links(&self, table: &Table) -> Result<Vec<Vec<Link>>> {
        let of_row = |row: Value| {
            let mut links = Vec::new();
            each_reference(table.shape(), &row, &row, "", &mut |field, target, id| {
                let found = self.names.table(target).zip(id.try_into().ok().and_then(|id| self.names.get(target, id)));
                links.extend(found.map(|(to, row)| Link {
                    field: field.to_owned(),
                    table: to.name(),
                    row: row.clone(),
                }));
            });
            links
        };
        table.rows()?.values().map(|row| row.map(of_row)).collect()
    }

    fn identity(&self, table: &Table, row: &Value) -> (u32, String) {
        let id = row["id"].as_u64().unwrap_or_default() as u32;
        let named = id.try_into().ok().and_then(|id| self.names.get(self.names.namesake(table.name()), id));
        (id, named.map(|row| row.name.clone()).unwrap_or_default())
    }

    fn references(&self, target: &str, only: Option<u32>) -> Result<References> {
        let (mut found, mut count): (References, usize) = Default::default();
        for table in self.tables().iter().filter(|table| may_refer(table.shape(), target)) {
            let Ok(rows) = table.rows().map_err(|error| found.1.push(Diagnostic::about(table.name(), error))) else {
                continue;
            };
            for row in rows.values() {
                let row = row?;
                let (id, name) = self.identity(table, &row);
                let mut fields = BTreeSet::new();
                each_reference(table.shape(), &row, &row, "", &mut |field, table, to| {
                    fields.extend((table == target).then(|| (to, field.to_owned())));
                });
                for (to, field) in fields.into_iter().filter(|(to, _)| only.is_none_or(|only| only == *to)) {
                    found.0.entry(to).or_default().push(Referrer {
                        table: table.name(),
                        id,
                        name: name.clone(),
                        field,
                    });
                    count += 1;
                }
                if count > MOST_REFERENCES {
                    return Err(Error::format(format_args!(
                        "{target} is referred to past the limit of {MOST_REFERENCES} times"
                    )));
                }
            }
        }
        Ok(found)
    }
}

fn may_refer(shape: &Shape, target: &str) -> bool {
    match shape.required() {
        Shape::Ref(table) | Shape::Id { table, .. } | Shape::NameOf(table) => table == target,
        Shape::RefByField(_) => true,
        Shape::List { of, .. } | Shape::Map(of) => may_refer(of, target),
        other => other.fields().iter().any(|field| may_refer(&field.shape, target)),
    }
}

/// Tells `found` the path, the table and the id of each reference in `value`, which is a part of `record`.
fn each_reference(shape: &Shape, value: &Value, record: &Value, path: &str, found: &mut dyn FnMut(&str, &str, u32)) {
    let (table, id) = match (shape.required(), value) {
        (Shape::Ref(table), _) => (table.as_str(), &value["id"]),
        (Shape::RefByField(key), _) => (record[key].as_str().unwrap_or_default(), &value["id"]),
        (Shape::Id { table, .. }, _) => (table.as_str(), value),
        // Such a name only repeats what the record's id says.
        (Shape::NameOf(table), _) => {
            return record["id"].as_u64().into_iter().for_each(|id| found("id", table, id as u32));
        }
        (Shape::List { of, .. }, Value::Array(entries)) => {
            return entries.iter().for_each(|entry| each_reference(of, entry, record, path, found));
        }
        (Shape::Record(_) | Shape::Map(_), Value::Object(parts)) => {
            return parts
                .iter()
                .for_each(|(key, part)| each_reference(shape.part(key), part, value, &joined(path, key), found));
        }
        _ => return,
    };
    if let Some(id) = id.as_u64() {
        found(path, table, id as u32);
    }
}

fn joined(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

impl RowPage {
    /// The page in words.
    pub fn to_article(&self) -> Article {
        let which = format!("{} {}", Names::noun(self.table), self.id);
        let mut article =
            Article::titled(if self.name.is_empty() { which } else { format!("{} ({which})", self.name) });
        let (mut lines, mut lists) = (Vec::new(), Vec::new());
        let fields = self.row.as_object().into_iter().flatten();
        for (key, value) in fields.filter(|(key, _)| !matches!(key.as_str(), "id" | "name")) {
            flatten(key, value, &mut lines, &mut lists);
        }
        let lines =
            lines.iter().flat_map(|(path, text)| text.lines().map(move |line| (path.as_str(), line.to_owned())));
        article.section("", lines.collect());
        for (path, records) in lists {
            let keys: Vec<&String> =
                records.iter().find_map(Value::as_object).into_iter().flat_map(|it| it.keys()).collect();
            let cells = |record: &Value| keys.iter().map(|&key| cell::text(&record[key], &[], 1)).collect();
            article.table(&path, &keys, records.iter().map(cells).collect());
        }
        let referrers = self.referred_to_by.iter();
        let cells = referrers.map(|it| vec![it.table.to_owned(), it.id.to_string(), it.name.clone(), it.field.clone()]);
        article.table("Referred to by", &["table", "id", "name", "field"], cells.collect());
        article
    }
}

/// Sorts `value` into `lines` of text and `lists` of records, each after its path.
fn flatten<'v>(
    path: &str,
    value: &'v Value,
    lines: &mut Vec<(String, String)>,
    lists: &mut Vec<(String, &'v [Value])>,
) {
    let is_record = |value: &Value| value.is_object() && Ref::from_value(value).is_none();
    let is_list_of_records = |value: &Value| value.as_array().is_some_and(|entries| entries.iter().any(is_record));
    let holds_a_list = |entry: &Value| entry.as_object().is_some_and(|parts| parts.values().any(is_list_of_records));
    match value {
        // A table's cell has no room for another table.
        Value::Array(entries) if entries.iter().any(holds_a_list) => {
            (0..).zip(entries).for_each(|(index, entry)| flatten(&format!("{path}[{index}]"), entry, lines, lists));
        }
        Value::Object(parts) if is_record(value) => {
            parts.iter().for_each(|(key, part)| flatten(&joined(path, key), part, lines, lists));
        }
        Value::Array(entries) if is_list_of_records(value) => lists.push((path.to_owned(), entries)),
        _ => lines.push((path.to_owned(), cell::text(value, &[], 0).trim_start().to_owned())),
    }
}
