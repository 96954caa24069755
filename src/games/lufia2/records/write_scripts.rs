//! Writing edited listings back: over the old script where they fit, and otherwise with their record in a new place.

use std::ops::Range;

use serde::Deserialize;
use serde_json::Value;

use super::{CapsuleAttack, CapsuleMonster, IpEffect, Item, Monster, Spell};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::battle_script::owner::Owner;
use crate::games::lufia2::battle_script::{Assembled, SUBROUTINES, Script};
use crate::games::lufia2::relocate::table::{self, Movable, NewScript};
use crate::snes::free_space::Space;
use crate::table::{Change, Fault, Names, Respelt, WriteBack, slots};

type Mover = fn(&Lufia2, &mut Space, &[NewScript]) -> table::Outcome<()>;

/// The scripts of one stored table.
pub(crate) struct Scripts {
    /// What each of a row's scripts is called.
    pub keys: &'static [&'static str],
    pub owners: fn(&Lufia2) -> Result<Vec<Owner>>,
    /// `None` if the table's records cannot move.
    mover: Option<Mover>,
    /// As [`WriteBack::settle`].
    pub settle: fn(&Lufia2, &mut Vec<Change>) -> Vec<Fault>,
}

/// A script's new listing, or its removal, and the change that asks for that.
pub(crate) struct Rewrite<'a> {
    pub change: &'a Change,
    pub id: u16,
    pub index: usize,
    pub listing: Option<Vec<String>>,
}

pub(crate) const MONSTERS: Scripts = Scripts::movable::<Monster>(&["attack", "defense"]);
pub(crate) const ITEMS: Scripts = Scripts::movable::<Item>(&["menu", "battle", "weapon", "armor"]);
pub(crate) const SPELLS: Scripts =
    Scripts { settle: |game, changes| Spell::keep_animations(game, changes), ..Scripts::movable::<Spell>(&["script"]) };
pub(crate) const IP_EFFECTS: Scripts = Scripts::movable::<IpEffect>(&["script"]);
pub(crate) const CAPSULES: Scripts = Scripts::movable::<CapsuleMonster>(&["attack", "defense"]);
pub(crate) const CAPSULE_ATTACKS: Scripts = Scripts::movable::<CapsuleAttack>(&["script"]);
pub(crate) const SHARED: Scripts = Scripts {
    keys: &["script"],
    owners: |game| Ok(slots::relative(game, SUBROUTINES)?.into_iter().map(Owner::of_bare_script).collect()),
    mover: None,
    settle: WriteBack::NONE.settle,
};

impl Scripts {
    const fn movable<R: Movable>(keys: &'static [&'static str]) -> Self {
        Self {
            keys,
            owners: |game| Owner::all(game, R::script_entries),
            mover: Some(table::set_scripts::<R>),
            settle: WriteBack::NONE.settle,
        }
    }

    /// Which of a row's scripts is called `key`.
    pub fn index_of(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|known| *known == key)
    }

    /// Makes `changes` to the listings under [`Self::keys`].
    pub fn write_back(&self, game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
        let mut rewrites = Vec::new();
        for change in changes {
            let listing = serde_json::from_value(change.new.clone()).ok();
            let index = self.index_of(&change.key);
            rewrites.extend(index.map(|index| Rewrite { change, id: change.id as u16, index, listing }));
        }
        self.rewrite(game, &rewrites, space)
    }

    /// If one of the scripts must move, they all do, since that moves the whole table.
    pub fn rewrite(&self, game: &Lufia2, rewrites: &[Rewrite], space: &mut Space) -> Vec<Fault> {
        let Some(first) = rewrites.first() else { return Vec::new() };
        let owners = match (self.owners)(game) {
            Ok(owners) => owners,
            Err(error) => return vec![first.change.fault(error)],
        };
        let (names, uses) = (game.names(), uses_of_bytes(game));
        let (mut faults, mut new_scripts) = (Vec::new(), Vec::new());
        // The bytes for the scripts that fit in their old places, and the changes that do not fit.
        let (mut overwrites, mut too_large) = (Vec::new(), Vec::new());
        for rewrite @ &Rewrite { change, id, index, .. } in rewrites {
            let old = owners.iter().find(|owner| owner.slot.id == id).and_then(|owner| owner.script(game, index));
            let new = match rewrite.assemble(&names) {
                Ok(new) => new,
                Err(problems) => {
                    faults.extend(problems.iter().map(|problem| change.fault(problem)));
                    continue;
                }
            };
            if old.as_ref().map(|old| old.listing(&names)) == new.as_ref().map(|new| new.script.listing(&names)) {
                continue;
            }
            let is_free = |&(offset, byte): &(usize, u8)| game.image()[offset] == byte || uses[offset] == 1;
            match old.zip(new.as_ref()).and_then(|(old, new)| old.overwritten_by(new)) {
                Some(bytes) if bytes.iter().all(is_free) => overwrites.extend(bytes),
                _ => too_large.push(change),
            }
            new_scripts.push(NewScript { id, index, code: new.map(|new| new.code) });
        }
        match (too_large.first(), self.mover) {
            (None, _) => overwrites.into_iter().for_each(|(offset, byte)| space.write(offset, &[byte])),
            (Some(change), Some(mover)) => {
                faults.extend(mover(game, space, &new_scripts).err().map(|problem| change.fault(problem)))
            }
            (Some(_), None) => faults.extend(too_large.iter().map(|change| change.fault(CANNOT_MOVE))),
        }
        faults
    }
}

/// The [`WriteBack`] of a table that lists these scripts.
macro_rules! write_back_of {
    ($scripts:expr) => {
        WriteBack {
            keys: $scripts.keys,
            settle: $scripts.settle,
            write: |game, changes, space| $scripts.write_back(game, changes, space),
            respell: |_, names, listings| write_scripts::respell(names, listings),
            ..WriteBack::NONE
        }
    };
}

pub(crate) use write_back_of;

/// As [`WriteBack::respell`], for listings.
pub(crate) fn respell(names: &Names, listings: &[&Value]) -> Vec<Respelt> {
    let respell = |listing: &&Value| {
        let lines = Vec::<String>::deserialize(*listing).unwrap_or_default();
        Ok(Script::assemble(&lines, names)?.script.listing(names).into())
    };
    listings.iter().map(respell).collect()
}

const CANNOT_MOVE: &str = "this table's scripts cannot move, and this one would outgrow its place or change bytes that \
    another script shares; keep it as short as the old one";

impl Rewrite<'_> {
    fn assemble(&self, names: &Names) -> Result<Option<Assembled>, Vec<String>> {
        self.listing.as_deref().map(|listing| Script::assemble(listing, names)).transpose()
    }
}

/// For each byte of the image, how many instructions and records it is a part of. Hacks make one byte serve several.
fn uses_of_bytes(game: &Lufia2) -> Vec<u8> {
    let mut uses = vec![0_u8; game.image().len()];
    let mut count = |span: Range<usize>| uses[span].iter_mut().for_each(|count| *count = count.saturating_add(1));
    for table in [MONSTERS, ITEMS, SPELLS, IP_EFFECTS, CAPSULES, CAPSULE_ATTACKS, SHARED] {
        for owner in (table.owners)(game).unwrap_or_default() {
            for script in owner.scripts(game).flatten() {
                script.spans().for_each(&mut count);
            }
            count(owner.record);
        }
    }
    uses
}
