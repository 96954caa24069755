//! The items and equipment.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::field::flags;
use super::name::{self, Width};
use super::{IpAttack, Name, Party};
use crate::Result;
use crate::games::lufia2::battle_script::owner::Entries;
use crate::games::lufia2::relocate::table::{self, Movable, Outcome};
use crate::games::lufia2::{Lufia2, Site};
use crate::io::yaml;
use crate::snes::Address;
use crate::snes::free_space::Space;
use crate::table::{Assign, Growth, Piece, Record, Ref, Rule, Slot, slots};

const NAMES: &str = "item_names";
/// An item's id has 9 bits.
const MOST_ITEMS: usize = 512;

flags! {
    /// What kind of item it is, and where it can be used.
    ItemFlags(u16) = [
        "consumable", "equipment", "bit_2", "cursed", "fruit", "unsellable", "menu_use", "battle_use",
        "bit_8", "bit_9", "bit_10", "bit_11", "bit_12", "not_in_red_chests", "bit_14", "bit_15",
    ]
}

flags! {
    /// Where a piece of equipment is worn.
    EquipmentSlots(u8) = ["weapon", "armor", "shield", "helmet", "ring", "jewel", "bit_6", "bit_7"]
}

/// An item or a piece of equipment. A mask says which of the optional words follow its fixed part.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct Item {
    /// The item's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Up to 12 characters. Names are stored in a list of their own.
    #[br(try_calc = Item::read_name(site))]
    #[bw(ignore)]
    pub name: Name,
    /// What kind of item it is, and where it can be used.
    pub flags: ItemFlags,
    /// Whom it can be aimed at: 1 allies, 2 one ally, 129 enemies, 130 one enemy.
    pub targeting: u8,
    /// The character that stands before its name in menus.
    pub icon: u8,
    /// The picture shown when it is found.
    pub sprite: u8,
    /// Its price in a shop.
    pub price: u16,
    /// Where it is worn.
    pub slot: EquipmentSlots,
    /// Who can wear it.
    pub wearers: Party,
    #[br(temp)]
    #[bw(calc = self.mask())]
    mask: u16,
    #[serde(skip)]
    upper_mask: u16,
    /// Where its scripts start, in bytes from the start of the record.
    #[br(args(mask))]
    #[serde(serialize_with = "yaml::inline_map")]
    pub script_offsets: ItemScriptOffsets,
    /// What it adds to ATP, or null.
    #[br(if(has(mask, 4)))]
    pub attack: Option<i16>,
    /// What it adds to DFP, or null.
    #[br(if(has(mask, 5)))]
    pub defense: Option<i16>,
    /// What it adds to STR, or null.
    #[br(if(has(mask, 6)))]
    pub strength: Option<i16>,
    /// What it adds to AGL, or null.
    #[br(if(has(mask, 7)))]
    pub agility: Option<i16>,
    /// What it adds to INT, or null.
    #[br(if(has(mask, 8)))]
    pub intelligence: Option<i16>,
    /// What it adds to GUT, or null.
    #[br(if(has(mask, 9)))]
    pub guts: Option<i16>,
    /// What it adds to MGR, or null.
    #[br(if(has(mask, 10)))]
    pub magic_resistance: Option<i16>,
    /// The word for bit 11 of the mask; left out when absent, as it is in the retail game.
    #[br(if(has(mask, 11)))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unknown_bit_11: Option<u16>,
    /// The word for bit 12 of the mask; left out when absent, as it is in the retail game.
    #[br(if(has(mask, 12)))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unknown_bit_12: Option<u16>,
    /// Its animation in battle, or null.
    #[br(if(has(mask, 13)))]
    pub animation: Option<u16>,
    /// The word for bit 14 of the mask, or null; not explained.
    #[br(if(has(mask, 14)))]
    pub unknown_bit_14: Option<u16>,
    /// The IP attack that it grants, or null.
    #[br(if(has(mask, 15)), try_map = |id: u16| site.refer(IpAttack::NAME, id).map(Some))]
    #[bw(map = |attack| attack.as_ref().map(|attack| attack.id))]
    #[schemars(transform = Rule::RefTo(IpAttack::NAME))]
    pub ip_attack: Option<Ref>,
    #[br(count = upper_mask.count_ones())]
    #[serde(skip)]
    upper_words: Vec<u16>,
}

/// Where an item's scripts start; null for one that it does not have.
#[binrw]
#[br(import(mask: u16))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct ItemScriptOffsets {
    /// Run when it is used from the menu.
    #[br(if(has(mask, 0)))]
    #[schemars(transform = Rule::Offset)]
    pub menu: Option<u16>,
    /// Run when it is used in battle.
    #[br(if(has(mask, 1)))]
    #[schemars(transform = Rule::Offset)]
    pub battle: Option<u16>,
    /// Run when its wearer attacks.
    #[br(if(has(mask, 2)))]
    #[schemars(transform = Rule::Offset)]
    pub weapon: Option<u16>,
    /// Run when its wearer is hit.
    #[br(if(has(mask, 3)))]
    #[schemars(transform = Rule::Offset)]
    pub armor: Option<u16>,
}

fn has(mask: u16, bit: u8) -> bool {
    mask >> bit & 1 == 1
}

impl Item {
    const NAME_SIZE: usize = 12;

    fn name_address(game: &Lufia2, id: u16) -> Result<Address> {
        game.locate(NAMES)?.advanced(usize::from(id) * Self::NAME_SIZE)
    }

    fn read_name(site: Site) -> Result<Name, String> {
        let address = Self::name_address(site.game, site.id).map_err(|error| error.to_string())?;
        site.game
            .cartridge
            .read_with(address, (Width::Fixed(Self::NAME_SIZE),))
            .map_err(|problem| format!("{problem}, at {address}"))
    }

    fn mask(&self) -> u16 {
        let ItemScriptOffsets { menu, battle, weapon, armor } = self.script_offsets;
        let bonuses = [
            self.attack,
            self.defense,
            self.strength,
            self.agility,
            self.intelligence,
            self.guts,
            self.magic_resistance,
        ];
        let others = [self.unknown_bit_11, self.unknown_bit_12, self.animation, self.unknown_bit_14];
        ([menu, battle, weapon, armor].iter().map(Option::is_some))
            .chain(bonuses.iter().map(Option::is_some))
            .chain(others.iter().map(Option::is_some))
            .chain([self.ip_attack.is_some()])
            .rev()
            .fold(0, |mask, present| mask << 1 | u16::from(present))
    }
}

impl Record for Item {
    type Game = Lufia2;
    const NAME: &'static str = "items";
    const GROWTH: Option<Growth<Self>> = table::growth();

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        game.locate(NAMES)?;
        slots::relative(game, Self::NAME)
    }

    fn piece_elsewhere(&self, game: &Lufia2, slot: Slot) -> Result<Option<Piece>> {
        Piece::of(&self.name, Self::name_address(game, slot.id)?).map(Some)
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        let slot = |id| Ok(Slot { id, address: Self::name_address(game, id)?, detail: 0 });
        let slots = game.row_count(Self::NAME).and_then(|count| (0..count as u16).map(slot).collect());
        name::in_slots::<Self>(game, slots, 0, Width::Fixed(Self::NAME_SIZE))
    }
}

impl Movable for Item {
    fn highest_id(_: &Lufia2) -> Option<u16> {
        Some(MOST_ITEMS as u16 - 1)
    }

    /// The first new item makes the names move, to a list with room for all. The cave is told how many to choose from.
    fn write_elsewhere(game: &Lufia2, rows: &[(u16, &Self)], space: &mut Space) -> Outcome<()> {
        let (old_count, mut names) = (game.row_count(Self::NAME)?, game.locate(NAMES)?);
        if let Some(count) = rows.last().map(|&(id, _)| id + 1).filter(|&count| usize::from(count) > old_count) {
            if !game.has_moved(NAMES) {
                let (readers, mut list) =
                    (game.readers(NAMES)?, game.cartridge.bytes(names, old_count * Self::NAME_SIZE)?.to_vec());
                list.resize(MOST_ITEMS * Self::NAME_SIZE, b' ');
                names = space.store(&list, readers.reach())?;
                readers.follow(space, names)?;
            }
            game.readers("the count of items")?.resize(space, 0, 2 * count)?;
        }
        for &(id, item) in rows {
            let piece = Piece::of(&item.name, names.advanced(usize::from(id) * Self::NAME_SIZE)?)?;
            space.write(piece.offset, &piece.bytes);
        }
        Ok(())
    }

    fn script_entries(&self) -> Entries {
        let ItemScriptOffsets { menu, battle, weapon, armor } = self.script_offsets;
        vec![menu, battle, weapon, armor]
    }

    fn set_script_entries(&mut self, entries: &[Option<u16>]) {
        self.script_offsets =
            ItemScriptOffsets { menu: entries[0], battle: entries[1], weapon: entries[2], armor: entries[3] };
    }
}
