//! `romdelve::games::lufia2`

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use romdelve::games::lufia2::cave::CaveFloor;
use romdelve::games::lufia2::tables::{
    AttackName, BlueChest, BossFormation, CapsuleAttack, CapsuleAttackName, CapsuleCraving, CapsuleMonster,
    CapsuleScripts, CaveFormation, Character, CharacterGrowth, CharacterLevels, Chest, Consumable, Description,
    ExperienceSeed, Formation, FormationSprite, IpAttack, IpEffect, IrisTreasure, Item, ItemScripts, MapFormations,
    Monster, MonsterScripts, MonsterWeaknesses, NewGame, Restorative, Shop, Spell, SpellScript, SpriteMovement,
    SpriteSize, StartingCharacter, Subroutine,
};
use romdelve::games::lufia2::{Edited, Edits, Lufia2};
use romdelve::table::{Ref, Table};
use romdelve::{EditProblem, Picture, Result, Verification};

use crate::AutoTraits;

fn edited() {
    implements! { Edited: Debug + AutoTraits }
    has_fields! { Edited => game: Lufia2, notes: Vec<EditProblem> }
}

fn edits() {
    implements! { Edits: Clone + Debug + Default + AutoTraits }
    let _: fn(&str) -> Edits = Edits::from_yaml;
    fn read(paths: &[impl AsRef<Path>]) -> Result<Edits> {
        Edits::read(paths)
    }
    fn files(path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        Edits::files(path)
    }
}

fn lufia2() {
    implements! { Lufia2: Clone + Debug + AutoTraits }
    let _: fn(&Lufia2) -> Vec<Ref> = Lufia2::monster_names;
    let _: fn(&Lufia2) -> Vec<Ref> = Lufia2::item_names;
    let _: fn(&Lufia2) -> Vec<Ref> = Lufia2::spell_names;
    let _: fn(&Lufia2) -> Result<Vec<CaveFormation>> = Lufia2::cave_formations;
    let _: fn(&Lufia2) -> Result<Vec<CaveFloor>> = Lufia2::cave_floors;
    let _: fn(&Lufia2) -> Result<Vec<Formation>> = Lufia2::formations;
    let _: fn(&Lufia2) -> Result<Vec<Monster>> = Lufia2::monsters;
    let _: fn(&Lufia2) -> Result<Vec<MonsterWeaknesses>> = Lufia2::monster_weaknesses;
    let _: fn(&Lufia2) -> Result<Vec<MonsterScripts>> = Lufia2::monster_scripts;
    let _: fn(&Lufia2) -> Result<Vec<AttackName>> = Lufia2::attack_names;
    let _: fn(&Lufia2) -> Result<Vec<Subroutine>> = Lufia2::script_subroutines;
    let _: fn(&Lufia2) -> Result<Vec<SpriteSize>> = Lufia2::sprite_sizes;
    let _: fn(&Lufia2) -> Result<Vec<BossFormation>> = Lufia2::boss_formations;
    let _: fn(&Lufia2) -> Result<Vec<MapFormations>> = Lufia2::map_formations;
    let _: fn(&Lufia2) -> Result<Vec<FormationSprite>> = Lufia2::formation_sprites;
    let _: fn(&Lufia2) -> Result<Vec<SpriteMovement>> = Lufia2::sprite_movements;
    let _: fn(&Lufia2) -> Result<Vec<Item>> = Lufia2::items;
    let _: fn(&Lufia2) -> Result<Vec<ItemScripts>> = Lufia2::item_scripts;
    let _: fn(&Lufia2) -> Result<Vec<Spell>> = Lufia2::spells;
    let _: fn(&Lufia2) -> Result<Vec<SpellScript>> = Lufia2::spell_scripts;
    let _: fn(&Lufia2) -> Result<Vec<IpAttack>> = Lufia2::ip_attacks;
    let _: fn(&Lufia2) -> Result<Vec<IpEffect>> = Lufia2::ip_effects;
    let _: fn(&Lufia2) -> Result<Vec<Description>> = Lufia2::descriptions;
    let _: fn(&Lufia2) -> Result<Vec<Shop>> = Lufia2::shops;
    let _: fn(&Lufia2) -> Result<Vec<Chest>> = Lufia2::chests;
    let _: fn(&Lufia2) -> Result<Vec<BlueChest>> = Lufia2::cave_blue_chests;
    let _: fn(&Lufia2) -> Result<Vec<IrisTreasure>> = Lufia2::cave_iris_treasures;
    let _: fn(&Lufia2) -> Result<Vec<Restorative>> = Lufia2::cave_restoratives;
    let _: fn(&Lufia2) -> Result<Vec<Consumable>> = Lufia2::cave_consumables;
    let _: fn(&Lufia2) -> Result<Vec<CapsuleMonster>> = Lufia2::capsule_monsters;
    let _: fn(&Lufia2) -> Result<Vec<CapsuleScripts>> = Lufia2::capsule_scripts;
    let _: fn(&Lufia2) -> Result<Vec<CapsuleAttack>> = Lufia2::capsule_attacks;
    let _: fn(&Lufia2) -> Result<Vec<CapsuleAttackName>> = Lufia2::capsule_attack_names;
    let _: fn(&Lufia2) -> Result<Vec<CapsuleCraving>> = Lufia2::capsule_cravings;
    let _: fn(&Lufia2) -> Result<Vec<Character>> = Lufia2::characters;
    let _: fn(&Lufia2) -> Result<Vec<CharacterGrowth>> = Lufia2::character_growth;
    let _: fn(&Lufia2) -> Result<Vec<ExperienceSeed>> = Lufia2::experience_seeds;
    let _: fn(&Lufia2) -> Result<Vec<CharacterLevels>> = Lufia2::character_levels;
    let _: fn(&Lufia2) -> Result<Vec<NewGame>> = Lufia2::new_game;
    let _: fn(&Lufia2) -> Result<Vec<StartingCharacter>> = Lufia2::starting_characters;
    let _: fn(&Lufia2, &Edits) -> Result<Edited> = Lufia2::with_edits;
    let _: fn(&Lufia2, &Monster) -> Result<Picture> = Lufia2::sprite;
    let _: fn(&Lufia2) -> usize = Lufia2::resource_count;
    let _: fn(&Lufia2, usize) -> Result<Vec<u8>> = Lufia2::resource;
    let _: fn() -> Result<Lufia2> = Lufia2::demo;
    let _: fn(&Lufia2) -> &Verification = Lufia2::verification;
    let _: fn(&Lufia2) -> &[u8] = Lufia2::image;
    let _: fn(&Lufia2) -> Vec<Table<'_>> = Lufia2::tables;
    fn open(path: impl AsRef<Path>) -> Result<Lufia2> {
        Lufia2::open(path)
    }
}
