//! The effects' fields against what the game's interpreter leaves in its registers.

use super::arena::{Arena, HERO, MONSTER, without_screen};
use super::formula::evaluate;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::battle_script::{STATS, STATUSES, Targets, elements_in};
use crate::games::lufia2::effects::effect::{Effect, EffectKind, StatusChance};
use crate::games::lufia2::effects::effect_tables::{EffectInUse, ItemUse};
use crate::games::lufia2::records::{IpEffect, Item, Spell};
use crate::games::lufia2::test_images::retail_and_hacks;
use crate::snes::{Address, Cartridge};
use crate::table::Record;

/// Whether the action in the arena's registers has this effect's power, elements and aim, and no status beyond it.
pub fn agrees(effect: &Effect, arena: &Arena) -> bool {
    let [kind, user, targets] = [0x23, 0x20, 0x21].map(|register| arena.register(register) as u8);
    // The registers say nothing more of these.
    if effect.varies || [2, 3, 4, 6, 7, 12, 18, 25].contains(&kind) {
        return true;
    }
    let stat = |word: &str| match word.strip_prefix("target_") {
        Some(stat) => i32::from(arena.stat(targets, stat)),
        None => i32::from(arena.stat(user, word)),
    };
    let sum = |fixed: Option<u16>, plus: &Option<String>| {
        i32::from(fixed.unwrap_or(0)) + plus.as_ref().map_or(0, |plus| evaluate(plus, &stat))
    };
    let register =
        |stat: &str, part| arena.register(0x2A + 3 * STATS.iter().position(|it| *it == stat).unwrap() as u8 + part);
    let real_power = match effect.kind {
        EffectKind::Physical if kind == 1 && register("hp", 0) == 0 => arena.stat(user, "attack"),
        EffectKind::Physical | EffectKind::Magic => -register("hp", 0),
        EffectKind::MpDamage => -register("mp", 0),
        EffectKind::Healing => register(&effect.healing[0].stat, 0),
        EffectKind::Other => register("hp", 0) | register("mp", 0),
    };
    let has_statuses = |listed: &[StatusChance], first: u8| {
        let real = STATUSES.iter().zip((first..).step_by(2).map(|register| arena.register(register)));
        let is_listed = |(status, percent): (&&str, i16)| {
            listed.iter().any(|it| it.status == *status && percent == i16::from(it.percent))
        };
        real.filter(|&(_, percent)| percent != 0).all(is_listed)
    };
    let (is_on_foes, is_on_one) = ((user ^ targets) & 0x80 != 0, (targets & 0x7F).count_ones() == 1);
    let has_aim = match effect.targets {
        None => true,
        Some(Targets::User) => targets == user,
        Some(aim) => {
            (is_on_foes, is_on_one)
                == (matches!(aim, Targets::Foe | Targets::AllFoes), matches!(aim, Targets::Foe | Targets::Ally))
        }
    };
    sum(effect.power, &effect.plus) == i32::from(real_power)
        && effect.elements == elements_in(arena.register(0x27) as u16)
        && effect.healing.iter().all(|it| sum(it.amount, &it.plus) == i32::from(register(&it.stat, 0)))
        && effect.stat_changes.iter().all(|it| it.percent == register(&it.stat, 2) as i8)
        && effect.critical.is_some() == (effect.kind != EffectKind::Other && arena.register(0x28) != 0)
        && has_statuses(&effect.inflicts, 0x4E)
        && has_statuses(&effect.cures, 0x4F)
        && has_aim
}

/// Runs a script up to its first action.
fn check(rom: &Cartridge, record: Address, entry: u16, effect: &Effect) {
    let mut arena = Arena::new(rom);
    for (stat, value) in STATS[..11].iter().zip([400, 90, 700, 120, 310, 210, 150, 80, 130, 60, 170]) {
        // They are all alike, since a script takes the mean of several targets' stats.
        [HERO, 0x02, 0x04, 0x08].iter().for_each(|&hero| arena.set_stat(hero, stat, value));
    }
    arena.aim(HERO, MONSTER);
    arena.begin_script(record, entry);
    while arena.next_instruction().is_some_and(|[opcode, _]| opcode > 1) {}
    assert!(agrees(effect, &arena), "{record}: {effect:?}");
}

fn address_of<R: Record<Game = Lufia2>>(game: &Lufia2, id: u16) -> Address {
    R::slots(game).unwrap()[usize::from(id)].address
}

#[test]
#[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
fn every_spell_item_and_ip_attack_has_the_stated_effect() {
    for game in retail_and_hacks() {
        let (rom, items) = (without_screen(&game), game.items().unwrap());
        let mut scripts = Vec::new();
        for (spell, row) in game.spells().unwrap().iter().zip(game.spell_effects().unwrap()) {
            scripts.push((address_of::<Spell>(&game, spell.id), spell.script_offset, row.effect));
        }
        for (attack, row) in game.ip_attacks().unwrap().iter().zip(game.ip_attack_effects().unwrap()) {
            scripts.push((address_of::<IpEffect>(&game, attack.effect), 1, row.effect));
        }
        for row in game.item_effects().unwrap() {
            let offsets = &items[usize::from(row.id)].script_offsets;
            for EffectInUse { used, effect } in row.uses() {
                let entry = match used {
                    ItemUse::Battle => offsets.battle,
                    ItemUse::Menu => offsets.menu,
                    ItemUse::Weapon => offsets.weapon,
                };
                scripts.push((address_of::<Item>(&game, row.id), entry.unwrap(), effect));
            }
        }
        scripts.retain(|(_, _, effect)| !effect.varies);
        assert!(scripts.len() > 320, "{}", scripts.len());
        scripts.iter().for_each(|(record, entry, effect)| check(&rom, *record, *entry, effect));
    }
}
