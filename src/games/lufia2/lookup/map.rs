//! The page of a map, or of all the maps of one place.

use schemars::JsonSchema;
use serde::Serialize;

use super::builder::{PageBuilder, distinct, has};
use super::{ChestSpot, GiftSpot, Kind, Lesson, SetBattle};
use crate::Result;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::event_script::{EventAction, Occurrence};
use crate::games::lufia2::records::{Item, Shop, Spell};
use crate::games::lufia2::world::{FieldMonster, LockedDoor, Map, WorldZone, ZoneGrid};
use crate::io::yaml;
use crate::table::Ref;

/// What is known of a place.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MapFacts {
    /// The ids of the maps that the page covers, its subject's first.
    #[serde(serialize_with = "yaml::inline_list")]
    pub maps: Vec<u16>,
    /// The first map's width, in tiles.
    pub width: u16,
    /// Its height.
    pub height: u16,
    /// The exits of other maps that lead here.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub entrances: Vec<Entrance>,
    /// The other maps that its exits lead to.
    #[serde(serialize_with = "yaml::inline_list")]
    pub exits: Vec<Ref>,
    /// Its inns.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub inns: Vec<Inn>,
    /// Its shops.
    pub shops: Vec<ShopFacts>,
    /// Its chests.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub chests: Vec<ChestSpot>,
    /// The items that its scripts give.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub gifts: Vec<GiftSpot>,
    /// The spells that they teach.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub lessons: Vec<Lesson>,
    /// The keys that its doors need.
    #[serde(serialize_with = "yaml::inline_list")]
    pub keys: Vec<Ref>,
    /// The enemies that walk in it.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub enemies: Vec<Roaming>,
    /// The battles that its scripts start.
    pub set_battles: Vec<SetBattle>,
    /// The monsters on the overworld around it; for the overworld itself, all of them.
    #[serde(serialize_with = "yaml::inline_list")]
    pub overworld_monsters: Vec<Ref>,
}

/// Where on another map a place is entered.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Entrance {
    /// That map.
    pub map: Ref,
    /// The column there.
    pub x: Option<u8>,
    /// The row there.
    pub y: Option<u8>,
}

/// An inn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Inn {
    /// The map that it is on.
    pub map: Ref,
    /// The price of a night. An inn whose price changes with the story is listed for each.
    pub price: u8,
}

/// A shop, and what it sells.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ShopFacts {
    /// Its row of `shops`.
    pub shop: u16,
    /// What it sells.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub wares: Vec<Ware>,
}

/// An item or a spell on sale.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Ware {
    /// The shop's list that has it: `coin_items`, `items`, `weapons`, `armor` or `spells`.
    pub list: &'static str,
    /// The item's id, or the spell's.
    pub id: u16,
    /// Its name.
    pub name: String,
    /// Its price in gold; `None` for a prize in a shop that sells the casino's coins.
    pub price: Option<u16>,
}

/// An enemy that walks on a map.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Roaming {
    /// The map.
    pub map: Ref,
    /// The column in which it starts.
    pub x: Option<u8>,
    /// The row in which it starts.
    pub y: Option<u8>,
    /// Its row of `formations`.
    pub formation: u8,
    /// The monsters that its line-up is drawn from.
    pub monsters: Vec<Ref>,
}

impl PageBuilder<'_> {
    pub(super) fn place(&self, id: u16, others: impl Iterator<Item = u16>) -> Result<MapFacts> {
        let Map { width, height, .. } = self.own_row(id, |row: &Map| row.id == id)?;
        let maps: Vec<u16> = std::iter::once(id).chain(others).collect();
        let is_here = |map: &Ref| maps.contains(&map.id);
        let (all_maps, doors) = (self.rows::<Map>(), self.rows::<LockedDoor>());
        let (inside, outside): (Vec<&Map>, Vec<&Map>) = all_maps.iter().partition(|map| maps.contains(&map.id));
        let exits = inside
            .iter()
            .flat_map(|map| map.exits.iter().flatten())
            .map(|exit| &exit.map)
            .filter(|target| !is_here(target));
        let mut entrances = Vec::new();
        for map in outside {
            let leading_here = map.exits.iter().flatten().filter(|exit| is_here(&exit.map));
            entrances.extend(leading_here.map(|exit| Entrance {
                map: self.refer(Kind::Map, map.id),
                x: exit.x,
                y: exit.y,
            }));
        }
        let has_shop = |shop: &&Shop| shop.maps.iter().flatten().any(is_here);
        Ok(MapFacts {
            width,
            height,
            entrances,
            exits: self.labelled(&distinct(exits)),
            inns: self.inns(&maps),
            shops: self.rows::<Shop>().iter().filter(has_shop).map(|shop| self.shop(shop)).collect(),
            chests: self.chests(|chest| maps.contains(&chest.map)),
            gifts: self.gifts(|gift| is_here(&gift.map)),
            lessons: self.lessons(|lesson| is_here(&lesson.map)),
            keys: distinct(doors.iter().filter(|door| is_here(&door.map)).map(|door| &door.key)),
            enemies: self
                .rows::<FieldMonster>()
                .iter()
                .filter(|it| is_here(&it.map))
                .map(|it| self.roaming(it))
                .collect(),
            set_battles: self.set_battles(|battle| battle.maps.iter().any(is_here)),
            overworld_monsters: self.overworld_monsters(&maps),
            maps,
        })
    }

    fn inns(&self, maps: &[u16]) -> Vec<Inn> {
        let inn = |&Occurrence { action, map, .. }: &Occurrence| match action {
            EventAction::Inn { price } if maps.contains(&map) => Some(Inn { map: self.refer(Kind::Map, map), price }),
            _ => None,
        };
        let mut inns: Vec<Inn> = self.occurrences("inns", Derivation::Inns).iter().filter_map(inn).collect();
        inns.sort_by_key(|inn| (inn.map.id, inn.price));
        inns.dedup();
        inns
    }

    fn shop(&self, shop: &Shop) -> ShopFacts {
        let lists = [
            ("coin_items", &shop.coin_items),
            ("items", &shop.items),
            ("weapons", &shop.weapons),
            ("armor", &shop.armor),
            ("spells", &shop.spells),
        ];
        let ware = |list, &Ref { id, ref name }: &Ref| {
            let price = match list {
                _ if shop.coin_items.is_some() && list != "coin_items" => None,
                "spells" => self.row(|spell: &Spell| spell.id == id).map(|spell| spell.price),
                _ => self.row(|item: &Item| item.id == id).map(|item| item.price),
            };
            Ware { list, id, name: name.clone(), price }
        };
        let wares = lists.into_iter().flat_map(|(list, rows)| rows.iter().flatten().map(move |row| ware(list, row)));
        ShopFacts { shop: shop.id, wares: wares.collect() }
    }

    fn roaming(&self, &FieldMonster { ref map, x, y, formation, ref monsters, .. }: &FieldMonster) -> Roaming {
        Roaming { map: self.refer(Kind::Map, map.id), x, y, formation, monsters: distinct(monsters) }
    }

    fn overworld_monsters(&self, maps: &[u16]) -> Vec<Ref> {
        let is_overworld = ZoneGrid::of(self.lookup.game).is_ok_and(|grid| maps.contains(&grid.map));
        let is_around = |zone: &&WorldZone| is_overworld || maps.iter().any(|&map| has(&zone.entrances, map));
        let zones = self.rows::<WorldZone>();
        distinct(zones.iter().filter(is_around).flat_map(|zone| &zone.formations).flat_map(|it| &it.monsters))
    }
}
