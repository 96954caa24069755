//! The native engine without a dump: invented tables, against results of the real cartridge's code.

use serde::Deserialize;

use super::chests::{Category, Equipment};
use super::*;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::cave::layout::Content;
use crate::games::lufia2::cave::{ChestKind, Generator};

#[derive(Deserialize)]
struct Vector {
    seed: u8,
    floor: u8,
    frame: u8,
    known_spells: Vec<u8>,
    providence_taken: bool,
    iris_seen: u16,
    iris_owned: u16,
    start: [u8; 2],
    stairs: Option<[u8; 2]>,
    healing_tile: Option<[u8; 2]>,
    enemies: Vec<[u8; 3]>,
    chests: Vec<(u8, u8, u16, String, u16)>,
    doors: Vec<u8>,
    grid: Option<String>,
    iris_seen_after: u16,
}

/// Retail odds, with invented lists: what a list holds does not change how many draws are used.
fn invented_chests(equipment: Vec<Equipment>) -> ChestRules {
    use Category::*;
    ChestRules {
        thresholds: [(174, Weapon), (129, OtherEquipment), (99, Spell), (94, Blue), (36, Restorative)],
        equipment,
        equipment_overflow: 128,
        finely_rolled: &[],
        spell_count: 35,
        blue: vec![300],
        restoratives: vec![301],
        consumables: vec![302],
    }
}

fn invented_layout(generator: &Generator, visit: &Visit) -> Layout {
    with_invented_rules(visit, |rules| rules.layout(&mut Dice::new(generator), visit.frame))
}

fn with_invented_rules<T>(visit: &Visit, work: impl FnOnce(&LayoutRules) -> T) -> T {
    let treasures = (412..421).collect();
    let special = SpecialRules { iris_chance: 5, treasures, providence_first_floor: Some(21), providence_die: 60 };
    let chests = invented_chests(Vec::new());
    let rules = LayoutRules {
        floor: visit.floor,
        is_fixed: visit.floor == 99,
        iris_seen: visit::mask(&visit.iris_seen),
        special: special.roll(visit),
        chests: chests.roll(visit),
        pick: &PickRules { formations: vec![0; 200], formation_count: 1 },
        luck: Luck { healing_tile: 16, crowd: 16 },
    };
    work(&rules)
}

#[test]
fn neighbours_have_the_layouts_that_each_has_alone() {
    // With every spell known, the chests' rolls are at their longest.
    for (seed, floor, known_spells) in [(150, 1, 0), (7, 30, 12), (99, 70, 35)] {
        let visit = Visit { known_spells: (0..known_spells).collect(), iris_owned: vec![2], ..Visit::new(floor) };
        with_invented_rules(&visit, |rules| {
            let (mut generator, skips) = (Generator::seeded(seed), 400);
            let mut neighbours = Neighbours::new(rules, &generator, skips);
            let near = [Feature::Blue, Feature::Iris].map(|feature| (feature, neighbours.skips_near(feature)));
            for skip in 0..skips {
                for frame in [0, 31, 45] {
                    let rolled = neighbours.roll(skip, frame);
                    let alone = rules.layout(&mut Dice::new(&generator), frame);
                    assert_eq!(neighbours.layout(&rolled), &alone, "seed {seed}, skip {skip}, frame {frame}");
                    for (feature, skips) in &near {
                        assert!(skips.contains(&skip) || feature.count_in(&alone) == Some(0), "{feature:?} at {skip}");
                    }
                }
                generator.draw();
            }
        });
    }
}

#[test]
fn layouts_match_the_110_recorded_floors() {
    let lines = include_str!("../../../../../fixtures/vectors/lufia2/floors.jsonl").lines();
    assert_eq!(lines.clone().count(), 110);
    for line in lines {
        let case: Vector = serde_json::from_str(line).unwrap();
        let visit = Visit {
            frame: case.frame,
            known_spells: case.known_spells,
            providence_taken: case.providence_taken,
            iris_seen: visit::members(case.iris_seen),
            iris_owned: visit::members(case.iris_owned),
            ..Visit::new(case.floor)
        };
        let layout = invented_layout(&Generator::seeded(case.seed), &visit);
        let pair = |spot: Spot| [spot.x, spot.y];
        let places = (pair(layout.start), layout.stairs.map(pair), layout.healing_tile.map(pair));
        assert_eq!(places, (case.start, case.stairs, case.healing_tile), "{line}");
        assert_eq!(layout.stairs.map(|_| hex::encode(layout.grid.0)), case.grid, "{line}");
        assert!(layout.doors.iter().map(|door| door.0).eq(case.doors), "{line}");
        assert!(
            layout.enemies.iter().map(|enemy| pair(enemy.0)).eq(case.enemies.iter().map(|e| [e[0], e[1]])),
            "{line}"
        );
        let chests = layout.chests.iter().map(|(spot, content)| (spot.x, spot.y, content.kind().to_string()));
        assert!(chests.eq(case.chests.into_iter().map(|(x, y, _, kind, _)| (x, y, kind))), "{line}");
        assert_eq!(layout.iris_seen, case.iris_seen_after, "{line}");
    }
}

#[test]
fn the_recorded_floor_with_cut_off_stairs_is_unreachable() {
    let reachable = |skip| {
        let mut generator = Generator::seeded(150);
        generator.skip(skip);
        invented_layout(&generator, &Visit::new(1)).stairs_reachable()
    };
    assert_eq!((reachable(256_260), reachable(0)), (Some(false), Some(true)));
}

#[test]
fn an_equipment_list_that_overflows_reaches_only_its_first_few() {
    let retail = [(122, 122), (128, 1), (129, 1), (134, 6), (185, 57)].map(|case| (128, case));
    for (equipment_overflow, (length, reachable)) in retail.into_iter().chain([(256, (185, 185)), (256, (258, 2))]) {
        let equipment = (1..=length).map(|id| Equipment { id, price: 1, is_weapon: false }).collect();
        let rules = ChestRules { equipment_overflow, ..invented_chests(equipment) };
        let odds = rules.roll(&Visit::new(1)).odds();
        let is_listed = |content: &Content| content.kind() == ChestKind::Item && (1..=length).contains(&content.id());
        assert!(odds.iter().map(|way| way.0).filter(is_listed).map(Content::id).eq(1..=reachable), "{length}");
    }
}

#[test]
fn chests_hold_what_the_demos_own_code_rolls() {
    let game = Lufia2::demo().unwrap();
    let cave = Cave::new(&game);
    let mut kinds = Vec::new();
    for seed in 0..=u8::MAX {
        let visit = Visit { known_spells: vec![seed % 8, 3], iris_owned: vec![seed % 9], ..Visit::new(seed % 98 + 1) };
        let generator = Generator::seeded(seed);
        let emulated = cave.emulator().layout(&generator, &visit, false).unwrap();
        let (mut dice, mut iris_seen) = (Dice::new(&generator), 0);
        dice.draw();
        let contents = roll_contents(
            &mut dice,
            &cave.special_rules().unwrap().roll(&visit),
            &cave.chest_rules().unwrap().roll(&visit),
            &mut iris_seen,
        );
        assert!(emulated.chests.iter().zip(contents).all(|(chest, content)| chest.1 == content), "seed {seed}");
        assert_eq!(iris_seen, emulated.iris_seen);
        kinds.extend(emulated.chests.iter().map(|chest| chest.1.kind()));
    }
    kinds.sort();
    kinds.dedup();
    assert_eq!(kinds.len(), 5, "every kind of chest should have been compared");
}
