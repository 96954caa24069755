//! The monster, item or spell that a name means.

use super::Descent;
use crate::games::lufia2::cave::{Cave, Visit};
use crate::table::{self, Ref};
use crate::{Error, Result, number};

/// Something to look for in the cave.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A monster.
    Monster(Ref),
    /// An item, in a chest of any kind.
    Item(Ref),
    /// A spell.
    Spell(Ref),
}

/// What a name was taken to mean.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Meaning {
    /// The monster, item or spell.
    pub target: Target,
    /// If others have the same name: which they are, and that the cave does not have them.
    pub note: Option<String>,
}

impl Target {
    pub(super) fn parts(&self) -> (&'static str, &Ref) {
        match self {
            Self::Monster(row) => ("monster", row),
            Self::Item(row) => ("item", row),
            Self::Spell(row) => ("spell", row),
        }
    }

    /// A way to ask for it that nothing else shares.
    fn label(&self) -> String {
        let (kind, row) = self.parts();
        format!("{kind}:{} ({})", row.id, row.name)
    }
}

impl Cave<'_> {
    /// The monster, item or spell with this name or id. `monster:`, `item:` or `spell:` before it says which.
    /// A name that several share means the one that the cave has, if it has only one of them.
    pub fn target(&self, text: &str) -> Result<Target> {
        self.meaning(text).map(|meaning| meaning.target)
    }

    /// The same, with a note if the name is shared.
    pub fn meaning(&self, text: &str) -> Result<Meaning> {
        let kinds = [
            ("monster", self.monsters(), Target::Monster as fn(Ref) -> Target),
            ("item", self.items(), Target::Item),
            ("spell", self.spells(), Target::Spell),
        ];
        if let Some((prefix, name)) = text.split_once(':')
            && let Some(&(kind, rows, target)) = kinds.iter().find(|kind| prefix.trim().eq_ignore_ascii_case(kind.0))
        {
            let namesakes = rows.iter().filter(|row| row.is_called(name)).cloned().map(target).collect();
            return match table::find(kind, rows, name) {
                Ok(row) => Ok(Meaning { target: target(row.clone()), note: None }),
                Err(error) => self.only_one_in_the_cave(name, namesakes).ok_or(error),
            };
        }
        let all: Vec<Target> = kinds.iter().flat_map(|(_, rows, target)| rows.iter().cloned().map(target)).collect();
        let namesakes: Vec<Target> = all.iter().filter(|target| target.parts().1.is_called(text)).cloned().collect();
        let candidates = match &namesakes[..] {
            [only] => return Ok(Meaning { target: only.clone(), note: None }),
            [] => table::nearest(&all, text, |target| &target.parts().1.name).into_iter().map(Target::label).collect(),
            _ => namesakes.iter().map(Target::label).collect(),
        };
        let (kind, shared) = ("monster, item or spell".into(), !namesakes.is_empty());
        self.only_one_in_the_cave(text, namesakes).ok_or(Error::Name { kind, name: text.into(), shared, candidates })
    }

    /// `None` unless it is certain that the cave has one of `namesakes` and no other.
    fn only_one_in_the_cave(&self, name: &str, namesakes: Vec<Target>) -> Option<Meaning> {
        if number::parse::<u16>(name).is_ok() {
            // A monster and an item with the same id have nothing in common.
            return None;
        }
        let descent = Descent::new(Visit::unhindered(self.first_floor()));
        let (mut inside, mut outside) = (Vec::new(), Vec::new());
        for target in namesakes {
            let found = self.whereabouts(&target, &descent).ok()?;
            if found.floors.is_empty() && found.drops?.is_empty() {
                outside.push(target.label());
            } else {
                inside.push(target);
            }
        }
        let [target] = <[Target; 1]>::try_from(inside).ok()?;
        let note = format!("this is {}; the cave does not have {}", target.label(), outside.join(" or "));
        Some(Meaning { target, note: Some(note) })
    }
}
