//! The monster, item or spell that a name means.

use std::fmt;

use super::Descent;
use crate::Result;
use crate::games::lufia2::cave::{Cave, Visit};
use crate::table::Ref;
use crate::table::finder::{self, Match, Named, Spelling};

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
    pub(crate) fn parts(&self) -> (&'static str, &Ref) {
        match self {
            Self::Monster(row) => ("monster", row),
            Self::Item(row) => ("item", row),
            Self::Spell(row) => ("spell", row),
        }
    }
}

/// A way to ask for it that nothing else shares, such as `item:2 (Potion)`.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, row) = self.parts();
        write!(f, "{kind}:{} ({})", row.id, row.name)
    }
}

impl Named for Target {
    fn kind(&self) -> Option<&str> {
        Some(self.parts().0)
    }

    fn id(&self) -> u16 {
        self.parts().1.id
    }

    fn name(&self) -> &str {
        &self.parts().1.name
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
        let all = self.targets();
        let found = finder::search("monster, item or spell", &all, text, Spelling::Strict)?;
        match found.only() {
            Ok(only) => Ok(Meaning { target: only.clone(), note: None }),
            // A monster and an item with the same id have nothing in common.
            Err(shared) if found.by == Match::Id => Err(shared),
            Err(shared) => self.only_one_in_the_cave(&found.rows).ok_or(shared),
        }
    }

    pub(crate) fn targets(&self) -> Vec<Target> {
        let mut all: Vec<Target> = self.monsters().iter().cloned().map(Target::Monster).collect();
        all.extend(self.items().iter().cloned().map(Target::Item));
        all.extend(self.spells().iter().cloned().map(Target::Spell));
        all
    }

    /// `None` unless it is certain that the cave has one of `namesakes` and no other.
    fn only_one_in_the_cave(&self, namesakes: &[&Target]) -> Option<Meaning> {
        let descent = Descent::new(Visit::unhindered(self.first_floor()));
        let (mut inside, mut outside) = (Vec::new(), Vec::new());
        for &target in namesakes {
            let found = self.locations(target, &descent).ok()?;
            if found.floors.is_empty() && found.drops?.is_empty() {
                outside.push(target.to_string());
            } else {
                inside.push(target.clone());
            }
        }
        let [target] = <[Target; 1]>::try_from(inside).ok()?;
        let note = format!("this is {target}; the cave does not have {}", outside.join(" or "));
        Some(Meaning { target, note: Some(note) })
    }
}
