//! References between rows.

use std::fmt;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::io::yaml;
use crate::{number, words};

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

#[doc(hidden)]
impl Ref {
    /// Each name once, in the order in which they first occur.
    pub fn distinct_names<'a>(rows: impl IntoIterator<Item = &'a Self>) -> Vec<String> {
        Self::tally(rows).into_iter().map(|(name, _)| name.to_owned()).collect()
    }

    /// Such as `Goblin x2, Bat`.
    pub fn line_up<'a>(rows: impl IntoIterator<Item = &'a Self>) -> String {
        let group = |(name, count): (&str, usize)| if count == 1 { name.into() } else { format!("{name} x{count}") };
        words::joined(Self::tally(rows).into_iter().map(group))
    }

    fn tally<'a>(rows: impl IntoIterator<Item = &'a Self>) -> Vec<(&'a str, usize)> {
        let mut tally: Vec<(&str, usize)> = Vec::new();
        for row in rows {
            match tally.iter_mut().find(|(name, _)| *name == row.name) {
                Some((_, count)) => *count += 1,
                None => tally.push((&row.name, 1)),
            }
        }
        tally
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
