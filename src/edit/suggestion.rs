//! Saying what may have been meant by a key, a table or a flag that is not known.

use super::value::quoted;
use crate::table::nearest;
use crate::yaml;

pub(super) const SPACE_AFTER_COLON: &str = "put a space after the colon";
/// One slip in three letters is still a misspelling. More is another word.
const LEAST_LIKENESS: f64 = 0.66;
const SHORTEST_ABBREVIATION: usize = 3;
/// No key is near this long, so the rest is neither compared nor shown.
pub(super) const LONGEST_KEY: usize = 80;

/// Says that `found` is not one of the `known` keys, tables or flags, and what may have been meant.
pub(crate) fn unknown(what: &str, found: &str, known: &[&str]) -> String {
    message(what, found, known, meant(found, known))
}

/// As [`unknown`] for the key or the column of a field, which may have been called by its label in the game's menus.
pub(super) fn unknown_field(what: &str, found: &str, known: &[&str], menu_labels: &[(&str, &str)]) -> String {
    let labelled = menu_labels.iter().find(|(label, _)| label.eq_ignore_ascii_case(found));
    message(what, found, known, meant(labelled.map_or(found, |(_, key)| key), known))
}

fn message(what: &str, found: &str, known: &[&str], meant: Option<&str>) -> String {
    if let Some(key) = found.strip_prefix(yaml::REPEATED) {
        return format!("duplicate key {}; keep one", quoted(key));
    }
    let advice = match meant {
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
    let found = found[..found.floor_char_boundary(LONGEST_KEY)].to_lowercase();
    let is_near = |name: &&str| {
        let name = name.to_lowercase();
        strsim::normalized_damerau_levenshtein(&name, &found) >= LEAST_LIKENESS || abbreviates(&found, &name)
    };
    nearest(known, &found, |name| name).into_iter().copied().find(is_near)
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
}
