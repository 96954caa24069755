//! The lines that monsters' scripts show when they attack.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::Name;
use super::name::{self, Width};
use crate::Result;
use crate::games::lufia2::relocate::table::{self, Movable};
use crate::games::lufia2::{Lufia2, Site};
use crate::table::{Assign, Growth, Record, Ref, Slot, slots};

/// Scripts give the number in a byte.
const MOST_NAMES: u16 = 255;

/// The name of a monster's attack.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct AttackName {
    /// The name's number, from 1.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// The character that stands before the name.
    pub icon: u8,
    /// Up to 30 characters.
    #[br(args(AttackName::NAME_WIDTH))]
    pub name: Name,
}

impl AttackName {
    const NAME_AT: usize = 1;
    /// What fits across the screen.
    const NAME_WIDTH: Width = Width::Growing(30);
}

impl Record for AttackName {
    type Game = Lufia2;
    const NAME: &'static str = "attack_names";
    const GROWTH: Option<Growth<Self>> = table::growth();
    const FIRST_ID: u16 = 1;

    /// Hacks lengthen the list, and point all the slots that they do not use at one filler.
    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        let known = game.row_count(Self::NAME)?;
        let start = game.locate(Self::NAME)?.within_bank();
        let lowest = slots::words(game, Self::NAME, known)?.into_iter().min().unwrap_or(0);
        let listed = usize::from((lowest.saturating_sub(start) / 2).min(MOST_NAMES));
        let all = slots::absolute(game, Self::NAME, listed.max(known))?;
        let list_end = usize::from(start) + 2 * listed;
        let is_filler = |slot: &Slot| all[known..].iter().filter(|other| other.address == slot.address).count() > 1;
        let added =
            all[known..].iter().filter(|slot| usize::from(slot.address.within_bank()) >= list_end && !is_filler(slot));
        Ok(Self::numbered(all[..known].iter().chain(added).copied().collect()))
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        name::in_records::<Self>(game, Self::NAME_AT, Self::NAME_WIDTH)
    }
}

impl Movable for AttackName {
    const HAS_ADDRESSES: bool = true;

    fn highest_id(_: &Lufia2) -> Option<u16> {
        Some(MOST_NAMES)
    }
}
