//! What each spell, item and IP attack does. This is not stored: their scripts decide.

use schemars::JsonSchema;
use serde::Serialize;

use super::effect::{Effect, Effects};
use super::weaknesses::Protection;
use super::write::{self, TUNABLE, Tuning};
use crate::Result;
use crate::games::lufia2::battle_script::Action;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::records::{IpAttack, IpEffect, Item, Spell, write_scripts};
use crate::games::lufia2::{Lufia2, Site};
use crate::snes::free_space::Space;
use crate::table::{Change, Fault, Record, Row, RowId, Rule, WriteBack, derive_rows};

/// What the three tables of effects have in common.
const TUNING: WriteBack<Lufia2> = WriteBack {
    keys: TUNABLE,
    respell: |_, _, values| write::respell(values),
    follows_other_rows: true,
    ..WriteBack::NONE
};

/// Derived: what a spell does.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpellEffect {
    /// The spell's number.
    #[schemars(transform = Rule::IdIn("spells"))]
    pub id: u16,
    /// The spell's name.
    #[schemars(transform = Rule::NameOf("spells"))]
    pub name: String,
    /// What it does.
    #[serde(flatten)]
    pub effect: Effect,
}

impl Row for SpellEffect {
    type Game = Lufia2;
    const TABLE: &'static str = "spell_effects";
    const OPTIONAL: bool = true;
    const WRITE_BACK: WriteBack<Lufia2> = WriteBack { write: Self::write_back, holders: Self::holders, ..TUNING };

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::Effects)?;
        let effects = Effects::new(game)?;
        derive_rows(game, Self::TABLE, |spell: Spell, site| {
            let effect = effects.of_script(site, spell.script_offset, Action::of_spell(None))?;
            Ok(Some(Self { id: spell.id, name: spell.name.to_string(), effect }))
        })
    }
}

/// Each row of `R`, with the row of the same id in its table of `scripts`.
fn own_scripts<R: Record<Game = Lufia2>>(game: &Lufia2, scripts: &'static str) -> Vec<(u32, RowId)> {
    R::slots(game).unwrap_or_default().iter().map(|slot| (slot.id.into(), (scripts, slot.id.into()))).collect()
}

impl SpellEffect {
    fn holders(game: &Lufia2) -> Vec<(u32, RowId)> {
        own_scripts::<Spell>(game, "spell_scripts")
    }

    fn write_back(game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
        let (scripts, start) = (&write_scripts::SPELLS, Action::of_spell(None));
        Tuning { scripts, listed_in: "spell_scripts", owner: &Some, keys: scripts.keys, start }
            .write_back(game, changes, space)
    }
}

/// Derived: what an item does. Items that have no script have no row.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ItemEffect {
    /// The item's number.
    #[schemars(transform = Rule::IdIn("items"))]
    pub id: u16,
    /// The item's name.
    #[schemars(transform = Rule::NameOf("items"))]
    pub name: String,
    /// The use that the next fields describe: the first of `battle`, `menu` and `weapon` that it has, or null.
    pub used: Option<ItemUse>,
    /// What it does when it is used so.
    #[serde(flatten)]
    pub effect: Effect,
    /// What it does in each other use, where that differs.
    pub other_uses: Vec<EffectInUse>,
    /// What it does to the attacks that hit its wearer, or null.
    pub protection: Option<Protection>,
}

/// When an item's script runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ItemUse {
    /// When it is used in battle.
    Battle,
    /// When it is used from the menu.
    Menu,
    /// When its wearer attacks.
    Weapon,
}

/// What an item does in one of its uses.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EffectInUse {
    /// The use.
    pub used: ItemUse,
    /// What it does then.
    #[serde(flatten)]
    pub effect: Effect,
}

impl ItemEffect {
    /// The first use and the others, as one list.
    pub fn uses(&self) -> Vec<EffectInUse> {
        let first = self.used.map(|used| EffectInUse { used, effect: self.effect.clone() });
        first.into_iter().chain(self.other_uses.iter().cloned()).collect()
    }

    fn of(item: &Item, site: Site, effects: &Effects) -> Result<Option<Self>, String> {
        let offsets = &item.script_offsets;
        let entries =
            [(ItemUse::Battle, offsets.battle), (ItemUse::Menu, offsets.menu), (ItemUse::Weapon, offsets.weapon)];
        let mut uses: Vec<EffectInUse> = Vec::new();
        for (used, entry) in entries {
            let effect = entry.map(|entry| effects.of_script(site, entry, Action::default())).transpose()?;
            let is_new = |effect: &Effect| uses.iter().all(|other| other.effect != *effect);
            uses.extend(effect.filter(is_new).map(|effect| EffectInUse { used, effect }));
        }
        let protection =
            offsets.armor.map(|entry| Protection::of(&effects.interpreter, &site.script(entry)?)).transpose()?;
        let mut uses = uses.into_iter();
        let (used, effect) = uses.next().map(|first| (first.used, first.effect)).unzip();
        Ok((used.is_some() || protection.is_some()).then(|| Self {
            id: item.id,
            name: item.name.to_string(),
            used,
            effect: effect.unwrap_or_default(),
            other_uses: uses.collect(),
            protection,
        }))
    }
}

impl Row for ItemEffect {
    type Game = Lufia2;
    const TABLE: &'static str = "item_effects";
    const OPTIONAL: bool = true;
    const WRITE_BACK: WriteBack<Lufia2> = WriteBack { write: Self::write_back, holders: Self::holders, ..TUNING };

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::Effects)?;
        let effects = Effects::new(game)?;
        derive_rows(game, Self::TABLE, |item: Item, site| Self::of(&item, site, &effects))
    }
}

impl ItemEffect {
    fn holders(game: &Lufia2) -> Vec<(u32, RowId)> {
        own_scripts::<Item>(game, "item_scripts")
    }

    fn write_back(game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
        let (scripts, start) = (&write_scripts::ITEMS, Action::default());
        Tuning { scripts, listed_in: "item_scripts", owner: &Some, keys: &["battle", "menu", "weapon"], start }
            .write_back(game, changes, space)
    }
}

/// Derived: what an IP attack does.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct IpAttackEffect {
    /// The IP attack's number, from 1.
    #[schemars(transform = Rule::IdIn("ip_attacks"))]
    pub id: u16,
    /// The IP attack's name.
    #[schemars(transform = Rule::NameOf("ip_attacks"))]
    pub name: String,
    /// What it does.
    #[serde(flatten)]
    pub effect: Effect,
}

impl Row for IpAttackEffect {
    type Game = Lufia2;
    const TABLE: &'static str = "ip_attack_effects";
    const OPTIONAL: bool = true;
    const WRITE_BACK: WriteBack<Lufia2> = WriteBack { write: Self::write_back, holders: Self::holders, ..TUNING };

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        game.prove(Derivation::Effects)?;
        let (effects, scripts) = (Effects::new(game)?, IpEffect::slots(game)?);
        derive_rows(game, Self::TABLE, |attack: IpAttack, site| {
            let slot = scripts.get(usize::from(attack.effect)).ok_or("its effect does not exist")?;
            let effect =
                effects.of_script(Site::new(game, site.names, *slot), IpEffect::SCRIPT_AT, Action::default())?;
            Ok(Some(Self { id: attack.id, name: attack.name.to_string(), effect }))
        })
    }
}

impl IpAttackEffect {
    fn holders(game: &Lufia2) -> Vec<(u32, RowId)> {
        let attacks = IpAttack::read_all(game).unwrap_or_default();
        attacks.iter().map(|attack| (attack.id.into(), (IpEffect::NAME, attack.effect.into()))).collect()
    }

    fn write_back(game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
        let attacks = IpAttack::read_all(game).unwrap_or_default();
        let owner = &|id| attacks.iter().find(|attack| attack.id == id).map(|attack| attack.effect);
        for change in changes.chunk_by(|a, b| a.id == b.id).map(|same| &same[0]) {
            let id = change.id as u16;
            for other in attacks.iter().filter(|other| other.id != id && Some(other.effect) == owner(id)) {
                space.say(format!(
                    "IP attack {id} shares its effect with {} ({}), which changes too",
                    other.name, other.id
                ));
            }
        }
        let (scripts, start) = (&write_scripts::IP_EFFECTS, Action::default());
        Tuning { scripts, listed_in: IpEffect::NAME, owner, keys: scripts.keys, start }.write_back(game, changes, space)
    }
}
