//! The stored tables. Each row's type is also the binrw record that reads and writes its bytes.

pub(crate) mod write_scripts;

mod attack_names;
mod bosses;
mod capsules;
mod cave_chests;
mod characters;
mod chests;
mod descriptions;
mod encounters;
mod field;
mod formations;
mod ip_attacks;
mod items;
mod levels;
mod monsters;
mod name;
mod new_game;
mod scripts;
mod shops;
mod spells;
mod write_chests;

#[cfg(test)]
mod tests;

pub use attack_names::AttackName;
pub use bosses::{BossFormation, ScreenPosition};
pub use capsules::{CapsuleAttack, CapsuleAttackName, CapsuleCraving, CapsuleElement, CapsuleMonster};
pub use cave_chests::{BlueChest, Consumable, IrisTreasure, Restorative};
pub use characters::{Character, CharacterGrowth, ExperienceSeed, GrowthBand};
pub use chests::Chest;
pub use descriptions::{Description, Text};
pub use encounters::{FormationSprite, MapFormations, SpriteMovement};
pub use field::Party;
pub use formations::{CaveFormation, Formation};
pub use ip_attacks::{IpAttack, IpEffect};
pub use items::{EquipmentSlots, Item, ItemFlags, ItemScriptOffsets};
pub use levels::{CharacterLevels, Level};
pub use monsters::{Effective, ItemDrop, Monster, SpriteSize};
pub use name::Name;
pub use new_game::{NewGame, Stack, StartingCharacter};
pub(crate) use scripts::monster_script_bytes;
pub use scripts::{CapsuleScripts, ItemScripts, Listing, MonsterScripts, SpellScript, Subroutine};
pub use shops::{Shop, ShopFlags};
pub use spells::{Spell, SpellFlags};

use super::derivation::Derivation;
use super::event_script::EventAction;
use super::maps::MAPS;
use super::{Lufia2, Site};
use crate::table::Ref;

/// The `maps` of a stored record: those whose scripts do `action`, or `None` if that cannot be told.
fn maps_with(site: Site, derivation: Derivation, action: EventAction) -> Option<Vec<Ref>> {
    let maps = site.game.proved_events(derivation).ok()?.maps_with(action);
    Some(maps.into_iter().map(|map| site.refer(MAPS, map).unwrap_or_else(|_| Ref::new(map, ""))).collect())
}

/// Why [`maps_with`] gives `None`, if it does.
fn maps_warning(game: &Lufia2, derivation: Derivation) -> Vec<String> {
    Vec::from_iter(game.proved_events(derivation).err().map(|error| format!("`maps` is null: {error}")))
}
