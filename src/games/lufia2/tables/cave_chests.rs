//! The four lists from which the Ancient Cave fills its chests. The code that reads each holds its length.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Item, Site};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::table::{Assign, Record, Ref, Rule, Slot, slots};

macro_rules! chest_lists {
    ($($(#[$doc:meta])* $row:ident in $table:literal,)*) => {$(
        $(#[$doc])*
        #[binrw]
        #[br(import_raw(site: Site<'_>))]
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
        #[macro_rules_derive(Assign)]
        #[non_exhaustive]
        pub struct $row {
            /// The entry's index, which the game rolls.
            #[br(calc = site.id)]
            #[bw(ignore)]
            pub id: u16,
            /// What the chest holds.
            #[br(try_map = |id: u16| site.refer(Item::NAME, id))]
            #[bw(map = |item| item.id)]
            #[schemars(transform = Rule::RefTo(Item::NAME))]
            pub item: Ref,
        }

        impl Record for $row {
            type Game = Lufia2;
            const NAME: &'static str = $table;

            fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
                slots::packed(game, Self::NAME, 2)
            }
        }
    )*};
}

chest_lists! {
    /// An item that a blue chest in the cave may hold.
    BlueChest in "cave_blue_chests",
    /// One of the cave's Iris treasures.
    IrisTreasure in "cave_iris_treasures",
    /// A potion that a red chest in the cave may hold. Those in the middle of the list are the likeliest.
    Restorative in "cave_restoratives",
    /// Another consumable that a red chest in the cave may hold.
    Consumable in "cave_consumables",
}
