//! The rows that a battle file names, and that the menu looks at.

use super::ram::{Fighter, text};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::cave::member_names;
use crate::games::lufia2::records::{IpAttack, Item, Spell};
use crate::table::Ref;

pub(super) struct Catalogue {
    /// Each in the order of its ids.
    pub items: Vec<Item>,
    pub spells: Vec<Spell>,
    pub ip_attacks: Vec<IpAttack>,
    pub item_names: Vec<Ref>,
    pub spell_names: Vec<Ref>,
    pub ip_attack_names: Vec<Ref>,
    pub monster_names: Vec<Ref>,
    /// The monsters that may leave an item.
    pub droppers: Vec<u16>,
    pub capsule_names: Vec<Ref>,
    pub character_names: Vec<Ref>,
    /// Those, and then the characters' usual names that the image does not use.
    pub member_names: Vec<Ref>,
}

impl Catalogue {
    pub fn of(game: &Lufia2) -> Result<Self> {
        let ip_attacks = game.ip_attacks()?;
        Ok(Self {
            items: game.items()?,
            spells: game.spells()?,
            item_names: game.item_names(),
            spell_names: game.spell_names(),
            ip_attack_names: ip_attacks.iter().map(|attack| Ref::new(attack.id, attack.name.to_string())).collect(),
            ip_attacks,
            monster_names: game.monster_names(),
            droppers: game.monsters()?.iter().filter(|row| row.drop.is_some()).map(|row| row.id).collect(),
            capsule_names: game
                .capsule_monsters()?
                .iter()
                .map(|form| Ref::new(form.id, form.name.to_string()))
                .collect(),
            character_names: game.characters()?.into_iter().map(|row| Ref::new(row.id, row.name)).collect(),
            member_names: member_names(game)?,
        })
    }

    /// What the screen calls a member. The player names the hero.
    pub fn name_of(&self, member: Fighter) -> String {
        let own = Some(text(member.name())).filter(|name| !name.is_empty());
        own.unwrap_or_else(|| named(&self.character_names, member.character()).name)
    }

    pub fn item(&self, id: u16) -> Option<&Item> {
        self.items.binary_search_by_key(&id, |item| item.id).ok().map(|index| &self.items[index])
    }

    pub fn spell(&self, id: u16) -> Option<&Spell> {
        self.spells.iter().find(|spell| spell.id == id)
    }

    pub fn ip_attack(&self, id: u16) -> Option<&IpAttack> {
        self.ip_attacks.iter().find(|attack| attack.id == id)
    }
}

/// The row with this id. One that the image lacks, as a hack's code may use, goes by its number.
pub(super) fn named(rows: &[Ref], id: u16) -> Ref {
    rows.iter().find(|row| row.id == id).cloned().unwrap_or_else(|| Ref::new(id, format!("number {id}")))
}
