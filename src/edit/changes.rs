//! The second stage: comparing what each file gives with its base, and carrying the differences over to the image that
//! is to change, the *target*. Ids and names mean what they do in the base.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::base::Bases;
use super::image::{Access, Image, LazySnapshot, Snapshot, has_keys};
use super::load::{Entry, Given};
use super::new_rows::{Addition, may_add};
use super::value::{self, Conflict};
use crate::diagnostic::{At, Diagnostics, a_few, shown};
use crate::number::whole_number;
use crate::table::compare::is_same;
use crate::table::finder::unknown_field;
use crate::table::{Field, KEY, LIKE, REMOVE, RowId, Shape, Table, nearest};
use crate::words::counted;
use crate::{Error, Result};

/// All that the files ask of the target.
#[derive(Default)]
pub(super) struct Changes<'a> {
    /// By the rows' ids in the target.
    pub rows: BTreeMap<RowId, RowChange<'a>>,
    pub claims: Vec<Claim<'a>>,
    /// Whether a new row was refused, so that whatever refers to it would fail too.
    pub lacks_a_row: bool,
}

pub(super) struct RowChange<'a> {
    /// The row in the first file that changes it.
    pub at: At<'a>,
    pub origin: Origin,
    /// As [`KEY`].
    pub key: Option<String>,
    pub fields: Vec<FieldChange<'a>>,
}

/// What a changed row starts as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Itself,
    /// It is a copy of the row with this id.
    CopyOf(u32),
    /// It is new, and every field is given.
    Nothing,
    /// It is new, and its table's writer makes it from the fields that are given.
    Writer,
}

pub(super) struct FieldChange<'a> {
    /// The row in the file that changes this field.
    pub at: At<'a>,
    pub key: String,
    /// The whole value, as it would be exported.
    pub new: Value,
}

/// A read-only value that is not as in its base. It is no mistake if the other edits give it that value.
pub(super) struct Claim<'a> {
    pub at: At<'a>,
    pub row: RowId,
    pub key: String,
    pub given: Value,
    /// `None` if the base has no such row.
    pub old: Option<Value>,
}

pub(super) fn find<'a>(given: &[Given<'a>], bases: &Bases, problems: &Diagnostics) -> Changes<'a> {
    let mut changes = Changes::default();
    // A table at a time, so that only its rows are held.
    for table in bases.target().names.tables() {
        let snapshots = &Vec::from_iter(bases.images.iter().map(|image| image.lazy_snapshot(table.name())));
        let mut comparison =
            Comparison { table, bases, snapshots, additions: BTreeMap::new(), changes: &mut changes, problems };
        given.iter().filter(|given| given.table == table.name()).for_each(|given| comparison.add_file(given));
        comparison.add_new_rows();
    }
    changes
}

/// The work on one table.
pub(super) struct Comparison<'s, 'c, 'a> {
    pub table: &'c Table<'c>,
    pub bases: &'c Bases<'c>,
    /// The table in each of the bases.
    pub snapshots: &'s [LazySnapshot<'c>],
    /// What the files give for each row that is new or becomes a copy, by its id.
    pub additions: BTreeMap<u32, Addition<'c, 'a>>,
    pub changes: &'s mut Changes<'a>,
    pub problems: &'s Diagnostics,
}

/// A value that a file gives, and that differs from the one in its base.
pub(super) struct Difference<'c, 'a> {
    pub at: At<'a>,
    /// The index of the base.
    pub base: usize,
    pub id: u32,
    pub field: &'c Field,
    /// `None` if the base has no such row, or the row becomes a copy.
    pub old: Option<Value>,
    pub new: Value,
}

impl<'s, 'c, 'a> Comparison<'s, 'c, 'a> {
    fn add_file(&mut self, given: &Given<'a>) {
        let base = &self.bases.images[given.base.image];
        let snapshot = match self.snapshots[given.base.image].get() {
            Ok(snapshot) => snapshot,
            Err(_) if given.base.is_earlier && base.editable_fields(given.table).is_empty() => return,
            Err(damage) => return self.problems.add(&given.at, damage),
        };
        let (mut seen, mut differences) = (BTreeSet::new(), Vec::new());
        for entry in given.entries() {
            if self.problems.is_full() {
                break;
            }
            let found = self.identify(entry, base, snapshot).map_err(|problem| format!("{}: {problem}", entry.label()));
            let Some((id_key, id)) = self.problems.ok(&given.at, found) else { continue };
            if seen.insert(id) {
                self.compare_row(given, entry, (id_key, id), snapshot, &mut differences);
            } else {
                self.problems
                    .add(&given.at.row((given.table, id)), "duplicate row: the file gives it twice; merge the two");
            }
        }

        if self.table.reader.writer().new_rows().is_some() {
            let of_new_rows = differences.extract_if(.., |it| self.additions.contains_key(&it.id)).collect();
            for difference in self.respelt(of_new_rows, base) {
                self.additions.entry(difference.id).and_modify(|addition| addition.fields.push(difference));
            }
        }
        self.add_stored_forms(&mut differences, base);
        let mut by_access = |wanted| -> Vec<Difference> {
            let has_access =
                |it: &mut Difference| Access::of(self.table, snapshot.store().is_some(), it.field) == wanted;
            differences.extract_if(.., has_access).collect()
        };
        let [stored, written_back, read_only] =
            [Access::Stored, Access::WrittenBack, Access::ReadOnly].map(&mut by_access);
        for difference in stored {
            if let Some(addition) = self.additions.get_mut(&difference.id).filter(|_| difference.old.is_none()) {
                addition.fields.push(difference);
            } else if let Some(difference) = self.completed(difference) {
                self.carry_over(difference);
            }
        }
        for difference in self.respelt(written_back, base) {
            self.carry_over(difference);
        }
        self.claim(read_only, given);
    }

    /// Adds the stored values that bring about a derived one, unless the file gives those too.
    fn add_stored_forms(&mut self, differences: &mut Vec<Difference<'c, 'a>>, base: &Image) {
        let (mut added, mut refused) = (Vec::new(), Vec::new());
        for of_row in differences.chunk_by(|one, other| one.id == other.id) {
            for &Difference { at, base: index, id, field, ref old, ref new } in
                of_row.iter().filter(|it| it.field.is_derived)
            {
                let row = self.snapshots[index].get().ok().filter(|_| old.is_some()).and_then(|it| it.row(id).ok()?);
                let stored =
                    base.game.stored_for(self.table.name(), &field.key, row.as_deref().unwrap_or(&Value::Null), new);
                for (key, value) in stored.into_iter().filter(|(key, _)| of_row.iter().all(|it| it.field.key != *key)) {
                    let Some(new) = self.problems.ok(&at.field(&field.key), value) else {
                        refused.push((id, &field.key));
                        continue;
                    };
                    let field = self.table.shape().field(key).expect("the game names a field of its own table");
                    added.push(Difference {
                        at,
                        base: index,
                        id,
                        field,
                        old: row.as_ref().map(|row| row[key].clone()),
                        new,
                    });
                }
            }
        }
        differences.retain(|it| !refused.contains(&(it.id, &it.field.key)));
        differences.extend(added);
    }

    /// The key that says which row `entry` is, and that row's id in the base.
    fn identify(&self, entry: Entry, base: &Image, snapshot: &Snapshot) -> Result<(&'static str, u32), String> {
        let has_keys = has_keys(self.table);
        let (id_key, id) = entry.id(Some(if has_keys { KEY } else { "name" }))?;
        if let Some(Ok(number)) = whole_number(&id).filter(|_| id_key == "id").map(u32::try_from) {
            return Ok((id_key, number));
        }
        let named = base.names.namesake(self.table.name());
        let found = match id.as_str() {
            Some(key) if has_keys => snapshot.keys().get(&key.trim().to_lowercase()).copied().ok_or_else(|| {
                let keys: Vec<&String> = snapshot.keys().keys().collect();
                format!("no row has the key {}; the nearest are {}", shown(&id), a_few(nearest(&keys, key, |it| it)))
            })?,
            Some(_) if base.names.has_names(named) => value::find(&base.names, named, &id)?.id.into(),
            _ if id_key == "id" => return Err(format!("{} is not an id", shown(&id))),
            _ => return Err("it has no `id` to say which row it is".to_owned()),
        };
        Ok((id_key, found))
    }

    fn compare_row(
        &mut self,
        given: &Given<'a>,
        entry: Entry,
        (id_key, id): (&str, u32),
        snapshot: &Snapshot,
        differences: &mut Vec<Difference<'c, 'a>>,
    ) {
        let (at, shape) = (given.at.row((given.table, id)), self.table.shape());
        let base = &self.bases.images[given.base.image];
        let Some(old_row) = self.problems.ok(&at, snapshot.row(id)) else { return };
        let new_rows = self.table.reader.writer().new_rows();
        let is_added = old_row.is_none() && (snapshot.store().is_some() || new_rows.is_some());
        if is_added && self.problems.ok(&at, may_add(id, self.table, base, snapshot)).is_none() {
            self.changes.lacks_a_row = true;
            return;
        }
        let fields = entry.fields(&at, shape, old_row.as_deref().unwrap_or(&Value::Null), self.problems);
        // A spec may call a field of its own so.
        let [model, removal] = [LIKE, REMOVE].map(|key| fields.get(key).filter(|_| shape.field(key).is_none()));
        if let Some(removal) = removal.filter(|removal| **removal != false) {
            return self.remove(at, (given.base.image, id), removal, is_added);
        }
        let is_copy = model.is_some() && snapshot.store().is_some() && new_rows.is_none();
        if is_added || is_copy {
            self.start_addition(at, id, is_added, model.filter(|_| is_copy), base);
        }
        for (key, new) in fields.iter().filter(|(key, _)| *key != id_key) {
            let old = old_row.as_deref().filter(|_| !is_copy).map(|row| &row[key]);
            match shape.field(key) {
                Some(_) if old == Some(new) => {}
                // What a copied line has there belongs to the row that it was copied from.
                Some(_) if is_added && new_rows.is_some() && (key == KEY || new.is_null()) => {}
                Some(field) => {
                    let (old, new) = (old.cloned(), new.clone());
                    differences.push(Difference { at, base: given.base.image, id, field, old, new });
                }
                None if self.problems.is_full() => break,
                // The name of a new row that stores none serves only to refer to it.
                None if key == REMOVE || (key == LIKE && is_copy) || (key == "name" && is_added) => {}
                None if key == LIKE => {
                    self.problems.add(&at.field(key), "this table's rows cannot be copied; give the fields themselves")
                }
                None => {
                    let problem = unknown_field("key", key, &shape.keys(), base.game.menu_labels());
                    self.problems.add(&at.field(key), problem);
                }
            }
        }
    }

    fn remove(&mut self, at: At<'a>, (base, id): (usize, u32), given: &Value, is_added: bool) {
        if self.table.reader.writer().new_rows().is_none() {
            return self
                .problems
                .add(&at.field(REMOVE), "this table's rows cannot be removed; change the row, or leave it unused");
        }
        if *given != true || is_added {
            return self.problems.add(&at.field(REMOVE), "write `remove: true`, in a row that the image has");
        }
        let field = &self.table.shape().fields()[0];
        let located = self.in_target(&Difference { at, base, id, field, old: None, new: Value::Null });
        let Some((id, row)) = self.problems.ok(&at, located) else { return };
        let removal = FieldChange { at, key: REMOVE.to_owned(), new: true.into() };
        self.change_of(at, id, row.as_deref()).fields.push(removal);
    }

    /// All that is asked so far of the `row` that has this id in the target.
    fn change_of(&mut self, at: At<'a>, id: u32, row: Option<&Value>) -> &mut RowChange<'a> {
        let key = row.filter(|_| has_keys(self.table)).and_then(|row| Some(row[KEY].as_str()?.to_owned()));
        let unchanged = RowChange { at, origin: Origin::Itself, key, fields: Vec::new() };
        self.changes.rows.entry((self.table.name(), id)).or_insert(unchanged)
    }

    /// The difference with its whole new value, if that is sound.
    pub fn completed(&mut self, difference: Difference<'c, 'a>) -> Option<Difference<'c, 'a>> {
        let Difference { at, base, field, ref old, ref new, .. } = difference;
        match value::complete(&self.bases.images[base], field, old.as_ref(), new) {
            Ok(new) => Some(Difference { new, ..difference }),
            Err(flaws) => {
                flaws.iter().for_each(|(path, problem)| self.problems.add(&at.field(path), problem));
                None
            }
        }
    }

    /// The sound ones of `differences` as their table would export them, so that another spelling is no change.
    fn respelt(&mut self, differences: Vec<Difference<'c, 'a>>, base: &Image) -> Vec<Difference<'c, 'a>> {
        let completed: Vec<Difference> = differences.into_iter().filter_map(|it| self.completed(it)).collect();
        let (mut sound, to_respell): (Vec<_>, Vec<_>) = completed.into_iter().partition(|it| it.new.is_null());
        if to_respell.is_empty() {
            return sound;
        }
        let values: Vec<&Value> = to_respell.iter().map(|difference| &difference.new).collect();
        let respelt = base.table(self.table.name()).reader.writer().respell(&base.names, &values);
        for (difference, respelt) in to_respell.into_iter().zip(respelt) {
            match respelt {
                Ok(new) => sound.push(Difference { new, ..difference }),
                Err(found) => {
                    found.iter().for_each(|it| self.problems.add(&difference.at.field(&difference.field.key), it))
                }
            }
        }
        sound
    }

    /// Keeps the read-only values that differ for the check, unless an earlier version may have been wrong about them.
    fn claim(&mut self, mut differences: Vec<Difference<'c, 'a>>, given: &Given) {
        differences.retain(|Difference { field, old, new, .. }| {
            old.as_ref().is_none_or(|old| value::first_stray("", &field.shape, new, &[old]).is_some())
        });
        match differences.first() {
            Some(first) if given.base.is_earlier => {
                let (count, cause) = (differences.len(), "an earlier romdelve wrote them, and they cannot be edited");
                let note = format!(
                    "passed over a difference in {} from here on, since {cause}",
                    counted(count, "derived value")
                );
                self.problems.note(&first.at.field(&first.field.key), note);
            }
            _ => self.changes.claims.extend(differences.into_iter().map(
                |Difference { at, id, field, old, new, .. }| Claim {
                    at,
                    row: (given.table, id),
                    key: field.key.clone(),
                    given: new,
                    old,
                },
            )),
        }
    }

    /// Makes a change of the target out of a whole new value, keeping what the target or another file has changed.
    fn carry_over(&mut self, difference: Difference<'c, 'a>) {
        let Difference { at, field, ref old, ref new, .. } = difference;
        if old.as_ref().is_some_and(|old| is_same(&field.shape, old, new)) {
            return;
        }
        let located = self.in_target(&difference);
        let Some((id, row)) = self.problems.ok(&at, located) else { return };
        let current = row.as_deref().map(|row| &row[&field.key]);
        let (old, theirs) = (old.as_ref().unwrap_or(&Value::Null), current.unwrap_or(&Value::Null));
        let (new, conflicts) = value::merge(field, [old, new, theirs]);
        for Conflict { path, ours, theirs } in conflicts {
            let note = format!("the hack has changed it too; your {} replaces its {}", shown(&ours), shown(&theirs));
            self.problems.note(&at.field(&path), note);
        }
        if current.is_some_and(|current| is_same(&field.shape, current, &new)) {
            return;
        }

        let problems = self.problems;
        self.change_of(at, id, row.as_deref()).add(
            FieldChange { at, key: field.key.clone(), new },
            field,
            theirs,
            problems,
        );
    }

    /// The id that the row of a `difference` has in the target, and that row. There is none yet for the scripts of a
    /// monster or an item that has no script, or that is new.
    fn in_target(&self, difference: &Difference) -> Result<(u32, Option<Cow<'s, Value>>), String> {
        let (snapshots, target) = (self.snapshots, self.bases.target);
        let (theirs, ours) = (snapshots[target].get().map_err(Error::to_string)?, snapshots[difference.base].get());
        let mut id = difference.id;
        if difference.base != target
            && let Ok(ours) = ours
            && let Ok(Some(row)) = ours.row(id)
            && has_keys(self.table)
        {
            id = counterpart(&row, difference.field, ours, theirs)?;
        }
        let row = theirs.row(id).map_err(|damage| damage.to_string())?;
        let names = &self.bases.target().names;
        let owner = names.namesake(self.table.name());
        let owner_has_it = owner != self.table.name() && id.try_into().is_ok_and(|id| names.get(owner, id).is_some());
        match row {
            None if self.additions.contains_key(&id) => Ok((id, None)),
            None if theirs.store().is_some() => {
                Err("the image that is being changed has no such row; leave it out".into())
            }
            None if !owner_has_it => Err(format!("{}; rows cannot be added to it", theirs.no_such_row())),
            row => Ok((id, row)),
        }
    }
}

impl<'a> RowChange<'a> {
    /// Several files may change one field from its `old` value, as long as they do not disagree about a part of it.
    pub fn add(&mut self, change: FieldChange<'a>, field: &Field, old: &Value, problems: &Diagnostics) {
        let Some(earlier) = self.fields.iter_mut().find(|earlier| earlier.key == change.key) else {
            return self.fields.push(change);
        };
        let (merged, conflicts) = value::merge(field, [old, &earlier.new, &change.new]);
        for Conflict { path, ours, theirs } in conflicts {
            let (other, ours, theirs) = (earlier.at.file.display(), shown(&ours), shown(&theirs));
            let problem =
                format!("it is changed to {theirs} here, but to {ours} in {other}; the two disagree, so keep one");
            problems.add(&change.at.field(&path), problem);
        }
        earlier.new = merged;
    }

    pub fn is_in(&self, row: &Value, shape: &Shape) -> bool {
        self.fields.iter().all(|FieldChange { key, new, .. }| is_same(shape.part(key), new, &row[key]))
    }
}

/// The id in `theirs` of a `row` of `ours`, in a table that [`has_keys`].
///
/// A text's key ends in its place among those of one script. Where a hack has added or removed some, that place says
/// nothing, and the text itself must be found.
fn counterpart(row: &Value, field: &Field, ours: &Snapshot, theirs: &Snapshot) -> Result<u32, String> {
    let key = row[KEY].as_str().unwrap_or_default();
    let script = format!("{}/", key.rsplit_once('/').unwrap_or_default().0);
    let siblings = |snapshot: &Snapshot| -> Vec<u32> {
        let keys = snapshot.keys().range(script.clone()..);
        keys.take_while(|(key, _)| key.starts_with(&script)).map(|(_, &id)| id).collect()
    };
    let with_its_text = |snapshot: &Snapshot| {
        let has_text =
            |id: &u32| snapshot.row(*id).is_ok_and(|it| it.is_some_and(|it| it[&field.key] == row[&field.key]));
        siblings(snapshot).into_iter().filter(has_text).collect::<Vec<_>>()
    };
    let found = if field.shape == Shape::Prose && siblings(ours).len() != siblings(theirs).len() {
        let (ours, theirs) = (with_its_text(ours), with_its_text(theirs));
        let rank = ours.iter().position(|&id| row["id"] == id).filter(|_| ours.len() == theirs.len());
        rank.map(|rank| theirs[rank])
    } else {
        theirs.keys().get(key).copied()
    };
    found.ok_or_else(|| {
        format!("the image that is being changed has another script there, in which {key} cannot be found; edit that image's own export")
    })
}
