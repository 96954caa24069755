//! Finding a row, a key or a table from what a person typed, and saying what may have been meant.

use std::fmt::Display;

use super::Ref;
use crate::diagnostic::quoted;
use crate::io::yaml;
use crate::{Error, Result, number};

/// No name is near this long. What is past it would only slow the search and swell the message.
const LONGEST_WANTED: usize = 80;
const MOST_SUGGESTIONS: usize = 5;
/// A shorter text is near too many names to be taken for one.
const SHORTEST_GUESS: usize = 4;
/// One slip in three letters is still a misspelling. More is another word.
const LEAST_LIKENESS: f64 = 0.66;
const SHORTEST_ABBREVIATION: usize = 3;
pub(crate) const SPACE_AFTER_COLON: &str = "put a space after the colon";

/// Something that goes by an id and a name. It is displayed in a way that tells it from all others.
pub(crate) trait Named: Display {
    /// The word that may stand before it with a colon, as in `item:2`, where a search covers several tables.
    fn kind(&self) -> Option<&str> {
        None
    }

    fn id(&self) -> u16;

    fn name(&self) -> &str;
}

impl Named for Ref {
    fn id(&self) -> u16 {
        self.id
    }

    fn name(&self) -> &str {
        &self.name
    }
}

/// How closely a name must be typed. Letter case never matters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// For edits and calculations, where a wrong row would go unseen.
    Strict,
    /// For looking something up: spaces and marks do not count, and a slip or a part of the name will do.
    Forgiving,
}

/// What a text was matched by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Match {
    Id,
    Name,
    Guess,
}

/// All that a text fits, which is at least one.
pub(crate) struct Found<'a, T> {
    pub rows: Vec<&'a T>,
    pub by: Match,
    kind: &'a str,
    wanted: String,
}

impl<'a, T: Named> Found<'a, T> {
    /// The row, or an error that lists them if there are several.
    pub fn only(&self) -> Result<&'a T> {
        match self.rows[..] {
            [only] => Ok(only),
            _ => Err(self.error(self.rows.iter().map(ToString::to_string).collect())),
        }
    }

    fn error(&self, candidates: Vec<String>) -> Error {
        Error::Name { kind: self.kind.to_owned(), name: self.wanted.clone(), shared: self.rows.len() > 1, candidates }
    }
}

/// Finds the one row that `wanted` means: an id, or a name in any letter case.
///
/// `kind` says what the rows are, such as `monster`, for the error, which lists the candidates.
pub fn find<'a>(kind: &str, rows: &'a [Ref], wanted: &str) -> Result<&'a Ref> {
    let id = search(kind, rows, wanted, Spelling::Strict)?.only()?.id;
    Ok(rows.iter().find(|row| row.id == id).expect("it was found among them"))
}

/// Those of `choices` that `text` fits best. `kind` says what they are, for the error if there is none.
pub(crate) fn search<'a, T: Named>(
    kind: &'a str,
    choices: &'a [T],
    text: &str,
    spelling: Spelling,
) -> Result<Found<'a, T>> {
    let text = text.trim();
    let (own_kind, wanted) = split_kind(choices, &text[..text.floor_char_boundary(LONGEST_WANTED)]);
    let choices: Vec<&T> = choices.iter().filter(|it| own_kind.is_none() || it.kind() == own_kind).collect();
    let those = |fits: &dyn Fn(&T) -> bool| -> Vec<&T> { choices.iter().copied().filter(|it| fits(it)).collect() };
    let id = number::parse::<u16>(wanted).ok();
    let forgives = spelling == Spelling::Forgiving && id.is_none() && letters(wanted).next().is_some();

    let mut found = Found { rows: Vec::new(), by: Match::Id, kind: own_kind.unwrap_or(kind), wanted: wanted.into() };
    found.rows = those(&|it| Some(it.id()) == id);
    if found.rows.is_empty() && !wanted.is_empty() {
        (found.rows, found.by) = (those(&|it| it.name().trim().eq_ignore_ascii_case(wanted)), Match::Name);
    }
    if found.rows.is_empty() && forgives {
        found.rows = those(&|it| is_same_name(it.name(), wanted));
    }
    if found.rows.is_empty() && forgives {
        (found.rows, found.by) = (guess(&choices, wanted), Match::Guess);
    }
    if !found.rows.is_empty() {
        return Ok(found);
    }
    let ids = || choices.iter().map(|it| it.id());
    Err(found.error(match id.and(ids().min().zip(ids().max())) {
        Some((first, last)) => vec![format!("the ids in use from {first} to {last}")],
        None => nearest(&choices, wanted, |it| it.name()).iter().map(ToString::to_string).collect(),
    }))
}

fn split_kind<'a, 't>(choices: &'a [impl Named], text: &'t str) -> (Option<&'a str>, &'t str) {
    let Some((word, name)) = text.split_once(':') else { return (None, text) };
    match choices.iter().filter_map(Named::kind).find(|kind| kind.eq_ignore_ascii_case(word.trim())) {
        Some(kind) => (Some(kind), name.trim()),
        None => (None, text),
    }
}

/// Whether two names differ only in letter case, spaces and marks.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|character| character.is_alphanumeric()).map(|character| character.to_ascii_lowercase())
}

/// Those whose name is nearest to `wanted` by a slip or two, or else holds it; none if another name does as well.
fn guess<'a, T: Named>(choices: &[&'a T], wanted: &str) -> Vec<&'a T> {
    let wanted = String::from_iter(letters(wanted));
    let most_slips = if wanted.len() < 8 { 1 } else { 2 };
    let distance = |choice: &T| {
        let name = String::from_iter(letters(choice.name()));
        let slips = (name.len().abs_diff(wanted.len()) <= most_slips).then(|| strsim::osa_distance(&name, &wanted));
        slips.filter(|&slips| slips <= most_slips).or_else(|| name.contains(&wanted).then_some(most_slips + 1))
    };
    let near: Vec<(usize, &T)> = choices.iter().filter_map(|&it| Some((distance(it)?, it))).collect();
    let least = near.iter().map(|&(distance, _)| distance).min();
    let best: Vec<&T> = near.iter().filter(|(distance, _)| Some(*distance) == least).map(|&(_, it)| it).collect();
    let is_sure = wanted.len() >= SHORTEST_GUESS && best.iter().all(|it| is_same_name(it.name(), best[0].name()));
    if is_sure { best } else { Vec::new() }
}

/// The few `choices` whose names are most like `wanted`, best first.
pub(crate) fn nearest<'a, T>(choices: &'a [T], wanted: &str, name: impl Fn(&T) -> &str) -> Vec<&'a T> {
    let names: Vec<&str> = choices.iter().map(name).collect();
    rank(&names, wanted).into_iter().map(|index| &choices[index]).collect()
}

/// Those of the nearest `names` that are near enough to have been meant.
pub(crate) fn likely<'a>(names: &[&'a str], wanted: &str) -> Vec<&'a str> {
    let plain = wanted[..wanted.floor_char_boundary(LONGEST_WANTED)].to_lowercase();
    let is_near = |name: &&str| {
        let name = name.to_lowercase();
        name.contains(&plain) || strsim::normalized_damerau_levenshtein(&name, &plain) >= LEAST_LIKENESS
    };
    rank(names, wanted).into_iter().map(|index| names[index]).filter(is_near).collect()
}

fn rank(names: &[&str], wanted: &str) -> Vec<usize> {
    let wanted = wanted[..wanted.floor_char_boundary(LONGEST_WANTED)].to_lowercase();
    let likeness = |name: &&str| {
        let name = name.to_lowercase();
        // A name that contains what is wanted comes before any that is only like it.
        f64::from(name.contains(&wanted)) + strsim::normalized_damerau_levenshtein(&name, &wanted)
    };
    let mut ranked: Vec<(usize, f64)> = names.iter().map(likeness).enumerate().collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked.into_iter().take(MOST_SUGGESTIONS).map(|(index, _)| index).collect()
}

/// Says that `found` is not one of the `known` keys, tables or flags, and what may have been meant.
pub(crate) fn unknown(what: &str, found: &str, known: &[&str]) -> String {
    unknown_field(what, found, known, &[])
}

/// As [`unknown`] for a field, which may have been called by its label in the game's menus. `labels` are by key.
pub(crate) fn unknown_field(what: &str, found: &str, known: &[&str], labels: &[(&str, &str)]) -> String {
    if let Some(key) = found.strip_prefix(yaml::REPEATED) {
        return format!("duplicate key {}; keep one", quoted(key));
    }
    let labelled = labels.iter().find(|(_, label)| label.eq_ignore_ascii_case(found));
    let advice = match meant(labelled.map_or(found, |(key, _)| key), known) {
        _ if found == "<<" => "merge keys are not read, so write the fields out".to_owned(),
        _ if found.contains(':') => SPACE_AFTER_COLON.to_owned(),
        _ if found.parse::<u32>().is_ok() => "if it is the end of a number, leave out the comma".to_owned(),
        Some(near) => format!("did you mean \"{near}\"?"),
        None => format!("choose from: {}", known.join(", ")),
    };
    format!("unknown {what} {}; {advice}", quoted(found))
}

/// The one of `known` that `found` misspells or abbreviates.
fn meant<'a>(found: &str, known: &[&'a str]) -> Option<&'a str> {
    let found = found[..found.floor_char_boundary(LONGEST_WANTED)].to_lowercase();
    let is_near = |name: &&str| {
        let name = name.to_lowercase();
        strsim::normalized_damerau_levenshtein(&name, &found) >= LEAST_LIKENESS || abbreviates(&found, &name)
    };
    rank(known, &found).into_iter().map(|index| known[index]).find(is_near)
}

/// Whether `short` begins one of the words of `name`, as `exp` does, or is `name` without vowels, as `lvl` is.
fn abbreviates(short: &str, name: &str) -> bool {
    let mut words = std::iter::once(name).chain(name.split(['_', '.']));
    short.len() >= SHORTEST_ABBREVIATION
        && (words.any(|word| word.starts_with(short)) || name.replace(['a', 'e', 'i', 'o', 'u'], "") == short)
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEYS: [&str; 8] = ["id", "name", "level", "hp", "defense", "experience", "magic_resistance", "price"];

    #[test]
    fn a_slip_or_an_abbreviation_gets_its_key() {
        for (found, key) in [
            ("nmae", "name"),
            ("HP", "hp"),
            ("defence", "defense"),
            ("exp", "experience"),
            ("lvl", "level"),
            ("resistance", "magic_resistance"),
            ("magic resistance", "magic_resistance"),
        ] {
            assert_eq!(meant(found, &KEYS), Some(key));
        }
    }

    #[test]
    fn another_word_gets_no_suggestion() {
        for found in ["damage", "mp", "ip", "e", "ice", "power", "range", ""] {
            assert_eq!(meant(found, &KEYS), None, "{found}");
        }
    }

    fn rows() -> Vec<Ref> {
        vec![Ref::new(0, "Goblin"), Ref::new(1, "Bat"), Ref::new(16, "Bat")]
    }

    #[test]
    fn a_row_is_found_by_id_or_by_name_in_any_case() {
        assert_eq!(find("monster", &rows(), " gOBLIN ").unwrap().id, 0);
        assert_eq!(find("monster", &rows(), "$10").unwrap().id, 16);
    }

    #[test]
    fn a_shared_or_unknown_name_lists_the_candidates() {
        let message = |wanted| find("monster", &rows(), wanted).unwrap_err().to_string();
        assert_eq!(message("bat"), "monster \"bat\" is shared by several; choose from: Bat (1), Bat (16)");
        assert!(message("Goblim").contains("not known; choose from: Goblin (0)"));
        assert!(message("7").contains("from 0 to 16"));
    }
}
