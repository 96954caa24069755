//! The exact odds against samples from unrelated generator states.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::{Cave, ChestKind, Odds, Visit};
use serde_json::{Value, json};

use super::arbitrary_state;
use crate::support::{Sandbox, column, rows};

/// Counts of outcomes over some number of trials.
struct Sample<K> {
    counts: BTreeMap<K, u32>,
    trials: u32,
}

impl<K: Ord + Debug> Sample<K> {
    fn new() -> Self {
        Self { counts: BTreeMap::new(), trials: 0 }
    }

    /// Adds a trial that had these outcomes.
    fn add(&mut self, outcomes: impl IntoIterator<Item = K>) {
        self.trials += 1;
        for outcome in outcomes.into_iter().collect::<BTreeSet<K>>() {
            *self.counts.entry(outcome).or_default() += 1;
        }
    }

    /// Every count is within five standard errors, and nothing occurred that has no chance.
    fn assert_fits(mut self, label: &str, odds: impl IntoIterator<Item = (K, f64)>) {
        for (outcome, chance) in odds {
            let (count, expected) =
                (f64::from(self.counts.remove(&outcome).unwrap_or(0)), chance * f64::from(self.trials));
            let errors = (count - expected).abs() / (expected * (1.0 - chance) + 1.0).sqrt();
            assert!(
                errors < 5.0,
                "{label}, {outcome:?}: {count} of {}, where {expected:.1} were expected",
                self.trials
            );
        }
        assert!(self.counts.is_empty(), "{label}: {:?} should have no chance", self.counts);
    }
}

pub fn check_odds_against_floors(cave: &Cave, visit: &Visit, floors: u32) {
    let odds = cave.odds(visit).unwrap();
    assert_eq!(odds.left_out, []);
    assert_eq!(check_stated_odds("", odds, cave, visit, floors), floors);
}

/// Holds the parts of `odds` that are stated to `floors` floors, and says how many of those could be generated.
pub fn check_stated_odds(label: &str, odds: Odds, cave: &Cave, visit: &Visit, floors: u32) -> u32 {
    let mut generated = 0;
    let (mut formations, mut monsters) = (Sample::new(), Sample::new());
    let (mut chests, mut first_chests) = (Sample::new(), Sample::new());
    let is_special = |kind: &ChestKind| matches!(kind, ChestKind::Iris | ChestKind::Providence);
    for number in 0..floors {
        let Ok(floor) = cave.floor(&mut arbitrary_state(number).0, visit) else { continue };
        generated += 1;
        for enemy in floor.enemies {
            formations.add([enemy.formation]);
            monsters.add(enemy.lineup.iter().map(|monster| monster.id));
        }
        if let Some(first) = floor.chests.first() {
            first_chests.add(Some(first.kind).filter(is_special));
        }
        for chest in floor.chests.iter().filter(|chest| !is_special(&chest.kind)) {
            chests.add([(chest.kind, chest.id)]);
        }
    }
    if let Some(rows) = odds.formations {
        formations.assert_fits(label, rows.iter().map(|row| (row.formation, row.chance)));
    }
    if let Some(rows) = odds.monsters {
        monsters.assert_fits(label, rows.iter().map(|row| (row.id, row.chance)));
    }
    if let Some((iris, providence)) = odds.iris.zip(odds.providence) {
        first_chests.assert_fits(label, [(ChestKind::Iris, iris.chance), (ChestKind::Providence, providence.chance)]);
    }
    if let Some(rows) = odds.chests {
        assert!((rows.iter().map(|row| row.chance).sum::<f64>() - 1.0).abs() < 1e-12);
        chests.assert_fits(label, rows.iter().map(|row| ((row.kind, row.id), row.chance)));
    }
    generated
}

#[test]
fn the_odds_fit_floors_from_the_demos_own_code() {
    let game = Lufia2::demo().unwrap();
    let mut visit = Visit::new(30);
    (visit.party, visit.known_spells) = (vec![0, 1, 2], vec![1, 2, 5]);
    check_odds_against_floors(&Cave::new(&game), &visit, 400);
}

#[test]
fn monster_odds_fit_many_lineups_for_each_party_size() {
    let game = Lufia2::demo().unwrap();
    let cave = Cave::new(&game);
    for (floor, party) in [(5, vec![0]), (55, vec![0, 1]), (98, vec![0, 1, 2, 3])] {
        let mut visit = Visit::new(floor);
        visit.party = party;
        let odds = cave.odds(&visit).unwrap();
        let entries = &game.cave_floors().unwrap()[usize::from(floor) - 1].formations;
        let mut sample = Sample::new();
        for (mut generator, spare) in (0..20_000).map(arbitrary_state) {
            let formation = entries[usize::from(spare[0]) * 6 / 256].formation;
            sample.add(cave.lineup(&mut generator, formation, visit.party.len()).unwrap().enemies.iter().map(|m| m.id));
        }
        sample.assert_fits(&format!("floor {floor}"), odds.monsters.unwrap().iter().map(|row| (row.id, row.chance)));
    }
}

#[test]
fn the_special_rolls_are_the_retail_ones() {
    let floors = &Sandbox::new().json("cave odds --demo --floors 1-98")["floors"];
    for (floor, of_256) in [(20, 0.0), (21, 90.0), (30, 128.0), (40, 171.0), (50, 214.0), (59, 252.0), (60, 256.0)] {
        assert_eq!(floors[floor - 1]["providence"]["roll"], of_256 / 256.0, "floor {floor}");
        assert_eq!(floors[floor - 1]["iris"], json!({"roll": 5.0 / 256.0, "chance": 5.0 / 256.0}));
    }
    let blocked =
        Sandbox::new().json("cave odds --demo --floor 60 --providence-taken --iris-seen 0-4 --iris-owned 5-8");
    assert_eq!([&blocked["iris"]["chance"], &blocked["providence"]["chance"]], [0.0, 0.0]);
}

#[test]
fn where_compounds_the_odds_of_each_floor() {
    let sandbox = Sandbox::new();
    let floors = sandbox.json("cave odds --demo --floors 1-98 --party-size 2");
    let monster = &floors["floors"][40]["monsters"][0];
    let (mut expected, mut missed) = (Vec::new(), 1.0);
    for odds in floors["floors"].as_array().unwrap() {
        if let Some(row) = rows(&odds["monsters"]).find(|row| row["id"] == monster["id"]) {
            missed *= (1.0 - row["chance"].as_f64().unwrap()).powi(3);
            expected.push(odds["floor"].clone());
        }
    }
    let name = monster["name"].as_str().unwrap().to_uppercase();
    let args = ["cave", "where", "--demo", &name, "--party-size", "2", "--enemies", "3", "--format", "json"];
    let found = sandbox.run_args(args).json(0);
    assert_eq!(column(&found["floors"], "floor"), Value::Array(expected));
    let last = found["floors"].as_array().unwrap().last().unwrap();
    assert!((last["cumulative"].as_f64().unwrap() - (1.0 - missed)).abs() < 1e-12);
    assert!(found["assumes"].to_string().contains("3 enemies"));
}

#[test]
fn where_knows_providence_and_the_iris_treasures() {
    assert_eq!(Sandbox::new().json("cave where --demo item:45")["floors"][0]["floor"], 21);
    // Treasure 0 is 29 of the 256 draws of a roll under 9.
    assert_eq!(Sandbox::new().json("cave where --demo item:51")["floors"][0]["chance"], 5.0 * 29.0 / 65536.0);
}
