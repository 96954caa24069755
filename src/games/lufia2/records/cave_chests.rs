//! The four lists from which the Ancient Cave fills its chests. The code that reads each holds its length.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::Item;
use crate::Result;
use crate::games::lufia2::relocate::table;
use crate::games::lufia2::{Lufia2, Site};
use crate::snes::free_space::Space;
use crate::table::{Assign, Grown, Growth, Piece, Record, Ref, Rule, Slot, slots};

const ENTRY_SIZE: usize = 2;
/// The game doubles the index that it rolls within a byte.
const MOST_ENTRIES: u16 = 128;

macro_rules! chest_lists {
    ($($(#[$doc:meta])* $row:ident in $table:literal, grows: $grows:literal;)*) => {$(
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
            const GROWTH: Option<Growth<Self>> =
                if $grows { Some(Growth { highest_id: |_| Some(MOST_ENTRIES - 1), replaces: false, store: lengthen }) } else { None };

            fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
                slots::packed(game, Self::NAME, ENTRY_SIZE)
            }
        }
    )*};
}

chest_lists! {
    /// An item that a blue chest in the cave may hold.
    BlueChest in "cave_blue_chests", grows: true;
    /// One of the cave's Iris treasures. The game has a flag for each, so there can be no more.
    IrisTreasure in "cave_iris_treasures", grows: false;
    /// A potion that a red chest in the cave may hold. Those in the middle of the list are the likeliest.
    Restorative in "cave_restoratives", grows: true;
    /// Another consumable that a red chest in the cave may hold.
    Consumable in "cave_consumables", grows: true;
}

/// Copies a list to new room with the `added` entries behind it.
fn lengthen<R: Record<Game = Lufia2>>(game: &Lufia2, added: Vec<Grown<R>>, space: &mut Space) -> Result<(), String> {
    let readers = game.readers(R::NAME)?;
    let entries = || -> Result<Vec<u8>> {
        let old = slots::words(game, R::NAME, game.row_count(R::NAME)?)?;
        let mut bytes: Vec<u8> = old.into_iter().flat_map(u16::to_le_bytes).collect();
        for row in &added {
            bytes.extend(Piece::of(&row.record, game.locate(R::NAME)?)?.bytes);
        }
        Ok(bytes)
    };
    let bytes = entries().map_err(|error| error.to_string())?;
    readers.resize(space, (bytes.len() / ENTRY_SIZE) as u8, bytes.len() as u16)?;
    let old_size = bytes.len() - added.len() * ENTRY_SIZE;
    table::move_whole(game, R::NAME, old_size, &bytes, space).map_err(|error| error.to_string())
}
