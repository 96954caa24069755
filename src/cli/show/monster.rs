//! A monster's page as text.

use romdelve::games::lufia2::almanac::MonsterFacts;
use romdelve::games::lufia2::tables::{Move, with_menu_labels};

use super::text::{self, Text, drop_chance, joined};
use crate::cli::output::percent;

pub fn describe(text: &mut Text, monster: &MonsterFacts, party_size: u8) {
    let stats = [
        ("level", Some(monster.level.into())),
        ("HP", Some(monster.hp)),
        ("MP", Some(monster.mp)),
        ("ATP", Some(monster.attack)),
        ("DFP", Some(monster.defense)),
        ("AGL", monster.agility),
        ("INT", monster.intelligence),
        ("GUT", monster.guts),
        ("MGR", monster.magic_resistance),
        ("EXP", Some(monster.experience)),
        ("gold", Some(monster.gold)),
    ];
    let values = stats.map(|(_, value)| value.map_or_else(|| "?".to_owned(), |value| value.to_string()));
    text.table("", &stats.map(|(label, _)| label), vec![values.into()]);
    let drop = monster.drop.as_ref().map(|drop| format!("{} ({})", drop.item.name, drop_chance(drop.chance)));
    let drop = vec![("Drops", drop.unwrap_or_else(|| "nothing".to_owned()))];
    text.section("", [drop, text::protection(&monster.protection)].concat());
    attacks(text, monster);
    text.places("Found", text::habitat(&monster.found, party_size));
}

fn attacks(text: &mut Text, monster: &MonsterFacts) {
    // Where a turn has one action, a move's uses in a turn are its chance.
    let acts_once = monster.most_actions == Some(1);
    let row = |one: &Move| {
        let how_often = one.per_turn.map(|uses| match uses {
            0.0 => "fallback".to_owned(),
            _ if acts_once => percent(uses),
            _ => format!("{uses:.2}"),
        });
        let mut effect = one.effect.clone();
        effect.casts.take_if(|spell| spell.name == one.name);
        [one.name.clone()].into_iter().chain(how_often).chain([effect.to_string()]).collect()
    };
    let mut heading = "Attacks".to_owned();
    if let Some(most @ 2..) = monster.most_actions {
        heading += &format!(", up to {most} in a turn");
    }
    let columns: &[&str] = match monster.attacks {
        Some(_) if acts_once => &["attack", "chance", "effect"],
        Some(_) => &["attack", "uses per turn", "effect"],
        None => {
            heading += &format!(" (the choice depends on {})", with_menu_labels(&joined(&monster.depends_on)));
            &["attack", "effect"]
        }
    };
    text.table(&heading, columns, monster.moves.iter().map(row).collect());
}
