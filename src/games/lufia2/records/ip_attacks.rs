//! The IP attacks that equipment grants, and their effects.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::name::{self, Width};
use super::{Listing, Name, write_scripts};
use crate::Result;
use crate::games::lufia2::battle_script::owner::Entries;
use crate::games::lufia2::relocate::table::{self, Movable};
use crate::games::lufia2::{Lufia2, Site};
use crate::table::{Assign, Growth, Record, Ref, Rule, Slot, WriteBack, slots};

/// A special move that a piece of equipment grants.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct IpAttack {
    /// The attack's number, from 1.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// What it does: a row of `ip_effects`.
    #[br(try_map = |id: u16| site.index(IpEffect::NAME, id))]
    #[schemars(transform = Rule::IdIn(IpEffect::NAME))]
    pub effect: u16,
    /// Its animation.
    pub animation: u8,
    /// The cursor shown while it is aimed.
    pub cursor: u8,
    /// Whom it can be aimed at, as in an item's `targeting`.
    pub targeting: u8,
    /// The IP that it costs, out of 255.
    pub cost: u8,
    /// Up to 13 characters.
    #[br(args(IpAttack::NAME_WIDTH))]
    pub name: Name,
}

impl IpAttack {
    const NAME_AT: usize = 6;
    /// What the menu at $81:C1D2 copies.
    const NAME_WIDTH: Width = Width::Growing(13);
}

impl Record for IpAttack {
    type Game = Lufia2;
    const NAME: &'static str = "ip_attacks";
    const GROWTH: Option<Growth<Self>> = table::growth();
    const FIRST_ID: u16 = 1;

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::absolute(game, Self::NAME, game.row_count(Self::NAME)?).map(Self::numbered)
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        name::in_records::<Self>(game, Self::NAME_AT, Self::NAME_WIDTH)
    }
}

impl Movable for IpAttack {
    const HAS_ADDRESSES: bool = true;
}

/// What one or more IP attacks do.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct IpEffect {
    /// The effect's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Byte 0; 255 in the retail game.
    pub unknown_0: u8,
    /// Its script.
    #[br(try_calc = site.listing(IpEffect::SCRIPT_AT))]
    #[bw(ignore)]
    #[schemars(transform = Rule::Script)]
    pub script: Listing,
}

impl IpEffect {
    pub(crate) const SCRIPT_AT: u16 = 1;
}

impl Record for IpEffect {
    type Game = Lufia2;
    const NAME: &'static str = "ip_effects";
    const GROWTH: Option<Growth<Self>> = table::growth();
    const WRITE_BACK: WriteBack<Lufia2> = write_scripts::write_back_of!(write_scripts::IP_EFFECTS);

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::relative(game, Self::NAME)
    }
}

impl Movable for IpEffect {
    fn script_entries(&self) -> Entries {
        vec![Some(Self::SCRIPT_AT)]
    }
}
