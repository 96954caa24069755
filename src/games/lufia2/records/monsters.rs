//! The monsters, and the sizes of their pictures.

use binrw::binrw;
use binrw::helpers::until_exclusive;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::name::{self, Width};
use super::{Item, Name};
use crate::games::lufia2::battle_script::owner::Entries;
use crate::games::lufia2::derivation::{Derivation, Hack};
use crate::games::lufia2::relocate::table::{self, Movable};
use crate::games::lufia2::{Lufia2, Site};
use crate::io::yaml;
use crate::table::{Assign, Growth, Record, Ref, Rule, Slot, slots};
use crate::{Error, Picture, Result};

/// A monster's id is a byte, and $FF means none.
const MOST_MONSTERS: usize = 255;
/// The game holds everyone's GUT to this, at $81:F51C.
const MOST_GUTS: u16 = 199;
/// In Frue Lufia, a drop with this rate skips the second roll.
const CERTAIN_RATE: u8 = 127;

/// A monster, with its numbers as they are stored.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct Monster {
    /// The monster's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Up to 13 characters.
    #[br(args(Monster::NAME_WIDTH), assert(!name.is_empty(), "its name is blank"))]
    pub name: Name,
    /// Its level.
    pub level: u8,
    /// The chance, in percent, that it stands one tile higher or lower in battle.
    pub shift_percent: u8,
    /// Its picture: a row of `sprite_sizes`, from 1.
    #[schemars(transform = Rule::IdIn(SpriteSize::NAME))]
    pub sprite: u8,
    /// Which of that picture's palettes it uses, from 0.
    pub palette: u8,
    /// Hit points.
    pub hp: u16,
    /// Magic points.
    pub mp: u16,
    /// ATP.
    pub attack: u16,
    /// DFP.
    pub defense: u16,
    /// Half of its AGL.
    pub agility: u8,
    /// Half of its INT.
    pub intelligence: u8,
    /// Half of its GUT.
    pub guts: u8,
    /// Half of its MGR.
    pub magic_resistance: u8,
    /// The EXP that it gives.
    pub experience: u16,
    /// The gold that it gives.
    pub gold: u16,
    #[br(parse_with = until_exclusive(|tag: &Tag| tag.kind == Tag::END))]
    #[bw(map = |tags| Tag::with_drop(tags, self.drop.as_ref()))]
    #[serde(skip)]
    tags: Vec<Tag>,
    /// What it may leave behind, or null.
    #[br(try_calc = Tag::find(&tags, Tag::DROP).map(|word| ItemDrop::unpack(site, word)).transpose())]
    #[bw(ignore)]
    #[serde(serialize_with = "yaml::inline_map")]
    pub drop: Option<ItemDrop>,
    /// Derived: what the game makes of the stored numbers. An edit to one of its stats sets the stored half.
    #[br(calc = Effective::of(site.game, [agility, intelligence, guts, magic_resistance], drop.as_ref()))]
    #[bw(ignore)]
    #[serde(serialize_with = "yaml::inline_map")]
    #[schemars(transform = Rule::Derived)]
    pub effective: Effective,
}

impl Monster {
    const NAME_WIDTH: Width = Width::Fixed(13);

    /// Where the script for its turn starts, in bytes from the start of the record.
    pub(crate) fn attack_script(&self) -> Option<u16> {
        Tag::find(&self.tags, Tag::ATTACK_SCRIPT)
    }

    /// Where the script for being hit starts.
    pub(crate) fn defense_script(&self) -> Option<u16> {
        Tag::find(&self.tags, Tag::DEFENSE_SCRIPT)
    }
}

impl Record for Monster {
    type Game = Lufia2;
    const NAME: &'static str = "monsters";
    const GROWTH: Option<Growth<Self>> = table::growth();

    /// Hacks lengthen the list, and leave gaps in what they add: a distance of 0, or one to a filler record.
    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        let mut found = slots::relative(game, Self::NAME)?;
        let start = game.locate(Self::NAME)?;
        let lowest = slots::words(game, Self::NAME, found.len())?.into_iter().min().unwrap_or(0);
        let listed = slots::words(game, Self::NAME, usize::from(lowest / 2).min(MOST_MONSTERS)).unwrap_or_default();
        for (id, distance) in (0..).zip(listed).skip(found.len()).filter(|&(_, distance)| distance != 0) {
            let is_named =
                |slot: &Slot| game.cartridge.read(slot.address).is_ok_and(|byte: u8| byte.is_ascii_graphic());
            found.extend(slots::slot(Self::NAME, id, start, distance.into()).ok().filter(is_named));
        }
        Ok(found)
    }

    fn warnings(game: &Lufia2) -> Vec<String> {
        let stats = game.warning_unless_proved(Derivation::Stats, "the stats in `effective` are null");
        let drop = game.warning_unless_proved(Derivation::DropChance, "`effective.drop_chance` is null");
        stats.into_iter().chain(drop).collect()
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        name::in_records::<Self>(game, 0, Self::NAME_WIDTH)
    }
}

impl Movable for Monster {
    fn highest_id(_: &Lufia2) -> Option<u16> {
        Some(MOST_MONSTERS as u16 - 1)
    }

    fn script_entries(&self) -> Entries {
        vec![self.attack_script(), self.defense_script()]
    }

    fn set_script_entries(&mut self, entries: &[Option<u16>]) {
        let kinds = [Tag::ATTACK_SCRIPT, Tag::DEFENSE_SCRIPT];
        self.tags.retain(|tag| !kinds.contains(&tag.kind));
        let tags = kinds.into_iter().zip(entries).map(|(kind, &word)| Tag { kind, word });
        self.tags.extend(tags.filter(|tag| tag.word.is_some()));
    }
}

/// One of the optional words at the end of a monster's record.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Tag {
    #[br(assert(kind <= Tag::DEFENSE_SCRIPT, "${kind:02X} is not a kind of tag"))]
    kind: u8,
    #[br(if(kind != Tag::END))]
    word: Option<u16>,
}

impl Assign for Tag {}

impl Tag {
    const END: u8 = 0;
    const DROP: u8 = 3;
    const ATTACK_SCRIPT: u8 = 7;
    const DEFENSE_SCRIPT: u8 = 8;

    fn find(tags: &[Self], kind: u8) -> Option<u16> {
        tags.iter().rfind(|tag| tag.kind == kind)?.word
    }

    fn with_drop(tags: &[Self], drop: Option<&ItemDrop>) -> Vec<Self> {
        let mut tags = tags.to_vec();
        let tag = drop.map(|drop| Self { kind: Self::DROP, word: Some(u16::from(drop.rate) << 9 | drop.item.id) });
        match (tags.iter().rposition(|tag| tag.kind == Self::DROP), tag) {
            (Some(index), Some(tag)) => tags[index] = tag,
            (None, Some(tag)) => tags.insert(0, tag),
            (_, None) => tags.retain(|tag| tag.kind != Self::DROP),
        }
        tags.push(Self { kind: Self::END, word: None });
        tags
    }
}

/// An item that a monster may leave behind.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct ItemDrop {
    /// The item.
    #[schemars(transform = Rule::RefTo(Item::NAME))]
    pub item: Ref,
    /// The stored rate, from 0 to 127. It is not the chance: see `effective.drop_chance`.
    #[schemars(transform = Rule::AtMost(127))]
    pub rate: u8,
}

impl ItemDrop {
    fn unpack(site: Site, word: u16) -> Result<Self, String> {
        Ok(Self { item: site.refer(Item::NAME, word & 0x1FF)?, rate: (word >> 9) as u8 })
    }
}

/// A monster's numbers as the game uses them. Each is null if the image has changed the code that works it out.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Effective {
    /// AGL: twice the stored value.
    pub agility: Option<u16>,
    /// INT: twice the stored value.
    pub intelligence: Option<u16>,
    /// GUT: twice the stored value, and 199 at most.
    pub guts: Option<u16>,
    /// MGR: twice the stored value.
    pub magic_resistance: Option<u16>,
    /// The chance of its drop, from 0 to 1: the rate in percent, then a second roll of one in four.
    /// In Frue Lufia and the hacks made from it, rate 127 skips both.
    #[schemars(transform = Rule::Chance)]
    pub drop_chance: Option<f64>,
}

impl Assign for Effective {}

impl Effective {
    /// The stored halves that give the stats in which `new` differs from a monster's `row`.
    pub(crate) fn halves(row: &Value, new: &Value) -> Vec<(&'static str, Result<Value, String>)> {
        let half = |key: &'static str| {
            // 0.1 exported twice the half even where the game has less, so that is no change either.
            let unchanged = [row["effective"][key].as_u64(), row[key].as_u64().map(|half| 2 * half)];
            let wanted = new[key].as_u64().filter(|&wanted| !unchanged.contains(&Some(wanted)))?;
            let highest = if key == "guts" { MOST_GUTS.into() } else { 2 * u64::from(u8::MAX) };
            Some((
                key,
                match wanted {
                    _ if wanted > highest => Err(format!("{key} cannot be {wanted}; the most is {highest}")),
                    _ if wanted % 2 == 0 || wanted == highest => Ok(wanted.div_ceil(2).into()),
                    _ => Err(format!(
                        "the game stores half of {key}, so it must be even; take {} or {}",
                        wanted - 1,
                        wanted + 1
                    )),
                },
            ))
        };
        ["agility", "intelligence", "guts", "magic_resistance"].into_iter().filter_map(half).collect()
    }

    fn of(game: &Lufia2, halves: [u8; 4], drop: Option<&ItemDrop>) -> Self {
        let are_doubled = game.prove(Derivation::Stats).is_ok();
        let [agility, intelligence, guts, magic_resistance] =
            halves.map(|half| are_doubled.then_some(u16::from(half) * 2));
        let guts = guts.map(|guts| guts.min(MOST_GUTS));
        let drop_chance = game.prove(Derivation::DropChance).ok().map(|hacks| match drop {
            None => 0.0,
            Some(drop) if drop.rate == CERTAIN_RATE && hacks.contains(&Hack::Frue) => 1.0,
            Some(drop) => f64::from(drop.rate.min(100)) / 400.0,
        });
        Self { agility, intelligence, guts, magic_resistance, drop_chance }
    }
}

const SIZE_BITS: u8 = 5;
const SIZE_MASK: u8 = (1 << SIZE_BITS) - 1;

/// The size of a battle picture, in tiles of 8 x 8 pixels.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct SpriteSize {
    /// The picture's number, from 1, as in a monster's `sprite`.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    #[br(temp)]
    #[bw(calc = [width | unknown_0 << SIZE_BITS, height | unknown_1 << SIZE_BITS])]
    stored: [u8; 2],
    /// Tiles across, up to 31. It limits how many fit in a line-up.
    #[br(calc = stored[0] & SIZE_MASK)]
    #[bw(ignore)]
    #[schemars(transform = Rule::AtMost(31))]
    pub width: u8,
    /// Tiles down, up to 31.
    #[br(calc = stored[1] & SIZE_MASK)]
    #[bw(ignore)]
    #[schemars(transform = Rule::AtMost(31))]
    pub height: u8,
    /// The top three bits of byte 0; not explained.
    #[br(calc = stored[0] >> SIZE_BITS)]
    #[bw(ignore)]
    #[schemars(transform = Rule::AtMost(7))]
    pub unknown_0: u8,
    /// The top three bits of byte 1; not explained.
    #[br(calc = stored[1] >> SIZE_BITS)]
    #[bw(ignore)]
    #[schemars(transform = Rule::AtMost(7))]
    pub unknown_1: u8,
}

impl Record for SpriteSize {
    type Game = Lufia2;
    const NAME: &'static str = "sprite_sizes";
    const FIRST_ID: u16 = 1;

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::packed(game, Self::NAME, 2).map(Self::numbered)
    }
}

impl Monster {
    pub(crate) fn size_in<'a>(&self, sizes: &'a [SpriteSize]) -> Option<&'a SpriteSize> {
        sizes.iter().find(|size| size.id == u16::from(self.sprite))
    }
}

impl Lufia2 {
    /// A monster's picture in its own palette, on a transparent background.
    pub fn sprite(&self, monster: &Monster) -> Result<Picture> {
        let sizes = self.sprite_sizes()?;
        let Some(size) = monster.size_in(&sizes) else {
            return Err(Error::invalid("sprite", monster.sprite, format!("they run from 1 to {}", sizes.len())));
        };
        self.sprite_picture(size.id, [size.width, size.height], monster.palette)
    }
}
