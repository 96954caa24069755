//! A page as text, for `show`.

use super::wording::{defence_lists, slots};
use crate::export::Article;
use crate::games::lufia2::cave::{ChestKind, floors_in_words};
use crate::games::lufia2::effects::{ItemUse, Move, Protection, with_menu_labels};
use crate::games::lufia2::event_script::Cause;
use crate::games::lufia2::lookup::{
    CaveChance, Facts, GiftSpot, Habitat, InCave, IpAttackFacts, ItemFacts, ItemSources, MapFacts, MonsterFacts, Page,
    Seller, SetBattle, SpellFacts, Ware,
};
use crate::table::Ref;
use crate::words::{counted, joined, percent};

/// A label and its value.
type Field = (&'static str, String);

impl Page {
    /// The page in words.
    pub fn to_article(&self) -> Article {
        let mut text = Article::titled(format!("{} ({} {})", self.subject.name, self.subject.kind, self.subject.id));
        match &self.facts {
            Facts::Monster(facts) => describe_monster(&mut text, facts, self.party_size),
            Facts::Item(facts) => describe_item(&mut text, facts, self.party_size),
            Facts::Spell(facts) => describe_spell(&mut text, facts),
            Facts::Map(facts) => describe_place(&mut text, facts),
        }
        let left_out = self.left_out.iter().map(|reason| reason.part());
        text.section("", vec![("Same name", joined(&self.namesakes)), ("Left out", joined(left_out))]);
        text
    }
}

fn describe_monster(text: &mut Article, monster: &MonsterFacts, party_size: u8) {
    let stats = [
        ("level", Some(monster.level.into())),
        ("hp", Some(monster.hp)),
        ("mp", Some(monster.mp)),
        ("attack", Some(monster.attack)),
        ("defense", Some(monster.defense)),
        ("agility", monster.agility),
        ("intelligence", monster.intelligence),
        ("guts", monster.guts),
        ("magic_resistance", monster.magic_resistance),
        ("EXP", Some(monster.experience)),
        ("gold", Some(monster.gold)),
    ];
    let values = stats.map(|(_, value)| value.map_or_else(|| "?".to_owned(), |value| value.to_string()));
    text.table("", &stats.map(|(key, _)| with_menu_labels(key)), vec![values.into()]);
    let drop = monster.drop.as_ref().map(|drop| format!("{} ({})", drop.item.name, drop_chance(drop.chance)));
    let drop = vec![("Drops", drop.unwrap_or_else(|| "nothing".to_owned()))];
    text.section("", [drop, protection(&monster.protection)].concat());
    attacks(text, monster);
    places(text, "Found", habitat(&monster.found, party_size));
}

fn attacks(text: &mut Article, monster: &MonsterFacts) {
    // Where a turn has one action, a move's uses in a turn are its chance.
    let acts_once = monster.most_actions == Some(1);
    let row = |one: &Move| {
        let how_often = one.per_turn.map(|uses| match uses {
            0.0 => "fallback".to_owned(),
            _ if acts_once => percent(uses),
            _ => format!("{uses:.2}"),
        });
        let mut effect = one.effect.clone();
        effect.casts.take_if(|spell| spell.name == one.name);
        [one.name.clone()].into_iter().chain(how_often).chain([effect.to_string()]).collect()
    };
    let mut heading = "Attacks".to_owned();
    if let Some(most @ 2..) = monster.most_actions {
        heading += &format!(", up to {most} in a turn");
    }
    let columns: &[&str] = match monster.attacks {
        Some(_) if acts_once => &["attack", "chance", "effect"],
        Some(_) => &["attack", "uses per turn", "effect"],
        None => {
            heading += &format!(" (the choice depends on {})", with_menu_labels(&joined(&monster.depends_on)));
            &["attack", "effect"]
        }
    };
    text.table(&heading, columns, monster.moves.iter().map(row).collect());
}

fn describe_item(text: &mut Article, item: &ItemFacts, party_size: u8) {
    text.paragraph("", item.description.as_deref().unwrap_or_default());
    let traits = item.flags.names().filter(|flag| ["cursed", "fruit", "unsellable"].contains(flag));
    let bonuses = item.bonuses.iter().map(|bonus| format!("{} {:+}", with_menu_labels(bonus.stat), bonus.amount));
    let mut lines = vec![
        ("Kind", joined(slots(item).chain(traits))),
        ("Price", item.price.to_string()),
        ("Used in", where_used(item.flags.names())),
        ("Worn by", names(&item.wearers)),
        ("Stats", joined(bonuses)),
    ];
    for one in &item.uses {
        let label = match one.used {
            _ if item.uses.len() == 1 => "Effect",
            ItemUse::Battle => "In battle",
            ItemUse::Menu => "In the menu",
            _ => "As a weapon",
        };
        lines.push((label, one.effect.to_string()));
    }
    lines.extend(item.protection.iter().flat_map(protection));
    lines.extend(item.ip_attack.iter().flat_map(ip_attack));
    let boosts = item.boosts.iter().map(|boost| format!("{} x{}", boost.spell.name, boost.factor));
    lines.extend([("Strengthens", joined(boosts)), ("Unlocks", joined(item.unlocks.iter().map(map)))]);
    text.section("", lines);
    places(text, "Found", item_sources(&item.found));
    for drop in &item.found.drops {
        places(
            text,
            &format!("{} (monster {}) is found", drop.monster.name, drop.monster.id),
            habitat(&drop.found, party_size),
        );
    }
}

fn describe_spell(text: &mut Article, spell: &SpellFacts) {
    text.paragraph("", spell.description.as_deref().unwrap_or_default());
    let boosts = spell.effect.iter().flat_map(|effect| &effect.boosted_by);
    let lines = vec![
        ("MP", spell.mp.to_string()),
        ("Price", spell.price.to_string()),
        ("Used in", where_used(spell.flags.names())),
        ("Learned by", names(&spell.learners)),
        ("Effect", joined(&spell.effect)),
        ("Stronger with", joined(boosts.map(|boost| format!("{} x{}", boost.item.name, boost.factor)))),
        ("IP attack of", names(&spell.cast_by_items)),
        ("Monsters' spell", names(&spell.cast_by_monsters)),
    ];
    text.section("", lines);
    let found = &spell.found;
    let mut lines = vec![("Known at first by", names(&found.known_by))];
    lines.extend(found.shops.iter().map(shop));
    lines.extend(found.lessons.iter().map(|it| ("Taught", format!("{}: to {}", map(&it.map), it.character.name))));
    lines.extend(found.cave.iter().map(cave));
    places(text, "Found", lines);
}

fn where_used(flags: impl Iterator<Item = &'static str>) -> String {
    joined(flags.filter_map(|flag| flag.strip_suffix("_use")))
}

fn ip_attack(attack: &IpAttackFacts) -> [Field; 3] {
    [format!("{}, for {} of 255 IP", attack.name, attack.cost), joined(&attack.description), joined(&attack.effect)]
        .map(|line| ("IP attack", line))
}

fn item_sources(found: &ItemSources) -> Vec<Field> {
    let mut lines = Vec::new();
    if found.in_new_game > 0 {
        lines.push(("New game", format!("the party has {}", found.in_new_game)));
    }
    lines.push(("Worn at first by", names(&found.worn_by)));
    lines.extend(found.shops.iter().map(shop));
    for chest in &found.chests {
        lines.push(("Chest", map(&chest.map) + &spot(chest.x, chest.y)));
    }
    for gift in &found.gifts {
        lines.push(("Gift", format!("{}: {} {}", map(&gift.map), gift.quantity, occasion(gift))));
    }
    for drop in &found.drops {
        lines.push(("Dropped by", format!("{}: {}", drop.monster.name, drop_chance(drop.chance))));
    }
    lines.extend(found.cave.iter().map(cave));
    lines
}

/// When a gift is given, and the script that tells more.
fn occasion(gift: &GiftSpot) -> String {
    let when = match gift.cause {
        _ if !gift.after_beating.is_empty() => format!("after beating {}", names(&gift.after_beating)),
        Cause::Talk => "from someone who is spoken to".to_owned(),
        _ => "in a scene".to_owned(),
    };
    format!("{when} (script {})", gift.script)
}

fn shop(seller: &Seller) -> Field {
    let places = seller.maps.iter().map(map).chain([format!("shop {}", seller.shop)]);
    (if seller.is_prize { "Casino prize" } else { "Shop" }, joined(places))
}

fn cave(cave: &InCave) -> Field {
    let (kind, each) = match cave.kind {
        ChestKind::Iris => ("an Iris treasure", "the first chest"),
        ChestKind::Providence => ("a special chest", "the first chest"),
        ChestKind::Blue => ("blue chests", "each chest"),
        _ => ("red chests", "each chest"),
    };
    let floors = Some(cave_floors(&cave.floors, each)).filter(|floors| !floors.is_empty());
    ("Ancient Cave", joined([kind.to_owned()].into_iter().chain(floors)))
}

fn describe_place(text: &mut Article, place: &MapFacts) {
    text.section("", layout(place));
    for shop in &place.shops {
        let rows = shop.wares.iter().map(ware).collect();
        text.table(&format!("Shop {}", shop.shop), &["list", "name", "price"], rows);
    }
    text.section("Treasure", treasure(place));
    text.section("Monsters", monsters(place));
}

/// Which of the place's maps something is on, if it has several.
fn on(place: &MapFacts, map: &Ref) -> String {
    if place.maps.len() > 1 { format!(" on map {}", map.id) } else { String::new() }
}

fn layout(place: &MapFacts) -> Vec<Field> {
    let mut lines = vec![
        ("Maps", if place.maps.len() > 1 { joined(&place.maps) } else { String::new() }),
        ("Size", format!("{} x {} tiles", place.width, place.height)),
    ];
    let entrances = place.entrances.chunk_by(|a, b| a.map == b.map).map(|same| &same[0]);
    lines.extend(entrances.map(|entrance| ("Entered from", map(&entrance.map) + &spot(entrance.x, entrance.y))));
    lines.extend(place.exits.iter().map(|exit| ("Leads to", map(exit))));
    lines.push(("Doors need", names(&place.keys)));
    lines.extend(place.inns.iter().map(|inn| ("Inn", format!("{} gold a night{}", inn.price, on(place, &inn.map)))));
    lines
}

fn ware(ware: &Ware) -> Vec<String> {
    let price = ware.price.map_or("in coins".to_owned(), |price| price.to_string());
    vec![ware.list.replace('_', " "), ware.name.clone(), price]
}

fn treasure(place: &MapFacts) -> Vec<Field> {
    let mut lines = Vec::new();
    for chest in &place.chests {
        lines.push(("Chest", chest.item.name.clone() + &spot(chest.x, chest.y) + &on(place, &chest.map)));
    }
    for gift in &place.gifts {
        let what = format!("{} x{} {}", gift.item.name, gift.quantity, occasion(gift));
        lines.push(("Gift", what + &on(place, &gift.map)));
    }
    for lesson in &place.lessons {
        lines.push(("Spell", format!("{} for {}", lesson.spell.name, lesson.character.name)));
    }
    lines
}

fn monsters(place: &MapFacts) -> Vec<Field> {
    let mut lines: Vec<Field> = place.set_battles.iter().map(|battle| ("Set battle", set_battle(battle))).collect();
    for enemy in &place.enemies {
        lines.push(("Enemy", names(&enemy.monsters) + &spot(enemy.x, enemy.y) + &on(place, &enemy.map)));
    }
    lines.push(("On the overworld", names(&place.overworld_monsters)));
    lines
}

/// Adds a section that says so if it has nothing.
fn places(text: &mut Article, heading: &str, lines: Vec<Field>) {
    if lines.iter().all(|(_, value)| value.is_empty()) {
        return text.paragraph(heading, "nowhere that romdelve can read");
    }
    text.section(heading, lines);
}

fn names<'a>(refs: impl IntoIterator<Item = &'a Ref>) -> String {
    joined(Ref::distinct_names(refs))
}

fn map(map: &Ref) -> String {
    format!("{} (map {})", map.name, map.id)
}

fn spot(x: Option<u8>, y: Option<u8>) -> String {
    x.zip(y).map(|(x, y)| format!(" at {x},{y}")).unwrap_or_default()
}

/// Such as `floors 3-5, 9: 8.33% to 25.00% for each enemy`.
fn cave_floors(floors: &[CaveChance], each: &str) -> String {
    if floors.is_empty() {
        return String::new();
    }
    let numbers: Vec<u8> = floors.iter().map(|floor| floor.floor).collect();
    let chances = || floors.iter().map(|floor| floor.chance);
    let (least, most) = (percent(chances().fold(1.0, f64::min)), percent(chances().fold(0.0, f64::max)));
    let range = if least == most { least } else { format!("{least} to {most}") };
    format!("{}: {range} for {each}", floors_in_words(&numbers))
}

fn set_battle(battle: &SetBattle) -> String {
    let bonuses = [(battle.bonus_experience, "EXP"), (battle.bonus_gold, "gold")];
    let bonuses =
        bonuses.iter().filter(|(amount, _)| *amount > 0).map(|(amount, what)| format!("; {amount} more {what}"));
    joined(battle.monsters.iter().map(|monster| &monster.name)) + &bonuses.collect::<String>()
}

fn habitat(found: &Habitat, party_size: u8) -> Vec<Field> {
    let mut lines = Vec::new();
    for place in &found.maps {
        lines.push(("Dungeon", format!("{}: {}", map(&place.map), counted(place.enemies, "group"))));
    }
    for battle in &found.set_battles {
        lines.push(("Set battle", format!("{}: {}", joined(battle.maps.iter().map(map)), set_battle(battle))));
    }
    for zone in &found.overworld {
        let near = if zone.near.is_empty() { String::new() } else { format!(", around {}", names(&zone.near)) };
        lines.push(("Overworld", format!("zone {}{near}: {} of battles", zone.zone, percent(zone.chance))));
    }
    for same in found.sea.chunk_by(|a, b| a.chance == b.chance && a.to_level == b.from_level.checked_sub(1)) {
        let highest = same[same.len() - 1].to_level.map_or_else(|| " and up".to_owned(), |level| format!("-{level}"));
        lines.push((
            "Sea",
            format!("hero's level {}{highest}: {} of battles", same[0].from_level, percent(same[0].chance)),
        ));
    }
    let each_enemy = format!("each enemy, with a party of {party_size}");
    lines.extend([("Ancient Cave", cave_floors(&found.cave, &each_enemy)), ("Called by", joined(&found.called_by))]);
    lines
}

fn protection(protection: &Protection) -> Vec<Field> {
    let with_factors = |attacks: &[String]| {
        joined(attacks.iter().map(|attack| match protection.factors.get(attack) {
            Some(&factor) if factor > 0.0 => format!("{attack} x{factor}"),
            _ => attack.clone(),
        }))
    };
    let lists = defence_lists(protection).into_iter().chain([("Varies for", &protection.varies[..])]);
    lists.map(|(label, attacks)| (label, with_factors(attacks))).collect()
}

/// The chance of a drop, which a hack's own roll hides.
fn drop_chance(chance: Option<f64>) -> String {
    chance.map_or_else(|| "chance not known".to_owned(), percent)
}
