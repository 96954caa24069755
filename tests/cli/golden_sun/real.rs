//! Spot values from the game's own routines, run on its real tables.

use romdelve::games::golden_sun::{Arena, Average, Defeated, Random};

use super::open;
use crate::support::real_bytes;

#[test]
#[ignore = "needs golden-sun.gba in ROMDELVE_INPUTS"]
fn the_real_tables_give_their_spot_values() {
    let game = open(real_bytes("golden-sun.gba")).unwrap();
    let averages = |defeated| (0..380).map(|id| game.average_level(id, &defeated).unwrap()).collect::<Vec<_>>();
    let all = averages(Defeated::Ignored);
    assert_eq!([1, 5, 29, 302, 379].map(|id| all[id].code()), [1, 10, 6, 43, 25]);
    assert_eq!(all.iter().map(|average| average.code().max(0)).sum::<i16>(), 4147);
    let none = averages(Defeated::Only(Vec::new()));
    assert_eq!(
        [Average::Undefeated, Average::Empty].map(|why| none.iter().filter(|&&it| it == why).count()),
        [259, 98]
    );

    for (levels, expected) in [(5, [12, 149, 7, 134, 32, 39]), (-3, [4, 72, 0, 51, 11, 9])] {
        let mut troll = game.unit(game.find_enemy("troll").unwrap().id).unwrap();
        troll.adjust(levels);
        assert_eq!([troll.level.into(), troll.hp, troll.pp, troll.attack, troll.defense, troll.agility], expected);
    }
    for (formation, expected, state) in
        [(10, "Vermin 1, Bat1 1, Bat2 1", 0x500F_9F30), (293, "Lich 23, Fiendish Ghoul 17, Fiendish Ghoul 0", 1)]
    {
        let mut random = Random::new(1);
        let enemies = game.battle(formation, &mut random).unwrap().enemies;
        let names: Vec<String> = enemies.iter().map(|unit| format!("{} {}", unit.name, unit.level)).collect();
        assert_eq!((names.join(", ").as_str(), random.state()), (expected, state));
    }
    for (level, expected) in [(1, (31, -2)), (10, (101, 0)), (20, (265, -1)), (30, (356, 4)), (99, (342, 72))] {
        let choice = game.arena_choice(&Arena::new(&[level]).unwrap(), &mut Random::new(1)).unwrap();
        assert_eq!((choice.formation, choice.margin), expected);
    }
}
