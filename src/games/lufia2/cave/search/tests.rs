//! The native engine's quick surveys against whole floors that are made one by one.

use super::{Hit, Survey};
use crate::games::lufia2::cave::code::consistency_tests;
use crate::games::lufia2::cave::{Cave, ChestKind, Feature, Floor, Generator, Spot, Visit};

/// With this many frames a chunk has 128 skips, so each seed has two.
const FRAMES: [u8; 8] = [0, 1, 2, 15, 30, 31, 32, 255];
const SEEDS: [u8; 2] = [7, 150];
const LAST_SKIP: u64 = 135;
const LEAD: u64 = 50;

fn survey(threads: usize) -> Survey<'static> {
    Survey::of_seeds(&SEEDS, 0..=LAST_SKIP).with_frames(&FRAMES).with_lead(LEAD).with_threads(threads)
}

fn every_case(cave: &Cave, visit: &Visit) -> Vec<Hit> {
    let mut cases = Vec::new();
    for seed in SEEDS {
        for burn in 0..=LAST_SKIP {
            for frame in FRAMES {
                let mut generator = Generator::seeded(seed);
                generator.skip(LEAD + burn);
                let floor = cave.floor(&mut generator, &Visit { frame, ..visit.clone() }).unwrap();
                cases.push(Hit { seed: Some(seed), skip: LEAD + burn, frame, burn, floor });
            }
        }
    }
    cases
}

fn chests_of_kind(floor: &Floor, kind: ChestKind) -> usize {
    floor.chests.iter().filter(|chest| chest.kind == kind).count()
}

fn check_searches(cave: &Cave, visit: &Visit, cases: &[Hit], wanted: &[Feature], has_it: &dyn Fn(&Floor) -> bool) {
    // Each with the number of cases up to and including it.
    let expected: Vec<(u64, &Hit)> = (1..).zip(cases).filter(|(_, case)| has_it(&case.floor)).collect();
    assert!((1..cases.len()).contains(&expected.len()), "{wanted:?} should tell floors apart");

    let mut search = cave.search(visit, survey(3), wanted).unwrap();
    for &(number, hit) in &expected {
        assert_eq!((&search.next().unwrap().unwrap(), search.searched()), (hit, number), "{wanted:?}");
    }
    assert!(search.next().is_none() && search.searched() == cases.len() as u64, "{wanted:?}");

    let (mut firsts, mut searched) = (Vec::new(), 0);
    for of_seed in cases.chunks(cases.len() / SEEDS.len()) {
        let first = of_seed.iter().position(|case| has_it(&case.floor));
        firsts.extend(first.map(|index| of_seed[index].clone()));
        searched += first.map_or(of_seed.len(), |index| index + 1) as u64;
    }
    let mut search = cave.search(visit, survey(1), wanted).unwrap().first_of_each_seed();
    assert_eq!(search.by_ref().map(Result::unwrap).collect::<Vec<Hit>>(), firsts, "{wanted:?}");
    assert_eq!((search.searched(), search.totals().seeds_with_hit), (searched, firsts.len()), "{wanted:?}");
}

#[test]
fn searches_and_counts_give_what_whole_floors_give() {
    let game = consistency_tests::game();
    let (cave, visit) =
        (consistency_tests::trusting(&game), Visit { known_spells: (0..20).collect(), ..Visit::unhindered(25) });
    let cases = every_case(&cave, &visit);
    let check =
        |wanted: &[Feature], has_it: &dyn Fn(&Floor) -> bool| check_searches(&cave, &visit, &cases, wanted, has_it);

    let mut chests = cases.iter().flat_map(|case| &case.floor.chests);
    let item = chests.find(|chest| chest.kind == ChestKind::Blue).unwrap().id;
    check(&[Feature::Item(item), Feature::Blue], &|floor| floor.chests.iter().any(|chest| chest.id == item));
    check(&[Feature::Iris], &|floor| chests_of_kind(floor, ChestKind::Iris) > 0);
    check(&[Feature::Providence, Feature::Chests(2)], &|floor| {
        chests_of_kind(floor, ChestKind::Providence) > 0 && floor.chests.len() == 2
    });
    let start = cases[99].floor.start;
    check(&[Feature::Start(start)], &|floor| floor.start == start);
    check(&[Feature::HealingTile, Feature::Monster(1), Feature::Monster(1)], &|floor| {
        let monsters = floor.enemies.iter().flat_map(|enemy| &enemy.lineup);
        floor.healing_tile.is_some() && monsters.filter(|monster| monster.id == 1).count() >= 2
    });

    let stats = cave.stats(&visit, survey(2)).unwrap();
    let chest_count: usize = cases.iter().map(|case| case.floor.chests.len()).sum();
    assert_eq!(stats.mean_chests, chest_count as f64 / cases.len() as f64);
    for row in stats.counts {
        let feature = cave.feature(&row.what).unwrap();
        assert_eq!(row.count, cases.iter().filter(|case| case.floor.count(feature) > 0).count() as u64, "{row:?}");
    }
}

#[test]
fn the_parts_of_a_survey_give_its_hits_in_order() {
    let game = consistency_tests::game();
    let (cave, visit) = (consistency_tests::trusting(&game), Visit::new(25));
    let hits = |survey| cave.search(&visit, survey, &[Feature::Iris]).unwrap().map(Result::unwrap).collect::<Vec<_>>();
    let whole = hits(survey(1));
    assert!(whole.len() > 1);
    for cases in [0, 100, u64::MAX] {
        let parts = || (0..).map_while(|index| survey(1).part(index, cases));
        assert_eq!(parts().map(|part| part.cases()).sum::<u64>(), survey(1).cases());
        assert_eq!(parts().flat_map(hits).collect::<Vec<_>>(), whole, "in parts of {cases}");
    }
}

#[test]
fn no_floor_starts_off_the_tiles_that_the_obstacles_allow() {
    let game = consistency_tests::game();
    let (cave, visit) = (consistency_tests::trusting(&game), Visit::new(1));
    let is_possible = |feature| cave.obstacles(&visit, &[feature]).unwrap().is_empty();
    for seed in 0..50 {
        let floor = cave.floor(&mut Generator::seeded(seed), &visit).unwrap();
        assert!(is_possible(Feature::Start(floor.start)) && is_possible(Feature::Stairs(floor.stairs.unwrap())));
    }
    assert!(!is_possible(Feature::Start(Spot { x: 9, y: 69 })));
}
