//! What a new game starts with: one header, then a record for each character, all end to end.

use binrw::binrw;
use binrw::helpers::{read_u24, write_u24};
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::field::{ended_by, mapped, spell_ids};
use super::formations::{EMPTY, ids_in};
use super::name::Width;
use super::{Character, Item, Name, Spell};
use crate::Result;
use crate::games::lufia2::relocate::table::{self, Outcome};
use crate::games::lufia2::{Lufia2, Site};
use crate::io::yaml;
use crate::snes::free_space::Space;
use crate::table::{Assign, Grown, Growth, Piece, Record, Ref, Rule, Slot, slots};

const ITEM_BITS: u8 = 9;
const ENDS_THE_LIST: &str =
    "the game takes item 0 with quantity 0 for the end of the list; choose another item or quantity";

/// The party, money and items of a new game. The table has one row.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct NewGame {
    /// Always 0.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// How many of the party's slots are filled.
    #[schemars(transform = Rule::AtMost(4))]
    pub party_size: u8,
    /// Four slots, each a character or null.
    #[br(try_map = |ids: [u8; 4]| site.refer_unless(EMPTY, Character::NAME, ids))]
    #[bw(map = ids_in)]
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::RefTo(Character::NAME))]
    pub party: [Option<Ref>; 4],
    /// Gold.
    pub gold: u16,
    /// The word at byte 7; not explained.
    pub unknown_7: u16,
    /// The items carried, up to 96.
    #[br(parse_with = mapped, args(0_u16, |word| Stack::unpack(site, word)))]
    #[bw(try_map = |stacks| stacks.iter().map(Stack::pack).chain([Ok(0)]).collect::<Result<Vec<_>, _>>())]
    #[serde(serialize_with = "yaml::inline_list")]
    pub inventory: Vec<Stack>,
}

impl Record for NewGame {
    type Game = Lufia2;
    const NAME: &'static str = "new_game";
    const MAY_SHRINK: bool = false;
    const GROWTH: Option<Growth<Self>> = Some(Growth {
        highest_id: |_| None,
        replaces: false,
        store: |game, mut rows, space| move_all(game, rows.pop(), Vec::new(), space).map_err(|error| error.to_string()),
    });

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 0)
    }
}

/// Several of one item.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct Stack {
    /// The item.
    #[schemars(transform = Rule::RefTo(Item::NAME))]
    pub item: Ref,
    /// How many, up to 127.
    #[schemars(transform = Rule::AtMost(127))]
    pub quantity: u8,
}

impl Stack {
    fn unpack(site: Site, word: u16) -> Result<Self, String> {
        Ok(Self { item: site.refer(Item::NAME, word % (1 << ITEM_BITS))?, quantity: (word >> ITEM_BITS) as u8 })
    }

    fn pack(&self) -> Result<u16, &'static str> {
        let word = u16::from(self.quantity) << ITEM_BITS | self.item.id;
        if word == 0 { Err(ENDS_THE_LIST) } else { Ok(word) }
    }
}

/// A character as a new game sets them up.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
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
    #[schemars(transform = Rule::AtMost(99))]
    pub level: u8,
    /// Bytes 7 to 9; not explained.
    #[serde(serialize_with = "yaml::inline_list")]
    pub unknown_7: [u8; 3],
    /// The spells that they know, up to 36.
    #[br(parse_with = mapped, args(0xFF_u8, |id| site.refer(Spell::NAME, id)))]
    #[bw(map = |spells| spell_ids(spells))]
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::RefTo(Spell::NAME))]
    pub spells: Vec<Ref>,
    /// Their EXP.
    #[br(parse_with = read_u24)]
    #[bw(write_with = write_u24)]
    #[schemars(transform = Rule::AtMost(0xFF_FFFF))]
    pub experience: u32,
    /// Weapon, armor, shield, helmet, ring, jewel and tool; item 0 is none.
    #[br(try_map = |ids: [u16; 7]| site.refer_each(Item::NAME, ids))]
    #[bw(map = |items| items.each_ref().map(|item| item.id))]
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::RefTo(Item::NAME))]
    pub equipment: [Ref; 7],
    /// Their IP, out of 255.
    pub ip: u8,
}

impl StartingCharacter {
    pub(crate) const NAME_WIDTH: Width = Width::Ended(5);
}

impl Record for StartingCharacter {
    type Game = Lufia2;
    const NAME: &'static str = "starting_characters";
    const MAY_SHRINK: bool = false;
    const GROWTH: Option<Growth<Self>> = Some(Growth {
        highest_id: |_| None,
        replaces: false,
        store: |game, rows, space| move_all(game, None, rows, space).map_err(|error| error.to_string()),
    });

    /// Only the lists' lengths are read here, since the header refers to these rows' names.
    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        let start = game.locate(NewGame::NAME)?;
        let mut distance =
            slots::size_of::<HeaderShape>(game, NewGame::NAME, slots::slot(NewGame::NAME, 0, start, 0)?)?;
        let next = |id| {
            let slot = slots::slot(Self::NAME, id, start, distance)?;
            distance += slots::size_of::<CharacterShape>(game, Self::NAME, slot)?;
            Ok(slot)
        };
        (0..game.row_count(Character::NAME)? as u16).map(next).collect()
    }

    fn start(game: &Lufia2) -> Result<crate::snes::Address> {
        Self::slots(game)?.first().map_or_else(|| game.locate(NewGame::NAME), |first| Ok(first.address))
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        Character::names(game)
    }
}

/// The records lie end to end, so all of them move when one changes its length.
fn move_all(
    game: &Lufia2,
    header: Option<Grown<NewGame>>,
    grown: Vec<Grown<StartingCharacter>>,
    space: &mut Space,
) -> Outcome<()> {
    let start = game.locate(NewGame::NAME)?;
    let mut pieces = vec![Piece::of(&game.new_game()?[0], start)?.bytes];
    for character in game.starting_characters()? {
        pieces.push(Piece::of(&character, start)?.bytes);
    }
    let old_size = pieces.iter().map(Vec::len).sum();
    if let Some(header) = header {
        pieces[0] = Piece::of(&header.record, start)?.bytes;
    }
    for Grown { id, record, .. } in grown {
        pieces[1 + usize::from(id)] = Piece::of(&record, start)?.bytes;
    }
    table::move_whole(game, NewGame::NAME, old_size, &pieces.concat(), space)
}

/// A [`NewGame`] as far as its size goes: 9 bytes, and the inventory.
#[binrw::binread]
struct HeaderShape(#[br(temp, pad_before = 9, parse_with = ended_by, args(0_u16))] Vec<u16>);

/// A [`StartingCharacter`] likewise: 10 bytes, the spells, and 18 bytes.
#[binrw::binread]
struct CharacterShape(#[br(temp, pad_before = 10, parse_with = ended_by, args(0xFF_u8), pad_after = 18)] Vec<u8>);
