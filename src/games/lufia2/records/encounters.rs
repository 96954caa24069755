//! Where formations are met, and how they look and move on the map.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::Formation;
use crate::Result;
use crate::games::lufia2::{Lufia2, Site};
use crate::io::yaml;
use crate::table::{Assign, Record, Rule, Slot, slots};

/// The formations that one map's monsters can have. `field_monsters` has those that really stand there.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct MapFormations {
    /// The map's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// A formation's id for each of the map's actors from 80 on, whether it is a monster or not, so many entries are
    /// only filler. An edit must keep the length.
    #[br(count = site.detail)]
    #[br(try_map = |ids: Vec<u8>| ids.into_iter().map(|id| site.index(Formation::NAME, id)).collect::<Result<_, _>>())]
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::IdIn(Formation::NAME))]
    pub formations: Vec<u8>,
}

impl Record for MapFormations {
    type Game = Lufia2;
    const NAME: &'static str = "map_formations";
    const MAY_SHRINK: bool = false;

    /// A list has no end mark: it runs to the next map's. The last map has none.
    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        let mut lists = slots::relative(game, Self::NAME)?;
        let distances = slots::words(game, Self::NAME, lists.len())?;
        for (list, &[start, end]) in lists.iter_mut().zip(distances.array_windows()) {
            let length = end.checked_sub(start);
            list.detail = length.ok_or_else(|| list.damaged(Self::NAME, "the next map's list starts before it"))?;
        }
        Ok(lists)
    }
}

/// The figure that stands for a formation on the cave's floors.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct FormationSprite {
    /// The formation's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    #[schemars(transform = Rule::IdIn(Formation::NAME))]
    pub id: u16,
    /// Its field sprite. Those from 128 have a row in `sprite_movements`.
    pub sprite: u8,
}

impl Record for FormationSprite {
    type Game = Lufia2;
    const NAME: &'static str = "formation_sprites";

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 1)
    }
}

/// How a monster's figure moves on the map.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct SpriteMovement {
    /// The field sprite's number, from 128.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// The number of the program that moves it.
    pub movement: u8,
}

impl Record for SpriteMovement {
    type Game = Lufia2;
    const NAME: &'static str = "sprite_movements";
    /// The first field sprite that is a monster's.
    const FIRST_ID: u16 = 0x80;

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 1).map(Self::numbered)
    }
}
