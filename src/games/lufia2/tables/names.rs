//! The names that ride along with ids, read without parsing the rest of their tables.

use super::field::Width;
use super::{Item, Monster, Name, Spell};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::table::{Record, Ref, Slot};

/// Stands for a name that is damaged, so that one table's damage does not spread to those that refer to it.
const UNREADABLE: &str = "(unreadable)";

/// The names that stand `distance` bytes into each record of `R`.
pub(super) fn in_records<R: Record<Game = Lufia2>>(game: &Lufia2, distance: usize, width: Width) -> Vec<Ref> {
    in_slots::<R>(game, R::slots(game), distance, width)
}

/// The names of the rows of `R`, which stand `distance` bytes into each of `slots`.
pub(super) fn in_slots<R: Record>(game: &Lufia2, slots: Result<Vec<Slot>>, distance: usize, width: Width) -> Vec<Ref> {
    let Ok(slots) = slots else {
        return (R::FIRST_ID..).take(game.layout.anchor(R::NAME).rows).map(|id| Ref::new(id, UNREADABLE)).collect();
    };
    let name = |slot: &Slot| game.cartridge.read_with(slot.address.advanced(distance).ok()?, (width,)).ok();
    slots
        .iter()
        .map(|slot| Ref::new(slot.id, name(slot).map_or_else(|| UNREADABLE.into(), Name::into_string)))
        .collect()
}

impl Lufia2 {
    /// Every monster's id and name, in the order of the ids, for [`crate::table::find`].
    pub fn monster_names(&self) -> Vec<Ref> {
        Monster::names(self)
    }

    /// Every item's id and name.
    pub fn item_names(&self) -> Vec<Ref> {
        Item::names(self)
    }

    /// Every spell's id and name.
    pub fn spell_names(&self) -> Vec<Ref> {
        Spell::names(self)
    }
}
