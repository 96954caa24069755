//! The spells.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::field::flags;
use super::name::{self, Width};
use super::{Name, Party};
use crate::Result;
use crate::games::lufia2::battle_script::owner::Entries;
use crate::games::lufia2::relocate::table::{self, Movable};
use crate::games::lufia2::{Lufia2, Site};
use crate::table::{Assign, Growth, Record, Ref, Rule, Slot, slots};

flags! {
    /// What kind of spell it is, and where it can be cast.
    SpellFlags(u8) = ["bit_0", "bit_1", "bit_2", "bit_3", "bit_4", "bit_5", "menu_use", "battle_use"]
}

/// A spell.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct Spell {
    /// The spell's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Up to 8 characters.
    #[br(args(Spell::NAME_WIDTH), assert(!name.is_empty(), "its name is blank"))]
    pub name: Name,
    /// Where it can be cast.
    pub flags: SpellFlags,
    /// Byte 9. It follows the spell's element, but its use is disputed.
    pub unknown_9: u8,
    /// Who can learn it.
    pub learners: Party,
    /// Byte 11; not explained.
    pub unknown_11: u8,
    /// The MP that it costs.
    pub mp: u8,
    /// The word at byte 13; 0 in the retail game.
    pub unknown_13: u16,
    /// Its price in a shop.
    pub price: u16,
    /// Where its script starts, in bytes from the start of the record.
    #[schemars(transform = Rule::Offset)]
    pub script_offset: u16,
}

impl Spell {
    const NAME_WIDTH: Width = Width::Fixed(8);
}

impl Record for Spell {
    type Game = Lufia2;
    const NAME: &'static str = "spells";
    const GROWTH: Option<Growth<Self>> = table::growth();

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::relative(game, Self::NAME)
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        name::in_records::<Self>(game, 0, Self::NAME_WIDTH)
    }
}

impl Movable for Spell {
    fn script_entries(&self) -> Entries {
        vec![Some(self.script_offset)]
    }

    fn set_script_entries(&mut self, entries: &[Option<u16>]) {
        self.script_offset = entries[0].unwrap_or_default();
    }
}
