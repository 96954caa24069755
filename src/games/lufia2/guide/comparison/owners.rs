//! Under what a table's row is listed: a monster's scripts under the monster, a chest under its map, and so on.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::games::lufia2::Lufia2;
use crate::games::lufia2::world::{Actor, MapExit, Spot, Trigger};
use crate::table::{Ref, Row};

/// Something that has a page in the guide. An IP attack is on the pages of its items.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "kind", content = "id", rename_all = "snake_case")]
pub(super) enum About {
    Monster(u16),
    Item(u16),
    Spell(u16),
    IpAttack(u16),
    Floor(u16),
    Map(u16),
    /// It has no page, but is named on others.
    Character(u16),
}

/// Changes are listed in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    Page(About),
    /// A row of a table that belongs to no page.
    Row(&'static str, u64),
    /// All the rows of such a table that have no names.
    Table(&'static str),
    /// What is said on a map.
    Dialogue(u16),
}

impl Owner {
    pub fn about(self) -> Option<About> {
        match self {
            Self::Page(about) => Some(about),
            Self::Dialogue(map) => Some(About::Map(map)),
            Self::Row(..) | Self::Table(_) => None,
        }
    }

    pub fn topic(self) -> String {
        let topic = match self {
            Self::Page(About::Monster(_)) => "Monsters",
            Self::Page(About::Item(_)) => "Items",
            Self::Page(About::Spell(_)) => "Spells",
            Self::Page(About::IpAttack(_)) => "IP attacks",
            Self::Page(About::Floor(_)) => "Cave floors",
            Self::Page(About::Map(_)) => "Places",
            Self::Page(About::Character(_)) => "Characters",
            Self::Dialogue(_) => "Dialogue",
            Self::Row(table, _) | Self::Table(table) => &(table[..1].to_uppercase() + &table[1..]),
        };
        topic.replace('_', " ").replace("Ip ", "IP ")
    }
}

/// The owners of one image's rows.
pub(super) struct Owners {
    /// For the tables whose rows say whom they belong to.
    by_row: BTreeMap<(&'static str, u16), Owner>,
    names: BTreeMap<About, String>,
}

impl Owners {
    pub fn of(game: &Lufia2) -> Self {
        let mut owners = Self { by_row: BTreeMap::new(), names: BTreeMap::new() };
        let on = |map: u16| Some(Owner::Page(About::Map(map)));
        let on_first = |maps: &Option<Vec<Ref>>| on(maps.as_ref()?.first()?.id);
        owners.add(game.chests(), |row| (row.id, on(row.map)));
        owners.add(game.gifts(), |row| (row.id, on(row.map.id)));
        owners.add(game.locked_doors(), |row| (row.id, on(row.map.id)));
        owners.add(game.field_monsters(), |row| (row.id, on(row.map.id)));
        owners.add(game.event_scripts(), |row| (row.id, on(row.map.id)));
        owners.add(Actor::read_all(game), |row| (row.id, on(row.map.id)));
        owners.add(MapExit::read_all(game), |row| (row.id, on(row.map.id)));
        owners.add(Spot::read_all(game), |row| (row.id, on(row.map.id)));
        owners.add(Trigger::read_all(game), |row| (row.id, on(row.map.id)));
        owners.add(game.shops(), |row| (row.id, on_first(&row.maps)));
        owners.add(game.boss_formations(), |row| (row.id, on_first(&row.maps)));
        owners.add(game.messages(), |row| (row.id, Some(Owner::Dialogue(row.map.id))));
        owners.add(game.descriptions(), |row| (row.id, row.subject.as_ref().and_then(|it| by_id(row.table, it.id))));

        let ip_attacks = game.ip_attacks().unwrap_or_default();
        let characters = game.characters().unwrap_or_default();
        let lists = [
            (About::Monster as fn(u16) -> About, game.monster_names()),
            (About::Item, game.item_names()),
            (About::Spell, game.spell_names()),
            (About::Map, game.map_labels()),
            (About::Character, characters.into_iter().map(|row| Ref::new(row.id, row.name)).collect()),
            (About::IpAttack, ip_attacks.iter().map(|row| Ref::new(row.id, &*row.name)).collect()),
        ];
        for (about, rows) in lists {
            owners.names.extend(rows.into_iter().map(|row| (about(row.id), row.name)));
        }
        owners
    }

    /// A table that cannot be read has no changed rows to list.
    fn add<R: Row>(&mut self, rows: crate::Result<Vec<R>>, id_and_owner: impl Fn(&R) -> (u16, Option<Owner>)) {
        let owned = rows.iter().flatten().map(id_and_owner);
        self.by_row.extend(owned.filter_map(|(id, owner)| Some(((R::TABLE, id), owner?))));
    }

    pub fn of_row(&self, table: &'static str, id: u64) -> Owner {
        let owner = |id| by_id(table, id).or_else(|| self.by_row.get(&(table, id)).copied());
        u16::try_from(id).ok().and_then(owner).unwrap_or(Owner::Row(table, id))
    }

    /// `None` if this image has no such thing.
    pub fn name(&self, about: About) -> Option<String> {
        match about {
            About::Floor(floor) => Some(format!("Floor {floor}")),
            _ => self.names.get(&about).cloned(),
        }
    }
}

/// For the tables whose rows have their owners' ids.
fn by_id(table: &str, id: u16) -> Option<Owner> {
    let about = match table {
        "monsters" | "monster_weaknesses" | "monster_scripts" | "monster_attacks" => About::Monster,
        "items" | "item_scripts" | "item_effects" => About::Item,
        "spells" | "spell_scripts" | "spell_effects" => About::Spell,
        "ip_attacks" | "ip_attack_effects" => About::IpAttack,
        "cave_floors" => About::Floor,
        "maps" => About::Map,
        _ => return None,
    };
    Some(Owner::Page(about(id)))
}
