//! What the battle scripts come to: what each monster does and what hurts it, and the effects of spells and items.

mod attacks;
mod effect;
mod effect_tables;
mod weaknesses;
mod words;
mod write;

#[cfg(test)]
pub(crate) mod tests;

pub use attacks::{AttackChance, MonsterAttacks, Move};
pub use effect::{Boost, Critical, Effect, EffectKind, Healing, StatChange, StatusChance};
pub use effect_tables::{EffectInUse, IpAttackEffect, ItemEffect, ItemUse, SpellEffect};
pub use weaknesses::{MonsterWeaknesses, Protection};
pub use words::with_menu_labels;
pub(crate) use words::{Clause, Clauses, MENU_LABELS};
