//! The real cartridge and its hacks. Run these with `--release`.

use rayon::prelude::*;
use romdelve::games::lufia2::cave::{Cave, ChestKind, Engine, Spot, Visit};
use serde_json::{Value, json};

use super::demo::{both_engines, check_generator_vectors};
use super::odds::check_odds_against_floors;
use super::{arbitrary_state, byte, recorded_visit, treasures, vectors};
use crate::support::{Sandbox, assert_has, real_bytes, real_game, rows};

#[test]
#[ignore = "needs lufia2.sfc"]
fn both_engines_give_the_generator_pick_and_lineup_vectors() {
    let game = real_game("lufia2.sfc");
    check_generator_vectors(&game);
    for cave in both_engines(&game) {
        for case in vectors("picks", 392) {
            let picks = cave.pick(&mut cave.seed(byte(&case["seed"])).unwrap(), byte(&case["floor"]), 20).unwrap();
            assert_eq!(picks.picks.iter().map(|pick| pick.formation).collect::<Value>(), case["formations"], "{case}");
        }
        for case in vectors("battles", 768) {
            let mut generator = cave.seed(byte(&case["seed"])).unwrap();
            let lineup =
                cave.lineup(&mut generator, byte(&case["formation"]), byte(&case["party_size"]).into()).unwrap();
            assert_eq!(lineup.enemies.iter().map(|monster| monster.id).collect::<Value>(), case["enemies"], "{case}");
            assert_eq!(lineup.draws, case["draws"], "{case}");
        }
    }
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn both_engines_give_the_floor_vectors_with_their_layer_hashes() {
    let game = real_game("lufia2.sfc");
    for (cave, case) in
        both_engines(&game).iter().flat_map(|cave| vectors("floors", 110).into_iter().map(move |c| (cave, c)))
    {
        let visit = recorded_visit(&case);
        let mut before_lineups = cave.seed(byte(&case["seed"])).unwrap();
        let floor = cave.floor(&mut before_lineups.clone(), &visit).unwrap();
        let detail = floor.detail();
        cave.skip(&mut before_lineups, detail.draws.into()).unwrap();

        let pair = |spot: Spot| [spot.x, spot.y];
        let ids = |lineup: &[romdelve::table::Ref]| lineup.iter().map(|monster| monster.id).collect::<Value>();
        let found = json!({
            "start": pair(floor.start), "stairs": floor.stairs.map(pair), "healing_tile": floor.healing_tile.map(pair),
            "enemies": floor.enemies.iter().map(|enemy| json!([enemy.x, enemy.y, enemy.formation])).collect::<Value>(),
            "lineups": floor.enemies.iter().map(|enemy| ids(&enemy.lineup)).collect::<Value>(),
            "doors": detail.doors, "grid": detail.grid, "draws": detail.draws,
            "layer1_md5": detail.layer1_md5, "layer2_md5": detail.layer2_md5,
            "rng_table_after": hex::encode(before_lineups.table()), "rng_index_after": before_lineups.index(),
        });
        assert_has(&case, found);
        let chests = rows(&case["chests"]).map(|chest| json!([chest[0], chest[1], chest[3], chest[4]]));
        assert!(floor.chests.iter().map(|chest| json!([chest.x, chest.y, chest.kind, chest.id])).eq(chests), "{case}");
        assert_eq!(detail.iris_seen, treasures(case["iris_seen_after"].as_u64().unwrap()));
    }
}

/// Compares every reported field, the tile layers and the state afterwards, on floors from arbitrary states.
fn compare(first: &Cave, second: &Cave, floors: u32) {
    (0..floors).into_par_iter().for_each(|number| {
        let (generator, spare) = arbitrary_state(number);
        let mut visit = Visit::new((number % 99) as u8 + 1);
        (visit.frame, visit.providence_taken) = (spare[0], spare[1] < 64);
        visit.party = (0..=spare[2] % 4).map(|member| (member + spare[2] / 4) % 7).collect();
        visit.known_spells = (0..35).filter(|spell| (spell ^ spare[3]) % 5 < spare[4] % 6).collect();
        (visit.iris_seen, visit.iris_owned) =
            (treasures(spare[5].into()), treasures(u64::from(spare[6] & spare[7]) << 1));
        let [first, second] = [first, second].map(|cave| {
            let mut generator = generator.clone();
            let floor = cave.floor(&mut generator, &visit).unwrap();
            (json!(floor), floor.detail(), generator)
        });
        assert_eq!(first, second, "state {number}, {visit:?}");
    });
}

#[test]
#[ignore = "needs lufia2.sfc; takes minutes"]
fn the_engines_agree_on_200_000_floors() {
    let game = real_game("lufia2.sfc");
    let [emulated, native] = both_engines(&game);
    compare(&emulated, &native, 200_000);
}

#[test]
#[ignore = "needs the six hacks"]
fn on_each_hack_the_native_engine_and_the_odds_are_right() {
    for (hack, iris_roll) in
        [("fixxxer", 5), ("frue", 5), ("spekkio", 63), ("kureji", 255), ("kureji-joke", 255), ("foomy", 5)]
    {
        let game = real_game(&format!("hacks/{hack}.sfc"));
        let [emulated, cave] = both_engines(&game);
        compare(&cave, &emulated, 2000);
        for (number, formation) in (0..768).zip((0..192).cycle()) {
            let lineup = |cave: &Cave| cave.lineup(&mut arbitrary_state(number).0, formation, 4).unwrap();
            assert_eq!((lineup(&cave).engine, lineup(&cave).enemies), (Engine::Native, lineup(&emulated).enemies));
        }
        let odds = cave.odds(&Visit::new(40)).unwrap();
        assert_eq!((odds.left_out.len(), odds.iris.unwrap().roll), (0, f64::from(iris_roll) / 256.0));
        check_odds_against_floors(&cave, &Visit::new(40), 20_000);
    }
}

#[test]
#[ignore = "needs frue.sfc"]
fn a_change_to_frues_own_equipment_roll_is_noticed() {
    let mut image = real_bytes("hacks/frue.sfc");
    // The high byte of the mask on the list's size, at $E1:D855.
    image[0x30_D855] = 0;
    let odds = Sandbox::with("hack.sfc", image).json("cave odds hack.sfc --allow-modified --floor 40");
    assert!(odds["chests"].is_null() && odds["monsters"].is_array());
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn the_odds_fit_a_large_sample() {
    let game = real_game("lufia2.sfc");
    let cave = Cave::new(&game);
    [(1, 1), (10, 2), (25, 3), (64, 4)].into_par_iter().for_each(|(floor, members)| {
        let mut visit = Visit::new(floor);
        (visit.party, visit.known_spells) = ((0..members).collect(), (0..8 * (members - 1)).collect());
        check_odds_against_floors(&cave, &visit, 100_000);
    });
}

#[test]
#[ignore = "needs lufia2.sfc"]
fn the_published_figures_hold() {
    let game = real_game("lufia2.sfc");
    let (cave, items) = (Cave::new(&game), game.items().unwrap());
    let chests = |floor| cave.odds(&Visit::new(floor)).unwrap().chests.unwrap();
    for (floor, reachable) in [(1, 35), (9, 122), (10, 1), (11, 6), (12, 9), (20, 29), (50, 55), (54, 57), (98, 57)] {
        let is_armour = |id: u16| {
            let item = &items[usize::from(id)];
            item.flags.contains("equipment") && !item.slot.contains("weapon")
        };
        let found = chests(floor).iter().filter(|row| row.kind == ChestKind::Item && is_armour(row.id)).count();
        assert_eq!(found, reachable, "floor {floor}");
    }
    let chance = |name: &str| chests(10).iter().find(|row| row.name == name).unwrap().chance;
    assert_eq!(chance("Apron"), 45.0 / 256.0);
    // Ex-Magic is also entries 24 and 26 of the 31 consumables, each of which has 8 draws of 256.
    for (name, as_restorative, as_consumable) in [("Potion", 16188.0, 0.0), ("Ex-Magic", 3976.0, 16.0)] {
        assert_eq!(chance(name), (58.0 * as_restorative / 65536.0 + 36.0 * as_consumable / 256.0) / 256.0, "{name}");
    }

    let sandbox = Sandbox::with("lufia2.sfc", game.image());
    for engine in ["emulated", "native"] {
        let floor = sandbox.json(&format!("cave floor lufia2.sfc --floor 1 --skip 256260 --engine {engine}"));
        assert_eq!(floor["stairs_reachable"], false);
        let search = format!(
            "cave search lufia2.sfc --floor 1 --skips 256260-256300 --has unreachable-stairs --engine {engine}"
        );
        assert_eq!(sandbox.json(&search)["hits"][0]["skip"], 256_260);
    }
    let stats = |engine| sandbox.json(&format!("cave stats lufia2.sfc --floor 30 --skips 0-2999 --engine {engine}"));
    assert_eq!(stats("emulated")["counts"], stats("native")["counts"]);
}
