//! Writing edited listings back: over the old script where they fit, and otherwise with their record in a new place.

use std::ops::Range;

use super::moving::{self, Movable};
use super::{CapsuleAttack, CapsuleMonster, IpEffect, Item, Monster, Site, Spell};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::script::{Assembled, Code, SUBROUTINES, Script};
use crate::snes::Address;
use crate::space::Space;
use crate::table::{Change, Fault, Names, Piece, Record, slots};

type Mover = fn(&Lufia2, &mut Space, &[(u16, usize, Option<Code>)]) -> Result<(), String>;

/// The scripts of one stored table.
pub(super) struct Scripts {
    /// What each of a row's scripts is called.
    pub keys: &'static [&'static str],
    pub owners: fn(&Lufia2) -> Result<Vec<Owner>>,
    /// `None` if the table's records cannot move.
    mover: Option<Mover>,
}

/// A row that may have scripts.
pub(super) struct Owner {
    pub id: u16,
    pub address: Address,
    /// Where each script starts, in bytes from that address.
    pub entries: Vec<Option<u16>>,
    /// Where in the image its record is.
    record: Range<usize>,
}

/// A script's new listing, or its removal, and the change that asks for that.
pub(super) struct Rewrite<'a> {
    pub change: &'a Change,
    pub id: u16,
    pub index: usize,
    pub listing: Option<Vec<String>>,
}

pub(super) const MONSTERS: Scripts = Scripts::movable::<Monster>(&["attack", "defense"]);
pub(super) const ITEMS: Scripts = Scripts::movable::<Item>(&["menu", "battle", "weapon", "armor"]);
pub(super) const SPELLS: Scripts = Scripts::movable::<Spell>(&["script"]);
pub(super) const IP_EFFECTS: Scripts = Scripts::movable::<IpEffect>(&["script"]);
pub(super) const CAPSULES: Scripts = Scripts {
    keys: &["attack", "defense"],
    owners: |game| {
        owners(game, |it: &CapsuleMonster| vec![Some(it.attack_script_offset), Some(it.defense_script_offset)])
    },
    mover: None,
};
pub(super) const CAPSULE_ATTACKS: Scripts = Scripts {
    keys: &["script"],
    owners: |game| owners(game, |_: &CapsuleAttack| vec![Some(CapsuleAttack::SCRIPT_AT)]),
    mover: None,
};
pub(super) const SHARED: Scripts = Scripts {
    keys: &["script"],
    owners: |game| {
        let slots = slots::relative(game, SUBROUTINES)?.into_iter();
        Ok(slots
            .map(|slot| Owner { id: slot.id, address: slot.address, entries: vec![Some(0)], record: 0..0 })
            .collect())
    },
    mover: None,
};

fn owners<R: Record<Game = Lufia2>>(game: &Lufia2, entries: fn(&R) -> Vec<Option<u16>>) -> Result<Vec<Owner>> {
    let (names, mut owners) = (game.names(), Vec::new());
    for slot in R::slots(game)? {
        let row: R = Site::new(game, &names, slot).read()?;
        let record = Piece::of(&row, slot.address)?.offsets();
        owners.push(Owner { id: slot.id, address: slot.address, entries: entries(&row), record });
    }
    Ok(owners)
}

impl Owner {
    /// One of its scripts, if it has that one and it can be read.
    pub fn script(&self, game: &Lufia2, index: usize) -> Option<Script> {
        Script::read(&game.cartridge, self.address, self.entries[index]?).ok()
    }
}

impl Scripts {
    const fn movable<R: Movable>(keys: &'static [&'static str]) -> Self {
        Self { keys, owners: |game| owners(game, R::script_entries), mover: Some(moving::set_scripts::<R>) }
    }

    /// Makes `changes` to the listings under [`Self::keys`].
    pub fn write_back(&self, game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
        let mut rewrites = Vec::new();
        for change in changes {
            let listing = serde_json::from_value(change.new.clone()).ok();
            let index = self.keys.iter().position(|key| *key == change.key);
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
        let (mut faults, mut codes, mut overwrites, mut too_large) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for rewrite @ &Rewrite { change, id, index, .. } in rewrites {
            let old = owners.iter().find(|owner| owner.id == id).and_then(|owner| owner.script(game, index));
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
            codes.push((id, index, new.map(|new| new.code)));
        }
        match (too_large.first(), self.mover) {
            (None, _) => overwrites.into_iter().for_each(|(offset, byte)| space.write(offset, &[byte])),
            (Some(change), Some(mover)) => {
                faults.extend(mover(game, space, &codes).err().map(|problem| change.fault(problem)))
            }
            (Some(_), None) => faults.extend(too_large.iter().map(|change| change.fault(CANNOT_MOVE))),
        }
        faults
    }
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
            for script in (0..owner.entries.len()).filter_map(|index| owner.script(game, index)) {
                script.instructions().for_each(|instruction| count(instruction.span()));
            }
            count(owner.record);
        }
    }
    uses
}
