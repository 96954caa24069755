//! References between rows, and finding a row from what a person typed.

use std::fmt;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::{Error, Result, number, yaml};

/// No name is near this long. What is past it would only slow the search and swell the message.
const LONGEST_WANTED: usize = 80;
const MOST_SUGGESTIONS: usize = 5;

/// A reference to a row of another table. The id is the key; the name rides along.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, JsonSchema)]
#[non_exhaustive]
pub struct Ref {
    /// The game's own number for the row.
    pub id: u16,
    /// The row's name.
    pub name: String,
}

impl Ref {
    /// A reference to the row with this id and name.
    pub fn new(id: u16, name: impl Into<String>) -> Self {
        Self { id, name: name.into() }
    }

    /// The reference that `value` is, if it has an id, a name and nothing else.
    pub(crate) fn from_value(value: &Value) -> Option<Self> {
        let fields = value.as_object().filter(|fields| fields.len() == 2)?;
        Some(Self::new(fields.get("id")?.as_u64()?.try_into().ok()?, fields.get("name")?.as_str()?))
    }

    pub(crate) fn to_value(&self) -> Value {
        json!({"id": self.id, "name": self.name})
    }

    /// Whether `name` is the row's name, in any letter case.
    pub(crate) fn has_name(&self, name: &str) -> bool {
        self.name.trim().eq_ignore_ascii_case(name.trim())
    }

    /// Whether `wanted` is the row's id or its name.
    pub(crate) fn is_called(&self, wanted: &str) -> bool {
        number::parse(wanted).is_ok_and(|id: u16| id == self.id) || self.has_name(wanted)
    }
}

impl Serialize for Ref {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            id: u16,
            name: &'a str,
        }
        yaml::inline_map(&Fields { id: self.id, name: &self.name }, serializer)
    }
}

impl fmt::Display for Ref {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.id)
    }
}

/// The row with this id, among `rows` that are in the order of their ids.
pub(crate) fn with_id(rows: &[Ref], id: u16) -> Option<&Ref> {
    rows.binary_search_by_key(&id, |row| row.id).ok().map(|index| &rows[index])
}

/// Finds the one row that `wanted` means: an id, or a name in any letter case.
///
/// `kind` says what the rows are, such as `monster`, for the error, which lists the candidates.
pub fn find<'a>(kind: &str, rows: &'a [Ref], wanted: &str) -> Result<&'a Ref> {
    let wanted = wanted.trim();
    let wanted = &wanted[..wanted.floor_char_boundary(LONGEST_WANTED)];
    let id = number::parse::<u16>(wanted).ok();
    let mut matches: Vec<&Ref> = rows.iter().filter(|row| Some(row.id) == id).collect();
    if matches.is_empty() {
        matches.extend(rows.iter().filter(|row| row.has_name(wanted)));
    }
    let candidates = match (&matches[..], id, rows) {
        ([only], ..) => return Ok(only),
        ([], Some(_), [first, .., last]) => vec![format!("the ids in use from {} to {}", first.id, last.id)],
        ([], ..) => nearest(rows, wanted, |row| &row.name).iter().map(ToString::to_string).collect(),
        _ => matches.iter().map(ToString::to_string).collect(),
    };
    Err(Error::Name { kind: kind.to_owned(), name: wanted.to_owned(), shared: matches.len() > 1, candidates })
}

/// The few `choices` whose names are most like `wanted`, best first.
pub(crate) fn nearest<'a, T>(choices: &'a [T], wanted: &str, name: impl Fn(&T) -> &str) -> Vec<&'a T> {
    let wanted = wanted[..wanted.floor_char_boundary(LONGEST_WANTED)].to_lowercase();
    let likeness = |choice: &T| {
        let name = name(choice).to_lowercase();
        // A name that contains what is wanted comes before any that is only like it.
        f64::from(name.contains(&wanted)) + strsim::normalized_damerau_levenshtein(&name, &wanted)
    };
    let mut ranked: Vec<(f64, &T)> = choices.iter().map(|choice| (likeness(choice), choice)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(MOST_SUGGESTIONS).map(|(_, choice)| choice).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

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
