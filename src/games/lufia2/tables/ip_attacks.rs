//! The IP attacks that equipment grants, and their effects.

use binrw::binrw;
use schemars::JsonSchema;
use serde::Serialize;

use super::field::Width;
use super::record::{Record, Site};
use super::slots::{self, Slot};
use super::{Listing, Name};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::edits::editable;

/// A special move that a piece of equipment grants.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct IpAttack {
    /// The attack's number, from 1.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// What it does: a row of `ip_effects`.
    #[br(try_map = |id: u16| site.index(IpEffect::NAME, id))]
    pub effect: u16,
    /// Its animation.
    pub animation: u8,
    /// The cursor shown while it is aimed.
    pub cursor: u8,
    /// Whom it can be aimed at, as in an item's `targeting`.
    pub targeting: u8,
    /// The IP that it costs, out of 255.
    pub cost: u8,
    /// Its name; an edit cannot make it longer.
    #[br(args(Width::ToNul))]
    pub name: Name,
}

editable!(IpAttack { effect: RowOf(IpEffect::NAME, 0), animation, cursor, targeting, cost, name });

impl IpAttack {
    pub(super) const NAME_AT: usize = 6;
}

impl Record for IpAttack {
    const NAME: &'static str = "ip_attacks";

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::absolute(game, Self::NAME, game.row_count(Self::NAME)?).map(slots::from_one)
    }
}

/// What one or more IP attacks do.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct IpEffect {
    /// The effect's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Byte 0; 255 in the retail game.
    pub unknown_0: u8,
    /// Derived: its script.
    #[br(try_calc = site.listing(1))]
    #[bw(ignore)]
    pub script: Listing,
}

editable!(IpEffect { unknown_0 });

impl Record for IpEffect {
    const NAME: &'static str = "ip_effects";

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::relative(game, Self::NAME)
    }
}
