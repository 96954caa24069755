//! What the party can carry and know, the Scenario list, and the rows that an author can take for something new.

use std::collections::BTreeSet;

use super::{Edit, Flaw, choices};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::battle::BAG_SLOTS;
use crate::games::lufia2::effects::ItemEffect;
use crate::games::lufia2::event_script::Operand;
use crate::games::lufia2::records::{
    BossFormation, Description, Item, ItemScriptOffsets, ItemScripts, NewGame, Spell, StartingCharacter,
};
use crate::games::lufia2::work_ram::SPELL_SLOTS;
use crate::table::{Breach, Record, Row};

/// A save has a bit for each entry of the list.
const LONGEST_LIST: usize = 64;
const END_OF_LIST: u16 = 0xFFFF;
const USES: [&str; 5] = ["consumable", "equipment", "fruit", "menu_use", "battle_use"];

pub(super) fn breaches(edit: &Edit) -> Vec<Breach> {
    let tables = [Item::NAME, ItemScripts::TABLE, ItemEffect::TABLE];
    let ids = scenario_items(edit.after).into_iter().map(u32::from);
    let edited_in = |id: u32| tables.into_iter().find(|&table| edit.changed.contains_key(&(table, id)));
    let ids: BTreeSet<u32> = ids.filter(|&id| edited_in(id).is_some()).collect();
    let mut breaches =
        edit.in_records::<NewGame>("inventory", |start| too_many(start.inventory.len(), BAG_SLOTS, "the bag"));
    breaches.extend(edit.in_records::<StartingCharacter>("spells", |member| {
        too_many(member.spells.len(), SPELL_SLOTS, "a list of spells")
    }));
    breaches.extend(edit.in_records::<Spell>("id", |spell| {
        let message = "the game has no description for a spell after 47, and shows an IP attack's".to_owned();
        Vec::from_iter(Description::id_for(Spell::NAME, spell.id).is_none().then(|| Flaw::new(message).into_warning()))
    }));
    for (id, old, new) in edit.records::<Item>(&ids) {
        if !is_usable(&new) || old.as_ref().is_some_and(is_usable) {
            continue;
        }
        let cure = match &free_items(edit.before).unwrap_or_default()[..] {
            [] => "add an item with `id: new`".to_owned(),
            free => {
                format!("add an item with `id: new`, or use one of the free ids: {}", choices(free.iter().copied()))
            }
        };
        let message =
            format!("the game puts item {id} into the Scenario list, where it cannot be used or worn; {cure}");
        breaches.push(Breach { row: (edited_in(id).unwrap_or(Item::NAME), id), field: None, message, is_fatal: true });
    }
    breaches
}

fn too_many(count: usize, most: usize, what: &str) -> Vec<Flaw> {
    let message = format!("it has {count} entries, and {what} holds {most}, so they would overwrite other things");
    Vec::from_iter((count > most).then(|| Flaw::measured("length", count, message)))
}

fn is_usable(item: &Item) -> bool {
    let ItemScriptOffsets { menu, battle, weapon, armor } = item.script_offsets;
    USES.iter().any(|flag| item.flags.contains(flag)) || [menu, battle, weapon, armor].iter().any(Option::is_some)
}

fn scenario_items(game: &Lufia2) -> Vec<u16> {
    let bytes = game.locate_if_listed("scenario_items").and_then(|start| game.cartridge.rest(start).ok());
    let words = bytes.unwrap_or_default().as_chunks().0.iter().map(|&word| u16::from_le_bytes(word));
    words.take(LONGEST_LIST).take_while(|&id| id != END_OF_LIST).collect()
}

/// The rows of `table` that the game never uses, as far as that is known, so that an edit can make them something new.
pub(crate) fn free_rows(game: &Lufia2, table: &str) -> Vec<u32> {
    let ids = match table {
        Item::NAME => free_items(game),
        BossFormation::NAME => free_bosses(game),
        _ => return Vec::new(),
    };
    ids.unwrap_or_default().into_iter().map(u32::from).collect()
}

fn free_bosses(game: &Lufia2) -> Result<Vec<u16>> {
    let unused = game.boss_formations()?.into_iter().filter(|boss| boss.maps.as_ref().is_some_and(Vec::is_empty));
    Ok(unused.map(|boss| boss.id).collect())
}

/// The game's own code hands out some items that no table names, but none after those of the Scenario list.
fn free_items(game: &Lufia2) -> Result<Vec<u16>> {
    let Some(last_in_scenario) = scenario_items(game).into_iter().max() else { return Ok(Vec::new()) };
    let named = named_items(game)?;
    let (mut free, mut follows_curse) = (Vec::new(), false);
    for item in game.items()?.into_iter().filter(|item| item.id > last_in_scenario) {
        let is_in_red_chests = item.flags.contains("equipment") && !item.flags.contains("not_in_red_chests");
        let is_used = named.contains(&item.id) || is_in_red_chests || follows_curse;
        // Lifting a curse turns an item into the next one.
        follows_curse = is_used && item.flags.contains("cursed");
        if !is_used {
            free.push(item.id);
        }
    }
    Ok(free)
}

/// The items that a table or an event script names.
fn named_items(game: &Lufia2) -> Result<BTreeSet<u16>> {
    let mut items = Vec::new();
    for shop in game.shops()? {
        items.extend([shop.coin_items, shop.items, shop.weapons, shop.armor].into_iter().flatten().flatten());
    }
    items.extend(game.monsters()?.into_iter().filter_map(|monster| Some(monster.drop?.item)));
    items.extend(game.chests()?.into_iter().map(|chest| chest.item));
    items.extend(game.locked_doors()?.into_iter().map(|door| door.key));
    items.extend(game.cave_blue_chests()?.into_iter().map(|entry| entry.item));
    items.extend(game.cave_iris_treasures()?.into_iter().map(|entry| entry.item));
    items.extend(game.cave_restoratives()?.into_iter().map(|entry| entry.item));
    items.extend(game.cave_consumables()?.into_iter().map(|entry| entry.item));
    items.extend(game.capsule_cravings()?.into_iter().flat_map(|craving| craving.items));
    items.extend(game.starting_characters()?.into_iter().flat_map(|character| character.equipment));
    items.extend(game.new_game()?.into_iter().flat_map(|start| start.inventory).map(|stack| stack.item));

    let mut ids: BTreeSet<u16> = items.iter().map(|item| item.id).collect();
    for step in game.events()?.scripts.iter().flat_map(|script| script.steps(game.image())) {
        let items =
            step.operands.iter().filter(|(operand, _)| matches!(operand, Operand::Item(_) | Operand::WholeItem));
        ids.extend(items.map(|&(_, id)| id));
    }
    Ok(ids)
}
