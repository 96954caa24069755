//! A map's page as text.

use romdelve::games::lufia2::almanac::{MapFacts, Ware};
use romdelve::table::Ref;

use super::text::{self, Text, joined, map, names, spot};

pub fn describe(text: &mut Text, place: &MapFacts) {
    let has_several = place.maps.len() > 1;
    let on = |map: &Ref| if has_several { format!(" on map {}", map.id) } else { String::new() };

    let mut lines = vec![
        ("Maps", if has_several { joined(&place.maps) } else { String::new() }),
        ("Size", format!("{} x {} tiles", place.width, place.height)),
    ];
    let entrances = place.entrances.chunk_by(|a, b| a.map == b.map).map(|same| &same[0]);
    lines.extend(entrances.map(|entrance| ("Entered from", map(&entrance.map) + &spot(entrance.x, entrance.y))));
    lines.extend(place.exits.iter().map(|exit| ("Leads to", map(exit))));
    lines.push(("Doors need", names(&place.keys)));
    lines.extend(place.inns.iter().map(|inn| ("Inn", format!("{} gold a night{}", inn.price, on(&inn.map)))));
    text.section("", lines);

    for shop in &place.shops {
        let row = |ware: &Ware| {
            vec![
                ware.list.replace('_', " "),
                ware.name.clone(),
                ware.price.map_or("in coins".to_owned(), |price| price.to_string()),
            ]
        };
        text.table(&format!("Shop {}", shop.shop), &["list", "name", "price"], shop.wares.iter().map(row).collect());
    }

    let mut lines = Vec::from_iter(
        place.chests.iter().map(|it| ("Chest", format!("{}{}{}", it.item.name, spot(it.x, it.y), on(&it.map)))),
    );
    for gift in &place.gifts {
        lines.push((
            "Gift",
            format!("{} x{} from script {}{}", gift.item.name, gift.quantity, gift.script, on(&gift.map)),
        ));
    }
    lines.extend(place.lessons.iter().map(|it| ("Spell", format!("{} for {}", it.spell.name, it.character.name))));
    text.section("Treasure", lines);

    let mut lines = Vec::from_iter(place.set_battles.iter().map(|battle| ("Set battle", text::set_battle(battle))));
    lines.extend(
        place.enemies.iter().map(|it| ("Enemy", format!("{}{}{}", names(&it.monsters), spot(it.x, it.y), on(&it.map)))),
    );
    lines.push(("On the overworld", names(&place.overworld_monsters)));
    text.section("Monsters", lines);
}
