//! Rows that edits add, or make a copy of another: their ids, their names, and the values that they start with.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::base::Bases;
use super::changes::{Comparison, Difference, FieldChange, Origin, RowChange};
use super::image::{Access, Image, Snapshot};
use super::load::{Entry, Given};
use super::value;
use crate::diagnostic::{At, a_few};
use crate::number::whole_number;
use crate::table::{Field, LIKE, NewRows, Ref, Shape, Store, Table};

/// The id that asks for the next one.
const NEW: &str = "new";

/// Gives each row whose id is [`NEW`] the next that no file has taken, in the order of the files.
pub(super) fn number(given: &mut [Given], bases: &Bases) {
    let asks = |entry: &Entry| {
        entry.id(None).is_ok_and(|(_, id)| id.as_str().is_some_and(|id| id.trim().eq_ignore_ascii_case(NEW)))
    };
    let mut by_table: BTreeMap<&str, Vec<&mut Given>> = BTreeMap::new();
    given.iter_mut().for_each(|given| by_table.entry(given.table).or_default().push(given));
    let names = &bases.target().names;
    for (table, files) in by_table {
        let entries = || files.iter().flat_map(|given| given.entries());
        if !entries().any(|entry| asks(&entry)) || names.look_up(table, NEW).is_some() {
            continue;
        }
        let taken: BTreeSet<i64> = entries().filter_map(|entry| whole_number(&entry.id(None).ok()?.1)).collect();
        let first =
            bases.target().snapshot(table).ok().and_then(|rows| rows.ids.last().copied()).map_or(0, |last| last + 1);
        let mut free = (first..).filter(|&id| !taken.contains(&id.into()));
        for given in files {
            let asking = given.entries().enumerate().filter(|(_, entry)| asks(entry)).map(|(index, _)| index);
            given.new_ids = asking.zip(&mut free).collect();
        }
    }
}

/// Makes the rows that the files rename or add known by their new names, so that other edits may refer to them.
pub(super) fn announce(given: &[Given], labels: &[(&'static str, Ref)], bases: &mut Bases) {
    let mut rows: Vec<(&str, Ref)> = given.iter().flat_map(|given| new_names(given, bases)).collect();
    let also_named = |(table, row): &(&str, Ref)| {
        let (other, id) = bases.target().game.also_named(table, row.id)?;
        bases.target().names.get(other, id).map(|_| (other, Ref::new(id, &row.name)))
    };
    rows.extend(Vec::from_iter(rows.iter().filter_map(also_named)));
    for image in &mut bases.images {
        rows.iter().chain(labels).for_each(|(table, row)| image.names.announce(table, row.clone()));
    }
}

fn new_names(given: &Given, bases: &Bases) -> Vec<(&'static str, Ref)> {
    let (base, name) = (&bases.images[given.base.image], given.table);
    let Ok(Some(store)) = base.table(name).reader.store(&base.names) else { return Vec::new() };
    let has_own_names = *bases.target().table(name).shape().part("name") == Shape::Text;
    if !has_own_names && store.highest_id().is_none() {
        return Vec::new();
    }
    let renamed = |entry: Entry| {
        let (_, id) = entry.id(None).ok()?;
        let new_name = entry.plain("name").and_then(|name| Some(name.as_str()?.to_owned()));
        match whole_number(&id).map(u16::try_from) {
            Some(Ok(id)) if base.names.get(name, id).is_none() => {
                let name_of_model = || Some(value::find(&base.names, name, &entry.plain(LIKE)?).ok()?.name);
                store.highest_id().map(|_| Ref::new(id, new_name.or_else(name_of_model).unwrap_or_default()))
            }
            _ => {
                let old = base.names.look_up(name, id.as_str().unwrap_or(&id.to_string()))?;
                Some(Ref::new(old.id, new_name.filter(|new| has_own_names && *new != old.name)?))
            }
        }
    };
    given.entries().filter_map(renamed).map(|row| (name, row)).collect()
}

/// Whether a row that the base lacks can be added to its table.
pub(super) fn may_add(id: u32, table: &Table, base: &Image, snapshot: &Snapshot) -> Result<(), String> {
    let next_id = snapshot.ids.last().map_or(0, |last| last + 1);
    let highest = table.reader.writer().new_rows().map(|_| u16::MAX.into()).or_else(|| snapshot.store()?.highest_id());
    let cause = match highest {
        Some(highest) if (next_id..=highest).contains(&id) => return Ok(()),
        Some(highest) if next_id <= highest => {
            return Err(needs_next_id(&snapshot.no_such_row(), next_id));
        }
        Some(highest) => format!("the game has no ids past {highest}"),
        None => "rows cannot be added to it".to_owned(),
    };
    let cure = match &base.game.free_rows(table.name())[..] {
        [] => "change one that the game can do without".to_owned(),
        free => format!("change one that is free: {}", a_few(free)),
    };
    Err(format!("{}; {cause}, so {cure}", snapshot.no_such_row()))
}

/// What the files give for such a row.
pub(super) struct Addition<'c, 'a> {
    at: At<'a>,
    is_new: bool,
    /// The id of the row that it is `like`, or an error if that has been refused.
    model: Result<Option<u32>, ()>,
    pub fields: Vec<Difference<'c, 'a>>,
}

impl<'c, 'a> Comparison<'_, 'c, 'a> {
    pub fn start_addition(&mut self, at: At<'a>, id: u32, is_new: bool, model: Option<&Value>, base: &Image) {
        let addition = self.additions.entry(id).or_insert(Addition { at, is_new, model: Ok(None), fields: Vec::new() });
        if let Some(model) = model {
            let model = value::find(&base.names, self.table.name(), model).map(|model| Some(model.id.into()));
            addition.model = self.problems.ok(&at.field(LIKE), model).ok_or(());
        }
    }

    /// Makes a change out of each new row, once all the files have given their part of it.
    pub fn add_new_rows(&mut self) {
        let mut next_id = None;
        for (id, addition) in std::mem::take(&mut self.additions) {
            let (at, earlier_problems) = (addition.at, self.problems.count());
            let Some(target) = self.problems.ok(&at, self.snapshots[self.bases.target].get()) else { return };
            if !addition.is_new {
                self.replace(id, addition, target);
                continue;
            }
            let next_id = next_id.get_or_insert(target.ids.last().map_or(0, |last| last + 1));
            if id > *next_id {
                let problem = needs_next_id(&target.no_such_row(), next_id);
                self.problems.add(&at, problem);
                self.changes.lacks_a_row = true;
                continue;
            }
            let Some(change) = self.new_row(addition, target).filter(|_| self.problems.count() == earlier_problems)
            else {
                *next_id += u32::from(id == *next_id);
                self.changes.lacks_a_row = true;
                continue;
            };
            let problem = match target.row(id).ok().flatten() {
                None if id == *next_id => {
                    *next_id += 1;
                    self.insert(id, change);
                    continue;
                }
                // These edits have been applied before.
                Some(row) if change.is_in(&row, self.table.shape()) => continue,
                Some(_) => "you add this row, but the image that is being changed has one of its own here".to_owned(),
                None => target.no_such_row(),
            };
            self.problems.add(&at, needs_next_id(&problem, next_id));
            self.changes.lacks_a_row = true;
        }
    }

    /// Makes a row that the image has a copy of another.
    fn replace(&mut self, id: u32, addition: Addition<'c, 'a>, target: &Snapshot) {
        let Some(mut change) = self.new_row(addition, target) else { return };
        if target.index_of(id).is_none() {
            return self.problems.add(&change.at, "the image that is being changed has no such row; leave it out");
        }
        if !target.store().is_some_and(Store::can_replace) {
            change.origin = Origin::Itself;
        }
        self.insert(id, change);
    }

    /// What has been asked of the row already, such as its script, takes the place of what was copied.
    fn insert(&mut self, id: u32, mut change: RowChange<'a>) {
        for asked in self.changes.rows.remove(&(self.table.name(), id)).into_iter().flat_map(|row| row.fields) {
            change.fields.retain(|field| field.key != asked.key);
            change.fields.push(asked);
        }
        self.changes.rows.insert((self.table.name(), id), change);
    }

    /// A row for the table's writer to add, whose `fields` are whole already.
    fn row_for_writer(
        &mut self,
        at: At<'a>,
        fields: Vec<Difference<'c, 'a>>,
        rules: NewRows,
        target: &Snapshot,
    ) -> RowChange<'a> {
        let missing = rules.required.iter().filter(|&key| fields.iter().all(|given| given.field.key != *key));
        let missing = Vec::from_iter(missing.copied()).join(", ");
        // A field that has been refused is missing too, and needs no second message.
        if !missing.is_empty() && self.problems.count() == 0 {
            self.problems.add(&at, format!("this row is new, and lacks {missing}"));
        }
        self.changes.lacks_a_row |= !missing.is_empty();
        let mut change = RowChange { at, origin: Origin::Writer, key: None, fields: Vec::new() };
        for Difference { at, field, new, .. } in fields {
            let is_read_only = Access::of(self.table, target.store().is_some(), field) == Access::ReadOnly;
            if is_read_only && !rules.fixed.contains(&field.key.as_str()) {
                self.problems.add(&at.field(&field.key), "it is derived; leave it out");
            }
            change.add(FieldChange { at, key: field.key.clone(), new }, field, &Value::Null, self.problems);
        }
        change
    }

    /// The new row with a value for every stored field.
    fn new_row(
        &mut self,
        Addition { at, model, fields, .. }: Addition<'c, 'a>,
        target: &Snapshot,
    ) -> Option<RowChange<'a>> {
        if let Some(rules) = self.table.reader.writer().new_rows() {
            return Some(self.row_for_writer(at, fields, rules, target));
        }
        let model = model.ok()?;
        let copied = match model.map(|model| target.row(model)) {
            None => None,
            Some(Ok(Some(row))) => Some(row),
            Some(_) => {
                self.problems.add(&at.field(LIKE), "it must name a row that the image has, and not a new one");
                return None;
            }
        };
        let copy_of = |field: &Field| copied.as_deref().map(|row| row[&field.key].clone());
        let mut left_out: Vec<&Field> = self.table.shape().fields().iter().collect();
        left_out.retain(|field| Access::of(self.table, true, field) == Access::Stored);
        left_out.retain(|field| fields.iter().all(|given| given.field.key != field.key));

        let origin = model.map_or(Origin::Nothing, Origin::CopyOf);
        let mut change = RowChange { at, origin, key: None, fields: Vec::new() };
        for given in fields {
            let old = copy_of(given.field);
            if let Some(Difference { at, field, old, new, .. }) = self.completed(Difference { old, ..given }) {
                let change_of_field = FieldChange { at, key: field.key.clone(), new };
                change.add(change_of_field, field, &old.unwrap_or_default(), self.problems);
            }
        }
        let mut missing = Vec::new();
        for field in left_out {
            match copy_of(field).or(matches!(field.shape, Shape::Optional(_)).then_some(Value::Null)) {
                Some(new) => change.fields.push(FieldChange { at, key: field.key.clone(), new }),
                None => missing.push(field.key.as_str()),
            }
        }
        if !missing.is_empty() {
            let problem = format!("this row is new, and lacks {}", missing.join(", "));
            self.problems.add(&at, format!("{problem}; give them, or start it as a copy with `{LIKE}: ID or NAME`"));
        }
        Some(change)
    }
}

fn needs_next_id(cause: &str, next_id: impl std::fmt::Display) -> String {
    format!("{cause}; a new row must have the next id, which is {next_id}, or `id: new`")
}
