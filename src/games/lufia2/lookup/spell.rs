//! A spell's page.

use schemars::JsonSchema;
use serde::Serialize;

use super::SpellSources;
use super::builder::{PageBuilder, has};
use crate::Result;
use crate::games::lufia2::effects::{Effect, IpAttackEffect, MonsterAttacks, SpellEffect};
use crate::games::lufia2::records::{Item, Spell, SpellFlags};
use crate::io::yaml;
use crate::table::{Record, Ref};

/// What is known of a spell.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpellFacts {
    /// What the game says of it.
    pub description: Option<String>,
    /// The MP that it costs.
    pub mp: u8,
    /// Its price in a shop.
    pub price: u16,
    /// Where it can be cast.
    pub flags: SpellFlags,
    /// Who can learn it.
    #[serde(serialize_with = "yaml::inline_list")]
    pub learners: Vec<Ref>,
    /// What it does.
    pub effect: Option<Effect>,
    /// The monsters that cast it.
    #[serde(serialize_with = "yaml::inline_list")]
    pub cast_by_monsters: Vec<Ref>,
    /// The equipment whose IP attack casts it.
    #[serde(serialize_with = "yaml::inline_list")]
    pub cast_by_items: Vec<Ref>,
    /// How to learn it.
    pub found: SpellSources,
}

impl PageBuilder<'_> {
    pub(super) fn spell(&self, id: u16) -> Result<SpellFacts> {
        let spell = self.own_row(id, |row: &Spell| row.id == id)?;
        let monster_casts = |row: &&MonsterAttacks| has(row.moves.iter().flat_map(|it| &it.effect.casts), id);
        let ip_attacks = self.rows::<IpAttackEffect>();
        let casting = Vec::from_iter(ip_attacks.iter().filter(|attack| has(&attack.effect.casts, id)));
        let item_casts = |item: &&Item| casting.iter().any(|attack| has(&item.ip_attack, attack.id));
        let (monsters, items) = (self.rows::<MonsterAttacks>(), self.rows::<Item>());
        Ok(SpellFacts {
            description: self.description(Spell::NAME, id),
            mp: spell.mp,
            price: spell.price,
            flags: spell.flags,
            learners: self.party(spell.learners),
            effect: self.row(|row: &SpellEffect| row.id == id).map(|row| row.effect),
            cast_by_monsters: monsters.iter().filter(monster_casts).map(|row| Ref::new(row.id, &row.name)).collect(),
            cast_by_items: items.iter().filter(item_casts).map(|row| Ref::new(row.id, row.name.to_string())).collect(),
            found: self.spell_sources(id),
        })
    }
}
