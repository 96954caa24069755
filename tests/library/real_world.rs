//! The real game's world, against counts and hashes that were found by running the game's own code.

use std::collections::BTreeSet;

use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::tables::{Ending, Message};
use romdelve::games::lufia2::world::Atlas;
use romdelve::table::Ref;

use crate::support::{md5, real_game, real_images};

/// The bytes that the game's printer is given, made from the row alone, and how many of them are characters.
fn printed(message: &Message) -> (Vec<u8>, usize) {
    let (mut bytes, mut characters) = (Vec::new(), 0);
    for (index, part) in message.text.split(['{', '}']).enumerate() {
        if index % 2 == 0 {
            bytes.extend(part.replace('“', "{").replace('”', "}").replace('\n', "\x03").bytes());
            characters += part.chars().filter(|&letter| letter != '\n').count();
            continue;
        }
        bytes.extend(match part.split_once(' ').map(|(name, number)| (name, number.parse::<u8>().unwrap())) {
            Some(("pause", length)) => vec![4, 0x80 + length],
            Some(("voice", voice)) => vec![4, voice],
            None if part == "hero" => vec![9],
            None if part == "box" => vec![8],
            _ => panic!("no known image has {{{part}}}"),
        });
    }
    bytes.push(
        [(Ending::End, 0), (Ending::Wait, 1), (Ending::Choice, 11)].iter().find(|it| it.0 == message.ending).unwrap().1,
    );
    (bytes, characters)
}

#[test]
#[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
fn every_message_reads_as_the_games_printer_has_it() {
    for (image, count, characters, hash) in [
        ("lufia2", 5452, 268_411, "2a88d3cbb7d56f10cb86df991d15b3b3"),
        ("hacks/fixxxer", 5452, 268_405, "6c7c5d1c6859f7b78c3dc9e366e82f8b"),
        ("hacks/frue", 5454, 268_152, "e20d3c644e227d3f032ad5d8c807d119"),
        ("hacks/spekkio", 5456, 267_981, "a500db482e4d0ea93da69254b155f389"),
        ("hacks/kureji", 5453, 268_013, "3878f73e2a7b5dc4ffc26ef5f30c9b6b"),
        ("hacks/foomy", 5454, 268_121, "8cbc807f70c50feb097626fa30350021"),
    ] {
        let (bytes, counts): (Vec<_>, Vec<_>) =
            real_game(&format!("{image}.sfc")).messages().unwrap().iter().map(printed).unzip();
        assert_eq!(
            (bytes.len(), counts.iter().sum(), md5(&bytes.concat()).as_str()),
            (count, characters, hash),
            "{image}"
        );
    }
}

#[test]
#[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
fn every_known_image_gives_all_of_its_world() {
    for path in real_images() {
        let game = Lufia2::open(&path).unwrap();
        for table in game.tables().iter().filter(|table| table.name() != "cave_floors") {
            assert!(table.rows().is_ok() && table.warnings().is_empty(), "{} of {}", table.name(), path.display());
        }
        assert_eq!(game.chests().unwrap().iter().filter(|chest| chest.x.is_some()).count(), 171);
        assert_eq!(game.event_scripts().unwrap().len(), 1564);
        assert_eq!(game.cave_boss().unwrap().map.id, 241);
        assert!(Atlas::new(&game).left_out().is_empty());
    }
}

#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
fn the_maps_have_their_known_names_exits_and_scripts() {
    let game = real_game("lufia2.sfc");
    let maps = game.maps().unwrap();
    let exits: Vec<usize> = maps.iter().map(|map| map.exits.as_ref().unwrap().len()).collect();
    assert_eq!((maps.len(), exits.iter().sum(), exits[0]), (242, 1543, 79));
    assert_eq!([3, 6, 33].map(|id| (maps[id].width, maps[id].height)), [(48, 50), (66, 48), (48, 48)]);
    assert_eq!([3, 97, 210].map(|id| maps[id].name.as_str()), ["Elcid", "Phant", "3y Castle B1"]);
    assert_eq!([97, 217].map(|id| maps[id].label.as_str()), ["[Phantom Tree Mountain]", "[Narvick]"]);
    let nameless = maps.iter().filter(|map| map.name.is_empty() && map.label.starts_with("[near "));
    let broken = maps.iter().filter(|map| !map.name.is_empty() && map.label != map.name);
    assert_eq!((nameless.count(), broken.count()), (21, 17));

    let mut scripts = game.event_scripts().unwrap();
    scripts.retain(|script| script.map.id == 3);
    let messages = game.messages().unwrap().iter().filter(|message| message.map.id == 3).count();
    assert_eq!((scripts.len(), scripts.iter().map(|it| it.script.len()).sum(), messages), (20, 259, 79));
}

#[test]
#[ignore = "needs the game and its hacks in ROMDELVE_INPUTS"]
fn shops_and_bosses_are_on_their_known_maps() {
    // The ids of the rows on no map, and of those on several.
    let unusual = |rows: Vec<(u16, Option<Vec<Ref>>)>| {
        let ids = |fits: fn(usize) -> bool| {
            rows.iter().filter(move |row| fits(row.1.as_ref().unwrap().len())).map(|row| row.0)
        };
        [Vec::from_iter(ids(|maps| maps == 0)), Vec::from_iter(ids(|maps| maps > 1))]
    };
    let shops = |game: &Lufia2| unusual(game.shops().unwrap().into_iter().map(|it| (it.id, it.maps)).collect());
    let bosses =
        |game: &Lufia2| unusual(game.boss_formations().unwrap().into_iter().map(|it| (it.id, it.maps)).collect());
    let (retail, spekkio) = (real_game("lufia2.sfc"), real_game("hacks/spekkio.sfc"));
    assert_eq!([shops(&retail), bosses(&retail)], [[vec![26, 39], vec![]], [vec![0], vec![]]]);
    assert_eq!((&shops(&spekkio)[1], &bosses(&spekkio)[1]), (&vec![44, 58, 63], &vec![29]));
    assert!(shops(&spekkio)[0].contains(&25));
    assert_eq!(retail.shops().unwrap().into_iter().find(|shop| shop.id == 61).unwrap().maps.unwrap()[0].id, 217);
    assert_eq!(retail.cave_boss().unwrap().monsters, [Ref::new(223, "Master")]);
}

#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
fn chests_gifts_and_monsters_are_in_their_known_places() {
    let game = real_game("lufia2.sfc");
    let chest = game.chests().unwrap().into_iter().find(|chest| (chest.map, chest.slot) == (6, 0)).unwrap();
    assert_eq!((chest.x, chest.y), (Some(47), Some(4)));
    let gifts = game.gifts().unwrap();
    assert_eq!((gifts.len(), gifts.iter().filter(|gift| gift.map.id == 159).count()), (44, 26));
    assert_eq!(BTreeSet::from_iter(game.locked_doors().unwrap().iter().map(|door| door.map.id)).len(), 23);

    let monsters = game.field_monsters().unwrap();
    assert_eq!((monsters.len(), BTreeSet::from_iter(monsters.iter().map(|it| it.map.id)).len()), (672, 106));
    let one = monsters.iter().find(|it| (it.map.id, it.actor) == (5, 0x51)).unwrap();
    assert_eq!((one.formation, one.x, one.y), (185, Some(28), Some(49)));

    let zones = game.world_zones().unwrap();
    let odds = |id: usize| Vec::from_iter(zones[id].formations.iter().map(|it| (it.formation, it.chance)));
    assert_eq!((odds(0), odds(1)), (vec![], vec![(0, 80.0 / 190.0), (1, 10.0 / 190.0), (3, 100.0 / 190.0)]));
    assert_eq!(odds(17), [(14, 4.0 / 6.0), (2, 1.0 / 6.0), (32, 1.0 / 6.0)]);
    assert_eq!((zones.len(), zones[17].tiles, zones[17].past_table), (18, 96 * 16, true));
    let sea = game.sea_encounters().unwrap();
    assert_eq!((sea.len(), sea[0].to_level, sea[9].from_level), (10, Some(31), 48));
}

#[test]
#[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
fn the_pictures_have_their_known_hashes() {
    let game = real_game("lufia2.sfc");
    for (map, hash) in [
        (3, "c4d0dae205a06b758bfc898b42d58c37"),
        (6, "482990d8db1afe25fbd0c2d99fd39355"),
        (33, "224f874950a8192e3ccdaa460bdf1285"),
        (0, "d0aa28870b4737c0f189bc71e437b776"),
    ] {
        assert_eq!(md5(game.map_picture(map).unwrap().numbers()), hash, "map {map}");
    }
}
