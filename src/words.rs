//! Counts, chances and lists as sentences have them.

use std::fmt::Display;

/// Such as `1 chest` or `3 enemies`.
pub fn counted(count: impl Display, noun: &str) -> String {
    match (count.to_string(), noun.strip_suffix('y')) {
        (count, _) if count == "1" => format!("1 {noun}"),
        (count, Some(stem)) if !stem.ends_with(['a', 'e', 'o']) => format!("{count} {stem}ies"),
        (count, _) => format!("{count} {noun}s"),
    }
}

/// A chance as a percentage, with more digits for a rare one so that it does not read as 0.
pub fn percent(chance: f64) -> String {
    let digits = if chance == 0.0 || chance >= 0.001 { 2 } else { 4 };
    format!("{:.digits$}%", chance * 100.0)
}

/// Such as `a, b, c`.
pub fn joined(parts: impl IntoIterator<Item = impl Display>) -> String {
    Vec::from_iter(parts.into_iter().map(|part| part.to_string())).join(", ")
}

/// Such as `a, b and c`.
pub fn listed(parts: impl IntoIterator<Item = impl Display>) -> String {
    match Vec::from_iter(parts).split_last() {
        Some((last, earlier @ [_, ..])) => format!("{} and {last}", joined(earlier)),
        only => joined(only.map(|(last, _)| last)),
    }
}

/// Rising numbers with their runs shortened, such as `1-5, 8, 9`.
pub fn ranges(numbers: impl IntoIterator<Item = impl Into<u32>>) -> String {
    let numbers = Vec::from_iter(numbers.into_iter().map(Into::into));
    joined(numbers.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        _ => joined(run),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_is_singular() {
        let found = [(0, "chest"), (1, "enemy"), (2, "enemy"), (11, "key")].map(|(count, noun)| counted(count, noun));
        assert_eq!(found, ["0 chests", "1 enemy", "2 enemies", "11 keys"]);
    }

    #[test]
    fn the_last_of_a_list_follows_an_and() {
        assert_eq!([0, 1, 2, 3].map(|last| listed(1..=last)), ["", "1", "1 and 2", "1, 2 and 3"]);
    }

    #[test]
    fn three_neighbours_make_a_range() {
        assert_eq!(ranges([1_u8, 2, 3, 5, 8, 9]), "1-3, 5, 8, 9");
    }
}
