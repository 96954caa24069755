//! Comparing what the guide says of one thing in two images, line by line.

use std::collections::{BTreeMap, BTreeSet};

use super::owners::About;
use crate::games::lufia2::effects::{Clause, Clauses};

/// A label, such as `weak to` or an attack's name, and what the guide says under it.
#[derive(PartialEq)]
pub(super) struct Line {
    label: String,
    /// There are several where two attacks have one name.
    texts: Vec<Clauses>,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plain,
    /// Its clauses are the members of a list, which are told as they come and go.
    List,
    /// It is the chance of something that has a line of its own too.
    Chance,
}

impl Line {
    pub fn new(label: &str, text: &Clauses) -> Self {
        Self { label: label.to_owned(), texts: vec![text.clone()], form: Form::Plain }
    }

    pub fn plain(label: &str, text: &str) -> Self {
        Self::new(label, &Clauses(Vec::from_iter((!text.is_empty()).then(|| text.to_owned().into()))))
    }

    pub fn chance(label: &str, text: &str) -> Self {
        Self { form: Form::Chance, ..Self::plain(label, text) }
    }

    /// `None` if it would be empty.
    pub fn list(label: &str, members: impl IntoIterator<Item = String>) -> Option<Self> {
        let members = Vec::from_iter(BTreeSet::from_iter(members).into_iter().map(Clause::from));
        (!members.is_empty()).then(|| Self { form: Form::List, ..Self::new(label, &Clauses(members)) })
    }

    fn text(&self) -> String {
        if self.form == Form::List {
            return Vec::from_iter(self.clauses().map(|member| member.what.as_str())).join(", ");
        }
        self.texts.iter().map(ToString::to_string).collect::<Vec<_>>().join(" / ")
    }

    fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.texts.iter().flat_map(|text| &text.0)
    }
}

/// The phrases for each thing that both sides have, if there are any.
pub(super) fn changes(old: Vec<(About, Vec<Line>)>, new: Vec<(About, Vec<Line>)>) -> Vec<(About, Vec<String>)> {
    let mut old = BTreeMap::from_iter(old);
    let compare = |(about, lines)| {
        Some((about, phrases(&merged(old.remove(&about)?), &merged(lines)))).filter(|(_, phrases)| !phrases.is_empty())
    };
    new.into_iter().filter_map(compare).collect()
}

/// Each label once, with all that is said under it.
fn merged(lines: Vec<Line>) -> Vec<Line> {
    let mut merged: Vec<Line> = Vec::new();
    for line in lines {
        match merged.iter_mut().find(|known| known.label == line.label) {
            Some(known) if line.texts.iter().all(|text| known.texts.contains(text)) => {}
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
        let is_its_old_name =
            |&other: &&Line| line.form != Form::List && Some(other) == old.get(index) && other.texts == line.texts;
        if let Some(earlier) = old.iter().find(|other| has_label_of(line, other)) {
            let is_changed = !earlier.text().eq_ignore_ascii_case(&line.text());
            phrases
                .extend(is_changed.then(|| from_to(earlier, line)).flatten().map(|it| format!("{}: {it}", line.label)));
        } else if let Some(renamed) = gone.iter().position(is_its_old_name) {
            let earlier = gone.remove(renamed);
            phrases.extend((line.form != Form::Chance).then(|| format!("{} → {}", earlier.label, line.label)));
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
    (line.form != Form::Chance).then(|| format!("{sign}{}{colon}{text}", line.label))
}

/// Only the clauses that differ, such as `power 50 → 75`.
fn from_to(old: &Line, new: &Line) -> Option<String> {
    let only_in = |line: &Line, other: &Line| -> Vec<Clause> {
        line.clauses().filter(|clause| !other.clauses().any(|it| it == *clause)).cloned().collect()
    };
    let (form, mut old, mut new) = (new.form, only_in(old, new), only_in(new, old));
    if form == Form::List {
        let signed =
            |sign, members: Vec<Clause>| members.into_iter().map(move |member| format!("{sign}{}", member.what));
        return Some(Vec::from_iter(signed('+', new).chain(signed('−', old))).join(", "))
            .filter(|text| !text.is_empty());
    }
    if let ([Clause { what, power: Some(before) }, ..], [Clause { what: same, power: Some(after) }, ..]) =
        (&old[..], &new[..])
        && what == same
    {
        (old[0], new[0]) = (format!("power {before}").into(), after.clone().into());
    }
    let [old, new] =
        [old, new].map(|clauses| if clauses.is_empty() { "nothing".to_owned() } else { Clauses(clauses).to_string() });
    Some(format!("{old} → {new}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_matched_by_their_labels() {
        let line = Line::plain;
        let chance = Line::chance("chance of flee", "9%");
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
        assert_eq!(from_to(&hail("50"), &hail("75")).unwrap(), "power 50 → 75");
        let cure = ("cures sleep", None);
        assert_eq!(from_to(&line(&[cure]), &line(&[cure, ("casts Hail", None)])).unwrap(), "nothing → casts Hail");
        let immune = |to: &[&str]| Line::list("immune to", to.iter().map(|&it| it.to_owned())).unwrap();
        assert_eq!(
            phrases(&[immune(&["sleep", "ice"])], &[immune(&["ice", "poison"])]),
            ["immune to: +poison, −sleep"]
        );
    }
}
