//! The tables: `monsters`, `placed_monsters` and `wandering_monsters`.

use schemars::JsonSchema;
use serde::Serialize;

use super::version::Release;
use super::{DepthList, Rogue};
use crate::Result;
use crate::io::yaml;
use crate::table::{Place, Ref, Row, Rule, Table};

pub(super) fn all(game: &Rogue) -> Vec<Table<'_>> {
    vec![Table::of::<Monster>(game), Table::of::<PlacedMonster>(game), Table::of::<WanderingMonster>(game)]
}

/// The monster that one capital letter stands for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Monster {
    /// Its index in the game's table: 0 for A.
    pub id: u16,
    /// Its letter on the map.
    pub letter: char,
    /// Its name.
    pub name: String,
    /// Its level, which helps it hit. A new one rolls a d8 of hit points for each.
    pub level: i32,
    /// Its armour class; lower is better.
    pub armor_class: i32,
    /// The experience for killing it, before a little is added for its hit points.
    pub experience: i64,
    /// Its strength. The usual 10 adds nothing.
    pub strength: i32,
    /// The dice of each swing as the game writes them, such as `1d8/3d10` or `1x8/3x10`.
    pub damage: String,
    /// How often it carries an item, in percent.
    pub carry_percent: i32,
    /// Any of `greedy`, `invisible`, `mean`, `regenerates` and `flies`.
    #[serde(serialize_with = "yaml::inline_list")]
    pub flags: Vec<String>,
    /// Whose rules it fights by.
    #[serde(skip)]
    pub(super) release: Release,
}

/// A place in the list of monsters that come with a level.
#[derive(Serialize, JsonSchema)]
struct PlacedMonster(ListEntry);

/// A place in the list of monsters that wander in later.
#[derive(Serialize, JsonSchema)]
struct WanderingMonster(ListEntry);

#[derive(Serialize, JsonSchema)]
struct ListEntry {
    /// The position in the list, 1-26, which is about the depth at which it is chosen.
    id: u16,
    /// Null for a gap, at which the game chooses again.
    #[schemars(transform = Rule::RefTo(Monster::TABLE))]
    monster: Option<Ref>,
}

impl Monster {
    pub(super) fn reference(&self) -> Ref {
        Ref::new(self.id, &self.name)
    }
}

fn entries<'a>(game: &'a Rogue, list: &'a DepthList) -> impl Iterator<Item = ListEntry> {
    let reference = |id: u8| game.monsters[usize::from(id)].reference();
    (1..).zip(list).map(move |(id, monster)| ListEntry { id, monster: monster.map(reference) })
}

impl Row for Monster {
    type Game = Rogue;
    const TABLE: &'static str = "monsters";

    fn read_all(game: &Rogue) -> Result<Vec<Self>> {
        Ok(game.monsters.clone())
    }

    fn place(game: &Rogue) -> Result<Option<Place>> {
        Ok(game.places.monsters.clone())
    }
}

impl Row for PlacedMonster {
    type Game = Rogue;
    const TABLE: &'static str = "placed_monsters";

    fn read_all(game: &Rogue) -> Result<Vec<Self>> {
        Ok(entries(game, &game.placed).map(Self).collect())
    }

    fn place(game: &Rogue) -> Result<Option<Place>> {
        Ok(game.places.placed.clone())
    }
}

impl Row for WanderingMonster {
    type Game = Rogue;
    const TABLE: &'static str = "wandering_monsters";

    fn read_all(game: &Rogue) -> Result<Vec<Self>> {
        Ok(entries(game, &game.wandering).map(Self).collect())
    }

    fn place(game: &Rogue) -> Result<Option<Place>> {
        Ok(game.places.wandering.clone())
    }
}
