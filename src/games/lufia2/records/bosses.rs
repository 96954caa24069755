//! The set battles that events start.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::formations::{EMPTY, ids_in};
use super::{Monster, maps_warning, maps_with};
use crate::Result;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::event_script::EventAction;
use crate::games::lufia2::maps::MAPS;
use crate::games::lufia2::relocate::table::{self, Movable};
use crate::games::lufia2::{Lufia2, Site};
use crate::io::yaml;
use crate::table::{Assign, Growth, Record, Ref, Rule, Slot, slots};

/// A battle with a fixed line-up, in fixed places.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct BossFormation {
    /// The battle's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Six slots, each a monster or null.
    #[br(try_map = |ids: [u8; 6]| site.refer_unless(EMPTY, Monster::NAME, ids))]
    #[bw(map = ids_in)]
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::RefTo(Monster::NAME))]
    pub slots: [Option<Ref>; 6],
    /// Where the monster in each slot stands.
    #[serde(serialize_with = "yaml::inline_list")]
    pub positions: [ScreenPosition; 6],
    /// Byte 18; not explained.
    pub unknown_18: u8,
    /// EXP given on top of the monsters' own.
    pub bonus_experience: u16,
    /// Gold given on top of the monsters' own.
    pub bonus_gold: u16,
    /// Bytes 23 to 29; not explained.
    #[serde(serialize_with = "yaml::inline_list")]
    pub unknown_23: [u8; 7],
    /// Derived: the maps whose scripts start it; null if the scripts or their code cannot be read.
    #[br(calc = maps_with(site, Derivation::SetBattles, EventAction::Boss(site.id as u8)))]
    #[bw(ignore)]
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::Derived, transform = Rule::RefTo(MAPS))]
    pub maps: Option<Vec<Ref>>,
}

impl Record for BossFormation {
    type Game = Lufia2;
    const NAME: &'static str = "boss_formations";
    const GROWTH: Option<Growth<Self>> = table::growth();

    fn warnings(game: &Lufia2) -> Vec<String> {
        maps_warning(game, Derivation::SetBattles)
    }

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::relative(game, Self::NAME)
    }
}

impl Movable for BossFormation {
    fn highest_id(_: &Lufia2) -> Option<u16> {
        Some(u8::MAX.into())
    }
}

/// A place on the battle screen.
#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct ScreenPosition {
    /// Pixels from the left.
    pub x: u8,
    /// Pixels from the top.
    pub y: u8,
}
