//! An item's page.

use schemars::JsonSchema;
use serde::Serialize;

use super::ItemSources;
use super::builder::{PageBuilder, distinct};
use crate::Result;
use crate::games::lufia2::effects::{Effect, EffectInUse, IpAttackEffect, ItemEffect, Protection, SpellEffect};
use crate::games::lufia2::records::{EquipmentSlots, IpAttack, Item, ItemFlags, Party};
use crate::games::lufia2::world::LockedDoor;
use crate::io::yaml;
use crate::table::{Record, Ref};

/// What is known of an item.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ItemFacts {
    /// What the game says of it.
    pub description: Option<String>,
    /// Its price in a shop.
    pub price: u16,
    /// What kind of item it is, and where it can be used.
    pub flags: ItemFlags,
    /// Where it is worn.
    pub slot: EquipmentSlots,
    /// Who can wear it.
    #[serde(serialize_with = "yaml::inline_list")]
    pub wearers: Vec<Ref>,
    /// What it adds to its wearer's stats.
    #[serde(serialize_with = "yaml::inline_list")]
    pub bonuses: Vec<Bonus>,
    /// What it does in each of its uses. A use that does the same as an earlier one is not repeated.
    pub uses: Vec<EffectInUse>,
    /// What it does to the attacks that hit its wearer.
    pub protection: Option<Protection>,
    /// The IP attack that it grants.
    pub ip_attack: Option<IpAttackFacts>,
    /// The spells that it strengthens.
    #[serde(serialize_with = "yaml::inline_list")]
    pub boosts: Vec<BoostedSpell>,
    /// The maps on which it opens a door.
    #[serde(serialize_with = "yaml::inline_list")]
    pub unlocks: Vec<Ref>,
    /// How to get it.
    pub found: ItemSources,
}

/// What a piece of equipment adds to a stat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Bonus {
    /// Such as `attack`.
    pub stat: &'static str,
    /// The amount, which may be negative.
    pub amount: i16,
}

/// A spell that a ring strengthens.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BoostedSpell {
    /// The spell.
    pub spell: Ref,
    /// What its power is multiplied by.
    pub factor: f64,
}

/// An IP attack.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct IpAttackFacts {
    /// Its id.
    pub id: u16,
    /// Its name.
    pub name: String,
    /// The IP that it costs, out of 255.
    pub cost: u8,
    /// What the game says of it.
    pub description: Option<String>,
    /// What it does.
    pub effect: Option<Effect>,
}

impl PageBuilder<'_> {
    pub(super) fn item(&self, id: u16) -> Result<ItemFacts> {
        let item = self.own_row(id, |row: &Item| row.id == id)?;
        let effects = self.row(|row: &ItemEffect| row.id == id);
        let boosted = |spell: &SpellEffect| {
            let boost = spell.effect.boosted_by.iter().find(|boost| boost.item.id == id)?;
            Some(BoostedSpell { spell: Ref::new(spell.id, &spell.name), factor: boost.factor })
        };
        let doors = self.rows::<LockedDoor>();
        Ok(ItemFacts {
            description: self.description(Item::NAME, id),
            price: item.price,
            flags: item.flags,
            slot: item.slot,
            wearers: if item.slot.bits() == 0 { Vec::new() } else { self.party(item.wearers) },
            bonuses: bonuses(&item),
            uses: effects.iter().flat_map(ItemEffect::uses).collect(),
            protection: effects.and_then(|effects| effects.protection),
            ip_attack: item.ip_attack.and_then(|attack| self.ip_attack(attack.id)),
            boosts: self.rows::<SpellEffect>().iter().filter_map(boosted).collect(),
            unlocks: self.labelled(&distinct(doors.iter().filter(|door| door.key.id == id).map(|door| &door.map))),
            found: self.item_sources(id),
        })
    }

    fn ip_attack(&self, id: u16) -> Option<IpAttackFacts> {
        let attack = self.row(|row: &IpAttack| row.id == id)?;
        let effect = self.row(|row: &IpAttackEffect| row.id == id).map(|row| row.effect);
        let description = self.description(IpAttack::NAME, id);
        Some(IpAttackFacts { id, name: attack.name.to_string(), cost: attack.cost, description, effect })
    }

    /// A set of characters, by the names that this image gives them.
    pub(super) fn party(&self, party: Party) -> Vec<Ref> {
        self.characters(|character| party.bits().checked_shr(character.id.into()).is_some_and(|bits| bits & 1 == 1))
    }
}

fn bonuses(item: &Item) -> Vec<Bonus> {
    let all = [
        ("attack", item.attack),
        ("defense", item.defense),
        ("strength", item.strength),
        ("agility", item.agility),
        ("intelligence", item.intelligence),
        ("guts", item.guts),
        ("magic_resistance", item.magic_resistance),
    ];
    all.into_iter().filter_map(|(stat, amount)| Some(Bonus { stat, amount: amount.filter(|&it| it != 0)? })).collect()
}
