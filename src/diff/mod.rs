//! What differs between the tables of two images of one game.

mod notes;
mod pairing;
mod wording;

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

#[doc(hidden)]
pub use notes::{Phrase, RowNote, RowStatus, Section};

use crate::table::compare::{compare, is_same};
use crate::table::{Catalog, Field, Ref, Shape, Table};
use crate::{Error, Reason, Result, Source};
use pairing::Key;

/// The old and new values of all the changes together, which are held in memory.
const MOST_VALUES: usize = 4_000_000;
/// A text counts as one more value for each time that it has this many bytes.
const BYTES_PER_VALUE: usize = 64;

/// Every difference between two games' tables.
///
/// ```
/// use romdelve::{Dump, Trust, diff::Diff};
/// let demo = Dump::demo().open(Trust::KnownOnly)?;
/// assert!(Diff::between(&demo, &demo, &["monsters"])?.changes.is_empty());
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// The side that is compared against.
    pub old: Source,
    /// The other side.
    pub new: Source,
    /// How many bytes of the images differ, within the tables or not. Bytes on one side only count.
    ///
    /// It is `None` if a side is only tables, as the YAML extracted from SLASH'EM is.
    #[serde(rename = "differing_bytes")]
    pub counted_bytes: Option<usize>,
    /// The tables that could not be compared.
    pub unreadable: Vec<Unreadable>,
    /// The derived values that a side leaves out of a table, and that are therefore not compared.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<Unreadable>,
    /// The changes, by table, then id, then field.
    pub changes: Vec<Change>,
    /// The rows that are on both sides and look different. They do not count for [`Self::is_empty`].
    pub pictures: Vec<ChangedPicture>,
}

/// A row whose picture differs in its shape or its colours.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChangedPicture {
    /// The table's name.
    pub table: &'static str,
    /// The row's id.
    pub id: u64,
    /// Its name on the new side.
    pub name: String,
}

/// One changed field, or a row that is on one side only.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The table's name.
    pub table: &'static str,
    /// The row's id: the new one, unless the row was removed.
    pub id: u64,
    /// The id that it had, where ids only count rows and an added or removed one has shifted it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_id: Option<u64>,
    /// The row's name, if it has one: the new name, unless the row was removed.
    pub name: Option<String>,
    /// The field, such as `hp`, `drop.rate` or `chests[2].item`; `None` for a whole row.
    pub field: Option<String>,
    /// The value on the old side, as `extract` writes it; null for a new row.
    pub old: Value,
    /// The value on the new side; null for a removed row.
    pub new: Value,
    /// What to call a row that has no name.
    #[serde(skip)]
    subject: Option<Box<str>>,
    /// For a part of a derived record, its path within that. A stored field of that name is the value as it is stored.
    #[serde(skip)]
    pub(crate) in_play: Option<Box<str>>,
    /// What the field is.
    #[serde(skip)]
    pub(crate) shape: Arc<Shape>,
}

/// A table, or some of its derived values, that one side cannot give.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unreadable {
    /// The table's name.
    pub table: &'static str,
    /// The side that cannot give it.
    pub side: Side,
    /// What is wrong with it.
    pub problem: String,
    /// Whether neither side can give it, it was not asked for by name, and a sound image may lack it.
    #[serde(skip)]
    is_excused: bool,
}

/// One of the two games that are compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The one that is compared against.
    Old,
    /// The other.
    New,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Old { "old" } else { "new" })
    }
}

impl Diff {
    /// Compares the `tables` named, or all of them if none is.
    ///
    /// Rows are matched by id; by their order on each map where ids only count them; or by name where the two games
    /// number them differently. A reference has changed only if its id has, so a renamed item is one change and not one
    /// for each row that refers to it.
    ///
    /// It is an error if the changes have more than 4,000,000 values, old and new together.
    pub fn between<G: Catalog>(old: &G, new: &G, tables: &[&str]) -> Result<Self> {
        if !old.is_same_game(new) {
            let name = |game: &G| game.verification().game_name();
            return Err(Error::WrongGame { found: name(new), wanted: format!("the same game as {}", name(old)) });
        }
        let counted_bytes = (has_image(old) && has_image(new)).then(|| differing_bytes(old.image(), new.image()));
        let mut diff = Self {
            old: old.verification().source(),
            new: new.verification().source(),
            counted_bytes,
            unreadable: Vec::new(),
            left_out: Vec::new(),
            changes: Vec::new(),
            pictures: Vec::new(),
        };
        let key = if old.shares_ids_with(new) { Key::Id } else { Key::Name };
        let mut values_left = MOST_VALUES;
        for table in old.choose_tables(tables)? {
            let may_lack = tables.is_empty() && table.reader.is_optional();
            let counterpart = new.choose_tables(&[table.name()]).map(|mut tables| tables.remove(0));
            diff.compare_table(&table, counterpart, may_lack, key, &mut values_left)?;
            let picture = |Ref { id, name }| ChangedPicture { table: table.name(), id: id.into(), name };
            diff.pictures.extend(new.changed_pictures(old, table.name()).into_iter().map(picture));
        }
        Ok(diff)
    }

    /// Whether no change was found, and no table that matters had to be left out.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.unreadable.iter().all(|table| table.is_excused)
    }

    fn compare_table(
        &mut self,
        old: &Table,
        new: Result<Table>,
        may_lack: bool,
        key: Key,
        values_left: &mut usize,
    ) -> Result<()> {
        let table = old.name();
        let warnings = [old.warnings(), new.as_ref().map(Table::warnings).unwrap_or_default()];
        let (is_stored, written_back) = (matches!(old.place(), Ok(Some(_))), old.reader.writer().keys());
        let [old, new] = match [old.rows(), new.and_then(|new| new.rows())] {
            [Ok(old), Ok(new)] => old.without_equal(new),
            sides => {
                let is_excused = may_lack && sides.iter().all(Result::is_err);
                for (side, rows) in [Side::Old, Side::New].into_iter().zip(sides) {
                    let problem = rows.err().map(|error| error.to_string());
                    self.unreadable.extend(problem.map(|problem| Unreadable { table, side, problem, is_excused }));
                }
                return Ok(());
            }
        };
        let earlier_gaps = self.left_out.len();
        for (side, warnings) in [Side::Old, Side::New].into_iter().zip(warnings) {
            self.left_out.extend(warnings.into_iter().map(|problem| Unreadable {
                table,
                side,
                problem,
                is_excused: true,
            }));
        }
        if old.count() + new.count() == 0 {
            return Ok(());
        }
        let shape = new.shape();
        let has_gaps = self.left_out.len() > earlier_gaps;
        let is_derived = |field: &&Field| (field.is_derived || !is_stored) && !written_back.contains(&&*field.key);
        let derived = shape.fields().iter().filter(|field| has_gaps && is_derived(field));
        let may_have_gaps: Vec<&str> = derived.map(|field| field.key.as_str()).collect();
        pairing::for_each_pair(&shape, [&old, &new], key, &mut |pair| {
            let earlier = self.changes.len();
            self.compare_rows(table, &shape, pairing::comparable(&shape, pair, &may_have_gaps));
            let values = self.changes[earlier..].iter().map(Change::values).sum();
            *values_left = values_left.checked_sub(values).ok_or_else(|| too_many_changes(table))?;
            Ok(())
        })
    }

    fn compare_rows(&mut self, table: &'static str, row_shape: &Shape, [old, new]: pairing::Pair) {
        let id = new["id"].as_u64().or(old["id"].as_u64()).expect("every row has an id");
        let old_id = old["id"].as_u64().filter(|&old_id| old_id != id);
        let name = new["name"].as_str().or(old["name"].as_str());
        let subject = subject(row_shape, &old, &new).map(String::into_boxed_str);
        compare(None, row_shape, &old, &new, &mut |field, shape, old, new| {
            if field == Some("id") {
                return;
            }
            let (record, part) = field.and_then(|field| field.split_once('.')).unzip();
            let is_derived = record.and_then(|key| row_shape.field(key)).is_some_and(|field| field.is_derived);
            let in_play = part.filter(|_| is_derived).map(Box::from);
            let (name, field) = (name.map(str::to_owned), field.map(str::to_owned));
            let (old, new, subject) = (old.clone(), new.clone(), subject.clone());
            // A long table repeats one change many times, and a shape may hold the names of 64 flags.
            let known = self.changes.iter().rev().take(row_shape.fields().len()).find(|it| *it.shape == *shape);
            let shape = known.map_or_else(|| Arc::new(shape.clone()), |other| other.shape.clone());
            self.changes.push(Change { table, id, old_id, name, field, old, new, subject, in_play, shape });
        });
    }
}

impl Change {
    /// How much it counts towards [`MOST_VALUES`].
    fn values(&self) -> usize {
        let name = self.name.as_deref().or(self.subject.as_deref()).unwrap_or_default();
        values_in(&self.old) + values_in(&self.new) + name.len() / BYTES_PER_VALUE
    }
}

fn values_in(value: &Value) -> usize {
    match value {
        Value::Array(entries) => 1 + entries.iter().map(values_in).sum::<usize>(),
        Value::Object(fields) => 1 + fields.values().map(values_in).sum::<usize>(),
        Value::String(text) => 1 + text.len() / BYTES_PER_VALUE,
        _ => 1,
    }
}

fn too_many_changes(table: &str) -> Error {
    Error::format(format!(
        "with table {table} the changes pass the limit of {MOST_VALUES} values; compare fewer tables or rows at a time"
    ))
}

/// The first thing that a row refers to on both sides, or else the first in its slots.
fn subject(shape: &Shape, old: &Value, new: &Value) -> Option<String> {
    let refs = shape.fields().iter().filter(|field| field.shape.is_ref());
    let unchanged = refs.filter(|field| is_same(&field.shape, &old[&field.key], &new[&field.key]));
    let has_slots = |field: &&Field| field.shape.entry().is_ref() && matches!(field.shape.entry(), Shape::Optional(_));
    let line_up = shape.fields().iter().filter(has_slots).filter_map(|field| new[&field.key].as_array()).flatten();
    unchanged.map(|field| &new[&field.key]).chain(line_up).find_map(Ref::from_value).map(|subject| subject.name)
}

/// Extracted YAML and Rogue's built-in figures have tables, and no image.
fn has_image(game: &impl Catalog) -> bool {
    game.verification().reason != Some(Reason::Extracted) && !game.image().is_empty()
}

fn differing_bytes(old: &[u8], new: &[u8]) -> usize {
    // Most blocks are equal, and comparing them whole is much faster than counting.
    let blocks = old.chunks(4096).zip(new.chunks(4096)).filter(|(old, new)| old != new);
    let unequal = blocks.map(|(old, new)| old.iter().zip(new).filter(|(old, new)| old != new).count());
    unequal.sum::<usize>() + old.len().abs_diff(new.len())
}
