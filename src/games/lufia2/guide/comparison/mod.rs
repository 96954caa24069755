//! What has changed from another image, for a player: gathered by monster, item, spell and map, in the guide's own words.
//!
//! Stored values are worded by the diff. What scripts do is compared by `behaviour`, and where things are found by `whereabouts`.

mod behaviour;
mod lines;
mod owners;
mod plain;
mod whereabouts;

use std::collections::BTreeMap;

use serde::Serialize;

use super::LeftOut;
use super::entries::Entries;
use super::floors::Floors;
use crate::diff::{Diff, RowStatus, Unreadable};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::lookup::Lookup;
use crate::{Game, Result};
use owners::{About, Owner, Owners};

#[derive(Serialize)]
pub(super) struct Comparison {
    against: String,
    differing_bytes: usize,
    /// The tables that could not be compared, and why.
    unreadable: Vec<String>,
    changes: Vec<Change>,
    /// What those mean for the pages of other things, as a shop's new ware does for its item's.
    whereabouts: Vec<Change>,
}

/// All that has changed about one thing.
#[derive(Default, Serialize)]
struct Change {
    /// Such as `Monsters`.
    topic: String,
    title: String,
    /// What the other image calls it, if that differs.
    earlier_name: Option<String>,
    /// Whose page it belongs on.
    about: Option<About>,
    phrases: Vec<String>,
    /// Whether scripts or unexplained bytes differ too, with no effect that could be put into words.
    has_more: bool,
}

impl Comparison {
    pub fn of(old: &Lufia2, new: &Lufia2, new_entries: &Entries, new_floors: &Floors) -> Result<Self> {
        let mut diff = Diff::between(&Game::Lufia2(old.clone()), &Game::Lufia2(new.clone()), &[])?;
        let (old_owners, new_owners) = (Owners::of(old), Owners::of(new));
        let mut changes = Changes::default();

        let hidden = plain::keep_for_players(&mut diff.changes, &new_owners);
        for section in diff.notes() {
            for row in section.rows {
                let owners = if row.status == RowStatus::Removed { &old_owners } else { &new_owners };
                let (owner, title) = plain::entry(owners.of_row(section.table, row.id), row.name.as_deref());
                changes.of(owner, &title, &new_owners).phrases.extend(plain::phrases(section.table, &row, owner));
            }
        }
        for change in hidden {
            let (owner, title) = plain::entry(new_owners.of_row(change.table, change.id), change.name.as_deref());
            changes.of(owner, &title, &new_owners).has_more = true;
        }
        // If the other image's entries cannot be read, the diff has named the table.
        let old_entries = Entries::of(old, &Lookup::without_floors(old), &mut LeftOut::default()).unwrap_or_default();
        for (about, phrases) in behaviour::changes(&old_entries, new_entries) {
            let change = changes.of(Owner::Page(about), "", &new_owners);
            change.phrases.extend(phrases);
            change.has_more = false;
        }

        for picture in &diff.pictures {
            let change = changes.of(new_owners.of_row(picture.table, picture.id), &picture.label(), &new_owners);
            change.phrases.push("looks different".to_owned());
        }

        for change in changes.0.values_mut() {
            change.earlier_name =
                change.about.and_then(|about| old_owners.name(about)).filter(|name| *name != change.title);
        }
        let old_floors = Floors::of(old, &mut LeftOut::default()).ok();
        let moved =
            whereabouts::changes([(&old_entries, old_floors.as_ref()), (new_entries, Some(new_floors))], &new_owners);
        let moved =
            moved.into_iter().map(|(about, phrases)| Change { about: Some(about), phrases, ..Change::default() });

        let unreadable =
            |Unreadable { table, side, problem, .. }: &_| format!("{table}, on the {side} side: {problem}");
        Ok(Self {
            against: old.verification().label(),
            differing_bytes: diff.counted_bytes.unwrap_or(0),
            unreadable: diff.unreadable.iter().chain(&diff.left_out).map(unreadable).collect(),
            changes: changes.0.into_values().collect(),
            whereabouts: moved.collect(),
        })
    }
}

#[derive(Default)]
struct Changes(BTreeMap<Owner, Change>);

impl Changes {
    /// The entry of `owner`. It is called `label` unless it has a page.
    fn of(&mut self, owner: Owner, label: &str, owners: &Owners) -> &mut Change {
        self.0.entry(owner).or_insert_with(|| {
            let title = owner.about().and_then(|about| owners.name(about));
            let about = owner.about().filter(|_| title.is_some());
            Change {
                topic: owner.topic(),
                title: title.unwrap_or_else(|| label.to_owned()),
                about,
                ..Change::default()
            }
        })
    }
}
