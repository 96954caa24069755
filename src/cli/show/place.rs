//! A map's page as text.

use romdelve::games::lufia2::almanac::{MapFacts, Ware};
use romdelve::table::Ref;

use super::text::{Line, Text, joined, map, names, set_battle, spot};

pub fn describe(text: &mut Text, place: &MapFacts) {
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

fn layout(place: &MapFacts) -> Vec<Line> {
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

fn treasure(place: &MapFacts) -> Vec<Line> {
    let mut lines = Vec::new();
    for chest in &place.chests {
        lines.push(("Chest", chest.item.name.clone() + &spot(chest.x, chest.y) + &on(place, &chest.map)));
    }
    for gift in &place.gifts {
        let what = format!("{} x{} from script {}", gift.item.name, gift.quantity, gift.script);
        lines.push(("Gift", what + &on(place, &gift.map)));
    }
    for lesson in &place.lessons {
        lines.push(("Spell", format!("{} for {}", lesson.spell.name, lesson.character.name)));
    }
    lines
}

fn monsters(place: &MapFacts) -> Vec<Line> {
    let mut lines: Vec<Line> = place.set_battles.iter().map(|battle| ("Set battle", set_battle(battle))).collect();
    for enemy in &place.enemies {
        lines.push(("Enemy", names(&enemy.monsters) + &spot(enemy.x, enemy.y) + &on(place, &enemy.map)));
    }
    lines.push(("On the overworld", names(&place.overworld_monsters)));
    lines
}
