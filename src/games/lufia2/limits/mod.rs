//! What the game can hold and show, beyond what each field can store.
//!
//! Each rule lists a row's flaws in both images. Only those that are new or worse count, since the release and the
//! published hacks have flaws of their own. docs/edits.md has the rules; most were found by playing what breaks them.

mod battles;
mod chests;
mod items;
mod pictures;
mod scripts;
mod text;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use items::free_rows;

use super::event_script::{Cause, EVENT_SCRIPTS};
use super::maps::FIRST_MAP_ACTOR;
use super::{Lufia2, Site};
use crate::edit::EditedRows;
use crate::table::{Breach, Record, RowId};

/// The limits that `after` is past, and `before` was not, or by less. `changed` has the edited rows.
pub(crate) fn breaches(before: &Lufia2, after: &Lufia2, changed: &EditedRows) -> Vec<Breach> {
    let edit = Edit { before, after, changed };
    let rules =
        [pictures::breaches, battles::breaches, chests::breaches, items::breaches, text::breaches, scripts::breaches];
    rules.iter().flat_map(|rules| rules(&edit)).collect()
}

/// An image before and after edits. A row that cannot be read is passed over, since reading it back reports that.
struct Edit<'a> {
    before: &'a Lufia2,
    after: &'a Lufia2,
    changed: &'a EditedRows,
}

impl Edit<'_> {
    /// The ids of the edited rows of `table`.
    fn ids(&self, table: &'static str) -> BTreeSet<u32> {
        self.changed.range((table, 0)..=(table, u32::MAX)).map(|(&(_, id), _)| id).collect()
    }

    /// Every event script, if an edited row may have changed one or have taken something from it.
    fn scripts(&self) -> Vec<EditedScript> {
        let keyed = Vec::from_iter(self.changed.iter().filter_map(|(&row, key)| Some((row, key.as_deref()?))));
        let (false, Ok(before), Ok(after)) = (keyed.is_empty(), self.before.events(), self.after.events()) else {
            return Vec::new();
        };
        let mut culprits: BTreeMap<String, RowId> = BTreeMap::new();
        let (old_keys, new_keys) = (before.script_keys(), after.script_keys());
        for (row, key) in keyed {
            let Some((map, number)) = key.split_once('/') else { continue };
            let of_map = |cause: Cause| format!("{map}/{}", cause.word());
            let own = match row.0 {
                EVENT_SCRIPTS => vec![key.to_owned()],
                "actors" => {
                    let actor = number.parse::<u8>().unwrap_or_default().wrapping_add(FIRST_MAP_ACTOR - 1);
                    vec![of_map(Cause::Setup), format!("{}/{actor}", of_map(Cause::Talk))]
                }
                "triggers" => vec![format!("{}/{number}", of_map(Cause::Trigger))],
                "exits" => new_keys.iter().filter(|other| other.split('/').next() == Some(map)).cloned().collect(),
                _ => Vec::new(),
            };
            for key in own {
                let culprit = culprits.entry(key).or_insert(row);
                if row.0 == EVENT_SCRIPTS || (row.0 != "exits" && culprit.0 == "exits") {
                    *culprit = row;
                }
            }
        }
        let old_ids: BTreeMap<&String, usize> = old_keys.iter().zip(0..).collect();
        let edited = |(new, key): (usize, &String)| EditedScript {
            culprit: culprits.get(key).copied(),
            old: old_ids.get(key).copied(),
            new,
        };
        new_keys.iter().enumerate().map(edited).collect()
    }

    /// The records with these `ids`: each one's id, what it was unless it is new, and what it is.
    fn records<R: Record<Game = Lufia2>>(&self, ids: &BTreeSet<u32>) -> Vec<(u32, Option<R>, R)> {
        if ids.is_empty() {
            return Vec::new();
        }
        let (old_names, new_names) = (self.before.names(), self.after.names());
        let old_slots = R::slots(self.before).unwrap_or_default();
        let mut records = Vec::new();
        for slot in R::slots(self.after).unwrap_or_default().into_iter().filter(|slot| ids.contains(&slot.id.into())) {
            let old_slot = old_slots.iter().find(|old| old.id == slot.id);
            let old = old_slot.and_then(|&old| Site::new(self.before, &old_names, old).read().ok());
            if let Ok(new) = Site::new(self.after, &new_names, slot).read() {
                records.push((slot.id.into(), old, new));
            }
        }
        records
    }

    /// The breaches in one `field` of the edited records of a table, by a rule that needs only the record.
    fn in_records<R: Record<Game = Lufia2>>(&self, field: &'static str, flaws: fn(&R) -> Vec<Flaw>) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for (id, old, new) in self.records::<R>(&self.ids(R::NAME)) {
            let worse = worsened(old.as_ref().map(flaws).unwrap_or_default(), flaws(&new));
            breaches.extend(worse.into_iter().map(|flaw| flaw.at((R::NAME, id), field)));
        }
        breaches
    }
}

/// A script of the edited image, by its id there and in the image before.
struct EditedScript {
    /// The edited row that holds it, or on whose map it is. `None` if there is none.
    culprit: Option<RowId>,
    old: Option<usize>,
    new: usize,
}

/// One way in which one thing is past a limit.
struct Flaw {
    /// What it has in common with the same flaw in the other image.
    rule: String,
    /// How far past it is.
    degree: usize,
    message: String,
    is_fatal: bool,
}

impl Flaw {
    /// A flaw that is the same as another only if it is told in the same words.
    fn new(message: String) -> Self {
        Self { rule: message.clone(), degree: 0, message, is_fatal: true }
    }

    /// A flaw that is worse the higher its `degree` is.
    fn measured(rule: impl Into<String>, degree: usize, message: String) -> Self {
        Self { rule: rule.into(), degree, message, is_fatal: true }
    }

    /// The same where the game may yet work.
    fn into_warning(self) -> Self {
        Self { is_fatal: false, ..self }
    }

    fn at(self, row: RowId, field: &'static str) -> Breach {
        Breach { row, field: Some(field), message: self.message, is_fatal: self.is_fatal }
    }
}

/// The `new` flaws that are left when each `old` one has excused one that is no worse, each told once.
fn worsened(mut old: Vec<Flaw>, new: Vec<Flaw>) -> Vec<Flaw> {
    old.sort_by_key(|flaw| flaw.degree);
    let mut left: Vec<Flaw> = Vec::new();
    for flaw in new {
        match old.iter().position(|other| other.rule == flaw.rule && other.degree >= flaw.degree) {
            Some(index) => drop(old.remove(index)),
            None if left.iter().any(|other| other.message == flaw.message) => {}
            None => left.push(flaw),
        }
    }
    left
}

/// Numbers as a message offers them.
fn choices(numbers: impl IntoIterator<Item = u16>) -> String {
    let numbers = BTreeSet::from_iter(numbers);
    if numbers.is_empty() { "none".to_owned() } else { crate::words::ranges(numbers) }
}
