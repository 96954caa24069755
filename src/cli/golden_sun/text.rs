//! Enemies and formations as people read them.

use romdelve::games::golden_sun::{Member, Unit};

use crate::cli::output;

pub const UNIT_COLUMNS: &[&str] = &["id", "name", "level", "hp", "pp", "attack", "defense", "agility", "power"];

pub fn units(units: &[Unit]) -> String {
    let rows = units.iter().map(|unit| {
        let stats = [unit.level.into(), unit.hp, unit.pp, unit.attack, unit.defense, unit.agility];
        let power = unit.power.map(|power| power.to_string()).join("/");
        [&[unit.id.to_string(), unit.name.clone()][..], &stats.map(|stat| stat.to_string()), &[power]].concat()
    });
    output::table(UNIT_COLUMNS, rows)
}

pub fn state(state: u32) -> (&'static str, String) {
    ("state", format!("{state:#010x}"))
}

pub fn describe(members: &[&Member]) -> String {
    let describe = |Member { enemy, minimum, maximum, .. }: &Member| {
        if maximum > minimum {
            format!("{minimum}-{maximum} {}", enemy.name)
        } else {
            format!("{minimum} {}", enemy.name)
        }
    };
    members.iter().copied().map(describe).collect::<Vec<_>>().join(", ")
}
