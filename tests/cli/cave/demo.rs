//! The demo's generator follows the retail rules, so the real cartridge's vectors hold for it too.

use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::{Cave, Engine, Visit};
use serde_json::json;

use super::{arbitrary_state, byte, vectors};
use crate::support::{CAVE_TABLE, DEMO, DEMO_GAME, Png, Sandbox, column};

pub fn both_engines(game: &Lufia2) -> [Cave<'_>; 2] {
    [Engine::Emulated, Engine::Native].map(|engine| Cave::new(game).with_engine(engine))
}

pub fn check_generator_vectors(game: &Lufia2) {
    for cave in both_engines(game) {
        for case in vectors("rng", 128) {
            let draws = cave.draw(&mut cave.seed(byte(&case["seed"])).unwrap(), 120).unwrap();
            assert_eq!(hex::encode(draws.bytes), case["bytes"], "{:?}, seed {}", draws.engine, case["seed"]);
        }
    }
}

#[test]
fn both_engines_give_the_128_generator_vectors() {
    check_generator_vectors(&DEMO_GAME);
}

#[test]
fn a_pick_is_the_table_entry_that_the_recorded_draw_selects() {
    let case = &vectors("rng", 128)[5];
    let draws = hex::decode(case["bytes"].as_str().unwrap()).unwrap();
    for (engine, floor) in [("emulated", 1), ("native", 1), ("emulated", 98), ("native", 98)] {
        let line = format!("cave pick --demo --floor {floor} --count 120 --seed {} --engine {engine}", case["seed"]);
        let result = Sandbox::new().json(&line);
        let rolls: Vec<usize> = draws.iter().map(|&draw| usize::from(draw) * 6 / 256).collect();
        let indexes: Vec<usize> = rolls.iter().map(|roll| (floor - 1) * 2 + roll).collect();
        let formations: Vec<u8> = indexes.iter().map(|index| DEMO[CAVE_TABLE + index]).collect();
        let found = ["roll", "index", "formation"].map(|key| column(&result["picks"], key));
        assert_eq!(found, [json!(rolls), json!(indexes), json!(formations)]);
        assert_eq!(result["engine"], engine);
    }
}

#[test]
fn seed_skip_state_and_ram_are_ways_to_the_same_draws() {
    let case = &vectors("rng", 128)[0];
    let draws = hex::decode(case["bytes"].as_str().unwrap()).unwrap();
    // The first 55 draws are the table itself.
    let mut ram = vec![0; 0x2_0000];
    ram[0x521..0x558].copy_from_slice(&draws[..55]);
    ram[0x559] = 49;
    let sandbox = Sandbox::with("wram.bin", ram);
    let state = format!("{}31", hex::encode_upper(&draws[..55]));
    for start in [format!("--seed {} --skip 50", case["seed"]), format!("--state {state}"), "--ram wram.bin".into()] {
        for engine in ["emulated", "native"] {
            let found = sandbox.json(&format!("cave rng --demo --count 70 {start} --engine {engine}"));
            assert_eq!(found["bytes"], json!(draws[50..]), "{start}");
        }
    }
    assert_eq!(sandbox.json("cave rng --demo"), sandbox.json("cave rng --demo --seed $96"));
}

#[test]
fn a_ram_dump_gives_the_frame_party_spells_and_flags() {
    let (generator, _) = arbitrary_state(1);
    let mut ram = vec![0; 0x2_0000];
    ram[0x521..0x558].copy_from_slice(generator.table());
    [ram[0x559], ram[0x40], ram[0x1_E75B], ram[0x1_E75E]] = [generator.index(), 9, 0x80, 0b101];
    ram[0xA7B..0xA7F].copy_from_slice(&[0, 2, 0xFF, 0xFF]);
    ram[0xC43..0xC43 + 3 * 190].fill(0xFF);
    ram[0xC43 + 2 * 190..][..8].copy_from_slice(&[0, 1, 2, 3, 4, 5, 6, 7]);
    let sandbox = Sandbox::with("wram.bin", ram);
    let flags = "--frame 9 --party 0,2 --known-spells 0-7 --providence-taken --iris-seen 0,2";
    let search = "cave search --demo --floor 70 --skips 0-20 --has formation:14";
    let from_ram = sandbox.json(&format!("{search} --ram wram.bin"));
    assert_eq!(from_ram, sandbox.json(&format!("{search} --state {generator} {flags}")));
    assert_ne!(from_ram, sandbox.json(&format!("{search} --state {generator} --frame 9")));
}

#[test]
fn the_engines_agree_on_every_formations_lineups() {
    let game = Lufia2::demo().unwrap();
    let caves = both_engines(&game);
    for number in 0..24 * 4 * 4 {
        let [emulated, native] = caves.each_ref().map(|cave| {
            let (mut generator, _) = arbitrary_state(number);
            let lineup = cave.lineup(&mut generator, (number % 24) as u8, number as usize / 24 % 4 + 1).unwrap();
            (lineup.enemies, lineup.draws, generator)
        });
        assert_eq!(emulated, native, "case {number}");
    }
}

#[test]
fn a_trace_shows_the_cartridges_instructions_and_leaves_data_whole() {
    let table = Sandbox::new().run("cave pick --demo --floor 25 --trace");
    assert!(table.stdout.starts_with("$83:9A1C  DA           PHX"), "{table:?}");
    let read = table.stdout.lines().find(|line| line.contains("LDA $94D95C,X")).unwrap();
    let data = Sandbox::new().run("cave pick --demo --floor 25 --trace --format json");
    assert!(read.contains(&format!("X:{:04X}", byte(&data.json(0)["picks"][0]["index"]))), "{read}");
    assert!(data.stderr.contains(read) && data.stderr.lines().last().unwrap().contains("RTS"));
}

#[test]
fn everything_on_a_floor_stands_on_its_map() {
    let game = Lufia2::demo().unwrap();
    let cave = Cave::new(&game);
    for number in 0..20 {
        let floor = cave.floor(&mut arbitrary_state(number).0, &Visit::new(30)).unwrap();
        let map = floor.text_map().unwrap();
        let left: usize = map.split_whitespace().next().unwrap().parse().unwrap();
        let row_of_start = map.lines().position(|line| line.contains('@')).unwrap();
        let at = |x: u8, y: u8| {
            let line = map.lines().nth(row_of_start + usize::from(y) - usize::from(floor.start.y)).unwrap();
            line.chars().nth(3 + 2 * (usize::from(x) - left)).unwrap()
        };
        assert_eq!(at(floor.stairs.unwrap().x, floor.stairs.unwrap().y), '>');
        assert!(floor.enemies.iter().zip('A'..).all(|(enemy, letter)| at(enemy.x, enemy.y) == letter), "{map}");
        assert!(floor.chests.iter().zip('1'..).all(|(chest, digit)| at(chest.x, chest.y) == digit), "{map}");
        assert_eq!(floor.stairs_reachable, Some(true));
    }
}

#[test]
fn a_picture_is_painted_in_the_cartridges_palette_with_marks() {
    let sandbox = Sandbox::new();
    sandbox.json("cave floor --demo --floor 25 --png floor.png");
    let pixels = Png::decode(sandbox.read("floor.png")).pixels;
    // The ground's $786850 in floor.s, as 5 bits a channel give it back; then the start's green.
    for colour in [[0x7B, 0x6B, 0x52, 255], [80, 240, 100, 255]] {
        assert!(pixels.contains(&colour), "{colour:?}");
    }
}

#[test]
fn floor_99_is_a_fixed_map() {
    let sandbox = Sandbox::new();
    let floor = sandbox.json("cave floor --demo --floor 99 --frame 35");
    assert_eq!(floor["start"], json!({"x": 11, "y": 46}));
    assert_eq!([&floor["stairs"], &floor["enemies"], &floor["draws"]], [&json!(null), &json!([]), &json!(4)]);
    sandbox.run("cave floor --demo --floor 99 --png floor.png").refused(&["fixed map"]);
    assert!(!sandbox.path("floor.png").exists());
}

#[test]
fn cave_floors_gives_six_entries_a_floor_with_uneven_chances() {
    let floors = &Sandbox::new().tables("--demo --table cave_floors")["cave_floors"];
    assert_eq!(column(floors, "id"), json!((1..=98).collect::<Vec<_>>()));
    assert_eq!(column(&floors[97]["formations"], "formation"), json!(DEMO[CAVE_TABLE + 194..][..6]));
    let chances = [43.0, 43.0, 42.0, 43.0, 43.0, 42.0].map(|weight| weight / 256.0);
    assert_eq!(column(&floors[0]["formations"], "chance"), json!(chances));
}
