//! The gameplay tables. Each row type is also the binrw record that reads and writes its bytes.

mod cave_chests;
mod field;
mod formations;
mod items;
mod monsters;
mod names;
mod record;
mod slots;
mod spells;
mod sprite_sizes;

pub use cave_chests::{BlueChest, Consumable, IrisTreasure, Restorative};
pub use field::{Name, Party};
pub use formations::{CaveFormation, Formation};
pub use items::{EquipmentSlots, Item, ItemFlags, ItemScriptOffsets};
pub use monsters::{Effective, ItemDrop, Monster};
#[allow(unused_imports)]
pub(crate) use names::Names;
pub use spells::{Spell, SpellFlags};
pub use sprite_sizes::SpriteSize;

use super::Lufia2;
use crate::Result;
use crate::table::{Row, Table};

/// Lists the tables in the order of output, each with its accessor on [`Lufia2`].
macro_rules! tables {
    ($($(#[$doc:meta])* $accessor:ident: $row:ty,)*) => {
        pub(super) fn all(game: &Lufia2) -> Vec<Table<'_>> {
            vec![$(Table::of::<$row>(game)),*]
        }

        impl Lufia2 {$(
            $(#[$doc])*
            pub fn $accessor(&self) -> Result<Vec<$row>> {
                <$row>::read_all(self)
            }
        )*}
    };
}

tables! {
    /// The table from which the cave's floors pick their formations.
    cave_formations: CaveFormation,
    /// What each floor of the cave picks from, with the chances.
    cave_floors: super::cave::CaveFloor,
    /// The groups of monsters that are met at random.
    formations: Formation,
    /// The monsters, in the order of their ids. A hack's ids may have gaps.
    monsters: Monster,
    /// The sizes of the monsters' pictures, whose ids start at 1.
    sprite_sizes: SpriteSize,
    /// The items and equipment.
    items: Item,
    /// The spells.
    spells: Spell,
    /// What the cave's blue chests hold.
    cave_blue_chests: BlueChest,
    /// The cave's Iris treasures.
    cave_iris_treasures: IrisTreasure,
    /// The potions in the cave's red chests.
    cave_restoratives: Restorative,
    /// The other consumables in the cave's red chests.
    cave_consumables: Consumable,
}
