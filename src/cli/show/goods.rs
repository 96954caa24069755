//! An item's or a spell's page as text.

use romdelve::games::lufia2::almanac::{InCave, IpAttackFacts, ItemFacts, ItemSources, Seller, SpellFacts};
use romdelve::games::lufia2::cave::ChestKind;
use romdelve::games::lufia2::tables::{ItemUse, with_menu_labels};

use super::text::{self, Line, Text, joined, map, names};

pub fn describe_item(text: &mut Text, item: &ItemFacts, party_size: u8) {
    text.paragraph("", item.description.as_deref().unwrap_or_default());
    let traits = item.flags.names().filter(|flag| ["cursed", "fruit", "unsellable"].contains(flag));
    let bonuses = item.bonuses.iter().map(|bonus| format!("{} {:+}", with_menu_labels(bonus.stat), bonus.amount));
    let mut lines = vec![
        ("Kind", joined(item.slot.names().chain(traits))),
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
    lines.extend(item.protection.iter().flat_map(text::protection));
    lines.extend(item.ip_attack.iter().flat_map(ip_attack));
    let boosts = item.boosts.iter().map(|boost| format!("{} x{}", boost.spell.name, boost.factor));
    lines.extend([("Strengthens", joined(boosts)), ("Unlocks", joined(item.unlocks.iter().map(map)))]);
    text.section("", lines);
    text.places("Found", item_sources(&item.found));
    for drop in &item.found.drops {
        text.places(
            &format!("{} (monster {}) is found", drop.monster.name, drop.monster.id),
            text::habitat(&drop.found, party_size),
        );
    }
}

pub fn describe_spell(text: &mut Text, spell: &SpellFacts) {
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
    text.places("Found", lines);
}

fn where_used(flags: impl Iterator<Item = &'static str>) -> String {
    joined(flags.filter_map(|flag| flag.strip_suffix("_use")))
}

fn ip_attack(attack: &IpAttackFacts) -> [Line; 3] {
    [format!("{}, for {} of 255 IP", attack.name, attack.cost), joined(&attack.description), joined(&attack.effect)]
        .map(|line| ("IP attack", line))
}

fn item_sources(found: &ItemSources) -> Vec<Line> {
    let mut lines = Vec::new();
    if found.in_new_game > 0 {
        lines.push(("New game", format!("the party has {}", found.in_new_game)));
    }
    lines.push(("Worn at first by", names(&found.worn_by)));
    lines.extend(found.shops.iter().map(shop));
    for chest in &found.chests {
        lines.push(("Chest", map(&chest.map) + &text::spot(chest.x, chest.y)));
    }
    for gift in &found.gifts {
        lines.push(("Gift", format!("{}: {} from script {}", map(&gift.map), gift.quantity, gift.script)));
    }
    for drop in &found.drops {
        lines.push(("Dropped by", format!("{}: {}", drop.monster.name, text::drop_chance(drop.chance))));
    }
    lines.extend(found.cave.iter().map(cave));
    lines
}

fn shop(seller: &Seller) -> Line {
    let places = seller.maps.iter().map(map).chain([format!("shop {}", seller.shop)]);
    (if seller.is_prize { "Casino prize" } else { "Shop" }, joined(places))
}

fn cave(cave: &InCave) -> Line {
    let (kind, each) = match cave.kind {
        ChestKind::Iris => ("an Iris treasure", "the first chest"),
        ChestKind::Providence => ("a special chest", "the first chest"),
        ChestKind::Blue => ("blue chests", "each chest"),
        _ => ("red chests", "each chest"),
    };
    let floors = Some(text::cave_floors(&cave.floors, each)).filter(|floors| !floors.is_empty());
    ("Ancient Cave", joined([kind.to_owned()].into_iter().chain(floors)))
}
