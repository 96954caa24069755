//! Reading a spec. A mistake is noted and passed over, so that all of them are found.

mod field;
mod keys;
mod routine;
mod table;
mod value;

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Contents;
use super::game::MOST_BYTES;
use super::layout::TableLayout;
use super::mistakes::{LONGEST_NAME, Scope};
use super::placing::MOST_ROWS;
use super::recognition::Release;
use super::routine::Routine;
use super::text::Characters;
use crate::Result;
use crate::diagnostic::Diagnostics;
use crate::io::yaml::{Node, Tree};
use crate::snes::Mapping;
use crate::table::finder::unknown;
use keys::{Keys, integer_in};
use value::Within;

const KEYS: [&str; 8] = ["spec", "game", "md5", "releases", "mapping", "characters", "routines", "tables"];
const RELEASE_KEYS: [&str; 4] = ["md5", "moved", "lacks", "signs"];
/// Of tables, and likewise of routines.
const MOST_TABLES: usize = 1000;
const MOST_RELEASES: usize = 32;
const MOST_HASHES: usize = 200;
const MOST_MOVES: usize = 2000;
const MOST_SIGNS: usize = 16;
const MOST_CHARACTER_TABLES: usize = 16;

/// What a table or a field needs to know of the whole spec.
struct Context<'a> {
    mapping: Option<Mapping>,
    table_names: Vec<&'a str>,
    /// They are read before the tables.
    routines: OnceCell<Vec<Routine>>,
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
    let mapping = keys.optional("mapping", |name| name.parse::<Mapping>().map_err(|error| error.to_string()));
    if !keys.has("routines") {
        keys.required_node("tables");
    }
    let (tables, routines) = (named(keys, "table", MOST_TABLES), named(keys, "routine", MOST_TABLES));
    let context = Context {
        mapping,
        table_names: tables.iter().map(|(name, _)| *name).collect(),
        routines: OnceCell::new(),
        folder: keys.scope.at.file.parent().unwrap_or(Path::new("")),
        read_file,
        character_tables: RefCell::default(),
    };
    let releases = releases(keys, &context);
    let characters = context.characters(keys).unwrap_or_else(|| Characters::ascii().into());
    let within = Within { context: &context, characters: &characters, depth: 0, is_unpacked: false };
    let parse = |(name, node)| routine::parse(name, node, keys.scope.in_field(Some(name)), within);
    context.routines.get_or_init(|| routines.into_iter().filter_map(parse).collect());
    let parse = |(name, node)| table::parse(name, node, keys.scope.in_table(name), within);
    let mut tables: Vec<TableLayout> = tables.into_iter().filter_map(parse).collect();
    tables.truncate(count_within_limits(&tables, keys.scope));
    table::check_targets(&tables, keys.scope);
    let files = context.character_tables.into_inner().into_iter().map(|(path, _)| path).collect();
    let routines = context.routines.into_inner().unwrap_or_default();
    Contents { files, game, releases, mapping, routines, tables, mistakes: Vec::new() }
}

/// Each table, routine or release that has a usable name of its own. `what` says which of these they are.
fn named<'a>(keys: &Keys<'a>, what: &str, most: usize) -> Vec<(&'a str, Node<'a>)> {
    // A release's name may be `europe-1.1`. A table's becomes a file's, on systems that ignore letter case too.
    let marks: &[u8] = if what == "table" { b"_" } else { b"_-." };
    let mut found: Vec<(&str, Node)> = Vec::new();
    for (key, node) in keys.map(&format!("{what}s"), most) {
        let name = key.text().unwrap_or_default();
        let scope = if what == "table" { keys.scope.in_table(name) } else { keys.scope };
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || marks.contains(&byte));
        if !is_plain || !(1..=LONGEST_NAME).contains(&name.len()) {
            let marks = crate::words::listed(marks.iter().map(|&mark| format!("`{}`", char::from(mark))));
            scope.add(key.line(), format!("a {what}'s name has up to {LONGEST_NAME} letters, digits and {marks}"));
        } else if found.iter().any(|(other, _)| other.eq_ignore_ascii_case(name)) {
            scope.add(key.line(), format!("another {what} has this name; give each its own"));
        } else {
            found.push((name, node));
        }
    }
    found
}

/// There is always one, even if it has no hash.
fn releases(keys: &Keys, context: &Context) -> Vec<Release> {
    let hashes = |keys: &Keys| {
        keys.list("md5", MOST_HASHES, |md5| match hex::decode(md5) {
            Ok(bytes) if bytes.len() == 16 => Ok(md5.to_lowercase()),
            _ => Err(format!("{md5:?} is not 32 hex digits")),
        })
    };
    let release = |(key, node): (&str, Node)| {
        let keys = Keys::of(node, &RELEASE_KEYS, keys.scope)?;
        let place = |key, node| keys.parsed(key, node, table::start_as_written);
        let bytes = |node| keys.list_at("signs", node, MOST_SIGNS, integer_in(0..=0xFF)).into_iter().map(|it| it as u8);
        let moved = keys.map("moved", MOST_MOVES).into_iter();
        let signs = keys.map("signs", MOST_SIGNS).into_iter();
        Some(Release {
            key: key.to_owned(),
            md5s: hashes(&keys),
            moved: moved.filter_map(|(from, to)| place("moved", from).zip(place("moved", to))).collect(),
            lacks: keys.list("lacks", MOST_TABLES, |name| context.table_index(name)),
            signs: signs.filter_map(|(at, node)| Some((place("signs", at)?, bytes(node).collect()))).collect(),
        })
    };
    if keys.has("md5") && keys.has("releases") {
        keys.refuse("md5", "with `releases`, each of them has its own `md5`");
    }
    let listed: Vec<Release> = named(keys, "release", MOST_RELEASES).into_iter().filter_map(release).collect();
    if listed.is_empty() { vec![Release { md5s: hashes(keys), ..Release::only() }] } else { listed }
}

/// How many of `tables` the limits on their rows allow. The first that they do not is a mistake.
fn count_within_limits(tables: &[TableLayout], scope: Scope) -> usize {
    let (mut rows, mut bytes) = (0, 0_u64);
    for (count, table) in tables.iter().enumerate() {
        rows += table.stated_rows();
        bytes = bytes.saturating_add((table.stated_rows() as u64).saturating_mul(table.row.bytes_written(tables)));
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
    fn table_index(&self, name: &str) -> Result<usize, String> {
        let index = self.table_names.iter().position(|table| table.eq_ignore_ascii_case(name));
        index.ok_or_else(|| unknown("table", name, &self.table_names))
    }

    /// The character table that the map's `characters` has or names, if it has that key. Each file is read once.
    fn characters(&self, keys: &Keys) -> Option<Arc<Characters>> {
        if keys.node("characters")?.map().is_some() {
            let run = |(code, letters): (Node, Node)| {
                let first = keys.parsed("characters", code, integer_in(0..=0xFF))? as u8;
                let letters = letters.text().filter(|text| usize::from(first) + text.chars().count() <= 0x100);
                let mistake = "`characters`: write the letters that have this code and the next ones, up to $FF";
                Some((first, keys.scope.ok(code.line(), letters.ok_or(mistake))?.to_owned()))
            };
            return Some(Characters::of_runs(keys.map("characters", 0x100).into_iter().filter_map(run)).into());
        }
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
    use crate::spec::number::Integer;

    #[test]
    fn the_schema_has_the_keys_types_and_limits_that_are_read() {
        let schema: Value = serde_json::from_str(Spec::SCHEMA).unwrap();
        let defined = |name: &str| &schema["$defs"][name];
        for (part, keys) in [
            (&schema, KEYS.to_vec()),
            (defined("release"), RELEASE_KEYS.to_vec()),
            (defined("routine"), routine::KEYS.to_vec()),
            (defined("variable"), routine::VARIABLE_KEYS.to_vec()),
            (defined("table"), table::KEYS.to_vec()),
            (defined("part"), table::KEYS[..table::PART_KEYS].to_vec()),
            (defined("pointers"), table::POINTER_KEYS.to_vec()),
            (defined("field"), field::KEYS.to_vec()),
            (defined("value"), value::KEYS.to_vec()),
        ] {
            assert_eq!(part["properties"].as_object().unwrap().keys().collect::<Vec<_>>(), keys);
        }
        let table = defined("table");
        assert_eq!(defined("value")["properties"]["type"]["enum"], Value::from(value::type_names()));
        assert_eq!(defined("pointers")["properties"]["type"]["enum"], Value::from(Integer::NAMES.to_vec()));
        assert_eq!(schema["properties"]["tables"]["maxProperties"], MOST_TABLES);
        assert_eq!(table["properties"]["rows"]["maximum"], MOST_ROWS);
        assert_eq!(table["properties"]["fields"]["maxItems"], field::MOST_FIELDS);
    }
}
