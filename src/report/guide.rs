//! The data that the page's scripts read. `scripts/guide.js` has the same types.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::floors::{self, Floor};
use crate::Result;
use crate::games::lufia2::tables::{EquipmentSlots, Item, ItemFlags, Monster, MonsterWeaknesses, Party, Spell};
use crate::games::lufia2::{Lufia2, cave};
use crate::table::{Ref, Row};

#[derive(Serialize)]
pub(super) struct Guide {
    pub first_floor: u8,
    pub last_floor: u8,
    floors: Vec<Floor>,
    monsters: Vec<MonsterEntry>,
    items: Vec<ItemEntry>,
    spells: Vec<SpellEntry>,
    blue_items: Vec<u16>,
    iris_items: Vec<u16>,
    providence_item: u16,
    /// Data URIs, by `sprite-palette`.
    pictures: BTreeMap<String, String>,
    /// What could not be worked out for this image, and why.
    #[serde(skip)]
    pub left_out: Vec<String>,
    /// What an Archipelago seed does with the chests.
    #[serde(skip)]
    pub multiworld: Option<String>,
}

/// A monster with its numbers as they are in play.
#[derive(Serialize)]
struct MonsterEntry {
    id: u16,
    name: String,
    picture: String,
    level: u8,
    hp: u16,
    mp: u16,
    attack: u16,
    defense: u16,
    agility: u16,
    intelligence: u16,
    guts: u16,
    magic_resistance: u16,
    experience: u16,
    gold: u16,
    drop: Option<u16>,
    drop_chance: f64,
    affinities: Option<MonsterWeaknesses>,
}

#[derive(Serialize)]
struct ItemEntry {
    id: u16,
    name: String,
    description: String,
    price: u16,
    flags: ItemFlags,
    slot: EquipmentSlots,
    wearers: Vec<String>,
    attack: Option<i16>,
    defense: Option<i16>,
    strength: Option<i16>,
    agility: Option<i16>,
    intelligence: Option<i16>,
    guts: Option<i16>,
    magic_resistance: Option<i16>,
}

#[derive(Serialize)]
struct SpellEntry {
    id: u16,
    name: String,
    description: String,
    price: u16,
    mp: u8,
    learners: Vec<String>,
}

impl Guide {
    pub fn of(game: &Lufia2) -> Result<Self> {
        let cave = cave::Cave::new(game);
        let (floors, mut left_out) = floors::all(game, &cave)?;
        let monsters = game.monsters()?;
        let pictures = pictures(game, &monsters, &mut left_out);
        let weaknesses = if_readable(game.monster_weaknesses(), "weaknesses", &mut left_out);
        let descriptions = if_readable(game.descriptions(), "descriptions", &mut left_out);
        let characters = if_readable(game.starting_characters(), "characters' names", &mut left_out);
        let names_in = |party: Party| {
            let members = characters.iter().filter(|character| party.bits() >> character.id & 1 == 1);
            members.map(|character| character.name.to_string()).collect()
        };
        let affinities = |id| weaknesses.iter().find(|row| row.id == id).cloned();
        let description = |table: &str, id| {
            let is_of = |subject: &Ref| subject.id == id;
            let row = descriptions.iter().find(|row| row.table == table && row.subject.as_ref().is_some_and(is_of));
            row.map(|row| row.text.to_string()).unwrap_or_default()
        };
        let item = |row: &Item| ItemEntry::of(row, description(Item::TABLE, row.id), names_in(row.wearers));
        let spell = |row: &Spell| SpellEntry::of(row, description(Spell::TABLE, row.id), names_in(row.learners));
        Ok(Self {
            first_floor: cave.first_floor(),
            last_floor: *cave.random_floors().end(),
            floors,
            monsters: monsters.iter().map(|row| MonsterEntry::of(row, affinities(row.id))).collect(),
            items: game.items()?.iter().map(item).collect(),
            spells: game.spells()?.iter().map(spell).collect(),
            blue_items: game.cave_blue_chests()?.iter().map(|row| row.item.id).collect(),
            iris_items: game.cave_iris_treasures()?.iter().map(|row| row.item.id).collect(),
            providence_item: cave::providence_item(),
            pictures,
            left_out,
            multiworld: cave.multiworld_assumption(),
        })
    }

    /// The floors that the charts label: the first, the last, and the tens that are not too near them.
    pub fn labelled_floors(&self) -> Vec<u8> {
        let gap = (self.floors.len() / 16) as u8;
        let is_clear = |floor: u8| floor - self.first_floor > gap && self.last_floor - floor > gap;
        let is_end = |floor: u8| floor == self.first_floor || floor == self.last_floor;
        (self.first_floor..=self.last_floor)
            .filter(|&floor| is_end(floor) || floor % 10 == 0 && is_clear(floor))
            .collect()
    }
}

/// The rows of a table that the guide can do without.
fn if_readable<T>(rows: Result<Vec<T>>, what: &str, left_out: &mut Vec<String>) -> Vec<T> {
    rows.inspect_err(|error| left_out.push(format!("{what}: {error}"))).unwrap_or_default()
}

fn pictures(game: &Lufia2, monsters: &[Monster], left_out: &mut Vec<String>) -> BTreeMap<String, String> {
    let distinct: BTreeMap<String, &Monster> = monsters.iter().map(|monster| (picture_key(monster), monster)).collect();
    let data_uri = |(key, monster): (String, &Monster)| {
        let png = game.sprite(monster).and_then(|picture| picture.to_png());
        let png = png.inspect_err(|error| left_out.push(format!("the picture of {}: {error}", monster.name))).ok()?;
        Some((key, format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))))
    };
    distinct.into_iter().filter_map(data_uri).collect()
}

fn picture_key(monster: &Monster) -> String {
    format!("{}-{}", monster.sprite, monster.palette)
}

impl MonsterEntry {
    fn of(monster: &Monster, affinities: Option<MonsterWeaknesses>) -> Self {
        Self {
            id: monster.id,
            name: monster.name.to_string(),
            picture: picture_key(monster),
            level: monster.level,
            hp: monster.hp,
            mp: monster.mp,
            attack: monster.attack,
            defense: monster.defense,
            agility: monster.effective.agility,
            intelligence: monster.effective.intelligence,
            guts: monster.effective.guts,
            magic_resistance: monster.effective.magic_resistance,
            experience: monster.experience,
            gold: monster.gold,
            drop: monster.drop.as_ref().map(|drop| drop.item.id),
            drop_chance: monster.effective.drop_chance,
            affinities,
        }
    }
}

impl ItemEntry {
    fn of(item: &Item, description: String, wearers: Vec<String>) -> Self {
        Self {
            id: item.id,
            name: item.name.to_string(),
            description,
            price: item.price,
            flags: item.flags,
            slot: item.slot,
            wearers,
            attack: item.attack,
            defense: item.defense,
            strength: item.strength,
            agility: item.agility,
            intelligence: item.intelligence,
            guts: item.guts,
            magic_resistance: item.magic_resistance,
        }
    }
}

impl SpellEntry {
    fn of(spell: &Spell, description: String, learners: Vec<String>) -> Self {
        let Spell { id, ref name, price, mp, .. } = *spell;
        Self { id, name: name.to_string(), description, price, mp, learners }
    }
}
