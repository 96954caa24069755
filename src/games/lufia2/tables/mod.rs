//! The gameplay tables. Each stored row's type is also the binrw record that reads and writes its bytes.

/// Implements `Row` for a table that has a row for each record of a stored one, or for some of them.
macro_rules! derived_from {
    ($stored:ty => $row:ident in $table:literal, |$record:ident, $site:ident| $body:expr) => {
        impl Row for $row {
            type Game = Lufia2;
            const TABLE: &'static str = $table;
            const BORROWS_NAME: bool = true;

            fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
                record::derive(game, $table, |$record: $stored, $site| Ok($body))
            }

            fn place(_: &Lufia2) -> Result<Option<Place>> {
                Ok(None)
            }
        }
    };
}

mod attack_names;
mod bosses;
mod capsules;
mod cave_chests;
mod characters;
mod chests;
mod codec;
mod descriptions;
mod encounters;
mod field;
mod formations;
mod ip_attacks;
mod items;
mod levels;
mod monsters;
mod names;
mod new_game;
mod record;
mod scripts;
mod shops;
mod slots;
mod spells;
mod sprite_sizes;
mod weaknesses;

pub use attack_names::AttackName;
pub use bosses::{BossFormation, ScreenPosition};
pub use capsules::{CapsuleAttack, CapsuleAttackName, CapsuleCraving, CapsuleElement, CapsuleMonster};
pub use cave_chests::{BlueChest, Consumable, IrisTreasure, Restorative};
pub use characters::{Character, CharacterGrowth, ExperienceSeed, GrowthBand};
pub use chests::Chest;
pub(super) use codec::{Codec, Piece};
pub use descriptions::{Description, Text};
pub use encounters::{FormationSprite, MapFormations, SpriteMovement};
pub use field::{Name, Party};
pub use formations::{CaveFormation, Formation};
pub use ip_attacks::{IpAttack, IpEffect};
pub use items::{EquipmentSlots, Item, ItemFlags, ItemScriptOffsets};
pub use levels::{CharacterLevels, Level};
pub use monsters::{Effective, ItemDrop, Monster};
pub(super) use names::{Kind, Names};
pub use new_game::{NewGame, Stack, StartingCharacter};
pub(super) use scripts::monster_script_bytes;
pub use scripts::{CapsuleScripts, ItemScripts, Listing, MonsterScripts, SpellScript, Subroutine};
pub use shops::{Shop, ShopFlags};
pub(super) use slots::Slot;
pub use spells::{Spell, SpellFlags};
pub use sprite_sizes::SpriteSize;
pub use weaknesses::MonsterWeaknesses;

use super::Lufia2;
use crate::Result;
use crate::table::{Row, Table};

/// Lists the tables in the order of output, each with its accessor on [`Lufia2`].
macro_rules! tables {
    ($($(#[$doc:meta])* $how:ident $accessor:ident: $row:ty,)*) => {
        pub(super) fn all(game: &Lufia2) -> Vec<Table<'_>> {
            vec![$(Table::of::<$row>(game)),*]
        }

        fn codecs() -> impl Iterator<Item = Codec> {
            [$(tables!(@$how $row)),*].into_iter().flatten()
        }

        impl Lufia2 {$(
            $(#[$doc])*
            pub fn $accessor(&self) -> Result<Vec<$row>> {
                <$row>::read_all(self)
            }
        )*}
    };
    (@stored $row:ty) => { Some(Codec::of::<$row>()) };
    (@derived $row:ty) => { None };
}

/// How to edit the table called `name`; `None` if it is derived.
pub(super) fn codec(name: &str) -> Option<Codec> {
    codecs().find(|codec| codec.name == name)
}

tables! {
    /// The table from which the cave's floors pick their formations.
    stored cave_formations: CaveFormation,
    /// What each floor of the cave picks from, with the chances.
    derived cave_floors: super::cave::CaveFloor,
    /// The groups of monsters that are met at random.
    stored formations: Formation,
    /// The monsters, in the order of their ids. A hack's ids may have gaps.
    stored monsters: Monster,
    /// What hurts each monster more, less or not at all.
    derived monster_weaknesses: MonsterWeaknesses,
    /// The monsters' battle scripts.
    derived monster_scripts: MonsterScripts,
    /// The names of the monsters' attacks, whose ids start at 1.
    stored attack_names: AttackName,
    /// The pieces of script that other scripts call.
    derived script_subroutines: Subroutine,
    /// The sizes of the monsters' pictures, whose ids start at 1.
    stored sprite_sizes: SpriteSize,
    /// The set battles.
    stored boss_formations: BossFormation,
    /// The formations on each fixed map.
    stored map_formations: MapFormations,
    /// The figure that stands for each formation in the cave.
    stored formation_sprites: FormationSprite,
    /// How each monster's figure moves, by field sprite from 128.
    stored sprite_movements: SpriteMovement,
    /// The items and equipment.
    stored items: Item,
    /// The scripts of those items that have any.
    derived item_scripts: ItemScripts,
    /// The spells.
    stored spells: Spell,
    /// The spells' scripts.
    derived spell_scripts: SpellScript,
    /// The IP attacks, whose ids start at 1.
    stored ip_attacks: IpAttack,
    /// What the IP attacks do.
    stored ip_effects: IpEffect,
    /// The descriptions of items, spells and IP attacks.
    stored descriptions: Description,
    /// The shops. Their ids have gaps.
    stored shops: Shop,
    /// The chests outside the cave.
    stored chests: Chest,
    /// What the cave's blue chests hold.
    stored cave_blue_chests: BlueChest,
    /// The cave's Iris treasures.
    stored cave_iris_treasures: IrisTreasure,
    /// The potions in the cave's red chests.
    stored cave_restoratives: Restorative,
    /// The other consumables in the cave's red chests.
    stored cave_consumables: Consumable,
    /// The forms of the capsule monsters.
    stored capsule_monsters: CapsuleMonster,
    /// The capsule monsters' battle scripts.
    derived capsule_scripts: CapsuleScripts,
    /// The capsule monsters' attacks.
    stored capsule_attacks: CapsuleAttack,
    /// The names of those attacks.
    stored capsule_attack_names: CapsuleAttackName,
    /// The lists of items that capsule monsters ask to be fed.
    stored capsule_cravings: CapsuleCraving,
    /// The characters' stats at level 1.
    stored characters: Character,
    /// What the characters gain with each level.
    stored character_growth: CharacterGrowth,
    /// Where the characters' EXP curves start.
    stored experience_seeds: ExperienceSeed,
    /// The characters' stats and EXP at every level.
    derived character_levels: CharacterLevels,
    /// The party, money and items of a new game, as one row.
    stored new_game: NewGame,
    /// The characters as a new game sets them up.
    stored starting_characters: StartingCharacter,
}
