//! The shops.

use binrw::{BinResult, binrw};
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::field::flags;
use super::field::{item_ids, mapped, spell_ids};
use super::{Item, Spell, maps_warning, maps_with};
use crate::Result;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::event_script::EventAction;
use crate::games::lufia2::maps::MAPS;
use crate::games::lufia2::relocate::table::{self, Movable};
use crate::games::lufia2::{Lufia2, Site};
use crate::io::yaml;
use crate::table::{Assign, Growth, Record, Ref, Rule, Slot, slots};

flags! {
    /// What a shop offers. `coin_items` to `spells` say which lists it has.
    ShopFlags(u8) = ["pawn", "coin_items", "items", "weapons", "armor", "spells", "bit_6", "buys"]
}

/// A shop.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[bw(assert(self.flags_match_lists(), "`flags` must name exactly the lists that are not null"))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct Shop {
    /// The shop's number. Numbers that are not in use have no row.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Byte 0; not explained.
    pub unknown_0: u8,
    /// What it offers.
    pub flags: ShopFlags,
    /// Byte 2; not explained.
    pub unknown_2: u8,
    /// The casino's coins that it sells for gold, or null. Its other lists are then prizes, paid for in coins.
    #[br(if(flags.contains("coin_items")), parse_with = item_list, args(site))]
    #[bw(try_map = |items| items.as_deref().map(item_ids).transpose())]
    #[schemars(transform = Rule::RefTo(Item::NAME))]
    pub coin_items: Option<Vec<Ref>>,
    /// The items that it sells, or null.
    #[br(if(flags.contains("items")), parse_with = item_list, args(site))]
    #[bw(try_map = |items| items.as_deref().map(item_ids).transpose())]
    #[schemars(transform = Rule::RefTo(Item::NAME))]
    pub items: Option<Vec<Ref>>,
    /// The weapons that it sells, or null.
    #[br(if(flags.contains("weapons")), parse_with = item_list, args(site))]
    #[bw(try_map = |items| items.as_deref().map(item_ids).transpose())]
    #[schemars(transform = Rule::RefTo(Item::NAME))]
    pub weapons: Option<Vec<Ref>>,
    /// The armor that it sells, or null.
    #[br(if(flags.contains("armor")), parse_with = item_list, args(site))]
    #[bw(try_map = |items| items.as_deref().map(item_ids).transpose())]
    #[schemars(transform = Rule::RefTo(Item::NAME))]
    pub armor: Option<Vec<Ref>>,
    /// The spells that it sells, or null.
    #[br(if(flags.contains("spells")), parse_with = spell_list, args(site))]
    #[bw(map = |spells| spells.as_deref().map(spell_ids))]
    #[schemars(transform = Rule::RefTo(Spell::NAME))]
    pub spells: Option<Vec<Ref>>,
    /// Derived: the maps whose scripts open it; null if the scripts or their code cannot be read.
    #[br(calc = maps_with(site, Derivation::Shops, EventAction::Shop(site.id as u8)))]
    #[bw(ignore)]
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::Derived, transform = Rule::RefTo(MAPS))]
    pub maps: Option<Vec<Ref>>,
}

#[binrw::parser(reader, endian)]
fn item_list(site: Site<'_>) -> BinResult<Option<Vec<Ref>>> {
    mapped(reader, endian, (0_u16, |id| site.refer(Item::NAME, id))).map(Some)
}

#[binrw::parser(reader, endian)]
fn spell_list(site: Site<'_>) -> BinResult<Option<Vec<Ref>>> {
    mapped(reader, endian, (0xFF_u8, |id| site.refer(Spell::NAME, id))).map(Some)
}

impl Shop {
    fn flags_match_lists(&self) -> bool {
        let lists = [&self.coin_items, &self.items, &self.weapons, &self.armor, &self.spells];
        (1..).zip(lists).all(|(bit, list)| (self.flags.bits() >> bit & 1 == 1) == list.is_some())
    }
}

impl Record for Shop {
    type Game = Lufia2;
    const NAME: &'static str = "shops";
    const GROWTH: Option<Growth<Self>> = table::growth();

    fn warnings(game: &Lufia2) -> Vec<String> {
        maps_warning(game, Derivation::Shops)
    }

    /// Hacks keep extra shops in the unused end of the list, so it ends at the lowest distance seen so far.
    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        let start = game.locate(Self::NAME)?;
        let mut lowest = u16::MAX;
        let mut shops = Vec::new();
        for (id, distance) in (0..).zip(slots::words(game, Self::NAME, game.row_count(Self::NAME)?)?) {
            if id >= lowest / 2 {
                break;
            }
            if distance != 0 {
                lowest = lowest.min(distance);
                shops.push(slots::slot(Self::NAME, id, start, distance.into())?);
            }
        }
        Ok(shops)
    }
}

impl Movable for Shop {
    fn highest_id(game: &Lufia2) -> Option<u16> {
        Some(game.layout.anchor(Self::NAME).rows as u16 - 1)
    }
}
