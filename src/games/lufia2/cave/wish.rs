//! Reading what a floor should have, from a term such as `item:108` or from a player's own words.

use serde::Serialize;

use super::feature::PLAIN;
use super::{Cave, Feature, Spot, Target};
use crate::table::finder::{self, Match, Spelling};
use crate::words::counted;
use crate::{Error, Result, number};

/// How the features that take an argument are written.
const WITH_ARGUMENT: [&str; 8] =
    ["item:NAME", "spell:NAME", "monster:NAME", "formation:ID", "start:X/Y", "stairs:X/Y", "chests:N", "enemies:N"];
/// What people call the others. The first of each is how it is said back to them.
const PHRASES: [(Feature, &[&str]); 5] = [
    (Feature::Blue, &["blue chest", "blue", "blue item", "blue box"]),
    (Feature::Iris, &["Iris treasure", "iris", "iris item", "iris chest"]),
    (Feature::Providence, &["Providence"]),
    (Feature::HealingTile, &["healing tile", "healing", "heal tile", "healing spot"]),
    (Feature::UnreachableStairs, &["unreachable stairs", "cut-off stairs"]),
];
/// The words that may stand before a wish, and add nothing to it.
const FILLERS: [&str; 17] = [
    "i", "i'd", "want", "need", "like", "would", "give", "me", "find", "get", "a", "an", "the", "some", "any", "floor",
    "with",
];
const NUMERALS: [&str; 9] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
const MOST_WISHES: usize = 32;

/// One thing that a floor should have.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Wish {
    /// How [`Cave::feature`] reads it.
    pub term: String,
    /// The same for a person.
    pub words: String,
}

impl Cave<'_> {
    /// Reads `iris`, `blue`, `providence`, `healing-tile`, `unreachable-stairs`, `item:NAME`, `spell:NAME`,
    /// `monster:NAME`, `formation:ID`, `start:X/Y`, `stairs:X/Y`, `chests:N` or `enemies:N`. It also takes a name
    /// alone, and such words as `blue chest`.
    pub fn feature(&self, text: &str) -> Result<Feature> {
        let Some((word, argument)) = text.split_once(':') else { return self.feature_called(text.trim()) };
        match word.trim().to_lowercase().as_str() {
            "item" | "spell" | "monster" => self.target(text).map(Feature::from),
            "formation" => {
                let id = number::parse(argument)?;
                self.check_formation(id).map(|()| Feature::Formation(id))
            }
            "start" => spot(argument).map(Feature::Start),
            "stairs" => spot(argument).map(Feature::Stairs),
            "chests" => number::parse(argument).map(Feature::Chests),
            "enemies" => number::parse(argument).map(Feature::Enemies),
            _ => Err(unknown(text, PLAIN.iter().map(|(name, _)| *name).chain(WITH_ARGUMENT))),
        }
    }

    fn feature_called(&self, name: &str) -> Result<Feature> {
        let is_it = |phrase: &&str| [name, singular(name)].iter().any(|name| finder::is_same_name(phrase, name));
        if let Some(&(feature, _)) = PHRASES.iter().find(|(_, phrases)| phrases.iter().any(is_it)) {
            return Ok(feature);
        }
        let targets = self.targets();
        let found =
            |name| finder::search("", &targets, name, Spelling::Forgiving).ok().filter(|it| it.by == Match::Name);
        if let Some(found) = found(name).or_else(|| found(singular(name))) {
            return self.target(&found.rows[0].parts().1.name).map(Feature::from);
        }
        let names = targets.iter().map(|target| target.parts().1.name.as_str());
        let mut all = Vec::from_iter(PHRASES.iter().map(|(_, phrases)| phrases[0]).chain(names));
        all.sort_unstable();
        all.dedup();
        let near = finder::likely(&all, name);
        Err(unknown(name, if near.is_empty() { Vec::from(PLAIN.map(|(term, _)| term)) } else { near }.into_iter()))
    }

    /// Reads a list such as `two blue chests and a Gades blade`, or `blue,item:108`. What is wanted twice is there twice.
    pub fn features(&self, text: &str) -> Result<Vec<Feature>> {
        let mut features = Vec::new();
        for part in text.split([',', ';']).filter(|part| !part.trim().is_empty()) {
            // A name may itself begin with a number, or have an "and" in it.
            match self.feature(part) {
                Ok(feature) => features.push(feature),
                Err(_) => {
                    let words = Vec::from_iter(part.split_whitespace());
                    for phrase in words.split(|word| word.eq_ignore_ascii_case("and")).filter(|it| !it.is_empty()) {
                        features.extend(self.counted_features(phrase)?);
                    }
                }
            }
            super::check_range("the number of wishes", features.len(), 0, MOST_WISHES)?;
        }
        Ok(features)
    }

    /// The same, each with its term and its words.
    #[doc(hidden)]
    pub fn wishes(&self, text: &str) -> Result<Vec<Wish>> {
        Ok(self.features(text)?.into_iter().map(|feature| self.wish_for(feature)).collect())
    }

    fn counted_features(&self, words: &[&str]) -> Result<Vec<Feature>> {
        let fillers = words.iter().take_while(|word| FILLERS.contains(&word.to_lowercase().as_str())).count();
        let words = &words[fillers.min(words.len() - 1)..];
        let numeral = NUMERALS.iter().position(|it| it.eq_ignore_ascii_case(words[0])).map(|count| count as u8);
        let count = numeral.or(words[0].parse().ok()).filter(|_| words.len() > 1);
        let thing = words[usize::from(count.is_some())..].join(" ");
        Ok(match (count, thing.to_lowercase().as_str()) {
            (Some(count), "chest" | "chests") => vec![Feature::Chests(count)],
            (Some(count), "enemy" | "enemies") => vec![Feature::Enemies(count)],
            (Some(0), _) => return Err(Error::invalid("a wish", "for none", "say only what the floor should have")),
            _ => vec![self.feature(&thing)?; count.unwrap_or(1).into()],
        })
    }

    fn wish_for(&self, feature: Feature) -> Wish {
        let named = |kind: &str, id: u16| {
            let target = self.targets().into_iter().find(|target| Feature::from(target.clone()) == feature);
            (
                format!("{kind}:{id}"),
                target.as_ref().map(Target::parts).map(|(_, row)| row.name.clone()).unwrap_or_default(),
            )
        };
        let (term, words) = match feature {
            Feature::Item(id) => named("item", id),
            Feature::Spell(id) => named("spell", id),
            Feature::Monster(id) => named("monster", id),
            Feature::Formation(id) => (format!("formation:{id}"), format!("formation {id}")),
            Feature::Start(Spot { x, y }) => (format!("start:{x}/{y}"), format!("the start at {x},{y}")),
            Feature::Stairs(Spot { x, y }) => (format!("stairs:{x}/{y}"), format!("the stairs at {x},{y}")),
            Feature::Chests(count) => (format!("chests:{count}"), format!("exactly {}", counted(count, "chest"))),
            Feature::Enemies(count) => (format!("enemies:{count}"), format!("exactly {}", counted(count, "enemy"))),
            _ => (
                PLAIN.iter().filter(|(_, it)| *it == feature).map(|(term, _)| *term).collect(),
                PHRASES.iter().filter(|(it, _)| *it == feature).map(|(_, phrases)| phrases[0]).collect(),
            ),
        };
        Wish { term, words }
    }
}

fn singular(name: &str) -> &str {
    name.strip_suffix(['s', 'S']).unwrap_or(name)
}

fn unknown<'a>(text: &str, candidates: impl Iterator<Item = &'a str>) -> Error {
    let candidates = candidates.map(str::to_owned).collect();
    Error::Name { kind: "wish".into(), name: text.trim().into(), shared: false, candidates }
}

fn spot(text: &str) -> Result<Spot> {
    let Some((x, y)) = text.split_once('/') else {
        return Err(Error::invalid("place", format!("{text:?}"), "write it as X/Y, such as 8/69"));
    };
    Ok(Spot { x: number::parse(x)?, y: number::parse(y)? })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::lufia2::Lufia2;

    #[test]
    fn a_players_words_become_terms_and_a_slip_gets_a_suggestion() {
        let game = Lufia2::demo().unwrap();
        let cave = Cave::new(&game);
        let terms = |text| cave.wishes(text).map(|all| Vec::from_iter(all.into_iter().map(|it| it.term)).join(","));
        for (typed, meant) in [
            ("I want two blue chests and an Iris treasure", "blue,blue,iris"),
            ("Healing Tile; the sunblade", "healing-tile,item:46"),
            ("3 chests, no enemies, 2 Dew Slimes", "chests:3,enemies:0,monster:0,monster:0"),
            ("item:46 and 2 monster:0", "item:46,monster:0,monster:0"),
            ("unreachable_stairs,spell:Kindle,start:8/69,", "unreachable-stairs,spell:0,start:8/69"),
        ] {
            assert_eq!(terms(typed).unwrap(), meant);
            assert_eq!(terms(meant).unwrap(), meant);
        }
        assert!(terms("a Sun blad").unwrap_err().to_string().contains("choose from: Sun blade"));
        for refused in ["no blue chest", "46", "the", "200 blue chests"] {
            assert!(terms(refused).is_err(), "{refused}");
        }
    }
}
