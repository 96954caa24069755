//! Reading a spec. A mistake is noted and passed over, so that all of them are found.

mod field;
mod keys;
mod table;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Contents;
use super::layout::{FieldLayout, Kind, TableLayout};
use super::mistakes::{LONGEST_NAME, Scope};
use super::text::Characters;
use crate::Result;
use crate::diagnostic::Diagnostics;
use crate::io::yaml::{Node, Tree};
use crate::snes::Mapping;
use keys::Keys;

const KEYS: [&str; 6] = ["spec", "game", "md5", "mapping", "characters", "tables"];
const MOST_TABLES: usize = 1000;
const MOST_HASHES: usize = 200;
const MOST_CHARACTER_TABLES: usize = 16;
/// For all the tables together: their rows, and the bytes of all those rows' fields.
const MOST_ROWS: usize = 2_000_000;
const MOST_BYTES: u64 = 64_000_000;

/// What a table or a field needs to know of the whole spec.
struct Context<'a> {
    mapping: Option<Mapping>,
    table_names: Vec<&'a str>,
    folder: &'a Path,
    read_file: &'a dyn Fn(&Path) -> Result<Vec<u8>>,
    character_tables: RefCell<Vec<(PathBuf, Arc<Characters>)>>,
}

/// The spec that the file at `path` holds. `read_file` gives the character tables that it names.
pub(super) fn spec(path: &Path, file: &[u8], read_file: &dyn Fn(&Path) -> Result<Vec<u8>>) -> Contents {
    let mistakes = Diagnostics::default();
    let scope = Scope::new(&mistakes, path);
    let tree = scope.ok(None, Tree::read(file));
    let root = tree.as_ref().and_then(|tree| scope.ok(None, tree.root().ok_or("the file is empty")));
    let keys = root.and_then(|root| Keys::of(root, &KEYS, scope));
    let mut contents = keys.map(|keys| contents(&keys, read_file)).unwrap_or_default();
    contents.files.insert(0, path.to_owned());
    Contents { mistakes: mistakes.into_result().err().unwrap_or_default(), ..contents }
}

fn contents(keys: &Keys, read_file: &dyn Fn(&Path) -> Result<Vec<u8>>) -> Contents {
    keys.required("spec", |version| match version {
        "1" => Ok(()),
        _ => Err("this romdelve reads version 1; write that, or update romdelve".to_owned()),
    });
    let game = keys.required("game", Ok).unwrap_or_default().to_owned();
    let md5s = keys.list("md5", MOST_HASHES, |md5| match hex::decode(md5) {
        Ok(bytes) if bytes.len() == 16 => Ok(md5.to_lowercase()),
        _ => Err(format!("{md5:?} is not 32 hex digits")),
    });
    let mapping = keys.optional("mapping", |name| name.parse::<Mapping>().map_err(|error| error.to_string()));
    let named = named_tables(keys).unwrap_or_default();
    let context = Context {
        mapping,
        table_names: named.iter().map(|(name, _)| *name).collect(),
        folder: keys.scope.at.file.parent().unwrap_or(Path::new("")),
        read_file,
        character_tables: RefCell::default(),
    };
    let characters = context.characters(keys).unwrap_or_else(|| Characters::ascii().into());
    let parse = |(name, node)| table::parse(name, node, keys.scope.in_table(name), &context, &characters);
    let mut tables: Vec<TableLayout> = named.into_iter().filter_map(parse).collect();
    tables.truncate(count_within_limits(&tables, keys.scope));
    table::check_targets(&tables, keys.scope);
    let files = context.character_tables.into_inner().into_iter().map(|(path, _)| path).collect();
    Contents { files, game, md5s, mapping, tables, mistakes: Vec::new() }
}

/// Each table that has a usable name of its own.
fn named_tables<'a>(keys: &Keys<'a>) -> Option<Vec<(&'a str, Node<'a>)>> {
    let node = keys.required_node("tables")?;
    let entries = match node.map() {
        Some(entries) if entries.len() > MOST_TABLES => {
            Err(format!("there are {} tables, and the limit is {MOST_TABLES}", entries.len()))
        }
        entries => entries.ok_or_else(|| "`tables` must be a map from each table's name to its description".to_owned()),
    };
    let mut tables: Vec<(&str, Node)> = Vec::new();
    for (key, table) in keys.scope.ok(node.line(), entries)? {
        let name = key.text().unwrap_or_default();
        let scope: Scope = keys.scope.in_table(name);
        // It becomes a file's name, on systems that ignore letter case too.
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_plain || !(1..=LONGEST_NAME).contains(&name.len()) {
            scope.add(key.line(), format!("a table's name has up to {LONGEST_NAME} letters, digits and `_`"));
        } else if tables.iter().any(|(other, _)| other.eq_ignore_ascii_case(name)) {
            scope.add(key.line(), "another table has this name; give each its own");
        } else {
            tables.push((name, table));
        }
    }
    Some(tables)
}

/// How many of `tables` the limits on their rows allow. The first that they do not is a mistake.
fn count_within_limits(tables: &[TableLayout], scope: Scope) -> usize {
    let name_size = |table: &TableLayout| table.name_field().map_or(0, |(field, _)| field.size);
    let name_sizes: Vec<usize> = tables.iter().map(name_size).collect();
    // A ref is written out with its row's name.
    let bytes_of = |field: &FieldLayout| match field.kind {
        Kind::Number { target: Some(target), .. } => {
            field.count.unwrap_or(1) * (field.size + name_sizes.get(target.index).unwrap_or(&0))
        }
        _ => field.bytes().len(),
    };
    let (mut rows, mut bytes) = (0, 0);
    for (count, table) in tables.iter().enumerate() {
        rows += table.rows;
        bytes += table.rows as u64 * table.fields.iter().map(|field| bytes_of(field) as u64).sum::<u64>();
        if rows > MOST_ROWS || bytes > MOST_BYTES {
            let limit =
                if rows > MOST_ROWS { format!("{MOST_ROWS} rows") } else { format!("{MOST_BYTES} bytes in its rows") };
            scope.in_table(table.name).add(table.line, format!("with this table the spec passes the limit of {limit}"));
            return count;
        }
    }
    tables.len()
}

impl Context<'_> {
    /// The character table that the map's `characters` names, if it has that key. Each file is read once.
    fn characters(&self, keys: &Keys) -> Option<Arc<Characters>> {
        keys.optional("characters", |name| {
            let path = self.folder.join(name);
            let mut tables = self.character_tables.borrow_mut();
            if let Some((_, characters)) = tables.iter().find(|(other, _)| *other == path) {
                return Ok(characters.clone());
            }
            if tables.len() == MOST_CHARACTER_TABLES {
                return Err(format!("the limit is {MOST_CHARACTER_TABLES} character tables"));
            }
            let file = (self.read_file)(&path).map_err(|error| format!("{name}: {error}"))?;
            let characters = Arc::new(Characters::read(&file, keys.scope.in_file(&path)));
            tables.push((path, characters.clone()));
            Ok(characters)
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::spec::Spec;
    use crate::spec::layout::Integer;

    #[test]
    fn the_schema_has_the_keys_types_and_limits_that_are_read() {
        let schema: Value = serde_json::from_str(Spec::SCHEMA).unwrap();
        let [table, pointers, field] = ["table", "pointers", "field"].map(|name| &schema["$defs"][name]);
        for (part, keys) in
            [(&schema, &KEYS[..]), (table, &table::KEYS), (pointers, &table::POINTER_KEYS), (field, &field::KEYS)]
        {
            assert_eq!(part["properties"].as_object().unwrap().keys().collect::<Vec<_>>(), keys);
        }
        assert_eq!(field["properties"]["type"]["enum"], Value::from(field::type_names()));
        assert_eq!(pointers["properties"]["type"]["enum"], Value::from(Integer::NAMES.to_vec()));
        assert_eq!(schema["properties"]["tables"]["maxProperties"], MOST_TABLES);
        assert_eq!(table["properties"]["rows"]["maximum"], MOST_ROWS);
        assert_eq!(table["properties"]["fields"]["maxItems"], table::MOST_FIELDS);
    }
}
