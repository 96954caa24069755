//! The library against what the game's own routines gave.

use romdelve::games::golden_sun::{Arena, Defeated, GoldenSun, Random, Roster, Unit};
use serde_json::{Value, json};

use super::{VECTORS, cases, get, open, short_image};
use crate::support::list;

fn game() -> GoldenSun {
    open(short_image()).unwrap()
}

fn random(case: &Value) -> Random {
    Random::new(get(&case["seed"]))
}

fn defeated(case: &Value) -> Defeated {
    if case["any_enemy"] == true {
        return Defeated::Ignored;
    }
    Defeated::Only(get(&VECTORS["defeated_sets"][case["defeated"].as_str().unwrap()]))
}

fn arena(case: &Value) -> Arena {
    Arena::new(&get::<Vec<u8>>(&case["party"])).unwrap().with_wins(get(&case["wins"])).with_defeated(defeated(case))
}

fn stats(unit: &Unit) -> Value {
    json!([unit.hp, unit.pp, unit.attack, unit.defense, unit.agility])
}

#[test]
fn the_tables_and_text_are_read() {
    let (game, expected) = (game(), &VECTORS["tables"]);
    let formations = game.formations().unwrap();
    let in_use = formations.iter().filter(|formation| formation.members.iter().any(Option::is_some)).map(|formation| {
        let members = formation.members.iter().map(|member| {
            member.as_ref().map_or((0, (0, 0)), |member| (member.enemy.id - 8, (member.minimum, member.maximum)))
        });
        let (rows, (minimums, maximums)): (Vec<_>, (Vec<_>, Vec<_>)) = members.unzip();
        json!([formation.id, formation.ordering, rows, minimums, maximums])
    });
    assert_eq!((formations.len(), &in_use.collect::<Value>()), (380, &expected["formations"]));

    let enemies = game.enemies().unwrap();
    let named = enemies.iter().filter(|enemy| !enemy.name.is_empty()).map(|enemy| {
        json!({"id": enemy.id, "name": enemy.name, "level": enemy.level, "small": enemy.small,
            "stats": [enemy.hp, enemy.pp, enemy.attack, enemy.defense, enemy.agility],
            "power": game.unit(enemy.id).unwrap().power})
    });
    assert_eq!((enemies.len(), &named.collect::<Value>()), (165, &expected["enemies"]));

    let exclusions = json!(game.tables().last().unwrap().rows().unwrap());
    assert_eq!(list(&exclusions).iter().map(|row| row["enemy"]["id"].clone()).collect::<Value>(), expected["excluded"]);
    assert_eq!(game.message(get(&expected["long_message"]["id"])).unwrap(), expected["long_message"]["text"]);
}

#[test]
fn random16() {
    for case in cases("random16", 6) {
        let mut random = random(case);
        let draws: Value = list(&case["out"]).iter().map(|_| random.draw()).collect();
        assert_eq!((&draws, random.state()), (&case["out"], get(&case["state"])));
    }
}

#[test]
fn average_level() {
    let game = game();
    for case in cases("average_level", 3) {
        let codes: Value = (0..380).map(|id| game.average_level(id, &defeated(case)).unwrap().code()).collect();
        assert_eq!(codes, case["out"]);
    }
}

#[test]
fn select() {
    let game = game();
    for case in cases("select", 40) {
        let pool: Value = game.arena_pool(&arena(case)).unwrap().iter().map(|entry| entry.formation).collect();
        let mut random = random(case);
        let choice = game.arena_choice(&arena(case), &mut random).unwrap();
        let found = json!([pool, choice.formation, choice.margin, random.state()]);
        assert_eq!(found, json!([case["pool"], case["formation"], case["margin"], case["state"]]), "{case}");
    }
}

#[test]
fn adjust_level() {
    let game = game();
    for case in cases("adjust_level", 36) {
        let mut unit = game.unit(get(&case["enemy"])).unwrap();
        unit.adjust(get(&case["levels"]));
        assert_eq!(json!([unit.level, stats(&unit), unit.power]), json!([case["level"], case["stats"], case["power"]]));
    }
}

#[test]
fn letters() {
    let game = game();
    for case in cases("letters", 6) {
        let mut roster = Roster::default();
        for step in list(&case["ops"]) {
            match step[0].as_str().unwrap() {
                "claim" => assert_eq!(roster.claim_letter(get(&step[1])).code(), step[2]),
                "add" => {
                    assert_eq!(roster.add(get(&step[1]), game.unit(get(&step[2])).unwrap()).unwrap().code(), step[3])
                }
                _ => drop(roster.remove(get(&step[1])).unwrap()),
            }
        }
        let names: Value = roster.units().iter().map(|unit| unit.as_ref().map_or("", |unit| &unit.name)).collect();
        assert_eq!(names, case["names"]);
    }
}

#[test]
fn random_member() {
    let game = game();
    for case in cases("random_member", 30) {
        assert_eq!(game.random_member(get(&case["formation"]), &mut random(case)).unwrap().id, case["enemy"]);
    }
}

#[test]
fn build() {
    let game = game();
    for case in cases("build", 122) {
        let mut random = random(case);
        let battle = game.battle(get(&case["formation"]), &mut random).unwrap();
        let enemies: Value = battle.enemies.iter().map(|unit| json!([unit.id, unit.name, unit.level])).collect();
        assert_eq!((&enemies, random.state()), (&case["enemies"], get(&case["state"])), "{case}");
    }
}

#[test]
fn build_arena() {
    let game = game();
    for case in cases("build_arena", 36) {
        let mut random = random(case);
        let battle = game.arena_battle(&arena(case), &mut random).unwrap();
        let row = |unit: &Unit| json!([unit.id, unit.name, unit.level, stats(unit), unit.power]);
        let enemies: Value = battle.enemies.iter().map(row).collect();
        assert_eq!((&enemies, random.state()), (&case["enemies"], get(&case["state"])), "{case}");
    }
}
