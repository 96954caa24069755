//! Comparing what scripts do by the words that the guide has for it, since a script's lines mean nothing to a player.

use super::owners::About;
use crate::games::lufia2::effects::{Clause, Clauses, ItemUse};
use crate::games::lufia2::guide::entries::{Entries, ItemEntry, MonsterEntry};
use crate::games::lufia2::guide::wording::Defence;

/// A label, such as `weak to` or an attack's name, and what the guide says under it.
#[derive(PartialEq)]
struct Line {
    label: String,
    /// There are several where two attacks have one name.
    texts: Vec<Clauses>,
    /// Whether it is the chance of an attack, which has a line of its own too.
    is_chance: bool,
}

impl Line {
    fn new(label: &str, text: &Clauses) -> Self {
        Self { label: label.to_owned(), texts: vec![text.clone()], is_chance: false }
    }

    fn plain(label: &str, text: &str) -> Self {
        Self::new(label, &Clauses(Vec::from_iter((!text.is_empty()).then(|| text.to_owned().into()))))
    }

    fn text(&self) -> String {
        self.texts.iter().map(ToString::to_string).collect::<Vec<_>>().join(" / ")
    }

    fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.texts.iter().flat_map(|text| &text.0)
    }
}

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
    let spells = entries
        .spells
        .iter()
        .map(|it| (&it.heading, About::Spell as _, vec![Line::new("effect", &it.effect_in_words)]));
    let all = monsters.chain(items).chain(spells).filter(|(heading, ..)| !heading.lacks_scripts());
    all.map(|(heading, about, lines)| (about(heading.subject.id), merged(lines))).collect()
}

fn defence(defence: &Defence) -> Line {
    Line::plain(&defence.label.to_lowercase(), &defence.text())
}

fn monster(entry: &MonsterEntry) -> Vec<Line> {
    let mut lines: Vec<Line> = entry.defences.iter().flatten().map(defence).collect();
    for (one, effect) in entry.facts.moves.iter().zip(&entry.effects) {
        lines.push(Line::new(&one.name, effect));
    }
    for attack in entry.facts.attacks.iter().flatten() {
        let (label, chance) = (format!("chance of {}", attack.name), format!("{:.0}%", attack.chance * 100.0));
        lines.push(Line { is_chance: true, ..Line::plain(&label, &chance) });
    }
    lines
}

fn item(entry: &ItemEntry) -> Vec<Line> {
    let mut lines: Vec<Line> = entry.defences.iter().map(defence).collect();
    for (one, effect) in entry.facts.uses.iter().zip(&entry.effects) {
        lines.push(Line::new(if one.used == ItemUse::Weapon { "as a weapon" } else { "when used" }, effect));
    }
    lines.extend(entry.facts.ip_attack.iter().map(|_| Line::new("IP attack's effect", &entry.ip_effect)));
    lines
}

/// Each label once, with all that is said under it.
fn merged(lines: Vec<Line>) -> Vec<Line> {
    let mut merged: Vec<Line> = Vec::new();
    for line in lines {
        match merged.iter_mut().find(|known| known.label == line.label) {
            Some(known) if known.text().contains(&line.text()) => {}
            Some(known) => known.texts.extend(line.texts),
            None => merged.push(line),
        }
    }
    merged
}

/// A change of letter case is none.
fn phrases(old: &[Line], new: &[Line]) -> Vec<String> {
    let has_label_of = |line: &Line, other: &Line| line.label.eq_ignore_ascii_case(&other.label);
    let mut gone: Vec<&Line> = old.iter().filter(|line| !new.iter().any(|other| has_label_of(line, other))).collect();
    let mut phrases = Vec::new();
    for (index, line) in new.iter().enumerate() {
        let is_its_old_name = |&other: &&Line| Some(other) == old.get(index) && other.texts == line.texts;
        if let Some(earlier) = old.iter().find(|other| has_label_of(line, other)) {
            if !earlier.text().eq_ignore_ascii_case(&line.text()) {
                phrases.push(format!("{}: {}", line.label, from_to(earlier, line)));
            }
        } else if let Some(renamed) = gone.iter().position(is_its_old_name) {
            let earlier = gone.remove(renamed);
            phrases.extend((!line.is_chance).then(|| format!("{} → {}", earlier.label, line.label)));
        } else {
            phrases.extend(alone('+', line));
        }
    }
    phrases.extend(gone.into_iter().filter_map(|line| alone('−', line)));
    phrases
}

/// A line that came or went. The chance of such an attack would only say so again.
fn alone(sign: char, line: &Line) -> Option<String> {
    let text = line.text();
    let colon = if text.is_empty() { "" } else { ": " };
    (!line.is_chance).then(|| format!("{sign}{}{colon}{text}", line.label))
}

/// Only the clauses that differ, such as `power 50 → 75`.
fn from_to(old: &Line, new: &Line) -> String {
    let only_in = |line: &Line, other: &Line| -> Vec<Clause> {
        line.clauses().filter(|clause| !other.clauses().any(|it| it == *clause)).cloned().collect()
    };
    let (mut old, mut new) = (only_in(old, new), only_in(new, old));
    if let ([Clause { what, power: Some(before) }, ..], [Clause { what: same, power: Some(after) }, ..]) =
        (&old[..], &new[..])
        && what == same
    {
        (old[0], new[0]) = (format!("power {before}").into(), after.clone().into());
    }
    let [old, new] =
        [old, new].map(|clauses| if clauses.is_empty() { "nothing".to_owned() } else { Clauses(clauses).to_string() });
    format!("{old} → {new}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_matched_by_their_labels() {
        let line = Line::plain;
        let chance = Line { is_chance: true, ..line("chance of flee", "9%") };
        let old = [line("weak to", "fire"), line("Spore cloud", "slow"), line("flee", ""), chance];
        let new = [line("weak to", "ice"), line("Spore Cloud", "slow"), line("Bite", "quick")];
        assert_eq!(phrases(&old, &new), ["weak to: fire → ice", "+Bite: quick", "−flee"]);
        assert_eq!(phrases(&[line("Nip", "quick")], &[line("Bite", "quick")]), ["Nip → Bite"]);
    }

    #[test]
    fn what_both_sides_say_is_not_repeated() {
        let line = |clauses: &[(&str, Option<&str>)]| {
            let clause =
                |&(what, power): &(&str, Option<&str>)| Clause { what: what.into(), power: power.map(Into::into) };
            Line::new("", &Clauses(clauses.iter().map(clause).collect()))
        };
        let hail = |power| line(&[("ice damage", Some(power)), ("on one foe", None)]);
        assert_eq!(from_to(&hail("50"), &hail("75")), "power 50 → 75");
        let cure = ("cures sleep", None);
        assert_eq!(from_to(&line(&[cure]), &line(&[cure, ("casts Hail", None)])), "nothing → casts Hail");
    }
}
