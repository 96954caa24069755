//! The names that ride along with ids, read without parsing the rest of their tables.

use std::cell::OnceCell;
use std::fmt;

use super::field::Width;
use super::record::Record;
use super::slots::{self, Slot};
use super::{
    AttackName, CapsuleAttackName, CapsuleMonster, Character, CharacterGrowth, ExperienceSeed, IpAttack, Item, Monster,
    Name, Spell, StartingCharacter,
};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::table::Ref;

/// Stands for a name that is damaged, so that one table's damage does not spread to those that refer to it.
const UNREADABLE: &str = "(unreadable)";

/// A table whose rows are referred to by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::games::lufia2) enum Kind {
    Monster,
    Item,
    Spell,
    IpAttack,
    AttackName,
    CapsuleMonster,
    CapsuleAttackName,
    Character,
}

impl Kind {
    const ALL: [Self; 8] = [
        Self::Monster,
        Self::Item,
        Self::Spell,
        Self::IpAttack,
        Self::AttackName,
        Self::CapsuleMonster,
        Self::CapsuleAttackName,
        Self::Character,
    ];

    /// The table that a ref of this kind leads to.
    pub fn table(self) -> &'static str {
        match self {
            Self::Monster => Monster::NAME,
            Self::Item => Item::NAME,
            Self::Spell => Spell::NAME,
            Self::IpAttack => IpAttack::NAME,
            Self::AttackName => AttackName::NAME,
            Self::CapsuleMonster => CapsuleMonster::NAME,
            Self::CapsuleAttackName => CapsuleAttackName::NAME,
            Self::Character => Character::NAME,
        }
    }

    /// The kind of name that `table` stores.
    pub fn stored_in(table: &str) -> Option<Self> {
        match table {
            StartingCharacter::NAME => Some(Self::Character),
            Character::NAME => None,
            _ => Self::ALL.into_iter().find(|kind| kind.table() == table),
        }
    }

    /// The kind of name that the rows of a stored `table` go by.
    pub fn named_in(table: &str) -> Option<Self> {
        match table {
            Character::NAME | CharacterGrowth::NAME | ExperienceSeed::NAME => Some(Self::Character),
            _ => Self::stored_in(table),
        }
    }

    /// The records that hold the names, how far into each the name is, and its width.
    fn places(self, game: &Lufia2) -> Result<(Vec<Slot>, usize, Width)> {
        Ok(match self {
            Self::Monster => (Monster::slots(game)?, 0, Monster::NAME_WIDTH),
            Self::Item => (slots::packed(game, "item_names", Item::NAME_SIZE)?, 0, Width::Fixed(Item::NAME_SIZE)),
            Self::Spell => (Spell::slots(game)?, 0, Spell::NAME_WIDTH),
            Self::IpAttack => (IpAttack::slots(game)?, IpAttack::NAME_AT, Width::ToNul),
            Self::AttackName => (AttackName::slots(game)?, AttackName::NAME_AT, Width::ToNul),
            Self::CapsuleMonster => (CapsuleMonster::slots(game)?, 0, CapsuleMonster::NAME_WIDTH),
            Self::CapsuleAttackName => (CapsuleAttackName::slots(game)?, 0, Width::ToNul),
            Self::Character => (StartingCharacter::slots(game)?, 0, StartingCharacter::NAME_WIDTH),
        })
    }

    fn read(self, game: &Lufia2) -> Vec<Ref> {
        let Ok((slots, distance, width)) = self.places(game) else {
            let first = u16::from(matches!(self, Self::IpAttack | Self::AttackName));
            return (first..).take(game.layout.anchor(self.table()).rows).map(|id| Ref::new(id, UNREADABLE)).collect();
        };
        let name = |slot: &Slot| game.cartridge.read_with(slot.address.advanced(distance).ok()?, (width,)).ok();
        slots
            .iter()
            .map(|slot| Ref::new(slot.id, name(slot).map_or_else(|| UNREADABLE.into(), Name::into_string)))
            .collect()
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.table().trim_end_matches('s').replace('_', " "))
    }
}

/// Every kind of name, each read when it is first needed.
pub(in crate::games::lufia2) struct Names<'game> {
    pub game: &'game Lufia2,
    lists: [OnceCell<Vec<Ref>>; Kind::ALL.len()],
}

impl<'game> Names<'game> {
    pub fn new(game: &'game Lufia2) -> Self {
        Self { game, lists: Default::default() }
    }

    pub fn all(&self, kind: Kind) -> &[Ref] {
        self.lists[kind as usize].get_or_init(|| kind.read(self.game))
    }

    pub fn get(&self, kind: Kind, id: u16) -> Option<&Ref> {
        let rows = self.all(kind);
        rows.binary_search_by_key(&id, |row| row.id).ok().map(|index| &rows[index])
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
