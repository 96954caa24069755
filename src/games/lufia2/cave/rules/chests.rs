//! What an ordinary chest holds.

use super::beyond_the_rules;
use crate::Result;
use crate::games::lufia2::cave::Visit;
use crate::games::lufia2::cave::code::{Code, Data, Routine, Variant};
use crate::games::lufia2::cave::generator::{Dice, rolls, rolls_from};
use crate::games::lufia2::cave::layout::Content;

/// The rolls here use the signed multiplier, so they are right only for bounds under this.
pub(super) const SIGNED_LIMIT: usize = 128;
/// From this floor on, any price is allowed.
const ANY_PRICE_FLOOR: u8 = 60;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Category {
    Weapon,
    OtherEquipment,
    Spell,
    Blue,
    Restorative,
    Consumable,
}

impl Category {
    const ALL: [Self; 6] =
        [Self::Weapon, Self::OtherEquipment, Self::Spell, Self::Blue, Self::Restorative, Self::Consumable];
}

/// Something that a red chest may hold once the floor allows its price.
pub(super) struct Equipment {
    pub id: u16,
    pub price: u16,
    pub is_weapon: bool,
}

impl Equipment {
    /// Of an item's flags: `equipment`, `unsellable` and `not_in_red_chests`. Only the first may be set.
    const FLAGS_TESTED: u16 = 0x2022;
    const FLAGS_WANTED: u16 = 0x0002;

    /// Those of the first `count` items that qualify.
    fn read_all(items: Data, count: u16) -> Option<Vec<Self>> {
        let mut equipment = Vec::new();
        for id in 0..count {
            let record = items.row(id)?;
            if items.word(record)? & Self::FLAGS_TESTED == Self::FLAGS_WANTED {
                equipment.push(Self {
                    id,
                    price: items.word(record + 5)?,
                    is_weapon: items.word(record + 7)? & 1 == 1,
                });
            }
        }
        Some(equipment)
    }
}

/// The roll for an ordinary chest: any but an Iris treasure or Providence.
pub(crate) struct ChestRules {
    /// A draw takes the first category whose threshold it reaches, or else a consumable.
    pub(super) thresholds: [(u8, Category); 5],
    pub(super) equipment: Vec<Equipment>,
    /// The length at which the list of equipment other than weapons overflows.
    pub(super) equipment_overflow: usize,
    /// Archipelago chooses from these lists by a number of 16 bits, from two draws, which is nearly even.
    pub(super) finely_rolled: &'static [Category],
    pub(super) spell_count: u8,
    pub(super) blue: Vec<u16>,
    pub(super) restoratives: Vec<u16>,
    pub(super) consumables: Vec<u16>,
}

impl ChestRules {
    pub(super) fn read(code: &Code) -> Result<Self> {
        let (items, listed) = (code.table("items")?, code.value("item_offsets_end").div_ceil(2).max(1));
        let equipment = Equipment::read_all(items, listed).filter(|_| usize::from(listed) <= Content::IDS);
        let (equipment_overflow, finely_rolled): (usize, &[Category]) = match code.variant(Routine::Chests) {
            None => (SIGNED_LIMIT, &[]),
            Some(Variant::LongEquipmentList) => (2 * SIGNED_LIMIT, &[]),
            Some(Variant::Archipelago) => (SIGNED_LIMIT, &[Category::Weapon]),
            Some(Variant::ArchipelagoGearVariety) => (2 * SIGNED_LIMIT, &[Category::Weapon, Category::OtherEquipment]),
        };
        Ok(Self {
            thresholds: [
                (code.byte("weapon_threshold"), Category::Weapon),
                (code.byte("equipment_threshold"), Category::OtherEquipment),
                (code.byte("spell_threshold"), Category::Spell),
                (code.byte("blue_threshold"), Category::Blue),
                (code.byte("restorative_threshold"), Category::Restorative),
            ],
            equipment: equipment.ok_or_else(|| beyond_the_rules("the items, which run out of their table"))?,
            equipment_overflow,
            finely_rolled,
            spell_count: die(code, "spell_count")?,
            blue: item_list(code, "cave_blue_chests", "blue_count")?,
            restoratives: item_list(code, "cave_restoratives", "restorative_count")?,
            consumables: item_list(code, "cave_consumables", "consumable_count")?,
        })
    }

    pub fn roll(&self, visit: &Visit) -> ChestRoll<'_> {
        let list = |weapons, overflow| reachable(self.affordable(visit.floor, weapons).collect(), overflow);
        let contents = |ids: &[u16], flag: u16| ids.iter().map(|id| Content(flag | id)).collect();
        let lists = Category::ALL.map(|category| match category {
            Category::Weapon => contents(&list(true, SIGNED_LIMIT), 0),
            Category::OtherEquipment => contents(&list(false, self.equipment_overflow), 0),
            Category::Spell => Vec::new(),
            Category::Blue => contents(&self.blue, Content::BLUE),
            Category::Restorative => contents(&self.restoratives, 0),
            Category::Consumable => contents(&self.consumables, 0),
        });
        ChestRoll { rules: self, lists, known_spells: visit.known_spells.clone() }
    }

    /// The ids of the weapons, or of the other equipment, whose price `floor` allows.
    fn affordable(&self, floor: u8, weapons: bool) -> impl Iterator<Item = u16> {
        let price_limit = if floor < ANY_PRICE_FLOOR { 1000 * (u16::from(floor) + 1) } else { u16::MAX };
        let allowed = move |item: &&Equipment| item.is_weapon == weapons && item.price < price_limit;
        self.equipment.iter().filter(allowed).map(|item| item.id)
    }

    /// How many weapons, and how many other pieces of equipment, `floor` allows but loses when their list overflows.
    pub fn lost_to_overflow(&self, floor: u8) -> [usize; 2] {
        [(true, SIGNED_LIMIT), (false, self.equipment_overflow)].map(|(weapons, overflow)| {
            let allowed: Vec<u16> = self.affordable(floor, weapons).collect();
            allowed.len().saturating_sub(reachable(allowed, overflow).len())
        })
    }

    /// It looks at every threshold, from the last, since stopping at the right one is a branch that cannot be predicted.
    #[inline]
    fn category(&self, draw: u8) -> Category {
        self.thresholds.iter().rfold(Category::Consumable, |later, &(threshold, category)| {
            std::hint::select_unpredictable(draw >= threshold, category, later)
        })
    }
}

/// The operand called `name`, which is the bound of a roll.
fn die(code: &Code, name: &str) -> Result<u8> {
    let bound = Some(code.byte(name)).filter(|&bound| (1..SIGNED_LIMIT).contains(&bound.into()));
    bound.ok_or_else(|| beyond_the_rules("a chest list that is empty or has more than 127 entries"))
}

/// The items in `table`, whose length is the operand called `count`. A higher number would set a content's flags.
pub(super) fn item_list(code: &Code, table: &str, count: &str) -> Result<Vec<u16>> {
    let list = code.table(table)?;
    let item = |entry: u8| list.word(2 * usize::from(entry)).filter(|&id| usize::from(id) < Content::IDS);
    let items: Option<Vec<u16>> = (0..die(code, count)?).map(item).collect();
    items.ok_or_else(|| beyond_the_rules(&format!("{table}, one of whose entries is not an item")))
}

/// The game keeps only the low byte of a list's size in bytes, so a length of 129 counts as 1.
/// A roll under 0 gives the first entry, which in an empty list is cleared memory: item 0.
fn reachable(mut list: Vec<u16>, overflow: usize) -> Vec<u16> {
    list.resize((list.len() % overflow).max(1), 0);
    list
}

/// [`ChestRules`] for one visit.
pub(crate) struct ChestRoll<'a> {
    rules: &'a ChestRules,
    /// By category: what it is chosen from. Spells have no list.
    lists: [Vec<Content>; Category::ALL.len()],
    known_spells: Vec<u8>,
}

impl ChestRoll<'_> {
    #[inline]
    pub(super) fn roll(&self, dice: &mut Dice) -> Content {
        let mut category = self.rules.category(dice.draw());
        if let Category::Spell = category {
            match self.spell(dice.below(self.rules.spell_count)) {
                Some(spell) => return spell,
                None => category = Category::Restorative,
            }
        }
        let list = &self.lists[category as usize];
        let bound = list.len() as u8;
        let entry = if let Category::Restorative = category { dice.middling(bound) } else { dice.below(bound) };
        list[usize::from(entry)]
    }

    /// Every way that [`Self::roll`] can go, with its chance. A content may be listed more than once.
    pub fn odds(&self) -> Vec<(Content, f64)> {
        let mut shares = [0.0; Category::ALL.len()];
        (0..=u8::MAX).for_each(|draw| shares[self.rules.category(draw) as usize] += 1.0 / 256.0);
        let mut odds = Vec::new();
        let spell_share = shares[Category::Spell as usize];
        for (id, chance) in rolls(self.rules.spell_count) {
            match self.spell(id) {
                Some(spell) => odds.push((spell, spell_share * chance)),
                None => shares[Category::Restorative as usize] += spell_share * chance,
            }
        }
        for category in Category::ALL.into_iter().filter(|&category| category != Category::Spell) {
            let list = &self.lists[category as usize];
            let mut add = |entry: u8, chance: f64| {
                odds.push((list[usize::from(entry)], shares[category as usize] * chance));
            };
            let bound = list.len() as u8;
            if self.rules.finely_rolled.contains(&category) {
                rolls_from(1 << 16, bound).for_each(|(entry, chance)| add(entry, chance));
                continue;
            }
            let entries = rolls(bound);
            for (first, chance) in entries.clone() {
                match category {
                    Category::Restorative => {
                        entries.clone().for_each(|(second, p)| add(first.midpoint(second), chance * p))
                    }
                    _ => add(first, chance),
                }
            }
        }
        odds
    }

    fn spell(&self, id: u8) -> Option<Content> {
        (!self.known_spells.contains(&id)).then_some(Content(Content::SPELL | u16::from(id)))
    }
}
