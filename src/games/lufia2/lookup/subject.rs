//! What a page can be about, and finding it from what a person typed.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::table::finder::{self, Match, Named, Spelling};

/// The kinds of subject.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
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
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Subject {
    /// Which of them it is.
    pub kind: Kind,
    /// Its id.
    pub id: u16,
    /// Its name; for a map, its label.
    pub name: String,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Monster, Self::Item, Self::Spell, Self::Map];

    fn word(self) -> &'static str {
        ["monster", "item", "spell", "map"][self as usize]
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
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
        finder::is_same_name(&self.name, &other.name)
    }
}

impl Named for Subject {
    fn kind(&self) -> Option<&str> {
        Some(self.kind.word())
    }

    fn id(&self) -> u16 {
        self.id
    }

    fn name(&self) -> &str {
        &self.name
    }
}

/// The subject that `text` means, and what it was matched by. Of several with one name, the first is taken.
pub(super) fn find<'a>(subjects: &'a [Subject], text: &str) -> Result<(&'a Subject, Match)> {
    let found = finder::search("monster, item, spell or map", subjects, text, Spelling::Forgiving)?;
    Ok((if found.by == Match::Id { found.only()? } else { found.rows[0] }, found.by))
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
            .map(|(subject, by)| (subject.to_string(), by == Match::Guess))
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
