//! Laying out a page, and the phrases that several kinds of page share.

use std::fmt::Display;

use romdelve::games::lufia2::almanac::{CaveChance, Habitat, SetBattle};
use romdelve::games::lufia2::cave::floors_in_words;
use romdelve::games::lufia2::tables::Protection;
use romdelve::table::Ref;

use crate::cli::output::{self, percent};

/// A label and its value. A line whose value is empty is not shown.
pub type Line = (&'static str, String);

/// Paragraphs, with an empty line between them.
pub struct Text(Vec<String>);

impl Text {
    pub fn titled(title: String) -> Self {
        Self(vec![title + "\n"])
    }

    /// Adds `body`, unless it is empty, under any `heading`.
    pub fn paragraph(&mut self, heading: &str, body: &str) {
        if body.is_empty() {
            return;
        }
        let (heading, indent) = if heading.is_empty() { (String::new(), "") } else { (format!("{heading}\n"), "  ") };
        let lines: String = body.lines().map(|line| format!("{indent}{line}\n")).collect();
        self.0.push(heading + &lines);
    }

    /// Adds labelled values. A label is shown once for all its lines.
    pub fn section(&mut self, heading: &str, mut lines: Vec<Line>) {
        lines.retain(|(_, value)| !value.is_empty());
        for same in lines.chunk_by_mut(|a, b| a.0 == b.0) {
            same[1..].iter_mut().for_each(|(label, _)| *label = "");
        }
        self.paragraph(heading, &output::fields(&lines));
    }

    /// Adds a section that says so if it has nothing.
    pub fn places(&mut self, heading: &str, lines: Vec<Line>) {
        if lines.iter().all(|(_, value)| value.is_empty()) {
            return self.paragraph(heading, "nowhere that romdelve can read");
        }
        self.section(heading, lines);
    }

    pub fn table(&mut self, heading: &str, columns: &[&str], rows: Vec<Vec<String>>) {
        if !rows.is_empty() {
            self.paragraph(heading, &output::table(columns, rows));
        }
    }

    pub fn finish(self) -> String {
        self.0.join("\n")
    }
}

pub fn joined(entries: impl IntoIterator<Item = impl Display>) -> String {
    entries.into_iter().map(|entry| entry.to_string()).collect::<Vec<_>>().join(", ")
}

/// The names of `refs`, each once.
pub fn names<'a>(refs: impl IntoIterator<Item = &'a Ref>) -> String {
    let mut names: Vec<&str> = Vec::new();
    for row in refs {
        if !names.contains(&row.name.as_str()) {
            names.push(&row.name);
        }
    }
    joined(names)
}

pub fn map(map: &Ref) -> String {
    format!("{} (map {})", map.name, map.id)
}

pub fn spot(x: Option<u8>, y: Option<u8>) -> String {
    x.zip(y).map(|(x, y)| format!(" at {x},{y}")).unwrap_or_default()
}

/// Such as `floors 3-5, 9: 8.33% to 25.00% for each enemy`.
pub fn cave_floors(floors: &[CaveChance], each: &str) -> String {
    if floors.is_empty() {
        return String::new();
    }
    let numbers: Vec<u8> = floors.iter().map(|floor| floor.floor).collect();
    let chances = || floors.iter().map(|floor| floor.chance);
    let (least, most) = (percent(chances().fold(1.0, f64::min)), percent(chances().fold(0.0, f64::max)));
    let range = if least == most { least } else { format!("{least} to {most}") };
    format!("{}: {range} for {each}", floors_in_words(&numbers))
}

pub fn set_battle(battle: &SetBattle) -> String {
    let bonuses = [(battle.bonus_experience, "EXP"), (battle.bonus_gold, "gold")];
    let bonuses =
        bonuses.iter().filter(|(amount, _)| *amount > 0).map(|(amount, what)| format!("; {amount} more {what}"));
    joined(battle.monsters.iter().map(|monster| &monster.name)) + &bonuses.collect::<String>()
}

pub fn habitat(found: &Habitat, party_size: u8) -> Vec<Line> {
    let mut lines = Vec::new();
    for place in &found.maps {
        lines.push(("Dungeon", format!("{}: {} group(s)", map(&place.map), place.enemies)));
    }
    for battle in &found.set_battles {
        lines.push(("Set battle", format!("{}: {}", joined(battle.maps.iter().map(map)), set_battle(battle))));
    }
    for zone in &found.overworld {
        let near = if zone.near.is_empty() { String::new() } else { format!(", around {}", names(&zone.near)) };
        lines.push(("Overworld", format!("zone {}{near}: {} of battles", zone.zone, percent(zone.chance))));
    }
    for same in found.sea.chunk_by(|a, b| a.chance == b.chance && a.to_level == b.from_level.checked_sub(1)) {
        let highest = same[same.len() - 1].to_level.map_or_else(|| " and up".to_owned(), |level| format!("-{level}"));
        lines.push((
            "Sea",
            format!("hero's level {}{highest}: {} of battles", same[0].from_level, percent(same[0].chance)),
        ));
    }
    let each_enemy = format!("each enemy, with a party of {party_size}");
    lines.extend([("Ancient Cave", cave_floors(&found.cave, &each_enemy)), ("Called by", joined(&found.called_by))]);
    lines
}

pub fn protection(protection: &Protection) -> Vec<Line> {
    let with_factors = |attacks: &[String]| {
        joined(attacks.iter().map(|attack| match protection.factors.get(attack) {
            Some(&factor) if factor > 0.0 => format!("{attack} x{factor}"),
            _ => attack.clone(),
        }))
    };
    vec![
        ("Weak to", with_factors(&protection.weaknesses)),
        ("Resists", with_factors(&protection.resistances)),
        ("Immune to", with_factors(&protection.immunities)),
        ("Absorbs", with_factors(&protection.absorbs)),
        ("Varies for", with_factors(&protection.varies)),
    ]
}

/// The chance of a drop, which a hack's own roll hides.
pub fn drop_chance(chance: Option<f64>) -> String {
    chance.map_or_else(|| "chance not known".to_owned(), percent)
}
