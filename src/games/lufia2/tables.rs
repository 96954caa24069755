//! The game's tables, and the structs of their rows.

pub use super::battle::{CapsuleCreature, CreatureForm, CreatureLevel};
pub use super::battle_script::Targets;
pub use super::effects::{
    AttackChance, Boost, Critical, Effect, EffectInUse, EffectKind, Healing, IpAttackEffect, ItemEffect, ItemUse,
    MonsterAttacks, MonsterWeaknesses, Move, Protection, SpellEffect, StatChange, StatusChance, with_menu_labels,
};
pub use super::event_script::{Cause, Ending};
pub use super::records::{
    AttackName, BlueChest, BossFormation, CapsuleAttack, CapsuleAttackName, CapsuleCraving, CapsuleElement,
    CapsuleMonster, CapsuleScripts, CaveFormation, Character, CharacterGrowth, CharacterLevels, Chest, Consumable,
    Description, Effective, EquipmentSlots, ExperienceSeed, Formation, FormationSprite, GrowthBand, IpAttack, IpEffect,
    IrisTreasure, Item, ItemDrop, ItemFlags, ItemScriptOffsets, ItemScripts, Level, Listing, MapFormations, Monster,
    MonsterScripts, Name, NewGame, Party, Restorative, ScreenPosition, Shop, ShopFlags, Spell, SpellFlags, SpellScript,
    SpriteMovement, SpriteSize, Stack, StartingCharacter, Subroutine, Text,
};
pub use super::world::{
    Actor, CaveBoss, Encounter, EncounterRules, EventScript, Exit, Facing, FieldMonster, Flag, FoundMap, Gift,
    LockedDoor, Map, MapExit, Message, Range, SeaEncounters, Spot, Tile, Track, Trigger, WorldZone,
};

use super::Lufia2;
use super::cave::{CaveFloor, CaveRules};
use crate::Result;
use crate::table::{Row, Table, View};

pub(crate) const VIEWS: &[View] = &[View {
    tables: &[
        "shops",
        "chests",
        "maps",
        "gifts",
        "monsters",
        "cave_blue_chests",
        "cave_iris_treasures",
        "cave_restoratives",
        "cave_consumables",
        "new_game",
        "starting_characters",
    ],
    sql: include_str!("../../../specs/lufia2/item-sources.sql"),
}];

/// Lists the tables in the order of output, each with its accessor on [`Lufia2`].
macro_rules! tables {
    ($($(#[$doc:meta])* $accessor:ident: $row:ty,)*) => {
        impl Lufia2 {
            /// All of the game's tables, unread.
            pub fn tables(&self) -> Vec<Table<'_>> {
                vec![$(Table::of::<$row>(self)),*]
            }

            $(
                $(#[$doc])*
                pub fn $accessor(&self) -> Result<Vec<$row>> {
                    <$row>::read_all(self)
                }
            )*
        }
    };
}

tables! {
    /// The table from which the cave's floors pick their formations.
    cave_formations: CaveFormation,
    /// What each floor of the cave picks from, with the chances.
    cave_floors: CaveFloor,
    /// The groups of monsters that are met at random.
    formations: Formation,
    /// The monsters, in the order of their ids. A hack's ids may have gaps.
    monsters: Monster,
    /// What hurts each monster more, less or not at all.
    monster_weaknesses: MonsterWeaknesses,
    /// The monsters' battle scripts.
    monster_scripts: MonsterScripts,
    /// What each monster does on its turn, with the chances.
    monster_attacks: MonsterAttacks,
    /// The names of the monsters' attacks, whose ids start at 1.
    attack_names: AttackName,
    /// The pieces of script that other scripts call.
    script_subroutines: Subroutine,
    /// The sizes of the monsters' pictures, whose ids start at 1.
    sprite_sizes: SpriteSize,
    /// The set battles.
    boss_formations: BossFormation,
    /// The formations that each fixed map's monsters can have.
    map_formations: MapFormations,
    /// The figure that stands for each formation in the cave.
    formation_sprites: FormationSprite,
    /// How each monster's figure moves, by field sprite from 128.
    sprite_movements: SpriteMovement,
    /// The items and equipment.
    items: Item,
    /// The scripts of those items that have any.
    item_scripts: ItemScripts,
    /// What those items do.
    item_effects: ItemEffect,
    /// The spells.
    spells: Spell,
    /// The spells' scripts.
    spell_scripts: SpellScript,
    /// What the spells do.
    spell_effects: SpellEffect,
    /// The IP attacks, whose ids start at 1.
    ip_attacks: IpAttack,
    /// The scripts of the IP attacks.
    ip_effects: IpEffect,
    /// What the IP attacks do.
    ip_attack_effects: IpAttackEffect,
    /// The descriptions of items, spells and IP attacks.
    descriptions: Description,
    /// The shops. Their ids have gaps.
    shops: Shop,
    /// The chests outside the cave.
    chests: Chest,
    /// What the cave's blue chests hold.
    cave_blue_chests: BlueChest,
    /// The cave's Iris treasures.
    cave_iris_treasures: IrisTreasure,
    /// The potions in the cave's red chests.
    cave_restoratives: Restorative,
    /// The other consumables in the cave's red chests.
    cave_consumables: Consumable,
    /// The cave's odds and its last floor, as one row.
    cave_rules: CaveRules,
    /// The forms of the capsule monsters.
    capsule_monsters: CapsuleMonster,
    /// The creatures that have those forms, with their stats by level.
    capsule_creatures: CapsuleCreature,
    /// The capsule monsters' battle scripts.
    capsule_scripts: CapsuleScripts,
    /// The capsule monsters' attacks.
    capsule_attacks: CapsuleAttack,
    /// The names of those attacks.
    capsule_attack_names: CapsuleAttackName,
    /// The lists of items that capsule monsters ask to be fed.
    capsule_cravings: CapsuleCraving,
    /// The characters' stats at level 1.
    characters: Character,
    /// What the characters gain with each level.
    character_growth: CharacterGrowth,
    /// Where the characters' EXP curves start.
    experience_seeds: ExperienceSeed,
    /// The characters' stats and EXP at every level.
    character_levels: CharacterLevels,
    /// The party, money and items of a new game, as one row.
    new_game: NewGame,
    /// The characters as a new game sets them up.
    starting_characters: StartingCharacter,
    /// The fixed maps, with their exits.
    maps: Map,
    /// The items that scripts give.
    gifts: Gift,
    /// The doors that need a key.
    locked_doors: LockedDoor,
    /// The monsters that stand on the fixed maps.
    field_monsters: FieldMonster,
    /// The overworld's zones, with their random battles.
    world_zones: WorldZone,
    /// The random battles at sea.
    sea_encounters: SeaEncounters,
    /// The dialogue.
    messages: Message,
    /// The maps' scripts.
    event_scripts: EventScript,
    /// The people and the monsters on the fixed maps.
    actors: Actor,
    /// The ways out of the maps.
    exits: MapExit,
    /// The areas that start a script.
    triggers: Trigger,
    /// The tiles that scripts can name.
    spots: Spot,
    /// How often a random battle starts, as one row.
    encounter_rules: EncounterRules,
    /// The names of the music.
    music: Track,
    /// The story's flags.
    flags: Flag,
}
