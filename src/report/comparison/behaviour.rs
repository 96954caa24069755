//! Comparing what scripts do by the words that the guide has for it, since a script's lines mean nothing to a player.

use super::owners::About;
use crate::games::lufia2::tables::ItemUse;
use crate::report::entries::{Entries, ItemEntry, MonsterEntry};
use crate::report::wording::Defence;

const CHANCE_OF: &str = "chance of ";

/// A label, such as `Weak to` or an attack's name, and what the guide says under it.
type Line = (String, String);

/// The phrases for each monster, item and spell that both images have, if there are any.
pub(super) fn changes(old: &Entries, new: &Entries) -> Vec<(About, Vec<String>)> {
    let old = lines_of_each(old);
    let compare = |(about, lines): (About, Vec<Line>)| {
        let (_, earlier) = old.iter().find(|(other, _)| *other == about)?;
        Some((about, phrases(earlier, &lines))).filter(|(_, phrases)| !phrases.is_empty())
    };
    lines_of_each(new).into_iter().filter_map(compare).collect()
}

/// What has a part left out is not compared, since that part would seem to have gone.
fn lines_of_each(entries: &Entries) -> Vec<(About, Vec<Line>)> {
    let monsters = entries.monsters.iter().map(|it| (&it.heading, About::Monster as fn(u16) -> About, monster(it)));
    let items = entries.items.iter().map(|it| (&it.heading, About::Item as _, item(it)));
    let spells =
        entries.spells.iter().map(|it| (&it.heading, About::Spell as _, vec![line("effect", &it.effect_in_words)]));
    let all = monsters.chain(items).chain(spells).filter(|(heading, ..)| !heading.lacks_scripts());
    all.map(|(heading, about, lines)| (about(heading.subject.id), merged(lines))).collect()
}

fn line(label: &str, text: &str) -> Line {
    (label.to_owned(), text.to_owned())
}

fn defence(defence: &Defence) -> Line {
    (defence.label.to_lowercase(), defence.text())
}

fn monster(entry: &MonsterEntry) -> Vec<Line> {
    let mut lines: Vec<Line> = entry.defences.iter().flatten().map(defence).collect();
    for (one, effect) in entry.facts.moves.iter().zip(&entry.effects) {
        lines.push(line(&one.name, effect));
    }
    for attack in entry.facts.attacks.iter().flatten() {
        lines.push((format!("{CHANCE_OF}{}", attack.name), format!("{:.0}%", attack.chance * 100.0)));
    }
    lines
}

fn item(entry: &ItemEntry) -> Vec<Line> {
    let mut lines: Vec<Line> = entry.defences.iter().map(defence).collect();
    for (one, effect) in entry.facts.uses.iter().zip(&entry.effects) {
        lines.push(line(if one.used == ItemUse::Weapon { "as a weapon" } else { "when used" }, effect));
    }
    lines.extend(entry.facts.ip_attack.iter().map(|_| line("IP attack's effect", &entry.ip_effect)));
    lines
}

/// Each label once, with all that is said under it.
fn merged(lines: Vec<Line>) -> Vec<Line> {
    let mut merged: Vec<Line> = Vec::new();
    for (label, text) in lines {
        match merged.iter_mut().find(|(known, _)| *known == label) {
            Some((_, known)) if known.contains(&text) => {}
            Some((_, known)) => *known = format!("{known} / {text}"),
            None => merged.push((label, text)),
        }
    }
    merged
}

/// A change of letter case is none.
fn phrases(old: &[Line], new: &[Line]) -> Vec<String> {
    let lacks = |lines: &[Line], label: &str| !lines.iter().any(|(other, _)| other.eq_ignore_ascii_case(label));
    let mut gone: Vec<&Line> = old.iter().filter(|(label, _)| lacks(new, label)).collect();
    let mut phrases = Vec::new();
    for (index, line @ (label, text)) in new.iter().enumerate() {
        if let Some((_, earlier)) = old.iter().find(|(other, _)| other.eq_ignore_ascii_case(label)) {
            phrases
                .extend((!earlier.eq_ignore_ascii_case(text)).then(|| format!("{label}: {}", from_to(earlier, text))));
        } else if let Some(renamed) = gone.iter().position(|&it| Some(it) == old.get(index) && it.1 == *text) {
            let (earlier, _) = gone.remove(renamed);
            phrases.extend((!label.starts_with(CHANCE_OF)).then(|| format!("{earlier} → {label}")));
        } else {
            phrases.extend(alone('+', line));
        }
    }
    phrases.extend(gone.into_iter().filter_map(|line| alone('−', line)));
    phrases
}

/// A line that came or went. The chance of such an attack would only say so again.
fn alone(sign: char, (label, text): &Line) -> Option<String> {
    let colon = if text.is_empty() { "" } else { ": " };
    (!label.starts_with(CHANCE_OF)).then(|| format!("{sign}{label}{colon}{text}"))
}

/// Only the clauses that differ, such as `power 50 → 75`.
fn from_to(old: &str, new: &str) -> String {
    let only_in = |text: &str, other: &str| {
        let clauses = Vec::from_iter(text.split("; ").filter(|clause| !other.split("; ").any(|it| it == *clause)));
        Some(clauses.join("; ")).filter(|it| !it.is_empty()).unwrap_or_else(|| "nothing".to_owned())
    };
    let (old, new) = (only_in(old, new), only_in(new, old));
    match (old.split_once(", power "), new.split_once(", power ")) {
        (Some((kind, old)), Some((same, new))) if kind == same => format!("power {old} → {new}"),
        _ => format!("{old} → {new}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_matched_by_their_labels() {
        let old =
            [line("weak to", "fire"), line("Spore cloud", "slow"), line("flee", ""), line("chance of flee", "9%")];
        let new = [line("weak to", "ice"), line("Spore Cloud", "slow"), line("Bite", "quick")];
        assert_eq!(phrases(&old, &new), ["weak to: fire → ice", "+Bite: quick", "−flee"]);
        assert_eq!(phrases(&[line("Nip", "quick")], &[line("Bite", "quick")]), ["Nip → Bite"]);
    }

    #[test]
    fn what_both_sides_say_is_not_repeated() {
        assert_eq!(from_to("ice damage, power 50; on one foe", "ice damage, power 75; on one foe"), "power 50 → 75");
        assert_eq!(from_to("cures sleep", "cures sleep; casts Hail"), "nothing → casts Hail");
    }
}
