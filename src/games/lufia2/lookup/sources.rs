//! Every way to get an item or a spell.

use schemars::JsonSchema;
use serde::Serialize;

use super::builder::{PageBuilder, distinct, has};
use super::{CaveChance, Habitat, Kind};
use crate::games::lufia2::cave::{ChestKind, Target, providence_item};
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::event_script::{Cause, EventAction, Occurrence};
use crate::games::lufia2::records::{
    BlueChest, BossFormation, Chest, IrisTreasure, Monster, NewGame, Shop, StartingCharacter,
};
use crate::games::lufia2::world::Gift;
use crate::io::yaml;
use crate::table::Ref;

/// The item that stands for an empty slot.
pub(crate) const NO_ITEM: u16 = 0;

/// Every known way to get an item.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ItemSources {
    /// The shops that sell it.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub shops: Vec<Seller>,
    /// The chests outside the cave that hold it.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub chests: Vec<ChestSpot>,
    /// The scripts that give it.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub gifts: Vec<GiftSpot>,
    /// The monsters that drop it, in the world or in the cave.
    pub drops: Vec<Dropper>,
    /// The cave's chests, if any can hold it.
    pub cave: Option<InCave>,
    /// How many the party has in a new game.
    pub in_new_game: u16,
    /// The characters who have it on when they join.
    #[serde(serialize_with = "yaml::inline_list")]
    pub worn_by: Vec<Ref>,
}

/// Every known way to learn a spell.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpellSources {
    /// The shops that sell it.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub shops: Vec<Seller>,
    /// The scripts that teach it.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub lessons: Vec<Lesson>,
    /// The cave's chests, if any can hold it.
    pub cave: Option<InCave>,
    /// The characters who know it when they join.
    #[serde(serialize_with = "yaml::inline_list")]
    pub known_by: Vec<Ref>,
}

/// A shop that a script opens.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Seller {
    /// Its row of `shops`.
    pub shop: u16,
    /// Where it is.
    pub maps: Vec<Ref>,
    /// Whether it is a casino's prize, which is paid for in coins and not at its price.
    pub is_prize: bool,
}

/// A chest on a fixed map.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ChestSpot {
    /// The map.
    pub map: Ref,
    /// Its column there.
    pub x: Option<u8>,
    /// Its row there.
    pub y: Option<u8>,
    /// What it holds.
    pub item: Ref,
}

/// An item that a script gives.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GiftSpot {
    /// Where it is given.
    pub map: Ref,
    /// The item.
    pub item: Ref,
    /// How many.
    pub quantity: u8,
    /// The row of `event_scripts` that shows on what condition.
    pub script: u16,
    /// The monsters of the set battle that the script starts before it gives the item, if it always does.
    #[serde(serialize_with = "yaml::inline_list")]
    pub after_beating: Vec<Ref>,
    /// What starts the script.
    pub cause: Cause,
}

/// A spell that a script teaches.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Lesson {
    /// Where it is taught.
    pub map: Ref,
    /// The spell.
    pub spell: Ref,
    /// Who learns it.
    pub character: Ref,
}

/// A monster that drops an item.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Dropper {
    /// The monster.
    pub monster: Ref,
    /// The real chance of the drop, from 0 to 1; `None` if the image has changed the roll.
    pub chance: Option<f64>,
    /// Where the monster is met.
    pub found: Habitat,
}

/// The cave's chests that can hold something.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct InCave {
    /// `Blue` or `Iris` if it is on that list; otherwise `Providence`, `Spell` or `Item`.
    pub kind: ChestKind,
    /// The floors, each with the chance for one chest. For an Iris treasure or Providence, that is the first chest.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub floors: Vec<CaveChance>,
}

impl PageBuilder<'_> {
    pub(super) fn item_sources(&self, id: u16) -> ItemSources {
        let on_counter =
            |shop: &Shop| has([&shop.items, &shop.weapons, &shop.armor].into_iter().flatten().flatten(), id);
        let for_gold = |shop: &Shop| shop.coin_items.as_ref().map_or_else(|| on_counter(shop), |coins| has(coins, id));
        let as_prize = |shop: &Shop| shop.coin_items.is_some() && on_counter(shop);
        let dropper = |row: &Monster| {
            row.drop.as_ref().filter(|drop| drop.item.id == id && drop.rate > 0)?;
            let monster = self.refer(Kind::Monster, row.id);
            Some(Dropper { monster, chance: row.effective.drop_chance, found: self.habitat(row.id) })
        };
        let floors = self.cave_floors(&Target::Item(self.refer(Kind::Item, id)));
        let kind = match id {
            _ if has(self.rows::<BlueChest>().iter().map(|row| &row.item), id) => ChestKind::Blue,
            _ if has(self.rows::<IrisTreasure>().iter().map(|row| &row.item), id) => ChestKind::Iris,
            _ if id == providence_item() => ChestKind::Providence,
            _ => ChestKind::Item,
        };
        let new_game = self.rows::<NewGame>();
        let stacks = new_game.iter().flat_map(|row| &row.inventory).filter(|stack| stack.item.id == id);
        ItemSources {
            shops: [self.sellers(for_gold, false), self.sellers(as_prize, true)].concat(),
            chests: self.chests(|chest| chest.item.id == id),
            gifts: self.gifts(|gift| gift.item.id == id),
            drops: self.rows::<Monster>().iter().filter_map(dropper).collect(),
            // The lists tell even where a hack's code hides the chances.
            cave: (kind != ChestKind::Item || !floors.is_empty()).then_some(InCave { kind, floors }),
            in_new_game: stacks.fold(0, |sum: u16, stack| sum.saturating_add(stack.quantity.into())),
            worn_by: self.characters(|character| id != NO_ITEM && has(&character.equipment, id)),
        }
    }

    pub(super) fn spell_sources(&self, id: u16) -> SpellSources {
        let floors = self.cave_floors(&Target::Spell(self.refer(Kind::Spell, id)));
        SpellSources {
            shops: self.sellers(|shop| has(shop.spells.iter().flatten(), id), false),
            lessons: self.lessons(|lesson| lesson.spell.id == id),
            cave: (!floors.is_empty()).then_some(InCave { kind: ChestKind::Spell, floors }),
            known_by: self.characters(|character| has(&character.spells, id)),
        }
    }

    /// The shops that `sells` holds for, without those that no script opens.
    fn sellers(&self, sells: impl Fn(&Shop) -> bool, is_prize: bool) -> Vec<Seller> {
        let is_open = |shop: &&Shop| sells(shop) && shop.maps.as_ref().is_none_or(|maps| !maps.is_empty());
        let seller = |shop: &Shop| Seller { shop: shop.id, maps: self.labelled(shop.maps.iter().flatten()), is_prize };
        self.rows::<Shop>().iter().filter(is_open).map(seller).collect()
    }

    pub(super) fn chests(&self, is_wanted: impl Fn(&Chest) -> bool) -> Vec<ChestSpot> {
        let spot =
            |row: &Chest| ChestSpot { map: self.refer(Kind::Map, row.map), x: row.x, y: row.y, item: row.item.clone() };
        self.rows::<Chest>().iter().filter(|row| is_wanted(row)).map(spot).collect()
    }

    pub(super) fn gifts(&self, is_wanted: impl Fn(&Gift) -> bool) -> Vec<GiftSpot> {
        let gifts = self.rows::<Gift>();
        let Ok(events) = self.lookup.game.events() else { return Vec::new() };
        let instructions = events.occurrences.iter().filter(|it| matches!(it.action, EventAction::Gift { .. }));
        let spot = |(gift, instruction): (&Gift, &Occurrence)| {
            let battle = events.battle_before(instruction, self.lookup.game.image());
            let boss = battle.and_then(|id| self.row(|row: &BossFormation| row.id == id));
            GiftSpot {
                map: self.refer(Kind::Map, gift.map.id),
                item: gift.item.clone(),
                quantity: gift.quantity,
                script: gift.script,
                after_beating: distinct(boss.iter().flat_map(|boss| &boss.slots).flatten()),
                cause: events.scripts[usize::from(gift.script)].cause,
            }
        };
        gifts.iter().zip(instructions).filter(|(gift, _)| is_wanted(gift)).map(spot).collect()
    }

    pub(super) fn lessons(&self, is_wanted: impl Fn(&Lesson) -> bool) -> Vec<Lesson> {
        let lesson = |&Occurrence { action, map, .. }: &Occurrence| {
            let EventAction::Spell { character, spell } = action else { return None };
            let character = self.characters(|row| row.id == u16::from(character)).pop()?;
            Some(Lesson { map: self.refer(Kind::Map, map), spell: self.refer(Kind::Spell, spell.into()), character })
        };
        let mut lessons: Vec<Lesson> =
            self.occurrences("lessons", Derivation::Lessons).iter().filter_map(lesson).filter(is_wanted).collect();
        lessons.dedup();
        lessons
    }

    pub(super) fn characters(&self, is_wanted: impl Fn(&StartingCharacter) -> bool) -> Vec<Ref> {
        let rows = self.rows::<StartingCharacter>();
        rows.iter().filter(|row| is_wanted(row)).map(|row| Ref::new(row.id, row.name.to_string())).collect()
    }
}
