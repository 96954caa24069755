//! The way that a real dump takes, without one: an invented image with the USA release's anchors and operands.
//!
//! It has none of the game's code, so the tests declare that code recognised.

use md5::{Digest, Md5};
use serde_json::Value as Json;

use super::*;
use crate::games::lufia2::cave::{Cave, Engine, Floor, Generator, Visit};
use crate::games::lufia2::test_images::{self, game_in};
use crate::io::yaml;

/// The tables that the cave reads. Every other anchor leads to `ELSEWHERE`.
const TABLES: [(&str, u32); 10] = [
    ("cave_formations", 0x90_8000),
    ("formations", 0x90_8200),
    ("sprite_sizes", 0x90_8900),
    ("cave_blue_chests", 0x90_8B00),
    ("cave_iris_treasures", 0x90_8C00),
    ("cave_restoratives", 0x90_8D00),
    ("cave_consumables", 0x90_8E00),
    ("items", 0x91_9000),
    ("monsters", 0xC8_9000),
    ("resources", 0xA7_8000),
];
const ELSEWHERE: u32 = 0x98_8000;

/// The retail odds, from docs/cave-rules.md.
const VALUES: [(&str, u16); 17] = [
    ("iris_chance", 5),
    ("iris_count", 9),
    ("providence_first_floor", 21),
    ("providence_die", 60),
    ("item_offsets_end", 2 * 466),
    ("weapon_threshold", 174),
    ("equipment_threshold", 129),
    ("spell_threshold", 99),
    ("blue_threshold", 94),
    ("restorative_threshold", 36),
    ("spell_count", 35),
    ("blue_count", 41),
    ("restorative_count", 9),
    ("consumable_count", 31),
    ("healing_chance", 16),
    ("crowd_chance", 16),
    ("final_floor", 99),
];

/// Of the layers and draws of `some_floors`, as the retail code gives them with the invented theme.
const TILES_MD5: &str = "8296706d75482782be9bfd49edc9f9fa";

struct Image(Vec<u8>);

fn usa() -> &'static Spec {
    &SPECS.usa
}

fn table(name: &str) -> u32 {
    TABLES.iter().find(|table| table.0 == name).map_or(ELSEWHERE, |table| table.1)
}

fn words(words: impl IntoIterator<Item = u16>) -> Vec<u8> {
    words.into_iter().flat_map(u16::to_le_bytes).collect()
}

impl Image {
    fn put(&mut self, address: u32, bytes: &[u8]) {
        self.0[Address::from_long(address).offset().unwrap().0..][..bytes.len()].copy_from_slice(bytes);
    }

    fn invented() -> Self {
        let mut image = Self(vec![0; 0x28_0000]);
        let release: Json = yaml::spec(include_str!("../../../../../specs/lufia2/usa.yaml"));
        for (name, anchor) in release["anchors"].as_object().unwrap() {
            image.put_anchor(anchor, table(name));
        }
        for (name, value) in VALUES {
            let Operand { at, size } = usa().values[name];
            image.put(at.long(), &value.to_le_bytes()[..size]);
        }
        image.put_tables();
        image.put_theme();
        image
    }

    fn put_anchor(&mut self, anchor: &Json, mut target: u32) {
        let address = |key: &str| Some(anchor[key].as_str()?.parse::<Address>().unwrap().long());
        let number = |json: &Json| json.as_u64().unwrap() as u32;
        if let Some(routine) = anchor.get("routine") {
            let ([low, high, bank, _], start) = (target.to_le_bytes(), 0x99_8000);
            self.put(start + number(&routine["operands"][0]) - 1, &[number(&routine["opcode"]) as u8, low, high]);
            self.put(start + number(&routine["bank"]), &[bank]);
            target = start;
        }
        let ([low, high, bank, _], operand) = (target.to_le_bytes(), address("operand").unwrap());
        self.put(operand - 1, &[number(&anchor["opcode"]) as u8, low, high]);
        self.put(address("bank").unwrap_or(operand + 2), &[bank]);
        if let Some(count) = address("count") {
            self.put(count - 1, &[0xA9]);
        }
    }

    /// Three formations of one monster each, and items that are all one cheap weapon.
    fn put_tables(&mut self) {
        self.put(table("cave_formations"), &[0, 1, 2].repeat(70));
        for id in 0..192 {
            self.put(table("formations") + 8 * id, &[id as u8, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF]);
        }
        self.put(table("monsters"), &[&words([448; 224])[..], b"Invented Ooze", &[1, 0, 1]].concat());
        self.put(table("sprite_sizes"), &[4, 4]);
        self.put(table("items"), &[&words([934; 467])[..], &[2, 0, 0, 0, 0, 10, 0, 1]].concat());
        self.put(table("cave_blue_chests"), &words(300..341));
        self.put(table("cave_iris_treasures"), &words(412..421));
    }

    /// One theme in the place of each of the game's three.
    fn put_theme(&mut self) {
        const HEADER: u32 = 0x9A_8000;
        let data = |name: &str| usa().data[name].long();
        self.put(data("themes"), &[0, 0, 1, 1, 2, 2, 2, 2, 2, 2]);
        for (name, resource) in [("block_sets", 0), ("metatiles", 1), ("graphics", 1)] {
            self.put(data(name), &words([resource; 3]));
        }
        self.put(data("headers"), &HEADER.to_le_bytes()[..3].repeat(3));
        self.put(data("palettes"), &[&words([6; 3])[..], &[0, 0x80, 0x9B].repeat(4)].concat());
        self.put(data("walls"), &(0..=255).map(|neighbours| neighbours % 47).collect::<Vec<u8>>());
        for block in 0..=0x39u16 {
            let [low, high] = (12 * (block % 7) + 576 * (block / 7 % 6)).to_le_bytes();
            let (width, height) = if block == 0x39 { (3, 5) } else { (6, 6) };
            self.put(data("blocks") + 4 * u32::from(block), &[low, high, width, height]);
        }

        // The size; the lists of decorations, patterns and objects; and their entries.
        self.put(HEADER, &words([0xFF, 0, 0x40, 0, 0, 0x80, 0, 0, 0, 0, 0, 0xF0]));
        let decorations = (3..8).flat_map(|key| [key, 0, 10 + key, 1, 0, 0, 0, 0, key - 1, 1 + key % 2]);
        self.put(HEADER + 0x40, &decorations.chain([0xFF]).collect::<Vec<u8>>());
        self.put(HEADER + 0x80, &(0..4).flat_map(|key| [key, key, 0, 0, 0]).chain([0xFF]).collect::<Vec<u8>>());
        self.put(HEADER + 0xF0, &[0xFF]);

        // Some objects have a high byte, which blocks decorations, and some ground has a flag.
        let tiles = || (0..42).flat_map(|y| (0..48).map(move |x| (x, y)));
        let ground = tiles().map(|(x, y)| 1 + (7 * x + 3 * y) % 11 + if y % 4 == 3 { 0x0400 } else { 0 });
        let objects = tiles().map(|(x, y)| if (x + 2 * y) % 5 == 0 { 20 + x % 7 + 0x0100 * (y % 2) } else { 0 });
        let sheet = [vec![0; 10], words(ground), vec![0; 4], words(objects)].concat();
        // A stream of bytes under $80 is packed as it stands, after its size and one control byte.
        self.put(table("resources"), &[0, 0x10, 0, 0, 0x40, 0]);
        self.put(table("resources") + 0x1000, &[&words([sheet.len() as u16])[..], &[0], &sheet].concat());
        self.put(table("resources") + 0x4000, &[&[32, 0, 0][..], &[1; 32]].concat());
    }
}

pub fn game() -> Lufia2 {
    game_in(Image::invented().0)
}

pub fn trusting(game: &Lufia2) -> Cave<'_> {
    let mut cave = Cave::new(game).with_engine(Engine::Native);
    cave.code.recognised = usa().routines.keys().map(|&routine| (routine, Recognised::default())).collect();
    cave
}

fn some_floors(cave: &Cave) -> Vec<Floor> {
    (1..=33).map(|case| cave.floor(&mut Generator::seeded(case), &Visit::new(3 * case - 2)).unwrap()).collect()
}

fn tiles_md5(cave: &Cave) -> String {
    let details =
        some_floors(cave).iter().map(Floor::detail).map(|it| (it.layer1_md5, it.layer2_md5, it.draws)).collect();
    hex::encode(Md5::digest(serde_json::to_vec::<Vec<_>>(&details).unwrap()))
}

#[test]
fn each_anchor_of_the_usa_release_leads_to_its_table_and_agrees_with_the_caves_pointers() {
    let mut image = Image::invented();
    for (name, pointer) in usa().pointers.iter().flat_map(|(name, all)| all.iter().map(move |it| (name, it))) {
        image.put(pointer.at.long(), &(table(name) + pointer.plus).to_le_bytes()[pointer.from..][..pointer.size]);
    }
    let game = game_in(image.0);
    assert_eq!(game.verification().broken_anchors, [""; 0]);
    for name in TABLES.map(|table| table.0).into_iter().chain(["attack_names", "shops", "characters"]) {
        assert_eq!(game.locate(name).unwrap().long(), table(name), "{name}");
    }
    let code = Code::of(&game);
    for (routine, print) in &usa().routines {
        let hash = print.versions().next().unwrap().hash(code.game, &[], &code.spec.pointers);
        assert!(hash.is_some() && !code.knows(*routine), "{routine:?}");
    }
}

#[test]
fn the_tiles_are_those_that_the_retail_code_draws_with_the_same_theme() {
    assert_eq!(tiles_md5(&trusting(&game())), TILES_MD5);
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn the_retail_code_draws_the_recorded_tiles_with_the_invented_theme() {
    let mut image = Image(test_images::image("lufia2"));
    image.put_theme();
    assert_eq!(tiles_md5(&Cave::new(&game_in(image.0)).with_engine(Engine::Emulated)), TILES_MD5);
}

#[test]
fn data_that_would_take_the_game_outside_the_rules_is_refused() {
    let changes: [(u32, &[u8], &str); 6] = [
        (table("items") + 1, &[0x70], "the items"),
        (table("cave_blue_chests") + 1, &[0x80], "cave_blue_chests"),
        (table("cave_formations") + 3, &[192], "not a formation"),
        (table("sprite_sizes"), &[24], "wider than the screen"),
        (table("resources") + 0x4000, &[0, 0x60], "blocks of tiles"),
        (usa().data["themes"].long(), &[3], "tiles for this floor"),
    ];
    for (address, bytes, cause) in changes {
        let mut image = Image::invented();
        image.put(address, bytes);
        let game = game_in(image.0);
        let error = trusting(&game).floor(&mut Generator::seeded(0), &Visit::new(1)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_table_that_is_read_through_the_data_bank_must_lie_in_a_bank_that_sees_low_ram() {
    let bank_byte = usa().pointers["items"].iter().find(|pointer| pointer.data_bank).unwrap();
    let holds = |bank| bank_byte.leads_to(&[bank], Address::new(bank, 0x9000));
    assert_eq!([0x16, 0xBF, 0xC0, 0xD0].map(holds), [true, true, false, false]);
}
