//! The gameplay tables. Each stored row's type is also the binrw record that reads and writes its bytes.

mod attack_names;
mod attacks;
mod bosses;
mod capsules;
mod cave_chests;
mod characters;
mod chests;
mod descriptions;
mod effects;
mod encounters;
mod field;
mod formations;
mod ip_attacks;
mod items;
mod levels;
mod monsters;
mod moving;
mod names;
mod new_game;
mod owner;
mod rescripting;
mod scripts;
mod shops;
mod spells;
mod sprite_sizes;
mod weaknesses;
mod world;

#[cfg(test)]
mod tests;

pub use attack_names::AttackName;
pub use attacks::{AttackChance, MonsterAttacks, Move};
pub use bosses::{BossFormation, ScreenPosition};
pub use capsules::{CapsuleAttack, CapsuleAttackName, CapsuleCraving, CapsuleElement, CapsuleMonster};
pub use cave_chests::{BlueChest, Consumable, IrisTreasure, Restorative};
pub use characters::{Character, CharacterGrowth, ExperienceSeed, GrowthBand};
pub use chests::Chest;
pub use descriptions::{Description, Text};
pub(super) use effects::MENU_LABELS;
pub use effects::{
    Boost, Critical, Effect, EffectInUse, EffectKind, Healing, IpAttackEffect, ItemEffect, ItemUse, SpellEffect,
    StatChange, StatusChance, Targets, with_menu_labels,
};
pub(crate) use effects::{Clause, Clauses};
pub use encounters::{FormationSprite, MapFormations, SpriteMovement};
pub use field::{Name, Party};
pub use formations::{CaveFormation, Formation};
pub use ip_attacks::{IpAttack, IpEffect};
pub use items::{EquipmentSlots, Item, ItemFlags, ItemScriptOffsets};
pub use levels::{CharacterLevels, Level};
pub use monsters::{Effective, ItemDrop, Monster};
pub use new_game::{NewGame, Stack, StartingCharacter};
pub(super) use scripts::monster_script_bytes;
pub use scripts::{CapsuleScripts, ItemScripts, Listing, MonsterScripts, SpellScript, Subroutine};
pub use shops::{Shop, ShopFlags};
pub use spells::{Spell, SpellFlags};
pub use sprite_sizes::SpriteSize;
pub use weaknesses::{MonsterWeaknesses, Protection};
pub(crate) use world::MapLabel;
pub(super) use world::ZoneGrid;
pub use world::{
    Cause, CaveBoss, Encounter, Ending, EventScript, Exit, FieldMonster, FoundMap, Gift, LockedDoor, Map, Message,
    SeaEncounters, Tile, WorldZone,
};

/// What a record knows while it is read, besides its own bytes.
pub(super) type Site<'a> = crate::table::Site<'a, super::Lufia2>;
