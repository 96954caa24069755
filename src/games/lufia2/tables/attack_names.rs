//! The lines that monsters' scripts show when they attack.

use binrw::binrw;
use schemars::JsonSchema;
use serde::Serialize;

use super::Name;
use super::field::Width;
use super::record::{Record, Site};
use super::slots::{self, Slot};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::edits::editable;

/// Scripts give the number in a byte.
const MOST_NAMES: u16 = 255;

/// The name of a monster's attack.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AttackName {
    /// The name's number, from 1.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// The character that stands before the name.
    pub icon: u8,
    /// The name; an edit cannot make it longer.
    #[br(args(Width::ToNul))]
    pub name: Name,
}

editable!(AttackName { icon, name });

impl AttackName {
    pub(super) const NAME_AT: usize = 1;
}

impl Record for AttackName {
    const NAME: &'static str = "attack_names";

    /// Hacks lengthen the list, and point all the slots that they do not use at one filler.
    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        let known = game.row_count(Self::NAME)?;
        let start = game.locate(Self::NAME)?.within_bank();
        let lowest = slots::words(game, Self::NAME, known)?.into_iter().min().unwrap_or(0);
        let listed = usize::from((lowest.saturating_sub(start) / 2).min(MOST_NAMES));
        let all = slots::absolute(game, Self::NAME, listed.max(known))?;
        let is_filler = |slot: &Slot| all[known..].iter().filter(|other| other.address == slot.address).count() > 1;
        let added = all[known..].iter().filter(|slot| slot.address.within_bank() >= lowest && !is_filler(slot));
        Ok(slots::from_one(all[..known].iter().chain(added).copied().collect()))
    }
}
