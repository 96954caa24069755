//! `romdelve::games::lufia2::tables`

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::ops::Deref;

use binrw::{BinRead, BinWrite};
use romdelve::games::lufia2::tables::{
    AttackName, BlueChest, BossFormation, CapsuleAttack, CapsuleAttackName, CapsuleCraving, CapsuleElement,
    CapsuleMonster, CapsuleScripts, CaveFormation, Character, CharacterGrowth, CharacterLevels, Chest, Consumable,
    Description, Effective, EquipmentSlots, ExperienceSeed, Formation, FormationSprite, GrowthBand, IpAttack, IpEffect,
    IrisTreasure, Item, ItemDrop, ItemFlags, ItemScriptOffsets, ItemScripts, Level, Listing, MapFormations, Monster,
    MonsterScripts, MonsterWeaknesses, Name, NewGame, Party, Restorative, ScreenPosition, Shop, ShopFlags, Spell,
    SpellFlags, SpellScript, SpriteMovement, SpriteSize, Stack, StartingCharacter, Subroutine, Text,
};
use romdelve::table::Ref;
use schemars::JsonSchema;
use serde::Serialize;

use crate::AutoTraits;

fn free_items() {
    let _ = |it: Listing| -> Vec<String> { it };
}

fn attack_name<'a>() {
    implements! { AttackName:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { AttackName => id: u16, icon: u8, name: Name }
}

fn blue_chest<'a>() {
    implements! { BlueChest:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { BlueChest => id: u16, item: Ref }
}

fn boss_formation<'a>() {
    implements! { BossFormation:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { BossFormation =>
        id: u16, slots: [Option<Ref>; 6], positions: [ScreenPosition; 6], unknown_18: u8, bonus_experience: u16,
        bonus_gold: u16, unknown_23: [u8; 7]
    }
}

fn capsule_attack<'a>() {
    implements! { CapsuleAttack:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { CapsuleAttack => id: u16, title: Ref, animation: u8, script: Listing }
}

fn capsule_attack_name<'a>() {
    implements! { CapsuleAttackName:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { CapsuleAttackName => id: u16, name: Name }
}

fn capsule_craving<'a>() {
    implements! { CapsuleCraving:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { CapsuleCraving => id: u16, items: Vec<Ref> }
}

fn capsule_element<'a>() {
    implements! { CapsuleElement:
        BinRead<Args<'a> = ()> + BinWrite<Args<'a> = ()> + Clone + Copy + Debug + Default + Eq + JsonSchema +
        PartialEq + Serialize + AutoTraits
    }
    let _: fn(CapsuleElement) -> u8 = CapsuleElement::bits;
    let _: fn(CapsuleElement, &str) -> bool = CapsuleElement::contains;
    fn names(it: CapsuleElement) -> impl Iterator<Item = &'static str> {
        CapsuleElement::names(it)
    }
}

fn capsule_monster<'a>() {
    implements! { CapsuleMonster:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { CapsuleMonster =>
        id: u16, name: Name, form: u8, element: CapsuleElement, skills: [Ref; 3], learnable_skills: [Ref; 3], hp: u8,
        attack: u8, defense: u8, strength: u8, agility: u8, intelligence: u8, guts: u8, magic_resistance: u8,
        growth: [u8; 6], unknown_35: u16, attack_script_offset: u16, defense_script_offset: u16
    }
}

fn capsule_scripts() {
    implements! { CapsuleScripts: Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { CapsuleScripts => id: u16, name: String, attack: Listing, defense: Listing }
}

fn cave_formation<'a>() {
    implements! { CaveFormation:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { CaveFormation => id: u16, formation: u8 }
}

fn character<'a>() {
    implements! { Character:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { Character =>
        id: u16, name: String, hp: u16, mp: u16, strength: u16, agility: u16, intelligence: u16, guts: u16,
        magic_resistance: u16
    }
}

fn character_growth<'a>() {
    implements! { CharacterGrowth:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { CharacterGrowth => id: u16, name: String, bands: [GrowthBand; 14] }
}

fn character_levels() {
    implements! { CharacterLevels: Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { CharacterLevels => id: u16, name: String, levels: Vec<Level> }
}

fn chest<'a>() {
    implements! { Chest:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { Chest => id: u16, map: u16, slot: u8, item: Ref, opened_flag: u16, unknown_0: u8 }
}

fn consumable<'a>() {
    implements! { Consumable:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { Consumable => id: u16, item: Ref }
}

fn description<'a>() {
    implements! { Description:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { Description => id: u16, table: &'static str, subject: Option<Ref>, text: Text }
}

fn effective() {
    implements! { Effective: Clone + Debug + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { Effective => agility: u16, intelligence: u16, guts: u16, magic_resistance: u16, drop_chance: f64 }
}

fn equipment_slots<'a>() {
    implements! { EquipmentSlots:
        BinRead<Args<'a> = ()> + BinWrite<Args<'a> = ()> + Clone + Copy + Debug + Default + Eq + JsonSchema +
        PartialEq + Serialize + AutoTraits
    }
    let _: fn(EquipmentSlots) -> u8 = EquipmentSlots::bits;
    let _: fn(EquipmentSlots, &str) -> bool = EquipmentSlots::contains;
    fn names(it: EquipmentSlots) -> impl Iterator<Item = &'static str> {
        EquipmentSlots::names(it)
    }
}

fn experience_seed<'a>() {
    implements! { ExperienceSeed:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { ExperienceSeed => id: u16, name: String, seed: u16 }
}

fn formation<'a>() {
    implements! { Formation:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { Formation => id: u16, slots: [Option<Ref>; 8], placement: Option<u8> }
    let _: fn(&Formation) -> [u8; 8] = Formation::bytes;
}

fn formation_sprite<'a>() {
    implements! { FormationSprite:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { FormationSprite => id: u16, sprite: u8 }
}

fn growth_band<'a>() {
    implements! { GrowthBand:
        BinRead<Args<'a> = ()> + BinWrite<Args<'a> = ()> + Clone + Copy + Debug + Eq + JsonSchema + PartialEq +
        Serialize + AutoTraits
    }
    has_fields! { GrowthBand =>
        hp: u8, mp: u8, strength: u8, agility: u8, intelligence: u8, guts: u8, magic_resistance: u8,
        experience_factor: u8
    }
}

fn ip_attack<'a>() {
    implements! { IpAttack:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { IpAttack => id: u16, effect: u16, animation: u8, cursor: u8, targeting: u8, cost: u8, name: Name }
}

fn ip_effect<'a>() {
    implements! { IpEffect:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { IpEffect => id: u16, unknown_0: u8, script: Listing }
}

fn iris_treasure<'a>() {
    implements! { IrisTreasure:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { IrisTreasure => id: u16, item: Ref }
}

fn item<'a>() {
    implements! { Item:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { Item =>
        id: u16, name: Name, flags: ItemFlags, targeting: u8, icon: u8, sprite: u8, price: u16, slot: EquipmentSlots,
        wearers: Party, script_offsets: ItemScriptOffsets, attack: Option<i16>, defense: Option<i16>,
        strength: Option<i16>, agility: Option<i16>, intelligence: Option<i16>, guts: Option<i16>,
        magic_resistance: Option<i16>, unknown_bit_11: Option<u16>, unknown_bit_12: Option<u16>,
        animation: Option<u16>, unknown_bit_14: Option<u16>, ip_attack: Option<Ref>
    }
}

fn item_drop() {
    implements! { ItemDrop: Clone + Debug + Default + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { ItemDrop => item: Ref, rate: u8 }
}

fn item_flags<'a>() {
    implements! { ItemFlags:
        BinRead<Args<'a> = ()> + BinWrite<Args<'a> = ()> + Clone + Copy + Debug + Default + Eq + JsonSchema +
        PartialEq + Serialize + AutoTraits
    }
    let _: fn(ItemFlags) -> u16 = ItemFlags::bits;
    let _: fn(ItemFlags, &str) -> bool = ItemFlags::contains;
    fn names(it: ItemFlags) -> impl Iterator<Item = &'static str> {
        ItemFlags::names(it)
    }
}

fn item_script_offsets<'a>() {
    implements! { ItemScriptOffsets:
        BinRead<Args<'a> = (u16,)> + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq +
        Serialize + AutoTraits
    }
    has_fields! { ItemScriptOffsets => menu: Option<u16>, battle: Option<u16>, weapon: Option<u16>, armor: Option<u16> }
}

fn item_scripts() {
    implements! { ItemScripts: Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { ItemScripts =>
        id: u16, name: String, menu: Option<Listing>, battle: Option<Listing>, weapon: Option<Listing>,
        armor: Option<Listing>
    }
}

fn level() {
    implements! { Level: Clone + Copy + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { Level =>
        level: u8, experience: u32, hp: u16, mp: u16, strength: u16, agility: u16, intelligence: u16, guts: u16,
        magic_resistance: u16
    }
}

fn map_formations<'a>() {
    implements! { MapFormations:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { MapFormations => id: u16, formations: Vec<u8> }
}

fn monster<'a>() {
    implements! { Monster:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { Monster =>
        id: u16, name: Name, level: u8, shift_percent: u8, sprite: u8, palette: u8, hp: u16, mp: u16, attack: u16,
        defense: u16, agility: u8, intelligence: u8, guts: u8, magic_resistance: u8, experience: u16, gold: u16,
        drop: Option<ItemDrop>, effective: Effective
    }
}

fn monster_scripts() {
    implements! { MonsterScripts: Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { MonsterScripts => id: u16, name: String, attack: Option<Listing>, defense: Option<Listing> }
}

fn monster_weaknesses() {
    implements! { MonsterWeaknesses: Clone + Debug + Default + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { MonsterWeaknesses =>
        id: u16, name: String, weaknesses: Vec<String>, resistances: Vec<String>, immunities: Vec<String>,
        absorbs: Vec<String>, varies: Vec<String>, factors: BTreeMap<String, f64>
    }
}

fn name<'a>() {
    implements! { Name:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Deref<Target = str> + Display + Eq + JsonSchema +
        PartialEq + PartialEq<&'a str> + Serialize + AutoTraits
    }
}

fn new_game<'a>() {
    implements! { NewGame:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { NewGame =>
        id: u16, party_size: u8, party: [Option<Ref>; 4], gold: u16, unknown_7: u16, inventory: Vec<Stack>
    }
}

fn party<'a>() {
    implements! { Party:
        BinRead<Args<'a> = ()> + BinWrite<Args<'a> = ()> + Clone + Copy + Debug + Default + Eq + JsonSchema +
        PartialEq + Serialize + AutoTraits
    }
    let _: fn(Party) -> u8 = Party::bits;
    let _: fn(Party, &str) -> bool = Party::contains;
    fn names(it: Party) -> impl Iterator<Item = &'static str> {
        Party::names(it)
    }
}

fn restorative<'a>() {
    implements! { Restorative:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { Restorative => id: u16, item: Ref }
}

fn screen_position<'a>() {
    implements! { ScreenPosition:
        BinRead<Args<'a> = ()> + BinWrite<Args<'a> = ()> + Clone + Copy + Debug + Eq + JsonSchema + PartialEq +
        Serialize + AutoTraits
    }
    has_fields! { ScreenPosition => x: u8, y: u8 }
}

fn shop<'a>() {
    implements! { Shop:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { Shop =>
        id: u16, unknown_0: u8, flags: ShopFlags, unknown_2: u8, coin_items: Option<Vec<Ref>>, items: Option<Vec<Ref>>,
        weapons: Option<Vec<Ref>>, armor: Option<Vec<Ref>>, spells: Option<Vec<Ref>>
    }
}

fn shop_flags<'a>() {
    implements! { ShopFlags:
        BinRead<Args<'a> = ()> + BinWrite<Args<'a> = ()> + Clone + Copy + Debug + Default + Eq + JsonSchema +
        PartialEq + Serialize + AutoTraits
    }
    let _: fn(ShopFlags) -> u8 = ShopFlags::bits;
    let _: fn(ShopFlags, &str) -> bool = ShopFlags::contains;
    fn names(it: ShopFlags) -> impl Iterator<Item = &'static str> {
        ShopFlags::names(it)
    }
}

fn spell<'a>() {
    implements! { Spell:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { Spell =>
        id: u16, name: Name, flags: SpellFlags, unknown_9: u8, learners: Party, unknown_11: u8, mp: u8,
        unknown_13: u16, price: u16, script_offset: u16
    }
}

fn spell_flags<'a>() {
    implements! { SpellFlags:
        BinRead<Args<'a> = ()> + BinWrite<Args<'a> = ()> + Clone + Copy + Debug + Default + Eq + JsonSchema +
        PartialEq + Serialize + AutoTraits
    }
    let _: fn(SpellFlags) -> u8 = SpellFlags::bits;
    let _: fn(SpellFlags, &str) -> bool = SpellFlags::contains;
    fn names(it: SpellFlags) -> impl Iterator<Item = &'static str> {
        SpellFlags::names(it)
    }
}

fn spell_script() {
    implements! { SpellScript: Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { SpellScript => id: u16, name: String, script: Listing }
}

fn sprite_movement<'a>() {
    implements! { SpriteMovement:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { SpriteMovement => id: u16, movement: u8 }
}

fn sprite_size<'a>() {
    implements! { SpriteSize:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { SpriteSize => id: u16, width: u8, height: u8, unknown_0: u8, unknown_1: u8 }
}

fn stack() {
    implements! { Stack: Clone + Debug + Default + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { Stack => item: Ref, quantity: u8 }
}

fn starting_character<'a>() {
    implements! { StartingCharacter:
        BinRead + BinWrite<Args<'a> = ()> + Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits
    }
    has_fields! { StartingCharacter =>
        id: u16, name: Name, level: u8, unknown_7: [u8; 3], spells: Vec<Ref>, experience: u32, equipment: [Ref; 7],
        ip: u8
    }
}

fn subroutine() {
    implements! { Subroutine: Clone + Debug + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { Subroutine => id: u16, script: Listing }
}

fn text() {
    implements! { Text: Clone + Debug + Deref<Target = str> + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
}
