//! What a page can be about, and finding it from what a person typed.

use std::fmt;

use serde::Serialize;

use crate::games::lufia2::Lufia2;
use crate::table::nearest;
use crate::{Error, Result, number};

/// No name is near this long. What is past it would only slow the search and swell the message.
const LONGEST_TEXT: usize = 80;
/// A shorter text is near too many names to be taken for one.
const SHORTEST_GUESS: usize = 4;

/// The kinds of subject.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A row of `monsters`.
    Monster,
    /// A row of `items`.
    Item,
    /// A row of `spells`.
    Spell,
    /// A row of `maps`.
    Map,
}

/// A monster, an item, a spell or a map. It is displayed as `item:2 (Potion)`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Subject {
    /// Which of them it is.
    pub kind: Kind,
    /// Its id.
    pub id: u16,
    /// Its name; for a map, its label.
    pub name: String,
}

pub(super) struct Found<'a> {
    pub subject: &'a Subject,
    pub is_by_id: bool,
    pub is_guess: bool,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Monster, Self::Item, Self::Spell, Self::Map];
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{} ({})", self.kind, self.id, self.name)
    }
}

impl Subject {
    pub(super) fn all(game: &Lufia2) -> Vec<Self> {
        let lists = [game.monster_names(), game.item_names(), game.spell_names(), game.map_labels()];
        let rows =
            Kind::ALL.into_iter().zip(lists).flat_map(|(kind, rows)| rows.into_iter().map(move |row| (kind, row)));
        rows.map(|(kind, row)| Self { kind, id: row.id, name: row.name }).collect()
    }

    pub(super) fn has_name_of(&self, other: &Self) -> bool {
        letters(&self.name).eq(letters(&other.name))
    }
}

/// What counts in a name: letter case, spaces and marks do not.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|character| character.is_alphanumeric()).map(|character| character.to_ascii_lowercase())
}

pub(super) fn find<'a>(subjects: &'a [Subject], text: &str) -> Result<Found<'a>> {
    let (kind, wanted) = split_kind(&text[..text.floor_char_boundary(LONGEST_TEXT)]);
    let choices: Vec<&Subject> = subjects.iter().filter(|it| kind.is_none_or(|kind| it.kind == kind)).collect();
    let unknown = |shared, candidates| {
        let kind = kind.map_or_else(|| "monster, item, spell or map".to_owned(), |kind| kind.to_string());
        Error::Name { kind, name: wanted.to_owned(), shared, candidates }
    };
    if let Ok(id) = number::parse::<u16>(wanted) {
        return match Vec::from_iter(choices.iter().filter(|it| it.id == id))[..] {
            [subject] => Ok(Found { subject, is_by_id: true, is_guess: false }),
            [] => Err(unknown(false, Vec::from_iter(ids_in_use(&choices)))),
            ref several => Err(unknown(true, several.iter().map(ToString::to_string).collect())),
        };
    }
    if let Some(subject) = named(&choices, wanted) {
        return Ok(Found { subject, is_by_id: false, is_guess: false });
    }
    let guessed = guess(&choices, wanted).map(|subject| Found { subject, is_by_id: false, is_guess: true });
    guessed.ok_or_else(|| {
        unknown(false, nearest(&choices, wanted, |it| &it.name).iter().map(ToString::to_string).collect())
    })
}

fn split_kind(text: &str) -> (Option<Kind>, &str) {
    let kind_called =
        |word: &str| Kind::ALL.into_iter().find(|kind| word.trim().eq_ignore_ascii_case(&kind.to_string()));
    match text.split_once(':') {
        Some((word, name)) if let Some(kind) = kind_called(word) => (Some(kind), name.trim()),
        _ => (None, text.trim()),
    }
}

fn ids_in_use(choices: &[&Subject]) -> Option<String> {
    Some(format!("the ids in use, up to {}", choices.iter().map(|it| it.id).max()?))
}

/// The first subject with this name. One that is spelt just so comes before one whose spaces or marks differ.
fn named<'a>(choices: &[&'a Subject], wanted: &str) -> Option<&'a Subject> {
    let has_letters = letters(wanted).next().is_some();
    let exact = choices.iter().find(|it| !wanted.is_empty() && it.name.trim().eq_ignore_ascii_case(wanted));
    exact.or_else(|| choices.iter().find(|it| has_letters && letters(&it.name).eq(letters(wanted)))).copied()
}

/// The subject whose name is nearest to `wanted` by a slip or two, or else holds it, unless another name does as well.
fn guess<'a>(choices: &[&'a Subject], wanted: &str) -> Option<&'a Subject> {
    let wanted = Some(String::from_iter(letters(wanted))).filter(|wanted| wanted.len() >= SHORTEST_GUESS)?;
    let most_slips = if wanted.len() < 8 { 1 } else { 2 };
    let distance = |subject: &Subject| {
        let name = String::from_iter(letters(&subject.name));
        let slips = (name.len().abs_diff(wanted.len()) <= most_slips).then(|| strsim::osa_distance(&name, &wanted));
        slips.filter(|&slips| slips <= most_slips).or_else(|| name.contains(&wanted).then_some(most_slips + 1))
    };
    let near: Vec<(usize, &Subject)> = choices.iter().filter_map(|&it| Some((distance(it)?, it))).collect();
    let &(least, best) = near.iter().min_by_key(|(distance, _)| *distance)?;
    near.iter().all(|&(distance, other)| distance > least || other.has_name_of(best)).then_some(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Result<(String, bool), String> {
        let names =
            [(Kind::Monster, "Gold Dragon"), (Kind::Monster, "Bat"), (Kind::Item, "Hi-Potion"), (Kind::Item, "Bat")];
        let more = [(Kind::Item, "Gold eye"), (Kind::Spell, "Fire"), (Kind::Map, "[Mire]")];
        let subjects =
            (0..).zip(names.iter().chain(&more)).map(|(id, &(kind, name))| Subject { kind, id, name: name.into() });
        let subjects: Vec<Subject> = subjects.collect();
        find(&subjects, text)
            .map(|found| (found.subject.to_string(), found.is_guess))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn a_name_is_found_whatever_its_case_spaces_and_marks() {
        for (text, expected) in
            [(" hi potion", "item:2 (Hi-Potion)"), ("BAT", "monster:1 (Bat)"), ("Item: bat", "item:3 (Bat)")]
        {
            assert_eq!(found(text), Ok((expected.to_owned(), false)));
        }
        assert_eq!(found("map:$6").unwrap().0, "map:6 ([Mire])");
    }

    #[test]
    fn a_slip_or_a_part_is_taken_for_the_only_name_that_fits() {
        for text in ["Glod Dragn", "gold dragoon", "dragon"] {
            assert_eq!(found(text), Ok(("monster:0 (Gold Dragon)".to_owned(), true)));
        }
        for text in ["Dire", "gold", "Bag", "", "?", "spell:Gold eye", "item:0"] {
            assert!(found(text).unwrap_err().contains("is not known; choose from"), "{text}");
        }
    }
}
