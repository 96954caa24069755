//! The capsule monsters, their attacks and what they like to eat.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;

use super::field::flags;
use super::name::{self, Width};
use super::{Item, Listing, Name, write_scripts};
use crate::Result;
use crate::games::lufia2::battle_script::owner::Entries;
use crate::games::lufia2::relocate::table::{self, Movable, Outcome};
use crate::games::lufia2::{Lufia2, Site};
use crate::io::yaml;
use crate::snes::free_space::Space;
use crate::table::{Assign, Grown, Growth, Piece, Record, Ref, Rule, Slot, WriteBack, slots};

flags! {
    /// A capsule monster's element; none for a neutral one.
    CapsuleElement(u8) = ["light", "wind", "water", "shadow", "soil", "fire", "bit_6", "bit_7"]
}

/// One form of a capsule monster.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct CapsuleMonster {
    /// The form's number; each creature has five in a row.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Up to 12 characters.
    #[br(args(CapsuleMonster::NAME_WIDTH))]
    pub name: Name,
    /// Which of the creature's forms it is, from 1.
    pub form: u8,
    /// Its element.
    pub element: CapsuleElement,
    /// The attacks that it starts with, as rows of `capsule_attack_names`; 0 is none.
    #[br(try_map = |ids: [u8; 3]| site.refer_each(CapsuleAttackName::NAME, ids))]
    #[bw(map = |skills| skills.each_ref().map(|skill| skill.id as u8))]
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::RefTo(CapsuleAttackName::NAME))]
    pub skills: [Ref; 3],
    /// The attacks that it can learn.
    #[br(try_map = |ids: [u8; 3]| site.refer_each(CapsuleAttackName::NAME, ids))]
    #[bw(map = |skills| skills.each_ref().map(|skill| skill.id as u8))]
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::RefTo(CapsuleAttackName::NAME))]
    pub learnable_skills: [Ref; 3],
    /// Base hit points.
    pub hp: u8,
    /// Base ATP.
    pub attack: u8,
    /// Base DFP.
    pub defense: u8,
    /// Base STR.
    pub strength: u8,
    /// Base AGL.
    pub agility: u8,
    /// Base INT.
    pub intelligence: u8,
    /// Base GUT.
    pub guts: u8,
    /// Base MGR.
    pub magic_resistance: u8,
    /// The growth rates of HP, STR, AGL, INT, GUT and MGR.
    #[serde(serialize_with = "yaml::inline_list")]
    pub growth: [u8; 6],
    /// The word at byte 35; not explained.
    pub unknown_35: u16,
    /// Where the script for its turn starts, in bytes from the start of the record.
    #[schemars(transform = Rule::Offset)]
    pub attack_script_offset: u16,
    /// Where the script for being hit starts.
    #[schemars(transform = Rule::Offset)]
    pub defense_script_offset: u16,
}

impl CapsuleMonster {
    const NAME_WIDTH: Width = Width::Ended(12);
}

impl CapsuleMonster {
    /// How many rows each creature has.
    pub(crate) const FORMS: u16 = 5;
}

impl Record for CapsuleMonster {
    type Game = Lufia2;
    const NAME: &'static str = "capsule_monsters";
    const GROWTH: Option<Growth<Self>> = table::growth();

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::relative(game, Self::NAME)
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        name::in_records::<Self>(game, 0, Self::NAME_WIDTH)
    }
}

impl Movable for CapsuleMonster {
    fn script_entries(&self) -> Entries {
        vec![Some(self.attack_script_offset), Some(self.defense_script_offset)]
    }

    fn set_script_entries(&mut self, entries: &[Option<u16>]) {
        [self.attack_script_offset, self.defense_script_offset] =
            [entries[0], entries[1]].map(Option::unwrap_or_default);
    }
}

/// An attack that capsule monsters' scripts use.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct CapsuleAttack {
    /// The attack's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// The name that is shown: a row of `capsule_attack_names`.
    #[br(try_map = |id: u8| site.refer(CapsuleAttackName::NAME, id))]
    #[bw(map = |title| title.id as u8)]
    #[schemars(transform = Rule::RefTo(CapsuleAttackName::NAME))]
    pub title: Ref,
    /// Its animation.
    pub animation: u8,
    /// What it does.
    #[br(try_calc = site.listing(CapsuleAttack::SCRIPT_AT))]
    #[bw(ignore)]
    #[schemars(transform = Rule::Script)]
    pub script: Listing,
}

impl CapsuleAttack {
    pub(crate) const SCRIPT_AT: u16 = 2;
}

impl Record for CapsuleAttack {
    type Game = Lufia2;
    const NAME: &'static str = "capsule_attacks";
    const GROWTH: Option<Growth<Self>> = table::growth();
    const WRITE_BACK: WriteBack<Lufia2> = write_scripts::write_back_of!(write_scripts::CAPSULE_ATTACKS);

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::relative(game, Self::NAME)
    }
}

impl Movable for CapsuleAttack {
    fn highest_id(_: &Lufia2) -> Option<u16> {
        Some(u8::MAX.into())
    }

    fn script_entries(&self) -> Entries {
        vec![Some(Self::SCRIPT_AT)]
    }
}

/// The name of a capsule monster's attack.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct CapsuleAttackName {
    /// The name's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// The name; an edit cannot make it longer.
    #[br(args(Width::ToNul))]
    pub name: Name,
}

impl Record for CapsuleAttackName {
    type Game = Lufia2;
    const NAME: &'static str = "capsule_attack_names";

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::relative(game, Self::NAME)
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        name::in_records::<Self>(game, 0, Width::ToNul)
    }
}

/// The items from which a hungry capsule monster picks what it asks for.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct CapsuleCraving {
    /// The list's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// The items, each as likely as the others.
    #[br(count = site.detail, try_map = |ids: Vec<u16>| site.refer_all(Item::NAME, ids))]
    #[bw(map = |items| items.iter().map(|item| item.id).collect::<Vec<_>>())]
    #[schemars(transform = Rule::RefTo(Item::NAME))]
    pub items: Vec<Ref>,
}

impl CapsuleCraving {
    fn move_all(game: &Lufia2, grown: Vec<Grown<Self>>, space: &mut Space) -> Outcome<()> {
        let (mut rows, start) = (game.capsule_cravings()?, game.locate(Self::NAME)?);
        let old_size = rows.iter().map(|row| 4 + 2 * row.items.len()).sum();
        grown.into_iter().for_each(|row| rows[usize::from(row.id)] = row.record);
        let (mut directory, mut lists) = (Vec::new(), Vec::new());
        for row in &rows {
            directory.extend(
                [4 * rows.len() + lists.len(), row.items.len()]
                    .into_iter()
                    .flat_map(|word| (word as u16).to_le_bytes()),
            );
            lists.extend(Piece::of(row, start)?.bytes);
        }
        table::move_whole(game, Self::NAME, old_size, &[directory, lists].concat(), space)
    }
}

impl Record for CapsuleCraving {
    type Game = Lufia2;
    const NAME: &'static str = "capsule_cravings";
    const GROWTH: Option<Growth<Self>> = Some(Growth {
        highest_id: |_| None,
        replaces: false,
        store: |game, rows, space| Self::move_all(game, rows, space).map_err(|error| error.to_string()),
    });

    /// The table starts with a distance and a count for each list.
    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        let start = game.locate(Self::NAME)?;
        let directory = slots::words(game, Self::NAME, 2 * game.row_count(Self::NAME)?)?;
        let list = |(id, &[distance, count]): (u16, &[u16; 2])| {
            Ok(Slot { detail: count, ..slots::slot(Self::NAME, id, start, distance.into())? })
        };
        (0..).zip(directory.as_chunks().0).map(list).collect()
    }

    fn piece_elsewhere(&self, game: &Lufia2, slot: Slot) -> Result<Option<Piece>> {
        let count = game.locate(Self::NAME)?.advanced(4 * usize::from(slot.id) + 2)?;
        Piece::of(&(self.items.len() as u16), count).map(Some)
    }
}
