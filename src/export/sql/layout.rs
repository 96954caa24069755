//! Which SQL tables and columns hold a game's table, worked out from the description of its fields.

use std::collections::BTreeSet;
use std::iter;

use crate::table::Shape;

/// The keys that lead to a value from a row, or from an entry of a list.
pub(super) type Path = Vec<String>;

/// One SQL table: a game's table, or a list within its rows.
pub(super) struct Relation {
    pub name: String,
    /// The primary key: `id`, and then the position in each list that leads here, from the outermost.
    pub keys: Vec<Key>,
    pub columns: Vec<Column>,
    /// The columns that hold the id of a row in a game's table.
    pub links: Vec<Link>,
    /// The lists within a row, each with the way to it.
    pub lists: Vec<(Path, Relation)>,
}

#[derive(Clone)]
pub(super) struct Key {
    pub name: String,
    pub sql_type: &'static str,
    /// What the tables of the lists within this one call it.
    name_within: String,
}

pub(super) struct Column {
    pub name: String,
    pub path: Path,
    pub content: Content,
    pub is_nullable: bool,
    pub doc: String,
}

#[derive(Clone, Copy)]
pub(super) enum Content {
    Integer,
    Real,
    Text,
    /// A value of no fixed shape, as JSON.
    Json,
    /// How many entries a list has. This tells a null list from an empty one, which both have no rows.
    Count,
}

pub(super) struct Link {
    pub column: String,
    pub path: Path,
    pub table: String,
}

/// The names that are taken. SQL compares them in any letter case.
#[derive(Default)]
pub(super) struct Taken(BTreeSet<String>);

impl Taken {
    /// `wanted`, or if that is taken, `wanted_2` or the next number that is free.
    pub fn claim(&mut self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}_{number}"));
        let mut names = iter::once(wanted.to_owned()).chain(numbered);
        names.find(|name| self.0.insert(name.to_lowercase())).expect("the numbers do not end")
    }
}

impl Relation {
    /// Lays out a game's table, whose `name` is in `table_names` already.
    pub fn of(name: String, row: &Shape, table_names: &mut Taken) -> Self {
        let id = Key { name: "id".into(), sql_type: "INTEGER", name_within: "id".into() };
        let mut builder = Builder::new(name, vec![id], table_names);
        for field in row.fields() {
            let spot = Spot { path: vec![field.key.clone()], is_nullable: false, doc: &field.doc };
            match (field.key.as_str(), &field.shape) {
                ("id", Shape::Id { table, .. }) => builder.link_id(table),
                ("id", _) => {}
                (_, Shape::NameOf(table)) => {
                    builder.link_id(table);
                    builder.add(&field.shape, spot);
                }
                _ => builder.add(&field.shape, spot),
            }
        }
        builder.relation
    }
}

/// Where a value lies in a row or an entry.
#[derive(Clone, Default)]
struct Spot<'shape> {
    path: Path,
    is_nullable: bool,
    doc: &'shape str,
}

impl<'shape> Spot<'shape> {
    fn within(&self, key: &str, doc: &'shape str) -> Self {
        Self { path: [&self.path[..], &[key.to_owned()]].concat(), doc, ..*self }
    }

    /// The name of what lies here. A list's entry has none of its own, and gets `for_entry`.
    fn name(&self, for_entry: &str) -> String {
        if self.path.is_empty() { for_entry.to_owned() } else { self.path.join("_") }
    }
}

struct Builder<'names> {
    relation: Relation,
    column_names: Taken,
    table_names: &'names mut Taken,
}

impl<'names> Builder<'names> {
    fn new(name: String, mut keys: Vec<Key>, table_names: &'names mut Taken) -> Self {
        let mut column_names = Taken::default();
        keys.iter_mut().for_each(|key| key.name = column_names.claim(&key.name));
        let relation = Relation { name, keys, columns: Vec::new(), links: Vec::new(), lists: Vec::new() };
        Self { relation, column_names, table_names }
    }

    fn add<'shape>(&mut self, shape: &'shape Shape, spot: Spot<'shape>) {
        let name = spot.name("value");
        match shape {
            Shape::Number(_) | Shape::Offset(_) | Shape::Bool => self.column(&name, Content::Integer, spot),
            Shape::Real | Shape::Chance => self.column(&name, Content::Real, spot),
            Shape::Text | Shape::Prose | Shape::NameOf(_) | Shape::Named { .. } => {
                self.column(&name, Content::Text, spot)
            }
            Shape::Any => self.column(&name, Content::Json, Spot { is_nullable: true, ..spot }),
            Shape::Id { table, .. } => {
                self.column(&name, Content::Integer, spot);
                self.link_last_column(table);
            }
            Shape::Ref(table) => self.reference(Some(table), &spot),
            Shape::RefByField(_) => self.reference(None, &spot),
            Shape::Optional(shape) => self.add(shape, Spot { is_nullable: true, ..spot }),
            Shape::Record(fields) => {
                fields.iter().for_each(|field| self.add(&field.shape, spot.within(&field.key, &field.doc)));
            }
            Shape::List { .. } | Shape::Flags(_) | Shape::Script => self.list(shape.entry(), POSITION, spot),
            Shape::Map(entry) => self.list(entry, MAP_KEY, spot),
        }
    }

    fn column(&mut self, name: &str, content: Content, Spot { path, is_nullable, doc }: Spot) {
        let name = self.column_names.claim(name);
        self.relation.columns.push(Column { name, path, content, is_nullable, doc: doc.to_owned() });
    }

    fn reference(&mut self, table: Option<&str>, spot: &Spot) {
        let name = spot.name("ref");
        self.column(&format!("{name}_id"), Content::Integer, spot.within("id", spot.doc));
        if let Some(table) = table {
            self.link_last_column(table);
        }
        self.column(&format!("{name}_name"), Content::Text, spot.within("name", ""));
    }

    fn list(&mut self, entry: &Shape, (key_name, sql_type): (&str, &'static str), spot: Spot) {
        let field = spot.name("value");
        let outer_keys = self.relation.keys.iter().map(|key| Key { name: key.name_within.clone(), ..key.clone() });
        let own_key = Key { name: key_name.to_owned(), sql_type, name_within: format!("{field}_{key_name}") };
        let name = self.table_names.claim(&format!("{}_{field}", self.relation.name));
        let mut builder = Builder::new(name, outer_keys.chain([own_key]).collect(), self.table_names);
        builder.add(entry, Spot { doc: spot.doc, ..Spot::default() });
        self.relation.lists.push((spot.path.clone(), builder.relation));
        if spot.is_nullable {
            self.column(&format!("{field}_count"), Content::Count, spot);
        }
    }

    fn link_id(&mut self, table: &str) {
        // A row's `id` and its `name` may both say whose it is.
        if !self.relation.links.iter().any(|link| link.column == "id" && link.table == table) {
            self.relation.links.push(Link { column: "id".into(), path: vec!["id".into()], table: table.to_owned() });
        }
    }

    fn link_last_column(&mut self, table: &str) {
        let link = |last: &Column| Link { column: last.name.clone(), path: last.path.clone(), table: table.to_owned() };
        self.relation.links.extend(self.relation.columns.last().map(link));
    }
}

/// The column that tells a list's entries apart, and that of a map's, each with its type.
const POSITION: (&str, &str) = ("position", "INTEGER");
const MAP_KEY: (&str, &str) = ("key", "TEXT");
