//! What a new game starts with: one header, then a record for each character, all end to end.

use binrw::binrw;
use binrw::helpers::{read_u24, write_u24};
use schemars::JsonSchema;
use serde::Serialize;

use super::field::Width;
use super::field::lists::{ended_by, mapped, spell_ids};
use super::formations::{EMPTY, ids_in};
use super::record::{self, Record, Site};
use super::slots::{self, Slot};
use super::{Character, Kind, Name};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::edits::editable;
use crate::table::Ref;
use crate::{Result, yaml};

const ITEM_BITS: u8 = 9;

/// The party, money and items of a new game. The table has one row.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NewGame {
    /// Always 0.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// How many of the party's slots are filled.
    pub party_size: u8,
    /// Four slots, each a character or null.
    #[br(try_map = |ids: [u8; 4]| site.refer_unless(EMPTY, Kind::Character, ids))]
    #[bw(map = ids_in)]
    #[serde(serialize_with = "yaml::inline_list")]
    pub party: [Option<Ref>; 4],
    /// Gold.
    pub gold: u16,
    /// The word at byte 7; not explained.
    pub unknown_7: u16,
    /// The items carried. An edit must keep the length.
    #[br(parse_with = mapped, args(0_u16, |word| Stack::unpack(site, word)))]
    #[bw(try_map = |stacks| stacks.iter().map(Stack::pack).chain([Ok(0)]).collect::<Result<Vec<_>, _>>())]
    #[serde(serialize_with = "yaml::inline_list")]
    pub inventory: Vec<Stack>,
}

editable!(NewGame { party_size: AtMost(4), party: To(Kind::Character), gold, unknown_7, inventory });

impl Record for NewGame {
    const NAME: &'static str = "new_game";
    const MAY_SHRINK: bool = false;

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 0)
    }
}

/// Several of one item.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Stack {
    /// The item.
    pub item: Ref,
    /// How many, up to 127.
    pub quantity: u8,
}

editable!(Stack { item: To(Kind::Item), quantity: AtMost(127) });

impl Stack {
    fn unpack(site: Site, word: u16) -> Result<Self, String> {
        Ok(Self { item: site.refer(Kind::Item, word % (1 << ITEM_BITS))?, quantity: (word >> ITEM_BITS) as u8 })
    }

    fn pack(&self) -> Result<u16, &'static str> {
        let word = u16::from(self.quantity) << ITEM_BITS | self.item.id;
        if word == 0 { Err("none of item 0 cannot be in the list, since that ends it") } else { Ok(word) }
    }
}

/// A character as a new game sets them up.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StartingCharacter {
    /// The character's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Up to 5 characters.
    #[br(args(StartingCharacter::NAME_WIDTH))]
    pub name: Name,
    /// Their level.
    pub level: u8,
    /// Bytes 7 to 9; not explained.
    #[serde(serialize_with = "yaml::inline_list")]
    pub unknown_7: [u8; 3],
    /// The spells that they know. An edit must keep the length.
    #[br(parse_with = mapped, args(0xFF_u8, |id| site.refer(Kind::Spell, id)))]
    #[bw(map = |spells| spell_ids(spells))]
    #[serde(serialize_with = "yaml::inline_list")]
    pub spells: Vec<Ref>,
    /// Their EXP.
    #[br(parse_with = read_u24)]
    #[bw(write_with = write_u24)]
    pub experience: u32,
    /// Weapon, armor, shield, helmet, ring, jewel and tool; item 0 is none.
    #[br(try_map = |ids: [u16; 7]| site.refer_each(Kind::Item, ids))]
    #[bw(map = |items| items.each_ref().map(|item| item.id))]
    #[serde(serialize_with = "yaml::inline_list")]
    pub equipment: [Ref; 7],
    /// Their IP, out of 255.
    pub ip: u8,
}

editable!(StartingCharacter {
    name,
    level: AtMost(99),
    unknown_7,
    spells: To(Kind::Spell),
    experience: AtMost(0xFF_FFFF),
    equipment: To(Kind::Item),
    ip,
});

impl StartingCharacter {
    pub(super) const NAME_WIDTH: Width = Width::Ended(5);
}

impl Record for StartingCharacter {
    const NAME: &'static str = "starting_characters";
    const MAY_SHRINK: bool = false;

    /// Only the lists' lengths are read here, since the header refers to these rows' names.
    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        let start = game.locate(NewGame::NAME)?;
        let mut distance =
            record::size_of::<HeaderShape>(game, NewGame::NAME, slots::slot(NewGame::NAME, 0, start, 0)?)?;
        let next = |id| {
            let slot = slots::slot(Self::NAME, id, start, distance)?;
            distance += record::size_of::<CharacterShape>(game, Self::NAME, slot)?;
            Ok(slot)
        };
        (0..game.row_count(Character::NAME)? as u16).map(next).collect()
    }

    fn start(game: &Lufia2) -> Result<crate::snes::Address> {
        Self::slots(game)?.first().map_or_else(|| game.locate(NewGame::NAME), |first| Ok(first.address))
    }
}

#[binrw::binread]
struct HeaderShape(#[br(temp, pad_before = 9, parse_with = ended_by, args(0_u16))] Vec<u16>);

#[binrw::binread]
struct CharacterShape(#[br(temp, pad_before = 10, parse_with = ended_by, args(0xFF_u8), pad_after = 18)] Vec<u8>);
