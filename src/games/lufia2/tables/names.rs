//! The names that ride along with ids, read without parsing the rest of their tables.

use std::cell::OnceCell;
use std::fmt;

use super::record::Record;
use super::slots::{self, Slot};
use super::{Item, Monster, Name, Spell};
use crate::games::lufia2::Lufia2;
use crate::table::Ref;
use crate::{Error, Result};

/// Stands for a name that is damaged, so that one table's damage does not spread to those that refer to it.
const UNREADABLE: &str = "(unreadable)";

/// A table whose rows are referred to by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::games::lufia2) enum Kind {
    Monster,
    Item,
    Spell,
}

impl Kind {
    const COUNT: usize = Self::Spell as usize + 1;

    pub fn table(self) -> &'static str {
        match self {
            Self::Monster => Monster::NAME,
            Self::Item => Item::NAME,
            Self::Spell => Spell::NAME,
        }
    }

    /// Where each name is, and how many bytes it may have.
    fn places(self, game: &Lufia2) -> Result<(Vec<Slot>, usize)> {
        Ok(match self {
            Self::Monster => (Monster::slots(game)?, Monster::NAME_WIDTH),
            Self::Item => (slots::packed(game, "item_names", Item::NAME_WIDTH)?, Item::NAME_WIDTH),
            Self::Spell => (Spell::slots(game)?, Spell::NAME_WIDTH),
        })
    }

    fn read(self, game: &Lufia2) -> Vec<Ref> {
        let Ok((slots, width)) = self.places(game) else {
            return (0..game.layout.anchor(self.table()).rows as u16).map(|id| Ref::new(id, UNREADABLE)).collect();
        };
        let name = |slot: &Slot| Name::text_of(game.cartridge.bytes(slot.address, width).ok()?).ok();
        slots.iter().map(|slot| Ref::new(slot.id, name(slot).unwrap_or(UNREADABLE))).collect()
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.table().trim_end_matches('s').replace('_', " "))
    }
}

/// Every kind of name, each read when it is first needed.
pub(crate) struct Names<'game> {
    pub(in crate::games::lufia2) game: &'game Lufia2,
    lists: [OnceCell<Vec<Ref>>; Kind::COUNT],
}

impl<'game> Names<'game> {
    pub fn new(game: &'game Lufia2) -> Self {
        Self { game, lists: Default::default() }
    }

    pub(in crate::games::lufia2) fn all(&self, kind: Kind) -> &[Ref] {
        self.lists[kind as usize].get_or_init(|| kind.read(self.game))
    }

    pub(in crate::games::lufia2) fn get(&self, kind: Kind, id: u16) -> Option<&Ref> {
        let rows = self.all(kind);
        rows.binary_search_by_key(&id, |row| row.id).ok().map(|index| &rows[index])
    }

    /// The monster with this id, or an error if there is none.
    #[allow(dead_code)]
    pub fn monster(&self, id: u16) -> Result<Ref> {
        self.require(Kind::Monster, id)
    }

    /// The item with this id, or an error if there is none.
    #[allow(dead_code)]
    pub fn item(&self, id: u16) -> Result<Ref> {
        self.require(Kind::Item, id)
    }

    /// The spell with this id, or an error if there is none.
    #[allow(dead_code)]
    pub fn spell(&self, id: u16) -> Result<Ref> {
        self.require(Kind::Spell, id)
    }

    fn require(&self, kind: Kind, id: u16) -> Result<Ref> {
        self.get(kind, id).cloned().ok_or_else(|| Error::invalid(kind, id, format!("the image has no such {kind}")))
    }
}

impl Lufia2 {
    /// Every monster's id and name, in the order of the ids, for [`crate::table::find`].
    pub fn monster_names(&self) -> Vec<Ref> {
        Kind::Monster.read(self)
    }

    /// Every item's id and name.
    pub fn item_names(&self) -> Vec<Ref> {
        Kind::Item.read(self)
    }

    /// Every spell's id and name.
    pub fn spell_names(&self) -> Vec<Ref> {
        Kind::Spell.read(self)
    }
}
